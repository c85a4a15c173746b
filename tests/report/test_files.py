import io
import json
import re
import zipfile

import polars as pl
import pytest
from markdown_it import MarkdownIt
from priorities.guests import TREE, find, invent
from report.samples import ODD_HOTEL, corpus_of, stored_methods, write_report

from guestlens.errors import UserError
from guestlens.report.artifacts import markdown, priority_rows
from guestlens.report.privacy import mask_quotes, masked
from guestlens.report.terminal import summary_lines
from guestlens.report.workbook import first_rows
from guestlens.schemas.about import MethodStatus
from guestlens.schemas.segments import SEGMENTS
from guestlens.schemas.table import Result
from guestlens.store.results import save
from guestlens.tasks.report import render_trend


def texts(report):
    """Each file as text: the page without the charting library, and the workbook unzipped."""
    book = zipfile.ZipFile(io.BytesIO(report.read_file("report.xlsx")))
    page = re.sub(r'id="plotly">.*?</script>', "", report.read_file("report.html").decode(), flags=re.S)
    return (
        page,
        "".join(book.read(name).decode() for name in book.namelist()),
        report.read_file("summary.json").decode(),
    )


def first_page(report):
    page = texts(report)[0]
    return " ".join(re.sub("<[^>]*>", " ", page[page.index('id="front"') : page.index("</section>")]).split())


def summary_of(report):
    return json.loads(report.read_file("summary.json"))


def test_the_summary_has_the_designed_shape(corpus, report):
    summary = summary_of(report)
    assert (summary["chain"], summary["reviews"]) == ("Woodland", 1500)
    assert summary["nps"] == round(100 * corpus[0]["nps_class"].mean(), 1)
    fix = summary["priorities"][0]
    assert fix["guests"] == len(fix["review_ids"])
    assert fix["nps_gain_interval"][0] < fix["nps_gain"] < fix["nps_gain_interval"][1]
    assert summary["methods"]["revisit"] == {"status": "done", "auc": {"all": 0.8}}


def test_the_first_page_and_the_workbook_tell_the_same_priorities(report):
    fixes = summary_of(report)["priorities"]
    sheet = pl.read_excel(report.read_file("report.xlsx"), sheet_name="Priorities").filter(Hotel="Woodland (all)")
    assert sheet.select("Name", "Guests").rows() == [(fix["name"], fix["guests"]) for fix in fixes]
    page = first_page(report)
    places = [page.index(f"{fix['name']} {fix['department']}") for fix in fixes[:3]]
    assert places == sorted(places)
    assert all(f"{fix['guests']} of {fix['total']}" in page for fix in fixes[:3])


def test_a_full_sheet_keeps_the_chain_and_every_hotel():
    frame = pl.DataFrame({"hotel": [each for each in (None, "A", "B", "C") for _ in range(3)], "rank": [1, 2, 3] * 4})
    assert first_rows(frame, 7).rows() == [(None, 1), (None, 2), (None, 3), ("A", 1), ("A", 2), ("B", 1), ("C", 1)]


def test_no_cell_is_a_formula_or_a_link(report):
    assert not re.search("<f[ >]|<hyperlink", texts(report)[1])
    assert ODD_HOTEL in pl.read_excel(report.read_file("report.xlsx"), sheet_name="Standings")["Hotel"]


def test_contact_details_reach_no_file(report):
    page, book, _ = files = texts(report)
    assert not any("jo@example" in text or "7946" in text for text in files)
    assert "ring +•• ••" in page and "ring +•• ••" in book


@pytest.mark.parametrize(
    "secret", ["a.b+c@mail.example.co.uk", "(555) 010-4477", "555-0104", "+33 1 23 45 67 89", "4111 1111 1111 1111"]
)
def test_masking_hides_details_and_keeps_the_length(secret):
    hidden = masked(f"Try {secret} now")
    assert len(hidden) == len(secret) + 8 and re.findall(r"\w+", hidden) == ["Try", "now"]


@pytest.mark.parametrize("text", ["on 12.03.2010", "in 2009-2010", "room 1204 for $1,250.00", "open 10.00 - 22.00"])
def test_masking_leaves_dates_and_prices(text):
    assert masked(text) == text


def test_one_hotels_report_holds_nothing_of_the_others(corpus, tmp_path):
    report = write_report(tmp_path, corpus, hotel="Birch")
    own = set(corpus[0].filter(hotel="Birch")["review_id"])
    for text in texts(report):
        ids = set(re.findall(r"\br\d{5}\b", text))
        assert ids and ids <= own
        assert not re.search("Alder|Cedar|Dogwood", text)
    summary = summary_of(report)
    assert (summary["reviews"], summary["priorities"][0]["aspect"]) == (300, "room.noise")
    assert "Thin walls" in texts(report)[0]


def test_an_unknown_hotel_is_the_users_mistake(tmp_path):
    with pytest.raises(UserError, match="Oak"):
        write_report(tmp_path, invent(5), with_methods=False, hotel="Oak")


