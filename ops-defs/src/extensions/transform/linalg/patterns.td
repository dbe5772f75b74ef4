// Sets of patterns for `transform.apply_patterns`.

def DecomposePackUnpackPatternsOp : PortedPatternsOp<"linalg.decompose_pack_unpack",
    "Spells packs and unpacks with unit outer dimensions as slices and transposes"> {
  let description = [{
    They apply where each packed dimension has one tile, as after tiling by 1. A pack with a padding
    value also gets a `tensor.pad`.

    ```mlir
    transform.apply_patterns to %target {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    ```
  }];
}
def DecomposePadPatternsOp : PortedPatternsOp<"linalg.decompose_pad", "Spells a pad as a fill and an insertion"> {
  let description = [{
    The padding is a `linalg.fill`, or a `tensor.generate` if it depends on the position.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    ```
  }];
}
def EraseUnnecessaryInputsPatternsOp : PortedPatternsOp<"linalg.erase_unnecessary_inputs",
    "Drops the inputs that a structured op can do without"> {
  let description = [{
    A `linalg.generic` loses an input that its body does not use, or that gives the same element as
    another operand. An input stays if it alone gives the size of a loop.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    ```
  }];
}
def FoldAddIntoDestPatternsOp : UpstreamPatternsOp<"linalg.fold_add_into_dest",
    "Lets a contraction accumulate onto what is added to its result">;
def FoldIntoPackAndUnpackPatternsOp : UpstreamPatternsOp<"tensor.fold_into_pack_and_unpack",
    "Merges pads, slices and transposes with the pack or unpack beside them">;
def FoldPackUnpackIntoEmptyPatternsOp : UpstreamPatternsOp<"linalg.fold_pack_unpack_into_empty",
    "Drops packs and unpacks of empty tensors"> {
  let arguments = (ins Flag<>:$fold_single_use_only);
}
def FoldUnitExtentDimsViaReshapesPatternsOp
    : PortedPatternsOp<"linalg.fold_unit_extent_dims_via_reshapes",
    "Removes dimensions of size 1, by reshaping operands"> {
  let description = [{
    A `linalg.generic` loses its loops that run once, and a `tensor.pad` the dimensions of size one
    that it does not pad. Their operands are collapsed, and their results expanded again.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    ```
  }];
}
def FoldUnitExtentDimsViaSlicesPatternsOp
    : PortedPatternsOp<"linalg.fold_unit_extent_dims_via_slices",
    "Removes dimensions of size 1, by slicing operands"> {
  let description = [{
    As `fold_unit_extent_dims_via_reshapes`, but each operand is reduced by a slice or a subview,
    and each result is inserted into its init.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    ```
  }];
}
def PadVectorizationPatternsOp : PortedPatternsOp<"linalg.pad_vectorization",
    "Merges pads with the vector transfers that use them"> {
  let description = [{
    A read of a padded tensor reads its source and pads by itself. The same goes for an insertion
    of one, and for a write to one whose padding is cut off again.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    ```
  }];
}
def TilingCanonicalizationPatternsOp : PortedPatternsOp<"linalg.tiling_canonicalization",
    "Tidies what tiling leaves behind"> {
  let description = [{
    The part of `transform.apply_patterns.canonicalization` that concerns index arithmetic, loops,
    slices, casts, pads and structured ops. Constant sizes go into the types of the tiles.

    ```mlir
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !transform.any_op
    ```
  }];
}
