//! What is legal, and what to do about the rest.

use tblgen_runtime::Ty;
use tblgen_runtime::rules::Expr;
use tblgen_runtime::rules::Legality;
use tblgen_runtime::rules::Operator;
use tblgen_runtime::rules::Row;
use tblgen_runtime::rules::Step;
use tblgen_runtime::rules::Table;
use tblgen_runtime::rules::Test;

use super::expansions;
use super::features::Feature;
use super::functions;
use super::instructions::Opcode;

/// The legality steps of every opcode.
#[rustfmt::skip]
pub static LEGALITY: Legality = Legality::new(&[
    (
        Opcode::G_ADD.id(),
        &[
            &ADD_LEGALITY,
        ],
    ),
    (
        Opcode::G_AMDGPU_MAD_I64_I32.id(),
        &[
            &MAD_LEGALITY,
        ],
    ),
    (
        Opcode::G_AMDGPU_MAD_U64_U32.id(),
        &[
            &MAD_LEGALITY,
        ],
    ),
    (
        Opcode::G_AMDGPU_S_MUL_I64_I32.id(),
        &[
            &EXTENDED_MUL_LEGALITY,
        ],
    ),
    (
        Opcode::G_AMDGPU_S_MUL_U64_U32.id(),
        &[
            &EXTENDED_MUL_LEGALITY,
        ],
    ),
    (
        Opcode::G_AND.id(),
        &[
            &LOGIC_LEGALITY,
        ],
    ),
    (
        Opcode::G_ANYEXT.id(),
        &[
            &ANY_EXT_WITHIN_REGISTERS,
            &EXTENSION_LEGALITY,
        ],
    ),
    (
        Opcode::G_ASHR.id(),
        &[
            &SHIFT_LEGALITY,
        ],
    ),
    (
        Opcode::G_BITCAST.id(),
        &[
            &BITCAST_LEGALITY,
        ],
    ),
    (
        Opcode::G_BUILD_VECTOR.id(),
        &[
            &MERGE_LEGALITY,
        ],
    ),
    (
        Opcode::G_CONCAT_VECTORS.id(),
        &[
            &MERGE_LEGALITY,
        ],
    ),
    (
        Opcode::G_CONSTANT.id(),
        &[
            &CONSTANT_LEGALITY,
        ],
    ),
    (
        Opcode::G_EXTRACT_VECTOR_ELT.id(),
        &[
            &ELEMENT_LEGALITY,
        ],
    ),
    (
        Opcode::G_FREEZE.id(),
        &[
            &UNDEFINED_LEGALITY,
        ],
    ),
    (
        Opcode::G_IMPLICIT_DEF.id(),
        &[
            &UNDEFINED_LEGALITY,
        ],
    ),
    (
        Opcode::G_INSERT_VECTOR_ELT.id(),
        &[
            &ELEMENT_LEGALITY,
        ],
    ),
    (
        Opcode::G_INTTOPTR.id(),
        &[
            &POINTER_CAST_LEGALITY,
        ],
    ),
    (
        Opcode::G_LOAD.id(),
        &[
            &ACCESS_LIMITS,
            &LOAD_LEGALITY,
        ],
    ),
    (
        Opcode::G_LSHR.id(),
        &[
            &SHIFT_LEGALITY,
        ],
    ),
    (
        Opcode::G_MERGE_VALUES.id(),
        &[
            &MERGE_LEGALITY,
        ],
    ),
    (
        Opcode::G_MUL.id(),
        &[
            &MUL_LEGALITY,
        ],
    ),
    (
        Opcode::G_OR.id(),
        &[
            &LOGIC_LEGALITY,
        ],
    ),
    (
        Opcode::G_PTRTOINT.id(),
        &[
            &POINTER_CAST_LEGALITY,
        ],
    ),
    (
        Opcode::G_PTR_ADD.id(),
        &[
            &PTR_ADD_LEGALITY,
        ],
    ),
    (
        Opcode::G_SELECT.id(),
        &[
            &SELECT_LEGALITY,
        ],
    ),
    (
        Opcode::G_SEXT.id(),
        &[
            &EXTENSION_LEGALITY,
        ],
    ),
    (
        Opcode::G_SEXTLOAD.id(),
        &[
            &ACCESS_LIMITS,
            &EXTENDING_LOAD_LEGALITY,
        ],
    ),
    (
        Opcode::G_SEXT_INREG.id(),
        &[
            &SEXT_IN_REG_LEGALITY,
        ],
    ),
    (
        Opcode::G_SHL.id(),
        &[
            &SHIFT_LEGALITY,
        ],
    ),
    (
        Opcode::G_SHUFFLE_VECTOR.id(),
        &[
            &ELEMENT_LEGALITY,
        ],
    ),
    (
        Opcode::G_SMULH.id(),
        &[
            &HIGH_MUL_LEGALITY,
        ],
    ),
    (
        Opcode::G_STORE.id(),
        &[
            &ACCESS_LIMITS,
            &STORE_LEGALITY,
        ],
    ),
    (
        Opcode::G_SUB.id(),
        &[
            &ADD_LEGALITY,
        ],
    ),
    (
        Opcode::G_TRUNC.id(),
        &[
            &TRUNC_LEGALITY,
        ],
    ),
    (
        Opcode::G_UADDE.id(),
        &[
            &CARRY_LEGALITY,
        ],
    ),
    (
        Opcode::G_UADDO.id(),
        &[
            &CARRY_LEGALITY,
        ],
    ),
    (
        Opcode::G_UMULH.id(),
        &[
            &HIGH_MUL_LEGALITY,
        ],
    ),
    (
        Opcode::G_UNMERGE_VALUES.id(),
        &[
            &UNMERGE_LEGALITY,
        ],
    ),
    (
        Opcode::G_USUBE.id(),
        &[
            &CARRY_LEGALITY,
        ],
    ),
    (
        Opcode::G_USUBO.id(),
        &[
            &CARRY_LEGALITY,
        ],
    ),
    (
        Opcode::G_XOR.id(),
        &[
            &LOGIC_LEGALITY,
        ],
    ),
    (
        Opcode::G_ZEXT.id(),
        &[
            &EXTENSION_LEGALITY,
        ],
    ),
    (
        Opcode::G_ZEXTLOAD.id(),
        &[
            &ACCESS_LIMITS,
            &EXTENDING_LOAD_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_kernarg_segment_ptr.id(),
        &[
            &PRELOADED_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_mul_i24.id(),
        &[
            &MUL24_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_mul_u24.id(),
        &[
            &MUL24_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_mulhi_i24.id(),
        &[
            &HIGH_MUL24_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_mulhi_u24.id(),
        &[
            &HIGH_MUL24_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_workgroup_id_x.id(),
        &[
            &PRELOADED_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_workgroup_id_y.id(),
        &[
            &PRELOADED_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_workgroup_id_z.id(),
        &[
            &PRELOADED_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_workitem_id_x.id(),
        &[
            &PRELOADED_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_workitem_id_y.id(),
        &[
            &PRELOADED_LEGALITY,
        ],
    ),
    (
        Opcode::int_amdgcn_workitem_id_z.id(),
        &[
            &PRELOADED_LEGALITY,
        ],
    ),
]);

// AccessLimits, from all.td
#[rustfmt::skip]
static ACCESS_LIMITS: Table<Step> = Table::new(
    "AccessLimits",
    &[
        Row::new(Step::Unsupported("atomic loads and stores are not described"))
            .when(&[Expr::Op(Operator::MemIsAtomic, &[])]),
        Row::new(Step::Unsupported("this address space is not described"))
            .types(&[
                &[],
                &[
                    Test::Type(Ty::pointer(2, 32)),
                    Test::Type(Ty::pointer(6, 32)),
                    Test::Type(Ty::pointer(7, 160)),
                    Test::Type(Ty::pointer(8, 128)),
                    Test::Type(Ty::pointer(9, 192)),
                ],
            ]),
        Row::new(Step::Legal)
            .types(&[&[Test::Type(Ty::scalar(32))]])
            .when(&[Expr::Call(&functions::SUB_DWORD, &[]), Expr::Call(&functions::ALIGNED, &[])]),
    ],
);

// AddLegality, from all.td
#[rustfmt::skip]
static ADD_LEGALITY: Table<Step> = Table::new(
    "AddLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[
                    Test::Type(Ty::scalar(32)),
                    Test::Type(Ty::scalar(16)),
                    Test::Type(Ty::vector(2, Ty::scalar(16))),
                ],
            ]),
        Row::new(Step::MaxElements(0, 2)).types(&[&[Test::Set(&functions::HALVES)]]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::MinScalar(0, 16)),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(Step::Expand(&[&expansions::WIDE_ADD, &expansions::WIDE_SUB])),
    ],
);

// AnyExtWithinRegisters, from all.td
#[rustfmt::skip]
static ANY_EXT_WITHIN_REGISTERS: Table<Step> = Table::new(
    "AnyExtWithinRegisters",
    &[
        Row::new(Step::Legal)
            .types(&[&[Test::Set(&functions::SCALAR)]])
            .when(&[
                Expr::Op(
                    Operator::Eq,
                    &[
                        Expr::Call(
                            &functions::LIMB_COUNT,
                            &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                        ),
                        Expr::Call(
                            &functions::LIMB_COUNT,
                            &[Expr::Op(Operator::TypeAt, &[Expr::Int(1)])],
                        ),
                    ],
                ),
            ]),
    ],
);

// BitcastLegality, from all.td
#[rustfmt::skip]
static BITCAST_LEGALITY: Table<Step> = Table::new(
    "BitcastLegality",
    &[
        Row::new(Step::Legal),
    ],
);

// CarryLegality, from all.td
#[rustfmt::skip]
static CARRY_LEGALITY: Table<Step> = Table::new(
    "CarryLegality",
    &[
        Row::new(Step::Legal).types(&[&[Test::Type(Ty::scalar(32))], &[Test::Type(Ty::scalar(1))]]),
    ],
);

// ConstantLegality, from all.td
#[rustfmt::skip]
static CONSTANT_LEGALITY: Table<Step> = Table::new(
    "ConstantLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[
                    Test::Type(Ty::scalar(1)),
                    Test::Type(Ty::scalar(16)),
                    Test::Type(Ty::scalar(32)),
                    Test::Type(Ty::scalar(64)),
                    Test::Set(&functions::POINTER),
                ],
            ]),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(Step::MaxScalar(0, 32)),
    ],
);

// ElementLegality, from all.td
#[rustfmt::skip]
static ELEMENT_LEGALITY: Table<Step> = Table::new(
    "ElementLegality",
    &[
        Row::new(
            Step::Expand(&[
                &expansions::EXTRACT_AT_CONSTANT,
                &expansions::INSERT_AT_CONSTANT,
                &expansions::SHUFFLE_BY_ELEMENTS,
            ]),
        ),
    ],
);

// ExtendedMulLegality, from all.td
#[rustfmt::skip]
static EXTENDED_MUL_LEGALITY: Table<Step> = Table::new(
    "ExtendedMulLegality",
    &[
        Row::new(Step::Legal)
            .requires(&[Feature::ScalarMulU64.id()])
            .types(&[&[Test::Type(Ty::scalar(64))]]),
    ],
);

// ExtendingLoadLegality, from all.td
#[rustfmt::skip]
static EXTENDING_LOAD_LEGALITY: Table<Step> = Table::new(
    "ExtendingLoadLegality",
    &[
        Row::new(
            Step::Expand(&[&expansions::LOAD_THEN_ZERO_EXTEND, &expansions::LOAD_THEN_SIGN_EXTEND]),
        )
            .types(&[&[Test::Set(&functions::SCALAR)]]),
    ],
);

// ExtensionLegality, from all.td
#[rustfmt::skip]
static EXTENSION_LEGALITY: Table<Step> = Table::new(
    "ExtensionLegality",
    &[
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::Legal)
            .types(&[
                &[Test::Set(&functions::ONE_REGISTER), Test::Type(Ty::scalar(64))],
                &[Test::Set(&functions::ONE_REGISTER)],
            ]),
        Row::new(
            Step::Expand(&[
                &expansions::WIDE_ANY_EXT,
                &expansions::WIDE_Z_EXT,
                &expansions::WIDE_S_EXT,
            ]),
        ),
    ],
);

// HighMul24Legality, from all.td
#[rustfmt::skip]
static HIGH_MUL24_LEGALITY: Table<Step> = Table::new(
    "HighMul24Legality",
    &[
        Row::new(Step::Legal).types(&[&[Test::Type(Ty::scalar(32))]]),
    ],
);

// HighMulLegality, from all.td
#[rustfmt::skip]
static HIGH_MUL_LEGALITY: Table<Step> = Table::new(
    "HighMulLegality",
    &[
        Row::new(Step::Legal).types(&[&[Test::Type(Ty::scalar(32))]]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(
            Step::Expand(&[&expansions::U_MUL_H_BY_WIDENING, &expansions::S_MUL_H_BY_WIDENING]),
        ),
    ],
);

// LoadLegality, from all.td
#[rustfmt::skip]
static LOAD_LEGALITY: Table<Step> = Table::new(
    "LoadLegality",
    &[
        Row::new(Step::Legal)
            .types(&[&[Test::Set(&functions::REGISTER_TYPE)]])
            .when(&[Expr::Call(&functions::FITS_ONE_LOAD, &[])]),
        Row::new(Step::Expand(&[&expansions::LOAD_AS_LIMBS]))
            .types(&[&[Test::Set(&functions::SCALAR)]])
            .when(&[Expr::Call(&functions::FITS_ONE_LOAD, &[])]),
        Row::new(
            Step::Expand(&[
                &expansions::LOAD_AS_SCALAR,
                &expansions::FIT_LOAD,
                &expansions::SPLIT_UNALIGNED_LOAD,
                &expansions::SPLIT_LOAD,
            ]),
        ),
    ],
);

// LogicLegality, from all.td
#[rustfmt::skip]
static LOGIC_LEGALITY: Table<Step> = Table::new(
    "LogicLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[
                    Test::Type(Ty::scalar(1)),
                    Test::Type(Ty::scalar(16)),
                    Test::Type(Ty::scalar(32)),
                    Test::Type(Ty::scalar(64)),
                    Test::Type(Ty::vector(2, Ty::scalar(16))),
                ],
            ]),
        Row::new(Step::MaxElements(0, 2)).types(&[&[Test::Set(&functions::HALVES)]]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(Step::MaxScalar(0, 32)),
    ],
);

