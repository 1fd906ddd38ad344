//! One fault in one file, and the corruptions that both spellings of a rule share.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fault {
    Delete,
    Reorder,
    Corrupt,
}

#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) fault: Fault,
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

/// A rule or a row as it is written, and the ways to break it.
pub(super) struct Site {
    pub(super) range: Range<usize>,
    pub(super) edits: Vec<Edit>,
}

impl Edit {
    pub(super) fn new(fault: Fault, range: Range<usize>, text: impl Into<String>) -> Self {
        Self { fault, range, text: text.into() }
    }

    /// Exchanges two pieces of `text`, of which `a` comes first.
    pub(super) fn swap(fault: Fault, text: &str, a: &Range<usize>, b: &Range<usize>) -> Self {
        let swapped = [&text[b.clone()], &text[a.end..b.start], &text[a.clone()]].concat();
        Self::new(fault, a.start..b.end, swapped)
    }

    /// Takes the item `at` out of a list, with a comma.
    pub(super) fn remove(fault: Fault, text: &str, items: &[Range<usize>], at: usize) -> Self {
        let Range { start, end } = items[at];
        let range = match (items.get(at + 1), at.checked_sub(1)) {
            (Some(next), _) => start..next.start,
            (None, Some(before)) => items[before].end..end,
            (None, None) => start..end + usize::from(text[end..].starts_with(',')),
        };
        Self::new(fault, range, "")
    }
}

/// Words, and parts of names, that are easily written for each other.
const SIBLINGS: &str = "ADD SUB, MIN MAX, AND OR XOR, SHL LSHR ASHR, ZEXT SEXT, UMIN SMIN, \
    UMAX SMAX, UMULH SMULH, UDIV SDIV, UREM SREM, UADDO USUBO, UADDE USUBE, FADD FSUB FMUL, \
    FNEG FABS, CTLZ CTTZ, UITOFP SITOFP, FPTOUI FPTOSI, EQ NE, ULT ULE SLT, UGT UGE SGT, \
    OLT OLE, OGT OGE, OEQ UNE, U32 I32, U16 I16, U24 I24, F32 F16, B32 B64, LO HI, \
    lt le, gt ge, eq ne, add sub, and or, min max, shl shr, mul div, Low High, \
    leading_zeros trailing_zeros, known_ones known_zeros, \
    s1 s32, s16 s32 s64, v2s16 v2s32, p1 p3, p5 p0, Sgpr Vgpr, Vcc Vgpr, Agpr Vgpr, \
    FirstLane Vgpr, Waterfall FirstLane, min_scalar max_scalar, widen narrow";

/// Each word of `text[range]` as a sibling, and each number as a neighbour or its double.
pub(super) fn slips(text: &str, range: Range<usize>) -> Vec<Edit> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$?[\w.]+").unwrap());
    let mut edits = Vec::new();
    for word in WORD.find_iter(&text[range.clone()]) {
        let (start, word) = (range.start + word.start(), word.as_str());
        let number = match word.strip_prefix("0x") {
            Some(digits) => i64::from_str_radix(digits, 16).ok(),
            None => word.parse().ok(),
        };
        let mut others = Vec::new();
        if let Some(n) = number {
            let near = [n.checked_add(1), Some(n - 1), n.checked_mul(2)].into_iter().flatten();
            others.extend(near.filter(|&near| near != n && near >= 0).map(|n| n.to_string()));
        }
        for family in SIBLINGS.split(", ") {
            for (right, wrong) in
                family.split(' ').flat_map(|a| family.split(' ').map(move |b| (a, b)))
            {
                let swap = |part| if part == right { wrong } else { part };
                let is_name = word.contains(char::is_uppercase);
                let other = match is_name {
                    true => word.split('_').map(swap).collect::<Vec<_>>().join("_"),
                    false => swap(word).to_owned(),
                };
                others.extend((other != word).then_some(other));
            }
        }
        let place = start..start + word.len();
        edits.extend(
            others.into_iter().map(|other| Edit::new(Fault::Corrupt, place.clone(), other)),
        );
    }
    edits
}
