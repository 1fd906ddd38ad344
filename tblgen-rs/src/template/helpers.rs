//! The helpers that compute values. docs/templates.md has a row for each.

use std::cmp::Ordering;
use std::rc::Rc;

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::{Diagnostic, Record, Records};

use super::item::{Item, Text};

/// What helpers work on.
pub(super) struct Data<'r> {
    records: &'r Records,
    /// A class may be asked for once for every def of another.
    instances: FxHashMap<Record<'r>, Rc<[Item<'r>]>>,
    /// Tags run, items made and lists searched.
    pub(super) work: usize,
}

type Outcome<'r> = Result<Item<'r>, Diagnostic>;
type Function = for<'r> fn(&mut Data<'r>, &[Item<'r>]) -> Outcome<'r>;

/// Each with its parameters. The last may repeat if it ends in `...`.
const HELPERS: &[(&str, &[&str], Function)] = &[
    // Records.
    ("defs", &[], |data, _| Ok(Item::List(data.records.defs().map(Item::Record).collect()))),
    ("def", &["NAME"], def),
    ("instances", &["CLASS"], instances),
    ("is_a", &["VALUE", "CLASS"], |data, x| Ok(Item::Bool(is_a(&x[0], data.class(&x[1])?)))),
    ("has", &["RECORD", "FIELD"], |data, x| {
        let field = x[0].get_by(&x[1].as_text()?, &mut data.work);
        Ok(Item::Bool(field.is_some_and(|field| !field.is_unset())))
    }),
    ("lookup", &["VALUE", "KEY"], |data, x| data.lookup(&x[0], &x[1])),
    ("is_anonymous", &["RECORD"], |_, x| Ok(Item::Bool(x[0].as_record()?.is_anonymous()))),
    ("superclasses", &["RECORD"], |_, x| {
        Ok(Item::List(x[0].as_record()?.superclasses().map(Item::Record).collect()))
    }),
    // Lists.
    ("only", &["LIST", "CLASS"], |data, x| of_class(data, x, true)),
    ("except", &["LIST", "CLASS"], |data, x| of_class(data, x, false)),
    ("where", &["LIST", "FIELD", "VALUE"], |data, x| {
        filter(&x[0], |item| Ok(data.lookup(item, &x[1])?.equals(&x[2])))
    }),
    ("pluck", &["LIST", "FIELD"], |data, x| {
        let fields = x[0].as_list()?.iter().map(|item| data.lookup(item, &x[1]));
        Ok(Item::List(fields.collect::<Result<_, _>>()?))
    }),
    ("sort_by", &["LIST", "FIELD"], sort_by),
    ("unique", &["LIST"], |_, x| {
        let mut seen = FxHashSet::default();
        filter(&x[0], |item| Ok(seen.insert(item.key()?)))
    }),
    ("contains", &["LIST", "VALUE"], |_, x| {
        Ok(Item::Bool(x[0].as_list()?.iter().any(|item| item.equals(&x[1]))))
    }),
    ("len", &["LIST"], |_, x| Ok(Item::Int(x[0].as_list()?.len() as i128))),
    // Text.
    ("snake", &["TEXT"], |_, x| recase(&x[0], str::to_snake_case)),
    ("shouty", &["TEXT"], |_, x| recase(&x[0], str::to_shouty_snake_case)),
    ("pascal", &["TEXT"], |_, x| recase(&x[0], str::to_upper_camel_case)),
    ("camel", &["TEXT"], |_, x| recase(&x[0], str::to_lower_camel_case)),
    ("kebab", &["TEXT"], |_, x| recase(&x[0], str::to_kebab_case)),
    ("lower", &["TEXT"], |_, x| recase(&x[0], str::to_lowercase)),
    ("upper", &["TEXT"], |_, x| recase(&x[0], str::to_uppercase)),
    ("strip_prefix", &["TEXT", "PREFIX"], |_, x| {
        let prefix = x[1].as_text()?.text;
        recase(&x[0], |text| text.strip_prefix(&*prefix).unwrap_or(text).to_owned())
    }),
    ("concat", &["TEXT..."], concat),
    // Bits.
    ("int", &["NUMBER"], |_, x| x[0].as_int().map(Item::Int)),
    ("hex", &["NUMBER"], |_, x| digits(&x[0], |n, width| format!("0x{n:00$x}", width.div_ceil(4)))),
    ("binary", &["NUMBER"], |_, x| digits(&x[0], |n, width| format!("0b{n:0width$b}"))),
    ("slice", &["BITS", "HIGH", "LOW"], |_, x| Ok(Item::Bits(slice(&x[0], &x[1], &x[2])?))),
    ("bit", &["BITS", "INDEX"], |_, x| Ok(slice(&x[0], &x[1], &x[1])?[0].clone())),
    ("known_ones", &["BITS"], |_, x| mask(&x[0], |bit| matches!(bit, Item::Bool(true)))),
    ("known_mask", &["BITS"], |_, x| mask(&x[0], |bit| matches!(bit, Item::Bool(_)))),
    // Rust.
    ("literal", &["VALUE"], |_, x| Ok(Item::Literal(x[0].clone().into()))),
    ("option", &["VALUE"], |_, x| Ok(Item::Optional(x[0].clone().into()))),
    // Conditions.
    ("eq", &["A", "B"], |_, x| Ok(Item::Bool(x[0].equals(&x[1])))),
    ("ne", &["A", "B"], |_, x| Ok(Item::Bool(!x[0].equals(&x[1])))),
    ("lt", &["A", "B"], |_, x| compare(x, Ordering::is_lt)),
    ("lte", &["A", "B"], |_, x| compare(x, Ordering::is_le)),
    ("gt", &["A", "B"], |_, x| compare(x, Ordering::is_gt)),
    ("gte", &["A", "B"], |_, x| compare(x, Ordering::is_ge)),
    ("not", &["A"], |_, x| Ok(Item::Bool(!x[0].is_true()))),
    // `walk` stops at the first argument that decides these.
    ("and", &["A..."], |_, x| Ok(Item::Bool(x.iter().all(Item::is_true)))),
    ("or", &["A..."], |_, x| Ok(Item::Bool(x.iter().any(Item::is_true)))),
];

impl<'r> Data<'r> {
    pub(super) fn new(records: &'r Records) -> Self {
        Self { records, instances: FxHashMap::default(), work: 0 }
    }

    pub(super) fn call(&mut self, name: &str, arguments: &[Item<'r>]) -> Outcome<'r> {
        let Some((_, parameters, function)) = HELPERS.iter().find(|helper| helper.0 == name) else {
            let unknown = Diagnostic::error(format!("there is no helper `{name}`"));
            return Err(unknown.suggest(name, HELPERS.iter().map(|helper| helper.0)));
        };
        let repeats = parameters.last().is_some_and(|last| last.ends_with("..."));
        if arguments.len() < parameters.len() || (arguments.len() > parameters.len() && !repeats) {
            let usage = [&[name], *parameters].concat().join(" ");
            let miscounted = Diagnostic::error(format!("wrong number of arguments to `{name}`"));
            return Err(miscounted.help(format!("write `({usage})`")));
        }
        let result = function(self, arguments)?;
        let size = |item: &Item<'_>| match item {
            Item::List(items) => items.len(),
            Item::Text(text) => text.text.len() / 8,
            _ => 1,
        };
        if !matches!(name, "instances" | "len" | "lookup") {
            self.work += arguments.iter().chain([&result]).map(size).sum::<usize>();
        }
        Ok(result)
    }

    fn class(&self, name: &Item<'r>) -> Result<Record<'r>, Diagnostic> {
        self.records.try_class(&name.as_text()?.text)
    }

    fn lookup(&mut self, item: &Item<'r>, key: &Item<'r>) -> Outcome<'r> {
        let key = key.as_text()?;
        item.get_by(&key, &mut self.work).ok_or_else(|| item.lacks(&key.text))
    }
}

fn def<'r>(data: &mut Data<'r>, x: &[Item<'r>]) -> Outcome<'r> {
    let name = x[0].as_text()?.text;
    data.records.def(&name).map(Item::Record).ok_or_else(|| {
        let unknown = Diagnostic::error(format!("there is no def `{name}`"));
        unknown.suggest(&name, data.records.defs().map(Record::name))
    })
}

fn instances<'r>(data: &mut Data<'r>, x: &[Item<'r>]) -> Outcome<'r> {
    let (records, class) = (data.records, data.class(&x[0])?);
    let find = || records.instances_of(class.name()).into_iter().map(Item::Record).collect();
    Ok(Item::List(data.instances.entry(class).or_insert_with(find).clone()))
}

fn is_a(item: &Item<'_>, class: Record<'_>) -> bool {
    matches!(item, Item::Record(record) if record.is_a(class.name()))
}

fn of_class<'r>(data: &Data<'r>, x: &[Item<'r>], wanted: bool) -> Outcome<'r> {
    let class = data.class(&x[1])?;
    filter(&x[0], |item| Ok(is_a(item, class) == wanted))
}

fn filter<'r>(
    list: &Item<'r>,
    mut keeps: impl FnMut(&Item<'r>) -> Result<bool, Diagnostic>,
) -> Outcome<'r> {
    let kept = list.as_list()?.iter().map(|item| Ok(keeps(item)?.then(|| item.clone())));
    Ok(Item::List(kept.filter_map(Result::transpose).collect::<Result<_, Diagnostic>>()?))
}

fn sort_by<'r>(data: &mut Data<'r>, x: &[Item<'r>]) -> Outcome<'r> {
    let keyed = x[0].as_list()?.iter().map(|item| Ok((data.lookup(item, &x[1])?.key()?, item)));
    let mut keyed = keyed.collect::<Result<Vec<_>, Diagnostic>>()?;
    keyed.sort_by(|a, b| a.0.order(&b.0));
    Ok(Item::List(keyed.into_iter().map(|(_, item)| item.clone()).collect()))
}

fn recase<'r>(item: &Item<'r>, change: impl Fn(&str) -> String) -> Outcome<'r> {
    let Text { text, was, origin } = item.as_text()?;
    Ok(Item::Text(Text { text: change(&text).into(), was: was.or(Some(text)), origin }))
}

fn concat<'r>(_: &mut Data<'r>, x: &[Item<'r>]) -> Outcome<'r> {
    let parts = x.iter().map(Item::as_text).collect::<Result<Vec<_>, _>>()?;
    let was = || parts.iter().map(Text::name).collect();
    Ok(Item::Text(Text {
        text: parts.iter().map(|part| &*part.text).collect(),
        was: parts.iter().any(|part| part.was.is_some()).then(was),
        origin: parts.iter().find_map(|part| part.origin),
    }))
}

/// `write` takes the magnitude, and the number of bits to pad it to.
fn digits<'r>(number: &Item<'r>, write: fn(u128, usize) -> String) -> Outcome<'r> {
    Ok(Item::Digits(match number {
        Item::Bits(bits) => write(number.as_unsigned()?, bits.len().min(128)),
        _ => match number.as_int()? {
            negative @ ..0 => format!("-{}", write(negative.unsigned_abs(), 0)),
            other => write(other.unsigned_abs(), 0),
        },
    }))
}

fn slice<'r>(
    bits: &Item<'r>,
    high: &Item<'r>,
    low: &Item<'r>,
) -> Result<Rc<[Item<'r>]>, Diagnostic> {
    let (bits, high, low) = (bits.as_bits()?, high.as_int()?, low.as_int()?);
    if low < 0 || high < low || high >= bits.len() as i128 {
        let width = bits.len();
        return Err(Diagnostic::error(format!(
            "{width} bits have no part from {high} down to {low}"
        )));
    }
    Ok(bits[low as usize..=high as usize].into())
}

fn mask<'r>(bits: &Item<'r>, test: fn(&Item<'r>) -> bool) -> Outcome<'r> {
    Ok(Item::Bits(bits.as_bits()?.iter().map(|bit| Item::Bool(test(bit))).collect()))
}

fn compare<'r>(x: &[Item<'r>], test: fn(Ordering) -> bool) -> Outcome<'r> {
    Ok(Item::Bool(test(x[0].key()?.order(&x[1].key()?))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_helper_is_documented_with_its_parameters() {
        let page = include_str!("../../../docs/templates.md");
        for (name, parameters, _) in super::HELPERS {
            let usage = format!("`{}`", [&[*name], *parameters].concat().join(" "));
            assert!(page.contains(&usage), "docs/templates.md lacks {usage}");
        }
    }
}
