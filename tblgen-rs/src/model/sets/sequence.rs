//! `(sequence "R%u", from, to, stride)`: the records whose names a `printf` format gives.

use tblgen_lang::{Diagnostic, Record, Value};

use super::operators::integer;

const BOUNDS: std::ops::Range<i64> = 0..1 << 30;

pub(super) fn records<'r>(
    args: &[Value<'r>],
    owner: Record<'r>,
) -> Result<Vec<Record<'r>>, Diagnostic> {
    let numbers: Option<Vec<_>> = args.iter().skip(1).copied().map(integer).collect();
    let (text, from, to, stride) = match (args.first().and_then(|arg| arg.as_str()), &numbers) {
        (Some(text), Some(numbers)) if matches!(numbers.len(), 2 | 3) => {
            (text, numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(1))
        }
        _ => return Err(owner.error("`sequence` takes a format, two bounds and perhaps a stride")),
    };
    if !BOUNDS.contains(&from) || !BOUNDS.contains(&to) {
        let message = format!("the bounds of a `sequence` lie between 0 and {}", BOUNDS.end - 1);
        return Err(owner.error(message));
    }
    if stride == 0 {
        return Err(owner.error("the stride of a `sequence` cannot be zero"));
    }
    let format = Format::parse(text).ok_or_else(|| {
        let error = owner.error(format!("`sequence` cannot put a number into {text:?}"));
        error.help("write one `%u` where the number goes; `%02u`, `%x` and `%o` work too")
    })?;

    // A negative stride leads away from the other bound, which ends the sequence at once.
    let count = if stride > 0 { (to - from).abs() / stride + 1 } else { i64::from(from == to) };
    let count = if format.conversion.is_some() { count } else { count.min(1) };
    let records = owner.records();
    let record = |n: i64| {
        let name = format.name((from + n * stride * (to - from).signum()) as u32);
        records.def(&name).ok_or_else(|| {
            owner.error(format!("this `sequence` reaches `{name}`, which is not defined"))
        })
    };
    (0..count).map(record).collect()
}

/// Text around at most one conversion.
struct Format {
    before: String,
    conversion: Option<Conversion>,
    after: String,
}

/// `%[0][width][.precision][l]letter`.
struct Conversion {
    width: usize,
    digits: usize,
    letter: char,
}

impl Format {
    fn parse(mut text: &str) -> Option<Self> {
        let mut format = Self { before: String::new(), conversion: None, after: String::new() };
        loop {
            let literal =
                if format.conversion.is_some() { &mut format.after } else { &mut format.before };
            let Some((plain, rest)) = text.split_once('%') else {
                literal.push_str(text);
                return Some(format);
            };
            literal.push_str(plain);
            if let Some(rest) = rest.strip_prefix('%') {
                literal.push('%');
                text = rest;
            } else {
                let end = rest.find(['u', 'd', 'i', 'x', 'X', 'o', 'c'])?;
                let conversion = Conversion::parse(&rest[..end], rest[end..].chars().next()?)?;
                if format.conversion.replace(conversion).is_some() {
                    return None;
                }
                text = &rest[end + 1..];
            }
        }
    }

    fn name(&self, number: u32) -> String {
        let Some(Conversion { width, digits, letter }) = self.conversion else {
            return self.before.clone();
        };
        let number = match letter {
            'x' => format!("{number:0digits$x}"),
            'X' => format!("{number:0digits$X}"),
            'o' => format!("{number:0digits$o}"),
            'c' => char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER).to_string(),
            _ => format!("{number:0digits$}"),
        };
        format!("{}{number:>width$}{}", self.before, self.after)
    }
}

impl Conversion {
    fn parse(options: &str, letter: char) -> Option<Self> {
        let count = |text: &str| match text {
            "" => Some(0),
            _ if text.starts_with('+') => None,
            _ => text.parse::<u8>().ok().map(usize::from),
        };
        let options = options.trim_end_matches('l');
        let (width, digits) = match options.split_once('.') {
            Some((width, precision)) => (count(width)?, count(precision)?),
            None if options.starts_with('0') => (0, count(options)?),
            None => (count(options)?, 0),
        };
        Some(Self { width, digits, letter })
    }
}
