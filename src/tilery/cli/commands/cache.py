"""`tilery cache`."""

from __future__ import annotations

import click

from tilery.cli.options import notice
from tilery.counting.storage import cache
from tilery.system.budget import byte_size


@click.group("cache", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, limit or clear the stored tables. The TILERY_CACHE variable moves their folder."""
    if context.invoked_subcommand is None:
        context.invoke(list_tables)


@command.command("list")
def list_tables() -> None:
    """List the stored tables, one to a line."""
    entries = cache.entries()
    for entry in entries:
        print(f"{byte_size(entry.size):>9}  {entry.description}")
    notice(f"{_tables(len(entries))}, {byte_size(sum(entry.size for entry in entries))}, in {cache.folder()}")
    notice(f"the limit is {byte_size(cache.limit())}; `tilery cache limit SIZE` changes it")


@command.command("limit")
@click.argument("size", required=False)
def limit_tables(size: str | None) -> None:
    """Show the size that the tables may take, or set it to SIZE: 20G, say, or default.

    Past it, the tables that were used longest ago are dropped, but never one that is in use.
    """
    if size is not None:
        cache.set_limit(size, notice)
    print(byte_size(cache.limit()))


@command.command("clear")
def clear_tables() -> None:
    """Delete the stored tables. They are built again when needed."""
    notice(f"removed {_tables(cache.clear())} from {cache.folder()}")
    for entry in cache.entries():
        notice(f"kept, as it is in use: {entry.description}")


def _tables(count: int) -> str:
    return f"{count} table{'s' * (count != 1)}"
