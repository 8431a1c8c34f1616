"""Checking a SAT solver's refutation, in the text format DRAT.

Each line adds a clause, or with a leading `d` deletes one, and the empty clause ends the proof. An added
clause must follow by *reverse unit propagation*: suppose that all its literals are false, and keep making
true the last open literal of any clause, until some clause has none left. The format also allows clauses that
do not follow so (RAT); these proofs need none, and this checker accepts none.
"""

from collections import defaultdict
from collections.abc import Iterable

from quiltsolve.proofs.plain.formula import Formula


class Clauses:
    """Each clause *watches* its first two literals, and is looked at only when one of those turns false."""

    def __init__(self, variables: int) -> None:
        self.true = [False] * (2 * variables + 1)  # by literal; the negative ones count from the end
        self.watching: list[list[list[int]]] = [[] for _ in self.true]
        self.forces: list[list[int]] = [[] for _ in self.true]  # a quicker way for clauses of two literals
        self.by_literals: dict[frozenset[int], list[list[int]]] = defaultdict(list)
        self.contradictory = False

    def _conflict(self, literals: list[int]) -> bool:
        """Make the literals true, and append all that they force. Does some clause turn false?"""
        true, watching, forces = self.true, self.watching, self.forces
        for literal in literals:
            true[literal] = True
        for literal in literals:
            for other in forces[literal]:
                if not true[other]:
                    if true[-other]:
                        return True
                    true[other] = True
                    literals.append(other)
            false, waiting = -literal, watching[-literal]
            watching[false] = staying = []
            for at, clause in enumerate(waiting):
                if not clause:  # deleted
                    continue
                other = clause[0] + clause[1] - false
                if true[other]:
                    staying.append(clause)
                    continue
                for place in range(2, len(clause)):
                    if not true[-clause[place]]:
                        clause[0], clause[1], clause[place] = other, clause[place], false
                        watching[clause[1]].append(clause)
                        break
                else:
                    if true[-other]:
                        staying += waiting[at:]
                        return True
                    staying.append(clause)
                    true[other] = True
                    literals.append(other)
        return False

    def implies(self, clause: set[int]) -> bool:
        if self.contradictory or any(self.true[literal] or -literal in clause for literal in clause):
            return True
        supposed = [-literal for literal in clause if not self.true[-literal]]
        conflict = self._conflict(supposed)
        for literal in supposed:
            self.true[literal] = False
        return conflict

    def add(self, clause: set[int]) -> None:
        if self.contradictory or any(self.true[literal] for literal in clause):
            return
        left = [literal for literal in clause if not self.true[-literal]]
        if len(left) < 2:
            self.contradictory = not left or self._conflict(left)
        elif len(left) == 2:
            self.forces[-left[0]].append(left[1])
            self.forces[-left[1]].append(left[0])
        else:
            self.by_literals[frozenset(clause)].append(left)
            self.watching[left[0]].append(left)
            self.watching[left[1]].append(left)

    def delete(self, clause: set[int]) -> None:
        """It only saves time: whatever was derived still follows from the formula."""
        if copies := self.by_literals.pop(frozenset(clause), None):
            copies.pop().clear()
            if copies:
                self.by_literals[frozenset(clause)] = copies


def refutes(formula: Formula, proof: Iterable[bytes]) -> bool:
    """Whether these lines derive the empty clause. Raises ValueError for a word that is no number."""
    known = Clauses(formula.variables)
    for given in formula.clauses:
        known.add(set(given))
    for words in filter(None, map(bytes.split, proof)):
        deleting = words[0] == b"d"
        *literals, end = map(int, words[deleting:])
        clause = set(literals)
        if end != 0 or not all(0 < abs(literal) <= formula.variables for literal in clause):
            return False
        if deleting:
            known.delete(clause)
        elif not known.implies(clause):
            return False
        elif not clause:
            return True
        else:
            known.add(clause)
    return False
