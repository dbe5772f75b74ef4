//! End-to-end tests that need more than a file of `cases`.

mod trace;
