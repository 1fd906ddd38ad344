//! What descriptions do not say: how the types and immediates of one instruction relate.

use amdgpu_tables::instructions::Opcode::{self, *};
use tblgen_runtime::{Trait, Ty};

use super::{FloatFormat, Function, InstId, Operand, VReg};

/// `inst` must have the operands that its description lists.
pub(super) fn check(f: &Function, inst: InstId) -> Result<(), String> {
    let Some(opcode) = f.opcode(inst) else { return Ok(()) };
    addresses(f, inst, opcode)?;
    attributes(f, inst, opcode)?;
    lengths(f, inst)?;
    sizes(f, inst, opcode)
}

fn require(holds: bool, reason: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason.to_owned()) }
}

fn first_ty(f: &Function, operands: &[Operand]) -> Option<Ty> {
    f.ty(operands.first()?.whole_vreg()?)
}

fn addresses(f: &Function, inst: InstId, opcode: Opcode) -> Result<(), String> {
    let mut inputs = match opcode {
        G_STORE => 1..2,
        G_MEMCPY | G_MEMCPY_INLINE | G_MEMMOVE => 0..2,
        G_LOAD | G_ZEXTLOAD | G_SEXTLOAD | G_MEMSET | G_BZERO | G_PREFETCH => 0..1,
        _ if opcode.info().name.starts_with("G_ATOMIC") => 0..1,
        _ => 0..0,
    };
    require(
        inputs.all(|n| f.value_ty(f.input(inst, n)).is_pointer()),
        "the address must be a pointer",
    )
}

/// The operands that are not values.
fn attributes(f: &Function, inst: InstId, opcode: Opcode) -> Result<(), String> {
    let ty = || f.value_ty(f.result(inst, 0));
    match (opcode, f.arguments(inst)) {
        (G_LOAD | G_ZEXTLOAD | G_SEXTLOAD | G_STORE, _) => {
            let value = first_ty(f, f.operands(inst)).map(|ty| ty.size().next_multiple_of(8));
            let fits = |ty: Ty| ty.size() > 0 && Some(ty.size()) <= value;
            require(
                matches!(f.memory(inst), [access] if access.ty.is_some_and(fits)),
                "expected one memory operand, no larger than the value",
            )
        }
        (G_BR | G_BRCOND, [.., target]) => {
            require(target.block().is_some(), "a branch must go to a block")
        }
        (G_ICMP | G_FCMP, [Operand::Predicate(predicate), ..]) => require(
            predicate.is_int() == (opcode == G_ICMP),
            "`G_ICMP` takes an `intpred`, and `G_FCMP` a `floatpred`",
        ),
        (G_FCONSTANT, [Operand::Float { format, .. }]) => {
            let size = match format {
                FloatFormat::Half | FloatFormat::BFloat => 16,
                FloatFormat::Single => 32,
                FloatFormat::Double => 64,
            };
            require(ty() == Ty::scalar(size), "the float must have the result's size")
        }
        (G_UMULFIX | G_SMULFIX | G_UMULFIXSAT | G_SMULFIXSAT, [.., scale])
        | (G_UDIVFIX | G_SDIVFIX | G_UDIVFIXSAT | G_SDIVFIXSAT, [.., scale]) => require(
            scale.imm().is_some_and(|bits| (0..=ty().element().size().into()).contains(&bits)),
            "the scale must lie between 0 and the size of the number",
        ),
        (G_SHUFFLE_VECTOR, &[.., mask]) => {
            let choices = -1..i128::from(f.value_ty(f.input(inst, 0)).element_count()) * 2;
            let fits = |mask: Vec<i128>| {
                mask.len() == usize::from(ty().element_count())
                    && mask.iter().all(|entry| choices.contains(entry))
            };
            require(
                f.shuffle_mask(mask).is_some_and(fits),
                "the mask must name an element of the inputs for each of the result's",
            )
        }
        _ => Ok(()),
    }
}

/// A scalar may stand beside the vectors that an elementwise opcode reads, as a select's test does.
fn lengths(f: &Function, inst: InstId) -> Result<(), String> {
    if !f.has(inst, Trait::Elementwise) || !f.is_generic(inst) {
        return Ok(());
    }
    let length = |value: VReg| f.value_ty(value).element_count();
    let inputs = || f.arguments(inst).iter().filter_map(|input| input.vreg()).map(length);
    let longest = inputs().max().unwrap_or(1);
    require(
        f.defined(inst).all(|result| length(result) == longest)
            && inputs().all(|each| each == longest || each == 1),
        "its operands must have the same number of elements",
    )
}

