//! Printing and then parsing gives back what was printed, and no damage to a text makes the parser
//! panic.

use fastrand::Rng;
use odsgen_runtime::text::{self, PrintOptions, parse_attr, parse_type};
use odsgen_runtime::*;

use super::{context, opt};

const NAMES: [&str; 6] = ["a", "b.c", "two words", "\"\\\n", "é", "0"];

struct Maker(Rng);

impl std::ops::Deref for Maker {
    type Target = Rng;

    fn deref(&self) -> &Rng {
        &self.0
    }
}

impl std::ops::DerefMut for Maker {
    fn deref_mut(&mut self) -> &mut Rng {
        &mut self.0
    }
}

impl Maker {
    fn several<T>(&mut self, bound: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.usize(..bound)).map(|_| make(self)).collect()
    }

    fn scalar_type(&mut self, cx: &Context) -> Type {
        let signedness = *self
            .choice(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned])
            .unwrap();
        match self.usize(..5) {
            0 => cx.index_type(),
            1 | 2 => cx.float_type(*self.choice(&FloatKind::all().collect::<Vec<_>>()).unwrap()),
            _ => cx.ty(TypeKind::Integer {
                width: self.choice([1, 2, 7, 8, 32, 64, 127, 128, 129, 200]).unwrap(),
                signedness,
            }),
        }
    }

    fn scalar(&mut self, cx: &Context, ty: Type) -> Attr {
        let Some(kind) = ty.float_kind(cx) else {
            return cx.wide_int_attr(ty, &(BigInt::from(self.i64(..)).pow(5) >> self.usize(..320)));
        };
        // Decimal text is read through `f64`, so wider formats come back exactly only if their
        // values fit it.
        let narrow = if kind.width() > 64 { FloatKind::F32 } else { kind };
        cx.exact_float_attr(Float::from_bits(narrow, self.u128(..)).convert(kind))
    }

    fn ty(&mut self, cx: &Context, depth: usize) -> Type {
        let (element, shape) = (
            self.scalar_type(cx),
            self.several(4, |random| random.choice([0, 1, 8, DYNAMIC]).unwrap()),
        );
        let types = |random: &mut Self| random.several(3, |random| random.ty(cx, depth - 1));
        match self.usize(..if depth == 0 { 1 } else { 8 }) {
            0 => element,
            1 => cx.function_type(&types(self), &types(self)),
            2 => cx.ty(TypeKind::Tuple(types(self).into())),
            3 => cx.ty(TypeKind::Vector {
                shape: [2, 3].into(),
                scalable: [self.usize(..2) == 0, true].into(),
                element,
            }),
            4 => cx.ty(TypeKind::RankedTensor {
                shape: shape.into(),
                element,
                encoding: Some(self.attr(cx, depth - 1)),
            }),
            5 => cx.memref_type_with(
                &shape,
                element,
                Some(cx.strided_attr(&shape, -3)),
                Some(cx.i64_attr(2)),
            ),
            6 => cx.ty(TypeKind::UnrankedTensor { element }),
            _ => cx.ty(TypeKind::Opaque {
                dialect: cx.ident("my"),
                text: self.choice(["t", "t<[->]>", "\"a>\" b"]).unwrap().into(),
            }),
        }
    }

    fn attr(&mut self, cx: &Context, depth: usize) -> Attr {
        let scalar = self.scalar_type(cx);
        match self.usize(..if depth == 0 { 4 } else { 10 }) {
            0 | 1 => self.scalar(cx, scalar),
            2 => cx.bytes_attr(&self.several(5, |random| random.u8(..)), None),
            3 => cx.symbol_attr(self.choice(&NAMES).unwrap()),
            4 => cx.type_attr(self.ty(cx, depth - 1)),
            5 => cx.array_attr(self.several(4, |random| random.attr(cx, depth - 1))),
            6 => cx.dictionary_attr(self.entries(cx, depth - 1)),
            7 => cx.i64_array_attr(&self.several(4, |random| random.i64(..))),
            8 => {
                let ty = cx.tensor_type(
                    self.choice(&[&[][..], &[0], &[3], &[2, 1, 2], &[101]]).unwrap(),
                    scalar,
                );
                let values: Vec<_> =
                    (0..ty.element_count(cx).unwrap()).map(|_| self.scalar(cx, scalar)).collect();
                cx.dense_attr(ty, &values).unwrap()
            }
            _ => {
                let (i, j, n) = (AffineExpr::Dim(0), AffineExpr::Dim(1), AffineExpr::Symbol(0));
                let [a, b] = [(); 2].map(|()| self.usize(..9) as i64 - 4);
                cx.affine_map_attr(AffineMap::new(
                    2,
                    1,
                    [i.clone() * a + n.clone() + b, (i - j).floor_div(n) % 4],
                ))
            }
        }
    }

    fn entries(&mut self, cx: &Context, depth: usize) -> Vec<NamedAttr> {
        self.several(4, |random| {
            cx.named_attr(random.choice(&NAMES).unwrap(), random.attr(cx, depth))
        })
    }

    fn op(&mut self, cx: &mut Rewriter, visible: &[Value], targets: &[Block], depth: usize) -> Op {
        let mut state = OpState::new(cx, self.choice(["my.a", "my.b c"]).unwrap());
        let operands = if visible.is_empty() {
            Vec::new()
        } else {
            self.several(3, |random| *random.choice(visible).unwrap())
        };
        state
            .operands(&operands)
            .results(&self.several(3, |random| random.ty(cx, 1)))
            .successors(targets);
        state.attrs(cx, &self.entries(cx, 2)).location(Location::point(
            cx.ident(self.choice(&NAMES).unwrap()),
            1,
            self.usize(..3) as u32,
        ));
        for _ in 0..self.usize(..depth + 1) {
            state.region(self.region(cx, visible, depth - 1));
        }
        cx.create(&mut state)
    }

    fn region(&mut self, cx: &mut Rewriter, outer: &[Value], depth: usize) -> Region {
        let region = cx.create_region();
        let blocks = self.several(4, |random| {
            let types = random.several(3, |random| random.ty(cx, 1));
            cx.create_block(region, &types)
        });
        for &block in &blocks {
            let mut visible = [outer, block.arguments(cx)].concat();
            for remaining in (0..=self.usize(..3)).rev() {
                let branches = remaining == 0 && blocks.len() > 1;
                let targets = if branches {
                    self.several(3, |random| *random.choice(&blocks[1..]).unwrap())
                } else {
                    Vec::new()
                };
                let op =
                    cx.at(InsertPoint::End(block), |cx| self.op(cx, &visible, &targets, depth));
                visible.extend(op.results(cx));
            }
        }
        region
    }
}

