"""The two questions of the race: can one player get the 7x7 at all, and can the other prevent it?

Each search is asked again and again with more steps, and keeps what it has proven. A *decision* is a move
without its cells: a patch's id, 0 for leather, or `ADVANCING`.
"""

import random
from collections.abc import Iterator

from quiltsolve.patchwork.game.notation import Move, write_move, write_placement
from quiltsolve.patchwork.model.bag import NO_BAG, add_to_bag
from quiltsolve.patchwork.model.bitboard import empty_cells, outline, placements_on
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, cells_of
from quiltsolve.patchwork.model.patches import BOXES, ON_OFFER
from quiltsolve.patchwork.model.state import State, advance, bonus_is_open, is_over, offered, pay_for, play
from quiltsolve.patchwork.studies.race.bags import Arrangement, Sewing, gaps
from quiltsolve.runtime.limit import Limit, TooHard

Bags = tuple[int, int]  # by seat
_NO_BAGS = (NO_BAG, NO_BAG)


class _OutOfSteps(Exception):
    pass


class _Search:
    """The `hero` is the seat that should get the bonus."""

    def __init__(self, start: State, hero: int, sewing: Sewing, limit: Limit) -> None:
        self._start, self._hero, self._sewing, self._limit = start, hero, sewing, limit
        self._steps = 0.0

    def _step(self) -> None:
        self._limit.check()
        self._steps -= 1
        if self._steps < 0:
            raise _OutOfSteps

    def _is_lost(self, state: State, bags: Bags) -> bool:
        return is_over(state) or self._sewing.is_hopeless(state, self._hero, bags[self._hero])

    def _decisions(self, state: State) -> list[int]:
        """The hero tries the patches first that cover the most for their time; the opponent, advancing."""
        if state.leather_due:
            return [0]
        patches = [patch for slot in range(ON_OFFER) if (patch := offered(state, slot)) > 0]
        box = BOXES[state.circle.box]
        patches.sort(key=lambda patch: box[patch].time / box[patch].size)
        return [*patches, ADVANCING] if state.seat == self._hero else [ADVANCING, *patches]


def _with_piece(bags: Bags, seat: int, patch: int) -> Bags:
    return (bags[0], add_to_bag(bags[1], patch)) if seat else (add_to_bag(bags[0], patch), bags[1])


class Helped(_Search):
    """Looks for any legal play of both that gives the hero the bonus. Both players keep bags."""

    def __init__(self, start: State, hero: int, sewing: Sewing, limit: Limit) -> None:
        super().__init__(start, hero, sewing, limit)
        self.line: list[Move] = []
        self._path: list[tuple[int, int]] = []  # the seat and the decision of each move so far
        self._dead_ends: set[tuple[State, Bags]] = set()
        self._doubtful_ends: set[tuple[State, Bags]] = set()  # some packing below them was too hard
        self._doubts = 0
        self._chance = random.Random(0)
        self._shuffling = 0.0

    def decide(self, steps: int) -> bool | None:
        """Whether there is such a play, which is then in `line`; None if these steps do not tell."""
        self._steps, self._path, self._doubts = steps, [], 0
        self._doubtful_ends.clear()
        try:
            if self._reaches(self._start, _NO_BAGS):
                return True
            return None if self._doubts else False
        except _OutOfSteps:
            self._shuffling = 0.2  # a poor early purchase must not trap every later try
            return None

    def _reaches(self, state: State, bags: Bags) -> bool:
        if (state, bags) in self._doubtful_ends:
            self._doubts += 1
            return False
        if (state, bags) in self._dead_ends:
            return False
        self._step()
        doubts_before = self._doubts
        decisions = [] if self._is_lost(state, bags) else self._decisions(state)
        if self._chance.random() < self._shuffling:
            self._chance.shuffle(decisions)
        for decision in decisions:
            self._path.append((state.seat, decision))
            if self._reaches_by(state, bags, decision):
                return True
            self._path.pop()
        (self._dead_ends if self._doubts == doubts_before else self._doubtful_ends).add((state, bags))
        return False

    def _reaches_by(self, state: State, bags: Bags, decision: int) -> bool:
        if decision == ADVANCING:
            return self._reaches(advance(state), bags)
        bags = _with_piece(bags, state.seat, decision)
        try:
            if not self._sewing.fit(state.mover.quilt, bags[state.seat]):
                return False
        except TooHard:
            self._doubts += 1
            return False
        if state.seat == self._hero and self._finishes(state, bags):
            return True
        return self._reaches(pay_for(state, decision), bags)

    def _finishes(self, state: State, bags: Bags) -> bool:
        """Whether the hero's bag makes a 7x7, while the opponent's need not have made one before."""
        try:
            mine = self._sewing.fit_with_seven(state.mover.quilt, bags[self._hero])
            theirs = mine and self._sewing.fit_without_seven(state.other.quilt, bags[1 - self._hero])
        except TooHard:
            self._doubts += 1
            return False
        if mine and theirs:
            self.line = list(self._moves({self._hero: mine, 1 - self._hero: theirs}))
        return bool(theirs)

    def _moves(self, plans: dict[int, Arrangement]) -> Iterator[Move]:
        leather = {seat: iter(plan.leather) for seat, plan in plans.items()}
        for seat, decision in self._path:
            if decision == ADVANCING:
                yield write_move(ADVANCE)
            else:
                cells = plans[seat].patches[decision] if decision else next(leather[seat])
                yield write_placement(decision, cells)


