"""Which column is what, by name and content."""

from collections.abc import Callable, Mapping
from functools import partial

import polars as pl

from guestlens.ingest.answers import numbers
from guestlens.ingest.categories import is_category
from guestlens.ingest.criteria import is_criterion, is_derived, is_overall
from guestlens.ingest.dates import read_dates
from guestlens.ingest.grid import NoReviewsError
from guestlens.ingest.names import NAMES, is_question, matches, mentions, rank, without_shared_prefix, words
from guestlens.ingest.open_questions import open_role
from guestlens.ingest.places import is_hotels_detail
from guestlens.ingest.profile import Profile
from guestlens.ingest.rivals import best_of, listed
from guestlens.ingest.scales import scale_in_name

Roles = dict[str, list[str]]  # each role's columns; most have one

_CONTENT = ("rating", "recommend", "title", "text", "liked", "disliked", "criteria")


def find_roles(
    cells: pl.DataFrame, given: Mapping[str, list[str]], meanings: Mapping[str, str], aliases: Mapping[str, str]
) -> Roles:
    """`given` roles stand, even with no column; the others are guessed among the columns that are left.

    `meanings` are the English names of foreign headers, and `aliases` other names that users may know columns by.
    """
    named = {role: [_column_named(aliases.get(name, name), cells) for name in names] for role, names in given.items()}
    finder = _Finder(cells, named, meanings)
    roles = {role: names for role, names in finder.find().items() if names and role != "ignore"}
    if not any(role in roles for role in _CONTENT):
        raise NoReviewsError(
            f"No column holds ratings or reviews' text. The columns are {listed(cells.columns)}. The first row should "
            "name them; then choose with --column rating=NAME or --column text=NAME."
        )
    return roles


def _column_named(name: str, cells: pl.DataFrame) -> str:
    for same in (str.__eq__, lambda one, other: words(one) == words(other) != ""):
        if len(found := [column for column in cells.columns if same(column, name)]) == 1:
            return found[0]
    raise NoReviewsError(f"It has no column {name!r}. Choose one of {listed(cells.columns)}.")


