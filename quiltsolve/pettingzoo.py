"""Patchwork as a PettingZoo environment, with the actions and observations of `Batch`."""

import random
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("PettingZoo is missing: install quiltsolve with the extra [pettingzoo]") from error

from quiltsolve.files.values import choose
from quiltsolve.patchwork.game.encoding import ACTIONS, OBSERVATION
from quiltsolve.patchwork.game.game import Game
from quiltsolve.patchwork.lab.starts import read_starts
from quiltsolve.patchwork.model.patches import LEATHER_SPACES

__all__ = ["PatchworkEnv", "env"]

_AGENTS = ["player_0", "player_1"]
_HIGHEST_OBSERVED = 20  # 1,000 buttons: more than any position can lead to


class PatchworkEnv(AECEnv):
    """The environment without wrappers. `game` is the `Game` being played.

    The player who is behind moves, so an agent may act twice in a row. An illegal action raises `InputError`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "quiltsolve_patchwork_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, edition: str = "current", render_mode: str | None = None) -> None:
        super().__init__()
        self._edition = choose(edition, LEATHER_SPACES, "edition")
        self._dice = random.Random()
        self.render_mode = render_mode and choose(render_mode, self.metadata["render_modes"], "render mode")
        self.possible_agents = _AGENTS[:]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _HIGHEST_OBSERVED, (OBSERVATION,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in _AGENTS
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed gives the circle of `Game.new(seed)`, and fixes the later ones. Options: "start", a Game."""
        self.game = Game.new(self._dice.getrandbits(63) if seed is None else seed, edition=self._edition)
        if seed is not None:
            self._dice.seed(int(seed))
        if options and options.get("start") is not None:
            (self.game,) = read_starts([options["start"]])
        self.agents = _AGENTS[:]
        self.agent_selection = _AGENTS[self.game.to_move]
        self.rewards = dict.fromkeys(_AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self._note_scores()

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        seat, mask = _AGENTS.index(agent), np.zeros(ACTIONS, np.int8)
        if seat == self.game.to_move:
            mask[:] = self.game.action_mask()
        return {"observation": self.game.observation(seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            # PettingZoo empties these, and the user may hold them.
            for name in ("agents", "rewards", "terminations", "truncations", "infos"):
                setattr(self, name, getattr(self, name).copy())
            self._was_dead_step(action)
            return
        self.game.push(self.game.move(np.asarray(action).item()))
        self.agent_selection = _AGENTS[self.game.to_move]
        self._note_scores()
        if (winner := self.game.winner()) is not None:
            self.rewards = {agent: 1 if seat == winner else -1 for seat, agent in enumerate(_AGENTS)}
            self.terminations = dict.fromkeys(_AGENTS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _note_scores(self) -> None:
        self.infos = {
            agent: {"score": score} for agent, score in zip(_AGENTS, self.game.scores(), strict=True)
        }


def env(edition: str = "current", render_mode: str | None = None) -> AECEnv:
    """The environment, with PettingZoo's check that `reset` comes first."""
    return OrderEnforcingWrapper(PatchworkEnv(edition, render_mode))
