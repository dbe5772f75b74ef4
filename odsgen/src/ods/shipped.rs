//! What `odsgen-ops` generates, so that other crates refer to it instead.

use std::path::Path;

/// The interfaces of the namespace `mlir` that `odsgen_ops::interfaces` has.
const INTERFACES: &[&str] = &[
    "DeviceMappingAttrInterface",
    "InParallelOpInterface",
    "IndexingMapOpInterface",
    "MemorySpaceCastOpInterface",
    "OffsetSizeAndStrideOpInterface",
    "ParallelCombiningOpInterface",
    "PartialReductionOpInterface",
    "RegionBranchOpInterface",
    "RegionBranchTerminatorOpInterface",
    "ReifyRankedShapedTypeOpInterface",
    "SelectLikeOpInterface",
    "ShapedDimOpInterface",
    "SubsetExtractionOpInterface",
    "SubsetInsertionOpInterface",
    "SubsetOpInterface",
    "TilingInterface",
    "ValueBoundsOpInterface",
    "ViewLikeOpInterface",
    "WeightedBranchOpInterface",
    "WeightedRegionBranchOpInterface",
];

/// The path of the struct for one of MLIR's interfaces, if it is shipped.
pub(super) fn interface(namespace: &str, name: &str) -> Option<String> {
    let is_shipped = namespace == "mlir" && INTERFACES.contains(&name);
    is_shipped.then(|| format!("::odsgen_ops::interfaces::{name}"))
}

/// Which parts of `odsgen-ops` the generated code can refer to.
#[derive(Clone, Debug, Default)]
pub(crate) enum Availability {
    /// The crate does not depend on it.
    Absent,
    /// The crate is `odsgen-ops`.
    Itself,
    Features(Vec<String>),
    /// Outside a build script, nothing says.
    #[default]
    Assumed,
}

impl Availability {
    pub fn has_interfaces(&self) -> bool {
        !matches!(self, Availability::Absent)
    }

    fn has(&self, feature: &str) -> bool {
        match self {
            Availability::Absent | Availability::Itself => false,
            Availability::Features(all) => {
                feature.is_empty() || all.iter().any(|own| own == feature)
            }
            Availability::Assumed => true,
        }
    }
}

/// Files of MLIR whose definitions `odsgen-ops` has.
pub(super) struct Folder {
    /// Below `mlir/Dialect`.
    path: &'static str,
    feature: &'static str,
    /// The classes that it generates, and the module below `odsgen_ops` that has them.
    module: &'static str,
    classes: &'static str,
}

const fn dialect(path: &'static str, name: &'static str, classes: &'static str) -> Folder {
    Folder { path, feature: name, module: name, classes }
}

const FOLDERS: &[Folder] = &[
    dialect("Affine/IR", "affine", ""),
    dialect(
        "Arith/IR",
        "arith",
        "AtomicRMWKind CmpFPredicate CmpIPredicate FastMathFlags FastMathFlagsAttr \
         IntegerOverflowFlags IntegerOverflowFlagsAttr RoundingMode",
    ),
    dialect("ControlFlow/IR", "cf", ""),
    dialect("Func/IR", "func", ""),
    dialect("Index/IR", "index", "IndexCmpPredicate IndexCmpPredicateAttr"),
    dialect(
        "Linalg/IR",
        "linalg",
        "BinaryFn BinaryFnAttr ContractionOpInterface ConvolutionOpInterface ElementwiseKind \
         ElementwiseKindAttr FillOpInterface IteratorTypeAttr LinalgOp TernaryFn TernaryFnAttr \
         TypeFn TypeFnAttr UnaryFn UnaryFnAttr WinogradConv2DFmr",
    ),
    dialect("Math/IR", "math", ""),
    dialect("MemRef/IR", "memref", ""),
    dialect("SCF/IR", "scf", ""),
    dialect("Tensor/IR", "tensor", ""),
    dialect("Utils/StructuredOpsUtils.td", "linalg", "IteratorType"),
    Folder {
        path: "Bufferization/IR/BufferizationEnums.td",
        feature: "transform-bufferization",
        module: "transform::bufferization",
        classes: "LayoutMapOption",
    },
    Folder {
        path: "Linalg/TransformOps/LinalgTransformEnums.td",
        feature: "",
        module: "transform",
        classes: "MatchInterfaceEnum TransposeMatmulInput",
    },
];

impl Folder {
    /// The one that `file` lies in, if its feature is enabled.
    pub fn of(file: &Path, available: &Availability) -> Option<&'static Folder> {
        let holds = |folder: &&Folder| {
            let path = Path::new("mlir/Dialect").join(folder.path);
            file.ancestors().any(|ancestor| ancestor.ends_with(&path))
        };
        FOLDERS.iter().find(holds).filter(|folder| available.has(folder.feature))
    }

    /// Whether the two stand or fall together, as the files of one dialect do.
    pub fn goes_with(&self, other: &Folder) -> bool {
        self.module == other.module
    }

    /// The module that has the item for a C++ class, if it is shipped.
    pub fn module_of(&self, class: &str) -> Option<String> {
        let is_shipped = self.classes.split_whitespace().any(|own| own == class);
        is_shipped.then(|| format!("::odsgen_ops::{}", self.module))
    }
}

/// Whether `odsgen-ops` defines this dialect under its default features.
#[cfg(feature = "cli")]
pub(crate) fn is_dialect(name: &str) -> bool {
    name == "pdl" || FOLDERS.iter().any(|folder| folder.module == name && folder.feature == name)
}

/// The ops that transforms most often apply to.
const TARGETS: &str = "affine::AffineForOp func::CallOp func::FuncOp linalg::FillOp \
    linalg::GenericOp linalg::LinalgOp linalg::MatmulOp linalg::PackOp linalg::UnPackOp \
    memref::AllocOp memref::AllocaOp scf::ForOp scf::ForallOp scf::IfOp scf::ParallelOp \
    scf::WhileOp tensor::EmptyOp tensor::ExtractSliceOp tensor::InsertSliceOp tensor::PadOp";

/// The path of the struct for the C++ class of an op or of an op interface, if it is known.
pub(super) fn target(class: &str) -> Option<String> {
    let class = class.trim_start_matches("::").trim_start_matches("mlir::");
    if let Some(known) = TARGETS.split_whitespace().find(|known| *known == class) {
        return Some(format!("odsgen_ops::{known}"));
    }
    let in_runtime = super::hooks::of_interface(class).filter(|known| known.is_op_interface());
    match in_runtime {
        Some(_) => Some(format!("odsgen_runtime::interfaces::{class}")),
        None => Some(interface("mlir", class)?.trim_start_matches("::").to_owned()),
    }
}
