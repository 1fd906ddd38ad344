//! What stands before a witness's body: the IR and the keys that give it its settings and symbols.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::check::context::Context;
use crate::check::world::{Assumptions, Fact};

/// The start of a function that has the `assumed` settings, and the symbols that `body` names.
pub(super) fn of(cx: &Context<'_>, assumed: &Assumptions, body: &mut String) -> String {
    let (mut keywords, mut attributes, mut triple) = (String::new(), String::new(), None);
    let mut info = Entry::default();
    let settings = assumed.iter().filter_map(|(fact, value)| match fact {
        Fact::Setting(name) => Some((&**name, (*value)?)),
        _ => None,
    });
    for (name, value) in settings.collect::<BTreeMap<_, _>>() {
        let sample = cx.setting_samples.iter().find(|sample| sample.setting == name);
        let (name, text) = sample.map_or((name, None), |sample| (sample.key, Some(sample.text)));
        match name.split_once('.').unwrap_or((name, "")) {
            ("keyword", word) => _ = write!(keywords, "{word} "),
            ("attribute", name) => {
                // The last part of `name.1` is a position in a list.
                let position = name.rsplit_once('.').filter(|part| part.1.parse::<u8>().is_ok());
                _ = write!(attributes, " {:?}=\"{value}\"", position.map_or(name, |part| part.0));
            }
            ("triple", part) => triple = text.or(Some(part)),
            ("metadata", _) => {}
            _ => info.set(name, text.unwrap_or(if value == 0 { "false" } else { "true" })),
        }
    }
    let mut ir = String::new();
    if let Some(triple) = triple {
        _ = writeln!(ir, "  target triple = {triple:?}");
    }
    ir.extend(global(body));
    ir.extend(hoist_metadata(body));
    let mut text = String::new();
    let block = body.split_once("%ir-block.").and_then(|(_, rest)| rest.split(')').next());
    let jump = block.map(|name| format!("br label %{name} {name}: ")).unwrap_or_default();
    if [&ir, &keywords, &attributes, &jump].iter().any(|part| !part.is_empty()) {
        text = format!(
            "--- |\n{ir}  define {keywords}void @witness(){attributes} {{ {jump}ret void }}\n...\n"
        );
    }
    text += "---\nname: witness\n";
    if body.contains("%stack.0") {
        text += "stack:\n  - { id: 0, size: 4, alignment: 4 }\n";
    }
    if body.contains("%jump-table.0") {
        text += "jumpTable: { kind: block-address, entries: [{ id: 0, blocks: ['%bb.0'] }] }\n";
    }
    if !info.entries.is_empty() {
        _ = writeln!(text, "machineFunctionInfo: {info}");
    }
    text
}

/// The definition of the variable whose address `body` takes.
fn global(body: &str) -> Option<String> {
    let (before, after) = body.split_once(") = G_GLOBAL_VALUE @")?;
    let (space, name) = (before.rsplit_once("(p")?.1, after.split_whitespace().next()?);
    Some(format!("  @{name} = addrspace({space}) global i32 poison\n"))
}

/// Moves a node of metadata out of `body`, where MIR can only refer to one.
fn hoist_metadata(body: &mut String) -> Option<String> {
    let start = body.find("!{")?;
    let node = start..=start + body[start..].find('}')?;
    let definition = format!("  !0 = {}\n", &body[node.clone()]);
    body.replace_range(node, "!0");
    Some(definition)
}

/// A value in YAML: a map if it has entries.
#[derive(Default)]
struct Entry<'a> {
    value: &'a str,
    entries: BTreeMap<&'a str, Entry<'a>>,
}

impl<'a> Entry<'a> {
    fn set(&mut self, path: &'a str, value: &'a str) {
        path.split('.').fold(self, |map, key| map.entries.entry(key).or_default()).value = value;
    }
}

impl std::fmt::Display for Entry<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.entries.is_empty() {
            return out.write_str(self.value);
        }
        let entries = self.entries.iter().map(|(key, entry)| format!("{key}: {entry}"));
        write!(out, "{{ {} }}", entries.collect::<Vec<_>>().join(", "))
    }
}
