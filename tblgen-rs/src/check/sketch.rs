//! A few instructions in a straight line, whose values have types and little else.

use tblgen_runtime::rules::FlagSet;
use tblgen_runtime::{OpcodeId, Trait};

use super::context::Context;
use super::shape::{Inst, Operand, Shape, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ValueId(u32);

impl ValueId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A position in [`Sketch::lines`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LineId(u32);

/// What an analysis would find out about a value that no line makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Known {
    #[default]
    Nothing,
    LeadingZeros(u32),
    SignBits(u32),
    TrailingZeros(u32),
    TrailingOnes(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) value: Value,
    pub(crate) line: Option<LineId>,
    pub(crate) known: Known,
    /// Whether something outside the sketch reads it.
    pub(crate) escapes: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) inst: Inst<ValueId>,
    pub(crate) flags: FlagSet,
    pub(crate) is_erased: bool,
}

/// The order of its lines means nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sketch {
    pub(crate) slots: Vec<Slot>,
    pub(crate) lines: Vec<Line>,
}

impl std::ops::Index<ValueId> for Sketch {
    type Output = Slot;
    fn index(&self, value: ValueId) -> &Slot {
        &self.slots[value.index()]
    }
}

impl std::ops::IndexMut<ValueId> for Sketch {
    fn index_mut(&mut self, value: ValueId) -> &mut Slot {
        &mut self.slots[value.index()]
    }
}

impl std::ops::Index<LineId> for Sketch {
    type Output = Line;
    fn index(&self, line: LineId) -> &Line {
        &self.lines[line.0 as usize]
    }
}

impl std::ops::IndexMut<LineId> for Sketch {
    fn index_mut(&mut self, line: LineId) -> &mut Line {
        &mut self.lines[line.0 as usize]
    }
}

impl Sketch {
    /// One that holds `shape`, and that line.
    pub(crate) fn of(cx: &Context<'_>, shape: &Shape) -> (Self, LineId) {
        // Room for what most rules build.
        let mut sketch = Self { slots: Vec::with_capacity(32), lines: Vec::with_capacity(16) };
        let root = sketch.add_shape(cx, shape, None);
        (sketch, root)
    }

    pub(crate) fn add_value(&mut self, value: Value) -> ValueId {
        self.slots.push(Slot { value, line: None, known: Known::Nothing, escapes: false });
        ValueId(self.slots.len() as u32 - 1)
    }

    pub(crate) fn add(&mut self, inst: Inst<ValueId>, flags: FlagSet) -> LineId {
        let line = LineId(self.lines.len() as u32);
        inst.results.iter().for_each(|&result| self[result].line = Some(line));
        self.lines.push(Line { inst, flags, is_erased: false });
        line
    }

    /// Adds `shape` on new values, apart from a `first` result that is there already.
    pub(crate) fn add_shape(
        &mut self,
        cx: &Context<'_>,
        shape: &Shape,
        mut first: Option<ValueId>,
    ) -> LineId {
        let mut result = |&value| first.take().unwrap_or_else(|| self.add_value(value));
        let results = shape.results.iter().map(&mut result).collect();
        let inputs = shape.inputs.iter().map(|input| {
            input.map(|value, constant| {
                let value = self.add_value(value);
                constant.into_iter().for_each(|int| self.make_constant(cx, value, int.into()));
                Operand::Value(value)
            })
        });
        let inputs = inputs.collect();
        self.add(
            Inst { opcode: shape.opcode, results, inputs, access: shape.access },
            FlagSet::EMPTY,
        )
    }

    pub(crate) fn make_constant(&mut self, cx: &Context<'_>, value: ValueId, int: i128) {
        let int = Operand::Int(signed(int, self[value].value.ty.size()));
        self.add(Inst::new(cx.generic("G_CONSTANT"), value, &[int]), FlagSet::EMPTY);
    }

