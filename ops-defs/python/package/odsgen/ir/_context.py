"""The owner of all IR, and its dialects."""

from __future__ import annotations

import os
import sys
from _weakrefset import WeakSet
from collections.abc import Callable, Sequence
from types import ModuleType

from .. import _engines
from .._typing import TYPE_CHECKING, TypeVar
from ._base import class_property, expect, surroundings
from ._diagnostics import Diagnostic, DiagnosticHandler, DiagnosticSeverity, MLIRError

if TYPE_CHECKING:
    from .. import _native

T = TypeVar("T")

# The contexts that exist, and the ops with bodies in Python, which each of them must know.
contexts: WeakSet[Context] = WeakSet()
definitions: dict[str, _native.Definition] = {}

# The flags that messages name.
_FLAGS = {
    "--allow-unregistered-dialect": "context.allow_unregistered_dialects = True",
    "--max-memory": "max_memory=",
    "--max-steps": "max_steps=",
    "--upstream": "Context(upstream=True)",
}


class _Switch:
    """A flag of the command line, as an attribute of a context."""

    def __init__(self, flag: str, doc: str) -> None:
        self._flag = flag
        self.__doc__ = doc

    def __get__(self, context: Context | None, owner: object = None) -> bool:
        if context is None:
            return self  # type: ignore[return-value]
        return context._raw.flag(self._flag) is not None

    def __set__(self, context: Context, value: bool) -> None:
        context._raw.set_flag(self._flag, "" if value else None)


class Context:
    """Owns ops, types and attributes. Inside `with context:` it is the default one.

    Every dialect of its engine is always loaded. That is the engine of `extension`, a package from
    `odsgen new --python`; by default of the one that was imported last, if any. With `upstream`,
    what has no Rust body goes to `mlir-opt`: give its path, or `True` for the one on `PATH`. The
    other keywords set the attributes of their names.
    """

    prefer_rust = _Switch("prefer-rust", "With `upstream`: hand over only what has no Rust body.")
    trace_ir = _Switch("trace-ir", "Trace, and show what each step changed.")
    check_behaviour = _Switch("check-behaviour", "Fail at a step that changes what is computed.")

    def __init__(
        self,
        load_on_create_dialects: Sequence[str] | None = None,
        thread_pool: ThreadPool | None = None,
        *,
        extension: ModuleType | None = None,
        upstream: bool | str | os.PathLike[str] = False,
        prefer_rust: bool = False,
        trace: bool | str = False,
        trace_ir: bool = False,
        check_behaviour: bool = False,
        check_seed: int = 0,
    ) -> None:
        mlir_opt = None if not upstream else "" if upstream is True else os.fspath(upstream)
        self._raw = _engines.engine_of(extension).context(mlir_opt)
        self._types = self._raw.types()
        self._attributes = self._raw.attributes()
        self._locations = self._raw.locations()
        self._named_types: dict[str, _native.Type] = {}
        self._handlers: list[DiagnosticHandler] = []
        self.emit_error_diagnostics = False
        self.prefer_rust = prefer_rust
        self.trace = trace
        self.trace_ir = trace_ir
        self.check_behaviour = check_behaviour
        self.check_seed = check_seed
        for name in load_on_create_dialects or ():
            self.get_dialect_descriptor(name)
        contexts.add(self)
        for name, definition in list(definitions.items()):
            self._raw.set_body(name, definition)

    @class_property
    @staticmethod
    def current() -> Context | None:
        """The default context of this thread."""
        return surroundings.frames[-1][1]

    def __enter__(self) -> Context:
        surroundings.enter(self, self)
        return self

    def __exit__(self, *exception: object) -> None:
        surroundings.leave(self)

    @property
    def upstream(self) -> bool:
        """Whether `mlir-opt` may be used."""
        return self._raw.flag("upstream") is not None

    @property
    def trace(self) -> bool | str:
        """Whether a line for each step goes to `sys.stderr`. With `"all"`, none is left out."""
        value = self._raw.flag("trace")
        return value or value is not None

    @trace.setter
    def trace(self, value: bool | str) -> None:
        if value not in (False, True, "all"):
            raise ValueError(f"trace is False, True or 'all', not {value!r}")
        self._raw.set_flag("trace", "all" if value == "all" else "" if value else None)

    @property
    def check_seed(self) -> int:
        """What the inputs of `check_behaviour` are drawn from."""
        return int(self._raw.flag("check-seed") or 0)

    @check_seed.setter
    def check_seed(self, seed: int) -> None:
        if not 0 <= expect(seed, int) < 2**64:
            raise ValueError("the seed must fit in 64 bits, and not be negative")
        self._raw.set_flag("check-seed", str(int(seed)))

    @property
    def allow_unregistered_dialects(self) -> bool:
        """Whether ops, types and attributes of unknown dialects are accepted."""
        return self._raw.allows_unregistered()

    @allow_unregistered_dialects.setter
    def allow_unregistered_dialects(self, allow: bool) -> None:
        self._raw.allow_unregistered(bool(allow))

    @property
    def dialects(self) -> Dialects:
        """The dialects, by attribute or by key."""
        return Dialects(self)

    d = dialects

    def get_dialect_descriptor(self, dialect_name: str) -> DialectDescriptor:
        """The dialect of this name."""
        if not self._raw.has_dialect(dialect_name):
            raise ValueError(f"Dialect '{dialect_name}' not found")
        return DialectDescriptor(dialect_name)

    def is_registered_operation(self, operation_name: str) -> bool:
        """Whether it knows an op of this name."""
        return self._raw.has_op(operation_name)

    def attach_diagnostic_handler(
        self, callback: Callable[[Diagnostic], object]
    ) -> DiagnosticHandler:
        """Has `callback` called with each diagnostic that does not go into an exception."""
        handler = DiagnosticHandler(self, callback)
        self._handlers.append(handler)
        return handler

    def enable_multithreading(self, enable: bool) -> None:
        """Does nothing: a context runs on one thread at a time."""

    def set_thread_pool(self, pool: ThreadPool, /) -> None:
        """Does nothing: a context runs on one thread at a time."""

    def get_num_threads(self) -> int:
        """Always 1."""
        return 1

    def append_dialect_registry(self, registry: DialectRegistry) -> None:
        """Does nothing: every dialect is loaded."""

    def load_all_available_dialects(self) -> None:
        """Does nothing: every dialect is loaded."""

    def _emit(self, diagnostic: Diagnostic) -> None:
        if not any(handler._handles(diagnostic) for handler in self._handlers[::-1]):
            print(diagnostic._render(), file=sys.stderr)

    def _diagnostic(self, lines: list[_native.Line]) -> Diagnostic:
        from ._locations import Location

        first, *notes = (
            Diagnostic(DiagnosticSeverity[severity.upper()], Location._wrap(self, place), message)
            for severity, place, message in lines
            if severity != "help"
        )
        first.notes = notes
        first.advice = [message for severity, _, message in lines if severity == "help"]
        said = " ".join(message for _, _, message in lines)
        first.advice += [
            f"in Python, {flag} is `{it}`" for flag, it in _FLAGS.items() if flag in said
        ]
        return first

    def _unpack(
        self, reported: _native.Reported[T], failure: str, error: type[MLIRError] = MLIRError
    ) -> T:
        """Delivers what a call reported, and gives its answer or raises `error`."""
        answer, report = reported
        errors = []
        if report is not None:
            diagnostics, output, log = report
            sys.stdout.write(output)
            sys.stderr.write(log)
            for diagnostic in map(self._diagnostic, diagnostics):
                is_raised = answer is None and diagnostic.severity is DiagnosticSeverity.ERROR
                if is_raised and not self.emit_error_diagnostics:
                    errors.append(diagnostic)
                else:
                    self._emit(diagnostic)
        if answer is None:
            raise error(failure, errors)
        return answer


