//! The order in which TableGen lists the instances of a class.

use std::cmp::Ordering;

/// Compares names so that `R2` comes before `R10`, as `!instances` and llvm-tblgen's backends do.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    natural_byte_order(a.as_bytes(), b.as_bytes())
}

pub(crate) fn natural_byte_order(a: &[u8], b: &[u8]) -> Ordering {
    let same = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let digits = |text: &[u8]| text[same..].iter().take_while(|c| c.is_ascii_digit()).count();
    let (run_a, run_b) = (digits(a), digits(b));
    let within_numbers =
        (run_a > 0 && run_b > 0) || a[..same].last().is_some_and(u8::is_ascii_digit);
    let by_length = if within_numbers { run_a.cmp(&run_b) } else { Ordering::Equal };
    by_length.then_with(|| a[same..].cmp(&b[same..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn longer_numbers_sort_later_and_all_else_bytewise() {
        let mut names = ["R10", "Ra", "R2", "R1_x", "R01", "R", "R1", "R1a", "Q99"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["Q99", "R", "R1", "R1_x", "R1a", "R2", "R01", "R10", "Ra"]);
    }
}