def test_a_few_reviews_get_no_scores_and_no_decimals(tmp_path):
    report = write_report(tmp_path, invent(13), with_methods=False)
    page = first_page(report)
    assert "counts and quotes only" in page and "can't tell" in page
    assert not re.search(r"\d\.\d|%|NPS points", page)
    assert "Too few" in summary_lines(summary_of(report))[0]


@pytest.mark.parametrize("missing", [["nps_class"], ["date"], ["text"], ["text", "criteria", "date", "trip_type"]])
def test_any_corpus_gets_a_report(missing, tmp_path):
    reviews, *annotations = invent(90, hotels=["Alder", "Birch"])
    reviews = reviews.with_columns(pl.lit(None, reviews.schema[name]).alias(name) for name in missing)
    corpus = reviews, *(frame.clear() if "text" in missing else frame for frame in annotations)
    report = write_report(tmp_path, corpus, with_methods=False)
    assert "90 reviews" in first_page(report) and "90 reviews" in markdown(summary_of(report), "here")
    assert not re.search(r">None<|\bnan\b", texts(report)[0])


def test_skipped_and_failed_methods_are_named(tmp_path):
    methods = {
        "revisit": MethodStatus(status="skipped", reason="Only 3 guests say no."),
        "loyalty": MethodStatus(status="failed", reason="MemoryError"),
    }
    report = write_report(tmp_path, invent(60), with_methods=False, methods=methods, invented=True)
    for text in texts(report):
        assert "Only 3 guests say no." in text and "MemoryError" in text
    assert "are invented" in texts(report)[0]


def test_the_page_does_not_grow_with_the_reviews(report, tmp_path):
    larger = write_report(tmp_path, corpus_of(12_000))
    assert len(texts(larger)[0]) < 1.2 * len(texts(report)[0])


def test_artifacts_hold_no_quotes_and_names_stay_text(report):
    name = "<b>A</b> | [x](https://example.org) *y* `z`\n# w"
    summary = summary_of(report) | {"chain": name}
    text = markdown(summary, "out/a_b/report.html")
    shown = MarkdownIt().enable("table").render(text)
    assert set(re.findall(r"<(\w+)", shown)) == {"h1", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert "out/a_b/report.html" in shown and "awake" not in text
    assert [row["Fix"] for row in priority_rows(summary)] == [fix["name"] for fix in summary["priorities"]]
    assert all(line.isprintable() for line in summary_lines(summary | {"chain": "A\x1b[2J"}))


def test_the_trend_links_each_year_and_shows_its_findings(tmp_path):
    years = {
        year: save(tmp_path / str(year), "Woodland", find(*invent(count, seed=year)))
        for year, count in {2022: 4, 2023: 200, 2024: 200}.items()
    }
    for method in stored_methods(tmp_path).values():
        years[2024] |= method
    page = render_trend.__wrapped__(years, TREE).files["trend.html"].decode()
    assert all(f'href="{year}/report.html"' in page for year in years)
    assert all(words in page for words in ("Staff attitude", "Will return", 'id="outcomes"', 'id="segments"'))
    assert '<img src="x"' not in page


def test_the_trend_keeps_two_segments_of_one_name(tmp_path):
    years = {}
    for year, key, guests in (2023, "happy", 77), (2024, "delighted", 55):
        row = {"segment": key, "name": "Delighted", "guests": guests, "share": 0.3, "share_low": 0, "share_high": 1}
        found = find(*invent(60))
        years[year] = save(tmp_path / key, "Woodland", Result(found.tables | {SEGMENTS: SEGMENTS.from_rows([row])}))
    page = render_trend.__wrapped__(years, TREE).files["trend.html"].decode()
    assert re.search(r"Delighted</th>.*<small>77<.*Delighted \(2\)</th>.*<small>55<", page, flags=re.S)


def test_many_reviews_with_few_ratings_get_no_nps(tmp_path):
    reviews, *annotations = invent(200)
    reviews = reviews.with_columns(nps_class=pl.when(pl.row_index() < 5).then("nps_class"))
    report = write_report(tmp_path, (reviews, *annotations), with_methods=False)
    assert "Too few ratings" in first_page(report) and "Too few ratings" in summary_lines(summary_of(report))[0]


def test_terms_made_of_guests_words_are_masked_but_not_ids():
    frame = pl.DataFrame({"review_id": ["4012345678"], "term": ["jo@example.org"], "words": [["call", "02079460958"]]})
    assert mask_quotes(frame).row(0) == ("4012345678", "•" * 14, ["call", "•" * 11])


def test_a_rise_that_names_no_issue_is_told(tmp_path):
    reviews, sentences, opinions = invent(3000)
    vague = opinions.with_columns(issue=pl.when(aspect="room.noise").then(pl.lit("general")).otherwise("issue"))
    page = first_page(write_report(tmp_path, (reviews, sentences, vague), with_methods=False))
    assert "Noise at Birch" in page and "Mostly:" not in page
