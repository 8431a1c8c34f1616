"""`Exercise`: a position in which to find a good move, and the one judge of every attempt."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose, fields, whole_number
from quiltsolve.patchwork.analysis import automa
from quiltsolve.patchwork.analysis.best_move import read_move_limit, read_settings
from quiltsolve.patchwork.analysis.candidate import OUTCOMES, Candidate, candidate_of
from quiltsolve.patchwork.analysis.grading import NOISE, grade
from quiltsolve.patchwork.analysis.named_moves import read_choice
from quiltsolve.patchwork.draw.names import decision_name, move_in_words
from quiltsolve.patchwork.engine.engine import Engine, borrowed_engine
from quiltsolve.patchwork.engine.results import Choice
from quiltsolve.patchwork.game.game import Game, box_in, is_solo, picture_of, table_of
from quiltsolve.patchwork.game.legality import read_legal_move
from quiltsolve.patchwork.game.notation import Move, read_move, write_move
from quiltsolve.patchwork.model.moves import NO_MOVE, decision_of
from quiltsolve.patchwork.model.state import MAX_PLIES
from quiltsolve.patchwork.studies.review.remarks import Remark, points_in_words, read_as, read_remark
from quiltsolve.patchwork.studies.review.review import ALL_PROOFS, DEFAULT_NODES, efforts_of
from quiltsolve.patchwork.studies.review.symmetry import are_alike
from quiltsolve.runtime.limit import Limit

_MENDED = 1 / 3  # of a fault's loss: a move that loses no more than this mends it
_COMPARING = 4  # efforts


class Attempt(NamedTuple):
    """verdict: "good", "bad", or "unknown" if the search ended too soon to say.

    Nothing here gives the answer away, but a good move comes with a `better` one if there is one.
    """

    move: Move
    verdict: str
    text: str
    points_lost: float | None = None
    proven: str | None = None
    better: Move | None = None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """With `must_win`, the good moves are those that provably win.

    Otherwise they are those as good as `best`, or short of it by no more than the `allowance` in points.
    """

    game: Game
    best: Move
    must_win: bool
    why: list[str] = field(default_factory=list)
    played: Move | None = None
    number: int | None = None
    fault: str | None = None
    points_lost: float = 0.0
    allowance: float = 0.0

    @classmethod
    def of(cls, game: Game, remark: Remark | Mapping[str, Any]) -> Self:
        """A fault of a review, to try again. `game` is the whole game, or the position before the move."""
        fault = read_remark(remark, game)
        if not fault.fault:
            raise InputError(f"move {fault.number} is no fault, so there is nothing to mend")
        wrong_patch_too = fault.fault == "placement" and fault.lost_by_choice > 0
        allowance = max(_MENDED * fault.points_lost, (fault.lost_by_choice + NOISE) * wrong_patch_too)
        return cls(
            game=game.at(fault.number - 1),
            best=fault.best,
            must_win=fault.threw_a_win,
            why=fault.why,
            played=fault.move,
            number=fault.number,
            fault=fault.fault,
            points_lost=fault.points_lost,
            allowance=round(allowance, 2),
        )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        optional = ["why", "played", "number", "fault", "points_lost", "allowance", "task", "game_index"]
        given = fields(data, "the exercise", ["game", "best", "must_win"], optional)
        game = Game.from_dict(given["game"])
        if is_solo(game) and game.to_move:
            raise InputError("it is the Automa's turn, so there is no move to find")
        played, number, fault = (given.get(key) for key in ("played", "number", "fault"))
        return cls(
            game=game,
            best=write_move(read_legal_move(table_of(game), given["best"])),
            must_win=read_as(bool, given, "must_win"),
            why=[str(words) for words in read_as(list, given, "why", [])],
            played=None if played is None else write_move(read_legal_move(table_of(game), played)),
            number=None if number is None else whole_number(number, "the move's number", 1, MAX_PLIES),
            fault=None if fault is None else choose(fault, ["choice", "placement"], "fault"),
            points_lost=read_as(float, given, "points_lost", 0.0),
            allowance=read_as(float, given, "allowance", 0.0),
        )

    @property
    def task(self) -> str:
        """What to do, without the answer."""
        who = f"Player {self.game.to_move}"
        if self.played is None:
            return f"{who} to move and win. Only one decision does it."
        was = f"The game went on with {move_in_words(self.played, box_in(self.game))}"
        if self.must_win:
            return f"{who} to move and win. {was}, which loses."
        return f"{who} to move. {was}, which lost {points_in_words(self.points_lost)}. Find a better move."

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "game": self.game.to_dict(), "why": self.why[:], "task": self.task}

    def __str__(self) -> str:
        return f"{self.game}\n\n{self.task}"

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.svg import draw_table

        return draw_table(picture_of(self.game)._replace(status=self.task.partition(". ")[0] + "."))

    def judge(
        self,
        move: str | int,
        seconds: float | None = None,
        *,
        nodes: int | None = None,
        stop: threading.Event | None = None,
    ) -> Attempt:
        """Whether a move solves the exercise. A patch without cells stands for its best placement.

        `seconds` or `nodes` is the effort of a review for one position. A proof may take 50 times that.
        """
        effort = read_move_limit(seconds, nodes, Limit(nodes=DEFAULT_NODES)).restarted(stop)
        state = table_of(self.game)
        choice = read_choice(state, move)
        if choice.move == NO_MOVE:
            if self.fault == "placement" and self.played and choice.decision == (self.played.patch or 0):
                patch = decision_name(self.played, state.circle.box)
                raise InputError(f"name the cells too: the question is where {patch} goes")
            if choice.decision == decision_of(read_move(self.best)):
                choice = Choice.of(read_move(self.best))
        if choice.move != NO_MOVE:  # the review's word on its own two moves stands
            tried = write_move(choice.move)
            if are_alike(state, choice.move, read_move(self.best)):
                return Attempt(
                    tried, "good", "That is the engine's move.", 0.0, OUTCOMES[self.must_win or None]
                )
            if self.played and are_alike(state, choice.move, read_move(self.played)):
                proven = "loss" if self.must_win else None
                return Attempt(tried, "bad", "That is the move of the game.", self.points_lost, proven)
        if is_solo(self.game):
            choices = [Choice.of(read_move(self.best)), choice]
            listed = automa.judged(self.game, efforts_of(effort, _COMPARING), choices)
            tried_one = next(
                it for move, it in listed.items() if choice in (Choice.of(move), Choice(decision_of(move)))
            )
            return self._attempt(listed[choices[0].move], tried_one, None, effort)
        with borrowed_engine(read_settings()) as engine:
            return self._searched(engine, choice, effort)

    def _searched(self, engine: Engine, choice: Choice, effort: Limit) -> Attempt:
        state, wins = table_of(self.game), None
        if self.must_win:
            proof = engine.prove(state, efforts_of(effort, ALL_PROOFS), choice=choice)
            wins, choice = proof.wins, Choice.of(proof.move) if proof.wins else choice
        choices = [Choice.of(read_move(self.best)), choice]
        lines = engine.think(
            state, efforts_of(effort, _COMPARING), choices=choices, remember=self.must_win
        ).lines
        listed = [candidate_of(engine, self.game, line) for line in lines]
        best, tried = sorted(listed, key=lambda each: each.move != self.best)
        return self._attempt(best, tried, wins, effort)

    def _attempt(self, best: Candidate, tried: Candidate, wins: bool | None, effort: Limit) -> Attempt:
        lost, threw_a_win, is_good = grade(best, tried)
        proven = OUTCOMES[wins] or tried.proven
        better = None if is_good else self.best

        if self.must_win and proven == "win":
            return Attempt(tried.move, "good", "That is a proven win.", lost, proven, better)
        if threw_a_win or (self.must_win and proven == "loss"):
            return Attempt(tried.move, "bad", "That is a proven loss.", lost, proven)
        if tried.exact and best.exact and not is_good and tried.win_chance < best.win_chance:
            return Attempt(tried.move, "bad", "That wins less often than the best move.", lost, proven)
        if self.must_win or effort.stopped:
            return Attempt(tried.move, "unknown", "The search ended before it could judge that move.")
        short = points_in_words(lost, best.exact and tried.exact)
        if is_good:
            return Attempt(tried.move, "good", "That is as good as the engine's move.", lost, proven)
        if lost <= self.allowance:
            words = f"That mends the fault, though it is {short} short of the best."
            return Attempt(tried.move, "good", words, lost, proven, better)
        return Attempt(tried.move, "bad", f"That loses {short}.", lost, proven)
