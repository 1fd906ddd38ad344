//! The target's instructions for generic ones.

use tblgen_runtime::Ty;
use tblgen_runtime::rules::Build;
use tblgen_runtime::rules::CrossCopy;
use tblgen_runtime::rules::Expr;
use tblgen_runtime::rules::Operator;
use tblgen_runtime::rules::Pattern;
use tblgen_runtime::rules::Rule;
use tblgen_runtime::rules::RuleSet;
use tblgen_runtime::rules::Selection;
use tblgen_runtime::rules::Test;

use super::expansions;
use super::features::Feature;
use super::functions;
use super::instructions::Opcode;
use super::registers::Reg;
use super::registers::RegBank;

/// The selection rules of every opcode, and the copies between banks.
#[rustfmt::skip]
pub static SELECTION: Selection = Selection::new(
    RuleSet::new(&[
        (
            Opcode::G_ADD.id(),
            &[
                &PACKED_ADD,
                &SCALAR_ADD,
                &VECTOR_ADD,
            ],
        ),
        (
            Opcode::G_AMDGPU_MAD_I64_I32.id(),
            &[
                &VECTOR_MAD_APART_I64_I32,
                &VECTOR_MAD_I64_I32,
            ],
        ),
        (
            Opcode::G_AMDGPU_MAD_U64_U32.id(),
            &[
                &VECTOR_MAD_APART_U64_U32,
                &VECTOR_MAD_U64_U32,
            ],
        ),
        (
            Opcode::G_AMDGPU_S_MUL_I64_I32.id(),
            &[
                &SCALAR_MUL64_G_AMDGPU_S_MUL_I64_I32,
            ],
        ),
        (
            Opcode::G_AMDGPU_S_MUL_U64_U32.id(),
            &[
                &SCALAR_MUL64_G_AMDGPU_S_MUL_U64_U32,
            ],
        ),
        (
            Opcode::G_AND.id(),
            &[
                &LANE_MASK32_G_AND,
                &LANE_MASK64_G_AND,
                &SCALAR32_G_AND,
                &SCALAR64_G_AND,
                &VECTOR_G_AND,
            ],
        ),
        (
            Opcode::G_ANYEXT.id(),
            &[
                &EXTEND_LANE_MASK_G_ANYEXT,
            ],
        ),
        (
            Opcode::G_ASHR.id(),
            &[
                &A_SHR_SCALAR32,
                &A_SHR_SCALAR64,
                &A_SHR_VECTOR32,
                &A_SHR_VECTOR64,
            ],
        ),
        (
            Opcode::G_CONSTANT.id(),
            &[
                &SELECT_CONSTANT32,
                &SELECT_CONSTANT64,
            ],
        ),
        (
            Opcode::G_IMPLICIT_DEF.id(),
            &[
                &SELECT_UNDEFINED_BIT,
            ],
        ),
        (
            Opcode::G_LOAD.id(),
            &[
                &FLAT_LOAD8_G_LOAD,
                &FLAT_LOAD16_G_LOAD,
                &FLAT_LOAD32_G_LOAD,
                &FLAT_LOAD64_G_LOAD,
                &FLAT_LOAD96_G_LOAD,
                &FLAT_LOAD128_G_LOAD,
                &GLOBAL_LOAD8_G_LOAD,
                &GLOBAL_LOAD16_G_LOAD,
                &GLOBAL_LOAD32_G_LOAD,
                &GLOBAL_LOAD64_G_LOAD,
                &GLOBAL_LOAD96_G_LOAD,
                &GLOBAL_LOAD128_G_LOAD,
                &SELECT_S_LOAD_DWORDX2_IMM,
                &SELECT_S_LOAD_DWORDX3_IMM,
                &SELECT_S_LOAD_DWORDX4_IMM,
                &SELECT_S_LOAD_DWORDX8_IMM,
                &SELECT_S_LOAD_DWORDX16_IMM,
                &SELECT_S_LOAD_DWORD_IMM,
            ],
        ),
        (
            Opcode::G_LSHR.id(),
            &[
                &L_SHR_SCALAR32,
                &L_SHR_SCALAR64,
                &L_SHR_VECTOR32,
                &L_SHR_VECTOR64,
            ],
        ),
        (
            Opcode::G_MUL.id(),
            &[
                &PACKED_MUL,
                &SCALAR_MUL,
                &SCALAR_MUL64_G_MUL,
                &VECTOR_MUL24,
                &VECTOR_MUL,
                &VECTOR_MUL16,
            ],
        ),
        (
            Opcode::G_OR.id(),
            &[
                &LANE_MASK32_G_OR,
                &LANE_MASK64_G_OR,
                &SCALAR32_G_OR,
                &SCALAR64_G_OR,
                &VECTOR_G_OR,
            ],
        ),
        (
            Opcode::G_PTR_ADD.id(),
            &[
                &SCALAR_PTR_ADD,
                &VECTOR_PTR_ADD,
            ],
        ),
        (
            Opcode::G_SELECT.id(),
            &[
                &SCALAR_SELECT,
                &VECTOR_SELECT,
            ],
        ),
        (
            Opcode::G_SEXT.id(),
            &[
                &EXTEND_LANE_MASK_G_SEXT,
                &SIGN_EXTEND_SCALAR,
                &SIGN_EXTEND_VECTOR,
            ],
        ),
        (
            Opcode::G_SEXTLOAD.id(),
            &[
                &FLAT_LOAD8_G_SEXTLOAD,
                &FLAT_LOAD16_G_SEXTLOAD,
                &GLOBAL_LOAD8_G_SEXTLOAD,
                &GLOBAL_LOAD16_G_SEXTLOAD,
            ],
        ),
        (
            Opcode::G_SEXT_INREG.id(),
            &[
                &SIGN_EXTEND_IN_REG_SCALAR,
                &SIGN_EXTEND_IN_REG_VECTOR,
            ],
        ),
        (
            Opcode::G_SHL.id(),
            &[
                &SHL_SCALAR32,
                &SHL_SCALAR64,
                &SHL_VECTOR32,
                &SHL_VECTOR64_GFX12,
                &SHL_VECTOR64,
            ],
        ),
        (
            Opcode::G_SMULH.id(),
            &[
                &SCALAR_S_MUL_H,
                &VECTOR_S_MUL_H,
            ],
        ),
        (
            Opcode::G_STORE.id(),
            &[
                &FLAT_STORE8,
                &FLAT_STORE16,
                &FLAT_STORE32,
                &FLAT_STORE64,
                &FLAT_STORE96,
                &FLAT_STORE128,
                &GLOBAL_STORE8,
                &GLOBAL_STORE16,
                &GLOBAL_STORE32,
                &GLOBAL_STORE64,
                &GLOBAL_STORE96,
                &GLOBAL_STORE128,
            ],
        ),
        (
            Opcode::G_SUB.id(),
            &[
                &PACKED_SUB,
                &SCALAR_SUB,
                &VECTOR_SUB,
            ],
        ),
        (
            Opcode::G_TRUNC.id(),
            &[
                &SCALAR_LOW_BIT,
                &VECTOR_LOW_BIT,
            ],
        ),
        (
            Opcode::G_UADDE.id(),
            &[
                &ADD_SCALAR_NEXT,
                &ADD_VECTOR_NEXT,
            ],
        ),
        (
            Opcode::G_UADDO.id(),
            &[
                &ADD_SCALAR_FIRST,
                &ADD_VECTOR_FIRST,
            ],
        ),
        (
            Opcode::G_UMULH.id(),
            &[
                &SCALAR_U_MUL_H,
                &VECTOR_U_MUL_H,
            ],
        ),
        (
            Opcode::G_USUBE.id(),
            &[
                &SUB_SCALAR_NEXT,
                &SUB_VECTOR_NEXT,
            ],
        ),
        (
            Opcode::G_USUBO.id(),
            &[
                &SUB_SCALAR_FIRST,
                &SUB_VECTOR_FIRST,
            ],
        ),
        (
            Opcode::G_XOR.id(),
            &[
                &LANE_MASK32_G_XOR,
                &LANE_MASK64_G_XOR,
                &SCALAR32_G_XOR,
                &SCALAR64_G_XOR,
                &VECTOR_G_XOR,
            ],
        ),
        (
            Opcode::G_ZEXT.id(),
            &[
                &EXTEND_LANE_MASK_G_ZEXT,
                &ZERO_EXTEND_SCALAR,
                &ZERO_EXTEND_VECTOR,
            ],
        ),
        (
            Opcode::G_ZEXTLOAD.id(),
            &[
                &FLAT_LOAD8_G_ZEXTLOAD,
                &FLAT_LOAD16_G_ZEXTLOAD,
                &GLOBAL_LOAD8_G_ZEXTLOAD,
                &GLOBAL_LOAD16_G_ZEXTLOAD,
            ],
        ),
        (
            Opcode::int_amdgcn_mul_i24.id(),
            &[
                &VECTOR_MUL_I24,
            ],
        ),
        (
            Opcode::int_amdgcn_mul_u24.id(),
            &[
                &VECTOR_MUL_U24,
            ],
        ),
        (
            Opcode::int_amdgcn_mulhi_i24.id(),
            &[
                &VECTOR_MUL_HI_I24,
            ],
        ),
        (
            Opcode::int_amdgcn_mulhi_u24.id(),
            &[
                &VECTOR_MUL_HI_U24,
            ],
        ),
    ]),
    &[
        // AgprToVgpr, from all.td
        CrossCopy::new(RegBank::Agpr.id(), RegBank::Vgpr.id(), &[]),
        // SgprToVcc, from all.td
        CrossCopy::new(RegBank::Sgpr.id(), RegBank::Vcc.id(), &[&expansions::LANE_MASK_OF_UNIFORM]),
        // SgprToVgpr, from all.td
        CrossCopy::new(RegBank::Sgpr.id(), RegBank::Vgpr.id(), &[]),
        // VgprToAgpr, from all.td
        CrossCopy::new(RegBank::Vgpr.id(), RegBank::Agpr.id(), &[]),
    ],
);

