//! AMDGPU tables.

pub mod banks;
pub mod combines;
pub mod expansions;
pub mod features;
pub mod functions;
pub mod hooks;
pub mod instructions;
pub mod legality;
pub mod registers;
pub mod selection;
