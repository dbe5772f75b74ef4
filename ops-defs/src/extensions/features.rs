//! Tells users which Cargo feature would give them an op that this build lacks.

use odsgen_runtime::Registry;
use odsgen_runtime::text::AbsenceAdvice;

/// The transform ops whose names do not say which extension they are from, by how they start.
const EXCEPTIONS: &[(&str, &str)] = &[
    ("apply_patterns.arm_", "arm"),
    ("apply_patterns.tensor.fold_into_pack_and_unpack", "linalg"),
    ("loop.hoist_loop_invariant_subsets", "loops"),
    ("loop.", "scf"),
    ("match.structured", "linalg"),
    ("pdl_match", "pdl"),
    ("structured.", "linalg"),
    ("with_pdl_patterns", "pdl"),
];

/// What may stand before the name of the extension.
const GROUPS: &[&str] = &["apply_conversion_patterns", "apply_patterns", "type_conversion"];

pub(super) fn register(registry: &mut Registry) {
    registry.add_item(AbsenceAdvice(|name| advice(name, env!("FEATURES_SWITCHED_OFF"))));
}

fn advice(name: &str, switched_off: &str) -> Option<String> {
    let feature = feature_of(name)?;
    switched_off.split_whitespace().find(|&off| off == feature)?;
    Some(format!(
        "this tool was built without the feature `{feature}` of odsgen-ops; add it in Cargo.toml"
    ))
}

/// The feature that an op or a dialect of this name would belong to.
fn feature_of(name: &str) -> Option<String> {
    let Some(rest) = name.strip_prefix("transform.") else {
        return name.split('.').next().map(str::to_owned);
    };
    let extension = match EXCEPTIONS.iter().find(|(start, _)| rest.starts_with(start)) {
        Some((_, extension)) => extension,
        None => rest.split('.').find(|part| !GROUPS.contains(part))?,
    };
    Some(format!("transform-{}", extension.replace('_', "-")))
}

#[cfg(test)]
mod tests {
    use odsgen_runtime::driver;

    use super::*;

    #[cfg(feature = "extensions")]
    #[test]
    fn each_op_of_an_extension_leads_to_its_feature() {
        use crate::extensions::transform::*;
        let extensions = [
            ("affine", affine::register as fn(&mut Registry)),
            ("arm", arm::register),
            ("bufferization", bufferization::register),
            ("dlti", dlti::register),
            ("func", func::register),
            ("gpu", gpu::register),
            ("irdl", irdl::register),
            ("linalg", linalg::register),
            ("loops", loops::register),
            ("memref", memref::register),
            ("nvgpu", nvgpu::register),
            ("pdl", pdl::register),
            ("scf", scf::register),
            ("smt", smt::register),
            ("sparse-tensor", sparse_tensor::register),
            ("tensor", tensor::register),
            ("tune", tune::register),
            ("vector", vector::register),
            ("x86vector", x86vector::register),
            ("xegpu", xegpu::register),
        ];
        for (extension, register) in extensions {
            let mut registry = Registry::new();
            register(&mut registry);
            for op in registry.ops() {
                assert_eq!(feature_of(op.name), Some(format!("transform-{extension}")), "{op:?}");
            }
        }
    }

    #[test]
    fn the_error_names_a_feature_that_is_off_and_no_other() {
        let errors = |input: &str| {
            let mut registry = Registry::new();
            crate::extensions::transform::register(&mut registry);
            registry.add_item(AbsenceAdvice(|name| advice(name, "pdl tensor transform-scf")));
            driver::run(registry, [""; 0], input).stderr
        };
        for (input, feature) in [
            ("tensor.empty() : tensor<f32>", "`tensor`"),
            (r#""tensor.empty"() : () -> tensor<f32>"#, "`tensor`"),
            ("!alias = !pdl.operation", "`pdl`"),
            ("transform.loop.other", "`transform-scf`"),
            (r#""transform.loop.other"() : () -> ()"#, "`transform-scf`"),
        ] {
            assert!(errors(input).contains(&format!("the feature {feature}")), "{}", errors(input));
        }
        assert!(!errors("tosa.add").contains("feature"));
    }
}
