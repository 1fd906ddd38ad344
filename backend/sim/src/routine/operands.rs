//! Brings an instruction's operands to its opcode's meaning, which sees a register at the size of
//! the class that the opcode declares, and a lane mask as the bit of the lane at hand.

use std::iter;

use amdgpu_backend::view::{Inst, Operand};
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::registers::REGISTERS;
use tblgen_runtime::meaning::Bits;
use tblgen_runtime::rules::{Access, Datum, Query};
use tblgen_runtime::{InstrInfo, OperandInfo, OperandKind, RegClassInfo, RegId, Trait, Ty};

use super::decode::{Decoder, is_register};
use super::{Action, Slot, Step};
use crate::refusal::{Reason, Refusal};
use crate::value::LaneMask;

/// How a processor's instruction is brought to its meaning.
pub(crate) struct Fit {
    pub(crate) inputs: Vec<Shape>,
    pub(crate) results: Vec<Shape>,
    pub(crate) reach: Reach,
    /// Whether SCC is lost, unless the meaning says what it becomes.
    pub(crate) writes_scc: bool,
}

/// What a meaning sees of a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Bits(u32),
    LaneBit,
}

/// The lanes in which an instruction runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Active,
    All,
    /// Once for the wave, whatever EXEC is.
    Once,
}

/// The type of a virtual register, and whether each lane has its own. A class is judged by its name,
/// since llc infers many that the descriptions lack: `sreg_32_xexec_hi_and_sreg_32_xm0`.
pub(super) fn register(
    ty: Option<Ty>,
    class: Option<&str>,
    is_selected: bool,
) -> (Option<Ty>, bool) {
    let size = class.and_then(|name| name.split('_').find_map(|word| word.parse().ok()));
    let whole = size.filter(|size| (1..=1024).contains(size)).map(Ty::scalar);
    match is_selected {
        true => (whole.or(ty), class.is_none_or(|name| name.starts_with(['v', 'a']))),
        false => (ty.or(whole), true),
    }
}

fn class_of(operand: Option<&OperandInfo<'_>>) -> Option<&'static RegClassInfo<'static>> {
    match operand?.kind {
        OperandKind::Register(class) => Some(REGISTERS.class(class)),
        _ => None,
    }
}

/// Whether its registers hold one value for the wave, unless it has both kinds.
fn is_scalar(class: &RegClassInfo<'_>) -> Option<bool> {
    let bank = REGISTERS.bank(class.bank?);
    Some(bank.uniform || bank.lane_mask)
}

fn names(registers: &[RegId], name: &str) -> bool {
    REGISTERS.register_by_name(name).is_some_and(|register| registers.contains(&register))
}

/// Whether it has only tuples of vector registers. A constant in place of one fills each element,
/// and only the meaning knows their size.
fn is_tuple(class: &RegClassInfo<'_>) -> bool {
    class.size > 64 || class.size == 64 && is_scalar(class) == Some(false)
}

/// The class at whose size a meaning sees an operand: that of its `partner` in the form that has the
/// meaning. But the forms of one operation may spread a tuple over different numbers of registers.
fn seen_class(
    own: Option<&OperandInfo<'_>>,
    partner: Option<&OperandInfo<'_>>,
) -> Option<&'static RegClassInfo<'static>> {
    let (own, partner) = (class_of(own), class_of(partner));
    if own.into_iter().chain(partner).any(is_tuple) { own.or(partner) } else { partner.or(own) }
}

