//! Signatures: the instructions that a program may hold.

use bumpalo::Bump;
use tblgen_lang::{Record, Value};
use tblgen_runtime::rules::{Expr, Function};
use tblgen_runtime::{FeatureId, OpcodeId, OperandInfo, Ty};

use super::expression::Scope;
use super::reader::{Checked, Reader, Reported};
use crate::model::Target;
use crate::model::ids::{self, given, is_set, items, listed, number};

/// Where a signature gets types from.
#[derive(Clone, Copy)]
pub(crate) enum TypeSource<'r> {
    Type(Ty),
    /// The types of the universe for which this holds.
    Set(&'r Function<'r>),
    /// What this makes of the leading type.
    Change(&'r Function<'r>),
}

/// The type of an operand that a signature spells out.
#[derive(Clone, Copy)]
pub(crate) enum Typing {
    Index(u8),
    Type(Ty),
}

/// An operand that a signature spells out.
#[derive(Clone, Copy)]
pub(crate) enum Sample<'r> {
    Value(Typing),
    Constant(Typing, i64),
    Int(i64),
    /// The next of the signature's immediates.
    Immediate,
    /// As MIR spells it.
    Symbol(&'r str),
}

/// The prelude's `signatures.td` documents the fields.
pub(crate) struct Signature<'r> {
    pub(crate) opcodes: &'r [OpcodeId],
    pub(crate) types: &'r [&'r [TypeSource<'r>]],
    pub(crate) lead: usize,
    pub(crate) requires: &'r [FeatureId],
    pub(crate) when: &'r [Expr<'r>],
    pub(crate) mixes_banks: bool,
    pub(crate) selected_by_backend: bool,
    pub(crate) immediates: &'r [&'r [i64]],
    pub(crate) accesses: &'r [TypeSource<'r>],
    pub(crate) alignments: &'r [i64],
    pub(crate) atomic: bool,
    pub(crate) results: Option<&'r [Sample<'r>]>,
    pub(crate) inputs: Option<&'r [Sample<'r>]>,
}

/// How a witness comes to have a setting.
#[derive(Clone, Copy)]
pub(crate) struct SettingSample<'r> {
    pub(crate) setting: &'r str,
    pub(crate) key: &'r str,
    pub(crate) text: &'r str,
}

impl<'r> SettingSample<'r> {
    pub(crate) fn read(record: Record<'r>) -> Option<Self> {
        let text = |field| record.get(field)?.as_str();
        Some(Self { setting: text("Setting")?, key: text("Key")?, text: text("Text")? })
    }
}

/// Each opcode with the position of an input on which all lanes are promised to agree.
pub(crate) fn promises(target: &Target<'_>) -> Vec<(OpcodeId, usize)> {
    let mut promises = Vec::new();
    for record in target.records.instances_of("Promise") {
        for opcode in listed(record, "Opcodes").filter_map(|each| target.instructions.id(each)) {
            let inputs = items(record, "Inputs").filter_map(|n| usize::try_from(n.as_int()?).ok());
            promises.extend(inputs.map(|position| (opcode, position)));
        }
    }
    promises
}

pub(super) fn read<'r>(
    reader: &mut Reader<'r, '_>,
    record: Record<'r>,
) -> Checked<&'r Signature<'r>> {
    let opcodes = listed(record, "Opcodes").filter_map(|opcode| reader.instructions.id(opcode));
    let opcodes = reader.slice(&opcodes.collect::<Vec<_>>());
    let types = items(record, "Types").map(|list| sources(reader, record, Some(list)));
    let types = types.collect::<Checked<Vec<_>>>()?;
    let lead = reader.check(number(record, "Lead", 0, types.len().saturating_sub(1)))?;
    let is_computed = |source: &TypeSource| matches!(source, TypeSource::Change(_));
    if types.get(lead).is_some_and(|list| list.iter().any(is_computed)) {
        let message = format!("the type at index {lead} leads, so it cannot be computed");
        return Err(reader.report(record.field_error("Types", message)));
    }
    let results = samples(reader, record, "Results", types.len())?;
    let inputs = samples(reader, record, "Inputs", types.len())?;
    for info in opcodes.iter().map(|&opcode| reader.instructions.info(opcode)) {
        let described = [(info.defs, results), (info.uses, inputs)];
        let described = described.iter().filter(|each| each.1.is_none()).flat_map(|each| each.0);
        let last = described.filter_map(OperandInfo::type_index).max();
        if let Some(index) = last.filter(|&index| usize::from(index) >= types.len()) {
            let message = format!("`{}` needs types for the index {index}", info.name);
            return Err(reader.report(record.field_error("Types", message)));
        }
    }
    let alignments = integers(reader, record.get("Alignments"));
    if !alignments.iter().all(|&bits| bits >= 8 && bits.count_ones() == 1) {
        let message = "an alignment must be a power of two, and 8 bits or more";
        return Err(reader.report(record.field_error("Alignments", message)));
    }
    let immediates = items(record, "Immediates").map(|list| integers(reader, Some(list)));
    let immediates = reader.slice(&immediates.collect::<Vec<_>>());
    let signature = Signature {
        opcodes,
        types: reader.slice(&types),
        lead,
        requires: reader.slice(&reader.ids.features(record, "Requires")),
        when: Scope::new(reader, record, "When").conditions()?,
        mixes_banks: is_set(record, "MixesBanks"),
        selected_by_backend: is_set(record, "SelectedByBackend"),
        immediates,
        accesses: sources(reader, record, record.get("Accesses"))?,
        alignments,
        atomic: is_set(record, "Atomic"),
        results,
        inputs,
    };
    Ok(reader.arena.alloc(signature))
}

