"""Bit tricks for kernels, among them `Wide`, an unsigned 128-bit integer for bitboards.

Inside a kernel a `Wide` takes `& | ^ ~ << >> == !=` and is true when it is not zero; shifts must be
from 0 to 127. In Python it is an int. All other integers are int64, because numba turns a mix of
uint64 and int64 into floats.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import extending, types
from numba.core.imputils import lower_constant

from quiltsolve.native.jit import inline

_I64, _I128 = ir.IntType(64), ir.IntType(128)

if TYPE_CHECKING:
    Wide = int
else:

    class Wide(int):
        """Marks a Python int as a 128-bit argument or constant of a kernel."""


class _WideType(types.Type):
    def __init__(self) -> None:
        super().__init__("Wide")


WIDE = _WideType()
extending.typeof_impl.register(Wide)(lambda value, context: WIDE)
lower_constant(_WideType)(lambda context, builder, kind, value: _I128(int(value)))


@extending.register_model(_WideType)
class _WideModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _I128)


def _join(builder: Any, low: Any, high: Any) -> Any:
    return builder.or_(builder.zext(low, _I128), builder.shl(builder.zext(high, _I128), _I128(64)))


def _halves(builder: Any, value: Any) -> tuple[Any, Any]:
    return builder.trunc(value, _I64), builder.trunc(builder.lshr(value, _I128(64)), _I64)


@extending.unbox(_WideType)
def _from_python(kind: Any, number: Any, c: Any) -> Any:
    low_bits = c.pyapi._get_function(ir.FunctionType(_I64, [c.pyapi.pyobj]), "PyLong_AsUnsignedLongLongMask")
    shift = c.pyapi.long_from_longlong(_I64(64))
    upper = c.pyapi.number_rshift(number, shift)
    value = _join(c.builder, c.builder.call(low_bits, [number]), c.builder.call(low_bits, [upper]))
    c.pyapi.decref(shift)
    c.pyapi.decref(upper)
    return extending.NativeValue(value)


@extending.box(_WideType)
def _to_python(kind: Any, value: Any, c: Any) -> Any:
    low, high = (c.pyapi.long_from_ulonglong(half) for half in _halves(c.builder, value))
    shift = c.pyapi.long_from_longlong(_I64(64))
    upper = c.pyapi.number_lshift(high, shift)
    number = c.pyapi.number_or(upper, low)
    wide_class = c.pyapi.unserialize(c.pyapi.serialize_object(Wide))
    result = c.pyapi.call_function_objargs(wide_class, [number])
    for temporary in (low, high, shift, upper, number, wide_class):
        c.pyapi.decref(temporary)
    return result


def instruction(operation: Any, result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    """Make `operation` on these numba types compile to `emit(builder, *llvm_values)`."""

    def accepts(given: Any, wanted: Any) -> bool:
        return given == wanted or (wanted == types.int64 and isinstance(given, types.Integer))

    @extending.type_callable(operation)
    def _(context: Any) -> Any:
        def typer(a: Any, b: Any = None, c: Any = None) -> Any:
            given = [kind for kind in (a, b, c) if kind is not None]
            if len(given) == len(arguments) and all(map(accepts, given, arguments)):
                return result(*arguments)
            return None

        return typer

    extending.lower_builtin(operation, *arguments)(lambda _, builder, __, values: emit(builder, *values))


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


def _narrow(builder: Any, value: Any) -> Any:
    return value if value.type == _I64 else builder.trunc(value, _I64)


for _kind in (WIDE, types.int64):
    instruction(count, types.int64, (_kind,), lambda b, x: _narrow(b, b.ctpop(x)))
    instruction(lowest, types.int64, (_kind,), lambda b, x: _narrow(b, b.cttz(x, ir.IntType(1)(1))))
    instruction(without_lowest, _kind, (_kind,), lambda b, x: b.and_(x, b.sub(x, x.type(1))))
instruction(wide, WIDE, (types.int64, types.int64), _join)
instruction(low_word, types.int64, (WIDE,), lambda b, x: _halves(b, x)[0])
instruction(high_word, types.int64, (WIDE,), lambda b, x: _halves(b, x)[1])
for _operations, _second, _emit in (
    ((operator.and_, operator.iand), WIDE, lambda b, x, y: b.and_(x, y)),
    ((operator.or_, operator.ior), WIDE, lambda b, x, y: b.or_(x, y)),
    ((operator.xor, operator.ixor), WIDE, lambda b, x, y: b.xor(x, y)),
    ((operator.lshift, operator.ilshift), types.int64, lambda b, x, n: b.shl(x, b.zext(n, _I128))),
    ((operator.rshift, operator.irshift), types.int64, lambda b, x, n: b.lshr(x, b.zext(n, _I128))),
):
    for _operation in _operations:
        instruction(_operation, WIDE, (WIDE, _second), _emit)
instruction(operator.invert, WIDE, (WIDE,), lambda b, x: b.not_(x))
instruction(operator.eq, types.boolean, (WIDE, WIDE), lambda b, x, y: b.icmp_unsigned("==", x, y))
instruction(operator.ne, types.boolean, (WIDE, WIDE), lambda b, x, y: b.icmp_unsigned("!=", x, y))
instruction(operator.not_, types.boolean, (WIDE,), lambda b, x: b.icmp_unsigned("==", x, _I128(0)))
instruction(bool, types.boolean, (WIDE,), lambda b, x: b.icmp_unsigned("!=", x, _I128(0)))

NOTHING, ONE = Wide(0), Wide(1)


@extending.intrinsic
def is_set(typing_context: Any, flag: Any) -> Any:
    """Whether `flag[0]` is not zero, read afresh, with all that follows, because threads share it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(flag)(context, builder, values[0]).data
        return builder.icmp_signed("!=", builder.load_atomic(data, "acquire", 8), _I64(0))

    return types.boolean(flag), emit


@extending.intrinsic
def publish(typing_context: Any) -> Any:
    """Make this thread's earlier writes visible to other threads before its later ones."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.fence("release")
        return context.get_dummy_value()

    return types.none(), emit


def mix(word: int) -> int:
    """Scramble an int64 one to one (the SplitMix64 finaliser), for hashes and random numbers."""
    word = int(word) % 2**64
    for shift, factor in _MIX_STEPS:
        word = (word ^ word >> shift) * factor % 2**64
    return low_word(Wide(word))


def _emit_mix(builder: Any, word: Any) -> Any:
    for shift, factor in _MIX_STEPS:
        word = builder.mul(builder.xor(word, builder.lshr(word, _I64(shift))), _I64(factor))
    return word


_MIX_STEPS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))
instruction(mix, types.int64, (types.int64,), _emit_mix)


@inline
def hash_wide(bits: Wide, salt: int) -> int:
    """A 64-bit hash. The salt is scrambled first, or it could cancel a difference in the bits."""
    return mix(mix(low_word(bits) ^ mix(salt)) ^ high_word(bits))


@inline
def random_below(seed: Any, limit: int) -> int:
    """A random number under `limit` (at most 2**31); `seed` is an int64 array of one, and moves on."""
    seed[0] = mix(seed[0] ^ 0x61C8864680B583EB)  # not +=: numba assumes that sums never overflow
    return (seed[0] & 0xFFFFFFFF) * limit >> 32
