//! Optimisations of generic instructions.

use tblgen_runtime::Ty;
use tblgen_runtime::rules::Build;
use tblgen_runtime::rules::Expr;
use tblgen_runtime::rules::Operator;
use tblgen_runtime::rules::Pattern;
use tblgen_runtime::rules::Rule;
use tblgen_runtime::rules::RuleSet;
use tblgen_runtime::rules::Test;

use super::features::Feature;
use super::functions;
use super::instructions::Opcode;

/// The combines of the stage `DuringBanks`.
#[rustfmt::skip]
pub static DURING_BANKS: RuleSet = RuleSet::new(&[
    (
        Opcode::COPY.id(),
        &[
            &COPY_OF_VALUE,
        ],
    ),
    (
        Opcode::G_ADD.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_ADD,
        ],
    ),
    (
        Opcode::G_AMDGPU_MAD_U64_U32.id(),
        &[
            &MAD_OF_ZERO,
        ],
    ),
    (
        Opcode::G_AND.id(),
        &[
            &AND_WITH_ONES,
            &REDUNDANT_MASK,
            &ZERO_ABSORBS_G_AND,
        ],
    ),
    (
        Opcode::G_ASHR.id(),
        &[
            &ZERO_STAYS_G_ASHR,
            &ZERO_CHANGES_NOTHING_G_ASHR,
        ],
    ),
    (
        Opcode::G_LSHR.id(),
        &[
            &ZERO_STAYS_G_LSHR,
            &ZERO_CHANGES_NOTHING_G_LSHR,
        ],
    ),
    (
        Opcode::G_MUL.id(),
        &[
            &MUL_BY_ONE,
            &ZERO_ABSORBS_G_MUL,
        ],
    ),
    (
        Opcode::G_OR.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_OR,
        ],
    ),
    (
        Opcode::G_PTR_ADD.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_PTR_ADD,
        ],
    ),
    (
        Opcode::G_SHL.id(),
        &[
            &ZERO_STAYS_G_SHL,
            &ZERO_CHANGES_NOTHING_G_SHL,
        ],
    ),
    (
        Opcode::G_SMULH.id(),
        &[
            &ZERO_ABSORBS_G_SMULH,
        ],
    ),
    (
        Opcode::G_SUB.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_SUB,
        ],
    ),
    (
        Opcode::G_UADDE.id(),
        &[
            &ADD_WITHOUT_CARRY_IN,
        ],
    ),
    (
        Opcode::G_UADDO.id(),
        &[
            &ADD_ZERO_WITH_CARRY_OUT,
        ],
    ),
    (
        Opcode::G_UMULH.id(),
        &[
            &ZERO_ABSORBS_G_UMULH,
        ],
    ),
    (
        Opcode::G_UNMERGE_VALUES.id(),
        &[
            &UNMERGE_OF_CONSTANT,
            &UNMERGE_OF_MERGE,
        ],
    ),
    (
        Opcode::G_XOR.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_XOR,
        ],
    ),
    (
        Opcode::G_ZEXT.id(),
        &[
            &ZERO_EXTENDED_ZERO,
        ],
    ),
]);

