"""The `smt` dialect: the formulas in a `transform.smt.constrain_params`."""

from __future__ import annotations

from collections.abc import Sequence

from .. import ir
from .._typing import TYPE_CHECKING
from ..extras.meta import region_op
from ..ir._context import resolve_context
from ._generated import smt as _generated
from ._support import Place, add_generated


class BoolType(ir.Type, kind="smt.bool"):
    """`!smt.bool`"""

    @staticmethod
    def get(context: ir.Context | None = None) -> BoolType:
        """The sort of truth values."""
        context = resolve_context(context)
        return BoolType._wrap(context, context._types.defined("smt.bool", []))


class IntType(ir.Type, kind="smt.int"):
    """`!smt.int`"""

    @staticmethod
    def get(context: ir.Context | None = None) -> IntType:
        """The sort of integers of any size."""
        context = resolve_context(context)
        return IntType._wrap(context, context._types.defined("smt.int", []))


class BitVectorType(ir.Type, kind="smt.bv"):
    """`!smt.bv<32>`"""

    @staticmethod
    def get(width: int, context: ir.Context | None = None) -> BitVectorType:
        """The sort of this many bits."""
        return BitVectorType(ir.Type.parse(f"!smt.bv<{width:d}>", context))


def bool_t() -> BoolType:
    """`!smt.bool`"""
    return BoolType.get()


def bv_t(width: int) -> BitVectorType:
    """`!smt.bv<width>`"""
    return BitVectorType.get(width)


def _solver(
    inputs: Sequence[ir.Value] | None = None,
    results: Sequence[ir.Type] | None = None,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> _generated.SolverOp:
    return _generated.SolverOp(results or [], inputs or [], loc=loc, ip=ip)


solver = region_op(_solver, terminator=_generated.YieldOp)

if TYPE_CHECKING:
    from ._generated.smt import *
else:
    add_generated(globals(), _generated)
