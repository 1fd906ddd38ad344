//! One step of the legalizer.
//!
//! The casts and merges that a change of type leaves around an instruction are not followed: they
//! cancel against their neighbours', and the signatures have each of them on its own anyway.

use tblgen_runtime::rules::{Action, EvalError};
use tblgen_runtime::{Trait, Ty};

use super::{Next, Stage, Step, Stop, banks, fault};
use crate::check::finding::Code;
use crate::check::shape::{Operand, Shape};

impl Step<'_, '_> {
    pub(super) fn legalize(&mut self) -> Result<Vec<Next>, Stop> {
        if self.cx.needs_no_step(self.shape.opcode) {
            return Ok(banks::mixes(self.cx, self.shape));
        }
        let (legality, name) = (self.cx.legality, self.name());
        // The legalizer extends a constant without asking the tables.
        if let ("G_ANYEXT" | "G_ZEXT" | "G_SEXT", &[result], [Operand::Constant(..)]) =
            (name, &self.shape.results[..], &self.shape.inputs[..])
        {
            let constant = Shape::new(self.cx.generic("G_CONSTANT"), result, &[Operand::Int(0)]);
            return Ok(vec![Next::same(Stage::Legalize, constant)]);
        }
        let preferred = legality.preferred(self.query).map_err(|error| self.undecided(error))?;
        let rewritten = self.rewrite(Stage::Legalize, &preferred);
        self.cause.preferred = preferred;
        if let Some(built) = rewritten? {
            return Ok(built);
        }
        let decision = legality.decide(self.query).map_err(|error| self.undecided(error))?;
        let Some(decision) = decision else {
            return Err(fault(Code::LegalityGap, format!("no legality step covers this `{name}`")));
        };
        self.cause.row = Some((&decision).into());
        let changed = match decision.action {
            Action::Legal => return Ok(banks::mixes(self.cx, self.shape)),
            Action::Unsupported(reason) => return Err(Stop::Hole(reason.to_owned())),
            Action::Expand(rules) => {
                self.cause.offered = rules;
                let text = || format!("none of this step's rules matches this `{name}`");
                return (self.rewrite(Stage::Legalize, rules)?)
                    .ok_or_else(|| fault(Code::LegalityGap, text()));
            }
            Action::Widen { index, to } => Ok(vec![self.retyped(index, to)]),
            Action::Narrow { index, to } => self.narrowed(index, to),
            Action::Bitcast { index, to } => self.cast(index, to),
            Action::MoreElements { index, to } => self.resized(index, |_| vec![to.element_count()]),
            Action::FewerElements { index, to } => self.resized(index, |count| {
                let lengths = [to.element_count(), count % to.element_count()];
                lengths.into_iter().filter(|&length| length > 0).collect()
            }),
            _ => Err("its action is not known".to_owned()),
        };
        let changed = changed.map_err(|reason| {
            fault(Code::LegalityGap, format!("this step cannot change this `{name}`: {reason}"))
        })?;
        Ok(changed.into_iter().map(|shape| Next::same(Stage::Legalize, shape)).collect())
    }

    pub(super) fn recheck(&mut self) -> Result<Vec<Next>, Stop> {
        let decision =
            self.cx.legality.decide(self.query).map_err(|error| self.undecided(error))?;
        if self.cx.needs_no_step(self.shape.opcode)
            || decision.is_some_and(|d| d.action == Action::Legal)
        {
            return Ok(banks::mixes(self.cx, self.shape));
        }
        let text = format!("it builds a `{}` that is not legal, after legalization", self.name());
        Err(fault(Code::IllegalResult, text))
    }

    fn undecided(&self, error: EvalError) -> Stop {
        let text = format!("the legality of this `{}` cannot be decided: {error}", self.name());
        fault(Code::LegalityGap, text)
    }

    fn type_at(&self, index: u8) -> Ty {
        self.query.types[usize::from(index)]
    }

    /// The instruction with another type at `index`, and nothing known of its inputs.
    fn retyped(&self, index: u8, to: Ty) -> Shape {
        let mut shape = self.shape.clone();
        shape.indexed(self.cx).filter(|each| each.0 == Some(index)).for_each(|each| each.1.ty = to);
        shape
    }

    fn narrowed(&self, index: u8, to: Ty) -> Result<Vec<Shape>, String> {
        let from = self.type_at(index);
        let is_even = from.size().is_multiple_of(to.size());
        let pieces = is_even.then(|| vec![self.retyped(index, to)]);
        pieces.ok_or_else(|| format!("{from} is not a whole number of {to}"))
    }

    fn cast(&self, index: u8, to: Ty) -> Result<Vec<Shape>, String> {
        let is_elementwise = self.cx.info(self.shape.opcode).has(Trait::Elementwise);
        let mut shape = self.retyped(index, to);
        if is_elementwise
            && shape.indexed(self.cx).any(|v| v.0 != Some(index) && v.1.ty.is_vector())
        {
            return Err("it has a vector of another type".to_owned());
        }
        if let Some(access) = &mut shape.access {
            if access.ty.size() != to.size() {
                return Err("its access has another size than its value".to_owned());
            }
            access.ty = to;
        }
        Ok(vec![shape])
    }

    /// The instruction on vectors of each length that `lengths` makes of the one at `index`.
    fn resized(&self, index: u8, lengths: impl Fn(u16) -> Vec<u16>) -> Result<Vec<Shape>, String> {
        let count = self.type_at(index).element_count();
        let is_elementwise = self.cx.info(self.shape.opcode).has(Trait::Elementwise)
            || matches!(self.name(), "G_PHI" | "G_IMPLICIT_DEF");
        if !is_elementwise
            || self.shape.results.iter().any(|result| result.ty.element_count() != count)
            || self.shape.used().any(|input| ![1, count].contains(&input.ty.element_count()))
        {
            return Err("it does not work element by element".to_owned());
        }
        let with_length = |length| {
            let mut shape = self.shape.clone();
            let vectors = shape.indexed(self.cx).filter(|each| each.1.ty.is_vector());
            vectors.for_each(|(_, value)| value.ty = Ty::vector(length, value.ty));
            shape
        };
        Ok(lengths(count).into_iter().map(with_length).collect())
    }
}
