"""From a user's words to a `Problem`. Whatever makes no sense, or is too large, is refused here."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import choose, whole_number
from quiltsolve.quilt.limits import MAX_BOARD_CELLS
from quiltsolve.quilt.model.blanks import how_read, read_blanks, shown_set
from quiltsolve.quilt.model.board import Board, Lines, boards_of
from quiltsolve.quilt.model.goals.achievements import (
    ACHIEVEMENTS,
    Achievement,
    Goal,
    is_published,
    primitives_of,
)
from quiltsolve.quilt.model.goals.constraints import (
    CONDITIONS,
    Constraint,
    OnLines,
    Pinned,
    Within,
    parse_condition,
)
from quiltsolve.quilt.model.goals.primitives import Fill
from quiltsolve.quilt.model.layout import Layout, tiles_of
from quiltsolve.quilt.model.pattern import Pattern, grid_of, pattern_from, pins_of
from quiltsolve.quilt.model.play.deal import as_deal, set_of, stacks_of
from quiltsolve.quilt.model.play.playable import check_for_play
from quiltsolve.quilt.model.play.stitches import at_origin, in_playing_order
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import checked_rules
from quiltsolve.quilt.model.tiles import MAX_TILES, TileSet, parse_product, parse_tile_set

MAX_GOALS = 100


@contextlib.contextmanager
def _about(field: str) -> Iterator[None]:
    """Mark errors with the part of the question that is at fault."""
    try:
        yield
    except InputError as error:
        error.field = field
        raise


def find_goal(name: object) -> Goal:
    if isinstance(name, Achievement | Constraint):
        return name
    if isinstance(name, str) and name in ACHIEVEMENTS:
        return ACHIEVEMENTS[name]
    if ":" not in str(name):
        with _about("goals"):
            name = choose(name, ACHIEVEMENTS | CONDITIONS, "achievement")
        if name in ACHIEVEMENTS:
            return ACHIEVEMENTS[name]
    with _about("conditions"):
        return parse_condition(name)


def parse_problem(
    names: Iterable[object],
    rules: object,
    tiles: object,
    shape: object = None,
    *,
    pattern: Any = None,
    within: object = None,
    deal: object = None,
    start: Any = None,
    lowest_pips: bool = False,
    mentioned: Iterable[str] = (),
) -> Problem:
    """The problem that the arguments of `possible` mean.

    lowest_pips: see `square_part`. mentioned: more tile names, which show what the user calls the colours.
    """
    goals = tuple(dict.fromkeys(map(find_goal, names)))
    if len(goals) > MAX_GOALS:
        raise InputError(f"a question takes at most {MAX_GOALS} achievements and conditions", field="goals")
    reading = checked_rules(rules)
    dealt = None if deal is None else as_deal(deal)
    begun = None if start is None else Layout(start)
    with _about("pattern"):
        drawn = None if pattern is None else Pattern(pattern)
    squares = [goal for goal in goals if isinstance(goal, Achievement) and goal.square]
    with _about("shape"):
        full = None if shape is None else _sides(shape, "shape")
    is_full = bool(full) or any(isinstance(each, Fill) for goal in goals for each in primitives_of(goal))
    with _about("tiles"):
        whole_set = set_of(dealt) if dealt else parse_tile_set("nestortiles" if tiles is None else tiles)
        shown = None
        if drawn is not None and tiles is None and not dealt:
            usual = _played_with(whole_set, [goal for goal in squares[:1] if is_published(goal)], lowest_pips)
            shown = shown_set(grid_of(drawn), usual, full, is_full, bool(squares))
    tile_set, note = _played_with(shown or whole_set, goals, lowest_pips), ""
    if drawn is not None:
        with _about("pattern"):
            grid = read_blanks(grid_of(drawn), tile_set, full, bool(squares))
        drawn, note = pattern_from(grid), how_read(grid_of(drawn), grid, tile_set, is_full, bool(shown))
    if dealt is None:
        tile_set = tile_set.named_after(begun, drawn, mentioned)
    elif tiles is not None and (asked := _played_with(parse_tile_set(tiles), goals, lowest_pips)) != tile_set:
        message = f"the deal has {whole_set}, but the tile set that is asked for has {asked}"
        raise InputError(message, field="tiles")

    problem = _shaped(Problem(tile_set, reading, goals, note=note), full, drawn)
    if within is not None:
        with _about("within"):
            problem = replace(problem, goals=(*problem.goals, Within(_box(within))))
    with _about("conditions"):
        for goal in goals:
            if isinstance(goal, OnLines):
                _check_lines(goal, problem)
    if dealt is None and begun is None:
        return problem
    check_for_play(problem)
    problem = replace(problem, stacks=stacks_of(dealt, tile_set) if dealt else None)
    quilt = {} if begun is None else at_origin(tiles_of(begun, tile_set))
    return replace(problem, laid=in_playing_order(quilt, problem))


def square_part(tiles: TileSet, side: int, lowest_pips: bool = False) -> TileSet:
    """The tiles that a square is played with: the first colours, and pips from 1 if the set has enough.

    Older files always took the lowest pips, which in a piecepack start at 0. `lowest_pips` does so too.
    """
    from_one = side in tiles.pips and not lowest_pips
    return tiles.part(side, range(1, side + 1) if from_one else tiles.pips[:side])


def _played_with(tiles: TileSet, goals: Iterable[Goal], lowest_pips: bool) -> TileSet:
    """The set, less what a square leaves in the box. A set `NxN` gives the published squares its size."""
    squares = {
        (tiles.side if tiles.side and is_published(goal) else goal.square): goal.name
        for goal in goals
        if isinstance(goal, Achievement) and goal.square
    }
    if not squares:
        return tiles
    if len(squares) > 1:
        sizes = " but ".join(f"{name} is {side}x{side}" for side, name in squares.items())
        raise InputError(f"{sizes}; ask for one size at a time", kind="square-sizes", field="goals")
    [(side, name)] = squares.items()
    if min(tiles.colours, len(tiles.pips)) < side:
        message = f"{name} needs {side} colours and {side} pip counts, but the set has {tiles}"
        raise InputError(message, kind="too-few-tiles", field="tiles")
    return square_part(tiles, side, lowest_pips)


def _shaped(problem: Problem, shape: Board | None, pattern: Pattern | None) -> Problem:
    tiles = problem.tiles
    with _about("shape"):
        board = None if shape is None else _full_board(shape, tiles)
    if pattern is not None:
        with _about("pattern"):
            return _drawn(problem, pattern, board)
    if board is None and any(goal.square for goal in problem.achievements):
        board = Board(tiles.colours, tiles.colours)
    return problem if board is None else problem.on(board)


def _drawn(problem: Problem, pattern: Pattern, shape: Board | None) -> Problem:
    board = Board(*pattern.shape)
    _check_area(board, "the pattern")
    pins = pins_of(pattern, problem.tiles)
    if shape not in (None, board):
        raise InputError(f"the pattern is the quilt's outline, and it is no full {shape}; give only one")
    pinned = [Pinned(cell, pin.colour, pin.pip, str(pin)) for cell, pin in pins.items() if not pin.is_free]
    gaps = frozenset(board.cells()).difference(pins)
    return replace(problem, goals=(*problem.goals, *pinned), board=board, gaps=gaps)


def _sides(given: object, what: str) -> Board:
    sides = parse_product(given) if isinstance(given, str) else given
    sides = list(sides) if isinstance(sides, Iterable) else []
    if len(sides) != 2:
        raise InputError(f"a {what} is rows x columns, such as '6x10', not {quoted(given)}")
    return Board(*(whole_number(side, f"each side of the {what}", 1, MAX_TILES) for side in sides))


def _check_area(board: Board, what: str) -> None:
    if board.rows * board.columns > MAX_BOARD_CELLS:
        raise InputError(f"{what} is {board}, and the limit is {MAX_BOARD_CELLS:,} cells", kind="range")


def _box(within: object) -> Board:
    box = _sides(within, "box")
    _check_area(box, "the box")
    return box


def _full_board(board: Board, tiles: TileSet) -> Board:
    if board.rows * board.columns != len(tiles):
        raise InputError(
            f"the shape {board} has {board.rows * board.columns} cells, but there are {len(tiles)} tiles "
            f"({tiles}); {squarest_board(tiles)} would hold them",
            kind="tile-count",
        )
    return board


def _check_lines(condition: OnLines, problem: Problem) -> None:
    """Rows and columns exist in any shape. Other lines need an outline that has them."""
    name, (_, box) = condition.name, problem.frame
    for family in (Lines.DIAGONALS, Lines.BOXES):
        if family in condition.lines and (problem.is_free or box.rows != box.columns):
            now = "the shape is free" if problem.is_free else f"the quilt is {box}"
            raise InputError(f"{name} needs a square outline for its {family.plural}, but {now}")
    if Lines.BOXES in condition.lines and box.sudoku_box.is_strip:
        raise InputError(f"{name} needs boxes, but a {box} square cannot be cut into any but its lines")
    if condition.chosen_cells and problem.is_free:
        raise InputError(f"{name} names cells, so it needs a shape or a pattern")
    for row, column in (cell for group in condition.chosen_cells for cell in group):
        if row >= problem.board.rows or column >= problem.board.columns:
            raise InputError(f"{name} names the cell {(row, column)}, which is outside the {problem.board}")


def squarest_board(tiles: TileSet) -> Board:
    return boards_of(len(tiles))[0]


def need_outline(problem: Problem, who: str) -> None:
    if problem.is_free:
        message = f"{who} needs a fixed shape, such as {squarest_board(problem.tiles)}, or a pattern"
        raise InputError(message, field="shape")
