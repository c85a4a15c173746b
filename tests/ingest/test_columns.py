"""Which column becomes what, on invented look-alikes of real exports."""

import re
import shlex

import pytest

from guestlens.errors import UserError

ROWS = range(36)
TEXTS = [f"We stayed {n} nights and the room was quiet enough, though the bed was rather hard." for n in ROWS]
RATINGS = [[5, 4, 2, 5, 3][n % 5] for n in ROWS]
DATES = [f"2023-03-{1 + n % 28:02}" for n in ROWS]
HOTELS = [["Quay House", "Old Mill", "Bellerive"][n % 3] for n in ROWS]
PEOPLE = [f"Person {chr(65 + n)}" for n in ROWS]


def table(**columns):
    return [{name: cells[n] if isinstance(cells, list) else cells for name, cells in columns.items()} for n in ROWS]


def per_hotel(*values):
    return [values[n % 3] for n in ROWS]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (
            {
                "scrapping_date": "2024-01-01 07:00:00",
                "hotel_name": HOTELS,
                "review_score": per_hotel(8.3, 8.5, 7),
                "review_score_badge": [2 * each for each in RATINGS],
                "date_of_stay": "March 2022",
                "review_date": DATES,
                "Positive_Review": TEXTS,
                "Negative_Review": "No Negative",
                "Review_Total_Positive_Word_Counts": RATINGS,
            },
            {
                "scraped": "scrapping_date",
                "hotel": "hotel_name",
                "rating": "review_score_badge",
                "date": "review_date",
                "liked": "Positive_Review",
                "disliked": "Negative_Review",
            },
        ),
        (
            {
                "name": PEOPLE,
                "title": HOTELS,
                "placeId": per_hotel("a", "b", "c"),
                "rating": "",
                "stars": RATINGS,
                "totalScore": per_hotel(4.9, 4.1, 3.0),
                "publishAt": "2 months ago",
                "publishedAtDate": DATES,
                "responseFromOwnerText": TEXTS,
                "likesCount": RATINGS,
                "reviewDetailedRating/Food": RATINGS[::-1],
            },
            {
                "guest": "name",
                "hotel": "title",
                "rating": "stars",
                "date": "publishedAtDate",
                "criteria": "reviewDetailedRating/Food",
                "hotel_code": "placeId",
                "reply": "responseFromOwnerText",
            },
        ),
        (
            {
                "id": per_hotel("x1", "x2", "x3"),
                "name": HOTELS,
                "address": per_hotel("1 Quay", "2 Mill Lane", "3 Rue Haute"),
                "country": per_hotel("GB", "GB", "FR"),
                "reviews.dateAdded": "2024-01-01",
                "reviews.date": DATES,
                "reviews.rating": RATINGS,
                "reviews.text": TEXTS,
                "reviews.username": PEOPLE,
            },
            {
                "hotel": "name",
                "hotel_country": "country",
                "hotel_address": "address",
                "scraped": "reviews.dateAdded",
                "date": "reviews.date",
                "rating": "reviews.rating",
                "text": "reviews.text",
                "guest": "reviews.username",
            },
        ),
        (
            {
                "HOTELNAME": HOTELS,
                "STARS": per_hotel(3, 4, 5),
                "SCORE": RATINGS,
                "REVIEWTEXT": TEXTS,
                "Country": ["Spain", "Chile"] * 18,
            },
            {
                "hotel": "HOTELNAME",
                "hotel_stars": "STARS",
                "rating": "SCORE",
                "text": "REVIEWTEXT",
                "guest_country": "Country",
            },
        ),
        (
            {"Name": PEOPLE, "Rating": RATINGS, "Location": RATINGS[::-1], "Nights": RATINGS[::-1], "Reply": TEXTS},
            {"guest": "Name", "rating": "Rating", "criteria": "Location", "reply": "Reply"},
        ),
        (
            {
                "Päivä": DATES,
                "Arvosana": RATINGS,
                "Palaute": TEXTS,
                "Vastaus": [f"Dear guest, {text}" for text in TEXTS],
            },
            {"date": "Päivä", "rating": "Arvosana", "text": "Palaute"},
        ),
        (
            {"id": [n + 1 for n in ROWS], "overall": RATINGS, "recommended": [n % 2 for n in ROWS]},
            {"rating": "overall"},
        ),
        (
            {"id": per_hotel(71, 72, 73), "rating": 5, "text": TEXTS},
            {"hotel": "id", "rating": "rating", "text": "text"},
        ),
        (
            {"hotel": HOTELS, "Average_Score": per_hotel(8.1, 9.0, 7.7), "review": TEXTS},
            {"hotel": "hotel", "text": "review"},
        ),
    ],
    ids=["scrape", "maps", "catalogue", "capitals", "reply only", "unknown names", "counter", "hotel's id", "average"],
)
def test_roles(columns, expected, read):
    assert read(table(**columns)).roles == {role: [name] for role, name in expected.items()}


@pytest.mark.parametrize("hotels", [["A", "A"], ["A", "B", "A"], ["A", "B", "C", "D", "A"]])
def test_the_hotels_id_is_no_review_id_even_in_a_small_file(hotels, read):
    rows = [{"id": f"h-{hotel}", "hotel": hotel, "text": TEXTS[n]} for n, hotel in enumerate(hotels)]
    assert "id" not in read(rows).roles


