"""The helpers that hand-written builders import from MLIR's module of this name."""

from __future__ import annotations

from .. import ir
from ..ir._locations import resolve_location
from ._support import results_or_op as get_op_result_or_op_results
from ._support import value_of as get_op_result_or_value
from ._support import values_of as get_op_results_or_values

__all__ = [
    "get_default_loc_context",
    "get_op_result_or_op_results",
    "get_op_result_or_value",
    "get_op_results_or_values",
]


def get_default_loc_context(location: ir.Location | None = None) -> ir.Context:
    """The context of a location, by default of the current one."""
    return resolve_location(location).context
