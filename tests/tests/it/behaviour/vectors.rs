//! The folders and patterns of vectors keep what random programs compute.
//!
//! A program is grown from its results: to get a vector of some shape, it picks an op that can give
//! that shape, and gets the operands in the same way. So the ops meet in chains, as patterns want.

use fastrand::Rng;
use odsgen_ops::transforms::vectors::*;
use odsgen_ops::vector::Dim;
use odsgen_runtime::prelude::*;

use super::properties::{Transform, check_programs, passes};

/// What is transferred from and to.
const SIZES: [i64; 3] = [3, 5, 6];
const WHOLE: &str = "3x5x6xi8";

struct Writer {
    rng: Rng,
    arguments: Vec<String>,
    text: String,
    /// Each value so far, with its type.
    values: Vec<(String, String)>,
    /// The tensor after the last write.
    tensor: String,
    scales: bool,
}

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

fn typed(dims: &[Dim], element: &str) -> String {
    let sizes: String = dims.iter().map(|dim| format!("{dim}x")).collect();
    if dims.is_empty() { element.to_owned() } else { format!("vector<{sizes}{element}>") }
}

fn ty(dims: &[Dim]) -> String {
    typed(dims, "i8")
}

fn picked(dims: &[Dim], positions: &[usize]) -> Vec<Dim> {
    positions.iter().map(|&at| dims[at]).collect()
}

fn map(count: usize, results: impl IntoIterator<Item = String>) -> String {
    let inputs = listed((0..count).map(|at| format!("d{at}")));
    format!("affine_map<({inputs}) -> ({})>", listed(results))
}

impl Writer {
    fn dims(&mut self, ranks: std::ops::RangeInclusive<usize>) -> Vec<Dim> {
        let rank = self.rng.usize(ranks);
        let mut dim = || Dim {
            size: [1, 1, 2, 2, 3, 4][self.rng.usize(..6)],
            scalable: self.scales && self.rng.u8(..5) == 0,
        };
        (0..rank).map(|_| dim()).collect()
    }

    fn shuffled(&mut self, items: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut items = Vec::from_iter(items);
        if self.rng.bool() {
            self.rng.shuffle(&mut items);
        }
        items
    }

