//! Facts about a function's values.

mod control_flow;
mod dead_code;
mod known_bits;
#[cfg(test)]
mod tests;
mod uniformity;

pub(crate) use {
    control_flow::ControlFlow,
    dead_code::{erase_with_dead_inputs, is_dead, remove_dead_code},
    known_bits::{KnownBits, known_bits, sign_bits},
    uniformity::{Uniformity, depends_on_edge, is_condition, is_scalar_register, is_uniform_bank},
};
