"""Runs scripts."""

from __future__ import annotations

from ... import bodies, ir
from ...ir._module import operation_of

__all__ = [
    "TransformError",
    "TransformOptions",
    "apply_named_sequence",
    "copy_symbols_and_merge_into",
]


class TransformError(ir.MLIRError, ValueError):
    """A script failed. It is also the `ValueError` that MLIR's bindings raise."""

    def _render(self) -> str:
        lines = []
        for error in self.error_diagnostics:
            lines += [f"at {part.location}: {part.message}" for part in (error, *error.notes)]
            lines += [f"help: {advice}" for advice in error.advice]
        return f"{self.message}.\nDiagnostic message " + "\n".join(lines) if lines else self.message


class TransformOptions:
    """MLIR's options, which change nothing: handles are always checked, and one script is run."""

    def __init__(self) -> None:
        self.expensive_checks = True
        self.enforce_single_top_level_transform_op = True


def apply_named_sequence(
    payload_root: ir.Module | ir._OperationBase,
    transform_root: ir.Module | ir._OperationBase,
    transform_module: ir.Module | ir._OperationBase,
    transform_options: TransformOptions | None = None,
) -> None:
    """Runs the sequence `transform_root` on `payload_root`, or raises `TransformError`.

    The sequences that it declares are defined in `transform_module`. Both the script and the
    payload are verified first.
    """
    payload, entry, library = map(operation_of, (payload_root, transform_root, transform_module))
    around = entry
    while around != library and around.parent is not None:
        around = around.parent
    if around != library:
        entry = _linked(entry, library)
    with bodies._Caller(entry.context) as call_body:
        outcome = entry._raw.apply(payload, call_body)
        entry.context._unpack(outcome, "Failed to apply named transform sequence", TransformError)


def _linked(entry: ir.Operation, library: ir.Operation) -> ir.Operation:
    """`entry` in a copy of its module that has the symbols of `library` too."""
    home = entry.parent
    if home is None or "sym_name" not in entry.attributes:
        return entry
    position = list(entry.block).index(entry)
    copy = home.clone(ip=False).operation
    linked: ir.Operation = copy.regions[0].blocks[0].operations[position].operation
    copy_symbols_and_merge_into(copy, library)
    return linked


def copy_symbols_and_merge_into(
    target: ir.Module | ir._OperationBase, other: ir.Module | ir._OperationBase
) -> None:
    """Adds copies of the symbols of `other` to `target`, where they define what it declares."""
    op = operation_of(target)
    op.context._unpack(op._raw.link(operation_of(other)), "Failed to merge symbols", TransformError)
