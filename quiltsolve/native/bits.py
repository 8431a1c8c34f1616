"""Bit tricks for kernels, among them `Wide`, an unsigned 128-bit integer for bitboards.

Inside a kernel a `Wide` takes `& | ^ ~ << >> == !=` and is true when it is not zero; shifts must be
from 0 to 127. In Python it is an int. All other integers are int64, because numba turns a mix of
uint64 and int64 into floats. `lowering.bits` has the machine code of the functions here.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Wide = int
else:

    class Wide(int):
        """Marks a Python int as a 128-bit argument or constant of a kernel."""


def wide(low: int, high: int) -> Wide:
    """The bitboard with these two int64 words."""
    return Wide((int(low) % 2**64) | (int(high) % 2**64) << 64)


def low_word(bits: Wide) -> int:
    return (bits + 2**63) % 2**64 - 2**63


def high_word(bits: Wide) -> int:
    return low_word(bits >> 64)


def count(bits: int) -> int:
    """How many bits of a `Wide` or an int64 are set."""
    return (bits if bits >= 0 else bits % 2**64).bit_count()


def lowest(bits: int) -> int:
    """The index of the lowest set bit; `bits` must not be zero."""
    return (bits & -bits).bit_length() - 1


def without_lowest(bits: int) -> int:
    return bits & (bits - 1)


NOTHING, ONE = Wide(0), Wide(1)


def is_set(flag: Any) -> bool:
    """Whether `flag[0]` is not zero. A kernel reads it afresh, with all that follows: threads share it."""
    return bool(flag[0])


def publish() -> None:
    """Make this thread's earlier writes visible to other threads before its later ones."""


MIX_STEPS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))  # each a shift and a factor


def mix(word: int) -> int:
    """Scramble an int64 one to one (the SplitMix64 finaliser), for hashes and random numbers."""
    word = int(word) % 2**64
    for shift, factor in MIX_STEPS:
        word = (word ^ word >> shift) * factor % 2**64
    return low_word(Wide(word))


def folded_product(first: int, second: int) -> int:
    """The two words of the unsigned product of two int64, one xor the other."""
    product = Wide(int(first) % 2**64 * (int(second) % 2**64))
    return low_word(product) ^ high_word(product)


# The first digits of the square roots of 2, 3, 5 and 7 after the point, so that no factor is a simple number.
_ROOTS = 0x6A09E667F3BCC908, -0x4498517A7B3558C5, 0x3C6EF372FE94F82B, -0x5AB00AC5A0E2C90F


def hash_wide(bits: Wide, salt: int) -> int:
    """A 64-bit hash. The salt is scrambled first, or it could cancel a difference in the bits."""
    word = folded_product(low_word(bits) ^ mix(salt) ^ _ROOTS[0], high_word(bits) ^ _ROOTS[1])
    return folded_product(word ^ _ROOTS[2], word ^ _ROOTS[3])


def random_below(seed: Any, limit: int) -> int:
    """A random number under `limit` (at most 2**31); `seed` is an int64 array of one, and moves on."""
    seed[0] = mix(seed[0] ^ 0x61C8864680B583EB)  # not +=: numba assumes that sums never overflow
    return (seed[0] & 0xFFFFFFFF) * limit >> 32


INLINED = hash_wide, random_below  # compiled as they stand; `jit.inline` is a layer above this module
