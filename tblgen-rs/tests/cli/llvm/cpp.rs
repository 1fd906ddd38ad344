//! Reads facts out of llvm-tblgen's C++, as the lines that the fixtures' programs print.

use std::collections::{BTreeSet, HashMap};

/// What stands between the first `start` and the next `end`.
#[track_caller]
pub(super) fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start:?}"));
    rest.split_once(end).unwrap_or_else(|| panic!("no {end:?}")).0
}

/// The lines of the table that `start` opens, if there is one.
fn table<'a>(text: &'a str, start: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let lines = text.split_once(start).map_or("", |(_, rest)| rest).lines().skip(1).map(str::trim);
    lines.take_while(|line| !line.starts_with('}')).filter(|line| !line.is_empty())
}

/// The name and value of each entry of the enum that `start` opens.
pub(super) fn entries<'a>(text: &'a str, start: &str) -> Vec<(&'a str, &'a str)> {
    let entry = |line: &'a str| line.trim_end_matches(',').split_once('=');
    table(text, start).filter_map(entry).map(|(name, value)| (name.trim(), value.trim())).collect()
}

fn unqualified(path: &str) -> &str {
    path.rsplit("::").next().unwrap()
}

fn number(text: &str) -> u64 {
    let text = text.trim().trim_end_matches("ULL");
    text.strip_prefix("0x")
        .map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16))
        .unwrap()
}

fn sorted<S: AsRef<str>>(words: impl IntoIterator<Item = S>, separator: &str) -> String {
    let words: BTreeSet<_> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
    Vec::from_iter(words).join(separator)
}

/// The names in `0|(1<<A::X)|(1<<A::Y)`.
fn flags(text: &str) -> String {
    sorted(text.split('|').skip(1).map(|flag| unqualified(flag).trim_end_matches(')')), " ")
}

/// The sets of bits in a row, each written `{ { { words } } }`.
fn bit_sets(row: &str) -> Vec<BTreeSet<usize>> {
    let set = |text: &str| {
        let words: Vec<_> = text.split_once(", }").unwrap().0.split(',').map(number).collect();
        (0..words.len() * 64).filter(|bit| words[bit / 64] >> (bit % 64) & 1 != 0).collect()
    };
    row.split("{ { {").skip(1).map(set).collect()
}

pub(super) fn subtarget(text: &str) -> Vec<String> {
    let ids: HashMap<_, _> = entries(text, "\nenum {").into_iter().collect();
    let feature = |row| {
        let id = str::rsplit_once(row, ", { { {").unwrap().0;
        (number(ids[unqualified(id)]) as usize, (between(row, "\"", "\""), bit_sets(row).remove(0)))
    };
    let features: HashMap<_, _> = table(text, "FeatureKV[] =").map(feature).collect();
    let names = |set: &BTreeSet<usize>| sorted(set.iter().map(usize::to_string), " ");
    let closed = |mut set: BTreeSet<usize>| loop {
        let more: BTreeSet<_> =
            set.iter().filter_map(|id| features.get(id)).flat_map(|row| &row.1).copied().collect();
        if more.is_subset(&set) {
            return set;
        }
        set.extend(more);
    };
    let processors = table(text, "SubTypeKV[] =").map(|row| {
        let [own, tune] = <[_; 2]>::try_from(bit_sets(row)).unwrap().map(closed);
        let [both, own, tune] = [&(&own | &tune), &own, &tune].map(names);
        format!("processor {}: {own}; {tune}; {both}", between(row, "\"", "\""))
    });
    let rows =
        features.iter().map(|(id, row)| format!("feature {id} {}: {}", row.0, names(&row.1)));
    rows.chain(processors).collect()
}

