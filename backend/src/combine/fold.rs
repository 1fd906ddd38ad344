//! Constant folding, by running an opcode's meaning.

use std::cell::Cell;
use std::slice;

use amdgpu_tables::instructions::Opcode::{self, *};
use amdgpu_tables::meanings::MEANINGS;
use num_bigint::{BigInt, Sign};
use tblgen_runtime::meaning::{Bits, Machine, Program};
use tblgen_runtime::rules::explain::Stage;
use tblgen_runtime::rules::{Datum, Query};
use tblgen_runtime::{Trait, Ty};

use crate::analysis::erase_with_dead_inputs;
use crate::engine;
use crate::mir::{
    Builder, Constraint, FloatFormat, Function, InstFlags, InstId, Operand, Stages, Traits, VReg,
};
use crate::target::Subtarget;

/// The widest value that is folded, and how deep its pieces may nest. These bound the work that one
/// instruction can cause.
const MAX_BITS: u32 = 1024;
const MAX_NESTING: u32 = 3;

/// Replaces `inst` by constants if its inputs are constants, and tells whether it did.
pub(super) fn fold(f: &mut Function, subtarget: &Subtarget, stage: Stage, inst: InstId) -> bool {
    let Some(results) = evaluate(f, subtarget, inst) else { return false };
    subtarget.watched(|watcher| {
        watcher.note(f, stage, inst, "its inputs are constants, so it is folded")
    });
    for (old, bits, is_float) in results {
        let new = define(&mut Builder::before(f, inst), old, &bits, is_float);
        if f.constraint(old) == Constraint::None {
            f.replace_uses(old, new);
        } else {
            Builder::before(f, inst).define(COPY, &[old], &[new]);
        }
    }
    erase_with_dead_inputs(f, inst);
    true
}

/// Each result of `inst`, its bits, and whether it is a float.
fn evaluate(f: &Function, subtarget: &Subtarget, inst: InstId) -> Option<Vec<(VReg, Bits, bool)>> {
    let operation = f.operation(inst).filter(|&operation| is_foldable(f, inst, operation))?;
    let inputs: Vec<_> =
        f.used(inst).map(|input| constant(f, input, MAX_NESTING)).collect::<Option<_>>()?;
    subtarget.check_has(operation).ok()?;

    let types: Vec<_> = f.defined(inst).map(|result| f.ty(result)).collect::<Option<_>>()?;
    let floats: Vec<_> = types.iter().map(|&ty| is_float(f, inst, operation, ty)).collect();
    let can_build = |(&ty, &is_float)| can_build(f, subtarget, inst, ty, is_float);
    types.iter().zip(&floats).all(can_build).then_some(())?;

    let data: Vec<_> = f.arguments(inst).iter().map(|&op| datum(f, op)).collect::<Option<_>>()?;
    // Flags are left out, since they only make more results undefined.
    let query = Query::new(operation.id(), &[], &subtarget.features).settings(&subtarget.settings);
    let program = MEANINGS.program(|id| Opcode::from_id(id).info(), &query, &types, &data).ok()?;
    (program.is_pure() && !program.is_approximate()).then_some(())?;
    let results = f.defined(inst).zip(in_every_mode(&program, &inputs)?).zip(floats);
    Some(results.map(|((result, bits), is_float)| (result, bits, is_float)).collect())
}

fn is_foldable(f: &Function, inst: InstId, operation: Opcode) -> bool {
    // These are how constants are written, and how they are hidden.
    let stays = matches!(operation, G_BUILD_VECTOR | G_CONSTANT_FOLD_BARRIER);
    !stays
        && f.is_generic(inst)
        && !f.traits(inst).intersects(Traits::PINNED)
        && f.used(inst).next().is_some()
        && f.used(inst).all(|input| may_be_constant(f, input, MAX_NESTING))
        && MEANINGS.has(operation)
}

/// Rules out most of what [`constant`] would, without working out any bits.
fn may_be_constant(f: &Function, vreg: VReg, nesting: u32) -> bool {
    f.def(f.original(vreg)).is_some_and(|def| match f.opcode(def) {
        Some(G_CONSTANT | G_FCONSTANT) => true,
        Some(G_BUILD_VECTOR | G_CONCAT_VECTORS | G_MERGE_VALUES | G_BITCAST) if nesting > 0 => {
            f.used(def).take(2).all(|piece| may_be_constant(f, piece, nesting - 1))
        }
        _ => false,
    })
}

/// The bits of `vreg`, if it is a constant or is put together from constants.
fn constant(f: &Function, vreg: VReg, nesting: u32) -> Option<Bits> {
    let size = Some(f.ty(vreg)?.size()).filter(|&size| size <= MAX_BITS)?;
    let def = f.def(f.original(vreg))?;
    match (f.opcode(def)?, *f.inputs(def).first()?) {
        (G_FCONSTANT, Operand::Float { bits, .. }) => Some(Bits::new(size, bits)),
        (G_CONSTANT, value) => {
            Some(Bits::from_le_bytes(&f.int_value(value)?.to_signed_bytes_le()).sext(size))
        }
        (G_BUILD_VECTOR | G_CONCAT_VECTORS | G_MERGE_VALUES | G_BITCAST, _) if nesting > 0 => {
            let pieces = f.used(def).map(|piece| constant(f, piece, nesting - 1));
            Some(Bits::concat(&pieces.collect::<Option<Vec<_>>>()?))
        }
        _ => None,
    }
}

