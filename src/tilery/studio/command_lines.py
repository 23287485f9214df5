"""The command line that gives the same result as a call of the API, without needing any file."""

import re
import shlex
from collections.abc import Callable
from typing import Any

import numpy as np

import tilery


def _for_cmd(text: str) -> str:
    """Text in double quotes, with each % outside of them.

    Quotes do not keep cmd from expanding %NAME%. But this way a quote becomes a part of the name, and cmd
    leaves a name that it does not know as it is.
    """
    # The program halves the backslashes before a quote, and reads two quotes as one.
    parts = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", part).replace('"', '""') for part in text.split("%"))
    return "%".join(part and f'"{part}"' for part in parts)


def _for_powershell(text: str) -> str:
    """PowerShell takes curly quotes for straight ones, so all of them are doubled."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


SHELLS: dict[str, Callable[[str], str]] = {"sh": shlex.quote, "cmd": _for_cmd, "PowerShell": _for_powershell}


def command_line(name: str, declared: dict[str, tilery.Option], /, *arguments: Any, **options: Any) -> str:
    """`tilery NAME ARGUMENTS`, followed by the `options` as they are `declared`. A tiling is piped in.

    The line suits every shell, since no valid board or rule has a character that they quote differently.
    """
    words = ["tilery", name, *(_quoted(_text(each)) for each in arguments)]
    for key, value in options.items():
        if isinstance(value, tilery.Tiling):
            words, value = ["echo", value.line, "|", *words], "-"
        if flags := declared[key].flags_for(key):
            words.append(flags[0] if value is True else _option(flags[0], _text(value)))
        else:
            words.append(_quoted(_text(value)))
    return " ".join(words)


def with_title(command: str, title: str) -> dict[str, str]:
    """The command with a title, under the name of each shell if they need different quotes."""
    lines = {shell: f"{command} {_option('--title', title, shell)}" if title else command for shell in SHELLS}
    return lines if len(set(lines.values())) > 1 else {"Puzzle": lines["sh"]}


def _text(value: Any) -> str:
    if isinstance(value, np.ndarray):  # It is the mask of a board.
        rows = ("".join(row) for row in np.where(value, "#", "."))
        return "{}x{}".format(*value.shape) if value.all() else "/".join(rows)
    return ",".join(value) if isinstance(value, list | tuple) else " ".join(str(value).splitlines())


def _option(flag: str, text: str, shell: str = "sh") -> str:
    # PowerShell joins the quoted and the bare parts of a word only if the word begins with a bare part.
    return flag + ("=" if "%" in text else " ") + _quoted(text, shell)


def _quoted(text: str, shell: str = "sh") -> str:
    """Text as one word. Where possible, it is quoted in the one way that all the shells understand."""
    if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9/-]*|-", text):
        return text
    return SHELLS[shell](text) if re.search(r'["$`\\!“”„]', text) else _for_cmd(text)
