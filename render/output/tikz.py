"""Scenes as TikZ. The file can be read into a document, or compiled as it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO

from tilery.render.scene.colours import WHITE
from tilery.render.scene.marks import (
    Boxes,
    Curve,
    Lines,
    Link,
    PlainMark,
    Point,
    Polygon,
    Scene,
    Text,
    plain_marks,
    strokes_of,
)
from tilery.render.style import Style

ANCHORS = {"left": "base west", "centre": "base", "right": "base east"}
PARTS_IN_A_PATH = 100  # TikZ's time grows with the square of a path's length
ESCAPES = {
    **{letter: f"\\{letter}" for letter in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"{\ttfamily\char34}",  # TeX's default fonts have a straight quote only in the typewriter face
}
HEAD = r"""% Drawn by Tilery. Read this file into a document that loads tikz, or compile it as it is.
\ifdefined\tikzpicture\def\tileryend{}\else
\documentclass{article}\usepackage{tikz}\usepackage[papersize={WIDTHbp,HEIGHTbp},margin=0bp]{geometry}
\def\tileryend{\end{document}}\begin{document}\noindent
\fi
\begin{tikzpicture}[x=1bp,y=-1bp,line cap=round,line join=round,
  every node/.style={inner sep=0,outer sep=0,font=\fontsize{10}{12}\selectfont}]
\useasboundingbox (0,0) rectangle (WIDTH,HEIGHT);"""


def write_tikz(scene: Scene, file: IO[bytes], style: Style) -> None:
    scale = 72 / style.dpi
    width, height = _number(scene.width * scale), _number(scene.height * scale)
    file.write(HEAD.replace("WIDTH", width).replace("HEIGHT", height).encode() + b"\n")
    background = [Boxes([(0, 0, scene.width, scene.height)], WHITE)] if style.has_backdrop else []
    for mark in chain(background, plain_marks(scene.marks)):
        file.writelines(f"{command};\n".encode() for command in _commands(mark, scale))
    file.write(b"\\end{tikzpicture}\\tileryend\n")


def escaped(text: str) -> str:
    """`text` as TeX that prints it and does nothing else."""
    safe = "".join(ESCAPES.get(letter, letter) for letter in text)
    return re.sub(r"([-',])(?=\1)", r"\1{}", safe)  # a pair of these would be set as one dash or quote


def _commands(mark: PlainMark, scale: float) -> Iterator[str]:
    def through(points: Sequence[Point], join: str = " -- ") -> str:
        return join.join(f"({_number(x * scale)},{_number(y * scale)})" for x, y in points)

    assert not isinstance(mark, Link)
    colour = "{{rgb,255:red,{};green,{};blue,{}}}".format(*mark.colour)
    match mark:
        case Text(text, x, y, size, _, align):
            # Letters are scaled from 10 pt, since many of TeX's fonts come in a few sizes only.
            options = f"anchor={ANCHORS[align]},scale={_number(size * scale / 10)},text={colour}"
            yield rf"\node[{options}] at {through([(x, y)])} {{{escaped(text)}}}"
            return
        case Boxes(spans) | Lines(spans):
            join = " rectangle " if isinstance(mark, Boxes) else " -- "
            parts = [through([span[:2], span[2:]], join) for span in spans]
        case Curve(points) | Polygon(points):
            end = " -- cycle" * (isinstance(mark, Polygon) or points[0] == points[-1])
            parts = [" ".join(through(stroke) + end for stroke in strokes_of(mark))]
    command = rf"\fill[fill={colour}]"
    if isinstance(mark, Lines | Curve):
        command = rf"\draw[draw={colour},line width={_number(mark.width * scale)}bp]"
    for start in range(0, len(parts), PARTS_IN_A_PATH):
        yield "\n  ".join([command, *parts[start : start + PARTS_IN_A_PATH]])


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
