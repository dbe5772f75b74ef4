//! Seeded random programs that can be evaluated.
//!
//! A program is one function that takes a value of each of [`TYPES`], and returns all that it
//! computes. To cover more ops, add templates to a table here, or pass your own to [`program`].
//!
//! | In a template | Stands for |
//! |---|---|
//! | `«TYPE»` | A value of that type, most often a recent one |
//! | `«a\|b»` | One of the choices |
//! | `$I`, `$F`, `$T` | An integer type, a float type, or any type: the same all through the op |
//! | `«$v:TYPE»` | A new name, which the next `«body»` and what follows it may use |
//! | `«$v»` | A new name that is not offered to other ops |
//! | `$0`, `$1` | The first and the second of the op's new names, again |
//! | `«body»` | Some more ops |
//! | `«number:TYPE»` | A literal of an integer type, often near its limits |

use fastrand::Rng;

/// The type of an op's result, or `""`, and its text.
pub type Template = (&'static str, &'static str);

const INTEGERS: [&str; 6] = ["i1", "i8", "i32", "i64", "i100", "index"];
const FLOATS: [&str; 3] = ["f16", "f32", "f64"];

/// The types of which a value is always at hand.
const TYPES: [&str; 14] = [
    "i1",
    "i8",
    "i32",
    "i64",
    "i100",
    "index",
    "f16",
    "f32",
    "f64",
    "tensor<4xi8>",
    "tensor<?xi8>",
    "tensor<2x2xi8>",
    "memref<4xi8>",
    "memref<?xi8>",
];

pub const INTEGER_OPS: &[Template] = &[
    ("$I", "arith.constant «number:$I» : $I"),
    ("$I", "arith.constant «number:$I» : $I"),
    ("$I", "arith.«addi|subi|muli|shli» «$I», «$I» «||overflow<nsw>|overflow<nuw>» : $I"),
    ("$I", "arith.«andi|ori|xori|maxsi|minsi|maxui|minui» «$I», «$I» : $I"),
    ("$I", "arith.«shrsi|shrui» «$I», «$I» «|exact» : $I"),
    ("i1", "arith.cmpi «eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge», «$I», «$I» : $I"),
    ("$T", "arith.select «i1», «$T», «$T» : $T"),
    ("i32", "arith.«extsi|extui» «i8» : i8 to i32"),
    ("i100", "arith.«extsi|extui» «i32» : i32 to i100"),
    ("i8", "arith.trunci «i32» «||overflow<nsw>|overflow<nuw>» : i32 to i8"),
    ("i32", "arith.trunci «i100» : i100 to i32"),
    ("i8", "arith.«index_cast|index_castui» «index» : index to i8"),
    ("index", "arith.«index_cast|index_castui» «i8» : i8 to index"),
    ("i100", "arith.«index_cast|index_castui» «index» : index to i100"),
    ("index", "arith.«index_cast|index_castui» «i100» : i100 to index"),
    ("index", "index.«add|sub|mul|maxs|minu|shl|shrs|shru|and|or|xor» «index», «index»"),
    ("i1", "index.cmp «eq|slt|sge|ult|ugt»(«index», «index»)"),
    ("$I", "math.«absi|ctlz|cttz|ctpop» «$I» : $I"),
];

/// Ops on the results of others, which would seldom meet by chance.
pub const CHAINS: &[Template] = &[
    (
        "$I",
        "scf.execute_region -> $I {
           «$v» = arith.constant «number:$I» : $I
           «$v» = arith.«addi|muli|subi|xori» «$I», $0 : $I
           «$v:$I» = arith.«addi|muli|subi|xori|andi|maxsi» $1, «$I» : $I
           «body» scf.yield «$I» : $I
         }",
    ),
    (
        "i8",
        "scf.execute_region -> i8 {
           «$v» = arith.constant «64|100|-100|2|-1» : i8
           «$v» = arith.constant «64|100|-100|2|-1» : i8
           «$v» = arith.«addi|muli» «i8», $0 overflow<«nsw|nuw|nsw, nuw»> : i8
           «$v» = arith.«addi|muli» $2, $1 overflow<«nsw|nuw|nsw, nuw»> : i8
           scf.yield $3 : i8
         }",
    ),
];

