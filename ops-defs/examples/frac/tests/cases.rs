//! Runs each `.mlir` file in `cases`. `BLESS=1 cargo test` writes the expected output.

odsgen_runtime::test_folder!("tests/cases", frac::registry());
