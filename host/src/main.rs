//! The `cuelight` command.

fn main() -> std::process::ExitCode {
    cuelight::cli::main(&cuelight::App::plain())
}
