//! `--inline`.

use odsgen_runtime::driver::{Pipeline, RunPass};
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::InlineOptions;

use super::generated::InlinePass;

impl RunPass for InlinePass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        ensure!(
            cx,
            root,
            root.has_trait(cx, Trait::SymbolTable),
            "was scheduled to run under the inliner, but does not define a symbol table"
        );
        let parse = |text: &str| {
            Pipeline::parse(cx.registry(), text)
                .map_err(|error| Diagnostic::error(root.location(cx), error))
        };
        let usual = parse(&self.default_pipeline)?;
        let mut by_op = Vec::new();
        for (op_name, passes) in anchored(&self.op_pipelines.join(",")) {
            let malformed = "'op-pipelines' takes pipelines such as 'func.func(cse)'";
            let passes = passes.ok_or_else(|| Diagnostic::error(root.location(cx), malformed))?;
            by_op.push((op_name.to_owned(), parse(passes)?));
        }
        let simplify = |cx: &mut Rewriter, function: Op| {
            if !function.has_trait(cx, Trait::IsIsolatedFromAbove) {
                return Ok(());
            }
            let own = by_op.iter().find(|(name, _)| name == function.name(cx));
            own.map_or(&usual, |(_, pipeline)| pipeline).run(cx, function)
        };

        let mut options = InlineOptions::default();
        options.max_rounds = self.max_iterations;
        options.max_percentage = self.threshold.try_into().ok();
        options.max_growth = self.max_growth;
        let summary = cx.inline_all(root, options, simplify)?;
        (self.num_inlined, self.num_erased) = (summary.inlined as u64, summary.erased as u64);
        Ok(())
    }
}

/// Splits `a(x,y),b(z)` into each name and what its parentheses hold.
fn anchored(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut depth = 0;
    let is_separator = move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    };
    text.split(is_separator).filter(|item| !item.is_empty()).map(|item| {
        let (name, rest) = item.split_once('(').unwrap_or((item, ""));
        (name.trim(), rest.trim_end().strip_suffix(')'))
    })
}
