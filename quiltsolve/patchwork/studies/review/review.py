"""`review`: what each move of a game lost, and where the game was won and lost.

Each position gets one search, in which the move played and the best move of each decision are deepened
side by side. More goes to two places. The ending is walked backwards to prove who wins, for each proof
shortens the one before it. And a move at which the win chance jumps is searched again for longer.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.patchwork.analysis.best_move import read_move_limit, read_settings
from quiltsolve.patchwork.analysis.candidate import OUTCOMES, Candidate, candidate_of, chance_of
from quiltsolve.patchwork.analysis.grading import CLEARLY, grade
from quiltsolve.patchwork.analysis.named_moves import every_decision
from quiltsolve.patchwork.analysis.why import compare
from quiltsolve.patchwork.engine.engine import Engine, borrowed_engine
from quiltsolve.patchwork.engine.results import Choice, RootMove
from quiltsolve.patchwork.game.game import Game, game_at, is_solo, state_of
from quiltsolve.patchwork.game.notation import Move, read_move, write_move
from quiltsolve.patchwork.model.moves import decision_of
from quiltsolve.patchwork.model.state import play, spaces_left
from quiltsolve.patchwork.studies.review import automa
from quiltsolve.patchwork.studies.review.reasons import decision_or_placement
from quiltsolve.patchwork.studies.review.remarks import Remark, Review, read_remark
from quiltsolve.patchwork.studies.review.symmetry import Orientation, are_alike
from quiltsolve.runtime.limit import Limit
from quiltsolve.runtime.progress import read_report

DEFAULT_NODES = 80_000  # a count and not a time, so that a game always gets the same review
QUICK_NODES = 40_000  # for the web page

# Efforts, as multiples of one position's search.
ALL_PROOFS, _OTHER_PLACEMENTS = 50, 10
_SECOND_LOOK, _SECOND_LOOKS = 4, 7

_SHARE_FOR_ONE_PROOF = 0.85  # of the effort that is left: after a failure the next ones mostly fail too
_ENDING = 56  # spaces left, for both tokens together; before that no proof is tried
_JUMP = 0.12  # of win chance


def review(
    game: Game,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    report: Callable[[Remark], None] | None = None,
    stop: threading.Event | None = None,
) -> Review:
    """Judge every move. `seconds` or `nodes` is for one position; a whole game takes about 100 times that.

    `report` is called with each `Remark` as it is made, in the order of the moves.
    """
    report = read_report(report)
    if not isinstance(game, Game) or not game.moves:
        raise InputError("a review needs a game with at least one move")
    effort, remarks = read_move_limit(seconds, nodes, Limit(nodes=DEFAULT_NODES)).restarted(stop), []
    if is_solo(game):
        chances = []
        for chance, remark in automa.remarks_on(game, effort):
            chances.append(chance)
            remarks.append(remark)
            report(remark)
        return Review(moves=remarks, start_chance=[*chances, 0.5][0], _game=game.copy())
    with borrowed_engine(read_settings()) as engine:
        reviewer = _Reviewer(engine, game, effort)
        for remark in reviewer.remarks():
            remarks.append(remark)
            report(remark)
    return Review(moves=remarks, start_chance=reviewer.start_chance, _game=game.copy())


def look_again(
    game: Game,
    remark: Remark | Mapping[str, Any],
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    stop: threading.Event | None = None,
) -> tuple[Remark, list[Candidate]]:
    """Search one position of a review anew, keeping its proofs. Returns a new remark, and its moves.

    Its best move comes first, and then the move played and each decision's best, by their margins.
    """
    old = read_remark(remark, game)
    limit = read_move_limit(seconds, nodes, Limit(nodes=_SECOND_LOOK * DEFAULT_NODES)).restarted(stop)
    if len(game.moves) < old.number:
        game = game.copy()
        game.push(old.move)
    if is_solo(game):
        if old.luck is not None:
            raise InputError(f"move {old.number} is the Automa's, so there is no better one to look for")
        return automa.on_move(game, old.number - 1, limit)
    with borrowed_engine(read_settings()) as engine:
        return _Reviewer(engine, game, limit).look_again(old)


def efforts_of(effort: Limit, times: float) -> Limit:
    if effort.nodes:
        return Limit(stop=effort.stop, nodes=max(round(times * effort.nodes), 1))
    return Limit(times * effort.seconds, effort.stop)


class _Reviewer:
    """Position `at` is the one before move `at`, both counted from 0, with its quilts turned."""

    def __init__(self, engine: Engine, game: Game, effort: Limit) -> None:
        self._engine, self._effort, self._game = engine, effort, game
        moves = [read_move(move) for move in game.moves]
        self._turn = Orientation(state_of(game.at(0)), moves, game.movers)
        self._played = list(map(self._turn.move, moves, game.movers))
        self._states = [self._turn.state(state_of(game.at(at))) for at in range(len(moves) + 1)]
        self._winners = [*(None for _ in self._played), game.winner()]  # the seat, wherever it is proven
        self._winning_moves: dict[int, list[int]] = defaultdict(list)
        self._lines: dict[int, list[RootMove]] = {}  # the best first
        self._second_looks: set[int] = set()
        self.start_chance = 0.5

    def remarks(self) -> Iterator[Remark]:
        chance = None
        for at in range(len(self._played)):
            for each in range(at, min(at + 2, len(self._played))):  # a remark needs the next position too
                self._study(each)
            if self._effort.stopped:
                return
            if chance is None:
                chance = self.start_chance = self._position_chance(at)
            remark = self._remark(at, chance)
            chance = remark.win_chance
            yield remark

    def look_again(self, old: Remark) -> tuple[Remark, list[Candidate]]:
        at, seat = old.number - 1, old.player
        best = self._turn.move(read_move(old.best), seat)
        if old.after:
            self._winners[at + 1] = seat if old.after == "win" else 1 - seat
        if old.threw_a_win and old.fault == "placement" and old.best_placement != old.move:
            self._note(at, True, self._turn.move(read_move(old.best_placement), seat))
        if old.before:
            self._note(at, old.before == "win", self._played[at] if old.after == "win" else best)
        self._search(at, 1, also=best)
        first = self._best(at)
        lines = {
            line.moves[0]: line
            for line in [first, *sorted(self._known(at), key=lambda line: line.margin, reverse=True)]
        }
        listed = [
            candidate_of(self._engine, self._game.at(at), self._turned_back(at, line))
            for line in lines.values()
        ]
        return replace(
            self._remark(at, 0.5), win_chance=old.win_chance, changed_mind=old.changed_mind
        ), listed

    def _turned_back(self, at: int, line: RootMove) -> RootMove:
        state, moves = self._states[at], []
        for move in line.moves:
            moves.append(self._turn.move_back(move, state.seat))
            state = play(state, move)
        return line._replace(moves=moves)

    def _shown(self, at: int, line: RootMove) -> Move:
        return write_move(self._turn.move_back(line.moves[0], self._states[at].seat))

    def _study(self, at: int) -> None:
        """Search a position, and the next one too, which may cast doubt on it."""
        for each in range(at, min(at + 2, len(self._played))):
            if each in self._lines or self._effort.stopped:
                continue
            if spaces_left(self._states[each]) <= _ENDING:
                self._study_ending(each)
            else:
                self._search(each, 1)
        self._look_again_at_a_jump(at)

    def _look_again_at_a_jump(self, at: int, remember: bool = False) -> None:
        """Search for longer if the move seems to lose much, or if the next position's search disagrees."""
        if self._effort.stopped or self._winners[at] is not None:
            return
        played = self._chance(at, self._own(at))
        for each in (at + 1, at):
            if each in self._lines and abs(self._position_chance(each) - played) >= _JUMP:
                for doubted in range(each, at - 1, -1):
                    self._look_again(doubted, remember)
                return

    def _look_again(self, at: int, remember: bool) -> None:
        is_new = self._winners[at] is None and at not in self._second_looks
        if is_new and len(self._second_looks) < _SECOND_LOOKS:
            self._second_looks.add(at)
            self._search(at, _SECOND_LOOK, remember)

    def _study_ending(self, first: int) -> None:
        """Go backwards twice: to prove who wins, and then to find the margins."""
        backwards = range(len(self._played) - 1, first - 1, -1)
        self._engine.prove(self._states[backwards[0]], Limit(nodes=1))  # a compile must not use up the effort
        left = float(ALL_PROOFS)
        for at in backwards:
            if self._winners[at + 1] == self._states[at].seat:
                self._note(at, True, self._played[at])
            elif left >= 1 and not self._effort.stopped:
                limit = efforts_of(self._effort, _SHARE_FOR_ONE_PROOF * left)
                proof = self._engine.prove(self._states[at], limit, remember=True)
                self._note(at, proof.wins, proof.move)
                left -= _SHARE_FOR_ONE_PROOF * left * limit.share_spent(proof.nodes)
        for at in backwards:
            seat = self._states[at].seat
            threw_a_win = self._wins(at, seat) and self._wins(at + 1, 1 - seat)
            if not self._effort.stopped:
                if threw_a_win:
                    self._try_other_placements(at)
                self._search(at, _SECOND_LOOK if threw_a_win else 1, remember=True)
                self._look_again_at_a_jump(at, remember=True)

    def _try_other_placements(self, at: int) -> None:
        """If the patch of a losing move wins in another place, the decision was not at fault."""
        choice = Choice(decision_of(self._played[at]))
        limit = efforts_of(self._effort, _OTHER_PLACEMENTS)
        proof = self._engine.prove(self._states[at], limit, choice=choice, remember=True)
        if proof.wins:
            self._note(at, True, proof.move)

    def _note(self, at: int, wins: bool | None, move: int) -> None:
        """Keep what is proven of a position: whether its mover wins, and if so by which move."""
        seat = self._states[at].seat
        if wins is not None:
            self._winners[at] = seat if wins else 1 - seat
        if wins:
            self._winning_moves[at].append(self._as_played(at, move))

    def _as_played(self, at: int, move: int) -> int:
        """A mirror image of the move played is that move: their searches can differ only by noise."""
        return self._played[at] if are_alike(self._states[at], move, self._played[at]) else move

    def _search(self, at: int, efforts: float, remember: bool = False, also: int | None = None) -> None:
        state, played = self._states[at], self._played[at]
        if self._winners[at + 1] == state.seat:
            self._note(at, True, played)
        named = [Choice.of(move) for move in (played, *self._winning_moves[at], also) if move is not None]
        choices = list(dict.fromkeys([*named, *every_decision(state)]))
        result = self._engine.think(
            state, efforts_of(self._effort, efforts), choices=choices, remember=remember
        )
        self._lines[at] = [
            line for line in result.lines if self._as_played(at, line.moves[0]) == line.moves[0]
        ]
        self._note(at, result.wins, result.lines[0].moves[0])

    def _wins(self, at: int, seat: int) -> bool | None:
        return None if self._winners[at] is None else self._winners[at] == seat

    def _known(self, at: int) -> list[RootMove]:
        """The lines of a position, with all that the proofs say of them."""
        seat, lines = self._states[at].seat, []
        for line in self._lines[at]:
            if self._wins(at, seat) is False:
                line = line._replace(wins=False)
            elif line.moves[0] in self._winning_moves[at]:
                line = line._replace(wins=True)
            elif line.moves[0] == self._played[at] and self._winners[at + 1] is not None:
                line = line._replace(wins=self._wins(at + 1, seat))
            lines.append(line)
        return lines

    def _own(self, at: int) -> RootMove:
        return next(line for line in self._known(at) if line.moves[0] == self._played[at])

    def _best(self, at: int) -> RootMove:
        """The played move, unless another is better.

        A move that is proven to lose is not blamed for that alone, as the others may lose too.
        """
        lines, own = self._known(at), self._own(at)
        winning = [line for line in lines if line.wins]
        unproven = [line for line in lines if line.wins is None]
        if own.wins:
            rivals = [own, *winning, *(line for line in unproven if line.points >= own.points + CLEARLY)]
        else:
            rivals = winning or [own, *(unproven or lines)]
        return max(rivals, key=lambda line: line.points)

    def _chance(self, at: int, line: RootMove) -> float:
        """Player 0's."""
        state = self._states[at]
        chance = chance_of(self._engine, state, line)
        return round(1 - chance if state.seat else chance, 3)

    def _position_chance(self, at: int) -> float:
        return self._chance(at, self._best(at)._replace(wins=self._wins(at, self._states[at].seat)))

    def _remark(self, at: int, chance_before: float) -> Remark:
        seat, own, best = self._states[at].seat, self._own(at), self._best(at)
        decision = decision_of(self._played[at])
        twins = [line for line in self._known(at) if decision_of(line.moves[0]) == decision]
        twin = max(twins, key=lambda line: (bool(line.wins), line.margin, line == own))
        position = game_at(self._states[at], self._game.edition)
        better, played = (candidate_of(self._engine, position, line) for line in (best, own))
        lost, threw_a_win, is_good = grade(better, played)
        by_placement = min(max(twin.margin - own.margin, 0), lost)
        misplaced = twin.wins if threw_a_win else 2 * by_placement > lost
        fault = None if is_good else "placement" if misplaced else "choice"
        chance_lost = self._chance_lost(at, best, own)

        if own.wins is None and at + 1 in self._lines:  # the next position's search has seen further
            chance = self._position_chance(at + 1)
        else:
            chance = self._chance(at, own)
        drop = chance - chance_before if seat else chance_before - chance  # for the mover
        pinned = fault is not None and 0 < drop <= 2 * chance_lost
        remark = Remark(
            number=at + 1,
            player=seat,
            move=self._shown(at, own),
            best=self._shown(at, best),
            best_placement=self._shown(at, twin),
            space=self._states[at].mover.time,
            points_lost=lost,
            lost_by_choice=round(lost - by_placement, 2),
            lost_by_placement=round(by_placement, 2),
            chance_lost=chance_lost,
            fault=fault,
            win_chance=chance,
            exact=all(line.exact for line in self._lines[at]),
            before=OUTCOMES[self._wins(at, seat)],
            after=OUTCOMES[own.wins],
            changed_mind=abs(drop) >= _JUMP and not pinned,
            _box=self._states[at].circle.box,
        )
        if better.move == played.move:
            return remark
        if not fault:
            return replace(remark, why=[replace(remark, changed_mind=False).text])
        why, ledger, _ = compare(self._engine, self._states[at], better, played, (remark.best, remark.move))
        why += decision_or_placement(state_of(self._game.at(at)), remark)
        return replace(remark, why=why, ledger=ledger)

    def _chance_lost(self, at: int, best: RootMove, own: RootMove) -> float:
        """A proof is compared with a proof, and an estimate with an estimate."""
        if own.wins:
            return 0.0
        if best.wins is None or own.wins is None:
            best, own = best._replace(wins=None), own._replace(wins=None)
        state = self._states[at]
        return round(max(chance_of(self._engine, state, best) - chance_of(self._engine, state, own), 0), 3)
