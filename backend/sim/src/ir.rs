//! The little that the simulator reads of a module's LLVM IR: variables and kernels' parameters.

use amdgpu_backend::view::layouts;
use tblgen_runtime::meaning::{Bits, IBig};
use tblgen_runtime::rules::float_bits;

/// How deep an initializer may nest.
const MAX_DEPTH: u32 = 64;

/// The pieces of `text` between those separators that are outside all brackets and quotes, up to the
/// first bracket that closes without having been opened.
fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, text.len());
    let (mut depth, mut is_quoted) = (0, false);
    for (at, c) in text.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' if depth == 0 => {
                end = at;
                break;
            }
            ')' | ']' | '}' | '>' => depth -= 1,
            _ if c == separator && depth == 0 => {
                pieces.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    pieces.push(&text[start..end]);
    pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

fn address_space(words: &[&str]) -> u32 {
    let number = |word: &&str| word.strip_prefix("addrspace(")?.strip_suffix(')')?.parse().ok();
    words.iter().find_map(number).unwrap_or(0)
}

fn alignment(words: &[&str]) -> Option<u64> {
    let stated = words.windows(2).find(|pair| pair[0] == "align")?[1];
    stated.trim_end_matches(',').parse().ok().filter(|align: &u64| align.is_power_of_two())
}

/// The line that defines the function `name`, and what follows the bracket before its parameters.
pub(crate) fn definition<'a>(ir: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
    let spellings = [format!("@{name}("), format!("@\"{name}\"(")];
    let mut lines = ir.lines().filter(|line| line.trim_start().starts_with("define "));
    lines.find_map(|line| spellings.iter().find_map(|call| Some((line, line.split_once(call)?.1))))
}

/// A kernel's parameter.
pub(crate) struct Parameter<'a> {
    /// Its type, which for a pointer is `ptr`.
    pub(crate) ty: &'a str,
    pub(crate) space: u32,
    /// The room that it takes among the arguments, in bytes.
    pub(crate) size: u64,
    pub(crate) align: u64,
    /// The alignment of what it points to.
    pub(crate) pointee_align: Option<u64>,
}

/// Those of the kernel `name`, if the module defines it and their types have sizes.
pub(crate) fn parameters<'a>(ir: &'a str, name: &str) -> Option<Vec<Parameter<'a>>> {
    let mut layout = layouts(ir);
    let parameter = |text: &'a str| {
        let words = split(text, ' ');
        let in_place = words.iter().find_map(|word| word.strip_prefix("byref(")?.strip_suffix(')'));
        let (size, align) = layout(in_place.unwrap_or(text))?;
        let pointee_align = alignment(&words);
        let align = in_place.and(pointee_align).unwrap_or(align);
        let (ty, space) = (in_place.or(words.first().copied())?, address_space(&words));
        Some(Parameter { ty, space, size, align, pointee_align })
    };
    split(definition(ir, name)?.1, ',').into_iter().map(parameter).collect()
}

/// A global variable.
pub(crate) struct Variable<'a> {
    /// Its place among the module's.
    pub(crate) number: u64,
    pub(crate) line: &'a str,
    pub(crate) space: u32,
    pub(crate) is_constant: bool,
    pub(crate) size: u64,
    pub(crate) align: u64,
    /// Its type and its initializer.
    contents: &'a str,
}

impl<'a> Variable<'a> {
    /// `name` is spelled as in the IR, with its `@`.
    pub(crate) fn find(ir: &'a str, name: &str) -> Option<Self> {
        let lines = (0..).zip(ir.lines().map(str::trim).filter(|line| line.starts_with('@')));
        let own = |(n, line): (u64, &'a str)| {
            Some((n, line, line.strip_prefix(name)?.strip_prefix(" =")?))
        };
        let (number, line, rest) = lines.into_iter().find_map(own)?;
        let fields = split(rest, ',');
        let keywords = [("global ", false), ("constant ", true)].into_iter();
        let found =
            keywords.filter_map(|(word, flag)| Some((fields.first()?.split_once(word)?, flag)));
        let ((head, contents), is_constant) = found.min_by_key(|each| each.0.0.len())?;
        let (size, natural) = layouts(ir)(contents)?;
        let stated = fields[1..].iter().find_map(|field| alignment(&split(field, ' ')));
        let (space, align) = (address_space(&split(head, ' ')), stated.unwrap_or(natural));
        Some(Self { number, line, space, is_constant, size, align, contents })
    }

    /// What it starts with, unless it has no initializer, or one that holds an address.
    pub(crate) fn bytes(&self, ir: &'a str) -> Option<Vec<u8>> {
        let mut bytes = vec![0; self.size.try_into().ok()?];
        fill(&mut bytes, self.contents, &mut layouts(ir), MAX_DEPTH)?;
        Some(bytes)
    }
}

/// Writes a type and a constant of it, such as `[2 x i8] [i8 1, i8 2]`, over zeros.
fn fill<'a>(
    bytes: &mut [u8],
    typed: &'a str,
    layout: &mut impl FnMut(&'a str) -> Option<(u64, u64)>,
    depth: u32,
) -> Option<()> {
    let (ty, value, is_splat) = match split(typed, ' ')[..] {
        [ty, "splat", value] => (ty, value, true),
        [ty, .., value] => (ty, value, false),
        _ => return None,
    };
    let Some(inner) = value.strip_prefix("<{").or(value.strip_prefix(['[', '<', '{', '('])) else {
        bytes.iter_mut().zip(scalar(ty, value)?).for_each(|(to, byte)| *to = byte);
        return Some(());
    };
    let mut items = split(inner, ',');
    if is_splat {
        items = items.repeat(
            ty.trim_start_matches('<')
                .split(' ')
                .next()?
                .parse()
                .ok()
                .filter(|&n| n <= bytes.len())?,
        );
    }
    let mut end = 0_u64;
    for item in items {
        let (size, align) = layout(item)?;
        let start = end.next_multiple_of(if value.starts_with("<{") { 1 } else { align });
        end = start.checked_add(size)?;
        fill(bytes.get_mut(start as usize..end as usize)?, item, layout, depth.checked_sub(1)?)?;
    }
    Some(())
}

/// The first bytes of a constant that has no parts. The rest are zeros.
fn scalar(ty: &str, value: &str) -> Option<Vec<u8>> {
    let double = || match value.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => float_bits(64, value),
    };
    Some(match (ty, value) {
        (_, "zeroinitializer" | "undef" | "poison" | "null" | "false") => Vec::new(),
        (_, "true") => vec![1],
        ("half" | "bfloat", _) => {
            u16::from_str_radix(value.get(3..)?, 16).ok()?.to_le_bytes().into()
        }
        // The IR spells a float as the double of the same value.
        ("float", _) => (f64::from_bits(double()?) as f32).to_le_bytes().into(),
        ("double", _) => double()?.to_le_bytes().into(),
        _ if value.starts_with("c\"") => unescaped(value[2..].strip_suffix('"')?)?,
        _ => {
            let width = ty.strip_prefix('i')?.parse().ok()?;
            Bits::signed(width, value.parse::<IBig>().ok()?).value().to_le_bytes().into()
        }
    })
}

/// The IR writes a byte as `\XX`, and a backslash as two.
fn unescaped(mut text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some((plain, rest)) = text.split_once('\\') {
        let (byte, length) = match rest.starts_with('\\') {
            true => (b'\\', 1),
            false => (u8::from_str_radix(rest.get(..2)?, 16).ok()?, 2),
        };
        bytes.extend(plain.bytes().chain([byte]));
        text = &rest[length..];
    }
    bytes.extend(text.bytes());
    Some(bytes)
}
