//! Generates the ops of each enabled feature.

use std::path::Path;

/// Each root file, with the feature that needs it; `""` if it is always needed. Its code is
/// included in the module that its folder names.
const DEFINITIONS: &[(&str, &str)] = &[
    ("", "src/transform/control/control.td"),
    ("", "src/transform/conversion/conversion_transforms.td"),
    ("", "src/transform/debug/debug.td"),
    ("", "src/transform/handles/handles.td"),
    ("", "src/transform/matching/matching.td"),
    ("", "src/transform/rewriting/rewriting.td"),
    ("transform-affine", "src/transform/affine/affine_transforms.td"),
    ("transform-arm", "src/transform/arm/arm_transforms.td"),
    ("transform-bufferization", "src/transform/bufferization/bufferization_transforms.td"),
    ("transform-dlti", "src/transform/dlti/dlti_transforms.td"),
    ("transform-func", "src/transform/func/func_transforms.td"),
    ("transform-gpu", "src/transform/gpu/gpu_transforms.td"),
    ("transform-irdl", "src/transform/irdl/irdl_transforms.td"),
    ("transform-linalg", "src/transform/linalg/linalg_transforms.td"),
    ("transform-loops", "src/transform/loops/loops_transforms.td"),
    ("transform-memref", "src/transform/memref/memref_transforms.td"),
    ("transform-nvgpu", "src/transform/nvgpu/nvgpu_transforms.td"),
    ("transform-pdl", "src/transform/pdl/pdl_transforms.td"),
    ("transform-scf", "src/transform/scf/scf_transforms.td"),
    ("transform-smt", "src/transform/smt/smt_transforms.td"),
    ("transform-sparse-tensor", "src/transform/sparse_tensor/sparse_tensor_transforms.td"),
    ("transform-tensor", "src/transform/tensor/tensor_transforms.td"),
    ("transform-tune", "src/transform/tune/tune.td"),
    ("transform-vector", "src/transform/vector/vector_transforms.td"),
    ("transform-x86vector", "src/transform/x86vector/x86vector_transforms.td"),
    ("transform-xegpu", "src/transform/xegpu/xegpu_transforms.td"),
    // A file that several roots include is generated with the first, so arith comes before those
    // that use its enums.
    ("arith", "src/arith/arith.td"),
    ("affine", "src/affine/affine.td"),
    ("cf", "src/cf/cf.td"),
    ("index", "src/index/index.td"),
    ("linalg", "src/linalg/linalg.td"),
    ("math", "src/math/math.td"),
    ("memref", "src/memref/memref.td"),
    ("pdl", "src/pdl/pdl.td"),
    ("func", "src/func/func.td"),
    ("scf", "src/scf/scf.td"),
    ("tensor", "src/tensor/tensor.td"),
];

/// The files of the prelude whose records other crates refer to: feature, file and module.
const PRELUDE: &[(&str, &str, &str)] = &[
    ("", "mlir/IR/BuiltinDialect.td", "crate::builtin::dialect"),
    ("", "mlir/IR/BuiltinOps.td", "crate::builtin"),
    ("", "mlir/Dialect/Transform/IR/TransformDialect.td", "crate::transform::dialect"),
    ("", "mlir/Dialect/Transform/IR/TransformAttrs.td", "crate::transform::attrs"),
    ("", "mlir/Dialect/Transform/IR/TransformTypes.td", "crate::transform::types"),
    ("pdl", "mlir/Dialect/PDL/IR/PDLDialect.td", "crate::pdl::dialect"),
    ("pdl", "mlir/Dialect/PDL/IR/PDLTypes.td", "crate::pdl::types"),
];

fn is_enabled(feature: &str) -> bool {
    feature.is_empty()
        || std::env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase().replace('-', "_")))
            .is_some()
}

fn module_of(file: &str) -> String {
    let folders = Path::new(file).parent().into_iter().flatten().skip(1);
    folders.fold("crate".to_owned(), |path, folder| format!("{path}::{}", folder.display()))
}

fn main() -> odsgen::Result<()> {
    let prelude = PRELUDE.iter().map(|&(feature, file, module)| (feature, file, module.to_owned()));
    let ours = DEFINITIONS.iter().map(|&(feature, file)| (feature, file, module_of(file)));
    let (mut config, mut roots) = (odsgen::Config::new().include_dir("src"), Vec::new());
    for (_, file, module) in prelude.chain(ours).filter(|(feature, ..)| is_enabled(feature)) {
        config = config.module(file, module);
        roots.push(file);
    }
    config.compile_all(roots)
}
