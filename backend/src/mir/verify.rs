//! The checks that let passes rely on the shape of their input.

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::{OperandInfo, OperandKind, Ty};

use super::{Builder, Constraint, Function, InstId, Operand, RegOperand, VReg, shapes};
use crate::pass::PassError;

/// Checks that `f` is in SSA form, and that its generic instructions fit their descriptions.
pub(crate) fn verify(f: &Function) -> Result<(), PassError> {
    let mut defined = vec![false; f.vregs().len()];
    for inst in f.all_insts() {
        registers(f, inst, &mut defined)
            .and_then(|()| operands(f, inst))
            .and_then(|()| shapes::check(f, inst))
            .map_err(|reason| PassError::new(inst, reason))?;
    }
    acyclic(f)
}

/// LLVM lets an instruction read a value that its block defines only there or later. No path from
/// the entry has defined it by then, so it reads an undefined value, and this makes that explicit.
pub(crate) fn undefine_early_reads(f: &mut Function) {
    let mut defined = vec![false; f.vregs().len()];
    for inst in f.insts_of(f.blocks()) {
        let reads_in_place = !f.is_phi(inst) && !f.is_debug(inst);
        for position in (f.defs(inst).len()..f.operands(inst).len()).filter(|_| reads_in_place) {
            if let operand @ Operand::Reg(read) = f.operands(inst)[position]
                && let Some(vreg) = operand.vreg().filter(|_| !operand.is_def())
                && !defined[vreg.index()]
                && f.def(vreg).is_some_and(|def| f.block_of(def) == f.block_of(inst))
                && f.ty(vreg).is_some()
            {
                let undefined = f.new_vreg_in(f.ty(vreg), f.constraint(vreg));
                Builder::before(f, inst).define(Opcode::G_IMPLICIT_DEF, &[undefined], &[]);
                let read = RegOperand { reg: undefined.into(), ..read };
                f.set_operand(inst, position, Operand::Reg(read));
            }
        }
        f.defined(inst).for_each(|vreg| defined[vreg.index()] = true);
    }
}

fn registers(f: &Function, inst: InstId, defined: &mut [bool]) -> Result<(), String> {
    for vreg in f.defined(inst) {
        if std::mem::replace(&mut defined[vreg.index()], true) {
            return Err(format!("`{}` is defined twice", f.show(vreg)));
        }
        if f.ty(vreg).is_none()
            && matches!(f.constraint(vreg), Constraint::None | Constraint::Bank(_))
        {
            return Err(format!("`{}` has neither a type nor a class", f.show(vreg)));
        }
    }
    let reads = f.inputs(inst).iter().filter(|op| !op.is_undef() && !f.is_debug(inst));
    for vreg in reads.filter(|op| !op.is_def()).filter_map(|op| op.vreg()) {
        let Some(def) = f.def(vreg) else {
            return Err(format!("`{}` is never defined", f.show(vreg)));
        };
        if f.block_of(def) == f.block_of(inst) && !defined[vreg.index()] && !f.is_phi(inst) {
            return Err(format!("`{}` is used before it is defined", f.show(vreg)));
        }
    }
    Ok(())
}

