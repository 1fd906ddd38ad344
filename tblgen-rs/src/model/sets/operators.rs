//! The set operators: their arguments, and what they compute.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use tblgen_lang::{Dag, Diagnostic, Record, Value, ValueKind};

use super::{Node, Set, sequence};

const NAMES: [&str; 10] =
    ["add", "sub", "and", "shl", "trunc", "rotl", "rotr", "decimate", "interleave", "sequence"];

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Add,
    Sub,
    And,
    Interleave,
    Skip(usize),
    Take(usize),
    RotateLeft(i128),
    Decimate(usize),
}

impl Operator {
    /// The operator of `dag`, which `owner` is defined by, and the sets that it applies to.
    pub(super) fn parse<'r>(
        dag: Dag<'r>,
        owner: Record<'r>,
    ) -> Result<(Self, Vec<Node<'r>>), Diagnostic> {
        let args: Vec<_> = dag.args().map(|(value, _)| value).collect();
        let Some(name) = dag.operator().as_record().map(Record::name) else {
            return Err(owner.error("a set's operator must be a record, such as `add`"));
        };
        let takes = |what: &str| owner.error(format!("`{name}` takes {what}"));
        let of_all = |operator| Ok((operator, args.iter().copied().map(Node::from).collect()));
        let counted = |least: i64, what: &str, operator: &dyn Fn(i64) -> Self| {
            let count = args.get(1).copied().and_then(integer).filter(|&count| count >= least);
            match count {
                Some(count) if args.len() == 2 => Ok((operator(count), vec![args[0].into()])),
                _ => Err(takes(&format!("a set and {what}"))),
            }
        };
        let size = |count| usize::try_from(count).unwrap_or(usize::MAX);
        match name {
            "add" => of_all(Self::Add),
            "interleave" => of_all(Self::Interleave),
            "sub" if args.len() >= 2 => of_all(Self::Sub),
            "sub" => Err(takes("two sets or more")),
            "and" if args.len() == 2 => of_all(Self::And),
            "and" => Err(takes("two sets")),
            "shl" => counted(0, "a count of zero or more", &|n| Self::Skip(size(n))),
            "trunc" => counted(0, "a count of zero or more", &|n| Self::Take(size(n))),
            "rotl" => counted(i64::MIN, "a count", &|n| Self::RotateLeft(n.into())),
            "rotr" => counted(i64::MIN, "a count", &|n| Self::RotateLeft(-i128::from(n))),
            "decimate" => counted(1, "a stride of one or more", &|n| Self::Decimate(size(n))),
            "sequence" => {
                let records = sequence::records(&args, owner)?;
                Ok((Self::Add, records.into_iter().map(Node::Record).collect()))
            }
            _ => Err(owner.error(format!("`{name}` is not a set operator")).suggest(name, NAMES)),
        }
    }

    pub(super) fn apply<M: Copy + Eq + Hash>(self, sets: &[Set<M>]) -> Set<M> {
        let first = || sets[0].iter().copied();
        let others =
            || -> FxHashSet<M> { sets[1..].iter().flat_map(|set| set.iter().copied()).collect() };
        match self {
            Self::Add => union(sets),
            Self::Sub | Self::And => {
                let (others, wanted) = (others(), matches!(self, Self::And));
                first().filter(|member| others.contains(member) == wanted).collect()
            }
            Self::Interleave => {
                let mut ranked: Vec<_> = sets.iter().flat_map(|set| set.iter().zip(0..)).collect();
                ranked.sort_by_key(|&(_, rank): &(_, usize)| rank);
                distinct(ranked.into_iter().map(|(&member, _)| member))
            }
            Self::Skip(count) => first().skip(count).collect(),
            Self::Take(count) => first().take(count).collect(),
            Self::RotateLeft(count) => {
                let count = count.checked_rem_euclid(sets[0].len() as i128).unwrap_or(0) as usize;
                first().skip(count).chain(first().take(count)).collect()
            }
            Self::Decimate(stride) => first().step_by(stride).collect(),
        }
    }
}

/// An integer; a bit or bits will not do.
pub(super) fn integer(value: Value<'_>) -> Option<i64> {
    if let ValueKind::Int(number) = value.kind() { Some(number) } else { None }
}

pub(super) fn union<M: Copy + Eq + Hash>(sets: &[Set<M>]) -> Set<M> {
    match sets {
        [only] => Rc::clone(only),
        _ => distinct(sets.iter().flat_map(|set| set.iter().copied())),
    }
}

fn distinct<M: Copy + Eq + Hash>(members: impl Iterator<Item = M>) -> Set<M> {
    let mut seen = FxHashSet::default();
    members.filter(|&member| seen.insert(member)).collect()
}
