//! The hash-consing of values that do not fit in their id. Nothing here folds.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

use super::val::{Extent, NodeId, SHARDS, StretchId, hash_run, known_word, shard_of};
use super::{
    ClassId, Instance, InstanceState, Mask, Seq, Store, Term, Type, TypeKind, Val, VariableKind,
};
use crate::Span;
use crate::id::{Id, Interner, Table};
use crate::symbol::Symbol;
use crate::syntax::operator::Operator;

/// Names one pass, so that a memo cannot outlive it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Epoch(u32);

impl Epoch {
    pub(crate) fn advance(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1).max(1);
        *self
    }
}

pub(crate) struct Node {
    pub(crate) term: Term,
    pub(crate) ty: Type,
    pub(crate) mask: Mask,
    /// What the pass of `epoch` made of this node.
    pub(crate) memo: Val,
    pub(crate) epoch: Epoch,
}

const _: () = assert!(size_of::<Node>() == 32);

/// Open bits that have one source, so that a pass need not look at each.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    /// Where it starts among the bits.
    pub(crate) at: u32,
    pub(crate) len: u32,
    pub(crate) of: Val,
    /// The bit of `of` that it starts with, or none if `of` itself stands among the bits.
    pub(crate) first: Option<u32>,
}

impl Stretch {
    /// Follows the stretches of each value.
    const END: Self = Self { at: 0, len: 0, of: Val::UNSET, first: None };
}

pub(crate) struct Nodes {
    nodes: Table<NodeId, Node>,
    pool: Vec<Val>,
    stretches: Table<StretchId, Stretch>,
    /// A node goes in the shard of its newest operand. New nodes are mostly made of recent ones, so
    /// the few shards in use stay in the processor's cache.
    shards: Box<[Interner<Val>; SHARDS]>,
}

impl Default for Nodes {
    fn default() -> Self {
        let shards = Box::new(std::array::from_fn(|_| Interner::default()));
        Self { nodes: Table::default(), pool: Vec::new(), stretches: Table::default(), shards }
    }
}

impl Nodes {
    pub(super) fn bytes(&self) -> usize {
        // At the lowest load.
        const BYTES_PER_SLOT: usize = 24;
        self.nodes.bytes()
            + self.stretches.bytes()
            + size_of_val(&self.pool[..])
            + self.nodes.len() * BYTES_PER_SLOT
    }

    /// The node of an open value.
    #[inline]
    pub(crate) fn of(&self, open: Val) -> &Node {
        &self.nodes[open.node()]
    }

    #[inline]
    pub(crate) fn remember(&mut self, open: Val, epoch: Epoch, result: Val) {
        let node = &mut self.nodes[open.node()];
        (node.epoch, node.memo) = (epoch, result);
    }

    /// One of the stretches of some bits, and the id of the next, unless that was all.
    #[inline]
    pub(crate) fn stretch(&self, id: StretchId) -> Option<(Stretch, StretchId)> {
        let stretch = self.stretches[id];
        (stretch.len > 0).then(|| (stretch, StretchId::new(id.index() + 1)))
    }

    fn add_stretches(&mut self, bits: &[Val]) -> StretchId {
        let (start, mut open) = (StretchId::new(self.stretches.len()), Stretch::END);
        for (at, &bit) in (0..).zip(bits).filter(|(_, bit)| bit.is_open()) {
            let (of, first) = match self.of(bit).term {
                Term::BitOf { of, index } => (of, Some(index)),
                _ => (bit, None),
            };
            let next =
                open.first.map(|first| (open.at + open.len, open.of, Some(first + open.len)));
            if next == Some((at, of, first)) {
                open.len += 1;
                continue;
            }
            if open.len > 0 {
                self.stretches.push(open);
            }
            open = Stretch { at, len: 1, of, first };
        }
        if open.len > 0 {
            self.stretches.push(open);
        }
        self.stretches.push(Stretch::END);
        start
    }

    #[inline]
    fn add(
        &mut self,
        (shard, hash): (u8, u64),
        term: Term,
        ty: Type,
        mask: Mask,
        open: bool,
    ) -> Val {
        let node = Node { term, ty, mask, memo: Val::UNSET, epoch: Epoch::default() };
        let value = Val::of_node(self.nodes.push(node), open);
        self.shards[usize::from(shard)].insert(hash, value);
        value
    }
}

/// The kinds of node that hold a run of values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Run {
    Bits,
    List,
    Dag,
    Cond,
    Foldl,
    Instance,
}

impl Store {
    #[inline]
    pub(crate) fn term(&self, value: Val) -> Term {
        value.decode().unwrap_or_else(|node| self.nodes.nodes[node].term)
    }

    #[inline(always)]
    pub(crate) fn type_of(&self, value: Val) -> Type {
        match value.decode() {
            Err(node) => self.nodes.nodes[node].ty,
            Ok(Term::Bit(_)) => Type::BIT,
            Ok(Term::Int(_)) => Type::INT,
            Ok(Term::Str { .. }) => Type::STRING,
            Ok(Term::Def(def)) => self.defs[def].ty,
            Ok(Term::Word { width, .. }) => Type::word(width),
            Ok(_) => Type::UNSET,
        }
    }

