//! Regions, blocks and values.

use odsgen_runtime::{self as rt, Trait, ValueOwner};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::handles::{
    Block, BlockHandle, LocationHandle, OpHandle, Part, Region, RegionHandle, TypeHandle, Value,
    ValueHandle, having, refuse,
};

#[pymethods]
impl Region {
    fn blocks(&self, start: usize, stop: usize) -> PyResult<Part<rt::Block>> {
        self.0.read(|ir, region| self.0.part_near(region.blocks(ir), start, stop))
    }

    fn owner(&self) -> PyResult<OpHandle> {
        self.0.with(|ir, region| Ok(self.0.near(having(region.parent_op(ir), "owner")?)))
    }

    /// At the end, if `index` is `None`.
    fn insert_block(
        &self,
        index: Option<usize>,
        types: Vec<TypeHandle>,
        locations: Vec<LocationHandle>,
    ) -> PyResult<BlockHandle> {
        self.0.with(|ir, region| {
            let (types, locations) = (ir.get_all(&types)?, ir.get_all(&locations)?);
            let block = ir.create_block(region, &[]);
            for (ty, location) in types.into_iter().zip(locations) {
                ir.add_argument(block, ty, location);
            }
            if let Some(index) = index {
                ir.move_block(block, region, index);
            }
            Ok(self.0.near(block))
        })
    }
}

#[pymethods]
impl Block {
    fn arguments(&self, start: usize, stop: usize) -> PyResult<Part<rt::Value>> {
        self.0.read(|ir, block| self.0.part_near(block.arguments(ir), start, stop))
    }

    fn ops(&self) -> PyResult<Vec<OpHandle>> {
        self.0.read(|ir, block| self.0.all_near(block.ops(ir)))
    }

    fn op_count(&self) -> PyResult<usize> {
        self.0.read(|ir, block| block.ops(ir).count())
    }

    /// A negative index counts from the end.
    fn op_at(&self, index: isize) -> PyResult<Option<OpHandle>> {
        self.0.read(|ir, block| {
            let backwards = || std::iter::successors(block.last_op(ir), |op| op.previous(ir));
            let found = match usize::try_from(index) {
                Ok(index) => block.ops(ir).nth(index),
                Err(_) => backwards().nth(index.unsigned_abs() - 1),
            };
            found.map(|op| self.0.near(op))
        })
    }

    fn terminator(&self) -> PyResult<Option<OpHandle>> {
        self.0.read(|ir, block| {
            let last = block.last_op(ir).filter(|op| op.has_trait(ir, Trait::IsTerminator));
            last.map(|op| self.0.near(op))
        })
    }

    fn region(&self) -> PyResult<RegionHandle> {
        self.0.with(|ir, block| Ok(self.0.near(having(block.parent_region(ir), "region")?)))
    }

    fn index(&self) -> PyResult<usize> {
        self.0.read(|ir, block| block.index(ir))
    }

    fn successors(&self, start: usize, stop: usize) -> PyResult<Part<rt::Block>> {
        self.0.read(|ir, block| self.0.part_near(block.successors(ir), start, stop))
    }

    fn predecessors(&self, start: usize, stop: usize) -> PyResult<Part<rt::Block>> {
        self.0.read(|ir, block| {
            self.0.part_near(&Vec::from_iter(block.predecessors(ir)), start, stop)
        })
    }

    fn add_argument(&self, ty: TypeHandle, location: LocationHandle) -> PyResult<ValueHandle> {
        self.0.with(|ir, block| {
            let (ty, location) = (ir.get(&ty)?, ir.get(&location)?);
            Ok(self.0.near(ir.add_argument(block, ty, location)))
        })
    }

    fn erase_argument(&self, index: usize) -> PyResult<()> {
        self.0.with(|ir, block| {
            let argument = block.arguments(ir).get(index);
            if argument.ok_or_else(|| PyIndexError::new_err("index out of range"))?.is_used(ir) {
                return refuse("the argument cannot be erased, since it is still used");
            }
            ir.erase_argument(block, index);
            Ok(())
        })
    }

    fn move_to_end(&self, place: RegionHandle) -> PyResult<BlockHandle> {
        self.0.with(|ir, block| {
            let region = ir.get(&place)?;
            if region.parent_op(ir).is_some_and(|op| block.ancestor_of(ir, op).is_some()) {
                return refuse("a block cannot be moved into itself");
            }
            let others = region.blocks(ir).iter().filter(|&&other| other != block).count();
            ir.move_block(block, region, others);
            Ok(place.near(block))
        })
    }
}

#[pymethods]
impl Value {
    fn text(&self) -> PyResult<String> {
        self.0.read(|ir, value| match value.defining_op(ir) {
            Some(op) => rt::text::print(ir, op, Default::default()),
            None => value.display(ir).to_string(),
        })
    }

    fn name(&self, local_scope: bool) -> PyResult<String> {
        self.0.with(|ir, value| {
            let inner =
                value.defining_op(ir).or(value.parent_block(ir).and_then(|it| it.parent_op(ir)));
            let inner = having(inner, "owner")?;
            let mut around = std::iter::once(inner).chain(inner.ancestors(ir));
            let scope = around.find(|op| {
                op.parent_op(ir).is_none()
                    || local_scope && op.has_trait(ir, Trait::IsIsolatedFromAbove)
            });
            Ok(value.name_in(ir, scope.unwrap_or(inner)))
        })
    }

    /// `None` if its definition is gone.
    fn is_result(&self) -> PyResult<Option<bool>> {
        self.0.session.with(|ir| {
            Ok(ir.get(&self.0).ok().and_then(|value| match value.owner(ir) {
                ValueOwner::None => None,
                owner => Some(matches!(owner, ValueOwner::Op(_))),
            }))
        })
    }

    fn defining_op(&self) -> PyResult<Option<OpHandle>> {
        self.0.read(|ir, value| value.defining_op(ir).map(|op| self.0.near(op)))
    }

    fn block(&self) -> PyResult<BlockHandle> {
        self.0.with(|ir, value| Ok(self.0.near(having(value.parent_block(ir), "block")?)))
    }

    fn index(&self) -> PyResult<usize> {
        self.0.read(|ir, value| value.index(ir))
    }

    fn value_type(&self) -> PyResult<TypeHandle> {
        self.0.read(|ir, value| ir.handle(value.ty(ir)))
    }

    fn set_type(&self, ty: TypeHandle) -> PyResult<()> {
        self.0.with(|ir, value| ir.get(&ty).map(|ty| ir.set_type(value, ty)))
    }

    fn location(&self) -> PyResult<LocationHandle> {
        self.0.read(|ir, value| ir.handle(value.location(ir)))
    }

    fn set_location(&self, location: LocationHandle) -> PyResult<()> {
        self.0.with(|ir, value| {
            let ValueOwner::Block(block) = value.owner(ir) else { return having(None, "block") };
            let (index, location) = (value.index(ir), ir.get(&location)?);
            ir.set_argument_location(block, index, location);
            Ok(())
        })
    }

    fn uses(&self) -> PyResult<Vec<(OpHandle, usize)>> {
        self.0
            .read(|ir, value| value.uses(ir).map(|at| (self.0.near(at.op()), at.index())).collect())
    }

    fn replace_uses(&self, new: ValueHandle, exceptions: Vec<OpHandle>) -> PyResult<()> {
        self.0.with(|ir, value| {
            let (new, exceptions) = (ir.get(&new)?, ir.get_all(&exceptions)?);
            ir.replace_uses_if(value, new, |_, at| !exceptions.contains(&at.op()));
            Ok(())
        })
    }
}
