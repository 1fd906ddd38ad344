//! What rules ask of the backend because the description language cannot say it.

use tblgen_runtime::RegId;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::Datum;
use tblgen_runtime::rules::EvalError;
use tblgen_runtime::rules::HookId;

/// A method for each hook of the description.
pub trait Hooks {
    /// A value of the program.
    type Value: Copy;

    /// The bits of its register that hold the argument of this name.
    fn argument_mask(&mut self, name: &str) -> Result<i128, EvalError>;

    /// The register that the function's argument information lists under this name.
    fn argument_register(&mut self, name: &str) -> Result<RegId, EvalError>;

    /// What the register holds when the function starts.
    ///
    /// It may build `COPY`.
    fn live_in(&mut self, register: RegId, ty: Ty) -> Result<Self::Value, EvalError>;
}

/// How the tables refer to `ArgumentMask`.
pub const ARGUMENT_MASK: HookId = HookId::new(0);

/// How the tables refer to `ArgumentRegister`.
pub const ARGUMENT_REGISTER: HookId = HookId::new(1);

/// How the tables refer to `LiveIn`.
pub const LIVE_IN: HookId = HookId::new(2);

/// Calls the method of `hooks` that the tables refer to as `hook`.
pub fn call<'a, H: Hooks>(
    hooks: &mut H,
    hook: HookId,
    args: &[Datum<'a, H::Value>],
) -> Result<Datum<'a, H::Value>, EvalError> {
    match (hook.index(), args) {
        (0, &[Datum::Text(a)]) => {
            let result = hooks.argument_mask(a)?;
            Ok(Datum::Int(result))
        }
        (1, &[Datum::Text(a)]) => {
            let result = hooks.argument_register(a)?;
            Ok(Datum::Register(result))
        }
        (2, &[Datum::Register(a), Datum::Type(b)]) => {
            let result = hooks.live_in(a, b)?;
            Ok(Datum::Value(result))
        }
        _ => Err(EvalError::Malformed),
    }
}
