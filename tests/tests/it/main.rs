//! End-to-end tests that need more than a file of `cases`.

mod behaviour;
mod building;
mod conversion;
mod coverage;
mod defined_passes;
mod descriptions;
mod dialect_interfaces;
mod habits;
mod inlining;
mod layers;
mod limits;
mod long_inputs;
mod manual;
mod markdown;
mod mistakes;
mod patterns;
mod random_programs;
mod random_scripts;
mod shipped_interfaces;
mod structured;
mod symbol_index;
mod threads;
mod toolbox;
mod trace;
mod upstream;
