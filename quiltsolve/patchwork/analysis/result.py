"""`Analysis`: the answer of `best_move`, which explains and draws itself."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from quiltsolve.patchwork.analysis.candidate import Candidate, candidate_of, held_below
from quiltsolve.patchwork.analysis.ledger import Entry
from quiltsolve.patchwork.analysis.why import Comparison, Explanation, compare, describe
from quiltsolve.patchwork.draw.names import full_name, short_name
from quiltsolve.patchwork.draw.picture import Advice, HeatMap, Piece, Sketch
from quiltsolve.patchwork.engine.engine import Settings, borrowed_engine
from quiltsolve.patchwork.game.game import Game, box_in, picture_of, state_of
from quiltsolve.patchwork.game.notation import Move, write_move
from quiltsolve.patchwork.game.turns import Turn, turns_of
from quiltsolve.patchwork.model.patches import Cell
from quiltsolve.runtime.limit import Limit

if TYPE_CHECKING:
    from rich.text import Text

_CANDIDATES_DRAWN, _TURNS_SHOWN = 6, 8


class Asked(NamedTuple):
    """What was asked, as far as the explanation and the picture need it."""

    game: Game
    settings: Settings
    spare_nodes: int  # for each further search that they make
    named: int = 0  # how many moves were
    bare_patches: tuple[int, ...] = ()


@dataclass(frozen=True)
class Analysis(Candidate):
    """The best move, or the best of the moves that were named."""

    nodes: int
    seconds: float
    alternatives: list[Candidate]
    _question: Asked = field(repr=False, compare=False)
    _compared: list[Candidate] = field(repr=False, compare=False)  # the better first; empty if not yet known

    @property
    def why(self) -> list[str]:
        """A few sentences that set the move against its rival. The first use may take a short search."""
        return self._explanation.why

    @property
    def ledger(self) -> list[Entry] | None:
        """What the gap to the rival is made of, in favour of `comparison.moves[0]`; None with no rival.

        Against the Automa it is always None, for a line ends at the next card.
        """
        return self._explanation.ledger

    @property
    def comparison(self) -> Comparison | None:
        """The table behind `why`; None if there is no rival."""
        return self._explanation.comparison

    @property
    def turns(self) -> list[Turn]:
        """The line, as turns that a person can read."""
        return turns_of(self._question.game, self.line)

    def to_dict(self, why: bool = True) -> dict[str, Any]:
        """`why=False` leaves out the explanation, and so saves its search."""
        found = {
            **super().to_dict(),
            "nodes": self.nodes,
            "seconds": self.seconds,
            "alternatives": [other.to_dict() for other in self.alternatives],
        }
        if why:
            found |= self._explanation.to_dict()
            found["turns"] = [turn.to_dict() for turn in self.turns]
        return found

    @cached_property
    def _explanation(self) -> Explanation:
        own = Candidate(self.move, self.margin, self.win_chance, self.line, self.exact, self.proven)
        state, compared = state_of(self._question.game), self._compared or [own, *self._runner_up()]
        if len(compared) == 1:
            return describe(state, own)
        with borrowed_engine(self._question.settings) as engine:
            return compare(engine, state, compared[0], compared[1])

    def _runner_up(self) -> list[Candidate]:
        """The next best decision, if there is one. It has less search, so it is not believed to be better."""
        game, settings = self._question.game, self._question.settings
        if settings.search == "classic":
            return []
        with borrowed_engine(settings) as engine:
            result = engine.think(state_of(game), Limit(nodes=self._question.spare_nodes), 2)
            rival = rival_of(self, [candidate_of(engine, game, line) for line in result.lines])
        if rival is None:
            return []
        rival = held_below(rival, self, all_lose=self.proven == "loss" and not self._question.named)
        return [rival] if rival.margin <= self.margin and rival.win_chance <= self.win_chance else []

    def _placement_values(self, patch: int) -> dict[int, float]:
        game, settings, nodes = self._question[:3]
        with borrowed_engine(settings) as engine:
            return engine.placement_values(state_of(game), patch, Limit(nodes=nodes))

    def _heat_map(self, patch: int, pieces: list[Piece]) -> HeatMap:
        question, values = self._question, self._placement_values(patch)
        best, losses = max(values.values()), dict[Cell, float]()
        for move in sorted(values, key=values.__getitem__):
            losses |= dict.fromkeys(write_move(move).cells, best - values[move])
        what, note = (
            (f"Patch {patch}", f"for {full_name(patch, box_in(question.game))}") if patch else ("Leather", "")
        )
        return HeatMap(f"{what}: points by cell", pieces, losses, note)

    def _advice(self) -> Advice:
        game, comparison = self._question.game, self.comparison
        table = picture_of(game)
        pieces, box = table.seats[game.to_move].pieces, table.box
        shown: list[Candidate] = [self, *self.alternatives]
        notes = [f"Or {_named(other.move, box)}: {other.outlook}" for other in self.alternatives]
        title = f"Best move for player {game.to_move}: {_named(self.move, box)}"
        if self._question.named > 1:
            title = f"Best of the named moves for player {game.to_move}: {_named(self.move, box)}"
        elif self._question.named:
            title = f"If player {game.to_move} plays {_named(self.move, box)}"
            if comparison and (better := comparison.moves[0]).move not in [each.move for each in shown]:
                shown.append(better)
                notes.append(f"The engine prefers {_named(better.move, box)}: {better.outlook}")
        drawn = [each for each in shown if each.move.cells][:_CANDIDATES_DRAWN]
        if [each.move for each in drawn] == [self.move]:  # it is on the table already
            drawn = []
        rows = []
        if comparison:
            rows = [["", *comparison.titles], *([name, *values] for name, values in comparison.rows.items())]
        return Advice(
            title=title,
            outlook=f"{self.outlook.capitalize()}.",
            table=table,
            new=self.move.cells,
            why=self.why,
            ledger=list(self.ledger or []),
            comparison=rows,
            turns=[str(turn) for turn in self.turns[:_TURNS_SHOWN]],
            candidates=[Sketch(each.move, _note_on(each, box), pieces, each.move.cells) for each in drawn],
            heat_maps=[self._heat_map(patch, pieces) for patch in self._question.bare_patches],
            notes=[*notes, f"Searched {self.nodes:,} nodes in {self.seconds:.2f} s."],
        )

    def __rich__(self) -> "Text":
        from quiltsolve.patchwork.draw.text import draw_advice

        return draw_advice(self._advice())

    def __str__(self) -> str:
        return self.__rich__().plain

    def _repr_svg_(self) -> str:
        from quiltsolve.patchwork.draw.svg import draw_advice

        return draw_advice(self._advice())


def _named(move: Move, box: int) -> str:
    """As it is typed, after its patch's name."""
    return f"{full_name(move.patch, box)}, {move}" if move.patch else move


def _note_on(candidate: Candidate, box: int) -> str:
    patch = candidate.move.patch
    return f"{short_name(patch, box)}: {candidate.outlook}" if patch else candidate.outlook


def rival_of(best: Candidate, others: list[Candidate]) -> Candidate | None:
    """The first of the others that decides differently, or failing that, sews differently."""
    rivals = [other for other in others if other.move != best.move]
    return min(rivals, key=lambda other: other.move.patch == best.move.patch, default=None)
