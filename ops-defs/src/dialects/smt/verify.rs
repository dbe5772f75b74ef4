//! What the definitions leave to be checked.

use odsgen_runtime::hooks::VerifyParameters;

use super::*;

fn is_plain_sort(cx: &Context, ty: Type) -> bool {
    is_sort(cx, ty) && !ty.is::<SMTFuncType>(cx)
}

fn is_sort(cx: &Context, ty: Type) -> bool {
    ty.def(cx).is_some_and(|def| def.name.starts_with("smt."))
}

fn require(holds: bool, location: Location, message: &str) -> Verified {
    if holds { Ok(()) } else { Err(Diagnostic::error(location, message)) }
}

impl VerifyParameters<Type> for BitVectorType {
    fn verify(self, cx: &Context, location: Location) -> Verified {
        require(self.width(cx) > 0, location, "bit-vector must have at least a width of one")
    }
}

impl VerifyParameters<Type> for ArrayType {
    fn verify(self, cx: &Context, location: Location) -> Verified {
        require(is_sort(cx, self.domain_type(cx)), location, "domain must be any SMT value type")?;
        require(is_sort(cx, self.range_type(cx)), location, "range must be any SMT value type")
    }
}

impl VerifyParameters<Type> for SMTFuncType {
    fn verify(self, cx: &Context, location: Location) -> Verified {
        let (domain, range) = (self.domain_types(cx), self.range_type(cx));
        require(!domain.is_empty(), location, "domain must not be empty")?;
        let is_plain = domain.iter().all(|&ty| is_plain_sort(cx, ty));
        require(is_plain, location, "domain types must be any non-function SMT type")?;
        require(is_plain_sort(cx, range), location, "range type must be any non-function SMT type")
    }
}

impl VerifyParameters<Type> for SortType {
    fn verify(self, cx: &Context, location: Location) -> Verified {
        let is_plain = self.sort_params(cx).iter().all(|&ty| is_plain_sort(cx, ty));
        require(is_plain, location, "sort parameter types must be any non-function SMT type")
    }
}

impl VerifyParameters<Attr> for BitVectorAttr {
    fn verify(self, cx: &Context, location: Location) -> Verified {
        let width = width_of(cx, self.r#type(cx));
        require(width > 0, location, "explicit bit-vector type required")?;
        let number = self.value(cx).as_big_int(cx).unwrap_or_default();
        let needed = if number < 0.into() { (!number).bits() + 1 } else { number.bits() };
        require(
            needed <= width as u64,
            location,
            "integer value out of range for given bit-vector type",
        )
    }
}

/// The types that the terminator of `region` yields.
fn yielded(cx: &Context, region: Region) -> Vec<Type> {
    let terminator = region.entry(cx).and_then(|block| block.last_op(cx));
    terminator.map(|op| cx.types_of(op.operands(cx))).unwrap_or_default()
}

impl VerifyRegions for SolverOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let body = self.body_region(cx);
        let returns = yielded(cx, body) == cx.types_of(self.results(cx));
        ensure!(cx, self, returns, "types of yielded values must match return values");
        let takes = cx.types_of(body.arguments(cx)) == cx.types_of(self.inputs(cx));
        ensure!(cx, self, takes, "block argument types must match the types of the 'inputs'");
        Ok(())
    }
}

impl VerifyRegions for CheckOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        for (&region, answer) in self.regions(cx).iter().zip(["sat", "unknown", "unsat"]) {
            let returns = yielded(cx, region) == cx.types_of(self.results(cx));
            ensure!(
                cx,
                self,
                returns,
                "types of yielded values in '{answer}' region must match return values"
            );
        }
        Ok(())
    }
}

/// The first region of `op` is its body, and the others are its patterns.
fn quantifier(cx: &Context, op: Op, names: Option<usize>, forbids_patterns: bool) -> Verified {
    let [body, patterns @ ..] = op.regions(cx) else { return Ok(()) };
    let is_clear = patterns.is_empty() || !forbids_patterns;
    ensure!(
        cx,
        op,
        is_clear,
        "patterns and the no_pattern attribute must not be specified at the same time"
    );
    let variables = cx.types_of(body.arguments(cx));
    let are_named = names.is_none_or(|count| count == variables.len());
    ensure!(
        cx,
        op,
        are_named,
        "number of bound variable names must match number of block arguments"
    );
    let are_plain = variables.iter().all(|&ty| is_plain_sort(cx, ty));
    ensure!(cx, op, are_plain, "bound variables must be any non-function SMT value");
    let is_formula = yielded(cx, *body) == [BoolType::get(cx).into()];
    ensure!(cx, op, is_formula, "must yield exactly one value, of '!smt.bool' type");
    for (index, &pattern) in patterns.iter().enumerate() {
        let fits = cx.types_of(pattern.arguments(cx)) == variables;
        ensure!(cx, op, fits, "'patterns' region #{index} must have the arguments of the 'body'");
        let is_empty = yielded(cx, pattern).is_empty();
        ensure!(
            cx,
            op,
            !is_empty,
            "'patterns' region #{index} must have at least one yielded value"
        );
    }
    Ok(())
}

macro_rules! quantifiers {
    ($($op:ident),*) => {$(
        impl VerifyRegions for $op {
            fn verify_regions(self, cx: &Context) -> Verified {
                let names = self.bound_var_names_attr(cx).and_then(|names| names.as_array(cx));
                quantifier(cx, *self, names.map(<[_]>::len), self.no_pattern(cx))
            }
        }
    )*};
}

quantifiers!(ForallOp, ExistsOp);

fn at_least_two(cx: &Context, op: Op) -> Verified {
    let count = op.operands(cx).len();
    ensure!(cx, op, count >= 2, "'inputs' must have at least size 2, but got {count}");
    Ok(())
}

impl Verify for EqOp {
    fn verify(self, cx: &Context) -> Verified {
        at_least_two(cx, *self)
    }
}

impl Verify for DistinctOp {
    fn verify(self, cx: &Context) -> Verified {
        at_least_two(cx, *self)
    }
}

impl InferResultTypes for ConcatOp {
    fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>> {
        let mut widths = self.operands(cx).iter().map(|operand| width_of(cx, operand.ty(cx)));
        let width = widths.try_fold(0, i64::checked_add).filter(|&width| width > 0);
        let width =
            width.ok_or_else(|| self.error(cx, "expects bit vectors of under 2^63 bits"))?;
        Ok(vec![BitVectorType::get(cx, width).into()])
    }
}

impl Verify for ExtractOp {
    fn verify(self, cx: &Context) -> Verified {
        let [all, taken] = [self.input(cx), self.result(cx)].map(|it| width_of(cx, it.ty(cx)));
        let low = i64::from(self.low_bit(cx));
        ensure!(
            cx,
            self,
            low <= all - taken,
            "range to be extracted is too big: {taken} bits from bit {low} of {all}"
        );
        Ok(())
    }
}

impl Verify for RepeatOp {
    fn verify(self, cx: &Context) -> Verified {
        let [one, all] = [self.input(cx), self.result(cx)].map(|it| width_of(cx, it.ty(cx)));
        ensure!(
            cx,
            self,
            all.checked_rem(one) == Some(0),
            "result bit-vector width must be a multiple of the input bit-vector width"
        );
        Ok(())
    }
}
