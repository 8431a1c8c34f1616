"""Which achievements a game has earned, or has lost for good."""

from dataclasses import replace

from quiltsolve.quilt.model.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.problem import FreeQuestion
from quiltsolve.quilt.solitaire.game import Game
from quiltsolve.quilt.solvers.play.arguments import boards_for, refute_position
from quiltsolve.quilt.solvers.play.setting import Setting


def checklist(game: Game) -> dict[str, str]:
    """Each achievement that the set allows, as "earned", "lost" or "open". Open is no promise."""
    seen, earned, over = replace(game._position, stacks=None), game.achievements(), game.is_over()
    tiles, states = seen.question.tiles, {}
    for name, goal in ACHIEVEMENTS.items():
        if goal.square and name not in game.goals and not tiles.colours == len(tiles.pips) == goal.square:
            continue
        free = FreeQuestion((goal,), game.rules, tiles)
        position = replace(
            seen, question=free.on(Board(tiles.colours, tiles.colours)) if goal.square else free
        )
        lost = (
            over or refute_position(position) or Setting(position, boards_for(position.question), []).spoilt
        )
        states[name] = "earned" if name in earned else "lost" if lost else "open"
    return states