/// The combines of the stage `PostLegalizer`.
#[rustfmt::skip]
pub static POST_LEGALIZER: RuleSet = RuleSet::new(&[
    (
        Opcode::COPY.id(),
        &[
            &COPY_OF_VALUE,
        ],
    ),
    (
        Opcode::G_ADD.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_ADD,
        ],
    ),
    (
        Opcode::G_AMDGPU_MAD_U64_U32.id(),
        &[
            &MAD_OF_ZERO,
        ],
    ),
    (
        Opcode::G_AND.id(),
        &[
            &AND_WITH_ONES,
            &REDUNDANT_MASK,
            &ZERO_ABSORBS_G_AND,
        ],
    ),
    (
        Opcode::G_ASHR.id(),
        &[
            &ZERO_STAYS_G_ASHR,
            &ZERO_CHANGES_NOTHING_G_ASHR,
        ],
    ),
    (
        Opcode::G_LSHR.id(),
        &[
            &ZERO_STAYS_G_LSHR,
            &ZERO_CHANGES_NOTHING_G_LSHR,
        ],
    ),
    (
        Opcode::G_MUL.id(),
        &[
            &MUL_BY_ONE,
            &ZERO_ABSORBS_G_MUL,
            &MUL_OF_ZERO_EXTENDED,
            &MUL_OF_SIGN_EXTENDED,
        ],
    ),
    (
        Opcode::G_OR.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_OR,
        ],
    ),
    (
        Opcode::G_PTR_ADD.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_PTR_ADD,
        ],
    ),
    (
        Opcode::G_SHL.id(),
        &[
            &ZERO_STAYS_G_SHL,
            &ZERO_CHANGES_NOTHING_G_SHL,
        ],
    ),
    (
        Opcode::G_SMULH.id(),
        &[
            &ZERO_ABSORBS_G_SMULH,
        ],
    ),
    (
        Opcode::G_SUB.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_SUB,
        ],
    ),
    (
        Opcode::G_UADDE.id(),
        &[
            &ADD_WITHOUT_CARRY_IN,
        ],
    ),
    (
        Opcode::G_UADDO.id(),
        &[
            &ADD_ZERO_WITH_CARRY_OUT,
        ],
    ),
    (
        Opcode::G_UMULH.id(),
        &[
            &ZERO_ABSORBS_G_UMULH,
        ],
    ),
    (
        Opcode::G_XOR.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_XOR,
        ],
    ),
    (
        Opcode::G_ZEXT.id(),
        &[
            &ZERO_EXTENDED_ZERO,
        ],
    ),
]);

/// The combines of the stage `PreLegalizer`.
#[rustfmt::skip]
pub static PRE_LEGALIZER: RuleSet = RuleSet::new(&[
    (
        Opcode::COPY.id(),
        &[
            &COPY_OF_VALUE,
        ],
    ),
    (
        Opcode::G_ADD.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_ADD,
        ],
    ),
    (
        Opcode::G_AMDGPU_MAD_U64_U32.id(),
        &[
            &MAD_OF_ZERO,
        ],
    ),
    (
        Opcode::G_AND.id(),
        &[
            &AND_WITH_ONES,
            &REDUNDANT_MASK,
            &ZERO_ABSORBS_G_AND,
        ],
    ),
    (
        Opcode::G_ASHR.id(),
        &[
            &CONSTANT_AMOUNT_TO32_G_ASHR,
            &ZERO_STAYS_G_ASHR,
            &ZERO_CHANGES_NOTHING_G_ASHR,
        ],
    ),
    (
        Opcode::G_LSHR.id(),
        &[
            &CONSTANT_AMOUNT_TO32_G_LSHR,
            &ZERO_STAYS_G_LSHR,
            &ZERO_CHANGES_NOTHING_G_LSHR,
        ],
    ),
    (
        Opcode::G_MUL.id(),
        &[
            &MUL_BY_ONE,
            &MUL_BY_POWER_OF_TWO,
            &ZERO_ABSORBS_G_MUL,
        ],
    ),
    (
        Opcode::G_OR.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_OR,
        ],
    ),
    (
        Opcode::G_PTR_ADD.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_PTR_ADD,
        ],
    ),
    (
        Opcode::G_SHL.id(),
        &[
            &CONSTANT_AMOUNT_TO32_G_SHL,
            &ZERO_STAYS_G_SHL,
            &ZERO_CHANGES_NOTHING_G_SHL,
        ],
    ),
    (
        Opcode::G_SMULH.id(),
        &[
            &ZERO_ABSORBS_G_SMULH,
        ],
    ),
    (
        Opcode::G_SUB.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_SUB,
        ],
    ),
    (
        Opcode::G_UADDE.id(),
        &[
            &ADD_WITHOUT_CARRY_IN,
        ],
    ),
    (
        Opcode::G_UADDO.id(),
        &[
            &ADD_ZERO_WITH_CARRY_OUT,
        ],
    ),
    (
        Opcode::G_UMULH.id(),
        &[
            &ZERO_ABSORBS_G_UMULH,
        ],
    ),
    (
        Opcode::G_XOR.id(),
        &[
            &ZERO_CHANGES_NOTHING_G_XOR,
        ],
    ),
    (
        Opcode::G_ZEXT.id(),
        &[
            &ZERO_EXTENDED_ZERO,
        ],
    ),
]);

