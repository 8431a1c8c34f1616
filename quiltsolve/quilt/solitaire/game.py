"""`Game`: the solitaire, dealt by the program or mirrored from a real table."""

import random
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.game_file import GameFile
from quiltsolve.files.text import FilePath, label
from quiltsolve.files.values import flattened, read_seed
from quiltsolve.quilt.ask.answers.pictures import picture_of, quilt_fields
from quiltsolve.quilt.ask.parameters import Goals
from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.draw.text import coloured_text, plain_text
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.layout import Layout, layout_of
from quiltsolve.quilt.model.play.deal import Deal, as_deal, shuffled
from quiltsolve.quilt.model.play.moves import Move, name_move, read_move
from quiltsolve.quilt.model.play.stitches import at_origin, objection, touching
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules, checked_rules
from quiltsolve.quilt.model.tiles import Tile, parse_tile_set
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.judge import earned, judge, meets
from quiltsolve.quilt.solitaire.checklist import lost_for_good
from quiltsolve.quilt.solitaire.file import format_for, read_table


class Game:
    """A game of Psychedelic Quilt. Make one with `new`, `from_dict` or `load`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._file = GameFile()
        self._read(data, "the game")

    def _read(self, data: object, what: str) -> None:
        saved = read_table(data, what)
        self._problem, self._face_up, self._played, self._tiles, self._deal, self._headers = saved

    @classmethod
    def new(
        cls,
        *goals: Goals,
        rules: Rules = AS_WRITTEN,
        tiles: str | None = None,
        shape: tuple[int, int] | str | None = None,
        deal: Deal | dict[str, Any] | None = None,
        seed: int | None = None,
    ) -> "Game":
        """A game with these achievements and conditions as its goals, on `deal` or on a fresh shuffle."""
        if deal is None:
            chance = random.Random(None if seed is None else read_seed(seed))
            deal = shuffled(parse_tile_set("nestortiles" if tiles is None else tiles), chance)
        asked = {"goals": flattened(goals), "tiles": tiles, "shape": shape, "deal": as_deal(deal)}
        return cls(asked | asdict(checked_rules(rules)))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Game":
        return cls(data)

    @classmethod
    def load(cls, path: FilePath) -> "Game":
        """Read a game file, or standard input for `-`."""
        game = object.__new__(cls)
        game._file = GameFile()
        game._read(game._file.read(path), label(path))
        return game

    def to_dict(self) -> dict[str, Any]:
        problem, laid = self._problem, list(self._problem.laid.values())
        return {
            "format": format_for(problem, self._headers),
            **self._headers,
            "tiles": self._tiles or (None if self._deal else "nestortiles"),
            **asdict(problem.rules),
            "goals": self.goals,
            "shape": None if problem.is_free else list(problem.board),
            "quilt": [] if self.layout is None else str(self.layout).splitlines(),
            "face_up": self.face_up,
            "played": [str(tile) for tile in laid[len(laid) - self._played :]],
            "deal": self._deal and self._deal.to_dict()["stacks"],
        }

    def save(self, path: FilePath) -> None:
        self._file.write(path, self.to_dict())

    def copy(self) -> "Game":
        other = object.__new__(type(self))
        vars(other).update(vars(self))  # no field is changed in place
        return other

    @property
    def rules(self) -> Rules:
        return self._problem.rules

    @property
    def goals(self) -> list[str]:
        return [goal.name for goal in self._problem.goals]

    @property
    def layout(self) -> Layout | None:
        """The quilt, or None before the first tile."""
        return layout_of(self._problem.laid) if self._problem.laid else None

    @property
    def face_up(self) -> list[str]:
        return [str(tile) for tile in self._face_up.values()]

    @property
    def tiles_left(self) -> int:
        return len(self._problem.tiles) - len(self._problem.laid)

    @property
    def pips(self) -> list[int]:
        """The pip counts of the set."""
        return list(self._problem.tiles.pips)

    @property
    def unlaid(self) -> dict[str, list[str]]:
        """For each colour, its tiles that are not in the quilt. Their order says nothing about the deal."""
        tiles, laid = self._problem.tiles, set(self._problem.laid.values())
        return {
            tiles.colour_name(colour): [str(t) for t in tiles if t.colour == colour and t not in laid]
            for colour in range(tiles.colours)
        }

    def legal_moves(self) -> list[Move]:
        """Every stitch that the rules allow, whether or not it suits the goals."""
        return list(self._moves())

    def _moves(self) -> Iterator[Move]:
        quilt, problem = self._problem.laid, self._problem
        rim = {other for cell in quilt for other in touching(cell, self.rules)} - quilt.keys()
        for tile in self._face_up.values():
            for cell in sorted(rim) or [(0, 0)]:
                if not objection(tile, cell, quilt, problem):
                    yield name_move(tile, cell, quilt, problem)

    def push(self, move: str, turned_up: str | None = None) -> None:
        """Make a move such as "C4 right of B3". With no deal, `turned_up` is the tile that was under it."""
        tile, cell = self._legal(move)
        following = self._following(
            tile, None if turned_up is None else self._problem.tiles.tile(str(turned_up).strip())
        )
        shown = {**self._face_up, tile.colour: following}
        self._face_up = {colour: top for colour, top in shown.items() if top}
        self._problem = replace(self._problem, laid=at_origin({**self._problem.laid, cell: tile}))
        self._played += 1

    def could_turn_up(self, move: str) -> list[str]:
        """What `push` would take as `turned_up` after this move; nothing if the game knows the tile."""
        could = self._under(self._legal(move)[0])
        return [str(tile) for tile in could] if len(could) > 1 else []

    def _legal(self, move: str) -> tuple[Tile, Cell]:
        tile, cell = read_move(move, self._problem.laid, self._problem.tiles)
        if tile not in self._face_up.values():
            raise InputError(f"{tile} is not face up; these are: {self._face_up_in_words() or 'none'}")
        if fault := objection(tile, cell, self._problem.laid, self._problem):
            raise InputError(fault)
        return tile, cell

    def _face_up_in_words(self) -> str:
        return (", " if any(" " in name for name in self.face_up) else " ").join(self.face_up)

    def _under(self, tile: Tile) -> list[Tile]:
        """The tiles that could be under a face-up one."""
        stacks = self._problem.waiting()
        rest = [other for stack in stacks for other in stack if other.colour == tile.colour and other != tile]
        return rest[:1] if self._deal else rest

    def _following(self, tile: Tile, named: Tile | None) -> Tile | None:
        could = self._under(tile)
        if named and named not in could:
            raise InputError(f"{named} cannot be under {tile}")
        if not named and len(could) > 1:
            colour = self._problem.tiles.colour_name(tile.colour)
            raise InputError(f"say which tile of colour {colour} turned up: {', '.join(map(str, could))}")
        return named or next(iter(could), None)

    def pop(self) -> Move:
        """Take back the last move, and return it."""
        if not self._played:
            raise InputError("there is no move to take back")
        *earlier, (cell, tile) = self._problem.laid.items()
        top, left = (min((at[axis] for at, _ in earlier), default=0) for axis in (0, 1))
        self._problem = replace(self._problem, laid=at_origin(dict(earlier)))
        self._face_up = dict(sorted({**self._face_up, tile.colour: tile}.items()))
        self._played -= 1
        return name_move(tile, (cell[0] - top, cell[1] - left), self._problem.laid, self._problem)

    def is_over(self) -> bool:
        """Whether no move is left: every tile is laid, or none can be stitched."""
        return next(self._moves(), None) is None

    def achievements(self) -> list[str]:
        """All that the quilt earns, as `check` would say; none until every tile is laid."""
        problem = self._problem
        if self.tiles_left:
            return []
        resized = any(goal.square not in (None, problem.tiles.colours) for goal in problem.achievements)
        return earned(problem.laid, problem.tiles, problem.rules, resized)

    def is_won(self) -> bool:
        """Whether every tile is laid and every goal is met."""
        return not self.tiles_left and not judge(self._problem.on_any_deal(), self._problem.laid).fault

    @property
    def picture(self) -> Picture:
        """The table as plain data, from which it is drawn."""
        problem = self._problem
        if self.tiles_left:
            verdict, good = ("Stuck", False) if self.is_over() else ("Goal", None)
            reason = f"Face up: {self._face_up_in_words()}. Tiles left: {self.tiles_left}."
        else:
            verdict, good = ("Won", True) if self.is_won() else ("Missed", None)
            reason = f"{self._missed()}Achievements earned: {', '.join(self.achievements()) or 'none'}."
        subject = problem.subject
        if not problem.is_free and not any(goal.square for goal in problem.achievements):
            subject = " + ".join([*self.goals, f"shape {problem.board}"])
        setting, quilt = f"{problem.tiles}; {problem.rules}", quilt_fields(problem, problem.laid)
        return picture_of(
            problem, verdict=verdict, subject=subject, good=good, setting=setting, reason=reason, **quilt
        )

    def _missed(self) -> str:
        """A sentence on what a finished quilt lacks, if anything."""
        problem = self._problem
        if not problem.is_free and sorted(problem.laid) != problem.cells:
            return f"Every tile is laid, but the quilt is no full {problem.board}. "
        finished = Finished(problem.laid, problem.rules.corners)
        missed = ", ".join(goal.name for goal in problem.goals if not meets(finished, goal))
        return missed and f"Every tile is laid, but the quilt misses {missed}. "

    def checklist(self) -> dict[str, str]:
        """Each achievement that the set allows, as "earned", "lost" or "open". Open is no promise."""
        achieved, over = self.achievements(), self.is_over()
        return {
            name: "earned" if name in achieved else "lost" if over or lost else "open"
            for name, lost in lost_for_good(self._problem).items()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.to_dict() == other.to_dict()

    def __str__(self) -> str:
        return plain_text(self.picture)

    def __repr__(self) -> str:
        return f"Game.from_dict({self.to_dict()})"

    def _repr_svg_(self) -> str:
        return draw_svg(self.picture)

    def __rich_console__(self, console: Any, options: Any) -> Iterator[Any]:
        yield coloured_text(self.picture, width=options.max_width, ascii_only=options.ascii_only)


def problem_of(game: Game) -> Problem:
    """The game's goals, quilt and deal, as the searches read them."""
    return game._problem
