//! The tests of the generator, in one binary.

mod commands;
mod definition_errors;
mod generation;
mod language;
mod migration;
