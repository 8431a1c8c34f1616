"""Patchwork for OpenSpiel. Importing this module registers the game as "quiltsolve_patchwork"."""

import functools
from typing import Any, NamedTuple

import numpy as np

try:
    import pyspiel
except ImportError as error:
    raise ImportError("OpenSpiel is missing: install quiltsolve with the extra [openspiel]") from error

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose
from quiltsolve.native.jit import kernel
from quiltsolve.patchwork import Game, best_move
from quiltsolve.patchwork.game import encoding
from quiltsolve.patchwork.game.file import opening_state
from quiltsolve.patchwork.game.game import game_at, state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.model import state as rules
from quiltsolve.patchwork.model.patches import LEATHER_SPACES, PATCHES

__all__ = ["NAME", "EngineBot", "load_game", "to_game"]

NAME = "quiltsolve_patchwork"

_SHUFFLED = list(PATCHES)[1:]
_mark_actions = kernel(encoding.mark_actions)
_DEFAULTS: dict[str, Any] = {"seed": -1, "circle": "shuffled", "edition": "current"}
_CHANCE = pyspiel.GameType.ChanceMode


def _type(chance_mode: Any) -> Any:
    return pyspiel.GameType(
        short_name=NAME,
        long_name="Patchwork",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=chance_mode,
        information=pyspiel.GameType.Information.PERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


def _info(chance_outcomes: int) -> Any:
    return pyspiel.GameInfo(
        num_distinct_actions=encoding.ACTIONS,
        max_chance_outcomes=chance_outcomes,
        num_players=2,
        min_utility=-1.0,
        max_utility=1.0,
        utility_sum=0.0,
        max_game_length=rules.MAX_PLIES,
    )


class _Table(NamedTuple):
    edition: str
    drawn: tuple[int, ...]  # the circle so far, while chance lays it
    state: rules.State | None

    def __deepcopy__(self, memo: Any) -> "_Table":
        return self  # it never changes, and OpenSpiel clones states by deep copy


def _first_table(parameters: dict[str, Any]) -> _Table:
    given = _DEFAULTS | parameters
    edition = choose(given["edition"], LEATHER_SPACES, "edition")
    seed = None if given["seed"] < 0 else given["seed"]
    circle = None if given["circle"] == _DEFAULTS["circle"] else given["circle"]
    if seed is None and circle is None:
        return _Table(edition, (), None)
    return _Table(edition, (), state_of(Game.new(seed, circle=circle, edition=edition)))


class _Game(pyspiel.Game):
    """With a seed or a circle it is deterministic. Without, chance lays the circle patch by patch."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        if _first_table(params or {}).state is None:
            super().__init__(_type(_CHANCE.EXPLICIT_STOCHASTIC), _info(len(PATCHES) + 1), params or {})
        else:
            super().__init__(_type(_CHANCE.DETERMINISTIC), _info(0), params)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(_SHUFFLED) if self.max_chance_outcomes() else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        from open_spiel.python.observation import IIGObserverForPublicInfoGame

        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer()
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.table = _first_table(game.get_parameters())

    def current_player(self) -> int:
        if self.table.state is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.table.state.seat

    def is_terminal(self) -> bool:
        return self.table.state is not None and rules.is_over(self.table.state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = [patch for patch in _SHUFFLED if patch not in self.table.drawn]
        return [(patch, 1 / len(left)) for patch in left]

    def _legal_actions(self, player: int) -> list[int]:
        assert self.table.state
        legal = np.empty(encoding.ACTIONS, bool)
        _mark_actions(rules.typed(self.table.state), legal)
        return np.flatnonzero(legal).tolist()

    def _apply_action(self, action: int) -> None:
        edition, drawn, state = self.table
        if action not in (set(_SHUFFLED) - set(drawn) if state is None else self._legal_actions(state.seat)):
            raise InputError(f"action {action} is illegal here")
        if state is not None:
            state = rules.play(state, encoding.move_of(state, int(action)))
        elif len(drawn := (*drawn, int(action))) == len(_SHUFFLED):
            state = opening_state([*drawn, 1], edition)
        self.table = _Table(edition, drawn, state)

    def _action_to_string(self, player: int, action: int) -> str:
        state = self.table.state
        if player == pyspiel.PlayerId.CHANCE:
            return f"patch {action}"
        if state is None or action not in self._legal_actions(player):
            return f"action {action}"
        return write_move(encoding.move_of(state, int(action)))

    def returns(self) -> list[float]:
        state = self.table.state
        if state is None or not rules.is_over(state):
            return [0.0, 0.0]
        return [1.0, -1.0] if (rules.outcome(rules.margin(state)) > 0) == (state.seat == 0) else [-1.0, 1.0]

    def __str__(self) -> str:
        if self.table.state is None:
            return f"The circle so far: {' '.join(map(str, self.table.drawn))}"
        return repr(to_game(self))


class _Observer:
    def __init__(self) -> None:
        self.tensor = np.zeros(encoding.OBSERVATION, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        table = state.table
        encoding.observe(table.state or opening_state(list(table.drawn), table.edition), player, self.tensor)

    def string_from(self, state: _State, player: int) -> str:
        return str(state)


def load_game(seed: int | None = None, *, edition: str = "current") -> Any:
    """The OpenSpiel game, with the circle of `Game.new(seed)` if there is a seed.

    Any seed will do here, whereas the parameters of `pyspiel.load_game` hold only 32-bit numbers.
    """
    circle = {} if seed is None else {"circle": " ".join(map(str, Game.new(seed).circle))}
    return pyspiel.load_game(NAME, {"edition": edition, **circle})


def to_game(state: Any) -> Game:
    """An OpenSpiel state as a `Game`, to draw or to analyse."""
    if state.table.state is None:
        raise InputError("the circle is not laid yet")
    return game_at(state.table.state, state.table.edition)


class EngineBot(pyspiel.Bot):
    """The engine as a bot. The keywords are those of `best_move`."""

    def __init__(self, seconds: float | None = None, **options: Any) -> None:
        super().__init__()
        self._options = {"seconds": seconds, **options}

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._options), ()

    def restart_at(self, state: Any) -> None:
        """It keeps nothing between moves."""

    def step(self, state: Any) -> int:
        game = to_game(state)
        return game.action(best_move(game, **self._options).move)


pyspiel.register_game(_type(_CHANCE.EXPLICIT_STOCHASTIC), _Game)
