//! The operands of an instruction, with sub-operands laid out flat.

use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, Value};
use tblgen_runtime::llvm::Operand;

use super::text;
use crate::model::constraints::{Constraint, constraints};
use crate::model::ids::{Ids, missing, number};

/// The most operands that an instruction may declare, sub-operands included.
const MAX_OPERANDS: usize = 4096;

/// The classes of the records that an operand may be declared with.
const OPERAND_CLASSES: [&str; 6] = [
    "Operand",
    "RegisterOperand",
    "RegisterClass",
    "RegisterClassLike",
    "PointerLikeRegClass",
    "unknown_class",
];

#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Operands<'r> {
    pub(crate) list: Vec<Operand<'r>>,
    pub(crate) def_count: usize,
    pub(super) is_variadic: bool,
}

/// The field of an instruction that is being read, to blame.
type Place<'r> = (Record<'r>, &'static str);

pub(super) struct Reader<'r> {
    ids: Ids,
    /// What each record that operands are declared with expands to, without a name.
    expansions: FxHashMap<Record<'r>, Vec<Operand<'r>>>,
}

impl<'r> Reader<'r> {
    pub(super) fn new(ids: Ids) -> Self {
        Self { ids, expansions: FxHashMap::default() }
    }

    pub(super) fn ids(&self) -> &Ids {
        &self.ids
    }

    pub(super) fn read(&mut self, record: Record<'r>) -> Result<Operands<'r>, Diagnostic> {
        let mut layout = Layout::default();
        self.append(&mut layout, (record, "OutOperandList"))?;
        layout.operands.def_count = layout.operands.list.len();
        self.append(&mut layout, (record, "InOperandList"))?;
        for constraint in constraints(record) {
            let (text, constraint) = constraint?;
            layout.constrain(record, text, &constraint)?;
        }
        Ok(layout.operands)
    }

    fn append(&mut self, layout: &mut Layout<'r>, place: Place<'r>) -> Result<(), Diagnostic> {
        let (record, field) = place;
        let error = |message| record.field_error(field, message);
        let dag =
            record.get(field).and_then(Value::as_dag).ok_or_else(|| missing(record, field))?;
        for (value, name) in dag.args() {
            // `(address $base, $offset):$name` names the sub-operands as well.
            let renamed = value.as_dag();
            let ty = operand_record(renamed.map_or(value, |dag| dag.operator()), place)?;
            if ty.name() == "variable_ops" || ty.is_a("Variadic") {
                layout.operands.is_variadic = true;
                continue;
            }
            let name = name.ok_or_else(|| {
                error(format!("the operand `{value}` of `{}` has no name", record.name()))
            })?;
            let start = layout.operands.list.len();
            let expansion = self.expansion(ty, place)?;
            let count = expansion.len();
            if start + count > MAX_OPERANDS {
                return Err(error(format!("an instruction has at most {MAX_OPERANDS} operands")));
            }
            layout.operands.list.extend(expansion.iter().map(|&operand| named(operand, name)));
            layout.part_names.extend(expansion.iter().map(|it| it.part.map(|part| part.name)));
            layout.declare(name, start, count, place)?;
            let Some(renamed) = renamed else { continue };
            if renamed.args().len() != count {
                let given = renamed.args().len();
                return Err(error(format!("`{}` has {count} parts, not {given}", ty.name())));
            }
            for ((_, alias), at) in renamed.args().zip(start..) {
                if let (Some(alias), Some(part)) = (alias, &mut layout.operands.list[at].part) {
                    part.name = alias;
                    layout.declare(alias, at, 1, place)?;
                }
            }
        }
        Ok(())
    }

    fn expansion(
        &mut self,
        ty: Record<'r>,
        place: Place<'r>,
    ) -> Result<&[Operand<'r>], Diagnostic> {
        if !self.expansions.contains_key(&ty) {
            let expansion = self.expand(ty, place)?;
            self.expansions.insert(ty, expansion);
        }
        Ok(&self.expansions[&ty])
    }

    fn expand(&self, ty: Record<'r>, place: Place<'r>) -> Result<Vec<Operand<'r>>, Diagnostic> {
        if !OPERAND_CLASSES.iter().any(|class| ty.is_a(class)) {
            let message = format!("`{}` is neither an `Operand` nor a `RegisterClass`", ty.name());
            return Err(place.0.field_error(place.1, message));
        }
        let is_class = ty.is_a("RegisterClass") || ty.is_a("RegisterClassLike");
        let plain = if is_class { "OPERAND_REGISTER" } else { "OPERAND_UNKNOWN" };
        let kind = text(ty, "OperandType").filter(|_| !is_class).unwrap_or(plain);
        let whole = Operand::new("", ty.name(), kind)
            .is_predicate(ty.is_a("PredicateOp"))
            .is_optional_def(ty.is_a("OptionalDefOperand"))
            .is_branch_target(ty.is_a("BranchTargetOperand"));
        let parts = ty.get("MIOperandInfo").and_then(Value::as_dag).filter(|_| ty.is_a("Operand"));
        let Some(parts) = parts.filter(|parts| parts.args().len() > 0) else {
            return Ok(vec![self.classed(whole, ty)?]);
        };
        let part = |((value, name), index): ((Value<'r>, Option<&'r str>), u16)| {
            let part = operand_record(value, (ty, "MIOperandInfo"))?;
            self.classed(whole.part(index, name.unwrap_or(""), part.name()), part)
        };
        parts.args().zip(0..=u16::MAX).map(part).collect()
    }