// AddWithoutCarryIn, from combines.td
#[rustfmt::skip]
static ADD_WITHOUT_CARRY_IN: Rule = Rule::new(
    "AddWithoutCarryIn",
    Pattern::Inst(
        Opcode::G_UADDE.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any), Pattern::Int(0)],
    ),
)
    .body(
        Expr::Build(
            &Build::new(Opcode::G_UADDO.id(), &[Expr::Var("a"), Expr::Var("b")])
                .types(&[
                    Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                    Expr::Op(Operator::TypeAt, &[Expr::Int(1)]),
                ]),
        ),
    );

// AddZeroWithCarryOut, from combines.td
#[rustfmt::skip]
static ADD_ZERO_WITH_CARRY_OUT: Rule = Rule::new(
    "AddZeroWithCarryOut",
    Pattern::Inst(Opcode::G_UADDO.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(
        Expr::Op(
            Operator::Values,
            &[
                Expr::Var("a"),
                Expr::Build(
                    &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                        .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(1)])]),
                ),
            ],
        ),
    );

// AndWithOnes, from combines.td
#[rustfmt::skip]
static AND_WITH_ONES: Rule = Rule::new(
    "AndWithOnes",
    Pattern::Inst(Opcode::G_AND.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(-1)]),
)
    .body(Expr::Var("a"));

// ConstantAmountTo32_G_ASHR, from combines.td
#[rustfmt::skip]
static CONSTANT_AMOUNT_TO32_G_ASHR: Rule = Rule::new(
    "ConstantAmountTo32_G_ASHR",
    Pattern::Inst(
        Opcode::G_ASHR.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Bind(
                "old",
                &Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("amount", &Pattern::Any)]),
            ),
        ],
    ),
)
    .when(&[
        Expr::Op(
            Operator::Ne,
            &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")]), Expr::Type(Ty::scalar(32))],
        ),
        Expr::Op(Operator::Gt, &[Expr::Var("amount"), Expr::Int(0)]),
    ])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_ASHR.id(),
                &[
                    Expr::Var("a"),
                    Expr::Build(
                        &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("amount")])
                            .types(&[Expr::Type(Ty::scalar(32))]),
                    ),
                ],
            ),
        ),
    );

// ConstantAmountTo32_G_LSHR, from combines.td
#[rustfmt::skip]
static CONSTANT_AMOUNT_TO32_G_LSHR: Rule = Rule::new(
    "ConstantAmountTo32_G_LSHR",
    Pattern::Inst(
        Opcode::G_LSHR.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Bind(
                "old",
                &Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("amount", &Pattern::Any)]),
            ),
        ],
    ),
)
    .when(&[
        Expr::Op(
            Operator::Ne,
            &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")]), Expr::Type(Ty::scalar(32))],
        ),
        Expr::Op(Operator::Gt, &[Expr::Var("amount"), Expr::Int(0)]),
    ])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_LSHR.id(),
                &[
                    Expr::Var("a"),
                    Expr::Build(
                        &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("amount")])
                            .types(&[Expr::Type(Ty::scalar(32))]),
                    ),
                ],
            ),
        ),
    );

