//! The `oware` binary.

fn main() -> std::process::ExitCode {
    oware_cli::run(std::env::args_os()).into()
}