pub(super) fn instructions(text: &str) -> Vec<String> {
    let mut parts = between(text, "Descs = {\n  {\n", "\n  }\n};").split("  }, {\n");
    let [rows, operands, registers] = [(); 3].map(|()| parts.next().unwrap().lines());
    let uncommented = |line| str::split_once(line, "*/").unwrap().1;
    let operand = |text: &str| {
        let fields: Vec<_> = text.trim_end_matches([' ', '}', ',']).split(", ").collect();
        let (class, kind) = (unqualified(fields[0]), unqualified(fields[2]));
        format!("[{class} {} {kind} {}]", flags(fields[1]), fields[3])
    };
    let operands = operands.flat_map(|line| uncommented(line).split("{ ").skip(1));
    let operands: Vec<_> = operands.map(operand).collect();
    let registers = registers.flat_map(|line| uncommented(line).split_whitespace());
    let registers: Vec<_> = registers.map(|it| unqualified(it).replace(',', " ")).collect();
    let row = |line: &str| {
        let fields: Vec<_> = between(line, "{ ", " },").split(',').map(str::trim).collect();
        let [opcode, count, results, size, _, uses, defs, start] =
            std::array::from_fn(|at| number(fields[at]) as usize);
        let implicit = &registers[number(fields[8].split_once('+').unwrap().1) as usize..];
        format!(
            "instruction {}: opcode {opcode}, {count} operands, {results} results, {size} bytes, \
             {:#x}; {}; {}; {}; {}",
            line.rsplit(' ').next().unwrap(),
            number(fields[10]),
            flags(fields[9]),
            implicit[..uses].concat(),
            implicit[uses..][..defs].concat(),
            operands[start..][..count].concat(),
        )
    };
    rows.map(row).collect()
}

/// Each instruction that has named operands, and their positions.
pub(super) fn named_operands(text: &str) -> Vec<(&str, String)> {
    let names = entries(text, "enum class OpName {");
    let places = |row: &str| {
        let places = names.iter().zip(between(row, "{", "}").split(',').map(str::trim));
        let places = places.filter(|(_, at)| !matches!(*at, "-1" | ""));
        sorted(places.map(|(name, at)| format!("{}={at}", name.0)), " ")
    };
    let function = text.split_once("OpName Name) {").map_or("", |(_, rest)| rest);
    let rows: Vec<_> = table(function, " OperandMap[][").map(places).collect();
    let (mut all, mut cases) = (Vec::new(), Vec::new());
    for line in table(function, "switch(Opcode)").take_while(|_| !rows.is_empty()) {
        if let Some(case) = line.strip_prefix("case ") {
            cases.push(unqualified(case.trim_end_matches(':')));
        } else if line.starts_with("return OperandMap") {
            let row = &rows[number(between(line, "[", "]")) as usize];
            all.extend(cases.drain(..).map(|case| (case, row.clone())));
        }
    }
    all
}

pub(super) fn mappings(text: &str) -> Vec<String> {
    let mut facts = Vec::new();
    let section = text.split_once("#ifdef GET_INSTRMAP_INFO").map_or("", |(_, rest)| rest);
    for function in section.split("\nint ").skip(1) {
        let title = function.split_once('(').unwrap().0;
        for row in table(function, " Table[][") {
            let mut cells = between(row, "{ ", " }").split(", ");
            let from = cells.next().unwrap();
            let cells = cells.enumerate().filter(|(_, to)| !to.contains("-1U"));
            facts
                .extend(cells.map(|(column, to)| format!("mapping {title} {from} {column}: {to}")));
        }
    }
    facts
}

/// The name of each table, and the text of its rows.
pub(super) fn searchable_rows(text: &str) -> Vec<(&str, Vec<&str>)> {
    let one = |part| {
        let name = between(part, " ", "[]");
        let mut rest = between(part, "= {\n", "\n };");
        let mut rows = Vec::new();
        while let Some((row, more)) = rest.split_once(&format!(" }}, // {}", rows.len())) {
            rows.push(row.trim_start().strip_prefix('{').unwrap());
            rest = more;
        }
        (name, rows)
    };
    text.split("\nconstexpr ").skip(1).map(one).collect()
}

/// In order of id.
pub(super) fn intrinsic_names(text: &str) -> Vec<&str> {
    table(text, "IntrinsicsToAttributesMap[] =")
        .map(|row| row.split_once("// ").unwrap().1)
        .collect()
}

/// The lines of each `case` of the function that `start` opens.
fn cases<'a>(text: &'a str, start: &str) -> HashMap<u64, Vec<&'a str>> {
    let case = |case: &'a str| {
        (number(case.split_once(':').unwrap().0), table(case, "(C, {").collect::<Vec<_>>())
    };
    between(text, start, "\n}").split("  case ").skip(1).map(case).collect()
}

