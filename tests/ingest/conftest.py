import csv
import io

import pytest

from guestlens.ingest.options import instructions
from guestlens.ingest.reading import read_export
from guestlens.ingest.sources import exports
from guestlens.settings.ingest import ReadOptions


@pytest.fixture
def save(tmp_path):
    """Write text, bytes, or dicts as CSV, and return the path."""

    def write(content, name="reviews.csv"):
        if isinstance(content, list):
            text = io.StringIO()
            writer = csv.DictWriter(text, list({key: None for row in content for key in row}))
            writer.writeheader()
            writer.writerows(content)
            content = text.getvalue()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """Read content as an export."""

    def run(content, name="reviews.csv", chain=None, **options):
        (export,) = exports([save(content, name)])
        return read_export(export, chain, instructions(ReadOptions(**options)))

    return run


@pytest.fixture
def stays():
    """Invented reviews of three hotels, in clean columns."""
    hotels = ["Hôtel Bellerive", "Quay House", "The Old Mill"]
    remarks = ['The "sea view" was a wall', "Kind staff, slow lift; good café", "Bed too soft.\nBreakfast & bar fine"]
    return [
        {
            "review_id": f"r{n:02}",
            "hotel": hotels[n % 3],
            "date": f"{2021 + n % 2}-{1 + n % 12:02}-{1 + n * 5 % 28:02}",
            "rating": [5, 4, 3.5, 5, 2, 1, 4][n % 7],
            "text": f"{remarks[n // 3 % 3]}, and we stayed in room {100 + n} on the side of the garden.",
            "service": [4, 5, 3, 2][n % 4],
        }
        for n in range(24)
    ]
