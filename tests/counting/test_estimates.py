"""The listed engine's estimates, and the refusals and notices that rest on them."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import tilery
from tilery.counting.interface import EngineRequest
from tilery.counting.listed import _listed, estimate, guard
from tilery.counting.listed.models import models
from tilery.counting.listed.rules import compile_rule, scanned_rule
from tilery.counting.scan import Scan
from tilery.model.errors import LimitError
from tilery.model.symmetry import symmetries_of
from tilery.system.budget import Budget
from tilery.system.resources import Reporter

MB = 2**20


def aztec(order):
    offsets = np.abs(np.arange(2 * order) - order + 0.5)
    return offsets[:, None] + offsets[None, :] <= order


def request_of(board, table=False, by=(), **options):
    family = tilery.tilings(board, **options)
    scan = (Scan.in_rank_order if table else Scan.cheapest)(family._board, family._rule)
    return EngineRequest(scan, family._rule, family._resources, table=table, by=by)


def forecaster_of(request, seen=0):
    rule = scanned_rule(request)
    return estimate.Forecaster(request, rule, compile_rule(request.scan, rule, request.by), [seen])


class Listener(Reporter):
    def __init__(self):
        self.notices = []

    def notice(self, text):
        self.notices.append(text)


def notices_when_large(request):
    """What the guard says once a pass has grown large, without running the pass."""
    listener = Listener()
    request = replace(request, resources=replace(request.resources, reporter=listener))
    watch = guard.Guard(request, scanned_rule(request), Budget("the work", request.resources))
    watch.compile()
    watch(1, guard.LARGE_STATES + 1, 0)
    return listener.notices


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(estimate, "MOST_WORK", 150_000)


@pytest.mark.kernels
def test_a_survey_finds_the_states_of_dominoes():
    request = request_of("8x8", size=2)
    steps = compile_rule(request.scan, scanned_rule(request))
    found = _listed.survey(steps.kernel, steps.periodic, steps.turns, 10**6)
    assert found.finished
    assert found.states[32] == found.live_states[32] == 70  # 8 choose 4, by the colours of a chessboard
    assert 2 ** found.bits[0] == pytest.approx(12_988_816, rel=1e-4)
    assert not _listed.survey(steps.kernel, steps.periodic, steps.turns, found.work / 2).finished


def test_the_models_of_a_diamond_are_diamonds():
    request = request_of(aztec(5), size=2)
    areas = [scan.board.area for scan, _ in models(request.scan, request.rule, tallied=False)]
    assert areas == [2 * order * (order + 1) for order in range(1, 6)]


@pytest.mark.parametrize("symmetry", ["mirror", "half-turn", "quarter-turn", "diagonal"])
@pytest.mark.parametrize("side", [8, 9])
def test_models_keep_the_symmetry(symmetry, side):
    offsets = np.abs(np.arange(side) - (side - 1) / 2)
    request = request_of(np.abs(np.hypot(offsets[:, None], offsets) - 3) < 2, symmetry=symmetry)
    found = [symmetry in symmetries_of(scan.board) for scan, _ in models(request.scan, request.rule, False)]
    assert len(found) >= 3
    assert all(found)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("8x8", {}),
        ("8x8", {"table": True}),
        ("20x20", {"pieces": "T4"}),
        (aztec(8), {"size": 2, "table": True}),
        ("7x7", {"by": "regions"}),
        ("6x6", {"by": "walls"}),
        ("6x6", {"walls": 22}),
        ("8x8", {"pieces": "L4=8,T4=4,O4=4"}),
        ("8x8", {"wall": [((row, 1), (row, 2)) for row in range(6)]}),
        ("8x7", {"wrap": "cylinder"}),
        ("8x12", {"symmetry": ["mirror", "half-turn"]}),
        ("10x10", {"symmetry": "diagonal"}),
        ("8x300", {"size": "1..2", "table": True}),
    ],
    ids=lambda value: (
        " ".join(value) if isinstance(value, dict) else value if isinstance(value, str) else "aztec"
    ),
)
def test_narrower_models_foretell_the_board_itself(board, options):
    request = request_of(board, **options)
    truth = forecaster_of(request).exactly(10**8)
    forecasts = []
    forecaster_of(request).best(lambda forecast: forecasts.append(forecast) or forecast.beyond <= 1)
    forecast = [forecast for forecast in forecasts if forecast.beyond][-1]
    assert forecast.known
    assert 1 / 3 < forecast.memory / truth.memory < 3
    assert all(forecast.least.memory <= truth.memory for forecast in forecasts)


def test_growth_that_swings_with_the_width_is_doubted():
    request = request_of("8x8", wrap="torus", size=2)
    swinging = forecaster_of(request).best(lambda forecast: forecast.beyond == 1)
    assert not swinging.known
    assert swinging.least.memory <= forecaster_of(request).exactly(10**8).memory


def test_the_size_of_a_table_is_foretold(monkeypatch, tmp_path):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    tilery.tilings(7, 7).sample(seed=1)
    [table] = tmp_path.glob("*.table")
    assert forecaster_of(request_of("7x7", table=True)).best().disk == pytest.approx(
        table.stat().st_size, 0.2
    )


def test_t_tetrominoes_are_estimated_within_a_factor_of_three():
    need = tilery.tilings(28, 28, pieces="T4").estimate()
    assert need.known
    assert 1 / 3 < need.memory / (1700 * MB) < 3  # as benchmarks/estimates.py --large measures it


def test_an_aztec_diamond_that_fits_draws_no_warning():
    [notice] = notices_when_large(request_of(aztec(11), table=True, size=2, memory="3G"))
    assert re.match(r"Building the table .* about \d+ seconds? and about \d+ MB of disk", notice)


def test_work_near_the_limit_is_tried_with_a_warning():
    [notice] = notices_when_large(request_of("9x9", memory="33M"))
    assert "may not fit" in notice


def test_a_table_far_past_the_limit_is_refused(little_work):
    with pytest.raises(LimitError, match=r"needs about \d\d(\.\d)? GB .* a width of about (9|10)\b"):
        notices_when_large(request_of("12x12", table=True, size=4, memory="2G"))


@pytest.mark.parametrize("line", ["count 30x30 --size 30", "sample 40x40", "count 1000x1000 --size 1..9"])
def test_work_out_of_reach_is_refused_in_words(line, cli, little_work):
    result = cli(*line.split(), "--memory", "1G")
    assert result.status == 1
    assert "out of reach" in result.err
    assert re.search(r"goes to a width of about [3-9]\b", result.err)
    assert not re.search(r"e\+|PB", result.err)


def test_an_estimate_out_of_reach_is_in_words(cli, little_work):
    result = cli("count", "30x30", "--size", 30, "--estimate")
    assert result.out.splitlines() == [
        f"{name}: out of reach" for name in ("states", "memory", "disk", "time")
    ]
    assert "goes to a width of about" in result.err


def test_an_estimate_with_too_few_models_is_unknown(cli, little_work):
    line = ["count", "5x5", "--wrap", "torus", "--estimate"]
    assert "memory: unknown" in cli(*line).out
    assert json.loads(cli(*line, "--format", "json").out)["memory"] is None
    need = tilery.tilings(5, 5, wrap="torus").estimate()
    assert (need.known, type(need.memory)) == (False, int)


def test_models_that_the_board_has_outgrown_are_not_believed():
    request = request_of("7x7")
    assert forecaster_of(request).best().known
    assert not forecaster_of(request, seen=10**6).best().known


def test_a_wide_board_that_givens_cut_into_strips_is_small():
    walls = [((row, col), (row, col + 1)) for row in range(16) for col in range(1, 15, 2)]
    need = tilery.tilings(16, 16, size=2, wall=walls).estimate()
    assert need.known
    assert need.states < 1000


def test_small_work_pays_for_no_estimate(monkeypatch):
    monkeypatch.delattr(_listed, "survey")
    assert tilery.tilings(8, 8, size=2, cache=False).count == 12_988_816


def test_room_that_is_reserved_but_unused_stops_no_pass(monkeypatch):
    request = request_of("4x4", memory="100M")
    watch = guard.Guard(request, request.rule, Budget("the work", request.resources))
    watch.compile()
    monkeypatch.setattr(guard, "_resident_bytes", lambda: 50 * MB)
    watch(1, 1, 95 * MB)
    monkeypatch.setattr(guard, "_resident_bytes", lambda: 90 * MB)
    with pytest.raises(LimitError, match="needs at least"):
        watch(1, 1, 95 * MB)
