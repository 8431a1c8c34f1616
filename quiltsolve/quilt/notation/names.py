"""What people call their tiles: `C4`, `red4`, `Moons ace`, `2 of Suns`.

The solvers number the colours from 0. `Names` leads from those numbers to the user's words and back.
"""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted

MAX_COLOURS = 100
MAX_PIPS = 100
MAX_NAME = 20  # letters in the name of a colour

_SUITS = ("Suns", "Moons", "Crowns", "Arms")
_COMMON_INITIALS = set("GMOPRSVWY")  # green, moons, orange, purple, red, suns, violet, white, yellow
_PIP_WORDS = {"null": 0, "blank": 0, "ace": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}

_COLOUR = r"[^\W\d_]+(?:[-_][^\W\d_]+)*?"
_PIP_WORD = "|".join(_PIP_WORDS)
_PIP = rf"[0-9]{{1,3}}|{_PIP_WORD}"
_SPELLINGS = [
    re.compile(spelling, re.IGNORECASE)
    for spelling in (
        rf"(?P<colour>\?|)(?P<pip>\?|{_PIP})",  # a pattern's ?, ?4 and 4
        rf"(?P<colour>{_COLOUR})[ _-](?P<pip>{_PIP_WORD})",
        rf"(?P<colour>{_COLOUR})[ _-]?(?P<pip>\?|[0-9]{{1,3}})",
        rf"(?P<pip>{_PIP})[ _-]of[ _-](?P<colour>{_COLOUR})",
    )
]
# One cell in a line of text. `x 4` stays two words, since a pattern may hold a lone 4.
_SHORT_NAME = rf"[^\W\d_](?:[^\W\d]|-){{0,{MAX_NAME}}}"
CELL_WORD = re.compile(
    rf"(?:(?:{_PIP}) of {_SHORT_NAME}"
    rf"|(?!(?:{_PIP_WORD}) ){_SHORT_NAME} (?:{_PIP_WORD}|(?<=\w\w\w )[0-9]{{1,3}})(?! of ))(?!\S)|\S+",
    re.IGNORECASE,
)


def colour_letter(colour: int) -> str:
    """A to Z, then AA, AB and so on, like a spreadsheet's columns."""
    rounds, letter = divmod(colour, 26)
    return (ascii_uppercase[rounds - 1] if rounds else "") + ascii_uppercase[letter]


_LETTERS = {colour_letter(colour): colour for colour in range(MAX_COLOURS)}


class Written(NamedTuple):
    """A tile as someone wrote it. A pattern may leave out the colour or the pip count."""

    colour: str | None
    pip: int | None
    pip_word: str = ""  # such as "ace", if the pip count was no number


def read_colour(text: str) -> str | None:
    """The name of a colour in its standard spelling, or None if this is no such name."""
    name = re.sub(r"\s+", "-", text.strip())
    if len(name) > MAX_NAME or not re.fullmatch(_COLOUR, name):
        return None
    if name.casefold() in _PIP_WORDS or re.split("[-_]", name)[-1].casefold() in _PIP_WORDS:
        return None
    return name.upper() if len(name) <= 2 and name.isascii() else name


@functools.lru_cache(maxsize=4096)  # the same few names are read again and again
def read_written(text: str) -> Written | None:
    """None if the text is neither a tile nor a pattern's cell."""
    if len(text) > 2 * MAX_NAME:
        return None
    for spelling in _SPELLINGS:
        if found := spelling.fullmatch(text.strip()):
            is_open, word = found["colour"] in ("", "?"), found["pip"].casefold()
            colour = None if is_open else read_colour(found["colour"])
            pip = int(word) if word.isdigit() else _PIP_WORDS.get(word)
            if colour or is_open:
                return Written(colour, pip, word if word in _PIP_WORDS else "")
    return None


def read_tile(text: str) -> Written:
    """A whole tile, with its colour and its pip count."""
    written = read_written(text)
    if written is None or written.colour is None or written.pip is None:
        raise InputError(f"{quoted(text)} is not a tile; write a colour and a pip count, such as C4 or red4")
    if written.pip > MAX_PIPS:
        raise InputError(f"{quoted(text)} is not a tile; pips end at {MAX_PIPS}")
    return written


