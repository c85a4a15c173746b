"""One chain's history of forms, and the changes that imports, undos and erasures make to it."""

from collections.abc import Collection
from datetime import datetime, time

import polars as pl

from guestlens.history import latest
from guestlens.history.corrections import taken_back
from guestlens.history.feeds import keep_scales
from guestlens.history.hotels import LISTING, named_by_folders, places
from guestlens.history.ids import new_ids
from guestlens.history.marks import is_erased, marks_of
from guestlens.history.matching import Matcher
from guestlens.history.repeats import review_groups
from guestlens.history.traits import traits
from guestlens.schemas.catalog import Catalog, Chain
from guestlens.schemas.imports import HISTORY, Import

# These may change from one export to the next without making a new form.
_PASSING = ["export_id", "source_id", "content_id"]
_BOOKKEEPING = ["imports", "withdrawn", "current", "place"]
_CONTENT = [name for name in HISTORY.columns if name not in (*_PASSING, *_BOOKKEEPING)]
_FORM = pl.struct(*_CONTENT, pl.col(_PASSING).is_null()).hash()
_LAST_IMPORT = pl.col("imports").list.max()


class Ledger:
    def __init__(self, catalog: Catalog, chain: str, history: pl.DataFrame | None = None) -> None:
        self._catalog, self.chain = catalog, chain
        self.entry = catalog.chains.setdefault(chain, Chain())
        self.history = HISTORY.from_rows([]) if history is None else history
        self._removed = HISTORY.from_rows([])
        self._removed_imports: list[Import] = []

    def reviews(self) -> pl.DataFrame:
        return self.history.filter("current").with_columns(hotel="place")

    def remove(self, records: Collection[Import]) -> None:
        """Take out imports that the catalog no longer lists. Reviews that come again keep their ids."""
        gone = pl.Series([each.number for each in records], dtype=pl.Int32).implode()
        history = self.history.with_columns(
            left=pl.col("imports").list.filter(~pl.element().is_in(gone)),
            withdrawn=pl.when(~pl.col("withdrawn").is_in(gone)).then("withdrawn"),
        )
        is_left = pl.col("left").list.len() > 0
        self._removed, self._removed_imports = history.filter(~is_left).drop("left"), list(records)
        self.history = history.filter(is_left).with_columns(imports="left").drop("left")
        self.settle()

    def add(self, record: Import, forms: pl.DataFrame) -> pl.DataFrame:
        """Add an import that the catalog lists, and count its rows. Returns the rows of erased reviews."""
        rows = self._placed(record, forms)
        new = traits(rows)
        new = new.with_columns(review_groups(new))
        rows = rows.with_columns(new["group"])
        rows = rows.with_columns(latest.repeats(rows))

        matcher = Matcher(new, held := self._comparable(self.history))
        matcher.match()
        saved_over = self._correct(record, new.filter(~rows["repeat"]), held, matcher)
        rows = _linked(rows, matcher.links)
        marked = is_erased(_with_traits(rows, new), self.entry.erased_marks, self._catalog.salt, matcher.ids_proven)
        erased = rows["group"].is_in(rows["group"].filter(marked & rows["review_id"].is_null()).implode())
        turned_away, rows, new = rows.filter(erased), rows.filter(~erased), new.filter(~erased)

        known = self.history.filter("current")
        rows = self._with_known_dates(self._with_ids(rows, new), known)
        self._date_export(record, rows, known, saved_over)
        self._merge(record, rows)
        self.settle()
        self._count(record, rows, known)
        return turned_away

    def erase(self, review_ids: Collection[str]) -> set[str]:
        """Remove these reviews, and other copies of them that were never linked. Returns the ids of all."""
        history = self.history.with_columns(stock_content_id=pl.lit(None, pl.String))
        forms = _with_traits(history, traits(history))
        is_asked = pl.col("review_id").is_in(list(review_ids))
        asked = forms.filter(is_asked)
        marks = marks_of(asked, self._catalog.salt)
        # Beside it in one export, only its very own text can be the same guest's.
        beside = pl.col("imports").list.set_intersection(asked["imports"].explode().unique().implode()).list.len() > 0
        own_text = pl.col("distinctive") & pl.col("text").is_in(asked["text"].implode())
        others = forms.filter(~is_asked, ~beside | own_text)
        copies = others.filter(is_erased(others, marks, self._catalog.salt, ids_proven=False))
        ids = {*asked["review_id"], *copies["review_id"]}
        marks |= marks_of(forms.filter(pl.col("review_id").is_in(list(ids))), self._catalog.salt)
        self.entry.erased_marks = sorted({*self.entry.erased_marks, *marks})
        self.entry.erased_ids = sorted({*self.entry.erased_ids, *ids})
        self.history = self.history.filter(~pl.col("review_id").is_in(list(ids)))
        self.settle()
        return ids

    def rematch(self, was: pl.Series) -> None:
        """Join the reviews that hotels have in common, now that they are one. `was` is each form's earlier place."""
        history = self.history.with_columns(was=was)
        for (_,), hotel in history.filter(pl.col("was").n_unique().over("place") > 1).group_by("place"):
            kept, *others = sorted(hotel.partition_by("was"), key=lambda part: part["imports"].explode().min() or 0)
            for other in others:
                groups = other.with_columns(group=pl.col("review_id").rank("dense"))
                apart = pl.col("imports").list.set_intersection(other["imports"].explode().unique().implode())
                old = self._comparable(kept.filter(apart.list.len() == 0))
                links = Matcher(traits(groups).with_columns(groups["group"]), old).match()
                ids = dict(groups.join(links, on="group").select("review_id", "review_id_right").iter_rows())
                self.history = self.history.with_columns(pl.col("review_id").replace(ids))
                kept = pl.concat([kept, other.with_columns(pl.col("review_id").replace(ids))])
        self.settle()

    def settle(self) -> None:
        """Work out anew each form's scale, its hotel, and whether it counts."""
        imports = self._catalog.imports_of(self.chain)
        history = keep_scales(self.history, imports)
        self.history = history.with_columns(latest.current(history, imports))
        self.find_places()

    def find_places(self) -> None:
        """A form that names no hotel takes it from another form of its review."""
        history = self.history.with_columns(self._places(self.history))
        is_named = pl.col("hotel").is_not_null() & ~pl.col("hotel_from_file")
        if history.select(is_named.any() & ~is_named.all()).item():
            named = pl.col("place").filter(is_named).max().over("review_id")
            history = history.with_columns(place=pl.when(is_named).then("place").otherwise(pl.coalesce(named, "place")))
        self.history = history

    def _comparable(self, history: pl.DataFrame) -> pl.DataFrame:
        """Format 1 read countries and sub-ratings in other ways, so its own tell no review from another."""
        read_now = [each.number for each in (*self._catalog.imports, *self._removed_imports) if each.feed.layout]
        forms = traits(history).with_columns(history.select("review_id", "current", last_import=_LAST_IMPORT))
        return forms.with_columns(pl.when(pl.col("last_import").is_in(read_now)).then(pl.col("country", "answers")))

    def _places(self, forms: pl.DataFrame) -> pl.Series:
        return places(named_by_folders(forms, self._catalog.imports_of(self.chain)), self.chain, self.entry.hotels)

    def _placed(self, record: Import, forms: pl.DataFrame) -> pl.DataFrame:
        """The arriving forms may show that a known name is two hotels', so all are placed together."""
        rows = forms.with_columns(imports=pl.lit([record.number], pl.List(pl.Int32)), review_id=pl.lit(None, pl.String))
        columns = ["review_id", "imports", "date", *LISTING]
        names = self._places(pl.concat([self.history.select(columns), rows.select(columns)]))
        self.history = self.history.with_columns(names[: self.history.height])
        return rows.with_columns(names[self.history.height :])

    def _count(self, record: Import, rows: pl.DataFrame, known: pl.DataFrame) -> None:
        """`known` are the reviews as they were before the import."""
        added = rows.join(known, on="review_id", how="anti")["review_id"].n_unique()
        now = self.history.filter("current", pl.col("imports").list.contains(record.number))
        forms = now.select("review_id", now=_FORM).join(known.select("review_id", was=_FORM), on="review_id")
        record.kept += added
        record.duplicates += rows.height - added
        record.updated += int((forms["now"] != forms["was"]).sum())
        if repeats := int(rows["repeat"].sum()):
            note = f"{repeats:,} of its rows repeated a review, which counts once."
            record.notes.setdefault(self.chain, []).insert(0, f"{record.file_name}: {note}")

    def _correct(self, record: Import, arriving: pl.DataFrame, held: pl.DataFrame, matcher: Matcher) -> Import | None:
        """Where the export corrects the file that it was saved over, withdraw what that alone held."""
        at_location = [each for each in self._catalog.imports_of(self.chain) if _is_saved_over(each, record)]
        if not at_location:
            return None
        previous = max(at_location, key=lambda each: each.order)
        earlier = held.filter(self.history["imports"].list.contains(previous.number) & ~self.history["repeat"])
        if (lacking := taken_back(earlier, arriving, matcher)) is not None:
            here = pl.Series([each.number for each in at_location], dtype=pl.Int32).implode()
            only_here = (pl.col("imports").list.set_difference(here).list.len() == 0).all().over("review_id")
            gone = pl.col("review_id").is_in(lacking.implode()) & only_here
            record.corrects = previous.number
            record.withdrawn += self.history.filter(gone & pl.col("current")).height
            self.history = self.history.with_columns(withdrawn=pl.when(gone).then(record.number).otherwise("withdrawn"))
        return previous

    def _with_ids(self, rows: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
        removed = self._removed.join(self.history, on="review_id", how="anti")
        if removed.height:
            waiting = new.filter(rows["review_id"].is_null())
            rows = _linked(rows, Matcher(waiting, self._comparable(removed)).match())
        fresh = rows.filter(pl.col("review_id").is_null(), ~pl.col("repeat"))
        taken = pl.concat([self.history["review_id"], rows["review_id"].drop_nulls()])
        return _linked(rows, fresh.select("group", new_ids(fresh, taken, self.entry.erased_ids)))

    def _with_known_dates(self, rows: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
        """A date like "a year ago" is another day at each scrape, and says less than the earlier export did."""
        dated = known.drop_nulls("date").select("review_id", "date", "date_precision")
        rows = rows.join(dated, on="review_id", how="left", maintain_order="left")
        units = pl.Enum(["day", "week", "month", "year"])
        precision, earlier = pl.col("date_precision").cast(units), pl.col("date_precision_right").cast(units)
        is_vaguer = (precision != "day") & (earlier <= precision)
        return rows.with_columns(
            pl.when(is_vaguer).then(f"{name}_right").otherwise(name).alias(name) for name in ("date", "date_precision")
        )

    def _date_export(self, record: Import, rows: pl.DataFrame, known: pl.DataFrame, saved_over: Import | None) -> None:
        """An export is behind an earlier import that has later reviews of its hotels, unless it only lists edits."""
        shared = self.history.join(rows, on="review_id", how="semi")
        numbers = set(shared["imports"].explode().unique())
        rivals = [each for each in self._catalog.imports if each.number in numbers and each.order < record.order]
        theirs = known.filter(
            pl.col("place").is_in(shared["place"].unique().implode()),
            _LAST_IMPORT.is_in([each.number for each in rivals]),
        )
        reach = record.as_of or datetime.max
        is_behind = bool((theirs["date"].cast(pl.Datetime("us")) > datetime.combine(reach, time.max)).any())
        if is_behind:
            content = pl.struct("date", "rating", "recommend", "content_id").hash()
            pairs = rows.select("review_id", "date", now=content).join(
                known.select("review_id", "date", was=content), on="review_id"
            )
            all_edited = pairs.height == rows.height and (pairs["now"] != pairs["was"]).all()
            leaves_out = (theirs["date"] <= reach.date()).sum() > pairs.height
            is_behind = not (all_edited and (leaves_out or (pairs["date"] > pairs["date_right"]).any()))
        reflected = [record, *([] if is_behind else rivals), *filter(None, [saved_over])]
        record.as_of = max((each.as_of for each in reflected if each.as_of), default=None)

    def _merge(self, record: Import, rows: pl.DataFrame) -> None:
        """A form that is there already only notes the import."""
        rows = rows.with_columns(withdrawn=None, current=False).select(list(HISTORY.columns))
        rows = HISTORY.check(rows).with_columns(form=_FORM).unique("form", keep="first", maintain_order=True)
        history = self.history.with_columns(form=_FORM)
        again = history.join(rows.select("form", *_PASSING, seen=True), on="form", how="left", maintain_order="left")
        seen = pl.col("seen").fill_null(False)
        again = again.with_columns(
            *(pl.when(seen).then(pl.coalesce(f"{name}_right", name)).otherwise(name).alias(name) for name in _PASSING),
            imports=pl.when(seen).then(pl.concat_list("imports", record.number)).otherwise("imports"),
        )
        fresh = rows.join(history, on="form", how="anti", maintain_order="left")
        self.history = pl.concat(HISTORY.check(each.select(list(HISTORY.columns))) for each in (again, fresh))


def _is_saved_over(earlier: Import, record: Import) -> bool:
    """Imports of format 1 have only their path as it was typed."""
    same_place = earlier.location == record.location if earlier.location else earlier.source == record.source
    return record.location is not None and same_place and earlier.order < record.order


def _with_traits(forms: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    return found.with_columns(forms.select("review_id", "imports", "hotel", "rating", "content_id", "stock_content_id"))


def _linked(rows: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Fill in the `review_id` of these groups."""
    if "review_id" not in rows:
        return rows.join(links, on="group", how="left", maintain_order="left")
    return rows.update(links, on="group")