fn sizes(f: &Function, inst: InstId, opcode: Opcode) -> Result<(), String> {
    let (Some(to), Some(from)) = (first_ty(f, f.defs(inst)), first_ty(f, f.inputs(inst))) else {
        return Ok(());
    };
    let total = |ty: Ty, count: usize| u64::from(ty.size()) * count as u64;
    let (defs, inputs) = (f.defs(inst).len(), f.arguments(inst).len());
    let regroups = total(to, defs) == total(from, inputs);
    let same_count = to.element_count() == from.element_count();
    let is_address = |ty: Ty| ty.address_space().is_some();
    let resizes = same_count && !is_address(to) && !is_address(from);
    let fits = match opcode {
        G_TRUNC
        | G_TRUNC_SSAT_S
        | G_TRUNC_SSAT_U
        | G_TRUNC_USAT_U
        | G_FPTRUNC
        | G_INTRINSIC_FPTRUNC_ROUND => resizes && to.size() < from.size(),
        G_ANYEXT | G_ZEXT | G_SEXT | G_FPEXT => resizes && to.size() > from.size(),
        G_BITCAST => regroups,
        COPY => regroups || f.defs(inst)[0].whole_vreg().is_none(),
        G_MERGE_VALUES => regroups && inputs > 1 && !to.is_vector() && !from.is_vector(),
        G_UNMERGE_VALUES => regroups && defs > 1,
        G_BUILD_VECTOR => regroups && to.is_vector() && to.element() == from,
        G_CONCAT_VECTORS => {
            regroups && inputs > 1 && from.is_vector() && to.element() == from.element()
        }
        G_BUILD_VECTOR_TRUNC => {
            inputs == usize::from(to.element_count())
                && to.is_vector()
                && from.is_scalar()
                && from.size() > to.element().size()
        }
        G_EXTRACT_VECTOR_ELT => from.is_vector() && from.element() == to,
        G_INSERT_VECTOR_ELT => to.is_vector() && f.ty(f.input(inst, 1)) == Some(to.element()),
        G_EXTRACT => lies_within(to, f.inputs(inst)[1], 1, from),
        G_INSERT => lies_within(f.value_ty(f.input(inst, 1)), f.inputs(inst)[2], 1, to),
        G_EXTRACT_SUBVECTOR => is_run_within(to, f.inputs(inst)[1], from),
        G_INSERT_SUBVECTOR => is_run_within(f.value_ty(f.input(inst, 1)), f.inputs(inst)[2], to),
        G_PHI => f.used(inst).all(|input| f.ty(input) == Some(to)),
        G_PTRTOINT => !is_address(to) && is_address(from),
        G_INTTOPTR => is_address(to) && !is_address(from),
        G_ADDRSPACE_CAST => is_address(to) && is_address(from),
        G_PTR_ADD | G_PTRMASK => is_address(to) && !is_address(f.value_ty(f.input(inst, 1))),
        G_UCMP | G_SCMP => to.element().size() > 1,
        G_BSWAP => to.element().size().is_multiple_of(8),
        _ if opcode.info().name.starts_with("G_VECREDUCE") => !to.is_vector(),
        G_SEXT_INREG | G_ASSERT_SEXT | G_ASSERT_ZEXT => f.inputs(inst)[1]
            .imm()
            .is_some_and(|bits| (1..=to.element().size().into()).contains(&bits)),
        _ => true,
    };
    fits.then_some(())
        .ok_or_else(|| format!("`{}` cannot make {to} from these inputs", f.opcode_name(inst)))
}

/// Whether `piece` ends within `whole`, if it starts after `offset` times `unit` bits.
fn lies_within(piece: Ty, offset: Operand, unit: u32, whole: Ty) -> bool {
    let start = offset.imm().and_then(|offset| u32::try_from(offset).ok()?.checked_mul(unit));
    start.is_some_and(|start| start.saturating_add(piece.size()) <= whole.size())
}

fn is_run_within(run: Ty, first: Operand, whole: Ty) -> bool {
    run.element() == whole.element() && lies_within(run, first, whole.element().size(), whole)
}
