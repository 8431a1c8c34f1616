"""The `quiltsolve patchwork` commands that teach: `review` and `drill`."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from quiltsolve.cli.common import AsJson, Nodes, Seed, print_json, progress, show, stop_on_ctrl_c
from quiltsolve.cli.patchwork.options import Number, open_game
from quiltsolve.cli.patchwork.spoken import drawing_candidates
from quiltsolve.errors import InputError
from quiltsolve.files.outputs import Outputs

if TYPE_CHECKING:
    from quiltsolve.patchwork import Exercise, Game, Remark

Player = Annotated[
    str | None, typer.Option(metavar="NAME|0|1", help="Whose faults: a name in the games' files, or a seat.")
]
Time = Annotated[
    float | None,
    typer.Option(metavar="S", help="Seconds a position, in place of 80,000 nodes."),
]

_HOW_TO_ANSWER = (
    "Type pass, the cells to cover, or just a patch's id, price tag or slot to have it placed for you. "
    "Other words: answer, skip, quit."
)


@contextlib.contextmanager
def _counting_moves(games: list["Game"]) -> Iterator[Callable[["Remark"], None]]:
    done = itertools.count(1)
    with progress("Moves", sum(len(game.moves) for game in games) or None) as update:
        yield lambda _: update(next(done), "")


def review(
    paths: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Game files, or - for standard input.")
    ],
    player: Player = None,
    number: Number = None,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write a page with the boards.")
    ] = None,
    time: Time = None,
    nodes: Nodes = None,
    as_json: AsJson = False,
) -> None:
    """Show where a game was won and lost, and why.

    With several games or a player, show where that player's points go.
    """
    from quiltsolve import patchwork

    outputs = Outputs({"--html": html}, reads=paths, as_json=as_json)
    games = [open_game(path, number) for path in paths]
    found: patchwork.Review | patchwork.Report
    with stop_on_ctrl_c() as stop, _counting_moves(games) as report:
        if len(games) == 1 and player is None:
            found = patchwork.review(games[0], time, nodes=nodes, report=report, stop=stop)
        else:
            found = patchwork.review_games(games, player, time, nodes=nodes, report=report, stop=stop)
    outputs.write({"--html": found.to_html})
    if as_json:
        print_json(found.to_dict())
    elif not outputs.quiet:
        show(str(found))


def drill(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME...]", help="Your games; with none, fresh endings.")
    ] = None,
    player: Player = None,
    number: Number = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many positions.")] = 5,
    seed: Seed = None,
    time: Time = None,
    nodes: Nodes = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="List the positions and answers; ask nothing.")
    ] = False,
) -> None:
    """Solve positions: your worst faults, or endings that one decision wins."""
    from quiltsolve import patchwork

    if "-" in (paths or []) and not as_json:
        raise InputError("drill reads your moves from standard input, so the games need files")
    games = [open_game(path, number) for path in paths or []]
    with stop_on_ctrl_c() as stop, _counting_moves(games) as report:
        exercises = patchwork.drill(
            games, player, count=count, seed=seed, seconds=time, nodes=nodes, report=report, stop=stop
        )
    if as_json:
        print_json({"exercises": [exercise.to_dict() for exercise in exercises]})
    elif stop.is_set():
        raise KeyboardInterrupt
    elif exercises:
        _pose_all(exercises, time, nodes)
    else:
        show("The review found no clear fault to drill.")


def _pose_all(exercises: list["Exercise"], seconds: float | None, nodes: int | None) -> None:
    from quiltsolve.patchwork.draw.text import paragraph

    show(paragraph(_HOW_TO_ANSWER))
    solved = []
    with contextlib.suppress(EOFError, KeyboardInterrupt, UnicodeDecodeError):
        for number, exercise in enumerate(exercises, 1):
            show("", f"Position {number} of {len(exercises)}", exercise.game, "", paragraph(exercise.task))
            solved.append(_pose(exercise, seconds, nodes))
    show("", f"You solved {sum(solved)} of {len(solved)} at the first try.")


def _pose(exercise: "Exercise", seconds: float | None, nodes: int | None) -> bool:
    """Ask until the position is solved or given up; say whether the first try solved it."""
    from quiltsolve.patchwork.draw.text import draw_move, paragraph
    from quiltsolve.patchwork.game.game import box_in

    failed, attempt = False, None
    while (line := input("> ").strip().lower()) not in ("answer", "hint"):
        if line in ("quit", "q", "exit"):
            raise EOFError
        if line in ("skip", "next"):
            return False
        if line in ("", "help", "?"):
            show(paragraph(_HOW_TO_ANSWER))
            continue
        try:
            with drawing_candidates():
                attempt = exercise.judge(line, seconds, nodes=nodes)
        except InputError as error:
            show(f"No: {error}.")
            continue
        if attempt.verdict == "good":
            break
        failed |= attempt.verdict == "bad"
        show(f"{attempt.text} Try again.")
    is_solved = attempt is not None and attempt.verdict == "good"
    if attempt and is_solved:
        show(f"Right. {attempt.text}")
    show(
        draw_move("The engine's move", exercise.best, box_in(exercise.game)),
        paragraph(" ".join(exercise.why)),
    )
    return is_solved and not failed
