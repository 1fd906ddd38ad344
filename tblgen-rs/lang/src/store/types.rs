//! Interned types, and how they relate.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::{ClassId, Store};
use crate::id::{Id, Table, id};
use crate::symbol::Symbol;

id!(Type);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum TypeKind {
    /// What `?` has in place of a type.
    Unset,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Type),
    /// A record with all of these classes, sorted by name.
    Record(Box<[ClassId]>),
}

impl Type {
    pub(crate) const UNSET: Self = Self(0);
    pub(crate) const BIT: Self = Self(1);
    pub(crate) const INT: Self = Self(2);
    pub(crate) const STRING: Self = Self(3);
    pub(crate) const DAG: Self = Self(4);
    pub(crate) const ANY_RECORD: Self = Self(5);
    pub(crate) const BIT_LIST: Self = Self(6);
    pub(crate) const INT_LIST: Self = Self(7);
    pub(crate) const STRING_LIST: Self = Self(8);

    /// `bits<width>`, up to 64.
    #[inline]
    pub(crate) const fn word(width: u8) -> Self {
        Self(9 + width as u32)
    }
}

pub(crate) struct Types {
    kinds: Table<Type, TypeKind>,
    ids: FxHashMap<TypeKind, Type>,
    /// The type of lists of each, as far as it has been asked for.
    lists: Table<Type, Option<Type>>,
    /// Recent pairs of a type and a supertype. No class ever loses a parent.
    subtypes: Box<[AtomicU64; SUBTYPES]>,
}

const SUBTYPES: usize = 1 << 10;

impl Default for Types {
    /// Interns the constants of [`Type`], in their order.
    fn default() -> Self {
        use TypeKind::*;
        let (kinds, ids, lists) = Default::default();
        let subtypes = Box::new([const { AtomicU64::new(0) }; SUBTYPES]);
        let mut types = Self { kinds, ids, lists, subtypes };
        let lists = [Type::BIT, Type::INT, Type::STRING].map(List);
        let simple = [Unset, Bit, Int, String, Dag, Record(Box::new([]))];
        for kind in simple.into_iter().chain(lists).chain((0..=64).map(Bits)) {
            types.intern(kind);
        }
        debug_assert_eq!(Type::word(64).index() + 1, types.kinds.len());
        types
    }
}

impl Types {
    pub(super) fn intern(&mut self, kind: TypeKind) -> Type {
        *self.ids.entry(kind).or_insert_with_key(|kind| self.kinds.push(kind.clone()))
    }

    #[inline]
    pub(crate) fn kind(&self, ty: Type) -> &TypeKind {
        &self.kinds[ty]
    }

    #[inline]
    pub(crate) fn bits(&mut self, width: u32) -> Type {
        if width <= 64 { Type::word(width as u8) } else { self.intern(TypeKind::Bits(width)) }
    }

    pub(crate) fn list(&mut self, element: Type) -> Type {
        self.lists.get_or_default(element).unwrap_or_else(|| {
            let list = self.intern(TypeKind::List(element));
            self.lists.set(element, Some(list));
            list
        })
    }

    #[inline]
    pub(crate) fn element(&self, ty: Type) -> Option<Type> {
        if let TypeKind::List(element) = *self.kind(ty) { Some(element) } else { None }
    }

    #[inline]
    pub(crate) fn width(&self, ty: Type) -> Option<u32> {
        if let TypeKind::Bits(width) = *self.kind(ty) { Some(width) } else { None }
    }

    #[inline]
    pub(crate) fn classes(&self, ty: Type) -> Option<&[ClassId]> {
        if let TypeKind::Record(classes) = self.kind(ty) { Some(classes) } else { None }
    }

    /// The types inside as many lists as `a` and `b` both have.
    #[inline]
    fn unwrap_lists(&self, mut a: Type, mut b: Type) -> (Type, Type) {
        while let (Some(inner_a), Some(inner_b)) = (self.element(a), self.element(b)) {
            (a, b) = (inner_a, inner_b);
        }
        (a, b)
    }
}

impl Store {
    pub(crate) fn record_type(&mut self, mut classes: Vec<ClassId>) -> Type {
        classes.sort_by_key(|&class| self.symbols.get(self.classes[class].name));
        self.types.intern(TypeKind::Record(classes.into()))
    }

    /// Whether a record with all of `classes` is a `class`.
    #[inline]
    pub(crate) fn any_is_a(&self, classes: &[ClassId], class: ClassId) -> bool {
        let derives = |&own: &ClassId| self.classes[own].ancestors.binary_search(&class).is_ok();
        classes.contains(&class) || classes.iter().any(derives)
    }

    /// Whether a value of type `from` is one of type `to` as it stands.
    #[inline(always)]
    pub(crate) fn is_a(&self, from: Type, to: Type) -> bool {
        from == to || self.is_subtype(from, to)
    }

    fn is_subtype(&self, from: Type, to: Type) -> bool {
        let pair = u64::from(from.0) << 32 | u64::from(to.0);
        let recent = &self.types.subtypes[(from.index() + to.index() * 181) % SUBTYPES];
        if recent.load(Ordering::Relaxed) == pair {
            return true;
        }
        let (from, to) = self.types.unwrap_lists(from, to);
        let classes = self.types.classes(from).zip(self.types.classes(to));
        let holds =
            classes.is_some_and(|(from, to)| to.iter().all(|&class| self.any_is_a(from, class)));
        if holds {
            recent.store(pair, Ordering::Relaxed);
        }
        holds
    }

    /// Whether some values of type `from` can be made values of type `to`.
    pub(crate) fn converts(&self, from: Type, to: Type) -> bool {
        use TypeKind::{Bit, Bits, Int};
        self.is_a(from, to) || {
            let (from, to) = self.types.unwrap_lists(from, to);
            matches!(
                (self.types.kind(from), self.types.kind(to)),
                (Bit, Int | Bits(1)) | (Bits(1), Bit) | (Bits(_), Int) | (Int, Bit | Bits(_))
            )
        }
    }

    /// The type of something that may be an `a` or a `b`.
    pub(crate) fn common_type(&mut self, a: Type, b: Type) -> Option<Type> {
        if a == b {
            return Some(a);
        }
        if let Some((of_a, of_b)) = self.types.classes(a).zip(self.types.classes(b)) {
            let (mut shared, mut candidates) = (Vec::new(), of_a.to_vec());
            while let Some(class) = candidates.pop() {
                match self.any_is_a(of_b, class) {
                    true => shared.push(class),
                    false => candidates.extend(self.parents(self.classes[class].body.parents)),
                }
            }
            return Some(self.record_type(shared));
        }
        if self.converts(a, b) {
            return Some(b);
        }
        if self.converts(b, a) {
            return Some(a);
        }
        let element = self.common_type(self.types.element(a)?, self.types.element(b)?)?;
        Some(self.types.list(element))
    }

    /// The type of the field `name` in records of type `ty`.
    pub(crate) fn field_type(&self, ty: Type, name: Symbol) -> Option<Type> {
        let mut layouts =
            self.types.classes(ty)?.iter().map(|&class| self.classes[class].body.layout);
        layouts.find_map(|layout| {
            Some(self.layouts.fields(layout)[self.layouts.slot(layout, name)?].ty)
        })
    }
}
