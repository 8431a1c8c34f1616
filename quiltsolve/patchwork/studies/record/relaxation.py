"""One player's game as a CP-SAT model, without geometry or the circle. Every real game satisfies it."""

from typing import NamedTuple

from ortools.sat.python import cp_model

from quiltsolve.patchwork.model.patches import (
    BONUS_POINTS,
    BOXES,
    EDITIONS,
    EMPTY_CELL_PENALTY,
    INCOME_SPACES,
    LAST_SPACE,
    LEATHER_SPACES,
    PATCHES,
    SIDE,
    START_BUTTONS,
)

WALK = 0  # one space of an advance
SPACES = range(LAST_SPACE)


class Itinerary(NamedTuple):
    steps: dict[int, int]  # from each space on which the token stops or walks: a patch id, or WALK
    leather: int


class Relaxation:
    def __init__(self, edition: str) -> None:
        self.model = model = cp_model.CpModel()
        self._edition = EDITIONS[edition]
        self.step = {(space, what): model.new_bool_var("") for space in SPACES for what in (WALK, *PATCHES)}
        self.used = {patch: model.new_bool_var("") for patch in PATCHES}
        self.leather = {space: model.new_bool_var("") for space in LEATHER_SPACES[edition]}
        # Where the opponent stands while the player moves from a space. It may go anywhere, for free.
        self.rival = [model.new_int_var(space, LAST_SPACE, "") for space in range(LAST_SPACE + 1)]
        for patch, used in self.used.items():
            model.add(sum(self.step[space, patch] for space in SPACES) == used)
        self._add_track()
        covered = sum(PATCHES[patch].size * used for patch, used in self.used.items()) + sum(
            self.leather.values()
        )
        model.add(covered <= SIDE * SIDE)
        self.score = self._add_buttons() + BONUS_POINTS - EMPTY_CELL_PENALTY * (SIDE * SIDE - covered)

    def _add_track(self) -> None:
        model, rival, box = self.model, self.rival, self._edition.box
        arriving: dict[int, list[cp_model.IntVar]] = {space: [] for space in range(LAST_SPACE + 1)}
        for start in SPACES:
            leaving = {}
            for end in {end_of(start, what, box) for what in (WALK, *PATCHES)}:
                leaving[end] = moves = model.new_bool_var("")
                model.add(
                    moves
                    == sum(self.step[start, w] for w in (WALK, *PATCHES) if end_of(start, w, box) == end)
                )
                arriving[end].append(moves)
                passes = model.new_bool_var("")
                model.add(rival[start] < end).only_enforce_if(moves, passes)
                model.add(rival[end] >= min(end + 1, LAST_SPACE)).only_enforce_if(moves, passes)
                model.add(rival[end] == rival[start]).only_enforce_if(moves, ~passes)
                for space, taken in self.leather.items():
                    if start < space <= end:
                        model.add(rival[start] < space).only_enforce_if(moves, taken)
            model.add(sum(leaving.values()) == (sum(arriving[start]) if start else 1))
            if start + 1 < LAST_SPACE:  # an advance goes on until it has passed the opponent
                model.add(rival[start] == start).only_enforce_if(
                    self.step[start, WALK], ~self.step[start + 1, WALK]
                )

    def _add_buttons(self) -> cp_model.LinearExpr:
        """The buttons at the end. They are never below 0 once a patch is paid for."""
        buttons = self.model.new_constant(START_BUTTONS) + 0
        income = self.model.new_constant(0) + 0
        for space in SPACES:
            bought = [(patch, self.step[space, patch.id]) for patch in self._edition.patches.values()]
            paid, earning = self.model.new_int_var(0, 500, ""), self.model.new_int_var(0, 100, "")
            self.model.add(paid == buttons - sum(patch.cost * flag for patch, flag in bought))
            self.model.add(earning == income + sum(patch.income * flag for patch, flag in bought))
            income = earning + 0
            buttons = paid + self.step[space, WALK] + (income if space + 1 in INCOME_SPACES else 0)
        return buttons

    def fix(self, schedule: Itinerary) -> None:
        for (space, what), flag in self.step.items():
            self.model.add(flag == (schedule.steps.get(space) == what))
        self.model.add(sum(self.leather.values()) == schedule.leather)

    def read(self, solver: cp_model.CpSolver) -> Itinerary:
        steps = dict(step for step, flag in self.step.items() if solver.boolean_value(flag))
        return Itinerary(steps, sum(map(solver.boolean_value, self.leather.values())))


def end_of(start: int, what: int, box: int) -> int:
    return min(start + (1 if what == WALK else BOXES[box][what].time), LAST_SPACE)