def test_a_survey_keeps_its_questions_and_its_zeros(read):
    answers = [[0, 10, 9, 7, 6, ""][n % 6] for n in ROWS]
    reading = read(
        table(
            **{
                "Response ID": [f"R_{n * 7}" for n in ROWS],
                "Overall satisfaction": RATINGS,
                "How likely are you to recommend us? (0-10)": answers,
                "How satisfied were you with the check-in?": ["Very satisfied", "Dissatisfied", "Did not use"] * 12,
                "Pillow menu": [8, 10, -1, 0] * 9,
                "Age": [n + 20 for n in ROWS],
            }
        )
    )
    assert reading.forms["nps_class"][:6].to_list() == [-1, 1, 1, 0, -1, None]
    assert [{each["name"]: each["value"] for each in row} for row in reading.forms["criteria"][:3]] == [
        {"how_satisfied_were_you_with_the_check_in": 5, "pillow_menu": 4},
        {"how_satisfied_were_you_with_the_check_in": 2, "pillow_menu": 5},
        {},
    ]


def test_sub_ratings_packed_in_one_cell(read):
    packed = [str({"overall": rating, "sleep_quality": 6 - rating}) for rating in RATINGS]
    forms = read(table(ratings=packed, text=TEXTS)).forms
    assert forms["rating"].to_list() == RATINGS
    assert forms["criteria"][0].to_list() == [{"name": "sleep_quality", "value": 1}]


def test_an_ambiguity_names_the_candidates_and_an_option_that_works(read):
    rows = table(rating=RATINGS, score=RATINGS[::-1], text=TEXTS)
    with pytest.raises(UserError, match=r"'score', 'rating'|'rating', 'score'") as raised:
        read(rows)
    (option,) = shlex.split(re.search("--column (.*)", str(raised.value))[1])
    assert read(rows, column=(option,)).roles["rating"] == [option.partition("=")[2]]


def test_options_win_over_the_mapping_file_which_wins_over_guesses(read, save):
    mapping = save("rating: b\ntext: [c, d]\nhotel:\nscale: 1-10\n", "mapping.yaml")
    rows = table(rating=1, a=RATINGS, b=2, c="One.", d="Two.", hotel=HOTELS)
    first = read(rows, mapping=str(mapping), column=("rating=A",)).forms.row(0, named=True)
    assert (first["rating"], first["scale_high"], first["text"], first["hotel"]) == (5, 10, "One.\nTwo.", None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": ("rating=nope",)}, "no column 'nope'.*'text'"),
        ({"column": ("colour=text",)}, "no role"),
        ({"column": ("text",)}, "ROLE=NAME"),
        ({"column": ("rating=text",)}, "not ratings"),
        ({"scale": "big"}, "--scale 1-10"),
        ({"domain": "spaceport"}, "no domain"),
        ({"mapping": "absent.yaml"}, "mapping file"),
        ({"encoding": "klingon"}, "no encoding"),
    ],
)
def test_wrong_options_are_explained(options, message, read):
    with pytest.raises(UserError, match=message):
        read(table(rating=RATINGS, text=TEXTS), **options)


@pytest.mark.parametrize(
    ("columns", "domain"),
    [
        ({"text": TEXTS}, "hotel"),
        ({}, "hotel"),
        ({"food": RATINGS[::-1], "ambience": RATINGS[::-1]}, "restaurant"),
        (
            {
                "text": [
                    f"Our waiter brought dish number {n} cold, and then he forgot all about the wine." for n in ROWS
                ]
            },
            "restaurant",
        ),
        (
            {"text": [f"My card was blocked {n} times, and nobody at the bank would answer the phone." for n in ROWS]},
            "general",
        ),
    ],
)
def test_domain(columns, domain, read):
    assert read(table(rating=RATINGS, **columns)).domain == domain


@pytest.mark.parametrize("order", [1, -1])
def test_rival_dates_are_compared_wherever_they_differ(order, read):
    rows = [{"rating": 4, "review_date": "2023-03-01", "posted_at": "2023-03-01"}] * 600
    rows += [{"rating": 4, "review_date": "2023-03-01", "posted_at": "2023-09-01"}] * 600
    with pytest.raises(UserError, match="--column date="):
        read(rows[::order])


@pytest.mark.parametrize(
    ("text", "place", "food"),
    [
        ("Nous avons attendu très longtemps, et {} ne valait vraiment pas son prix.", "la chambre", "le repas"),
        ("Wir mussten sehr lange warten, und {} war leider seinen Preis nicht wert.", "das Zimmer", "das Essen"),
        ("Tuvimos que esperar mucho tiempo, y {} no valía lo que nos cobraron.", "la habitación", "la comida"),
        ("Abbiamo aspettato molto a lungo, e {} non valeva davvero il suo prezzo.", "la camera", "il cibo"),
        ("We moesten heel lang wachten, en {} was het geld helaas echt niet waard.", "de kamer", "het eten"),
        ("Tivemos de esperar muito tempo, e {} não valia o preço que nós pagámos.", "o quarto", "a comida"),
    ],
)
def test_the_domain_is_guessed_in_other_languages(text, place, food, read):
    found = [read([{"rating": 2, "text": text.format(each)}] * 30).domain for each in (place, food)]
    assert found == ["hotel", "restaurant"]