// MadLegality, from all.td
#[rustfmt::skip]
static MAD_LEGALITY: Table<Step> = Table::new(
    "MadLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[Test::Type(Ty::scalar(64))],
                &[Test::Type(Ty::scalar(1))],
                &[Test::Type(Ty::scalar(32))],
            ]),
    ],
);

// MergeLegality, from all.td
#[rustfmt::skip]
static MERGE_LEGALITY: Table<Step> = Table::new(
    "MergeLegality",
    &[
        Row::new(Step::Legal).types(&[&[], &[Test::Set(&functions::WHOLE_LIMBS)]]),
        Row::new(Step::Legal).types(&[&[Test::Type(Ty::vector(2, Ty::scalar(16)))]]),
        Row::new(
            Step::Expand(&[
                &expansions::PACK_G_MERGE_VALUES,
                &expansions::PACK_G_BUILD_VECTOR,
                &expansions::PACK_G_CONCAT_VECTORS,
            ]),
        ),
    ],
);

// Mul24Legality, from all.td
#[rustfmt::skip]
static MUL24_LEGALITY: Table<Step> = Table::new(
    "Mul24Legality",
    &[
        Row::new(Step::Legal)
            .types(&[&[Test::Type(Ty::scalar(32))], &[Test::Type(Ty::scalar(32))]]),
        Row::new(Step::Expand(&[&expansions::WIDE_MUL_U24, &expansions::WIDE_MUL_I24]))
            .types(&[&[Test::Type(Ty::scalar(64))], &[Test::Type(Ty::scalar(32))]]),
    ],
);

