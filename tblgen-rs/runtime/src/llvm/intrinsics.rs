//! Intrinsics with their names and attributes.

use core::fmt;

use super::Signature;

/// An intrinsic. They are numbered from 1, as in LLVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Large tables write `IntrinsicId(7)`, which rustc checks much faster than a call.
#[allow(clippy::exhaustive_structs)]
pub struct IntrinsicId(#[doc(hidden)] pub u32);

impl IntrinsicId {
    /// The intrinsic with this number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }
}

/// What may be done to some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// Nothing.
    None,
    /// It may be read.
    Read,
    /// It may be written.
    Write,
    /// It may be read and written.
    ReadWrite,
}

/// What an intrinsic may do to each kind of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Memory {
    /// What its parameters point to.
    pub arguments: Access,
    /// What the module has no way to reach.
    pub inaccessible: Access,
    /// All the rest.
    pub other: Access,
}

impl Memory {
    /// These accesses.
    pub const fn new(arguments: Access, inaccessible: Access, other: Access) -> Self {
        Self { arguments, inaccessible, other }
    }
}

/// Something that holds for every call of an intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Attribute<'a> {
    /// It throws no exception.
    NoUnwind,
    /// It never returns.
    NoReturn,
    /// It calls nothing in the caller's module.
    NoCallback,
    /// It does not synchronize with other threads.
    NoSync,
    /// It frees no memory.
    NoFree,
    /// It always ends.
    WillReturn,
    /// It is seldom called.
    Cold,
    /// A call may not be copied.
    NoDuplicate,
    /// Two calls may not be merged.
    NoMerge,
    /// A call may not move to where other lanes are active.
    Convergent,
    /// It may be called where the program would not have called it.
    Speculatable,
    /// It heeds the floating-point environment.
    StrictFP,
    /// Its first two parameters may be swapped.
    Commutative,
    /// It does something that its use of memory does not tell.
    SideEffects,
    /// The property of this name, which tblgen-rs does not know.
    Other(&'a str),
}

/// Something that holds for a parameter or for the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ValueAttribute<'a> {
    /// No copy of the pointer outlives the call.
    NoCapture,
    /// No other such pointer reaches the same memory.
    NoAlias,
    /// It is neither undefined nor poison.
    NoUndef,
    /// It is not null.
    NonNull,
    /// It is also the result.
    Returned,
    /// Nothing is written through it.
    ReadOnly,
    /// Nothing is read through it.
    WriteOnly,
    /// Nothing is read or written through it.
    ReadNone,
    /// It is a constant.
    ImmArg,
    /// It is a multiple of so many bytes.
    Align(i64),
    /// So many bytes can be read through it.
    Dereferenceable(i64),
    /// It is at least the first number and below the second.
    Range(i64, i64),
    /// The property of this class, which tblgen-rs does not know.
    Other(&'a str),
}

/// All that an intrinsic promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Attributes<'a> {
    /// What it may do to memory.
    pub memory: Memory,
    /// What holds for a call.
    pub function: &'a [Attribute<'a>],
    /// What holds for the result.
    pub result: &'a [ValueAttribute<'a>],
    /// What holds for the parameter at each position, in order of position.
    pub params: &'a [(u32, ValueAttribute<'a>)],
}

impl<'a> Attributes<'a> {
    /// Those of an intrinsic that promises nothing about single values.
    pub const fn new(memory: Memory, function: &'a [Attribute<'a>]) -> Self {
        Self { memory, function, result: &[], params: &[] }
    }

    setters! {
        result: &'a [ValueAttribute<'a>],
        params: &'a [(u32, ValueAttribute<'a>)],
    }

    /// What holds for the parameter at `position`.
    pub fn param(&self, position: u32) -> impl Iterator<Item = ValueAttribute<'a>> + use<'a> {
        self.params.iter().filter(move |entry| entry.0 == position).map(|entry| entry.1)
    }
}

/// A name, and the positions of a signature and of attributes.
type Row<'a> = (&'a str, u32, u32);

/// A `TargetPrefix`, and where its rows start and end. They are in order of name.
type Group<'a> = (&'a str, usize, usize);

/// The intrinsics of a description.
#[derive(Clone, Copy, Debug)]
pub struct IntrinsicTable<'a> {
    rows: &'a [Row<'a>],
    groups: &'a [Group<'a>],
    signatures: &'a [Signature<'a>],
    attributes: &'a [Attributes<'a>],
}

impl<'a> IntrinsicTable<'a> {
    #[doc(hidden)]
    pub const fn new(
        rows: &'a [Row<'a>],
        groups: &'a [Group<'a>],
        signatures: &'a [Signature<'a>],
        attributes: &'a [Attributes<'a>],
    ) -> Self {
        Self { rows, groups, signatures, attributes }
    }

    /// Every intrinsic, in order of id.
    pub fn iter(&'a self) -> impl ExactSizeIterator<Item = IntrinsicInfo<'a>> {
        (0..self.rows.len()).map(|at| IntrinsicInfo { table: self, at })
    }

    /// The intrinsic with this id.
    ///
    /// # Panics
    /// If the table has none.
    pub fn get(&'a self, id: impl Into<IntrinsicId>) -> IntrinsicInfo<'a> {
        let number = id.into().0 as usize;
        assert!((1..=self.rows.len()).contains(&number), "no intrinsic has the number {number}");
        IntrinsicInfo { table: self, at: number - 1 }
    }

    /// The intrinsic that is called exactly `name`.
    pub fn by_name(&'a self, name: &str) -> Option<IntrinsicInfo<'a>> {
        let rest = name.strip_prefix("llvm.").unwrap_or_default();
        self.groups.iter().filter(|group| rest.starts_with(group.0)).find_map(|&(_, start, end)| {
            let at = self.rows[start..end].binary_search_by_key(&name, |row| row.0).ok()?;
            Some(IntrinsicInfo { table: self, at: start + at })
        })
    }

    /// The intrinsic that a function of this name is, such as `llvm.ctpop` for `llvm.ctpop.v4i32`.
    /// The longest name wins, and only an overloaded intrinsic may have more after its name. What
    /// follows is not checked.
    pub fn lookup(&'a self, mangled: &str) -> Option<IntrinsicInfo<'a>> {
        self.by_name(mangled).or_else(|| {
            let mut stems = mangled.rmatch_indices('.').map(|(dot, _)| &mangled[..dot]);
            let longest = stems.find_map(|stem| self.by_name(stem))?;
            longest.signature().is_overloaded().then_some(longest)
        })
    }
}

/// What is known about one intrinsic. It shows as its name.
#[derive(Clone, Copy)]
pub struct IntrinsicInfo<'a> {
    table: &'a IntrinsicTable<'a>,
    at: usize,
}

impl<'a> IntrinsicInfo<'a> {
    /// Its id.
    pub fn id(self) -> IntrinsicId {
        IntrinsicId(self.at as u32 + 1)
    }

    /// Its name without any types, such as `llvm.ctpop`.
    pub fn name(self) -> &'a str {
        self.table.rows[self.at].0
    }

    /// Its `TargetPrefix`, which is empty if it belongs to no target.
    pub fn target(self) -> &'a str {
        let groups = self.table.groups;
        groups[groups.partition_point(|group| group.2 <= self.at)].0
    }

    /// Its types.
    pub fn signature(self) -> &'a Signature<'a> {
        &self.table.signatures[self.table.rows[self.at].1 as usize]
    }

    /// Its attributes.
    pub fn attributes(self) -> &'a Attributes<'a> {
        &self.table.attributes[self.table.rows[self.at].2 as usize]
    }
}

impl fmt::Debug for IntrinsicInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
