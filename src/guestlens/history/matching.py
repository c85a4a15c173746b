"""Finding which of an export's reviews the chain already has. Each matches one at most, by the surest evidence."""

import polars as pl

from guestlens.history import rule
from guestlens.history.rule import NEAR, OWN_TEXT, UNOPPOSED, alike, differs, same
from guestlens.history.traits import count_within

_FEW = 3  # matches that chance can't explain
_HALF, _MOST = 0.5, 0.6
_NEARLY_ALL = 0.9
_OVERLAP = 0.75  # of the rows of the dates that two exports share, where these truly overlap
_ENOUGH = 10  # rows to judge an overlap by
_CONTENT = ["score", "title", "text"]


class Matcher:
    """`new` are traits with a `group` for each review; `old` have `review_id`, `current` and `last_import`."""

    def __init__(self, new: pl.DataFrame, old: pl.DataFrame) -> None:
        self._new, self._old = _under_known_hotels(new, old), old.sort("current", descending=True, maintain_order=True)
        self.links = pl.DataFrame(schema={"group": new.schema["group"], "review_id": pl.String})
        self.ids_proven = False

    def match(self) -> pl.DataFrame:
        """`group` and `review_id`, for the groups that have one."""
        self._by_id()
        self._pair_up(["place", "guest", "date", *_CONTENT], UNOPPOSED, needed=["guest"], unless_ids=True)
        self._join(["text"], rule.by_text(one_export=False), among=pl.col("distinctive"))
        self._join(["guest", "date", "text"], rule.by_text(one_export=False))
        self._join(["guest", "opening"], rule.by_opening())
        self._join(["place", "date", "score", "opening"], rule.by_opening(), among=pl.col("slack") == 1)
        self._join(["place", "score", "opening"], rule.by_opening(), either=pl.col("slack") > 1)
        self._pair_up(["place", "moment", *_CONTENT], UNOPPOSED, needed=["moment"])
        self._join(["place", "guest", "score"], UNOPPOSED & NEAR & alike("text"), either=pl.col("slack") > 1)
        self._equal_rows()
        self._join(["place", "guest", "opening"], rule.as_addition())
        self._join(["place", "date", "opening"], rule.as_addition())
        self._by_row_number()
        self._edits()
        return self.links

    def redate(self, earlier: pl.Series) -> None:
        """Where this export is all but wholly the texts of the file that it was saved over, its dates were mended."""
        old = self._old.filter(pl.col("review_id").is_in(earlier.implode()))
        twins = self._new.filter("distinctive").join(old, on=["place", "text", "score"], coalesce=False)
        twins = self._unlinked(twins).filter(OWN_TEXT, UNOPPOSED)
        repeated = self.links.height + twins["group"].n_unique()
        if repeated >= max(_FEW, _OVERLAP * self._new.filter("distinctive")["group"].n_unique()):
            self._link(twins)

    def correct(self, earlier: pl.Series) -> None:
        """Also match what is left of the file that this export was saved over, whose reviews are `earlier`."""
        self._old = self._old.filter(pl.col("review_id").is_in(earlier.implode()))
        self._pair_up(["id"], alike("text") | alike("date"), needed=["id"])
        self._pair_up(["guest", "text"], UNOPPOSED, needed=["text"])
        self._pair_up(["place", "date"], UNOPPOSED, needed=["date"])

    def _by_id(self) -> None:
        pairs = self._new.join(self._old, on="id", coalesce=False).filter(~differs("source"))
        if pairs.is_empty():
            return
        if self._ids_mislead(pairs.filter(same("place") | differs("unnamed"))):
            self._new = self._new.with_columns(id=pl.when(~pl.col("counter")).then("id"))
            self._old = self._old.with_columns(id=pl.when(~pl.col("counter")).then("id"))
            pairs = pairs.filter(~pl.col("counter"))
        self._link(pairs.filter(rule.by_id(proven=False)))
        is_reused = any(
            side.filter(pl.col("id").is_not_null()).select(pl.col(owner).n_unique().over("id", "source").max()).item()
            not in (None, 1)
            for side, owner in ((self._new, "group"), (self._old, "review_id"))
        )
        self.ids_proven = not is_reused and self.links.height >= max(_FEW, 0.8 * pairs["group"].n_unique())
        if self.ids_proven:
            self._link(self._unlinked(pairs).filter(rule.by_id(proven=True)))

    def _by_row_number(self) -> None:
        """A feed's first ids, from 1 up, pass for row numbers. They were ids if the next export's go on from them."""
        new = self._new.drop_nulls("id")
        old = self._old.filter(pl.col("id").is_null()).drop_nulls("number")
        pairs = new.join(old, on="number")
        if 0 < pairs["group"].n_unique() <= (1 - _OVERLAP) * new.height:
            self._link(self._unlinked(pairs).filter(same("place"), same("date"), rule.as_edit()))

    def _ids_mislead(self, pairs: pl.DataFrame) -> bool:
        """Whether the ids have started again, or number each export's rows anew."""
        if not pairs["counter"].any():
            return False
        telling = pl.col("guest").is_not_null() | pl.col("distinctive")
        keys = ["place", "date", "guest", "text"]
        twins = self._new.filter(telling).join(self._old.filter(telling), on=keys, nulls_equal=True)
        twins = twins.filter(~differs("source"), pl.col("id", "id_right").is_not_null().pipe(pl.all_horizontal))
        kept = twins.group_by("group").agg(same("id").any())["id"]
        if (~kept).sum() > max(kept.sum(), 1):
            return True
        unchanged = same("guest") | same("opening") | (alike("text") & (same("text") | same("score")))
        found = pairs.group_by("group").agg(
            near=((NEAR & ~differs("guest")) | OWN_TEXT).any(), unchanged=(NEAR & unchanged).any()
        )
        fewer = min(self._new["id"].drop_nulls().n_unique(), self._old["id"].drop_nulls().n_unique())
        if found.height < max(_FEW, fewer / 2):  # a few old ids among new ones are edits
            return False
        near, agreeing = int(found["near"].sum()), int(found["unchanged"].sum())
        # Two systems don't give the same ids on the same days, so the content decides only where days tell little.
        days = pairs.filter(same("date"), pl.col("slack") == 1)
        is_dated = days["date"].n_unique() >= _FEW and days["group"].n_unique() >= _NEARLY_ALL * found.height
        is_other = found.height >= _ENOUGH and agreeing < found.height / 2 and not is_dated
        return near < found.height / 2 or is_other

    def _equal_rows(self) -> None:
        """Rows with nothing that tells one guest from another match only where the exports truly overlap."""
        before = self.links
        unopposed = UNOPPOSED & ~differs("answers") & ~differs("minute") & ~differs("country")
        exact = ["place", "date", *_CONTENT, "answers", "source", "guest", "country", "moment"]
        self._pair_up(exact, unopposed, unless_ids=True)
        self._pair_up(["place", "date", "score", "text"], unopposed & ~differs("title"), unless_ids=True)
        self._pair_up(["date", *_CONTENT], unopposed & differs("unnamed"), needed=["date"], unless_ids=True)
        if (self._new["slack"] > 1).any():
            self._pair_up(["place", *_CONTENT], unopposed & NEAR & (pl.col("slack") > 1), unless_ids=True)
        if self.links.height > before.height:
            overlaps = self._overlaps()
            rows = pl.min_horizontal("old", "new")
            is_telling = (rows >= _ENOUGH) | _meet_on_one_day(self._new["date"])
            sure = self._old.filter("current").join(before, on="review_id").group_by("last_import").len()
            is_shown = pl.col("last_import").is_in(sure.filter(pl.col("len") >= _FEW)["last_import"].implode())
            share = pl.when(is_shown).then(_HALF).otherwise(_OVERLAP)  # the rest may have been edited
            chance = overlaps.filter(is_telling, pl.col("matched") < share * rows)["last_import"]
            doubted = self._old.filter("current", pl.col("last_import").is_in(chance.implode()))
            guessed = self.links[before.height :].join(doubted, on="review_id", how="anti")
            self.links = pl.concat([before, guessed])

    def _edits(self) -> None:
        is_exact = (pl.col("moment").dt.second() > 0) | (self.links.height > 0)
        self._pair_up(["place", "moment"], rule.as_edit() & is_exact, needed=["moment"])
        keys = ["place", "guest", "date"]
        self._pair_up(keys, rule.as_edit() & (pl.col("slack") == 1), needed=keys, unless_ids=True)
        if self.links.height < _FEW or self._unlinked(self._new).is_empty():
            return
        # Where this export repeats an earlier one, a review that gave way to another of its day was edited.
        repeated = self._overlaps().filter(pl.col("matched") >= pl.max_horizontal(_FEW, _HALF * pl.col("old")))
        old = self._old.filter("current", pl.col("last_import").is_in(repeated["last_import"].implode()))
        first = self._new["date"].min()
        if first is not None and (old["date"] < first).any():  # the export may begin in the middle of that day
            old = old.filter(pl.col("date") > first)
        every, self._old = self._old, old
        for keys in ["place", "date", "text"], ["place", "date", "guest"], ["place", "date"]:
            self._pair_up(keys, rule.as_edit(), needed=["date"], unless_ids=True)
        self._join(["place", "guest"], rule.as_edit() & NEAR & (pl.col("slack") > 1))
        if (last := self._new["date"].max()) is not None:  # some sites give an edited review the day of the edit
            self._old = old.filter(pl.col("date") < last)
            self._pair_up(["place", "guest"], UNOPPOSED & ~differs("country"), needed=["guest"], unless_ids=True)
        self._old = every

    def _overlaps(self) -> pl.DataFrame:
        """For each earlier export, the reviews that each side has of the dates and hotels in common."""
        new = self._new.unique("group")
        old = self._old.filter("current").with_columns(
            matched=pl.col("review_id").is_in(self.links["review_id"].implode())
        )
        if not new["unnamed"].all():
            old = old.filter(pl.col("place").is_in(new["place"].unique().implode()) | pl.col("matched"))
        spans = old.group_by("last_import").agg(
            pl.sum("matched"), old=_within(new).sum(), first=pl.min("date"), last=pl.max("date")
        )
        spans = spans.filter(pl.col("matched") > 0)
        counts = [
            new.height if first is None else int(new["date"].is_between(first, last).sum())
            for first, last in spans.select("first", "last").iter_rows()
        ]
        return spans.with_columns(new=pl.Series(counts, dtype=pl.Int64))

    def _join(
        self, keys: list[str], condition: pl.Expr, among: pl.Expr | bool = True, either: pl.Expr | None = None
    ) -> None:
        """Try every pair with these keys, where both forms are `among` those meant, or one is `either`."""
        new, old = (self._unlinked(side).filter(among) for side in (self._new, self._old))
        sides = [(new, old)] if either is None else [(new.filter(either), old), (new, old.filter(either))]
        for left, right in sides:
            if left.height and right.height:
                self._link(self._unlinked(left.join(right, on=keys, coalesce=False)).filter(condition))

    def _pair_up(
        self, keys: list[str], condition: pl.Expr, needed: list[str] | None = None, unless_ids: bool = False
    ) -> None:
        """Pair the first with the first and the second with the second, among forms with these keys.

        `unless_ids` passes over pairs that both have ids, as they would take the turns of those that could match.
        """
        has_id, every = pl.col("id").is_not_null(), pl.lit(True)
        for left, right in [(~has_id, every), (has_id, ~has_id)] if unless_ids else [(every, every)]:
            new = self._unlinked(self._new).drop_nulls(needed or []).filter(left)
            old = self._unlinked(self._old).drop_nulls(needed or []).filter(right) if new.height else new
            if old.is_empty():
                continue
            new = _in_turn(new.sort("date", maintain_order=True), "group", keys)
            old = _in_turn(old.sort(~pl.col("current"), "date", maintain_order=True), "review_id", keys)
            self._link(new.join(old, on=[*keys, "turn"], nulls_equal=True, coalesce=False).filter(condition))

    def _link(self, pairs: pl.DataFrame) -> None:
        if pairs.is_empty():
            return
        merit = [alike("text"), alike("date"), same("place"), same("score"), pl.col("current")]
        order = [*(~each for each in merit), "group", "review_id"]
        pairs = pairs.sort(order).select("group", "review_id")
        while pairs.height:
            best = pairs.filter(pl.col("group").is_first_distinct(), pl.col("review_id").is_first_distinct())
            self.links = pl.concat([self.links, best])
            pairs = self._unlinked(pairs)

    def _unlinked(self, forms: pl.DataFrame) -> pl.DataFrame:
        for owner in {"group", "review_id"} & set(forms.columns) if self.links.height else ():
            forms = forms.filter(~pl.col(owner).is_in(self.links[owner].implode()))
        return forms


