"""`highest_score`: a whole game as the lower bound, and the relaxation as the upper."""

import contextlib
import json
import math
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quiltsolve.files.values import choose
from quiltsolve.patchwork.game.game import Game, picture_of
from quiltsolve.patchwork.model.patches import LEATHER_SPACES
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard, read_limit

if TYPE_CHECKING:
    from rich.text import Text

STORED = Path(__file__).with_name("stored.json")
_PACKING_NODES = 20_000_000


@dataclass(frozen=True, kw_only=True)
class Record:
    """`game` reaches `score`, and no game passes `bound`. `stored`: the game came with the package."""

    score: int | None
    bound: int | None
    game: Game | None
    stored: bool

    @property
    def reason(self) -> str:
        if self.game is None:
            return "No game was found in the time."
        source = "This game is stored with the package" if self.stored else "This game was found just now"
        proof = f"CP-SAT has just proven that no game passes {self.bound}."
        proof = "No bound was proven in the time." if self.bound is None else proof
        return f"{source}, and was replayed through the rules. {proof}"

    def to_dict(self) -> dict[str, Any]:
        game = self.game and self.game.to_dict()
        return {
            "score": self.score,
            "bound": self.bound,
            "game": game,
            "stored": self.stored,
            "reason": self.reason,
        }

    def __rich__(self) -> "Text":
        from quiltsolve.patchwork.draw.text import entry, heading, paragraph, stack, table_lines

        if self.game is None:
            return stack([heading("Unknown"), self.reason])
        gap = "" if self.bound is None else f" and at most {self.bound}"
        score = self.score if self.score == self.bound else f"at least {self.score}{gap}"
        return stack(
            [
                heading(f"The highest possible score is {score}."),
                "",
                *table_lines(picture_of(self.game)),
                "",
                entry("Circle: " + " ".join(map(str, self.game.at(0).circle))),
                entry("Moves: " + " ".join(self.game.moves)),
                "",
                paragraph(self.reason),
            ]
        )

    def __str__(self) -> str:
        return self.__rich__().plain


def highest_score(
    *,
    edition: str = "current",
    afresh: bool = False,
    time_limit: float = 60,
    stop: threading.Event | None = None,
) -> Record:
    """The most that one player can score with a helpful circle and opponent. `afresh`: use no stored game."""
    limit, edition = read_limit(time_limit, stop), choose(edition, LEATHER_SPACES, "edition")
    stored = None if afresh else Game.from_dict(json.loads(STORED.read_text())[edition])
    search = _Search(edition, stored, limit)
    with contextlib.suppress(GaveUp):
        search.close_gap()
    game = search.game
    if game and not game.is_over():
        raise RuntimeError("bug in quiltsolve: the record game is not finished")
    return Record(
        score=max(game.scores()) if game else None,
        bound=search.bound,
        game=game,
        stored=bool(stored) and game is stored,
    )


class _Search:
    def __init__(self, edition: str, game: Game | None, limit: Limit) -> None:
        self._edition, self._limit, self.game = edition, limit, game
        self.bound: int | None = None

    def close_gap(self) -> None:
        """Stage the relaxation's best schedule, or rule it out, until none is better than the game."""
        from quiltsolve.patchwork.studies.packing import dfs
        from quiltsolve.patchwork.studies.packing.pack import moves_of
        from quiltsolve.patchwork.studies.packing.puzzle import PackingPuzzle
        from quiltsolve.patchwork.studies.record.relaxation import WALK, Relaxation
        from quiltsolve.patchwork.studies.record.staging import stage
        from quiltsolve.runtime.cpsat import solve

        relaxed, unproven = Relaxation(self._edition), -math.inf  # the best schedule that was only set aside
        model = relaxed.model
        model.maximize(relaxed.score)
        while True:
            score = max(self.game.scores()) if self.game else 0
            model.add(relaxed.score > score)

            def note(bound: float, floor: float = max(score, unproven)) -> None:
                self.bound = int(
                    min(max(bound + 1e-6, floor), math.inf if self.bound is None else self.bound)
                )

            solver = solve(model, self._limit, tuned=False, on_bound=note)
            note(solver.objective_value if solver else score)
            if solver is None or self.bound == score:
                return
            schedule, game = relaxed.read(solver), None
            patches = tuple(sorted(what for what in schedule.steps.values() if what != WALK))
            puzzle = PackingPuzzle("fit", patches, 0, schedule.leather)
            with contextlib.suppress(TooHard):
                sewn = dfs.find(puzzle, self._limit, _PACKING_NODES)
                if sewn is None:
                    model.add_bool_or(~relaxed.used[patch] for patch in patches)
                    continue
                game = stage(schedule, moves_of(puzzle, sewn), self._edition)
            if game and max(game.scores()) > score:
                self.game = game
            if self.game and max(self.game.scores()) == self.bound:
                return
            unproven = max(unproven, solver.objective_value)
            model.add_bool_or(~relaxed.step[step] for step in schedule.steps.items())
