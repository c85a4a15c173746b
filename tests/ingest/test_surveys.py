"""Survey tools, in invented look-alikes of their exports."""

import csv
import io
import json
from datetime import date

import polars as pl
import pytest

from guestlens.errors import UserError
from guestlens.ingest.notes import passed_over

ASK = "How likely are you to recommend us to a friend or colleague?"
ANSWERS, CLASSES = [10, 9, 8, 7, 6, 0] * 2, [1, 1, 0, 0, -1, -1] * 2
RUNGS = ["Very dissatisfied", "Dissatisfied", "Neither satisfied nor dissatisfied", "Satisfied", "Very satisfied"]
OPEN = ["What did you enjoy most?", "What could we do better?", "Is there anything else you'd like to tell us?"]
SAID = ["The pool", "The lift was slow", "We came for a wedding"]


def sheet(*header, row):
    text = io.StringIO()
    csv.writer(text).writerows([*header, *(row(n, answer) for n, answer in enumerate(ANSWERS))])
    return text.getvalue()


def qualtrics(numeric=False, import_ids=True):
    codes = ["StartDate", "EndDate", "Status", "RecordedDate", "ResponseId", "Q1_NPS_GROUP", "Q1", "Q2_1", "Q2_2"]
    codes += ["Q3", "Q4", "Q5"]
    asked = ["Start Date", "End Date", "Response Type", "Recorded Date", "Response ID", f"{ASK} - Group", ASK]
    asked += ["Please rate the following - Staff", "Please rate the following - Gym", *OPEN]

    def row(n, answer):
        group = CLASSES[n] + 2 if numeric else ["Passive", "Promoter", "Detractor"][CLASSES[n]]
        rungs = [n % 5 + 1, 5 - n % 5] if numeric else [RUNGS[n % 5], RUNGS[4 - n % 5]]
        days = ["2024-01-01 09:00:00", f"2024-01-{n + 1:02} 10:00:00", "IP Address", "2024-02-20 10:00:00"]
        return [*days, f"R_{n}x81Lm2p", group, answer, *rungs, *SAID]

    ids = [[json.dumps({"ImportId": code}) for code in codes]] if import_ids else []
    return sheet(codes, asked, *ids, row=row)


def surveymonkey():
    top = [
        "Respondent ID",
        "Collector ID",
        "Start Date",
        "End Date",
        "Email Address",
        ASK,
        "Please rate us on",
        "",
        *OPEN,
    ]
    second = [*[""] * 5, "Response", "Staff", "Gym", *["Open-Ended Response"] * 3]

    def row(n, answer):
        label = {10: "Extremely likely - 10", 0: "Not at all likely - 0"}.get(answer, answer)
        day = f"01/{n + 1:02}/2024 10:00:00 AM"
        return [114_000_000_000 + n, 42, day, day, "", label, RUNGS[n % 5], RUNGS[4 - n % 5], *SAID]

    return sheet(top, second, row=row)


def surveymonkey_expanded():
    top = ["Respondent ID", "Collector ID", "End Date", ASK, *[""] * 10, "Please rate us on", *[""] * 9, *OPEN]
    items = [f"{item} - {rung}" for item in ("Staff", "Gym") for rung in RUNGS]
    second = ["", "", "", *range(11), *items, *["Open-Ended Response"] * 3]

    def row(n, answer):
        ticks = [rung if rung == RUNGS[chosen] else "" for chosen in (n % 5, 4 - n % 5) for rung in RUNGS]
        scale = [each if each == answer else "" for each in range(11)]
        return [114_000_000_000 + n, 42, f"2024-01-{n + 1:02}", *scale, *ticks, *SAID]

    return sheet(top, second, row=row)


def typeform():
    top = ["#", ASK, "Staff", "Gym", *OPEN, "Response Type", "Start Date (UTC)", "Submit Date (UTC)", "Network ID"]
    return sheet(
        top,
        row=lambda n, answer: [
            *(f"k3j{n}x9a8b7c6d5", answer, RUNGS[n % 5], RUNGS[4 - n % 5], *SAID),
            *("completed", "2023-12-01 09:00:00", f"2024-01-{n + 1:02} 10:00:00", f"a{n}b3c4d5e6"),
        ],
    )


