from pathlib import Path

import polars as pl
import pytest
import yaml

from guestlens.models.feedback.discovery import discover, list_sentences
from guestlens.models.feedback.discovery_words import Vocabulary, span
from guestlens.models.text.label_files import shipped_examples
from guestlens.models.text.readers import annotate_reviews, load_encoder
from guestlens.models.text.trees import load_tree
from guestlens.report.wording import tree_lines
from guestlens.schemas.annotations import COMPLAINT_VECTORS, OPINIONS, SENTENCES
from guestlens.schemas.discovery import DISCOVERED_COMPLAINTS, DISCOVERED_ISSUES
from guestlens.tasks.readers import make_reader

RULES = yaml.safe_load((Path(__file__).parents[2] / "benchmarks" / "data" / "house_rules.yaml").read_bytes())
PASSPORTS = [(language, text) for language, texts in RULES["passports"].items() for text in texts]


def terms_of(*texts, language="en"):
    sentences = pl.DataFrame({"text": texts, "language": language})
    return set(Vocabulary(sentences, len(texts)).uses["term"])


def test_names_and_addresses_are_no_terms():
    found = terms_of("Imelda took our passports", "Ask Imelda, or write to desk@larch.example")
    assert found == {"take", "passport", "write"}
    assert terms_of("Frau Kranich nahm den Pass", language="de") == {"frau", "pass"}


def test_a_form_is_found_as_whole_words_whatever_stands_between_them():
    assert span("A dress, code? The Dress-code!", "dress code") == (2, 13)
    assert span("Bandages and a band", "band") == (15, 19)


def test_no_terms_have_no_holders():
    assert Vocabulary(pl.DataFrame({"text": ["Cold soup"], "language": "en"}), 1).holders([]).is_empty()


def test_several_discovered_issues_are_adopted_as_one_tree(tmp_path):
    issues = [{"aspect": "room.noise", "issue": each, "name": each, "seeds": [each]} for each in ("bells", "geese")]
    (file := tmp_path / "own.yaml").write_text(tree_lines(issues, "hotel"))
    assert {"bells", "geese", "street-noise"} <= load_tree(str(file)).leaves["room.noise"].issues.keys()


def read(rows, reader, prefix):
    reviews = pl.DataFrame(rows, ["language", "text"], orient="row")
    reviews = reviews.with_columns(review_id=prefix + pl.row_index().cast(pl.String))
    tables = annotate_reviews(reviews, reader)
    frames = reviews, tables[SENTENCES], tables[OPINIONS], tables[COMPLAINT_VECTORS]
    return list_sentences(*(frame.lazy() for frame in frames), reader.tree), tables[OPINIONS]


@pytest.mark.slow
def test_a_house_rule_is_one_issue_that_keeps_its_id_and_can_be_adopted(encoder, tmp_path):
    tree, embed = load_tree("hotel"), load_encoder(encoder.folder).embed
    reader = make_reader(encoder, tree, "encoder")
    usual = [(x.language, x.text) for x in shipped_examples() if x.tree == "hotel" and x.language in ("en", "fr")]
    others, _ = read(usual[:: len(usual) // 1500], reader, "usual ")
    rule, _ = read(PASSPORTS[-30:], reader, "rule ")
    later, _ = read(PASSPORTS[:10], reader, "later ")
    assert discover(others, embed, tree)[DISCOVERED_ISSUES].is_empty()

    found = discover(pl.concat([others, rule]), embed, tree)
    [issue] = found[DISCOVERED_ISSUES].rows(named=True)
    guests = found[DISCOVERED_COMPLAINTS]["review_id"].unique()
    assert issue["issue"] == "passport"
    assert 20 <= guests.str.starts_with("rule").sum() <= len(guests) <= 35
    assert discover(pl.concat([later, others, rule]), embed, tree)[DISCOVERED_ISSUES]["issue"].to_list() == ["passport"]

    (file := tmp_path / "own.yaml").write_text(tree_lines([issue], "hotel"))
    own = make_reader(encoder, load_tree(str(file)), "encoder")
    adopted, opinions = read(PASSPORTS[-30:], own, "rule ")
    assert opinions.filter(issue="passport")["review_id"].n_unique() >= 15  # by its seeds alone
    assert discover(pl.concat([others, adopted]), embed, own.tree)[DISCOVERED_ISSUES].is_empty()
