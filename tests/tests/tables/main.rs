//! Queries the committed AMDGPU tables.

mod instructions_in_llc;
#[path = "../../fixtures/registers/laws.rs"]
mod laws;
mod meanings;
mod registers;
mod registers_in_llc;
mod rules;
mod subtargets;
