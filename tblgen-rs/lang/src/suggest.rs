//! What a misspelt name was meant to be.

const LONGEST_NAME: usize = 200;
/// After comparing this many pairs of letters, the best so far will do.
const PATIENCE: usize = 10_000_000;
/// A shorter word starts or ends too many names to tell anything.
const SHORTEST_PART: usize = 4;

/// The candidate that is within an edit per three letters of `wrong`, or is the same but for a
/// prefix or a suffix. Case and punctuation count only to break ties.
pub fn closest<S: AsRef<str>>(
    wrong: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    let folded: String = letters(wrong).collect();
    if folded.is_empty() || wrong.len() > LONGEST_NAME {
        return None;
    }
    let (counts, mut work, mut best) = (letter_counts(wrong), 0, None);
    for candidate in candidates {
        let name = candidate.as_ref();
        if name == wrong || name.len() > 2 * LONGEST_NAME {
            continue;
        }
        work += name.len();
        // Each letter that only one has takes an edit, and counting is far cheaper than aligning.
        let own = letter_counts(name);
        let (dropped, added) = (surplus(&counts, &own), surplus(&own, &counts));
        let allowed = wrong.len().max(name.len()).max(3) / 3;
        if dropped.max(added) <= allowed || dropped.min(added) == 0 {
            work += name.len() * wrong.len();
            let other: String = letters(name).collect();
            let distance = strsim::osa_distance(&folded, &other);
            let is_near = distance <= allowed && distance < wrong.len();
            if is_near || is_part(&folded, &other) || is_part(&other, &folded) {
                // Of two as near, the one that keeps what was typed: `s46` is `s64`, not `s16`.
                let ties = (dropped, added, strsim::osa_distance(wrong, name));
                best = best.into_iter().chain([(distance, ties, name.to_owned())]).min();
            }
        }
        if work > PATIENCE {
            break;
        }
    }
    best.map(|(_, _, name)| name)
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// How often each letter and digit occurs. Other alphabets share the counts of ASCII.
fn letter_counts(name: &str) -> [u16; 128] {
    let mut counts = [0; 128];
    letters(name).for_each(|letter| counts[letter as usize % 128] += 1);
    counts
}

fn surplus(own: &[u16; 128], other: &[u16; 128]) -> usize {
    own.iter().zip(other).map(|(own, other)| own.saturating_sub(*other)).sum::<u16>().into()
}

/// Whether `part` is more than half of `whole`, at either end.
fn is_part(part: &str, whole: &str) -> bool {
    part.len() >= SHORTEST_PART.max(whole.len() / 2 + 1)
        && (whole.starts_with(part) || whole.ends_with(part))
}

#[cfg(test)]
mod tests {
    use super::closest;

    const NAMES: &str = "s16 s32 s64 p4 v2s16 v2s64 Halves G_ADD G_AND GFX11 GFX12 gfx1100 gfx1200 \
        ScalarAddU64 ScalarMulU64 Fp8ConversionInsts Dot10Insts Dot11Insts";

    #[test]
    fn what_was_meant_wins_over_what_is_merely_as_near() {
        for (wrong, meant) in [
            ("s46", "s64"),
            ("64", "s64"),
            ("i64", "s64"),
            ("v2s61", "v2s16"),
            ("2s16", "v2s16"),
            ("<2 x s16>", "v2s16"),
            ("Halfs", "Halves"),
            ("ADD", "G_ADD"),
            ("GFX21", "GFX12"),
            ("gfx11", "GFX11"),
            ("1200", "gfx1200"),
            ("+dot11-insts", "Dot11Insts"),
            ("FeatureScalarAddU64", "ScalarAddU64"),
            ("Fp8Conversion", "Fp8ConversionInsts"),
        ] {
            assert_eq!(closest(wrong, NAMES.split(' ')).as_deref(), Some(meant), "{wrong}");
        }
    }

    #[test]
    fn nothing_is_suggested_for_a_name_like_no_other() {
        for wrong in ["", "?", "x", "Insts", "Quarters", "G_SELECT", "Ядро"] {
            assert_eq!(closest(wrong, NAMES.split(' ')), None, "{wrong}");
        }
    }
}
