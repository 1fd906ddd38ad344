//! Redoing an instruction in other types, as far as the traits of its opcode say how.

use amdgpu_tables::instructions::Opcode::{self, *};
use num_integer::gcd;
use rustc_hash::FxHashMap;
use tblgen_runtime::{Extension, InstrInfo, OperandInfo, Trait, Ty};

use crate::analysis::erase_with_dead_inputs;
use crate::mir::{BlockId, Builder, Function, InstFlags, InstId, NewInst, Operand, Position, VReg};

/// Promises about a value that need not hold once it has other bits beside it.
const WIDTH_BOUND_FLAGS: InstFlags = (InstFlags::NUW.union(InstFlags::NSW))
    .union(InstFlags::DISJOINT)
    .union(InstFlags::NNEG)
    .union(InstFlags::SAMESIGN);

/// The last phi of each block, remembered so that many phis do not take quadratic time.
#[derive(Default)]
pub(super) struct PhiEnds(FxHashMap<BlockId, InstId>);

impl PhiEnds {
    /// The first place where an instruction other than a phi may follow `inst`.
    fn after(&mut self, f: &Function, inst: InstId) -> Position {
        if !f.is_phi(inst) {
            return Position::After(inst);
        }
        let last = self.0.entry(f.block_of(inst)).or_insert(inst);
        if f.is_erased(*last) {
            *last = inst;
        }
        while let Some(next) = f.next(*last).filter(|&next| f.is_phi(next)) {
            *last = next;
        }
        Position::After(*last)
    }
}

/// An action either replaces `inst`, or says why it cannot and changes nothing.
pub(super) struct Rewrite<'a> {
    pub(super) f: &'a mut Function,
    pub(super) inst: InstId,
    pub(super) phi_ends: &'a mut PhiEnds,
}

