"""The core of the Transform dialect. Its extensions are the submodules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ... import ir
from ..._typing import TYPE_CHECKING, Any
from ...ir._builders import convert as _convert
from ...ir._locations import resolve_location as _resolve_location
from ...ir._values import wrap_value
from .. import _mixed
from .._generated import control as _control
from .._generated import handles as _handles
from .._generated import rewriting as _rewriting
from .._generated.conversion_transforms import *
from .._generated.debug import PrintOp as PrintOp
from .._generated.debug import VerifyOp as VerifyOp
from .._generated.debug import print_ as print_
from .._generated.debug import verify_ as verify_
from .._generated.matching import MatchOperationEmptyOp as MatchOperationEmptyOp
from .._generated.matching import MatchOperationNameOp as MatchOperationNameOp
from .._generated.matching import MatchParamCmpIOp as MatchParamCmpIOp
from .._generated.matching import match_operation_empty as match_operation_empty
from .._generated.matching import match_operation_name as match_operation_name
from .._generated.matching import match_param_cmpi as match_param_cmpi
from .._generated.TransformAttrs import *
from .._support import (
    Place,
    ValueLike,
    ValuesLike,
    add_generated,
    register,
    results_or_op,
    value_of,
    values_of,
)
from ._types import AnyOpType as AnyOpType
from ._types import AnyParamType as AnyParamType
from ._types import AnyValueType as AnyValueType
from ._types import OperationType as OperationType
from ._types import ParamType as ParamType

if TYPE_CHECKING:
    from .interpreter import TransformOptions

AnyOpTypeT = AnyOpType


def any_op_t() -> AnyOpType:
    """`!transform.any_op`"""
    return AnyOpType.get()


class _WithBody(ir.OpView):
    """Comes after the generated class, since programs reach that as `__base__`."""

    @property
    def body(self) -> ir.Block:
        """Its block."""
        return self._entry_block()


class _WithTarget(_WithBody):
    @property
    def bodyTarget(self) -> ir.BlockArgument:
        """The first argument of its block."""
        body = self._entry_block()
        first: ir.BlockArgument = wrap_value(
            body.context, body._raw.arguments(0, 1)[1][0], ir.BlockArgument
        )
        return first


class _WithArguments(_WithTarget):
    @property
    def bodyExtraArgs(self) -> ir.BlockArgumentList:
        """The other arguments of its block."""
        return self.body.arguments[1:]


@register
class SequenceOp(_control.SequenceOp, _WithArguments):
    """A sequence, with its block. `target` and `extra_bindings` are handles, or their types."""

    body: ir.Block = _WithBody.body  # type: ignore[assignment]

    def __init__(
        self,
        failure_propagation_mode: int | ir.Attribute,
        results: Sequence[ir.Type],
        target: ValueLike | ir.Type,
        extra_bindings: Any = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        root = None if isinstance(target, ir.Type) else value_of(target)
        extras = (
            extra_bindings.results
            if isinstance(extra_bindings, ir._OperationBase)
            else extra_bindings
        )
        given = [
            it if isinstance(it, ir.Type) else value_of(it) for it in (target, *(extras or ()))
        ]
        bound = [it for it in given[1:] if isinstance(it, ir.Value)]
        super().__init__(results, failure_propagation_mode, bound, root=root, loc=loc, ip=ip)
        self._add_block([it.type if isinstance(it, ir.Value) else it for it in given])


def sequence(
    failure_propagation_mode: int | ir.Attribute,
    results: Sequence[ir.Type],
    target: ValueLike | ir.Type,
    extra_bindings: Any = None,
    *,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `SequenceOp`, and gives its results."""
    op = SequenceOp(failure_propagation_mode, results, target, extra_bindings, loc=loc, ip=ip)
    return results_or_op(op)


