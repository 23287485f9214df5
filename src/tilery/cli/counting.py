"""The commands that count the tilings of one board, or their walls."""

import json
from collections.abc import Iterator
from functools import partial

import tilery
from tilery.cli.flags import Invocation, board_argument, command, own_option

ESTIMATE = {"estimate": own_option("Counts", "Do not count; say what counting would need.")}
numbers_command = partial(
    command, tilery.tilings, formats=("text", "csv", "json"), features=tilery.Diagram.features
)


@numbers_command(tilery.Family.count_by, ESTIMATE, without=())
@board_argument
def count_command(call: Invocation, board: str) -> None:
    """Print the exact number of tilings of BOARD.

    With --by, the result is a table, or a chart with -o FILE.png, .svg, .pdf or .tex.
    """
    family, given = call(tilery.tilings, board), call.given
    if "estimate" in given and "up_to_symmetry" in given:
        raise tilery.InputError("--estimate covers the plain count only: leave out --up-to-symmetry")
    if "estimate" in given and "scheduler" in given:
        raise tilery.InputError("--estimate is for a count on this machine: leave out --scheduler")
    if not call.output.is_picture:
        call.output.write_lines(_count_lines(call, family))
    elif "estimate" in given:
        raise tilery.InputError("--estimate has no chart: write a .txt, .csv or .json file")
    elif "by" not in given:
        raise tilery.InputError("one count makes no chart: add --by walls, --by regions or --by PIECE")
    else:
        call.output.write(call(family.chart))


def _count_lines(call: Invocation, family: tilery.Family) -> Iterator[str]:
    format, by, notice = call.output.format, call.given.get("by"), call.output.reporter.notice
    if family.why_empty:
        notice(f"There is no tiling: {family.why_empty}.")
    if "estimate" in call.given:
        if (need := family.estimate(by)).remark:
            notice(need.remark)
        fields = need.as_json()
        figures = {name: fields.get("verdict", value) for name, value in fields.items() if name != "verdict"}
        table = ",".join(figures) + "\n" + ",".join(map(str, figures.values()))
        yield {"text": str(need), "json": json.dumps(fields), "csv": table}[format]
    elif by is None:
        count = str(family.count_up_to_symmetry() if "up_to_symmetry" in call.given else family.count)
        yield {"text": count, "csv": f"count\n{count}", "json": json.dumps({"count": count})}[format]
    else:
        counts = call(family.count_by)
        if not counts and not family.why_empty:  # There would be no output at all.
            notice("There is no tiling.")
        if format == "json":
            texts = {value: str(count) for value, count in counts.items()}
            yield json.dumps({"by": by, "count": str(sum(counts.values())), "counts": texts})
        else:
            yield from ["value,count"] * (format == "csv")
            yield from (f"{value}{',' if format == 'csv' else ' '}{count}" for value, count in counts.items())


@numbers_command()
@board_argument
def heatmap_command(call: Invocation, board: str) -> None:
    """Show each edge's exact chance of being a wall in a uniform tiling of BOARD.

    The result is numbers, or a heat map with -o FILE.png, .svg, .pdf or .tex.
    """
    call.output.write(call(tilery.tilings, board).heat_map())