impl Rewrite<'_> {
    pub(super) fn widen(&mut self, index: u8, to: Ty) -> Result<(), String> {
        let values = self.values_at(index);
        let mut operands = self.f.operands(self.inst).to_vec();
        let extensions = values.iter().map(|&(position, _, info)| match info.extension {
            _ if operands[position].is_def() => Ok(None),
            Some(Extension::Any) => Ok(Some(G_ANYEXT)),
            Some(Extension::Zero) => Ok(Some(G_ZEXT)),
            Some(Extension::Sign) => Ok(Some(G_SEXT)),
            _ => Err(format!("its description does not say how to widen `${}`", info.name)),
        });
        let extensions = extensions.collect::<Result<Vec<_>, _>>()?;
        for (&(position, value, _), extension) in values.iter().zip(extensions) {
            operands[position] = match extension {
                Some(extend) => Operand::using(self.for_input(value).value(extend, to, &[value])),
                None => {
                    let wide = self.f.new_vreg(to);
                    self.for_results().define(G_TRUNC, &[value], &[wide]);
                    Operand::def(wide)
                }
            };
        }
        if self.f.opcode(self.inst) == Some(G_CONSTANT) {
            let value = self.f.int_value(operands[1]).unwrap_or_default();
            operands[1] = self.f.int_operand(to.size(), &value);
        }
        self.repeat(&operands, self.f.flags(self.inst) - WIDTH_BOUND_FLAGS);
        self.finish()
    }

    pub(super) fn narrow(&mut self, index: u8, to: Ty) -> Result<(), String> {
        let values = self.values_at(index);
        let size = values.first().map_or(0, |value| self.f.value_ty(value.1).size());
        if !size.is_multiple_of(to.size()) {
            return Err(format!("s{size} is not a whole number of {to}"));
        }
        let (inst, count) = (self.inst, size / to.size());
        let mut b = Builder::before(self.f, inst);
        match (b.f.opcode(inst), index) {
            (Some(G_CONSTANT), _) => {
                let value = b.f.int_value(b.f.inputs(inst)[0]).unwrap_or_default();
                let pieces: Vec<_> =
                    (0..count).map(|n| b.constant(to, &value >> (n * to.size()))).collect();
                b.define_joined(b.f.result(inst, 0), &pieces);
            }
            (Some(extend @ (G_ANYEXT | G_ZEXT | G_SEXT)), 0) => {
                let pieces = b.fresh(to, count);
                if !b.define_extended(&pieces, b.f.input(inst, 0), extend) {
                    return Err(format!("its input is not a whole number of {to}"));
                }
                b.define_joined(b.f.result(inst, 0), &pieces);
            }
            _ if self.works_piecewise(Trait::Bitwise) => {
                let values: Vec<_> =
                    values.iter().map(|&(position, value, _)| (position, value)).collect();
                self.in_pieces(&values, count as usize, |_| vec![to; count as usize]);
            }
            _ => return Err("only a bitwise opcode can be narrowed".to_owned()),
        }
        self.finish()
    }

    pub(super) fn bitcast(&mut self, index: u8, to: Ty) -> Result<(), String> {
        let values: Vec<_> = self.values_at(index).iter().map(|v| (v.0, v.1)).collect();
        let is_cast = |vreg| values.iter().any(|value| value.1 == vreg);
        if self.f.has(self.inst, Trait::Elementwise)
            && self.f.used(self.inst).any(|v| !is_cast(v) && self.f.value_ty(v).is_vector())
        {
            return Err("it has a vector of another type".to_owned());
        }
        let mut memory = self.f.memory(self.inst).to_vec();
        if memory.iter().any(|access| access.ty.map(Ty::size) != Some(to.size())) {
            return Err("its access has another size than its value".to_owned());
        }
        memory.iter_mut().for_each(|access| *access = access.part(0, to));
        let operands =
            self.converted(&values, |_| to, |b, result, value| b.define_cast(result, value));
        let (f, inst) = (&mut *self.f, self.inst);
        f.insert(Position::Before(inst), NewInst { memory: &memory, ..f.like(inst, &operands) });
        self.finish()
    }

    pub(super) fn more_elements(&mut self, index: u8, to: Ty) -> Result<(), String> {
        let (vectors, _) = self.vectors(index)?;
        let operands =
            self.converted(&vectors, |ty| Ty::vector(to.element_count(), ty), resize_vector);
        self.repeat(&operands, self.f.flags(self.inst));
        self.finish()
    }

    /// The operands, with another type for the `values` at these positions. `convert` defines one
    /// register from another, in either direction.
    fn converted(
        &mut self,
        values: &[(usize, VReg)],
        new_type: impl Fn(Ty) -> Ty,
        convert: fn(&mut Builder<'_>, VReg, VReg),
    ) -> Vec<Operand> {
        let mut operands = self.f.operands(self.inst).to_vec();
        for &(position, value) in values {
            let new = self.f.new_vreg(new_type(self.f.value_ty(value)));
            operands[position] = if operands[position].is_def() {
                convert(&mut self.for_results(), value, new);
                Operand::def(new)
            } else {
                convert(&mut self.for_input(value), new, value);
                Operand::using(new)
            };
        }
        operands
    }

    /// The position and register of each vector, and the length that they share with type `index`.
    fn vectors(&self, index: u8) -> Result<(Vec<(usize, VReg)>, u16), String> {
        let count =
            self.values_at(index).first().map_or(1, |v| self.f.value_ty(v.1).element_count());
        let operands = self.f.operands(self.inst).iter().enumerate();
        let vectors = operands.filter_map(|(position, op)| Some((position, op.vreg()?)));
        let vectors: Vec<_> = vectors.filter(|v| self.f.value_ty(v.1).is_vector()).collect();
        let has_count = |vreg| self.f.value_ty(vreg).element_count() == count;
        if !self.works_piecewise(Trait::Elementwise)
            || !self.f.defined(self.inst).all(has_count)
            || !vectors.iter().all(|vector| has_count(vector.1))
        {
            return Err("it does not work element by element".to_owned());
        }
        Ok((vectors, count))
    }

    pub(super) fn fewer_elements(&mut self, index: u8, to: Ty) -> Result<(), String> {
        let (vectors, count) = self.vectors(index)?;
        let most = to.element_count();
        let lengths = (0..count).step_by(most.into()).map(|first| most.min(count - first));
        let pieces = |whole| lengths.clone().map(|length| Ty::vector(length, whole)).collect();
        self.in_pieces(&vectors, lengths.len(), pieces);
        self.finish()
    }

    /// Repeats the instruction `count` times, on one piece each of the `values` at these positions.
    fn in_pieces(&mut self, values: &[(usize, VReg)], count: usize, types: impl Fn(Ty) -> Vec<Ty>) {
        let mut operands = self.f.operands(self.inst).to_vec();
        let mut columns = Vec::new();
        for &(position, value) in values {
            let types = types(self.f.value_ty(value));
            let pieces: Vec<_> = types.iter().map(|&ty| self.f.new_vreg(ty)).collect();
            if operands[position].is_def() {
                join_unevenly(&mut self.for_results(), value, &pieces);
                columns.push(pieces.into_iter().map(Operand::def).collect::<Vec<_>>());
            } else {
                split_unevenly(&mut self.for_input(value), &pieces, value);
                columns.push(pieces.into_iter().map(Operand::using).collect());
            }
        }
        for n in 0..count {
            values.iter().zip(&columns).for_each(|(value, column)| operands[value.0] = column[n]);
            self.repeat(&operands, self.f.flags(self.inst));
        }
    }

    fn works_piecewise(&self, how: Trait) -> bool {
        self.f.has(self.inst, how)
            || matches!(self.f.opcode(self.inst), Some(G_PHI | G_IMPLICIT_DEF))
    }

    /// The position, register and description of each operand of type index `index`.
    fn values_at(&self, index: u8) -> Vec<(usize, VReg, OperandInfo<'static>)> {
        let (f, inst) = (&*self.f, self.inst);
        let Some(info) = f.operation(inst).map(Opcode::info) else { return Vec::new() };
        let (defs, skipped) = (f.defs(inst).len(), usize::from(f.intrinsic(inst).is_some()));
        let describe = |info: &InstrInfo<'static>, position: usize| match position.checked_sub(defs)
        {
            None => info.def_at(position).copied(),
            // A phi passes its inputs on as they are.
            Some(_) if f.is_phi(inst) => info.def_at(0).map(|def| def.extension(Extension::Any)),
            Some(input) => info.use_at(input.checked_sub(skipped)?).copied(),
        };
        (f.operands(inst).iter().enumerate())
            .filter_map(|(position, op)| Some((position, op.vreg()?, describe(info, position)?)))
            .filter(|value| value.2.type_index() == Some(index))
            .collect()
    }

    /// Builds where the input `value` is at hand. For a phi, that is where it is defined.
    fn for_input(&mut self, value: VReg) -> Builder<'_> {
        let position = match self.f.def(value) {
            _ if !self.f.is_phi(self.inst) => Position::Before(self.inst),
            Some(def) => self.phi_ends.after(self.f, def),
            None => Position::Start(self.f.entry()),
        };
        Builder::at(self.f, position, self.f.origin(self.inst))
    }

    fn for_results(&mut self) -> Builder<'_> {
        let position = self.phi_ends.after(self.f, self.inst);
        Builder::at(self.f, position, self.f.origin(self.inst))
    }

    /// Builds the instruction again, with other operands.
    fn repeat(&mut self, operands: &[Operand], flags: InstFlags) {
        let (f, inst) = (&mut *self.f, self.inst);
        let memory = f.memory(inst).to_vec();
        f.insert(
            Position::Before(inst),
            NewInst { memory: &memory, flags, ..f.like(inst, operands) },
        );
    }

    fn finish(&mut self) -> Result<(), String> {
        erase_with_dead_inputs(self.f, self.inst);
        Ok(())
    }
}

