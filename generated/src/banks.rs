//! Which bank each operand goes in.

use tblgen_runtime::Ty;
use tblgen_runtime::rules::BankAction;
use tblgen_runtime::rules::BankRules;
use tblgen_runtime::rules::Expr;
use tblgen_runtime::rules::Operator;
use tblgen_runtime::rules::Row;
use tblgen_runtime::rules::Table;
use tblgen_runtime::rules::Test;

use super::expansions;
use super::features::Feature;
use super::functions;
use super::instructions::Opcode;
use super::registers::RegBank;

/// The bank rules of every opcode.
#[rustfmt::skip]
pub static BANK_RULES: BankRules = BankRules::new(&[
    (
        Opcode::COPY.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_ADD.id(),
        &[
            &PACKED_BANKS,
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_AMDGPU_MAD_I64_I32.id(),
        &[
            &MAD_BANKS,
        ],
    ),
    (
        Opcode::G_AMDGPU_MAD_U64_U32.id(),
        &[
            &MAD_BANKS,
        ],
    ),
    (
        Opcode::G_AMDGPU_S_MUL_I64_I32.id(),
        &[
            &EXTENDED_MUL_BANKS,
        ],
    ),
    (
        Opcode::G_AMDGPU_S_MUL_U64_U32.id(),
        &[
            &EXTENDED_MUL_BANKS,
        ],
    ),
    (
        Opcode::G_AND.id(),
        &[
            &LOGIC_BANKS,
        ],
    ),
    (
        Opcode::G_ANYEXT.id(),
        &[
            &EXTENSION_BANKS,
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_ASHR.id(),
        &[
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_ASSERT_ALIGN.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_ASSERT_SEXT.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_ASSERT_ZEXT.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_BITCAST.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_BUILD_VECTOR.id(),
        &[
            &HALVES_BANKS,
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_CONCAT_VECTORS.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_CONSTANT.id(),
        &[
            &CONSTANT_BANKS,
        ],
    ),
    (
        Opcode::G_FREEZE.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_IMPLICIT_DEF.id(),
        &[
            &CONSTANT_BANKS,
        ],
    ),
    (
        Opcode::G_INTTOPTR.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_LOAD.id(),
        &[
            &LOAD_BANKS,
        ],
    ),
    (
        Opcode::G_LSHR.id(),
        &[
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_MERGE_VALUES.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_MUL.id(),
        &[
            &PACKED_BANKS,
            &MUL_BANKS,
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_OR.id(),
        &[
            &LOGIC_BANKS,
        ],
    ),
    (
        Opcode::G_PTRTOINT.id(),
        &[
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_PTR_ADD.id(),
        &[
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_SELECT.id(),
        &[
            &SELECT_BANKS,
        ],
    ),
    (
        Opcode::G_SEXT.id(),
        &[
            &EXTENSION_BANKS,
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_SEXTLOAD.id(),
        &[
            &LOAD_BANKS,
        ],
    ),
    (
        Opcode::G_SEXT_INREG.id(),
        &[
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_SHL.id(),
        &[
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_SMULH.id(),
        &[
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_STORE.id(),
        &[
            &STORE_BANKS,
        ],
    ),
    (
        Opcode::G_SUB.id(),
        &[
            &PACKED_BANKS,
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_TRUNC.id(),
        &[
            &TRUNC_BANKS,
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_UADDE.id(),
        &[
            &CARRY_IN_BANKS,
        ],
    ),
    (
        Opcode::G_UADDO.id(),
        &[
            &CARRY_OUT_BANKS,
        ],
    ),
    (
        Opcode::G_UMULH.id(),
        &[
            &ALU_BANKS,
        ],
    ),
    (
        Opcode::G_UNMERGE_VALUES.id(),
        &[
            &HALVES_BANKS,
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_USUBE.id(),
        &[
            &CARRY_IN_BANKS,
        ],
    ),
    (
        Opcode::G_USUBO.id(),
        &[
            &CARRY_OUT_BANKS,
        ],
    ),
    (
        Opcode::G_XOR.id(),
        &[
            &LOGIC_BANKS,
        ],
    ),
    (
        Opcode::G_ZEXT.id(),
        &[
            &EXTENSION_BANKS,
            &MOVE_BANKS,
        ],
    ),
    (
        Opcode::G_ZEXTLOAD.id(),
        &[
            &LOAD_BANKS,
        ],
    ),
    (
        Opcode::int_amdgcn_mul_i24.id(),
        &[
            &MUL24_BANKS,
        ],
    ),
    (
        Opcode::int_amdgcn_mul_u24.id(),
        &[
            &MUL24_BANKS,
        ],
    ),
    (
        Opcode::int_amdgcn_mulhi_i24.id(),
        &[
            &MUL24_BANKS,
        ],
    ),
    (
        Opcode::int_amdgcn_mulhi_u24.id(),
        &[
            &MUL24_BANKS,
        ],
    ),
]);

// AluBanks, from all.td
#[rustfmt::skip]
static ALU_BANKS: Table<BankAction> = Table::new(
    "AluBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id()], &[RegBank::Vgpr.id()])),
    ],
);

// CarryInBanks, from all.td
#[rustfmt::skip]
static CARRY_IN_BANKS: Table<BankAction> = Table::new(
    "CarryInBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(
            BankAction::Map(
                &[RegBank::Vgpr.id(), RegBank::Vcc.id()],
                &[RegBank::Vgpr.id(), RegBank::Vgpr.id(), RegBank::Vcc.id()],
            ),
        ),
    ],
);

// CarryOutBanks, from all.td
#[rustfmt::skip]
static CARRY_OUT_BANKS: Table<BankAction> = Table::new(
    "CarryOutBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id(), RegBank::Vcc.id()], &[RegBank::Vgpr.id()])),
    ],
);

// ConstantBanks, from all.td
#[rustfmt::skip]
static CONSTANT_BANKS: Table<BankAction> = Table::new(
    "ConstantBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[])),
    ],
);

// ExtendedMulBanks, from all.td
#[rustfmt::skip]
static EXTENDED_MUL_BANKS: Table<BankAction> = Table::new(
    "ExtendedMulBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(
            BankAction::Lower(&[&expansions::MAD_OF_UNSIGNED_MUL, &expansions::MAD_OF_SIGNED_MUL]),
        ),
    ],
);

// ExtensionBanks, from all.td
#[rustfmt::skip]
static EXTENSION_BANKS: Table<BankAction> = Table::new(
    "ExtensionBanks",
    &[
        Row::new(
            BankAction::Lower(&[
                &expansions::WIDE_ANY_EXT,
                &expansions::WIDE_Z_EXT,
                &expansions::WIDE_S_EXT,
            ]),
        )
            .types(&[&[Test::Type(Ty::scalar(64))], &[Test::Set(&functions::ONE_REGISTER)]]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id()], &[RegBank::Vcc.id()]))
            .types(&[&[], &[Test::Type(Ty::scalar(1))]])
            .when(&[Expr::Op(Operator::Not, &[Expr::Call(&functions::UNIFORM, &[])])]),
    ],
);

// HalvesBanks, from all.td
#[rustfmt::skip]
static HALVES_BANKS: Table<BankAction> = Table::new(
    "HalvesBanks",
    &[
        Row::new(BankAction::Lower(&[&expansions::PACK_G_BUILD_VECTOR]))
            .types(&[&[Test::Type(Ty::vector(2, Ty::scalar(16)))], &[Test::Type(Ty::scalar(16))]]),
        Row::new(BankAction::Lower(&[&expansions::UNPACK_BY_SHIFTS]))
            .types(&[&[Test::Type(Ty::scalar(16))], &[Test::Type(Ty::vector(2, Ty::scalar(16)))]]),
    ],
);

// LoadBanks, from all.td
#[rustfmt::skip]
static LOAD_BANKS: Table<BankAction> = Table::new(
    "LoadBanks",
    &[
        Row::new(BankAction::Lower(&[&expansions::SPLIT_LOAD]))
            .when(&[
                Expr::Call(&functions::SCALAR_LOAD, &[]),
                Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(96)]),
                Expr::Op(Operator::Not, &[Expr::Has(Feature::ScalarDwordx3Loads.id())]),
            ]),
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::SCALAR_LOAD, &[])]),
        Row::new(BankAction::Lower(&[&expansions::SPLIT_LOAD]))
            .when(&[
                Expr::Op(
                    Operator::Gt,
                    &[
                        Expr::Op(Operator::MemSize, &[]),
                        Expr::Call(&functions::WIDEST_VECTOR_ACCESS, &[]),
                    ],
                ),
            ]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id()], &[RegBank::Vgpr.id()])),
    ],
);

