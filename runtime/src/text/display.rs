//! IR in messages.

use std::fmt::{self, Display};

use super::{PrintOptions, Printer, print};
use crate::ir::{Attr, Context, Location, Op, Type, Value, ValueOwner};

/// Text that is made only if it is shown.
struct Lazy<F>(F);

impl<F: Fn() -> String> Display for Lazy<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0())
    }
}

fn fragment(cx: &Context, write: impl Fn(&mut Printer)) -> impl Display {
    Lazy(move || {
        let mut printer = Printer::new(cx, PrintOptions::default());
        write(&mut printer);
        printer.finish()
    })
}

impl Type {
    /// Its text, with no aliases. MLIR's messages put single quotes around it.
    pub fn display(self, cx: &Context) -> impl Display {
        fragment(cx, move |printer| _ = printer.ty(self))
    }
}

impl Attr {
    /// Its text, with no aliases.
    pub fn display(self, cx: &Context) -> impl Display {
        fragment(cx, move |printer| _ = printer.attr(self))
    }
}

impl Location {
    /// Its text: `loc(...)`.
    pub fn display(self, cx: &Context) -> impl Display {
        fragment(cx, move |printer| _ = printer.location(self))
    }
}

impl Op {
    /// Its text as a remark or a note shows it: in local scope, with large constants left out.
    pub fn display(self, cx: &Context) -> impl Display {
        self.shown(cx, false)
    }

    /// Its text as an error shows it: as [`display`](Self::display), but in generic form.
    pub fn display_generic(self, cx: &Context) -> impl Display {
        self.shown(cx, true)
    }

    fn shown(self, cx: &Context, generic: bool) -> impl Display {
        let options = PrintOptions {
            generic,
            local_scope: true,
            elide_larger_than: Some(16),
            ..PrintOptions::default()
        };
        Lazy(move || print(cx, self, options))
    }
}

impl Value {
    /// The text of the op that defines it, or a description of a block argument.
    pub fn display(self, cx: &Context) -> impl Display {
        Lazy(move || match self.owner(cx) {
            ValueOwner::Op(op) => op.display(cx).to_string(),
            ValueOwner::Block(_) => {
                format!(
                    "<block argument> of type '{}' at index: {}",
                    self.ty(cx).display(cx),
                    self.index(cx)
                )
            }
            ValueOwner::None => "<<UNKNOWN SSA VALUE>>".into(),
        })
    }
}
