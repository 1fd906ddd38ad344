//! A short way to write many small functions. docs/simulator.md describes the form.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Job, processors};

/// The functions of a `.cases` file, in a job for each processor and set of features.
///
/// # Errors
/// If a line names a variable that is not set, or leaves a brace open.
pub fn jobs(text: &str) -> Result<Vec<Job>, String> {
    let mut files: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    for_each(text, |case, variables| {
        for (name, function) in functions(case, variables) {
            for &target in &variables["targets"] {
                files.entry(target.to_owned()).or_default().insert(name.clone(), function.clone());
            }
        }
    })?;
    let job = |(target, file): (String, BTreeMap<_, String>)| {
        Job::new(&file.into_values().collect::<String>(), &target)
    };
    Ok(files.into_iter().map(job).collect())
}

/// The name and the MIR of `case` in each of the modes and places of arguments that are set.
pub fn functions(case: &str, variables: &BTreeMap<&str, Vec<&str>>) -> Vec<(String, String)> {
    let mut functions = Vec::new();
    for &denormals in &variables["denormals"] {
        for &arguments in &variables["arguments"] {
            let mut name = case.split_whitespace().collect::<Vec<_>>().join(" ").replace('\'', "");
            for unusual in [denormals, arguments].iter().filter(|&&v| v != "keep" && v != "vgpr") {
                let _ = write!(name, " [{unusual}]");
            }
            let function = function_in(&name, case, denormals == "keep", arguments == "sgpr");
            functions.push((name, function));
        }
    }
    functions
}

/// Calls `visit` on each line that the lines of `text` stand for, with the variables that are set.
///
/// # Errors
/// As [`jobs`].
pub fn for_each(
    text: &str,
    mut visit: impl FnMut(&str, &BTreeMap<&str, Vec<&str>>),
) -> Result<(), String> {
    let all: Vec<_> = processors().collect();
    let text = text.replace("\r\n", "\n").replace("\\\n", " ");
    let mut variables = BTreeMap::from([
        ("targets", all.clone()),
        ("denormals", vec!["keep"]),
        ("arguments", vec!["vgpr"]),
    ]);
    for line in text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with('#')) {
        if let Some((name, values)) = line.strip_prefix("let ").and_then(|l| l.split_once('=')) {
            let values: Vec<_> = values.split('|').map(str::trim).collect();
            variables.insert(name.trim(), if values == ["all"] { all.clone() } else { values });
        } else {
            let cases = expand(line, &variables).map_err(|error| format!("{error} in `{line}`"))?;
            cases.iter().for_each(|case| visit(case, &variables));
        }
    }
    Ok(())
}

/// Every choice of a value for each `$NAME`, and of an alternative for each `{a|b}`.
fn expand(line: &str, variables: &BTreeMap<&str, Vec<&str>>) -> Result<Vec<String>, String> {
    let starts_variable = |&(at, _): &(usize, _)| line[at + 1..].starts_with(char::is_uppercase);
    let choices: Vec<String> = if let Some((at, _)) = line.match_indices('$').find(starts_variable)
    {
        let name = line[at + 1..].split(|c: char| !c.is_ascii_uppercase()).next().unwrap_or("");
        let values = variables.get(name).ok_or(format!("`${name}` is not set"))?;
        values.iter().map(|value| substitute(line, name, value)).collect()
    } else if let Some((before, rest)) = line.split_once('{') {
        let (alternatives, after) = rest.split_once('}').ok_or("a `{` is not closed")?;
        alternatives.split('|').map(|each| format!("{before}{each}{after}")).collect()
    } else {
        return Ok(vec![line.to_owned()]);
    };
    let expanded: Result<Vec<_>, _> = choices.iter().map(|each| expand(each, variables)).collect();
    Ok(expanded?.concat())
}

fn substitute(line: &str, name: &str, value: &str) -> String {
    let mut pieces = line.split('$');
    let first = pieces.next().unwrap_or("").to_owned();
    pieces.fold(first, |done, piece| match piece.strip_prefix(name) {
        Some(rest) if !rest.starts_with(char::is_uppercase) => done + value + rest,
        _ => done + "$" + piece,
    })
}

/// A type as the descriptions spell it: `s32`, `p1`, `v2s16`.
#[derive(Clone, Copy)]
struct Type<'t> {
    count: u32,
    element: &'t str,
    element_size: u32,
}