// AShrScalar32, from integer.td
#[rustfmt::skip]
static A_SHR_SCALAR32: Rule = Rule::new(
    "AShrScalar32",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_ASHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_ASHR_I32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// AShrScalar64, from integer.td
#[rustfmt::skip]
static A_SHR_SCALAR64: Rule = Rule::new(
    "AShrScalar64",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_ASHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_ASHR_I64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// AShrVector32, from integer.td
#[rustfmt::skip]
static A_SHR_VECTOR32: Rule = Rule::new(
    "AShrVector32",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_ASHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_ASHRREV_I32_e64.id(), &[Expr::Var("amount"), Expr::Var("a")]),
        ),
    );

// AShrVector64, from integer.td
#[rustfmt::skip]
static A_SHR_VECTOR64: Rule = Rule::new(
    "AShrVector64",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_ASHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_ASHRREV_I64_e64.id(), &[Expr::Var("amount"), Expr::Var("a")]),
        ),
    );

// AddScalarFirst, from integer.td
#[rustfmt::skip]
static ADD_SCALAR_FIRST: Rule = Rule::new(
    "AddScalarFirst",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_UADDO.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .body(
        Expr::Op(
            Operator::Values,
            &[
                Expr::Build(&Build::new(Opcode::S_ADD_U32.id(), &[Expr::Var("a"), Expr::Var("b")])),
                Expr::Build(
                    &Build::new(Opcode::COPY.id(), &[Expr::Register(Reg::SCC.id())])
                        .types(&[Expr::Type(Ty::scalar(1))]),
                ),
            ],
        ),
    );

// AddScalarNext, from integer.td
#[rustfmt::skip]
static ADD_SCALAR_NEXT: Rule = Rule::new(
    "AddScalarNext",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_UADDE.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("carry", &Pattern::Any),
            ],
        ),
    ),
)
    .body(
        Expr::Block(&[
            Expr::Op(Operator::Write, &[Expr::Register(Reg::SCC.id()), Expr::Var("carry")]),
            Expr::Op(
                Operator::Values,
                &[
                    Expr::Build(
                        &Build::new(Opcode::S_ADDC_U32.id(), &[Expr::Var("a"), Expr::Var("b")]),
                    ),
                    Expr::Build(
                        &Build::new(Opcode::COPY.id(), &[Expr::Register(Reg::SCC.id())])
                            .types(&[Expr::Type(Ty::scalar(1))]),
                    ),
                ],
            ),
        ]),
    );

