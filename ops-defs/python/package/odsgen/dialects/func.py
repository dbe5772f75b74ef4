"""The `func` dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .. import ir
from .._typing import TYPE_CHECKING, Any
from ..ir._locations import resolve_location
from ._generated import func as _generated
from ._support import Place, ValuesLike, add_generated, register, results_or_op, values_of


@register
class ConstantOp(_generated.ConstantOp):
    """A function as a value."""

    @property
    def type(self) -> Any:
        """The type of its result."""
        return self.result.type


@register
class FuncOp(_generated.FuncOp):
    """A function. `type` is a `FunctionType`, or its inputs and its results.

    With a `body_builder`, it gets its first block, and that is called there with the op.
    """

    def __init__(
        self,
        name: str,
        type: ir.Type | tuple[Sequence[ir.Type], Sequence[ir.Type]],
        *,
        visibility: str | None = None,
        body_builder: Callable[[FuncOp], object] | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        location = resolve_location(loc)
        if not isinstance(type, ir.Type):
            type = ir.FunctionType.get(type[0], type[1], location.context)
        super().__init__(name, type, sym_visibility=visibility, loc=location, ip=ip)
        if body_builder is not None:
            with ir.InsertionPoint(self.add_entry_block([location] * len(self.type.inputs))):
                body_builder(self)

    @property
    def is_external(self) -> bool:
        """Whether it is only declared."""
        return not self.body.blocks

    @property
    def type(self) -> ir.FunctionType:
        """Its signature."""
        return ir.FunctionType(self.function_type.value)

    @property
    def visibility(self) -> Any:
        """The visibility that it states."""
        return self.attributes["sym_visibility"]

    @property
    def name(self) -> Any:
        """Its symbol, as a `StringAttr`."""
        return self.sym_name

    @property
    def entry_block(self) -> ir.Block:
        """Its first block."""
        if self.is_external:
            raise IndexError("External function does not have a body")
        return self._entry_block()

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        """Gives it a first block, with an argument for each input."""
        if not self.is_external:
            raise IndexError("The function already has an entry block!")
        return self.body.blocks.append(*self.type.inputs, arg_locs=arg_locs)

    @property
    def arguments(self) -> ir.BlockArgumentList:
        """The arguments of its first block."""
        return self.entry_block.arguments

    @property
    def arg_attrs(self) -> Any:
        """A dictionary of attributes for each argument."""
        empty = [ir.DictAttr.get({}, self.context)] * len(self.type.inputs)
        return self.attributes.get("arg_attrs", ir.ArrayAttr.get(empty, self.context))

    @arg_attrs.setter
    def arg_attrs(self, dictionaries: Any) -> None:
        _generated.FuncOp.arg_attrs.__set__(self, dictionaries)

    @property
    def result_attrs(self) -> Any:
        """A dictionary of attributes for each result."""
        return self.attributes["res_attrs"]

    @result_attrs.setter
    def result_attrs(self, dictionaries: Any) -> None:
        self.res_attrs = dictionaries

    @classmethod
    def from_py_func(
        cls, *inputs: ir.Type, results: Sequence[ir.Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], Any]:
        """Makes a function of what the decorated one builds from arguments of the types `inputs`.

        What that returns is returned; with `results` it must build the `return` itself. It gets the
        op as `func_op` if it takes that. It becomes a Python function that builds a call.
        """

        def decorate(body: Callable[..., Any]) -> Any:
            import inspect

            op = cls(name or body.__name__, (inputs, results or ()))
            parameters = inspect.signature(body).parameters.values()
            takes_op = any(it.name == "func_op" or it.kind is it.VAR_KEYWORD for it in parameters)
            with ir.InsertionPoint(op.add_entry_block()):
                returned = body(*op.arguments, **({"func_op": op} if takes_op else {}))
                if results is None:
                    listed = [returned] if isinstance(returned, ir.Value) else returned
                    values = [] if listed is None else values_of(listed)
                    _generated.ReturnOp(values)
                    op.function_type = ir.FunctionType.get(inputs, [it.type for it in values])
                elif returned is not None:
                    raise ValueError("with `results`, the function must build its own `return`")

            def call(*arguments: Any) -> Any:
                built = CallOp(op, list(arguments))
                return results_or_op(built) if op.type.results else None

            call.__name__ = body.__name__
            call.func_op = op  # type: ignore[attr-defined]
            return call

        return decorate


func = FuncOp.from_py_func


@register
class CallOp(_generated.CallOp):
    """A call: `CallOp(function, arguments)`, or `CallOp(result_types, name, arguments)`."""

    def __init__(
        self,
        calleeOrResults: FuncOp | Sequence[ir.Type],
        argumentsOrCallee: Any,
        arguments: ValuesLike | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        if not isinstance(calleeOrResults, FuncOp):
            if isinstance(argumentsOrCallee, list):
                raise ValueError("after the result types, expected the name of the callee")
            given = () if arguments is None else arguments
            super().__init__(calleeOrResults, argumentsOrCallee, given, loc=loc, ip=ip)
        elif arguments is not None or isinstance(argumentsOrCallee, (str, ir.Attribute)):
            raise ValueError("after a function, expected only the list of arguments")
        else:
            results, name = calleeOrResults.type.results, calleeOrResults.name.value
            super().__init__(results, name, argumentsOrCallee, loc=loc, ip=ip)


if TYPE_CHECKING:
    from ._generated.func import *  # type: ignore[assignment]
else:
    add_generated(globals(), _generated)
