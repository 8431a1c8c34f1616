"""The `quiltsolve patchwork` commands for programs and for many games."""

import contextlib
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterator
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
    takes_output,
)
from quiltsolve.cli.patchwork.options import Edition, Svg
from quiltsolve.errors import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.values import choose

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
Out = Annotated[str | None, typer.Option(metavar="FILE", help="Append results here; resume from it.")]
Starts = Annotated[
    list[str] | None,
    typer.Option("--from", metavar="GAME", help="Start from this position; give it again for more."),
]

_TERMINATED = 128 + signal.SIGTERM
_CODINGAME_SECONDS = 0.08  # of the 0.1 that it allows


@contextlib.contextmanager
def _stop_on_signals() -> Iterator[threading.Event]:
    """An event that Ctrl-C or SIGTERM sets. After SIGTERM the command exits as a terminated one does."""
    terminated = threading.Event()

    def terminate(*_: object) -> None:
        terminated.set()
        stop.set()

    with stop_on_ctrl_c() as stop:
        before = signal.signal(signal.SIGTERM, terminate)
        try:
            yield stop
        finally:
            signal.signal(signal.SIGTERM, before)
    if terminated.is_set():
        raise typer.Exit(_TERMINATED)


def _match_options(context: typer.Context) -> dict[str, Any]:
    """The keywords for `match` or `tournament`. Games and edition that are not typed follow the starts."""
    from quiltsolve.patchwork import Game

    given = context.params
    options = {name: given[name] for name in ("nodes", "sprt", "workers", "scheduler", "out", "seed")}
    options["seconds"] = given["time"]
    options["starts"] = [Game.load(path) for path in given["starts"]] if given["starts"] else None
    for name in ("games", "edition"):
        if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
            options[name] = given[name]
    options.setdefault("games", 2 * len(given["starts"] or ()) or given["games"])
    return options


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
    starts: Starts = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    edition: Edition = "current",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a match between two players.

    A PLAYER is random, greedy, classic, alphabeta or mcts, with options as in
    alphabeta:time=0.4,threads=2,weights=FILE; or "program:COMMAND" for one that speaks the engine protocol,
    or "codingame:COMMAND" for a CodinGame bot.
    """
    with _stop_on_signals() as stop:
        from quiltsolve import patchwork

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
    starts: Starts = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    edition: Edition = "current",
    seed: Seed = None,
    svg: Svg = None,
    as_json: AsJson = False,
) -> None:
    """Play a match between every two players, and rate them.

    A PLAYER is written as for match.
    """
    svg_takes_output = takes_output({"--svg": svg}, as_json)
    with _stop_on_signals() as stop:
        from quiltsolve import patchwork

        options, pairings = _match_options(context), len(players) * (len(players) - 1) // 2
        numbers: list[int] = []
        with progress("Games", options["games"] * pairings) as update:

            def report(result: patchwork.MatchGame) -> None:
                numbers.append(result.number)
                update(len(numbers), "")

            played = patchwork.tournament(players, **options, report=report, stop=stop)
        if as_json:
            print_json(played.to_dict())
        elif not svg_takes_output:
            _show_under_heading(str(played))
        if svg:  # last, so that a bad path does not cost the result
            write_atomically(svg, played.to_svg())


def selfplay(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Write the shards here; resume from them.")],
    games: Annotated[int, typer.Option(metavar="N", help="Games in all.")] = 1000,
    player: Annotated[
        str, typer.Option(metavar="NAME", help="alphabeta or mcts, as for match.")
    ] = "alphabeta",
    time: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds a move, in place of nodes.")
    ] = None,
    nodes: Annotated[int | None, typer.Option(metavar="N", help="Nodes a move.  [default: 1000]")] = None,
    explore: Annotated[
        float, typer.Option(metavar="SHARE", help="Draw this share of moves from the four best.")
    ] = 0.0,
    workers: Workers = None,
    scheduler: Scheduler = None,
    edition: Edition = "current",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Write the engine's games against itself as a data set."""
    with _stop_on_signals() as stop:
        from quiltsolve import patchwork

        with progress("Games", games) as update:
            written = patchwork.selfplay(
                folder,
                games=games,
                player=player,
                seconds=time,
                nodes=nodes,
                explore=explore,
                edition=edition,
                seed=seed,
                workers=workers,
                scheduler=scheduler,
                report=lambda done: update(done, ""),
                stop=stop,
            )
        print_json(written.to_dict()) if as_json else show(str(written))


def train(
    out: Annotated[str, typer.Argument(metavar="WEIGHTS", help="The file to write after each round.")],
    start: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Go on from these weights.")
    ] = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="Rounds of playing and fitting.")] = 160,
    games: Annotated[int, typer.Option(metavar="N", help="Games a round.")] = 3000,
    nodes: Annotated[int, typer.Option(metavar="N", help="Nodes a move.")] = 150,
    rate: Annotated[float, typer.Option(metavar="R", help="The first round's learning rate.")] = 0.003,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the circles and the first weights.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Fit the evaluation by self-play."""
    from quiltsolve import patchwork

    with _stop_on_signals() as stop, progress("Rounds", rounds) as update:
        training = patchwork.train(
            out,
            start=start,
            rounds=rounds,
            games=games,
            nodes=nodes,
            rate=rate,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            report=lambda done, error: update(done, f"(error {error:.2f})"),
            stop=stop,
        )
    if as_json:
        print_json(training.to_dict())
    else:
        show(f"Wrote {out} after {training.rounds} of {rounds} rounds.")


def engine(
    protocol: Annotated[
        str, typer.Option(metavar="NAME", help="json, or codingame to play as its bots do.")
    ] = "json",
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="For codingame: who plays.  [default: alphabeta]")
    ] = None,
    time: Annotated[
        float | None, typer.Option(metavar="S", help="For codingame: seconds a move.  [default: 0.08]")
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(metavar="N", help="For codingame: nodes a move instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Answer another program's requests for moves."""
    from quiltsolve import patchwork
    from quiltsolve.patchwork.lab import codingame
    from quiltsolve.patchwork.lab.protocol import answer, read_requests

    if choose(protocol, ["json", "codingame"], "protocol") == "codingame":
        seconds = _CODINGAME_SECONDS if time is None and nodes is None else time
        bot = patchwork.player(player or "alphabeta", seconds=seconds, nodes=nodes)
        lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
        for line in codingame.play_as_bot(lines, bot):
            print(line, flush=True)
    elif (player, time, nodes) != (None, None, None):
        raise InputError(
            "--player, --time and --nodes go with --protocol codingame; a JSON request has its own"
        )
    else:
        for request in read_requests(sys.stdin.buffer):
            with stop_on_ctrl_c() as stop:
                print_json(answer(request, stop))
