//! Compiles target descriptions into Rust tables.