@register
class NamedSequenceOp(_control.NamedSequenceOp, _WithArguments):
    """A sequence that can be called by its name, with its block."""

    body: ir.Block = _WithBody.body  # type: ignore[assignment]

    def __init__(
        self,
        sym_name: str | ir.StringAttr,
        input_types: Sequence[ir.Type],
        result_types: Sequence[ir.Type],
        *,
        sym_visibility: str | ir.StringAttr | None = None,
        arg_attrs: Any = None,
        res_attrs: Any = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        signature = ir.FunctionType.get(input_types, result_types, _resolve_location(loc).context)
        super().__init__(
            sym_name,
            signature,
            sym_visibility=sym_visibility,
            arg_attrs=arg_attrs,
            res_attrs=res_attrs,
            loc=loc,
            ip=ip,
        )
        self._add_block(input_types)

    def apply(
        self,
        payload: ir.Module | ir._OperationBase,
        transform_options: TransformOptions | None = None,
    ) -> Any:
        """Runs it on `payload`, and gives that."""
        from .interpreter import apply_named_sequence

        apply_named_sequence(payload, self, self.parent or self, transform_options)
        return payload


def named_sequence(
    sym_name: str | ir.StringAttr,
    input_types: Sequence[ir.Type],
    result_types: Sequence[ir.Type],
    *,
    sym_visibility: str | ir.StringAttr | None = None,
    arg_attrs: Any = None,
    res_attrs: Any = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> NamedSequenceOp:
    """Builds `NamedSequenceOp`, and gives it."""
    return NamedSequenceOp(
        sym_name,
        input_types,
        result_types,
        sym_visibility=sym_visibility,
        arg_attrs=arg_attrs,
        res_attrs=res_attrs,
        loc=loc,
        ip=ip,
    )


@register
class ForeachOp(_control.ForeachOp, _WithBody):
    """Runs its block for each entry of its targets."""

    body: ir.Block = _WithBody.body  # type: ignore[assignment]

    def __init__(
        self,
        results: Sequence[ir.Type],
        targets: ValuesLike,
        *,
        with_zip_shortest: bool = False,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(results, targets, with_zip_shortest=with_zip_shortest, loc=loc, ip=ip)
        self._add_block([target.type for target in self.targets])

    @property
    def bodyTargets(self) -> ir.BlockArgumentList:
        """The arguments of its block."""
        return self.body.arguments


def foreach(
    results: Sequence[ir.Type],
    targets: ValuesLike,
    *,
    with_zip_shortest: bool = False,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Any:
    """Builds `ForeachOp`, and gives its results."""
    return results_or_op(
        ForeachOp(results, targets, with_zip_shortest=with_zip_shortest, loc=loc, ip=ip)
    )


@register
class YieldOp(_control.YieldOp):
    """Ends a block."""

    def __init__(
        self,
        operands: ValuesLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(() if operands is None else operands, loc=loc, ip=ip)


def yield_(
    operands: ValuesLike | None = None, *, loc: ir.Location | None = None, ip: Place = None
) -> YieldOp:
    """Builds `YieldOp`, and gives it."""
    return YieldOp(operands, loc=loc, ip=ip)


@register
class ApplyPatternsOp(_rewriting.ApplyPatternsOp):
    """Applies the patterns that are listed in its block."""

    def __init__(
        self,
        target: ValueLike,
        apply_cse: bool = False,
        max_iterations: int | ir.IntegerAttr | None = None,
        max_num_rewrites: int | ir.IntegerAttr | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(
            target,
            apply_cse=apply_cse,
            max_iterations=max_iterations,
            max_num_rewrites=max_num_rewrites,
            loc=loc,
            ip=ip,
        )
        self._add_block()

    @property
    def patterns(self) -> ir.Block:  # type: ignore[override]
        """Its block."""
        return self._entry_block()


def apply_patterns(
    target: ValueLike,
    apply_cse: bool = False,
    max_iterations: int | ir.IntegerAttr | None = None,
    max_num_rewrites: int | ir.IntegerAttr | None = None,
    *,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ApplyPatternsOp:
    """Builds `ApplyPatternsOp`, and gives it."""
    return ApplyPatternsOp(target, apply_cse, max_iterations, max_num_rewrites, loc=loc, ip=ip)


@register
class ApplyRegisteredPassOp(_rewriting.ApplyRegisteredPassOp):
    """Runs a pass. An option is a plain value, an attribute, a param, or a list of those."""

    def __init__(
        self,
        result: ir.Type,
        target: ValueLike,
        pass_name: str | ir.StringAttr,
        *,
        options: Mapping[Any, Any] | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        context = _resolve_location(loc).context
        params: list[ir.Value] = []

        def attribute(option: Any) -> Any:
            if isinstance(option, (list, tuple)):
                return ir.ArrayAttr.get(map(attribute, option), context)
            if not _mixed.is_value(option):
                return _convert("any", option, context)
            params.append(value_of(option))
            return ir.Attribute.parse(
                f"#transform.param_operand<index = {len(params) - 1}>", context
            )

        entries = {getattr(key, "value", key): attribute(it) for key, it in (options or {}).items()}
        super().__init__(result, target, pass_name, params, options=entries, loc=loc, ip=ip)


def apply_registered_pass(
    result: ir.Type,
    target: ValueLike,
    pass_name: str | ir.StringAttr,
    *,
    options: Mapping[Any, Any] | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `ApplyRegisteredPassOp`, and gives its result."""
    return ApplyRegisteredPassOp(result, target, pass_name, options=options, loc=loc, ip=ip).result


@register
class CastOp(_handles.CastOp):
    """Gives a handle another type."""

    def __init__(
        self,
        result_type: ir.Type,
        target: ValueLike,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(result_type, target, loc=loc, ip=ip)


def cast(
    result_type: ir.Type, target: ValueLike, *, loc: ir.Location | None = None, ip: Place = None
) -> ir.OpResult:
    """Builds `CastOp`, and gives its result."""
    return CastOp(result_type, target, loc=loc, ip=ip).result


@register
class GetParentOp(_handles.GetParentOp):
    """Finds an op around each op of a handle."""

    def __init__(
        self,
        result_type: ir.Type,
        target: ValueLike,
        *,
        isolated_from_above: bool = False,
        allow_empty_results: bool = False,
        op_name: str | None = None,
        deduplicate: bool = False,
        nth_parent: int = 1,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(
            result_type,
            target,
            isolated_from_above=isolated_from_above,
            allow_empty_results=allow_empty_results,
            op_name=op_name,
            deduplicate=deduplicate,
            nth_parent=nth_parent,
            loc=loc,
            ip=ip,
        )


def get_parent_op(
    result_type: ir.Type,
    target: ValueLike,
    *,
    isolated_from_above: bool = False,
    allow_empty_results: bool = False,
    op_name: str | None = None,
    deduplicate: bool = False,
    nth_parent: int = 1,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> ir.OpResult:
    """Builds `GetParentOp`, and gives its result."""
    return GetParentOp(
        result_type,
        target,
        isolated_from_above=isolated_from_above,
        allow_empty_results=allow_empty_results,
        op_name=op_name,
        deduplicate=deduplicate,
        nth_parent=nth_parent,
        loc=loc,
        ip=ip,
    ).result


@register
class ReplicateOp(_handles.ReplicateOp):
    """Repeats each handle as often as `pattern` has entries."""

    def __init__(
        self,
        pattern: ValueLike,
        handles: ValuesLike,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        values = values_of(handles)
        super().__init__([value.type for value in values], pattern, values, loc=loc, ip=ip)


def replicate(
    pattern: ValueLike, handles: ValuesLike, *, loc: ir.Location | None = None, ip: Place = None
) -> Any:
    """Builds `ReplicateOp`, and gives its results."""
    return results_or_op(ReplicateOp(pattern, handles, loc=loc, ip=ip))


if TYPE_CHECKING:
    from .._generated.control import *  # type: ignore[assignment]
    from .._generated.handles import *  # type: ignore[assignment]
    from .._generated.rewriting import *  # type: ignore[assignment]
else:
    add_generated(globals(), _control)
    add_generated(globals(), _handles)
    add_generated(globals(), _rewriting)
