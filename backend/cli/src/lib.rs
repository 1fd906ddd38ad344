//! The `amdgpu-backend` command.
