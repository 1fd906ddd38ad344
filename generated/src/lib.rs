//! AMDGPU tables.