// ConstantAmountTo32_G_SHL, from combines.td
#[rustfmt::skip]
static CONSTANT_AMOUNT_TO32_G_SHL: Rule = Rule::new(
    "ConstantAmountTo32_G_SHL",
    Pattern::Inst(
        Opcode::G_SHL.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Bind(
                "old",
                &Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("amount", &Pattern::Any)]),
            ),
        ],
    ),
)
    .when(&[
        Expr::Op(
            Operator::Ne,
            &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")]), Expr::Type(Ty::scalar(32))],
        ),
        Expr::Op(Operator::Gt, &[Expr::Var("amount"), Expr::Int(0)]),
    ])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_SHL.id(),
                &[
                    Expr::Var("a"),
                    Expr::Build(
                        &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("amount")])
                            .types(&[Expr::Type(Ty::scalar(32))]),
                    ),
                ],
            ),
        ),
    );

// CopyOfValue, from combines.td
#[rustfmt::skip]
static COPY_OF_VALUE: Rule = Rule::new("CopyOfValue", Pattern::Inst(Opcode::COPY.id(), &[Pattern::Bind("a", &Pattern::Any)]))
    .body(Expr::Var("a"));

// MadOfZero, from multiply.td
#[rustfmt::skip]
static MAD_OF_ZERO: Rule = Rule::new(
    "MadOfZero",
    Pattern::Inst(
        Opcode::G_AMDGPU_MAD_U64_U32.id(),
        &[Pattern::Int(0), Pattern::Any, Pattern::Bind("addend", &Pattern::Any)],
    ),
)
    .body(
        Expr::Op(
            Operator::Values,
            &[
                Expr::Var("addend"),
                Expr::Build(
                    &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                        .types(&[Expr::Type(Ty::scalar(1))]),
                ),
            ],
        ),
    );

// MulByOne, from combines.td
#[rustfmt::skip]
static MUL_BY_ONE: Rule = Rule::new(
    "MulByOne",
    Pattern::Inst(Opcode::G_MUL.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(1)]),
)
    .body(Expr::Var("a"));

// MulByPowerOfTwo, from combines.td
#[rustfmt::skip]
static MUL_BY_POWER_OF_TWO: Rule = Rule::new(
    "MulByPowerOfTwo",
    Pattern::Inst(
        Opcode::G_MUL.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("factor", &Pattern::Any)]),
        ],
    ),
)
    .when(&[
        Expr::Op(Operator::Gt, &[Expr::Var("factor"), Expr::Int(1)]),
        Expr::Call(&functions::IS_POWER_OF_TWO, &[Expr::Var("factor")]),
    ])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_SHL.id(),
                &[
                    Expr::Var("a"),
                    Expr::Build(
                        &Build::new(
                            Opcode::G_CONSTANT.id(),
                            &[Expr::Op(Operator::Log2, &[Expr::Var("factor")])],
                        )
                            .types(&[Expr::Type(Ty::scalar(32))]),
                    ),
                ],
            ),
        ),
    );

// MulOfSignExtended, from multiply.td
#[rustfmt::skip]
static MUL_OF_SIGN_EXTENDED: Rule = Rule::new(
    "MulOfSignExtended",
    Pattern::Inst(
        Opcode::G_MUL.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
            Pattern::Bind("b", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
        ],
    ),
)
    .requires(&[Feature::ScalarMulU64.id()])
    .when(&[
        Expr::Op(Operator::SignBits, &[Expr::Var("a"), Expr::Int(33)]),
        Expr::Op(Operator::SignBits, &[Expr::Var("b"), Expr::Int(33)]),
    ])
    .body(
        Expr::Build(
            &Build::new(Opcode::G_AMDGPU_S_MUL_I64_I32.id(), &[Expr::Var("a"), Expr::Var("b")]),
        ),
    );

// MulOfZeroExtended, from multiply.td
#[rustfmt::skip]
static MUL_OF_ZERO_EXTENDED: Rule = Rule::new(
    "MulOfZeroExtended",
    Pattern::Inst(
        Opcode::G_MUL.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
            Pattern::Bind("b", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
        ],
    ),
)
    .requires(&[Feature::ScalarMulU64.id()])
    .when(&[
        Expr::Op(Operator::LeadingZeros, &[Expr::Var("a"), Expr::Int(32)]),
        Expr::Op(Operator::LeadingZeros, &[Expr::Var("b"), Expr::Int(32)]),
    ])
    .body(
        Expr::Build(
            &Build::new(Opcode::G_AMDGPU_S_MUL_U64_U32.id(), &[Expr::Var("a"), Expr::Var("b")]),
        ),
    );

