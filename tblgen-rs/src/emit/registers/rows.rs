//! The rows of the register tables. A row leaves out what is the runtime's default.

use std::collections::BTreeMap;
use std::ops::Range;

use tblgen_lang::{Diagnostic, Record};
use tblgen_runtime::{RegClassId, RegId, SubRegIndexId};

use super::enums::{Enum, named};
use super::families::Numbering;
use crate::emit::{Case, Expr};
use crate::model::registers::{Bank, CalleeSaved, Class, Index, Reg, Register, Registers, Variant};

/// The model, with the variant that stands for each of its rows.
pub(super) struct Tables<'m, 'r> {
    model: &'m Registers<'r>,
    pub(super) numbering: Numbering,
    pub(super) declared: Enum,
    pub(super) families: Enum,
    pub(super) indices: Enum,
    pub(super) classes: Enum,
    pub(super) banks: Enum,
    pub(super) modes: Enum,
    pub(super) callee_saved: Enum,
}

impl<'m, 'r> Tables<'m, 'r> {
    pub(super) fn new(model: &'m Registers<'r>) -> Result<Self, Vec<Diagnostic>> {
        let numbering = Numbering::new(model);
        let mut errors = Vec::new();
        let tables = Self {
            model,
            declared: Enum::new(
                "Reg",
                "A declared register. Tuples are found by name or by their parts.",
                model.registers[..model.declared].iter().map(|register| named(register.record)),
                &mut errors,
            ),
            families: Enum::new(
                "T",
                "",
                numbering.families.iter().map(|it| (model.registers[it.start].record.name(), None)),
                &mut errors,
            ),
            indices: Enum::new(
                "SubRegIndex",
                "The name of a part of a register.",
                model.indices.iter().map(|index| (&*index.name, index.record)),
                &mut errors,
            ),
            classes: Enum::of_classes(model, &mut errors),
            banks: Enum::of_banks(model, &mut errors),
            modes: Enum::of_modes(model, &mut errors),
            callee_saved: Enum::new(
                "CalleeSaved",
                "A set of registers that a call preserves.",
                model.callee_saved.iter().map(|set| named(set.record)),
                &mut errors,
            ),
            numbering,
        };
        if errors.is_empty() { Ok(tables) } else { Err(errors) }
    }

    pub(super) fn bank(&self, bank: &Bank<'_>) -> Expr {
        let classes = self.classes.class_list(bank.classes.iter().copied());
        Expr::call("rt::RegBankInfo::new", [Expr::string(bank.name), classes])
            .method_if(bank.is_uniform, "uniform", [Expr::atom(true)])
            .method_if(bank.is_lane_mask, "lane_mask", [Expr::atom(true)])
    }

    pub(super) fn class(&self, class: &Class<'_>) -> Expr {
        let (width, traits) = (class.width.default_mode(), &class.traits);
        let in_mode = |mode| {
            let width = class.width.get(mode);
            let spill = [width.spill_size, width.spill_alignment].map(Expr::atom);
            let types = traits.types.iter().filter_map(|names| names.get(mode)).map(Expr::string);
            [Expr::atom(width.size), Expr::tuple(spill), Expr::packed_slice(types)]
        };
        let modes = self.other_modes("rt::ClassInMode::new", in_mode);
        let [size, _, types] = in_mode(0);
        let spill = [width.spill_size, width.spill_alignment];
        let bank =
            class.bank.map(|id| format!("RegBank::{}.id()", self.banks.variants[id.index()]));
        // An empty class would be the common subclass of any two that have nothing in common.
        let has_members = |id: &RegClassId| !self.model.classes[id.index()].members.is_empty();
        let subclasses = class.subclasses.iter().copied().filter(has_members);
        let variants = Expr::slice(class.variants.iter().map(variant));
        let orders = Expr::slice(class.orders.iter().map(|order| self.runs(order)));
        let copy_cost = Expr::option(traits.copy_cost.map(Expr::atom));
        let head = [Expr::string(&class.name), size, self.runs(&class.members)];
        Expr::call("rt::RegClassInfo::new", head)
            .method_if(spill != [width.size, 1], "spill", spill.map(Expr::atom))
            .method_if(!traits.types.is_empty(), "types", [types])
            .method_if(modes.is_some(), "modes", modes)
            .method_if(class.lanes != 1, "lanes", [hex(class.lanes)])
            .method_if(traits.copy_cost != Some(1), "copy_cost", [copy_cost])
            .method_if(traits.priority != 0, "allocation_priority", [Expr::atom(traits.priority)])
            .method_if(traits.flags != 0, "ts_flags", [hex(traits.flags.into())])
            .method_if(bank.is_some(), "bank", bank.map(Expr::atom))
            .method_if(!class.allocatable, "unallocatable", [])
            .method_if(class.record.is_none(), "inferred", [])
            .method_if(!class.orders.is_empty(), "orders", [orders])
            .method_if(
                subclasses.clone().next().is_some(),
                "subclasses",
                [self.classes.class_list(subclasses)],
            )
            .method_if(!class.variants.is_empty(), "variants", [variants])
    }

