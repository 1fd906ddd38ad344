//! The tables of registers, sub-register indices, classes and banks.

mod families;

use std::ops::Range;

use serde_json::json;
use tblgen_lang::{Diagnostic, Record, Records};
use tblgen_runtime::{RegClassId, RegId, SubRegIndexId};

use super::{Case, Expr, Module, Scope, features, template};
use crate::model::registers::{Bank, Class, Index, Names, Register, Registers, Variant};
use crate::model::subtarget::Subtargets;
use families::Numbering;

pub(crate) fn emit(model: &Registers<'_>) -> Result<Module, Vec<Diagnostic>> {
    Ok(Module { name: "registers", text: render(model, true)? })
}

/// The same tables as a file that needs only the runtime. It has no inner attributes, so it can be
/// a crate, a module or the subject of `include!`.
pub(crate) fn standalone(
    records: &Records,
    model: &Registers<'_>,
) -> Result<String, Vec<Diagnostic>> {
    let mut text = render(model, false)?;
    if names_features(model) {
        text.push('\n');
        text += &features::render(&Subtargets::new(records)?, false)?;
    }
    Ok(text)
}

fn names_features(model: &Registers<'_>) -> bool {
    let mut variants = model.classes.iter().flat_map(|class| &class.variants);
    variants.any(|variant| !variant.requires.is_empty() || !variant.unless.is_empty())
}

fn render(model: &Registers<'_>, is_module: bool) -> Result<String, Vec<Diagnostic>> {
    let tables = Tables::new(model)?;
    let lines = |idents: &[String]| -> String {
        idents.iter().flat_map(|ident| ["    ", ident, ",\n"]).collect()
    };
    let enums = [
        ("RegBank", "A register bank.", &tables.banks),
        ("RegClass", "A register class.", &tables.classes),
        ("SubRegIndex", "The name of a part of a register.", &tables.indices),
        (
            "Reg",
            "A declared register. Tuples are found by name or by their parts.",
            &tables.declared,
        ),
    ]
    .map(|(name, doc, idents)| json!({ "name": name, "doc": doc, "variants": lines(idents) }));
    let declared = &model.registers[..model.declared];
    let families = tables.numbering.families.iter().zip(&tables.families);
    Ok(template!("registers.rs.hbs").render(&json!({
        "is_module": is_module,
        "imports_features": is_module && names_features(model),
        "enums": enums,
        "families": lines(&tables.families),
        "banks": Expr::rows(model.banks.iter().map(|bank| tables.bank(bank))),
        "classes": Expr::rows(model.classes.iter().map(|class| tables.class(class))),
        "indices": Expr::rows(model.indices.iter().map(index)),
        "declared": Expr::rows(declared.iter().map(|register| tables.register(register))),
        "tuples": Expr::rows(families.map(|(range, name)| tables.family(range).comment(name))),
    })))
}

/// The model, with the variant that stands for each of its rows.
struct Tables<'m, 'r> {
    model: &'m Registers<'r>,
    numbering: Numbering,
    declared: Vec<String>,
    families: Vec<String>,
    indices: Vec<String>,
    classes: Vec<String>,
    banks: Vec<String>,
}

impl<'m, 'r> Tables<'m, 'r> {
    fn new(model: &'m Registers<'r>) -> Result<Self, Vec<Diagnostic>> {
        let numbering = Numbering::new(model);
        let mut errors = Vec::new();
        let mut enumerate = |rows: Vec<_>| idents(&rows, &mut errors);
        let declared = model.registers[..model.declared].iter();
        let families = numbering.families.iter().map(|tuples| &model.registers[tuples.start]);
        let tables = Self {
            model,
            declared: enumerate(declared.map(|r| (&*r.name, Some(r.record))).collect()),
            families: enumerate(families.map(|first| (first.record.name(), None)).collect()),
            indices: enumerate(model.indices.iter().map(|i| (&*i.name, i.record)).collect()),
            classes: enumerate(model.classes.iter().map(|c| (&*c.name, c.record)).collect()),
            banks: enumerate(
                model.banks.iter().map(|b| (b.record.name(), Some(b.record))).collect(),
            ),
            numbering,
        };
        if errors.is_empty() { Ok(tables) } else { Err(errors) }
    }

    fn bank(&self, bank: &Bank<'_>) -> Expr {
        let classes = self.class_list(bank.classes.iter().copied());
        Expr::call("rt::RegBankInfo::new", [Expr::string(bank.name), classes])
            .method_if(bank.is_uniform, "uniform", [Expr::atom(true)])
            .method_if(bank.is_lane_mask, "lane_mask", [Expr::atom(true)])
    }

