//! Printing and then parsing changes nothing, on seeded random programs of the payload dialects.

use fastrand::Rng;
use odsgen_runtime::Context;
use odsgen_runtime::text::{self, PrintOptions};

const TYPES: [&str; 7] =
    ["index", "i1", "i32", "f32", "memref<?xf32>", "tensor<?xf32>", "tensor<2xf32>"];

/// A result type, if any, and an op. In it, `«TYPE»` stands for a value, `«a|b»` for a choice,
/// `«T»` for a value of the result type `$T`, `«body»` for more ops, and `$v` for a new name.
/// `«$v:TYPE»` defines a value for the op's regions.
const OPS: &[(&str, &str)] = &[
    ("index", "arith.constant «0|1|-7|9223372036854775807» : index"),
    ("i32", "arith.constant «attrs» «0|-1|2147483647|0xFFFFFFFF» : i32"),
    ("i1", "arith.constant «true|false»"),
    ("f32", "arith.constant «0.1|-0.0|1.0e30|1.0e-45|16777217.0|0x7FC00001|0xFF800000» : f32"),
    ("tensor<2xf32>", "arith.constant dense<«1.5|[0.1, -2.0]|[3.0, 3.0]»> : tensor<2xf32>"),
    (
        "i32",
        "arith.«addi|subi|muli|shli» «i32», «i32» «|overflow<nsw>|overflow<nuw, nsw>» «attrs» : i32",
    ),
    ("index", "arith.«divsi|remui|andi|maxsi» «index», «index» «attrs» : index"),
    (
        "f32",
        "arith.«addf|mulf|minimumf» «f32», «f32» «|fastmath<fast>|fastmath<nnan,nsz>» «attrs» : f32",
    ),
    ("i1", "arith.cmpi «eq|slt|uge», «i32», «i32» «attrs» : i32"),
    ("i1", "arith.cmpf «olt|uno|true», «f32», «f32» «attrs» : f32"),
    ("$T", "arith.select «i1», «T», «T» «attrs» : $T"),
    ("index", "arith.index_cast «i32» «attrs» : i32 to index"),
    ("f32", "arith.«sitofp|uitofp|bitcast» «i32» : i32 to f32"),
    ("f32", "func.call @\"an other\"(«index») «attrs» : (index) -> f32"),
    ("", "cf.assert «i1», \"«|é|a\\\"b\\n»\" «attrs»"),
    ("memref<?xf32>", "memref.«alloc|alloca»(«index») «|{alignment = 16}» : memref<?xf32>"),
    ("f32", "memref.load «memref<?xf32>»[«index»] «|{nontemporal = true}» : memref<?xf32>"),
    ("", "memref.store «f32», «memref<?xf32>»[«index»] «attrs» : memref<?xf32>"),
    ("index", "memref.dim «attrs» «memref<?xf32>», «index» : memref<?xf32>"),
    (
        "view",
        "memref.subview «memref<?xf32>»[«index»] [2] [3] «attrs» : memref<?xf32> to memref<2xf32, strided<[3], offset: ?>>",
    ),
    ("tensor<?xf32>", "tensor.empty(«index») «attrs» : tensor<?xf32>"),
    ("tensor<2xf32>", "tensor.from_elements «f32», «f32» «attrs» : tensor<2xf32>"),
    ("f32", "tensor.extract «tensor<?xf32>»[«index»] «attrs» : tensor<?xf32>"),
    (
        "tensor<2xf32>",
        "tensor.extract_slice «tensor<?xf32>»[«index»] [2] [«1|4»] «attrs» : tensor<?xf32> to tensor<2xf32>",
    ),
    (
        "tensor<?xf32>",
        "tensor.insert_slice «tensor<2xf32>» into «tensor<?xf32>»[«0|5»] [2] [«index»] : tensor<2xf32> into tensor<?xf32>",
    ),
    (
        "tensor<?xf32>",
        "tensor.generate «index» { ^bb0(«$v:index»: index): «body» tensor.yield «f32» : f32 } «attrs» : tensor<?xf32>",
    ),
    (
        "tensor<?xf32>",
        "tensor.pad «tensor<?xf32>» «|nofold» low[«index»] high[«0|2»] { ^bb0(«$v:index»: index): «body» tensor.yield «f32» : f32 } : tensor<?xf32> to tensor<?xf32>",
    ),
    ("", "scf.for «|unsigned» «$v:i32» = «i32» to «i32» step «i32» : i32 { «body» } «attrs»"),
    (
        "$T",
        "scf.for «$v:index» = «index» to «index» step «index» iter_args(«$v:$T» = «T») -> ($T) { «body» scf.yield «T» : $T } «attrs»",
    ),
    ("", "scf.if «i1» { «body» } «attrs»"),
    (
        "$T",
        "scf.if «i1» -> ($T) { «body» scf.yield «T» : $T } else { «body» scf.yield «T» : $T } «attrs»",
    ),
    (
        "$T",
        "scf.execute_region -> $T { cf.br ^next(«T» : $T) ^next($v: $T): «body» scf.yield «T» : $T }",
    ),
    (
        "$T",
        "scf.while () : () -> $T { «body» scf.condition(«i1») «T» : $T } do { ^bb0(«$v:$T»: $T): «body» scf.yield }",
    ),
    ("", "scf.forall («$v:index», «$v:index») in («index», «1|8») { «body» } «attrs»"),
    (
        "",
        "scf.parallel («$v:index») = («index») to («index») step (%a0) { «body» scf.reduce } «attrs»",
    ),
    (
        "",
        "scf.index_switch «index» «attrs» case «-1|3» { «body» scf.yield } default { «body» scf.yield }",
    ),
];