    fn one_of(&mut self, choices: &'static str) -> &'static str {
        self.rng.choice(Vec::from_iter(choices.split('|'))).unwrap()
    }

    fn define(&mut self, op: String, ty: String) -> String {
        let name = format!("%v{}", self.values.len());
        self.text += &format!("{name} = {op}\n");
        self.values.push((name.clone(), ty));
        name
    }

    fn argument(&mut self, ty: String) -> String {
        let name = format!("%v{}", self.values.len());
        self.arguments.push(format!("{name}: {ty}"));
        self.values.push((name.clone(), ty));
        name
    }

    /// An index below `end`, which folders may or may not know.
    fn index(&mut self, end: i64) -> String {
        let number = if self.rng.bool() { 0 } else { self.rng.i64(0..end) };
        format!("%{}{number}", self.one_of("c|c|c|hidden"))
    }

    fn mask(&mut self, dims: &[Dim]) -> String {
        let ty = typed(dims, "i1");
        if self.rng.u8(..3) == 0 {
            return self.argument(ty);
        }
        let bounds = listed(dims.iter().map(|dim| {
            let bound = if self.rng.bool() { dim.size } else { self.rng.i64(0..6) };
            format!("%{}{bound}", self.one_of("c|hidden"))
        }));
        self.define(format!("vector.create_mask {bounds} : {ty}"), ty)
    }

    /// `op`, or perhaps a `vector.mask` of it.
    fn maybe_masked(&mut self, op: String, mask: &[Dim], result: Option<&str>) -> String {
        if self.rng.u8(..3) > 0 {
            return op;
        }
        let arrow = result.map(|ty| format!(" -> {ty}")).unwrap_or_default();
        format!("vector.mask {} {{ {op} }} : {}{arrow}", self.mask(mask), typed(mask, "i1"))
    }

    /// A vector of these dimensions, or a scalar for none.
    fn get(&mut self, dims: &[Dim], depth: u8) -> String {
        let wanted = ty(dims);
        let old = self.values.iter().filter(|value| value.1 == wanted).map(|value| value.0.clone());
        if let Some(old) = self.rng.choice(Vec::from_iter(old)).filter(|_| self.rng.u8(..4) == 0) {
            return old;
        }
        for _ in 0..depth * 3 {
            let op = match self.rng.u8(..3) {
                0 => self.arithmetic(dims, depth - 1),
                _ => self.movement(dims, depth - 1),
            };
            if let Some(op) = op {
                return self.define(op, wanted);
            }
        }
        if self.rng.u8(..4) > 0 {
            return self.argument(wanted);
        }
        let number = self.one_of("0|7");
        let value = if dims.is_empty() { number.to_owned() } else { format!("dense<{number}>") };
        self.define(format!("arith.constant {value} : {wanted}"), wanted)
    }

    fn arithmetic(&mut self, dims: &[Dim], depth: u8) -> Option<String> {
        let (own, kind) = (ty(dims), self.one_of("add|add|add|mul|maxsi|xor"));
        // The loops of a reduction, and which of them the result has.
        let mut loops = [dims.to_vec(), self.dims(1..=2)].concat();
        let order = self.shuffled(0..loops.len());
        loops = picked(&loops, &order);
        let kept = Vec::from_iter(
            (0..dims.len()).filter_map(|at| order.iter().position(|&own| own == at)),
        );
        let reduced = Vec::from_iter((0..loops.len()).filter(|at| !kept.contains(at)));
        let (op, mask) = match (self.rng.u8(..5), dims) {
            (0, _) if loops.len() <= 4 && kept.is_sorted() => {
                let mut source = self.get(&loops, depth);
                if self.rng.bool() {
                    let product = format!("arith.muli {source}, {}", self.get(&loops, depth));
                    source = self.define(format!("{product} : {}", ty(&loops)), ty(&loops));
                }
                let (acc, along) = (self.get(dims, depth), listed(reduced));
                let types = format!("{} to {own}", ty(&loops));
                (
                    format!("vector.multi_reduction <{kind}>, {source}, {acc} [{along}] : {types}"),
                    loops,
                )
            }
            (1, _) if loops.len() <= 4 => {
                let sides = Vec::from_iter(kept.iter().map(|&at| (at, self.rng.u8(..3))));
                let [left, right] = [0, 1].map(|side| {
                    let own = sides.iter().filter(|own| own.1 != side).map(|own| own.0);
                    self.shuffled(own.chain(reduced.clone()))
                });
                let maps = [&left, &right, &kept]
                    .map(|own| map(loops.len(), own.iter().map(|at| format!("d{at}"))));
                let name = |at| if kept.contains(&at) { "\"parallel\"" } else { "\"reduction\"" };
                let [left, right] = [left, right].map(|own| picked(&loops, &own));
                let op = format!(
                    "vector.contract {{indexing_maps = [{}], iterator_types = [{}], \
                     kind = #vector.kind<{kind}>}} {} : {}, {} into {own}",
                    listed(maps),
                    listed((0..loops.len()).map(name)),
                    listed([&left[..], &right, dims].map(|own| self.get(own, depth))),
                    ty(&left),
                    ty(&right),
                );
                (op, loops)
            }
            (2, []) => {
                let row = self.dims(1..=1);
                let operands = listed([&row[..], dims].map(|own| self.get(own, depth)));
                (format!("vector.reduction <{kind}>, {operands} : {} into i8", ty(&row)), row)
            }
            (2, [_] | [Dim { scalable: false, .. }, _]) => {
                let (lhs, rhs) = dims.split_at(1);
                let operands = listed([lhs, rhs, dims].map(|own| self.get(own, depth)));
                let tail = format!("{{kind = #vector.kind<{kind}>}} : {}, {}", ty(lhs), ty(rhs));
                (format!("vector.outerproduct {operands} {tail}"), dims.to_vec())
            }
            (3, _) => {
                let operands = listed([dims; 2].map(|own| self.get(own, depth)));
                return Some(format!("arith.{} {operands} : {own}", self.one_of("addi|subi")));
            }
            (4, [_, ..]) => {
                let (mask, both) = (self.mask(dims), listed([dims; 2].map(|own| self.get(own, 0))));
                return Some(format!("arith.select {mask}, {both} : {}, {own}", typed(dims, "i1")));
            }
            _ => return None,
        };
        Some(self.maybe_masked(op, &mask, Some(&own)))
    }

    fn position(&mut self, dims: &[Dim]) -> String {
        listed(dims.iter().map(|dim| match self.rng.u8(..4) {
            0 => self.index(dim.size),
            _ => self.rng.i64(0..dim.size).to_string(),
        }))
    }

    /// The offsets of a box `part` in `whole`.
    fn offsets(&mut self, part: &[Dim], whole: &[Dim]) -> String {
        listed(part.iter().zip(whole).map(|(part, whole)| self.rng.i64(0..=whole.size - part.size)))
    }

    fn movement(&mut self, dims: &[Dim], depth: u8) -> Option<String> {
        let (own, rank) = (ty(dims), dims.len());
        let is_fixed = dims.iter().all(|dim| !dim.scalable);
        let (length, ones) =
            (dims.iter().map(|dim| dim.size).product::<i64>(), listed(vec![1; rank]));
        Some(match self.rng.u8(..if rank == 0 { 1 } else { 12 }) {
            0 if rank < 3 => {
                let lead = self.dims(1..=2);
                let whole = [&lead, dims].concat();
                let (source, at) = (self.get(&whole, depth), self.position(&lead));
                format!("vector.extract {source}[{at}] : {own} from {}", ty(&whole))
            }
            1 => {
                let (lead, part) = dims.split_at(self.rng.usize(1..=rank));
                let operands = listed([part, dims].map(|own| self.get(own, depth)));
                format!(
                    "vector.insert {operands} [{}] : {} into {own}",
                    self.position(lead),
                    ty(part)
                )
            }
            2 | 3 => {
                let small = dims[self.rng.usize(..=rank)..].iter();
                let small = Vec::from_iter(
                    small.map(|&dim| if self.rng.u8(..4) == 0 { Dim::UNIT } else { dim }),
                );
                format!("vector.broadcast {} : {} to {own}", self.get(&small, depth), ty(&small))
            }
            4 => {
                let (order, mut source) = (self.shuffled(0..rank), dims.to_vec());
                order.iter().zip(dims).for_each(|(&at, &dim)| source[at] = dim);
                let value = self.get(&source, depth);
                format!("vector.transpose {value}, [{}] : {} to {own}", listed(order), ty(&source))
            }
            5 => {
                let order = self.shuffled(0..rank);
                let mut source = picked(dims, &order);
                match source[..] {
                    [first, second, ..] if !first.scalable && self.rng.bool() => {
                        _ = source.splice(..2, [Dim { size: first.size * second.size, ..second }])
                    }
                    _ => source.insert(self.rng.usize(..=rank), Dim::UNIT),
                }
                format!("vector.shape_cast {} : {} to {own}", self.get(&source, depth), ty(&source))
            }
            6 if is_fixed => {
                let whole = Vec::from_iter(
                    dims.iter().map(|dim| Dim::fixed(dim.size + self.rng.i64(0..2))),
                );
                format!(
                    "vector.extract_strided_slice {} {{offsets = [{}], sizes = [{}], \
                     strides = [{ones}]}} : {} to {own}",
                    self.get(&whole, depth),
                    self.offsets(dims, &whole),
                    listed(dims),
                    ty(&whole),
                )
            }
            7 if is_fixed => {
                let mut part =
                    Vec::from_iter(dims.iter().map(|dim| Dim::fixed(self.rng.i64(1..=dim.size))));
                let lead = self.rng.usize(..rank);
                part[..lead].fill(Dim::UNIT);
                format!(
                    "vector.insert_strided_slice {} {{offsets = [{}], strides = [{}]}} \
                     : {} into {own}",
                    listed([&part[lead..], dims].map(|own| self.get(own, depth))),
                    self.offsets(&part, dims),
                    listed(vec![1; rank - lead]),
                    ty(&part[lead..]),
                )
            }
            8 if is_fixed && length <= 4 => {
                format!(
                    "vector.from_elements {} : {own}",
                    listed((0..length).map(|_| self.get(&[], depth)))
                )
            }
            9 if is_fixed => {
                let rows = listed((0..dims[0].size).map(|_| self.rng.i64(0..2 * dims[0].size)));
                let operands = listed([dims; 2].map(|own| self.get(own, depth)));
                format!("vector.shuffle {operands} [{rows}] : {own}, {own}")
            }
            10 | 11 if rank <= 3 => {
                if self.rng.bool() {
                    let written = if self.rng.bool() { dims.to_vec() } else { self.dims(1..=3) };
                    self.write(&written, depth);
                }
                let (base, kind) = self.base();
                let padding = self.get(&[], 0);
                self.transfer(
                    dims,
                    true,
                    &|indices, rest| {
                        let types = format!("{kind}<{WHOLE}>, {own}");
                        format!("vector.transfer_read {base}[{indices}], {padding}{rest} : {types}")
                    },
                    Some(&own),
                )
            }
            _ => return None,
        })
    }

    fn base(&mut self) -> (String, &'static str) {
        if self.rng.bool() { (self.tensor.clone(), "tensor") } else { ("%buffer".into(), "memref") }
    }

    /// A transfer, which `op` spells from its indices, and from its mask and attributes.
    fn transfer(
        &mut self,
        dims: &[Dim],
        is_read: bool,
        op: &dyn Fn(&str, &str) -> String,
        result: Option<&str>,
    ) -> String {
        let along = self.shuffled(0..3).split_off(3 - dims.len());
        let along = Vec::from_iter(
            along.into_iter().map(|at| (!is_read || self.rng.u8(..6) > 0).then_some(at)),
        );
        let indices = SIZES.map(|size| self.index(size));
        let in_bounds = listed(along.iter().zip(dims).map(|(at, dim)| {
            at.is_none_or(|at| {
                let start: i64 = indices[at][indices[at].len() - 1..].parse().unwrap();
                start + (dim.size << u8::from(dim.scalable)) <= SIZES[at] && self.rng.u8(..4) > 0
            })
        }));
        let results = along.iter().map(|at| at.map_or("0".to_owned(), |at| format!("d{at}")));
        let attributes =
            format!(" {{in_bounds = [{in_bounds}], permutation_map = {}}}", map(3, results));
        let masked = (0..3).filter_map(|at| along.iter().position(|&own| own == Some(at)));
        let mut mask = picked(dims, &Vec::from_iter(masked));
        if mask.is_empty() {
            mask.push(Dim::UNIT);
        }
        let own =
            if self.rng.u8(..4) == 0 { format!(", {}", self.mask(&mask)) } else { String::new() };
        self.maybe_masked(op(&listed(indices), &(own + &attributes)), &mask, result)
    }

    fn write(&mut self, dims: &[Dim], depth: u8) {
        let (vector, (base, kind)) = (self.get(dims, depth), self.base());
        let whole = format!("{kind}<{WHOLE}>");
        let op = self.transfer(
            dims,
            false,
            &|indices, rest| {
                format!(
                    "vector.transfer_write {vector}, {base}[{indices}]{rest} : {}, {whole}",
                    ty(dims)
                )
            },
            (kind == "tensor").then_some(&whole),
        );
        match kind {
            "tensor" => self.tensor = self.define(op, whole),
            _ => self.text += &(op + "\n"),
        }
    }
}

fn program(seed: u64) -> String {
    let mut writer = Writer {
        rng: Rng::with_seed(seed),
        arguments: vec![format!("%tensor: tensor<{WHOLE}>, %buffer: memref<{WHOLE}>")],
        text: String::new(),
        values: Vec::new(),
        tensor: "%tensor".into(),
        scales: seed % 4 == 3,
    };
    let (written, shapes) = (writer.dims(1..=3), [writer.dims(0..=3), writer.dims(1..=3)]);
    writer.write(&written, 2);
    let names = listed(shapes.iter().map(|dims| writer.get(dims, 3)));
    let types = format!("{}, tensor<{WHOLE}>", listed(shapes.iter().map(|dims| ty(dims))));
    let Writer { arguments, mut text, tensor, .. } = writer;
    // No folder sees that a number which has been in memory is still the same.
    for number in 0..=16 {
        if text.contains(&format!("%hidden{number}")) {
            text = format!(
                "memref.store %c{number}, %cell[] : memref<index>\n\
                 %hidden{number} = memref.load %cell[] : memref<index>\n{text}"
            );
        }
        if text.contains(&format!("%c{number}")) {
            text = format!("%c{number} = arith.constant {number} : index\n{text}");
        }
    }
    text.insert_str(0, "%cell = memref.alloca() : memref<index>\n");
    format!(
        "func.func @f({}) -> ({types}) {{\n{text}return {names}, {tensor} : {types}\n}}\n",
        listed(arguments)
    )
}

fn apply(cx: &mut Rewriter, root: Op, populate: impl FnOnce(&mut Patterns)) {
    let mut patterns = Patterns::new();
    populate(&mut patterns);
    cx.converge(root, &patterns, Default::default()).unwrap();
}

fn to_loops(cx: &mut Rewriter, root: Op, max_rank: usize, unroll: bool) {
    let mut options = LoopOptions::default();
    (options.max_rank, options.unroll) = (max_rank, unroll);
    apply(cx, root, populate_masked_transfer_lowering);
    apply(cx, root, |patterns| populate_transfer_to_scf(patterns, options));
}

fn contractions(cx: &mut Rewriter, root: Op, strategy: ContractionStrategy) {
    apply(cx, root, |patterns| populate_contraction_lowering(patterns, strategy));
}

fn reductions(cx: &mut Rewriter, root: Op, strategy: ReductionStrategy) {
    apply(cx, root, |patterns| populate_multi_reduction_lowering(patterns, strategy));
}

fn transposes(cx: &mut Rewriter, root: Op, strategy: TransposeStrategy) {
    apply(cx, root, |patterns| populate_transpose_lowering(patterns, strategy));
}

#[test]
fn simplifying_vectors_keeps_results() {
    const SETS: &[Transform] = &[
        ("canonicalize", |cx, root| passes(cx, root, "canonicalize")),
        ("canonicalize upwards", |cx, root| passes(cx, root, "canonicalize{top-down=false}")),
        ("cse", |cx, root| passes(cx, root, "cse")),
        ("leading ones", |cx, root| apply(cx, root, populate_cast_away_leading_ones)),
        ("contractions", |cx, root| apply(cx, root, populate_reduction_to_contract)),
        ("sinking", |cx, root| apply(cx, root, populate_sink_ops)),
        ("permutations", |cx, root| apply(cx, root, populate_transfer_permutation_lowering)),
    ];
    check_programs(&program, SETS);
}

#[test]
fn lowering_vectors_keeps_results() {
    const SETS: &[Transform] = &[
        ("outer products", |cx, root| {
            contractions(cx, root, ContractionStrategy::OuterProduct);
            apply(cx, root, populate_outer_product_lowering);
        }),
        ("dots", |cx, root| contractions(cx, root, ContractionStrategy::Dot)),
        ("arithmetic", |cx, root| contractions(cx, root, ContractionStrategy::ParallelArith)),
        ("rows", |cx, root| reductions(cx, root, ReductionStrategy::InnerParallel)),
        ("reductions", |cx, root| reductions(cx, root, ReductionStrategy::InnerReduction)),
        ("elements", |cx, root| transposes(cx, root, TransposeStrategy::Elementwise)),
        ("shuffles", |cx, root| transposes(cx, root, TransposeStrategy::Shuffle1D)),
        ("shapes and masks", |cx, root| {
            apply(cx, root, populate_broadcast_lowering);
            apply(cx, root, populate_shape_cast_lowering);
            apply(cx, root, populate_mask_lowering);
            passes(cx, root, "canonicalize");
        }),
        ("loads", |cx, root| {
            apply(cx, root, populate_masked_transfer_lowering);
            apply(cx, root, populate_transfer_permutation_lowering);
            apply(cx, root, |patterns| populate_transfer_lowering(patterns, 3));
            passes(cx, root, "canonicalize");
        }),
        ("loops", |cx, root| to_loops(cx, root, 1, false)),
        ("loops of matrices", |cx, root| to_loops(cx, root, 2, false)),
        ("loops of elements", |cx, root| to_loops(cx, root, 0, false)),
        ("unrolled loops", |cx, root| to_loops(cx, root, 1, true)),
        ("unrolled elements", |cx, root| to_loops(cx, root, 0, true)),
    ];
    check_programs(&program, SETS);
}
