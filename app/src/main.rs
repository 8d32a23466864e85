//! The `greenroom` binary: the editor, and commands that need no display.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
