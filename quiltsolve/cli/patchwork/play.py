"""`quiltsolve patchwork play`."""

from typing import Annotated, Any

import typer

from quiltsolve.cli.common import AsJson, Seed
from quiltsolve.cli.dialogue import Dialogue, SavedGame, resumes
from quiltsolve.cli.patchwork.options import Edition
from quiltsolve.cli.patchwork.spoken import drawing_candidates, play_spoken
from quiltsolve.files.values import whole_number


class _AgainstEngine(Dialogue):
    command = "patchwork"
    how_to_move = (
        "Type pass, or the cells to cover, such as a1,b1,a2. To have a patch placed for you, type its id, "
        "its price tag (cost/time/income), its slot (first, second, third) or leather."
    )

    def __init__(self, game: Any, path: str | None, as_json: bool, seat: int, level: str) -> None:
        super().__init__(game, path, as_json)
        self._seat, self._level = seat, level
        self.options = f" --seat {seat} --level {level}"

    def picture(self) -> Any:
        return self.game

    def move(self, text: str) -> None:
        with drawing_candidates():
            played = play_spoken(self.game, text)
        if played != text:
            self.say(f"You play {played}.")

    def undo(self) -> None:
        """Back to the player's last turn."""
        earlier = self.game.copy()
        earlier.pop()
        while earlier.to_move != self._seat:
            earlier.pop()
        self.game = earlier

    def hint(self) -> tuple[str, Any]:
        from quiltsolve.patchwork import best_move

        analysis = best_move(self.game, 0.5)
        return analysis.move, analysis

    def reply(self) -> None:
        from quiltsolve.patchwork.analysis.levels import engine_move

        while not self.game.is_over() and self.game.to_move != self._seat:
            self.game.push(engine_move(self.game, self._level))
            self.say(f"The engine plays {self.game.moves[-1]}.")


def play(
    level: Annotated[
        str, typer.Option(metavar="NAME", help="beginner, easy, medium, strong or best; or 1-5.")
    ] = "medium",
    seat: Annotated[int, typer.Option(metavar="0|1", help="Your seat. Player 0 starts.")] = 0,
    path: SavedGame = None,
    edition: Edition = "current",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play against the engine in the terminal."""
    from quiltsolve.patchwork import Game
    from quiltsolve.patchwork.analysis.levels import read_level

    seat, level = whole_number(seat, "the seat", 0, 1), read_level(level)
    going_on = resumes(path, seed is not None or edition != "current")
    game = Game.load(str(path)) if going_on else Game.new(seed, edition=edition)
    _AgainstEngine(game, path, as_json, seat, level).run()