fn attribute(line: &str) -> Option<String> {
    if line.contains("MemoryEffects") {
        return None;
    }
    Some(if let Some(memory) = line.strip_prefix("// ") {
        memory.to_owned()
    } else if line.contains("CaptureInfo::none") {
        "NoCapture".to_owned()
    } else if line.contains("::Range") {
        let bounds = line.split("BitWidth, ").skip(1).map(|rest| rest.split_once(',').unwrap().0);
        format!("Range({})", Vec::from_iter(bounds).join(", "))
    } else {
        match between(line, "C, Attribute::", ")").split_once(", ") {
            Some((name, bytes)) => format!("{}({bytes})", name.trim_end_matches("ment")),
            None => between(line, "C, Attribute::", ")").to_owned(),
        }
    })
}

/// A list of codes, whose zeros at the end mean nothing.
pub(super) fn type_codes(codes: impl Iterator<Item = u64>) -> String {
    let mut codes: Vec<_> = codes.collect();
    while codes.pop_if(|code| *code == 0).is_some() {}
    format!("{codes:?}")
}

fn intrinsic_types(text: &str) -> Vec<String> {
    let mut long = Vec::new();
    for line in table(text, "IIT_LongEncodingTable[] =").filter_map(|line| line.split_once("*/")) {
        let codes: Vec<_> = line.1.trim_end_matches(',').split(',').map(number).collect();
        long.extend((0..codes.len()).map(|from| type_codes(codes[from..].iter().copied())));
    }
    let cells =
        table(text, "IIT_Table[] =").flat_map(|line| line.split(',')).filter(|it| !it.is_empty());
    let types = |cell: &str| match cell.split_once('|') {
        Some((_, offset)) => long[number(offset) as usize].clone(),
        None => type_codes((0..4).map(|nibble| number(cell) >> (4 * nibble) & 15)),
    };
    cells.map(types).collect()
}

pub(super) fn intrinsics(text: &str) -> Vec<String> {
    let of_values = cases(text, "AttributeSet getIntrinsicArgAttributeSet(");
    let of_calls = cases(text, "AttributeSet getIntrinsicFnAttributeSet(");
    let lists = cases(text, "switch(PackedID");
    let attributes = |row: &str| {
        let (mut words, call) = (Vec::new(), number(row.split_once("<<").unwrap().0));
        for line in &lists[&number(between(row, "|", ","))] {
            if line.contains("FunctionIndex") {
                words.extend(of_calls[&call].iter().filter_map(|line| attribute(line)));
            } else {
                let set = of_values[&number(between(line, "(C,", ","))].iter();
                let at = between(line, "{", ",");
                words.extend(set.filter_map(|line| attribute(line)).map(|it| format!("{at}:{it}")));
            }
        }
        sorted(words, "; ")
    };
    let targets = table(text, "TargetInfos[] =").flat_map(|row| {
        let count = number(row.trim_end_matches("},").rsplit(' ').next().unwrap());
        (0..count).map(|_| between(row, "\"", "\""))
    });
    let bytes: Vec<_> = between(text, "OTable[] = {", "}").split(',').collect();
    let rows = table(text, "IntrinsicsToAttributesMap[] =").zip(intrinsic_names(text));
    let mut facts = Vec::new();
    for (((row, name), (target, types)), id) in
        rows.zip(targets.zip(intrinsic_types(text))).zip(1..)
    {
        let is_overloaded = bytes[id / 8].contains(&format!("(1<<{})", id % 8));
        facts.push(format!("intrinsic {name}: {id} {target:?} {is_overloaded}"));
        facts.push(format!("types {name}: {types}"));
        facts.push(format!("attributes {name}: {}", attributes(row)));
    }
    facts
}

/// The name and number of each entry of an enum of intrinsics.
pub(super) fn intrinsic_entries(text: &str) -> impl Iterator<Item = (&str, u64)> {
    let lines = text.lines().filter(|line| line.contains("// llvm."));
    let names = lines.map(|line| line.trim().split([' ', ',']).next().unwrap());
    names.zip(number(between(text, " = ", ","))..)
}
