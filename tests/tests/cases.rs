//! Runs each `.mlir` file under `cases`.

odsgen_runtime::test_folder!("cases", odsgen_tests::registry());
