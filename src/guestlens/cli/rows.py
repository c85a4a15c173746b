"""Printing labelled rows."""

from guestlens.progress import printable


def print_rows(rows: list[tuple[str, str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for row in rows:
        table.add_row(*map(printable, row))
    Console(markup=False, emoji=False, highlight=False).print(table)
