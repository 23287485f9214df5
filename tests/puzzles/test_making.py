"""The search that every kind of puzzle shares, with a kind whose attempts are scripted."""

import time

import pytest

from tilery import LimitError
from tilery.model.board import Board
from tilery.model.options import read_options
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.puzzles.jigsaw.calls import LayoutOptions
from tilery.puzzles.making import LATE, Search, Series


class Scripted(Search):
    """Each attempt gets the fault that `judge` gives it."""

    def __init__(self, count, judge, **options):
        series = Series("jigsaw", read_options(LayoutOptions, {"seed": 1, **options}), count)
        (draws,) = series.open(Board(5, 5), Rule(Range.of(5)), False, None)
        super().__init__(series, draws, series.seed)
        self.judge = judge

    def attempt(self, batch):
        for each in batch:
            each.fault = self.judge(each)

    def check_hope(self, missed):
        pass

    def explain(self):
        return f"passed over {self.misses.total()}"


def ranks(search):
    return [attempt.rank for attempt in search]


def test_an_attempt_that_was_cut_short_is_made_again_after_a_success():
    expected = ranks(Scripted(4, lambda _: ""))
    cut_short = {expected[2]}

    def judge(attempt):
        if attempt.rank in cut_short:
            cut_short.clear()
            return LATE
        return ""

    assert ranks(Scripted(4, judge, threads=4)) == expected
    assert not cut_short


def test_no_attempt_after_a_late_one_is_used():
    late = ranks(Scripted(1, lambda _: ""))

    def judge(attempt):
        time.sleep(0.01)
        return LATE if attempt.rank in late else ""

    with pytest.raises(LimitError, match="gave up after 0.001 s: passed over 0"):
        next(iter(Scripted(4, judge, threads=4, timeout=0.001)))


def test_progress_counts_successes():
    heard = []
    ranks(
        Scripted(3, lambda each: "an odd rank" * (each.rank % 2), progress=lambda *news: heard.append(news))
    )
    assert sorted({done for label, done, _ in heard if label == "Making puzzles"}) == [0, 1, 2, 3]


def test_progress_is_reported_while_nothing_is_found():
    heard = []
    with pytest.raises(LimitError):
        ranks(Scripted(1, lambda _: "bad luck", timeout=0.5, progress=lambda *news: heard.append(news)))
    assert heard.count(("Making puzzles", 0, 1)) > 1
