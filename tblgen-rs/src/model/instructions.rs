//! Opcodes: instructions and intrinsics, as the rows that the runtime reads.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, RecordId, Records, Value};
use tblgen_runtime::{
    Constants, Extension, InstrInfo, OpcodeId, OperandInfo, OperandKind, ReadLimit, Trait, Ty,
};

use super::constraints::{Constraint, constraints};
use super::forms;
use super::ids::{self, Ids, is_set, listed, missing, number, reference};

/// The field of `Instruction` that gives each trait.
const TRAIT_FIELDS: [(&str, Trait); 12] = [
    ("isPreISelOpcode", Trait::Generic),
    ("isCommutable", Trait::Commutative),
    ("hasSideEffects", Trait::SideEffects),
    ("mayLoad", Trait::MayLoad),
    ("mayStore", Trait::MayStore),
    ("isTerminator", Trait::Terminator),
    ("isConvergent", Trait::Convergent),
    ("isNeverUniform", Trait::NeverUniform),
    ("isAlwaysUniform", Trait::AlwaysUniform),
    ("isArtifact", Trait::Artifact),
    ("isElementwise", Trait::Elementwise),
    ("isBitwise", Trait::Bitwise),
];

const EXTENSIONS: [(&str, Extension); 3] =
    [("AnyExt", Extension::Any), ("ZeroExt", Extension::Zero), ("SignExt", Extension::Sign)];

pub(crate) struct Instructions<'r> {
    /// Sorted by the name in MIR. An [`OpcodeId`] is a position here.
    pub(crate) rows: Vec<(Record<'r>, InstrInfo<'r>)>,
    /// The limits that some instruction has.
    pub(crate) read_limits: Vec<(Record<'r>, &'r ReadLimit<'r>)>,
    /// Sorted by address space.
    pub(crate) pointers: Vec<Ty>,
    /// Those of them through which each lane may reach memory of its own.
    pub(crate) per_lane_pointers: Vec<Ty>,
    /// Those of every `TypeUniverse`, sorted.
    pub(crate) universe: Vec<Ty>,
    by_record: FxHashMap<RecordId, OpcodeId>,
}

impl<'r> Instructions<'r> {
    pub(super) fn new(
        records: &'r Records,
        ids: &Ids,
        arena: &'r Bump,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let mut reader = Reader { ids, arena, read_limits: Vec::new() };
        let mut rows = Vec::new();
        for record in records.instances_of("Opcode") {
            match reader.opcode(record) {
                Ok(info) => rows.push((record, info)),
                Err(error) => errors.push(error),
            }
        }
        rows.sort_by_key(|(_, info)| info.name);
        for pair in rows.windows(2).filter(|pair| pair[0].1.name == pair[1].1.name) {
            let message = format!("two opcodes are called `{}` in MIR", pair[0].1.name);
            errors.push(pair[1].0.error(message).label(pair[0].0.span(), "the other"));
        }
        let by_record = rows.iter().zip(0..).map(|(row, n)| (row.0.id(), OpcodeId::new(n)));
        let by_record = by_record.collect();
        errors.extend(forms::link(&mut rows, &by_record, arena));
        let (pointers, per_lane_pointers) = pointer_types(records, &mut errors);
        let universe = records.instances_of("TypeUniverse").into_iter();
        let universe = universe.flat_map(|record| listed(record, "Types")).map(ids::ty);
        let mut universe: Vec<_> =
            universe.filter_map(|ty| ty.map_err(|error| errors.push(error)).ok()).collect();
        universe.sort();
        universe.dedup();
        if !errors.is_empty() {
            return Err(errors);
        }
        reader.read_limits.sort_by_key(|(record, _)| record.name());
        Ok(Self {
            rows,
            read_limits: reader.read_limits,
            pointers,
            per_lane_pointers,
            universe,
            by_record,
        })
    }

    pub(crate) fn id(&self, record: Record<'_>) -> Option<OpcodeId> {
        self.by_record.get(&record.id()).copied()
    }

    pub(crate) fn info(&self, opcode: OpcodeId) -> InstrInfo<'r> {
        self.rows[opcode.index()].1
    }
}

