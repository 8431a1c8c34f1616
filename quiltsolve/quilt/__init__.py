"""Psychedelic Quilt: is an achievement possible, what does a layout earn, and what should I stitch?

The layers, from the bottom:

draw       a plain picture, as text, SVG or a page
notation   tiles and grids as people name and type them
model      tiles, readings, layouts, constraints and the one `Problem`
proof      the plain checkers, counting arguments and certificates
solvers    one portfolio over the DFS, CP-SAT and the other searches; each loads only when it runs
ask        `possible`, `check`, `count` and the other questions, with their answers
solitaire  the game with its stacks, hints and odds

`__init__.pyi` lists the public names.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
