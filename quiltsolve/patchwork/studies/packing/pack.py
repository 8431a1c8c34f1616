"""`pack`: ask, search, check and explain."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from quiltsolve.errors import InputError
from quiltsolve.files.text import FilePath
from quiltsolve.files.values import choose, whole_number
from quiltsolve.patchwork.draw.names import box_of, full_name
from quiltsolve.patchwork.draw.picture import Sketch, plain_cloth, sewn_piece
from quiltsolve.patchwork.game.file import quilt_rows
from quiltsolve.patchwork.game.game import Game, box_in, is_solo, table_of
from quiltsolve.patchwork.game.notation import Move, cell_names, write_placement
from quiltsolve.patchwork.game.quilt_text import read_quilt
from quiltsolve.patchwork.model.bitboard import anchors, neighbours, to_cells
from quiltsolve.patchwork.model.moves import FIRST_SHAPE, SHAPE_BITS
from quiltsolve.patchwork.model.patches import BOXES, PATCHES
from quiltsolve.patchwork.studies.packing import dfs
from quiltsolve.patchwork.studies.packing.proof.certificate import claim_of, question_of
from quiltsolve.patchwork.studies.packing.proof.rules import check_moves
from quiltsolve.patchwork.studies.packing.puzzle import PackingPuzzle, pose, read_patches
from quiltsolve.proofs.plain.cases import Rejected
from quiltsolve.proofs.proving import DEFAULT_SECONDS, write_proof
from quiltsolve.runtime.limit import GaveUp, Limit, read_limit

if TYPE_CHECKING:
    from rich.text import Text

_PRICES = {"cost": "a cost of {}", "time": "a time of {}", "patches": "{} patches"}
_SOLVERS = {"dfs": "The depth-first search", "cpsat": "CP-SAT"}


@dataclass(frozen=True, kw_only=True)
class Packing:
    """The answer of `pack`. `moves` is None unless the verdict is "possible".

    count: the number of packings, if it was asked for and finished.
    value, bound: with `minimise`, what these moves come to, and a proven limit on any others.
    """

    verdict: str
    moves: list[Move] | None
    reason: str
    seconds: float = 0.0
    count: int | None = None
    value: int | None = None
    bound: int | None = None
    _puzzle: PackingPuzzle = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        found = {key: value for key, value in vars(self).items() if key != "_puzzle"}
        return found | {
            "moves": None if self.moves is None else self.moves[:],
            "seconds": round(self.seconds, 4),
        }

    def write_proof(
        self, folder: FilePath, *, time_limit: float = DEFAULT_SECONDS, stop: threading.Event | None = None
    ) -> None:
        """Write a proof of the verdict to a new or empty folder, with a `check.py` that needs only Python.

        If none is found in time, it writes nothing and raises an `InputError` whose `kind` is "no-proof".
        """
        write_proof(lambda: claim_of(self._puzzle, self.verdict, self.moves), folder, time_limit, stop)

    def _sketch(self) -> Sketch:
        pieces = [sewn_piece(move.patch, move.cells) for move in self.moves or []]
        return Sketch(
            self.verdict.capitalize(), self.reason, [*pieces, plain_cloth(quilt_rows(self._puzzle.quilt))]
        )

    def __rich__(self) -> "Text":
        from quiltsolve.patchwork.draw.text import draw_packing

        return draw_packing(self._sketch(), self.moves or [])

    def __str__(self) -> str:
        return self.__rich__().plain

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.svg import draw_sketch

        return draw_sketch(self._sketch())


def pack(
    *patches: int | str | Iterable[int | str] | None,
    goal: str = "fit",
    on: Game | str | Iterable[str] | None = None,
    player: int | None = None,
    leather: int = 0,
    minimise: str | None = None,
    edition: str | None = None,
    count: bool = False,
    method: str = "dfs",
    time_limit: float = 60,
    stop: threading.Event | None = None,
) -> Packing:
    """Can these patches be sewn?

    goal: "fit" sews them all, and all the leather. "seven" and "full" cover a 7x7 or the whole quilt with
        any of them (by default all 33) and up to `leather` leather patches.
    on: a partly sewn quilt as nine rows, or a `Game`. Of a game it takes the quilt of `player` (by
        default the mover's), and the patches that are left in place of all 33.
    minimise: "cost", "time" or "patches", for "seven" and "full".
    edition: whose price tags count; by default the game's, and else "current".
    count: count the packings of "fit" or "full".
    """
    limit, method = read_limit(time_limit, stop), choose(method, _SOLVERS, "method")
    stock, box = on.circle if isinstance(on, Game) else PATCHES, _box_for(on, edition)
    puzzle = pose(read_patches(patches), goal, _quilt_of(on, player), leather, stock)
    price = None if minimise is None else choose(minimise, _PRICES, "thing to minimise")
    if price and (puzzle.goal == "fit" or count):
        raise InputError("minimising needs the goal seven or full, and no count")
    if count and (puzzle.goal == "seven" or method != "dfs"):
        raise InputError("counting needs the goal fit or full, and the method dfs")
    answer = Packing(verdict="impossible", moves=None, reason="", _puzzle=puzzle)
    try:
        reason = _too_much_or_little(puzzle)
        sewn = None if reason else _finder(method)(puzzle, limit)
        if sewn is None:
            reason = (
                reason
                or _pocket(puzzle, box)
                or f"{_SOLVERS[method]} tried every way to sew them, and none works."
            )
            answer = replace(answer, reason=reason, count=0 if count else None)
        else:
            answer = _found(
                answer, puzzle, sewn, f"{_SOLVERS[method]} found this and the checker confirmed it."
            )
            if price:
                answer = _minimised(answer, puzzle, sewn, price, box, method, limit)
            elif count:
                answer = _counted(answer, puzzle, limit)
    except GaveUp as error:
        answer = replace(answer, verdict="unknown", reason=str(error))
    if isinstance(on, Game):
        answer = replace(answer, reason=f"{answer.reason} {_caveat(on, puzzle)}")
    return replace(answer, seconds=limit.spent())


def _box_for(on: object, edition: str | None) -> int:
    if not isinstance(on, Game):
        return box_of("current" if edition is None else edition)
    if edition is not None and box_of(edition) != box_in(on):
        raise InputError(f"the game is of the {on.edition} edition, so name no other")
    return box_in(on)


def _quilt_of(on: Game | str | Iterable[str] | None, player: int | None) -> int:
    seat = None if player is None else whole_number(player, "the player", 0, 1)
    if isinstance(on, Game) and is_solo(on):
        if seat:
            raise InputError("the Automa has no quilt")
        seat = 0
    if isinstance(on, Game):
        return read_quilt(on.players[on.to_move if seat is None else seat].quilt, "the quilt")
    if on is None and seat is not None:
        raise InputError("a player can be chosen only with a game, or a board of two quilts, to sew on")
    return 0 if on is None else read_quilt(on, "the quilt", seat)


def _caveat(game: Game, puzzle: PackingPuzzle) -> str:
    """Packing on a game's quilt is easily taken for an answer about the game."""
    to_come = table_of(game).leather.bit_count() + game.leather_due
    if game.is_over():
        ignored = "that the game is over"
    elif to_come > puzzle.leather:
        ignored = f"buttons, time, the circle's order and the leather still to come ({to_come})"
    else:
        ignored = "buttons, time and the circle's order"
    race = "" if is_solo(game) else " `race` says who can really get the 7x7."
    return f"This judges geometry alone, and ignores {ignored}.{race}"


def _finder(method: str) -> Any:
    if method == "dfs":
        return dfs.find
    from quiltsolve.patchwork.studies.packing import cpsat

    return cpsat.find


def moves_of(puzzle: PackingPuzzle, sewn: dfs.Sewn) -> list[Move]:
    """The patches and then the leather, once the plain checker has accepted them."""
    bare = puzzle.empty & ~sum(sewn.values())
    leather = min((to_cells(target & bare) for target in puzzle.targets()), key=len)[: puzzle.leather]
    moves = [write_placement(patch, cells) for patch, cells in sorted(sewn.items())]
    moves += [Move(f"leather:{cell_names([cell])}") for cell in leather]
    try:
        check_moves(question_of(puzzle), moves)
    except Rejected as error:
        raise RuntimeError(f"bug in quiltsolve: the checker rejects {' '.join(moves)}. {error}") from None
    return moves


def _found(answer: Packing, puzzle: PackingPuzzle, sewn: dfs.Sewn, reason: str) -> Packing:
    moves = moves_of(puzzle, sewn)
    return replace(
        answer, verdict="possible", moves=moves, reason=reason if moves else "It is covered already."
    )


def _minimised(
    answer: Packing, puzzle: PackingPuzzle, sewn: dfs.Sewn, price: str, box: int, method: str, limit: Limit
) -> Packing:
    from quiltsolve.patchwork.studies.packing.cpsat import cheapest

    prices = {patch: getattr(BOXES[box][patch], price, 1) for patch in puzzle.patches}
    sewn, value, bound = cheapest(puzzle, prices, sewn, _finder(method), limit)
    proof = f"and under {bound} is proven impossible" if bound else "the least found in the time"
    proof = "which is proven the least" if bound == value else proof
    reason = f"This comes to {_PRICES[price].format(value)}, {proof}."
    return replace(_found(answer, puzzle, sewn, reason), value=value, bound=bound)


def _counted(answer: Packing, puzzle: PackingPuzzle, limit: Limit) -> Packing:
    try:
        ways = dfs.count(puzzle, limit)
    except GaveUp:
        return replace(answer, reason=f"{answer.reason} The count did not finish.")
    return replace(
        answer,
        count=ways,
        reason=f"This is one of {ways:,} packings." if ways > 1 else "No other packing works.",
    )


def _too_much_or_little(puzzle: PackingPuzzle) -> str | None:
    cells = puzzle.targets()[0].bit_count()
    lead = f"The patches{' and the leather' if puzzle.leather else ''} cover {puzzle.area} cells"
    if puzzle.goal == "fit":
        return f"{lead}, but only {cells} are empty." if puzzle.area > cells else None
    which = "the nearest 7x7 has" if puzzle.goal == "seven" else "the quilt has"
    return f"{lead}, but {which} {cells} empty." if puzzle.area < cells else None


def _pocket(puzzle: PackingPuzzle, box: int) -> str | None:
    """A patch with no place, or too many cells that no patch reaches."""
    reached = 0
    for patch in puzzle.patches:
        cells = 0
        for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
            places, bits = anchors(puzzle.empty, shape), int(SHAPE_BITS[shape])
            for bit in (bit for bit in range(bits.bit_length()) if bits >> bit & 1):
                cells |= places << bit
        if not cells and puzzle.goal == "fit":
            return f"Patch {patch}, {full_name(patch, box)}, fits nowhere on the quilt."
        reached |= cells
    bare = min((target & ~reached for target in puzzle.targets()), key=int.bit_count)
    allowed = puzzle.holes - puzzle.leather if puzzle.goal == "fit" else puzzle.holes
    if bare.bit_count() <= puzzle.holes:
        return None if puzzle.goal == "seven" else _odd_pocket(puzzle)
    lead = (
        "Each 7x7 has cells that no patch can cover. At best these are"
        if puzzle.goal == "seven"
        else "No patch can cover"
    )
    rest = f"only {allowed} may stay empty" if puzzle.goal == "fit" else f"there is leather for {allowed}"
    if not allowed:
        rest = "none may stay empty" if puzzle.goal == "fit" else "there is no leather"
    return f"{lead} {cell_names(to_cells(bare))}, and {rest}."


def _odd_pocket(puzzle: PackingPuzzle) -> str | None:
    """A pocket whose size no choice of the patches comes near enough to."""
    sums, left = {0}, puzzle.empty
    for patch in puzzle.patches:
        sums |= {total + PATCHES[patch].size for total in sums}
    while left:
        pocket, grown = 0, left & -left
        while grown != pocket:
            pocket, grown = grown, (grown | neighbours(grown)) & left
        left ^= pocket
        size = pocket.bit_count()
        if sums.isdisjoint(range(size - puzzle.holes, size + 1)):
            where = cell_names(to_cells(pocket)[:1])
            return f"The pocket at {where} has {size} cells, which no choice of the patches adds up to."
    return None
