"""What Wolf and Zeitz found with their own program (github.com/NicoZeitz/Studienarbeit).

Their highest score, 85, is asserted in `studies/test_record.py`.
"""

import numpy as np
import pytest

from benchmarks.patchwork_library import random_actions
from quiltsolve.patchwork import Batch


def test_a_uniformly_random_game_lasts_42_82_moves():
    batch, chance, moves = Batch(3000, seed=1), np.random.default_rng(1), 0
    while not batch.done.all():
        moves += np.count_nonzero(~batch.done)
        batch.step(random_actions(batch, chance))
    assert moves / len(batch) == pytest.approx(42.82, abs=0.15)  # three standard errors