/// All the pointer types, and those that some record marks `PerLane`.
fn pointer_types(records: &Records, errors: &mut Vec<Diagnostic>) -> (Vec<Ty>, Vec<Ty>) {
    let mut pointers: Vec<(Ty, Record<'_>)> = Vec::new();
    for record in records.instances_of("PointerType") {
        match ids::ty(record) {
            Ok(ty) => pointers.push((ty, record)),
            Err(error) => errors.push(error),
        }
    }
    pointers.sort_by_key(|(ty, _)| ty.address_space());
    let per_lane = pointers.iter().filter(|(_, record)| is_set(*record, "PerLane"));
    let mut per_lane: Vec<_> = per_lane.map(|&(ty, _)| ty).collect();
    per_lane.dedup();
    pointers.dedup_by_key(|(ty, _)| *ty);
    for pair in pointers.windows(2) {
        let ((first, other), (second, record)) = (pair[0], pair[1]);
        if first.address_space() == second.address_space() {
            let message = format!("`{first}` has both {} and {} bits", first.size(), second.size());
            errors.push(record.error(message).label(other.span(), "the other size"));
        }
    }
    (pointers.into_iter().map(|(ty, _)| ty).collect(), per_lane)
}

struct Reader<'r, 'a> {
    ids: &'a Ids,
    arena: &'r Bump,
    read_limits: Vec<(Record<'r>, &'r ReadLimit<'r>)>,
}

impl<'r> Reader<'r, '_> {
    fn opcode(&mut self, record: Record<'r>) -> Result<InstrInfo<'r>, Diagnostic> {
        let mut traits: Vec<_> =
            TRAIT_FIELDS.iter().filter(|row| is_set(record, row.0)).map(|row| row.1).collect();
        let info = match record.is_a("Intrinsic") {
            true => self.intrinsic(record, &mut traits)?,
            false => self.instruction(record)?,
        };
        if traits.contains(&Trait::Commutative) && info.uses.len() < 2 {
            return Err(record.error(format!("`{}` has no two inputs to commute", record.name())));
        }
        let features = |field| &*self.arena.alloc_slice_copy(&self.ids.features(record, field));
        let info = info.traits(self.arena.alloc_slice_copy(&traits));
        let info = info.literal_requires(features("LiteralRequires"));
        Ok(info.requires(features("Requires")).unless(features("Unless")))
    }

    fn instruction(&mut self, record: Record<'r>) -> Result<InstrInfo<'r>, Diagnostic> {
        let named = |field| {
            let dag = record.get(field).and_then(Value::as_dag);
            self.operands(record, field, dag.ok_or_else(|| missing(record, field))?.args())
        };
        let (defs, uses) = (named("OutOperandList")?, named("InOperandList")?);
        constrain(record, defs, uses)?;
        let registers = |field| {
            let registers: Vec<_> =
                listed(record, field).filter_map(|reg| self.ids.register(reg)).collect();
            &*self.arena.alloc_slice_copy(&registers)
        };
        let stem_of = record.get("StemOf").and_then(Value::as_str).unwrap_or("");
        let info = InstrInfo::new(record.name()).defs(defs).uses(uses).stem_of(stem_of);
        let info = info.implicit_defs(registers("Defs")).implicit_uses(registers("Uses"));
        let limits = listed(record, "ReadLimits").map(|limit| self.read_limit(limit));
        let limits = limits.collect::<Result<Vec<_>, _>>()?;
        Ok(info.read_limits(self.arena.alloc_slice_copy(&limits)))
    }

    fn intrinsic(
        &self,
        record: Record<'r>,
        traits: &mut Vec<Trait>,
    ) -> Result<InstrInfo<'r>, Diagnostic> {
        let has = |name| listed(record, "IntrProperties").any(|property| property.name() == name);
        let implied = [
            (true, Trait::Generic),
            (true, Trait::Intrinsic),
            (has("Commutative"), Trait::Commutative),
            (has("IntrHasSideEffects"), Trait::SideEffects),
            (!has("IntrNoMem") && !has("IntrWriteMem"), Trait::MayLoad),
            (!has("IntrNoMem") && !has("IntrReadMem"), Trait::MayStore),
            (has("IntrConvergent"), Trait::Convergent),
        ];
        traits.extend(implied.iter().filter(|row| row.0).map(|row| row.1));

        let name = self.arena.alloc_str(&intrinsic_name(record)?);
        let unnamed = |field| {
            self.operands(record, field, ids::items(record, field).map(|value| (value, None)))
        };
        Ok(InstrInfo::new(name).defs(unnamed("RetTypes")?).uses(unnamed("ParamTypes")?))
    }

    fn operands(
        &self,
        record: Record<'r>,
        field: &str,
        entries: impl Iterator<Item = (Value<'r>, Option<&'r str>)>,
    ) -> Result<&'r mut [OperandInfo<'r>], Diagnostic> {
        let mut operands: Vec<OperandInfo<'r>> = Vec::new();
        for (value, name) in entries {
            if operands.last().is_some_and(|last| last.variadic) {
                return Err(record.field_error(field, "only the last operand can be variadic"));
            }
            let operand = value.as_record().map(|entry| self.operand(entry, name.unwrap_or("")));
            operands.push(operand.transpose()?.flatten().ok_or_else(|| {
                let message = format!("`{value}` is neither an `Operand` nor a `RegisterClass`");
                record.field_error(field, message)
            })?);
        }
        Ok(self.arena.alloc_slice_copy(&operands))
    }

    fn operand(
        &self,
        entry: Record<'r>,
        name: &'r str,
    ) -> Result<Option<OperandInfo<'r>>, Diagnostic> {
        let variadic = entry.is_a("Variadic");
        let entry = if variadic { reference(entry, "Each")? } else { entry };
        let class =
            if entry.is_a("RegisterOperand") { reference(entry, "RegClass")? } else { entry };
        let default = entry.is_a("Optional").then(|| number(entry, "Default", i64::MIN, i64::MAX));
        let kind = match (entry.name(), self.ids.class(class)) {
            (_, Some(class)) => OperandKind::Register(class),
            _ if default.is_some() => OperandKind::Immediate,
            ("imm", _) => OperandKind::Immediate,
            ("typed_imm", _) => OperandKind::Constant,
            ("float_imm", _) => OperandKind::FloatConstant,
            ("predicate", _) => OperandKind::Predicate,
            ("mask", _) => OperandKind::Mask,
            ("unknown", _) => OperandKind::Unknown,
            _ if entry.is_a("TypedOperand") => OperandKind::Typed(number(entry, "Index", 0, 15)?),
            _ => return Ok(None),
        };
        let mut operand = OperandInfo::new(name, kind);
        operand.variadic = variadic;
        operand.default = default.transpose()?.filter(|_| !variadic);
        operand.extension = EXTENSIONS.iter().find(|row| entry.is_a(row.0)).map(|row| row.1);
        let constants = entry.get("Constants").and_then(Value::as_record);
        operand.constants = constants.map(|record| self.constants(record)).transpose()?;
        Ok(Some(operand))
    }

    fn constants(&self, record: Record<'r>) -> Result<&'r Constants<'r>, Diagnostic> {
        let int = |field| number(record, field, i64::MIN, i64::MAX);
        let patterns = ids::items(record, "Patterns").filter_map(Value::as_int);
        let patterns: Vec<_> = patterns.map(i64::cast_unsigned).collect();
        let (size, integers) = (number(record, "Size", 1, 64)?, (int("Least")?, int("Greatest")?));
        let constants = Constants::new(record.name(), size, integers)
            .patterns(self.arena.alloc_slice_copy(&patterns))
            .literal_bits(int("LiteralBits")?.cast_unsigned());
        Ok(self.arena.alloc(constants))
    }

    fn read_limit(&mut self, record: Record<'r>) -> Result<&'r ReadLimit<'r>, Diagnostic> {
        if let Some(&(_, limit)) = self.read_limits.iter().find(|known| known.0 == record) {
            return Ok(limit);
        }
        let spill_to = self.ids.bank(reference(record, "SpillTo")?);
        let limit = ReadLimit::new(
            self.arena.alloc_slice_copy(&self.ids.banks(record, "Banks")),
            spill_to.ok_or_else(|| missing(record, "SpillTo"))?,
            number(record, "Count", 0, u8::MAX)?,
            self.arena.alloc_slice_copy(&self.ids.features(record, "RaisedBy")),
        );
        let implicit = listed(record, "Implicit").filter_map(|reg| self.ids.register(reg));
        let implicit = self.arena.alloc_slice_copy(&implicit.collect::<Vec<_>>());
        let limit = self.arena.alloc(limit.implicit(implicit));
        self.read_limits.push((record, limit));
        Ok(limit)
    }
}

