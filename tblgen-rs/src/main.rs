//! The `tblgen-rs` command.

fn main() -> std::process::ExitCode {
    tblgen_rs::cli::main()
}