// AddVectorFirst, from integer.td
#[rustfmt::skip]
static ADD_VECTOR_FIRST: Rule = Rule::new(
    "AddVectorFirst",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_UADDO.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_ADD_CO_U32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// AddVectorNext, from integer.td
#[rustfmt::skip]
static ADD_VECTOR_NEXT: Rule = Rule::new(
    "AddVectorNext",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_UADDE.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("carry", &Pattern::Any),
            ],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_ADDC_U32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Var("carry"), Expr::Int(0)],
            ),
        ),
    );

// ExtendLaneMask_G_ANYEXT, from values.td
#[rustfmt::skip]
static EXTEND_LANE_MASK_G_ANYEXT: Rule = Rule::new(
    "ExtendLaneMask_G_ANYEXT",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_ANYEXT.id(),
            &[Pattern::Bind("mask", &Pattern::Is(Test::Bank(RegBank::Vcc.id()), &Pattern::Any))],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_CNDMASK_B32_e64.id(),
                &[Expr::Int(0), Expr::Int(0), Expr::Int(0), Expr::Int(1), Expr::Var("mask")],
            ),
        ),
    );

// ExtendLaneMask_G_SEXT, from values.td
#[rustfmt::skip]
static EXTEND_LANE_MASK_G_SEXT: Rule = Rule::new(
    "ExtendLaneMask_G_SEXT",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_SEXT.id(),
            &[Pattern::Bind("mask", &Pattern::Is(Test::Bank(RegBank::Vcc.id()), &Pattern::Any))],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_CNDMASK_B32_e64.id(),
                &[Expr::Int(0), Expr::Int(0), Expr::Int(0), Expr::Int(-1), Expr::Var("mask")],
            ),
        ),
    );

// ExtendLaneMask_G_ZEXT, from values.td
#[rustfmt::skip]
static EXTEND_LANE_MASK_G_ZEXT: Rule = Rule::new(
    "ExtendLaneMask_G_ZEXT",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_ZEXT.id(),
            &[Pattern::Bind("mask", &Pattern::Is(Test::Bank(RegBank::Vcc.id()), &Pattern::Any))],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_CNDMASK_B32_e64.id(),
                &[Expr::Int(0), Expr::Int(0), Expr::Int(0), Expr::Int(1), Expr::Var("mask")],
            ),
        ),
    );

// FlatLoad128_G_LOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD128_G_LOAD: Rule = Rule::new(
    "FlatLoad128_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(128)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_DWORDX4.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad16_G_LOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD16_G_LOAD: Rule = Rule::new(
    "FlatLoad16_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_USHORT.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad16_G_SEXTLOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD16_G_SEXTLOAD: Rule = Rule::new(
    "FlatLoad16_G_SEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_SEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_SSHORT.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad16_G_ZEXTLOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD16_G_ZEXTLOAD: Rule = Rule::new(
    "FlatLoad16_G_ZEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_ZEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_USHORT.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad32_G_LOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD32_G_LOAD: Rule = Rule::new(
    "FlatLoad32_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_DWORD.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad64_G_LOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD64_G_LOAD: Rule = Rule::new(
    "FlatLoad64_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(64)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_DWORDX2.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad8_G_LOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD8_G_LOAD: Rule = Rule::new(
    "FlatLoad8_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_UBYTE.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad8_G_SEXTLOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD8_G_SEXTLOAD: Rule = Rule::new(
    "FlatLoad8_G_SEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_SEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_SBYTE.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad8_G_ZEXTLOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD8_G_ZEXTLOAD: Rule = Rule::new(
    "FlatLoad8_G_ZEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_ZEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_UBYTE.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatLoad96_G_LOAD, from memory.td
