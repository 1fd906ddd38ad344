//! Bank assignment. Instructions are taken inputs first, so a rule can ask where its inputs are.

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::RegBankId;
use tblgen_runtime::rules::BankAction;

use crate::analysis::{Uniformity, remove_dead_code};
use crate::combine::combine_one;
use crate::engine;
use crate::mir::{Builder, Constraint, Function, InstId, Operand, Position, VReg};
use crate::pass::PassError;
use crate::target::Subtarget;

pub(crate) fn assign(f: &mut Function, subtarget: &Subtarget) -> Result<(), PassError> {
    remove_dead_code(f);
    let mut uniformity = Uniformity::of(f);
    engine::walk(f, |f, inst| {
        let mark = f.mark();
        let rewritten = combine_one(f, subtarget, subtarget.tables.during_banks, inst)?
            || (needs_banks(f, inst) && map_or_lower(f, subtarget, &uniformity, inst)?);
        uniformity.update(f, mark);
        Ok(rewritten)
    })
}

/// A pseudo-instruction takes any bank, so it needs a rule only if its result has no place yet.
fn needs_banks(f: &Function, inst: InstId) -> bool {
    let is_open = |vreg| f.constraint(vreg) == Constraint::None;
    let is_pseudo = matches!(f.opcode(inst), Some(Opcode::COPY | Opcode::IMPLICIT_DEF));
    f.is_generic(inst) || (is_pseudo && f.defined(inst).any(is_open))
}

/// Applies the first bank rule that covers `inst`, and tells whether that replaced it.
fn map_or_lower(
    f: &mut Function,
    subtarget: &Subtarget,
    uniformity: &Uniformity,
    inst: InstId,
) -> Result<bool, PassError> {
    let fail = |reason: String| PassError::new(inst, reason);
    let Some(name) = f.operation(inst).map(|operation| operation.info().name) else {
        return Err(fail(format!("`{}` is not described", f.operation_name(inst))));
    };
    if f.used(inst).any(|vreg| f.bank(vreg).is_none()) {
        return Err(fail(format!("an input of this `{name}` is in no bank")));
    }
    let uniform = match f.defs(inst) {
        [] => !f.used(inst).any(|vreg| uniformity.is_divergent(vreg)),
        _ => !f.defined(inst).any(|vreg| uniformity.is_divergent(vreg)),
    };
    let case = if uniform { "uniform" } else { "divergent" };
    let decision = engine::with_query(f, subtarget, inst, |query| {
        subtarget.tables.banks.decide(&query.uniform(uniform))
    });
    let decision = decision
        .map_err(|error| fail(format!("the banks of `{name}` cannot be decided: {error}")))?
        .ok_or_else(|| fail(format!("no bank rule covers this {case} `{name}`")))?;
    match decision.action {
        BankAction::Map(defs, uses) => {
            place(f, inst, defs, uses);
            Ok(false)
        }
        BankAction::Place(defs, uses) => {
            let uses: Vec<_> = uses.iter().map(|place| place.bank()).collect();
            place(f, inst, defs, &uses);
            Ok(false)
        }
        BankAction::Lower(rules) if engine::rewrite(f, subtarget, inst, rules)? => Ok(true),
        _ => {
            let (table, rule) = (decision.table, decision.step + 1);
            Err(fail(format!("`{name}` stops at rule {rule} of {table}: no lowering matches")))
        }
    }
}

/// Gives the operands of `inst` these banks, copying the values that are bound to others.
fn place(f: &mut Function, inst: InstId, defs: &[RegBankId], uses: &[RegBankId]) {
    let def_count = f.defs(inst).len();
    let operands =
        f.operands(inst).iter().enumerate().filter(|(_, operand)| !operand.is_implicit());
    let values: SmallVec<[(usize, VReg); 8]> =
        operands.filter_map(|(position, operand)| Some((position, operand.vreg()?))).collect();
    let (results, inputs) = values.split_at(values.partition_point(|value| value.0 < def_count));
    let origin = f.origin(inst);
    for (&(position, result), bank) in results.iter().zip(with_last_repeated(defs)) {
        if f.constraint(result) == Constraint::None {
            f.set_constraint(result, bank.into());
        } else if f.bank(result) != Some(bank) {
            let placed = f.new_vreg_in(f.ty(result), bank.into());
            f.set_operand(inst, position, Operand::def(placed));
            Builder::at(f, Position::After(inst), origin).define(
                Opcode::COPY,
                &[result],
                &[placed],
            );
        }
    }
    if !f.is_generic(inst) {
        return;
    }
    for (&(position, input), bank) in inputs.iter().zip(with_last_repeated(uses)) {
        if f.bank(input) != Some(bank) {
            let placed = f.new_vreg_in(f.ty(input), bank.into());
            Builder::before(f, inst).define(Opcode::COPY, &[placed], &[input]);
            f.set_operand(inst, position, Operand::using(placed));
        }
    }
}

fn with_last_repeated(banks: &[RegBankId]) -> impl Iterator<Item = RegBankId> {
    banks.iter().chain(banks.last().into_iter().cycle()).copied()
}
