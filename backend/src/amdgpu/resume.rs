//! The three places where llc 22 cannot read back the MIR that it prints.

use amdgpu_tables::features::Feature;
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::registers::{self, RegClass};
use tblgen_runtime::Ty;

use crate::mir::{
    Builder, Function, InstFlags, LiveIn, Operand, Origin, Position, Reg, RegFlags, RegOperand,
    Stages,
};
use crate::target::Subtarget;
use crate::text::{Document, Node, flag};

/// The user SGPRs that a kernel may ask for, and how many registers each takes.
const USER_SGPRS: [(&str, u32); 8] = [
    ("privateSegmentBuffer", 4),
    ("dispatchPtr", 2),
    ("queuePtr", 2),
    ("kernargSegmentPtr", 2),
    ("dispatchID", 2),
    ("flatScratchInit", 2),
    ("privateSegmentSize", 1),
    ("LDSKernelId", 1),
];

/// What follows a kernel's user SGPRs, in this order.
const WORK_GROUP_IDS: [&str; 3] = ["workGroupIDX", "workGroupIDY", "workGroupIDZ"];

pub(crate) fn prepare_for_llc(document: &mut Document, subtarget: &Subtarget) {
    if !document.function.stages.contains(Stages::SELECTED) {
        type_unread_live_ins(&mut document.function);
    }
    if subtarget.features.contains(Feature::Wave32) {
        widen_implicit_vcc(&mut document.function);
    }
    if let Some(info) = document.envelope.get_mut("machineFunctionInfo") {
        record_user_sgpr_padding(info);
    }
}

/// MIR gives a type only where the body mentions a register. llc crashes on a work-item id without
/// one, and its legalizer may come to read any other live-in. A dead copy carries the type.
fn type_unread_live_ins(f: &mut Function) {
    let Some(entry) = f.blocks().next() else { return };
    for LiveIn { reg, vreg } in f.live_ins.clone() {
        let Some(vreg) = vreg.filter(|&vreg| f.def(vreg).is_none()) else { continue };
        let ty = match f.ty(vreg) {
            ty if f.class(vreg) == Some(RegClass::VGPR_32.id()) => ty.unwrap_or(Ty::scalar(32)),
            Some(ty) if !f.stages.contains(Stages::LEGALIZED) => ty,
            _ => continue,
        };
        f.set_ty(vreg, Some(ty));
        if !f.block(entry).live_ins.iter().any(|live_in| live_in.0 == reg) {
            f.block_mut(entry).live_ins.push((reg, None));
        }
        let operands = [Operand::def(vreg), Operand::using(Reg::Physical(reg))];
        let mut builder = Builder::at(f, Position::Start(entry), Origin::default());
        builder.inst(Opcode::COPY, &operands, InstFlags::empty());
    }
}

/// In wave32 llc prints `implicit $vcc_lo` but demands `implicit $vcc`, which it narrows again.
fn widen_implicit_vcc(f: &mut Function) {
    let (low, whole) = (registers::Reg::VCC_LO.id(), registers::Reg::VCC.id());
    for inst in f.insts_of(f.blocks()) {
        for position in f.defs(inst).len()..f.operands(inst).len() {
            if let Operand::Reg(operand) = f.operands(inst)[position]
                && operand.flags.contains(RegFlags::IMPLICIT)
                && operand.reg == Reg::from(low)
            {
                f.set_operand(
                    inst,
                    position,
                    Operand::Reg(RegOperand { reg: whole.into(), ..operand }),
                );
            }
        }
    }
}

/// Some processors pad the user SGPRs, and MIR has no field for that. llc would then write a kernel
/// descriptor that puts the work-group ids where the code does not read them. The count of
/// preloaded arguments is the one field that adds to the total.
fn record_user_sgpr_padding(info: &mut Node) -> Option<()> {
    let arguments = info.get("argumentInfo")?;
    if flag(info, "isEntryFunction") != Ok(true)
        || arguments.get("firstKernArgPreloadReg").is_some()
    {
        return None;
    }
    let sgpr_number =
        |name| arguments.get(name)?.get_str("reg")?.strip_prefix("$sgpr")?.parse().ok();
    let first_id: u32 = WORK_GROUP_IDS.into_iter().find_map(sgpr_number)?;
    let asked_for = USER_SGPRS.iter().filter(|(name, _)| arguments.get(name).is_some());
    let used: u32 = asked_for.map(|(_, count)| count).sum();
    let padding = first_id.checked_sub(used).filter(|&padding| padding > 0)?;
    let first_unused = Node::map([("reg", Node::quoted(format!("$sgpr{used}")))]);
    info.get_mut("argumentInfo")?.set("firstKernArgPreloadReg", first_unused);
    info.set("numKernargPreloadSGPRs", Node::plain(padding));
    Some(())
}