// MulLegality, from all.td
#[rustfmt::skip]
static MUL_LEGALITY: Table<Step> = Table::new(
    "MulLegality",
    &[
        Row::new(Step::Legal)
            .requires(&[Feature::ScalarMulU64.id()])
            .types(&[&[Test::Type(Ty::scalar(64))]]),
        Row::new(Step::Legal)
            .types(&[
                &[
                    Test::Type(Ty::scalar(32)),
                    Test::Type(Ty::scalar(16)),
                    Test::Type(Ty::vector(2, Ty::scalar(16))),
                ],
            ]),
        Row::new(Step::MaxElements(0, 2)).types(&[&[Test::Set(&functions::HALVES)]]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::MinScalar(0, 16)),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(
            Step::Expand(&[
                &expansions::MAD_OF_ZERO_EXTENDED,
                &expansions::MAD_OF_SIGN_EXTENDED,
                &expansions::WIDE_MUL,
            ]),
        ),
    ],
);

// PointerCastLegality, from all.td
#[rustfmt::skip]
static POINTER_CAST_LEGALITY: Table<Step> = Table::new(
    "PointerCastLegality",
    &[
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::Legal)
            .when(&[
                Expr::Op(
                    Operator::Eq,
                    &[
                        Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
                        Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(1)])]),
                    ],
                ),
            ]),
        Row::new(
            Step::Expand(&[
                &expansions::RESIZE_THEN_INT_TO_PTR,
                &expansions::PTR_TO_INT_THEN_RESIZE,
            ]),
        ),
    ],
);

