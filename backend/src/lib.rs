//! A thin AMDGPU backend that runs on generated tables.
