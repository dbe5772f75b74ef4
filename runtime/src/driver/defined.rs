//! The passes of `.td` files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::pass::parse_bool;
use super::{OptionKind, Pass, PassOptions, PipelineError};
use crate::schema::{Hook, HookFor};
use crate::{Cast, Context, Op, Registry, Rewriter, Verified};

/// The body of a pass that a `Pass` or `InterfacePass` record defines. `self` has its options, and
/// statistics that start at 0.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is a pass: write `impl RunPass for {Self}`",
    label = "defined here"
)]
pub trait RunPass: DefinedPass {
    /// What it runs on: [`Op`], the struct of an op, or an interface.
    type Target: Cast<Op>;

    /// Whether it may change the op that it runs on, which is then verified again.
    const CHANGES_TARGET: bool = true;

    /// Runs it on one op.
    fn run(&mut self, cx: &mut Rewriter, target: Self::Target) -> Verified;
}

/// Implemented by the struct that is generated for a pass.
pub trait DefinedPass: Default + 'static {
    #[doc(hidden)]
    const DEF: &'static PassDef;

    #[doc(hidden)]
    fn read_options(&mut self, given: &PassOptions) -> Result<(), BadOption>;

    /// In the order of the definition.
    #[doc(hidden)]
    fn counts(&self) -> Vec<u64>;
}

/// What a definition says about a pass.
#[doc(hidden)]
pub struct PassDef {
    pub name: &'static str,
    pub summary: &'static str,
    pub anchor: Anchor,
    /// The name, kind and summary of each.
    pub options: &'static [(&'static str, OptionKind, &'static str)],
    /// The name and summary of each.
    pub statistics: &'static [(&'static str, &'static str)],
}

