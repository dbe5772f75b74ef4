//! A listener that only replays the edits ends with a true picture of the IR.

use std::collections::BTreeMap;

use fastrand::Rng;
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{Edit, Listener};
use odsgen_runtime::{Exchange, NamedAttr};

#[derive(Clone, Debug, PartialEq)]
struct OpPicture {
    name: String,
    operands: Vec<Value>,
    results: Vec<(Value, Type)>,
    attributes: Vec<NamedAttr>,
    successors: Vec<Block>,
    location: Location,
    regions: Vec<Region>,
}

/// All that there is to know of the IR. Each edit may read only the op or block that it names.
#[derive(Debug, Default, PartialEq)]
struct Picture {
    ops: BTreeMap<Op, OpPicture>,
    arguments: BTreeMap<Block, Vec<(Value, Type, Location)>>,
    blocks: BTreeMap<Block, Vec<Op>>,
    regions: BTreeMap<Region, Vec<Block>>,
}

impl Picture {
    fn of(cx: &Context, roots: impl Iterator<Item = Op>) -> Self {
        let mut picture = Self::default();
        roots.for_each(|root| picture.add_op(cx, root));
        picture
    }

    fn read_op(&mut self, cx: &Context, op: Op) {
        let picture = OpPicture {
            name: op.name(cx).to_owned(),
            operands: op.operands(cx).to_vec(),
            results: op.results(cx).iter().map(|&result| (result, result.ty(cx))).collect(),
            attributes: op.attrs(cx),
            successors: op.successors(cx).to_vec(),
            location: op.location(cx),
            regions: op.regions(cx).to_vec(),
        };
        self.ops.insert(op, picture);
    }

    fn read_arguments(&mut self, cx: &Context, block: Block) {
        let describe = |&argument: &Value| (argument, argument.ty(cx), argument.location(cx));
        self.arguments.insert(block, block.arguments(cx).iter().map(describe).collect());
    }

    fn add_op(&mut self, cx: &Context, op: Op) {
        self.read_op(cx, op);
        for &region in op.regions(cx) {
            self.regions.insert(region, region.blocks(cx).to_vec());
            region.blocks(cx).iter().for_each(|&block| self.add_block(cx, block));
        }
    }

    fn add_block(&mut self, cx: &Context, block: Block) {
        self.read_arguments(cx, block);
        self.blocks.insert(block, block.ops(cx).collect());
        block.ops(cx).for_each(|op| self.add_op(cx, op));
    }

    fn place_op(&mut self, cx: &Context, op: Op) {
        let Some(block) = op.parent_block(cx) else { return };
        let ops = self.blocks.get_mut(&block).unwrap();
        let position = ops.iter().position(|&other| Some(other) == op.next(cx));
        ops.insert(position.unwrap_or(ops.len()), op);
    }

    fn place_block(&mut self, cx: &Context, block: Block) {
        let region = block.parent_region(cx).unwrap();
        self.regions.get_mut(&region).unwrap().insert(block.index(cx), block);
    }

    fn remove_op(&mut self, op: Op) {
        self.blocks.values_mut().for_each(|ops| ops.retain(|&other| other != op));
        for region in self.ops.remove(&op).unwrap().regions {
            let blocks = self.regions.remove(&region).unwrap();
            blocks.into_iter().for_each(|block| self.remove_block(block));
        }
    }

    fn remove_block(&mut self, block: Block) {
        self.regions.values_mut().for_each(|blocks| blocks.retain(|&other| other != block));
        self.arguments.remove(&block);
        self.blocks.remove(&block).unwrap().into_iter().for_each(|op| self.remove_op(op));
    }

    fn rename(&mut self, ids: &Exchange) {
        let old = std::mem::take(self);
        for (op, mut picture) in old.ops {
            picture.operands.iter_mut().for_each(|value| *value = ids.value(*value));
            picture.results.iter_mut().for_each(|(value, _)| *value = ids.value(*value));
            picture.successors.iter_mut().for_each(|block| *block = ids.block(*block));
            picture.regions.iter_mut().for_each(|region| *region = ids.region(*region));
            self.ops.insert(ids.op(op), picture);
        }
        for (block, mut arguments) in old.arguments {
            arguments.iter_mut().for_each(|(value, ..)| *value = ids.value(*value));
            self.arguments.insert(ids.block(block), arguments);
        }
        for (block, ops) in old.blocks {
            self.blocks.insert(ids.block(block), ops.iter().map(|&op| ids.op(op)).collect());
        }
        for (region, blocks) in old.regions {
            let blocks = blocks.iter().map(|&block| ids.block(block)).collect();
            self.regions.insert(ids.region(region), blocks);
        }
    }
}

impl Listener for Picture {
    fn notify(&mut self, cx: &Context, edit: Edit) {
        match edit {
            Edit::OpInserted(op) => {
                self.add_op(cx, op);
                self.place_op(cx, op);
            }
            Edit::OpMoved { op, from } => {
                if let Some(from) = from {
                    self.blocks.get_mut(&from).unwrap().retain(|&other| other != op);
                }
                self.place_op(cx, op);
            }
            Edit::OpModified(op) => self.read_op(cx, op),
            Edit::OpErasing(op) => self.remove_op(op),
            Edit::BlockInserted(block) => {
                self.add_block(cx, block);
                self.place_block(cx, block);
            }
            Edit::BlockMoved { block, from } => {
                self.regions.get_mut(&from.unwrap()).unwrap().retain(|&other| other != block);
                self.place_block(cx, block);
            }
            Edit::BlockModified(block) => self.read_arguments(cx, block),
            Edit::BlockErasing(block) => self.remove_block(block),
            Edit::IdsExchanged(ids) => self.rename(ids),
            _ => {}
        }
    }
}