    fn class(&self, class: &Class<'_>) -> Expr {
        let members = self.numbering.runs(&class.members).into_iter().map(|run| {
            Expr::call("run", [self.reg(run.first), Expr::atom(run.count), Expr::atom(run.step)])
        });
        let size = Expr::atom(class.width.default_mode().size);
        let bank = class.bank.map(|id| format!("RegBank::{}.id()", self.banks[id.index()]));
        // An empty class would be the common subclass of any two that have nothing in common.
        let has_members = |id: &RegClassId| !self.model.classes[id.index()].members.is_empty();
        let subclasses = class.subclasses.iter().copied().filter(has_members);
        let variants = Expr::slice(class.variants.iter().map(variant));
        Expr::call("rt::RegClassInfo::new", [Expr::string(&class.name), size, Expr::slice(members)])
            .method_if(bank.is_some(), "bank", bank.map(Expr::atom))
            .method_if(!class.allocatable, "unallocatable", [])
            .method_if(class.record.is_none(), "inferred", [])
            .method_if(
                subclasses.clone().next().is_some(),
                "subclasses",
                [self.class_list(subclasses)],
            )
            .method_if(!class.variants.is_empty(), "variants", [variants])
    }

    fn register(&self, register: &Register<'_>) -> Expr {
        let subs = register.subs.iter().map(|&(index, sub)| match self.declared.get(sub.index()) {
            Some(ident) => {
                Expr::atom(format_args!("sub(I::{}, R::{ident})", self.indices[index.index()]))
            }
            None => self.subs(index, self.numbering.id(sub), 0),
        });
        let aliases = register.aliases.iter().map(|&alias| self.reg(self.numbering.id(alias)));
        Expr::call("reg", [Expr::string(&register.name)])
            .method_if(!register.subs.is_empty(), "subs", [Expr::slice(subs)])
            .method_if(!register.aliases.is_empty(), "aliases", [Expr::slice(aliases)])
    }

    fn family(&self, tuples: &Range<usize>) -> Expr {
        let tuples = &self.model.registers[tuples.clone()];
        let subs = tuples[0].subs.iter().enumerate().map(|(n, &(index, first))| {
            let step =
                tuples.get(1).and_then(|second| self.numbering.step(first, second.subs[n].1));
            self.subs(index, self.numbering.id(first), step.unwrap_or(0))
        });
        let (count, parts) = (Expr::atom(tuples.len()), Expr::atom(tuples[0].parts));
        Expr::call("rt::TupleFamily::new", [count, parts, Expr::packed_slice(subs)])
    }

    fn subs(&self, index: SubRegIndexId, first: RegId, step: i32) -> Expr {
        let (index, first) = (&self.indices[index.index()], self.reg_text(first));
        Expr::atom(format_args!("subs(I::{index}, {first}, {step})"))
    }

    fn reg(&self, id: RegId) -> Expr {
        Expr::atom(self.reg_text(id))
    }

    fn reg_text(&self, id: RegId) -> String {
        match id.family() {
            Some(row) => format!("T::{}.at({})", self.families[usize::from(row)], id.position()),
            None => format!("R::{}.id()", self.declared[usize::from(id.position())]),
        }
    }

    fn class_list(&self, ids: impl Iterator<Item = RegClassId>) -> Expr {
        Expr::packed_slice(
            ids.map(|id| Expr::atom(format_args!("C::{}.id()", self.classes[id.index()]))),
        )
    }
}

fn index(index: &Index<'_>) -> Expr {
    let range = index.range.default_mode();
    Expr::call("rt::SubRegIndexInfo::new", [Expr::string(&index.name)])
        .method_if(range.size.is_some(), "size", range.size.map(Expr::atom))
        .method_if(range.offset.is_some(), "offset", range.offset.map(Expr::atom))
        .method_if(index.record.is_none(), "inferred", [])
}

fn variant(variant: &Variant<'_>) -> Expr {
    let ident = |record: &Record<'_>| Case::Verbatim.ident(record.name());
    let features = |list: &[Record<'_>]| {
        Expr::slice(
            list.iter().map(|record| Expr::atom(format!("Feature::{}.id()", ident(record)))),
        )
    };
    let class = Expr::atom(format_args!("C::{}", ident(&variant.replacement)));
    Expr::call("variant", [class, features(&variant.requires), features(&variant.unless)])
}

/// The variants of an enum. A row with a record is spelled as the record is, since other tables
/// name it so. A row without one makes way by taking a number.
fn idents(rows: &[(&str, Option<Record<'_>>)], errors: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut scope = Scope::new(Case::Verbatim);
    let mut declare = |name, record: Record<'_>| {
        scope.declare(name, record.span()).map_err(|collision| errors.push(collision.into())).ok()
    };
    let declared: Vec<_> = rows.iter().map(|&(name, record)| declare(name, record?)).collect();
    let mut taken = Names::new(declared.iter().flatten().cloned());
    let made_up = |(&(name, _), ident): (&(&str, _), Option<String>)| {
        ident.unwrap_or_else(|| taken.fresh(Case::Verbatim.ident(name)))
    };
    rows.iter().zip(declared).map(made_up).collect()
}