    /// The lines that were added after the first `count`.
    pub(crate) fn lines_since(
        &self,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = LineId> + use<> {
        (count as u32..self.lines.len() as u32).map(LineId)
    }

    /// The instruction that makes `value`.
    pub(crate) fn def(&self, value: ValueId) -> Option<&Inst<ValueId>> {
        self[value].line.map(|line| &self[line].inst)
    }

    /// What `value` is a copy of, or else itself.
    pub(crate) fn original(&self, cx: &Context<'_>, value: ValueId) -> ValueId {
        let source = |&value: &ValueId| {
            self.def(value).filter(|def| cx.name(def.opcode) == "COPY")?.used().next()
        };
        std::iter::successors(Some(value), source).last().unwrap_or(value)
    }

    pub(crate) fn constant(&self, cx: &Context<'_>, value: ValueId) -> Option<i128> {
        let def = self.def(self.original(cx, value))?;
        match def.inputs[..] {
            [Operand::Int(int)] if cx.name(def.opcode) == "G_CONSTANT" => Some(int),
            _ => None,
        }
    }

    /// The instruction that reads `value`, once for each time that it does.
    pub(crate) fn users(&self, value: ValueId) -> impl Iterator<Item = OpcodeId> {
        let insts = self.lines.iter().filter(|line| !line.is_erased).map(|line| &line.inst);
        insts.flat_map(move |inst| inst.used().filter(move |&v| v == value).map(|_| inst.opcode))
    }

    /// Makes all that reads `old` read `new`.
    pub(crate) fn replace_uses(&mut self, old: ValueId, new: ValueId) {
        let inputs = self.lines.iter_mut().flat_map(|line| line.inst.used_mut());
        inputs.filter(|input| **input == old).for_each(|input| *input = new);
        self[new].escapes |= std::mem::take(&mut self[old].escapes);
    }

    /// The lines that the `roots` need, and those, each after those that it reads.
    pub(crate) fn needed(&self, roots: impl IntoIterator<Item = LineId>) -> Vec<LineId> {
        let mut is_met = vec![false; self.lines.len()];
        let mut pending: Vec<_> = roots.into_iter().map(|line| (line, false)).collect();
        pending.reverse();
        let mut order = Vec::new();
        while let Some((line, is_ready)) = pending.pop() {
            if is_ready {
                order.push(line);
            } else if !std::mem::replace(&mut is_met[line.0 as usize], true) {
                pending.push((line, true));
                let defs = self[line].inst.used().filter_map(|input| self[input].line);
                pending.extend(defs.map(|def| (def, false)));
            }
        }
        order
    }

    /// The line on its own. Its inputs stay constants only if it `keeps_constants`.
    pub(crate) fn shape(&self, cx: &Context<'_>, line: LineId, keeps_constants: bool) -> Shape {
        let inst = &self[line].inst;
        let input = |id: ValueId, _| {
            let constant = keeps_constants.then(|| self.constant(cx, id)?.try_into().ok());
            match constant.flatten() {
                Some(int) => Operand::Constant(self[id].value, int),
                None => Operand::Value(self[id].value),
            }
        };
        let mut shape = Shape::bare(inst.opcode, inst.access);
        inst.results.iter().for_each(|&id| shape.results.push(self[id].value));
        shape.inputs.reserve_exact(inst.inputs.len());
        inst.inputs.iter().for_each(|each| shape.inputs.push(each.map(input)));
        shape
    }
}

/// Whether an instruction of `opcode` stays although nothing reads its results.
pub(crate) fn has_effects(cx: &Context<'_>, opcode: OpcodeId) -> bool {
    let info = cx.info(opcode);
    let effects = [Trait::SideEffects, Trait::MayStore, Trait::Terminator];
    effects.into_iter().any(|effect| info.has(effect))
        || info.defs.is_empty()
        || !info.implicit_defs.is_empty()
}

/// The lowest `size` bits of `int`, read as signed.
pub(crate) fn signed(int: i128, size: u32) -> i128 {
    let spare = i128::BITS.saturating_sub(size.max(1));
    int << spare >> spare
}
