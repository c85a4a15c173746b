"""However it was saved, a file gives the same reviews."""

import csv
import gzip
import io
import json
import zipfile

import polars as pl
import pytest
import xlsxwriter

from guestlens.errors import UserError
from guestlens.ingest import limits
from guestlens.ingest.preview import preview
from guestlens.settings.ingest import ReadOptions


def delimited(rows, delimiter=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows([list(rows[0]), *(row.values() for row in rows)])
    return text.getvalue()


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name.replace("_", "."), text)
    return content.getvalue()


def parquet(rows):
    content = io.BytesIO()
    pl.DataFrame(rows).with_columns(pl.col("date").str.to_date()).write_parquet(content)
    return content.getvalue()


def changed(rows, **changes):
    return [row | {key: change(row[key]) for key, change in changes.items()} for row in rows]


def nested(row):
    return {
        "reviewId": row["review_id"],
        "publishedDate": row["date"],
        "rating": row["rating"],
        "text": row["text"],
        "placeInfo": {"name": row["hotel"], "rating": 4.2},
        "subratings": [{"name": "Service", "value": row["service"]}],
        "ownerResponse": {"text": "We are sorry.", "publishedDate": "2024-01-01"},
    }


def by_hotel(rows):
    return [
        {
            "name": hotel,
            "rating": 4.1,
            "reviews": [{k: v for k, v in row.items() if k != "hotel"} for row in rows if row["hotel"] == hotel],
        }
        for hotel in {row["hotel"]: None for row in rows}
    ]


