"""The links and IDs of the sites that have several kinds of puzzle: how to recognise them, and to open them.

A signature must match a whole link or ID. Each is text, so that only a program that reads files compiles it.
"""

import re
from urllib.parse import unquote

from tilery.model.errors import InputError

# N4Ig is the compressed form of {"
FPUZZLES = r"(?:(?:\S*[/=])?(?i:fpuz(?:zles)?)|\S*[?&]load=|(?=N4Ig[\w+/=% -]{8}))((?:N4|(?<=es))[^?&#]*).*"
SUDOKUPAD = (
    r"(?:\S*(?:/|puzzleid=))?(?:scl|ctc)(?P<scl>N4[^?&#]{8,}).*"
    r"|\S*(?:sudokupad\.app|crackingthecryptic\.com)(?:/|/sudoku/|\S*puzzleid=)scf(?P<scf>[^?&#]+).*"
    r"|(?i:(?:https?://)?(?:[\w-]+\.)*(?:sudokupad\.app|crackingthecryptic\.com|f-puzzles\.com)/.*)"
)
TATHAM = (
    r"(?i)(?:\S*(?:solo|filling)\.html#)?(?P<first>[0-9]{1,9})(?:x(?P<second>[0-9]{1,9}))?"
    r"(?P<flags>(?:[jxka]|[rm]d?[1248]|d[tbiaeu]){0,9})(?P<mark>:|#|%3a|%23)(?!\S*://)(?P<body>\S*(?:, \S+)?)"
)
# Settings of puzz.link's player, such as `type=editor&`, may come before the puzzle.
_SETTINGS = r"(?:[^\s?]*\?(?P<settings>(?:\w+=\w+&(?:amp;)?)*+))?"
_SAVE_FILE = r"pzprv3[.0-9]*+(?:[\s/]|%2f)*+"
ANY_PUZZLINK = (
    rf"(?is)(?:{_SETTINGS}{_SAVE_FILE}|(?:https?://)?(?:www\.)?(?:puzz\.link|pzv\.jp)/[^\s?]*\??(?:\w+=\w+&)*)"
    r"(?P<type>[^/%\s]*).*"
)


def puzzlink_signature(type: str) -> str:
    """The pattern of the links and `pzprv3` save files of one `type` of puzzle, under any site's address."""
    link = rf"{type}(?:_edit|_play)?(?:/|%2f)(?P<link>[^&#\s]*)\S*"
    return rf"(?is){_SETTINGS}(?:{link}|(?P<file>{_SAVE_FILE}{type}(?![a-z0-9-]).*))"


def puzzlink_body(match: re.Match[str]) -> str:
    """The data of a link, or the whole of a save file, from a match of `puzzlink_signature`."""
    if match["file"] and match["settings"] is None:
        return match["file"].lower()
    # This is not form decoding, since "+" is data. A save file in a link may have _ for a space.
    text = unquote(re.split("[&#]", match["file"] or match["link"])[0]).lower()
    if text.startswith("v:") or "variant=" in (match["settings"] or ""):
        raise InputError("this is a variant with rules of its own")
    return text.replace("_", " ") if match["file"] else text


def tatham_body(game_id: re.Match[str]) -> str:
    """What follows the colon in a match of TATHAM."""
    if unquote(game_id["mark"]) == "#":
        raise InputError("this is a random seed, which describes no puzzle: use the game ID, which has a ':'")
    return unquote(game_id["body"]).lower().replace(" ", "")
