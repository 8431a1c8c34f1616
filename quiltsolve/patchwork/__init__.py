"""Patchwork. Each layer imports only those above it here.

model     the patches and the rules, as kernels can compile them
draw      text and SVG, from plain pictures
game      `Game`, its notation, its file and its encoding for learners
engine    the searches and the evaluation
automa    the search and the evaluation for games against the Automa
analysis  `best_move`, its reasons and the levels
studies   reviews and drills, the race, packing and the highest score
lab       matches and tournaments, batches and data sets, training, and the protocols for outside programs

`__init__.pyi` lists the public names.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
