"""`quiltsolve patchwork play`."""

from typing import Annotated, Any

import typer

from quiltsolve.cli.common import AsJson, Seed
from quiltsolve.cli.dialogue import Dialogue, SavedGame, resumes
from quiltsolve.cli.patchwork.options import Automa, Circle, Deck, Edition
from quiltsolve.cli.patchwork.spoken import drawing_candidates, play_spoken, told_moves
from quiltsolve.errors import InputError
from quiltsolve.files.values import whole_number


class _Opposed(Dialogue):
    """The person has one seat, and may resign."""

    command = "patchwork"
    how_to_move = (
        "Type pass, or the cells to cover, such as a1,b1,a2. To have a patch placed for you, type its id, "
        "its price tag (cost/time/income), its slot (first, second, third) or leather."
    )
    words = Dialogue.words.replace("help", "resign, help")
    _seat = 0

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
        before = len(self.game.moves)
        with drawing_candidates():
            play_spoken(self.game, text)
        self.say(*told_moves(self.game, before, "You", as_typed=[text]))

    def undo(self) -> None:
        if "resigned" in self.game.headers:
            self.game = self.game.with_headers(resigned=None)
            return
        typed = [at for at, mover in enumerate(self.game.movers) if self._types_for(mover)]
        if not typed:
            raise InputError("there is no move to take back")
        self.game = self.game.at(typed[-1])

    def _types_for(self, seat: int) -> bool:
        return seat == self._seat

    def hint(self) -> tuple[str, Any]:
        from quiltsolve.patchwork import best_move

        analysis = best_move(self.game, 0.5)
        return analysis.move, analysis


class _AgainstEngine(_Opposed):
    def __init__(self, game: Any, path: str | None, as_json: bool, seat: int, level: str) -> None:
        super().__init__(game.with_headers(play={"seat": seat, "level": level}), path, as_json)
        self._seat, self._level = seat, level
        self.how_to_move = f"You are player {seat}, against the level {level}. {self.how_to_move}"

    def reply(self) -> None:
        from quiltsolve.patchwork.analysis.levels import engine_move

        while not self.is_over() and self.game.to_move != self._seat:
            self.game.push(engine_move(self.game, self._level))
            self.say(*told_moves(self.game, len(self.game.moves) - 1, "The engine"))


class _AgainstAutoma(_Opposed):
    """At a mirrored table the person types the Automa's cards too."""

    def __init__(self, game: Any, path: str | None, as_json: bool, mirror: bool) -> None:
        super().__init__(game.with_headers(mirrored=True) if mirror else game, path, as_json)
        self._is_mirrored = self.game.headers.get("mirrored", False)
        self.how_to_move = f"You are player 0, against the Automa. {self.how_to_move}"
        if self._is_mirrored:
            self.how_to_move += " On its turn, type the number of the card that turned up."
            if game.automa.deck == "tactical":
                self.how_to_move += " Say what the back of the next card shows, as in: budget 4."

    def _types_for(self, seat: int) -> bool:
        return seat == self._seat or self._is_mirrored

    def move(self, text: str) -> None:
        super().move(f"card:{text}" if self.game.to_move and text.isdecimal() else text)

    def reply(self) -> None:
        if not self._is_mirrored and not self.is_over():
            before = len(self.game.moves)
            self.game.deal()
            self.say(*told_moves(self.game, before, "You"))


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
    circle: Circle = None,
    automa: Automa = None,
    deck: Deck = None,
    mirror: Annotated[
        bool, typer.Option("--mirror", help="The Automa's cards turn up at a real table, and you name them.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play against the engine or the Automa in the terminal. A resumed game keeps its seat and level."""
    from quiltsolve.patchwork import Game
    from quiltsolve.patchwork.analysis.levels import read_level

    is_chosen = (seed, circle, automa, deck, edition, handicap) != (None, None, None, None, "current", 0)
    if resumes(path, is_chosen):
        game = Game.load(str(path))
        saved = game.headers.get("play", {"seat": game.to_move, "level": level})
        seat = seat if _was_typed(context, "seat") else saved["seat"]
        level = level if _was_typed(context, "level") else saved["level"]
    else:
        extra = (max(handicap, 0), max(-handicap, 0))
        extra = (extra[1], extra[0]) if seat else extra
        with drawing_candidates():
            game = Game.new(seed, circle=circle, edition=edition, handicap=extra, automa=automa, deck=deck)
    if game.automa:
        if _was_typed(context, "level") or (_was_typed(context, "seat") and seat != 0):
            raise InputError("against the Automa you are player 0, and --automa gives its level")
        _AgainstAutoma(game, path, as_json, mirror).run()
    elif mirror:
        raise InputError("--mirror is for the Automa's cards, so it needs a game with --automa")
    else:
        _AgainstEngine(game, path, as_json, whole_number(seat, "the seat", 0, 1), read_level(level)).run()


def _was_typed(context: typer.Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"
