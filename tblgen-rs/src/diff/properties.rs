//! All that the generated tables say about what is no rule, in names rather than ids.

use std::borrow::Cow;
use std::fmt::{Debug, Display, Write};

use tblgen_lang::Record;
use tblgen_runtime::rules::explain::{commas, type_name};
use tblgen_runtime::{
    Constants, FeatureId, InstrInfo, OpcodeId, OperandInfo, OperandKind, ReadLimit, RegBankId,
    RegClassId, RegId, Ty,
};

use super::Side;
use super::change::Topic;
use crate::check::machines::Machines;
use crate::facts;
use crate::model::registers::{Class, Reg, Register, Variant, Width};
use crate::tables::Key;

#[derive(PartialEq)]
pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    List(Vec<Cow<'a, str>>),
    /// Its order means nothing.
    Set(Vec<Cow<'a, str>>),
    /// A set of classes, of which those that come or go are reported by themselves.
    Classes(Vec<Cow<'a, str>>),
    Opaque(Key),
}

/// All things of one topic have the same properties, in the same order.
pub(super) struct Thing<'a> {
    pub(super) topic: Topic,
    pub(super) name: &'a str,
    /// The name of the record that defines it.
    pub(super) record: Option<&'a str>,
    /// The machines that have it, unless all must.
    pub(super) on: Option<Machines>,
    pub(super) properties: Vec<(&'static str, Value<'a>)>,
}

fn thing<'a>(topic: Topic, name: &'a str, properties: Vec<(&'static str, Value<'a>)>) -> Thing<'a> {
    Thing { topic, name, record: Some(name), on: None, properties }
}

fn text<'a>(text: impl Into<Cow<'a, str>>) -> Value<'a> {
    Value::Text(text.into())
}

fn shown<'a>(what: impl Display) -> Value<'a> {
    text(what.to_string())
}

fn numbers<'a>(list: &[impl Debug]) -> Value<'a> {
    text(commas(list.iter().map(|number| format!("{number:?}"))))
}

fn items<'a, T: Into<Cow<'a, str>>>(items: impl IntoIterator<Item = T>) -> Vec<Cow<'a, str>> {
    items.into_iter().map(Into::into).collect()
}

pub(super) fn of<'a>(side: &'a Side<'_>) -> Vec<Thing<'a>> {
    let mut things = side.subtargets();
    things.extend(side.opcodes());
    things.extend(side.registers());
    things.extend(side.others());
    things
}

