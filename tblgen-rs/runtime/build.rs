//! Tells the build script of tblgen-rs where these sources are, so that it can embed them.

fn main() {
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo names the package's folder");
    println!("cargo::metadata=folder={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
