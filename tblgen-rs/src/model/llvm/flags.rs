//! The flags that an instruction's fields give it.

use tblgen_lang::Record;
use tblgen_runtime::llvm::{Flag, Flags};

use super::operands::Operands;
use crate::model::ids::is_set;

const FIELDS: &[(&str, Flag)] = &[
    ("isPreISelOpcode", Flag::PreISelOpcode),
    ("isPseudo", Flag::Pseudo),
    ("isMeta", Flag::Meta),
    ("isReturn", Flag::Return),
    ("isEHScopeReturn", Flag::EHScopeReturn),
    ("isCall", Flag::Call),
    ("isBarrier", Flag::Barrier),
    ("isTerminator", Flag::Terminator),
    ("isBranch", Flag::Branch),
    ("isIndirectBranch", Flag::IndirectBranch),
    ("isCompare", Flag::Compare),
    ("isMoveImm", Flag::MoveImm),
    ("isMoveReg", Flag::MoveReg),
    ("isBitcast", Flag::Bitcast),
    ("isSelect", Flag::Select),
    ("hasDelaySlot", Flag::DelaySlot),
    ("canFoldAsLoad", Flag::FoldableAsLoad),
    ("mayLoad", Flag::MayLoad),
    ("mayStore", Flag::MayStore),
    ("mayRaiseFPException", Flag::MayRaiseFPException),
    ("isPredicable", Flag::Predicable),
    ("isNotDuplicable", Flag::NotDuplicable),
    ("hasSideEffects", Flag::UnmodeledSideEffects),
    ("isCommutable", Flag::Commutable),
    ("isConvertibleToThreeAddress", Flag::ConvertibleTo3Addr),
    ("usesCustomInserter", Flag::UsesCustomInserter),
    ("hasPostISelHook", Flag::HasPostISelHook),
    ("isReMaterializable", Flag::Rematerializable),
    ("isAsCheapAsAMove", Flag::CheapAsAMove),
    ("hasExtraSrcRegAllocReq", Flag::ExtraSrcRegAllocReq),
    ("hasExtraDefRegAllocReq", Flag::ExtraDefRegAllocReq),
    ("isRegSequence", Flag::RegSequence),
    ("isExtractSubreg", Flag::ExtractSubreg),
    ("isInsertSubreg", Flag::InsertSubreg),
    ("isConvergent", Flag::Convergent),
    ("isAdd", Flag::Add),
    ("isTrap", Flag::Trap),
    ("variadicOpsAreDefs", Flag::VariadicOpsAreDefs),
    ("isAuthenticated", Flag::Authenticated),
];

/// The flags of `record` before any is inferred from a pattern.
pub(super) fn declared(record: Record<'_>, operands: &Operands<'_>, may_rename: bool) -> Flags {
    let implied = [
        (operands.is_variadic, Flag::Variadic),
        (operands.list.iter().any(|operand| operand.is_optional_def), Flag::HasOptionalDef),
        (operands.list.iter().any(|operand| operand.is_predicate), Flag::Predicable),
        (!may_rename, Flag::ExtraSrcRegAllocReq),
        (!may_rename, Flag::ExtraDefRegAllocReq),
    ];
    let set = FIELDS.iter().map(|&(field, flag)| (is_set(record, field), flag));
    let on = set.chain(implied).filter(|row| row.0);
    let flags = on.fold(Flags::default(), |flags, (_, flag)| flags.with(flag, true));
    if is_set(record, "isUnpredicable") { flags.with(Flag::Predicable, false) } else { flags }
}