#[rustfmt::skip]
static FLAT_LOAD96_G_LOAD: Rule = Rule::new(
    "FlatLoad96_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::FLAT_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(96)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_LOAD_DWORDX3.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatStore128, from memory.td
#[rustfmt::skip]
static FLAT_STORE128: Rule = Rule::new(
    "FlatStore128",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::FLAT_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(128)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_STORE_DWORDX4.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatStore16, from memory.td
#[rustfmt::skip]
static FLAT_STORE16: Rule = Rule::new(
    "FlatStore16",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::FLAT_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_STORE_SHORT.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatStore32, from memory.td
#[rustfmt::skip]
static FLAT_STORE32: Rule = Rule::new(
    "FlatStore32",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::FLAT_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_STORE_DWORD.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatStore64, from memory.td
#[rustfmt::skip]
static FLAT_STORE64: Rule = Rule::new(
    "FlatStore64",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::FLAT_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(64)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_STORE_DWORDX2.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatStore8, from memory.td
#[rustfmt::skip]
static FLAT_STORE8: Rule = Rule::new(
    "FlatStore8",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::FLAT_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_STORE_BYTE.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// FlatStore96, from memory.td
#[rustfmt::skip]
static FLAT_STORE96: Rule = Rule::new(
    "FlatStore96",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::FLAT_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(96)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::FLAT_STORE_DWORDX3.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad128_G_LOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD128_G_LOAD: Rule = Rule::new(
    "GlobalLoad128_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(128)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_DWORDX4.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad16_G_LOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD16_G_LOAD: Rule = Rule::new(
    "GlobalLoad16_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_USHORT.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad16_G_SEXTLOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD16_G_SEXTLOAD: Rule = Rule::new(
    "GlobalLoad16_G_SEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_SEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_SSHORT.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad16_G_ZEXTLOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD16_G_ZEXTLOAD: Rule = Rule::new(
    "GlobalLoad16_G_ZEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_ZEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_USHORT.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad32_G_LOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD32_G_LOAD: Rule = Rule::new(
    "GlobalLoad32_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_DWORD.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad64_G_LOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD64_G_LOAD: Rule = Rule::new(
    "GlobalLoad64_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(64)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_DWORDX2.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad8_G_LOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD8_G_LOAD: Rule = Rule::new(
    "GlobalLoad8_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_UBYTE.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad8_G_SEXTLOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD8_G_SEXTLOAD: Rule = Rule::new(
    "GlobalLoad8_G_SEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_SEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_SBYTE.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad8_G_ZEXTLOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD8_G_ZEXTLOAD: Rule = Rule::new(
    "GlobalLoad8_G_ZEXTLOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_ZEXTLOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_UBYTE.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalLoad96_G_LOAD, from memory.td
#[rustfmt::skip]
static GLOBAL_LOAD96_G_LOAD: Rule = Rule::new(
    "GlobalLoad96_G_LOAD",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::GLOBAL_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(96)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_LOAD_DWORDX3.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalStore128, from memory.td
#[rustfmt::skip]
static GLOBAL_STORE128: Rule = Rule::new(
    "GlobalStore128",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::GLOBAL_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(128)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_STORE_DWORDX4.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalStore16, from memory.td
#[rustfmt::skip]
static GLOBAL_STORE16: Rule = Rule::new(
    "GlobalStore16",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::GLOBAL_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_STORE_SHORT.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalStore32, from memory.td
#[rustfmt::skip]
static GLOBAL_STORE32: Rule = Rule::new(
    "GlobalStore32",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::GLOBAL_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_STORE_DWORD.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalStore64, from memory.td
#[rustfmt::skip]
static GLOBAL_STORE64: Rule = Rule::new(
    "GlobalStore64",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::GLOBAL_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(64)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_STORE_DWORDX2.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalStore8, from memory.td
#[rustfmt::skip]
static GLOBAL_STORE8: Rule = Rule::new(
    "GlobalStore8",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::GLOBAL_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_STORE_BYTE.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// GlobalStore96, from memory.td
#[rustfmt::skip]
static GLOBAL_STORE96: Rule = Rule::new(
    "GlobalStore96",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Bank(RegBank::Vgpr.id()), &Pattern::Any)),
            Pattern::Operand(
                &functions::GLOBAL_ADDRESS,
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(96)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::GLOBAL_STORE_DWORDX3.id(),
                &[Expr::Var("base"), Expr::Var("data"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// LShrScalar32, from integer.td
#[rustfmt::skip]
static L_SHR_SCALAR32: Rule = Rule::new(
    "LShrScalar32",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_LSHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_LSHR_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// LShrScalar64, from integer.td
#[rustfmt::skip]
static L_SHR_SCALAR64: Rule = Rule::new(
    "LShrScalar64",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_LSHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_LSHR_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// LShrVector32, from integer.td
#[rustfmt::skip]
static L_SHR_VECTOR32: Rule = Rule::new(
    "LShrVector32",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_LSHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_LSHRREV_B32_e64.id(), &[Expr::Var("amount"), Expr::Var("a")]),
        ),
    );

// LShrVector64, from integer.td
#[rustfmt::skip]
static L_SHR_VECTOR64: Rule = Rule::new(
    "LShrVector64",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_LSHR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_LSHRREV_B64_e64.id(), &[Expr::Var("amount"), Expr::Var("a")]),
        ),
    );

// LaneMask32_G_AND, from integer.td
#[rustfmt::skip]
static LANE_MASK32_G_AND: Rule = Rule::new(
    "LaneMask32_G_AND",
    Pattern::Is(
        Test::Bank(RegBank::Vcc.id()),
        &Pattern::Inst(
            Opcode::G_AND.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .requires(&[Feature::Wave32.id()])
    .body(Expr::Build(&Build::new(Opcode::S_AND_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// LaneMask32_G_OR, from integer.td
#[rustfmt::skip]
static LANE_MASK32_G_OR: Rule = Rule::new(
    "LaneMask32_G_OR",
    Pattern::Is(
        Test::Bank(RegBank::Vcc.id()),
        &Pattern::Inst(
            Opcode::G_OR.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .requires(&[Feature::Wave32.id()])
    .body(Expr::Build(&Build::new(Opcode::S_OR_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// LaneMask32_G_XOR, from integer.td
#[rustfmt::skip]
static LANE_MASK32_G_XOR: Rule = Rule::new(
    "LaneMask32_G_XOR",
    Pattern::Is(
        Test::Bank(RegBank::Vcc.id()),
        &Pattern::Inst(
            Opcode::G_XOR.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .requires(&[Feature::Wave32.id()])
    .body(Expr::Build(&Build::new(Opcode::S_XOR_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// LaneMask64_G_AND, from integer.td
#[rustfmt::skip]
static LANE_MASK64_G_AND: Rule = Rule::new(
    "LaneMask64_G_AND",
    Pattern::Is(
        Test::Bank(RegBank::Vcc.id()),
        &Pattern::Inst(
            Opcode::G_AND.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .requires(&[Feature::Wave64.id()])
    .body(Expr::Build(&Build::new(Opcode::S_AND_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// LaneMask64_G_OR, from integer.td
#[rustfmt::skip]
static LANE_MASK64_G_OR: Rule = Rule::new(
    "LaneMask64_G_OR",
    Pattern::Is(
        Test::Bank(RegBank::Vcc.id()),
        &Pattern::Inst(
            Opcode::G_OR.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .requires(&[Feature::Wave64.id()])
    .body(Expr::Build(&Build::new(Opcode::S_OR_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// LaneMask64_G_XOR, from integer.td
#[rustfmt::skip]
static LANE_MASK64_G_XOR: Rule = Rule::new(
    "LaneMask64_G_XOR",
    Pattern::Is(
        Test::Bank(RegBank::Vcc.id()),
        &Pattern::Inst(
            Opcode::G_XOR.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .requires(&[Feature::Wave64.id()])
    .body(Expr::Build(&Build::new(Opcode::S_XOR_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// PackedAdd, from integer.td
#[rustfmt::skip]
static PACKED_ADD: Rule = Rule::new(
    "PackedAdd",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::vector(2, Ty::scalar(16))),
            &Pattern::Inst(
                Opcode::G_ADD.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_PK_ADD_U16.id(),
                &[
                    Expr::Int(8),
                    Expr::Var("a"),
                    Expr::Int(8),
                    Expr::Var("b"),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                ],
            ),
        ),
    );

// PackedMul, from integer.td
#[rustfmt::skip]
static PACKED_MUL: Rule = Rule::new(
    "PackedMul",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::vector(2, Ty::scalar(16))),
            &Pattern::Inst(
                Opcode::G_MUL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_PK_MUL_LO_U16.id(),
                &[
                    Expr::Int(8),
                    Expr::Var("a"),
                    Expr::Int(8),
                    Expr::Var("b"),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                ],
            ),
        ),
    );

// PackedSub, from integer.td
#[rustfmt::skip]
static PACKED_SUB: Rule = Rule::new(
    "PackedSub",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::vector(2, Ty::scalar(16))),
            &Pattern::Inst(
                Opcode::G_SUB.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_PK_SUB_I16.id(),
                &[
                    Expr::Int(8),
                    Expr::Var("a"),
                    Expr::Int(8),
                    Expr::Var("b"),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                    Expr::Int(0),
                ],
            ),
        ),
    );

// Scalar32_G_AND, from integer.td
#[rustfmt::skip]
static SCALAR32_G_AND: Rule = Rule::new(
    "Scalar32_G_AND",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_AND.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_AND_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// Scalar32_G_OR, from integer.td
#[rustfmt::skip]
static SCALAR32_G_OR: Rule = Rule::new(
    "Scalar32_G_OR",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_OR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_OR_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// Scalar32_G_XOR, from integer.td
#[rustfmt::skip]
static SCALAR32_G_XOR: Rule = Rule::new(
    "Scalar32_G_XOR",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_XOR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_XOR_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// Scalar64_G_AND, from integer.td
#[rustfmt::skip]
static SCALAR64_G_AND: Rule = Rule::new(
    "Scalar64_G_AND",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_AND.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_AND_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// Scalar64_G_OR, from integer.td
#[rustfmt::skip]
static SCALAR64_G_OR: Rule = Rule::new(
    "Scalar64_G_OR",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_OR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_OR_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// Scalar64_G_XOR, from integer.td
#[rustfmt::skip]
static SCALAR64_G_XOR: Rule = Rule::new(
    "Scalar64_G_XOR",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_XOR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_XOR_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarAdd, from integer.td
#[rustfmt::skip]
static SCALAR_ADD: Rule = Rule::new(
    "ScalarAdd",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::WORD),
            &Pattern::Inst(
                Opcode::G_ADD.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_ADD_I32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarLowBit, from values.td
#[rustfmt::skip]
static SCALAR_LOW_BIT: Rule = Rule::new(
    "ScalarLowBit",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(1)),
            &Pattern::Inst(Opcode::G_TRUNC.id(), &[Pattern::Bind("a", &Pattern::Any)]),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_AND_B32.id(), &[Expr::Var("a"), Expr::Int(1)])));

// ScalarMul, from integer.td
#[rustfmt::skip]
static SCALAR_MUL: Rule = Rule::new(
    "ScalarMul",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::WORD),
            &Pattern::Inst(
                Opcode::G_MUL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_MUL_I32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarMul64_G_AMDGPU_S_MUL_I64_I32, from integer.td
#[rustfmt::skip]
static SCALAR_MUL64_G_AMDGPU_S_MUL_I64_I32: Rule = Rule::new(
    "ScalarMul64_G_AMDGPU_S_MUL_I64_I32",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_AMDGPU_S_MUL_I64_I32.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .requires(&[Feature::ScalarMulU64.id()])
    .body(Expr::Build(&Build::new(Opcode::S_MUL_U64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarMul64_G_AMDGPU_S_MUL_U64_U32, from integer.td
#[rustfmt::skip]
static SCALAR_MUL64_G_AMDGPU_S_MUL_U64_U32: Rule = Rule::new(
    "ScalarMul64_G_AMDGPU_S_MUL_U64_U32",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_AMDGPU_S_MUL_U64_U32.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .requires(&[Feature::ScalarMulU64.id()])
    .body(Expr::Build(&Build::new(Opcode::S_MUL_U64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarMul64_G_MUL, from integer.td
#[rustfmt::skip]
static SCALAR_MUL64_G_MUL: Rule = Rule::new(
    "ScalarMul64_G_MUL",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_MUL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .requires(&[Feature::ScalarMulU64.id()])
    .body(Expr::Build(&Build::new(Opcode::S_MUL_U64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarPtrAdd, from memory.td
#[rustfmt::skip]
static SCALAR_PTR_ADD: Rule = Rule::new(
    "ScalarPtrAdd",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::SIZE64),
            &Pattern::Inst(
                Opcode::G_PTR_ADD.id(),
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("base")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("offset")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Op(
                        Operator::Values,
                        &[
                            Expr::Build(
                                &Build::new(
                                    Opcode::S_ADD_U32.id(),
                                    &[
                                        Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Int(0)]),
                                        Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Int(0)]),
                                    ],
                                ),
                            ),
                            Expr::Build(
                                &Build::new(
                                    Opcode::S_ADDC_U32.id(),
                                    &[
                                        Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Int(1)]),
                                        Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Int(1)]),
                                    ],
                                ),
                            ),
                        ],
                    ),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("base")]),
                ],
            ),
        ]),
    );

// ScalarSMulH, from integer.td
#[rustfmt::skip]
static SCALAR_S_MUL_H: Rule = Rule::new(
    "ScalarSMulH",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_SMULH.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_MUL_HI_I32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarSelect, from integer.td
#[rustfmt::skip]
static SCALAR_SELECT: Rule = Rule::new(
    "ScalarSelect",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::SIZE32),
            &Pattern::Inst(
                Opcode::G_SELECT.id(),
                &[
                    Pattern::Bind("test", &Pattern::Any),
                    Pattern::Bind("a", &Pattern::Any),
                    Pattern::Bind("b", &Pattern::Any),
                ],
            ),
        ),
    ),
)
    .body(
        Expr::Block(&[
            Expr::Op(Operator::Write, &[Expr::Register(Reg::SCC.id()), Expr::Var("test")]),
            Expr::Build(&Build::new(Opcode::S_CSELECT_B32.id(), &[Expr::Var("a"), Expr::Var("b")])),
        ]),
    );

// ScalarSub, from integer.td
#[rustfmt::skip]
static SCALAR_SUB: Rule = Rule::new(
    "ScalarSub",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::WORD),
            &Pattern::Inst(
                Opcode::G_SUB.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_SUB_I32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ScalarUMulH, from integer.td
#[rustfmt::skip]
static SCALAR_U_MUL_H: Rule = Rule::new(
    "ScalarUMulH",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_UMULH.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_MUL_HI_U32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// SelectConstant32, from values.td
#[rustfmt::skip]
static SELECT_CONSTANT32: Rule = Rule::new(
    "SelectConstant32",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("c", &Pattern::Any)]),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_MOV_B32.id(),
                &[
                    Expr::Op(
                        Operator::Choose,
                        &[
                            Expr::Is(
                                Test::Type(Ty::scalar(1)),
                                &Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                            ),
                            Expr::Op(Operator::Rem, &[Expr::Var("c"), Expr::Int(2)]),
                            Expr::Var("c"),
                        ],
                    ),
                ],
            ),
        ),
    );

// SelectConstant64, from values.td
#[rustfmt::skip]
static SELECT_CONSTANT64: Rule = Rule::new(
    "SelectConstant64",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::SIZE64),
            &Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("c", &Pattern::Any)]),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_MOV_B64_IMM_PSEUDO.id(), &[Expr::Var("c")])));

// SelectUndefinedBit, from values.td
#[rustfmt::skip]
static SELECT_UNDEFINED_BIT: Rule = Rule::new(
    "SelectUndefinedBit",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(Test::Type(Ty::scalar(1)), &Pattern::Inst(Opcode::G_IMPLICIT_DEF.id(), &[])),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_MOV_B32.id(), &[Expr::Int(0)])));

// Select_S_LOAD_DWORDX16_IMM, from memory.td
#[rustfmt::skip]
static SELECT_S_LOAD_DWORDX16_IMM: Rule = Rule::new(
    "Select_S_LOAD_DWORDX16_IMM",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::SCALAR_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(512)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_LOAD_DWORDX16_IMM.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// Select_S_LOAD_DWORDX2_IMM, from memory.td
#[rustfmt::skip]
static SELECT_S_LOAD_DWORDX2_IMM: Rule = Rule::new(
    "Select_S_LOAD_DWORDX2_IMM",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::SCALAR_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(64)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_LOAD_DWORDX2_IMM.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// Select_S_LOAD_DWORDX3_IMM, from memory.td
#[rustfmt::skip]
static SELECT_S_LOAD_DWORDX3_IMM: Rule = Rule::new(
    "Select_S_LOAD_DWORDX3_IMM",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::SCALAR_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .requires(&[Feature::ScalarDwordx3Loads.id()])
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(96)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_LOAD_DWORDX3_IMM.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// Select_S_LOAD_DWORDX4_IMM, from memory.td
#[rustfmt::skip]
static SELECT_S_LOAD_DWORDX4_IMM: Rule = Rule::new(
    "Select_S_LOAD_DWORDX4_IMM",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::SCALAR_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(128)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_LOAD_DWORDX4_IMM.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// Select_S_LOAD_DWORDX8_IMM, from memory.td
#[rustfmt::skip]
static SELECT_S_LOAD_DWORDX8_IMM: Rule = Rule::new(
    "Select_S_LOAD_DWORDX8_IMM",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::SCALAR_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(256)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_LOAD_DWORDX8_IMM.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// Select_S_LOAD_DWORD_IMM, from memory.td
#[rustfmt::skip]
static SELECT_S_LOAD_DWORD_IMM: Rule = Rule::new(
    "Select_S_LOAD_DWORD_IMM",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_LOAD.id(),
            &[
                Pattern::Operand(
                    &functions::SCALAR_ADDRESS,
                    &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
                ),
            ],
        ),
    ),
)
    .when(&[Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)])])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_LOAD_DWORD_IMM.id(),
                &[Expr::Var("base"), Expr::Var("offset"), Expr::Int(0)],
            ),
        ),
    );

// ShlScalar32, from integer.td
#[rustfmt::skip]
static SHL_SCALAR32: Rule = Rule::new(
    "ShlScalar32",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_SHL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_LSHL_B32.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ShlScalar64, from integer.td
#[rustfmt::skip]
static SHL_SCALAR64: Rule = Rule::new(
    "ShlScalar64",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_SHL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::S_LSHL_B64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ShlVector32, from integer.td
#[rustfmt::skip]
static SHL_VECTOR32: Rule = Rule::new(
    "ShlVector32",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_SHL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_LSHLREV_B32_e64.id(), &[Expr::Var("amount"), Expr::Var("a")]),
        ),
    );

// ShlVector64, from integer.td
#[rustfmt::skip]
static SHL_VECTOR64: Rule = Rule::new(
    "ShlVector64",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_SHL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_LSHLREV_B64_e64.id(), &[Expr::Var("amount"), Expr::Var("a")]),
        ),
    );

// ShlVector64Gfx12, from integer.td
#[rustfmt::skip]
static SHL_VECTOR64_GFX12: Rule = Rule::new(
    "ShlVector64Gfx12",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(64)),
            &Pattern::Inst(
                Opcode::G_SHL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
            ),
        ),
    ),
)
    .requires(&[Feature::Gfx12Insts.id()])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_LSHLREV_B64_pseudo_e64.id(),
                &[Expr::Var("amount"), Expr::Var("a")],
            ),
        ),
    );

// SignExtendInRegScalar, from values.td
#[rustfmt::skip]
static SIGN_EXTEND_IN_REG_SCALAR: Rule = Rule::new(
    "SignExtendInRegScalar",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_SEXT_INREG.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("width", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_BFE_I32.id(),
                &[Expr::Var("a"), Expr::Op(Operator::Shl, &[Expr::Var("width"), Expr::Int(16)])],
            ),
        ),
    );

// SignExtendInRegVector, from values.td
#[rustfmt::skip]
static SIGN_EXTEND_IN_REG_VECTOR: Rule = Rule::new(
    "SignExtendInRegVector",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_SEXT_INREG.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("width", &Pattern::Any)],
            ),
        ),
    ),
)
    .when(&[Expr::Is(Test::Bank(RegBank::Vgpr.id()), &Expr::Var("a"))])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_BFE_I32_e64.id(),
                &[Expr::Var("a"), Expr::Int(0), Expr::Var("width")],
            ),
        ),
    );

// SignExtendScalar, from values.td
#[rustfmt::skip]
static SIGN_EXTEND_SCALAR: Rule = Rule::new(
    "SignExtendScalar",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(Opcode::G_SEXT.id(), &[Pattern::Bind("a", &Pattern::Any)]),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_BFE_I32.id(),
                &[
                    Expr::Var("a"),
                    Expr::Op(
                        Operator::Shl,
                        &[
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                            ),
                            Expr::Int(16),
                        ],
                    ),
                ],
            ),
        ),
    );

// SignExtendVector, from values.td
#[rustfmt::skip]
static SIGN_EXTEND_VECTOR: Rule = Rule::new(
    "SignExtendVector",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(Opcode::G_SEXT.id(), &[Pattern::Bind("a", &Pattern::Any)]),
        ),
    ),
)
    .when(&[Expr::Is(Test::Bank(RegBank::Vgpr.id()), &Expr::Var("a"))])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_BFE_I32_e64.id(),
                &[
                    Expr::Var("a"),
                    Expr::Int(0),
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])]),
                ],
            ),
        ),
    );

// SubScalarFirst, from integer.td
#[rustfmt::skip]
static SUB_SCALAR_FIRST: Rule = Rule::new(
    "SubScalarFirst",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_USUBO.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .body(
        Expr::Op(
            Operator::Values,
            &[
                Expr::Build(&Build::new(Opcode::S_SUB_U32.id(), &[Expr::Var("a"), Expr::Var("b")])),
                Expr::Build(
                    &Build::new(Opcode::COPY.id(), &[Expr::Register(Reg::SCC.id())])
                        .types(&[Expr::Type(Ty::scalar(1))]),
                ),
            ],
        ),
    );

// SubScalarNext, from integer.td
#[rustfmt::skip]
static SUB_SCALAR_NEXT: Rule = Rule::new(
    "SubScalarNext",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Inst(
            Opcode::G_USUBE.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("carry", &Pattern::Any),
            ],
        ),
    ),
)
    .body(
        Expr::Block(&[
            Expr::Op(Operator::Write, &[Expr::Register(Reg::SCC.id()), Expr::Var("carry")]),
            Expr::Op(
                Operator::Values,
                &[
                    Expr::Build(
                        &Build::new(Opcode::S_SUBB_U32.id(), &[Expr::Var("a"), Expr::Var("b")]),
                    ),
                    Expr::Build(
                        &Build::new(Opcode::COPY.id(), &[Expr::Register(Reg::SCC.id())])
                            .types(&[Expr::Type(Ty::scalar(1))]),
                    ),
                ],
            ),
        ]),
    );

// SubVectorFirst, from integer.td
#[rustfmt::skip]
static SUB_VECTOR_FIRST: Rule = Rule::new(
    "SubVectorFirst",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_USUBO.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_SUB_CO_U32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// SubVectorNext, from integer.td
#[rustfmt::skip]
static SUB_VECTOR_NEXT: Rule = Rule::new(
    "SubVectorNext",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_USUBE.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("carry", &Pattern::Any),
            ],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_SUBB_U32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Var("carry"), Expr::Int(0)],
            ),
        ),
    );

// VectorAdd, from integer.td
#[rustfmt::skip]
static VECTOR_ADD: Rule = Rule::new(
    "VectorAdd",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::WORD),
            &Pattern::Inst(
                Opcode::G_ADD.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_ADD_U32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// VectorLowBit, from values.td
#[rustfmt::skip]
static VECTOR_LOW_BIT: Rule = Rule::new(
    "VectorLowBit",
    Pattern::Is(
        Test::Bank(RegBank::Vcc.id()),
        &Pattern::Inst(Opcode::G_TRUNC.id(), &[Pattern::Bind("a", &Pattern::Any)]),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_CMP_NE_U32_e64.id(),
                &[
                    Expr::Int(0),
                    Expr::Build(
                        &Build::new(Opcode::V_AND_B32_e64.id(), &[Expr::Int(1), Expr::Var("a")]),
                    ),
                ],
            ),
        ),
    );

// VectorMadApart_I64_I32, from integer.td
#[rustfmt::skip]
static VECTOR_MAD_APART_I64_I32: Rule = Rule::new(
    "VectorMadApart_I64_I32",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_AMDGPU_MAD_I64_I32.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("addend", &Pattern::Any),
            ],
        ),
    ),
)
    .requires(&[Feature::Mad64IntraForwardBug.id()])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MAD_I64_I32_gfx11_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Var("addend"), Expr::Int(0)],
            ),
        ),
    );

