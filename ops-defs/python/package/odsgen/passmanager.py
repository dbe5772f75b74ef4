"""Runs pipelines of passes."""

from __future__ import annotations

import enum
from collections.abc import Callable

from . import bodies, ir
from ._typing import TYPE_CHECKING, Any
from .ir._base import expect
from .ir._context import resolve_context
from .ir._module import operation_of
from .ir._operations import refuse_options

if TYPE_CHECKING:
    from . import _native

__all__ = ["ExternalPass", "PassDisplayMode", "PassManager"]

_FAILURE = "Failure while executing pass pipeline"


class PassDisplayMode(enum.Enum):
    """How statistics are shown. Here both give a list."""

    LIST = 0
    PIPELINE = 1


class ExternalPass:
    """A pass that is a Python function, while it runs."""

    def __init__(self, name: str, run: Callable[[Any, ExternalPass], object], op_name: str) -> None:
        self._name, self._run, self._op_name = name, run, op_name
        self._has_failed = False

    def signal_pass_failure(self) -> None:
        """Has the pipeline fail once the function returns."""
        self._has_failed = True

    def __str__(self) -> str:
        return self._name

    def _run_on(self, op: ir.Operation) -> None:
        if self._op_name not in ("", op.name):
            raise ir.MLIRError(f"{_FAILURE}: '{self}' runs on '{self._op_name}', not '{op.name}'")
        self._has_failed = False
        self._run(op, self)
        if self._has_failed:
            message = f"the pass '{self}' failed"
            raise ir.MLIRError(
                _FAILURE, [ir.Diagnostic(ir.DiagnosticSeverity.ERROR, op.location, message)]
            )


class PassManager:
    """Passes to run in order on an op called `anchor_op`, or on any."""

    def __init__(self, anchor_op: str = "any", context: ir.Context | None = None) -> None:
        self._anchor = expect(anchor_op, str)
        self._context = resolve_context(context)
        self._steps: list[str | ExternalPass] = []
        self._flags = {"verify-each"}
        self._printing: _native.Printing = (False, False, False, False, False, None)

    @staticmethod
    def parse(pipeline: str, context: ir.Context | None = None) -> PassManager:
        """The passes of a text such as `builtin.module(cse,func.func(canonicalize))`."""
        resolve_context(context)._raw.check_pipeline(pipeline)
        anchor, _, rest = pipeline.partition("(")
        manager = PassManager(anchor.strip(), context)
        manager.add(rest.rpartition(")")[0])
        return manager

    def add(
        self,
        pipeline: str | Callable[[Any, ExternalPass], object],
        name: str | None = None,
        argument: str = "",
        description: str = "",
        op_name: str = "",
    ) -> None:
        """Appends the passes of a text, or a function that takes an op and an `ExternalPass`."""
        if callable(pipeline):
            title = argument or name or getattr(pipeline, "__name__", "python")
            self._steps.append(ExternalPass(str(title), pipeline, op_name))
            return
        self._context._raw.check_pipeline(f"{self._anchor}({expect(pipeline, str)})")
        if not pipeline.strip():
            return
        if self._steps and isinstance(self._steps[-1], str):
            self._steps[-1] += f",{pipeline.strip()}"
        else:
            self._steps.append(pipeline.strip())

    def _switch(self, flag: str, is_on: bool) -> None:
        (self._flags.add if is_on else self._flags.discard)(flag)

    def enable_verifier(self, enable: bool) -> None:
        """Whether the IR is verified after each pass, as it is by default."""
        self._switch("verify-each", enable)

    def enable_timing(self) -> None:
        """Has each run write the time of each pass to `sys.stderr`."""
        self._switch("mlir-timing", True)

    def enable_statistics(self, displayMode: PassDisplayMode = PassDisplayMode.PIPELINE) -> None:
        """Has each run write what the passes counted to `sys.stderr`."""
        self._switch("mlir-pass-statistics", True)

    def enable_ir_printing(
        self,
        print_before_all: bool = False,
        print_after_all: bool = True,
        print_module_scope: bool = False,
        print_after_change: bool = False,
        print_after_failure: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
        enable_debug_info: bool = False,
        print_generic_op_form: bool = False,
        tree_printing_dir_path: str | None = None,
    ) -> None:
        """Has each run write the IR around its passes to `sys.stderr`."""
        refuse_options(
            print_module_scope=print_module_scope,
            large_resource_limit=large_resource_limit,
            tree_printing_dir_path=tree_printing_dir_path,
        )
        self._switch("mlir-print-ir-before-all", print_before_all)
        self._switch("mlir-print-ir-after-all", print_after_all)
        self._switch("mlir-print-ir-after-change", print_after_change)
        self._switch("mlir-print-ir-after-failure", print_after_failure)
        generic, locations = bool(print_generic_op_form), bool(enable_debug_info)
        self._printing = (generic, locations, False, False, False, large_elements_limit)

    def run(self, operation: ir.Module | ir._OperationBase) -> None:
        """Runs the passes, or raises `MLIRError`."""
        op = operation_of(operation)
        if op.context is not self._context:
            raise ValueError("the operation belongs to another context")
        for step in self._steps or [""]:
            if isinstance(step, ExternalPass):
                step._run_on(op)
                if "verify-each" in self._flags:
                    op.verify()
                continue
            with bodies._Caller(op.context) as call_body:
                pipeline, flags = f"{self._anchor}({step})", sorted(self._flags)
                op.context._unpack(
                    op._raw.run_passes(pipeline, flags, self._printing, call_body), _FAILURE
                )

    def __str__(self) -> str:
        return f"{self._anchor}({','.join(map(str, self._steps))})"
