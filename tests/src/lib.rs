//! What the end-to-end tests share.

pub mod extension;
pub mod rules;

/// Everything that ships, and the test extension.
pub fn registry() -> odsgen_runtime::Registry {
    let mut registry = odsgen_ops::registry();
    extension::register(&mut registry);
    extension::register_constraints(&mut registry);
    rules::register(&mut registry);
    registry
}
