"""Book files: the puzzles that they give, and the messages for their mistakes."""

import json
from pathlib import Path

import numpy as np
import pytest

import tilery

HEAD = 'title = "Book"\nseed = 1\n'
GOOD = '[[section]]\ntitle = "One"\nkind = "jigsaw"\nsize = 5\ncount = 2\n'
SECOND = HEAD + GOOD + '[[section]]\ntitle = "Two"\n'
JIGSAW = SECOND + 'kind = "jigsaw"\nsize = 6\ncount = 1\n'
FILLOMINO = SECOND + 'kind = "fillomino"\ncount = 1\n'


def book_of(*sections, **keys):
    return tilery.book(
        {"title": "Book", "seed": 1, "section": [{"title": "S", **s} for s in sections], **keys}
    )


def walls_up_to_symmetry(puzzle):
    regions = np.array(puzzle.as_json()["regions"])
    images = [np.rot90(grid, turns) for grid in (regions, regions.T) for turns in range(4)]
    return min(b"".join((np.diff(image, axis=axis) != 0).tobytes() for axis in (0, 1)) for image in images)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (JIGSAW + 'dificulty = "easy"', "unknown key 'dificulty': did you mean 'difficulty'?"),
        (JIGSAW + 'difficulty = "tough"', "key 'difficulty': unknown difficulty 'tough'"),
        (JIGSAW + 'clue_symmetry = "spiral"', "key 'clue_symmetry': unknown"),
        (JIGSAW + 'symmetry = "quarter-turn"', "'symmetry': no layout of size 6"),
        (JIGSAW + 'no_bars = "false"', "key 'no_bars' must be true or false"),
        (JIGSAW + "perimeter = true", "key 'perimeter' takes a value"),
        (JIGSAW + "walls = 2020-01-01", "key 'walls'"),
        (JIGSAW + "timeout = -1", "key 'timeout'"),
        (JIGSAW + "clues = 40", "'clues': a board of 36 cells"),
        (JIGSAW + "seed = -1", "key 'seed'"),
        (JIGSAW + 'board = "5x5"', "unknown key 'board'"),
        (JIGSAW + 'paper = "a5"', "key 'paper' is for the whole book"),
        (JIGSAW + 'layout = "missing.txt"', "key 'layout'"),
        (JIGSAW + "per_page = 100", "key 'per_page'"),
        (JIGSAW + 'text = "漢"', "key 'text': a PNG or PDF cannot show"),
        (JIGSAW + 'file = "a.txt"', "key 'count' does not go with 'file'"),
        (JIGSAW.replace("size = 6", "size = 17"), "key 'size': jigsaws can be made up to size 16"),
        (JIGSAW.replace("size = 6", 'size = "big"'), "key 'size'"),
        (JIGSAW.replace("count = 1", "count = 0"), "key 'count' must be at least 1"),
        (JIGSAW.replace("count = 1", "count = 1000000"), "key 'count'"),
        (JIGSAW.replace("count = 1", ""), "key 'count' is missing"),
        (FILLOMINO, "key 'board' is missing"),
        (FILLOMINO + 'board = "5by5"', "key 'board'"),
        (SECOND + 'kind = "kakuro"', "key 'kind': unknown kind of puzzle 'kakuro'"),
        (SECOND, "key 'kind' is missing"),
        (SECOND + 'file = "missing.txt"', "key 'file'"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_names_its_section_and_key_before_any_puzzle_is_made(
    text, words, cli, tmp_path, monkeypatch
):
    monkeypatch.setattr("tilery.books.book.make_section", lambda *_: pytest.fail("a puzzle was made"))
    (tmp_path / "b.toml").write_text(text, "utf-8")
    result = cli("book", tmp_path / "b.toml", "-o", tmp_path / "b.pdf")
    assert result.status in (1, 2) and "section 2 ('Two'): " in result.err and words in result.err
    assert "--" not in result.err.replace(str(tmp_path), "")
    assert [path.name for path in tmp_path.iterdir()] == ["b.toml"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GOOD, "key 'title' is missing"),
        (HEAD, "at least one [[section]]"),
        (HEAD + GOOD.replace("[[section]]", "[section]"), "double brackets"),
        (HEAD + GOOD.replace("[[section]]", "[[sections]]"), "did you mean 'section'"),
        (HEAD + 'paper = "6x9"\n' + GOOD, "key 'paper'"),
        (HEAD + 'paper = "fit"\n' + GOOD, "key 'paper'"),
        (HEAD + 'paper = "3x5in"\nlarge_print = true\n' + GOOD.replace("5", "6"), "key 'paper' is too small"),
        (HEAD + 'style = "neon"\n' + GOOD, "key 'style'"),
        (HEAD + 'font = "none.ttf"\n' + GOOD, "key 'font'"),
        (HEAD + GOOD + "difficulty = easy", "section 1: cannot read 'difficulty = easy'"),
        (HEAD + GOOD.replace("2", "700") + "per_page = 1", "the limit is 700"),
    ],
    ids=lambda value: value[-30:],
)
def test_mistakes_in_the_book_as_a_whole(text, words, tmp_path, monkeypatch):
    monkeypatch.setattr("tilery.books.book.make_section", lambda *_: pytest.fail("a puzzle was made"))
    (tmp_path / "b.toml").write_text(text)
    with pytest.raises(tilery.TileryError) as error:
        tilery.book(tmp_path / "b.toml").save(tmp_path / "b.pdf")
    assert words in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(encoding, cli, tmp_path):
    text = f'author = "Zoë Müller"\n{HEAD}{GOOD}Clue-Symmetry = "mirror"\n'
    (tmp_path / "b.toml").write_text(text, encoding, newline="\r\n")
    assert cli("book", tmp_path / "b.toml", "-o", tmp_path / "b.jsonl").status == 0
    section = {"kind": "jigsaw", "size": 5, "count": 2, "clue_symmetry": "mirror"}
    expected = [puzzle.as_json() for puzzle in book_of(section, author="Zoë Müller").puzzles]
    written = map(json.loads, (tmp_path / "b.jsonl").read_text("utf-8").splitlines())
    assert all(item.items() > known.items() for item, known in zip(written, expected, strict=True))
    assert expected[0]["author"] == "Zoë Müller"