// RedundantMask, from combines.td
#[rustfmt::skip]
static REDUNDANT_MASK: Rule = Rule::new(
    "RedundantMask",
    Pattern::Inst(
        Opcode::G_AND.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("mask", &Pattern::Any)]),
        ],
    ),
)
    .when(&[
        Expr::Op(Operator::Gt, &[Expr::Var("mask"), Expr::Int(0)]),
        Expr::Op(
            Operator::Le,
            &[
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])]),
                Expr::Int(64),
            ],
        ),
        Expr::Call(
            &functions::IS_POWER_OF_TWO,
            &[Expr::Op(Operator::Add, &[Expr::Var("mask"), Expr::Int(1)])],
        ),
        Expr::Op(
            Operator::LeadingZeros,
            &[
                Expr::Var("a"),
                Expr::Op(
                    Operator::Sub,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Op(
                            Operator::Log2,
                            &[Expr::Op(Operator::Add, &[Expr::Var("mask"), Expr::Int(1)])],
                        ),
                    ],
                ),
            ],
        ),
    ])
    .body(Expr::Var("a"));

// UnmergeOfConstant, from combines.td
#[rustfmt::skip]
static UNMERGE_OF_CONSTANT: Rule = Rule::new(
    "UnmergeOfConstant",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(
            Opcode::G_UNMERGE_VALUES.id(),
            &[
                Pattern::Is(
                    Test::Type(Ty::scalar(64)),
                    &Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("c", &Pattern::Any)]),
                ),
            ],
        ),
    ),
)
    .body(
        Expr::Op(
            Operator::Values,
            &[
                Expr::Build(
                    &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("c")])
                        .types(&[Expr::Type(Ty::scalar(32))]),
                ),
                Expr::Build(
                    &Build::new(
                        Opcode::G_CONSTANT.id(),
                        &[
                            Expr::Op(
                                Operator::Div,
                                &[
                                    Expr::Var("c"),
                                    Expr::Op(Operator::Shl, &[Expr::Int(1), Expr::Int(32)]),
                                ],
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(32))]),
                ),
            ],
        ),
    );

// UnmergeOfMerge, from combines.td
#[rustfmt::skip]
static UNMERGE_OF_MERGE: Rule = Rule::new(
    "UnmergeOfMerge",
    Pattern::Inst(
        Opcode::G_UNMERGE_VALUES.id(),
        &[Pattern::Inst(Opcode::G_MERGE_VALUES.id(), &[Pattern::Bind("pieces", &Pattern::Any)])],
    ),
)
    .when(&[
        Expr::Op(
            Operator::Eq,
            &[
                Expr::Op(
                    Operator::TypeOf,
                    &[Expr::Op(Operator::At, &[Expr::Var("pieces"), Expr::Int(0)])],
                ),
                Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
            ],
        ),
    ])
    .body(Expr::Var("pieces"));

// ZeroAbsorbs_G_AND, from combines.td
#[rustfmt::skip]
static ZERO_ABSORBS_G_AND: Rule = Rule::new(
    "ZeroAbsorbs_G_AND",
    Pattern::Inst(Opcode::G_AND.id(), &[Pattern::Bind("zero", &Pattern::Int(0)), Pattern::Any]),
)
    .body(Expr::Var("zero"));

// ZeroAbsorbs_G_MUL, from combines.td
#[rustfmt::skip]
static ZERO_ABSORBS_G_MUL: Rule = Rule::new(
    "ZeroAbsorbs_G_MUL",
    Pattern::Inst(Opcode::G_MUL.id(), &[Pattern::Bind("zero", &Pattern::Int(0)), Pattern::Any]),
)
    .body(Expr::Var("zero"));

