//! Rust identifiers for the names in a description.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::{self, Write};

use heck::{ToShoutySnakeCase, ToSnakeCase};
use tblgen_lang::{Diagnostic, Span};

/// Strict and reserved keywords of every edition.
const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// How a name is spelled in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    /// `v_reg_64`, for functions and fields.
    Snake,
    /// `V_REG_64`, for constants.
    Shouty,
    /// `VReg_64`, for names that people search for as they are. The item needs an `allow`.
    Verbatim,
}

impl Case {
    /// A valid identifier for any `name`. Use a [`Scope`] where two names could meet.
    pub(crate) fn ident(self, name: &str) -> String {
        let words = with_a_letter(word_characters(name));
        mend(match self {
            Case::Snake => words.to_snake_case(),
            Case::Shouty => words.to_shouty_snake_case(),
            Case::Verbatim => words,
        })
    }
}

/// `name` as a part of an identifier: letters, digits and `_`, all ASCII.
pub(crate) fn word_characters(name: &str) -> String {
    let mut words = String::with_capacity(name.len());
    for c in name.chars() {
        match c {
            _ if c.is_ascii_alphanumeric() => words.push(c),
            _ if c.is_ascii() => words.push('_'),
            _ => _ = write!(words, "_u{:x}_", u32::from(c)),
        }
    }
    words
}

/// The identifier for a word that has only the characters of one.
pub(crate) fn whole_word(word: String) -> String {
    mend(with_a_letter(word))
}

fn with_a_letter(mut word: String) -> String {
    if word.bytes().all(|byte| byte == b'_') {
        word.push_str("unnamed");
    }
    word
}

fn mend(mut word: String) -> String {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        word.insert(0, '_');
    } else if is_keyword(&word) {
        word.push('_');
    }
    word
}

fn is_keyword(ident: &str) -> bool {
    ident.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        && KEYWORDS.split(' ').any(|keyword| keyword == ident)
}

/// One Rust namespace, such as the variants of an enum. `P` says where a name was written.
pub(crate) struct Scope<P> {
    case: Case,
    declared: HashMap<String, (String, P)>,
}

impl<P: Copy> Scope<P> {
    pub(crate) fn new(case: Case) -> Self {
        Self { case, declared: HashMap::new() }
    }

    /// The identifier for `name`, unless an earlier name has taken it.
    pub(crate) fn declare(&mut self, name: &str, place: P) -> Result<String, Collision<P>> {
        let ident = self.case.ident(name);
        match self.declared.entry(ident.clone()) {
            Entry::Vacant(free) => {
                free.insert((name.to_owned(), place));
                Ok(ident)
            }
            Entry::Occupied(taken) => {
                Err(Collision { ident, first: taken.get().clone(), second: (name.into(), place) })
            }
        }
    }
}

/// Two names, each with its place, that are spelled alike in Rust.
#[derive(Debug)]
pub(crate) struct Collision<P> {
    pub(crate) ident: String,
    pub(crate) first: (String, P),
    pub(crate) second: (String, P),
}

impl<P> fmt::Display for Collision<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` and `{}` are both `{}` in Rust", self.first.0, self.second.0, self.ident)
    }
}

impl From<Collision<Span>> for Diagnostic {
    fn from(collision: Collision<Span>) -> Self {
        let (first, place) = &collision.first;
        Diagnostic::error(collision.to_string())
            .at(collision.second.1)
            .label(*place, format!("`{first}` is defined here"))
            .help("rename one of them")
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::{Case, Scope};

    #[test]
    fn every_name_becomes_a_valid_identifier() {
        let cases = [Case::Snake, Case::Shouty, Case::Verbatim];
        for (name, idents) in [
            ("VReg_64", ["v_reg_64", "V_REG_64", "VReg_64"]),
            ("self", ["self_", "SELF", "self_"]),
            ("16-bit", ["_16_bit", "_16_BIT", "_16_bit"]),
            ("a.b\n*/", ["a_b", "A_B", "a_b___"]),
            ("x²", ["x_ub2", "X_UB2", "x_ub2_"]),
            ("_", ["unnamed", "UNNAMED", "_unnamed"]),
        ] {
            assert_eq!(cases.map(|case| case.ident(name)), idents);
        }
    }

    #[test]
    fn names_that_collide_are_both_reported() {
        let mut scope = Scope::new(Case::Snake);
        assert_eq!(scope.declare("G_MUL", 1).unwrap(), "g_mul");
        let collision = scope.declare("g.mul", 2).unwrap_err();
        assert_eq!(collision.to_string(), "`G_MUL` and `g.mul` are both `g_mul` in Rust");
        assert_eq!((collision.first.1, collision.second.1), (1, 2));
    }
}