fn operands(f: &Function, inst: InstId) -> Result<(), String> {
    let (defs, arguments) = (f.defs(inst), f.arguments(inst));
    if f.is_phi(inst) {
        let is_pair =
            |pair: &[Operand]| matches!(pair, [value, Operand::Block(_)] if value.vreg().is_some());
        if !matches!(defs, [def] if def.vreg().is_some()) || !arguments.chunks(2).all(is_pair) {
            return Err("a phi has one result, and pairs of a value and a block".to_owned());
        }
    }
    if f.opcode(inst) == Some(Opcode::COPY)
        && !matches!((defs, arguments), ([_], [Operand::Reg(_)]))
    {
        return Err("`COPY` has one result and reads one register".to_owned());
    }
    if !f.is_generic(inst) {
        return Ok(());
    }
    let is_carrier = f.opcode(inst).is_some_and(|opcode| {
        opcode.info().uses.first().is_some_and(|first| first.name == "intrinsic")
    });
    let names_intrinsic = matches!(f.inputs(inst).first(), Some(Operand::Intrinsic(_)));
    if f.opcode(inst).is_some() && is_carrier != names_intrinsic {
        return Err(
            "`intrinsic(...)` is the first input of `G_INTRINSIC` and its kin alone".to_owned()
        );
    }
    let Some(info) = f.operation(inst).map(Opcode::info) else { return Ok(()) };
    for &operand in defs.iter().chain(arguments).filter(|operand| operand.vreg().is_some()) {
        if operand.whole_vreg().and_then(|vreg| f.ty(vreg)).is_none() {
            return Err(format!("`{}` is not a whole register with a type", f.show(operand)));
        }
    }
    if let Some(&def) = arguments.iter().find(|operand| operand.is_def()) {
        return Err(format!("`{}` must come before the `=`", f.show(def)));
    }
    let mut types = SmallVec::new();
    for (what, given, described) in [("result", defs, info.defs), ("input", arguments, info.uses)] {
        let variadic = described.last().filter(|last| last.variadic);
        let optional = variadic.is_some_and(|last| last.kind == OperandKind::Unknown);
        let least = described.len() - usize::from(optional);
        if given.len() < least || (given.len() > least && variadic.is_none()) {
            let plural = if least == 1 { "" } else { "s" };
            return Err(format!(
                "`{}` takes {least} {what}{plural}, not {}",
                info.name,
                given.len()
            ));
        }
        let described = described.iter().chain(variadic.into_iter().cycle());
        given.iter().zip(described).try_for_each(|(&op, info)| operand(f, op, info, &mut types))?;
    }
    Ok(())
}

/// `types` holds the type of each type index met so far.
fn operand(
    f: &Function,
    operand: Operand,
    info: &OperandInfo<'_>,
    types: &mut SmallVec<[(u8, Ty); 4]>,
) -> Result<(), String> {
    let wanted = match (info.kind, operand) {
        (OperandKind::Typed(index), _) => match operand.vreg().map(|vreg| f.value_ty(vreg)) {
            None => "a virtual register".to_owned(),
            Some(ty) => match types.iter().find(|known| known.0 == index) {
                Some(&(_, known)) if known != ty => format!("of type {known}, not {ty}"),
                Some(_) => return Ok(()),
                None => {
                    types.push((index, ty));
                    return Ok(());
                }
            },
        },
        (OperandKind::Immediate, _) if operand.imm().is_none() => "an immediate".to_owned(),
        (OperandKind::Predicate, Operand::Predicate(_)) => return Ok(()),
        (OperandKind::Predicate, _) => "a predicate".to_owned(),
        (OperandKind::FloatConstant, Operand::Float { .. }) => return Ok(()),
        (OperandKind::FloatConstant, _) => "a float".to_owned(),
        (OperandKind::Constant, _) => {
            let size =
                types.first().map(|known| known.1).filter(|ty| !ty.is_vector()).map(Ty::size);
            match operand {
                Operand::Int { width, .. } | Operand::WideInt { width, .. }
                    if Some(width) == size =>
                {
                    return Ok(());
                }
                _ => "an integer of the result's size".to_owned(),
            }
        }
        _ => return Ok(()),
    };
    Err(format!("`{}` must be {wanted}", f.show(operand)))
}

/// Checks that no value depends on itself except through a phi, so that walks up from a use end.
fn acyclic(f: &Function) -> Result<(), PassError> {
    let needs = |inst| f.used(inst).filter(move |_| !f.is_phi(inst)).filter_map(|vreg| f.def(vreg));
    let is_waiting = |inst| !f.is_debug(inst) && !f.is_phi(inst);
    let mut waiting_for = vec![0; f.mark()];
    let mut ready = Vec::new();
    for inst in f.all_insts().filter(|&inst| !f.is_debug(inst)) {
        waiting_for[inst.index()] = needs(inst).count();
        if waiting_for[inst.index()] == 0 {
            ready.push(inst);
        }
    }
    while let Some(inst) = ready.pop() {
        let users = f.defined(inst).flat_map(|vreg: VReg| f.users(vreg));
        for user in users.filter(|&user| is_waiting(user)) {
            waiting_for[user.index()] -= 1;
            if waiting_for[user.index()] == 0 {
                ready.push(user);
            }
        }
    }
    match f.all_insts().find(|inst| waiting_for[inst.index()] > 0) {
        Some(inst) => Err(PassError::new(inst, "it needs a value that is computed from itself")),
        None => Ok(()),
    }
}
