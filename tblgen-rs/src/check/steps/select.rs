//! One step of selection, and whether the operands of what it builds fit their classes.

use tblgen_runtime::{OperandKind, RegBankId, RegClassId, Trait};

use super::{Next, Stage, Step, Stop, fault};
use crate::check::context::Context;
use crate::check::draft::{Applied, Draft};
use crate::check::finding::Code;
use crate::check::shape::{Operand, Shape, Value};
use crate::check::sketch::{LineId, ValueId};

/// The size of the largest constant that the selector makes anew rather than copy.
const MAX_REMADE: u32 = 64;

/// Selection sees only banks, so shapes that differ in nothing else are one.
pub(super) fn forget_divergence(cx: &Context<'_>, shape: &mut Shape) {
    for (_, value) in shape.indexed(cx) {
        value.divergent = value.bank.is_some_and(|bank| !cx.banks.bank(bank).is_uniform);
    }
}

/// The copy that brings `value` to `bank`, unless it is there.
pub(super) fn copy(cx: &Context<'_>, value: Value, bank: RegBankId) -> Option<Next> {
    value.bank.filter(|&own| own != bank)?;
    let result = Value { bank: Some(bank), ..value };
    let mut shape = Shape::new(cx.generic("COPY"), result, &[Operand::Value(value)]);
    forget_divergence(cx, &mut shape);
    Some(Next::same(Stage::Select, shape))
}

fn is_plain_copy(cx: &Context<'_>, from: Option<RegBankId>, to: Option<RegBankId>) -> bool {
    let way = from.zip(to).and_then(|(from, to)| cx.selection.copy(from, to));
    from == to || way.is_some_and(|way| way.rules.is_empty())
}

impl Step<'_, '_> {
    pub(super) fn select(&mut self) -> Result<Vec<Next>, Stop> {
        let (cx, name) = (self.cx, self.name());
        let homeless = |value: &Value| {
            value.bank.is_some_and(|bank| cx.banks.class_for(bank, value.ty.size()).is_none())
        };
        if let Some(Value { bank: Some(bank), ty, .. }) = self.shape.values().find(homeless) {
            let bank = &cx.banks.bank(bank).name;
            let text = format!("no class of the bank {bank} holds the {ty} of this `{name}`");
            return Err(fault(Code::SelectionGap, text));
        }
        let result = self.shape.results.first().copied();
        match (name, result) {
            _ if cx.selected_by_backend.contains(&self.shape.opcode) => return Ok(Vec::new()),
            ("COPY", Some(result)) => {
                let constant = Shape::new(cx.generic("G_CONSTANT"), result, &[Operand::Int(0)]);
                let is_short = result.ty.size() <= MAX_REMADE && result.bank.is_some();
                let remade = is_short.then(|| Next::same(Stage::Remake, constant));
                return Ok(self.select_copy(result)?.into_iter().chain(remade).collect());
            }
            // The selector makes any short constant as an integer.
            ("G_FCONSTANT", Some(result)) if cx.selection.rules(self.shape.opcode).is_empty() => {
                let integer = Shape::new(cx.generic("G_CONSTANT"), result, &[Operand::Int(0)]);
                return Ok(vec![Next::same(Stage::Select, integer)]);
            }
            _ => {}
        }
        self.cause.offered = cx.selection.rules(self.shape.opcode);
        match self.rewrite(Stage::Select, self.cause.offered)? {
            Some(built) => Ok(built),
            None if result.is_some_and(|result| self.only_regroups(result)) => Ok(Vec::new()),
            None => {
                Err(fault(Code::SelectionGap, format!("no selection rule covers this `{name}`")))
            }
        }
    }

    pub(super) fn remake(&mut self) -> Result<Vec<Next>, Stop> {
        self.cause.offered = self.cx.selection.rules(self.shape.opcode);
        Ok(self.rewrite(Stage::Select, self.cause.offered)?.unwrap_or_default())
    }

    fn select_copy(&mut self, result: Value) -> Result<Vec<Next>, Stop> {
        let (cx, source) = (self.cx, self.shape.used().next().and_then(|source| source.bank));
        let banks = source.zip(result.bank).filter(|_| !is_plain_copy(cx, source, result.bank));
        let Some((from, to)) = banks else { return Ok(Vec::new()) };
        self.cause.offered = cx.selection.copy(from, to).map_or(&[], |way| way.rules);
        self.rewrite(Stage::Select, self.cause.offered)?.ok_or_else(|| {
            let [from, to] = [from, to].map(|bank| &cx.banks.bank(bank).name);
            let text = format!("no rule copies this value from the bank {from} to {to}");
            fault(Code::SelectionGap, text)
        })
    }

