//! AMDGPU tables.

pub mod instructions;