// PreloadedLegality, from all.td
#[rustfmt::skip]
static PRELOADED_LEGALITY: Table<Step> = Table::new(
    "PreloadedLegality",
    &[
        Row::new(
            Step::Expand(&[
                &expansions::READ_KERNARG_SEGMENT,
                &expansions::READ_ARCHITECTED_GROUP_X,
                &expansions::READ_ARCHITECTED_GROUP_Y,
                &expansions::READ_ARCHITECTED_GROUP_Z,
                &expansions::READ_WORK_ITEM_X,
                &expansions::READ_WORK_GROUP_X,
                &expansions::READ_WORK_ITEM_Y,
                &expansions::READ_WORK_GROUP_Y,
                &expansions::READ_WORK_ITEM_Z,
                &expansions::READ_WORK_GROUP_Z,
            ]),
        ),
    ],
);

// PtrAddLegality, from all.td
#[rustfmt::skip]
static PTR_ADD_LEGALITY: Table<Step> = Table::new(
    "PtrAddLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[
                    Test::Type(Ty::pointer(0, 64)),
                    Test::Type(Ty::pointer(1, 64)),
                    Test::Type(Ty::pointer(4, 64)),
                ],
                &[Test::Type(Ty::scalar(64))],
            ]),
        Row::new(Step::Legal)
            .types(&[
                &[Test::Type(Ty::pointer(3, 32)), Test::Type(Ty::pointer(5, 32))],
                &[Test::Type(Ty::scalar(32))],
            ]),
        Row::new(Step::MaxElements(0, 1)),
    ],
);