def _in_turn(forms: pl.DataFrame, owner: str, keys: list[str]) -> pl.DataFrame:
    distinct = forms.unique([owner, *keys], keep="first", maintain_order=True)
    return distinct.with_columns(turn=pl.int_range(pl.len()).over(keys))


def _within(forms: pl.DataFrame) -> pl.Expr:
    """Whether a date lies within these forms' dates. Undated forms are within any."""
    dates = forms["date"]
    return pl.col("date").is_between(pl.lit(dates.min(), pl.Date), pl.lit(dates.max(), pl.Date)).fill_null(True)


def _meet_on_one_day(dates: pl.Series) -> pl.Expr:
    """Whether an export from `first` to `last` ends on the day on which these dates begin, or the other way round."""
    start, end = pl.lit(dates.min(), pl.Date), pl.lit(dates.max(), pl.Date)
    are_spans = (pl.col("first") < pl.col("last")) & (start < end)
    return (are_spans & ((pl.col("last") == start) | (pl.col("first") == end))).fill_null(False)


def _under_known_hotels(new: pl.DataFrame, old: pl.DataFrame) -> pl.DataFrame:
    """A new hotel whose reviews are those of a known one is that hotel, renamed."""
    strangers = new.filter(~pl.col("place").is_in(old["place"].unique().implode()))
    others = old.filter("current", ~pl.col("place").is_in(new["place"].unique().implode()))
    if strangers.is_empty() or others.is_empty():
        return new
    lasting = (same("id") & ~pl.col("counter")) | OWN_TEXT
    keys = ["date", *_CONTENT]
    is_plain = pl.col("date").is_not_null() | pl.col("text").is_not_null()
    plain = [
        _in_turn(side.filter(is_plain), owner, ["place", *keys])
        for side, owner in ((strangers.filter("unnamed"), "group"), (others, "review_id"))
    ]
    pairs = pl.concat(
        each.filter(~differs("guest")).select("group", "place", "place_right", lasting=lasting, telling=telling)
        for each, telling in (
            (strangers.join(others, on="id", coalesce=False).filter(NEAR, alike("text"), same("score")), True),
            (strangers.join(others, on=["guest", "date", "score"], coalesce=False).filter(alike("text")), True),
            (strangers.filter("distinctive").join(others, on="text", coalesce=False).filter(NEAR), True),
            (plain[0].join(plain[1], on=[*keys, "turn"], nulls_equal=True, coalesce=False), False),
        )
    )
    counts = pairs.group_by("place", "place_right").agg(
        pl.col("lasting").any(), telling=pl.col("group").filter("telling").n_unique(), all=pl.col("group").n_unique()
    )
    counts = counts.filter((pl.col("all") >= _FEW) | pl.col("lasting")).sort("all", "place", "place_right")
    by_place = [side.partition_by("place", as_dict=True) for side in (strangers.unique("group"), others)]
    names = {}
    for place, known, is_lasting, telling, shared in counts.iter_rows():
        ours, theirs = by_place[0][place,], by_place[1][known,]
        fewer, more = sorted((count_within(ours["date"], theirs["date"]), count_within(theirs["date"], ours["date"])))
        is_whole = shared >= _ENOUGH or shared in (ours.height, theirs.height)
        if (telling >= max(_MOST * fewer, 1 if is_lasting else _FEW)) or (is_whole and shared >= _NEARLY_ALL * more):
            names[place] = known
    return new.with_columns(pl.col("place").replace(names))