/// Defines `result` as the first elements of `vector`, and undefined ones past its end.
fn resize_vector(b: &mut Builder<'_>, result: VReg, vector: VReg) {
    let (to, from) = (b.f.value_ty(result), b.f.value_ty(vector));
    let unit = Ty::vector(gcd(to.element_count(), from.element_count()), from);
    let (mut units, count) = (b.split(unit, vector), (to.size() / unit.size()) as usize);
    if count > units.len() {
        units.resize(count, b.value(G_IMPLICIT_DEF, unit, &[]));
    }
    b.define_joined(result, &units[..count]);
}

fn are_alike(f: &Function, pieces: &[VReg]) -> bool {
    pieces.first().map(|&piece| f.ty(piece)) == pieces.last().map(|&piece| f.ty(piece))
}

/// If the last of `pieces` is a shorter vector than the rest, the way leads through the elements.
fn split_unevenly(b: &mut Builder<'_>, pieces: &[VReg], whole: VReg) {
    if are_alike(b.f, pieces) {
        return b.define_split(pieces, whole);
    }
    let elements = b.split(b.f.value_ty(whole).element(), whole);
    let length = b.f.value_ty(pieces[0]).element_count().into();
    pieces
        .iter()
        .zip(elements.chunks(length))
        .for_each(|(&piece, run)| b.define_joined(piece, run));
}

fn join_unevenly(b: &mut Builder<'_>, whole: VReg, pieces: &[VReg]) {
    if are_alike(b.f, pieces) {
        return b.define_joined(whole, pieces);
    }
    let element = b.f.value_ty(whole).element();
    let elements: Vec<_> = pieces.iter().flat_map(|&piece| b.split(element, piece)).collect();
    b.define_joined(whole, &elements);
}
