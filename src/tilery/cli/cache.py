"""The commands for the stored tables."""

import click

import tilery
from tilery.cli.process import notice
from tilery.cli.reporter import PrintingReporter


@click.group("cache", invoke_without_command=True)
@click.pass_context
def cache_command(context: click.Context) -> None:
    """List, limit or clear the stored tables. The TILERY_CACHE variable moves their folder."""
    if context.invoked_subcommand is None:
        context.invoke(list_tables)


@cache_command.command("list")
def list_tables() -> None:
    """List the stored tables, one to a line."""
    entries, size = tilery.cache_entries(), tilery.byte_size
    for entry in entries:
        print(f"{size(entry.size):>9}  {entry.description}")
    notice(f"{_tables(len(entries))}, {size(sum(each.size for each in entries))}, in {tilery.cache_folder()}")
    notice(f"the limit is {size(tilery.cache_limit())}; `tilery cache limit SIZE` changes it")


@cache_command.command("limit")
@click.argument("size", required=False)
def limit_tables(size: str | None) -> None:
    """Show the size that the tables may take, or set it to SIZE: 20G, say, or default.

    Past it, the tables that were used longest ago are dropped, but never one that is in use.
    """
    with tilery.reporting(PrintingReporter()):
        print(tilery.byte_size(tilery.cache_limit(size)))


@cache_command.command("clear")
def clear_tables() -> None:
    """Delete the stored tables. They are built again when needed."""
    notice(f"removed {_tables(tilery.clear_cache())} from {tilery.cache_folder()}")
    for entry in tilery.cache_entries():
        notice(f"kept, as it is in use: {entry.description}")


def _tables(count: int) -> str:
    return f"{count} table{'s' * (count != 1)}"