impl<'t> Type<'t> {
    fn new(word: &'t str) -> Option<Self> {
        let (count, element) = match word.strip_prefix('v') {
            Some(rest) => rest.split_at(rest.find(['s', 'p'])?),
            None => ("1", word),
        };
        let number: u32 = element.get(1..)?.parse().ok()?;
        let pointers = amdgpu_tables::instructions::POINTER_TYPES.iter();
        let pointer = pointers.clone().find(|ty| ty.address_space() == Some(number));
        let element_size = match element.get(..1)? {
            "s" => number,
            "p" => pointer.map_or(64, |ty| ty.size()),
            _ => return None,
        };
        Some(Self { count: count.parse().ok()?, element, element_size })
    }

    fn element(self) -> Self {
        Self { count: 1, ..self }
    }

    /// How many registers it fills, if one tuple holds it as it is.
    fn registers(self) -> Option<u32> {
        let size = self.count * self.element_size;
        let is_whole =
            size.is_multiple_of(32) && (self.count == 1 || self.element_size.is_multiple_of(16));
        (is_whole && matches!(size / 32, 1..=12 | 16 | 32)).then_some(size / 32)
    }
}

impl std::fmt::Display for Type<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.count {
            1 => out.write_str(self.element),
            count => write!(out, "<{count} x {}>", self.element),
        }
    }
}

/// `text` with its types as MIR spells them.
fn spell_types(text: &str) -> String {
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        Type::new(word).map_or(piece.to_owned(), |ty| format!("{ty}{}", &piece[word.len()..]))
    };
    text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(piece).collect()
}

/// The body of a function that is being written.
#[derive(Default)]
struct Body {
    lines: Vec<String>,
    values: u32,
    /// Whether the next argument is in SGPRs.
    scalar: bool,
    /// How many VGPRs and SGPRs are arguments so far, and how many VGPRs are results.
    arguments: u32,
    scalar_arguments: u32,
    results: u32,
}

impl Body {
    fn fresh(&mut self) -> String {
        self.values += 1;
        format!("%{}", self.values)
    }

    fn define(&mut self, ty: impl std::fmt::Display, definition: &str) -> String {
        let value = self.fresh();
        self.lines.push(format!("{value}:_({ty}) = {definition}"));
        value
    }

    fn argument(&mut self, ty: Type<'_>) -> String {
        if let Some(count) = ty.registers() {
            let registers = match self.scalar {
                true => scalar_tuple(&mut self.scalar_arguments, count),
                false => tuple(&mut self.arguments, count),
            };
            return self.define(ty, &format!("COPY {registers}"));
        }
        if ty.count > 1 {
            let elements: Vec<_> = (0..ty.count).map(|_| self.argument(ty.element())).collect();
            return self.define(ty, &format!("G_BUILD_VECTOR {}", elements.join(", ")));
        }
        let (size, word) = (ty.element_size.next_multiple_of(32), Type::new("s32").unwrap_or(ty));
        let words: Vec<_> = (0..size / 32).map(|_| self.argument(word)).collect();
        let whole = match &words[..] {
            [only] => only.clone(),
            _ => self.define(format!("s{size}"), &format!("G_MERGE_VALUES {}", words.join(", "))),
        };
        if size == ty.element_size { whole } else { self.define(ty, &format!("G_TRUNC {whole}")) }
    }

    fn result(&mut self, ty: Type<'_>, value: &str) {
        if let Some(count) = ty.registers() {
            let registers = tuple(&mut self.results, count);
            return self.lines.push(format!("{registers} = COPY {value}"));
        }
        let size = ty.element_size.next_multiple_of(32);
        let wide = format!("s{size}");
        let (piece, count) = match (ty.count, size == ty.element_size) {
            (1, false) => {
                let extended = self.define(&wide, &format!("G_ANYEXT {value}"));
                return self.result(Type { element: &wide, element_size: size, ..ty }, &extended);
            }
            (1, true) => (Type { element: "s32", element_size: 32, ..ty }, size / 32),
            _ => (ty.element(), ty.count),
        };
        let pieces: Vec<_> = (0..count).map(|_| self.fresh()).collect();
        let typed: Vec<_> = pieces.iter().map(|name| format!("{name}:_({piece})")).collect();
        self.lines.push(format!("{} = G_UNMERGE_VALUES {value}", typed.join(", ")));
        pieces.iter().for_each(|name| self.result(piece, name));
    }