#[test]
fn types_and_attributes() {
    let (mut random, mut cx) = (Maker(Rng::with_seed(2)), context());
    for _ in 0..1000 {
        let (ty, attr) = (random.ty(&cx, 3), random.attr(&cx, 3));
        let (type_text, attr_text) = (ty.display(&cx).to_string(), attr.display(&cx).to_string());
        assert_eq!(parse_type(&mut cx, &type_text), Ok(ty), "{type_text}");
        assert_eq!(parse_attr(&mut cx, &attr_text), Ok(attr), "{attr_text}");
    }
}

/// All that there is to say about the ops under `root`, without using the printer.
fn outline(cx: &Context, root: Op) -> Vec<String> {
    let ops: Vec<_> = root.walk(cx).collect();
    let arguments = |op: &Op| {
        op.regions(cx).iter().flat_map(|region| region.blocks(cx)).map(|block| block.arguments(cx))
    };
    let values: Vec<_> =
        ops.iter().flat_map(|op| arguments(op).flatten().chain(op.results(cx))).collect();
    let describe = |op: &Op| {
        let operands: Vec<_> = op
            .operands(cx)
            .iter()
            .map(|used| values.iter().position(|&value| value == used))
            .collect();
        let types: Vec<_> =
            arguments(op).chain([op.results(cx)]).map(|values| cx.types_of(values)).collect();
        let targets: Vec<_> = op.successors(cx).iter().map(|block| block.index(cx)).collect();
        let place =
            (op.location(cx), op.ancestors(cx).filter(|&outer| root.contains(cx, outer)).count());
        format!("{} {operands:?} {types:?} {targets:?} {:?} {place:?}", op.name(cx), op.attrs(cx))
    };
    ops.iter().map(describe).collect()
}

#[test]
fn ops() {
    let mut random = Maker(Rng::with_seed(3));
    let mut options = PrintOptions::default();
    options.debug_info = true;
    for round in 0..60 {
        let mut cx = context();
        let root = random.op(&mut Rewriter::new(&mut cx), &[], &[], 2);
        (options.generic, options.local_scope) = (round % 2 == 0, round % 3 == 0);
        let printed = text::print(&cx, root, options);
        let module = text::parse(&mut cx, "printed", &printed)
            .unwrap_or_else(|error| panic!("{error}\n{printed}"));
        assert_eq!(outline(&cx, module.walk(&cx).nth(1).unwrap()), outline(&cx, root), "{printed}");
    }
}

#[test]
fn damaged_text_is_refused_or_prints_what_reads_back() {
    let parts: Vec<_> =
        include_str!("builtin.mlir").split("// -----\n").map(str::as_bytes).collect();
    let mut random = Maker(Rng::with_seed(4));
    let rounds = std::env::var("ODSGEN_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let mut input = random.choice(&parts).unwrap().to_vec();
        for _ in 0..=random.usize(..3) {
            let (donor, at) = (*random.choice(&parts).unwrap(), random.usize(..input.len() + 1));
            let (noise, from) = ([random.u8(..)], random.usize(..donor.len()));
            let patch = if random.usize(..8) == 0 {
                &noise
            } else {
                &donor[from..donor.len().min(from + random.usize(..9))]
            };
            input.splice(at..input.len().min(at + random.usize(..5)), patch.iter().copied());
        }
        let first = opt(&[], &input);
        let is_sound = if first.success {
            opt(&[], &first.stdout).success
        } else {
            first.stderr.contains(": error: ")
        };
        assert!(is_sound, "{}\n{first:?}", String::from_utf8_lossy(&input));
    }
}
