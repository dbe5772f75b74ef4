//! Ops that compute indices.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, DYNAMIC, dynamic_count};

use super::inputs::{self, Scope};
use super::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp, AffineMaxOp, AffineMinOp,
};
use crate::dialects::shaped::require;

fn parse_applied(parser: &mut Parser, state: &mut OpState, is_apply: bool) -> Parsed<()> {
    let (location, attr) = (parser.location(), parser.attr()?);
    let map = attr
        .as_affine_map(parser)
        .ok_or_else(|| parser.error_at(location, "invalid kind of attribute specified"))?;
    let wanted = (map.input_count(), map.dims as usize);
    let count = if is_apply { map.results.len() } else { 1 };
    let (operands, dims) = inputs::parse(parser)?;
    parser.attr_dict_into(state.attr(parser, "map", attr))?;
    if is_apply && (operands.len(), dims) != wanted {
        return Err(parser.error_at(parser.name_location(), "dimension or symbol index mismatch"));
    }
    state.operands(&operands).results(&vec![parser.index_type(); count]);
    Ok(())
}

fn verify_operand_count(cx: &Context, op: Op, map: &AffineMap) -> Verified {
    let fits = op.operands(cx).len() == map.input_count();
    ensure!(cx, op, fits, "operand count and affine map dimension and symbol count must match");
    let is_affine = map.results.iter().all(AffineExpr::is_semi_affine);
    ensure!(cx, op, is_affine, "has a map that multiplies or divides by a dimension");
    Ok(())
}

/// Folds an op that gives what `choose` picks among the results of `map`.
fn fold_applied(
    cx: &Context,
    op: Op,
    map: &AffineMap,
    choose: fn(i64, i64) -> i64,
) -> Option<Folded> {
    let operand = |leaf: &AffineExpr| match *leaf {
        AffineExpr::Dim(position) => op.operands(cx).get(position as usize),
        AffineExpr::Symbol(position) => op.operands(cx).get((map.dims + position) as usize),
        _ => None,
    };
    if let [only] = &map.results[..]
        && let Some(&value) = operand(only)
    {
        return Some(Folded::Value(value));
    }
    let mut known = |leaf: &AffineExpr| {
        operand(leaf).and_then(|value| value.constant_int(cx)).map_or(leaf.clone(), Into::into)
    };
    let results = map.results.iter().map(|result| result.map_leaves(&mut known).as_constant());
    let chosen = results.collect::<Option<Vec<_>>>()?.into_iter().reduce(choose)?;
    Some(Folded::Attr(cx.index_attr(chosen)))
}

macro_rules! map_ops {
    ($($op:ty: $choose:expr, $is_apply:literal;)*) => {$(
        impl CustomSyntax for $op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
                parse_applied(parser, state, $is_apply)
            }

            fn print(self, printer: &mut Printer) {
                let cx = printer.context();
                let (map, dims) = (self.map_attr(cx), self.map(cx).dims);
                inputs::print(printer.text(" "), map, dims, self.operands(cx));
                printer.op_attr_dict(self, &["map"]);
            }
        }

        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
                fold_applied(cx, *self, self.map(cx), $choose)
            }
        }
    )*};
}

map_ops! {
    AffineApplyOp: i64::min, true;
    AffineMinOp: i64::min, false;
    AffineMaxOp: i64::max, false;
}

impl Verify for AffineApplyOp {
    fn verify(self, cx: &Context) -> Verified {
        let map = self.map(cx);
        verify_operand_count(cx, *self, map)?;
        ensure!(cx, self, map.results.len() == 1, "mapping must produce one value");
        for &symbol in &self.map_operands(cx)[map.dims as usize..] {
            let scope = Scope::around(cx, *self);
            let is_allowed = scope.is_symbol(symbol) || !scope.is_dimension(symbol);
            require!(cx, self, is_allowed, "dimensional operand cannot be used as a symbol");
        }
        Ok(())
    }
}

fn verify_extreme(cx: &Context, op: Op, map: &AffineMap) -> Verified {
    verify_operand_count(cx, op, map)?;
    ensure!(cx, op, !map.results.is_empty(), "affine map expect at least one result");
    Ok(())
}

impl Verify for AffineMinOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_extreme(cx, *self, self.map(cx))
    }
}

impl Verify for AffineMaxOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_extreme(cx, *self, self.map(cx))
    }
}

/// The distinct values that some expressions use, as their dimensions and their symbols.
#[derive(Default)]
pub(super) struct Inputs {
    dims: Vec<Value>,
    symbols: Vec<Value>,
}

impl Inputs {
    /// The dimension or symbol that stands for `value`.
    pub fn name(&mut self, value: Value, is_symbol: bool) -> AffineExpr {
        let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
        let position = list.iter().position(|&known| known == value).unwrap_or_else(|| {
            list.push(value);
            list.len() - 1
        });
        (if is_symbol { AffineExpr::Symbol } else { AffineExpr::Dim })(position as u32)
    }

    /// Renames the inputs of `map`, which stand for `operands`, and gives its results.
    pub fn adopt(&mut self, map: &AffineMap, operands: &[Value]) -> Vec<AffineExpr> {
        let names: Vec<_> = (0..)
            .zip(operands)
            .map(|(position, &value)| self.name(value, position >= map.dims))
            .collect();
        let (dims, symbols) = names.split_at(names.len().min(map.dims as usize));
        map.results.iter().map(|result| result.replace(dims, symbols)).collect()
    }

    /// The map with these results, and its operands.
    pub fn into_map(self, results: Vec<AffineExpr>) -> (AffineMap, Vec<Value>) {
        let map = AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, results);
        (map, [self.dims, self.symbols].concat())
    }
}

fn verify_dynamic_basis(cx: &Context, op: Op, basis: &[i64], operands: &[Value]) -> Verified {
    ensure!(
        cx,
        op,
        dynamic_count(basis) == operands.len(),
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic \
         basis entry) -- this \
         can only happen due to an incorrect fold/rewrite"
    );
    Ok(())
}

impl Verify for AffineDelinearizeIndexOp {
    fn verify(self, cx: &Context) -> Verified {
        let basis = self.static_basis(cx);
        let fits = [basis.len(), basis.len() + 1].contains(&self.multi_index(cx).len());
        ensure!(
            cx,
            self,
            fits,
            "should return an index for each basis element and up to one extra index"
        );
        verify_dynamic_basis(cx, *self, basis, self.dynamic_basis(cx))?;
        let are_positive = basis.iter().all(|&size| size > 0 || size == DYNAMIC);
        ensure!(cx, self, are_positive, "no basis element may be statically non-positive");
        Ok(())
    }
}

impl Verify for AffineLinearizeIndexOp {
    fn verify(self, cx: &Context) -> Verified {
        let basis = self.static_basis(cx);
        let fits = [basis.len(), basis.len() + 1].contains(&self.multi_index(cx).len());
        ensure!(
            cx,
            self,
            fits,
            "should be passed a basis element for each index except possibly the first"
        );
        verify_dynamic_basis(cx, *self, basis, self.dynamic_basis(cx))
    }
}
