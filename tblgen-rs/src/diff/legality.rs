//! The declared instructions for which the legality steps give another answer.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_runtime::rules::explain::type_name;
use tblgen_runtime::{InstrInfo, OpcodeId, Ty};

use super::change::{Edit, Found, Topic};
use super::rules::Renamed;
use super::{Comparison, Side, among};
use crate::check::context::Context;
use crate::check::machines::{MachineId, Machines};
use crate::check::shape::Shape;
use crate::check::world::Assumptions;
use crate::facts::legality::{Answer, Outcome, merged, outcomes, particulars, questions, telling};
use crate::tables::Site;

/// The old answer and the new. A side has none for what it neither declares nor covers.
type Turn<'r> = (Option<Answer<'r>>, Option<Answer<'r>>);

pub(super) fn compare<'r>(
    comparison: &Comparison<'_, 'r>,
    renamed: &Renamed<'r>,
    found: &mut Found,
) {
    let Comparison { old, new, pairs } = comparison;
    let suspects = suspects(comparison);
    let old_ids: FxHashSet<_> = suspects.values().map(|each| each.0).collect();
    let mut were = questions(&old.cx, |id| old_ids.contains(&id));
    let mut are = questions(&new.cx, |id| suspects.contains_key(&id));
    let asker = Asker { old: &old.cx, new: &new.cx, pairs, renamed };
    for (opcode, (old_id, on)) in suspects {
        let [were, are] =
            [were.remove(&old_id), are.remove(&opcode)].map(Option::unwrap_or_default);
        let carry = |(shape, on)| (Shape { opcode, ..shape }, comparison.carried(on));
        let were: Vec<_> = were.into_iter().map(carry).collect();
        let declared: [FxHashMap<_, _>; 2] = [&were, &are].map(|all| all.iter().cloned().collect());
        // An instruction that either side declares is put to both, unless it has a pointer that
        // only one has.
        let mut shapes = merged(are.into_iter().chain(were));
        shapes.retain(|(shape, _)| shape.values().all(|value| asker.both_have(value.ty)));
        let turns = |(shape, either): &(Shape, Machines)| {
            let declared =
                declared.each_ref().map(|side| side.get(shape).copied().unwrap_or_default());
            asker.turns(shape, old_id, *either & on, declared)
        };
        let turns: Vec<_> = shapes.par_iter().map(turns).collect();
        let cases = shapes.iter().zip(&turns).map(|((shape, _), turns)| (shape, &turns[..]));
        for (((was, is), on), operands) in grouped(&new.cx, cases) {
            let [was, is] = [was, is].map(|it| it.map_or("undeclared".into(), |it| it.to_string()));
            found.add(
                Topic::Legality,
                new.cx.name(opcode),
                Edit::Answer { operands, was, is },
                Some(on),
            );
        }
    }
}

/// Each opcode that may have another answer, with its old id and the machines on which it may.
fn suspects<'r>(comparison: &Comparison<'_, 'r>) -> BTreeMap<OpcodeId, (OpcodeId, Machines)> {
    let Comparison { old, new, pairs } = comparison;
    let features = |side: &Side<'r>, id: MachineId| {
        let own = side.cx.machines[id.index()].features.iter();
        Vec::from_iter(own.map(|id| side.target.subtargets.features[id.index()].record.name()))
    };
    let unlike = pairs.iter().filter(|pair| features(old, pair.0) != features(new, pair.1));
    let unlike = among(unlike.copied(), old.cx.all);
    let steps = |side: &Side<'r>, name: &'r str| {
        let rows = side.contents.0.get(&(Site::Legality, name)).into_iter();
        Vec::from_iter(rows.flat_map(|list| &list.entries).map(|entry| entry.spelled.whole))
    };
    let suspect = |(info, id): (&InstrInfo<'r>, OpcodeId)| {
        let (was, is) = (steps(old, info.name), steps(new, info.name));
        if was.is_empty() && is.is_empty() {
            return None;
        }
        let old_id = old.cx.opcode(info.name)?;
        let both = new.cx.suiting[id.index()] & comparison.carried(old.cx.suiting[old_id.index()]);
        let on = if was == is { both & unlike } else { both };
        (!on.is_empty()).then_some((id, (old_id, on)))
    };
    new.cx.opcodes.iter().zip((0..).map(OpcodeId::new)).filter_map(suspect).collect()
}

