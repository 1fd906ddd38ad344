//! The legality matrix. Many instructions share their answers, so all is pooled.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use tblgen_runtime::rules::explain::type_name;
use tblgen_runtime::{OpcodeId, Trait, Ty};

use super::{Pool, Reporter};
use crate::check::machines::Machines;
use crate::check::shape::Shape;
use crate::facts::legality::{Answer, outcomes, particulars, questions, telling};
use crate::tables::{Contents, Site, Source, Speller};

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct StepRow<'r> {
    table: &'r str,
    number: usize,
    text: String,
    place: Option<String>,
}

impl<'r> Reporter<'_, 'r> {
    pub(super) fn legality(&mut self) -> Value {
        let (cx, atlas) = (self.cx, self.places.atlas());
        let contents = Contents::new(self.target, cx, &Speller::new(self.target));
        // An intrinsic that has no steps is legal wherever it exists.
        let wanted = |id| cx.legality.has_steps(id) || !cx.info(id).has(Trait::Intrinsic);
        let mut asked = questions(cx, wanted);
        let (mut type_lists, mut steps) = (Pool::default(), Pool::default());
        let (mut answers, mut verdicts, mut opcodes) =
            (Pool::default(), Pool::default(), Vec::new());
        for (info, id) in cx.opcodes.iter().zip((0..).map(OpcodeId::new)) {
            let list = contents.0.get(&(Site::Legality, info.name));
            let shapes = asked.remove(&id).unwrap_or_default();
            if list.is_none() && shapes.is_empty() {
                continue;
            }
            let (mut rows, mut own_steps) = (Vec::new(), Vec::new());
            for entry in list.iter().flat_map(|list| &list.entries) {
                let Source::Row(rung) = entry.source else { continue };
                let (table, position) = (rung.id.table, rung.id.position);
                let place = atlas.rows.get(table).and_then(|rows| rows.get(position));
                let (text, place) = (entry.spelled.line(), place.map(ToString::to_string));
                own_steps.push(steps.add(StepRow { table, number: position + 1, text, place }));
                rows.push(rung.id);
            }
            let told = |(shape, on): &(Shape, Machines)| {
                let each = outcomes(cx, shape, *on).into_iter();
                telling(each.map(|it| (it.assumed, (it.answer, it.row), it.machines)))
            };
            let told: Vec<_> = shapes.par_iter().map(told).collect();
            let mut cases = Pool::default();
            for ((shape, _), told) in shapes.iter().zip(told) {
                let verdict = told.into_iter().map(|(circumstances, (answer, row), on)| {
                    let step = rows.iter().position(|&each| Some(each) == row);
                    (self.sets.add(on), self.texts.add(circumstances), answers.add(answer), step)
                });
                let verdict = verdicts.add(verdict.collect::<Vec<_>>());
                cases.add((
                    type_lists.add(shape.types(cx)),
                    self.texts.add(particulars(shape)),
                    verdict,
                ));
            }
            let signature = cx.signatures.iter().find(|each| each.opcodes.contains(&id));
            let count = shapes.first().map_or(0, |shape| shape.0.types(cx).len());
            opcodes.push(json!({
                "axis": signature.map(|each| each.lead).filter(|&lead| lead < count).unwrap_or(0),
                "name": info.name,
                "isIntrinsic": info.has(Trait::Intrinsic),
                "on": self.sets.add(cx.suiting[id.index()]),
                "steps": own_steps,
                "cases": cases,
            }));
        }
        let types = BTreeSet::from_iter(type_lists.items.iter().flatten().copied());
        let mut types = Vec::from_iter(types);
        types.sort_by_key(|ty| (ty.is_vector(), ty.element(), ty.element_count()));
        let position = |ty: &Ty| types.iter().position(|each| each == ty);
        let type_row = |&ty: &Ty| json!({ "name": type_name(ty), "element": type_name(ty.element()), "count": ty.element_count() });
        let answer_row = |answer: &Answer<'_>| {
            let place = if let Answer::Expand(rule) = *answer { self.place(rule) } else { None };
            json!({ "verb": answer.verb(), "text": answer.to_string(), "place": place })
        };
        let type_lists =
            type_lists.items.iter().map(|list| Vec::from_iter(list.iter().map(position)));
        json!({
            "types": types.iter().map(type_row).collect::<Vec<_>>(),
            "typeLists": type_lists.collect::<Vec<_>>(),
            "steps": steps,
            "answers": answers.items.iter().map(answer_row).collect::<Vec<_>>(),
            "verdicts": verdicts,
            "opcodes": opcodes,
        })
    }
}
