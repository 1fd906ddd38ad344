//! What holds for a target on each of its processors. `diff` compares it, and `report` shows it.

pub(crate) mod legality;

use tblgen_runtime::OpcodeId;

use crate::check::banks::applies;
use crate::check::context::Context;
use crate::check::machines::Machines;
use crate::model::Target;
use crate::model::registers::Class;

/// The machines that have `opcode`, and no other form in its place.
pub(crate) fn available(cx: &Context<'_>, opcode: OpcodeId) -> Machines {
    let forms = cx.info(opcode).replaced_by.iter();
    forms.fold(cx.suiting[opcode.index()], |left, form| left - cx.suiting[form.index()])
}

/// The name of each variant of `class`, and the machines on which it takes the class's place.
pub(crate) fn stand_ins<'r>(
    target: &Target<'r>,
    cx: &Context<'r>,
    class: &Class<'r>,
) -> Vec<(&'r str, Machines)> {
    let mut left = cx.all;
    let each = class.variants.iter().map(|variant| {
        let taking = left & Machines::of(&cx.machines, |each| applies(target, variant, each));
        left = left - taking;
        (variant.replacement.name(), taking)
    });
    each.collect()
}
