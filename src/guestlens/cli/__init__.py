"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import sys

from cyclopts import App, CycloptsError

from guestlens.errors import UserError
from guestlens.progress import say

app = App(name="guestlens", help="From guest reviews to what to fix first, where, and what it is worth.")


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, exit_on_error=False, result_action="return_value")
    except CycloptsError:  # already printed
        sys.exit(2)
    except UserError as error:
        say(f"Error: {error}")
        sys.exit(2)