/// They may trap, so a program has few of them.
pub const DIVISIONS: &[Template] = &[
    ("$I", "arith.«divsi|divui|ceildivsi|ceildivui|floordivsi|remsi|remui» «$I», «$I» : $I"),
    ("index", "index.«divs|divu|ceildivs|ceildivu|floordivs|rems|remu» «index», «index»"),
];

pub const FLOAT_OPS: &[Template] = &[
    ("$F", "arith.constant «0.0|-0.0|1.0|-1.0|0.1|2.5|6.0e4» : $F"),
    ("f32", "arith.constant «0x7FC00000|0x7F800000|0xFF800000|1.0e-45|3.0e9» : f32"),
    ("$F", "arith.«addf|subf|mulf|divf|remf» «$F», «$F» : $F"),
    ("$F", "arith.«maximumf|minimumf|maxnumf|minnumf» «$F», «$F» : $F"),
    ("$F", "«arith.negf|math.absf|math.floor|math.ceil|math.roundeven|math.trunc» «$F» : $F"),
    ("i1", "arith.cmpf «oeq|olt|oge|one|ord|ueq|ule|une|uno», «$F», «$F» : $F"),
    ("f64", "arith.extf «f32» : f32 to f64"),
    ("f32", "arith.truncf «f64» «||downward|toward_zero» : f64 to f32"),
    ("f16", "arith.truncf «f32» : f32 to f16"),
    ("$F", "arith.«sitofp|uitofp» «i64» : i64 to $F"),
    ("i8", "arith.«fptosi|fptoui» «$F» : $F to i8"),
    ("f32", "arith.bitcast «i32» : i32 to f32"),
];

pub const AFFINE_OPS: &[Template] = &[
    (
        "index",
        "affine.apply affine_map<(i)[s] -> ((i * «1|-2|3» + s) «floordiv|ceildiv|mod» «1|2|6»)>\
         («index»)[«index»]",
    ),
    ("index", "affine.«min|max» affine_map<()[a, b] -> (a - b, «4|a|b + 1»)>()[«index», «index»]"),
    ("index", "affine.linearize_index [«index», «index»] by («1|4», «1|3») : index"),
];

pub const SHAPED_OPS: &[Template] = &[
    ("tensor<4xi8>", "arith.constant dense<«0|1|-1|[1, -128, 127, 0]»> : tensor<4xi8>"),
    ("tensor<4xi8>", "arith.«addi|muli|maxui» «tensor<4xi8>», «tensor<4xi8>» : tensor<4xi8>"),
    ("tensor<4xi8>", "«tensor.empty()|tensor.splat %i8» : tensor<4xi8>"),
    ("tensor<4xi8>", "tensor.from_elements «i8», «i8», «i8», «i8» : tensor<4xi8>"),
    ("tensor<?xi8>", "tensor.cast «tensor<4xi8>» : tensor<4xi8> to tensor<?xi8>"),
    ("index", "tensor.dim «tensor<?xi8>», %c0 : tensor<?xi8>"),
    ("i8", "tensor.extract «tensor<4xi8>»[«%c0|%c1|%c3»] : tensor<4xi8>"),
    ("tensor<4xi8>", "tensor.insert «i8» into «tensor<4xi8>»[«%c0|%c1|%c3»] : tensor<4xi8>"),
    (
        "tensor<?xi8>",
        "tensor.extract_slice «tensor<4xi8>»[«0|%c0|%c1»] [«%c1|%c3»] [«1|%c1»]
           : tensor<4xi8> to tensor<?xi8>",
    ),
    (
        "tensor<4xi8>",
        "tensor.insert_slice «tensor<4xi8>» into «tensor<4xi8>»[«0|%c0»] [4] [1]
           : tensor<4xi8> into tensor<4xi8>",
    ),
    (
        "tensor<?xi8>",
        "tensor.pad «tensor<?xi8>» low[«0|%c0|%c1»] high[«0|2»] {
         ^bb0(«$v»: index): tensor.yield «i8» : i8
         } : tensor<?xi8> to tensor<?xi8>",
    ),
    (
        "tensor<2x2xi8>",
        "tensor.expand_shape «tensor<4xi8>» [[0, 1]] output_shape [2, 2]
           : tensor<4xi8> into tensor<2x2xi8>",
    ),
    (
        "tensor<4xi8>",
        "tensor.collapse_shape «tensor<2x2xi8>» [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>",
    ),
    (
        "tensor<2x2xi8>",
        "linalg.«matmul|add|max» ins(«tensor<2x2xi8>», «tensor<2x2xi8>»
           : tensor<2x2xi8>, tensor<2x2xi8>) outs(«tensor<2x2xi8>» : tensor<2x2xi8>)
           -> tensor<2x2xi8>",
    ),
    (
        "tensor<2x2xi8>",
        "linalg.transpose ins(«tensor<2x2xi8>» : tensor<2x2xi8>)
           outs(«tensor<2x2xi8>» : tensor<2x2xi8>) permutation = «[0, 1]|[1, 0]»",
    ),
    (
        "tensor<?xi8>",
        "linalg.fill ins(«i8» : i8) outs(«tensor<?xi8>» : tensor<?xi8>) -> tensor<?xi8>",
    ),
    ("memref<4xi8>", "memref.alloc() : memref<4xi8>"),
    ("memref<?xi8>", "memref.cast «memref<4xi8>» : memref<4xi8> to memref<?xi8>"),
    ("index", "memref.dim «memref<?xi8>», %c0 : memref<?xi8>"),
    ("i8", "memref.load «memref<4xi8>»[«%c0|%c1»] : memref<4xi8>"),
    ("", "memref.store «i8», «memref<?xi8>»[%c0] : memref<?xi8>"),
    ("", "memref.store «i8», «memref<4xi8>»[«%c0|%c1»] : memref<4xi8>"),
];

