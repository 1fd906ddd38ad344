//! An instruction's operands beside our description of its opcode, and which of them have one type.

use rustc_hash::FxHashMap;
use tblgen_lang::{Record, Value};
use tblgen_runtime::{InstrInfo, OperandInfo};

use super::read::{Inst, Name, Operand};
use super::{Stop, skip};
use crate::model::Target;

#[derive(Clone, Copy)]
pub(super) struct Described<'a> {
    pub(super) inst: &'a Inst<'a>,
    pub(super) info: InstrInfo<'a>,
    pub(super) results: &'a [Operand<'a>],
    pub(super) inputs: &'a [Operand<'a>],
}

impl<'a> Described<'a> {
    pub(super) fn new(inst: &'a Inst<'a>, ours: &'a Target<'a>) -> Result<Self, Stop> {
        let name = inst.opcode.name();
        let Some(id) = ours.records.def(name).and_then(|def| ours.instructions.id(def)) else {
            return skip("names an opcode that the prelude lacks");
        };
        let info = ours.instructions.info(id);
        let is_variadic = |operands: &[OperandInfo<'_>]| operands.iter().any(|each| each.variadic);
        let (given, least) = (inst.operands.len(), info.defs.len() + info.uses.len());
        let results = match (is_variadic(info.defs), is_variadic(info.uses)) {
            (true, false) if given >= least => given - info.uses.len(),
            (false, is_open) if given == least || (is_open && given > least) => info.defs.len(),
            _ => return skip(format!("gives {name} other operands than the prelude does")),
        };
        let (results, inputs) = inst.operands.split_at(results);
        Ok(Self { inst, info, results, inputs })
    }

    /// Each input with its description.
    pub(super) fn described_inputs(
        self,
    ) -> impl Iterator<Item = (&'a Operand<'a>, &'a OperandInfo<'a>)> {
        described(self.inputs, self.info.uses)
    }
}

/// The last description serves any further operands.
fn described<'a>(
    operands: &'a [Operand<'a>],
    infos: &'a [OperandInfo<'a>],
) -> impl Iterator<Item = (&'a Operand<'a>, &'a OperandInfo<'a>)> {
    operands.iter().zip(infos.iter().chain(infos.last().into_iter().cycle()))
}

/// Sets of names that have one type.
#[derive(Default)]
pub(super) struct SameType<'a>(FxHashMap<&'a Name, &'a Name>);

impl<'a> SameType<'a> {
    fn leader(&self, mut name: &'a Name) -> &'a Name {
        while let Some(next) = self.0.get(name) {
            name = next;
        }
        name
    }

    pub(super) fn holds(&self, a: &'a Name, b: &'a Name) -> bool {
        self.leader(a) == self.leader(b)
    }

    pub(super) fn join(&mut self, a: &'a Name, b: &'a Name) {
        let (a, b) = (self.leader(a), self.leader(b));
        if a != b {
            self.0.insert(b, a);
        }
    }

    pub(super) fn learn(&mut self, inst: Described<'a>) {
        let mut first = FxHashMap::default();
        for (operand, info) in
            described(inst.results, inst.info.defs).chain(inst.described_inputs())
        {
            if let Some(index) = info.type_index() {
                self.join(first.entry(index).or_insert(&operand.name), &operand.name);
            }
        }
    }
}

/// An LLVM `ValueType` as a `Type` of the prelude, or else as an expression in parentheses.
pub(super) fn spell(ty: Record<'_>, ours: &Target<'_>) -> Result<String, Stop> {
    let int = |ty: Record<'_>, field| ty.get(field).and_then(Value::as_int).unwrap_or(0);
    let element = ty.get("ElementType").and_then(Value::as_record);
    let (size, count) =
        (int(element.unwrap_or(ty), "Size"), element.map_or(1, |_| int(ty, "nElem")));
    if size <= 0 || count <= 0 || int(ty, "isScalable") != 0 || ty.is_a("PtrValueType") {
        return skip(format!("names the type {}, which only a target can define", ty.name()));
    }
    let (name, computed) = match count {
        1 => (format!("s{size}"), format!("(scalar {size})")),
        _ => (format!("v{count}s{size}"), format!("(vector {count}, (scalar {size}))")),
    };
    Ok(if ours.records.def(&name).is_some() { name } else { computed })
}