    pub(super) fn index(&self, index: &Index<'_>) -> Expr {
        let range = index.range.default_mode();
        let modes = self.other_modes("rt::IndexInMode::new", |mode| {
            let range = index.range.get(mode);
            [range.size, range.offset].map(|bits| Expr::option(bits.map(Expr::atom)))
        });
        Expr::call("rt::SubRegIndexInfo::new", [Expr::string(&index.name)])
            .method_if(range.size.is_some(), "size", range.size.map(Expr::atom))
            .method_if(range.offset.is_some(), "offset", range.offset.map(Expr::atom))
            .method("lanes", [hex(index.lanes)])
            .method_if(modes.is_some(), "modes", modes)
            .method_if(index.record.is_none(), "inferred", [])
    }

    pub(super) fn register(&self, register: &Register<'_>, dwarf: &[i32]) -> Expr {
        let sub =
            |&(index, sub): &(SubRegIndexId, Reg)| match self.declared.variants.get(sub.index()) {
                Some(ident) => Expr::atom(format_args!(
                    "sub(I::{}, R::{ident})",
                    self.indices.variants[index.index()]
                )),
                None => self.subs(index, self.numbering.id(sub), 0),
            };
        let aliases = register.aliases.iter().map(|&alias| self.reg(self.numbering.id(alias)));
        let (traits, numbers) = (&register.traits, Expr::slice(dwarf.iter().map(Expr::atom)));
        let costs = Expr::slice(traits.costs.iter().map(Expr::atom));
        Expr::call("reg", [Expr::string(&register.name)])
            .method_if(traits.encoding != 0, "encoding", [Expr::atom(traits.encoding)])
            .method_if(dwarf.iter().any(|&number| number >= 0), "dwarf", [numbers])
            .method_if(traits.costs.iter().any(|&cost| cost > 0), "costs", [costs])
            .method_if(traits.constant, "constant", [Expr::atom(true)])
            .method_if(traits.artificial, "artificial", [Expr::atom(true)])
            .method_if(
                !register.subs.is_empty(),
                "subs",
                [Expr::slice(register.subs.iter().map(sub))],
            )
            .method_if(!register.aliases.is_empty(), "aliases", [Expr::slice(aliases)])
    }

    pub(super) fn family(&self, tuples: &Range<usize>) -> Expr {
        let tuples = &self.model.registers[tuples.clone()];
        let subs = tuples[0].subs.iter().enumerate().map(|(n, &(index, first))| {
            let step =
                tuples.get(1).and_then(|second| self.numbering.step(first, second.subs[n].1));
            self.subs(index, self.numbering.id(first), step.unwrap_or(0))
        });
        let (count, parts) = (Expr::atom(tuples.len()), Expr::atom(tuples[0].parts));
        Expr::call("rt::TupleFamily::new", [count, parts, Expr::packed_slice(subs)])
    }

    pub(super) fn flavour(&self, owners: &BTreeMap<u32, Reg>) -> Expr {
        Expr::packed_slice(owners.iter().map(|(number, &reg)| {
            Expr::atom(format_args!("({number}, {})", self.reg_text(self.numbering.id(reg))))
        }))
    }

    pub(super) fn callee_saved(&self, set: &CalleeSaved<'_>) -> Expr {
        let name = Expr::string(set.record.name());
        Expr::call(
            "rt::CalleeSavedInfo::new",
            [name, self.runs(&set.saved), self.runs(&set.preserved)],
        )
    }

    /// A call of `new` for each mode in which `args` are not those of the default mode, if any.
    fn other_modes<const N: usize>(
        &self,
        new: &str,
        args: impl Fn(usize) -> [Expr; N],
    ) -> Option<Expr> {
        let modes = self.modes.variants.iter().enumerate().skip(1);
        let rows: Vec<_> = (modes.filter(|&(mode, _)| args(mode) != args(0)))
            .map(|(mode, ident)| {
                let id = Expr::atom(format_args!("HwMode::{ident}.id()"));
                Expr::call(new, [id].into_iter().chain(args(mode)))
            })
            .collect();
        (!rows.is_empty()).then(|| Expr::slice(rows))
    }

    fn runs(&self, regs: &[Reg]) -> Expr {
        Expr::slice(self.numbering.runs(regs).into_iter().map(|run| {
            Expr::call("run", [self.reg(run.first), Expr::atom(run.count), Expr::atom(run.step)])
        }))
    }

    fn subs(&self, index: SubRegIndexId, first: RegId, step: i32) -> Expr {
        let (index, first) = (&self.indices.variants[index.index()], self.reg_text(first));
        Expr::atom(format_args!("subs(I::{index}, {first}, {step})"))
    }

    fn reg(&self, id: RegId) -> Expr {
        Expr::atom(self.reg_text(id))
    }

    fn reg_text(&self, id: RegId) -> String {
        match id.family() {
            Some(row) => {
                format!("T::{}.at({})", self.families.variants[usize::from(row)], id.position())
            }
            None => format!("R::{}.id()", self.declared.variants[usize::from(id.position())]),
        }
    }
}

fn hex(bits: u64) -> Expr {
    Expr::atom(format_args!("{bits:#x}"))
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
