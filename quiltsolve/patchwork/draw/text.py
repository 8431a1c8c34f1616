"""Patchwork in the terminal. Everything reads as well without colour."""

import itertools
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from quiltsolve.patchwork.draw.pieces import Piece, outlook, patch_colour, pieces_of, sewn_pieces, status
from quiltsolve.patchwork.model.patches import ON_OFFER, PATCHES, SIDE, Cell, Patch

if TYPE_CHECKING:
    from quiltsolve.patchwork import Analysis, Game, Packing, Record

_WIDTH = 78


def _stack(lines: Iterable[Text | str]) -> Text:
    return Text("\n").join(Text(line) if isinstance(line, str) else line for line in lines)


def _side_by_side(blocks: Sequence[list[Text]], width: int) -> list[Text]:
    lines = []
    for parts in itertools.zip_longest(*blocks, fillvalue=Text()):
        line = Text().join(part + " " * (width - len(part)) for part in parts)
        line.rstrip()
        lines.append(line)
    return lines


def _quilt(pieces: list[Piece], new: list[Cell]) -> list[Text]:
    marks = {cell: Text(f"{p.label or '#':>2} ", f"black on {p.colour}") for p in pieces for cell in p.cells}
    marks |= {cell: Text("[*]", "bold reverse") for cell in new}
    rows = [
        Text.assemble(
            f"{row + 1} ", *(marks.get((row, column), Text(" . ", "dim")) for column in range(SIDE))
        )
        for row in range(SIDE)
    ]
    return [Text("   " + "  ".join("abcdefghi")), *rows]


def _patch(patch: Patch) -> list[Text]:
    cloth = Text("##", f"{patch_colour(patch.id)} on {patch_colour(patch.id)}")
    shape = [Text.assemble(*(cloth if mark == "#" else "  " for mark in row)) for row in patch.rows]
    return [
        Text(f"Patch {patch.id}", "bold"),
        Text(f"cost {patch.cost} time {patch.time} income {patch.income}"),
        *shape,
    ]


def _wrap(text: str) -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent="  ")


def _table(game: "Game", new: list[Cell]) -> list[Text | str]:
    blocks = []
    for seat, (player, pieces) in enumerate(zip(game.players, sewn_pieces(game), strict=True)):
        moving = seat == game.to_move and not game.is_over()
        blocks.append(
            [
                Text(f"Player {seat}" + " (to move)" * moving + ", 7x7 bonus" * player.has_bonus, "bold"),
                Text(f"space {player.time}, buttons {player.buttons}, income {player.income}"),
                *_quilt(pieces, new if moving else []),
            ]
        )
    lines: list[Text | str] = [*_side_by_side(blocks, 38)]
    if game.circle and not game.is_over():
        lines += ["", *_side_by_side([_patch(PATCHES[patch]) for patch in game.circle[:ON_OFFER]], 26)]
        if game.circle[ON_OFFER:]:
            lines.append(_wrap("Then: " + " ".join(map(str, game.circle[ON_OFFER:]))))
    return lines


def draw_game(game: "Game") -> Text:
    return _stack([Text(status(game), "bold"), "", *_table(game, [])])


def draw_analysis(game: "Game", analysis: "Analysis") -> Text:
    replay, steps = game.copy(), []
    for move in analysis.line:
        steps.append(f"({replay.to_move})\xa0{move}")
        replay.push(move)
    lines = [
        Text(f"Best move for player {game.to_move}: {analysis.move}", "bold"),
        outlook(analysis, analysis.exact).capitalize()
        + "."
        + " The move is marked [*]." * bool(analysis.move.cells),
        "",
        *_table(game, analysis.move.cells),
        "",
        _wrap("Line: " + " ".join(steps)).replace("\xa0", " "),
        *(f"Or {other.move}: {outlook(other, analysis.exact)}" for other in analysis.alternatives),
        f"Searched {analysis.nodes:,} nodes in {analysis.seconds:.2f} s.",
    ]
    return _stack(lines)


def draw_patches(rows: list[dict[str, Any]]) -> Text:
    blocks = [_patch(PATCHES[row["id"]]) for row in rows]
    for row, block in zip(rows, blocks, strict=True):
        if "points" in row:
            block.insert(2, Text(f"{row['points']} points, {row['per_time']:.2f} a step"))
    shelves = (_stack(_side_by_side(blocks[first : first + 3], 26)) for first in range(0, len(blocks), 3))
    return Text("\n\n").join(shelves)


def _moves(title: str, moves: Iterable[str]) -> str:
    return _wrap(f"{title}: {' '.join(moves)}")


def draw_packing(packing: "Packing") -> Text:
    lines: list[Text | str] = [Text(packing.verdict.capitalize(), "bold"), ""]
    if packing.moves or "#" in "".join(packing._quilt):
        lines += [*_quilt(pieces_of(packing._quilt, packing.moves or []), []), ""]
    if packing.moves:
        lines.append(_moves("Moves", packing.moves))
    return _stack([*lines, textwrap.fill(packing.reason, _WIDTH)])


def draw_record(record: "Record") -> Text:
    if record.game is None:
        return _stack([Text("Unknown", "bold"), record.reason])
    gap = "" if record.bound is None else f" and at most {record.bound}"
    score = record.score if record.score == record.bound else f"at least {record.score}{gap}"
    circle = _moves("Circle", map(str, record.game.to_dict()["circle"]))
    lines = [Text(f"The highest possible score is {score}.", "bold"), "", *_table(record.game, []), ""]
    return _stack(
        [*lines, circle, _moves("Moves", record.game.moves), "", textwrap.fill(record.reason, _WIDTH)]
    )


def _interval(estimate: dict[str, Any], style: str) -> str:
    value, low, high = ("unbounded" if estimate[k] is None else format(estimate[k], style) for k in estimate)
    return f"{value}  (95%: {low} to {high})"


def draw_match(summary: dict[str, Any]) -> Text:
    """A match's summary (see `arena.match.summarise`)."""
    first, second = summary["players"]
    lines: list[Text | str] = [
        Text(f"{first} against {second}: {summary['wins'][0]} to {summary['wins'][1]}", "bold")
    ]
    if summary["games"]:
        lines += [
            f"Win share    {_interval(summary['win_share'], '.1%')}",
            f"Elo          {_interval(summary['elo'], '+.0f')}",
        ]
    if summary["mean_scores"]:
        lines.append(f"Margin       {_interval(summary['margin'], '+.1f')}")
        lines.append("Mean scores  {:.1f} and {:.1f}".format(*summary["mean_scores"]))
    if test := summary["sprt"]:
        lines.append(f"SPRT         {test['verdict']} (log-likelihood ratio {test['ratio']:+.2f})")
    for fault in summary["faults"]:
        lines.append(
            f"{summary['players'][fault['player']]} forfeited game {fault['game']}: {fault['fault']}"
        )
    lines.append(f"{summary['games']} games, each circle played twice; seed {summary['seed']}.")
    return _stack(lines)
