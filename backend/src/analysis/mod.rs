//! Facts about a function's values.

mod dead_code;
mod known_bits;
#[cfg(test)]
mod tests;
mod uniformity;

pub(crate) use {
    dead_code::{erase_with_dead_inputs, is_dead, remove_dead_code},
    known_bits::{known_bits, sign_bits},
    uniformity::Uniformity,
};
