"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import atexit
import gc
import os
import sys
from typing import Any

from cyclopts import App, CycloptsError, Group

from guestlens.cli import analysis, chains, models, operations, reviews, segments, text
from guestlens.errors import UserError
from guestlens.progress import say
from guestlens.store.space import is_disk_full

app = App(name="guestlens", help="From guest reviews to what to fix first, where, and what it is worth.")

COMMANDS: dict[str, list[Any]] = {
    "Reports": [analysis.demo, analysis.analyze, operations.backfill, analysis.settings, segments.assign],
    "Reviews": [
        reviews.check,
        reviews.ingest,
        chains.chains,
        chains.hotels,
        reviews.imports,
        reviews.undo,
        reviews.erase,
    ],
    "Models": [text.tag, text.train, text.doubts],
    "Operations": [operations.deploy, operations.up, operations.prune],
}
for position, (title, commands) in enumerate(COMMANDS.items()):
    group = Group(title, sort_key=position)
    for order, command in enumerate(commands):
        app.command(command, group=group, sort_key=order)
app.command(models.app)


def main(arguments: list[str] | None = None) -> None:
    # The libraries load a million objects. Searching those for garbage, again and again and at exit, takes seconds.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        app(arguments, exit_on_error=False, result_action="return_value")
    except CycloptsError:  # already printed
        sys.exit(2)
    except UserError as error:
        say(f"Error: {error}")
        sys.exit(2)
    except BrokenPipeError:  # as in `guestlens tag | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except PermissionError as error:
        say(f"Error: No permission for {error.filename}. Change that, or name another place.")
        sys.exit(2)
    except Exception as error:
        if not is_disk_full(error):
            raise
        say("Error: The disk is full. Free some space (see `guestlens prune`) and run it again: no work is lost.")
        sys.exit(1)