pub const CONTROL_OPS: &[Template] = &[
    (
        // The loop guards the division: it does not run if the divisor is zero.
        "index",
        "scf.for «$v» = %c0 to %small step %c1 iter_args(«$v» = «index») -> (index) {
           «$v» = arith.«divsi|divui|ceildivsi|floordivsi|remsi|remui» «index», %small : index
           «$v» = arith.addi $1, $2 : index
           scf.yield $3 : index
         }",
    ),
    (
        "$T",
        "scf.if «i1» -> ($T) { «body» scf.yield «$T» : $T } else { «body» scf.yield «$T» : $T }",
    ),
    (
        "$T",
        "scf.for «$v:index» = «%c0|%c1|%c3|%small» to «%c0|%c1|%c3|%small» step «%c1|%c3»
           iter_args(«$v:$T» = «$T») -> ($T) { «body» scf.yield «$T» : $T }",
    ),
    (
        // It sums up its counter, so that a wrong iteration shows whatever the body does.
        "i8",
        "scf.for «|unsigned» «$v:i8» = «i8» to «i8» step «%step|%far» iter_args(«$v:i8» = «i8»)
           -> (i8) : i8 {
           «$v» = arith.muli $1, %step : i8
           «$v» = arith.addi $2, $0 : i8
           scf.yield $3 : i8
         }",
    ),
    (
        "$T",
        "scf.execute_region -> $T {
           cf.cond_br «i1», ^join(«$T» : $T), ^other
         ^other:
           «body» cf.br ^join(«$T» : $T)
         ^join(«$v»: $T):
           scf.yield $0 : $T
         }",
    ),
    (
        "",
        "scf.forall («$v:index») = («0|1») to («1|2|4») step («1|2») {
           «$v» = arith.index_cast $0 : index to i8
           memref.store $1, «memref<4xi8>»[$0] : memref<4xi8>
         }",
    ),
    (
        "tensor<4xi8>",
        "scf.forall («$v») in («1|4») shared_outs(«$v» = «tensor<4xi8>») -> (tensor<4xi8>) {
           «$v» = tensor.splat «i8» : tensor<1xi8>
           scf.forall.in_parallel {
             tensor.parallel_insert_slice $2 into $1[$0] [1] [1] : tensor<1xi8> into tensor<4xi8>
           }
         }",
    ),
];