    /// A type is a new argument, and a type with a number is a constant.
    fn operand(&mut self, text: &str) -> String {
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        match (Type::new(first), first) {
            (Some(ty), _) if rest.is_empty() => self.argument(ty),
            (Some(ty), _) => {
                let constant = format!("G_CONSTANT i{} {rest}", ty.element_size);
                let element = self.define(ty.element(), &constant);
                let splat =
                    format!("G_BUILD_VECTOR {}", vec![&*element; ty.count as usize].join(", "));
                if ty.count == 1 { element } else { self.define(ty, &splat) }
            }
            (_, "sgpr" | "vgpr") => {
                let usual = std::mem::replace(&mut self.scalar, first == "sgpr");
                let argument = self.operand(rest);
                self.scalar = usual;
                argument
            }
            (_, "half") => self.define("s16", &format!("G_FCONSTANT {text}")),
            (_, "float") => self.define("s32", &format!("G_FCONSTANT {text}")),
            (_, "double") => self.define("s64", &format!("G_FCONSTANT {text}")),
            _ => text.to_owned(),
        }
    }

    fn instruction(&mut self, text: &str) {
        let (text, memory) = text.split_once("::").map_or((text, None), |(a, b)| (a, Some(b)));
        let (results, call) = text.split_once('=').unwrap_or(("", text));
        let start = call.find(char::is_uppercase).unwrap_or(0);
        let (head, operands) =
            call.split_at(call[start..].find(' ').map_or(call.len(), |n| start + n));
        let operands = operands.split(',').map(str::trim).filter(|operand| !operand.is_empty());
        let operands: Vec<_> = match head.ends_with("CONSTANT") {
            true => operands.map(str::to_owned).collect(),
            false => operands.map(|operand| self.operand(operand)).collect(),
        };
        let (mut defined, mut returned) = (Vec::new(), Vec::new());
        for result in results.split(',').map(str::trim).filter(|result| !result.is_empty()) {
            match (Type::new(result), result.split_once(':')) {
                (Some(ty), _) => {
                    let value = self.fresh();
                    defined.push(format!("{value}:_({ty})"));
                    returned.push((ty, value));
                }
                (None, Some((name, ty))) => defined.push(format!("{name}:_({})", spell_types(ty))),
                (None, None) => defined.push(result.to_owned()),
            }
        }
        let equals = if defined.is_empty() { "" } else { " = " };
        let mut line =
            format!("{}{equals}{} {}", defined.join(", "), head.trim(), operands.join(", "));
        if let Some(memory) = memory {
            let _ = write!(line, " ::{}", spell_types(memory));
        }
        self.lines.push(line);
        returned.into_iter().for_each(|(ty, value)| self.result(ty, &value));
    }
}

/// The next `count` VGPRs, from an even one if they are several.
fn tuple(used: &mut u32, count: u32) -> String {
    let first = used.next_multiple_of(count.min(2));
    *used = first + count;
    format!("${}", (first..*used).map(|n| format!("vgpr{n}")).collect::<Vec<_>>().join("_"))
}

/// The next `count` SGPRs past the 16 that the calling convention uses, aligned as a tuple must be.
fn scalar_tuple(used: &mut u32, count: u32) -> String {
    let first = (*used).max(16).next_multiple_of(count.next_power_of_two().min(4));
    *used = first + count;
    format!("${}", (first..*used).map(|n| format!("sgpr{n}")).collect::<Vec<_>>().join("_"))
}

/// The MIR of the function called `name` whose instructions are `case`, with semicolons between them.
pub fn function(name: &str, case: &str, keeps_denormals: bool) -> String {
    function_in(name, case, keeps_denormals, false)
}

fn function_in(name: &str, case: &str, keeps_denormals: bool, scalar: bool) -> String {
    let mut body = Body { scalar, ..Body::default() };
    for line in case.split(';').map(str::trim) {
        if line.starts_with("bb.") {
            body.lines.push(line.to_owned());
        } else {
            body.instruction(line);
        }
    }
    let mut mir = format!("---\nname: '{name}'\nmachineFunctionInfo:\n  mode:\n");
    for key in ["fp32-input", "fp32-output", "fp64-fp16-input", "fp64-fp16-output"] {
        let _ = writeln!(mir, "    {key}-denormals: {keeps_denormals}");
    }
    mir + "body: |\n  bb.0:\n    " + &body.lines.join("\n    ") + "\n...\n"
}
