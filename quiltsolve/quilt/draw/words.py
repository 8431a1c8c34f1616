"""The rules in plain words, for a picture or a page that is passed on without the manual."""

from collections.abc import Sequence

from quiltsolve.quilt.draw.picture import Reading

THE_GAME = (
    "Psychedelic Quilt is a solitaire with one tile for each colour and number of pips; "
    "a tile's name gives its colour, then its pips."
)


def how_to_win(reading: Reading) -> str:
    where = "along an edge or at a corner" if reading.corners else "along an edge"
    words = f"Two tiles are stitched if they touch {where}, differ in colour and are one pip apart"
    if reading.wrap:
        words += " (the highest and the lowest number count as one apart)"
    words += ". To win, lay every tile so that stitches connect them all"
    if reading.neighbours == "all":
        words += ", and so that any two tiles that touch are stitched"
    return words + "."


def what_is_asked(demands: Sequence[str]) -> str:
    return f"Also asked: {'; '.join(demands)}." if demands else ""


def rules_in_words(reading: Reading | None, demands: Sequence[str]) -> str:
    if reading is None:
        return ""
    return f"{THE_GAME} {how_to_win(reading)} {what_is_asked(demands)}".rstrip()
