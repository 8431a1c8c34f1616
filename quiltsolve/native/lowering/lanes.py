"""Rows of numbers as LLVM vectors."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from quiltsolve.native.lanes import (
    BYTE_LANES,
    as_floats,
    bytes_from,
    bytes_up_to,
    bytes_where,
    capped_sum,
    least_byte,
    lesser,
    positive_lanes,
    prefetch,
    row,
    set_row,
    total,
    where_positive,
)
from quiltsolve.native.lowering.bits import WIDE, declare

_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_LANE_TYPES = {types.float32: ir.FloatType(), types.int16: ir.IntType(16), types.uint8: _I8}


class _LanesType(types.Type):
    def __init__(self, lane: Any, width: int) -> None:
        self.lane, self.width = lane, width
        super().__init__(f"Lanes({lane} x {width})")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, ir.VectorType(_LANE_TYPES[kind.lane], kind.width))


BYTES = _LanesType(types.uint8, BYTE_LANES)
_BYTE_VECTOR = ir.VectorType(_I8, BYTE_LANES)


def _define(function: Any, typing: Callable[..., Any], *kinds: Any) -> Callable[..., Any]:
    extending.type_callable(function)(lambda context: typing)
    return extending.lower_builtin(function, *kinds)


def _address(context: Any, builder: Any, matrix: Any, values: Any) -> Any:
    data = context.make_array(matrix)(context, builder, values[0]).data
    rows = builder.bitcast(data, ir.VectorType(_LANE_TYPES[matrix.dtype], matrix.shape[1]).as_pointer())
    return builder.gep(rows, [values[1]])


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(order))(order))


@_define(
    row, lambda matrix, index: _LanesType(matrix.dtype, matrix.shape[1]), types.NestedArray, types.Integer
)
def _row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(context, builder, signature.args[0], values), align=1)


@_define(set_row, lambda matrix, index, lanes: types.none, types.NestedArray, types.Integer, _LanesType)
def _set_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _address(context, builder, signature.args[0], values), align=1)
    return context.get_dummy_value()


@_define(where_positive, lambda test, lanes: lanes, _LanesType, _LanesType)
def _where_positive(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    zero = values[0].type(None)
    return builder.select(builder.fcmp_ordered(">", values[0], zero), values[1], zero)


@_define(positive_lanes, lambda lanes: WIDE, _LanesType)
def _positive_lanes(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    positive = builder.fcmp_ordered(">", values[0], values[0].type(None))
    return builder.zext(
        builder.bitcast(positive, ir.IntType(positive.type.count)), context.get_value_type(WIDE)
    )


@_define(as_floats, lambda lanes: _LanesType(types.float32, lanes.width), _LanesType)
def _as_floats(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.sitofp(values[0], context.get_value_type(signature.return_type))


@_define(total, lambda lanes: types.float32, _LanesType)
def _total(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    vector = values[0]
    while (half := vector.type.count // 2) > 0:
        lanes = list(range(2 * half))
        vector = builder.fadd(
            _shuffle(builder, vector, lanes[:half]), _shuffle(builder, vector, lanes[half:])
        )
    return builder.extract_element(vector, _I32(0))


@_define(bytes_from, lambda array, start: BYTES, types.Array, types.Integer)
def _bytes_from(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.load(builder.bitcast(builder.gep(data, [values[1]]), _BYTE_VECTOR.as_pointer()), align=1)


def call_on_bytes(builder: Any, name: str, *vectors: Any) -> Any:
    """Call one of LLVM's own functions of byte vectors. One that reduces a vector gives a single byte."""
    vector = vectors[0].type
    kind = ir.FunctionType(_I8 if "reduce" in name else vector, [vector] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{vector.count}i8")
    return builder.call(function, vectors)


def _in_every_lane(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_BYTE_VECTOR(None), builder.trunc(number, _I8), _I32(0))
    return _shuffle(builder, first, [0] * BYTE_LANES)


def _emit_bytes_where(builder: Any, bits: Any, number: Any) -> Any:
    # Each lane takes the byte that holds its bit. LLVM 22 gets a plain cast to bit lanes wrong for AVX2.
    packed = builder.bitcast(bits, ir.VectorType(_I8, BYTE_LANES // 8))
    spread = _shuffle(builder, packed, [lane // 8 for lane in range(BYTE_LANES)])
    own_bit = builder.and_(spread, _BYTE_VECTOR([1 << lane % 8 for lane in range(BYTE_LANES)]))
    chosen = builder.icmp_unsigned("!=", own_bit, _BYTE_VECTOR(None))
    return builder.select(chosen, _in_every_lane(builder, number), _BYTE_VECTOR(None))


def _emit_bytes_up_to(builder: Any, lanes: Any, most: Any) -> Any:
    return builder.bitcast(
        builder.icmp_unsigned("<=", lanes, _in_every_lane(builder, most)), ir.IntType(BYTE_LANES)
    )


declare(bytes_where, BYTES, (WIDE, types.int64), _emit_bytes_where)
declare(bytes_up_to, WIDE, (BYTES, types.int64), _emit_bytes_up_to)
declare(capped_sum, BYTES, (BYTES, BYTES), lambda b, x, y: call_on_bytes(b, "uadd.sat", x, y))
declare(lesser, BYTES, (BYTES, BYTES), lambda b, x, y: call_on_bytes(b, "umin", x, y))
declare(
    least_byte, types.int64, (BYTES,), lambda b, x: b.zext(call_on_bytes(b, "vector.reduce.umin", x), _I64)
)


@_define(prefetch, lambda array, index: types.none, types.Array, types.Integer)
def _prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
    for_reading, keep_close, is_data = _I32(0), _I32(3), _I32(1)
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, for_reading, keep_close, is_data])
    return context.get_dummy_value()


def _arithmetic(operation: Any, name: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = values
        if not isinstance(signature.args[1], _LanesType):
            number = context.cast(builder, right, signature.args[1], types.float32)
            right = _shuffle(builder, builder.insert_element(left, number, _I32(0)), [0] * left.type.count)
        return getattr(builder, f"f{name}" if signature.args[0].lane == types.float32 else name)(left, right)

    _define(operation, lambda a, b: a if isinstance(a, _LanesType) else None, _LanesType, types.Any)(emit)


_arithmetic(operator.add, "add")
_arithmetic(operator.iadd, "add")
_arithmetic(operator.mul, "mul")
