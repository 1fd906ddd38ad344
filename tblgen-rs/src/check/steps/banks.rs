//! One step of bank assignment.

use tblgen_runtime::rules::{BankAction, Place};
use tblgen_runtime::{RegBankId, Trait, Ty};

use super::{Next, Stage, Step, Stop, fault, select};
use crate::check::banks::Bank;
use crate::check::context::Context;
use crate::check::draft::Draft;
use crate::check::finding::Code;
use crate::check::loops::Loop;
use crate::check::shape::{Operand, Shape, Value};
use crate::check::sketch::LineId;

/// How many of an instruction's inputs are each tried as the only one that is unlike the others.
const MAX_ODD_ONES: usize = 3;

/// A legal instruction with its inputs in banks: all uniform, all divergent, and some of each.
pub(super) fn mixes(cx: &Context<'_>, shape: &Shape) -> Vec<Next> {
    let banks = &cx.banks;
    let mut all: Vec<Shape> = Vec::new();
    let mut add = |place: &dyn Fn(usize, Ty) -> (Option<RegBankId>, bool)| {
        let mut mix = shape.clone();
        for (position, input) in mix.used_mut().enumerate() {
            (input.bank, input.divergent) = place(position, input.ty);
        }
        for input in &mut mix.inputs {
            if let Operand::Constant(value, _) = input {
                (value.bank, value.divergent) = (banks.usual(value.ty, false), false);
            }
        }
        if !all.contains(&mix) && mix.used().all(|input| input.bank.is_some()) {
            all.push(mix);
        }
    };
    let usual = |ty, divergent| (banks.usual(ty, divergent), divergent);
    let carried = shape.inputs.iter().find_map(|input| match *input {
        Operand::Intrinsic(opcode) => Some(opcode),
        _ => None,
    });
    if cx.stays_uniform[carried.unwrap_or(shape.opcode).index()] {
        add(&|_, ty| usual(ty, false));
        return all.into_iter().map(|mix| Next::same(Stage::Banks, mix)).collect();
    }
    add(&|_, ty| usual(ty, true));
    add(&|_, ty| usual(ty, false));
    add(&|_, ty| (banks.usual(ty, true), false));
    let is_rare = |bank: &&Bank| !bank.is_uniform && !bank.is_mask && Some(bank.id) != banks.vector;
    for rare in banks.all.iter().filter(is_rare) {
        let fills =
            |ty: Ty| banks.class_for(rare.id, ty.size()).is_some_and(|c| c.size == ty.size());
        add(&|_, ty| if fills(ty) { (Some(rare.id), true) } else { usual(ty, true) });
    }
    let count = shape.used().count();
    let is_short = count <= MAX_ODD_ONES && !cx.info(shape.opcode).has(Trait::Artifact);
    for odd in 0..if is_short { count } else { 1 } {
        add(&|position, ty| usual(ty, position == odd));
        add(&|position, ty| usual(ty, position != odd));
    }
    all.into_iter().map(|mix| Next::same(Stage::Banks, mix)).collect()
}

/// Gives the results of a `line` that a lowering has built the banks that they will get. Its
/// `shape` is left without them.
pub(super) fn foresee(draft: &mut Draft<'_, '_>, line: LineId, shape: &mut Shape) {
    let cx = draft.cx;
    let reads_lanes = shape.inputs.iter().any(|input| match *input {
        Operand::Register(register) => {
            let bank = cx.banks.register(register).and_then(|row| row.1);
            bank.is_some_and(|bank| !cx.banks.bank(bank).is_uniform)
        }
        _ => false,
    });
    let divergent = reads_lanes || shape.is_divergent(cx);
    let decision = shape.with_query(cx, draft.world, |query| cx.bank_rules.decide(query));
    let defs = match decision.ok().flatten().map(|decision| decision.action) {
        Some(BankAction::Map(defs, _) | BankAction::Place(defs, _)) if !reads_lanes => defs,
        _ => &[],
    };
    let is_scalar = |bank: Option<RegBankId>| bank.is_some_and(|b| cx.banks.bank(b).is_uniform);
    let in_lanes = divergent || !shape.used().all(|input| is_scalar(input.bank));
    for (position, result) in shape.results.iter_mut().enumerate() {
        let mapped = defs.get(position).or(defs.last()).copied();
        let bank = result.bank.take().or(mapped).or(cx.banks.usual(result.ty, in_lanes));
        let id = draft.sketch[line].inst.results[position];
        draft.sketch[id].value =
            Value { bank, divergent: divergent && !is_scalar(bank), ..*result };
    }
}

