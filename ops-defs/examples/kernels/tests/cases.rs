//! Runs each `.mlir` file in `cases`, and checks that no step changes what its payload computes.
//! `BLESS=1 cargo test` writes the expected output.

odsgen_runtime::test_folder!(
    "tests/cases",
    odsgen_runtime::evaluate::checking(kernels::registry())
);
