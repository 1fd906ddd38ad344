//! What the bits of each value are used as. A use gives its operand a role, and that is traced
//! back through whatever only moves bits, to the registers and loads that they come from.

use amdgpu_backend::view::Operand;
use rustc_hash::FxHashMap;
use tblgen_runtime::Ty;

use crate::routine::{Action, Routine, Slot, Step};

/// Beyond this many, a value's further uses are passed over.
const MAX_FIELDS: usize = 512;

/// Of two roles for the same bits, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Integer,
    /// A pointer into this address space that nothing is read through.
    Address(u32),
    Float,
    /// A power of two to scale by, or a rotation.
    Exponent,
    /// A shift amount, an index or a count.
    Below(u32),
    /// What the program promises to be the same in all lanes: any integer, or one below a limit.
    Uniform(Option<u32>),
    /// A small multiple of this, to add to a pointer.
    Offset(u32),
    Resource,
    /// With `offset` added, it is accessed at a multiple of `align`. Those that `may_overlap` are
    /// drawn close together.
    Pointer {
        align: u64,
        space: u32,
        offset: i64,
        may_overlap: bool,
    },
    /// The bits above this many are zeros, or copies of the sign.
    Extended {
        from: u32,
        signed: bool,
    },
}

/// Some bits of a value, which are a piece of a number that has a role.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub(super) offset: u32,
    pub(super) width: u32,
    pub(super) role: Role,
    /// Which number, its size, and where in it the piece starts.
    pub(super) number: u64,
    pub(super) number_width: u32,
    pub(super) start: u32,
}

/// The fields of each virtual register, the weakest role first.
pub(super) struct Roles(Vec<Vec<Field>>);

/// `width` bits of a result, from `from`, are those of an input from `to`.
struct Move {
    result: usize,
    from: u32,
    input: usize,
    to: u32,
    width: u32,
}

struct Tracer<'r> {
    routine: &'r Routine,
    constants: FxHashMap<usize, i64>,
    fields: Vec<Vec<Field>>,
    numbers: u64,
}

impl Roles {
    pub(super) fn new(routine: &Routine) -> Self {
        let mut tracer = Tracer {
            routine,
            constants: FxHashMap::default(),
            fields: vec![Vec::new(); routine.types.len()],
            numbers: 0,
        };
        for step in routine.steps() {
            if let (Action::Copy, [Slot::Virtual(vreg, _)], [Slot::Constant(bits)]) =
                (&step.action, &step.results[..], &step.inputs[..])
            {
                tracer.constants.insert(*vreg, bits.sext(64).low() as i64);
            }
        }
        // The second round is for what the phis of loops read.
        for step in routine.steps().rev().chain(routine.steps().rev()) {
            tracer.trace(step);
        }
        tracer.fields.iter_mut().for_each(|fields| fields.sort_by_key(|field| field.role));
        Self(tracer.fields)
    }

    pub(super) fn of(&self, vreg: usize) -> &[Field] {
        &self.0[vreg]
    }
}