    /// Whether it only moves or regroups registers, which needs no rule.
    fn only_regroups(&self, result: Value) -> bool {
        let (cx, to) = (self.cx, result.ty);
        let from = self.shape.used().next().map_or(to, |input| input.ty);
        let is_part = |size| {
            cx.banks.parts.is_some_and(|(class, machines)| {
                let class = cx.banks.class(class);
                class.bank == result.bank && class.size == size && self.world.is_among(machines)
            })
        };
        let is_whole = |size: u32| size.is_multiple_of(cx.banks.word);
        self.shape.used().all(|input| is_plain_copy(cx, input.bank, result.bank))
            && match self.name() {
                "G_IMPLICIT_DEF" | "G_PHI" => true,
                "G_FREEZE"
                | "G_CONSTANT_FOLD_BARRIER"
                | "G_BITCAST"
                | "G_PTRTOINT"
                | "G_INTTOPTR"
                | "G_ASSERT_ZEXT"
                | "G_ASSERT_SEXT"
                | "G_ASSERT_ALIGN" => from.size() == to.size(),
                "G_TRUNC" | "G_ANYEXT" => to.is_scalar(),
                "G_MERGE_VALUES" | "G_BUILD_VECTOR" => {
                    is_whole(from.size()) || is_part(from.size())
                }
                "G_CONCAT_VECTORS" => is_whole(from.size()),
                "G_UNMERGE_VALUES" => is_whole(to.size()) || is_part(to.size()),
                _ => false,
            }
    }
}

/// Makes what a rule yields stand for the root's results, which keep their types and banks.
pub(super) fn hand_over(draft: &mut Draft<'_, '_>, applied: &Applied, add: &mut impl FnMut(Next)) {
    let olds = draft.sketch[draft.root].inst.results.clone();
    for (old, &new) in olds.into_iter().zip(&applied.results) {
        let (old, slot) = (draft.sketch[old].value, &mut draft.sketch[new]);
        if slot.line.is_some_and(|line| applied.built.contains(&line)) {
            slot.value = old;
        } else if let Some(copy) = old.bank.and_then(|bank| copy(draft.cx, slot.value, bank)) {
            add(copy);
        }
    }
}

/// Checks the operands of the target's instruction on `line`, and adds the copies that they need.
pub(super) fn attach(
    draft: &Draft<'_, '_>,
    line: LineId,
    add: &mut impl FnMut(Next),
) -> Result<(), Stop> {
    let (cx, inst) = (draft.cx, &draft.sketch[line].inst);
    let info = cx.info(inst.opcode);
    let results =
        (inst.results.iter().enumerate()).map(|(n, &id)| (info.def_at(n), Some(id), true));
    let inputs =
        (inst.inputs.iter().enumerate()).map(|(n, op)| (info.use_at(n), op.value(), false));
    for (described, id, is_result) in results.chain(inputs) {
        let Some((described, id)) = described.zip(id) else { continue };
        let OperandKind::Register(class_id) = described.kind else { continue };
        let (class, value) = (cx.banks.class(class_id), draft.sketch[id].value);
        let misfit = |code, what: String| {
            let (operand, opcode, class) = (described.name, info.name, &class.name);
            fault(code, format!("it puts {what} in `${operand}` of `{opcode}`, a {class}"))
        };
        if !fits(cx, value, class_id) && draft.sketch.constant(cx, id).is_none() {
            return Err(misfit(Code::ClassMismatch, format!("a value of type {}", value.ty)));
        }
        let Some((own, wanted)) = value.bank.zip(class.bank) else { continue };
        let [own, wanted] = [own, wanted].map(|bank| cx.banks.bank(bank));
        // A lane mask is held in uniform registers.
        if (own.is_mask || own.is_uniform) && (wanted.is_mask || wanted.is_uniform) {
            continue;
        }
        if !is_result && wanted.is_uniform && !info.has(Trait::Convergent) && !sees_past_copy(draft)
        {
            return Err(misfit(Code::LostLanes, format!("a value of the bank {}", own.name)));
        }
        let crossing = match is_result {
            true => copy(cx, Value { bank: Some(wanted.id), ..value }, own.id),
            false => copy(cx, value, wanted.id),
        };
        crossing.into_iter().for_each(&mut *add);
    }
    Ok(())
}

/// Whether the rule may have looked through a copy to a uniform bank, at a value that is uniform
/// although its own bank is not.
fn sees_past_copy(draft: &Draft<'_, '_>) -> bool {
    let (cx, sketch) = (draft.cx, &*draft.sketch);
    let is_scalar =
        |id: ValueId| sketch[id].value.bank.is_some_and(|b| cx.banks.bank(b).is_uniform);
    let mut insts = sketch.needed([draft.root]).into_iter().map(|line| &sketch[line].inst);
    insts.any(|inst| {
        cx.name(inst.opcode) == "COPY" && is_scalar(inst.results[0]) && !inst.used().all(is_scalar)
    })
}

/// Whether the registers of `class` have the size that `value` needs.
fn fits(cx: &Context<'_>, value: Value, class: RegClassId) -> bool {
    let (size, class) = (value.ty.size(), cx.banks.class(class));
    let is_mask = class.bank.is_some_and(|bank| cx.banks.bank(bank).is_mask);
    let own = value.bank.and_then(|bank| cx.banks.class_for(bank, size));
    let word = cx.banks.word;
    size == 1 || is_mask || own.map_or(size, |own| own.size).max(word) == class.size.max(word)
}
