"""The parity argument for permutations, against a search that does not know it."""

import random

import pytest

from quiltsolve.quilt import DistinctColours, DistinctPips, Rules
from quiltsolve.quilt.model.board import shade
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.judge import meets
from quiltsolve.quilt.proof.permutations import permutation_parity
from tests.quilt.reference import wins_in


@pytest.mark.parametrize("side", range(2, 15, 2))
def test_a_latin_square_of_colours_needs_a_side_that_four_divides(side):
    for rules in (Rules(), Rules(wrap=True), Rules(corners=True)):
        problem = parse_problem(["large-square", "distinct-colours:rows,columns"], rules, f"{side}x{side}")
        assert bool(permutation_parity(problem)) == (side % 4 == 2 and not rules.corners)


def test_it_rules_out_only_what_brute_force_cannot_find():
    chance, plain = random.Random(1), parse_problem([], Rules(), "4x2", (2, 4))
    wins = [Finished(win, False) for win in wins_in(plain.cells, "4x2", Rules())]
    verdicts = []
    for kind, size in ((DistinctColours, 4), (DistinctPips, 2)):
        wanted = len(verdicts) + 20
        while len(verdicts) < wanted:
            groups = [chance.sample(plain.cells, size) for _ in range(chance.randint(1, 3))]
            rest = [cell for cell in plain.cells if (shade(cell) + sum(cell in each for each in groups)) % 2]
            if len(rest) == size:
                condition = kind([*groups, rest])
                is_refuted = bool(permutation_parity(parse_problem([condition], Rules(), "4x2", (2, 4))))
                verdicts.append((is_refuted, any(meets(win, condition) for win in wins)))
        assert (True, False) in verdicts[-20:]
    assert (True, True) not in verdicts and (False, True) in verdicts