@dataclass(frozen=True)
class Names:
    """The words for a set's colours and its lowest pips. By default these are letters and numbers."""

    colours: tuple[str, ...] = ()
    null_and_ace: tuple[str, ...] = ()

    def colour(self, colour: int) -> str:
        return self.colours[colour] if colour < len(self.colours) else colour_letter(colour)

    def pip(self, pip: int) -> str | int:
        return self.null_and_ace[pip] if pip < len(self.null_and_ace) else pip

    def spell(self, colour: str, pip: int) -> str:
        word = self.pip(pip)
        return f"{colour}{word}" if isinstance(word, int) else f"{colour} {word}"

    def number(self, name: str) -> int | None:
        """The colour that has this name, in any letter case."""
        if not self.colours:
            return _LETTERS.get(name)
        return next((at for at, own in enumerate(self.colours) if own.casefold() == name.casefold()), None)


def names_as_written(tiles: Sequence[Written]) -> Names:
    """Names that spell these tiles, whatever set they belong to. Letters keep their usual numbers."""
    colours = _colours_in(tiles)
    return Names(() if colours.keys() <= _LETTERS.keys() else _sorted(colours), _null_and_ace(tiles))


def names_for_whole_set(tiles: Sequence[Written], *, keep_order: bool = False) -> Names:
    """The names of a set whose every colour should be among these tiles.

    Letters are the usual ones if they are most of the alphabet's start. So a set with A, B and D lacks C,
    but R and G name a set of two colours.
    """
    colours = _colours_in(tiles)
    if all(_LETTERS.get(name, MAX_COLOURS * 2) + 1 < 2 * len(colours) for name in colours):
        return Names((), _null_and_ace(tiles))
    return Names(tuple(colours) if keep_order else _sorted(colours), _null_and_ace(tiles))


def names_for_part_of_set(tiles: Sequence[Written], size: int) -> Names:
    """The names of a set of `size` colours, some of which are among these tiles.

    A letter beyond the set's own is taken for a slip, unless it is a common initial or completes the set.
    """
    colours = _colours_in(tiles)
    if colours.keys() <= _LETTERS.keys():
        beyond = {name for name in colours if _LETTERS[name] >= size}
        if not beyond or (len(colours) != size and not beyond & _COMMON_INITIALS):
            return Names((), _null_and_ace(tiles))
    # With too many colours, the rarest are the likely slips. They come last, outside the set.
    ranked = [name for name, _ in colours.most_common()]
    taken = {name.casefold() for name in ranked}
    spare = [*_SUITS, *_LETTERS] if taken <= {suit.casefold() for suit in _SUITS} else list(_LETTERS)
    unnamed = [name for name in spare if name.casefold() not in taken][: max(0, size - len(ranked))]
    return Names((*_sorted(ranked[:size]), *unnamed, *ranked[size:]), _null_and_ace(tiles))


def _colours_in(tiles: Iterable[Written]) -> Counter[str]:
    """How often each colour occurs, under the spelling that it has first."""
    spellings: dict[str, str] = {}
    colours = Counter(spellings.setdefault(t.colour.casefold(), t.colour) for t in tiles if t.colour)
    if len(colours) > MAX_COLOURS:
        raise InputError(f"there are {len(colours):,} colours, and the limit is {MAX_COLOURS}")
    return colours


def _sorted(colours: Iterable[str]) -> tuple[str, ...]:
    """In an order that does not depend on where the tiles lie, so that a saved game keeps its numbers."""
    suits = [suit.casefold() for suit in _SUITS]

    def place(name: str) -> tuple[int, int, str]:
        plain = name.casefold()
        return suits.index(plain) if plain in suits else len(suits), _LETTERS.get(name, -1), plain

    return tuple(sorted(colours, key=place))


def _null_and_ace(tiles: Iterable[Written]) -> tuple[str, ...]:
    """Whoever writes one of a piecepack's two words gets both back."""
    words = {tile.pip_word for tile in tiles}
    if "blank" in words:
        return "blank", "ace"
    return ("null", "ace") if words & {"null", "ace"} else ()