// LogicBanks, from all.td
#[rustfmt::skip]
static LOGIC_BANKS: Table<BankAction> = Table::new(
    "LogicBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Map(&[RegBank::Vcc.id()], &[RegBank::Vcc.id()]))
            .types(&[&[Test::Type(Ty::scalar(1))]]),
        Row::new(
            BankAction::Lower(&[
                &expansions::BY_LIMBS_G_AND,
                &expansions::BY_LIMBS_G_OR,
                &expansions::BY_LIMBS_G_XOR,
            ]),
        )
            .types(&[&[Test::Type(Ty::scalar(64))]]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id()], &[RegBank::Vgpr.id()])),
    ],
);

// MadBanks, from all.td
#[rustfmt::skip]
static MAD_BANKS: Table<BankAction> = Table::new(
    "MadBanks",
    &[
        Row::new(
            BankAction::Lower(&[&expansions::SCALAR_UNSIGNED_MAD, &expansions::SCALAR_SIGNED_MAD]),
        )
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id(), RegBank::Vcc.id()], &[RegBank::Vgpr.id()])),
    ],
);

// MoveBanks, from all.td
#[rustfmt::skip]
static MOVE_BANKS: Table<BankAction> = Table::new(
    "MoveBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Map(&[RegBank::Vcc.id()], &[RegBank::Vcc.id()]))
            .types(&[&[Test::Type(Ty::scalar(1))]]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id()], &[RegBank::Vgpr.id()])),
    ],
);

