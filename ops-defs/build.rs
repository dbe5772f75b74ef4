//! Generates the ops of each enabled feature.

use std::path::Path;

/// Each root file, with the feature that needs it; `""` if it is always needed. Its code is
/// included in the module that its folder names.
const DEFINITIONS: &[(&str, &str)] = &[
    ("", "src/extensions/passes/passes.td"),
    ("", "src/extensions/transform/control/control.td"),
    ("", "src/extensions/transform/conversion/conversion_transforms.td"),
    ("", "src/extensions/transform/debug/debug.td"),
    ("", "src/extensions/transform/handles/handles.td"),
    ("", "src/extensions/transform/matching/matching.td"),
    ("", "src/extensions/transform/rewriting/rewriting.td"),
    ("transform-affine", "src/extensions/transform/affine/affine_transforms.td"),
    ("transform-arm", "src/extensions/transform/arm/arm_transforms.td"),
    (
        "transform-bufferization",
        "src/extensions/transform/bufferization/bufferization_transforms.td",
    ),
    ("transform-dlti", "src/extensions/transform/dlti/dlti_transforms.td"),
    ("transform-func", "src/extensions/transform/func/func_transforms.td"),
    ("transform-gpu", "src/extensions/transform/gpu/gpu_transforms.td"),
    ("transform-irdl", "src/extensions/transform/irdl/irdl_transforms.td"),
    ("transform-linalg", "src/extensions/transform/linalg/linalg_transforms.td"),
    ("transform-loops", "src/extensions/transform/loops/loops_transforms.td"),
    ("transform-memref", "src/extensions/transform/memref/memref_transforms.td"),
    ("transform-nvgpu", "src/extensions/transform/nvgpu/nvgpu_transforms.td"),
    ("transform-pdl", "src/extensions/transform/pdl/pdl_transforms.td"),
    ("transform-scf", "src/extensions/transform/scf/scf_transforms.td"),
    ("transform-smt", "src/extensions/transform/smt/smt_transforms.td"),
    (
        "transform-sparse-tensor",
        "src/extensions/transform/sparse_tensor/sparse_tensor_transforms.td",
    ),
    ("transform-tensor", "src/extensions/transform/tensor/tensor_transforms.td"),
    ("transform-tune", "src/extensions/transform/tune/tune.td"),
    ("transform-vector", "src/extensions/transform/vector/vector_transforms.td"),
    ("transform-x86vector", "src/extensions/transform/x86vector/x86vector_transforms.td"),
    ("transform-xegpu", "src/extensions/transform/xegpu/xegpu_transforms.td"),
    // A file that several roots include is generated with the first, so arith comes before those
    // that use its enums.
    ("arith", "src/dialects/arith/arith.td"),
    ("affine", "src/dialects/affine/affine.td"),
    ("bufferization", "src/dialects/bufferization/bufferization.td"),
    ("cf", "src/dialects/cf/cf.td"),
    ("gpu", "src/dialects/gpu/gpu.td"),
    ("index", "src/dialects/index/index.td"),
    ("linalg", "src/dialects/linalg/linalg.td"),
    ("math", "src/dialects/math/math.td"),
    ("memref", "src/dialects/memref/memref.td"),
    ("pdl", "src/dialects/pdl/pdl.td"),
    ("func", "src/dialects/func/func.td"),
    ("scf", "src/dialects/scf/scf.td"),
    ("smt", "src/dialects/smt/smt.td"),
    ("tensor", "src/dialects/tensor/tensor.td"),
    ("ub", "src/dialects/ub/ub.td"),
    ("vector", "src/dialects/vector/vector.td"),
];

/// The files of the prelude whose records other crates refer to: feature, file and module.
const PRELUDE: &[(&str, &str, &str)] = &[
    ("", "mlir/IR/BuiltinDialect.td", "crate::dialects::builtin::dialect"),
    ("", "mlir/IR/BuiltinOps.td", "crate::dialects::builtin"),
    ("", "mlir/Dialect/Transform/IR/TransformDialect.td", "crate::extensions::transform::dialect"),
    ("", "mlir/Dialect/Transform/IR/TransformAttrs.td", "crate::extensions::transform::attrs"),
    ("", "mlir/Dialect/Transform/IR/TransformTypes.td", "crate::extensions::transform::types"),
    ("pdl", "mlir/Dialect/PDL/IR/PDLDialect.td", "crate::dialects::pdl::dialect"),
    ("pdl", "mlir/Dialect/PDL/IR/PDLTypes.td", "crate::dialects::pdl::types"),
];

/// The files of `src/interfaces`, each of which is a module there. A definition that lists one of
/// their interfaces is tied to it by the list in the generator's `ods/shipped.rs`.
const INTERFACES: &[&str] = &["bounds", "tiling", "control_flow", "loop_nests", "subsets", "views"];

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
        roots.push(file.to_owned());
    }
    for name in INTERFACES {
        let file = format!("src/interfaces/{name}.td");
        config = config.module(&file, "crate::interfaces");
        roots.push(file);
    }
    let features = DEFINITIONS.iter().map(|&(feature, _)| feature);
    let switched_off: Vec<_> = features.filter(|feature| !is_enabled(feature)).collect();
    println!("cargo::rustc-env=FEATURES_SWITCHED_OFF={}", switched_off.join(" "));
    // The traits are markers that Rust code asks for, and the C++ only names a default dialect.
    let config = config.allow("native-traits").allow("class-code");
    config.edition(odsgen::Edition::V2).python(is_enabled("python")).compile_all(roots)
}