// SelectLegality, from all.td
#[rustfmt::skip]
static SELECT_LEGALITY: Table<Step> = Table::new(
    "SelectLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[
                    Test::Type(Ty::scalar(32)),
                    Test::Type(Ty::scalar(64)),
                    Test::Type(Ty::pointer(0, 64)),
                    Test::Type(Ty::pointer(1, 64)),
                    Test::Type(Ty::pointer(3, 32)),
                    Test::Type(Ty::pointer(4, 64)),
                    Test::Type(Ty::pointer(5, 32)),
                ],
                &[Test::Type(Ty::scalar(1))],
            ]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(Step::MaxScalar(0, 32)),
    ],
);

// SextInRegLegality, from all.td
#[rustfmt::skip]
static SEXT_IN_REG_LEGALITY: Table<Step> = Table::new(
    "SextInRegLegality",
    &[
        Row::new(Step::Legal).types(&[&[Test::Type(Ty::scalar(32))]]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(Step::Expand(&[&expansions::SEXT_IN_REG_BY_SHIFTS])),
    ],
);

// ShiftLegality, from all.td
#[rustfmt::skip]
static SHIFT_LEGALITY: Table<Step> = Table::new(
    "ShiftLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[Test::Type(Ty::scalar(32)), Test::Type(Ty::scalar(64))],
                &[Test::Type(Ty::scalar(32))],
            ]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(
            Step::Expand(&[
                &expansions::AMOUNT_TO32_G_SHL,
                &expansions::AMOUNT_TO32_G_LSHR,
                &expansions::AMOUNT_TO32_G_ASHR,
            ]),
        )
            .types(&[&[Test::Type(Ty::scalar(32)), Test::Type(Ty::scalar(64))]]),
        Row::new(
            Step::Expand(&[
                &expansions::WIDE_SHL_BY_CONSTANT,
                &expansions::WIDE_SHL_BY_VALUE,
                &expansions::WIDE_L_SHR_BY_CONSTANT,
                &expansions::WIDE_L_SHR_BY_VALUE,
                &expansions::WIDE_A_SHR_BY_CONSTANT,
                &expansions::WIDE_A_SHR_BY_VALUE,
            ]),
        ),
    ],
);