// VectorMadApart_U64_U32, from integer.td
#[rustfmt::skip]
static VECTOR_MAD_APART_U64_U32: Rule = Rule::new(
    "VectorMadApart_U64_U32",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_AMDGPU_MAD_U64_U32.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("addend", &Pattern::Any),
            ],
        ),
    ),
)
    .requires(&[Feature::Mad64IntraForwardBug.id()])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MAD_U64_U32_gfx11_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Var("addend"), Expr::Int(0)],
            ),
        ),
    );

// VectorMad_I64_I32, from integer.td
#[rustfmt::skip]
static VECTOR_MAD_I64_I32: Rule = Rule::new(
    "VectorMad_I64_I32",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_AMDGPU_MAD_I64_I32.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("addend", &Pattern::Any),
            ],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MAD_I64_I32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Var("addend"), Expr::Int(0)],
            ),
        ),
    );

// VectorMad_U64_U32, from integer.td
#[rustfmt::skip]
static VECTOR_MAD_U64_U32: Rule = Rule::new(
    "VectorMad_U64_U32",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Inst(
            Opcode::G_AMDGPU_MAD_U64_U32.id(),
            &[
                Pattern::Bind("a", &Pattern::Any),
                Pattern::Bind("b", &Pattern::Any),
                Pattern::Bind("addend", &Pattern::Any),
            ],
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MAD_U64_U32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Var("addend"), Expr::Int(0)],
            ),
        ),
    );