@pytest.mark.parametrize(
    "section", [{"kind": "jigsaw", "size": 4, "count": 4}, {"kind": "fillomino", "board": [2, 4], "count": 4}]
)
def test_no_layout_repeats_even_where_sections_share_a_seed(section):
    puzzles = book_of(section | {"seed": 5}, section | {"seed": 5}, section).puzzles
    assert len(puzzles) == len(set(map(walls_up_to_symmetry, puzzles))) == 12


@pytest.mark.thorough
def test_running_out_of_layouts_is_an_error_unless_they_may_repeat():
    section = {"kind": "jigsaw", "size": 4, "count": 23}  # 4x4 has 22 tilings up to turns and flips
    with pytest.raises(tilery.TileryError, match="section 1 .* key 'count': found only .* distinct = false"):
        _ = book_of(section).puzzles
    assert len(set(book_of(section | {"distinct": False}).puzzles)) == 23


def test_a_section_takes_the_makers_keywords():
    options = {"size": 6, "seed": 3, "difficulty": "medium", "symmetry": "half-turn", "no_bars": True}
    expected = sorted(tilery.jigsaws(2, **options), key=lambda puzzle: puzzle.score)
    assert book_of({"kind": "jigsaw", "count": 2, **options}).puzzles == expected


def test_files_lie_beside_the_book_file_and_made_puzzles_avoid_theirs(tmp_path):
    own = list(tilery.jigsaws(2, 5, seed=7))
    tilery.save(own, tmp_path / "own.jsonl", solutions=False)
    own[0].save(tmp_path / "layout.txt")
    (tmp_path / "board.txt").write_text("###\n#.#\n###\n")
    (tmp_path / "b.toml").write_text(
        f'{HEAD}{GOOD}seed = 7\n[[section]]\ntitle = "Own"\nfile = "own.jsonl"\n'
        '[[section]]\ntitle = "Ring"\nkind = "fillomino"\ncount = 1\nboard = "board.txt"\n'
        '[[section]]\ntitle = "Same"\nkind = "jigsaw"\ncount = 2\nlayout = "layout.txt"\n'
    )
    book = tilery.book(tmp_path / "b.toml")
    puzzles = book.puzzles
    assert puzzles[2:4] == own and len(set(puzzles)) == 7 and puzzles[4].clues[1, 1] == -2
    assert all(np.array_equal(puzzle.regions, own[0].regions) for puzzle in puzzles[5:])
    assert all(puzzle.solution is not None for puzzle in puzzles)
    book.save(tmp_path / "b.pdf")


def test_a_file_with_a_repeat_or_a_broken_puzzle_is_refused(tmp_path):
    first = tilery.jigsaw(5, seed=1)
    turned = tilery.Jigsaw(np.rot90(first.clues), np.rot90(first.regions))
    for second, words in [
        (first, "puzzle 2 is the same as puzzle 1 of section 1"),
        (turned, "puzzle 2 has the layout of puzzle 1"),
        (tilery.Jigsaw(first.clues * 0, first.regions), "puzzle 2 has several solutions"),
    ]:
        tilery.save([first, second], tmp_path / "own.jsonl")
        with pytest.raises(tilery.InputError, match=f"key 'file': {words}"):
            book_of({"file": str(tmp_path / "own.jsonl")})


def test_a_new_seed_is_reported_and_gives_the_same_book_again(cli):
    text = 'title = "Book"\n' + GOOD
    first = cli("book", "-", "--format", "pdf", stdin=text)
    again = cli("book", "-", "--format", "pdf", "--seed", first.err.split()[1], stdin=text)
    assert first.data.startswith(b"%PDF") and first.data == again.data


@pytest.mark.thorough
def test_the_example_book():
    puzzles = tilery.book(Path(__file__).parents[2] / "examples" / "book.toml").puzzles
    assert [puzzle.difficulty for puzzle in puzzles[7:13]] == ["easy", *["medium"] * 2, *["hard"] * 2, "easy"]


def test_a_book_says_when_it_builds_a_table(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("tilery.counting.blocks.build.NOTICE_SECONDS", 0)
    path = tmp_path / "book.toml"
    path.write_text('title = "T"\nseed = 1\n[[section]]\ntitle = "S"\nkind = "jigsaw"\nsize = 8\ncount = 1\n')
    assert cli("book", path, "--format", "jsonl").err.count("Building the table") == 1
