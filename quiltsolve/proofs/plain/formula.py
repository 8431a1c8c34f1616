"""Formulas in conjunctive normal form.

A variable is a number from 1, and a literal is a variable or its negative, which means "not". A clause says
that one of its literals is true. So `add(-a, -b, c)` reads "if a and b, then c".
"""

from collections.abc import Sequence
from itertools import combinations

TRUE, FALSE = 1, -1
MOST_VARIABLES = 500_000


class Formula:
    def __init__(self) -> None:
        self.variables = 1
        self.clauses: list[list[int]] = [[TRUE]]

    def new(self) -> int:
        if self.variables == MOST_VARIABLES:
            raise OverflowError(f"a formula may have at most {MOST_VARIABLES:,} variables")
        self.variables += 1
        return self.variables

    def add(self, *literals: int) -> None:
        if TRUE not in literals:
            self.clauses.append([each for each in dict.fromkeys(literals) if each != FALSE] or [FALSE])

    def all_of(self, *literals: int) -> int:
        """A literal that is true exactly if all these are."""
        open_ = [each for each in literals if each != TRUE]
        if FALSE in open_:
            return FALSE
        if len(open_) < 2:
            return open_[0] if open_ else TRUE
        result = self.new()
        self.clauses += [[-result, each] for each in open_]
        self.add(result, *(-each for each in open_))
        return result

    def any_of(self, *literals: int) -> int:
        return -self.all_of(*(-each for each in literals))

    def between(self, least: int, most: int, literals: Sequence[int]) -> None:
        """So many of the literals are true. It is Sinz's counter: `reached[k]` means k or more so far."""
        reached = [TRUE] + [FALSE] * (most + 1)
        for done, literal in enumerate(literals, 1):
            before = list(reached)
            for k in range(1, min(done, most + 1) + 1):
                reached[k] = self.new()
                self.add(-before[k], reached[k])
                self.add(-before[k - 1], -literal, reached[k])
                self.add(-reached[k], before[k - 1])
                self.add(-reached[k], before[k], literal)
        self.add(reached[least])
        self.add(-reached[most + 1])

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= 16:
            for a, b in combinations(literals, 2):
                self.add(-a, -b)
        else:  # at most one in each group of four, and at most one group
            groups = [literals[at : at + 4] for at in range(0, len(literals), 4)]
            for group in groups:
                self.at_most_one(group)
            self.at_most_one([self.any_of(*group) for group in groups])

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(*literals)
        self.at_most_one(literals)

    def dimacs(self) -> str:
        lines = [f"p cnf {self.variables} {len(self.clauses)}"]
        return "\n".join(lines + [" ".join(map(str, clause)) + " 0" for clause in self.clauses]) + "\n"
