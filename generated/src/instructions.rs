//! Every opcode with its operands and traits, and the pointer types.

use tblgen_runtime::Extension;
use tblgen_runtime::InstrInfo;
use tblgen_runtime::OpcodeId;
use tblgen_runtime::OperandInfo;
use tblgen_runtime::OperandKind;
use tblgen_runtime::ReadLimit;
use tblgen_runtime::Trait;
use tblgen_runtime::Ty;

use super::features::Feature;
use super::registers::Reg;
use super::registers::RegBank;
use super::registers::RegClass;

/// A generic opcode, a target instruction or an intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, non_camel_case_types, clippy::upper_case_acronyms)]
pub enum Opcode {
    ANNOTATION_LABEL,
    ARITH_FENCE,
    BUNDLE,
    CFI_INSTRUCTION,
    CONVERGENCECTRL_ANCHOR,
    CONVERGENCECTRL_ENTRY,
    CONVERGENCECTRL_GLUE,
    CONVERGENCECTRL_LOOP,
    COPY,
    COPY_LANEMASK,
    COPY_TO_REGCLASS,
    DBG_INSTR_REF,
    DBG_LABEL,
    DBG_PHI,
    DBG_VALUE,
    DBG_VALUE_LIST,
    EH_LABEL,
    EXTRACT_SUBREG,
    FAKE_USE,
    FAULTING_OP,
    FENTRY_CALL,
    FLAT_LOAD_DWORD,
    FLAT_LOAD_DWORDX2,
    FLAT_LOAD_DWORDX3,
    FLAT_LOAD_DWORDX4,
    FLAT_LOAD_SBYTE,
    FLAT_LOAD_SSHORT,
    FLAT_LOAD_UBYTE,
    FLAT_LOAD_USHORT,
    FLAT_STORE_BYTE,
    FLAT_STORE_DWORD,
    FLAT_STORE_DWORDX2,
    FLAT_STORE_DWORDX3,
    FLAT_STORE_DWORDX4,
    FLAT_STORE_SHORT,
    GC_LABEL,
    GLOBAL_LOAD_DWORD,
    GLOBAL_LOAD_DWORDX2,
    GLOBAL_LOAD_DWORDX3,
    GLOBAL_LOAD_DWORDX4,
    GLOBAL_LOAD_SBYTE,
    GLOBAL_LOAD_SSHORT,
    GLOBAL_LOAD_UBYTE,
    GLOBAL_LOAD_USHORT,
    GLOBAL_STORE_BYTE,
    GLOBAL_STORE_DWORD,
    GLOBAL_STORE_DWORDX2,
    GLOBAL_STORE_DWORDX3,
    GLOBAL_STORE_DWORDX4,
    GLOBAL_STORE_SHORT,
    G_ABDS,
    G_ABDU,
    G_ABS,
    G_ADD,
    G_ADDRSPACE_CAST,
    G_AMDGPU_MAD_I64_I32,
    G_AMDGPU_MAD_U64_U32,
    G_AMDGPU_S_MUL_I64_I32,
    G_AMDGPU_S_MUL_U64_U32,
    G_AND,
    G_ANYEXT,
    G_ASHR,
    G_ASSERT_ALIGN,
    G_ASSERT_SEXT,
    G_ASSERT_ZEXT,
    G_ATOMICRMW_ADD,
    G_ATOMICRMW_AND,
    G_ATOMICRMW_FADD,
    G_ATOMICRMW_FMAX,
    G_ATOMICRMW_FMAXIMUM,
    G_ATOMICRMW_FMIN,
    G_ATOMICRMW_FMINIMUM,
    G_ATOMICRMW_FSUB,
    G_ATOMICRMW_MAX,
    G_ATOMICRMW_MIN,
    G_ATOMICRMW_NAND,
    G_ATOMICRMW_OR,
    G_ATOMICRMW_SUB,
    G_ATOMICRMW_UDEC_WRAP,
    G_ATOMICRMW_UINC_WRAP,
    G_ATOMICRMW_UMAX,
    G_ATOMICRMW_UMIN,
    G_ATOMICRMW_USUB_COND,
    G_ATOMICRMW_USUB_SAT,
    G_ATOMICRMW_XCHG,
    G_ATOMICRMW_XOR,
    G_ATOMIC_CMPXCHG,
    G_ATOMIC_CMPXCHG_WITH_SUCCESS,
    G_BITCAST,
    G_BITREVERSE,
    G_BLOCK_ADDR,
    G_BR,
    G_BRCOND,
    G_BRINDIRECT,
    G_BRJT,
    G_BSWAP,
    G_BUILD_VECTOR,
    G_BUILD_VECTOR_TRUNC,
    G_BZERO,
    G_CONCAT_VECTORS,
    G_CONSTANT,
    G_CONSTANT_FOLD_BARRIER,
    G_CONSTANT_POOL,
    G_CTLZ,
    G_CTLZ_ZERO_UNDEF,
    G_CTPOP,
    G_CTTZ,
    G_CTTZ_ZERO_UNDEF,
    G_DEBUGTRAP,
    G_DYN_STACKALLOC,
    G_EXTRACT,
    G_EXTRACT_SUBVECTOR,
    G_EXTRACT_VECTOR_ELT,
    G_FABS,
    G_FACOS,
    G_FADD,
    G_FASIN,
    G_FATAN,
    G_FATAN2,
    G_FCANONICALIZE,
    G_FCEIL,
    G_FCMP,
    G_FCONSTANT,
    G_FCOPYSIGN,
    G_FCOS,
    G_FCOSH,
    G_FDIV,
    G_FENCE,
    G_FEXP,
    G_FEXP10,
    G_FEXP2,
    G_FFLOOR,
    G_FFREXP,
    G_FLDEXP,
    G_FLOG,
    G_FLOG10,
    G_FLOG2,
    G_FMA,
    G_FMAD,
    G_FMAXIMUM,
    G_FMAXIMUMNUM,
    G_FMAXNUM,
    G_FMAXNUM_IEEE,
    G_FMINIMUM,
    G_FMINIMUMNUM,
    G_FMINNUM,
    G_FMINNUM_IEEE,
    G_FMODF,
    G_FMUL,
    G_FNEARBYINT,
    G_FNEG,
    G_FPEXT,
    G_FPOW,
    G_FPOWI,
    G_FPTOSI,
    G_FPTOSI_SAT,
    G_FPTOUI,
    G_FPTOUI_SAT,
    G_FPTRUNC,
    G_FRAME_INDEX,
    G_FREEZE,
    G_FREM,
    G_FRINT,
    G_FSHL,
    G_FSHR,
    G_FSIN,
    G_FSINCOS,
    G_FSINH,
    G_FSQRT,
    G_FSUB,
    G_FTAN,
    G_FTANH,
    G_GET_FPENV,
    G_GET_FPMODE,
    G_GET_ROUNDING,
    G_GLOBAL_VALUE,
    G_ICMP,
    G_IMPLICIT_DEF,
    G_INDEXED_LOAD,
    G_INDEXED_SEXTLOAD,
    G_INDEXED_STORE,
    G_INDEXED_ZEXTLOAD,
    G_INSERT,
    G_INSERT_SUBVECTOR,
    G_INSERT_VECTOR_ELT,
    G_INTRINSIC,
    G_INTRINSIC_CONVERGENT,
    G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS,
    G_INTRINSIC_FPTRUNC_ROUND,
    G_INTRINSIC_LLRINT,
    G_INTRINSIC_LRINT,
    G_INTRINSIC_ROUND,
    G_INTRINSIC_ROUNDEVEN,
    G_INTRINSIC_TRUNC,
    G_INTRINSIC_W_SIDE_EFFECTS,
    G_INTTOPTR,
    G_INVOKE_REGION_START,
    G_IS_FPCLASS,
    G_JUMP_TABLE,
    G_LLROUND,
    G_LOAD,
    G_LROUND,
    G_LSHR,
    G_MEMCPY,
    G_MEMCPY_INLINE,
    G_MEMMOVE,
    G_MEMSET,
    G_MERGE_VALUES,
    G_MUL,
    G_OR,
    G_PHI,
    G_PREFETCH,
    G_PTRAUTH_GLOBAL_VALUE,
    G_PTRMASK,
    G_PTRTOINT,
    G_PTR_ADD,
    G_READCYCLECOUNTER,
    G_READSTEADYCOUNTER,
    G_READ_REGISTER,
    G_RESET_FPENV,
    G_RESET_FPMODE,
    G_ROTL,
    G_ROTR,
    G_SADDE,
    G_SADDO,
    G_SADDSAT,
    G_SAVGCEIL,
    G_SAVGFLOOR,
    G_SBFX,
    G_SCMP,
    G_SDIV,
    G_SDIVFIX,
    G_SDIVFIXSAT,
    G_SDIVREM,
    G_SELECT,
    G_SET_FPENV,
    G_SET_FPMODE,
    G_SET_ROUNDING,
    G_SEXT,
    G_SEXTLOAD,
    G_SEXT_INREG,
    G_SHL,
    G_SHUFFLE_VECTOR,
    G_SITOFP,
    G_SMAX,
    G_SMIN,
    G_SMULFIX,
    G_SMULFIXSAT,
    G_SMULH,
    G_SMULO,
    G_SPLAT_VECTOR,
    G_SREM,
    G_SSHLSAT,
    G_SSUBE,
    G_SSUBO,
    G_SSUBSAT,
    G_STACKRESTORE,
    G_STACKSAVE,
    G_STEP_VECTOR,
    G_STORE,
    G_STRICT_FADD,
    G_STRICT_FDIV,
    G_STRICT_FLDEXP,
    G_STRICT_FMA,
    G_STRICT_FMUL,
    G_STRICT_FREM,
    G_STRICT_FSQRT,
    G_STRICT_FSUB,
    G_SUB,
    G_TRAP,
    G_TRUNC,
    G_TRUNC_SSAT_S,
    G_TRUNC_SSAT_U,
    G_TRUNC_USAT_U,
    G_UADDE,
    G_UADDO,
    G_UADDSAT,
    G_UAVGCEIL,
    G_UAVGFLOOR,
    G_UBFX,
    G_UBSANTRAP,
    G_UCMP,
    G_UDIV,
    G_UDIVFIX,
    G_UDIVFIXSAT,
    G_UDIVREM,
    G_UITOFP,
    G_UMAX,
    G_UMIN,
    G_UMULFIX,
    G_UMULFIXSAT,
    G_UMULH,
    G_UMULO,
    G_UNMERGE_VALUES,
    G_UREM,
    G_USHLSAT,
    G_USUBE,
    G_USUBO,
    G_USUBSAT,
    G_VAARG,
    G_VASTART,
    G_VECREDUCE_ADD,
    G_VECREDUCE_AND,
    G_VECREDUCE_FADD,
    G_VECREDUCE_FMAX,
    G_VECREDUCE_FMAXIMUM,
    G_VECREDUCE_FMIN,
    G_VECREDUCE_FMINIMUM,
    G_VECREDUCE_FMUL,
    G_VECREDUCE_MUL,
    G_VECREDUCE_OR,
    G_VECREDUCE_SEQ_FADD,
    G_VECREDUCE_SEQ_FMUL,
    G_VECREDUCE_SMAX,
    G_VECREDUCE_SMIN,
    G_VECREDUCE_UMAX,
    G_VECREDUCE_UMIN,
    G_VECREDUCE_XOR,
    G_VECTOR_COMPRESS,
    G_VSCALE,
    G_WRITE_REGISTER,
    G_XOR,
    G_ZEXT,
    G_ZEXTLOAD,
    ICALL_BRANCH_FUNNEL,
    IMPLICIT_DEF,
    INIT_UNDEF,
    INLINEASM,
    INLINEASM_BR,
    INSERT_SUBREG,
    JUMP_TABLE_DEBUG_INFO,
    KILL,
    LIFETIME_END,
    LIFETIME_START,
    LOAD_STACK_GUARD,
    LOCAL_ESCAPE,
    MEMBARRIER,
    PATCHABLE_EVENT_CALL,
    PATCHABLE_FUNCTION_ENTER,
    PATCHABLE_FUNCTION_EXIT,
    PATCHABLE_OP,
    PATCHABLE_RET,
    PATCHABLE_TAIL_CALL,
    PATCHABLE_TYPED_EVENT_CALL,
    PATCHPOINT,
    PHI,
    PREALLOCATED_ARG,
    PREALLOCATED_SETUP,
    PSEUDO_PROBE,
    REG_SEQUENCE,
    RELOC_NONE,
    SI_RETURN,
    STACKMAP,
    STATEPOINT,
    SUBREG_TO_REG,
    S_ADDC_U32,
    S_ADD_I32,
    S_ADD_U32,
    S_AND_B32,
    S_AND_B64,
    S_ASHR_I32,
    S_ASHR_I64,
    S_BFE_I32,
    S_BFE_U32,
    S_CSELECT_B32,
    S_ENDPGM,
    S_LOAD_DWORDX16_IMM,
    S_LOAD_DWORDX2_IMM,
    S_LOAD_DWORDX3_IMM,
    S_LOAD_DWORDX4_IMM,
    S_LOAD_DWORDX8_IMM,
    S_LOAD_DWORD_IMM,
    S_LSHL_B32,
    S_LSHL_B64,
    S_LSHR_B32,
    S_LSHR_B64,
    S_MOV_B32,
    S_MOV_B64_IMM_PSEUDO,
    S_MUL_HI_I32,
    S_MUL_HI_U32,
    S_MUL_I32,
    S_MUL_U64,
    S_OR_B32,
    S_OR_B64,
    S_SUBB_U32,
    S_SUB_I32,
    S_SUB_U32,
    S_XOR_B32,
    S_XOR_B64,
    V_ADDC_U32_e64,
    V_ADD_CO_U32_e64,
    V_ADD_U32_e64,
    V_AND_B32_e64,
    V_ASHRREV_I32_e64,
    V_ASHRREV_I64_e64,
    V_BFE_I32_e64,
    V_BFE_U32_e64,
    V_CMP_NE_U32_e64,
    V_CNDMASK_B32_e64,
    V_LSHLREV_B32_e64,
    V_LSHLREV_B64_e64,
    V_LSHLREV_B64_pseudo_e64,
    V_LSHRREV_B32_e64,
    V_LSHRREV_B64_e64,
    V_MAD_I64_I32_e64,
    V_MAD_I64_I32_gfx11_e64,
    V_MAD_U64_U32_e64,
    V_MAD_U64_U32_gfx11_e64,
    V_MUL_HI_I32_I24_e64,
    V_MUL_HI_I32_e64,
    V_MUL_HI_U32_U24_e64,
    V_MUL_HI_U32_e64,
    V_MUL_I32_I24_e64,
    V_MUL_LO_U32_e64,
    V_MUL_U32_U24_e64,
    V_OR_B32_e64,
    V_PK_ADD_U16,
    V_PK_MUL_LO_U16,
    V_PK_SUB_I16,
    V_SUBB_U32_e64,
    V_SUB_CO_U32_e64,
    V_SUB_U32_e64,
    V_XOR_B32_e64,
    int_amdgcn_kernarg_segment_ptr,
    int_amdgcn_mul_i24,
    int_amdgcn_mul_u24,
    int_amdgcn_mulhi_i24,
    int_amdgcn_mulhi_u24,
    int_amdgcn_workgroup_id_x,
    int_amdgcn_workgroup_id_y,
    int_amdgcn_workgroup_id_z,
    int_amdgcn_workitem_id_x,
    int_amdgcn_workitem_id_y,
    int_amdgcn_workitem_id_z,
}