    #[inline]
    pub(crate) fn mask_of(&self, value: Val) -> Mask {
        if value.is_open() { self.nodes.of(value).mask } else { Mask::NONE }
    }

    #[inline]
    pub(crate) fn items(&self, seq: Seq) -> &[Val] {
        &self.nodes.pool[seq.start as usize..][..seq.len()]
    }

    #[inline]
    pub(crate) fn item(&self, seq: Seq, index: usize) -> Val {
        self.nodes.pool[seq.start as usize + index]
    }

    #[inline]
    pub(crate) fn as_list(&self, value: Val) -> Option<Seq> {
        if let Term::List(items, ..) = self.term(value) { Some(items) } else { None }
    }

    #[inline]
    pub(crate) fn as_dag(&self, value: Val) -> Option<Seq> {
        if let Term::Dag(parts, ..) = self.term(value) { Some(parts) } else { None }
    }

    #[inline]
    pub(crate) fn extent(&self, value: Val) -> Extent {
        match value.has_node().then(|| self.nodes.of(value).term) {
            Some(Term::List(_, elements, depth) | Term::Dag(_, elements, depth)) => {
                Extent { elements, depth }
            }
            _ => Extent::default(),
        }
    }

    #[inline]
    pub(crate) fn int(&mut self, value: i64) -> Val {
        Val::inline_int(value).unwrap_or_else(|| self.node(Term::Int(value), Type::INT))
    }

    /// `value` as `width` bits. Those above the 64th are zero.
    #[inline]
    pub(crate) fn word(&mut self, width: u32, value: u64) -> Val {
        if width > u64::BITS {
            let bit = |at| Val::bit(value.checked_shr(at).is_some_and(|rest| rest & 1 == 1));
            return self.bits(&(0..width).map(bit).collect::<Vec<_>>());
        }
        let value = value & u64::MAX.checked_shr(u64::BITS - width).unwrap_or(0);
        let (term, ty) = (Term::Word { width: width as u8, value }, Type::word(width as u8));
        Val::inline_word(width, value).unwrap_or_else(|| self.node(term, ty))
    }

    pub(crate) fn bits(&mut self, bits: &[Val]) -> Val {
        if let Some(word) = known_word(bits) {
            return self.word(bits.len() as u32, word);
        }
        let ty = self.types.bits(bits.len() as u32);
        self.run(Run::Bits, ty, bits, None)
    }

    /// `ty` is the list's own type.
    pub(crate) fn list(&mut self, ty: Type, items: &[Val]) -> Val {
        self.run(Run::List, ty, items, None)
    }

    pub(crate) fn dag(&mut self, parts: &[Val]) -> Val {
        self.run(Run::Dag, Type::DAG, parts, None)
    }

    pub(crate) fn cond(&mut self, ty: Type, arms: &[Val]) -> Val {
        self.run(Run::Cond, ty, arms, None)
    }

    pub(crate) fn foldl(&mut self, ty: Type, parts: &[Val; 5]) -> Val {
        self.run(Run::Foldl, ty, parts, None)
    }

    /// `span` counts only the first time that these arguments are seen.
    pub(crate) fn instance(&mut self, class: ClassId, arguments: &[Val], span: Span) -> Val {
        self.run(Run::Instance, self.classes[class].ty, arguments, Some((class, span)))
    }

    pub(crate) fn variable(&mut self, name: Symbol, ty: Type, kind: VariableKind) -> Val {
        self.declare_variable(name, kind);
        self.node(Term::Var { name, slot: 0 }, ty)
    }

    /// `name` must be new, which spares looking it up.
    pub(crate) fn anonymous_name(&mut self, name: Symbol) -> Val {
        let (term, ty) = (Term::AnonymousName(name), Type::STRING);
        let mask = Mask::FIELDS | Mask::FINAL;
        let node = Node { term, ty, mask, memo: Val::UNSET, epoch: Epoch::default() };
        Val::of_node(self.nodes.nodes.push(node), true)
    }

    /// Interns a term that holds no run of values.
    #[inline]
    pub(crate) fn node(&mut self, term: Term, ty: Type) -> Val {
        let hash = FxBuildHasher.hash_one((term, ty));
        let shard = match term {
            Term::BitOf { of: a, .. }
            | Term::FieldOf { of: a, .. }
            | Term::Unary(_, a)
            | Term::Query(.., a) => shard_of(&[a]),
            Term::Binary(_, a, b) => shard_of(&[a, b]),
            Term::Ternary(_, a, b, c) => shard_of(&[a, b, c]),
            Term::Var { name, .. } => shard_of(&[Val::string(name)]),
            _ => 0,
        };
        let is_same = |other: Val| {
            let node = &self.nodes.nodes[other.node()];
            node.ty == ty && node.term == term
        };
        self.nodes.shards[usize::from(shard)].find(hash, is_same).unwrap_or_else(|| {
            let open = !matches!(term, Term::Int(_) | Term::Word { .. });
            self.nodes.add((shard, hash), term, ty, self.mask_of_term(term, ty), open)
        })
    }