WAYS = {
    "tabs": lambda rows: delimited(rows, "\t"),
    "pipes, all quoted": lambda rows: delimited(rows, "|", quoting=csv.QUOTE_ALL),
    "backslash escapes": lambda rows: delimited(rows, doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "German Excel": lambda rows: (
        "sep=;\n" + delimited(changed(rows, rating=lambda value: str(value).replace(".", ",")), ";")
    ).encode("cp1252"),
    "UTF-16": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "byte-order mark": lambda rows: delimited(rows).encode("utf-8-sig"),
    "title, gaps and footer": lambda rows: f"Review export\nHotel:,all\n\n{delimited(rows)},,,\nTotal,,,3.5\nPage 1\n",
    "lines of dashes": lambda rows: delimited(rows).replace("\r\n", "\r\n---,---,---,---,---,---\r\n=====\r\n", 1),
    "header again": lambda rows: delimited(rows[:9]) + delimited(rows[9:]),
    "padding": lambda rows: delimited([{f" {k.upper()} ": f"\n {v}\xa0" for k, v in row.items()} for row in rows]),
    "prefix": lambda rows: delimited([{f"hotel_reviews.{k}": v for k, v in row.items()} for row in rows]),
    "out of five": lambda rows: delimited(changed(rows, rating="{}/5".format, service="{} stars".format)),
    "HTML": lambda rows: delimited(
        changed(rows, text=lambda text: text.replace("&", "&amp;").replace("é", "&#233;").replace("\n", "<br/>"))
    ),
    "NUL": lambda rows: delimited(changed(rows, hotel="{}\0".format)),
    "gzip": lambda rows: gzip.compress(delimited(rows).encode()),
    "zip": lambda rows: zipped(readme_txt="About", reviews_csv=delimited(rows)),
    "workbook": lambda rows: workbook(
        About=[["Notes"], ["Exported for the board by the front office team"]],
        Reviews=[["Guest reviews"], [], list(rows[0]), *(list(row.values()) for row in rows)],
    ),
    "Parquet": parquet,
    "JSON": json.dumps,
    "JSON by column": lambda rows: json.dumps({key: dict(enumerate(row[key] for row in rows)) for key in rows[0]}),
    "JSON by row": lambda rows: json.dumps({"columns": list(rows[0]), "data": [list(row.values()) for row in rows]}),
    "JSON by id": lambda rows: json.dumps({row["review_id"]: row for row in rows}),
    "wrapped JSON": lambda rows: json.dumps({"status": "ok", "data": {"reviews": list(map(nested, rows))}}, indent=1),
    "JSON by hotel": lambda rows: json.dumps(by_hotel(rows)),
    "JSON Lines": lambda rows: "\n".join(json.dumps(nested(row)) for row in rows),
}


@pytest.mark.parametrize("way", WAYS)
def test_same_reviews_however_saved(way, read, stays):
    clean, other = read(stays), read(WAYS[way](stays))
    assert clean.forms["text"].to_list() == [row["text"] for row in stays]
    assert other.rejected.is_empty()
    of_the_file = "row", "sheet", "scale_guessed", "replied"
    assert other.forms.drop(of_the_file).sort("source_id").equals(clean.forms.drop(of_the_file))


def test_folder_and_glob_hold_overlapping_files(save, stays, tmp_path):
    save(stays[:15], "in [1]/a.csv")
    save(json.dumps(stays[10:]), "in [1]/more/b.json")
    save("lock", "in [1]/~$a.xlsx")
    save("About these files", "in [1]/README.md")
    facts = preview([tmp_path / "in [1]"], "Mill", ReadOptions())
    assert (facts["rows"], facts["reviews"], facts["duplicates"]) == (29, 24, 5)
    assert preview([f"{tmp_path}/**/*.json"], None, ReadOptions())["chains"] == {"b": 14}


def test_every_sheet_of_reviews_is_read_unless_one_is_chosen(read, stays):
    sheets = {
        name: [list(stays[0]), *(list(row.values()) for row in rows)]
        for name, rows in {"A": stays[:10], "B": stays[10:]}.items()
    }
    assert read(workbook(**sheets)).forms.height == 24
    assert read(workbook(**sheets), sheet="B").forms.height == 14


def test_broken_rows_are_numbered_and_swallow_no_others(read):
    reading = read(
        'rating,text,hotel\n5,Fine,A\n\n4,"Never closed,A\n3,one,too,many\n2,"Small, dark",A\nstray\nlow,Bad,A\n'
    )
    assert reading.forms.select("row", "text").rows() == [(2, "Fine"), (4, '"Never closed'), (6, "Small, dark")]
    assert sorted(reading.rejected["row"]) == [5, 7, 8]


def test_reviews_that_look_like_a_footer_or_like_several_cells_are_kept(read):
    assert read("text,rating\nGood,5\n#1 in town,5\nAverage,3\n").forms.height == 3
    assert read("review\nSmall, dark, loud\nGood\n").forms["text"].to_list() == ["Small, dark, loud", "Good"]


def test_a_broken_json_line_is_rejected_alone(read):
    reading = read('{"stars": 5, "text": "Fine \\ud83d"}\n{"stars": 4, "te\n{"stars": 1, "text": "Bad"}\n')
    assert reading.forms["text"].to_list() == ["Fine", "Bad"]
    assert reading.rejected.select("row", "reason").rows() == [(2, "it isn't valid JSON")]


def test_a_long_review_is_read_whole(read):
    text = "The lift was slow. " * 5000 + "The end."
    assert read([{"rating": 3, "text": text}]).forms["text"][0] == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        ("rating,text\n", "empty"),
        ("[]", "empty"),
        ('[{"rating": 5', "valid JSON"),
        ("<!DOCTYPE html><html>Sign in</html>", "no table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "no table"),
        (b"PAR1 and no more", "damaged"),
        (gzip.compress(b"rating,text\n" * 99)[:-12], "cut short"),
        (zipped(photo_jpg="x"), "No export"),
        ("5,Great stay,2020-01-01\n4,Fine,2020-01-02\n", "no header"),
        ("sku,weight\nA,120\nB,250\n", "--column rating=NAME"),
        ("rating,text\n5," + "x y" * limits.MAX_TEXT, "100,000 characters"),
        (",".join(map(str, range(limits.MAX_COLUMNS + 1))), "2,000 columns"),
        (workbook(Stray=[["rating"], *[[]] * 30_000, [None] * 1_900 + [5]]), "50,000,000 cells"),
        ('{"a":' * 30 + "1" + "}" * 30, "20 levels"),
        ("[" * 100_000, "20 levels"),
    ],
    ids=lambda value: value if len(value) < 25 and isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(content, message, read):
    with pytest.raises(UserError, match=rf"reviews\.csv.*{message}"):
        read(content)


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped(reviews_csv=content)])
def test_a_file_that_unpacks_past_the_limit_is_refused(pack, read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_FLOOR", 1_000_000)
    with pytest.raises(UserError, match="limit of 1 MB"):
        read(pack(b"rating,text\n" + b"5,Great\n" * 200_000))


def test_a_summary_sheet_is_passed_over(read):
    summary = [["Rows", 120], ["Mean", 4.2]]
    reading = read(workbook(Summary=summary, Reviews=[["rating", "text"], [5, "Good"], [2, "Bad"]]))
    assert (reading.forms.height, reading.skipped_sheets) == (2, ["Summary"])
    with pytest.raises(UserError, match="no header"):
        read(workbook(Summary=summary))


def test_a_reviews_responses_are_not_reviews_but_a_surveys_are(read):
    reviews = [{"rating": 2, "text": "Dirty", "responses": [{"text": "We are sorry"}]}, {"rating": 5, "text": "Lovely"}]
    for content in reviews, {"responses": reviews}:
        assert read(json.dumps(content)).forms.select("rating", "text").rows() == [(2, "Dirty"), (5, "Lovely")]


@pytest.mark.parametrize("last", ["Average,3,2023-01-02,", "Total disaster,,,"])
def test_a_sparse_last_review_is_no_total(last, read):
    assert read(f"title,rating,date,text\nGood,5,2023-01-01,Nice\nBad,1,2023-01-01,Awful\n{last}\n").forms.height == 3


def test_bytes_are_passed_over_and_names_lose_their_control_characters():
    frame = pl.DataFrame({"rating": [4], "photo": [b"\xff\xd8"], "odd\x1b[2J": ["x"], "chain": ["&nbsp;"]})
    facts = preview([frame], None, ReadOptions())
    assert (facts["unused_columns"], facts["chains"]) == (["odd[2J"], {"reviews": 1})
