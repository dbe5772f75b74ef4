//! The syntax and the names that a definition asks its author to write.

use super::{Parsed, Parser, Printer};
use crate::define_hook;
use crate::ir::schema::{Hook, HookFor, VERIFIED, ValueSyntax, Wraps};
use crate::ir::{Attr, Context, Op, OpState, Value};

define_hook! {
    /// Asked for by `getAsmResultNames` among the declared methods of `OpAsmOpInterface`.
    pub trait NameResults for Op, table NameResultsHook,
    missing "`{Self}` declares `getAsmResultNames`: write `impl NameResults for {Self}`" {
        /// Suggests names for results, as `%c0` for a constant.
        fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str));
    }
}

/// The hook that names results as the definition does.
pub const NAMED_RESULTS: Hook = Hook {
    name: "NameResults",
    table: Some(&NameResultsHook {
        name_results: |op, cx, name| {
            for (group, result) in op.def(cx).into_iter().flat_map(|def| def.results).enumerate() {
                op.result_group(cx, group)
                    .first()
                    .into_iter()
                    .for_each(|&first| name(first, result.name));
            }
        },
    }),
};

define_hook! {
    /// Asked for by `getAsmBlockArgumentNames` among the declared methods of `OpAsmOpInterface`.
    pub trait NameBlockArguments for Op, table NameBlockArgumentsHook,
    missing "`{Self}` declares `getAsmBlockArgumentNames`: write `impl NameBlockArguments for \
             {Self}`" {
        /// Suggests names for the arguments of the blocks in the op's regions.
        fn name_block_arguments(self, cx: &Context, name: &mut dyn FnMut(Value, &str));
    }
}

/// Asked for by `let hasCustomAssemblyFormat = 1` on an op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `hasCustomAssemblyFormat`: write `impl CustomSyntax for {Self}`",
    label = "defined here"
)]
pub trait CustomSyntax: Wraps<Op> {
    /// Reads what follows the op's name.
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()>;

    /// Writes what follows the op's name. The op is valid.
    fn print(self, printer: &mut Printer);
}

#[doc(hidden)]
pub struct CustomSyntaxHook {
    pub parse: fn(&mut Parser, &mut OpState) -> Parsed<()>,
    pub print: fn(Op, &mut Printer),
}

impl<T: CustomSyntax> HookFor<T> for CustomSyntaxHook {
    const HOOK: Hook = Hook {
        name: "CustomSyntax",
        table: Some(&Self { parse: T::parse, print: |op, printer| T::wrap(op).print(printer) }),
    };
}

/// Asked for by `let hasCustomAssemblyFormat = 1` on a type (`Raw` is `Type`) or an attribute
/// (`Attr`).
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `hasCustomAssemblyFormat`: write `impl ParameterSyntax<{Raw}> for \
        {Self}`",
    label = "defined here"
)]
pub trait ParameterSyntax<Raw>: Wraps<Raw> + Into<Raw> {
    /// Reads what follows the mnemonic.
    fn parse(parser: &mut Parser) -> Parsed<Self>;

    /// Writes what follows the mnemonic.
    fn print(self, printer: &mut Printer);
}

#[doc(hidden)]
pub struct ParameterSyntaxHook<Raw> {
    pub parse: fn(&mut Parser) -> Parsed<Raw>,
    pub print: fn(Raw, &mut Printer),
}

impl<Raw: 'static, T: ParameterSyntax<Raw>> HookFor<T> for ParameterSyntaxHook<Raw> {
    const HOOK: Hook = Hook {
        name: "ParameterSyntax",
        table: Some(&Self {
            parse: |parser| T::parse(parser).map(Into::into),
            print: |raw, printer| T::wrap(raw).print(printer),
        }),
    };
}

/// A Rust type that can be a parameter of a type or an attribute, through `RustParameter`.
pub trait Parameter: Sized {
    /// The attribute that stores this value. Equal values must give equal attributes.
    fn to_attr(&self, cx: &Context) -> Attr;

    /// The value that [`to_attr`](Self::to_attr) stored.
    fn from_attr(cx: &Context, attr: Attr) -> Option<Self>;

    /// Reads a value.
    fn parse(parser: &mut Parser) -> Parsed<Self>;

    /// Writes a value.
    fn print(&self, printer: &mut Printer);
}

/// The table of a hook that reads and writes values whose syntax was C++.
pub struct ValueHook {
    /// Reads one.
    pub parse: fn(&mut Parser) -> Parsed<Attr>,
    /// Writes one.
    pub print: fn(&mut Printer, Attr),
}

const LISTED: &str = "a format is not run without the hooks that it lists";

impl Hook {
    /// Reads a value with this [`ValueHook`].
    pub fn parse_value(&self, parser: &mut Parser) -> Parsed<Attr> {
        (self.table::<ValueHook>().expect(LISTED).parse)(parser)
    }

    /// Writes a value with this [`ValueHook`].
    pub fn print_value(&self, printer: &mut Printer, value: Attr) {
        (self.table::<ValueHook>().expect(LISTED).print)(printer, value);
    }
}

impl ValueSyntax {
    /// The syntax of a `RustParameter`.
    pub const fn of_parameter<T: Parameter>() -> Self {
        Self::Custom {
            parse: |parser| Ok(T::parse(parser)?.to_attr(parser.context())),
            print: |printer, attr| {
                T::from_attr(printer.context(), attr).expect(VERIFIED).print(printer)
            },
        }
    }
}
