//! Generic opcodes, intrinsics and the target's instructions.

use tblgen_runtime::rules::Pattern;
use tblgen_runtime::rules::explain::{Entry, commas};
use tblgen_runtime::{OpcodeId, OperandInfo, OperandKind, RegId, Trait};

use super::Explainer;
use super::rules::builds;
use super::sheet::Sheet;
use crate::check::context::Context;
use crate::check::machines::Machine;
use crate::check::walk::Mention;

/// Such as `type0 = G_SHL type0, type1`, or with names where operands have them.
pub(super) fn form(cx: &Context<'_>, opcode: OpcodeId) -> String {
    let operand = |operand: &OperandInfo<'_>| {
        let kind = match operand.kind {
            OperandKind::Typed(index) => format!("type{index}"),
            OperandKind::Register(class) => cx.banks.class(class).name.clone(),
            OperandKind::Immediate | OperandKind::Constant => "imm".to_owned(),
            OperandKind::FloatConstant => "float".to_owned(),
            OperandKind::Predicate => "predicate".to_owned(),
            OperandKind::Mask => "mask".to_owned(),
            _ => "unknown".to_owned(),
        };
        let is_named = !cx.info(opcode).has(Trait::Generic) && !operand.name.is_empty();
        let name = if is_named { format!(":${}", operand.name) } else { String::new() };
        format!("{kind}{name}{}", if operand.variadic { "..." } else { "" })
    };
    let info = cx.info(opcode);
    let [defs, uses] = [info.defs, info.uses].map(|list| commas(list.iter().map(operand)));
    let equals = if defs.is_empty() { "" } else { " = " };
    format!("{defs}{equals}{} {uses}", info.name).trim_end().to_owned()
}

impl<'r> Explainer<'_, 'r> {
    pub(super) fn opcode(&self, opcode: OpcodeId, on: Option<&Machine<'r>>) -> Sheet {
        let (cx, (record, info)) = (self.cx, self.target.instructions.rows[opcode.index()]);
        let kind = match info.has(Trait::Generic) {
            _ if info.has(Trait::Intrinsic) => format!("the intrinsic {}", record.name()),
            true => "a generic opcode".to_owned(),
            false => "an instruction".to_owned(),
        };
        let mut sheet = Sheet::new(info.name, &kind, Some(self.places.of(record)));
        sheet.add("form", form(cx, opcode));
        let traits =
            info.traits.iter().filter(|each| !matches!(each, Trait::Generic | Trait::Intrinsic));
        sheet.add("traits", commas(traits.map(|each| format!("{each:?}"))));
        let registers =
            |list: &[RegId]| commas(list.iter().filter_map(|&r| Some(cx.banks.register(r)?.0)));
        sheet.add("also reads", registers(info.implicit_uses));
        sheet.add("also writes", registers(info.implicit_defs));
        sheet.add("requires", self.features(info.requires));
        sheet.add("unless", self.features(info.unless));
        sheet.add("replaces", commas(info.replaces.map(|other| cx.name(other))));
        let forms = info.replaced_by.iter();
        let forms = forms.map(|&form| {
            format!("{} on {}", cx.name(form), self.who_has(cx.suiting[form.index()]))
        });
        sheet.list("gives way to", forms);
        self.availability(&mut sheet, info.requires, info.unless, on);
        let form =
            on.and_then(|on| info.replaced_by.iter().find(|&&f| cx.info(f).suits(&on.features)));
        sheet.add("in its place", commas(form.map(|&form| cx.name(form))));
        // Its rules are of no interest where it does not exist.
        if on.is_some_and(|on| info.has(Trait::Generic) && !info.suits(&on.features)) {
            return sheet;
        }

        let rules = &self.target.rules;
        let signatures = rules.signatures.iter().filter(|each| each.1.opcodes.contains(&opcode));
        let mut places: Vec<_> =
            signatures.map(|each| self.places.of(each.0).to_string()).collect();
        places.dedup();
        sheet.add("signatures", self.narrator.abridged(places, 4));
        let meanings = rules.meanings.get(&opcode).into_iter().flatten();
        sheet.add("meaning", commas(meanings.map(|each| self.places.of(each.0).to_string())));
        let steps = rules.legality.get(&opcode).into_iter().flatten();
        sheet.list("legality", self.row_lines(steps.flat_map(|table| self.steps(table.1))));
        let banks = rules.banks.get(&opcode).into_iter().flatten();
        sheet.list("banks", self.row_lines(banks.flat_map(|table| self.bank_rows(table.1))));
        let selection = cx.selection.rules(opcode).iter().map(|rule| Entry::Rule(rule.name));
        sheet.list("selection", self.cited(selection.clone()));
        let mut matching = self.mentioning(
            |mention| matches!(mention, Mention::Pattern(Pattern::Inst(own, _)) if own == opcode),
        );
        selection.for_each(|entry| _ = matching.remove(&entry));
        sheet.list("matched by", self.cited(matching));
        let is_built =
            |built: &OpcodeId| *built == opcode || cx.info(*built).replaced_by.contains(&opcode);
        sheet.list(
            "built by",
            self.cited(self.mentioning(|each| builds(each).iter().any(is_built))),
        );
        sheet
    }
}
