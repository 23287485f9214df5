"""Rules from keywords, for the tests that go below the public calls."""

import tilery
from tilery.families.options import RuleOptions, rule_of
from tilery.model.options import read_options


def rule_from(options):
    return rule_of(read_options(RuleOptions, options))


def board_and_rule(board, options):
    family = tilery.tilings(board, **options)
    return family._board, family._rule
