//! A launch whose kernel is its body.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{Argument, Operand, RegionStyle};

use super::{AsyncDependenciesDirective, AsyncTokenType, Helpers, LaunchOp, attributions};

/// The ids and the sizes of one level of the grid, such as the threads of a block.
pub(super) struct Level<'a> {
    /// The arguments of the body that hold the ids.
    pub ids: &'a [Value],
    /// Those that hold the sizes.
    pub extents: &'a [Value],
    /// The operands that give the sizes.
    pub sizes: &'a [Value],
}

impl LaunchOp {
    fn has_clusters(self, cx: &Context) -> bool {
        self.cluster_size_x(cx).is_some()
    }

    /// How many arguments of the body are ids and sizes.
    fn grid_argument_count(self, cx: &Context) -> usize {
        if self.has_clusters(cx) { 18 } else { 12 }
    }

    /// The blocks are level 0, the threads 1, and the clusters 2.
    pub(super) fn level(self, cx: &Context, level: usize) -> Level<'_> {
        let arguments = self.body(cx).arguments(cx);
        let (ids, extents) = [(0, 6), (3, 9), (12, 15)][level];
        let sizes = self.async_dependencies(cx).len() + 3 * level;
        Level {
            ids: &arguments[ids..][..3],
            extents: &arguments[extents..][..3],
            sizes: &self.operands(cx)[sizes..][..3],
        }
    }
}

/// A [`Level`] as it is read.
#[derive(Default)]
struct Written {
    ids: Vec<Argument>,
    extents: Vec<Argument>,
    sizes: Vec<Operand>,
}

/// Reads `(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)`.
fn parse_level(parser: &mut Parser, keyword: &str) -> Parsed<Written> {
    parser.expect(keyword)?;
    let at = parser.location();
    let ids = parser.list("(", ")", Parser::untyped_argument)?;
    parser.expect("in")?;
    let (extents, sizes) = parser.assignments()?;
    if ids.len() != 3 || sizes.len() != 3 {
        let count = if ids.len() == 3 { sizes.len() } else { ids.len() };
        return Err(
            parser.error_at(at, format_args!("{keyword} expects 3 arguments, but got {count}"))
        );
    }
    Ok(Written { ids, extents, sizes })
}

fn print_level(printer: &mut Printer, keyword: &str, level: Level) {
    printer.text(" ").text(keyword).text("(").values(level.ids).text(") in ");
    printer.assignments(level.extents, level.sizes);
}

const NAMES: [&str; 2] = ["module", "function"];

impl CustomSyntax for LaunchOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (token, dependencies) = <Helpers as AsyncDependenciesDirective>::parse(parser)?;
        let clusters = match parser.peek("clusters") {
            true => parse_level(parser, "clusters")?,
            false => Written::default(),
        };
        let (blocks, threads) = (parse_level(parser, "blocks")?, parse_level(parser, "threads")?);
        let has_bytes = parser.eat("dynamic_shared_memory_size");
        let bytes = if has_bytes { vec![parser.operand()?] } else { Vec::new() };
        for name in NAMES {
            if parser.eat(name) {
                parser.expect("(")?;
                let symbol = parser.attr()?;
                parser.expect(")")?;
                state.attr(parser, name, symbol);
            }
        }

        let index = parser.index_type();
        let sizes = [blocks.sizes, threads.sizes, clusters.sizes].concat();
        let mut operands = parser.resolve_each(&dependencies, *AsyncTokenType::get(parser))?;
        operands.extend(parser.resolve_each(&sizes, index)?);
        operands.extend(parser.resolve_each(&bytes, parser.int_type(32))?);
        let mut groups = vec![dependencies.len() as i32];
        groups.extend((0..9).map(|position| i32::from(position < sizes.len())));
        groups.push(has_bytes.into());
        state.operands(&operands).results(token.as_slice());
        state.attr(parser, "operandSegmentSizes", parser.i32_array_attr(&groups));

        let grid = [
            blocks.ids,
            threads.ids,
            blocks.extents,
            threads.extents,
            clusters.ids,
            clusters.extents,
        ];
        let grid = grid.into_iter().flatten().map(|argument| argument.with_type(index));
        let arguments: Vec<_> = grid.chain(attributions::parse(parser, state)?).collect();
        state.region(parser.region(&arguments)?);
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        if self.async_token(cx).is_some() {
            printer.text(" async");
        }
        if let dependencies @ [_, ..] = self.async_dependencies(cx) {
            printer.text(" [").values(dependencies).text("]");
        }
        if self.has_clusters(cx) {
            print_level(printer, "clusters", self.level(cx, 2));
        }
        print_level(printer, "blocks", self.level(cx, 0));
        print_level(printer, "threads", self.level(cx, 1));
        if let Some(bytes) = self.dynamic_shared_memory_size(cx) {
            printer.text(" dynamic_shared_memory_size ").value(bytes);
        }
        for name in NAMES {
            if let Some(symbol) = self.attr(cx, name) {
                printer.text(" ").text(name).text("(").attr(symbol).text(")");
            }
        }
        attributions::print(printer, *self, self.grid_argument_count(cx));
        printer.text(" ").region(self.body(cx), RegionStyle::BODY);
        printer
            .op_attr_dict(self, &[NAMES[0], NAMES[1], "operandSegmentSizes", attributions::COUNT]);
    }
}

impl Verify for LaunchOp {
    fn verify(self, cx: &Context) -> Verified {
        let cluster = [self.cluster_size_y(cx), self.cluster_size_z(cx)];
        let is_whole = cluster.iter().all(|size| size.is_some() == self.has_clusters(cx));
        ensure!(cx, self, is_whole, "cluster size must be all present");
        let first = self.grid_argument_count(cx);
        let Some(buffers) = attributions::of(cx, *self, first) else {
            return Err(self.error(cx, "unexpected number of region arguments"));
        };
        let grid = &self.body(cx).arguments(cx)[..first];
        let are_indices = grid.iter().all(|argument| argument.ty(cx).is_index(cx));
        ensure!(cx, self, are_indices, "expected ids and sizes of type 'index'");
        attributions::verify(cx, *self, buffers)
    }
}

impl VerifyRegions for LaunchOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let mut ends = self.body(cx).blocks(cx).iter().filter_map(|block| block.last_op(cx));
        let is_stray =
            |end: &Op| end.successors(cx).is_empty() && !end.is::<super::TerminatorOp>(cx);
        let Some(stray) = ends.find(is_stray) else { return Ok(()) };
        let message = "expected 'gpu.terminator' or a terminator with successors";
        let error = Diagnostic::error(stray.location(cx), message);
        Err(error.note(self.location(cx), "in 'gpu.launch' body region"))
    }
}