impl Tracer<'_> {
    fn ty(&self, slot: &Slot) -> Ty {
        slot.vreg().and_then(|vreg| self.routine.types[vreg]).unwrap_or(Ty::scalar(slot.width()))
    }

    fn constant(&self, slot: Option<&Slot>) -> Option<i64> {
        self.constants.get(&slot?.vreg()?).copied()
    }

    fn fields_of(&self, slot: Option<&Slot>) -> Vec<Field> {
        slot.and_then(Slot::vreg).map_or(Vec::new(), |vreg| self.fields[vreg].clone())
    }

    fn add(&mut self, slot: &Slot, new: Field) {
        let Some(vreg) = slot.vreg().filter(|_| new.offset + new.width <= slot.width()) else {
            return;
        };
        let key = |f: &Field| (f.offset, f.width, f.role, f.number_width, f.start);
        let fields = &mut self.fields[vreg];
        if fields.len() < MAX_FIELDS && !fields.iter().any(|old| key(old) == key(&new)) {
            fields.push(new);
        }
    }

    /// Gives each element of `slot` a number of its own.
    fn give(&mut self, slot: &Slot, role: Role) {
        let ty = self.ty(slot);
        let width = if role == Role::Resource { 128 } else { ty.element().size() };
        for offset in (0..ty.size()).step_by(width as usize) {
            self.numbers += 1;
            let number = self.numbers;
            self.add(slot, Field { offset, width, role, number, number_width: width, start: 0 });
        }
    }

    fn trace(&mut self, step: &Step) {
        let moves = self.moves(step);
        for (position, slot) in step.inputs.iter().enumerate() {
            let is_moved = moves.iter().any(|each| each.input == position);
            if let Some(role) = self.role(step, position).or((!is_moved).then_some(Role::Integer)) {
                self.give(slot, role);
            }
        }
        for (n, &Move { result, from, input, to, width }) in moves.iter().enumerate() {
            // The candidates for one result must differ, or the choice would not show.
            let rivals = moves[..n].iter().filter(|m| (m.result, m.from) == (result, from)).count();
            for field in self.fields_of(step.results.get(result)) {
                let (low, high) =
                    (field.offset.max(from), (field.offset + field.width).min(from + width));
                if low < high {
                    let piece = Field {
                        offset: to + low - from,
                        width: high - low,
                        start: field.start + low - field.offset,
                        number: field.number.wrapping_add((rivals as u64) << 32),
                        ..field
                    };
                    self.add(&step.inputs[input], piece);
                }
            }
        }
        self.trace_arithmetic(step);
    }

    /// What an address or an index is computed from must be in range too.
    fn trace_arithmetic(&mut self, step: &Step) {
        for field in self.fields_of(step.results.first()) {
            match (step.inst.name.as_str(), field.role, &step.inputs[..]) {
                ("G_PTR_ADD", Role::Pointer { align, space, offset, may_overlap }, [base, by]) => {
                    let added = self.constant(Some(by)).unwrap_or(0);
                    let offset = offset.wrapping_add(added) & (align as i64).wrapping_sub(1);
                    self.give(base, Role::Pointer { align, space, offset, may_overlap });
                    self.give(by, Role::Offset(align.min(1 << 16) as u32));
                }
                ("G_ADDRSPACE_CAST", Role::Pointer { align, offset, may_overlap, .. }, [from]) => {
                    let space = self.ty(from).address_space().unwrap_or(0);
                    self.give(from, Role::Pointer { align, space, offset, may_overlap });
                }
                ("G_ADD" | "G_SUB" | "G_OR", Role::Offset(_) | Role::Below(_), [a, b]) => {
                    self.give(a, field.role);
                    self.give(b, field.role);
                }
                ("G_MUL" | "G_SHL", Role::Offset(_), [a, _]) => self.give(a, Role::Offset(1)),
                _ => {}
            }
        }
    }

    fn role(&self, step: &Step, position: usize) -> Option<Role> {
        let name = step.inst.name.trim_start_matches("llvm.amdgcn.").replace("G_STRICT_", "G_");
        let (ty, first) = (self.ty(&step.inputs[position]), self.ty(&step.inputs[0]));
        let (size, is_last) = (first.element().size(), position + 1 == step.inputs.len());
        if step.is_buffer_access() && !step.is_pure() {
            let is_resource = |slot: &Slot| slot.width() == 128;
            match step.inputs.iter().rposition(is_resource).map(|at| position.cmp(&at)) {
                Some(std::cmp::Ordering::Equal) => return Some(Role::Resource),
                Some(std::cmp::Ordering::Greater) => return Some(Role::Offset(4)),
                _ => {}
            }
        }
        if name == "writelane" && position == 0 {
            return Some(Role::Uniform(None));
        }
        if let Some(space) = ty.address_space() {
            let is_stored =
                name == "G_STORE" && position == 0 || name.starts_with("G_ATOMIC") && position > 0;
            let access =
                step.inst.accesses.get(if name.starts_with("G_MEM") { position } else { 0 });
            return Some(match access.filter(|_| step.has_plain_access() && !is_stored) {
                Some(access) => {
                    let may_overlap = name == "G_MEMMOVE";
                    Role::Pointer { align: access.align, space, offset: 0, may_overlap }
                }
                None if space == 8 => Role::Resource,
                None => Role::Address(space),
            });
        }
        Some(match name.as_str() {
            "G_SHL" | "G_LSHR" | "G_ASHR" | "G_SSHLSAT" | "G_USHLSAT" | "G_UBFX" | "G_SBFX"
                if position > 0 =>
            {
                Role::Below(size)
            }
            "G_ROTL" | "G_ROTR" | "G_FSHL" | "G_FSHR" | "G_FLDEXP" | "G_FPOWI" if is_last => {
                Role::Exponent
            }
            "G_EXTRACT_VECTOR_ELT" | "G_INSERT_VECTOR_ELT" if is_last => {
                Role::Below(first.element_count().into())
            }
            "G_MEMCPY" | "G_MEMMOVE" | "G_MEMSET" | "G_BZERO" if is_last => Role::Below(40),
            "readlane" | "writelane" if position == 1 => {
                Role::Uniform(Some(self.routine.lane_count()))
            }
            "permlane16" | "permlanex16" if position >= 2 => Role::Uniform(None),
            "inverse.ballot" => Role::Uniform(None),
            "G_ASSERT_ZEXT" | "G_ASSERT_SEXT" => {
                Role::Extended { from: immediate(step)?, signed: name == "G_ASSERT_SEXT" }
            }
            _ if reads_floats(step, position) && matches!(ty.element().size(), 16 | 32 | 64) => {
                Role::Float
            }
            _ => return None,
        })
    }

    fn moves(&self, step: &Step) -> Vec<Move> {
        let (Some(result), Some(input)) = (step.results.first(), step.inputs.first()) else {
            return Vec::new();
        };
        let (result, input, count) = (self.ty(result), self.ty(input), step.inputs.len());
        let (size, element) = (result.size(), result.element().size());
        let piece = |from, input, to, width| Move { result: 0, from, input, to, width };
        let whole = |input| piece(0, input, 0, size);
        let elements = |ty: Ty| 0..u32::from(ty.element_count());
        let index = self.constant(step.inputs.last());
        let indexed = elements(input).filter(|&n| index.is_none_or(|index| index == n.into()));
        match step.inst.name.as_str() {
            "COPY" | "G_PHI" | "G_BITCAST" | "G_FREEZE" => (0..count).map(whole).collect(),
            "G_SELECT" => (1..count).map(whole).collect(),
            "G_TRUNC" | "G_ANYEXT" | "G_ZEXT" | "G_SEXT" | "G_INTTOPTR" | "G_PTRTOINT"
            | "G_ASSERT_ZEXT" | "G_ASSERT_SEXT" | "G_ASSERT_ALIGN" => {
                let source = input.element().size();
                let each = |n| piece(n * element, 0, n * source, element.min(source));
                elements(result).map(each).collect()
            }
            "G_MERGE_VALUES" | "G_BUILD_VECTOR" | "G_CONCAT_VECTORS" | "G_BUILD_VECTOR_TRUNC" => {
                let width = size / count as u32;
                (0..count).map(|n| piece(n as u32 * width, n, 0, width)).collect()
            }
            "G_UNMERGE_VALUES" => (0..step.results.len())
                .map(|result| Move { result, ..piece(0, 0, result as u32 * size, size) })
                .collect(),
            "G_EXTRACT" => vec![piece(0, 0, immediate(step).unwrap_or(0), size)],
            "G_INSERT" if count == 2 => {
                vec![whole(0), piece(immediate(step).unwrap_or(0), 1, 0, step.inputs[1].width())]
            }
            "G_EXTRACT_VECTOR_ELT" => indexed.map(|n| piece(0, 0, n * size, size)).collect(),
            "G_INSERT_VECTOR_ELT" if count == 3 => {
                indexed.map(|n| piece(n * element, 1, 0, element)).chain([whole(0)]).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn immediate(step: &Step) -> Option<u32> {
    match step.inst.inputs.last()? {
        Operand::Integer(value) => u16::try_from(value).ok().map(u32::from),
        _ => None,
    }
}

/// A few opcodes on floats have meanings that speak only of bits.
fn reads_floats(step: &Step, position: usize) -> bool {
    matches!(&step.action, Action::Compute(program) if program.float_width(position).is_some())
        || ["G_FNEG", "G_FABS", "G_FCOPYSIGN", "G_IS_FPCLASS"].contains(&step.inst.name.as_str())
}
