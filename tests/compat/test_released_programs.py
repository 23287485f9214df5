"""Promise 1: a program written for the release keeps working, with the same ranks and exact samples."""

import json
import shlex
from pathlib import Path

import pytest

from .observe import answers, check, evaluate, parameters, recorded, samples

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def cases(name):
    entries = recorded(name)
    return pytest.mark.parametrize(("given", "expected"), entries.items(), ids=list(entries))


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    """A working folder with the files that the command lines name, and a cache that they may clear."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path / "cache"))
    for name, text in recorded("inputs").items():
        Path(name).write_text(text)


@cases("signatures")
def test_a_name_takes_every_call_that_it_took(given, expected):
    value = evaluate(given)
    if expected is None:
        return
    now = parameters(value)
    places = {name: place for place, (name, _, _) in enumerate(now)}
    kept = set()
    for place, (name, kind, default) in enumerate(expected):
        if kind == "VAR_KEYWORD":  # The recorded programs pass each of these keywords.
            continue
        found = place if kind in POSITIONAL else places[name]
        new_name, new_kind, new_default = now[found]
        assert new_kind in (kind, "POSITIONAL_OR_KEYWORD"), name
        assert new_name == name or kind == "POSITIONAL_ONLY"
        assert default in (None, new_default), name
        kept.add(found)
    for place, (name, kind, default) in enumerate(now):
        assert place in kept or default is not None or kind.startswith("VAR_"), f"{name} is now required"


@cases("families")
def test_a_family_keeps_its_count_ranks_and_samples(given, expected):
    family = evaluate(given)
    assert family.count == expected["count"]
    assert {**answers(family), "samples": samples(family)} == expected


@cases("programs")
def test_a_program_gives_what_it_gave(given, expected):
    check(evaluate(given), expected)


@cases("flags")
def test_a_command_takes_every_flag_and_choice_that_it_took(given, expected, cli, inputs):
    results = {line: cli(*shlex.split(line)) for line in expected}
    assert {line: result.err for line, result in results.items() if result.status} == {}


@cases("outputs")
def test_a_command_prints_what_it_printed(given, expected, cli, inputs):
    result, (status, out) = cli(*shlex.split(given)), expected
    assert result.status == status, result.err
    if "--format json" in given:  # An object may gain keys.
        check(map(json.loads, result.out.splitlines()), list(map(json.loads, out.splitlines())))
    else:
        assert result.out == out
