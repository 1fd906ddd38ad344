//! The types of intrinsics.
//!
//! Some arguments of a type's class survive only in its `Sig`, a list of codes whose first tells
//! the class. The address space of a pointer and the divisor of a vector are read from there.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, Records, Value};
use tblgen_runtime::llvm::{IrType, Overload, Signature};

use crate::model::ids::{is_set, items, listed, number, reference};

const OVERLOADS: [(&str, Overload); 4] = [
    ("iAny", Overload::Integer),
    ("fAny", Overload::Float),
    ("vAny", Overload::Vector),
    ("pAny", Overload::Pointer),
];

type Derive = fn(u8) -> IrType<'static>;

/// The classes of the types that follow from one slot alone.
const DERIVED: [(&str, Derive); 6] = [
    ("LLVMExtendedType", IrType::Extended),
    ("LLVMTruncatedType", IrType::Truncated),
    ("LLVMVectorElementType", IrType::ElementOf),
    ("LLVMVectorOfBitcastsToInt", IrType::AsIntegers),
    ("LLVMSubdivide2VectorType", |slot| IrType::Subdivided(slot, 2)),
    ("LLVMSubdivide4VectorType", |slot| IrType::Subdivided(slot, 4)),
];

pub(super) struct Reader<'r> {
    arena: &'r Bump,
    /// A type with each `Sig`.
    by_codes: FxHashMap<Vec<i64>, Record<'r>>,
}

impl<'r> Reader<'r> {
    pub(super) fn new(records: &'r Records, arena: &'r Bump) -> Self {
        let types = records.instances_of("LLVMType").into_iter();
        Self { arena, by_codes: types.map(|ty| (codes(ty), ty)).collect() }
    }

    pub(super) fn read(&self, record: Record<'r>) -> Result<Signature<'r>, Diagnostic> {
        let all: Vec<_> = listed(record, "RetTypes").chain(listed(record, "ParamTypes")).collect();
        let choices: Vec<_> = all.iter().filter(|&&ty| takes_slot(ty)).collect();
        if choices.len() > u8::MAX.into() {
            return Err(record.error(format!("an intrinsic has at most {} overloads", u8::MAX)));
        }
        // A vector of pointers takes a slot, but other types do not count it and cannot refer to it.
        let slots = choices.iter().zip(0..).filter(|(ty, _)| is_set(***ty, "isAny"));
        let slots: Vec<u8> = slots.map(|(_, slot)| slot).collect();
        let mut next = 0;
        let mut types = Vec::new();
        for ty in all {
            types.push(self.ty(ty, next, &slots, record)?);
            next += u8::from(takes_slot(ty));
        }
        let types = self.arena.alloc_slice_copy(&types);
        let (results, params) = types.split_at(listed(record, "RetTypes").count());
        Ok(Signature::new(results, params))
    }

    /// `own` is the slot of `ty`, if it takes one.
    fn ty(
        &self,
        ty: Record<'r>,
        own: u8,
        slots: &[u8],
        user: Record<'r>,
    ) -> Result<IrType<'r>, Diagnostic> {
        if is_set(ty, "isAny") {
            let name = reference(ty, "VT")?.name();
            let overload = OVERLOADS.iter().find(|row| row.0 == name);
            return Ok(IrType::Overloaded(own, overload.map_or(Overload::Any, |row| row.1)));
        }
        if !ty.is_a("LLVMMatchType") {
            return self.fixed(ty);
        }
        let index = number(ty, "Number", 0, usize::MAX)?;
        let slot = *slots.get(index).ok_or_else(|| {
            user.error(format!("`{}` has no overloaded type {index} to match", user.name()))
        })?;
        Ok(if let Some((_, derive)) = DERIVED.iter().find(|row| ty.is_a(row.0)) {
            derive(slot)
        } else if takes_slot(ty) {
            IrType::Overloaded(own, Overload::PointersLike(slot))
        } else if ty.is_a("LLVMOneNthElementsVectorType") {
            IrType::Fraction(slot, code(ty, 2).ok_or_else(|| unreadable(ty))?)
        } else if ty.is_a("LLVMScalarOrSameVectorWidth") {
            let element = codes(ty).get(2..).and_then(|codes| self.by_codes.get(codes).copied());
            // The element may refer to a slot in turn. Its codes are fewer, so this ends.
            let element = element.filter(|&it| !takes_slot(it) && codes(ty).len() < 16);
            let element = self.ty(element.ok_or_else(|| unreadable(ty))?, own, slots, user)?;
            IrType::SameLength(slot, self.arena.alloc(element))
        } else {
            IrType::Same(slot)
        })
    }

    fn fixed(&self, ty: Record<'r>) -> Result<IrType<'r>, Diagnostic> {
        if ty.is_a("LLVMQualPointerType") {
            return Ok(IrType::Pointer(code(ty, 1).unwrap_or(0)));
        }
        let Some(vt) = ty.get("VT").and_then(Value::as_record) else {
            return Ok(IrType::Named(ty.name()));
        };
        if !is_set(vt, "isVector") {
            return scalar(vt);
        }
        let vector = if is_set(vt, "isScalable") { IrType::ScalableVector } else { IrType::Vector };
        let element = self.arena.alloc(scalar(reference(vt, "ElementType")?)?);
        Ok(vector(number(vt, "nElem", 1, u32::MAX)?, element))
    }
}

fn scalar(vt: Record<'_>) -> Result<IrType<'_>, Diagnostic> {
    Ok(match vt.name() {
        "isVoid" => IrType::VarArg,
        _ if is_set(vt, "isInteger") => IrType::Integer(number(vt, "Size", 1, u32::MAX)?),
        name => IrType::Named(name),
    })
}

fn takes_slot(ty: Record<'_>) -> bool {
    is_set(ty, "isAny") || ty.is_a("LLVMVectorOfAnyPointersToElt")
}

fn codes(ty: Record<'_>) -> Vec<i64> {
    items(ty, "Sig").filter_map(Value::as_int).collect()
}

fn code(ty: Record<'_>, position: usize) -> Option<u32> {
    codes(ty).get(position).and_then(|&code| code.try_into().ok())
}

fn unreadable(ty: Record<'_>) -> Diagnostic {
    ty.field_error("Sig", format!("the `Sig` of `{}` does not describe a type", ty.name()))
}
