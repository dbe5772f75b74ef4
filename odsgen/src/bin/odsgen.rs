//! The `odsgen` command.

fn main() -> std::process::ExitCode {
    odsgen::cli::main(std::env::args_os().skip(1))
}