// Mul24Banks, from all.td
#[rustfmt::skip]
static MUL24_BANKS: Table<BankAction> = Table::new(
    "Mul24Banks",
    &[
        Row::new(BankAction::Map(&[RegBank::Vgpr.id()], &[RegBank::Vgpr.id()])),
    ],
);

// MulBanks, from all.td
#[rustfmt::skip]
static MUL_BANKS: Table<BankAction> = Table::new(
    "MulBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .requires(&[Feature::ScalarMulU64.id()])
            .types(&[&[Test::Type(Ty::scalar(64))]])
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Lower(&[&expansions::WIDE_MUL]))
            .types(&[&[Test::Type(Ty::scalar(64))]]),
    ],
);

// PackedBanks, from all.td
#[rustfmt::skip]
static PACKED_BANKS: Table<BankAction> = Table::new(
    "PackedBanks",
    &[
        Row::new(
            BankAction::Lower(&[
                &expansions::BY_HALVES_G_ADD,
                &expansions::BY_HALVES_G_SUB,
                &expansions::BY_HALVES_G_MUL,
            ]),
        )
            .types(&[&[Test::Type(Ty::vector(2, Ty::scalar(16)))]])
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
    ],
);

// SelectBanks, from all.td
#[rustfmt::skip]
static SELECT_BANKS: Table<BankAction> = Table::new(
    "SelectBanks",
    &[
        Row::new(BankAction::Lower(&[&expansions::BY_LIMBS_G_SELECT]))
            .types(&[&[Test::Set(&functions::SIZE64)]]),
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Map(&[RegBank::Vgpr.id()], &[RegBank::Vcc.id(), RegBank::Vgpr.id()])),
    ],
);

// StoreBanks, from all.td
#[rustfmt::skip]
static STORE_BANKS: Table<BankAction> = Table::new(
    "StoreBanks",
    &[
        Row::new(BankAction::Map(&[], &[RegBank::Vgpr.id()])),
    ],
);

// TruncBanks, from all.td
#[rustfmt::skip]
static TRUNC_BANKS: Table<BankAction> = Table::new(
    "TruncBanks",
    &[
        Row::new(BankAction::Map(&[RegBank::Sgpr.id()], &[RegBank::Sgpr.id()]))
            .types(&[&[Test::Type(Ty::scalar(1))], &[Test::Set(&functions::ONE_REGISTER)]])
            .when(&[Expr::Call(&functions::UNIFORM, &[])]),
        Row::new(BankAction::Map(&[RegBank::Vcc.id()], &[RegBank::Vgpr.id()]))
            .types(&[&[Test::Type(Ty::scalar(1))], &[Test::Set(&functions::ONE_REGISTER)]]),
        Row::new(BankAction::Lower(&[&expansions::TRUNC_LOW_LIMB]))
            .types(&[&[Test::Type(Ty::scalar(1))]]),
    ],
);
