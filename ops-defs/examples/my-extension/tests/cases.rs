//! Runs each `.mlir` file beside this one. `BLESS=1 cargo test` writes the expected output.

odsgen_runtime::test_folder!("tests/cases", my_extension::registry());
