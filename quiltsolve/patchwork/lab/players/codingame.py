"""CodinGame's Patchwork protocol, from both sides: the lines that a bot reads, and its answers."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import whole_number
from quiltsolve.patchwork.game.game import Game, box_in
from quiltsolve.patchwork.game.notation import Move, cell_names
from quiltsolve.patchwork.model.bitboard import from_cells, has_seven
from quiltsolve.patchwork.model.patches import (
    BOXES,
    EDITIONS,
    INCOME_SPACES,
    LAST_SPACE,
    LEATHER_SPACES,
    SIDE,
    STANDARD,
    Cell,
)

EDITION = "older"

# By CodinGame's id: our id, and the shape before any flip or turn.
_PATCHES = (
    (11, "OO.|.OO"),
    (25, "OO.|.OO|OO."),
    (20, "OO.|.OO|..O"),
    (19, "OOOO|O..."),
    (27, "O...|OOOO|O..."),
    (29, "OO.|.OO|.OO"),
    (31, "..O..|OOOOO|..O.."),
    (6, "OO.|.OO"),
    (21, ".O..|OOOO|.O.."),
    (7, "OOOO"),
    (22, "O...|OOOO|...O"),
    (13, "OOO|OO."),
    (17, "OOO|.O.|.O."),
    (15, "OOOO|.O.."),
    (12, "OOO|O.O"),
    (30, "OOOO|OO.."),
    (14, "OOO.|..OO"),
    (5, "OOO|.O."),
    (3, "OOO"),
    (8, "OOO|O.."),
    (32, "O.O|OOO|O.O"),
    (33, ".OO.|OOOO|.OO."),
    (26, "OOO.|.OOO"),
    (24, ".O..|OOOO|..O."),
    (18, "OOOOO"),
    (23, "OOOO|O..O"),
    (10, "OO|OO"),
    (16, ".O.|OOO|.O."),
    (28, ".OO.|OOOO"),
    (9, "..O|OOO"),
    (2, "OO|.O"),
    (4, "O.|OO"),
    (1, "OO"),
)
_THEIR_ID = {ours: theirs for theirs, (ours, _) in enumerate(_PATCHES)}


def _covered(rows: list[str]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "."]


@functools.cache
def _oriented(their_id: int, flip: bool, turns: int) -> list[Cell]:
    """The patch's cells in reading order, once flipped left to right and then turned clockwise."""
    rows = _PATCHES[their_id][1].split("|")
    if flip:
        rows = [row[::-1] for row in rows]
    for _ in range(turns):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return _covered(rows)


def _leather_id(game: Game) -> int:
    """Minus the space of the leather that is due, or 0."""
    if not game.leather_due:
        return 0
    time, spaces = game.players[game.to_move].time, LEATHER_SPACES[game.edition]
    return -max((space for space in spaces if space <= time), default=spaces[0])


def write_answer(game: Game, move: Move) -> str:
    """A legal move, as a bot would say it."""
    if not move.cells:
        return "SKIP"
    top, left = (min(line) for line in zip(*move.cells, strict=True))
    if move.patch is None:
        return f"PLAY {_leather_id(game)} {left} {top} 0 0"
    their_id, cells = _THEIR_ID[move.patch], [(row - top, column - left) for row, column in move.cells]
    flip, turns = next(
        (flip, turns)
        for flip in (False, True)
        for turns in range(4)
        if _oriented(their_id, flip, turns) == cells
    )
    return f"PLAY {their_id} {left} {top} {int(flip)} {turns}"


class Answer(NamedTuple):
    move: str  # a legal one
    replaced: bool  # whether it stands for an illegal PLAY


def read_answer(game: Game, line: str) -> Answer | None:
    """What a bot's line stands for, or None if the line loses the game."""
    word, *rest = line.split() or [""]
    their_id, left, top, flip, turns = map(_number, [*rest, *5 * [""]][:5])  # more words are chat
    if word == "SKIP":
        return Answer(_skip(game), False)
    if word != "PLAY" or their_id is None or left is None or top is None:
        return None
    move = _placement(game, their_id, left, top, flip or 0, turns or 0)
    return Answer(move, False) if move and move in game.legal_moves() else Answer(_skip(game), True)


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch("[+-]?[0-9]{1,10}", word) else None


def _skip(game: Game) -> str:
    if not game.leather_due:
        return "advance"
    first_free = "".join(game.players[game.to_move].quilt).index(".")
    return f"leather:{cell_names([divmod(first_free, SIDE)])}"


