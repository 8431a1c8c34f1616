"""Rows of float32 as LLVM vectors."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

from quiltsolve.native.lanes import row, set_row, total, where_positive

_I32 = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes{width}")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, ir.VectorType(ir.FloatType(), kind.width))


def _define(function: Any, typing: Callable[..., Any], *kinds: Any) -> Callable[..., Any]:
    extending.type_callable(function)(lambda context: typing)
    return extending.lower_builtin(function, *kinds)


def _address(context: Any, builder: Any, matrix: Any, values: Any) -> Any:
    data = context.make_array(matrix)(context, builder, values[0]).data
    rows = builder.bitcast(data, ir.VectorType(ir.FloatType(), matrix.shape[1]).as_pointer())
    return builder.gep(rows, [values[1]])


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(order))(order))


@_define(row, lambda matrix, index: _LanesType(matrix.shape[1]), types.NestedArray, types.Integer)
def _row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(context, builder, signature.args[0], values), align=4)


@_define(set_row, lambda matrix, index, lanes: types.none, types.NestedArray, types.Integer, _LanesType)
def _set_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _address(context, builder, signature.args[0], values), align=4)
    return context.get_dummy_value()


@_define(where_positive, lambda test, lanes: lanes, _LanesType, _LanesType)
def _where_positive(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    zero = values[0].type(None)
    return builder.select(builder.fcmp_ordered(">", values[0], zero), values[1], zero)


@_define(total, lambda lanes: types.float32, _LanesType)
def _total(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    vector = values[0]
    while (half := vector.type.count // 2) > 0:
        lanes = list(range(2 * half))
        vector = builder.fadd(
            _shuffle(builder, vector, lanes[:half]), _shuffle(builder, vector, lanes[half:])
        )
    return builder.extract_element(vector, _I32(0))


def _arithmetic(operation: Any, name: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = values
        if not isinstance(signature.args[1], _LanesType):
            number = context.cast(builder, right, signature.args[1], types.float32)
            right = _shuffle(builder, builder.insert_element(left, number, _I32(0)), [0] * left.type.count)
        return getattr(builder, name)(left, right)

    _define(operation, lambda a, b: a if isinstance(a, _LanesType) else None, _LanesType, types.Any)(emit)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.iadd, "fadd")
_arithmetic(operator.mul, "fmul")
