"""The base64 flavour of lz-string, in which f-puzzles and SudokuPad links are written.

The PyPI ports (lzstring, py-lzstring) expand without limit, and a link of 200 kB can stand for gigabytes.
This one stops at a limit.
"""

import string
from functools import lru_cache
from urllib.parse import unquote

from tilery.model.errors import InputError, LimitError

MAX_EXPANDED = 1_000_000  # characters; the JSON of a 31x31 jigsaw takes under 50,000

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_SIX_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_NARROW, _WIDE, _END = range(3)  # the first three codes: a new character of 8 or 16 bits, and the end


def compress(text: str) -> str:
    """Compress ASCII `text`."""
    bits: list[str] = []
    codes: dict[str, int] = {}
    unsent: set[str] = set()
    known = 3  # how many codes the reader has by now, which sets their width

    def put(value: int, width: int) -> None:
        bits.append(f"{value:0{width}b}"[::-1])

    def send(phrase: str) -> None:
        nonlocal known
        new = phrase in unsent
        put(_NARROW if new else codes[phrase], (known - 1).bit_length())
        if new:
            put(phrase.encode("ascii")[0], 8)
            unsent.remove(phrase)
        known += 1 + new

    phrase = ""
    for character in text:
        if character not in codes:
            codes[character] = 3 + len(codes)
            unsent.add(character)
        if phrase + character in codes:
            phrase += character
        else:
            send(phrase)
            codes[phrase + character] = 3 + len(codes)
            phrase = character
    if phrase:
        send(phrase)
    put(_END, (known - 1).bit_length())
    stream = "".join(bits)
    stream += "0" * (6 - len(stream) % 6)
    letters = "".join(_ALPHABET[int(stream[at : at + 6], 2)] for at in range(0, len(stream), 6))
    return letters + "=" * (-len(letters) % 4)


@lru_cache(1)  # Each kind of puzzle looks into a link in its turn.
def unpack(payload: str) -> str:
    """The text in a link. Web forms turn its pluses into spaces, and some links have - in place of /."""
    return decompress(unquote(payload.rstrip(".,!")).replace(" ", "+").replace("-", "/")).lstrip()


def decompress(letters: str) -> str:
    _check_length(len(letters))
    try:
        stream = "".join(_SIX_BITS[letter] for letter in letters.rstrip("="))
    except KeyError as error:
        raise InputError(f"the link is damaged: it cannot contain {error}") from None
    position = 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(stream):
            raise InputError("the link is cut short")
        return int(stream[position - width : position][::-1], 2)

    phrases = [""] * 3
    output: list[str] = []
    length = 0
    while (code := take(len(phrases).bit_length())) != _END:
        if code in (_NARROW, _WIDE):
            phrase = chr(take(16 if code == _WIDE else 8))
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and output:
            phrase = output[-1] + output[-1][0]
        else:
            raise InputError("the link is damaged")
        if output:
            phrases.append(output[-1] + phrase[0])
        output.append(phrase)
        _check_length(length := length + len(phrase))
    # The characters are UTF-16 code units, so pairs of surrogates remain to be joined.
    try:
        return "".join(output).encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    except UnicodeDecodeError:
        raise InputError("the link is damaged: it holds half of a character") from None


def _check_length(length: int) -> None:
    if length > MAX_EXPANDED:
        raise LimitError(f"the link expands past the limit of {MAX_EXPANDED:,} characters")
