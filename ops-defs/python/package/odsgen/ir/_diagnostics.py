"""Diagnostics, their handlers, and the exception that carries them."""

from __future__ import annotations

import enum
import sys
from collections.abc import Callable, Sequence

from .._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._context import Context
    from ._locations import Location


class DiagnosticSeverity(enum.Enum):
    """How serious a diagnostic is."""

    ERROR = 0
    WARNING = 1
    NOTE = 2
    REMARK = 3


class Diagnostic:
    """A message at a location, with notes. `advice` has the help that MLIR would not give."""

    def __init__(
        self,
        severity: DiagnosticSeverity,
        location: Location,
        message: str,
        notes: Sequence[Diagnostic] = (),
        advice: Sequence[str] = (),
    ) -> None:
        self.severity = severity
        self.location = location
        self.message = message
        self.notes = list(notes)
        self.advice = list(advice)

    def __str__(self) -> str:
        return self.message

    def _render(self) -> str:
        place = str(self.location).removeprefix("loc(").removesuffix(")")
        message = self.message.replace("\n", "\n  ")
        lines = [f"{self.severity.name.lower()}: {place}: {message}"]
        lines += [f" {note._render()}" for note in self.notes]
        lines += [f" help: {line}" for line in self.advice]
        return "\n".join(lines)


class DiagnosticInfo(Diagnostic):
    """A copy of a diagnostic."""

    def __init__(self, diag: Diagnostic) -> None:
        notes = [DiagnosticInfo(note) for note in diag.notes]
        super().__init__(diag.severity, diag.location, diag.message, notes, diag.advice)


class MLIRError(Exception):
    """Something failed. `error_diagnostics` says what and where."""

    def __init__(self, message: str, error_diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.error_diagnostics = [DiagnosticInfo(error) for error in error_diagnostics]
        # The text is made now, since the context may be busy when it is shown.
        self.args = (self._render(),)

    def _render(self) -> str:
        errors = "".join(f"\n{error._render()}" for error in self.error_diagnostics)
        return f"{self.message}:{errors}" if errors else self.message

    def __reduce__(self) -> tuple[type[MLIRError], tuple[str]]:
        """Locations cannot leave their process, so a pickled error keeps only its text."""
        return type(self), (str(self),)


class DiagnosticHandler:
    """A function that a context calls with each diagnostic, until it is detached.

    The function returns true if no earlier handler needs to see the diagnostic.
    """

    def __init__(self, context: Context, callback: Callable[[Diagnostic], object]) -> None:
        self._handlers = context._handlers
        self._callback = callback
        self.had_error = False

    @property
    def attached(self) -> bool:
        """Whether it is still called."""
        return self in self._handlers

    def detach(self) -> None:
        """Stops calling it."""
        if self.attached:
            self._handlers.remove(self)

    def __enter__(self) -> DiagnosticHandler:
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()

    def _handles(self, diagnostic: Diagnostic) -> bool:
        try:
            return bool(self._callback(diagnostic))
        except Exception as error:
            print(f"MLIR Python Diagnostic handler raised exception: {error!r}", file=sys.stderr)
            self.had_error = True
            return False