fn constrain(
    record: Record<'_>,
    defs: &mut [OperandInfo<'_>],
    uses: &mut [OperandInfo<'_>],
) -> Result<(), Diagnostic> {
    let error = |message| record.field_error("Constraints", message);
    let find = |operands: &[OperandInfo<'_>], what, name: &str| {
        operands.iter().position(|operand| operand.name == name).ok_or_else(|| {
            error(format!("`{}` has no {what} `${name}`", record.name()))
                .suggest(name, operands.iter().map(|operand| operand.name))
        })
    };
    for constraint in constraints(record) {
        match constraint? {
            (_, Constraint::EarlyClobber(result)) => {
                defs[find(defs, "result", result)?].early_clobber = true;
            }
            (text, Constraint::Tie(result, input)) => {
                let position = find(uses, "input", input)?;
                let tied_to = u8::try_from(find(defs, "result", result)?).ok();
                if uses[position].kind == OperandKind::Immediate {
                    return Err(error(format!("`${input}` is an immediate, so it cannot be tied")));
                }
                let is_taken = uses.iter().any(|each| each.tied_to == tied_to);
                if uses[position].tied_to.is_some() || is_taken {
                    return Err(error(format!("`{text}` ties an operand a second time")));
                }
                uses[position].tied_to = tied_to;
            }
        }
    }
    Ok(())
}

/// The name of an intrinsic in IR and MIR.
pub(super) fn intrinsic_name(record: Record<'_>) -> Result<String, Diagnostic> {
    let explicit = record.get("LLVMName").and_then(Value::as_str).filter(|n| !n.is_empty());
    match (explicit, record.name().strip_prefix("int_")) {
        (Some(name), _) => Ok(name.to_owned()),
        (None, Some(rest)) => Ok(format!("llvm.{}", rest.replace('_', "."))),
        (None, None) => Err(record
            .error(format!("the intrinsic `{}` has no name in MIR", record.name()))
            .help("call it `int_a_b` for `llvm.a.b`, or set `LLVMName`")),
    }
}
