//! The `tblgen-rs` command.

/// The lint spends a sixth of its time in the system's allocator.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tblgen_rs::cli::main()
}
