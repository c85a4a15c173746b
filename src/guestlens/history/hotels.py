"""Which hotel each form is about: told apart by place, and joined across spellings and renamings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import polars as pl

from guestlens.history.groups import connected
from guestlens.history.names import hotel_in
from guestlens.history.traits import count_within
from guestlens.schemas.catalog import HotelChoices
from guestlens.schemas.imports import Import
from guestlens.schemas.spelling import place_key

LISTING = ["hotel", "hotel_city", "hotel_country", "hotel_address", "hotel_code", "hotel_from_file"]
_MOST = 0.6  # of a hotel's reviews, in the time that it has in common with its other name
_FEW = 3


@dataclass(frozen=True)
class _Listing:
    """A hotel as some exports give it."""

    number: int
    name: str
    city: str | None
    country: str | None
    address: str | None
    code: str | None
    from_file: bool
    forms: int
    imports: frozenset[int]

    def is_elsewhere(self, other: "_Listing") -> bool:
        """Sites word an address in their own ways, so two addresses or codes count only within one export."""
        if self.country and other.country and self.country != other.country:
            return True
        if self.city and other.city and not _is_one_town(self.city, other.city):
            return True
        details = (self.code, other.code) if self.code and other.code else (self.address, other.address)
        return bool(self.imports & other.imports) and len({place_key(each) for each in details if each}) > 1


Hotel = list[_Listing]


def places(forms: pl.DataFrame, chain: str, choices: HotelChoices) -> pl.Series:
    """The name of each form's hotel. The forms have their `imports`, and their `review_id` where it is known."""
    ends = pl.col("imports").list.min(), pl.col("imports").list.max()
    forms = forms.select(*LISTING, "review_id", "date", first=ends[0], last=ends[1])
    listed = forms.drop_nulls("hotel").group_by(LISTING).agg(pl.len(), pl.col("first", "last").unique())
    listed = listed.sort("len", *LISTING, descending=True).with_row_index("listing")
    listings = [_Listing(*row[:-2], frozenset({*row[-2], *row[-1]})) for row in listed.iter_rows()]  # type: ignore[call-arg]
    forms = forms.join(
        listed.select("listing", *LISTING), on=LISTING, how="left", nulls_equal=True, maintain_order="left"
    )
    hotels = _by_spelling_and_place(listings, choices)
    numbers = {each.number: number for number, hotel in enumerate(hotels) for each in hotel}
    forms = forms.with_columns(
        number=pl.col("listing").replace_strict(numbers, default=None, return_dtype=pl.Int64) if numbers else None
    )
    free = {number for number, hotel in enumerate(hotels) if hotel[0].name not in choices.apart}
    pairs = [*_renamings(forms, hotels), *_shared_codes(hotels)]
    roots = connected(pair for pair in pairs if free.issuperset(pair))
    joined: dict[int, Hotel] = defaultdict(list)
    for number, hotel in enumerate(hotels):
        joined[roots.get(number, number)] += hotel
    names = _overruled(_names(list(joined.values()), chain), list(joined.values()), choices)
    shown = {each.number: name for name, hotel in zip(names, joined.values(), strict=True) for each in hotel}
    unnamed = choices.joined.get(chain, chain)
    if not shown:
        return pl.repeat(unnamed, forms.height, eager=True).alias("place")
    return forms["listing"].replace_strict(shown, default=unnamed, return_dtype=pl.String).alias("place")


def named_by_folders(forms: pl.DataFrame, imports: Sequence[Import]) -> pl.DataFrame:
    """Files that name no hotel, and came one by one from neighbouring folders, are named as if given together."""
    neighbours: dict[PurePosixPath, dict[int, str]] = defaultdict(dict)
    for each in imports:
        folder = PurePosixPath(each.location or "").parent
        if not (each.hotel or each.feed.options.get("hotel_from")) and (name := hotel_in(folder.name)):
            neighbours[folder.parent][each.number] = name
    names = {key: name for found in neighbours.values() if len(set(found.values())) > 1 for key, name in found.items()}
    if not names:
        return forms
    last = pl.col("imports").list.max()
    by_folder = pl.when(pl.col("hotel").count().over(last) == 0).then(last.replace_strict(names, default=None))
    return forms.with_columns(
        hotel=pl.coalesce("hotel", by_folder), hotel_from_file=pl.col("hotel_from_file") | by_folder.is_not_null()
    )


def _by_spelling_and_place(listings: list[_Listing], choices: HotelChoices) -> list[Hotel]:
    namesakes: dict[tuple[str, str], list[Hotel]] = defaultdict(list)
    for listing in sorted(listings, key=lambda each: (not each.city, not each.country, each.number)):
        known = namesakes[place_key(listing.name), listing.name if listing.name in choices.apart else ""]
        fitting = [hotel for hotel in known if not any(map(listing.is_elsewhere, hotel))]
        if len(fitting) > 1:  # with no sign of which it is, it stands alone rather than be guessed
            fitting = [hotel for hotel in fitting if any(_is_at(listing, each) for each in hotel)][:1]
        if fitting:
            fitting[0].append(listing)
        else:
            known.append([listing])
    return [hotel for known in namesakes.values() for hotel in known]


