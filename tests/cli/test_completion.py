"""Completion in the shell: what click is told to offer, and what real shells make of it."""

import os
import shlex
import shutil
import subprocess
import sys

import click
import pytest

import tilery
from tilery.cli.main import group, run, summaries

FILES = "<files>"


@pytest.fixture
def offered(monkeypatch, capfd):
    """What `tilery LINE` and then Tab is offered, asked for as click's script for bash asks."""

    def complete(line):
        monkeypatch.setenv("_TILERY_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", f"tilery {line}")
        monkeypatch.setenv("COMP_CWORD", str(line.count(" ") + 1))
        with pytest.raises(SystemExit, match="0"):
            run([])
        out, err = capfd.readouterr()
        assert err == ""
        return [FILES if item.startswith("file,") else item.removeprefix("plain,") for item in out.split()]

    return complete


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", list(summaries())),
        ("co", ["count", "convert"]),
        ("--v", ["--version"]),
        ("nonsense 4x4 --si", []),
        ("cache ", ["clear", "limit", "list"]),
        ("count 4x4 --up", ["--up-to-symmetry", "--up-to-turns"]),
        ("count 4x4 --size 2 --size 4 --wr", ["--wrap"]),
        ("count 4x4 --wrap ", ["cylinder", "torus"]),
        ("count 4x4 --size ", []),
        ("count 4x4 --orient f", ["free", "fixed"]),
        ("count 4x4 --pieces pento", [FILES, "pentominoes"]),
        ("count 4x4 --pieces I2,l", [FILES, "I2,L3", "I2,L4", "I2,L5"]),
        ("sample 4x4 --format js", ["jsonl", "json"]),
        ("sample 4x4 --style g", ["grey"]),
        ("sample 4x4 --title ", []),
        ("jigsaw --difficulty easy,ha", ["easy,hard"]),
        ("count ", [FILES]),
        ("rank ", [FILES]),
        ("solve p", [FILES]),
        ("sample 4x4 -o ", [FILES]),
        ("sample 4x4 --given ", [FILES]),
        ("jigsaw 6 --layout ", [FILES]),
        ("unrank 4x4 ", []),
    ],
)
def test_what_is_offered(line, expected, offered):
    assert offered(line) == expected


@pytest.mark.parametrize("name", summaries())
def test_every_command_offers_all_its_options(name, offered):
    context = click.Context(group)
    options = [param for param in group.get_command(context, name).params if isinstance(param, click.Option)]
    flags = {flag for option in options if not option.hidden for flag in option.opts + option.secondary_opts}
    assert set(offered(f"{name} -")) == flags | {"-h", "--help"}


def test_every_offered_word_is_accepted(cli, tmp_path):
    starts = {
        "difficulty": ["jigsaw", 6, "-n", 0],
        "orient": ["count", "2x2", "--pieces", "I2"],
        "paper": ["sample", "1x1", "-o", tmp_path / "one.pdf"],
    }
    others = [["count", "hexagon:1", "--lattice", lattice] for lattice in ("hex", "triangle")]
    others.append(["count", "1x2", "--votes", "1 2,2 1"])
    options = tilery.options_of(tilery.tilings) | tilery.options_of(tilery.Family.count_by)
    options |= {
        "difficulty": tilery.options_of(tilery.jigsaw)["difficulty"],
        "paper": tilery.options_of(tilery.save)["paper"],
    }
    for name, option in options.items():
        for word in option.type.words:
            results = (
                cli(*line, f"--{name}", word) for line in [starts.get(name, ["count", "3x3"]), *others]
            )
            assert any(result.status == 0 for result in results), word


def test_a_board_that_has_been_typed_is_not_read(offered, monkeypatch):
    read = []
    monkeypatch.setattr("tilery.families.family.parse_board", read.append)
    assert offered("count - --up-to-s") == ["--up-to-symmetry"] and read == []


def test_the_names_of_commands_come_without_loading_one():
    asked = {"_TILERY_COMPLETE": "bash_complete", "COMP_WORDS": "tilery cou", "COMP_CWORD": "1"}
    command = [sys.executable, "-v", "-m", "tilery"]
    result = subprocess.run(command, env=os.environ | asked, capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["plain,count"]
    assert "import 'tilery.cli.main'" in result.stderr and "import 'numpy'" not in result.stderr


# How each shell starts with no settings, and the lines that docs/how-to/install.md has its users add.
SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(_TILERY_COMPLETE=bash_source tilery)"'),
    "zsh": (["-f", "-i"], 'autoload -U compinit; compinit -u; eval "$(_TILERY_COMPLETE=zsh_source tilery)"'),
    "fish": (["--no-config", "-i"], "_TILERY_COMPLETE=fish_source tilery | source"),
}


@pytest.mark.thorough
@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_in_a_real_shell(shell, tmp_path):
    if os.name != "posix" or not shutil.which(shell):
        pytest.skip(f"needs {shell} in a terminal")
    import pexpect

    # This `tilery` hands completions to the real one, and otherwise only shows what the shell has made.
    program = tmp_path / "bin" / "tilery"
    program.parent.mkdir()
    real = f"exec {shlex.quote(sys.executable)} -m tilery"
    program.write_text(f'#!/bin/sh\n[ "$_TILERY_COMPLETE" ] && {real}\nprintf "<%s>" "$@" end\n')
    program.chmod(0o755)
    (tmp_path / "my puzzles.txt").touch()
    settings = {"PATH": f"{program.parent}:{os.environ['PATH']}", "HOME": str(tmp_path), "TERM": "dumb"}
    flags, setup = SHELLS[shell]
    with pexpect.spawn(shell, flags, env=os.environ | settings, cwd=tmp_path, timeout=60) as terminal:
        terminal.sendline(setup)
        for typed, made in {
            "cou\t4x4 --wr\tto\t": "<count><4x4><--wrap><torus><end>",
            "solve my\t": "<solve><my puzzles.txt><end>",
            "count 4x4 --pieces pento\t": "<count><4x4><--pieces><pentominoes><end>",
            "count 4x4 --pieces my\t": "<count><4x4><--pieces><my puzzles.txt><end>",
        }.items():
            terminal.sendline(f"tilery {typed}")
            terminal.expect("(<[^<>]+>)+<end>")
            assert terminal.after.decode() == made
