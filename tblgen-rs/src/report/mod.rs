//! A target as one web page. This gathers the facts, and the scripts in `templates/report/` show
//! them. They have the types of what is serialized here, which is no stable format.

mod classes;
mod features;
mod legality;

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::json;
use tblgen_runtime::rules::explain::commas;
use tblgen_runtime::{FeatureId, OpcodeId, Trait};

use crate::check::context::Context;
use crate::check::machines::Machines;
use crate::emit::template;
use crate::explain::Places;
use crate::facts;
use crate::model::Target;

const STYLE: &str = template!("report/style.css").source;
const SCRIPTS: [&str; 6] = [
    template!("report/common.js").source,
    template!("report/legality.js").source,
    template!("report/features.js").source,
    template!("report/availability.js").source,
    template!("report/classes.js").source,
    template!("report/start.js").source,
];

/// Each distinct item once, so that the page can name it by its position.
struct Pool<T> {
    items: Vec<T>,
    positions: FxHashMap<T, usize>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), positions: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Pool<T> {
    fn add(&mut self, item: T) -> usize {
        *self.positions.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.items.serialize(serializer)
    }
}

struct Reporter<'a, 'r> {
    target: &'a Target<'r>,
    cx: &'a Context<'r>,
    places: Places<'a, 'r>,
    sets: Pool<Machines>,
    texts: Pool<String>,
}

pub(crate) fn page<'r>(target: &Target<'r>, cx: &Context<'r>) -> String {
    let (places, sets, texts) = (Places::new(target), Pool::default(), Pool::default());
    let mut reporter = Reporter { target, cx, places, sets, texts };
    let positions = |set: &Machines| Vec::from_iter(set.iter().map(|id| id.index()));
    let machines = cx.machines.iter().map(|m| json!({ "cpu": m.processor, "mode": m.changes }));
    let data = json!({
        "machines": machines.collect::<Vec<_>>(),
        "legality": reporter.legality(),
        "features": reporter.features(),
        "intrinsics": reporter.availability(|is_intrinsic, _| is_intrinsic),
        "instructions": reporter.availability(|_, is_generic| !is_generic),
        "classes": reporter.classes(),
        "sets": reporter.sets.items.iter().map(positions).collect::<Vec<_>>(),
        "texts": reporter.texts,
    });
    // A compiler built from a CRLF checkout must write the same bytes as any other.
    let [style, script] = [STYLE, &SCRIPTS.join("\n")].map(|text| text.replace("\r\n", "\n"));
    template!("report/page.html.hbs").render(&json!({
        "name": handlebars::html_escape(target.name),
        "style": style,
        "script": script,
        // Only `<` can end a script element or change how its text is read.
        "data": data.to_string().replace('<', "\\u003c"),
    }))
}

impl Reporter<'_, '_> {
    /// Each opcode that is `wanted`, given whether it is an intrinsic and whether it is generic, with
    /// the machines that have it and what it needs.
    fn availability(&mut self, wanted: fn(bool, bool) -> bool) -> serde_json::Value {
        let (cx, all) = (self.cx, &self.target.subtargets.features);
        let features =
            |ids: &[FeatureId]| commas(ids.iter().map(|id| all[id.index()].record.name()));
        let mut rows = Vec::new();
        for (info, id) in cx.opcodes.iter().zip((0..).map(OpcodeId::new)) {
            if wanted(info.has(Trait::Intrinsic), info.has(Trait::Generic)) {
                let needs = [
                    ("", features(info.requires)),
                    ("without ", features(info.unless)),
                    ("gives way to ", commas(info.replaced_by.iter().map(|&form| cx.name(form)))),
                ];
                let needs = needs.iter().filter(|each| !each.1.is_empty());
                let needs: Vec<_> = needs.map(|(words, names)| format!("{words}{names}")).collect();
                let on = self.sets.add(facts::available(cx, id));
                rows.push(json!([info.name, on, self.texts.add(needs.join("; "))]));
            }
        }
        rows.into()
    }

    fn place(&self, name: &str) -> Option<String> {
        self.target.records.def(name).map(|record| self.places.of(record).to_string())
    }
}
