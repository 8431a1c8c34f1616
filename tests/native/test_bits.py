import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quiltsolve.native import bits
from quiltsolve.native.bits import (
    Wide,
    count,
    hash_wide,
    high_word,
    low_word,
    lowest,
    random_below,
    wide,
    without_lowest,
)
from quiltsolve.native.jit import kernel
from quiltsolve.native.lanes import new_record, row, set_row, total, where_positive

ALL = 2**128 - 1


@kernel
def _operators(a, b, n):
    return a & b, a | b, a ^ b, ~a, a << n, a >> n, a == b, a != b, not a, wide(low_word(a), high_word(a))


@kernel
def _tricks(a):
    return count(a), lowest(a), without_lowest(a), hash_wide(a, 5)


@kernel
def _roll(seed, limit):
    return random_below(seed, limit)


@kernel
def _arithmetic(record):
    lanes = row(record.matrix, 0) * 0.5 + row(record.matrix, 1) * row(record.matrix, 0)
    set_row(record.matrix, 2, where_positive(row(record.matrix, 1), lanes))
    return total(lanes)


@given(st.integers(0, ALL), st.integers(0, ALL), st.integers(0, 127))
def test_wide_operators_match_python(a, b, n):
    expected = a & b, a | b, a ^ b, ALL ^ a, a << n & ALL, a >> n, a == b, a != b, not a, a
    assert _operators(Wide(a), Wide(b), n) == expected


@given(st.integers(1, ALL))
def test_bit_tricks(a):
    ones = [bit for bit in range(128) if a >> bit & 1]
    assert _tricks(Wide(a)) == (len(ones), ones[0], a - 2 ** ones[0], hash_wide(Wide(a), 5))


def test_mix_gives_the_first_output_of_splitmix64():
    assert bits.mix(0x9E3779B97F4A7C15) % 2**64 == 0xE220A8397B1DCDAF


@pytest.mark.parametrize("base", [0, ALL, 0x1FF])
def test_each_bit_of_a_board_and_of_a_salt_flips_each_bit_of_the_hash_about_half_the_time(base):
    boards = [
        Wide(base ^ 1 << first ^ 1 << second) for first in range(0, 128, 5) for second in range(0, first, 3)
    ]
    hashes = np.array([hash_wide(board, 1) for board in boards])
    changed = [[hash_wide(Wide(board ^ 1 << bit), 1) for board in boards] for bit in range(128)]
    changed += [[hash_wide(board, 1 ^ 1 << bit) for board in boards] for bit in range(63)]
    flipped = ((np.array(changed) ^ hashes)[..., None] >> np.arange(64) & 1).mean(axis=1)
    assert abs(flipped - 0.5).max() < 0.15


def test_random_numbers_fill_their_range_evenly():
    seed = np.zeros(1, np.int64)
    counts = np.bincount([_roll(seed, 6) for _ in range(6000)])
    assert len(counts) == 6 and counts.min() > 900


def test_lanes_match_numpy():
    record = new_record(np.dtype([("matrix", np.float32, (3, 16))]))
    record.matrix = a, b, _ = np.random.default_rng(0).normal(size=(3, 16)).astype(np.float32)
    assert np.isclose(_arithmetic(record), (a / 2 + a * b).sum())
    assert (record.matrix[2] == np.where(b > 0, a / 2 + a * b, 0)).all()
