"""Counting arguments that rule a question out without a search.

Each takes a question and returns its reason in words, or None if it has nothing to say.
None of them ever shows that a question is possible.
"""

from quiltsolve.quilt.board import Cell, shade
from quiltsolve.quilt.question import Question


def wrong_shape(question: Question) -> str | None:
    """The achievements do not fit the rectangle. All other methods assume that they do."""
    board = question.board
    for goal in question.achievements:
        if goal.holes:
            return (
                f"The quilt must fill the {board} rectangle, which leaves no hole, but {goal.name} needs one."
            )
        if goal.square and board.rows != board.columns:
            return f"The shape {board} is no square, but {goal.name} needs one."
    return None


def no_stitch(question: Question) -> str | None:
    tiles = question.tiles
    if len(tiles) > 1 and min(tiles.colours, len(tiles.pips)) == 1:
        shared = "colour" if tiles.colours == 1 else "pip count"
        return f"All the tiles have the same {shared}, so no two can be stitched."
    return None


_CHECKERBOARD = (
    "Shade the cells like a checkerboard. Every stitch joins a light cell to a dark one, and an odd pip "
    "to an even one. Stitches connect the whole quilt, so the odd pips fill one shade and the even pips "
    "the other."
)


def parity(question: Question) -> str | None:
    """The odd pips fill one shade of a checkerboard, and neither shade will do."""
    if not question.parity_follows_shade:
        return None
    clashes = [_parity_clash(question, odd_shade) for odd_shade in (0, 1)]
    return f"{_CHECKERBOARD} But {', or '.join(dict.fromkeys(map(str, clashes)))}." if all(clashes) else None


def _parity_clash(question: Question, odd_shade: int) -> str | None:
    """What goes wrong if the odd pips lie on this shade."""
    board, tiles = question.board, question.tiles

    def odd_cells(cells: list[Cell]) -> int:
        return sum(shade(cell) == odd_shade for cell in cells)

    odd_pips = sum(pip % 2 for pip in tiles.pips)
    even_pips = len(tiles.pips) - odd_pips
    if odd_cells(board.cells()) != odd_pips * tiles.colours:
        return (
            f"the set has {odd_pips * tiles.colours} odd and {even_pips * tiles.colours} even tiles, "
            f"while the two shades of the {board} have {(len(tiles) + 1) // 2} and {len(tiles) // 2} cells"
        )
    for family in question.distinct_pips:
        for line in board.lines(family):
            if odd_cells(line) > odd_pips or len(line) - odd_cells(line) > even_pips:
                return (
                    f"a {family.value} has {max(odd_cells(line), len(line) - odd_cells(line))} cells of one "
                    f"shade, which must all differ, and there are only {odd_pips} odd and {even_pips} even "
                    "pip counts"
                )
    for family in question.equal_totals:
        lines = board.lines(family)
        parities = {odd_cells(line) % 2 for line in lines}
        if len(parities) > 1:
            return f"then some {family.value}s have an odd total and others an even one"
        total, left_over = divmod(_pip_total(question), len(lines))
        if question.board.is_covered_by(family) and not left_over and parities != {total % 2}:
            return (
                f"each {family.value} must total {total}, and the number of odd pips in it makes its total "
                + ("even" if total % 2 else "odd")
            )
    return None


def _pip_total(question: Question) -> int:
    return question.tiles.colours * sum(question.tiles.pips)


def uneven_totals(question: Question) -> str | None:
    for family in question.equal_totals:
        lines, total = question.board.lines(family), _pip_total(question)
        if question.board.is_covered_by(family) and total % len(lines):
            return f"The pips add up to {total}, which {len(lines)} {family.value}s cannot share equally."
    return None


def uneven_stripes(question: Question) -> str | None:
    """A striped line takes its two colours in fixed amounts, and these must use up each colour."""
    stack = len(question.tiles.pips)
    for family in question.striped:
        lines = question.board.lines(family)
        length = len(lines[0])
        if length == 1 or not question.board.is_covered_by(family):
            continue
        fewer, more = length // 2, (length + 1) // 2
        if all((stack - taken) % fewer for taken in range(0, stack + 1, more)):
            return (
                f"A striped {family.value} of {length} takes {more} tiles of one colour and {fewer} of "
                f"another. Each colour has {stack} tiles, and no sum of such shares makes {stack}."
            )
    return None


def crowded_block(question: Question) -> str | None:
    if question.rules.neighbours == "all" and question.rules.corners and not question.board.is_strip:
        return (
            "The four tiles of a 2x2 block all touch each other, so each pair of them must be a stitch. "
            "But no four pip counts are each one apart from the other three."
        )
    return None


def closed_tour(question: Question) -> str | None:
    """Hall's condition on the lowest pip, told along a closed tour of the board.

    A rectangle has such a tour if its number of cells is even and it is no strip.
    """
    pips = question.tiles.pips
    has_tour = len(question.tiles) % 2 == 0 and not question.board.is_strip
    if not (question.every_pair_is_stitched and has_tour and len(pips) > 2):
        return None
    low, above = pips[:2]
    if question.stitchable[low] != [above]:
        return None
    return (
        f"Walk a closed tour from edge to edge through every cell of the {question.board}. Each touching "
        f"pair is a stitch, so every {low} on the tour lies between two {above}s. There are only as many "
        f"{above}s as {low}s, so the tour alternates between them all the way round and has no room "
        f"for a {pips[2]}."
    )


def refute(question: Question) -> str | None:
    """The reason from the first argument that rules the question out."""
    for argument in (no_stitch, uneven_totals, uneven_stripes, crowded_block, parity, closed_tour):
        if reason := argument(question):
            return reason
    return None