def _is_at(one: _Listing, other: _Listing) -> bool:
    if one.code or one.address:
        in_town = bool(other.city and one.address and place_key(other.city) in place_key(one.address))
        return in_town or (one.code or one.address) in (other.code, other.address)
    return (one.city, one.country) == (other.city, other.country)


def _is_one_town(one: str, other: str) -> bool:
    """Also "New York" and "New York City", or "Rome" and "Roma", but not "Miami" and "Miami Beach"."""
    short, long = sorted((place_key(one), place_key(other)), key=len)
    if long.startswith(short):
        return long.removeprefix(short) != "beach"
    return len(short) > 3 and long.startswith(short[:-1]) and len(long) - len(short) <= 1


def _renamings(forms: pl.DataFrame, hotels: list[Hotel]) -> Iterator[tuple[int, int]]:
    """Pairs of names that most of the same reviews stand under. A few misfiled reviews join nothing."""
    filed = (
        forms.drop_nulls(["review_id", "number"]).unique(["review_id", "number"]).select("review_id", "number", "date")
    )
    twice = filed.filter(pl.col("review_id").is_duplicated())
    if twice.is_empty():
        return
    counts = twice.join(twice, on="review_id").filter(pl.col("number") < pl.col("number_right"))
    dates = {key[0]: rows["date"] for key, rows in filed.partition_by("number", as_dict=True).items()}
    for one, other, shared in counts.group_by("number", "number_right").len().iter_rows():
        fewer, more = sorted(count_within(dates[ours], dates[theirs]) for ours, theirs in ((one, other), (other, one)))
        if _are_listed_together(hotels[one], hotels[other]):
            is_one = shared >= max(_FEW, _MOST * more)
        else:
            is_one = shared >= _MOST * fewer and shared >= min(_FEW, len(dates[one]), len(dates[other]))
        if is_one:
            yield one, other


def _shared_codes(hotels: list[Hotel]) -> Iterator[tuple[int, int]]:
    """A site keeps its id for a hotel that changes its name. A short code may be any system's."""
    first: dict[str, int] = {}
    for number, hotel in enumerate(hotels):
        for code in {each.code for each in hotel if each.code and len(each.code) >= 5}:
            if (other := first.setdefault(code, number)) != number and not _are_listed_together(hotel, hotels[other]):
                yield other, number


def _are_listed_together(one: Hotel, other: Hotel) -> bool:
    return any(ours.imports & theirs.imports for ours in one for theirs in other)


def _names(hotels: list[Hotel], chain: str) -> list[str]:
    """The commonest spelling of each hotel's newest name, with its place where hotels share a name."""
    names = [_newest_name(hotel) for hotel in hotels]
    from_files = [number for number, hotel in enumerate(hotels) if all(each.from_file for each in hotel)]
    if len(from_files) == 1:  # a file's name tells a hotel only by differing from another's
        names[from_files[0]] = chain
    namesakes = defaultdict(list)
    for number, name in enumerate(names):
        namesakes[name].append(number)
    for name, numbers in namesakes.items():
        for number, place in zip(numbers, _distinctions([hotels[each] for each in numbers]), strict=True):
            names[number] = f"{name}, {place}" if place and len(numbers) > 1 else name
    return names


def _newest_name(hotel: Hotel) -> str:
    listings = [each for each in hotel if not each.from_file] or hotel
    since: dict[str, int] = {}
    spellings: Counter[str] = Counter()
    for each in sorted(listings, key=lambda each: min(each.imports)):
        since.setdefault(place_key(each.name), min(each.imports))
        spellings[each.name] += each.forms
    return min(spellings, key=lambda name: (-since[place_key(name)], -spellings[name], name))


def _distinctions(namesakes: list[Hotel]) -> list[str | None]:
    def known(hotel: Hotel, detail: str) -> str | None:
        return next(filter(None, (getattr(each, detail) for each in hotel)), None)

    chosen: list[str | None] = [None] * len(namesakes)
    for detail in "city", "country", "address", "code":
        values = [known(hotel, detail) for hotel in namesakes]
        counts = Counter(values)
        chosen = [sure or (value if counts[value] == 1 else None) for sure, value in zip(chosen, values, strict=True)]
    return chosen


def _overruled(names: list[str], hotels: list[Hotel], choices: HotelChoices) -> list[str]:
    """A choice still holds once the hotel that it names has been renamed."""
    spellings = [{each.name for each in hotel} for hotel in hotels]
    for old, new in choices.joined.items():
        meant = {
            number
            for name in (old, new)
            for number in [number for number, each in enumerate(names) if each == name]
            or [number for number, each in enumerate(spellings) if name in each]
        }
        names = [new if number in meant else name for number, name in enumerate(names)]
    return names
