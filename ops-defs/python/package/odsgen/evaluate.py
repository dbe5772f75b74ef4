"""Runs a payload function, without compiling it."""

from __future__ import annotations

from . import ir
from ._typing import TYPE_CHECKING, Any
from .ir._elements import format_in, format_of, to_numpy
from .ir._module import operation_of

if TYPE_CHECKING:
    from . import _native

__all__ = ["call"]


def _function(given: ir.Module | ir._OperationBase, name: str) -> ir.Operation:
    op = operation_of(given)
    if (
        op.attributes.get("sym_name") != ir.StringAttr.get(name, op.context)
        or op._raw.is_symbol_table()
    ):
        op = ir.SymbolTable(op)[name].operation
    if "function_type" not in op.attributes:
        raise ValueError(f"@{name} is not a function")
    return op


def _scalar_data(given: Any, wanted: Any) -> _native.Data:
    if not isinstance(wanted, (ir.IntegerType, ir.IndexType, ir.FloatType)):
        raise TypeError(f"Python has no values of type {wanted}")
    kind = ir.FloatAttr if isinstance(wanted, ir.FloatType) else ir.IntegerAttr
    one = ir.RankedTensorType.get([], wanted)
    return None, ir.DenseElementsAttr.get_splat(one, kind.get(wanted, given))._raw.data()


def _array_data(given: Any, wanted: ir.ShapedType) -> _native.Data:
    view, code = memoryview(given), format_of(wanted.element_type)
    # The IR does not say whether most integers are signed.
    if format_in(view).lower() != code.lower():
        raise TypeError(f"expected elements of type {wanted.element_type}, but got '{view.format}'")
    shape = list(view.shape or ())
    sizes = wanted.shape if wanted.has_rank else shape
    pairs = zip(sizes, shape, strict=False)
    if len(sizes) != len(shape) or any(a != b and wanted.is_static_size(a) for a, b in pairs):
        raise ValueError(f"expected a {wanted}, but got the shape {tuple(shape)}")
    return shape, view.tobytes()


def _result(data: _native.Data, wanted: Any) -> Any:
    shape, contents = data
    if shape is None:
        one = ir.RankedTensorType.get([], wanted)
        return ir.DenseElementsAttr.get(contents, type=one).get_splat_value().value
    try:
        return to_numpy(contents, shape, wanted.element_type)
    except ModuleNotFoundError:
        code: Any = format_of(wanted.element_type)
        return memoryview(bytearray(contents)).cast(code, shape)


def _write_back(target: Any, data: _native.Data, wanted: Any) -> None:
    view, (shape, contents) = memoryview(target), data
    if view.tobytes() == contents:
        return
    if view.readonly:
        raise ValueError("the function wrote to it, but it is read-only")
    if view.c_contiguous:
        view.cast("B")[:] = contents
    else:
        import numpy

        destination = numpy.asarray(view)
        destination[...] = to_numpy(contents, shape or (), wanted.element_type).view(
            destination.dtype
        )


def call(
    module: ir.Module | ir._OperationBase,
    name: str,
    *arguments: Any,
    max_steps: int | None = None,
    max_memory: int | None = None,
) -> Any:
    """Evaluates the function `name`, and gives nothing, its result, or a tuple of its results.

    A scalar is a Python number. A tensor, a vector or a memref is a NumPy array or any other buffer
    of the right shape and element type; a memref is changed in place. Results of those types are
    NumPy arrays, or `memoryview`s if NumPy is not installed. Undefined behaviour, and going past a
    limit, raise `MLIRError`.
    """
    function = _function(module, name)
    signature = ir.FunctionType(function.attributes["function_type"].value)
    if len(arguments) != len(signature.inputs):
        raise TypeError(f"@{name} takes {len(signature.inputs)} arguments, not {len(arguments)}")
    inputs = list(zip(arguments, signature.inputs, strict=True))
    given = []
    for position, (argument, wanted) in enumerate(inputs):
        read = _array_data if isinstance(wanted, ir.ShapedType) else _scalar_data
        try:
            given.append(read(argument, wanted))
        except (TypeError, ValueError) as error:
            raise type(error)(f"argument #{position} of @{name}: {error}") from None
    evaluated = function._raw.evaluate(given, (max_steps, max_memory))
    produced, afterwards = function.context._unpack(evaluated, f"Failed to evaluate @{name}")
    for position, ((argument, wanted), data) in enumerate(zip(inputs, afterwards, strict=True)):
        try:
            if data is not None:
                _write_back(argument, data, wanted)
        except ValueError as error:
            raise ValueError(f"argument #{position} of @{name}: {error}") from None
    results = tuple(map(_result, produced, signature.results))
    return results if len(results) > 1 else results[0] if results else None
