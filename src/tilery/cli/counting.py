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
    if "estimate" in given and (classes := sorted(given.keys() & {"up_to_symmetry", "up_to_turns"})):
        raise tilery.InputError(f"--estimate covers the plain count only: leave out `{classes[0]}`")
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
        count = str(call(family.count_by, by=()).get((), 0))
        yield {"text": count, "csv": f"count\n{count}", "json": json.dumps({"count": count})}[format]
    else:
        counts = call(family.count_by)
        if not counts and not family.why_empty:  # There would be no output at all.
            notice("There is no tiling.")
        rows = [(*(key if isinstance(key, tuple) else [key]), count) for key, count in counts.items()]
        if format == "json":
            texts = {",".join(map(str, values)): str(count) for *values, count in rows}
            yield json.dumps({"by": by, "count": str(sum(counts.values())), "counts": texts})
        else:
            heading = [name.strip() for name in by.split(",")] if "," in by else ["value"]
            for row in [(*heading, "count")] * (format == "csv") + rows:
                yield ("," if format == "csv" else " ").join(map(str, row))


@numbers_command()
@board_argument
def heatmap_command(call: Invocation, board: str) -> None:
    """Show each edge's exact chance of being a wall in a uniform tiling of BOARD.

    The result is numbers, or a heat map with -o FILE.png, .svg, .pdf or .tex.
    """
    call.output.write(call(tilery.tilings, board).heat_map())
