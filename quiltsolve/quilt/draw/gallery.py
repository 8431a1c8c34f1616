"""Many quilts that answer one question, as one HTML page that needs nothing else."""

from collections.abc import Iterable
from dataclasses import replace

from quiltsolve.quilt.draw.picture import Picture
from quiltsolve.quilt.draw.svg import draw_svg
from quiltsolve.quilt.draw.words import rules_in_words


def gallery_page(heading: Picture, quilts: Iterable[Picture]) -> str:
    """`heading` gives the page its words, and the pattern if the question has one."""
    from quiltsolve.markup.html import render

    pattern = Picture(shape=heading.shape, pattern=heading.pattern)
    return render(
        __package__,
        "gallery.html",
        heading=heading,
        rules=rules_in_words(heading.reading, heading.demands),
        pattern=draw_svg(pattern) if heading.givens else None,
        quilts=[draw_svg(_without_words(quilt), with_rules=False) for quilt in quilts],
    )


def _without_words(quilt: Picture) -> Picture:
    return replace(quilt, verdict="", subject="", setting="", reason="", order=())