/// What of a comparison threads can share.
struct Asker<'a, 'r> {
    old: &'a Context<'r>,
    new: &'a Context<'r>,
    pairs: &'a [(MachineId, MachineId)],
    renamed: &'a Renamed<'r>,
}

impl<'r> Asker<'_, 'r> {
    fn both_have(&self, ty: Ty) -> bool {
        let has = |cx: &Context<'_>| cx.pointers.contains(&ty.element());
        ty.address_space().is_none() || (has(self.old) && has(self.new))
    }

    /// How the answer for `shape` has changed, in which circumstances, and where. Each side has
    /// `declared` it on some machines.
    fn turns(
        &self,
        shape: &Shape,
        old_id: OpcodeId,
        on: Machines,
        declared: [Machines; 2],
    ) -> Vec<(String, Turn<'r>, Machines)> {
        let on_old = among(self.pairs.iter().map(|&(old, new)| (new, old)), on);
        let mut were = outcomes(self.old, &Shape { opcode: old_id, ..shape.clone() }, on_old);
        were.iter_mut()
            .for_each(|was| was.machines = among(self.pairs.iter().copied(), was.machines));
        let (are, mut cases) = (outcomes(self.new, shape, on), Vec::new());
        for (was, was_assumed, was_on) in excused(&were, declared[0]) {
            let continued = match was {
                Some(Answer::Expand(rule)) => {
                    self.renamed.get(rule).map(|new| Some(Answer::Expand(new)))
                }
                other => Some(other),
            };
            for (is, is_assumed, is_on) in excused(&are, declared[1]) {
                if !(was_on & is_on).is_empty() && agree(was_assumed, is_assumed) {
                    let turn = (continued != Some(is)).then_some((was, is));
                    cases.push(([&was_assumed[..], is_assumed].concat(), turn, was_on & is_on));
                }
            }
        }
        let told = telling(cases).into_iter();
        told.filter_map(|(circumstances, turn, on)| Some((circumstances, turn?, on))).collect()
    }
}

/// An instruction needs no answer where it is not `declared`.
fn excused<'a, 'r>(
    outcomes: &'a [Outcome<'r>],
    declared: Machines,
) -> impl Iterator<Item = (Option<Answer<'r>>, &'a Assumptions, Machines)> {
    outcomes.iter().flat_map(move |Outcome { answer, assumed, machines, .. }| {
        let idle = if let Answer::Gap(_) = answer { *machines - declared } else { Machines::NONE };
        [(Some(*answer), assumed, *machines - idle), (None, assumed, idle)]
    })
}

fn agree(a: &Assumptions, b: &Assumptions) -> bool {
    a.iter().all(|(fact, value)| b.iter().all(|other| other.0 != *fact || other.1 == *value))
}

/// The operands that share each turn. Where all instructions on some types do, those stand for them.
fn grouped<'a, 'r: 'a>(
    cx: &Context<'_>,
    cases: impl Iterator<Item = (&'a Shape, &'a [(String, Turn<'r>, Machines)])>,
) -> Vec<((Turn<'r>, Machines), Vec<String>)> {
    let mut cases: Vec<_> = cases.map(|(shape, turns)| (shape.types(cx), shape, turns)).collect();
    cases.sort_by(|a, b| a.0.cmp(&b.0));
    let mut groups: Vec<(_, Vec<_>)> = Vec::new();
    for alike in cases.chunk_by(|a, b| a.0 == b.0) {
        let types = Vec::from_iter(alike[0].0.iter().copied().map(type_name)).join(" ");
        for (_, shape, turns) in alike {
            for own @ (circumstances, turn, on) in *turns {
                let is_common = alike.iter().all(|other| other.2.contains(own));
                let particulars = if is_common { String::new() } else { particulars(shape) };
                let mut operands = types.clone();
                for (before, text, after) in
                    [(" (", &particulars, ")"), (" with ", circumstances, "")]
                {
                    operands.extend((!text.is_empty()).then(|| [before, text, after].concat()));
                }
                let (key, operands) = ((*turn, *on), operands.trim_start().to_owned());
                match groups.iter_mut().find(|group| group.0 == key) {
                    Some((_, known)) if known.last() == Some(&operands) => {}
                    Some((_, known)) => known.push(operands),
                    None => groups.push((key, vec![operands])),
                }
            }
        }
    }
    groups.iter_mut().for_each(|group| group.1.retain(|operands| !operands.is_empty()));
    groups
}
