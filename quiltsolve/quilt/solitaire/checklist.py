"""Which achievements a game under way has lost for good."""

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.solitaire.arguments import boards_for, refute_position


def lost_for_good(game: Problem) -> dict[str, bool]:
    """For each achievement that the set allows, whether the quilt rules it out, whatever turns up."""
    from quiltsolve.quilt.solvers.solitaire.setting import Setting

    tiles, lost = game.tiles, {}
    for name, goal in ACHIEVEMENTS.items():
        if goal.square and goal not in game.goals and not tiles.colours == len(tiles.pips) == goal.square:
            continue
        problem = Problem(tiles, game.rules, (goal,), laid=game.laid)
        if goal.square:
            problem = problem.on(Board(tiles.colours, tiles.colours))
        lost[name] = bool(refute_position(problem)) or Setting(problem, boards_for(problem), []).spoilt
    return lost
