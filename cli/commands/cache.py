"""`tilery cache`."""

from __future__ import annotations

import click

from ...counting.storage import cache
from ...system.budget import byte_size
from ..options import notice


@click.group("cache")
def command() -> None:
    """List or clear the stored tables. The TILERY_CACHE variable moves their folder."""


@command.command("list")
def list_tables() -> None:
    """List the stored tables, one to a line."""
    entries = cache.entries()
    for entry in entries:
        print(f"{byte_size(entry.size):>9}  {entry.description}")
    notice(f"{_tables(len(entries))}, {byte_size(sum(entry.size for entry in entries))}, in {cache.folder()}")


@command.command("clear")
def clear_tables() -> None:
    """Delete the stored tables. They are built again when needed."""
    notice(f"removed {_tables(cache.clear())} from {cache.folder()}")


def _tables(count: int) -> str:
    return f"{count} table{'s' * (count != 1)}"