    fn classed(&self, mut operand: Operand<'r>, ty: Record<'r>) -> Result<Operand<'r>, Diagnostic> {
        let inner = ty.get("RegClass").and_then(Value::as_record);
        let class = inner.filter(|_| ty.is_a("RegisterOperand")).unwrap_or(ty);
        operand.class = self.ids.class(class);
        if class.is_a("PointerLikeRegClass") {
            operand.pointer_kind = Some(number(class, "RegClassKind", 0, u16::MAX)?);
        }
        Ok(operand)
    }
}

fn named<'r>(mut operand: Operand<'r>, name: &'r str) -> Operand<'r> {
    operand.name = name;
    operand
}

fn operand_record<'r>(value: Value<'r>, place: Place<'r>) -> Result<Record<'r>, Diagnostic> {
    let error = || place.0.field_error(place.1, format!("`{value}` is not an operand"));
    value.as_record().ok_or_else(error)
}

/// The operands so far, and the first position and count of those that each name stands for.
#[derive(Default)]
struct Layout<'r> {
    operands: Operands<'r>,
    names: Vec<(&'r str, usize, usize)>,
    /// What `MIOperandInfo` calls each operand. `name.part` goes by that, renamed or not.
    part_names: Vec<Option<&'r str>>,
}

impl<'r> Layout<'r> {
    fn declare(
        &mut self,
        name: &'r str,
        start: usize,
        count: usize,
        (record, field): Place<'r>,
    ) -> Result<(), Diagnostic> {
        if self.names.iter().any(|known| known.0 == name) {
            let message = format!("`{}` has two operands called `${name}`", record.name());
            return Err(record.field_error(field, message));
        }
        self.names.push((name, start, count));
        Ok(())
    }

    /// The position of `name` or `name.part`.
    fn position(&self, record: Record<'r>, path: &str) -> Result<usize, Diagnostic> {
        let error = |message| record.field_error("Constraints", message);
        let unknown = || error(format!("`{}` has no operand `${path}`", record.name()));
        let (name, part) = path.split_once('.').map_or((path, None), |(a, b)| (a, Some(b)));
        let found = self.names.iter().find(|known| known.0 == name);
        let &(_, start, count) =
            found.ok_or_else(|| unknown().suggest(name, self.names.iter().map(|known| known.0)))?;
        let name_at = |at: usize| self.part_names[at];
        match part {
            None if count == 1 => Ok(start),
            None => Err(error(format!("`${name}` has {count} parts"))
                .help(format!("name one of them, as in `${name}.part`"))),
            Some(_) => (start..start + count).find(|&at| name_at(at) == part).ok_or_else(unknown),
        }
    }

    fn constrain(
        &mut self,
        record: Record<'r>,
        text: &str,
        constraint: &Constraint<'_>,
    ) -> Result<(), Diagnostic> {
        let refuse = |why| Err(record.field_error("Constraints", format!("`{text}` {why}")));
        match *constraint {
            Constraint::EarlyClobber(name) => {
                let position = self.position(record, name)?;
                self.operands.list[position].early_clobber = true;
            }
            Constraint::Tie(a, b) => {
                let (a, b) = (self.position(record, a)?, self.position(record, b)?);
                let (result, input) = (a.min(b), a.max(b));
                let Operands { list, def_count, .. } = &mut self.operands;
                let tied_to = u16::try_from(result).ok();
                if result >= *def_count || input < *def_count {
                    return refuse("must tie a result to an input");
                }
                if list[input].tied_to.is_some() || list.iter().any(|each| each.tied_to == tied_to)
                {
                    return refuse("ties an operand a second time");
                }
                list[input].tied_to = tied_to;
            }
        }
        Ok(())
    }
}