/// What a pass is defined to run on.
#[doc(hidden)]
pub enum Anchor {
    Any,
    Op(&'static str),
    Interface(&'static str),
    /// A C++ class that no record defines, so that only [`RunPass::Target`] can say what it is.
    Class(&'static str),
}

#[doc(hidden)]
pub struct RunPassHook(fn() -> Pass);

impl<T: RunPass> HookFor<T> for RunPassHook {
    const HOOK: Hook = Hook { name: "RunPass", table: Some(&Self(Pass::defined::<T>)) };
}

impl Registry {
    /// Adds the passes whose hooks are implemented.
    #[doc(hidden)]
    pub fn add_passes(&mut self, hooks: &[Hook]) {
        for RunPassHook(make) in hooks.iter().filter_map(Hook::table) {
            self.add_item(make());
        }
    }
}

impl Pass {
    fn defined<T: RunPass>() -> Self {
        let mut pass = Self::new(T::DEF.name, T::DEF.summary, run::<T>);
        pass.options = T::DEF.options.to_vec();
        pass.changes_op = T::CHANGES_TARGET;
        pass.check = Some(|given| configured::<T>(given).map(drop));
        match T::DEF.anchor {
            Anchor::Any => {}
            Anchor::Op(name) => pass.anchor = Some(name),
            Anchor::Interface(_) | Anchor::Class(_) => pass.filter = Some(accepts::<T>),
        }
        pass
    }
}

fn has_typed_target<T: RunPass>() -> bool {
    <T::Target as Cast<Op>>::NAME != <Op as Cast<Op>>::NAME
}

fn accepts<T: RunPass>(cx: &Context, op: Op) -> bool {
    match T::DEF.anchor {
        Anchor::Interface(name) if !has_typed_target::<T>() => op.implements(cx, name),
        _ => op.is::<T::Target>(cx),
    }
}

fn configured<T: RunPass>(given: &PassOptions) -> Result<T, PipelineError> {
    let name = T::DEF.name;
    if let Anchor::Class(class) = T::DEF.anchor
        && !has_typed_target::<T>()
    {
        return Err(PipelineError::new(format!(
            "the pass '{name}' runs on `{class}`, which its definition does not include: \
             make that op's struct the `Target` of its `RunPass`"
        )));
    }
    let mut pass = T::default();
    match pass.read_options(given) {
        Ok(()) => Ok(pass),
        Err(BadOption { option, wanted, value }) => Err(PipelineError::new(format!(
            "the option '{option}' of '{name}' must be {wanted}, not '{value}'"
        ))),
    }
}

fn run<T: RunPass>(cx: &mut Rewriter, op: Op, given: &PassOptions) -> Verified {
    let mut pass = configured::<T>(given).map_err(|error| op.error(cx, error))?;
    let unsupported = || op.error(cx, "trying to schedule a pass on an unsupported operation");
    let target = op.cast(cx).ok_or_else(unsupported)?;
    let outcome = pass.run(cx, target);
    cx.shared::<Statistics>().add(T::DEF, pass.counts());
    outcome
}

/// The sums over all runs, by the name of the pass.
#[derive(Default)]
pub(super) struct Statistics(RefCell<BTreeMap<&'static str, (&'static PassDef, Vec<u64>)>>);

impl Statistics {
    fn add(&self, def: &'static PassDef, counts: Vec<u64>) {
        if counts.is_empty() {
            return;
        }
        let mut all = self.0.borrow_mut();
        let (_, sums) = all.entry(def.name).or_insert_with(|| (def, vec![0; counts.len()]));
        for (sum, count) in sums.iter_mut().zip(counts) {
            *sum = sum.saturating_add(count);
        }
    }

    pub fn report(&self) -> String {
        let mut text = super::instruments::banner("Pass statistics report");
        for (def, sums) in self.0.borrow().values() {
            _ = writeln!(text, "{}", def.name);
            for ((name, summary), sum) in def.statistics.iter().zip(sums) {
                _ = writeln!(text, "  (S) {sum} {name} - {summary}");
            }
        }
        text
    }
}

/// The Rust type of an option.
#[doc(hidden)]
pub trait OptionValue: Sized {
    /// The value, or else what it must be.
    fn parse(text: &str) -> Result<Self, String>;
}

#[doc(hidden)]
pub struct BadOption {
    option: &'static str,
    wanted: String,
    value: String,
}

#[doc(hidden)]
impl PassOptions {
    /// Sets `field` to the last value that was given, if there is one.
    pub fn read<T: OptionValue>(&self, name: &'static str, field: &mut T) -> Result<(), BadOption> {
        let mut values = Vec::new();
        self.read_list(name, &mut values)?;
        if let Some(last) = values.pop() {
            *field = last;
        }
        Ok(())
    }

    pub fn read_list<T: OptionValue>(
        &self,
        option: &'static str,
        field: &mut Vec<T>,
    ) -> Result<(), BadOption> {
        for value in self.list(option) {
            let bad = |wanted| BadOption { option, wanted, value: value.to_owned() };
            field.push(T::parse(value).map_err(bad)?);
        }
        Ok(())
    }
}

impl OptionValue for bool {
    fn parse(text: &str) -> Result<Self, String> {
        parse_bool(text).ok_or_else(|| "true or false".into())
    }
}

impl OptionValue for String {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    fn parse(text: &str) -> Result<Self, String> {
        T::parse(text).map(Some)
    }
}

macro_rules! numbers {
    (integers: $($integer:ty),*; floats: $($float:ty),*) => {
        $(impl OptionValue for $integer {
            fn parse(text: &str) -> Result<Self, String> {
                let wide = match text.strip_prefix("0x") {
                    Some(digits) => i128::from_str_radix(digits, 16),
                    None => text.parse(),
                };
                let range = |_| format!("an integer from {} to {}", Self::MIN, Self::MAX);
                wide.map_err(|_| "an integer")?.try_into().map_err(range)
            }
        })*
        $(impl OptionValue for $float {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| "a number".into())
            }
        })*
    };
}

numbers!(integers: i8, i16, i32, i64, u8, u16, u32, u64, usize; floats: f32, f64);
