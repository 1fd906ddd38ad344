//! The instructions of a witness.

use std::fmt::Write;

use tblgen_runtime::rules::{Access, Flag};
use tblgen_runtime::{InstrInfo, OperandKind, RegBankId, Trait, Ty};

use super::{Ends, spell};
use crate::check::context::Context;
use crate::check::shape::{Inst, KEPT, Operand, Value};
use crate::check::sketch::{Known, LineId, Sketch, ValueId, signed};
use crate::check::world::{Assumptions, Fact};

/// The bytes from one input in memory to the next.
const SPACING: usize = 256;

pub(super) struct Body<'a, 'r> {
    cx: &'a Context<'r>,
    sketch: &'a Sketch,
    assumed: &'a Assumptions,
    /// The type of `%uniform` and `%divergent`, if there are such pointers, and which inputs are
    /// loaded through the second.
    memory: Option<(Ty, u32)>,
    pub(super) live_ins: Vec<String>,
    pub(super) text: String,
}

impl<'a, 'r> Body<'a, 'r> {
    pub(super) fn new(
        cx: &'a Context<'r>,
        sketch: &'a Sketch,
        assumed: &'a Assumptions,
        ends: Ends,
    ) -> Self {
        let (memory, live_ins, text) = Default::default();
        let mut body = Self { cx, sketch, assumed, memory, live_ins, text };
        let pointer = cx.pointers.iter().find(|ty| !cx.per_lane_pointers.contains(ty));
        if let (Ends::Memory { divergent }, Some(&ty)) = (ends, pointer) {
            body.memory = Some((ty, divergent));
            for (name, differs) in [("uniform", false), ("divergent", true)] {
                let source = body.source(ty, cx.banks.usual(ty, differs));
                _ = writeln!(body.text, "    %{name}:_({ty}) = {source}");
            }
        }
        body
    }

    pub(super) fn holds(&self, fact: &Fact) -> bool {
        self.assumed.iter().any(|each| each.0 == *fact && each.1.is_some())
    }

    /// What makes a value that nothing is known about, in `bank` if it is to differ between lanes.
    fn source(&mut self, ty: Ty, bank: Option<RegBankId>) -> String {
        let class = bank.and_then(|bank| self.cx.banks.class_for(bank, ty.size()));
        let Some(register) = class.and_then(|class| class.sample.as_ref()) else {
            return "IMPLICIT_DEF".to_owned();
        };
        let register = format!("${register}");
        if !self.live_ins.contains(&register) {
            self.live_ins.push(register.clone());
        }
        format!("COPY {register}")
    }

    /// What loads input `position` from a place of its own, if inputs are in memory.
    fn load(&mut self, position: usize, ty: Ty) -> Option<String> {
        let (pointer, divergent) = self.memory?;
        let base = if divergent >> position.min(31) & 1 == 1 { "divergent" } else { "uniform" };
        let (size, offset, space) = (pointer.size(), position * SPACING, pointer.address_space()?);
        _ = writeln!(self.text, "    %offset{position}:_(s{size}) = G_CONSTANT i{size} {offset}");
        _ = writeln!(
            self.text,
            "    %place{position}:_({pointer}) = G_PTR_ADD %{base}, %offset{position}"
        );
        Some(format!(
            "G_LOAD %place{position} :: (invariant load ({ty}), align 128, addrspace {space})"
        ))
    }

