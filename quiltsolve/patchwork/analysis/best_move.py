"""`best_move`: the engine's answer for a game. `evaluate` and `placement_values` ask it smaller things."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import choose, duration, whole_number
from quiltsolve.patchwork.analysis import automa
from quiltsolve.patchwork.analysis.candidate import Candidate, candidate_of
from quiltsolve.patchwork.analysis.named_moves import every_decision, moves_to_list, read_choice, read_choices
from quiltsolve.patchwork.analysis.result import Analysis, Asked, rival_of
from quiltsolve.patchwork.automa import weights as automa_weights
from quiltsolve.patchwork.engine.engine import SEARCHES, Engine, Settings, borrowed_engine
from quiltsolve.patchwork.engine.evaluation import weights as weights_file
from quiltsolve.patchwork.engine.params import DEFAULTS, read_params
from quiltsolve.patchwork.engine.results import Choice, Result
from quiltsolve.patchwork.engine.root import MAX_TOP
from quiltsolve.patchwork.engine.threads import NODES_A_SECOND
from quiltsolve.patchwork.game.game import Game, is_solo, read_game, state_of, table_of
from quiltsolve.patchwork.game.notation import Move, write_move
from quiltsolve.patchwork.model.automa import AUTOMA
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import State
from quiltsolve.runtime.limit import Limit

DEFAULT_SECONDS = 1.0
DEFAULT_HASH_MB = 128
MAX_HASH_MB = 16_384
MAX_THREADS = 16
MAX_NODES = 10**15
_SPARE_SHARE, _MOST_SPARE_NODES = 0.3, 300_000  # for a search that only explains


def read_move_limit(seconds: object, nodes: object, default: Limit | None = None) -> Limit:
    if seconds is not None and nodes is not None:
        raise InputError("give a time or a number of nodes, not both")
    if nodes is not None:
        return Limit(nodes=whole_number(nodes, "the number of nodes", 1, MAX_NODES))
    if seconds is not None:
        return Limit(duration(seconds, "the time"))
    return default or Limit(DEFAULT_SECONDS)


def read_settings(
    search: object = "alphabeta",
    threads: object = 1,
    hash_mb: object = DEFAULT_HASH_MB,
    weights: FilePath | None = None,
    params: Mapping[str, object] | None = None,
) -> Settings:
    settings = Settings(
        choose(search, SEARCHES, "search"),
        whole_number(threads, "the number of threads", 1, MAX_THREADS),
        whole_number(hash_mb, "the hash size in MB", 1, MAX_HASH_MB),
        weights_file.shipped() if weights is None else weights_file.read_bytes(weights),
        DEFAULTS if params is None else read_params(params),
    )
    if settings.search == "classic" and settings.threads > 1:
        raise InputError("the classic search runs on one thread")
    return settings


def best_move(
    game: Game,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    moves: Iterable[str | int] | None = None,
    search: str = "alphabeta",
    top: int = 1,
    threads: int = 1,
    hash_mb: int = DEFAULT_HASH_MB,
    weights: FilePath | None = None,
    stop: threading.Event | None = None,
) -> Analysis:
    """Search for `seconds` (one by default) or for `nodes`, which on one thread is repeatable.

    top: how many moves to list in all.
    moves: judge these, and answer with the best of them. A patch without cells stands for its best placement.
        All are listed if `top` is 1. A `top` above their number adds the next best placements of those
        patches, or if all moves have their cells, the best other moves.
    stop: setting it ends the search with its best move so far.

    Against the Automa it is one search on one thread, and `weights` is a file from `train_automa`.
    """
    game, limit = read_game(game, "best_move"), read_move_limit(seconds, nodes).restarted(stop)
    settings = read_settings(search, threads, hash_mb, None if is_solo(game) else weights)
    top = whole_number(top, "the number of moves to list", 1, MAX_TOP)
    if settings.search == "classic" and (top > 1 or moves is not None):
        raise InputError("the classic search finds one move only, and cannot be told which")
    choices = [] if moves is None else read_choices(_going_on(game), moves)
    if is_solo(game):
        _going_on(game)
        return automa.analyse(_question(_for_automa(settings, weights), game, limit), limit, top, choices)
    with borrowed_engine(settings) as engine:
        return _judge(engine, game, limit, top, choices) if choices else analyse(engine, game, limit, top)


def _for_automa(settings: Settings, weights: FilePath | None) -> Settings:
    if (settings.search, settings.threads) != ("alphabeta", 1):
        raise InputError("against the Automa there is one search, on one thread, so choose neither")
    return settings._replace(
        weights=automa_weights.shipped() if weights is None else automa_weights.read_bytes(weights)
    )


def _going_on(game: Game) -> State:
    if game.is_over():
        raise InputError("the game is over, so there is no move to find")
    if is_solo(game) and game.to_move == AUTOMA:
        raise InputError("it is the Automa's turn, so there is no move to find: say which card turned up")
    return table_of(game)


def analyse(engine: Engine, game: Game, limit: Limit, top: int = 1) -> Analysis:
    _going_on(game)
    result = engine.think(state_of(game), limit, top)
    listed = [candidate_of(engine, game, line) for line in result.lines]
    listed[0] = replace(listed[0], exact=result.exact)  # it stands for the whole answer
    rival = rival_of(listed[0], listed)
    return _analysis(
        result, listed, [listed[0], rival] if rival else [], _question(engine.settings, game, limit)
    )


def _judge(engine: Engine, game: Game, limit: Limit, top: int, named: list[Choice]) -> Analysis:
    """The named moves get equal search with all others that are listed or compared with them."""
    state, patches, choices = state_of(game), [choice for choice in named if choice.move == NO_MOVE], named[:]
    question, earlier = _question(engine.settings, game, limit), Result([], 0, 0)
    if top > len(named):
        limit = Limit(limit.seconds / 2, limit.stop, nodes=limit.nodes and (limit.nodes + 1) // 2)
        earlier = engine.think(state, limit, top, among=patches)
        choices += [Choice.of(line.moves[0]) for line in earlier.lines]
    if len(named) == 1:
        choices += every_decision(state)
    result = engine.think(state, limit, choices=list(dict.fromkeys(choices)))
    result = Result(result.lines, earlier.nodes + result.nodes, earlier.seconds + result.seconds)

    found: dict[int, Candidate] = {}  # best first
    for line in result.lines:
        found.setdefault(line.moves[0], candidate_of(engine, game, line))
    own, listed = ([found[move] for move in moves] for moves in moves_to_list(list(found), named, top))
    best, *_ = ranked = list(found.values())
    if len(named) > 1:
        compared = own[:2]
    elif (own[0].win_chance, own[0].margin) < (best.win_chance, best.margin):
        compared = [best, own[0]]
    else:
        compared = [own[0], rival] if (rival := rival_of(own[0], ranked)) else []
    question = question._replace(named=len(named), bare_patches=tuple(patch.decision for patch in patches))
    return _analysis(result, listed, compared, question)


def _question(settings: Settings, game: Game, limit: Limit) -> Asked:
    spare = min(int(_SPARE_SHARE * limit.expected_nodes(NODES_A_SECOND)) + 1, _MOST_SPARE_NODES)
    return Asked(game.copy(), settings, spare)


def _analysis(
    result: Result, listed: list[Candidate], compared: list[Candidate], question: Asked
) -> Analysis:
    return Analysis(
        **vars(listed[0]),
        nodes=result.nodes,
        seconds=round(result.seconds, 4),
        alternatives=listed[1:],
        _question=question,
        _compared=compared,
    )


def evaluate(game: Game, *, weights: FilePath | None = None) -> float:
    """The final margin that the mover can expect, as the engine sees it without looking ahead."""
    state = state_of(read_game(game, "evaluate"))
    with borrowed_engine(read_settings(weights=weights)) as engine:
        return round(engine.evaluate(state), 2)


def evaluate_many(games: Iterable[Game], *, weights: FilePath | None = None) -> np.ndarray:
    """What `evaluate` gives for each game, in one array. A game counts as it stands when it is yielded."""
    if not isinstance(games, Iterable) or isinstance(games, str):
        raise InputError(f"evaluate_many needs a list of games, not {quoted(games)}")
    settings, states = (
        read_settings(weights=weights),
        [state_of(read_game(it, "evaluate_many")) for it in games],
    )
    with borrowed_engine(settings) as engine:
        return engine.evaluate_many(states).round(2)


def placement_values(
    game: Game,
    patch: int | str,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    stop: threading.Event | None = None,
) -> dict[Move, float]:
    """The expected margin after each placement of a patch on offer (or of `"leather"`), the best first."""
    state, limit = _going_on(read_game(game, "placement_values")), read_move_limit(seconds, nodes)
    choice = read_choice(state, patch)
    if choice.move != NO_MOVE:
        raise InputError(f"name a patch without its cells, not {quoted(patch)}")
    if is_solo(game):
        values = automa.placement_margins(game, choice.decision, limit.restarted(stop))
    else:
        with borrowed_engine(read_settings()) as engine:
            values = engine.placement_values(state, choice.decision, limit.restarted(stop))
    return {
        write_move(move): round(values[move], 2) for move in sorted(values, key=lambda move: -values[move])
    }
