//! The operators on blocks. The prelude's `blocks.td` documents each under its own name.

use super::{Datum, EvalError, Evaluator, Expr, Host, Operator, SymbolId};
use crate::{RegId, Ty};

/// The control flow around the root, for a [`Host`] whose values are `V`.
pub trait Blocks<V> {
    /// Where the root's block goes if `condition` is 0 and if it is 1, provided that it is read for
    /// nothing else.
    fn targets(&self, condition: V) -> Option<[SymbolId; 2]>;
    /// Whether control is never meant to get past the root.
    fn is_dead_end(&self) -> bool;
    /// Erases the branch that ends the root's block, and builds on in its place.
    fn drop_branch(&mut self) -> Result<(), EvalError>;
    /// Starts a new block at the place of building.
    fn cut(&mut self) -> SymbolId;
    /// Builds on after the root.
    fn pass_root(&mut self);
    /// Builds on in a new block at the end of the function.
    fn begin_aside(&mut self) -> SymbolId;
    /// Goes back to where it built before the last [`begin_aside`](Self::begin_aside) still open.
    fn end_aside(&mut self);
    /// What `register` holds when the function starts.
    fn live_in(&mut self, register: RegId, ty: Ty) -> Result<V, EvalError>;
}

impl<'a, H: Host> Evaluator<'a, '_, H> {
    pub(super) fn on_blocks(
        &mut self,
        operator: Operator,
        args: &[Datum<'a, H::Value>],
    ) -> Result<Datum<'a, H::Value>, EvalError> {
        let blocks = self.host.blocks()?;
        Ok(match (operator, args) {
            (Operator::DecidesBranch, &[Datum::Value(condition)]) => {
                Datum::Bool(blocks.targets(condition).is_some())
            }
            (Operator::TrueTarget | Operator::FalseTarget, &[Datum::Value(condition)]) => {
                let targets = blocks.targets(condition).ok_or(EvalError::OutOfRange(operator))?;
                Datum::Symbol(targets[usize::from(operator == Operator::TrueTarget)])
            }
            (Operator::IsDeadEnd, []) => Datum::Bool(blocks.is_dead_end()),
            (Operator::DropBranch, []) => blocks.drop_branch().map(|()| Datum::nothing())?,
            (Operator::CutBlock, []) => Datum::Symbol(blocks.cut()),
            (Operator::PastRoot, []) => {
                blocks.pass_root();
                Datum::nothing()
            }
            (Operator::LiveIn, &[Datum::Register(register), Datum::Type(ty)]) => {
                Datum::Value(blocks.live_in(register, ty)?)
            }
            _ => return Err(EvalError::NOT_A_VALUE),
        })
    }

    pub(super) fn aside(&mut self, steps: &Expr<'a>) -> Result<Datum<'a, H::Value>, EvalError> {
        let block = self.host.blocks()?.begin_aside();
        self.eval(steps)?;
        self.host.blocks()?.end_aside();
        Ok(Datum::Symbol(block))
    }
}
