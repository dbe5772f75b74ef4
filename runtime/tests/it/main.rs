//! Tests of the runtime on its own, with no dialect.

mod driver;
mod indexes;
mod listener;
mod text;
