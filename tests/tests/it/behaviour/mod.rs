//! The evaluator as a library, `--check-behaviour`, and our own transforms held to account by it.

mod checking;
mod kernels;
mod library;
mod programs;
mod properties;
mod scalars_and_control;
mod schedules;
mod shaped;
mod vectors;