impl<'r> Side<'r> {
    fn features(&self, ids: impl IntoIterator<Item = FeatureId>) -> Vec<Cow<'r, str>> {
        items(ids.into_iter().map(|id| self.target.subtargets.features[id.index()].record.name()))
    }

    fn feature_set(&self, ids: &[FeatureId]) -> Value<'r> {
        Value::Set(self.features(ids.iter().copied()))
    }

    fn class_name(&self, id: RegClassId) -> &str {
        &self.target.registers.classes[id.index()].name
    }

    fn bank_name(&self, id: RegBankId) -> &'r str {
        self.target.registers.banks[id.index()].record.name()
    }

    fn register_names(&self, regs: &[Reg]) -> Vec<Cow<'_, str>> {
        items(regs.iter().map(|reg| &*self.target.registers.registers[reg.index()].name))
    }

    /// Instructions name only declared registers.
    fn declared_names(&self, ids: &[RegId]) -> Vec<Cow<'_, str>> {
        let all = &self.target.registers.registers;
        items(ids.iter().map(|id| &*all[usize::from(id.position())].name))
    }

    fn subtargets(&self) -> Vec<Thing<'_>> {
        let (subtargets, mut things) = (&self.target.subtargets, Vec::new());
        for (feature, &having) in subtargets.features.iter().zip(&self.cx.having) {
            let properties = vec![
                ("name", text(feature.name)),
                ("implied features", self.feature_set(&feature.implies)),
                ("required features", self.feature_set(&feature.requires)),
                ("excluded features", self.feature_set(&feature.excludes)),
            ];
            let thing = thing(Topic::Feature, feature.record.name(), properties);
            things.push(Thing { on: Some(having), ..thing });
        }
        for processor in subtargets.processors.iter().filter(|_| !self.is_one_machine()) {
            let own = self.cx.machines.iter().filter(|each| each.processor == processor.name);
            if own.clone().next().is_none() {
                continue;
            }
            let properties = vec![
                ("modes", Value::Set(items(own.map(|machine| &*machine.changes)))),
                ("aliases", Value::Set(items(processor.aliases.iter().copied()))),
                ("tuning features", Value::Set(self.features(processor.tune_features.iter()))),
            ];
            things.push(thing(Topic::Processor, processor.name, properties));
        }
        things
    }

    fn opcodes(&self) -> Vec<Thing<'_>> {
        let rows = self.target.instructions.rows.iter().zip((0..).map(OpcodeId::new));
        let mut things: Vec<_> = (rows.map(|((record, info), id)| Thing {
            record: Some(record.name()),
            on: Some(facts::available(&self.cx, id)),
            ..thing(Topic::of_opcode(info), info.name, self.opcode(*record, info))
        }))
        .collect();
        let operands = self.cx.opcodes.iter().flat_map(|info| info.defs.iter().chain(info.uses));
        let mut sets: Vec<_> = operands.filter_map(|operand| operand.constants).collect();
        sets.sort_by_key(|set| set.name);
        sets.dedup_by_key(|set| set.name);
        for set in sets.into_iter().filter(|set| !self.is_anonymous(set.name)) {
            things.push(thing(
                Topic::ConstantSet,
                set.name,
                vec![("content", text(constants(set)))],
            ));
        }
        things
    }

    fn is_anonymous(&self, name: &str) -> bool {
        self.target.records.def(name).is_some_and(Record::is_anonymous)
    }

    fn opcode(&self, record: Record<'r>, info: &InstrInfo<'r>) -> Vec<(&'static str, Value<'_>)> {
        let operands = |all: &[OperandInfo<'_>]| text(commas(all.iter().map(|o| self.operand(o))));
        let forms = info.replaced_by.iter().map(|&form| self.cx.name(form));
        vec![
            ("name in Rust", text(record.name())),
            ("list of results", operands(info.defs)),
            ("list of inputs", operands(info.uses)),
            ("implicit results", Value::List(self.declared_names(info.implicit_defs))),
            ("implicit inputs", Value::List(self.declared_names(info.implicit_uses))),
            ("traits", Value::Set(items(info.traits.iter().map(|each| format!("{each:?}"))))),
            ("required features", self.feature_set(info.requires)),
            ("excluding features", self.feature_set(info.unless)),
            ("features for a literal", self.feature_set(info.literal_requires)),
            ("first form", text(info.replaces.map_or("", |form| self.cx.name(form)))),
            ("other forms", Value::List(items(forms))),
            ("stem", text(info.stem_of)),
            ("read limits", Value::List(items(info.read_limits.iter().map(|l| self.limit(l))))),
        ]
    }

    fn operand(&self, operand: &OperandInfo<'_>) -> String {
        let mut text = match operand.kind {
            OperandKind::Typed(index) => format!("type{index}"),
            OperandKind::Register(class) => self.class_name(class).to_owned(),
            OperandKind::Immediate => "imm".to_owned(),
            kind => format!("{kind:?}"),
        };
        if !operand.name.is_empty() {
            _ = write!(text, ":${}", operand.name);
        }
        let set = |set: &Constants<'_>| match self.is_anonymous(set.name) {
            true => format!(" or {{{}}}", constants(set)),
            false => format!(" or {}", set.name),
        };
        let details = [
            operand.variadic.then(|| "...".to_owned()),
            operand.constants.map(set),
            operand.default.map(|default| format!(" = {default}")),
            operand.extension.map(|extension| format!(" widened by {extension:?}Ext")),
            operand.early_clobber.then(|| " early-clobber".to_owned()),
            operand.tied_to.map(|result| format!(" tied to result {result}")),
        ];
        text.extend(details.into_iter().flatten());
        text
    }

    fn limit(&self, limit: &ReadLimit<'_>) -> String {
        format!(
            "{} of [{}] spilling to {}, raised by [{}], counting [{}]",
            limit.base,
            commas(limit.banks.iter().map(|&bank| self.bank_name(bank))),
            self.bank_name(limit.spill_to),
            commas(self.features(limit.raised_by.iter().copied())),
            commas(self.declared_names(limit.implicit)),
        )
    }

    fn registers(&self) -> Vec<Thing<'_>> {
        let model = &self.target.registers;
        let mut things: Vec<_> = model.classes.iter().map(|class| self.class(class)).collect();
        // A tuple has hundreds of sub-registers, with long names.
        let keys: Vec<_> = model.registers.iter().map(|each| Key::of(&each.name)).collect();
        let index_keys: Vec<_> = model.indices.iter().map(|each| Key::of(&each.name)).collect();
        for (position, register) in model.registers.iter().enumerate() {
            let subs =
                register.subs.iter().map(|sub| (index_keys[sub.0.index()], keys[sub.1.index()]));
            let dwarf = model.dwarf.numbers.get(position).map_or(&[][..], Vec::as_slice);
            things.push(self.register(register, Key::of(subs.collect::<Vec<_>>()), dwarf));
        }
        for index in &model.indices {
            let bits = |bits: Option<u32>| bits.map_or("?".to_owned(), |bits| bits.to_string());
            let ranges =
                index.range.iter().map(|r| format!("{} at {}", bits(r.size), bits(r.offset)));
            let properties = vec![
                ("range of bits", text(commas(ranges))),
                ("lane masks", Value::Opaque(Key::of(index.lanes))),
                ("origin", origin(index.record)),
            ];
            things.push(thing(Topic::SubRegisterIndex, &index.name, properties));
        }
        for bank in &model.banks {
            let properties = vec![
                ("name", text(bank.name)),
                ("classes", Value::List(items(bank.classes.iter().map(|&c| self.class_name(c))))),
                ("IsUniform", shown(bank.is_uniform)),
                ("IsLaneMask", shown(bank.is_lane_mask)),
            ];
            things.push(thing(Topic::Bank, bank.record.name(), properties));
        }
        for set in &model.callee_saved {
            let properties = vec![
                ("saved registers", Value::List(self.register_names(&set.saved))),
                ("preserved registers", Value::Set(self.register_names(&set.preserved))),
            ];
            things.push(thing(Topic::CalleeSaved, set.record.name(), properties));
        }
        things
    }

    fn register<'a>(&'a self, register: &'a Register<'r>, subs: Key, dwarf: &[i32]) -> Thing<'a> {
        let (model, traits) = (&self.target.registers, &register.traits);
        let parts = register.subs[..register.parts].iter().map(|(index, part)| {
            [&model.registers[part.index()].name, " at ", &model.indices[index.index()].name]
                .concat()
        });
        let kind = if register.record.is_a("Register") { "declared" } else { "a tuple" };
        let properties = vec![
            ("origin", text(kind)),
            ("parts", Value::List(items(parts))),
            ("sub-registers", Value::Opaque(subs)),
            ("aliases", Value::Set(self.register_names(&register.aliases))),
            ("encoding", shown(traits.encoding)),
            ("cost", numbers(&traits.costs)),
            ("DWARF number", numbers(dwarf)),
            ("isConstant", shown(traits.constant)),
            ("isArtificial", shown(traits.artificial)),
        ];
        thing(Topic::Register, &register.name, properties)
    }

    fn class<'a>(&'a self, class: &'a Class<'r>) -> Thing<'a> {
        let traits = &class.traits;
        let spill =
            |width: Width| format!("{} aligned to {}", width.spill_size, width.spill_alignment);
        let variant = |variant: &Variant<'_>| {
            let [with, without] = [&variant.requires, &variant.unless]
                .map(|features| commas(features.iter().map(|record| record.name())));
            format!("{} with [{with}] without [{without}]", variant.replacement.name())
        };
        // As in the tables, where an empty class is nobody's subclass.
        let all = &self.target.registers.classes;
        let subclasses = class.subclasses.iter().map(|id| &all[id.index()]);
        let subclasses = subclasses.filter(|each| !each.members.is_empty()).map(|each| &*each.name);
        let orders: Vec<_> = class.orders.iter().map(|order| self.register_names(order)).collect();
        // A slot is as large as a value unless the description says otherwise.
        let slots = class.width.iter().filter(|w| (w.spill_size, w.spill_alignment) != (w.size, 1));
        let types =
            traits.types.iter().map(|modes| commas(modes.iter().map(|ty| ty.unwrap_or("?"))));
        let properties = vec![
            ("members", Value::List(self.register_names(&class.members))),
            ("size", text(commas(class.width.iter().map(|width| width.size.to_string())))),
            ("stack slot", text(commas(slots.map(spill)))),
            ("isAllocatable", shown(class.allocatable)),
            ("subclasses", Value::Classes(items(subclasses))),
            ("variants", Value::List(items(class.variants.iter().map(variant)))),
            ("bank", text(class.bank.map_or("", |bank| self.bank_name(bank)))),
            ("lane masks", Value::Opaque(Key::of(class.lanes))),
            ("orders of allocation", Value::Opaque(Key::of(orders))),
            ("value types", Value::List(items(types))),
            ("cost of a copy", numbers(traits.copy_cost.as_slice())),
            ("priority", shown(traits.priority)),
            ("TSFlags", shown(traits.flags)),
            ("origin", origin(class.record)),
        ];
        thing(Topic::Class, &class.name, properties)
    }

    fn others(&self) -> Vec<Thing<'_>> {
        let (target, cx, mut things) = (&self.target, &self.cx, Vec::new());
        for hook in &target.rules.hooks {
            let params = hook.params.iter().map(|(name, kind)| format!("{kind} ${name}"));
            let properties =
                vec![("list of parameters", text(commas(params))), ("result", shown(hook.result))];
            things.push(thing(Topic::Hook, hook.record.name(), properties));
        }
        for &(name, key) in &self.files {
            let thing = thing(Topic::File, name, vec![("contents", Value::Opaque(key))]);
            things.push(Thing { record: None, ..thing });
        }
        let sized = |ty: &Ty| format!("{} of {} bits", type_name(*ty), ty.size());
        let part_copies = target.rules.part_copies.iter().map(|(_, copy)| {
            format!("{} in {}", self.class_name(copy.part), self.class_name(copy.whole))
        });
        let modes = target.registers.modes.others().iter().map(|mode| {
            let features = mode.get("Features").and_then(tblgen_lang::Value::as_str);
            format!("{} with {}", mode.name(), features.unwrap_or_default())
        });
        let owners = target.registers.dwarf.owners.iter().map(|owners| {
            Vec::from_iter(
                owners.iter().map(|(number, &reg)| (number, self.register_names(&[reg]))),
            )
        });
        let properties = vec![
            ("name", text(target.name)),
            ("pointers", Value::Set(items(cx.pointers.iter().map(sized)))),
            ("per-lane pointers", Value::Set(items(cx.per_lane_pointers.iter().map(sized)))),
            ("types", Value::Set(items(cx.universe.iter().copied().map(type_name)))),
            ("stages of combines", Value::Set(items(cx.combines.iter().map(|stage| stage.0)))),
            ("part copies", Value::List(items(part_copies))),
            ("hardware modes", Value::List(items(modes))),
            ("owners of DWARF numbers", Value::Opaque(Key::of(owners.collect::<Vec<_>>()))),
        ];
        things.push(Thing { record: None, ..thing(Topic::Target, "", properties) });
        things
    }
}

fn origin<'a>(record: Option<Record<'_>>) -> Value<'a> {
    text(if record.is_some() { "declared" } else { "inferred" })
}

fn constants(set: &Constants<'_>) -> String {
    let Constants { size, integers: (least, greatest), patterns, literal_bits, .. } = set;
    let patterns = commas(patterns.iter().map(|bits| format!("{bits:#x}")));
    format!("{size} bits, inline {least} to {greatest} and [{patterns}], literal {literal_bits:#x}")
}
