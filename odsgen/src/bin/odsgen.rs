//! The `odsgen` command.

// With the system's allocator, half of a run goes into allocating and into page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    odsgen::cli::main(std::env::args_os().skip(1))
}
