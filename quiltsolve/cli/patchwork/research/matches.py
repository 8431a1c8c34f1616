"""The commands that measure players."""

from collections import Counter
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
)
from quiltsolve.cli.patchwork.options import Edition, Svg
from quiltsolve.cli.patchwork.research.runs import (
    SamePlayers,
    keywords,
    stop_on_signals,
)
from quiltsolve.files.outputs import Outputs

Player = Annotated[
    str, typer.Argument(metavar="PLAYER", help="Such as greedy or mcts:time=1.", show_default=False)
]
Time = Annotated[float | None, typer.Option(metavar="S", help="Seconds a move.  [default: 0.1]")]
Games = Annotated[int, typer.Option(metavar="N", help="For two players; even, as a circle is played twice.")]
Sprt = Annotated[
    tuple[float, float] | None,
    typer.Option(
        metavar="ELO0 ELO1", help="Stop once it is clear which of these gains the first player has."
    ),
]
SprtMargin = Annotated[
    tuple[float, float] | None,
    typer.Option(metavar="LOW HIGH", help="The same for two mean margins in points; it takes fewer games."),
]
Out = Annotated[str | None, typer.Option(metavar="FILE", help="Append results here; resume from it.")]
Starts = Annotated[
    list[str] | None,
    typer.Option("--from", metavar="GAME", help="Start from this position; give it again for more."),
]


def _match_options(context: typer.Context) -> dict[str, Any]:
    """The keywords for `match` or `tournament`. Games and edition that are not typed follow the starts."""
    from quiltsolve.patchwork import Game

    given = context.params
    options = keywords(context, "first", "second", "players", "svg", "games", "edition")
    options["starts"] = [Game.load(path) for path in given["starts"]] if given["starts"] else None
    for name in ("games", "edition"):
        if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
            options[name] = given[name]
    options.setdefault("games", 2 * len(given["starts"] or ()) or given["games"])
    return options


def _outputs(context: typer.Context, players: list[str]) -> Outputs:
    from quiltsolve.patchwork.lab.players.entrants import files_read_by

    given = context.params
    reads = [*(given["starts"] or ()), *(path for player in players for path in files_read_by(player))]
    return Outputs({"--out": given["out"], "--svg": given.get("svg")}, reads=reads, as_json=given["as_json"])


def _show_under_heading(text: str) -> None:
    from rich.text import Text

    heading, *rest = text.splitlines()
    show(Text(heading, "bold"), *rest)


def match(
    context: typer.Context,
    first: Player,
    second: Player,
    games: Games = 100,
    time: Time = None,
    nodes: Nodes = None,
    sprt: Sprt = None,
    sprt_margin: SprtMargin = None,
    starts: Starts = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    same_players: SamePlayers = False,
    edition: Edition = "current",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a match between two players.

    A PLAYER is random, greedy or a level such as easy; classic, alphabeta or mcts, with options as in
    alphabeta:time=0.4,threads=2,weights=FILE; python:FILE.py:NAME for a function; "program:COMMAND" for a
    program that speaks the engine protocol; or "codingame:COMMAND" for a CodinGame bot.
    """
    with stop_on_signals() as stop:
        from quiltsolve import patchwork

        _outputs(context, [first, second])
        options, wins = _match_options(context), Counter[int]()
        with progress("Games", options["games"]) as update:

            def report(result: patchwork.MatchGame) -> None:
                wins[result.winner] += 1
                update(wins.total(), f"({wins[0]} to {wins[1]})")

            played = patchwork.match(first, second, **options, report=report, stop=stop)
        print_json(played.to_dict()) if as_json else _show_under_heading(str(played))


def tournament(
    context: typer.Context,
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER...", help="Two or more.", show_default=False)
    ],
    games: Games = 100,
    time: Time = None,
    nodes: Nodes = None,
    sprt: Sprt = None,
    sprt_margin: SprtMargin = None,
    starts: Starts = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    same_players: SamePlayers = False,
    edition: Edition = "current",
    seed: Seed = None,
    svg: Svg = None,
    as_json: AsJson = False,
) -> None:
    """Play a match between every two players, and rate them.

    A PLAYER is written as for match.
    """
    with stop_on_signals() as stop:
        from quiltsolve import patchwork

        outputs = _outputs(context, players)
        options, pairings = _match_options(context), len(players) * (len(players) - 1) // 2
        numbers: list[int] = []
        with progress("Games", options["games"] * pairings) as update:

            def report(result: patchwork.MatchGame) -> None:
                numbers.append(result.number)
                update(len(numbers), "")

            played = patchwork.tournament(players, **options, report=report, stop=stop)
        if as_json:
            print_json(played.to_dict())
        elif not outputs.quiet:
            _show_under_heading(str(played))
        outputs.write({"--svg": played.to_svg})  # last, so that a full disk does not cost the result
