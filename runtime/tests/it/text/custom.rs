//! The hooks that the parser and the printer call, on tables written out by hand since this crate
//! has no generator.

use odsgen_runtime::hooks::*;
use odsgen_runtime::schema::*;
use odsgen_runtime::text::{Alias, AliasHook, Parsed, Parser, Printer, RegionStyle};
use odsgen_runtime::{Context, Op, OpState, Type, Value, driver};

/// `my.let @name[%i + 1] : type (%argument: type) { ... }`
#[derive(Clone, Copy)]
struct Let(Op);

static LET: OpDef = OpDef {
    name: "my.let",
    default_dialect: Some("my"),
    hooks: &[
        Hook::required::<CustomSyntaxHook, Let>(""),
        Hook::required::<NameResultsHook, Let>(""),
    ],
    ..OpDef::EMPTY
};

impl Wraps<Op> for Let {
    fn wrap(op: Op) -> Self {
        Self(op)
    }
}

impl CustomSyntax for Let {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let name = parser.symbol_name()?;
        let (map, operands) = parser.affine_map_of_operands("[", "]")?;
        state.attr(parser, "name", name).attr(parser, "map", parser.affine_map_attr(map));
        let ty = parser.colon_type()?;
        state.operands(&parser.resolve_each(&operands, ty)?).results(&[ty]);
        let arguments = parser.optional_list("(", ")", Parser::argument)?;
        state.region(parser.region(&arguments)?);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let (cx, op) = (printer.context(), self.0);
        let (map, body) =
            (op.attr(cx, "map").unwrap().as_affine_map(cx).unwrap(), op.regions(cx)[0]);
        printer.text(" ").symbol_name(op.attr(cx, "name").unwrap().as_str(cx).unwrap());
        printer
            .text("[")
            .affine_map_of_operands(map, op.operands(cx))
            .text("] : ")
            .types_of_values(op.results(cx));
        printer
            .text(" (")
            .separated(body.arguments(cx), |printer, &argument| printer.argument(argument, &[]));
        printer.text(") ").region(body, RegionStyle::BODY);
    }
}

impl NameResults for Let {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.0.results(cx)[0], self.0.attr(cx, "name").unwrap().as_str(cx).unwrap());
    }
}

#[derive(Clone, Copy)]
struct Token;

static TOKEN: ParametricDef = ParametricDef {
    name: "my.token",
    hooks: &[Hook::required::<AliasHook<Type>, Token>("")],
    ..ParametricDef::EMPTY
};

impl Wraps<Type> for Token {
    fn wrap(_: Type) -> Self {
        Self
    }
}

impl Alias<Type> for Token {
    fn alias(self, _: &Context) -> Option<String> {
        Some("a token".into())
    }
}

fn opt(input: &str) -> driver::Output {
    let mut registry = Registry::new();
    registry.add_ops(&[&LET]);
    registry.add_types(&[&TOKEN]);
    driver::run(
        registry,
        ["--mlir-very-unsafe-disable-verifier-on-parsing", "--mlir-print-assume-verified"],
        input,
    )
}

#[test]
fn hooks_read_write_and_name() {
    let input = r#"
        %a = my.let @arg0[] : !my.token (%x: !my<token>) {
          %b = my.let @"1 b"[%x + %x, symbol(%a) - 1] : !my.token {}
          %c = let @"1 b"[] : i1 {}
        }"#;
    let expected = r#"!a_token = !my.token
"builtin.module"() ({
  %arg0 = my.let @arg0[] : !a_token (%arg0_0: !a_token) {
    %_1_b = let @"1 b"[%arg0_0 * 2, symbol(%arg0) - 1] : !a_token () {
    }
    %_1_b_1 = let @"1 b"[] : i1 () {
    }
  }
}) : () -> ()

"#;
    assert_eq!(opt(input).stdout, expected);
}

#[test]
fn errors_name_the_op() {
    assert!(
        opt("my.let 1")
            .stderr
            .starts_with("<stdin>:1:8: error: custom op 'my.let' expected valid '@'-identifier")
    );
    assert!(opt("my.lte").stderr.contains("help: did you mean 'my.let'?"));
}
