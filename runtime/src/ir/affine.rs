//! Affine expressions, maps and sets.

/// An expression over dimensions and symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// `d0`
    Dim(u32),
    /// `s0`
    Symbol(u32),
    /// `42`
    Constant(i64),
    /// `lhs + rhs` and the like.
    Binary(AffineOperator, Box<AffineExpr>, Box<AffineExpr>),
}

/// The operator of an [`AffineExpr::Binary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum AffineOperator {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

/// `(d0, d1)[s0] -> (d0 + s0, d1)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// The expressions after the arrow.
    pub results: Vec<AffineExpr>,
}

/// `(d0)[s0] : (d0 - s0 >= 0, d0 == 0)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// Each expression, and whether it is `== 0` and not `>= 0`.
    pub constraints: Vec<(AffineExpr, bool)>,
}

impl AffineExpr {
    /// The value of a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let Self::Constant(value) = *self { Some(value) } else { None }
    }

    /// The position of a dimension.
    pub fn as_dim(&self) -> Option<u32> {
        if let Self::Dim(position) = *self { Some(position) } else { None }
    }

    /// Whether `test` holds for the expression or any part of it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || matches!(self, Self::Binary(_, lhs, rhs) if lhs.any(test) || rhs.any(test))
    }

    /// Whether it uses no dimension.
    pub fn is_symbolic(&self) -> bool {
        !self.any(&mut |part| matches!(part, Self::Dim(_)))
    }

    /// Whether it uses this dimension.
    pub fn uses_dim(&self, position: u32) -> bool {
        self.any(&mut |part| *part == Self::Dim(position))
    }

    /// Whether it uses this symbol.
    pub fn uses_symbol(&self, position: u32) -> bool {
        self.any(&mut |part| *part == Self::Symbol(position))
    }

    /// Whether it multiplies and divides only by constants.
    pub fn is_pure_affine(&self) -> bool {
        !self.any(&mut |part| match part {
            Self::Binary(AffineOperator::Add, ..) => false,
            Self::Binary(operator, lhs, rhs) => rhs
                .as_constant()
                .or(lhs.as_constant().filter(|_| *operator == AffineOperator::Mul))
                .is_none(),
            _ => false,
        })
    }

    /// The expression with what `replacement` gives for each dimension, symbol and constant,
    /// simplified.
    pub fn map_leaves(&self, replacement: &mut impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Binary(operator, lhs, rhs) => {
                Self::binary(*operator, lhs.map_leaves(replacement), rhs.map_leaves(replacement))
            }
            leaf => replacement(leaf),
        }
    }

    /// The expression with each dimension and symbol replaced. Those beyond the lists stay.
    pub fn replace(&self, dims: &[Self], symbols: &[Self]) -> Self {
        self.map_leaves(&mut |leaf| match *leaf {
            Self::Dim(position) => dims.get(position as usize).unwrap_or(leaf).clone(),
            Self::Symbol(position) => symbols.get(position as usize).unwrap_or(leaf).clone(),
            _ => leaf.clone(),
        })
    }

    /// The expression with the positions of its dimensions and symbols raised.
    pub fn shifted(&self, dims: u32, symbols: u32) -> Self {
        self.map_leaves(&mut |leaf| match *leaf {
            Self::Dim(position) => Self::Dim(position + dims),
            Self::Symbol(position) => Self::Symbol(position + symbols),
            _ => leaf.clone(),
        })
    }

    /// Its value, unless an input is missing or a step overflows or divides by zero.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self {
            Self::Dim(position) => dims.get(*position as usize).copied(),
            Self::Symbol(position) => symbols.get(*position as usize).copied(),
            Self::Constant(value) => Some(*value),
            Self::Binary(operator, lhs, rhs) => {
                operator.apply(lhs.evaluate(dims, symbols)?, rhs.evaluate(dims, symbols)?)
            }
        }
    }

    pub(crate) fn depth(&self) -> u32 {
        if let Self::Binary(_, lhs, rhs) = self { 1 + lhs.depth().max(rhs.depth()) } else { 0 }
    }
}