fn datum(f: &Function, operand: Operand) -> Option<Datum<'static, Ty>> {
    Some(match operand {
        Operand::Reg(_) => Datum::Value(f.ty(operand.whole_vreg()?)?),
        Operand::Imm(value) => Datum::Int(value.into()),
        Operand::Predicate(predicate) => Datum::Predicate(predicate),
        _ => Datum::List(f.shuffle_mask(operand)?.into_iter().map(Datum::Int).collect()),
    })
}

/// Whether a result of type `ty` is written as a float. Only rules can tell the difference: those
/// about floats match a `G_FCONSTANT`.
fn is_float(f: &Function, inst: InstId, operation: Opcode, ty: Ty) -> bool {
    let def = |vreg| f.def(f.original(vreg));
    let is_like_float_input = |input| {
        let element = def(input).and_then(|def| f.used(def).next()).unwrap_or(input);
        f.ty(element) == Some(ty.element())
            && def(element).is_some_and(|def| f.opcode(def) == Some(G_FCONSTANT))
    };
    float_format(ty).is_some()
        && match operation {
            G_SITOFP | G_UITOFP | G_FPEXT | G_FPTRUNC | G_INTRINSIC_FPTRUNC_ROUND => true,
            G_FPTOSI | G_FPTOUI | G_FPTOSI_SAT | G_FPTOUI_SAT => false,
            _ => f.used(inst).any(is_like_float_input),
        }
}

fn float_format(ty: Ty) -> Option<FloatFormat> {
    match ty.element().size() {
        16 => Some(FloatFormat::Half),
        32 => Some(FloatFormat::Single),
        64 => Some(FloatFormat::Double),
        _ => None,
    }
}

/// Whether a constant of type `ty` may take the place of a result of `inst`.
fn can_build(f: &Function, subtarget: &Subtarget, inst: InstId, ty: Ty, is_float: bool) -> bool {
    let is_legal = |opcode, types: &[Ty]| engine::is_legal(subtarget, opcode, types);
    if ty.element().is_pointer() || ty.size() > MAX_BITS {
        return false;
    }
    if !f.stages.contains(Stages::LEGALIZED) {
        return true;
    }
    // This is how a later rule may build a constant, and the two must not take turns.
    let is_assembly =
        f.has(inst, Trait::Artifact) && (ty.is_vector() || f.opcode(inst) == Some(G_MERGE_VALUES));
    !is_assembly
        && is_legal(if is_float { G_FCONSTANT } else { G_CONSTANT }, &[ty.element()])
        && (!ty.is_vector() || is_legal(G_BUILD_VECTOR, &[ty, ty.element()]))
}

/// A machine in one denormal mode.
struct Mode {
    flushes_inputs: bool,
    flushes_outputs: bool,
    was_asked: Cell<bool>,
}

impl Machine for Mode {
    fn flushes_inputs(&self, _: u32) -> bool {
        self.was_asked.set(true);
        self.flushes_inputs
    }

    fn flushes_outputs(&self, _: u32) -> bool {
        self.was_asked.set(true);
        self.flushes_outputs
    }
}

/// The results of `program`, if they are defined and the same in every denormal mode. The mode of
/// the function would not do: it may be dynamic, and code may change it for a while.
fn in_every_mode(program: &Program, inputs: &[Bits]) -> Option<Vec<Bits>> {
    let inputs: Vec<_> = inputs.iter().map(slice::from_ref).collect();
    let run = |(flushes_inputs, flushes_outputs)| {
        let mut mode = Mode { flushes_inputs, flushes_outputs, was_asked: Cell::new(false) };
        let results: Vec<_> = program.run(&mut mode, &inputs).ok()?.concat();
        Some((results, mode.was_asked.get()))
    };
    let (results, heeds_mode) = run((false, false))?;
    let agrees = |mode| run(mode).is_some_and(|(other, _)| other == results);
    let others = [(true, false), (false, true), (true, true)];
    (results.iter().all(Bits::is_defined) && (!heeds_mode || others.into_iter().all(agrees)))
        .then_some(results)
}

/// A new register of the type of `old` that holds `bits`.
fn define(b: &mut Builder<'_>, old: VReg, bits: &Bits, is_float: bool) -> VReg {
    let ty = b.f.value_ty(old);
    let size = ty.element().size();
    let element = |n: u16| {
        let bits = bits.extract(u32::from(n) * size, size);
        let Some(format) = float_format(ty).filter(|_| is_float) else {
            let value = BigInt::from_bytes_le(Sign::Plus, &bits.value().to_le_bytes());
            return b.constant(ty.element(), value);
        };
        let result = b.f.new_vreg(ty.element());
        let value = Operand::Float { format, bits: bits.low() as u64 };
        b.inst(G_FCONSTANT, &[Operand::def(result), value], InstFlags::empty());
        result
    };
    let elements: Vec<_> = (0..ty.element_count()).map(element).collect();
    if ty.is_vector() { b.value(G_BUILD_VECTOR, ty, &elements) } else { elements[0] }
}
