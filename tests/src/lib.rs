//! What the end-to-end tests and the `dev` example share.

pub mod agreement;
pub mod descriptions;
pub mod instructions;
pub mod legality;
pub mod shapes;
pub mod values;
