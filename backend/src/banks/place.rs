//! Bringing the operands of one instruction to where its bank rule wants them.

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::RegBankId;
use tblgen_runtime::rules::{self, Datum, Place};

use super::{Assigner, masks};
use crate::analysis::is_uniform_bank;
use crate::mir::{Builder, Constraint, Function, InstId, Operand, Position, VReg};
use crate::pass::PassError;
use crate::target::REGISTERS;
use crate::{amdgpu, engine};

/// An operand's position and its register.
type Slot = (usize, VReg);

impl Assigner<'_> {
    /// Copies the values that are bound to other banks, and tells whether it had to build a loop.
    pub(super) fn place<'r>(
        &self,
        f: &mut Function,
        inst: InstId,
        defs: &[RegBankId],
        uses: impl Iterator<Item = Place<'r>>,
    ) -> Result<bool, PassError> {
        let def_count = f.defs(inst).len();
        let mut values = SmallVec::<[Slot; 8]>::new();
        for (position, operand) in f.operands(inst).iter().enumerate() {
            if let Some(value) = operand.vreg().filter(|_| !operand.is_implicit()) {
                values.push((position, value));
            }
        }
        let (results, inputs) = values.split_at(values.partition_point(|slot| slot.0 < def_count));
        for (&result, bank) in results.iter().zip(with_last_repeated(defs.iter().copied())) {
            place_result(f, inst, result, bank);
        }
        if !f.is_generic(inst) {
            return Ok(false);
        }

        let (mut looped, mut build_loop) = (SmallVec::<[Slot; 4]>::new(), None);
        for (&(position, input), place) in inputs.iter().zip(with_last_repeated(uses)) {
            let bank = place.bank();
            let loses_lanes = is_uniform_bank(bank) && self.uniformity.is_divergent(input);
            match place {
                _ if is_in(f, input, bank) => {}
                Place::Looped(_, build) if loses_lanes => {
                    looped.push((position, input));
                    build_loop = Some(build);
                }
                Place::Bank(_) if loses_lanes => {
                    let (input, bank) = (f.show(input), REGISTERS.bank(bank).name);
                    let reason = format!("`{input}` is divergent, but must be in the bank {bank}");
                    return Err(PassError::new(inst, reason));
                }
                _ => {
                    let placed = copy_to(&mut Builder::before(f, inst), input, bank);
                    f.set_operand(inst, position, Operand::using(placed));
                }
            }
        }
        build_loop.map_or(Ok(false), |build| self.loop_over(f, inst, &looped, build).map(|()| true))
    }

    /// Puts `inst` in one loop over the values of all of `inputs`.
    fn loop_over(
        &self,
        f: &mut Function,
        inst: InstId,
        inputs: &[Slot],
        build: &rules::Function<'_>,
    ) -> Result<(), PassError> {
        let mut distinct: Vec<_> = inputs.iter().map(|slot| slot.1).collect();
        distinct.sort();
        distinct.dedup();
        let (first, last) = amdgpu::call_sequence(f, inst).unwrap_or((inst, inst));
        let site = engine::Site { root: inst, position: Position::Before(first), last };
        let (list, known) = (distinct.iter().copied().map(Datum::Value).collect(), f.vregs().len());
        let scalars = engine::call(f, self.subtarget, site, build, [Datum::List(list)])?;
        masks::adopt(f, known);
        for &(position, input) in inputs {
            let scalar =
                distinct.binary_search(&input).ok().and_then(|at| scalars.get(at).copied());
            let scalar = scalar.filter(|&scalar| f.ty(scalar) == f.ty(input)).ok_or_else(|| {
                PassError::new(inst, format!("{} yields no value like each input", build.name))
            })?;
            f.set_operand(inst, position, Operand::using(scalar));
        }
        Ok(())
    }
}

fn place_result(f: &mut Function, inst: InstId, (position, result): Slot, bank: RegBankId) {
    if f.constraint(result) == Constraint::None {
        f.set_constraint(result, bank.into());
    } else if !is_in(f, result, bank) {
        let (placed, origin) = (f.new_vreg_in(f.ty(result), bank.into()), f.origin(inst));
        f.set_operand(inst, position, Operand::def(placed));
        Builder::at(f, Position::After(inst), origin).define(Opcode::COPY, &[result], &[placed]);
    }
}

/// Selection can only copy a register whose class it does not know.
fn is_in(f: &Function, value: VReg, bank: RegBankId) -> bool {
    f.bank(value) == Some(bank) && !matches!(f.constraint(value), Constraint::Unknown(_))
}

/// `value`, or a copy of it, in `bank`.
pub(super) fn copy_to(builder: &mut Builder<'_>, value: VReg, bank: RegBankId) -> VReg {
    if is_in(builder.f, value, bank) {
        return value;
    }
    let copy = builder.f.new_vreg_in(builder.f.ty(value), bank.into());
    builder.define(Opcode::COPY, &[copy], &[value]);
    copy
}

fn with_last_repeated<T: Copy>(mut items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut last = None;
    std::iter::from_fn(move || {
        last = items.next().or(last);
        last
    })
}
