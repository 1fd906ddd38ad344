//! What the end-to-end tests and the `dev` example share.

pub mod agreement;
pub mod descriptions;
pub mod instructions;
pub mod legality;
pub mod shapes;
pub mod values;

/// The pages whose examples in Rust need the tables.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/backend.md")]
    struct Backend;
    #[doc = include_str!("../../docs/meanings.md")]
    struct Meanings;
    #[doc = include_str!("../../docs/registers.md")]
    struct Registers;
    #[doc = include_str!("../../docs/rules.md")]
    struct Rules;
}