    fn mask_of_term(&self, term: Term, ty: Type) -> Mask {
        let when = |condition: bool, mask| if condition { mask } else { Mask::NONE };
        match term {
            Term::Var { name, .. } => self.mask_of_variable(name),
            Term::BitOf { of, .. } | Term::FieldOf { of, .. } => self.mask_of(of),
            Term::Unary(operator, a) => {
                let looks_up = operator == Operator::Cast
                    && a.as_text().is_some()
                    && matches!(self.types.kind(ty), TypeKind::Record(_));
                self.mask_of(a) | when(looks_up, Mask::FINAL)
            }
            Term::Binary(operator, a, b) => {
                let decided = self.short_circuit(operator, a).is_some();
                self.mask_of(a) | self.mask_of(b) | when(decided, Mask::ALWAYS)
            }
            Term::Ternary(_, a, b, c) => self.mask_of(a) | self.mask_of(b) | self.mask_of(c),
            Term::Query(operator, _, a) => {
                self.mask_of(a) | when(operator != Operator::IsA, Mask::FINAL)
            }
            _ => Mask::NONE,
        }
    }

    /// The result of `!and` or `!or`, if its left operand decides it.
    #[inline]
    pub(crate) fn short_circuit(&self, operator: Operator, left: Val) -> Option<i64> {
        match operator {
            Operator::And => self.as_int(left).filter(|&left| left == 0),
            Operator::Or => self.as_int(left).filter(|&left| left == -1),
            _ => None,
        }
    }

    /// Inlined, so that each kind's lookup is compiled for that kind.
    #[inline(always)]
    fn run(&mut self, run: Run, ty: Type, items: &[Val], of: Option<(ClassId, Span)>) -> Val {
        let mut hasher = FxBuildHasher.build_hasher();
        (run, ty).hash(&mut hasher);
        hash_run(items, &mut hasher);
        let (shard, hash) = (shard_of(items), hasher.finish());
        let is_same = |other: Val| {
            let node = &self.nodes.nodes[other.node()];
            match (run, node.term) {
                (Run::Bits, Term::Bits(seq, _))
                | (Run::List, Term::List(seq, ..))
                | (Run::Dag, Term::Dag(seq, ..))
                | (Run::Cond, Term::Cond(seq))
                | (Run::Foldl, Term::Foldl(seq))
                | (Run::Instance, Term::Instance(_, seq)) => {
                    node.ty == ty && self.items(seq) == items
                }
                _ => false,
            }
        };
        let known = self.nodes.shards[usize::from(shard)].find(hash, is_same);
        known.unwrap_or_else(|| self.add_run((shard, hash), run, ty, items, of))
    }

    #[inline(never)]
    fn add_run(
        &mut self,
        place: (u8, u64),
        run: Run,
        ty: Type,
        items: &[Val],
        of: Option<(ClassId, Span)>,
    ) -> Val {
        let seq = Seq { start: self.nodes.pool.len() as u32, len: items.len() as u32 };
        crate::id::make_room(&mut self.nodes.pool, items.len());
        self.nodes.pool.extend_from_slice(items);
        // A `!cond` that is stuck on a concrete condition, such as `?`, counts as a finished value.
        let (mut mask, mut open) = (Mask::NONE, matches!(run, Run::Foldl | Run::Instance));
        for &item in items.iter().filter(|item| run != Run::Bits && item.is_open()) {
            (mask, open) = (mask | self.nodes.of(item).mask, true);
        }
        let term = match (run, of) {
            (_, Some((class, span))) => {
                let state = InstanceState::Waiting;
                Term::Instance(self.instances.push(Instance { class, span, state }), seq)
            }
            (Run::Bits, _) => {
                let start = self.nodes.add_stretches(items);
                let mut next = start;
                while let Some((stretch, after)) = self.nodes.stretch(next) {
                    (mask, open, next) = (mask | self.mask_of(stretch.of), true, after);
                    if stretch.first.is_none() && !self.is_own_bit(stretch.of) {
                        mask |= Mask::ALWAYS;
                    }
                }
                Term::Bits(seq, start)
            }
            (Run::List | Run::Dag, _) => {
                let Extent { elements, depth } = self.extent_around(items, run);
                if run == Run::List {
                    Term::List(seq, elements, depth)
                } else {
                    Term::Dag(seq, elements, depth)
                }
            }
            (Run::Cond, _) => Term::Cond(seq),
            (Run::Foldl | Run::Instance, _) => Term::Foldl(seq),
        };
        self.nodes.add(place, term, ty, mask, open)
    }

    fn extent_around(&self, items: &[Val], run: Run) -> Extent {
        let count = if run == Run::Dag { items.len() / 2 } else { items.len() };
        let own = Extent { elements: count as u32, depth: (count > 0).into() };
        // A dag's names have no extent.
        let inner = items.iter().filter(|item| item.has_node()).map(|&item| self.extent(item));
        inner.fold(own, |sum, inner| Extent {
            elements: sum.elements.saturating_add(inner.elements),
            depth: sum.depth.max(inner.depth.saturating_add(1)),
        })
    }
}