impl Decoder<'_> {
    /// An instruction that does what its opcode's meaning says.
    pub(super) fn declared(&mut self, inst: Inst, results: Vec<Slot>) -> Result<Step, Refusal> {
        // A copy of an opcode that may stand among a block's branches does the same.
        let plain = inst.name.strip_suffix("_term").and_then(Opcode::from_name);
        let with_first_form = |opcode: Opcode| {
            let earlier = |form: &Opcode| form.info().replaces.map(Opcode::from_id);
            let mut forms = iter::successors(Some(opcode), earlier);
            Some((opcode, forms.find(|&form| self.meanings.has(form))?))
        };
        let (opcode, meant) = (inst.opcode.into_iter().chain(plain).find_map(with_first_form))
            .ok_or_else(|| Refusal::new(Reason::NoMeaning, &inst.name))?;
        let (own, meant) = (opcode.info(), meant.info());

        let (mut data, mut inputs, mut input_shapes) = (Vec::new(), Vec::new(), Vec::new());
        for (position, operand) in inst.inputs.iter().enumerate() {
            let declared = own.use_at(position);
            let partner =
                meant.uses.iter().find(|each| declared.is_some_and(|d| d.name == each.name));
            let partner = partner.filter(|_| own.name != meant.name);
            let class = seen_class(declared, partner);
            let slot = match (operand, class) {
                _ if is_register(operand) => self.slot(operand)?,
                (Operand::Text(text), _) if text.contains('@') || text.contains("stack.") => {
                    let width = class.map_or(32, |class| class.size);
                    Slot::Constant(Bits::new(width, self.symbol(text)?))
                }
                (Operand::Integer(value), Some(class)) if !is_tuple(class) => {
                    let value = i128::try_from(value).map_err(|_| too_wide())?;
                    let width = if class.size == 1 { LaneMask::BITS } else { class.size };
                    Slot::Constant(Bits::signed(width, value))
                }
                _ => {
                    data.push(immediate(operand)?);
                    continue;
                }
            };
            self.check_file(&inst, &slot, class_of(declared))?;
            let (shape, ty) = self.shape(&slot, class);
            data.push(Datum::Value(ty));
            input_shapes.push(shape);
            inputs.push(slot);
        }
        let (mut result_shapes, mut types) = (Vec::new(), Vec::new());
        for (position, slot) in results.iter().enumerate() {
            self.check_file(&inst, slot, class_of(own.def_at(position)))?;
            let (shape, ty) =
                self.shape(slot, seen_class(own.def_at(position), meant.def_at(position)));
            result_shapes.push(shape);
            types.push(ty);
        }

        let access = inst.accesses.first().and_then(|a| Some(Access::new(a.ty?, 8 * a.align)));
        let query = Query::new(opcode.id(), &[], self.features)
            .memory(access)
            .flags(inst.flags)
            .settings(self.settings);
        let info = |id| Opcode::from_id(id).info();
        let program = (self.meanings.program(info, &query, &types, &data))
            .map_err(|error| Refusal::unmodelled(format_args!("`{}`: {error}", inst.text)))?;
        let mut step = Step::new(Action::Compute(program), results, inputs, inst);
        if !own.has(Trait::Generic) && !own.has(Trait::Intrinsic) {
            let (inputs, results) = (input_shapes, result_shapes);
            let has_masks = inputs.iter().chain(&results).any(|&shape| shape == Shape::LaneBit);
            let reach = self.reach(own, &step, has_masks);
            step.fit =
                Some(Fit { inputs, results, reach, writes_scc: names(own.implicit_defs, "scc") });
        }
        Ok(step)
    }

    fn shape(&self, slot: &Slot, class: Option<&RegClassInfo<'_>>) -> (Shape, Ty) {
        match class.map(|class| class.size) {
            Some(1) if slot.width() > 1 => (Shape::LaneBit, Ty::scalar(1)),
            Some(size) => (Shape::Bits(size), Ty::scalar(size)),
            None => {
                let ty = slot.vreg().and_then(|vreg| self.types[vreg]);
                (Shape::Bits(slot.width()), ty.unwrap_or(Ty::scalar(slot.width())))
            }
        }
    }

    fn check_file(
        &self,
        inst: &Inst,
        slot: &Slot,
        class: Option<&RegClassInfo<'_>>,
    ) -> Result<(), Refusal> {
        if self.is_selected && self.is_vector(slot) && class.and_then(is_scalar) == Some(true) {
            let subject = format_args!("`{}` has a vector register for a scalar one", inst.text);
            return Err(Refusal::new(Reason::Invalid, subject));
        }
        Ok(())
    }

    fn reach(&self, info: &InstrInfo<'_>, step: &Step, has_masks: bool) -> Reach {
        let has_vectors = step.inputs.iter().chain(&step.results).any(|slot| self.is_vector(slot));
        let reads_exec = names(info.implicit_uses, "exec");
        let moves_memory = step.results.is_empty() && info.has(Trait::MayStore);
        match (has_vectors, reads_exec) {
            _ if !self.is_selected => Reach::Active,
            (true, true) => Reach::Active,
            (true, false) => Reach::All,
            (false, true) if has_masks || moves_memory || names(info.implicit_defs, "vcc") => {
                Reach::Active
            }
            (false, _) => Reach::Once,
        }
    }
}

fn too_wide() -> Refusal {
    Refusal::unmodelled("an immediate of over 128 bits")
}

fn immediate<'a>(operand: &Operand) -> Result<Datum<'a, Ty>, Refusal> {
    Ok(match operand {
        Operand::Integer(value) => Datum::Int(value.try_into().map_err(|_| too_wide())?),
        Operand::Predicate(predicate) => Datum::Predicate(*predicate),
        Operand::Mask(mask) => Datum::List(mask.iter().copied().map(Datum::Int).collect()),
        Operand::NoRegister => Datum::NoRegister,
        _ => Datum::nothing(),
    })
}
