"""`quiltsolve patchwork play`."""

from typing import Annotated, Any

import typer

from quiltsolve.cli.common import AsJson, Seed
from quiltsolve.cli.dialogue import Dialogue, SavedGame, resumes
from quiltsolve.cli.patchwork.options import Edition
from quiltsolve.cli.patchwork.spoken import drawing_candidates, play_spoken
from quiltsolve.errors import InputError
from quiltsolve.files.values import whole_number


class _AgainstEngine(Dialogue):
    command = "patchwork"
    how_to_move = (
        "Type pass, or the cells to cover, such as a1,b1,a2. To have a patch placed for you, type its id, "
        "its price tag (cost/time/income), its slot (first, second, third) or leather."
    )
    words = Dialogue.words.replace("help", "resign, help")

    def __init__(self, game: Any, path: str | None, as_json: bool, seat: int, level: str) -> None:
        super().__init__(game.with_headers(play={"seat": seat, "level": level}), path, as_json)
        self._seat, self._level = seat, level
        self.how_to_move = f"You are player {seat}, against the level {level}. {self.how_to_move}"

    def is_over(self) -> bool:
        return self.game.is_over() or "resigned" in self.game.headers

    def picture(self) -> Any:
        return self.game

    def move(self, text: str) -> None:
        if "resigned" in self.game.headers:
            raise InputError("the game was resigned; type undo to play on")
        if text.lower() == "resign" and not self.game.is_over():
            self.game = self.game.with_headers(resigned=self._seat)
            return
        with drawing_candidates():
            played = play_spoken(self.game, text)
        if played != text:
            self._announce("You")

    def undo(self) -> None:
        """Back to the player's last turn."""
        if "resigned" in self.game.headers:
            self.game = self.game.with_headers(resigned=None)
            return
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

        while not self.is_over() and self.game.to_move != self._seat:
            self.game.push(engine_move(self.game, self._level))
            self._announce("The engine")

    def _announce(self, who: str) -> None:
        from quiltsolve.patchwork.draw.text import draw_move
        from quiltsolve.patchwork.game.game import box_in

        self.say(draw_move(who, self.game.moves[-1], box_in(self.game)))


def play(
    context: typer.Context,
    level: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="beginner, novice, casual, easy, medium, club, strong, expert or best."
        ),
    ] = "medium",
    seat: Annotated[int, typer.Option(metavar="0|1", help="Your seat. Player 0 starts.")] = 0,
    path: SavedGame = None,
    edition: Edition = "current",
    seed: Seed = None,
    handicap: Annotated[
        int, typer.Option(metavar="N", help="Start with N more buttons; below 0, the engine does.")
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Play against the engine in the terminal. A resumed game keeps its seat and level."""
    from quiltsolve.patchwork import Game
    from quiltsolve.patchwork.analysis.levels import read_level

    if resumes(path, seed is not None or edition != "current" or handicap != 0):
        game = Game.load(str(path))
        saved = game.headers.get("play", {"seat": game.to_move, "level": level})
        seat = seat if _was_typed(context, "seat") else saved["seat"]
        level = level if _was_typed(context, "level") else saved["level"]
    else:
        extra = (max(handicap, 0), max(-handicap, 0))
        game = Game.new(seed, edition=edition, handicap=(extra[1], extra[0]) if seat else extra)
    _AgainstEngine(game, path, as_json, whole_number(seat, "the seat", 0, 1), read_level(level)).run()


def _was_typed(context: typer.Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"
