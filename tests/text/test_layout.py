import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guestlens.models.text.languages import MULTILINGUAL, split_sentences, whole_words
from guestlens.models.text.layout import paragraphs
from guestlens.models.text.prompts import prompt


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pros: pool, bar. Cons: lifts.", [("pool, bar.", "liked"), ("lifts.", "disliked")]),
        ("Pros: pool Cons: lifts", [("pool", "liked"), ("lifts", "disliked")]),
        ("Points négatifs :\n- la douche\n\nSinon bien", [("- la douche", "disliked"), ("Sinon bien", "text")]),
        ("Nachteile:\n\n- laut\n\n- eng", [("- laut", "disliked"), ("- eng", "disliked")]),
        ("+ pool\n- lifts", [("+ pool", "liked"), ("- lifts", "disliked")]),
        ("- pool\n- lifts", [("- pool", "text"), ("- lifts", "text")]),
        ("The food was good: fresh and hot", [("The food was good: fresh and hot", "text")]),
        ("Good :) really", [("Good :) really", "text")]),
        ("Fine.\nResponse from the owner: Sorry about the rats.\nDo come back", [("Fine.", "text")]),
        ("Bien. Réponse de l'établissement : Merci !", [("Bien.", "text")]),
        ("I got no reply: nothing at all", [("I got no reply: nothing at all", "text")]),
        ("Cold.\nOwner's reply: We are sorry", [("Cold.", "text")]),
        ("Manager's response: a shrug. Bugs too", [("Manager's response: a shrug. Bugs too", "text")]),
        ("Pros: bed. The Not So Good: wifi", [("bed.", "liked"), ("wifi", "disliked")]),
        ("Pros: bed, staffCons - wifi", [("bed, staff", "liked"), ("wifi", "disliked")]),
        ("Pros\nbed\nCons\nwifi", [("bed", "liked"), ("wifi", "disliked")]),
        ("Pros: bed. Gripes: wifi", [("Pros: bed. Gripes: wifi", "text")]),
        ("Breakfast was Not Bad: eggs", [("Breakfast was Not Bad: eggs", "text")]),
        (f"Cons: {'so ' * 30}loud. We left", [(f"{'so ' * 30}loud.", "disliked"), ("We left", "text")]),
        ("The pool was...More", [("The pool was...", "text")]),
        ("We wanted more", [("We wanted more", "text")]),
    ],
)
def test_a_reviews_shape(text, expected):
    assert list(paragraphs(text, "text")) == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.sampled_from("aB éß.!?…。'\"()«»:1-😀部İΣ"), max_size=40), st.sampled_from(MULTILINGUAL))
def test_sentences_and_prompts_lose_no_character(text, language):
    assert "".join("".join(split_sentences(text, language)).split()) == "".join(text.split())
    encoded, start = prompt(text, "disliked")
    assert len(encoded) - start == len(text)


def test_a_highlight_is_widened_only_where_words_are_spaced():
    assert whole_words("très bruyante la nuit", 7, 10) == (5, 13)
    assert whole_words("部屋がとても狭かった", 3, 6) == (3, 6)
