"""The long checks of running Guestlens, with real processes on loopback. The first that fails ends the run.

    python benchmarks/operations_checks.py [CHECK...]

`pools` needs Chromium. `cluster` needs PostgreSQL's server and SeaweedFS (`weed`). `full_disk` mounts a tmpfs, so it
needs root. `later_years` needs ../shared. Text is read by a tiny model: these checks compare findings, not judge them.
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))  # for its servers

from operations_cluster import cluster
from operations_faults import ctrl_c, full_disk, kills, kills_in_a_row, later_years, three_at_once, truncated
from operations_pools import no_gpu_worker, pools
from operations_rig import Rig

CHECKS = {
    check.__name__: check
    for check in (
        pools,
        no_gpu_worker,
        cluster,
        later_years,
        kills,
        kills_in_a_row,
        full_disk,
        truncated,
        three_at_once,
        ctrl_c,
    )
}

if __name__ == "__main__":
    figures = {}
    with TemporaryDirectory(prefix="guestlens-operations-") as scratch:
        rig = Rig(Path(scratch))
        for name in sys.argv[1:] or CHECKS:
            start = time.monotonic()
            figures[name] = CHECKS[name](rig) | {"seconds": round(time.monotonic() - start)}
            print(name, figures[name], file=sys.stderr, flush=True)
    print(json.dumps(figures))
