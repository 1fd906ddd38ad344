//! What passes keep asking about an instruction, worked out once from its opcode and operands.

use amdgpu_tables::instructions::Opcode;
use tblgen_runtime::Trait;

use super::{Named, Operand};

/// Some [`Trait`]s.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits(u32);

impl Traits {
    /// Those that keep an instruction in its place.
    pub(crate) const PINNED: Self =
        Self::of(&[Trait::MayLoad, Trait::MayStore, Trait::SideEffects, Trait::Convergent]);

    pub(crate) const fn of(mut traits: &[Trait]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = traits {
            (bits, traits) = (bits | 1 << *first as u32, rest);
        }
        Self(bits)
    }

    pub(crate) fn contains(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u32 != 0
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Summary {
    /// The intrinsic that it calls, or else its opcode.
    pub(super) operation: Option<Opcode>,
    pub(super) calls_intrinsic: bool,
    /// Those of its opcode.
    pub(super) own_traits: Traits,
    /// Those of its opcode and of the intrinsic.
    pub(super) traits: Traits,
    /// How many of the operands are results.
    pub(super) defs: u32,
    /// How many operands there are, without the implicit ones at the end.
    pub(super) explicit: u32,
}

impl Summary {
    #[inline]
    pub(super) fn of(opcode: Named<Opcode>, operands: &[Operand]) -> Self {
        let traits_of = |opcode: Option<Opcode>| {
            opcode.map_or_else(Traits::default, |opcode| Traits::of(opcode.info().traits))
        };
        let defs = operands.iter().take_while(|op| op.is_def() && !op.is_implicit()).count();
        let explicit = operands.iter().rposition(|op| !op.is_implicit()).map_or(0, |last| last + 1);
        let (operation, own_traits) = (opcode.known(), traits_of(opcode.known()));
        let (defs, explicit, first_input) = (defs as u32, explicit as u32, operands.get(defs));
        let plain = Self {
            operation,
            calls_intrinsic: false,
            own_traits,
            traits: own_traits,
            defs,
            explicit,
        };
        match (first_input, operation) {
            (
                Some(&Operand::Intrinsic(intrinsic)),
                Some(
                    Opcode::G_INTRINSIC
                    | Opcode::G_INTRINSIC_W_SIDE_EFFECTS
                    | Opcode::G_INTRINSIC_CONVERGENT
                    | Opcode::G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS,
                ),
            ) => {
                let traits = Traits(own_traits.0 | traits_of(intrinsic.known()).0);
                Self { operation: intrinsic.known(), calls_intrinsic: true, traits, ..plain }
            }
            _ => plain,
        }
    }

    /// Whether a summary stays true when `new` takes the place of `old`.
    pub(super) fn sees_alike(old: Operand, new: Operand) -> bool {
        let is_name = |operand| matches!(operand, Operand::Intrinsic(_));
        old.is_implicit() == new.is_implicit() && !is_name(old) && !is_name(new)
    }
}