def _placement(game: Game, their_id: int, left: int, top: int, flip: int, turns: int) -> str | None:
    if not (0 <= left < SIDE and 0 <= top < SIDE):
        return None
    if game.leather_due and their_id == _leather_id(game):
        return f"leather:{cell_names([(top, left)])}"
    if not 0 <= their_id < len(_PATCHES):
        return None
    cells = [(top + row, left + column) for row, column in _oriented(their_id, flip == 1, turns % 4)]
    return f"{_PATCHES[their_id][0]}:{cell_names(cells)}"


def write_opening(game: Game) -> list[str]:
    """The lines that a bot reads once, before its first turn."""
    lines = []
    for spaces in (INCOME_SPACES, LEATHER_SPACES[game.edition]):
        lines += [str(len(spaces)), " ".join(map(str, spaces))]
    return lines


def write_turn(game: Game) -> list[str]:
    """The lines that the player to move reads."""
    lines = []
    for seat in (game.to_move, 1 - game.to_move):
        player = game.players[seat]
        lines.append(f"{player.buttons} {player.time} {player.income}")
        lines += [row.replace("#", "O") for row in player.quilt]
    lines.append(str(len(game.circle)))
    for patch in (BOXES[box_in(game)][patch] for patch in game.circle):
        their_id = _THEIR_ID[patch.id]
        lines.append(f"{their_id} {patch.income} {patch.cost} {patch.time} {_PATCHES[their_id][1]}")
    answers = _opponents_answers(game)
    return [*lines, str(_leather_id(game)), str(len(answers)), *answers]


def _opponents_answers(game: Game) -> list[str]:
    """What the opponent has played since the mover's last turn."""
    rewound, answers = game.copy(), []
    while rewound.moves:
        move = rewound.pop()
        if rewound.to_move == game.to_move:
            break
        answers.append(write_answer(rewound, move))
    return answers[::-1]


def play_as_bot(lines: Iterable[str], choose: Callable[[Game], Move]) -> Iterator[str]:
    """Read a referee's lines until they end, and answer each turn with the move that `choose` gives."""
    choose(_ending())  # loads all the searches now: no later turn has the time
    stream = iter(lines)
    try:
        edition, bonus = _read_opening(stream), None
        while True:
            game = _read_turn(stream, edition, bonus)
            move = choose(game)
            yield write_answer(game, move)
            game.push(move)
            bonus = next((seat for seat, player in enumerate(game.players) if player.has_bonus), None)
    except EOFError:
        return


def _ending() -> Game:
    """A position near enough to the end for the exact solver."""
    player = {"quilt": SIDE * [SIDE * "."], "buttons": 2, "income": 0, "time": LAST_SPACE - 1}
    return Game.from_dict({"circle": [1], "start": {"to_move": 0, "players": [player, player]}})


def _line(stream: Iterator[str]) -> str:
    line = next(stream, None)
    if line is None:
        raise EOFError
    return line.strip()


def _numbers(stream: Iterator[str], what: str, count: int) -> list[int]:
    line = _line(stream)
    if len(line.split()) != count:
        raise InputError(f"CodinGame's protocol has {what} here, not {quoted(line)}")
    return [whole_number(word, what, -1000, 1000) for word in line.split()]


def _read_opening(stream: Iterator[str]) -> str:
    """The edition whose track the referee describes."""
    income, leather = (
        tuple(_numbers(stream, f"the {kind} spaces", *_numbers(stream, f"the number of {kind} spaces", 1)))
        for kind in ("income", "leather")
    )
    for name, edition in EDITIONS.items():
        if (income, edition) == (INCOME_SPACES, (STANDARD, leather)):
            return name
    raise InputError("these income and leather spaces are those of no edition; only the top league is played")


def _read_turn(stream: Iterator[str], edition: str, bonus: int | None) -> Game:
    """The position, with the bot as player 0. `bonus` is its holder after the bot's last move."""
    players, quilts = [], []
    for _ in range(2):
        buttons, time, income = _numbers(stream, "buttons, time and income", 3)
        quilts.append([_line(stream).replace("O", "#") for _ in range(SIDE)])
        players.append({"quilt": quilts[-1], "buttons": buttons, "time": time, "income": income})
    (patches,) = _numbers(stream, "the number of patches", 1)
    their_ids = [_line(stream).partition(" ")[0] for _ in range(patches)]
    circle = [_PATCHES[whole_number(each, "a patch id", 0, len(_PATCHES) - 1)][0] for each in their_ids]
    (leather,) = _numbers(stream, "the leather's id", 1)
    for _ in range(*_numbers(stream, "the number of the opponent's moves", 1)):
        _line(stream)
    if bonus is None:  # the protocol does not say who holds it
        bonus = next((seat for seat in (1, 0) if has_seven(from_cells(_covered(quilts[seat])))), None)
    start = {"to_move": 0, "bonus": bonus, "leather_due": leather != 0, "players": players}
    return Game.from_dict({"edition": edition, "circle": circle, "start": start})
