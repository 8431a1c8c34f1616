"""The `quiltsolve quilt` commands for the game with its stacks: deal, hint, odds and play."""

from typing import Annotated, Any

import typer

from quiltsolve.cli.common import (
    AsJson,
    Nodes,
    Scheduler,
    Seed,
    Workers,
    print_json,
    progress,
    show,
    stop_on_ctrl_c,
)
from quiltsolve.cli.dialogue import Dialogue, SavedGame, resumes
from quiltsolve.cli.quilt.options import (
    Achievements,
    Conditions,
    Corners,
    DealFile,
    Neighbours,
    Shape,
    Tiles,
    TilesOrDeal,
    Wrap,
    goals_of,
)


def deal(tiles: Tiles = "nestortiles", seed: Seed = None, as_json: AsJson = False) -> None:
    """Shuffle, and print the deal's file."""
    from quiltsolve.quilt import Deal

    print_json(Deal.new(tiles, seed).to_dict())


def hint(
    path: Annotated[str, typer.Argument(metavar="GAME", help="A game file, or - for standard input.")],
    time: Annotated[float | None, typer.Option(metavar="S", help="Seconds to think.")] = None,
    nodes: Nodes = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Find the best stitch, without a look at the face-down tiles."""
    from quiltsolve import quilt

    game = quilt.Game.load(path)
    with stop_on_ctrl_c() as stop:
        advice = quilt.hint(game, seconds=time, nodes=nodes, seed=seed, stop=stop)
    print_json(advice.to_dict()) if as_json else show(f"Stitch {advice.move}.", "", game, "", advice.reason)


def odds(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: Tiles = "nestortiles",
    shape: Shape = None,
    conditions: Conditions = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="The most deals.  [default: 100, or all of up to 1,500]")
    ] = None,
    nodes: Annotated[int, typer.Option(metavar="N", help="The effort of each hint.")] = 8000,
    time_limit: Annotated[float, typer.Option(metavar="S", help="Seconds to decide each deal.")] = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Measure how many deals can be won, and how many the hints win."""
    from quiltsolve import quilt

    with stop_on_ctrl_c() as stop, progress("Deals", games) as update:
        found = quilt.odds(
            goals_of(achievements, conditions),
            rules=quilt.Rules(neighbours=neighbours, wrap=wrap, corners=corners),
            tiles=tiles,
            shape=shape,
            games=games,
            nodes=nodes,
            time_limit=time_limit,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            report=lambda so_far: update(so_far.games, f"({so_far.won} won)"),
            stop=stop,
        )
    print_json(found.to_dict()) if as_json else show(str(found))


class _Solitaire(Dialogue):
    command = "quilt"
    how_to_move = (
        "Type the first tile, such as C4, then moves such as: B3 right of C4, or for short: b3 r c4."
    )

    def picture(self) -> Any:
        return self.game

    def move(self, text: str) -> None:
        could = self.game.could_turn_up(text)
        self.game.push(text, self.ask(f"Which tile turned up ({', '.join(could)})? ") if could else None)

    def undo(self) -> None:
        self.game.pop()

    def hint(self) -> tuple[str, Any]:
        from quiltsolve import quilt

        advice = quilt.hint(self.game)
        return str(advice.move), str(advice)


def play(
    achievements: Achievements = None,
    neighbours: Neighbours = "one",
    wrap: Wrap = False,
    corners: Corners = False,
    tiles: TilesOrDeal = None,
    shape: Shape = None,
    conditions: Conditions = None,
    deal: DealFile = None,
    path: SavedGame = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play in the terminal, with these achievements and conditions as goals."""
    from quiltsolve.quilt import Deal, Game, Rules

    rules = Rules(neighbours=neighbours, wrap=wrap, corners=corners)
    if resumes(path, any([achievements, conditions, rules != Rules(), tiles, shape, deal, seed is not None])):
        game = Game.load(str(path))
    else:
        dealt = None if deal is None else Deal.load(deal)
        game = Game.new(
            goals_of(achievements, conditions), rules=rules, tiles=tiles, shape=shape, deal=dealt, seed=seed
        )
    _Solitaire(game, path, as_json).run()
