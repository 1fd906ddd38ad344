//! The binary searches behind the look-ups of searchable tables. `compare` tells where a row stands
//! in relation to the key that is wanted.

use core::cmp::Ordering;

/// Compares strings as if they were in upper case.
pub fn caseless(a: &str, b: &str) -> Ordering {
    let [a, b] = [a, b].map(|text| text.bytes().map(|byte| byte.to_ascii_uppercase()));
    a.cmp(b)
}

/// All the matches among `rows`, which are in order of the key.
pub fn all<T>(rows: &[T], compare: impl Fn(&T) -> Ordering) -> &[T] {
    let rest = &rows[rows.partition_point(|row| compare(row).is_lt())..];
    &rest[..rest.partition_point(|row| compare(row).is_eq())]
}

/// The first match among `rows`, which are in order of the key.
pub fn first<T>(rows: &[T], compare: impl Fn(&T) -> Ordering) -> Option<&T> {
    rows.get(rows.partition_point(|row| compare(row).is_lt())).filter(|row| compare(row).is_eq())
}

/// The first match among `rows`, whose positions `order` lists in order of the key.
pub fn first_by<'a, T>(
    rows: &'a [T],
    order: &[u32],
    compare: impl Fn(&T) -> Ordering,
) -> Option<&'a T> {
    first(order, |&at| compare(&rows[at as usize])).map(|&at| &rows[at as usize])
}