class Opposed(_Search):
    """Decides whether the hero gets the bonus whatever the opponent does.

    Here a bag is too kind to its owner, who really has to sew before seeing the reply. So it only screens
    a decision: if that fails even with a bag, no placement is tried.
    """

    def __init__(self, start: State, hero: int, sewing: Sewing, limit: Limit) -> None:
        super().__init__(start, hero, sewing, limit)
        self._known: dict[tuple[State, Bags], bool] = {}

    def decide(self, steps: int) -> bool | None:
        """None if these steps do not tell."""
        self._steps = steps
        try:
            return self._hero_gets_it(self._start, _NO_BAGS)
        except (_OutOfSteps, TooHard):
            return None

    def line(self, steps: int) -> list[Move] | None:
        """Once the bonus is known to be forced: the hero's way to it against one defence."""
        self._steps, state, line = steps, self._start, []
        try:
            while bonus_is_open(state):
                moves = (move for decision in self._decisions(state) for move in self._moves(state, decision))
                move = next(move for move in moves if self._hero_gets_it(play(state, move), _NO_BAGS))
                line.append(write_move(move))
                state = play(state, move)
        except (_OutOfSteps, TooHard):
            return None
        return line

    def _hero_gets_it(self, state: State, bags: Bags) -> bool:
        if not bonus_is_open(state):
            return (state.mover.bonus > 0) == (state.seat == self._hero)
        if (state, bags) not in self._known:
            self._step()
            if self._is_lost(state, bags):
                self._known[state, bags] = False
            else:
                mover_succeeds = any(self._succeeds(state, bags, each) for each in self._decisions(state))
                self._known[state, bags] = mover_succeeds == (state.seat == self._hero)
        return self._known[state, bags]

    def _succeeds(self, state: State, bags: Bags, decision: int) -> bool:
        """Whether the mover has its way by this decision: the hero to get the bonus, the other to stop it."""
        wish = state.seat == self._hero
        if decision == ADVANCING:
            return self._hero_gets_it(advance(state), bags) == wish

        fuller = _with_piece(bags, state.seat, decision)
        quilt, bag = state.mover.quilt, fuller[state.seat]
        if not self._sewing.fit(quilt, bag):
            return False
        if not self._sewing.fit_with_seven(quilt, bag):
            if self._hero_gets_it(pay_for(state, decision), fuller) != wish:
                return False

        if bags[state.seat] != NO_BAG:  # this is a screening itself
            return True
        return any(
            self._hero_gets_it(play(state, move), bags) == wish for move in self._moves(state, decision)
        )

    def _moves(self, state: State, decision: int) -> list[int]:
        """Every move of a decision: first those that come nearest to a 7x7, and of them the snuggest."""
        if decision == ADVANCING:
            return [ADVANCE]
        quilt = state.mover.quilt

        def promise(move: int) -> tuple[int, int]:
            cells = cells_of(move)
            return min((gap & ~cells).bit_count() for gap in gaps(quilt)), outline(empty_cells(quilt | cells))

        return sorted(placements_on(quilt, decision), key=promise)