pub const START: &str = r#"
%a = "my.a"() : () -> i32
%b = "my.b"(%a) ({
^bb0(%x: i32):
  %c = "my.c"(%x, %a) : (i32, i32) -> i32
  "my.branch"(%c)[^bb1] : (i32) -> ()
^bb1:
  "my.end"() : () -> ()
}) : (i32) -> i32
"#;

/// Makes one edit of any kind. The IR need not stay valid. `roots` are the ops that were ever in no
/// block.
pub fn edit_at_random(cx: &mut Rewriter, random: &mut Rng, roots: &mut Vec<Op>) -> Option<()> {
    let ops: Vec<_> = roots[0].walk(cx).skip(1).collect();
    let regions: Vec<_> = roots[0].walk(cx).flat_map(|op| op.regions(cx)).copied().collect();
    let blocks: Vec<_> = regions.iter().flat_map(|region| region.blocks(cx)).copied().collect();
    let mut values: Vec<_> = ops.iter().flat_map(|op| op.results(cx)).copied().collect();
    values.extend(blocks.iter().flat_map(|block| block.arguments(cx)));

    let (op, other) = (*random.choice(&ops)?, *random.choice(&ops)?);
    let (block, region) = (*random.choice(&blocks)?, *random.choice(&regions)?);
    let (value, other_value) = (*random.choice(&values)?, *random.choice(&values)?);
    let ty = cx.int_type(random.u32(1..64));
    let location = other.location(cx);
    let places = [InsertPoint::Before(other), InsertPoint::After(other), InsertPoint::End(block)];
    let place = random.choice(places)?;

    let is_top = block.parent_op(cx) == Some(roots[0]);
    let owner = region.parent_op(cx)?;
    let holds_region = block.ancestor_of(cx, owner).is_some();
    cx.set_insertion_point(place);
    match random.usize(..24) {
        0..=2 => {
            let mut state = OpState::new(cx, "my.new");
            state.operands(&[value]).results(&[ty]).region(cx.create_region());
            cx.create(&mut state);
        }
        3 if op.walk(cx).count() < 20 => _ = cx.clone_op(op, &mut Mapping::new()),
        4 => cx.set_attr(op, "my.type", cx.type_attr(ty)),
        5 => cx.remove_attr(op, "my.type"),
        6 => cx.set_operands(op, &[value, other_value]),
        7 if !op.operands(cx).is_empty() => cx.erase_operand(op, 0),
        8 if !op.successors(cx).is_empty() => cx.set_successor(op, 0, block),
        9 => cx.set_op_location(op, location),
        10 => cx.set_type(value, ty),
        11 => cx.replace_uses(value, other_value),
        12 if op.results(cx).len() == 1 => cx.replace_op_with(op, &[value]),
        13 if !op.contains(cx, other) => cx.move_op(op, InsertPoint::After(other)),
        14 => {
            cx.detach_op(op);
            roots.push(op);
        }
        15 => _ = cx.create_block(region, &[ty]),
        16 if !is_top && block.ancestor_of(cx, other).is_none() => {
            let arguments = vec![value; block.arguments(cx).len()];
            cx.inline_block(block, InsertPoint::Before(other), &arguments);
        }
        17 if !is_top && !holds_region => cx.move_block(block, region, 0),
        18 if !is_top && !op.contains(cx, owner) => {
            cx.move_blocks(*op.regions(cx).first()?, region)
        }
        19 => _ = cx.split_block(op),
        20 => match block.arguments(cx).first().filter(|_| random.bool()) {
            Some(first) if first.is_used(cx) => cx.set_argument_location(block, 0, location),
            Some(_) => cx.erase_argument(block, 0),
            None => _ = cx.add_argument(block, ty, Location::UNKNOWN),
        },
        21 if !op.contains(cx, owner) && op.walk(cx).count() < 20 => {
            cx.clone_region(*op.regions(cx).first()?, region, &mut Mapping::new())
        }
        22 if op.results(cx).len() == other.results(cx).len() => {
            _ = cx.exchange_ids(&[(op, other)])
        }
        23 if !is_top && random.bool() => cx.erase_block(block),
        23 => roots.push(cx.parse("more.mlir", START).unwrap()),
        _ => {}
    }
    Some(())
}

#[test]
fn replaying_the_edits_gives_the_ir() {
    for seed in 0..150 {
        let mut cx = Context::new(Registry::new());
        cx.allow_unregistered_dialects(true);
        let mut cx = Rewriter::new(&mut cx);
        let mut roots = vec![cx.parse("start.mlir", START).unwrap()];
        let mut random = Rng::with_seed(seed);

        // Two at once, since listeners stack.
        let mut outer = Picture::of(&cx, roots.iter().copied());
        let mut inner = Picture::of(&cx, roots.iter().copied());
        cx.with_listener(&mut outer, |cx| {
            cx.with_listener(&mut inner, |cx| {
                for _ in 0..60 {
                    edit_at_random(cx, &mut random, &mut roots);
                }
            })
        });

        let truth = Picture::of(&cx, roots.iter().copied());
        assert!(outer == truth && inner == truth, "seed {seed}:\n{inner:#?}\nis not\n{truth:#?}");
    }
}
