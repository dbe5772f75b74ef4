//! The structure of a program for a device: modules, functions, launches, ids, barriers, buffers
//! and mappings. Any other op or attribute of the dialect is an unknown one.

mod attributions;
pub(super) mod evaluate;
mod functions;
mod launches;
mod simplify;

use odsgen_runtime::dynamic_count;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::memref::symbol_count;
use super::shaped::{self, element_of, shape_of};
use crate::interfaces::DeviceMappingAttrImpl;

odsgen_runtime::include_ops!("gpu");

macro_rules! name_by_axis {
    ($($op:ident)*) => {$(
        impl NameResults for $op {
            fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
                let stem = Self::NAME.trim_start_matches("gpu.");
                name(self.result(cx), &format!("{stem}_{}", self.dimension(cx)));
            }
        }
    )*};
}

name_by_axis! {
    ThreadIdOp GlobalIdOp BlockIdOp ClusterBlockIdOp ClusterIdOp BlockDimOp GridDimOp
    ClusterDimBlocksOp ClusterDimOp
}

/// The ids before it are the axes of a grid.
const FIRST_LINEAR: i64 = MappingId::LinearDim0 as i64;

macro_rules! map_to_units {
    ($($attr:ident)*) => {$(
        impl DeviceMappingAttrImpl for $attr {
            fn mapping_id(self, cx: &Context) -> i64 {
                self.id(cx) as i64
            }

            fn is_linear_mapping(self, cx: &Context) -> bool {
                self.mapping_id(cx) >= FIRST_LINEAR
            }

            fn relative_index(self, cx: &Context) -> i64 {
                self.mapping_id(cx) - if self.is_linear_mapping(cx) { FIRST_LINEAR } else { 0 }
            }
        }
    )*};
}

map_to_units! {
    GPUBlockMappingAttr GPUWarpgroupMappingAttr GPUWarpMappingAttr GPUThreadMappingAttr
    GPULaneMappingAttr
}

impl DeviceMappingAttrImpl for GPUMemorySpaceMappingAttr {
    fn mapping_id(self, cx: &Context) -> i64 {
        self.address_space(cx) as i64
    }
}

/// The memory that a buffer of this type is in, if it is named by an attribute of this dialect.
pub fn address_space(cx: &Context, buffer: Type) -> Option<AddressSpace> {
    Some(buffer.memory_space(cx)?.cast::<AddressSpaceAttr>(cx)?.value(cx))
}

/// `async [%a, %b]`, where either part may be missing.
impl AsyncDependenciesDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Option<Type>, Vec<Operand>)> {
        let (at, is_async) = (parser.location(), parser.eat("async"));
        if is_async && parser.named_result_count() == 0 {
            return Err(parser.error_at(at, "needs to be named when marked 'async'"));
        }
        let token = is_async.then(|| *AsyncTokenType::get(parser));
        Ok((token, parser.optional_list("[", "]", Parser::operand)?))
    }

    fn print(printer: &mut Printer, _: Op, token: Option<Type>, dependencies: &[Value]) {
        if token.is_some() {
            printer.text(if dependencies.is_empty() { "async" } else { "async " });
        }
        if !dependencies.is_empty() {
            printer.text("[").values(dependencies).text("]");
        }
    }
}

impl Verify for AllocOp {
    fn verify(self, cx: &Context) -> Verified {
        let buffer = self.memref(cx);
        ensure!(
            cx,
            self,
            self.dynamic_sizes(cx).len() == dynamic_count(shape_of(cx, buffer)),
            "dimension operand count does not equal memref dynamic dimension count"
        );
        ensure!(
            cx,
            self,
            symbol_count(cx, buffer.ty(cx))
                .is_none_or(|count| count == self.symbol_operands(cx).len()),
            "symbol operand count does not equal memref symbol count"
        );
        Ok(())
    }
}

impl Verify for MemcpyOp {
    fn verify(self, cx: &Context) -> Verified {
        let (from, to) = (self.src(cx), self.dst(cx));
        let has_same_elements = element_of(cx, from) == element_of(cx, to);
        ensure!(cx, self, has_same_elements, "arguments have incompatible element type");
        let fits = shaped::shapes_may_be_equal(shape_of(cx, from), shape_of(cx, to));
        ensure!(cx, self, fits, "arguments have incompatible shape");
        Ok(())
    }
}

impl Verify for DynamicSharedMemoryOp {
    fn verify(self, cx: &Context) -> Verified {
        let ty = self.result_memref(cx).ty(cx);
        ensure!(
            cx,
            self,
            address_space(cx, ty) == Some(AddressSpace::Workgroup),
            "address space must be address_space<workgroup>"
        );
        ensure!(
            cx,
            self,
            !ty.has_static_shape(cx),
            "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"
        );
        Ok(())
    }
}
