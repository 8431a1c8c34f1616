"""`Wide` as LLVM's 128-bit integer, and the bit tricks as single instructions."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.imputils import lower_constant

from quiltsolve.native.bits import (
    MIX_STEPS,
    Wide,
    count,
    folded_product,
    high_word,
    is_set,
    low_word,
    lowest,
    mix,
    publish,
    wide,
    without_lowest,
)

_I64, _I128 = ir.IntType(64), ir.IntType(128)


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


def declare(operation: Any, result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> None:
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


def _narrow(builder: Any, value: Any) -> Any:
    return value if value.type == _I64 else builder.trunc(value, _I64)


for _kind in (WIDE, types.int64):
    declare(count, types.int64, (_kind,), lambda b, x: _narrow(b, b.ctpop(x)))
    declare(lowest, types.int64, (_kind,), lambda b, x: _narrow(b, b.cttz(x, ir.IntType(1)(1))))
    declare(without_lowest, _kind, (_kind,), lambda b, x: b.and_(x, b.sub(x, x.type(1))))
declare(wide, WIDE, (types.int64, types.int64), _join)
declare(low_word, types.int64, (WIDE,), lambda b, x: _halves(b, x)[0])
declare(high_word, types.int64, (WIDE,), lambda b, x: _halves(b, x)[1])
for _operations, _second, _emit in (
    ((operator.and_, operator.iand), WIDE, lambda b, x, y: b.and_(x, y)),
    ((operator.or_, operator.ior), WIDE, lambda b, x, y: b.or_(x, y)),
    ((operator.xor, operator.ixor), WIDE, lambda b, x, y: b.xor(x, y)),
    ((operator.lshift, operator.ilshift), types.int64, lambda b, x, n: b.shl(x, b.zext(n, _I128))),
    ((operator.rshift, operator.irshift), types.int64, lambda b, x, n: b.lshr(x, b.zext(n, _I128))),
):
    for _operation in _operations:
        declare(_operation, WIDE, (WIDE, _second), _emit)
declare(operator.invert, WIDE, (WIDE,), lambda b, x: b.not_(x))
declare(operator.eq, types.boolean, (WIDE, WIDE), lambda b, x, y: b.icmp_unsigned("==", x, y))
declare(operator.ne, types.boolean, (WIDE, WIDE), lambda b, x, y: b.icmp_unsigned("!=", x, y))
declare(operator.not_, types.boolean, (WIDE,), lambda b, x: b.icmp_unsigned("==", x, _I128(0)))
declare(bool, types.boolean, (WIDE,), lambda b, x: b.icmp_unsigned("!=", x, _I128(0)))


def _emit_mix(builder: Any, word: Any) -> Any:
    for shift, factor in MIX_STEPS:
        word = builder.mul(builder.xor(word, builder.lshr(word, _I64(shift))), _I64(factor))
    return word


def _emit_folded_product(builder: Any, first: Any, second: Any) -> Any:
    return builder.xor(
        *_halves(builder, builder.mul(builder.zext(first, _I128), builder.zext(second, _I128)))
    )


declare(mix, types.int64, (types.int64,), _emit_mix)
declare(folded_product, types.int64, (types.int64, types.int64), _emit_folded_product)
extending.type_callable(is_set)(lambda context: lambda flag: types.boolean)
extending.type_callable(publish)(lambda context: lambda: types.none)


@extending.lower_builtin(is_set, types.Array)
def _is_set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.icmp_signed("!=", builder.load_atomic(data, "acquire", 8), _I64(0))


@extending.lower_builtin(publish)
def _publish(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.fence("release")
    return context.get_dummy_value()