/// The signatures of `library`, for those opcodes of `target` that have legality steps but none.
pub(crate) fn defaults<'r>(
    target: &Target<'r>,
    library: &Target<'r>,
    arena: &'r Bump,
) -> Vec<&'r Signature<'r>> {
    let Target { rules, records, instructions, .. } = target;
    let undeclared = |opcode: &OpcodeId| {
        let own = instructions.id(records.def(library.instructions.info(*opcode).name)?)?;
        let is_declared = rules.signatures.iter().any(|each| each.1.opcodes.contains(&own));
        (rules.legality.contains_key(&own) && !is_declared).then_some(own)
    };
    let adopt = |&(_, signature): &(_, &Signature<'r>)| {
        let opcodes: Vec<_> = signature.opcodes.iter().filter_map(undeclared).collect();
        let opcodes = &*arena.alloc_slice_copy(&opcodes);
        (!opcodes.is_empty()).then(|| &*arena.alloc(Signature { opcodes, ..*signature }))
    };
    library.rules.signatures.iter().filter_map(adopt).collect()
}

fn integers<'r>(reader: &Reader<'r, '_>, list: Option<Value<'r>>) -> &'r [i64] {
    let items = list.and_then(Value::as_list).into_iter().flatten();
    reader.slice(&items.filter_map(Value::as_int).collect::<Vec<_>>())
}

fn sources<'r>(
    reader: &mut Reader<'r, '_>,
    signature: Record<'r>,
    list: Option<Value<'r>>,
) -> Checked<&'r [TypeSource<'r>]> {
    let records = list.and_then(Value::as_list).into_iter().flatten().filter_map(Value::as_record);
    let mut source = |record: Record<'r>| {
        if record.is_a("Type") {
            return reader.check(ids::ty(record)).map(TypeSource::Type);
        } else if !record.is_a("TypeSet") && !record.is_a("TypeChange") {
            let message = format!("`{}` is no type, `TypeSet` or `TypeChange`", record.name());
            return Err(reader.report(signature.error(message)));
        }
        let function = reader.function(record).ok_or(Reported)?.function;
        Ok(if record.is_a("TypeSet") { TypeSource::Set } else { TypeSource::Change }(function))
    };
    let sources = records.map(&mut source).collect::<Checked<Vec<_>>>()?;
    Ok(reader.slice(&sources))
}

fn samples<'r>(
    reader: &mut Reader<'r, '_>,
    record: Record<'r>,
    field: &str,
    type_count: usize,
) -> Checked<Option<&'r [Sample<'r>]>> {
    let Some(dag) = given(record, field).and_then(Value::as_dag) else { return Ok(None) };
    let typing = |value: Value<'r>| match value.as_record()? {
        ty if ty.is_a("Type") => ids::ty(ty).ok().map(Typing::Type),
        operand if operand.is_a("TypedOperand") => {
            let index: u8 = number(operand, "Index", 0, u8::MAX).ok()?;
            (usize::from(index) < type_count).then_some(Typing::Index(index))
        }
        _ => None,
    };
    let input = |value: Value<'r>| {
        let constant = || {
            let dag = value.as_dag().filter(|dag| dag.args().count() == 1)?;
            Some(Sample::Constant(typing(dag.operator())?, dag.args().next()?.0.as_int()?))
        };
        let is_immediate = value.as_record().is_some_and(|operand| operand.name() == "imm");
        (value.as_int().map(Sample::Int))
            .or(value.as_str().map(Sample::Symbol))
            .or(is_immediate.then_some(Sample::Immediate))
            .or_else(constant)
    };
    let mut samples = Vec::new();
    for (position, (value, _)) in dag.args().enumerate() {
        let sample = typing(value).map(Sample::Value);
        let Some(sample) = sample.or_else(|| input(value).filter(|_| field == "Inputs")) else {
            let error =
                record.field_error(field, format!("operand {position} is of no known form"));
            let help = "write a type, or `typeN` for one that the signature lists; an input may also be \
                        `(TYPE 7)`, an integer, `imm` or a text";
            return Err(reader.report(error.help(help)));
        };
        samples.push(sample);
    }
    Ok(Some(reader.slice(&samples)))
}