impl Opcode {
    /// How the tables refer to it.
    pub const fn id(self) -> OpcodeId {
        OpcodeId::new(self as u32)
    }

    /// The opcode that the tables refer to as `id`.
    ///
    /// # Panics
    /// If `id` comes from another target's tables.
    pub fn from_id(id: OpcodeId) -> Self {
        ROWS[id.index()].0
    }

    /// The opcode that MIR calls `name`, such as `G_ADD` or `llvm.sqrt`.
    pub fn from_name(name: &str) -> Option<Self> {
        ROWS.binary_search_by(|(_, info)| info.name.cmp(name)).ok().map(|row| ROWS[row].0)
    }

    /// Its operands and traits.
    pub fn info(self) -> &'static InstrInfo<'static> {
        &ROWS[self as usize].1
    }
}

impl From<Opcode> for OpcodeId {
    fn from(opcode: Opcode) -> Self {
        opcode.id()
    }
}

/// The pointer into each address space.
#[rustfmt::skip]
pub static POINTER_TYPES: &[Ty] = &[
    Ty::pointer(0, 64),
    Ty::pointer(1, 64),
    Ty::pointer(2, 32),
    Ty::pointer(3, 32),
    Ty::pointer(4, 64),
    Ty::pointer(5, 32),
    Ty::pointer(6, 32),
    Ty::pointer(7, 160),
    Ty::pointer(8, 128),
    Ty::pointer(9, 192),
];

#[rustfmt::skip]
static CONSTANT_BUS_LIMIT: ReadLimit = ReadLimit::new(
    &[RegBank::Sgpr.id(), RegBank::Vcc.id()],
    RegBank::Vgpr.id(),
    1,
    &[Feature::Gfx10Insts.id()],
);

#[rustfmt::skip]
static NARROW_CONSTANT_BUS_LIMIT: ReadLimit = ReadLimit::new(&[RegBank::Sgpr.id(), RegBank::Vcc.id()], RegBank::Vgpr.id(), 1, &[]);

