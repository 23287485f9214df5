"""The scripts in examples/, and the pictures of the manual that they draw."""

import runpy
import shutil
import sys
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image

import tilery

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
METHOD_PICTURES = {"cut.png", "states.png", "steps.png"}


@pytest.fixture
def example(tmp_path, monkeypatch, capsys):
    """Run a script, which writes into `tmp_path`, and return what it prints."""

    def run(name, *options):
        monkeypatch.setattr(sys, "argv", [name, str(tmp_path), *map(str, options)])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def names(folder):
    return {path.name for path in folder.iterdir()}


def check_as_in_the_manual(path, images=IMAGES):
    drawn, kept = (
        np.asarray(Image.open(file).convert("RGB")).astype(int) for file in (path, images / path.name)
    )
    assert drawn.shape == kept.shape, path.name
    # Versions of FreeType shade the edges of letters a little differently.
    assert (abs(drawn - kept).max(axis=2) > 128).mean() < 0.002, path.name


def test_random_jigsaws(example, tmp_path):
    printed = example("random_jigsaws.py", "--size", 6)
    assert " of 451,206:" in printed and names(tmp_path) == {"layouts.png", "booklet.pdf"}
    link = printed.split()[-1]
    assert tilery.parse_puzzles(link)[0].solve().difficulty == "medium"
    first_page = pypdf.PdfReader(tmp_path / "booklet.pdf").pages[0]
    assert tilery.parse_puzzles(first_page["/Annots"][0]["/A"]["/URI"]) == tilery.parse_puzzles(link)


def test_jigsaw_around_a_motif(example, tmp_path):
    (puzzle,) = tilery.parse_puzzles(example("jigsaw_around_a_motif.py"))
    motif = np.argwhere(puzzle.regions == puzzle.regions[3, 3]).tolist()
    assert motif == [[2, 2], [2, 4], [3, 2], [3, 3], [3, 4], [4, 2], [4, 4]]
    assert puzzle.solve().status == "unique" and names(tmp_path) == {"layouts.png", "puzzle.png"}


def test_all_tilings(example, tmp_path):
    lines = example("all_tilings.py").splitlines()
    assert len({line.split()[1] for line in lines[:117]}) == 117
    assert lines[117].startswith("117 tilings, or 22 ") and lines[118] == "The fewest walls, 8:"
    assert names(tmp_path) == {"all.png", "classes.png"}


def test_calendar_puzzle(example, tmp_path):
    lines = example("calendar_puzzle.py", "--months", 1).splitlines()
    assert lines[0].endswith(" for 31 days") and lines[2] == "25 January has 216"
    assert names(tmp_path) == {"calendar.png"}


@pytest.mark.slow
def test_calendar_puzzle_for_a_year(example):
    lines = example("calendar_puzzle.py").splitlines()
    assert lines == ["24,405 solutions for 366 days", "6 October has 7", "25 January has 216"]


@pytest.mark.thorough
def test_figures(example, tmp_path):
    example("figures.py", "--size", 5)
    assert names(tmp_path) == names(IMAGES) - METHOD_PICTURES - {
        "gallery",
        "player.png",
        "studio.png",
        "seats.png",
    }
    for name in names(tmp_path) - {"layout.png", "heat.png", "jigsaw.png", "fillomino.png"}:  # those of 9x9
        check_as_in_the_manual(tmp_path / name)


@pytest.mark.slow
def test_figures_at_full_size(example, tmp_path):
    example("figures.py")
    for name in ("layout.png", "heat.png"):
        check_as_in_the_manual(tmp_path / name)


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm (poppler-utils)")
def test_gallery(example, tmp_path):
    example("gallery.py", "--size", 5)
    assert names(tmp_path) == names(IMAGES / "gallery")
    for name in names(tmp_path) - {
        "walls.png",
        "book.png",
        "hexominoes.png",
        "pentahexes.png",
    }:  # these vary by version
        check_as_in_the_manual(tmp_path / name, IMAGES / "gallery")


def test_method_pictures(example, tmp_path):
    example("method_pictures.py")
    assert names(tmp_path) == METHOD_PICTURES
    for path in tmp_path.iterdir():
        check_as_in_the_manual(path)


def test_harris(example, tmp_path):
    sections = [section.splitlines() for section in example("harris.py", "--largest", 5).split("\n\n")[:6]]
    assert [lines[0].split(":")[0] for lines in sections] == [f"Table {number}" for number in range(1, 7)]
    one, two, three, four, five, six = ([line.split() for line in lines[1:]] for lines in sections)
    assert [int(count) for _, count in one[1:]] == [1, 3, 10, 23, 62, 170, 441, 1173, 3127, 8266]
    assert two[1:] == [["2", "2", "2"], ["3", "7", "10"], ["4", "51", "117"], ["5", "508", "4006"]]
    assert three[10][:3] == ["10", "89", "8266"]
    assert four[5][5] == "19719299768"
    assert five[10][5] == "462669635038911681" and six[10][5] == "4930582959283185"
    assert len(names(tmp_path)) == 6


@pytest.mark.thorough
def test_redistricting(example, tmp_path):
    pytest.importorskip("gerrychain", reason="needs the redistricting extra")
    exact, run = example("redistricting.py", "--steps", 100).splitlines()
    assert (
        exact.startswith("All ")
        and run.startswith("100 steps of ReCom: ")
        and names(tmp_path) == {"seats.png"}
    )
