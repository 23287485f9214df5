"""Scenes as TikZ. The file can be read into a document, or compiled as it is."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import IO

from tilery.render.scene.colours import WHITE
from tilery.render.scene.marks import Boxes, Colour, Curve, Lines, Mark, Point, Polygon, Scene, Text
from tilery.render.style import Style

ANCHORS = {"left": "base west", "centre": "base", "right": "base east"}
PARTS_IN_A_PATH = 100  # TikZ takes time by the square of a path's length
ESCAPES = {
    **{letter: f"\\{letter}" for letter in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"{\ttfamily\char34}",  # TeX's first fonts have a straight quote only in the typewriter face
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
    file.writelines(f"{line}\n".encode() for line in _document(scene, style))


def escaped(text: str) -> str:
    """`text` as TeX that prints it and does nothing else."""
    safe = "".join(ESCAPES.get(letter, letter) for letter in text)
    return re.sub(r"([-',])(?=\1)", r"\1{}", safe)  # a pair of these would be set as one dash or quote


def _document(scene: Scene, style: Style) -> Iterator[str]:
    scale = 72 / style.dpi
    yield HEAD.replace("WIDTH", _number(scene.width * scale)).replace("HEIGHT", _number(scene.height * scale))
    if not style.transparent:
        yield from _commands(Boxes([(0, 0, scene.width, scene.height)], WHITE), scale)
    for mark in scene.marks:
        yield from _commands(mark, scale)
    yield r"\end{tikzpicture}\tileryend"


def _commands(mark: Mark, scale: float) -> Iterator[str]:
    def through(points: Sequence[Point], join: str = " -- ") -> str:
        return join.join(f"({_number(x * scale)},{_number(y * scale)})" for x, y in points)

    def pen(width: float, colour: Colour) -> str:
        return rf"\draw[draw={_colour(colour)},line width={_number(width * scale)}bp]"

    match mark:
        case Boxes(boxes, colour):
            parts = [through([box[:2], box[2:]], " rectangle ") for box in boxes]
            yield from _paths(rf"\fill[fill={_colour(colour)}]", parts)
        case Lines(lines, width, colour):
            yield from _paths(pen(width, colour), [through([line[:2], line[2:]]) for line in lines])
        case Curve(points, width, colour):
            yield f"{pen(width, colour)} {through(points)};"
        case Polygon(points, colour):
            yield rf"\fill[fill={_colour(colour)}] {through(points)} -- cycle;"
        case Text(text, x, y, size, colour, align):
            # Letters are scaled from 10 pt, since many of TeX's fonts come in a few sizes only.
            options = f"anchor={ANCHORS[align]},scale={_number(size * scale / 10)},text={_colour(colour)}"
            yield rf"\node[{options}] at {through([(x, y)])} {{{escaped(text)}}};"


def _paths(command: str, parts: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(parts), PARTS_IN_A_PATH):
        yield "\n  ".join([command, *parts[start : start + PARTS_IN_A_PATH]]) + ";"


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _colour(colour: Colour) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*colour)