impl<'r> Step<'_, 'r> {
    fn case(&self) -> String {
        format!("{} `{}`", if self.query.uniform { "uniform" } else { "divergent" }, self.name())
    }

    pub(super) fn assign_banks(&mut self) -> Result<Vec<Next>, Stop> {
        let decision = self.cx.bank_rules.decide(self.query).map_err(|error| {
            let text = format!("the banks of this {} cannot be decided: {error}", self.case());
            fault(Code::BankGap, text)
        })?;
        let Some(decision) = decision else {
            return Err(fault(Code::BankGap, format!("no bank rule covers this {}", self.case())));
        };
        self.cause.row = Some((&decision).into());
        match decision.action {
            BankAction::Map(defs, uses) => {
                self.place(defs, &uses.iter().copied().map(Place::Bank).collect::<Vec<_>>())
            }
            BankAction::Place(defs, uses) => self.place(defs, uses),
            BankAction::Unsupported(reason) => Err(Stop::Hole(reason.to_owned())),
            BankAction::Lower(rules) => {
                self.cause.offered = rules;
                self.rewrite(Stage::Banks, rules)?.ok_or_else(|| {
                    let text =
                        format!("none of this rule's lowerings matches this {}", self.case());
                    fault(Code::BankGap, text)
                })
            }
            _ => Err(fault(Code::BankGap, "this rule's action is not known")),
        }
    }

    fn place(&mut self, defs: &[RegBankId], uses: &[Place<'r>]) -> Result<Vec<Next>, Stop> {
        let (cx, name) = (self.cx, self.name());
        let (mut placed, mut next, mut looped) = (self.shape.clone(), Vec::new(), None);
        let of_result = defs.first().copied().map(Place::Bank);
        let uses = if name == "G_PHI" { of_result.as_slice() } else { uses };
        let mut reads_lanes = cx.info(placed.opcode).has(Trait::NeverUniform);
        for (position, input) in placed.used_mut().enumerate().filter(|_| name != "COPY") {
            let Some(&place) = uses.get(position).or(uses.last()) else { continue };
            let bank = cx.banks.bank(place.bank());
            let loses_lanes = bank.is_uniform && input.divergent;
            reads_lanes |= input.divergent && !bank.is_uniform;
            match place {
                Place::Looped(_, build) if loses_lanes => looped = Some((build, position)),
                Place::Bank(_) if loses_lanes => {
                    let text = format!(
                        "this rule puts a divergent input of `{name}` in the uniform bank {}",
                        bank.name
                    );
                    return Err(fault(Code::LostLanes, text));
                }
                Place::Promised(_)
                    if loses_lanes && !cx.promises.contains(&(self.shape.opcode, position)) =>
                {
                    let text = format!(
                        "this rule reads one lane of input {position} of `{name}`, and no `Promise` \
                         says that all lanes agree on it"
                    );
                    return Err(fault(Code::LostLanes, text));
                }
                _ => next.extend(select::copy(cx, *input, bank.id)),
            }
            input.bank = Some(bank.id);
        }
        let may_differ =
            !self.query.uniform && (reads_lanes || self.shape.used().all(|v| !v.divergent));
        for (position, result) in placed.results.iter_mut().enumerate() {
            result.bank = defs.get(position).or(defs.last()).copied();
            if let Some(bank) = result.bank.map(|id| cx.banks.bank(id))
                && bank.is_uniform
                && may_differ
            {
                let text = format!(
                    "this rule puts the divergent result of `{name}` in the uniform bank {}",
                    bank.name
                );
                return Err(fault(Code::LostLanes, text));
            }
        }
        if let Some((build, position)) = looped {
            next.extend(
                Loop { cx, shape: self.shape, build, position }.outcome(self.world, self.query)?,
            );
        }
        select::forget_divergence(cx, &mut placed);
        next.push(Next::same(Stage::Select, placed));
        Ok(next)
    }
}
