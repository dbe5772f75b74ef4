"""Which native module a new context uses.

Rust has no stable ABI, so the wheel of an extension has a whole engine of its own: the runtime, the
shipped ops, and its ops.
"""

from __future__ import annotations

from types import ModuleType

from . import _native

_engines: dict[str, _native.Engine] = {}
_default = _native.ENGINE


def add_extension(native: ModuleType) -> None:
    """Has new contexts use the ops of an extension, whose native module is `native`.

    The `__init__.py` that `odsgen new --python` writes calls this.
    """
    global _default
    package = native.__name__.rpartition(".")[0]
    if native.VERSION != _native.VERSION:
        raise ImportError(
            f"{package} was built for odsgen {native.VERSION}, but this is {_native.VERSION}"
        )
    # An extension that builds on this one can stay.
    if not _engines or not set(native.ENGINE.op_names()) < set(_default.op_names()):
        _default = native.ENGINE
    _engines[package] = native.ENGINE


def engine_of(extension: ModuleType | None) -> _native.Engine:
    """The engine of a package, or the default one."""
    if extension is None:
        return _default
    name = getattr(extension, "__name__", extension)
    if name == __package__:
        return _native.ENGINE
    if name not in _engines:
        raise ValueError(f"{name!r} is not an extension of odsgen")
    return _engines[str(name)]


def extension_with(op_name: str) -> str | None:
    """The name of an imported extension that has this op."""
    return next((name for name, it in _engines.items() if op_name in it.op_names()), None)
