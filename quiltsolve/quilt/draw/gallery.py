"""Many quilts that answer one question, as one HTML page that needs nothing else."""

from collections.abc import Iterable
from dataclasses import replace

from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.draw.words import rules_in_words


def gallery_page(heading: Picture, thumbnails: Iterable[str]) -> str:
    """`heading` gives the page its words, and the pattern if the question has one."""
    from quiltsolve.markup.html import render

    pattern = Picture(shape=heading.shape, pattern=heading.pattern)
    return render(
        __package__,
        "gallery.html",
        heading=heading,
        rules=rules_in_words(heading.reading, heading.demands),
        pattern=draw_svg(pattern) if heading.givens else None,
        quilts=list(thumbnails),
    )


def thumbnail(quilt: Picture) -> str:
    """The quilt alone, as SVG."""
    return draw_svg(replace(quilt, verdict="", subject="", setting="", reason="", order=()), with_rules=False)
