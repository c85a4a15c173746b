"""What an export may hold. Each limit is far above real exports, and is checked before the costly work."""

from guestlens.errors import UserError

MAX_TEXT = 100_000  # characters in one field of a review
MAX_CELL = 5_000_000  # characters in a cell that is not read, such as a page's HTML
MAX_COLUMNS = 2_000
MAX_SHEET_CELLS = 50_000_000
MAX_NESTING = 20
MAX_ROWS = 5_000_000
MAX_BYTES = 2_000_000_000
# Reviews pack about 3 to 1. A small file may unpack to the floor however well it packs.
MAX_PACKING, UNPACKED_FLOOR = 100, 250_000_000


def unpacked_limit(packed: int) -> int:
    return min(MAX_BYTES, max(UNPACKED_FLOOR, MAX_PACKING * packed))


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise UserError(f"It holds more than the limit of {limit // 10**6:,} MB. Split it into smaller files.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise UserError(f"It has more than the limit of {MAX_COLUMNS:,} columns. Export only the reviews' columns.")
    if rows > MAX_ROWS:
        raise UserError(f"It has more than the limit of {MAX_ROWS:,} rows. Split it into smaller files.")


def too_deep() -> UserError:
    return UserError(f"Its fields nest deeper than the limit of {MAX_NESTING} levels. Export flatter records.")