/// Values that templates may name. `%small` is 0 to 7, `%step` is a constant and `%far` is
/// positive.
const PROLOGUE: &str = "
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %small = arith.andi %index, %c7 : index
  %step = arith.constant 3 : i8
  %far = arith.maxsi %i8, %step : i8";

/// Names and types.
type Values = Vec<(String, String)>;

struct Writer<'a> {
    rng: Rng,
    tables: &'a [&'a [Template]],
    text: String,
    names: usize,
}

impl Writer<'_> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn new_name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn body(&mut self, values: &mut Values, depth: usize) {
        let count = match depth {
            0 => self.rng.usize(8..20),
            1 => self.rng.usize(..5),
            _ => self.rng.usize(..2),
        };
        // Ops of one type are more likely to feed each other.
        let (integer, float) = (self.pick(&INTEGERS), self.pick(&FLOATS));
        for _ in 0..count {
            let table = self.pick(self.tables);
            let ((result, op), any) = (self.pick(table), self.pick(&TYPES));
            let typed =
                |text: &str| text.replace("$I", integer).replace("$F", float).replace("$T", any);
            let name = self.new_name();
            self.text += &if result.is_empty() { "\n".to_owned() } else { format!("\n{name} = ") };
            self.expand(&typed(op), values, depth + 1);
            if !result.is_empty() {
                values.push((name, typed(result)));
            }
        }
        self.text += "\n";
    }

    fn expand(&mut self, template: &str, outer: &Values, depth: usize) {
        let (mut values, mut arguments, mut own_names) = (outer.clone(), Values::new(), Vec::new());
        for (position, piece) in template.split(['«', '»']).enumerate() {
            let text = if position % 2 == 0 {
                let named = |text: String, (number, name): (usize, &String)| {
                    text.replace(&format!("${number}"), name)
                };
                own_names.iter().enumerate().fold(piece.to_owned(), named)
            } else if piece == "body" {
                values = [outer.clone(), std::mem::take(&mut arguments)].concat();
                self.body(&mut values, depth);
                continue;
            } else if let Some(rest) = piece.strip_prefix("$v") {
                let name = self.new_name();
                arguments.extend(rest.strip_prefix(':').map(|ty| (name.clone(), ty.to_owned())));
                own_names.push(name.clone());
                name
            } else if let Some(ty) = piece.strip_prefix("number:") {
                self.number(ty)
            } else if piece.contains('|') {
                self.pick(&Vec::from_iter(piece.split('|'))).to_owned()
            } else {
                self.value(&values, piece)
            };
            self.text += &text;
        }
    }

    fn value(&mut self, values: &Values, ty: &str) -> String {
        let fitting: Vec<_> = values.iter().filter(|(_, own)| own == ty).collect();
        assert!(!fitting.is_empty(), "there is no value of type {ty}: add it to TYPES");
        let recent = fitting.len().saturating_sub(if self.rng.bool() { 2 } else { usize::MAX });
        self.pick(&fitting[recent..]).0.clone()
    }

    fn number(&mut self, ty: &str) -> String {
        let width: u32 = ty[1..].parse().unwrap_or(64);
        let highest = (1_i128 << (width - 1)) - 1;
        let edges = [0, 1, -1, 2, 3, 7, i128::from(width), highest, highest - 1, -highest - 1];
        self.pick(&edges).clamp(-highest - 1, highest).to_string()
    }
}

/// The program of a seed. Each op comes from one of `tables`, which are equally likely.
pub fn program(seed: u64, tables: &[&[Template]]) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), tables, text: PROLOGUE.into(), names: 0 };
    let argument = |ty: &str| {
        let name: String = ty.chars().filter(char::is_ascii_alphanumeric).collect();
        (format!("%{name}"), ty.to_owned())
    };
    let mut values: Values = TYPES.map(argument).into();
    let arguments: Vec<_> = values.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    writer.body(&mut values, 0);
    let (names, types): (Vec<_>, Vec<_>) = values.split_off(TYPES.len()).into_iter().unzip();
    let (names, types) = (names.join(", "), types.join(", "));
    let colon = if names.is_empty() { "" } else { ":" };
    format!(
        "func.func @f({}) -> ({types}) {{{}return {names} {colon} {types}\n}}\n",
        arguments.join(", "),
        writer.text
    )
}