    fn bank(&self, id: ValueId) -> &'a str {
        self.sketch[id].value.bank.map_or("_", |bank| &self.cx.banks.bank(bank).spelling)
    }

    fn declared(&self, id: ValueId) -> String {
        format!("{}:{}({})", id.index(), self.bank(id), self.sketch[id].value.ty)
    }

    pub(super) fn input(&mut self, position: usize, id: ValueId) {
        let (Value { ty, bank, divergent }, declared) = (self.sketch[id].value, self.declared(id));
        let source =
            self.load(position, ty).unwrap_or_else(|| self.source(ty, bank.filter(|_| divergent)));
        let (hint, amount) = match self.sketch[id].known {
            Known::Nothing => return self.text += &format!("    %{declared} = {source}\n"),
            Known::TrailingOnes(count) => {
                let (n, size, ones) = (id.index(), ty.size(), (1_u64 << count) - 1);
                _ = writeln!(self.text, "    %any{declared} = {source}");
                _ = writeln!(self.text, "    %ones{declared} = G_CONSTANT i{size} {ones}");
                return self.text += &format!("    %{declared} = G_OR %any{n}, %ones{n}\n");
            }
            Known::LeadingZeros(count) => ("ZEXT", u64::from(ty.size() - count)),
            Known::SignBits(count) => ("SEXT", u64::from(ty.size() - count + 1)),
            Known::TrailingZeros(count) => ("ALIGN", 1 << count.min(32)),
        };
        _ = writeln!(self.text, "    %any{declared} = {source}");
        _ = writeln!(self.text, "    %{declared} = G_ASSERT_{hint} %any{}, {amount}", id.index());
    }

    pub(super) fn keep(&mut self, id: ValueId) {
        let (ty, number) = (self.sketch[id].value.ty, id.index());
        _ = match self.memory.and_then(|(pointer, _)| pointer.address_space()) {
            None => writeln!(self.text, "    FAKE_USE %{number}"),
            Some(space) => writeln!(
                self.text,
                "    G_STORE %{number}, %divergent :: (volatile store ({ty}), align 128, addrspace {space})"
            ),
        };
    }

    pub(super) fn line(&mut self, line: LineId, is_root: bool) {
        let (inst, given) = (&self.sketch[line].inst, self.sketch[line].flags);
        let info = self.cx.info(inst.opcode);
        if let ("G_CONSTANT", &[id], &[Operand::Int(int)]) =
            (info.name, &inst.results[..], &inst.inputs[..])
            && self.sketch[id].value.ty.is_vector()
        {
            return self.splat(id, int);
        }
        let results = inst.results.iter().map(|&id| format!("%{}", self.declared(id)));
        let results: Vec<_> = results.chain(self.link_register(inst)).collect();
        let mut words = vec![results.join(", ") + if results.is_empty() { "" } else { " =" }];
        let has = |flag: Flag| given.contains(flag) || (is_root && self.holds(&Fact::Flag(flag)));
        let flags = Flag::ALL.iter().filter(|&&flag| flag != KEPT && has(flag));
        words.extend(flags.map(|flag| flag.name().to_owned()));
        let mut operands: Vec<_> = info
            .has(Trait::Intrinsic)
            .then(|| format!("intrinsic(@{})", info.name))
            .into_iter()
            .collect();
        let size = inst.results.first().map_or(0, |&id| self.sketch[id].value.ty.size());
        for (position, input) in inst.inputs.iter().enumerate() {
            operands.push(match (input, info.use_at(position).map(|each| each.kind)) {
                (Operand::Value(id), _) => format!("%{}", id.index()),
                (Operand::Int(int), Some(OperandKind::Constant)) => format!("i{size} {int}"),
                (&Operand::Int(bits), Some(OperandKind::FloatConstant)) => float(size, bits as u64),
                _ => spell(self.cx, input),
            });
        }
        words.extend([carrier(info), operands.join(", ")]);
        words.extend(inst.access.map(|access| self.accesses(inst, access, is_root)));
        _ = writeln!(self.text, "    {}", words.join(" ").trim());
    }

    /// MIR has no constant of a vector type.
    fn splat(&mut self, id: ValueId, int: i128) {
        let (ty, declared) = (self.sketch[id].value.ty, self.declared(id));
        let (name, element) = (format!("%element{}", id.index()), ty.element());
        let (bank, size) = (self.bank(id), element.size());
        let elements = vec![&name[..]; ty.element_count().into()].join(", ");
        let int = signed(int, size);
        _ = writeln!(self.text, "    {name}:{bank}({element}) = G_CONSTANT i{size} {int}");
        _ = writeln!(self.text, "    %{declared} = G_BUILD_VECTOR {elements}");
    }

    /// A call's result is no value, but a register that holds an address like the callee's.
    fn link_register(&self, inst: &Inst<ValueId>) -> Option<String> {
        let def = self.cx.info(inst.opcode).defs.get(inst.results.len())?;
        (def.kind == OperandKind::Unknown && !def.variadic).then_some(())?;
        let size = self.sketch[inst.used().next()?].value.ty.size();
        let class = self.cx.banks.class_for(self.cx.banks.scalar?, size)?;
        Some(format!("${}", class.sample.as_ref()?))
    }

    fn accesses(&self, inst: &Inst<ValueId>, access: Access<'_>, is_root: bool) -> String {
        let info = self.cx.info(inst.opcode);
        let mut flags = String::new();
        for (fact, _) in self.assumed.iter().filter(|each| is_root && each.1.is_some()) {
            let word = match fact {
                Fact::Volatile => "volatile ".to_owned(),
                Fact::Invariant => "invariant ".to_owned(),
                Fact::AccessFlag(name) => format!("{name:?} "),
                _ => continue,
            };
            flags += if flags.contains(&word) { "" } else { &word };
        }
        flags += if access.invariant { "invariant " } else { "" };
        let order = if access.atomic { " monotonic" } else { "" };
        let one = |direction: &str, space: u32| {
            format!(
                "({flags}{direction}{order} ({}), align {}, addrspace {space})",
                access.ty,
                access.align / 8
            )
        };
        let pointers = inst.used().map(|id| self.sketch[id].value.ty).filter(|ty| ty.is_pointer());
        let spaces: Vec<_> = pointers.filter_map(Ty::address_space).collect();
        let all = match (info.has(Trait::MayLoad), info.has(Trait::MayStore), &spaces[..]) {
            (true, true, &[to, from]) if info.defs.is_empty() => {
                one("store", to) + ", " + &one("load", from)
            }
            (true, true, _) => one("load store", spaces.first().copied().unwrap_or(0)),
            (loads, ..) => {
                one(if loads { "load" } else { "store" }, spaces.last().copied().unwrap_or(0))
            }
        };
        format!(":: {all}")
    }
}

/// The opcode that MIR writes for `info`.
fn carrier(info: &InstrInfo<'_>) -> String {
    if !info.has(Trait::Intrinsic) {
        return info.name.to_owned();
    }
    let effects =
        [Trait::SideEffects, Trait::MayLoad, Trait::MayStore].into_iter().any(|t| info.has(t));
    let convergent = if info.has(Trait::Convergent) { "_CONVERGENT" } else { "" };
    format!("G_INTRINSIC{convergent}{}", if effects { "_W_SIDE_EFFECTS" } else { "" })
}

fn float(size: u32, bits: u64) -> String {
    match size {
        16 => format!("half 0xH{:04X}", bits as u16),
        32 => format!("float 0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
        _ => format!("double 0x{bits:016X}"),
    }
}
