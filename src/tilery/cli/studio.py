"""The command that starts the studio."""

import threading
import time
import webbrowser
from importlib.util import find_spec

import click

import tilery
from tilery.cli.process import notice

NEEDED = ("starlette", "uvicorn", "msgspec")


@click.command("studio")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port on this machine; 0 for any.  [default: 8453, or any if that is taken]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address; do not open it.")
def studio_command(port: int | None, no_browser: bool) -> None:
    """Draw a layout in the browser, see what remains, and play the puzzle.

    The page is served to this machine alone, until Ctrl-C.
    """
    if missing := [name for name in NEEDED if not find_spec(name)]:
        raise tilery.TileryError(
            'the studio needs its extra: in Tilery\'s source folder, run pip install ".[studio]"\n'
            f"Or add just what is missing: pip install {' '.join(missing)}"
        )
    from tilery.studio.server import serving

    with serving(port) as address:
        print(address, flush=True)
        notice("The studio is at this address. Ctrl-C ends it.")
        if not no_browser:  # a browser in the terminal would not return until it is closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(0.2)  # briefly, because a signal that reaches another thread does not end a sleep