// StoreLegality, from all.td
#[rustfmt::skip]
static STORE_LEGALITY: Table<Step> = Table::new(
    "StoreLegality",
    &[
        Row::new(Step::Legal)
            .types(&[&[Test::Set(&functions::REGISTER_TYPE)]])
            .when(&[Expr::Call(&functions::FITS_ONE_STORE, &[])]),
        Row::new(Step::Expand(&[&expansions::STORE_AS_LIMBS]))
            .types(&[&[Test::Set(&functions::SCALAR)]])
            .when(&[Expr::Call(&functions::FITS_ONE_STORE, &[])]),
        Row::new(
            Step::Expand(&[
                &expansions::STORE_AS_SCALAR,
                &expansions::FIT_STORE,
                &expansions::SPLIT_UNALIGNED_STORE,
                &expansions::SPLIT_STORE,
            ]),
        ),
    ],
);

// TruncLegality, from all.td
#[rustfmt::skip]
static TRUNC_LEGALITY: Table<Step> = Table::new(
    "TruncLegality",
    &[
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::Legal),
    ],
);

// UndefinedLegality, from all.td
#[rustfmt::skip]
static UNDEFINED_LEGALITY: Table<Step> = Table::new(
    "UndefinedLegality",
    &[
        Row::new(Step::Legal)
            .types(&[
                &[
                    Test::Type(Ty::scalar(1)),
                    Test::Type(Ty::scalar(16)),
                    Test::Type(Ty::scalar(32)),
                    Test::Type(Ty::scalar(64)),
                    Test::Type(Ty::vector(2, Ty::scalar(16))),
                    Test::Set(&functions::POINTER),
                ],
            ]),
        Row::new(Step::MaxElements(0, 1)),
        Row::new(Step::RoundUp(0, 32)),
        Row::new(Step::MaxScalar(0, 32)),
    ],
);

// UnmergeLegality, from all.td
#[rustfmt::skip]
static UNMERGE_LEGALITY: Table<Step> = Table::new(
    "UnmergeLegality",
    &[
        Row::new(Step::Legal).types(&[&[Test::Set(&functions::WHOLE_LIMBS)]]),
        Row::new(Step::Expand(&[&expansions::UNPACK_BY_SHIFTS])),
    ],
);
