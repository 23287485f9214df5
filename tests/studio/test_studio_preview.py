"""The samples and the heat map that the plain table gives for a drawing."""

import io
import json
from collections import Counter

import numpy as np
import pytest
from heat import chances_by_name
from scipy.stats import chisquare

import tilery
from tilery.studio import channel, preview_jobs, scratch
from tilery.studio.worker import run_job

# A picture and options for the studio, with the family that they stand for.
DRAWINGS = {
    "tall": ("###/###/###/###", {"size": "3..4", "wall": ["r1c1-r1c2"], "no_wall": ["r3c2-r4c2"]}, "4x3", {}),
    "wide": ("AA#B##/######", {"size": "2..3"}, "2x6", {"begun": "AA.B../......"}),
    "shaped": (".AA/###/##.", {"whole": True}, ".##/###/##.", {"given": ".AA/.../..."}),
    "cylinder": ("####/####/####", {"size": "2", "wrap": "cylinder", "wall": ["r1c1-r1c4"]}, "3x4", {}),
}


@pytest.fixture
def preview(monkeypatch):
    """Runs the job in this process, and returns its last message."""
    monkeypatch.setattr(channel, "output", io.BytesIO())
    monkeypatch.setattr(scratch, "make_room", lambda: None)

    def preview(drawing, seed, n=6):
        return run_job("preview", json.dumps({"drawing": drawing, "seed": str(seed), "n": n}).encode())

    return preview


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_preview_has_the_law_of_the_drawings_own_family(preview, drawing, monkeypatch, name):
    picture, options, board, more = DRAWINGS[name]
    asked = drawing(picture, **options)
    family = tilery.tilings(board, **{key: options[key] for key in options if key != "whole"}, **more)

    heat = preview(asked, 1)["result"]["heat"]
    assert heat["draws"] >= 2500 and heat["exact"]
    exact = chances_by_name(family)
    estimate = np.array([heat["chances"][name] for name in exact])
    assert estimate.min() > 0 and estimate.max() < 1  # An estimate never says "never" or "always".
    assert abs(estimate - list(exact.values())).max() < 0.04

    monkeypatch.setattr(preview_jobs, "ENOUGH_KEPT", 24)
    drawn = [each for seed in range(25) for each in preview(asked, seed, 24)["result"]["tilings"]]
    ranks = Counter(family.ranks(np.array([tiling["regions"] for tiling in drawn])))
    assert 1 < len(ranks) == family.count and chisquare(list(ranks.values())).pvalue > 0.001
    assert not any("rank" in tiling for tiling in drawn)


def test_the_first_samples_are_sent_early_and_each_has_a_command(studio, drawing, cli):
    asked = drawing(5, size="5", wall=["r1c1-r1c2"])
    *news, last = studio.lines("preview", drawing=asked, seed="1", n=6)
    first, final = next(line["found"] for line in news if "found" in line), last["result"]
    assert first["tilings"] == final["tilings"] and first["heat"]["draws"] < final["heat"]["draws"]
    for tiling in final["tilings"]:
        assert tiling["command"] == f"tilery unrank 5x5 {tiling['plainRank']} --size 5"
        printed = cli(*tiling["command"].split()[1:], "--format", "json").out
        assert json.loads(printed)["regions"] == tiling["regions"]


def test_givens_that_no_draw_keeps_give_an_empty_preview(preview, drawing):
    impossible = drawing(4, size="4", wall=["r1c1-r1c2", "r1c1-r2c1"])
    assert preview(impossible, 1)["result"] == {"tilings": [], "heat": None}


def test_a_large_plain_table_is_not_built(preview, drawing):
    assert preview(drawing(10, size="10", wall=["r1c1-r1c2"]), 1)["kind"] == "limit"


def test_keeps_givens_refuses_an_array_of_another_board():
    with pytest.raises(tilery.InputError, match="the board is 2x3"):
        tilery.tilings(2, 3).keeps_givens(np.zeros((1, 3, 2), int))
