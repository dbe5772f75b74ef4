//! The builders of `builders.td`, in each edition.

/// What has no translation must be written.
pub mod second {
    use odsgen_runtime::prelude::*;

    odsgen_runtime::include_ops!("second/builders");

    impl CutOpHooks for CutOp {
        fn create_3(cx: &mut Rewriter, log: Value, note: Option<Attr>) -> Verified<Self> {
            Self::sawn(cx, log, "by hand", i64::from(note.is_some()))
        }

        fn grain(self, cx: &Context) -> i64 {
            -self.depth(cx)
        }
    }

    impl PlankTypeHooks for PlankType {
        fn create_2(cx: &Context, name: &str, _: bool) -> Verified<Self> {
            Ok(Self::get(cx, cx.index_type(), name.len() as i64))
        }
    }
}

/// Nothing is asked for, and a function that the author wrote first keeps its name.
pub mod first {
    odsgen_runtime::include_ops!("first/builders");

    impl CutOp {
        /// Has the name of a translated builder.
        pub fn create() -> &'static str {
            "mine"
        }
    }
}
