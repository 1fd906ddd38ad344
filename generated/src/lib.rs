//! AMDGPU tables.

pub mod features;
pub mod instructions;
pub mod registers;
