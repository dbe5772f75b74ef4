"""The transform ops for structured ops.

In a list of sizes, an entry is a number, a param or a handle. One in a list of its own is scalable.
"""

from __future__ import annotations

from collections.abc import Sequence

from ... import ir
from ..._typing import TYPE_CHECKING, Any
from ...ir._locations import resolve_location
from .. import _mixed
from .._generated import linalg_transforms as _generated
from .._generated import matching as _matching
from .._generated.matching import MatchInterfaceEnum as MatchInterfaceEnum
from .._generated.matching import TransposeMatmulInput as TransposeMatmulInput
from .._generated.matching import structured_match as structured_match
from .._support import Place, ValueLike, add_generated, register, value_of
from ._types import any_op, typed


def _loop_types(
    given: Any, target: Any, count: int, loc: ir.Location | None
) -> tuple[list[ir.Type], ir.Value]:
    """The types of the loops and the target, before which may come one type or a list of all."""
    if isinstance(given, (list, tuple)):
        return list(given), value_of(target)
    each, target = typed(1, (given, target), loc)
    return [each] * count, value_of(target)


@register
class MatchOp(_matching.MatchOp):
    """Finds ops in those of a handle."""

    @classmethod
    def match_op_names(
        cls,
        result_type_or_target: ir.Type | ValueLike,
        target_or_names: ValueLike | str | Sequence[str],
        names_or_none: str | Sequence[str] | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> MatchOp:
        """Finds those with one of some names. The result type may be left out."""
        given = (result_type_or_target, target_or_names, names_or_none)
        result, target, names = typed(1, given, loc)
        return cls(result, target, ops=[names] if isinstance(names, str) else names, loc=loc, ip=ip)


@register
class BufferizeToAllocationOp(_generated.BufferizeToAllocationOp):
    """Gives the result of an op a buffer. A string is the text of the memory space."""

    def __init__(
        self,
        target: ValueLike,
        *,
        memory_space: int | str | ir.Attribute | None = None,
        memcpy_op: str | None = None,
        alloc_op: str | None = None,
        bufferize_destination_only: bool | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        if isinstance(memory_space, str):
            memory_space = ir.Attribute.parse(memory_space, resolve_location(loc).context)
        super().__init__(
            target,
            memory_space=memory_space,
            memcpy_op=memcpy_op,
            alloc_op=alloc_op,
            bufferize_destination_only=bufferize_destination_only,
            loc=loc,
            ip=ip,
        )


@register
class DecomposeOp(_generated.DecomposeOp):
    """Rewrites a convolution or a pooling with fewer dimensions."""

    def __init__(
        self, target: ValueLike, *, loc: ir.Location | None = None, ip: Place = None
    ) -> None:
        super().__init__(any_op(loc), target, loc=loc, ip=ip)


@register
class GeneralizeOp(_generated.GeneralizeOp):
    """Rewrites a named op as `linalg.generic`."""

    def __init__(
        self, target: ValueLike, *, loc: ir.Location | None = None, ip: Place = None
    ) -> None:
        super().__init__(any_op(loc), target, loc=loc, ip=ip)


@register
class ScalarizeOp(_generated.ScalarizeOp):
    """Tiles each dynamic dimension by 1."""

    def __init__(
        self, target: ValueLike, *, loc: ir.Location | None = None, ip: Place = None
    ) -> None:
        super().__init__(any_op(loc), target, loc=loc, ip=ip)


@register
class FuseIntoContainingOp(_generated.FuseIntoContainingOp):
    """Fuses a producer into a loop. The result types may be left out."""

    def __init__(
        self,
        fused_op_type_or_producer_op: ir.Type | ValueLike,
        new_containing_op_type_or_containing_op: ir.Type | ValueLike,
        producer_op_or_none: ValueLike | None = None,
        containing_op_or_none: ValueLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        given = (
            fused_op_type_or_producer_op,
            new_containing_op_type_or_containing_op,
            producer_op_or_none,
            containing_op_or_none,
        )
        fused, new_loop, producer, loop = typed(2, given, loc)
        super().__init__(fused, new_loop, producer, loop, loc=loc, ip=ip)


@register
class FuseOp(_generated.FuseOp):
    """Tiles an op and fuses its producers. The types of the loops may be left out."""

    def __init__(
        self,
        loop_types_or_target: ir.Type | Sequence[ir.Type] | ValueLike,
        target_or_none: ValueLike | None = None,
        *,
        tile_sizes: Any = None,
        tile_interchange: Any = None,
        apply_cleanup: bool = False,
        use_forall: bool = False,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        size_values, sizes = _mixed.split(tile_sizes)
        order_values, order = _mixed.split(tile_interchange)
        count = 1 if use_forall else len(sizes) - sizes.count(0)
        loops, target = _loop_types(loop_types_or_target, target_or_none, count, loc)
        super().__init__(
            target.type,
            loops,
            target,
            size_values,
            order_values,
            static_tile_sizes=sizes,
            static_tile_interchange=order,
            apply_cleanup=apply_cleanup,
            use_forall=use_forall,
            loc=loc,
            ip=ip,
        )


@register
class InterchangeOp(_generated.InterchangeOp):
    """Reorders the loops of a `linalg.generic`."""

    def __init__(
        self,
        target: ValueLike,
        *,
        iterator_interchange: Any = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        order = _mixed.numbers(iterator_interchange)
        super().__init__(any_op(loc), target, iterator_interchange=order, loc=loc, ip=ip)


@register
class MapCopyToThreadsOp(_generated.MapCopyToThreadsOp):
    """Spreads a copy over threads. The result types may be left out."""

    def __init__(
        self,
        forall_op_type_or_target: ir.Type | ValueLike,
        tiled_op_type_or_none: ir.Type | None = None,
        target_or_none: ValueLike | None = None,
        *,
        total_num_threads: int | ir.IntegerAttr,
        desired_bit_alignment: int | ir.IntegerAttr,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        given = (forall_op_type_or_target, tiled_op_type_or_none, target_or_none)
        loop, tiled, target = typed(2, given, loc)
        super().__init__(
            loop, tiled, target, total_num_threads, desired_bit_alignment, loc=loc, ip=ip
        )


@register
class MultiTileSizesOp(_generated.MultiTileSizesOp):
    """Finds two tile sizes that together cover a dimension, and where they meet."""

    def __init__(
        self,
        result_type: ir.Type,
        target: ValueLike,
        *,
        dimension: int | ir.IntegerAttr,
        target_size: int | ir.IntegerAttr,
        divisor: int | ir.IntegerAttr | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(
            result_type,
            result_type,
            result_type,
            target,
            dimension,
            target_size,
            divisor=divisor,
            loc=loc,
            ip=ip,
        )


@register
class PadOp(_generated.PadOp):
    """Pads the operands of an op."""

    def __init__(
        self,
        target: ValueLike,
        *,
        pad_to_multiple_of: Any = None,
        padding_values: Any = None,
        padding_dimensions: Any = None,
        nofold_flags: Any = None,
        transpose_paddings: Any = None,
        copy_back_op: str | ir.StringAttr | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        values, multiples = _mixed.split(pad_to_multiple_of)
        handle = any_op(loc)
        super().__init__(
            handle,
            handle,
            handle,
            target,
            values,
            static_pad_to_multiple_of=multiples or None,
            padding_values=padding_values,
            padding_dimensions=padding_dimensions,
            nofold_flags=nofold_flags,
            transpose_paddings=transpose_paddings,
            copy_back_op=copy_back_op,
            loc=loc,
            ip=ip,
        )


@register
class SplitOp(_generated.SplitOp):
    """Splits an op in two along a dimension."""

    def __init__(
        self,
        target: ValueLike,
        dimension: int | ir.IntegerAttr,
        chunk_sizes: int | ir.IntegerAttr | ValueLike,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        values, (size,) = _mixed.split([chunk_sizes])
        dynamic = values[0] if values else None
        super().__init__(
            value_of(target).type,
            target,
            dimension,
            size,
            dynamic_chunk_sizes=dynamic,
            loc=loc,
            ip=ip,
        )


@register
class TileUsingForOp(_generated.TileUsingForOp):
    """Tiles an op, with a loop for each size but 0. The types of the loops may be left out."""

    def __init__(
        self,
        loop_types_or_target: ir.Type | Sequence[ir.Type] | ValueLike,
        target_or_none: ValueLike | None = None,
        *,
        sizes: Any = None,
        interchange: Any = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        values, numbers, scalable = _mixed.split_scalable(sizes)
        count = len(numbers) - numbers.count(0)
        loops, target = _loop_types(loop_types_or_target, target_or_none, count, loc)
        super().__init__(
            target.type,
            loops,
            target,
            values,
            static_sizes=numbers,
            interchange=_mixed.numbers(interchange),
            scalable_sizes=scalable,
            loc=loc,
            ip=ip,
        )


@register
class TileUsingForallOp(_generated.TileUsingForallOp):
    """Tiles an op with one `scf.forall`. One handle may stand for a whole list.

    The result types may be left out. Whatever their names, the first is that of the tiled op.
    """

    def __init__(
        self,
        loops_type_or_target: ir.Type | ValueLike,
        tiled_op_type_or_none: ir.Type | None = None,
        target_or_none: ValueLike | None = None,
        *,
        num_threads: Any = None,
        tile_sizes: Any = None,
        mapping: Any = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        given = (loops_type_or_target, tiled_op_type_or_none, target_or_none)
        tiled, loop, target = typed(2, given, loc)
        thread_values, packed_threads, threads = _mixed.split_packed(num_threads)
        size_values, packed_sizes, sizes = _mixed.split_packed(tile_sizes)
        super().__init__(
            tiled,
            loop,
            target,
            thread_values,
            size_values,
            packed_num_threads=packed_threads,
            packed_tile_sizes=packed_sizes,
            static_num_threads=threads,
            static_tile_sizes=sizes,
            mapping=mapping,
            loc=loc,
            ip=ip,
        )


@register
class VectorizeChildrenAndApplyPatternsOp(_generated.VectorizeChildrenAndApplyPatternsOp):
    """Vectorizes the ops in a function, and tidies up."""

    def __init__(
        self,
        target: ValueLike,
        *,
        disable_multi_reduction_to_contract_patterns: bool = False,
        disable_transfer_permutation_map_lowering_patterns: bool = False,
        vectorize_nd_extract: bool = False,
        vectorize_padding: bool = False,
        flatten_1d_depthwise_conv: bool = False,
        fold_type_extensions_into_contract: bool = False,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(
            any_op(loc),
            target,
            disable_multi_reduction_to_contract_patterns=disable_multi_reduction_to_contract_patterns,
            disable_transfer_permutation_map_lowering_patterns=disable_transfer_permutation_map_lowering_patterns,
            vectorize_nd_extract=vectorize_nd_extract,
            vectorize_padding=vectorize_padding,
            flatten_1d_depthwise_conv=flatten_1d_depthwise_conv,
            fold_type_extensions_into_contract=fold_type_extensions_into_contract,
            loc=loc,
            ip=ip,
        )


@register
class VectorizeOp(_generated.VectorizeOp):
    """Vectorizes an op. With the two static lists, `vector_sizes` has only the values."""

    def __init__(
        self,
        target: ValueLike,
        vector_sizes: Any = None,
        *,
        vectorize_nd_extract: bool | None = None,
        scalable_sizes: Any = None,
        static_vector_sizes: Any = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        if (scalable_sizes is None) != (static_vector_sizes is None):
            raise TypeError("give both 'scalable_sizes' and 'static_vector_sizes', or neither")
        if scalable_sizes is None and vector_sizes is not None:
            vector_sizes, static_vector_sizes, scalable_sizes = _mixed.split_scalable(vector_sizes)
        super().__init__(
            target,
            vector_sizes or (),
            static_vector_sizes=_mixed.numbers(static_vector_sizes),
            scalable_sizes=scalable_sizes,
            vectorize_nd_extract=vectorize_nd_extract,
            loc=loc,
            ip=ip,
        )


if TYPE_CHECKING:
    from .._generated.linalg_transforms import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
