"""The command of each kind of puzzle, which follows from the kind's description."""

import click

import tilery
from tilery.cli.flags import Invocation, click_type, command, own_option


def maker_command(name: str) -> click.Command:
    kind = tilery.puzzle_kind(name)
    options = tilery.options_of(kind.make)
    board_name, board = list(options.items())[1]
    switches = {switch: own_option("Output", help) for switch, (_, help) in kind.other_calls.items()}

    @click.argument(
        "board", type=click_type(board.type), metavar=board.type.placeholder, required=board.required
    )
    def run(call: Invocation, board: str | None) -> None:
        make = kind.make
        for switch in call.given.keys() & kind.other_calls.keys():
            make = kind.other_calls[switch][0]
            for other in (call.given.keys() & options.keys()) - tilery.options_of(make).keys():
                raise tilery.InputError(f"`{switch}` takes no `{other}`")
        call.write_drawn(make, **{} if board is None else {board_name: board})

    run.__name__, run.__doc__ = name, kind.help
    formats, features = tilery.puzzle_formats(name), tilery.PuzzleStream.features
    return command(kind.make, switches, formats=formats, features=features)(run)
