//! Units and lanes: the pieces by which liveness is tracked, of physical and of virtual registers.

use core::fmt;
use core::ops::{BitAnd, BitOr, Not};

use super::{RegId, RegisterInfo};

/// A set of lanes. If two parts of a register overlap, then their indices share a lane.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LaneBitmask(u64);

impl LaneBitmask {
    /// Every lane.
    pub const ALL: Self = Self(u64::MAX);

    /// The lanes whose bits are set.
    pub const fn new(bits: u64) -> Self {
        Self(bits)
    }

    /// A bit for each lane.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether some lane is in both.
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitAnd for LaneBitmask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneBitmask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for LaneBitmask {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for LaneBitmask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LaneBitmask({:#x})", self.0)
    }
}

/// A register unit. Two registers overlap exactly when they share one.
///
/// A register without parts has a unit, and so has each pair of aliases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegUnitId {
    /// The rows of the pair, the lower first, or twice that of the one register.
    roots: [u16; 2],
}

impl RegUnitId {
    /// The one or two registers that the unit comes from.
    pub fn roots(self) -> impl Iterator<Item = RegId> {
        let count = if self.roots[0] == self.roots[1] { 1 } else { 2 };
        self.roots.into_iter().take(count).map(RegId::new)
    }
}

impl RegisterInfo<'_> {
    /// The units of `reg`: its own and those of its sub-registers, each once.
    pub fn units(&self, reg: impl Into<RegId>) -> impl Iterator<Item = RegUnitId> {
        let reg = reg.into();
        self.declared_within(reg).flat_map(move |root| {
            let row = &self.registers[usize::from(root.position)];
            // Where `reg` has both of a pair, the lower speaks for it.
            let aliases = row.aliases.iter().copied().filter(move |&alias| {
                root < alias || self.declared_within(reg).all(|part| part != alias)
            });
            let others = row.subs.is_empty().then_some(root).into_iter().chain(aliases);
            others.map(move |other| RegUnitId {
                roots: [root.min(other).position, root.max(other).position],
            })
        })
    }

    /// The lanes of `reg` that `unit` is in; all of them, unless it is the unit of an innermost part.
    pub fn unit_lanes(&self, reg: impl Into<RegId>, unit: RegUnitId) -> LaneBitmask {
        let reg = reg.into();
        let innermost = unit.roots().filter(|&root| self.subs(root).is_empty());
        let indices = innermost.filter_map(|root| self.index_of(reg, root));
        indices.fold(LaneBitmask::ALL, |lanes, index| lanes & self.sub_reg_index(index).lanes)
    }

    /// A number for `unit` that is below [`unit_limit`](Self::unit_limit), to index a side table.
    pub fn unit_index(&self, unit: RegUnitId) -> usize {
        match unit.roots {
            [only, same] if only == same => only.into(),
            _ => self.registers.len() + self.alias_units().take_while(|&pair| pair != unit).count(),
        }
    }

    /// More than any [`unit_index`](Self::unit_index). Not every smaller number is in use.
    pub fn unit_limit(&self) -> usize {
        self.registers.len() + self.alias_units().count()
    }

    fn alias_units(&self) -> impl Iterator<Item = RegUnitId> {
        self.declared().zip(self.registers).flat_map(|(reg, row)| {
            let later = row.aliases.iter().filter(move |&&alias| alias > reg);
            later.map(move |alias| RegUnitId { roots: [reg.position, alias.position] })
        })
    }
}