def google_forms():
    top = [
        "Timestamp",
        "Email Address",
        ASK,
        "How would you rate these? [Staff]",
        "How would you rate these? [Gym]",
        *OPEN,
    ]
    return sheet(
        top,
        row=lambda n, answer: [
            *(f"2024/01/{n + 1:02} 10:00:{n:02} AM GMT+1", f"g{n}@example.org"),
            *(answer, RUNGS[n % 5], RUNGS[4 - n % 5], *SAID),
        ],
    )


def microsoft_forms():
    top = ["ID", "Start time", "Completion time", "Email", "Name", "Last modified time", ASK, "Staff", "Gym", *OPEN]
    return sheet(
        top,
        row=lambda n, answer: [
            *(n + 1, "2023-12-01 09:00:00", f"2024-01-{n + 1:02} 10:00:00", "anonymous", "", ""),
            *(answer, RUNGS[n % 5], RUNGS[4 - n % 5], *SAID),
        ],
    )


TOOLS = {
    "Qualtrics": qualtrics(),
    "Qualtrics, in codes": qualtrics(numeric=True),
    "Qualtrics, two rows": qualtrics(import_ids=False),
    "SurveyMonkey": surveymonkey(),
    "SurveyMonkey, expanded": surveymonkey_expanded(),
    "Typeform": typeform(),
    "Google Forms": google_forms(),
    "Microsoft Forms": microsoft_forms(),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_every_tool_gives_the_same_survey(tool, read):
    reading = read(TOOLS[tool])
    forms = reading.forms
    assert (forms["nps_class"].to_list(), reading.rejected.height) == (CLASSES, 0)
    assert forms["date"].to_list() == [date(2024, 1, n + 1) for n in range(12)]
    assert forms["criteria"][1].to_list() == [{"name": "gym", "value": 4}, {"name": "staff", "value": 2}]
    assert forms.select("liked", "disliked", "text").unique().rows() == [tuple(SAID)]
    assert forms.select(pl.col("hotel", "rating").count(), pl.col("categories").list.len().sum()).row(0) == (0, 0, 0)
    assert forms["export_id"].count() == (0 if tool == "Google Forms" else 12)


def test_a_question_can_be_named_by_its_code_and_previews_are_set_aside(read):
    reading = read(qualtrics().replace("IP Address", "Survey Preview", 1), column=("rating=Q2_1",))
    assert reading.forms["rating"][:3].to_list() == [2, 3, 4]
    assert reading.rejected["reason"].to_list() == ["it is a preview of the survey, or spam"]


@pytest.mark.parametrize(
    ("question", "answers", "classes"),
    [
        (ASK, ["10 Extremely likely", "0 (Not at all likely)", 8], [1, -1, 0]),
        (ASK, ["Extremely likely", "Not at all likely", "Neutral", 9, 7], [1, -1, -1, 1, 0]),
        (ASK, ["Äußerst wahrscheinlich (10)", 6, 9], [1, -1, 1]),
        (ASK, ["Very likely", "Likely", "Unlikely"], [1, 0, -1]),
        (ASK, [11, 10, 9, 8, 7, 1], [1, 1, 0, 0, -1, -1]),
        (ASK, [10, -99, 99, 3], [1, None, None, -1]),
        (ASK, [0, 5, 4], [-1, -1, -1]),
        (f"{ASK} (1-5)", [5, 4, 3], [1, 0, -1]),
        (f"{ASK} (1 = not at all, 7 = definitely)", [7, 6, 4], [1, 0, -1]),
        ("Wie wahrscheinlich ist es, dass Sie uns weiterempfehlen?", [10, 7, 0], [1, 0, -1]),
        ("How would you rate your stay?", ["Terrible", "Poor", "Average", "Good", "Excellent"], [-1, -1, -1, 0, 1]),
        ("How was your stay?", ["😀 Very satisfied", "Dissatisfied 🙁"], [1, -1]),
        ("Overall satisfaction", ["Extremely satisfied", "Moderately satisfied", "Slightly dissatisfied"], [1, 0, -1]),
        ("Overall rating", ["Excellent", 4, 2, "Poor"], [1, 0, -1, -1]),
        ("Rate your stay (1 = excellent, 5 = poor)", [1, 2, 5], [1, 0, -1]),
        ("How would you rate your stay?", [10, 0, 7], [1, -1, 0]),
        (ASK, ["10<br>Extremely likely", 8, 3], [1, 0, -1]),
        (ASK, ["Extremely likely", "Very likely", "Somewhat likely"], [1, 0, -1]),
        ("How was your stay?", ["1 - Excellent", "2 - Very good", "5 - Poor"], [1, 0, -1]),
        ("How was your stay?", ["5 - Excellent", "4 - Very good", "1 - Poor"], [1, 0, -1]),
        ("How was your stay?", ["2 - Good", "3 - Average", "4 - Poor"], [0, -1, -1]),
        ("How was your stay?", [7, 6, 4] * 10, [1, 0, -1] * 10),
        ("Would you recommend us?", [5, 4, 2] * 10, [1, 0, -1] * 10),
        ("I would recommend this hotel", ["Strongly agree", "Agree", "Disagree"], [1, 0, -1]),
        ("Likelihood to recommend hotel", [10, 7, 0], [1, 0, -1]),
        ("Overall rating of the property", [5, 4, 1], [1, 0, -1]),
        ("How likely are you to tell a friend about us?", [10, 7, 0], [1, 0, -1]),
        ("Quanto è probabile che ci raccomandi?", [10, 7, 0], [1, 0, -1]),
        ("Qual a probabilidade de nos indicar a um amigo?", [10, 7, 0], [1, 0, -1]),
        ("Hoe beoordeelt u uw verblijf?", [5, 4, 1], [1, 0, -1]),
    ],
)
def test_answers_as_surveys_word_and_code_them(question, answers, classes, read):
    assert read([{question: each, "Comments": "Fine"} for each in answers]).forms["nps_class"].to_list() == classes


@pytest.mark.parametrize("column", [ASK, "Overall rating"])
def test_an_answer_that_could_move_the_nps_is_named_until_it_is_explained(column, read):
    rows = [{column: each, "Comments": "Fine"} for each in [9, 7, 3, 8, "Top marks"] * 3]
    with pytest.raises(UserError, match=r"'Top marks' \(3\).*--answer 'Top marks=10'"):
        read(rows)
    assert read(rows, answer=("top marks=10",)).forms["nps_class"][4] == 1
    assert read(rows, answer=("Top marks=",)).forms["nps_class"][4] is None


@pytest.mark.parametrize(
    ("column", "answers", "message"),
    [
        (ASK, ["For sure", "Hardly"] * 3, "--answer"),
        ("Overall rating", ["Yay", "Meh"] * 3, "--answer"),
        (ASK, [10, 9, 14], "'14'"),
        (ASK, [5, 4, 5, 5, 2], "--recommend-scale 1-5"),
        (ASK, [7, 6, 7, 6, 3] * 2, "--recommend-scale 1-7"),
        ("Rating (1-5)", [5, 4, 9, 10, 8], "above 5"),
        ("How was your stay?", [7, 6, 7, 6, 3] * 2, "--scale 1-7"),
        ("Would you recommend us?", ["Gladly", "Perhaps", "Never"] * 2, "--answer"),
    ],
)
def test_answers_that_are_unclear_stop_the_reading(column, answers, message, read):
    with pytest.raises(UserError, match=message):
        read([{column: each, "Comments": "Fine"} for each in answers])


def test_an_unreadable_sub_rating_is_told_of(read):
    reading = read([{"rating": 4, "breakfast": each} for each in [4, 5, 3, "so-so"]])
    assert reading.notes == ["'breakfast' can't be read in 1 of the rows (first: row 5)."]


def test_several_open_questions_of_one_sign_are_joined(read):
    asked = {"What did we do well?": "Pool", "What was the highlight of your stay?": "Spa", "What went wrong?": "Lift"}
    asked |= {
        "What did you like or dislike?": "Bed",
        "Why did you give that score?": "Price",
        "What is your name?": "Jo",
    }
    forms = read(
        [{ASK: 9, **asked, "Did you like the breakfast?": "Yes", "What is your email?": "j@example.org"}]
    ).forms
    assert forms.select("liked", "disliked", "text").rows() == [("Pool\nSpa", "Lift", "Bed\nPrice")]


def test_abridged_names_are_understood_and_other_texts_are_not_dropped_unsaid(read):
    def rows(**columns):
        return [
            {"rating": 4, **{key: value.format(n=n, m="AB"[n % 2]) for key, value in columns.items()}}
            for n in range(12)
        ]

    for place in "rest_name", "trattoria_name":
        reading = read(rows(**{place: "Chez {m}"}, pos_comment="Soup {n}", neg_comment="Wait {n}"))
        assert reading.forms.select("hotel", "liked", "disliked").row(1) == ("Chez B", "Soup 1", "Wait 1")
    with pytest.raises(UserError, match=r"--column text=comment_1 --column text=comment_2"):
        read(rows(comment_1="Soup {n}", comment_2="Wait {n}"))
    assert "'box' is not read" in passed_over(read(rows(text="Soup", box="We had to wait {n} minutes for it")))[0]


def test_a_tools_own_score_and_a_question_about_the_restaurant_decide_nothing(read):
    codes = ["ResponseId", "Q1", "Q2", "Q3", "SC0"]
    asked = ["Response ID", "How likely are you to recommend our bar?", ASK, "Overall, how was your stay?", "Score"]
    forms = read(sheet(codes, asked, row=lambda n, answer: [f"R_{n}", 10 - answer, answer, 4, 14 + n % 3])).forms
    assert (forms["nps_class"].to_list(), set(forms["rating"])) == (CLASSES, {4})
    with pytest.raises(UserError, match="could be the recommend question"):
        read([{"NPS": 9, "Recommend": 7}, {"NPS": 6, "Recommend": 10}])


def test_a_zero_is_a_surveys_worst_answer_and_elsewhere_is_told_of(read):
    rows = [{"score": each, "comment": "Fine"} for each in (10, 7, 0)]
    assert read(rows, "survey.csv").forms["nps_class"].to_list() == [1, 0, -1]
    reading = read(rows)
    assert reading.forms["nps_class"].to_list() == [1, 0, None]
    assert "--scale 0-10" in reading.notes[0]


def test_a_surveys_response_time_is_its_date_and_a_replys_is_not(read):
    rows = [{"Score": 9, "Response Timestamp": f"2024-03-0{day} 10:00"} for day in (1, 2, 3)]
    assert read(rows).forms["date"].max() == date(2024, 3, 3)
    assert "date" not in read([*rows, {"Score": 4}]).roles


def test_qualtrics_in_another_language(read):
    questions = {
        "EndDate": ("Enddatum", ["2024-03-01"] * 4),
        "Status": ("Beantwortungstyp", [0, 0, 0, 1]),
        "ResponseId": ("Beantwortungs-ID", ["R_a", "R_b", "R_c", "R_d"]),
        "Q1_NPS_GROUP": ("Würden Sie uns empfehlen? - Gruppe", [3, 2, 1, 3]),
        "Q1": ("Würden Sie uns empfehlen?", [10, 7, 0, 9]),
        "Q2_1": ("Wie zufrieden waren Sie mit: - Zimmer", [5, 4, 2, 5]),
        "Q2_2": ("Wie zufrieden waren Sie mit: - Lage", [4, 4, 3, 5]),
        "Q3": ("Was hat Sie gestört?", ["Lärm", "Der Lift", "Das Bett", "Test"]),
    }
    columns = {
        code: [asked, json.dumps({"ImportId": code}), *map(str, answers)]
        for code, (asked, answers) in questions.items()
    }
    forms = read(pl.DataFrame(columns).write_csv()).forms
    assert forms.select("export_id", "recommend", "disliked").rows() == [
        ("R_a", 10, "Lärm"),
        ("R_b", 7, "Der Lift"),
        ("R_c", 0, "Das Bett"),
    ]
    assert forms["criteria"][0].struct.field("name").to_list() == ["lage", "zimmer"]


def test_degrees_of_a_merit_are_a_sub_rating_and_coded_choices_are_not(read):
    degrees = ["Extremely clean", "Very clean", "Not at all clean"]
    rows = [
        {
            ASK: 9,
            "How clean was your room?": each,
            "What was the purpose of your trip?": 4,
            "How did you hear of us?": n,
        }
        for n, each in enumerate(degrees, 3)
    ]
    assert [each.struct.field("value").to_list() for each in read(rows).forms["criteria"]] == [[5], [4], [1]]
