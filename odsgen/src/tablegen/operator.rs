//! The bang operators.

macro_rules! operators {
    ($($variant:ident $name:literal $least:literal $most:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Operator { $($variant,)* }

        impl Operator {
            pub const ALL: &[Operator] = &[$(Operator::$variant,)*];

            /// The name, without the `!`.
            pub fn name(self) -> &'static str {
                match self { $(Operator::$variant => $name,)* }
            }

            pub fn named(name: &str) -> Option<Operator> {
                match name {
                    $($name => Some(Operator::$variant),)*
                    "getop" => Some(Operator::GetDagOp),
                    "setop" => Some(Operator::SetDagOp),
                    _ => None,
                }
            }

            /// The least and the greatest number of operands.
            pub fn arity(self) -> (usize, usize) {
                match self { $(Operator::$variant => ($least, $most),)* }
            }
        }
    };
}

impl Operator {
    /// The operands of an iteration that name its variables. Its body is always the last operand.
    pub fn variable_operands(self) -> std::ops::Range<usize> {
        match self {
            Operator::Foreach | Operator::Filter => 0..1,
            Operator::Foldl => 2..4,
            _ => 0..0,
        }
    }
}

const MANY: usize = usize::MAX;

operators! {
    Add "add" 2 MANY; And "and" 2 MANY; Cast "cast" 1 1; Concat "con" 2 MANY; Cond "cond" 2 MANY;
    Dag "dag" 3 3; Div "div" 2 2; Empty "empty" 1 1; Eq "eq" 2 2; Exists "exists" 1 1;
    Filter "filter" 3 3; Find "find" 2 3; Foldl "foldl" 5 5; Foreach "foreach" 3 3; Ge "ge" 2 2;
    GetDagArg "getdagarg" 2 2; GetDagName "getdagname" 2 2; GetDagOp "getdagop" 1 1;
    GetDagOpName "getdagopname" 1 1; Gt "gt" 2 2; Head "head" 1 1; If "if" 3 3;
    Initialized "initialized" 1 1; Instances "instances" 0 1; Interleave "interleave" 2 2;
    IsA "isa" 1 1; Le "le" 2 2; ListConcat "listconcat" 2 MANY; ListFlatten "listflatten" 1 1;
    ListRemove "listremove" 2 2; ListSplat "listsplat" 2 2; Log2 "logtwo" 1 1; Lt "lt" 2 2;
    Match "match" 2 2; Mul "mul" 2 MANY; Ne "ne" 2 2; Not "not" 1 1; Or "or" 2 MANY;
    Range "range" 1 3; Repr "repr" 1 1; SetDagArg "setdagarg" 3 3; SetDagName "setdagname" 3 3;
    SetDagOp "setdagop" 2 2; SetDagOpName "setdagopname" 2 2; Shl "shl" 2 2; Size "size" 1 1;
    Sra "sra" 2 2; Srl "srl" 2 2; StrConcat "strconcat" 2 MANY; Sub "sub" 2 2; Subst "subst" 3 3;
    Substr "substr" 2 3; Tail "tail" 1 1; ToLower "tolower" 1 1; ToUpper "toupper" 1 1;
    Xor "xor" 2 MANY;
}
