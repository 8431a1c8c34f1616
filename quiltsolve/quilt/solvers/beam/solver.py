"""Finding a quilt on one board by a beam search for its pips, which the depth-first search then colours."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import replace

from quiltsolve.quilt.model.board import Cell, shade
from quiltsolve.quilt.model.goals.constraints import ColoursApart
from quiltsolve.quilt.model.goals.primitives import Twinned
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.lattice import shades_for_odd_pips
from quiltsolve.quilt.solvers.beam.route import Reward, Route
from quiltsolve.quilt.solvers.beam.search import MAX_PIP_COUNTS, Beam
from quiltsolve.quilt.solvers.dfs.colouring import coloured
from quiltsolve.runtime.limit import Limit, TooHard

_BREADTH_AN_EFFORT = 500
_MOST_HISTORY = 30_000_000  # grids times steps, at five bytes each
_MOST_BREADTH = 40_000  # a step must not keep Ctrl-C waiting
_NARROWING = 4  # of the pass with no symmetry, after one with it
_GRIDS_TO_COLOUR = 30
_COLOURING_EFFORT = 2


def quilts(
    problem: Problem, limit: Limit, seed: int, effort: float, reward: Reward | None = None
) -> Iterator[Quilt]:
    """A winning quilt, with much of `reward`, from each pass that finds one. It may not span the board."""
    if len(problem.tiles.pips) > MAX_PIP_COUNTS:
        return
    shades = shades_for_odd_pips(problem) if problem.parity_follows_shade else [None]
    if not shades:
        return
    odd_shade = shades[seed % len(shades)]
    breadth = min(int(_BREADTH_AN_EFFORT * effort), _MOST_BREADTH, _MOST_HISTORY // len(problem.cells))
    for twinned in _symmetries(problem):
        beam = Beam(Route(problem, twinned, odd_shade), max(breadth, 1), seed, reward)
        for pips in itertools.islice(beam.finished_grids(limit), _GRIDS_TO_COLOUR):
            if quilt := _coloured(problem, pips, limit, seed, apart=reward == "stitches"):
                yield quilt
                break
        breadth //= _NARROWING


def search(problem: Problem, limit: Limit, seed: int, effort: float) -> Quilt:
    """A winning quilt, or else `TooHard`."""
    for quilt in quilts(problem, limit, seed, effort):
        return quilt
    raise TooHard


def _symmetries(problem: Problem) -> list[Twinned | None]:
    """The symmetries to try, the most promising first. Twins share a pip count, and so maybe a shade."""
    if problem.tiles.colours % 2:
        return [None]
    asked = problem.each(Twinned)
    twinned = asked[0] if asked else Twinned("half-turn")
    if problem.parity_follows_shade and shade(twinned.twin((0, 0), problem.board)):
        return [None]
    return [twinned, None]


def _coloured(problem: Problem, pips: dict[Cell, int], limit: Limit, seed: int, apart: bool) -> Quilt | None:
    """With `apart`, touching tiles differ in colour if they can, so that no stitch is lost."""
    for each in [replace(problem, goals=(*problem.goals, ColoursApart())), problem] if apart else [problem]:
        with contextlib.suppress(TooHard):
            if quilt := coloured(each, pips, limit, seed, _COLOURING_EFFORT):
                return quilt
    return None
