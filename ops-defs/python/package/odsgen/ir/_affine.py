"""Affine expressions, maps and sets."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

from .._typing import TYPE_CHECKING, Any
from ._attributes import Attribute
from ._base import Wrapper, expect
from ._context import Context, resolve_context

if TYPE_CHECKING:
    from .. import _native


class AffineExpr(Wrapper):
    """An expression of dimensions and symbols. `+`, `-`, `*` and `%` work on it."""

    __slots__ = ()
    _raw: _native.Expr

    def __init__(self, expr: AffineExpr) -> None:
        own = expect(expr, AffineExpr).maybe_downcast()
        if not isinstance(own, type(self)):
            name = type(self).__name__
            raise ValueError(f"Cannot cast affine expression to {name} (from {expr!r})")
        self._raw, self.context = expr._raw, expr.context

    def maybe_downcast(self) -> Any:
        """Itself as its own class."""
        return _wrap(self.context, self._raw)

    def __str__(self) -> str:
        return self._raw.text(self.context._raw)

    def __repr__(self) -> str:
        return f"AffineExpr({self})"

    def dump(self) -> None:
        """Writes it to `sys.stderr`."""
        print(self, file=sys.stderr)

    def __add__(self, other: AffineExpr | int) -> Any:
        return _combine("add", self, other)

    def __mul__(self, other: AffineExpr | int) -> Any:
        return _combine("mul", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __mod__(self, other: AffineExpr | int) -> Any:
        return _combine("mod", self, other)

    def __rmod__(self, other: int) -> Any:
        return _combine("mod", other, self)

    def __sub__(self, other: AffineExpr | int) -> Any:
        return self + other * -1

    def __rsub__(self, other: int) -> Any:
        return self * -1 + other

    def _replaced(self, pairs: Iterable[tuple[AffineExpr, AffineExpr]]) -> Any:
        raws = [(_raw_in(self.context, old), _raw_in(self.context, new)) for old, new in pairs]
        return _wrap(self.context, self._raw.replaced(raws))

    def compose(self, inner: AffineMap, /) -> Any:
        """With the results of `inner` in place of the dimensions."""
        results = expect(inner, AffineMap).results
        return self._replaced(zip(_dims(self.context, len(results)), results, strict=True))

    def shift_dims(self, num_dims: int, shift: int, offset: int = 0) -> Any:
        """With `shift` added to the positions of the dimensions from `offset` on."""
        new = _dims(self.context, num_dims + shift)[offset + shift :]
        return self._replaced(zip(_dims(self.context, num_dims)[offset:], new, strict=True))

    def shift_symbols(self, num_symbols: int, shift: int, offset: int = 0) -> Any:
        """With `shift` added to the positions of the symbols from `offset` on."""
        new = _symbols(self.context, num_symbols + shift)[offset + shift :]
        return self._replaced(zip(_symbols(self.context, num_symbols)[offset:], new, strict=True))

    @staticmethod
    def simplify_affine_expr(expr: AffineExpr, num_dims: int, num_symbols: int) -> Any:
        """With like terms gathered."""
        return _wrap(expect(expr, AffineExpr).context, expr._raw.simplified())

    @staticmethod
    def get_add(lhs: AffineExpr | int, rhs: AffineExpr | int, /) -> Any:
        """`lhs + rhs`"""
        return _combine("add", lhs, rhs)

    @staticmethod
    def get_mul(lhs: AffineExpr | int, rhs: AffineExpr | int, /) -> Any:
        """`lhs * rhs`"""
        return _combine("mul", lhs, rhs)

    @staticmethod
    def get_mod(lhs: AffineExpr | int, rhs: AffineExpr | int, /) -> Any:
        """`lhs mod rhs`"""
        return _combine("mod", lhs, rhs)

    @staticmethod
    def get_floor_div(lhs: AffineExpr | int, rhs: AffineExpr | int, /) -> Any:
        """`lhs floordiv rhs`"""
        return _combine("floordiv", lhs, rhs)

    @staticmethod
    def get_ceil_div(lhs: AffineExpr | int, rhs: AffineExpr | int, /) -> Any:
        """`lhs ceildiv rhs`"""
        return _combine("ceildiv", lhs, rhs)

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineConstantExpr:
        """A number."""
        context = resolve_context(context)
        return AffineConstantExpr._wrap(context, context._raw.constant(value))

    @staticmethod
    def get_dim(position: int, context: Context | None = None) -> AffineDimExpr:
        """`dN`"""
        context = resolve_context(context)
        return AffineDimExpr._wrap(context, context._raw.dimension(position))

    @staticmethod
    def get_symbol(position: int, context: Context | None = None) -> AffineSymbolExpr:
        """`sN`"""
        context = resolve_context(context)
        return AffineSymbolExpr._wrap(context, context._raw.symbol(position))


class AffineConstantExpr(AffineExpr):
    """A number."""

    get = staticmethod(AffineExpr.get_constant)

    @property
    def value(self) -> int:
        """The number."""
        return self._raw.number()


class AffineDimExpr(AffineExpr):
    """`dN`"""

    get = staticmethod(AffineExpr.get_dim)

    @property
    def position(self) -> int:
        """Its `N`."""
        return self._raw.number()


class AffineSymbolExpr(AffineExpr):
    """`sN`"""

    get = staticmethod(AffineExpr.get_symbol)

    @property
    def position(self) -> int:
        """Its `N`."""
        return self._raw.number()


class AffineBinaryExpr(AffineExpr):
    """An operator and two operands."""

    @property
    def lhs(self) -> Any:
        """The first operand."""
        return _wrap(self.context, self._raw.operands()[0])

    @property
    def rhs(self) -> Any:
        """The second operand."""
        return _wrap(self.context, self._raw.operands()[1])


class AffineAddExpr(AffineBinaryExpr):
    """`a + b`"""

    get = staticmethod(AffineExpr.get_add)


class AffineMulExpr(AffineBinaryExpr):
    """`a * b`"""

    get = staticmethod(AffineExpr.get_mul)


class AffineModExpr(AffineBinaryExpr):
    """`a mod b`"""

    get = staticmethod(AffineExpr.get_mod)


class AffineFloorDivExpr(AffineBinaryExpr):
    """`a floordiv b`"""

    get = staticmethod(AffineExpr.get_floor_div)


class AffineCeilDivExpr(AffineBinaryExpr):
    """`a ceildiv b`"""

    get = staticmethod(AffineExpr.get_ceil_div)


_CLASSES: dict[str, type[AffineExpr]] = {
    "constant": AffineConstantExpr,
    "dimension": AffineDimExpr,
    "symbol": AffineSymbolExpr,
    "add": AffineAddExpr,
    "mul": AffineMulExpr,
    "mod": AffineModExpr,
    "floordiv": AffineFloorDivExpr,
    "ceildiv": AffineCeilDivExpr,
}


def _wrap(context: Context, raw: _native.Expr) -> Any:
    return _CLASSES[raw.kind()]._wrap(context, raw)


def _raw_in(context: Context, expr: AffineExpr | int) -> _native.Expr:
    if not isinstance(expr, AffineExpr):
        return context._raw.constant(expr)
    if expr.context is not context:
        raise ValueError("the affine expression belongs to another context")
    return expr._raw


def _combine(operator: str, lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
    context = expect(lhs if isinstance(lhs, AffineExpr) else rhs, AffineExpr).context
    return _wrap(context, _raw_in(context, lhs).combined(operator, _raw_in(context, rhs)))


def _positions(count: int) -> range:
    if not 0 <= count <= 1 << 20:
        raise ValueError(f"{count} is no number of dimensions or symbols")
    return range(count)


def _dims(context: Context, count: int) -> list[AffineExpr]:
    return [AffineExpr.get_dim(position, context) for position in _positions(count)]


def _symbols(context: Context, count: int) -> list[AffineExpr]:
    return [AffineExpr.get_symbol(position, context) for position in _positions(count)]


def _fitting(
    context: Context, dims: int, symbols: int, exprs: Iterable[AffineExpr]
) -> list[_native.Expr]:
    raws = [_raw_in(context, expect(expr, AffineExpr)) for expr in exprs]
    if not all(raw.fits(dims, symbols) for raw in raws):
        raise ValueError(f"an expression needs more than {dims} dimensions and {symbols} symbols")
    return raws


class _OverInputs(Wrapper):
    """A map or a set, which is kept as its attribute."""

    _raw: _native.Attr

    def __str__(self) -> str:
        return self._raw.text().partition("<")[2].removesuffix(">")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    def dump(self) -> None:
        """Writes it to `sys.stderr`."""
        print(self, file=sys.stderr)

    @property
    def n_dims(self) -> int:
        """The number of dimensions."""
        return self._raw.affine()[0]

    @property
    def n_symbols(self) -> int:
        """The number of symbols."""
        return self._raw.affine()[1]

    @property
    def n_inputs(self) -> int:
        """The number of dimensions and symbols."""
        return self.n_dims + self.n_symbols


class AffineExprList(list[Any]):
    """The results of a map."""


class AffineMap(_OverInputs):
    """`(d0)[s0] -> (d0 + s0)`"""

    @staticmethod
    def get(
        dim_count: int,
        symbol_count: int,
        exprs: Iterable[AffineExpr],
        context: Context | None = None,
    ) -> AffineMap:
        """The map with these results."""
        context = resolve_context(context)
        raws = _fitting(context, dim_count, symbol_count, exprs)
        return AffineMap._wrap(
            context, context._attributes.affine_map(dim_count, symbol_count, raws)
        )

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineMap:
        """`() -> (value)`"""
        return AffineMap.get(0, 0, [AffineExpr.get_constant(value, context)], context)

    @staticmethod
    def get_empty(context: Context | None = None) -> AffineMap:
        """`() -> ()`"""
        return AffineMap.get(0, 0, [], context)

    @staticmethod
    def get_identity(n_dims: int, context: Context | None = None) -> AffineMap:
        """The map that gives its dimensions."""
        return AffineMap.get_minor_identity(n_dims, n_dims, context)

    @staticmethod
    def get_minor_identity(
        n_dims: int, n_results: int, context: Context | None = None
    ) -> AffineMap:
        """The map that gives its last dimensions."""
        if not 0 <= n_results <= n_dims:
            raise ValueError("number of results out of bounds")
        results = _dims(resolve_context(context), n_dims)[n_dims - n_results :]
        return AffineMap.get(n_dims, 0, results, context)

    @staticmethod
    def get_permutation(permutation: Sequence[int], context: Context | None = None) -> AffineMap:
        """The map that gives its dimensions in this order."""
        if sorted(permutation) != list(range(len(permutation))):
            raise RuntimeError("Invalid permutation when attempting to create an AffineMap")
        results = [AffineExpr.get_dim(position, context) for position in permutation]
        return AffineMap.get(len(results), 0, results, context)

    @staticmethod
    def compress_unused_symbols(
        maps: Sequence[AffineMap], context: Context | None, /
    ) -> list[AffineMap]:
        """The maps, without the symbols that none of them uses."""
        context = resolve_context(context)
        results = [result for each in maps for result in each.results]
        every = _symbols(context, max((each.n_symbols for each in maps), default=0))
        used = [it for at, it in enumerate(every) if any(r._raw.uses_symbol(at) for r in results)]
        pairs = list(zip(used, every, strict=False))
        return [
            AffineMap.get(
                each.n_dims, len(used), [r._replaced(pairs) for r in each.results], context
            )
            for each in maps
        ]

    @staticmethod
    def _of_strides(context: Context, strides: list[int], offset: int, dynamic: int) -> AffineMap:
        count = [offset, *strides].count(dynamic)
        symbols = iter(_symbols(context, count))
        total = next(symbols) if offset == dynamic else AffineExpr.get_constant(offset, context)
        for dim, stride in zip(_dims(context, len(strides)), strides, strict=True):
            total += dim * (next(symbols) if stride == dynamic else stride)
        return AffineMap.get(len(strides), count, [total], context)

    @property
    def results(self) -> AffineExprList:
        """Its expressions."""
        return AffineExprList(_wrap(self.context, raw) for raw, _ in self._raw.affine()[2])

    def get_submap(self, result_positions: Sequence[int]) -> AffineMap:
        """The map with only these results."""
        results = self.results
        if any(not 0 <= position < len(results) for position in result_positions):
            raise ValueError("result position out of bounds")
        kept = [results[position] for position in result_positions]
        return AffineMap.get(self.n_dims, self.n_symbols, kept, self.context)

    def get_major_submap(self, n_results: int) -> AffineMap:
        """The map with only the first results."""
        if n_results >= len(self.results):
            raise ValueError("number of results out of bounds")
        return self.get_submap(range(n_results))

    def get_minor_submap(self, n_results: int) -> AffineMap:
        """The map with only the last results."""
        if n_results >= len(self.results):
            raise ValueError("number of results out of bounds")
        return self.get_submap(range(len(self.results) - n_results, len(self.results)))

    def replace(
        self, expr: AffineExpr, replacement: AffineExpr, n_result_dims: int, n_result_syms: int
    ) -> AffineMap:
        """With `replacement` in place of `expr`, and these numbers of inputs."""
        results = [result._replaced([(expr, replacement)]) for result in self.results]
        return AffineMap.get(n_result_dims, n_result_syms, results, self.context)

    @property
    def is_projected_permutation(self) -> bool:
        """Whether it has no symbols, and its results are dimensions that do not repeat."""
        results = self.results
        are_dims = all(isinstance(result, AffineDimExpr) for result in results)
        return are_dims and self.n_symbols == 0 and len(set(results)) == len(results)

    @property
    def is_permutation(self) -> bool:
        """Whether it gives each of its dimensions once."""
        return (
            set(self.results) == set(_dims(self.context, self.n_dims))
            and len(self.results) == self.n_dims
        )


class IntegerSetConstraint:
    """`expr == 0` or `expr >= 0`."""

    def __init__(self, expr: Any, is_eq: bool) -> None:
        self.expr = expr
        self.is_eq = is_eq


class IntegerSetConstraintList(list[IntegerSetConstraint]):
    """The constraints of a set."""


class IntegerSet(_OverInputs):
    """`(d0)[s0] : (d0 - s0 >= 0)`"""

    @staticmethod
    def get(
        num_dims: int,
        num_symbols: int,
        exprs: Sequence[AffineExpr],
        eq_flags: Sequence[bool],
        context: Context | None = None,
    ) -> IntegerSet:
        """The points where each expression is 0, if its flag is set, or else at least 0."""
        if len(exprs) != len(eq_flags):
            raise ValueError("Expected the number of constraints to match that of equality flags")
        if not exprs:
            raise ValueError("Expected non-empty list of constraints")
        context = resolve_context(context)
        raws = _fitting(context, num_dims, num_symbols, exprs)
        parts = list(zip(raws, map(bool, eq_flags), strict=True))
        return IntegerSet._wrap(
            context, context._attributes.integer_set(num_dims, num_symbols, parts)
        )

    @staticmethod
    def get_empty(num_dims: int, num_symbols: int, context: Context | None = None) -> IntegerSet:
        """The set with the one constraint `1 == 0`."""
        one = AffineExpr.get_constant(1, context)
        return IntegerSet.get(num_dims, num_symbols, [one], [True], context)

    def get_replaced(
        self,
        dim_exprs: Sequence[AffineExpr],
        symbol_exprs: Sequence[AffineExpr],
        num_result_dims: int,
        num_result_symbols: int,
    ) -> IntegerSet:
        """With these expressions in place of the dimensions and the symbols."""
        counts = (("dimension", dim_exprs, self.n_dims), ("symbol", symbol_exprs, self.n_symbols))
        for noun, given, count in counts:
            if len(given) != count:
                raise ValueError(
                    f"Expected the number of {noun} replacement expressions "
                    f"to match that of {noun}s"
                )
        inputs = _dims(self.context, self.n_dims) + _symbols(self.context, self.n_symbols)
        pairs = list(zip(inputs, [*dim_exprs, *symbol_exprs], strict=True))
        exprs = [each.expr._replaced(pairs) for each in self.constraints]
        flags = [each.is_eq for each in self.constraints]
        return IntegerSet.get(num_result_dims, num_result_symbols, exprs, flags, self.context)

    @property
    def constraints(self) -> IntegerSetConstraintList:
        """Its constraints."""
        return IntegerSetConstraintList(
            IntegerSetConstraint(_wrap(self.context, raw), is_eq)
            for raw, is_eq in self._raw.affine()[2]
        )

    @property
    def n_equalities(self) -> int:
        """How many constraints are `== 0`."""
        return sum(each.is_eq for each in self.constraints)

    @property
    def n_inequalities(self) -> int:
        """How many constraints are `>= 0`."""
        return len(self.constraints) - self.n_equalities

    @property
    def is_canonical_empty(self) -> bool:
        """Whether it is what `get_empty` gives."""
        return self == IntegerSet.get_empty(self.n_dims, self.n_symbols, self.context)


class AffineMapAttr(Attribute, kind="builtin.affine_map"):
    """`affine_map<(d0) -> (d0)>`"""

    @staticmethod
    def get(affine_map: AffineMap) -> AffineMapAttr:
        """The attribute for a map."""
        return AffineMapAttr._wrap(expect(affine_map, AffineMap).context, affine_map._raw)

    @property
    def value(self) -> AffineMap:
        """The map."""
        return AffineMap._wrap(self.context, self._raw)


class IntegerSetAttr(Attribute, kind="builtin.integer_set"):
    """`affine_set<(d0) : (d0 >= 0)>`"""

    @staticmethod
    def get(integer_set: IntegerSet) -> IntegerSetAttr:
        """The attribute for a set."""
        return IntegerSetAttr._wrap(expect(integer_set, IntegerSet).context, integer_set._raw)

    @property
    def value(self) -> IntegerSet:
        """The set."""
        return IntegerSet._wrap(self.context, self._raw)