def resolve_context(context: Context | None) -> Context:
    """The context that was given, or else the default one."""
    if context is not None:
        return context if type(context) is Context else expect(context, Context)
    current = surroundings.frames[-1][1]
    if current is None:
        raise RuntimeError(
            "An MLIR function requires a Context but none was provided in the call or from the "
            "surrounding environment. Pass `context=`, or use `with Context():`"
        )
    return current


class ThreadPool:
    """Stands in for MLIR's, and has no threads."""

    def get_max_concurrency(self) -> int:
        """Always 1."""
        return 1


class DialectRegistry:
    """Stands in for MLIR's. An engine has all its dialects from the start."""


class DialectDescriptor:
    """The name of a dialect that a context knows."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace

    def __repr__(self) -> str:
        return f"<DialectDescriptor {self.namespace}>"


class Dialect:
    """A dialect that a context knows."""

    def __init__(self, descriptor: DialectDescriptor) -> None:
        self.descriptor = descriptor

    def __repr__(self) -> str:
        return f"<Dialect {self.descriptor.namespace} (class odsgen.ir.Dialect)>"


class Dialects:
    """The dialects of a context, by attribute or by key."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def __getitem__(self, name: str) -> Dialect:
        if not self._context._raw.has_dialect(name):
            raise IndexError(f"Dialect '{name}' not found")
        return Dialect(DialectDescriptor(name))

    def __getattr__(self, name: str) -> Dialect:
        if name.startswith("_") or not self._context._raw.has_dialect(name):
            raise AttributeError(f"Dialect '{name}' not found")
        return self[name]


def get_dialect_registry() -> DialectRegistry:
    """A stand-in, for code that passes it to `Context.append_dialect_registry`."""
    return DialectRegistry()
