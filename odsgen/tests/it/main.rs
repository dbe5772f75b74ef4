//! The tests of the generator, in one binary.

mod definition_errors;
mod generation;
mod language;