const ATTRS: &str =
    r#"|||{my.a}|{my.a = [1, "b", 2.5 : f16], "my.b c" = {d = @f::@g}}|{my.a = array<i8: -1>}"#;

/// How the first block of a function ends.
const BRANCHES: [&str; 3] = [
    "cf.br ^one(«T» : $T) «attrs»",
    "cf.cond_br «i1», ^one(«T» : $T), ^two «attrs»",
    "cf.switch «i32» : i32, [default: ^two, «-1|7»: ^one(«T» : $T), 2: ^two] «attrs»",
];

/// Names and types.
type Values = Vec<(String, &'static str)>;

struct Writer {
    random: Rng,
    text: String,
}

impl Writer {
    fn new_name(&mut self) -> String {
        let name = format!("%v{}", self.text.len());
        self.text += &name;
        name
    }

    fn body(&mut self, values: &mut Values, depth: usize) {
        for _ in 0..self.random.usize(..10 >> depth) {
            let ((result, op), ty) =
                (*self.random.choice(OPS).unwrap(), *self.random.choice(&TYPES).unwrap());
            self.text += "\n";
            let name = (!result.is_empty()).then(|| self.new_name());
            self.text += if name.is_some() { " = " } else { "" };
            self.expand(op, ty, values, depth + 1);
            values.extend(name.map(|name| (name, if result == "$T" { ty } else { result })));
        }
        self.text += "\n";
    }

    fn expand(&mut self, template: &str, ty: &'static str, outer: &Values, depth: usize) {
        let (mut values, mut arguments) = (outer.clone(), Values::new());
        for (index, piece) in template.replace("$T", ty).split(['«', '»']).enumerate() {
            match piece {
                _ if index % 2 == 0 => {
                    self.text += &piece.replace("$v", &format!("%v{}", self.text.len()))
                }
                "body" => {
                    values = [outer.clone(), std::mem::take(&mut arguments)].concat();
                    self.body(&mut values, depth);
                }
                _ if piece.starts_with("$v:") => {
                    arguments.push((
                        self.new_name(),
                        TYPES.into_iter().find(|ty| **ty == piece[3..]).unwrap(),
                    ));
                }
                _ if piece == "attrs" || piece.contains('|') => {
                    let choices: Vec<_> =
                        if piece == "attrs" { ATTRS } else { piece }.split('|').collect();
                    self.text += *self.random.choice(&choices).unwrap();
                }
                _ => {
                    let wanted = if piece == "T" { ty } else { piece };
                    let fitting: Vec<_> = values.iter().filter(|(_, ty)| *ty == wanted).collect();
                    self.text += &self.random.choice(&fitting).unwrap().0;
                }
            }
        }
    }
}

fn program(seed: u64) -> String {
    let mut writer = Writer {
        random: Rng::with_seed(seed),
        text: "func.func private @\"an other\"(index) -> f32\n".into(),
    };
    let mut values: Values =
        TYPES.into_iter().enumerate().map(|(index, ty)| (format!("%a{index}"), ty)).collect();
    let arguments: Vec<_> = values.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    let (ty, branch) =
        (*writer.random.choice(&TYPES).unwrap(), *writer.random.choice(&BRANCHES).unwrap());
    writer.text += &format!("func.func @f({}) -> {ty} {{", arguments.join(", "));
    writer.body(&mut values, 0);
    let rest = "\n^one(«$v:$T»: $T): «body» cf.br ^two\n^two: «body» return «T» : $T\n}";
    writer.expand(&format!("{branch}{rest}"), ty, &values, 0);
    writer.text
}

/// The custom and the generic form of a text, with locations.
fn forms(input: &str) -> [String; 2] {
    let mut cx = Context::new(odsgen_tests::registry());
    let module = text::parse(&mut cx, "input", input)
        .unwrap_or_else(|error| panic!("{}{input}", error.render(&cx, false)));
    [false, true].map(|generic| {
        let mut options = PrintOptions::default();
        (options.generic, options.debug_info) = (generic, generic);
        text::print(&cx, module, options)
    })
}

/// A generic form with no locations, since the custom form has no place for some of them.
fn generic(input: &str) -> String {
    let flags = ["--mlir-print-op-generic"];
    let output = odsgen_runtime::driver::run(odsgen_tests::registry(), flags, input);
    assert!(output.success, "{}{input}", output.stderr);
    output.stdout
}

#[test]
fn both_forms_read_back_as_the_same_program() {
    for seed in 0..100 {
        let input = program(seed);
        let printed = forms(&input);
        assert_eq!(forms(&printed[1]), printed, "seed {seed}");
        assert_eq!(generic(&printed[0]), generic(&input), "seed {seed}");
    }
}
