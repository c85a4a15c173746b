"""One `guestlens analyze FILE` in a new workspace: its time, its stages, and the memory of all its processes.

ARGS are a file under ../shared/data/hotels and, to keep the workspace, a folder for it.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import GUESTLENS, run, stage_seconds
from peers import DATA

with TemporaryDirectory() as scratch:
    export, home = sys.argv[1], Path(sys.argv[2] if sys.argv[2:] else scratch)
    figures = run(home, *GUESTLENS, "analyze", DATA / "hotels" / export, "--out", home / "out")
    print(json.dumps({"file": export, **figures, "stages": stage_seconds(home)}))
