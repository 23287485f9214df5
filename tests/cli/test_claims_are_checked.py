"""`convert` does not repeat a grade or a solution that the clues in its file no longer bear out."""

import json

import numpy as np
import pytest

import tilery


@pytest.fixture(scope="module")
def hard():
    return tilery.jigsaw(6, seed=1, difficulty="hard")


def with_clues(puzzle, clues):
    return json.dumps(puzzle.as_json() | {"clues": clues.tolist()})


@pytest.mark.parametrize("format", ["text", "jsonl", "json"])
def test_a_grade_is_corrected(format, hard, cli):
    result = cli(
        "convert", "-", "--format", format, stdin=with_clues(hard, hard.solution * (1 - np.eye(6, dtype=int)))
    )
    assert result.err == "warning: puzzle 1 is easy, not hard as its file says\n"
    assert "easy" in result.out and "hard" not in result.out


@pytest.mark.parametrize("format", ["text", "jsonl", "json", "fpuzzles", "sudokupad"])
def test_one_of_several_solutions_is_left_out(format, hard, cli):
    text = with_clues(hard, hard.solution * (hard.solution == 1))
    result = cli("convert", "-", "--format", format, "--solutions", stdin=text)
    (puzzle,) = tilery.parse_puzzles(result.out)
    assert (puzzle.solution, puzzle.difficulty) == (None, None) and "has several solutions" in result.err


def test_techniques_follow_an_edit_that_keeps_the_grade(cli):
    easy = tilery.jigsaw(6, seed=1, difficulty="easy")
    text = json.dumps(easy.as_json() | {"techniques": ["X-wing"]})
    assert json.loads(cli("convert", "-", "--format", "jsonl", stdin=text).out) == easy.as_json()


def test_true_claims_pass_unchanged(hard, cli):
    puzzles = [hard, *tilery.fillominoes(1, 4, seed=1, size="1..4", difficulty="easy,hard")]
    text = "".join(puzzle.convert("jsonl") + "\n" for puzzle in puzzles)
    result = cli("convert", "-", "--format", "jsonl", stdin=text)
    assert (result.out, result.err) == (text, "")