// VectorMul, from integer.td
#[rustfmt::skip]
static VECTOR_MUL: Rule = Rule::new(
    "VectorMul",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_MUL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(&Build::new(Opcode::V_MUL_LO_U32_e64.id(), &[Expr::Var("a"), Expr::Var("b")])),
    );

// VectorMul16, from integer.td
#[rustfmt::skip]
static VECTOR_MUL16: Rule = Rule::new(
    "VectorMul16",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(16)),
            &Pattern::Inst(
                Opcode::G_MUL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MUL_U32_U24_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// VectorMul24, from integer.td
#[rustfmt::skip]
static VECTOR_MUL24: Rule = Rule::new(
    "VectorMul24",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_MUL.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .when(&[
        Expr::Op(Operator::LeadingZeros, &[Expr::Var("a"), Expr::Int(8)]),
        Expr::Op(Operator::LeadingZeros, &[Expr::Var("b"), Expr::Int(8)]),
    ])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MUL_U32_U24_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// VectorMulHiI24, from integer.td
#[rustfmt::skip]
static VECTOR_MUL_HI_I24: Rule = Rule::new(
    "VectorMulHiI24",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::int_amdgcn_mulhi_i24.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_MUL_HI_I32_I24_e64.id(), &[Expr::Var("a"), Expr::Var("b")]),
        ),
    );

