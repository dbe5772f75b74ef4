//! Calls and functions.

use crate::define_interface;
use crate::ir::{Attr, Context, Op, Region, Type, Value};

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// A symbol reference.
    Symbol(Attr),
    /// A function value.
    Value(Value),
}

define_interface! {
    /// An op that calls something.
    pub struct CallOpInterface(Op) = "CallOpInterface";
    /// Gives an op [`CallOpInterface`].
    pub trait CallOpImpl,
    missing "`{Self}` has `CallOpInterface`: write `impl CallOpImpl for {Self}`" {
        /// What is called.
        fn callee(self, cx: &Context) -> Callee;
        /// What is passed to it.
        fn arguments(self, cx: &Context) -> &[Value];
    }
}

define_interface! {
    /// An op that can be called.
    pub struct CallableOpInterface(Op) = "CallableOpInterface";
    /// Gives an op [`CallableOpInterface`].
    pub trait CallableOpImpl,
    missing "`{Self}` has `CallableOpInterface`: write `impl CallableOpImpl for {Self}`" {
        /// The region that runs, unless it is defined elsewhere.
        fn callable_region(self, cx: &Context) -> Option<Region>;
    }
}

define_interface! {
    /// A function: a symbol with a signature, and a body in its first region.
    pub struct FunctionOpInterface(Op) = "FunctionOpInterface";
    /// Gives an op [`FunctionOpInterface`]. The defaults suit an op whose `function_type` is a
    /// builtin function type.
    pub trait FunctionOpImpl,
    missing "`{Self}` has `FunctionOpInterface`: write `impl FunctionOpImpl for {Self}`" {
        /// The types of its arguments and of its results.
        fn signature(self, cx: &Context) -> (&[Type], &[Type]) {
            let ty = self.into().attr(cx, "function_type").and_then(|ty| ty.as_type(cx));
            ty.and_then(|ty| ty.as_function(cx)).unwrap_or_default()
        };
        /// Whether its body may have more arguments, after those of the signature.
        fn has_further_arguments(self, cx: &Context) -> bool {
            false
        };
    }
}

impl FunctionOpInterface {
    /// Its body, unless it is only declared.
    pub fn body(self, cx: &Context) -> Option<Region> {
        self.regions(cx).first().copied().filter(|body| !body.is_empty(cx))
    }

    /// The attribute `name` of an argument.
    pub fn argument_attr(self, cx: &Context, index: usize, name: &str) -> Option<Attr> {
        self.attr(cx, "arg_attrs")?.as_array(cx)?.get(index)?.entry(cx, name)
    }
}
