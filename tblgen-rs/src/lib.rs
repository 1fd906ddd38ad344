//! Compiles target descriptions into Rust tables.

#[allow(dead_code, unused_imports, unused_macros)]
mod emit;
#[allow(dead_code, unused_macros)]
mod prelude;