impl AffineMap {
    /// A map with these results.
    pub fn new(dims: u32, symbols: u32, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self { dims, symbols, results: results.into_iter().collect() }
    }

    /// `(d0, d1) -> (d0, d1)`
    pub fn identity(dims: u32) -> Self {
        Self::of_dims(dims, 0..dims)
    }

    /// The map whose results are the dimensions at these positions.
    pub fn of_dims(dims: u32, positions: impl IntoIterator<Item = u32>) -> Self {
        Self::new(dims, 0, positions.into_iter().map(AffineExpr::Dim))
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, [value.into()])
    }

    /// The number of dimensions and symbols.
    pub fn input_count(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// The value of its only result, if that is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let [result] = self.results.as_slice() { result.as_constant() } else { None }
    }

    /// The position of each result, if all are dimensions.
    pub fn result_dims(&self) -> Option<Vec<u32>> {
        self.results.iter().map(AffineExpr::as_dim).collect()
    }

    /// Whether its results are its dimensions, in order. It may have symbols.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dim).eq((0..self.dims).map(Some))
    }

    /// Whether its results are its last dimensions, in order.
    pub fn is_minor_identity(&self) -> bool {
        let first = self.dims.checked_sub(self.results.len() as u32);
        self.symbols == 0
            && first.is_some_and(|first| *self == Self::of_dims(self.dims, first..self.dims))
    }

    /// Whether its results are its dimensions, each once.
    pub fn is_permutation(&self) -> bool {
        self.dims as usize == self.results.len() && self.is_projected_permutation(false)
    }

    /// Whether it has no symbols, and its results are different dimensions or, if `allow_zeros`,
    /// the constant 0.
    pub fn is_projected_permutation(&self, allow_zeros: bool) -> bool {
        let mut seen = vec![false; self.dims as usize];
        let is_new = |result: &AffineExpr| match result
            .as_dim()
            .and_then(|position| seen.get_mut(position as usize))
        {
            Some(seen) => !std::mem::replace(seen, true),
            None => allow_zeros && result.as_constant() == Some(0),
        };
        self.symbols == 0
            && self.results.len() <= self.dims as usize
            && self.results.iter().all(is_new)
    }

    /// The map from its results back to its dimensions, if each dimension is a result. The first
    /// such result counts.
    pub fn inverse_permutation(&self) -> Option<Self> {
        let position = |dim| {
            self.results.iter().position(|result| result.as_dim() == Some(dim)).map(|at| at as u32)
        };
        Some(Self::of_dims(
            self.results.len() as u32,
            (0..self.dims).map(position).collect::<Option<Vec<_>>>()?,
        ))
    }

    /// The map that applies `inner` and then this one. The symbols of `inner` come after this
    /// one's.
    pub fn compose(&self, inner: &Self) -> Self {
        let dims: Vec<_> =
            inner.results.iter().map(|result| result.shifted(0, self.symbols)).collect();
        self.replace(&dims, &[], inner.dims, self.symbols + inner.symbols)
    }

    /// The map over `dim_count` dimensions and `symbol_count` symbols, with [`AffineExpr::replace`]
    /// on each result.
    pub fn replace(
        &self,
        dims: &[AffineExpr],
        symbols: &[AffineExpr],
        dim_count: u32,
        symbol_count: u32,
    ) -> Self {
        Self::new(
            dim_count,
            symbol_count,
            self.results.iter().map(|result| result.replace(dims, symbols)),
        )
    }

    /// Its results for `inputs`: the dimensions, then the symbols.
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.dims as usize)?;
        self.results.iter().map(|result| result.evaluate(dims, symbols)).collect()
    }
}

impl IntegerSet {
    /// The number of dimensions and symbols.
    pub fn input_count(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }
}
