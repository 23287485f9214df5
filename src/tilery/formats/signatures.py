"""The patterns that recognise the links and IDs of the sites that have several kinds of puzzle.

Each must match a whole link or ID. They are text, so that only a program that reads a file compiles them.
"""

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
