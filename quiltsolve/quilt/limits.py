"""How large a question may be. Kernels size their memory by these, so this module imports nothing."""

MAX_BOARD_CELLS = 2500  # of a pattern, or of the box that a quilt must fit in

# In the solitaire a set of tiles is one 128-bit word, and a set of pip counts fits in 32 bits.
MAX_PLAYED_TILES = 128
MAX_PLAYED_PIPS = 32
MAX_PLAYED_HOLES = 8
MAX_TILES = 1000
