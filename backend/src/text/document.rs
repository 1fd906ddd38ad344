//! One function's YAML document.

use std::fmt::{self, Display, Formatter};

use super::bulk::Bulk;
use super::read_body::Reader;
use super::tokens::{Cursor, Parsed, word};
use super::words::STAGES;
use super::yaml::{Node, Value, write_entry};
use crate::error::{Location, Problem};
use crate::mir::{Constraint, Function, LiveIn, VReg, VRegName};

pub(crate) struct Document {
    pub(crate) function: Function,
    /// Every key but those whose values `function` holds.
    pub(crate) envelope: Node,
    /// The rows of `registers:` that say more than a class, each with the register that it prefers.
    hinted: Vec<(VReg, Node, Option<VReg>)>,
}

impl Document {
    /// `bulk` is what has been taken out of `envelope`, if anything.
    pub(super) fn read(
        mut envelope: Node,
        bulk: &Bulk<'_>,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let no_name = || Problem::new(envelope.location, "expected a function, with a `name:`");
        let name = envelope.get_str("name").ok_or_else(no_name)?;
        check_keys(&envelope)?;
        let mut reader = Reader::new(Function::new(name.to_owned()));
        for (key, stage) in STAGES {
            reader.function.stages.set(stage, flag(&envelope, key)?);
        }
        reader.vregs.reserve(bulk.registers.len());
        for &(number, class) in &bulk.registers {
            let vreg = reader.vreg_named(VRegName::Number(number.into()));
            reader.constrain(vreg, class).map_err(|why| Problem::new(envelope.location, why))?;
        }
        let mut hinted = Vec::new();
        for row in take_list(&mut envelope, "registers")? {
            let vreg = reader.declared_register(&row)?;
            if says_more_than_class(&row) {
                let hint = row.get_str("preferred-register").filter(|hint| hint.starts_with('%'));
                let hint =
                    hint.map(|_| field(&row, "preferred-register", |c| reader.virtual_register(c)));
                let hint = hint.transpose()?;
                hinted.push((vreg, row, hint));
            }
        }
        for row in take_list(&mut envelope, "liveins")? {
            let reg = field(&row, "reg", |cursor| reader.physical_register(cursor))?;
            let vreg = (row.get_str("virtual-reg").is_some_and(|text| !text.is_empty()))
                .then(|| field(&row, "virtual-reg", |cursor| reader.virtual_register(cursor)));
            reader.function.live_ins.push(LiveIn { reg, vreg: vreg.transpose()? });
        }
        let body = envelope.remove("body").filter(|body| !body.is_blank());
        if let Some((text, line)) = bulk.body {
            reader.body(text, line + 1, problems);
        } else if let Some(body) = body {
            let not_text = || Problem::new(body.location, "expected the body as text, after `|`");
            reader.body(
                body.as_block_text().ok_or_else(not_text)?,
                body.location.line + 1,
                problems,
            );
        }
        Ok(Self { function: reader.function, envelope, hinted })
    }

    /// Where its name is.
    pub(crate) fn location(&self) -> Location {
        self.envelope.get("name").unwrap_or(&self.envelope).location
    }

    /// The rows of `registers:`. A register that the body defines needs none.
    fn register_rows(&self) -> Vec<Node> {
        let f = &self.function;
        let undefined = f.live_ins.iter().filter_map(|live_in| live_in.vreg);
        let undefined = undefined.filter(|&vreg| f.def(vreg).is_none());
        let mut listed = vec![false; f.vregs().len()];
        let mut is_new = |vreg: VReg| !std::mem::replace(&mut listed[vreg.index()], true);
        let (mut rows, mut preferred) = (Vec::new(), Vec::new());
        for (vreg, mut row, mut hint) in self.hinted.iter().cloned() {
            if !matches!(f.constraint(vreg), Constraint::Class(_) | Constraint::Unknown(_)) {
                row.remove("preferred-register");
                hint = None;
            }
            if says_more_than_class(&row) && is_new(vreg) {
                rows.push((vreg, row));
                preferred.extend(hint);
            }
        }
        let bare = preferred.into_iter().chain(undefined).filter(|&vreg| is_new(vreg));
        rows.into_iter()
            .chain(bare.map(|vreg| (vreg, Node::map([]))))
            .filter_map(|(vreg, mut row)| {
                let VRegName::Number(number) = f.vreg_name(vreg) else { return None };
                row.set("id", Node::plain(number));
                row.set("class", Node::plain(f.show(f.constraint(vreg))));
                Some(row)
            })
            .collect()
    }

