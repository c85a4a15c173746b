"""Where each file is one hotel, its name or its folder's names the hotel."""

import os
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from guestlens.history.names import hotel_in
from guestlens.schemas.spelling import place_key


def hotels_of_files(paths: Sequence[str], known: Collection[str]) -> dict[str, str | None]:
    """For files that are given together. `known` are the hotels that the chain has already."""
    files = {path: PurePosixPath(path.replace("\\", "/")) for path in paths}
    shared = len(os.path.commonprefix([file.parent.parts for file in files.values()]))  # noqa: RUF071 - of parts
    by_name = {path: hotel_in(file.name) for path, file in files.items()}
    by_folder = {path: _nearest(file.parent.parts[shared:]) for path, file in files.items()}
    folders_of = defaultdict(set)
    for path, name in by_name.items():
        folders_of[name].add(by_folder[path])
    keys = set(map(place_key, known))

    def hotel(path: str) -> str | None:
        name, folder = by_name[path], by_folder[path]
        if name and (len(folders_of[name]) == 1 or not folder):
            return name
        above = _nearest(files[path].parent.parts[-2:])  # one more month of a known hotel
        return folder or (above if above and place_key(above) in keys else None)

    return {path: hotel(path) for path in paths}


def named_by(path: str, part: str) -> str:
    """As --hotel-from asks: by the `file` or by its `folder`."""
    file = PurePosixPath(path.replace("\\", "/"))
    name = file.name if part == "file" else file.parent.name
    return hotel_in(name) or name.partition(".")[0]


def _nearest(folders: Sequence[str]) -> str | None:
    return next(filter(None, map(hotel_in, reversed(folders))), None)