/// Sorted by name.
#[rustfmt::skip]
static ROWS: &[(Opcode, InstrInfo)] = &[
    (
        Opcode::ANNOTATION_LABEL,
        InstrInfo::new("ANNOTATION_LABEL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::ARITH_FENCE,
        InstrInfo::new("ARITH_FENCE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::BUNDLE,
        InstrInfo::new("BUNDLE")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::CFI_INSTRUCTION,
        InstrInfo::new("CFI_INSTRUCTION")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::CONVERGENCECTRL_ANCHOR,
        InstrInfo::new("CONVERGENCECTRL_ANCHOR")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::Convergent]),
    ),
    (
        Opcode::CONVERGENCECTRL_ENTRY,
        InstrInfo::new("CONVERGENCECTRL_ENTRY")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::Convergent]),
    ),
    (
        Opcode::CONVERGENCECTRL_GLUE,
        InstrInfo::new("CONVERGENCECTRL_GLUE")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::Convergent]),
    ),
    (
        Opcode::CONVERGENCECTRL_LOOP,
        InstrInfo::new("CONVERGENCECTRL_LOOP")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::Convergent]),
    ),
    (
        Opcode::COPY,
        InstrInfo::new("COPY")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))]),
    ),
    (
        Opcode::COPY_LANEMASK,
        InstrInfo::new("COPY_LANEMASK")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::COPY_TO_REGCLASS,
        InstrInfo::new("COPY_TO_REGCLASS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::DBG_INSTR_REF,
        InstrInfo::new("DBG_INSTR_REF")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::DBG_LABEL,
        InstrInfo::new("DBG_LABEL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::DBG_PHI,
        InstrInfo::new("DBG_PHI")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::DBG_VALUE,
        InstrInfo::new("DBG_VALUE")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::DBG_VALUE_LIST,
        InstrInfo::new("DBG_VALUE_LIST")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::EH_LABEL,
        InstrInfo::new("EH_LABEL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::EXTRACT_SUBREG,
        InstrInfo::new("EXTRACT_SUBREG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::FAKE_USE,
        InstrInfo::new("FAKE_USE")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::FAULTING_OP,
        InstrInfo::new("FAULTING_OP")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects, Trait::Terminator]),
    ),
    (
        Opcode::FENTRY_CALL,
        InstrInfo::new("FENTRY_CALL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::FLAT_LOAD_DWORD,
        InstrInfo::new("FLAT_LOAD_DWORD")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_LOAD_DWORDX2,
        InstrInfo::new("FLAT_LOAD_DWORDX2")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_LOAD_DWORDX3,
        InstrInfo::new("FLAT_LOAD_DWORDX3")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_96.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_LOAD_DWORDX4,
        InstrInfo::new("FLAT_LOAD_DWORDX4")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_128.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_LOAD_SBYTE,
        InstrInfo::new("FLAT_LOAD_SBYTE")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_LOAD_SSHORT,
        InstrInfo::new("FLAT_LOAD_SSHORT")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_LOAD_UBYTE,
        InstrInfo::new("FLAT_LOAD_UBYTE")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_LOAD_USHORT,
        InstrInfo::new("FLAT_LOAD_USHORT")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::FLAT_STORE_BYTE,
        InstrInfo::new("FLAT_STORE_BYTE")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::FLAT_STORE_DWORD,
        InstrInfo::new("FLAT_STORE_DWORD")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::FLAT_STORE_DWORDX2,
        InstrInfo::new("FLAT_STORE_DWORDX2")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::FLAT_STORE_DWORDX3,
        InstrInfo::new("FLAT_STORE_DWORDX3")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VReg_96.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::FLAT_STORE_DWORDX4,
        InstrInfo::new("FLAT_STORE_DWORDX4")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VReg_128.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::FLAT_STORE_SHORT,
        InstrInfo::new("FLAT_STORE_SHORT")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id(), Reg::FLAT_SCR.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::GC_LABEL,
        InstrInfo::new("GC_LABEL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::GLOBAL_LOAD_DWORD,
        InstrInfo::new("GLOBAL_LOAD_DWORD")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_LOAD_DWORDX2,
        InstrInfo::new("GLOBAL_LOAD_DWORDX2")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_LOAD_DWORDX3,
        InstrInfo::new("GLOBAL_LOAD_DWORDX3")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_96.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_LOAD_DWORDX4,
        InstrInfo::new("GLOBAL_LOAD_DWORDX4")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_128.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_LOAD_SBYTE,
        InstrInfo::new("GLOBAL_LOAD_SBYTE")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_LOAD_SSHORT,
        InstrInfo::new("GLOBAL_LOAD_SSHORT")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_LOAD_UBYTE,
        InstrInfo::new("GLOBAL_LOAD_UBYTE")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_LOAD_USHORT,
        InstrInfo::new("GLOBAL_LOAD_USHORT")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::GLOBAL_STORE_BYTE,
        InstrInfo::new("GLOBAL_STORE_BYTE")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::GLOBAL_STORE_DWORD,
        InstrInfo::new("GLOBAL_STORE_DWORD")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::GLOBAL_STORE_DWORDX2,
        InstrInfo::new("GLOBAL_STORE_DWORDX2")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::GLOBAL_STORE_DWORDX3,
        InstrInfo::new("GLOBAL_STORE_DWORDX3")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VReg_96.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::GLOBAL_STORE_DWORDX4,
        InstrInfo::new("GLOBAL_STORE_DWORDX4")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VReg_128.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::GLOBAL_STORE_SHORT,
        InstrInfo::new("GLOBAL_STORE_SHORT")
            .uses(&[
                OperandInfo::new("vaddr", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("vdata", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .traits(&[Trait::MayStore]),
    ),
    (
        Opcode::G_ABDS,
        InstrInfo::new("G_ABDS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_ABDU,
        InstrInfo::new("G_ABDU")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_ABS,
        InstrInfo::new("G_ABS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0)).extension(Extension::Sign)])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_ADD,
        InstrInfo::new("G_ADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Any),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_ADDRSPACE_CAST,
        InstrInfo::new("G_ADDRSPACE_CAST")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_AMDGPU_MAD_I64_I32,
        InstrInfo::new("G_AMDGPU_MAD_I64_I32")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("carry", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(2)),
                OperandInfo::new("b", OperandKind::Typed(2)),
                OperandInfo::new("addend", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative]),
    ),
    (
        Opcode::G_AMDGPU_MAD_U64_U32,
        InstrInfo::new("G_AMDGPU_MAD_U64_U32")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("carry", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(2)),
                OperandInfo::new("b", OperandKind::Typed(2)),
                OperandInfo::new("addend", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative]),
    ),
    (
        Opcode::G_AMDGPU_S_MUL_I64_I32,
        InstrInfo::new("G_AMDGPU_S_MUL_I64_I32")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative]),
    ),
    (
        Opcode::G_AMDGPU_S_MUL_U64_U32,
        InstrInfo::new("G_AMDGPU_S_MUL_U64_U32")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative]),
    ),
    (
        Opcode::G_AND,
        InstrInfo::new("G_AND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Any),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise, Trait::Bitwise]),
    ),
    (
        Opcode::G_ANYEXT,
        InstrInfo::new("G_ANYEXT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Artifact, Trait::Elementwise]),
    ),
    (
        Opcode::G_ASHR,
        InstrInfo::new("G_ASHR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_ASSERT_ALIGN,
        InstrInfo::new("G_ASSERT_ALIGN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("src", OperandKind::Typed(0)),
                OperandInfo::new("amount", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_ASSERT_SEXT,
        InstrInfo::new("G_ASSERT_SEXT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("src", OperandKind::Typed(0)),
                OperandInfo::new("amount", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_ASSERT_ZEXT,
        InstrInfo::new("G_ASSERT_ZEXT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("src", OperandKind::Typed(0)),
                OperandInfo::new("amount", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_ATOMICRMW_ADD,
        InstrInfo::new("G_ATOMICRMW_ADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_AND,
        InstrInfo::new("G_ATOMICRMW_AND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_FADD,
        InstrInfo::new("G_ATOMICRMW_FADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_FMAX,
        InstrInfo::new("G_ATOMICRMW_FMAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_FMAXIMUM,
        InstrInfo::new("G_ATOMICRMW_FMAXIMUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_FMIN,
        InstrInfo::new("G_ATOMICRMW_FMIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_FMINIMUM,
        InstrInfo::new("G_ATOMICRMW_FMINIMUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_FSUB,
        InstrInfo::new("G_ATOMICRMW_FSUB")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_MAX,
        InstrInfo::new("G_ATOMICRMW_MAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_MIN,
        InstrInfo::new("G_ATOMICRMW_MIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_NAND,
        InstrInfo::new("G_ATOMICRMW_NAND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_OR,
        InstrInfo::new("G_ATOMICRMW_OR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_SUB,
        InstrInfo::new("G_ATOMICRMW_SUB")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_UDEC_WRAP,
        InstrInfo::new("G_ATOMICRMW_UDEC_WRAP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_UINC_WRAP,
        InstrInfo::new("G_ATOMICRMW_UINC_WRAP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_UMAX,
        InstrInfo::new("G_ATOMICRMW_UMAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_UMIN,
        InstrInfo::new("G_ATOMICRMW_UMIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_USUB_COND,
        InstrInfo::new("G_ATOMICRMW_USUB_COND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_USUB_SAT,
        InstrInfo::new("G_ATOMICRMW_USUB_SAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_XCHG,
        InstrInfo::new("G_ATOMICRMW_XCHG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMICRMW_XOR,
        InstrInfo::new("G_ATOMICRMW_XOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMIC_CMPXCHG,
        InstrInfo::new("G_ATOMIC_CMPXCHG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(1)),
                OperandInfo::new("expected", OperandKind::Typed(0)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_ATOMIC_CMPXCHG_WITH_SUCCESS,
        InstrInfo::new("G_ATOMIC_CMPXCHG_WITH_SUCCESS")
            .defs(&[
                OperandInfo::new("old", OperandKind::Typed(0)),
                OperandInfo::new("success", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(2)),
                OperandInfo::new("expected", OperandKind::Typed(0)),
                OperandInfo::new("value", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore, Trait::NeverUniform]),
    ),
    (
        Opcode::G_BITCAST,
        InstrInfo::new("G_BITCAST")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Artifact]),
    ),
    (
        Opcode::G_BITREVERSE,
        InstrInfo::new("G_BITREVERSE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_BLOCK_ADDR,
        InstrInfo::new("G_BLOCK_ADDR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_BR,
        InstrInfo::new("G_BR")
            .uses(&[OperandInfo::new("block", OperandKind::Unknown)])
            .traits(&[Trait::Generic, Trait::Terminator]),
    ),
    (
        Opcode::G_BRCOND,
        InstrInfo::new("G_BRCOND")
            .uses(&[
                OperandInfo::new("test", OperandKind::Typed(0)),
                OperandInfo::new("block", OperandKind::Unknown),
            ])
            .traits(&[Trait::Generic, Trait::Terminator]),
    ),
    (
        Opcode::G_BRINDIRECT,
        InstrInfo::new("G_BRINDIRECT")
            .uses(&[OperandInfo::new("address", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Terminator]),
    ),
    (
        Opcode::G_BRJT,
        InstrInfo::new("G_BRJT")
            .uses(&[
                OperandInfo::new("table", OperandKind::Typed(0)),
                OperandInfo::new("id", OperandKind::Unknown),
                OperandInfo::new("index", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Terminator]),
    ),
    (
        Opcode::G_BSWAP,
        InstrInfo::new("G_BSWAP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_BUILD_VECTOR,
        InstrInfo::new("G_BUILD_VECTOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("pieces", OperandKind::Typed(1)).variadic()])
            .traits(&[Trait::Generic, Trait::Artifact]),
    ),
    (
        Opcode::G_BUILD_VECTOR_TRUNC,
        InstrInfo::new("G_BUILD_VECTOR_TRUNC")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("pieces", OperandKind::Typed(1)).variadic()])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_BZERO,
        InstrInfo::new("G_BZERO")
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(0)),
                OperandInfo::new("size", OperandKind::Typed(1)),
                OperandInfo::new("tail", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayStore]),
    ),
    (
        Opcode::G_CONCAT_VECTORS,
        InstrInfo::new("G_CONCAT_VECTORS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("pieces", OperandKind::Typed(1)).variadic()])
            .traits(&[Trait::Generic, Trait::Artifact]),
    ),
    (
        Opcode::G_CONSTANT,
        InstrInfo::new("G_CONSTANT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Constant)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_CONSTANT_FOLD_BARRIER,
        InstrInfo::new("G_CONSTANT_FOLD_BARRIER")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0)).extension(Extension::Any)])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_CONSTANT_POOL,
        InstrInfo::new("G_CONSTANT_POOL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_CTLZ,
        InstrInfo::new("G_CTLZ")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_CTLZ_ZERO_UNDEF,
        InstrInfo::new("G_CTLZ_ZERO_UNDEF")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_CTPOP,
        InstrInfo::new("G_CTPOP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1)).extension(Extension::Zero)])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_CTTZ,
        InstrInfo::new("G_CTTZ")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_CTTZ_ZERO_UNDEF,
        InstrInfo::new("G_CTTZ_ZERO_UNDEF")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_DEBUGTRAP,
        InstrInfo::new("G_DEBUGTRAP").traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_DYN_STACKALLOC,
        InstrInfo::new("G_DYN_STACKALLOC")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("size", OperandKind::Typed(1)),
                OperandInfo::new("align", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_EXTRACT,
        InstrInfo::new("G_EXTRACT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("src", OperandKind::Typed(1)),
                OperandInfo::new("offset", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_EXTRACT_SUBVECTOR,
        InstrInfo::new("G_EXTRACT_SUBVECTOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("vector", OperandKind::Typed(1)),
                OperandInfo::new("index", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_EXTRACT_VECTOR_ELT,
        InstrInfo::new("G_EXTRACT_VECTOR_ELT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("vector", OperandKind::Typed(1)),
                OperandInfo::new("index", OperandKind::Typed(2)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_FABS,
        InstrInfo::new("G_FABS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FACOS,
        InstrInfo::new("G_FACOS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FADD,
        InstrInfo::new("G_FADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FASIN,
        InstrInfo::new("G_FASIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FATAN,
        InstrInfo::new("G_FATAN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FATAN2,
        InstrInfo::new("G_FATAN2")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FCANONICALIZE,
        InstrInfo::new("G_FCANONICALIZE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FCEIL,
        InstrInfo::new("G_FCEIL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FCMP,
        InstrInfo::new("G_FCMP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("predicate", OperandKind::Unknown),
                OperandInfo::new("a", OperandKind::Typed(1)),
                OperandInfo::new("b", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FCONSTANT,
        InstrInfo::new("G_FCONSTANT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_FCOPYSIGN,
        InstrInfo::new("G_FCOPYSIGN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FCOS,
        InstrInfo::new("G_FCOS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FCOSH,
        InstrInfo::new("G_FCOSH")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FDIV,
        InstrInfo::new("G_FDIV")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FENCE,
        InstrInfo::new("G_FENCE")
            .uses(&[
                OperandInfo::new("ordering", OperandKind::Immediate),
                OperandInfo::new("scope", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_FEXP,
        InstrInfo::new("G_FEXP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FEXP10,
        InstrInfo::new("G_FEXP10")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FEXP2,
        InstrInfo::new("G_FEXP2")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FFLOOR,
        InstrInfo::new("G_FFLOOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FFREXP,
        InstrInfo::new("G_FFREXP")
            .defs(&[
                OperandInfo::new("fraction", OperandKind::Typed(0)),
                OperandInfo::new("exponent", OperandKind::Typed(1)),
            ])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FLDEXP,
        InstrInfo::new("G_FLDEXP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FLOG,
        InstrInfo::new("G_FLOG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FLOG10,
        InstrInfo::new("G_FLOG10")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FLOG2,
        InstrInfo::new("G_FLOG2")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMA,
        InstrInfo::new("G_FMA")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMAD,
        InstrInfo::new("G_FMAD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMAXIMUM,
        InstrInfo::new("G_FMAXIMUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMAXIMUMNUM,
        InstrInfo::new("G_FMAXIMUMNUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMAXNUM,
        InstrInfo::new("G_FMAXNUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMAXNUM_IEEE,
        InstrInfo::new("G_FMAXNUM_IEEE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMINIMUM,
        InstrInfo::new("G_FMINIMUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMINIMUMNUM,
        InstrInfo::new("G_FMINIMUMNUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMINNUM,
        InstrInfo::new("G_FMINNUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMINNUM_IEEE,
        InstrInfo::new("G_FMINNUM_IEEE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMODF,
        InstrInfo::new("G_FMODF")
            .defs(&[
                OperandInfo::new("first", OperandKind::Typed(0)),
                OperandInfo::new("second", OperandKind::Typed(0)),
            ])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FMUL,
        InstrInfo::new("G_FMUL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_FNEARBYINT,
        InstrInfo::new("G_FNEARBYINT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FNEG,
        InstrInfo::new("G_FNEG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPEXT,
        InstrInfo::new("G_FPEXT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPOW,
        InstrInfo::new("G_FPOW")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPOWI,
        InstrInfo::new("G_FPOWI")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPTOSI,
        InstrInfo::new("G_FPTOSI")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPTOSI_SAT,
        InstrInfo::new("G_FPTOSI_SAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPTOUI,
        InstrInfo::new("G_FPTOUI")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPTOUI_SAT,
        InstrInfo::new("G_FPTOUI_SAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FPTRUNC,
        InstrInfo::new("G_FPTRUNC")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FRAME_INDEX,
        InstrInfo::new("G_FRAME_INDEX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_FREEZE,
        InstrInfo::new("G_FREEZE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0)).extension(Extension::Any)])
            .traits(&[Trait::Generic, Trait::Elementwise, Trait::Bitwise]),
    ),
    (
        Opcode::G_FREM,
        InstrInfo::new("G_FREM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FRINT,
        InstrInfo::new("G_FRINT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FSHL,
        InstrInfo::new("G_FSHL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FSHR,
        InstrInfo::new("G_FSHR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FSIN,
        InstrInfo::new("G_FSIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FSINCOS,
        InstrInfo::new("G_FSINCOS")
            .defs(&[
                OperandInfo::new("first", OperandKind::Typed(0)),
                OperandInfo::new("second", OperandKind::Typed(0)),
            ])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FSINH,
        InstrInfo::new("G_FSINH")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FSQRT,
        InstrInfo::new("G_FSQRT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FSUB,
        InstrInfo::new("G_FSUB")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FTAN,
        InstrInfo::new("G_FTAN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_FTANH,
        InstrInfo::new("G_FTANH")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_GET_FPENV,
        InstrInfo::new("G_GET_FPENV")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_GET_FPMODE,
        InstrInfo::new("G_GET_FPMODE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_GET_ROUNDING,
        InstrInfo::new("G_GET_ROUNDING")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_GLOBAL_VALUE,
        InstrInfo::new("G_GLOBAL_VALUE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_ICMP,
        InstrInfo::new("G_ICMP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("predicate", OperandKind::Unknown),
                OperandInfo::new("a", OperandKind::Typed(1)),
                OperandInfo::new("b", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_IMPLICIT_DEF,
        InstrInfo::new("G_IMPLICIT_DEF")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_INDEXED_LOAD,
        InstrInfo::new("G_INDEXED_LOAD")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("updated", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("base", OperandKind::Typed(1)),
                OperandInfo::new("offset", OperandKind::Typed(2)),
                OperandInfo::new("before", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad]),
    ),
    (
        Opcode::G_INDEXED_SEXTLOAD,
        InstrInfo::new("G_INDEXED_SEXTLOAD")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("updated", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("base", OperandKind::Typed(1)),
                OperandInfo::new("offset", OperandKind::Typed(2)),
                OperandInfo::new("before", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad]),
    ),
    (
        Opcode::G_INDEXED_STORE,
        InstrInfo::new("G_INDEXED_STORE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("value", OperandKind::Typed(1)),
                OperandInfo::new("base", OperandKind::Typed(0)),
                OperandInfo::new("offset", OperandKind::Typed(2)),
                OperandInfo::new("before", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayStore]),
    ),
    (
        Opcode::G_INDEXED_ZEXTLOAD,
        InstrInfo::new("G_INDEXED_ZEXTLOAD")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("updated", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("base", OperandKind::Typed(1)),
                OperandInfo::new("offset", OperandKind::Typed(2)),
                OperandInfo::new("before", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad]),
    ),
    (
        Opcode::G_INSERT,
        InstrInfo::new("G_INSERT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("src", OperandKind::Typed(0)),
                OperandInfo::new("piece", OperandKind::Typed(1)),
                OperandInfo::new("offset", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_INSERT_SUBVECTOR,
        InstrInfo::new("G_INSERT_SUBVECTOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("vector", OperandKind::Typed(0)),
                OperandInfo::new("piece", OperandKind::Typed(1)),
                OperandInfo::new("index", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_INSERT_VECTOR_ELT,
        InstrInfo::new("G_INSERT_VECTOR_ELT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("vector", OperandKind::Typed(0)),
                OperandInfo::new("element", OperandKind::Typed(1)),
                OperandInfo::new("index", OperandKind::Typed(2)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_INTRINSIC,
        InstrInfo::new("G_INTRINSIC")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[
                OperandInfo::new("intrinsic", OperandKind::Unknown),
                OperandInfo::new("", OperandKind::Unknown).variadic(),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_INTRINSIC_CONVERGENT,
        InstrInfo::new("G_INTRINSIC_CONVERGENT")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[
                OperandInfo::new("intrinsic", OperandKind::Unknown),
                OperandInfo::new("", OperandKind::Unknown).variadic(),
            ])
            .traits(&[Trait::Generic, Trait::Convergent]),
    ),
    (
        Opcode::G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS,
        InstrInfo::new("G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[
                OperandInfo::new("intrinsic", OperandKind::Unknown),
                OperandInfo::new("", OperandKind::Unknown).variadic(),
            ])
            .traits(&[
                Trait::Generic,
                Trait::SideEffects,
                Trait::MayLoad,
                Trait::MayStore,
                Trait::Convergent,
            ]),
    ),
    (
        Opcode::G_INTRINSIC_FPTRUNC_ROUND,
        InstrInfo::new("G_INTRINSIC_FPTRUNC_ROUND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(1)),
                OperandInfo::new("b", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_INTRINSIC_LLRINT,
        InstrInfo::new("G_INTRINSIC_LLRINT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_INTRINSIC_LRINT,
        InstrInfo::new("G_INTRINSIC_LRINT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_INTRINSIC_ROUND,
        InstrInfo::new("G_INTRINSIC_ROUND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_INTRINSIC_ROUNDEVEN,
        InstrInfo::new("G_INTRINSIC_ROUNDEVEN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_INTRINSIC_TRUNC,
        InstrInfo::new("G_INTRINSIC_TRUNC")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_INTRINSIC_W_SIDE_EFFECTS,
        InstrInfo::new("G_INTRINSIC_W_SIDE_EFFECTS")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[
                OperandInfo::new("intrinsic", OperandKind::Unknown),
                OperandInfo::new("", OperandKind::Unknown).variadic(),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::MayLoad, Trait::MayStore]),
    ),
    (
        Opcode::G_INTTOPTR,
        InstrInfo::new("G_INTTOPTR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1)).extension(Extension::Zero)])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_INVOKE_REGION_START,
        InstrInfo::new("G_INVOKE_REGION_START").traits(&[Trait::Generic, Trait::Terminator]),
    ),
    (
        Opcode::G_IS_FPCLASS,
        InstrInfo::new("G_IS_FPCLASS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(1)),
                OperandInfo::new("b", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_JUMP_TABLE,
        InstrInfo::new("G_JUMP_TABLE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_LLROUND,
        InstrInfo::new("G_LLROUND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_LOAD,
        InstrInfo::new("G_LOAD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("address", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::MayLoad]),
    ),
    (
        Opcode::G_LROUND,
        InstrInfo::new("G_LROUND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_LSHR,
        InstrInfo::new("G_LSHR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_MEMCPY,
        InstrInfo::new("G_MEMCPY")
            .uses(&[
                OperandInfo::new("to", OperandKind::Typed(0)),
                OperandInfo::new("from", OperandKind::Typed(1)),
                OperandInfo::new("size", OperandKind::Typed(2)),
                OperandInfo::new("tail", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore]),
    ),
    (
        Opcode::G_MEMCPY_INLINE,
        InstrInfo::new("G_MEMCPY_INLINE")
            .uses(&[
                OperandInfo::new("to", OperandKind::Typed(0)),
                OperandInfo::new("from", OperandKind::Typed(1)),
                OperandInfo::new("size", OperandKind::Typed(2)),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore]),
    ),
    (
        Opcode::G_MEMMOVE,
        InstrInfo::new("G_MEMMOVE")
            .uses(&[
                OperandInfo::new("to", OperandKind::Typed(0)),
                OperandInfo::new("from", OperandKind::Typed(1)),
                OperandInfo::new("size", OperandKind::Typed(2)),
                OperandInfo::new("tail", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore]),
    ),
    (
        Opcode::G_MEMSET,
        InstrInfo::new("G_MEMSET")
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(0)),
                OperandInfo::new("byte", OperandKind::Typed(1)),
                OperandInfo::new("size", OperandKind::Typed(2)),
                OperandInfo::new("tail", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayStore]),
    ),
    (
        Opcode::G_MERGE_VALUES,
        InstrInfo::new("G_MERGE_VALUES")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("pieces", OperandKind::Typed(1)).variadic()])
            .traits(&[Trait::Generic, Trait::Artifact]),
    ),
    (
        Opcode::G_MUL,
        InstrInfo::new("G_MUL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Any),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_OR,
        InstrInfo::new("G_OR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Any),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise, Trait::Bitwise]),
    ),
    (
        Opcode::G_PHI,
        InstrInfo::new("G_PHI")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_PREFETCH,
        InstrInfo::new("G_PREFETCH")
            .uses(&[
                OperandInfo::new("address", OperandKind::Typed(0)),
                OperandInfo::new("write", OperandKind::Immediate),
                OperandInfo::new("locality", OperandKind::Immediate),
                OperandInfo::new("cache", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::MayLoad, Trait::MayStore]),
    ),
    (
        Opcode::G_PTRAUTH_GLOBAL_VALUE,
        InstrInfo::new("G_PTRAUTH_GLOBAL_VALUE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("address", OperandKind::Unknown),
                OperandInfo::new("key", OperandKind::Immediate),
                OperandInfo::new("blend", OperandKind::Typed(1)),
                OperandInfo::new("discriminator", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_PTRMASK,
        InstrInfo::new("G_PTRMASK")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_PTRTOINT,
        InstrInfo::new("G_PTRTOINT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_PTR_ADD,
        InstrInfo::new("G_PTR_ADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_READCYCLECOUNTER,
        InstrInfo::new("G_READCYCLECOUNTER")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_READSTEADYCOUNTER,
        InstrInfo::new("G_READSTEADYCOUNTER")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_READ_REGISTER,
        InstrInfo::new("G_READ_REGISTER")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("name", OperandKind::Unknown)])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Convergent]),
    ),
    (
        Opcode::G_RESET_FPENV,
        InstrInfo::new("G_RESET_FPENV").traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_RESET_FPMODE,
        InstrInfo::new("G_RESET_FPMODE").traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_ROTL,
        InstrInfo::new("G_ROTL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_ROTR,
        InstrInfo::new("G_ROTR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SADDE,
        InstrInfo::new("G_SADDE")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("carry", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SADDO,
        InstrInfo::new("G_SADDO")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SADDSAT,
        InstrInfo::new("G_SADDSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SAVGCEIL,
        InstrInfo::new("G_SAVGCEIL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SAVGFLOOR,
        InstrInfo::new("G_SAVGFLOOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SBFX,
        InstrInfo::new("G_SBFX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("src", OperandKind::Typed(0)),
                OperandInfo::new("offset", OperandKind::Typed(1)).extension(Extension::Zero),
                OperandInfo::new("width", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_SCMP,
        InstrInfo::new("G_SCMP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(1)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SDIV,
        InstrInfo::new("G_SDIV")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SDIVFIX,
        InstrInfo::new("G_SDIVFIX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SDIVFIXSAT,
        InstrInfo::new("G_SDIVFIXSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SDIVREM,
        InstrInfo::new("G_SDIVREM")
            .defs(&[
                OperandInfo::new("quotient", OperandKind::Typed(0)),
                OperandInfo::new("remainder", OperandKind::Typed(0)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SELECT,
        InstrInfo::new("G_SELECT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("test", OperandKind::Typed(1)),
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Any),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise, Trait::Bitwise]),
    ),
    (
        Opcode::G_SET_FPENV,
        InstrInfo::new("G_SET_FPENV")
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_SET_FPMODE,
        InstrInfo::new("G_SET_FPMODE")
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_SET_ROUNDING,
        InstrInfo::new("G_SET_ROUNDING")
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_SEXT,
        InstrInfo::new("G_SEXT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Artifact, Trait::Elementwise]),
    ),
    (
        Opcode::G_SEXTLOAD,
        InstrInfo::new("G_SEXTLOAD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("address", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::MayLoad]),
    ),
    (
        Opcode::G_SEXT_INREG,
        InstrInfo::new("G_SEXT_INREG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SHL,
        InstrInfo::new("G_SHL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SHUFFLE_VECTOR,
        InstrInfo::new("G_SHUFFLE_VECTOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(1)),
                OperandInfo::new("b", OperandKind::Typed(1)),
                OperandInfo::new("mask", OperandKind::Mask),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_SITOFP,
        InstrInfo::new("G_SITOFP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1)).extension(Extension::Sign)])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SMAX,
        InstrInfo::new("G_SMAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SMIN,
        InstrInfo::new("G_SMIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SMULFIX,
        InstrInfo::new("G_SMULFIX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SMULFIXSAT,
        InstrInfo::new("G_SMULFIXSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SMULH,
        InstrInfo::new("G_SMULH")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SMULO,
        InstrInfo::new("G_SMULO")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_SPLAT_VECTOR,
        InstrInfo::new("G_SPLAT_VECTOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("element", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_SREM,
        InstrInfo::new("G_SREM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Sign),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SSHLSAT,
        InstrInfo::new("G_SSHLSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SSUBE,
        InstrInfo::new("G_SSUBE")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("carry", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SSUBO,
        InstrInfo::new("G_SSUBO")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_SSUBSAT,
        InstrInfo::new("G_SSUBSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_STACKRESTORE,
        InstrInfo::new("G_STACKRESTORE")
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_STACKSAVE,
        InstrInfo::new("G_STACKSAVE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_STEP_VECTOR,
        InstrInfo::new("G_STEP_VECTOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_STORE,
        InstrInfo::new("G_STORE")
            .uses(&[
                OperandInfo::new("value", OperandKind::Typed(0)),
                OperandInfo::new("address", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::MayStore]),
    ),
    (
        Opcode::G_STRICT_FADD,
        InstrInfo::new("G_STRICT_FADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_STRICT_FDIV,
        InstrInfo::new("G_STRICT_FDIV")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_STRICT_FLDEXP,
        InstrInfo::new("G_STRICT_FLDEXP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Sign),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_STRICT_FMA,
        InstrInfo::new("G_STRICT_FMA")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_STRICT_FMUL,
        InstrInfo::new("G_STRICT_FMUL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_STRICT_FREM,
        InstrInfo::new("G_STRICT_FREM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_STRICT_FSQRT,
        InstrInfo::new("G_STRICT_FSQRT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_STRICT_FSUB,
        InstrInfo::new("G_STRICT_FSUB")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Elementwise]),
    ),
    (
        Opcode::G_SUB,
        InstrInfo::new("G_SUB")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Any),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (Opcode::G_TRAP, InstrInfo::new("G_TRAP").traits(&[Trait::Generic, Trait::SideEffects])),
    (
        Opcode::G_TRUNC,
        InstrInfo::new("G_TRUNC")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Artifact, Trait::Elementwise]),
    ),
    (
        Opcode::G_TRUNC_SSAT_S,
        InstrInfo::new("G_TRUNC_SSAT_S")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_TRUNC_SSAT_U,
        InstrInfo::new("G_TRUNC_SSAT_U")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_TRUNC_USAT_U,
        InstrInfo::new("G_TRUNC_USAT_U")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UADDE,
        InstrInfo::new("G_UADDE")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("carry", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UADDO,
        InstrInfo::new("G_UADDO")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UADDSAT,
        InstrInfo::new("G_UADDSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UAVGCEIL,
        InstrInfo::new("G_UAVGCEIL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UAVGFLOOR,
        InstrInfo::new("G_UAVGFLOOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UBFX,
        InstrInfo::new("G_UBFX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("src", OperandKind::Typed(0)),
                OperandInfo::new("offset", OperandKind::Typed(1)).extension(Extension::Zero),
                OperandInfo::new("width", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_UBSANTRAP,
        InstrInfo::new("G_UBSANTRAP")
            .uses(&[OperandInfo::new("kind", OperandKind::Immediate)])
            .traits(&[Trait::Generic, Trait::SideEffects]),
    ),
    (
        Opcode::G_UCMP,
        InstrInfo::new("G_UCMP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(1)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UDIV,
        InstrInfo::new("G_UDIV")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UDIVFIX,
        InstrInfo::new("G_UDIVFIX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UDIVFIXSAT,
        InstrInfo::new("G_UDIVFIXSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UDIVREM,
        InstrInfo::new("G_UDIVREM")
            .defs(&[
                OperandInfo::new("quotient", OperandKind::Typed(0)),
                OperandInfo::new("remainder", OperandKind::Typed(0)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UITOFP,
        InstrInfo::new("G_UITOFP")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1)).extension(Extension::Zero)])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_UMAX,
        InstrInfo::new("G_UMAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UMIN,
        InstrInfo::new("G_UMIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UMULFIX,
        InstrInfo::new("G_UMULFIX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UMULFIXSAT,
        InstrInfo::new("G_UMULFIXSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("c", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UMULH,
        InstrInfo::new("G_UMULH")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UMULO,
        InstrInfo::new("G_UMULO")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise]),
    ),
    (
        Opcode::G_UNMERGE_VALUES,
        InstrInfo::new("G_UNMERGE_VALUES")
            .defs(&[OperandInfo::new("pieces", OperandKind::Typed(0)).variadic()])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Artifact]),
    ),
    (
        Opcode::G_UREM,
        InstrInfo::new("G_UREM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Zero),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_USHLSAT,
        InstrInfo::new("G_USHLSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(1)).extension(Extension::Zero),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_USUBE,
        InstrInfo::new("G_USUBE")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
                OperandInfo::new("carry", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_USUBO,
        InstrInfo::new("G_USUBO")
            .defs(&[
                OperandInfo::new("dst", OperandKind::Typed(0)),
                OperandInfo::new("flag", OperandKind::Typed(1)),
            ])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_USUBSAT,
        InstrInfo::new("G_USUBSAT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)),
                OperandInfo::new("b", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Elementwise]),
    ),
    (
        Opcode::G_VAARG,
        InstrInfo::new("G_VAARG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("list", OperandKind::Typed(1)),
                OperandInfo::new("align", OperandKind::Immediate),
            ])
            .traits(&[Trait::Generic, Trait::MayLoad, Trait::MayStore]),
    ),
    (
        Opcode::G_VASTART,
        InstrInfo::new("G_VASTART")
            .uses(&[OperandInfo::new("list", OperandKind::Typed(0))])
            .traits(&[Trait::Generic, Trait::MayStore]),
    ),
    (
        Opcode::G_VECREDUCE_ADD,
        InstrInfo::new("G_VECREDUCE_ADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_AND,
        InstrInfo::new("G_VECREDUCE_AND")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_FADD,
        InstrInfo::new("G_VECREDUCE_FADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_FMAX,
        InstrInfo::new("G_VECREDUCE_FMAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_FMAXIMUM,
        InstrInfo::new("G_VECREDUCE_FMAXIMUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_FMIN,
        InstrInfo::new("G_VECREDUCE_FMIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_FMINIMUM,
        InstrInfo::new("G_VECREDUCE_FMINIMUM")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_FMUL,
        InstrInfo::new("G_VECREDUCE_FMUL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_MUL,
        InstrInfo::new("G_VECREDUCE_MUL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_OR,
        InstrInfo::new("G_VECREDUCE_OR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_SEQ_FADD,
        InstrInfo::new("G_VECREDUCE_SEQ_FADD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("start", OperandKind::Typed(1)),
                OperandInfo::new("vector", OperandKind::Typed(2)),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_SEQ_FMUL,
        InstrInfo::new("G_VECREDUCE_SEQ_FMUL")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("start", OperandKind::Typed(1)),
                OperandInfo::new("vector", OperandKind::Typed(2)),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_SMAX,
        InstrInfo::new("G_VECREDUCE_SMAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_SMIN,
        InstrInfo::new("G_VECREDUCE_SMIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_UMAX,
        InstrInfo::new("G_VECREDUCE_UMAX")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_UMIN,
        InstrInfo::new("G_VECREDUCE_UMIN")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECREDUCE_XOR,
        InstrInfo::new("G_VECREDUCE_XOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("vector", OperandKind::Typed(1))])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VECTOR_COMPRESS,
        InstrInfo::new("G_VECTOR_COMPRESS")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("vector", OperandKind::Typed(0)),
                OperandInfo::new("mask", OperandKind::Typed(1)),
                OperandInfo::new("rest", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_VSCALE,
        InstrInfo::new("G_VSCALE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("value", OperandKind::Unknown)])
            .traits(&[Trait::Generic]),
    ),
    (
        Opcode::G_WRITE_REGISTER,
        InstrInfo::new("G_WRITE_REGISTER")
            .uses(&[
                OperandInfo::new("name", OperandKind::Unknown),
                OperandInfo::new("src", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::SideEffects, Trait::Convergent]),
    ),
    (
        Opcode::G_XOR,
        InstrInfo::new("G_XOR")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("a", OperandKind::Typed(0)).extension(Extension::Any),
                OperandInfo::new("b", OperandKind::Typed(0)).extension(Extension::Any),
            ])
            .traits(&[Trait::Generic, Trait::Commutative, Trait::Elementwise, Trait::Bitwise]),
    ),
    (
        Opcode::G_ZEXT,
        InstrInfo::new("G_ZEXT")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("src", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::Artifact, Trait::Elementwise]),
    ),
    (
        Opcode::G_ZEXTLOAD,
        InstrInfo::new("G_ZEXTLOAD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("address", OperandKind::Typed(1))])
            .traits(&[Trait::Generic, Trait::MayLoad]),
    ),
    (
        Opcode::ICALL_BRANCH_FUNNEL,
        InstrInfo::new("ICALL_BRANCH_FUNNEL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::IMPLICIT_DEF,
        InstrInfo::new("IMPLICIT_DEF").defs(&[OperandInfo::new("dst", OperandKind::Typed(0))]),
    ),
    (
        Opcode::INIT_UNDEF,
        InstrInfo::new("INIT_UNDEF").defs(&[OperandInfo::new("dst", OperandKind::Typed(0))]),
    ),
    (
        Opcode::INLINEASM,
        InstrInfo::new("INLINEASM")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::INLINEASM_BR,
        InstrInfo::new("INLINEASM_BR")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::INSERT_SUBREG,
        InstrInfo::new("INSERT_SUBREG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::JUMP_TABLE_DEBUG_INFO,
        InstrInfo::new("JUMP_TABLE_DEBUG_INFO")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::KILL,
        InstrInfo::new("KILL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::LIFETIME_END,
        InstrInfo::new("LIFETIME_END")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::LIFETIME_START,
        InstrInfo::new("LIFETIME_START")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::LOAD_STACK_GUARD,
        InstrInfo::new("LOAD_STACK_GUARD")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::LOCAL_ESCAPE,
        InstrInfo::new("LOCAL_ESCAPE")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::MEMBARRIER,
        InstrInfo::new("MEMBARRIER")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PATCHABLE_EVENT_CALL,
        InstrInfo::new("PATCHABLE_EVENT_CALL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PATCHABLE_FUNCTION_ENTER,
        InstrInfo::new("PATCHABLE_FUNCTION_ENTER")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PATCHABLE_FUNCTION_EXIT,
        InstrInfo::new("PATCHABLE_FUNCTION_EXIT")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PATCHABLE_OP,
        InstrInfo::new("PATCHABLE_OP")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PATCHABLE_RET,
        InstrInfo::new("PATCHABLE_RET")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects, Trait::Terminator]),
    ),
    (
        Opcode::PATCHABLE_TAIL_CALL,
        InstrInfo::new("PATCHABLE_TAIL_CALL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PATCHABLE_TYPED_EVENT_CALL,
        InstrInfo::new("PATCHABLE_TYPED_EVENT_CALL")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PATCHPOINT,
        InstrInfo::new("PATCHPOINT")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PHI,
        InstrInfo::new("PHI")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::PREALLOCATED_ARG,
        InstrInfo::new("PREALLOCATED_ARG")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PREALLOCATED_SETUP,
        InstrInfo::new("PREALLOCATED_SETUP")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::PSEUDO_PROBE,
        InstrInfo::new("PSEUDO_PROBE")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::REG_SEQUENCE,
        InstrInfo::new("REG_SEQUENCE")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::RELOC_NONE,
        InstrInfo::new("RELOC_NONE")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::SI_RETURN,
        InstrInfo::new("SI_RETURN").traits(&[Trait::SideEffects, Trait::Terminator]),
    ),
    (
        Opcode::STACKMAP,
        InstrInfo::new("STACKMAP")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::STATEPOINT,
        InstrInfo::new("STATEPOINT")
            .defs(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()])
            .traits(&[Trait::SideEffects]),
    ),
    (
        Opcode::SUBREG_TO_REG,
        InstrInfo::new("SUBREG_TO_REG")
            .defs(&[OperandInfo::new("dst", OperandKind::Typed(0))])
            .uses(&[OperandInfo::new("", OperandKind::Unknown).variadic()]),
    ),
    (
        Opcode::S_ADDC_U32,
        InstrInfo::new("S_ADDC_U32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .implicit_uses(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_ADD_I32,
        InstrInfo::new("S_ADD_I32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_ADD_U32,
        InstrInfo::new("S_ADD_U32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_AND_B32,
        InstrInfo::new("S_AND_B32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_AND_B64,
        InstrInfo::new("S_AND_B64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_64.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_ASHR_I32,
        InstrInfo::new("S_ASHR_I32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_ASHR_I64,
        InstrInfo::new("S_ASHR_I64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_BFE_I32,
        InstrInfo::new("S_BFE_I32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_BFE_U32,
        InstrInfo::new("S_BFE_U32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_CSELECT_B32,
        InstrInfo::new("S_CSELECT_B32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_uses(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_ENDPGM,
        InstrInfo::new("S_ENDPGM")
            .uses(&[OperandInfo::new("code", OperandKind::Immediate)])
            .traits(&[Trait::SideEffects, Trait::Terminator]),
    ),
    (
        Opcode::S_LOAD_DWORDX16_IMM,
        InstrInfo::new("S_LOAD_DWORDX16_IMM")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SGPR_512.id()))])
            .uses(&[
                OperandInfo::new("sbase", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::S_LOAD_DWORDX2_IMM,
        InstrInfo::new("S_LOAD_DWORDX2_IMM")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64_XEXEC.id()))])
            .uses(&[
                OperandInfo::new("sbase", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::S_LOAD_DWORDX3_IMM,
        InstrInfo::new("S_LOAD_DWORDX3_IMM")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SGPR_96.id()))])
            .uses(&[
                OperandInfo::new("sbase", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .traits(&[Trait::MayLoad])
            .requires(&[Feature::ScalarDwordx3Loads.id()]),
    ),
    (
        Opcode::S_LOAD_DWORDX4_IMM,
        InstrInfo::new("S_LOAD_DWORDX4_IMM")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SGPR_128.id()))])
            .uses(&[
                OperandInfo::new("sbase", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::S_LOAD_DWORDX8_IMM,
        InstrInfo::new("S_LOAD_DWORDX8_IMM")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SGPR_256.id()))])
            .uses(&[
                OperandInfo::new("sbase", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::S_LOAD_DWORD_IMM,
        InstrInfo::new("S_LOAD_DWORD_IMM")
            .defs(&[
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32_XM0_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("sbase", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("offset", OperandKind::Immediate),
                OperandInfo::new("cpol", OperandKind::Immediate),
            ])
            .traits(&[Trait::MayLoad]),
    ),
    (
        Opcode::S_LSHL_B32,
        InstrInfo::new("S_LSHL_B32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_LSHL_B64,
        InstrInfo::new("S_LSHL_B64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_LSHR_B32,
        InstrInfo::new("S_LSHR_B32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_LSHR_B64,
        InstrInfo::new("S_LSHR_B64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_MOV_B32,
        InstrInfo::new("S_MOV_B32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id()))]),
    ),
    (
        Opcode::S_MOV_B64_IMM_PSEUDO,
        InstrInfo::new("S_MOV_B64_IMM_PSEUDO")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[OperandInfo::new("src0", OperandKind::Immediate)]),
    ),
    (
        Opcode::S_MUL_HI_I32,
        InstrInfo::new("S_MUL_HI_I32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_MUL_HI_U32,
        InstrInfo::new("S_MUL_HI_U32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_MUL_I32,
        InstrInfo::new("S_MUL_I32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_MUL_U64,
        InstrInfo::new("S_MUL_U64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_64.id())),
            ])
            .traits(&[Trait::Commutative])
            .requires(&[Feature::ScalarMulU64.id()]),
    ),
    (
        Opcode::S_OR_B32,
        InstrInfo::new("S_OR_B32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_OR_B64,
        InstrInfo::new("S_OR_B64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_64.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_SUBB_U32,
        InstrInfo::new("S_SUBB_U32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .implicit_uses(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_SUB_I32,
        InstrInfo::new("S_SUB_I32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_SUB_U32,
        InstrInfo::new("S_SUB_U32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()]),
    ),
    (
        Opcode::S_XOR_B32,
        InstrInfo::new("S_XOR_B32")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_32.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::S_XOR_B64,
        InstrInfo::new("S_XOR_B64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::SReg_64.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::SReg_64.id())),
            ])
            .implicit_defs(&[Reg::SCC.id()])
            .traits(&[Trait::Commutative]),
    ),
    (
        Opcode::V_ADDC_U32_e64,
        InstrInfo::new("V_ADDC_U32_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_ADD_CO_U32_e64,
        InstrInfo::new("V_ADD_CO_U32_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_ADD_U32_e64,
        InstrInfo::new("V_ADD_U32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_AND_B32_e64,
        InstrInfo::new("V_AND_B32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_ASHRREV_I32_e64,
        InstrInfo::new("V_ASHRREV_I32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_ASHRREV_I64_e64,
        InstrInfo::new("V_ASHRREV_I64_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_64.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&NARROW_CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_BFE_I32_e64,
        InstrInfo::new("V_BFE_I32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_BFE_U32_e64,
        InstrInfo::new("V_BFE_U32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_CMP_NE_U32_e64,
        InstrInfo::new("V_CMP_NE_U32_e64")
            .defs(&[OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_CNDMASK_B32_e64,
        InstrInfo::new("V_CNDMASK_B32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0_modifiers", OperandKind::Immediate),
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1_modifiers", OperandKind::Immediate),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_LSHLREV_B32_e64,
        InstrInfo::new("V_LSHLREV_B32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_LSHLREV_B64_e64,
        InstrInfo::new("V_LSHLREV_B64_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_64.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&NARROW_CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_LSHLREV_B64_pseudo_e64,
        InstrInfo::new("V_LSHLREV_B64_pseudo_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_64.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .requires(&[Feature::Gfx12Insts.id()])
            .read_limits(&[&NARROW_CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_LSHRREV_B32_e64,
        InstrInfo::new("V_LSHRREV_B32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_LSHRREV_B64_e64,
        InstrInfo::new("V_LSHRREV_B64_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_64.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&NARROW_CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MAD_I64_I32_e64,
        InstrInfo::new("V_MAD_I64_I32_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::VS_64.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MAD_I64_I32_gfx11_e64,
        InstrInfo::new("V_MAD_I64_I32_gfx11_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))
                    .early_clobber(),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::VS_64.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .requires(&[Feature::Mad64IntraForwardBug.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MAD_U64_U32_e64,
        InstrInfo::new("V_MAD_U64_U32_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id())),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::VS_64.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MAD_U64_U32_gfx11_e64,
        InstrInfo::new("V_MAD_U64_U32_gfx11_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VReg_64.id()))
                    .early_clobber(),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::VS_64.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .requires(&[Feature::Mad64IntraForwardBug.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MUL_HI_I32_I24_e64,
        InstrInfo::new("V_MUL_HI_I32_I24_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MUL_HI_I32_e64,
        InstrInfo::new("V_MUL_HI_I32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MUL_HI_U32_U24_e64,
        InstrInfo::new("V_MUL_HI_U32_U24_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MUL_HI_U32_e64,
        InstrInfo::new("V_MUL_HI_U32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MUL_I32_I24_e64,
        InstrInfo::new("V_MUL_I32_I24_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MUL_LO_U32_e64,
        InstrInfo::new("V_MUL_LO_U32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_MUL_U32_U24_e64,
        InstrInfo::new("V_MUL_U32_U24_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_OR_B32_e64,
        InstrInfo::new("V_OR_B32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_PK_ADD_U16,
        InstrInfo::new("V_PK_ADD_U16")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0_modifiers", OperandKind::Immediate),
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1_modifiers", OperandKind::Immediate),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
                OperandInfo::new("op_sel", OperandKind::Immediate),
                OperandInfo::new("op_sel_hi", OperandKind::Immediate),
                OperandInfo::new("neg_lo", OperandKind::Immediate),
                OperandInfo::new("neg_hi", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_PK_MUL_LO_U16,
        InstrInfo::new("V_PK_MUL_LO_U16")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0_modifiers", OperandKind::Immediate),
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1_modifiers", OperandKind::Immediate),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
                OperandInfo::new("op_sel", OperandKind::Immediate),
                OperandInfo::new("op_sel_hi", OperandKind::Immediate),
                OperandInfo::new("neg_lo", OperandKind::Immediate),
                OperandInfo::new("neg_hi", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_PK_SUB_I16,
        InstrInfo::new("V_PK_SUB_I16")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0_modifiers", OperandKind::Immediate),
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1_modifiers", OperandKind::Immediate),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
                OperandInfo::new("op_sel", OperandKind::Immediate),
                OperandInfo::new("op_sel_hi", OperandKind::Immediate),
                OperandInfo::new("neg_lo", OperandKind::Immediate),
                OperandInfo::new("neg_hi", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_SUBB_U32_e64,
        InstrInfo::new("V_SUBB_U32_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src2", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_SUB_CO_U32_e64,
        InstrInfo::new("V_SUB_CO_U32_e64")
            .defs(&[
                OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id())),
                OperandInfo::new("sdst", OperandKind::Register(RegClass::SReg_1_XEXEC.id())),
            ])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_SUB_U32_e64,
        InstrInfo::new("V_SUB_U32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("clamp", OperandKind::Immediate),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::V_XOR_B32_e64,
        InstrInfo::new("V_XOR_B32_e64")
            .defs(&[OperandInfo::new("vdst", OperandKind::Register(RegClass::VGPR_32.id()))])
            .uses(&[
                OperandInfo::new("src0", OperandKind::Register(RegClass::VS_32.id())),
                OperandInfo::new("src1", OperandKind::Register(RegClass::VS_32.id())),
            ])
            .implicit_uses(&[Reg::EXEC.id()])
            .read_limits(&[&CONSTANT_BUS_LIMIT]),
    ),
    (
        Opcode::int_amdgcn_kernarg_segment_ptr,
        InstrInfo::new("llvm.amdgcn.kernarg.segment.ptr")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .traits(&[Trait::AlwaysUniform, Trait::Generic, Trait::Intrinsic]),
    ),
    (
        Opcode::int_amdgcn_mul_i24,
        InstrInfo::new("llvm.amdgcn.mul.i24")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("", OperandKind::Typed(1)),
                OperandInfo::new("", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Intrinsic, Trait::Commutative]),
    ),
    (
        Opcode::int_amdgcn_mul_u24,
        InstrInfo::new("llvm.amdgcn.mul.u24")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("", OperandKind::Typed(1)),
                OperandInfo::new("", OperandKind::Typed(1)),
            ])
            .traits(&[Trait::Generic, Trait::Intrinsic, Trait::Commutative]),
    ),
    (
        Opcode::int_amdgcn_mulhi_i24,
        InstrInfo::new("llvm.amdgcn.mulhi.i24")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("", OperandKind::Typed(0)),
                OperandInfo::new("", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Intrinsic, Trait::Commutative]),
    ),
    (
        Opcode::int_amdgcn_mulhi_u24,
        InstrInfo::new("llvm.amdgcn.mulhi.u24")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .uses(&[
                OperandInfo::new("", OperandKind::Typed(0)),
                OperandInfo::new("", OperandKind::Typed(0)),
            ])
            .traits(&[Trait::Generic, Trait::Intrinsic, Trait::Commutative]),
    ),
    (
        Opcode::int_amdgcn_workgroup_id_x,
        InstrInfo::new("llvm.amdgcn.workgroup.id.x")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .traits(&[Trait::AlwaysUniform, Trait::Generic, Trait::Intrinsic]),
    ),
    (
        Opcode::int_amdgcn_workgroup_id_y,
        InstrInfo::new("llvm.amdgcn.workgroup.id.y")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .traits(&[Trait::AlwaysUniform, Trait::Generic, Trait::Intrinsic]),
    ),
    (
        Opcode::int_amdgcn_workgroup_id_z,
        InstrInfo::new("llvm.amdgcn.workgroup.id.z")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .traits(&[Trait::AlwaysUniform, Trait::Generic, Trait::Intrinsic]),
    ),
    (
        Opcode::int_amdgcn_workitem_id_x,
        InstrInfo::new("llvm.amdgcn.workitem.id.x")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .traits(&[Trait::NeverUniform, Trait::Generic, Trait::Intrinsic]),
    ),
    (
        Opcode::int_amdgcn_workitem_id_y,
        InstrInfo::new("llvm.amdgcn.workitem.id.y")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .traits(&[Trait::NeverUniform, Trait::Generic, Trait::Intrinsic]),
    ),
    (
        Opcode::int_amdgcn_workitem_id_z,
        InstrInfo::new("llvm.amdgcn.workitem.id.z")
            .defs(&[OperandInfo::new("", OperandKind::Typed(0))])
            .traits(&[Trait::NeverUniform, Trait::Generic, Trait::Intrinsic]),
    ),
];
