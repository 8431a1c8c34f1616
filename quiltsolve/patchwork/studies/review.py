"""`review`: what each move of a game lost against the engine's choice, and why."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from quiltsolve.errors import InputError
from quiltsolve.patchwork.engine.best_move import best_move, read_move_limit
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.game.notation import Move
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.studies.remarks import Remark, Review
from quiltsolve.runtime.limit import Limit

DEFAULT_SECONDS = 0.12
_NOISE = 0.5  # points; searches of two equal moves differ by about this much
QUICK_SECONDS = 0.05


class _Worth(NamedTuple):
    margin: float
    chance: float
    exact: bool


def review(
    game: Game,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    report: Callable[[Remark], None] | None = None,
    stop: threading.Event | None = None,
) -> Review:
    """Judge every move. `seconds` or `nodes` is for each search, and a move takes up to four.

    The move played, the engine's, and the engine's placement of the same patch are each judged by a
    search of the position after them, so that they compare fairly.
    """
    if not isinstance(game, Game) or not game.moves:
        raise InputError("a review needs a game with at least one move")
    limit = read_move_limit(seconds, nodes, Limit(DEFAULT_SECONDS))
    seconds = None if limit.nodes else limit.seconds
    table, remarks = Game.from_dict({**game.to_dict(), "moves": []}), []

    def worth(move: Move) -> _Worth:
        after = table.copy()
        after.push(move)
        if after.is_over():
            scores = after.scores()
            return _Worth(
                scores[table.to_move] - scores[1 - table.to_move], after.winner() == table.to_move, True
            )
        found = best_move(after, seconds, nodes=limit.nodes, stop=stop)
        if after.to_move == table.to_move:
            return _Worth(found.margin, found.win_chance, found.exact)
        return _Worth(-found.margin, 1 - found.win_chance, found.exact)

    for number, move in enumerate(game.moves, 1):
        analysis = best_move(table, seconds, nodes=limit.nodes, top=ON_OFFER + 1, stop=stop)
        listed = [analysis.move, *(other.move for other in analysis.alternatives)]
        twin = next((other for other in listed if other.patch == move.patch), move)
        worths = {each: worth(each) for each in dict.fromkeys([move, twin, analysis.move])}
        if stop and stop.is_set():
            break
        best = max(worths, key=lambda each: worths[each].margin)
        played, placed = worths[move], max(worths[move].margin, worths[twin].margin)
        choice, placement = worths[best].margin - placed, placed - played.margin
        chance_lost = max(worths[best].chance - played.chance, 0)
        remark = Remark(
            number=number,
            player=table.to_move,
            move=move,
            best=best,
            points_lost=round(choice + placement, 2),
            lost_by_choice=round(choice, 2),
            lost_by_placement=round(placement, 2),
            chance_lost=round(chance_lost, 3),
            fault=None if choice + placement < _NOISE else "choice" if choice >= placement else "placement",
            win_chance=round(float(1 - played.chance if table.to_move else played.chance), 3),
            exact=analysis.exact and all(each.exact for each in worths.values()),
            before=None,
            after=None,
            changed_mind=False,
        )
        remarks.append(remark)
        if report:
            report(remark)
        table.push(move)
    return Review(moves=remarks, start_chance=0.5, _game=game.copy())