// VectorMulHiU24, from integer.td
#[rustfmt::skip]
static VECTOR_MUL_HI_U24: Rule = Rule::new(
    "VectorMulHiU24",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::int_amdgcn_mulhi_u24.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::V_MUL_HI_U32_U24_e64.id(), &[Expr::Var("a"), Expr::Var("b")]),
        ),
    );

// VectorMulI24, from integer.td
#[rustfmt::skip]
static VECTOR_MUL_I24: Rule = Rule::new(
    "VectorMulI24",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::int_amdgcn_mul_i24.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MUL_I32_I24_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// VectorMulU24, from integer.td
#[rustfmt::skip]
static VECTOR_MUL_U24: Rule = Rule::new(
    "VectorMulU24",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::int_amdgcn_mul_u24.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_MUL_U32_U24_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// VectorPtrAdd, from memory.td
#[rustfmt::skip]
static VECTOR_PTR_ADD: Rule = Rule::new(
    "VectorPtrAdd",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::SIZE64),
            &Pattern::Inst(
                Opcode::G_PTR_ADD.id(),
                &[Pattern::Bind("base", &Pattern::Any), Pattern::Bind("offset", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("base")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("offset")])),
            Expr::Unpack(
                &["low", "carry"],
                &Expr::Build(
                    &Build::new(
                        Opcode::V_ADD_CO_U32_e64.id(),
                        &[
                            Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Int(0)]),
                            Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Int(0)]),
                            Expr::Int(0),
                        ],
                    ),
                ),
            ),
            Expr::Unpack(
                &["high", "out"],
                &Expr::Build(
                    &Build::new(
                        Opcode::V_ADDC_U32_e64.id(),
                        &[
                            Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Int(1)]),
                            Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Int(1)]),
                            Expr::Var("carry"),
                            Expr::Int(0),
                        ],
                    ),
                ),
            ),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Op(Operator::Values, &[Expr::Var("low"), Expr::Var("high")]),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("base")]),
                ],
            ),
        ]),
    );

