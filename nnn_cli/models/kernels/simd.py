"""A vector-register type for numba.

LLVM does not vectorize short loops of unknown length well, and numba's `exp` is scalar.
LLVM splits these vectors to fit whatever processor it runs on, which changes no bit. Loads and
stores take a position in the flattened array, and are not bounds-checked.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from nnn_cli.arrays import Array

Vector = Any
_LN2 = 0.6931471805599453


def aligned_zeros(shape: tuple[int, ...], dtype: type = np.float64) -> Array:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


def padded(size: int, multiple: int) -> int:
    return (size + multiple - 1) // multiple * multiple


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"Vector({dtype}, {lanes})")


class _VectorModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.lanes))


extending.register_model(_VectorType)(_VectorModel)


def _intrinsic(definition: Callable[..., Any]) -> Any:
    return extending.intrinsic(prefer_literal=True)(definition)


def _constant(kind: Any, value: float) -> Any:
    return ir.Constant(kind, [value] * kind.count)


def _as_vector(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if isinstance(given, _VectorType):
        return value
    empty = ir.Constant(context.get_value_type(wanted), ir.Undefined)
    scalar = context.cast(builder, value, given, wanted.dtype)
    first = builder.insert_element(empty, scalar, ir.IntType(32)(0))
    everywhere = _constant(ir.VectorType(ir.IntType(32), wanted.lanes), 0)
    return builder.shuffle_vector(first, empty, everywhere)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, index, vector = signature.args
    assert array.layout == "C" and array.dtype == vector.dtype
    data = context.make_array(array)(context, builder, args[0]).data
    element = builder.gep(data, [context.cast(builder, args[1], index, types.intp)])
    return builder.bitcast(element, context.get_value_type(vector).as_pointer())


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _fused(builder: Any, a: Any, b: Any, c: Any) -> Any:
    name = f"llvm.fma.v{a.type.count}{a.type.element.intrinsic_name}"
    shape = ir.FunctionType(a.type, [a.type] * 3)
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), [a, b, c])


@_intrinsic
def fused(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a b + c with one rounding, in the type of the first vector or else of `c`.

    A processor without that instruction computes the same, slowly.
    """
    kind = next((one for one in (a, b) if isinstance(one, _VectorType)), c)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        if isinstance(kind, _VectorType):
            return _fused(builder, *(_as_vector(context, builder, *pair, kind) for pair in pairs))
        scalars = [context.cast(builder, *pair, kind) for pair in pairs]
        shape = ir.FunctionType(scalars[0].type, [scalars[0].type] * 3)
        return builder.call(
            builder.module.declare_intrinsic("llvm.fma", [shape.return_type], shape), scalars
        )

    return kind(a, b, c), emit


@_intrinsic
def zeros(typing: Any, array: Any, lanes: Any) -> Any:
    """A vector of zeros of the array's element type."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    kind = _VectorType(array.dtype, lanes.literal_value)
    return kind(array, lanes), lambda context, *_: _constant(context.get_value_type(kind), 0.0)


@_intrinsic
def load(typing: Any, array: Any, index: Any, like: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return like(array, index, like), emit


@_intrinsic
def store(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(array, index, vector), emit


@_intrinsic
def broadcast(typing: Any, array: Any, index: Any, like: Any) -> Any:
    """One element of the array in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_value_type(like.dtype).as_pointer()
        value = builder.load(builder.bitcast(_address(context, builder, signature, args), element))
        return _as_vector(context, builder, value, like.dtype, like)

    return like(array, index, like), emit


@_intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of the lanes, by adding the upper half to the lower until one is left."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rest = args[0]
        while (half := rest.type.count // 2) >= 1:
            places = ir.VectorType(ir.IntType(32), half)
            lower, upper = (
                builder.shuffle_vector(rest, rest, ir.Constant(places, [*range(at, at + half)]))
                for at in (0, half)
            )
            rest = builder.fadd(lower, upper)
        return builder.extract_element(rest, ir.IntType(32)(0))

    return vector.dtype(vector), emit


@_intrinsic
def exp(typing: Any, vector: Any) -> Any:
    """e to the power of arguments at most 0, to the precision of the type.

    The argument is clamped from below, so that products of results stay clear of denormals.
    """
    bits = vector.dtype.bitwidth
    lowest, fraction_bits, bias, terms = (-200.0, 52, 1023, 13) if bits == 64 else (-25, 23, 127, 7)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        floats, integers = args[0].type, ir.VectorType(ir.IntType(bits), vector.lanes)

        def number(value: float) -> Any:
            return _constant(floats, float(value))

        x = _larger(builder, number(lowest), args[0])
        # Adding this number rounds x / ln 2 to an integer and leaves it in the lowest bits.
        rounder = number(1.5 * 2**fraction_bits + bias)
        shifted = _fused(builder, x, number(1 / _LN2), rounder)
        raw = builder.bitcast(shifted, integers)
        scale = builder.bitcast(builder.shl(raw, _constant(integers, fraction_bits)), floats)
        rest = _fused(builder, builder.fsub(shifted, rounder), number(-_LN2), x)
        series = number(1 / math.factorial(terms - 1))
        for power in reversed(range(terms - 1)):
            series = _fused(builder, series, rest, number(1 / math.factorial(power)))
        return builder.fmul(series, scale)

    return vector(vector), emit


def _unary(intrinsic: str) -> Any:
    @_intrinsic
    def operation(typing: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            name = f"llvm.{intrinsic}.v{vector.lanes}f{vector.dtype.bitwidth}"
            shape = ir.FunctionType(args[0].type, [args[0].type])
            return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args)

        return vector(vector), emit

    return operation


rounded, root = _unary("rint"), _unary("sqrt")


def _define(instruction: Callable[[Any, Any, Any], Any], *operations: Any) -> None:
    """A lane-wise operation; a scalar on either side stands in every lane."""

    def typing(context: Any) -> Callable[[Any, Any], Any]:
        return lambda a, b: next((one for one in (a, b) if isinstance(one, _VectorType)), None)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, pairs = signature.return_type, zip(args, signature.args, strict=True)
        return instruction(builder, *(_as_vector(context, builder, *pair, kind) for pair in pairs))

    for operation in operations:
        extending.type_callable(operation)(typing)
        for sides in ((_VectorType,) * 2, (_VectorType, types.Number), (types.Number, _VectorType)):
            extending.lower_builtin(operation, *sides)(emit)


def maximum(a: Vector, b: Vector) -> Vector:
    raise TypeError("Only a kernel has vectors.")


_define(ir.IRBuilder.fadd, operator.add, operator.iadd)
_define(ir.IRBuilder.fsub, operator.sub, operator.isub)
_define(ir.IRBuilder.fmul, operator.mul, operator.imul)
_define(ir.IRBuilder.fdiv, operator.truediv)
_define(_larger, maximum)