class _Finder:
    def __init__(self, cells: pl.DataFrame, given: Roles, meanings: Mapping[str, str]) -> None:
        self.roles, self.given = dict(given), set(given)
        self.all = {
            name: Profile(cells[name], meanings.get(name), None if name in meanings else each)
            for name, each in without_shared_prefix(cells.columns).items()
        }
        self.anchors = [each for each in self.all.values() if each.filled and matches(NAMES["anchor"], each.words)]
        self.places = pl.repeat("", cells.height, eager=True)  # with no hotel column, all rows are of one place

    def find(self) -> Roles:
        self._choose("chain", lambda column: column.is_wording)
        self._find_hotel()
        self._choose("scale", lambda column: column.share_between(2, 100) == 1)
        of_outlet = partial(mentions, NAMES["other_outlet"])  # a survey may also ask about the hotel's restaurant
        self._choose("recommend", lambda column: not of_outlet(column.words) and self._is_recommend(column))
        self._choose("recommend", self._is_recommend)
        self._find_rating()
        self._choose("hotel_stars", self._is_star_class)
        self._find_date()
        for role in ("edited", "scraped"):
            self._choose(role, lambda column: column.is_dates)
        self._find_texts()
        self._find_reply()
        self._choose("id", self._is_review_id)
        for role in ("guest_country", "hotel_country", "trip_type", "language", "source", "room_type"):
            self._choose(role, lambda column: column.is_wording and not column.is_dates)
        self._choose("guest", lambda column: not column.share_matching(r"(?i)^(https?:|true$|false$)"))
        self._find_vague()
        self._find_by_content()
        rating = self.all[self.roles["rating"][0]] if self.roles.get("rating") else None
        scores = [self.all[name] for role in ("rating", "recommend") for name in self.roles.get(role, [])]
        own = [each for each in self._free() if not is_derived(each, scores)]
        self.roles.setdefault("criteria", sorted(each.name for each in own if is_criterion(each, rating, self.places)))
        own = [each for each in own if each.name not in self.roles["criteria"] and each not in self.anchors]
        self.roles.setdefault("categories", sorted(each.name for each in own if is_category(each, self.places)))
        return self.roles

    def _free(self) -> list[Profile]:
        taken = {name for names in self.roles.values() for name in names}
        return [column for column in self.all.values() if column.filled and column.name not in taken]

    def _choose(self, role: str, fits: Callable[[Profile], object], loosest: int = 99) -> None:
        """Give the role to the fitting column whose name says it most surely."""
        if role in self.roles:
            return
        ranked = [(rank(role, column.words), column) for column in self._free()]
        for level in sorted({level for level, _ in ranked if level is not None and level <= loosest}):
            if fitting := [column for each, column in ranked if each == level and fits(column)]:
                self._settle(role, fitting)
                return

    def _settle(self, role: str, rivals: list[Profile]) -> None:
        if not rivals or role in self.roles:
            return
        self.roles[role] = [best_of(role, rivals).name]

    def _vague(self, kind: str) -> list[Profile]:
        return [column for column in self._free() if matches(NAMES["vague"][kind], column.words)]

    def _find_hotel(self) -> None:
        def named(column: Profile) -> bool:  # `location` and `business` also name sub-ratings and trip types
            is_rating = column.share_between(-1, 10) > 0.9 and mentions("location|business", column.words)
            if is_question(column.label) and not mentions("which|where|what {place}|select|choose", column.words):
                return False
            return not is_rating and column.share_matching(r"(?i)^(true|false|yes|no)$") < 0.5

        self._choose("hotel", lambda column: named(column) and not column.is_numeric, loosest=2)
        self._settle(
            "hotel", [column for column in self._vague("name") + self._vague("title") if self._is_place(column)]
        )
        self._choose("hotel", lambda column: named(column) and self._is_no_source_or_home(column))
        plain_ids = [column for column in self._free() if column.words == "id"]
        self._settle("hotel", [column for column in plain_ids if self._distinct_share(column) < 0.5])
        self._settle("hotel", [column for column in self._vague("abridged") if self._is_repeated(column)])
        if names := self.roles.get("hotel"):
            hotels = self.places = self._joined(names)
            order = list(self.all)
            beside = order[max(order.index(names[0]) - 2, 0) : order.index(names[0]) + 3]
            for role in "hotel_code", "hotel_city", "hotel_address":
                self._choose(role, lambda column: is_hotels_detail(column, hotels, self.anchors, column.name in beside))
            self.places = self._joined([*names, *self.roles.get("hotel_city", [])])

    def _joined(self, names: list[str]) -> pl.Series:
        return pl.select(pl.concat_str([self.all[name].cells for name in names], ignore_nulls=True)).to_series()

    @staticmethod
    def _is_repeated(column: Profile) -> bool:
        is_other = mentions(NAMES["not_a_place"], column.words)
        return column.is_wording and not is_other and 1 < column.distinct <= column.filled / 5

    def _is_no_source_or_home(self, column: Profile) -> bool:
        """A bare `location` is often the guest's home, and a `site` the web site."""
        if column.words not in ("location", "site", "unit"):
            return True
        is_site = column.share_matching(r"(?i)booking|tripadvisor|google|expedia|yelp|\.com") > 0.5
        return not is_site and column.distinct <= column.filled / 10 and column.share_matching(",") < 0.2

    def _is_place(self, column: Profile) -> bool:
        """Whether a bare `name` or `title` is the place's. In doubt it is not, as a person's must not be stored."""
        if self.anchors:
            return any(column.is_fixed_by(anchor.cells) for anchor in self.anchors)
        repeated = column.distinct <= column.filled / 10
        is_venue = column.share_matching(r"(?i)\b(hotel|inn|resort|motel|suites|lodge|hostel|restaurant)\b") >= 0.5
        return column.words != "title" and (repeated or is_venue)

    def _find_rating(self) -> None:
        stems = [column.words.removesuffix(" value") for column in self._free()]
        has_topics = any(mentions("{topic}", stem) and mentions("{score}", stem) for stem in stems)

        def numeric(column: Profile) -> bool:
            # `ratingValue` is the rating, unless other sub-ratings show that it means value for money.
            is_topic = mentions("{topic}", column.words if has_topics else column.words.removesuffix(" value"))
            if is_question(column.label) and not is_overall(column):
                return False
            return not is_topic and column.share_between(-1, 100) >= 0.5 and column.values.max() != 0

        def guests(column: Profile) -> bool:
            fixed = column.is_fixed_by(self.places)
            if matches(NAMES["place_score"], column.words):
                return fixed is False and ("hotel" in self.roles or rank("hotel_stars", column.words) is None)
            return not fixed

        def unanimous(column: Profile) -> bool:
            """Guests may all agree, but only on a whole number. Stars that go with the hotel are its class."""
            return bool((column.values % 1 == 0).all()) and (column.words != "star" or column.distinct == 1)

        self._choose("rating", lambda column: numeric(column) and guests(column))
        self._choose("rating", lambda column: numeric(column) and unanimous(column), loosest=2)
        self._choose("rating", lambda column: is_question(column.label) and numeric(column))
        if "recommend" not in self.roles:
            # Answers in unknown words are asked about, rather than passed over.
            self._choose("rating", lambda column: _is_choice(column) and not has_topics and guests(column), loosest=2)
            if "rating" not in self.roles:
                self._choose("recommend", _is_graded)

    def _find_date(self) -> None:
        """One day for all, beside "a week ago" and "2 years ago", is the day of the scrape."""
        self._choose("date", self._is_review_date)
        relative = [
            column for column in self._free() if rank("date", column.words) is not None and column.is_relative_dates
        ]
        if "date" in self.roles.keys() - self.given and any(column.distinct > 1 for column in relative):
            days = read_dates(self.all[self.roles["date"][0]].cells, "day-first")["moment"].dt.date().drop_nulls()
            if days.n_unique() == 1:
                self.roles.setdefault("scraped", self.roles.pop("date"))
        self._choose("date", lambda column: column in relative)
        # A hotel's responses are dated in only some rows, and a survey's in all.
        responded = [column for column in self._free() if matches(NAMES["response_date"], column.words)]
        self._settle("date", [each for each in responded if each.filled == len(each.cells) and each.is_dates])

    def _find_texts(self) -> None:
        """A survey may have any number of open questions; other exports have one column for each role."""
        asked = {column.name: role for column in self._free() if (role := open_role(column))}

        def is_plain(column: Profile) -> bool:
            return self._is_guests_words(column) and not is_question(column.label)

        for role in ("disliked", "liked", "title"):
            self._choose(role, is_plain)
        self._choose("text", is_plain, loosest=4 if "liked" in self.roles else 99)
        for name, role in asked.items():
            if role not in self.given:
                self.roles.setdefault(role, []).append(name)

    def _find_reply(self) -> None:
        self._choose("reply", lambda column: column.words != "response" or column.is_replies)
        unanswered = (each.name for each in self.all.values() if not each.filled and rank("reply", each.words) == 0)
        self.roles.setdefault("reply", list(unanswered)[:1])

    def _is_recommend(self, column: Profile) -> bool:
        if mentions("{likelihood}", column.words) and (_is_choice(column) or numbers(column.cells)["top"].count()):
            return True
        says_scale = scale_in_name(column.name) or mentions("nps", column.words) or column.share_between(0, 0) > 0
        reaches = column.share_between(6, 11) > 0 or (says_scale and column.share_between(2, 10) > 0)
        return column.share_between(-99, 11) >= 0.8 and bool(reaches)

    def _is_star_class(self, column: Profile) -> bool:
        is_sure = rank("hotel_stars", column.words) == 0
        return column.share_between(-1, 7) >= 0.9 and (is_sure or column.is_fixed_by(self.places) is not False)

    def _is_review_date(self, column: Profile) -> bool:
        """A bare number is a date only under a name that says so: `stay_id` is none."""
        return column.is_dates and (
            mentions("{when}|year|at|on|published|created", column.words) or not column.is_numeric
        )

    def _is_guests_words(self, column: Profile) -> bool:
        of_place = "hotel" in self.roles and column.filled >= 30 and column.is_fixed_by(self.places)
        is_description = of_place and mentions("description|summary|title", column.words)
        is_dates = column.is_dates and not column.is_prose
        return column.is_wording and not (column.is_replies or is_description or is_dates)

    def _distinct_share(self, column: Profile) -> float:
        """Distinct ids over distinct rows: repeated rows don't count against an id."""
        rows = pl.DataFrame([each.cells for each in self.all.values() if rank("scraped", each.words) is None])
        return column.distinct / rows.filter(column.cells.is_not_null()).n_unique()

    def _is_review_id(self, column: Profile) -> bool:
        """An id that repeats on rows that differ marks edits, or else is the hotel's."""
        own = 1.0 if column.distinct == column.filled else self._distinct_share(column)
        if rank("id", column.words) == 0:
            return own >= 0.3 or column.filled < 10
        goes_with_hotel = self.places.n_unique() > 1 and column.is_fixed_by(self.places) is not False
        if column.is_row_counter or goes_with_hotel:
            return False
        # With no hotel named, nothing shows that repeats are edits.
        return own > 0.5 if "hotel" in self.roles else own >= 0.98

    def _find_vague(self) -> None:
        self._settle("guest", self._vague("name"))
        for column in self._vague("country"):
            fixed = column.is_fixed_by(self.places)
            if fixed is None:  # too few reviews of each hotel to tell
                fixed = bool(self.anchors) or "guest" not in self.roles
            of_hotel = fixed or "guest_country" in self.roles
            self._settle("hotel_country" if of_hotel else "guest_country", [column])

    def _find_by_content(self) -> None:
        """For names that say nothing known, as in another language."""

        def unclaimed(role: str, fits: Callable[[Profile], bool]) -> list[Profile]:
            never = NAMES["roles"][role]["never"]
            return [column for column in self._free() if not mentions(never, column.words) and fits(column)]

        if "date" not in self.roles:
            self._settle(
                "date",
                unclaimed("date", lambda column: column.is_dates and not column.is_numeric and not column.is_prose),
            )
        if not self.roles.keys() & {"text", "liked", "disliked"}:
            self._settle("text", unclaimed("text", self._is_unnamed_text))
        if not self.roles.keys() & {"rating", "recommend"}:
            unnamed = unclaimed(
                "rating",
                lambda column: not mentions("{topic}", column.words) and is_criterion(column, None, self.places),
            )
            self._settle("rating", unnamed if len(unnamed) == 1 else [])

    def _is_unnamed_text(self, column: Profile) -> bool:
        is_other = column in self.anchors or mentions("{guest}|{place} (info|description)|tag|room", column.words)
        return column.is_prose and not (is_other or column.is_replies or column.is_fixed_by(self.places))


def _is_graded(column: Profile) -> bool:
    """Answers on some scale, and not just yes and no."""
    if mentions("{likelihood}", column.words):
        return column.share_between(2, 11) > 0
    return column.distinct > 2 and (
        _is_choice(column) or (column.share_between(0, 11) > 0.9 and column.share_between(4, 11) > 0)
    )


def _is_choice(column: Profile) -> bool:
    """A few answers in words, and not just yes and no."""
    is_yes_or_no = column.share_matching(r"(?i)^(yes|no|y|n|true|false|maybe|ja|nein|oui|non|s[ií])\b") >= 0.5
    is_few = column.distinct <= min(12, column.filled / 2)
    return is_few and column.is_wording and not (column.is_numeric or is_yes_or_no)