// VectorSMulH, from integer.td
#[rustfmt::skip]
static VECTOR_S_MUL_H: Rule = Rule::new(
    "VectorSMulH",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_SMULH.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(&Build::new(Opcode::V_MUL_HI_I32_e64.id(), &[Expr::Var("a"), Expr::Var("b")])),
    );

// VectorSelect, from integer.td
#[rustfmt::skip]
static VECTOR_SELECT: Rule = Rule::new(
    "VectorSelect",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::SIZE32),
            &Pattern::Inst(
                Opcode::G_SELECT.id(),
                &[
                    Pattern::Bind("test", &Pattern::Any),
                    Pattern::Bind("a", &Pattern::Any),
                    Pattern::Bind("b", &Pattern::Any),
                ],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_CNDMASK_B32_e64.id(),
                &[Expr::Int(0), Expr::Var("b"), Expr::Int(0), Expr::Var("a"), Expr::Var("test")],
            ),
        ),
    );

// VectorSub, from integer.td
#[rustfmt::skip]
static VECTOR_SUB: Rule = Rule::new(
    "VectorSub",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::WORD),
            &Pattern::Inst(
                Opcode::G_SUB.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_SUB_U32_e64.id(),
                &[Expr::Var("a"), Expr::Var("b"), Expr::Int(0)],
            ),
        ),
    );

// VectorUMulH, from integer.td
#[rustfmt::skip]
static VECTOR_U_MUL_H: Rule = Rule::new(
    "VectorUMulH",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Type(Ty::scalar(32)),
            &Pattern::Inst(
                Opcode::G_UMULH.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(
        Expr::Build(&Build::new(Opcode::V_MUL_HI_U32_e64.id(), &[Expr::Var("a"), Expr::Var("b")])),
    );

// Vector_G_AND, from integer.td
#[rustfmt::skip]
static VECTOR_G_AND: Rule = Rule::new(
    "Vector_G_AND",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_AND.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::V_AND_B32_e64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// Vector_G_OR, from integer.td
#[rustfmt::skip]
static VECTOR_G_OR: Rule = Rule::new(
    "Vector_G_OR",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_OR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::V_OR_B32_e64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// Vector_G_XOR, from integer.td
#[rustfmt::skip]
static VECTOR_G_XOR: Rule = Rule::new(
    "Vector_G_XOR",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(
                Opcode::G_XOR.id(),
                &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
            ),
        ),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::V_XOR_B32_e64.id(), &[Expr::Var("a"), Expr::Var("b")])));

// ZeroExtendScalar, from values.td
#[rustfmt::skip]
static ZERO_EXTEND_SCALAR: Rule = Rule::new(
    "ZeroExtendScalar",
    Pattern::Is(
        Test::Bank(RegBank::Sgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(Opcode::G_ZEXT.id(), &[Pattern::Bind("a", &Pattern::Any)]),
        ),
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::S_BFE_U32.id(),
                &[
                    Expr::Var("a"),
                    Expr::Op(
                        Operator::Shl,
                        &[
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                            ),
                            Expr::Int(16),
                        ],
                    ),
                ],
            ),
        ),
    );

// ZeroExtendVector, from values.td
#[rustfmt::skip]
static ZERO_EXTEND_VECTOR: Rule = Rule::new(
    "ZeroExtendVector",
    Pattern::Is(
        Test::Bank(RegBank::Vgpr.id()),
        &Pattern::Is(
            Test::Set(&functions::ONE_REGISTER),
            &Pattern::Inst(Opcode::G_ZEXT.id(), &[Pattern::Bind("a", &Pattern::Any)]),
        ),
    ),
)
    .when(&[Expr::Is(Test::Bank(RegBank::Vgpr.id()), &Expr::Var("a"))])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::V_BFE_U32_e64.id(),
                &[
                    Expr::Var("a"),
                    Expr::Int(0),
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])]),
                ],
            ),
        ),
    );