// ZeroAbsorbs_G_SMULH, from combines.td
#[rustfmt::skip]
static ZERO_ABSORBS_G_SMULH: Rule = Rule::new(
    "ZeroAbsorbs_G_SMULH",
    Pattern::Inst(Opcode::G_SMULH.id(), &[Pattern::Bind("zero", &Pattern::Int(0)), Pattern::Any]),
)
    .body(Expr::Var("zero"));

// ZeroAbsorbs_G_UMULH, from combines.td
#[rustfmt::skip]
static ZERO_ABSORBS_G_UMULH: Rule = Rule::new(
    "ZeroAbsorbs_G_UMULH",
    Pattern::Inst(Opcode::G_UMULH.id(), &[Pattern::Bind("zero", &Pattern::Int(0)), Pattern::Any]),
)
    .body(Expr::Var("zero"));

// ZeroChangesNothing_G_ADD, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_ADD: Rule = Rule::new(
    "ZeroChangesNothing_G_ADD",
    Pattern::Inst(Opcode::G_ADD.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroChangesNothing_G_ASHR, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_ASHR: Rule = Rule::new(
    "ZeroChangesNothing_G_ASHR",
    Pattern::Inst(Opcode::G_ASHR.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroChangesNothing_G_LSHR, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_LSHR: Rule = Rule::new(
    "ZeroChangesNothing_G_LSHR",
    Pattern::Inst(Opcode::G_LSHR.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroChangesNothing_G_OR, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_OR: Rule = Rule::new(
    "ZeroChangesNothing_G_OR",
    Pattern::Inst(Opcode::G_OR.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroChangesNothing_G_PTR_ADD, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_PTR_ADD: Rule = Rule::new(
    "ZeroChangesNothing_G_PTR_ADD",
    Pattern::Inst(Opcode::G_PTR_ADD.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroChangesNothing_G_SHL, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_SHL: Rule = Rule::new(
    "ZeroChangesNothing_G_SHL",
    Pattern::Inst(Opcode::G_SHL.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroChangesNothing_G_SUB, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_SUB: Rule = Rule::new(
    "ZeroChangesNothing_G_SUB",
    Pattern::Inst(Opcode::G_SUB.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroChangesNothing_G_XOR, from combines.td
#[rustfmt::skip]
static ZERO_CHANGES_NOTHING_G_XOR: Rule = Rule::new(
    "ZeroChangesNothing_G_XOR",
    Pattern::Inst(Opcode::G_XOR.id(), &[Pattern::Bind("a", &Pattern::Any), Pattern::Int(0)]),
)
    .body(Expr::Var("a"));

// ZeroExtendedZero, from combines.td
#[rustfmt::skip]
static ZERO_EXTENDED_ZERO: Rule = Rule::new("ZeroExtendedZero", Pattern::Inst(Opcode::G_ZEXT.id(), &[Pattern::Int(0)]))
    .body(
        Expr::Build(
            &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
        ),
    );

// ZeroStays_G_ASHR, from combines.td
#[rustfmt::skip]
static ZERO_STAYS_G_ASHR: Rule = Rule::new(
    "ZeroStays_G_ASHR",
    Pattern::Inst(Opcode::G_ASHR.id(), &[Pattern::Bind("zero", &Pattern::Int(0)), Pattern::Any]),
)
    .body(Expr::Var("zero"));

// ZeroStays_G_LSHR, from combines.td
#[rustfmt::skip]
static ZERO_STAYS_G_LSHR: Rule = Rule::new(
    "ZeroStays_G_LSHR",
    Pattern::Inst(Opcode::G_LSHR.id(), &[Pattern::Bind("zero", &Pattern::Int(0)), Pattern::Any]),
)
    .body(Expr::Var("zero"));

// ZeroStays_G_SHL, from combines.td
#[rustfmt::skip]
static ZERO_STAYS_G_SHL: Rule = Rule::new(
    "ZeroStays_G_SHL",
    Pattern::Inst(Opcode::G_SHL.id(), &[Pattern::Bind("zero", &Pattern::Int(0)), Pattern::Any]),
)
    .body(Expr::Var("zero"));