    fn live_in_rows(&self) -> Vec<Node> {
        let f = &self.function;
        let row = |&LiveIn { reg, vreg }| {
            let vreg = vreg.map(|vreg| ("virtual-reg", Node::quoted(f.show(vreg))));
            Node::map(std::iter::once(("reg", Node::quoted(f.show(reg)))).chain(vreg))
        };
        f.live_ins.iter().map(row).collect()
    }
}

impl Display for Document {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let f = &self.function;
        out.write_str("---\n")?;
        let name = Some(Node::plain(&f.name)).filter(|name| !name.is_blank());
        write_entry(out, "name", &name.unwrap_or_else(|| Node::quoted(&f.name)), 0)?;
        for (key, stage) in STAGES {
            write_entry(out, key, &Node::plain(f.stages.contains(stage)), 0)?;
        }
        for (key, node) in self.envelope.entries() {
            if key != "name" && !STAGES.iter().any(|stage| stage.0 == key) {
                write_entry(out, key, node, 0)?;
            }
        }
        for (key, rows) in [("registers", self.register_rows()), ("liveins", self.live_in_rows())] {
            write_entry(out, key, &Value::List(rows).into(), 0)?;
        }
        for (n, block) in f.blocks().enumerate() {
            out.write_str(if n == 0 { "body:             |\n" } else { "\n" })?;
            f.show(block).fmt(out)?;
        }
        out.write_str("...\n")
    }
}

impl Reader {
    fn declared_register(&mut self, row: &Node) -> Result<VReg, Problem> {
        let number = row.get_str("id").and_then(|id| id.parse::<u32>().ok());
        let class = row.get_str("class").filter(|class| matches!(word(class), Ok(("", _))));
        let (Some(number), Some(class)) = (number, class) else {
            return Err(Problem::new(row.location, "expected `{ id: NUMBER, class: NAME }`"));
        };
        let vreg = self.vreg_named(VRegName::Number(number.into()));
        self.constrain(vreg, class).map_err(|message| Problem::new(row.location, message))?;
        Ok(vreg)
    }
}

/// Keys that we do not read are kept for llc, unless they look like one that we do.
fn check_keys(envelope: &Node) -> Result<(), Problem> {
    let ours = ["body", "registers", "liveins"].into_iter().chain(STAGES.map(|stage| stage.0));
    for (key, node) in envelope.entries() {
        let is_meant = |own: &&str| {
            *own != key
                && own.len().abs_diff(key.len()) < 2
                && strsim::osa_distance(&key.to_lowercase(), &own.to_lowercase()) < 2
        };
        if let Some(meant) = ours.clone().find(is_meant) {
            let message = format!("unknown key `{key}`; did you mean `{meant}`?");
            return Err(Problem::new(node.location, message));
        }
    }
    Ok(())
}

fn says_more_than_class(row: &Node) -> bool {
    row.entries().iter().any(|(key, node)| match &node.value {
        Value::Scalar(text, _) => !text.is_empty() && key != "id" && key != "class",
        Value::List(items) => !items.is_empty(),
        Value::Map(_) => true,
    })
}

/// The Boolean at `key`, which is false unless given.
pub(crate) fn flag(map: &Node, key: &str) -> Result<bool, Problem> {
    let Some(node) = map.get(key) else { return Ok(false) };
    match node.as_str().map(str::to_ascii_lowercase).as_deref() {
        Some("true" | "yes" | "y" | "on") => Ok(true),
        Some("false" | "no" | "n" | "off") => Ok(false),
        _ => Err(Problem::new(node.location, "expected `true` or `false`")),
    }
}

fn take_list(map: &mut Node, key: &str) -> Result<Vec<Node>, Problem> {
    match map.remove(key).filter(|node| !node.is_blank()) {
        None => Ok(Vec::new()),
        Some(Node { value: Value::List(rows), .. }) => Ok(rows),
        Some(node) => Err(Problem::new(node.location, format!("expected a list of {key}"))),
    }
}

/// Reads the string at `key` of `row` as a piece of a body.
fn field<'a, T>(
    row: &'a Node,
    key: &str,
    read: impl FnOnce(&mut Cursor<'a>) -> Parsed<'a, T>,
) -> Result<T, Problem> {
    let node =
        row.get(key).ok_or_else(|| Problem::new(row.location, format!("expected `{key}:`")))?;
    let mut cursor = Cursor::new(node.as_str().unwrap_or(""));
    match read(&mut cursor) {
        Ok(value) if cursor.is_done() => Ok(value),
        Ok(_) => Err(Problem::new(node.location, "expected one register")),
        Err(fault) => Err(Problem::new(node.location, fault.message)),
    }
}
