//! The rules that legality steps and bank rules name.

use tblgen_runtime::Ty;
use tblgen_runtime::rules::Build;
use tblgen_runtime::rules::Expr;
use tblgen_runtime::rules::Operator;
use tblgen_runtime::rules::Pattern;
use tblgen_runtime::rules::Rule;
use tblgen_runtime::rules::Test;

use super::features::Feature;
use super::functions;
use super::hooks;
use super::instructions::Opcode;
use super::registers::Reg;

// AmountTo32_G_ASHR, from lowerings.td
#[rustfmt::skip]
pub(super) static AMOUNT_TO32_G_ASHR: Rule = Rule::new(
    "AmountTo32_G_ASHR",
    Pattern::Inst(
        Opcode::G_ASHR.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_ASHR.id(),
                &[
                    Expr::Var("a"),
                    Expr::Call(&functions::ZERO_RESIZE, &[Expr::Var("amount"), Expr::Int(32)]),
                ],
            ),
        ),
    );

// AmountTo32_G_LSHR, from lowerings.td
#[rustfmt::skip]
pub(super) static AMOUNT_TO32_G_LSHR: Rule = Rule::new(
    "AmountTo32_G_LSHR",
    Pattern::Inst(
        Opcode::G_LSHR.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_LSHR.id(),
                &[
                    Expr::Var("a"),
                    Expr::Call(&functions::ZERO_RESIZE, &[Expr::Var("amount"), Expr::Int(32)]),
                ],
            ),
        ),
    );

// AmountTo32_G_SHL, from lowerings.td
#[rustfmt::skip]
pub(super) static AMOUNT_TO32_G_SHL: Rule = Rule::new(
    "AmountTo32_G_SHL",
    Pattern::Inst(
        Opcode::G_SHL.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("amount", &Pattern::Any)],
    ),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_SHL.id(),
                &[
                    Expr::Var("a"),
                    Expr::Call(&functions::ZERO_RESIZE, &[Expr::Var("amount"), Expr::Int(32)]),
                ],
            ),
        ),
    );

// ByHalves_G_ADD, from packed.td
#[rustfmt::skip]
pub(super) static BY_HALVES_G_ADD: Rule = Rule::new(
    "ByHalves_G_ADD",
    Pattern::Inst(
        Opcode::G_ADD.id(),
        &[
            Pattern::Bind(
                "a",
                &Pattern::Is(Test::Type(Ty::vector(2, Ty::scalar(16))), &Pattern::Any),
            ),
            Pattern::Bind("b", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "x",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("a")])
                        .types(&[Expr::Type(Ty::scalar(16))]),
                ),
            ),
            Expr::Let(
                "y",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("b")])
                        .types(&[Expr::Type(Ty::scalar(16))]),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_BUILD_VECTOR.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Int(2),
                            &Expr::Block(&[
                                Expr::Build(
                                    &Build::new(
                                        Opcode::G_ADD.id(),
                                        &[
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("y"), Expr::Var("i")],
                                            ),
                                        ],
                                    ),
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// ByHalves_G_MUL, from packed.td
#[rustfmt::skip]
pub(super) static BY_HALVES_G_MUL: Rule = Rule::new(
    "ByHalves_G_MUL",
    Pattern::Inst(
        Opcode::G_MUL.id(),
        &[
            Pattern::Bind(
                "a",
                &Pattern::Is(Test::Type(Ty::vector(2, Ty::scalar(16))), &Pattern::Any),
            ),
            Pattern::Bind("b", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "x",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("a")])
                        .types(&[Expr::Type(Ty::scalar(16))]),
                ),
            ),
            Expr::Let(
                "y",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("b")])
                        .types(&[Expr::Type(Ty::scalar(16))]),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_BUILD_VECTOR.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Int(2),
                            &Expr::Block(&[
                                Expr::Build(
                                    &Build::new(
                                        Opcode::G_MUL.id(),
                                        &[
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("y"), Expr::Var("i")],
                                            ),
                                        ],
                                    ),
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// ByHalves_G_SUB, from packed.td
#[rustfmt::skip]
pub(super) static BY_HALVES_G_SUB: Rule = Rule::new(
    "ByHalves_G_SUB",
    Pattern::Inst(
        Opcode::G_SUB.id(),
        &[
            Pattern::Bind(
                "a",
                &Pattern::Is(Test::Type(Ty::vector(2, Ty::scalar(16))), &Pattern::Any),
            ),
            Pattern::Bind("b", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "x",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("a")])
                        .types(&[Expr::Type(Ty::scalar(16))]),
                ),
            ),
            Expr::Let(
                "y",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("b")])
                        .types(&[Expr::Type(Ty::scalar(16))]),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_BUILD_VECTOR.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Int(2),
                            &Expr::Block(&[
                                Expr::Build(
                                    &Build::new(
                                        Opcode::G_SUB.id(),
                                        &[
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("y"), Expr::Var("i")],
                                            ),
                                        ],
                                    ),
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// ByLimbs_G_AND, from lowerings.td
#[rustfmt::skip]
pub(super) static BY_LIMBS_G_AND: Rule = Rule::new(
    "ByLimbs_G_AND",
    Pattern::Inst(
        Opcode::G_AND.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("b")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Repeat(
                        "i",
                        &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                        &Expr::Block(&[
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_AND.id(),
                                    &[
                                        Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Var("i")]),
                                        Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Var("i")]),
                                    ],
                                ),
                            ),
                        ]),
                    ),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("a")]),
                ],
            ),
        ]),
    );

// ByLimbs_G_OR, from lowerings.td
#[rustfmt::skip]
pub(super) static BY_LIMBS_G_OR: Rule = Rule::new(
    "ByLimbs_G_OR",
    Pattern::Inst(
        Opcode::G_OR.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("b")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Repeat(
                        "i",
                        &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                        &Expr::Block(&[
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_OR.id(),
                                    &[
                                        Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Var("i")]),
                                        Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Var("i")]),
                                    ],
                                ),
                            ),
                        ]),
                    ),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("a")]),
                ],
            ),
        ]),
    );

// ByLimbs_G_SELECT, from lowerings.td
#[rustfmt::skip]
pub(super) static BY_LIMBS_G_SELECT: Rule = Rule::new(
    "ByLimbs_G_SELECT",
    Pattern::Inst(
        Opcode::G_SELECT.id(),
        &[
            Pattern::Bind("test", &Pattern::Any),
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Bind("b", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("b")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Repeat(
                        "i",
                        &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                        &Expr::Block(&[
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_SELECT.id(),
                                    &[
                                        Expr::Var("test"),
                                        Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Var("i")]),
                                        Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Var("i")]),
                                    ],
                                ),
                            ),
                        ]),
                    ),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("a")]),
                ],
            ),
        ]),
    );

// ByLimbs_G_XOR, from lowerings.td
#[rustfmt::skip]
pub(super) static BY_LIMBS_G_XOR: Rule = Rule::new(
    "ByLimbs_G_XOR",
    Pattern::Inst(
        Opcode::G_XOR.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("b")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Repeat(
                        "i",
                        &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                        &Expr::Block(&[
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_XOR.id(),
                                    &[
                                        Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Var("i")]),
                                        Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Var("i")]),
                                    ],
                                ),
                            ),
                        ]),
                    ),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("a")]),
                ],
            ),
        ]),
    );

// ExtractAtConstant, from lowerings.td
#[rustfmt::skip]
pub(super) static EXTRACT_AT_CONSTANT: Rule = Rule::new(
    "ExtractAtConstant",
    Pattern::Inst(
        Opcode::G_EXTRACT_VECTOR_ELT.id(),
        &[
            Pattern::Bind("vector", &Pattern::Any),
            Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("i", &Pattern::Any)]),
        ],
    ),
)
    .body(
        Expr::Op(
            Operator::Choose,
            &[
                Expr::Call(&functions::IS_IN_RANGE, &[Expr::Var("i"), Expr::Var("vector")]),
                Expr::Op(
                    Operator::At,
                    &[
                        Expr::Build(
                            &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("vector")])
                                .types(&[
                                    Expr::Op(
                                        Operator::ElementOf,
                                        &[Expr::Op(Operator::TypeOf, &[Expr::Var("vector")])],
                                    ),
                                ]),
                        ),
                        Expr::Var("i"),
                    ],
                ),
                Expr::Build(
                    &Build::new(Opcode::G_IMPLICIT_DEF.id(), &[])
                        .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
                ),
            ],
        ),
    );

// FitLoad, from memory.td
#[rustfmt::skip]
pub(super) static FIT_LOAD: Rule = Rule::new(
    "FitLoad",
    Pattern::Bind(
        "old",
        &Pattern::Is(
            Test::Set(&functions::SCALAR),
            &Pattern::Inst(Opcode::G_LOAD.id(), &[Pattern::Bind("address", &Pattern::Any)]),
        ),
    ),
)
    .when(&[Expr::Call(&functions::IS_MISFIT, &[])])
    .body(
        Expr::Call(
            &functions::ANY_RESIZE,
            &[
                Expr::Build(
                    &Build::new(Opcode::G_LOAD.id(), &[Expr::Var("address")])
                        .types(&[
                            Expr::Op(Operator::Scalar, &[Expr::Call(&functions::FITTED_SIZE, &[])]),
                        ])
                        .part(Some(&[Expr::Int(0), Expr::Call(&functions::ACCESS_SIZE, &[])])),
                ),
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")])]),
            ],
        ),
    );

// FitStore, from memory.td
#[rustfmt::skip]
pub(super) static FIT_STORE: Rule = Rule::new(
    "FitStore",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Set(&functions::SCALAR), &Pattern::Any)),
            Pattern::Bind("address", &Pattern::Any),
        ],
    ),
)
    .when(&[Expr::Call(&functions::IS_MISFIT, &[])])
    .body(
        Expr::Block(&[
            Expr::Let(
                "bytes",
                &Expr::Call(
                    &functions::ZERO_RESIZE,
                    &[
                        Expr::Call(
                            &functions::ANY_RESIZE,
                            &[Expr::Var("data"), Expr::Op(Operator::MemSize, &[])],
                        ),
                        Expr::Call(&functions::ACCESS_SIZE, &[]),
                    ],
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_STORE.id(),
                    &[
                        Expr::Call(
                            &functions::ANY_RESIZE,
                            &[Expr::Var("bytes"), Expr::Call(&functions::FITTED_SIZE, &[])],
                        ),
                        Expr::Var("address"),
                    ],
                )
                    .part(Some(&[Expr::Int(0), Expr::Call(&functions::ACCESS_SIZE, &[])])),
            ),
        ]),
    );

// InsertAtConstant, from lowerings.td
#[rustfmt::skip]
pub(super) static INSERT_AT_CONSTANT: Rule = Rule::new(
    "InsertAtConstant",
    Pattern::Inst(
        Opcode::G_INSERT_VECTOR_ELT.id(),
        &[
            Pattern::Bind("vector", &Pattern::Any),
            Pattern::Bind("element", &Pattern::Any),
            Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("i", &Pattern::Any)]),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "old",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("vector")])
                        .types(&[Expr::Op(Operator::TypeOf, &[Expr::Var("element")])]),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_BUILD_VECTOR.id(),
                    &[
                        Expr::Repeat(
                            "j",
                            &Expr::Op(Operator::Length, &[Expr::Var("old")]),
                            &Expr::Block(&[
                                Expr::Op(
                                    Operator::Choose,
                                    &[
                                        Expr::Op(Operator::Eq, &[Expr::Var("i"), Expr::Var("j")]),
                                        Expr::Var("element"),
                                        Expr::Op(Operator::At, &[Expr::Var("old"), Expr::Var("j")]),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// LaneMaskOfUniform, from values.td
#[rustfmt::skip]
pub(super) static LANE_MASK_OF_UNIFORM: Rule = Rule::new(
    "LaneMaskOfUniform",
    Pattern::Is(
        Test::Type(Ty::scalar(1)),
        &Pattern::Inst(Opcode::COPY.id(), &[Pattern::Bind("a", &Pattern::Any)]),
    ),
)
    .body(Expr::Build(&Build::new(Opcode::V_CMP_NE_U32_e64.id(), &[Expr::Int(0), Expr::Var("a")])));

// LoadAsLimbs, from memory.td
#[rustfmt::skip]
pub(super) static LOAD_AS_LIMBS: Rule = Rule::new(
    "LoadAsLimbs",
    Pattern::Inst(Opcode::G_LOAD.id(), &[Pattern::Bind("address", &Pattern::Any)]),
)
    .body(
        Expr::Call(
            &functions::LOAD_PART,
            &[Expr::Var("address"), Expr::Int(0), Expr::Op(Operator::MemSize, &[])],
        ),
    );

// LoadAsScalar, from memory.td
#[rustfmt::skip]
pub(super) static LOAD_AS_SCALAR: Rule = Rule::new(
    "LoadAsScalar",
    Pattern::Bind(
        "old",
        &Pattern::Inst(Opcode::G_LOAD.id(), &[Pattern::Bind("address", &Pattern::Any)]),
    ),
)
    .when(&[
        Expr::Op(
            Operator::Not,
            &[
                Expr::Is(
                    Test::Set(&functions::SCALAR),
                    &Expr::Op(Operator::TypeOf, &[Expr::Var("old")]),
                ),
            ],
        ),
        Expr::Op(
            Operator::Eq,
            &[
                Expr::Op(Operator::MemSize, &[]),
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")])]),
            ],
        ),
    ])
    .body(
        Expr::Call(
            &functions::FROM_SCALAR,
            &[
                Expr::Build(
                    &Build::new(Opcode::G_LOAD.id(), &[Expr::Var("address")])
                        .types(&[
                            Expr::Op(
                                Operator::Scalar,
                                &[
                                    Expr::Op(
                                        Operator::SizeOf,
                                        &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")])],
                                    ),
                                ],
                            ),
                        ])
                        .part(Some(&[Expr::Int(0), Expr::Op(Operator::MemSize, &[])])),
                ),
                Expr::Op(Operator::TypeOf, &[Expr::Var("old")]),
            ],
        ),
    );

// LoadThenSignExtend, from memory.td
#[rustfmt::skip]
pub(super) static LOAD_THEN_SIGN_EXTEND: Rule = Rule::new(
    "LoadThenSignExtend",
    Pattern::Bind(
        "old",
        &Pattern::Inst(Opcode::G_SEXTLOAD.id(), &[Pattern::Bind("address", &Pattern::Any)]),
    ),
)
    .body(
        Expr::Call(
            &functions::SIGN_RESIZE,
            &[
                Expr::Build(
                    &Build::new(Opcode::G_LOAD.id(), &[Expr::Var("address")])
                        .types(&[Expr::Op(Operator::Scalar, &[Expr::Op(Operator::MemSize, &[])])]),
                ),
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")])]),
            ],
        ),
    );

// LoadThenZeroExtend, from memory.td
#[rustfmt::skip]
pub(super) static LOAD_THEN_ZERO_EXTEND: Rule = Rule::new(
    "LoadThenZeroExtend",
    Pattern::Bind(
        "old",
        &Pattern::Inst(Opcode::G_ZEXTLOAD.id(), &[Pattern::Bind("address", &Pattern::Any)]),
    ),
)
    .body(
        Expr::Call(
            &functions::ZERO_RESIZE,
            &[
                Expr::Build(
                    &Build::new(Opcode::G_LOAD.id(), &[Expr::Var("address")])
                        .types(&[Expr::Op(Operator::Scalar, &[Expr::Op(Operator::MemSize, &[])])]),
                ),
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")])]),
            ],
        ),
    );

// MadOfSignExtended, from multiply.td
#[rustfmt::skip]
pub(super) static MAD_OF_SIGN_EXTENDED: Rule = Rule::new(
    "MadOfSignExtended",
    Pattern::Inst(
        Opcode::G_MUL.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
            Pattern::Bind("b", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
        ],
    ),
)
    .when(&[
        Expr::Op(Operator::SignBits, &[Expr::Var("a"), Expr::Int(33)]),
        Expr::Op(Operator::SignBits, &[Expr::Var("b"), Expr::Int(33)]),
    ])
    .body(
        Expr::Op(
            Operator::At,
            &[
                Expr::Build(
                    &Build::new(
                        Opcode::G_AMDGPU_MAD_I64_I32.id(),
                        &[
                            Expr::Call(&functions::LOW, &[Expr::Var("a")]),
                            Expr::Call(&functions::LOW, &[Expr::Var("b")]),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                                    .types(&[Expr::Type(Ty::scalar(64))]),
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(64)), Expr::Type(Ty::scalar(1))]),
                ),
                Expr::Int(0),
            ],
        ),
    );

// MadOfSignedMul, from multiply.td
#[rustfmt::skip]
pub(super) static MAD_OF_SIGNED_MUL: Rule = Rule::new(
    "MadOfSignedMul",
    Pattern::Inst(
        Opcode::G_AMDGPU_S_MUL_I64_I32.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
            Pattern::Bind("b", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
        ],
    ),
)
    .body(
        Expr::Op(
            Operator::At,
            &[
                Expr::Build(
                    &Build::new(
                        Opcode::G_AMDGPU_MAD_I64_I32.id(),
                        &[
                            Expr::Call(&functions::LOW, &[Expr::Var("a")]),
                            Expr::Call(&functions::LOW, &[Expr::Var("b")]),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                                    .types(&[Expr::Type(Ty::scalar(64))]),
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(64)), Expr::Type(Ty::scalar(1))]),
                ),
                Expr::Int(0),
            ],
        ),
    );

// MadOfUnsignedMul, from multiply.td
#[rustfmt::skip]
pub(super) static MAD_OF_UNSIGNED_MUL: Rule = Rule::new(
    "MadOfUnsignedMul",
    Pattern::Inst(
        Opcode::G_AMDGPU_S_MUL_U64_U32.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
            Pattern::Bind("b", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
        ],
    ),
)
    .body(
        Expr::Op(
            Operator::At,
            &[
                Expr::Build(
                    &Build::new(
                        Opcode::G_AMDGPU_MAD_U64_U32.id(),
                        &[
                            Expr::Call(&functions::LOW, &[Expr::Var("a")]),
                            Expr::Call(&functions::LOW, &[Expr::Var("b")]),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                                    .types(&[Expr::Type(Ty::scalar(64))]),
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(64)), Expr::Type(Ty::scalar(1))]),
                ),
                Expr::Int(0),
            ],
        ),
    );

// MadOfZeroExtended, from multiply.td
#[rustfmt::skip]
pub(super) static MAD_OF_ZERO_EXTENDED: Rule = Rule::new(
    "MadOfZeroExtended",
    Pattern::Inst(
        Opcode::G_MUL.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
            Pattern::Bind("b", &Pattern::Is(Test::Type(Ty::scalar(64)), &Pattern::Any)),
        ],
    ),
)
    .when(&[
        Expr::Op(Operator::LeadingZeros, &[Expr::Var("a"), Expr::Int(32)]),
        Expr::Op(Operator::LeadingZeros, &[Expr::Var("b"), Expr::Int(32)]),
    ])
    .body(
        Expr::Op(
            Operator::At,
            &[
                Expr::Build(
                    &Build::new(
                        Opcode::G_AMDGPU_MAD_U64_U32.id(),
                        &[
                            Expr::Call(&functions::LOW, &[Expr::Var("a")]),
                            Expr::Call(&functions::LOW, &[Expr::Var("b")]),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                                    .types(&[Expr::Type(Ty::scalar(64))]),
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(64)), Expr::Type(Ty::scalar(1))]),
                ),
                Expr::Int(0),
            ],
        ),
    );

// Pack_G_BUILD_VECTOR, from lowerings.td
#[rustfmt::skip]
pub(super) static PACK_G_BUILD_VECTOR: Rule = Rule::new(
    "Pack_G_BUILD_VECTOR",
    Pattern::Inst(Opcode::G_BUILD_VECTOR.id(), &[Pattern::Bind("pieces", &Pattern::Any)]),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "size",
                &Expr::Call(
                    &functions::ROUND_UP,
                    &[
                        Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "packed",
                &Expr::Call(
                    &functions::ZERO_RESIZE,
                    &[
                        Expr::Call(
                            &functions::AS_SCALAR,
                            &[Expr::Op(Operator::At, &[Expr::Var("pieces"), Expr::Int(0)])],
                        ),
                        Expr::Var("size"),
                    ],
                ),
            ),
            Expr::Repeat(
                "before",
                &Expr::Op(
                    Operator::Sub,
                    &[Expr::Op(Operator::Length, &[Expr::Var("pieces")]), Expr::Int(1)],
                ),
                &Expr::Block(&[
                    Expr::Let("i", &Expr::Op(Operator::Add, &[Expr::Var("before"), Expr::Int(1)])),
                    Expr::Let(
                        "piece",
                        &Expr::Call(
                            &functions::ZERO_RESIZE,
                            &[
                                Expr::Call(
                                    &functions::AS_SCALAR,
                                    &[
                                        Expr::Op(
                                            Operator::At,
                                            &[Expr::Var("pieces"), Expr::Var("i")],
                                        ),
                                    ],
                                ),
                                Expr::Var("size"),
                            ],
                        ),
                    ),
                    Expr::Assign(
                        "packed",
                        &Expr::Build(
                            &Build::new(
                                Opcode::G_OR.id(),
                                &[
                                    Expr::Var("packed"),
                                    Expr::Build(
                                        &Build::new(
                                            Opcode::G_SHL.id(),
                                            &[
                                                Expr::Var("piece"),
                                                Expr::Build(
                                                    &Build::new(
                                                        Opcode::G_CONSTANT.id(),
                                                        &[
                                                            Expr::Op(
                                                                Operator::Mul,
                                                                &[
                                                                    Expr::Var("i"),
                                                                    Expr::Op(
                                                                        Operator::SizeOf,
                                                                        &[
                                                                            Expr::Op(
                                                                                Operator::TypeAt,
                                                                                &[Expr::Int(1)],
                                                                            ),
                                                                        ],
                                                                    ),
                                                                ],
                                                            ),
                                                        ],
                                                    )
                                                        .types(&[Expr::Type(Ty::scalar(32))]),
                                                ),
                                            ],
                                        ),
                                    ),
                                ],
                            ),
                        ),
                    ),
                ]),
            ),
            Expr::Call(
                &functions::FROM_SCALAR,
                &[
                    Expr::Call(
                        &functions::ANY_RESIZE,
                        &[
                            Expr::Var("packed"),
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                            ),
                        ],
                    ),
                    Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                ],
            ),
        ]),
    );

// Pack_G_CONCAT_VECTORS, from lowerings.td
#[rustfmt::skip]
pub(super) static PACK_G_CONCAT_VECTORS: Rule = Rule::new(
    "Pack_G_CONCAT_VECTORS",
    Pattern::Inst(Opcode::G_CONCAT_VECTORS.id(), &[Pattern::Bind("pieces", &Pattern::Any)]),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "size",
                &Expr::Call(
                    &functions::ROUND_UP,
                    &[
                        Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "packed",
                &Expr::Call(
                    &functions::ZERO_RESIZE,
                    &[
                        Expr::Call(
                            &functions::AS_SCALAR,
                            &[Expr::Op(Operator::At, &[Expr::Var("pieces"), Expr::Int(0)])],
                        ),
                        Expr::Var("size"),
                    ],
                ),
            ),
            Expr::Repeat(
                "before",
                &Expr::Op(
                    Operator::Sub,
                    &[Expr::Op(Operator::Length, &[Expr::Var("pieces")]), Expr::Int(1)],
                ),
                &Expr::Block(&[
                    Expr::Let("i", &Expr::Op(Operator::Add, &[Expr::Var("before"), Expr::Int(1)])),
                    Expr::Let(
                        "piece",
                        &Expr::Call(
                            &functions::ZERO_RESIZE,
                            &[
                                Expr::Call(
                                    &functions::AS_SCALAR,
                                    &[
                                        Expr::Op(
                                            Operator::At,
                                            &[Expr::Var("pieces"), Expr::Var("i")],
                                        ),
                                    ],
                                ),
                                Expr::Var("size"),
                            ],
                        ),
                    ),
                    Expr::Assign(
                        "packed",
                        &Expr::Build(
                            &Build::new(
                                Opcode::G_OR.id(),
                                &[
                                    Expr::Var("packed"),
                                    Expr::Build(
                                        &Build::new(
                                            Opcode::G_SHL.id(),
                                            &[
                                                Expr::Var("piece"),
                                                Expr::Build(
                                                    &Build::new(
                                                        Opcode::G_CONSTANT.id(),
                                                        &[
                                                            Expr::Op(
                                                                Operator::Mul,
                                                                &[
                                                                    Expr::Var("i"),
                                                                    Expr::Op(
                                                                        Operator::SizeOf,
                                                                        &[
                                                                            Expr::Op(
                                                                                Operator::TypeAt,
                                                                                &[Expr::Int(1)],
                                                                            ),
                                                                        ],
                                                                    ),
                                                                ],
                                                            ),
                                                        ],
                                                    )
                                                        .types(&[Expr::Type(Ty::scalar(32))]),
                                                ),
                                            ],
                                        ),
                                    ),
                                ],
                            ),
                        ),
                    ),
                ]),
            ),
            Expr::Call(
                &functions::FROM_SCALAR,
                &[
                    Expr::Call(
                        &functions::ANY_RESIZE,
                        &[
                            Expr::Var("packed"),
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                            ),
                        ],
                    ),
                    Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                ],
            ),
        ]),
    );

// Pack_G_MERGE_VALUES, from lowerings.td
#[rustfmt::skip]
pub(super) static PACK_G_MERGE_VALUES: Rule = Rule::new(
    "Pack_G_MERGE_VALUES",
    Pattern::Inst(Opcode::G_MERGE_VALUES.id(), &[Pattern::Bind("pieces", &Pattern::Any)]),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "size",
                &Expr::Call(
                    &functions::ROUND_UP,
                    &[
                        Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "packed",
                &Expr::Call(
                    &functions::ZERO_RESIZE,
                    &[
                        Expr::Call(
                            &functions::AS_SCALAR,
                            &[Expr::Op(Operator::At, &[Expr::Var("pieces"), Expr::Int(0)])],
                        ),
                        Expr::Var("size"),
                    ],
                ),
            ),
            Expr::Repeat(
                "before",
                &Expr::Op(
                    Operator::Sub,
                    &[Expr::Op(Operator::Length, &[Expr::Var("pieces")]), Expr::Int(1)],
                ),
                &Expr::Block(&[
                    Expr::Let("i", &Expr::Op(Operator::Add, &[Expr::Var("before"), Expr::Int(1)])),
                    Expr::Let(
                        "piece",
                        &Expr::Call(
                            &functions::ZERO_RESIZE,
                            &[
                                Expr::Call(
                                    &functions::AS_SCALAR,
                                    &[
                                        Expr::Op(
                                            Operator::At,
                                            &[Expr::Var("pieces"), Expr::Var("i")],
                                        ),
                                    ],
                                ),
                                Expr::Var("size"),
                            ],
                        ),
                    ),
                    Expr::Assign(
                        "packed",
                        &Expr::Build(
                            &Build::new(
                                Opcode::G_OR.id(),
                                &[
                                    Expr::Var("packed"),
                                    Expr::Build(
                                        &Build::new(
                                            Opcode::G_SHL.id(),
                                            &[
                                                Expr::Var("piece"),
                                                Expr::Build(
                                                    &Build::new(
                                                        Opcode::G_CONSTANT.id(),
                                                        &[
                                                            Expr::Op(
                                                                Operator::Mul,
                                                                &[
                                                                    Expr::Var("i"),
                                                                    Expr::Op(
                                                                        Operator::SizeOf,
                                                                        &[
                                                                            Expr::Op(
                                                                                Operator::TypeAt,
                                                                                &[Expr::Int(1)],
                                                                            ),
                                                                        ],
                                                                    ),
                                                                ],
                                                            ),
                                                        ],
                                                    )
                                                        .types(&[Expr::Type(Ty::scalar(32))]),
                                                ),
                                            ],
                                        ),
                                    ),
                                ],
                            ),
                        ),
                    ),
                ]),
            ),
            Expr::Call(
                &functions::FROM_SCALAR,
                &[
                    Expr::Call(
                        &functions::ANY_RESIZE,
                        &[
                            Expr::Var("packed"),
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                            ),
                        ],
                    ),
                    Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                ],
            ),
        ]),
    );

// PtrToIntThenResize, from lowerings.td
#[rustfmt::skip]
pub(super) static PTR_TO_INT_THEN_RESIZE: Rule = Rule::new(
    "PtrToIntThenResize",
    Pattern::Inst(Opcode::G_PTRTOINT.id(), &[Pattern::Bind("a", &Pattern::Any)]),
)
    .body(
        Expr::Call(
            &functions::ZERO_RESIZE,
            &[
                Expr::Call(&functions::AS_SCALAR, &[Expr::Var("a")]),
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ],
        ),
    );

// ReadArchitectedGroupX, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_ARCHITECTED_GROUP_X: Rule = Rule::new(
    "ReadArchitectedGroupX",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workgroup_id_x.id(), &[]),
    ),
)
    .requires(&[Feature::ArchitectedSgprs.id()])
    .body(Expr::Call(&functions::FIELD, &[Expr::Register(Reg::TTMP9.id()), Expr::Int(4294967295)]));

// ReadArchitectedGroupY, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_ARCHITECTED_GROUP_Y: Rule = Rule::new(
    "ReadArchitectedGroupY",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workgroup_id_y.id(), &[]),
    ),
)
    .requires(&[Feature::ArchitectedSgprs.id()])
    .body(Expr::Call(&functions::FIELD, &[Expr::Register(Reg::TTMP7.id()), Expr::Int(65535)]));

// ReadArchitectedGroupZ, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_ARCHITECTED_GROUP_Z: Rule = Rule::new(
    "ReadArchitectedGroupZ",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workgroup_id_z.id(), &[]),
    ),
)
    .requires(&[Feature::ArchitectedSgprs.id()])
    .body(Expr::Call(&functions::FIELD, &[Expr::Register(Reg::TTMP7.id()), Expr::Int(4294901760)]));

// ReadKernargSegment, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_KERNARG_SEGMENT: Rule = Rule::new(
    "ReadKernargSegment",
    Pattern::Is(
        Test::Type(Ty::pointer(4, 64)),
        &Pattern::Inst(Opcode::int_amdgcn_kernarg_segment_ptr.id(), &[]),
    ),
)
    .body(
        Expr::Hook(
            hooks::LIVE_IN,
            &[
                Expr::Hook(hooks::ARGUMENT_REGISTER, &[Expr::Text("kernargSegmentPtr")]),
                Expr::Type(Ty::pointer(4, 64)),
            ],
        ),
    );

// ReadWorkGroupX, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_WORK_GROUP_X: Rule = Rule::new(
    "ReadWorkGroupX",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workgroup_id_x.id(), &[]),
    ),
)
    .body(
        Expr::Call(
            &functions::FIELD,
            &[
                Expr::Hook(hooks::ARGUMENT_REGISTER, &[Expr::Text("workGroupIDX")]),
                Expr::Hook(hooks::ARGUMENT_MASK, &[Expr::Text("workGroupIDX")]),
            ],
        ),
    );

// ReadWorkGroupY, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_WORK_GROUP_Y: Rule = Rule::new(
    "ReadWorkGroupY",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workgroup_id_y.id(), &[]),
    ),
)
    .body(
        Expr::Call(
            &functions::FIELD,
            &[
                Expr::Hook(hooks::ARGUMENT_REGISTER, &[Expr::Text("workGroupIDY")]),
                Expr::Hook(hooks::ARGUMENT_MASK, &[Expr::Text("workGroupIDY")]),
            ],
        ),
    );

// ReadWorkGroupZ, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_WORK_GROUP_Z: Rule = Rule::new(
    "ReadWorkGroupZ",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workgroup_id_z.id(), &[]),
    ),
)
    .body(
        Expr::Call(
            &functions::FIELD,
            &[
                Expr::Hook(hooks::ARGUMENT_REGISTER, &[Expr::Text("workGroupIDZ")]),
                Expr::Hook(hooks::ARGUMENT_MASK, &[Expr::Text("workGroupIDZ")]),
            ],
        ),
    );

// ReadWorkItemX, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_WORK_ITEM_X: Rule = Rule::new(
    "ReadWorkItemX",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workitem_id_x.id(), &[]),
    ),
)
    .body(
        Expr::Call(
            &functions::FIELD,
            &[
                Expr::Hook(hooks::ARGUMENT_REGISTER, &[Expr::Text("workItemIDX")]),
                Expr::Hook(hooks::ARGUMENT_MASK, &[Expr::Text("workItemIDX")]),
            ],
        ),
    );

// ReadWorkItemY, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_WORK_ITEM_Y: Rule = Rule::new(
    "ReadWorkItemY",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workitem_id_y.id(), &[]),
    ),
)
    .body(
        Expr::Call(
            &functions::FIELD,
            &[
                Expr::Hook(hooks::ARGUMENT_REGISTER, &[Expr::Text("workItemIDY")]),
                Expr::Hook(hooks::ARGUMENT_MASK, &[Expr::Text("workItemIDY")]),
            ],
        ),
    );

// ReadWorkItemZ, from preloaded.td
#[rustfmt::skip]
pub(super) static READ_WORK_ITEM_Z: Rule = Rule::new(
    "ReadWorkItemZ",
    Pattern::Is(
        Test::Type(Ty::scalar(32)),
        &Pattern::Inst(Opcode::int_amdgcn_workitem_id_z.id(), &[]),
    ),
)
    .body(
        Expr::Call(
            &functions::FIELD,
            &[
                Expr::Hook(hooks::ARGUMENT_REGISTER, &[Expr::Text("workItemIDZ")]),
                Expr::Hook(hooks::ARGUMENT_MASK, &[Expr::Text("workItemIDZ")]),
            ],
        ),
    );

// ResizeThenIntToPtr, from lowerings.td
#[rustfmt::skip]
pub(super) static RESIZE_THEN_INT_TO_PTR: Rule = Rule::new(
    "ResizeThenIntToPtr",
    Pattern::Inst(Opcode::G_INTTOPTR.id(), &[Pattern::Bind("a", &Pattern::Any)]),
)
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_INTTOPTR.id(),
                &[
                    Expr::Call(
                        &functions::ZERO_RESIZE,
                        &[
                            Expr::Var("a"),
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                            ),
                        ],
                    ),
                ],
            )
                .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
        ),
    );

// SMulHByWidening, from lowerings.td
#[rustfmt::skip]
pub(super) static S_MUL_H_BY_WIDENING: Rule = Rule::new(
    "SMulHByWidening",
    Pattern::Inst(
        Opcode::G_SMULH.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "size",
                &Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])]),
            ),
            Expr::Let(
                "product",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_MUL.id(),
                        &[
                            Expr::Call(
                                &functions::SIGN_RESIZE,
                                &[
                                    Expr::Var("a"),
                                    Expr::Op(Operator::Mul, &[Expr::Var("size"), Expr::Int(2)]),
                                ],
                            ),
                            Expr::Call(
                                &functions::SIGN_RESIZE,
                                &[
                                    Expr::Var("b"),
                                    Expr::Op(Operator::Mul, &[Expr::Var("size"), Expr::Int(2)]),
                                ],
                            ),
                        ],
                    ),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_TRUNC.id(),
                    &[
                        Expr::Build(
                            &Build::new(
                                Opcode::G_LSHR.id(),
                                &[
                                    Expr::Var("product"),
                                    Expr::Build(
                                        &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("size")])
                                            .types(&[Expr::Type(Ty::scalar(32))]),
                                    ),
                                ],
                            ),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// ScalarSignedMad, from multiply.td
#[rustfmt::skip]
pub(super) static SCALAR_SIGNED_MAD: Rule = Rule::new(
    "ScalarSignedMad",
    Pattern::Inst(
        Opcode::G_AMDGPU_MAD_I64_I32.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Bind("b", &Pattern::Any),
            Pattern::Bind("addend", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "high",
                &Expr::Build(&Build::new(Opcode::G_SMULH.id(), &[Expr::Var("a"), Expr::Var("b")])),
            ),
            Expr::Unpack(
                &["sum", "carry"],
                &Expr::Call(
                    &functions::PRODUCT_PLUS,
                    &[
                        Expr::Build(
                            &Build::new(Opcode::G_MUL.id(), &[Expr::Var("a"), Expr::Var("b")]),
                        ),
                        Expr::Var("high"),
                        Expr::Var("addend"),
                    ],
                ),
            ),
            Expr::Let(
                "signs",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_TRUNC.id(),
                        &[
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_LSHR.id(),
                                    &[
                                        Expr::Build(
                                            &Build::new(
                                                Opcode::G_XOR.id(),
                                                &[
                                                    Expr::Var("high"),
                                                    Expr::Call(
                                                        &functions::HIGH,
                                                        &[Expr::Var("addend")],
                                                    ),
                                                ],
                                            ),
                                        ),
                                        Expr::Build(
                                            &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(31)])
                                                .types(&[Expr::Type(Ty::scalar(32))]),
                                        ),
                                    ],
                                ),
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(1))]),
                ),
            ),
            Expr::Op(
                Operator::Values,
                &[
                    Expr::Var("sum"),
                    Expr::Build(
                        &Build::new(Opcode::G_XOR.id(), &[Expr::Var("signs"), Expr::Var("carry")]),
                    ),
                ],
            ),
        ]),
    );

// ScalarUnsignedMad, from multiply.td
#[rustfmt::skip]
pub(super) static SCALAR_UNSIGNED_MAD: Rule = Rule::new(
    "ScalarUnsignedMad",
    Pattern::Inst(
        Opcode::G_AMDGPU_MAD_U64_U32.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Bind("b", &Pattern::Any),
            Pattern::Bind("addend", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Call(
            &functions::PRODUCT_PLUS,
            &[
                Expr::Build(&Build::new(Opcode::G_MUL.id(), &[Expr::Var("a"), Expr::Var("b")])),
                Expr::Build(&Build::new(Opcode::G_UMULH.id(), &[Expr::Var("a"), Expr::Var("b")])),
                Expr::Var("addend"),
            ],
        ),
    );

// SextInRegByShifts, from lowerings.td
#[rustfmt::skip]
pub(super) static SEXT_IN_REG_BY_SHIFTS: Rule = Rule::new(
    "SextInRegByShifts",
    Pattern::Inst(
        Opcode::G_SEXT_INREG.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("size", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "amount",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_CONSTANT.id(),
                        &[
                            Expr::Op(
                                Operator::Sub,
                                &[
                                    Expr::Op(
                                        Operator::SizeOf,
                                        &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                                    ),
                                    Expr::Var("size"),
                                ],
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(32))]),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_ASHR.id(),
                    &[
                        Expr::Build(
                            &Build::new(Opcode::G_SHL.id(), &[Expr::Var("a"), Expr::Var("amount")]),
                        ),
                        Expr::Var("amount"),
                    ],
                ),
            ),
        ]),
    );

// ShuffleByElements, from lowerings.td
#[rustfmt::skip]
pub(super) static SHUFFLE_BY_ELEMENTS: Rule = Rule::new(
    "ShuffleByElements",
    Pattern::Inst(
        Opcode::G_SHUFFLE_VECTOR.id(),
        &[
            Pattern::Bind("a", &Pattern::Any),
            Pattern::Bind("b", &Pattern::Any),
            Pattern::Bind("mask", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "element",
                &Expr::Op(Operator::ElementOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])]),
            ),
            Expr::Let(
                "all",
                &Expr::Op(
                    Operator::Values,
                    &[
                        Expr::Build(
                            &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("a")])
                                .types(&[Expr::Var("element")]),
                        ),
                        Expr::Build(
                            &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("b")])
                                .types(&[Expr::Var("element")]),
                        ),
                    ],
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_BUILD_VECTOR.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(
                                Operator::CountOf,
                                &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                            ),
                            &Expr::Block(&[
                                Expr::Let(
                                    "from",
                                    &Expr::Op(Operator::At, &[Expr::Var("mask"), Expr::Var("i")]),
                                ),
                                Expr::Op(
                                    Operator::Choose,
                                    &[
                                        Expr::Op(Operator::Lt, &[Expr::Var("from"), Expr::Int(0)]),
                                        Expr::Build(
                                            &Build::new(Opcode::G_IMPLICIT_DEF.id(), &[])
                                                .types(&[Expr::Var("element")]),
                                        ),
                                        Expr::Op(
                                            Operator::At,
                                            &[Expr::Var("all"), Expr::Var("from")],
                                        ),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// SplitLoad, from memory.td
#[rustfmt::skip]
pub(super) static SPLIT_LOAD: Rule = Rule::new(
    "SplitLoad",
    Pattern::Bind(
        "old",
        &Pattern::Inst(Opcode::G_LOAD.id(), &[Pattern::Bind("address", &Pattern::Any)]),
    ),
)
    .when(&[
        Expr::Op(
            Operator::Eq,
            &[
                Expr::Op(Operator::MemSize, &[]),
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("old")])]),
            ],
        ),
    ])
    .body(
        Expr::Block(&[
            Expr::Let("split", &Expr::Call(&functions::FIRST_SIZE, &[])),
            Expr::Let(
                "first",
                &Expr::Call(
                    &functions::LOAD_PART,
                    &[Expr::Var("address"), Expr::Int(0), Expr::Var("split")],
                ),
            ),
            Expr::Let(
                "second",
                &Expr::Call(
                    &functions::LOAD_PART,
                    &[
                        Expr::Var("address"),
                        Expr::Var("split"),
                        Expr::Op(
                            Operator::Sub,
                            &[Expr::Op(Operator::MemSize, &[]), Expr::Var("split")],
                        ),
                    ],
                ),
            ),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Op(
                        Operator::Choose,
                        &[
                            Expr::Is(
                                Test::Set(&functions::WHOLE_LIMBS),
                                &Expr::Op(Operator::TypeOf, &[Expr::Var("first")]),
                            ),
                            Expr::Op(
                                Operator::Values,
                                &[
                                    Expr::Call(&functions::LIMBS, &[Expr::Var("first")]),
                                    Expr::Call(&functions::LIMBS, &[Expr::Var("second")]),
                                ],
                            ),
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_OR.id(),
                                    &[
                                        Expr::Call(
                                            &functions::ZERO_RESIZE,
                                            &[Expr::Var("first"), Expr::Int(32)],
                                        ),
                                        Expr::Build(
                                            &Build::new(
                                                Opcode::G_SHL.id(),
                                                &[
                                                    Expr::Call(
                                                        &functions::LOW,
                                                        &[Expr::Var("second")],
                                                    ),
                                                    Expr::Build(
                                                        &Build::new(
                                                            Opcode::G_CONSTANT.id(),
                                                            &[Expr::Var("split")],
                                                        )
                                                            .types(&[Expr::Type(Ty::scalar(32))]),
                                                    ),
                                                ],
                                            ),
                                        ),
                                    ],
                                ),
                            ),
                        ],
                    ),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("old")]),
                ],
            ),
        ]),
    );

// SplitStore, from memory.td
#[rustfmt::skip]
pub(super) static SPLIT_STORE: Rule = Rule::new(
    "SplitStore",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Set(&functions::SCALAR), &Pattern::Any)),
            Pattern::Bind("address", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("split", &Expr::Call(&functions::FIRST_SIZE, &[])),
            Expr::Call(
                &functions::STORE_PART,
                &[
                    Expr::Call(&functions::ANY_RESIZE, &[Expr::Var("data"), Expr::Var("split")]),
                    Expr::Var("address"),
                    Expr::Int(0),
                ],
            ),
            Expr::Let(
                "rest",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_LSHR.id(),
                        &[
                            Expr::Call(
                                &functions::ANY_RESIZE,
                                &[
                                    Expr::Var("data"),
                                    Expr::Call(
                                        &functions::ROUND_UP,
                                        &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)],
                                    ),
                                ],
                            ),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("split")])
                                    .types(&[Expr::Type(Ty::scalar(32))]),
                            ),
                        ],
                    ),
                ),
            ),
            Expr::Call(
                &functions::STORE_PART,
                &[
                    Expr::Call(
                        &functions::ANY_RESIZE,
                        &[
                            Expr::Var("rest"),
                            Expr::Op(
                                Operator::Sub,
                                &[Expr::Op(Operator::MemSize, &[]), Expr::Var("split")],
                            ),
                        ],
                    ),
                    Expr::Var("address"),
                    Expr::Var("split"),
                ],
            ),
        ]),
    );

// SplitUnalignedLoad, from memory.td
#[rustfmt::skip]
pub(super) static SPLIT_UNALIGNED_LOAD: Rule = Rule::new(
    "SplitUnalignedLoad",
    Pattern::Is(
        Test::Set(&functions::SCALAR),
        &Pattern::Inst(Opcode::G_LOAD.id(), &[Pattern::Bind("address", &Pattern::Any)]),
    ),
)
    .when(&[Expr::Op(Operator::Not, &[Expr::Call(&functions::ALIGNED, &[])])])
    .body(
        Expr::Block(&[
            Expr::Let("size", &Expr::Call(&functions::ALIGNED_PIECE, &[])),
            Expr::Build(
                &Build::new(
                    Opcode::G_MERGE_VALUES.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(
                                Operator::Div,
                                &[Expr::Op(Operator::MemSize, &[]), Expr::Var("size")],
                            ),
                            &Expr::Block(&[
                                Expr::Call(
                                    &functions::LOAD_PART,
                                    &[
                                        Expr::Var("address"),
                                        Expr::Op(
                                            Operator::Mul,
                                            &[Expr::Var("i"), Expr::Var("size")],
                                        ),
                                        Expr::Var("size"),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// SplitUnalignedStore, from memory.td
#[rustfmt::skip]
pub(super) static SPLIT_UNALIGNED_STORE: Rule = Rule::new(
    "SplitUnalignedStore",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[
            Pattern::Bind("data", &Pattern::Is(Test::Set(&functions::SCALAR), &Pattern::Any)),
            Pattern::Bind("address", &Pattern::Any),
        ],
    ),
)
    .when(&[Expr::Op(Operator::Not, &[Expr::Call(&functions::ALIGNED, &[])])])
    .body(
        Expr::Block(&[
            Expr::Let("size", &Expr::Call(&functions::ALIGNED_PIECE, &[])),
            Expr::Let(
                "pieces",
                &Expr::Build(
                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("data")])
                        .types(&[Expr::Op(Operator::Scalar, &[Expr::Var("size")])]),
                ),
            ),
            Expr::Repeat(
                "i",
                &Expr::Op(Operator::Length, &[Expr::Var("pieces")]),
                &Expr::Block(&[
                    Expr::Call(
                        &functions::STORE_PART,
                        &[
                            Expr::Op(Operator::At, &[Expr::Var("pieces"), Expr::Var("i")]),
                            Expr::Var("address"),
                            Expr::Op(Operator::Mul, &[Expr::Var("i"), Expr::Var("size")]),
                        ],
                    ),
                ]),
            ),
        ]),
    );

// StoreAsLimbs, from memory.td
#[rustfmt::skip]
pub(super) static STORE_AS_LIMBS: Rule = Rule::new(
    "StoreAsLimbs",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[Pattern::Bind("data", &Pattern::Any), Pattern::Bind("address", &Pattern::Any)],
    ),
)
    .body(
        Expr::Call(
            &functions::STORE_PART,
            &[Expr::Var("data"), Expr::Var("address"), Expr::Int(0)],
        ),
    );

// StoreAsScalar, from memory.td
#[rustfmt::skip]
pub(super) static STORE_AS_SCALAR: Rule = Rule::new(
    "StoreAsScalar",
    Pattern::Inst(
        Opcode::G_STORE.id(),
        &[Pattern::Bind("data", &Pattern::Any), Pattern::Bind("address", &Pattern::Any)],
    ),
)
    .when(&[
        Expr::Op(
            Operator::Not,
            &[
                Expr::Is(
                    Test::Set(&functions::SCALAR),
                    &Expr::Op(Operator::TypeOf, &[Expr::Var("data")]),
                ),
            ],
        ),
        Expr::Op(
            Operator::Eq,
            &[
                Expr::Op(Operator::MemSize, &[]),
                Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("data")])]),
            ],
        ),
    ])
    .body(
        Expr::Build(
            &Build::new(
                Opcode::G_STORE.id(),
                &[Expr::Call(&functions::AS_SCALAR, &[Expr::Var("data")]), Expr::Var("address")],
            )
                .part(Some(&[Expr::Int(0), Expr::Op(Operator::MemSize, &[])])),
        ),
    );

// TruncLowLimb, from bits.td
#[rustfmt::skip]
pub(super) static TRUNC_LOW_LIMB: Rule = Rule::new("TruncLowLimb", Pattern::Inst(Opcode::G_TRUNC.id(), &[Pattern::Bind("a", &Pattern::Any)]))
    .body(
        Expr::Build(
            &Build::new(Opcode::G_TRUNC.id(), &[Expr::Call(&functions::LOW, &[Expr::Var("a")])])
                .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
        ),
    );

// UMulHByWidening, from lowerings.td
#[rustfmt::skip]
pub(super) static U_MUL_H_BY_WIDENING: Rule = Rule::new(
    "UMulHByWidening",
    Pattern::Inst(
        Opcode::G_UMULH.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "size",
                &Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])]),
            ),
            Expr::Let(
                "product",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_MUL.id(),
                        &[
                            Expr::Call(
                                &functions::ZERO_RESIZE,
                                &[
                                    Expr::Var("a"),
                                    Expr::Op(Operator::Mul, &[Expr::Var("size"), Expr::Int(2)]),
                                ],
                            ),
                            Expr::Call(
                                &functions::ZERO_RESIZE,
                                &[
                                    Expr::Var("b"),
                                    Expr::Op(Operator::Mul, &[Expr::Var("size"), Expr::Int(2)]),
                                ],
                            ),
                        ],
                    ),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_TRUNC.id(),
                    &[
                        Expr::Build(
                            &Build::new(
                                Opcode::G_LSHR.id(),
                                &[
                                    Expr::Var("product"),
                                    Expr::Build(
                                        &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Var("size")])
                                            .types(&[Expr::Type(Ty::scalar(32))]),
                                    ),
                                ],
                            ),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// UnpackByShifts, from lowerings.td
#[rustfmt::skip]
pub(super) static UNPACK_BY_SHIFTS: Rule = Rule::new(
    "UnpackByShifts",
    Pattern::Inst(Opcode::G_UNMERGE_VALUES.id(), &[Pattern::Bind("a", &Pattern::Any)]),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "size",
                &Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("fill", &Expr::Call(&functions::UNDEFINED_FILL, &[Expr::Var("x")])),
            Expr::Repeat(
                "i",
                &Expr::Op(
                    Operator::Div,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Var("size"),
                    ],
                ),
                &Expr::Block(&[
                    Expr::Call(
                        &functions::FROM_LIMBS,
                        &[
                            Expr::Repeat(
                                "j",
                                &Expr::Call(
                                    &functions::LIMB_COUNT,
                                    &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                                ),
                                &Expr::Block(&[
                                    Expr::Let(
                                        "position",
                                        &Expr::Op(
                                            Operator::Add,
                                            &[
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("i"), Expr::Var("size")],
                                                ),
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("j"), Expr::Int(32)],
                                                ),
                                            ],
                                        ),
                                    ),
                                    Expr::Op(
                                        Operator::Choose,
                                        &[
                                            Expr::Op(
                                                Operator::Le,
                                                &[
                                                    Expr::Op(
                                                        Operator::Add,
                                                        &[
                                                            Expr::Op(
                                                                Operator::Rem,
                                                                &[
                                                                    Expr::Var("position"),
                                                                    Expr::Int(32),
                                                                ],
                                                            ),
                                                            Expr::Var("size"),
                                                        ],
                                                    ),
                                                    Expr::Int(32),
                                                ],
                                            ),
                                            Expr::Build(
                                                &Build::new(
                                                    Opcode::G_LSHR.id(),
                                                    &[
                                                        Expr::Op(
                                                            Operator::At,
                                                            &[
                                                                Expr::Var("x"),
                                                                Expr::Op(
                                                                    Operator::Div,
                                                                    &[
                                                                        Expr::Var("position"),
                                                                        Expr::Int(32),
                                                                    ],
                                                                ),
                                                            ],
                                                        ),
                                                        Expr::Build(
                                                            &Build::new(
                                                                Opcode::G_CONSTANT.id(),
                                                                &[
                                                                    Expr::Op(
                                                                        Operator::Rem,
                                                                        &[
                                                                            Expr::Var("position"),
                                                                            Expr::Int(32),
                                                                        ],
                                                                    ),
                                                                ],
                                                            )
                                                                .types(&[
                                                                    Expr::Type(Ty::scalar(32)),
                                                                ]),
                                                        ),
                                                    ],
                                                ),
                                            ),
                                            Expr::Call(
                                                &functions::BITS_AT,
                                                &[
                                                    Expr::Var("x"),
                                                    Expr::Var("fill"),
                                                    Expr::Var("position"),
                                                ],
                                            ),
                                        ],
                                    ),
                                ]),
                            ),
                            Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                        ],
                    ),
                ]),
            ),
        ]),
    );

// WideAShrByConstant, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_A_SHR_BY_CONSTANT: Rule = Rule::new(
    "WideAShrByConstant",
    Pattern::Inst(
        Opcode::G_ASHR.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::WHOLE_LIMBS), &Pattern::Any)),
            Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("amount", &Pattern::Any)]),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("fill", &Expr::Call(&functions::SIGN_FILL, &[Expr::Var("x")])),
            Expr::Build(
                &Build::new(
                    Opcode::G_MERGE_VALUES.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Call(
                                    &functions::BITS_AT,
                                    &[
                                        Expr::Var("x"),
                                        Expr::Var("fill"),
                                        Expr::Op(
                                            Operator::Add,
                                            &[
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("i"), Expr::Int(32)],
                                                ),
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("amount"), Expr::Int(1)],
                                                ),
                                            ],
                                        ),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// WideAShrByValue, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_A_SHR_BY_VALUE: Rule = Rule::new(
    "WideAShrByValue",
    Pattern::Inst(
        Opcode::G_ASHR.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::WHOLE_LIMBS), &Pattern::Any)),
            Pattern::Bind("amount", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("fill", &Expr::Call(&functions::SIGN_FILL, &[Expr::Var("x")])),
            Expr::Let(
                "by",
                &Expr::Call(&functions::ZERO_RESIZE, &[Expr::Var("amount"), Expr::Int(32)]),
            ),
            Expr::Repeat(
                "bit",
                &Expr::Op(
                    Operator::Log2,
                    &[
                        Expr::Op(
                            Operator::Sub,
                            &[
                                Expr::Op(
                                    Operator::Mul,
                                    &[Expr::Op(Operator::Length, &[Expr::Var("x")]), Expr::Int(2)],
                                ),
                                Expr::Int(1),
                            ],
                        ),
                    ],
                ),
                &Expr::Block(&[
                    Expr::Let(
                        "moves",
                        &Expr::Build(
                            &Build::new(
                                Opcode::G_TRUNC.id(),
                                &[
                                    Expr::Build(
                                        &Build::new(
                                            Opcode::G_LSHR.id(),
                                            &[
                                                Expr::Var("by"),
                                                Expr::Build(
                                                    &Build::new(
                                                        Opcode::G_CONSTANT.id(),
                                                        &[
                                                            Expr::Op(
                                                                Operator::Add,
                                                                &[Expr::Var("bit"), Expr::Int(5)],
                                                            ),
                                                        ],
                                                    )
                                                        .types(&[Expr::Type(Ty::scalar(32))]),
                                                ),
                                            ],
                                        ),
                                    ),
                                ],
                            )
                                .types(&[Expr::Type(Ty::scalar(1))]),
                        ),
                    ),
                    Expr::Assign(
                        "x",
                        &Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Build(
                                    &Build::new(
                                        Opcode::G_SELECT.id(),
                                        &[
                                            Expr::Var("moves"),
                                            Expr::Call(
                                                &functions::LIMB_AT,
                                                &[
                                                    Expr::Var("x"),
                                                    Expr::Var("fill"),
                                                    Expr::Op(
                                                        Operator::Add,
                                                        &[
                                                            Expr::Var("i"),
                                                            Expr::Op(
                                                                Operator::Shl,
                                                                &[Expr::Int(1), Expr::Var("bit")],
                                                            ),
                                                        ],
                                                    ),
                                                ],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                        ],
                                    ),
                                ),
                            ]),
                        ),
                    ),
                ]),
            ),
            Expr::Let(
                "rest",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_AND.id(),
                        &[
                            Expr::Var("by"),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(31)])
                                    .types(&[Expr::Type(Ty::scalar(32))]),
                            ),
                        ],
                    ),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_MERGE_VALUES.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Let(
                                    "neighbour",
                                    &Expr::Call(
                                        &functions::LIMB_AT,
                                        &[
                                            Expr::Var("x"),
                                            Expr::Var("fill"),
                                            Expr::Op(
                                                Operator::Add,
                                                &[Expr::Var("i"), Expr::Int(1)],
                                            ),
                                        ],
                                    ),
                                ),
                                Expr::Call(
                                    &functions::LOW,
                                    &[
                                        Expr::Build(
                                            &Build::new(
                                                Opcode::G_LSHR.id(),
                                                &[
                                                    Expr::Call(
                                                        &functions::PAIR,
                                                        &[
                                                            Expr::Op(
                                                                Operator::At,
                                                                &[Expr::Var("x"), Expr::Var("i")],
                                                            ),
                                                            Expr::Var("neighbour"),
                                                        ],
                                                    ),
                                                    Expr::Var("rest"),
                                                ],
                                            ),
                                        ),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// WideAdd, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_ADD: Rule = Rule::new(
    "WideAdd",
    Pattern::Inst(
        Opcode::G_ADD.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("b")])),
            Expr::Unpack(
                &["lowest", "carry"],
                &Expr::Build(
                    &Build::new(
                        Opcode::G_UADDO.id(),
                        &[
                            Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Int(0)]),
                            Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Int(0)]),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(32)), Expr::Type(Ty::scalar(1))]),
                ),
            ),
            Expr::Let(
                "others",
                &Expr::Repeat(
                    "i",
                    &Expr::Op(
                        Operator::Sub,
                        &[Expr::Op(Operator::Length, &[Expr::Var("x")]), Expr::Int(1)],
                    ),
                    &Expr::Block(&[
                        Expr::Unpack(
                            &["limb", "out"],
                            &Expr::Build(
                                &Build::new(
                                    Opcode::G_UADDE.id(),
                                    &[
                                        Expr::Op(
                                            Operator::At,
                                            &[
                                                Expr::Var("x"),
                                                Expr::Op(
                                                    Operator::Add,
                                                    &[Expr::Var("i"), Expr::Int(1)],
                                                ),
                                            ],
                                        ),
                                        Expr::Op(
                                            Operator::At,
                                            &[
                                                Expr::Var("y"),
                                                Expr::Op(
                                                    Operator::Add,
                                                    &[Expr::Var("i"), Expr::Int(1)],
                                                ),
                                            ],
                                        ),
                                        Expr::Var("carry"),
                                    ],
                                ),
                            ),
                        ),
                        Expr::Assign("carry", &Expr::Var("out")),
                        Expr::Var("limb"),
                    ]),
                ),
            ),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Op(Operator::Values, &[Expr::Var("lowest"), Expr::Var("others")]),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("a")]),
                ],
            ),
        ]),
    );

// WideAnyExt, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_ANY_EXT: Rule = Rule::new(
    "WideAnyExt",
    Pattern::Inst(
        Opcode::G_ANYEXT.id(),
        &[Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::SCALAR), &Pattern::Any))],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "whole",
                &Expr::Op(
                    Operator::Div,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "rest",
                &Expr::Op(
                    Operator::Rem,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "limbs",
                &Expr::Op(
                    Operator::Choose,
                    &[
                        Expr::Op(Operator::Eq, &[Expr::Var("whole"), Expr::Int(0)]),
                        Expr::Call(&functions::ANY_RESIZE, &[Expr::Var("a"), Expr::Int(32)]),
                        Expr::Block(&[
                            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
                            Expr::Repeat(
                                "i",
                                &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                                &Expr::Block(&[
                                    Expr::Op(
                                        Operator::Choose,
                                        &[
                                            Expr::Op(
                                                Operator::Lt,
                                                &[Expr::Var("i"), Expr::Var("whole")],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                            Expr::Call(
                                                &functions::ANY_RESIZE,
                                                &[
                                                    Expr::Call(
                                                        &functions::ANY_RESIZE,
                                                        &[
                                                            Expr::Op(
                                                                Operator::At,
                                                                &[Expr::Var("x"), Expr::Var("i")],
                                                            ),
                                                            Expr::Var("rest"),
                                                        ],
                                                    ),
                                                    Expr::Int(32),
                                                ],
                                            ),
                                        ],
                                    ),
                                ]),
                            ),
                        ]),
                    ],
                ),
            ),
            Expr::Let("fill", &Expr::Call(&functions::UNDEFINED_FILL, &[Expr::Var("limbs")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Repeat(
                        "i",
                        &Expr::Call(
                            &functions::LIMB_COUNT,
                            &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                        ),
                        &Expr::Block(&[
                            Expr::Call(
                                &functions::LIMB_AT,
                                &[Expr::Var("limbs"), Expr::Var("fill"), Expr::Var("i")],
                            ),
                        ]),
                    ),
                    Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                ],
            ),
        ]),
    );

// WideLShrByConstant, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_L_SHR_BY_CONSTANT: Rule = Rule::new(
    "WideLShrByConstant",
    Pattern::Inst(
        Opcode::G_LSHR.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::WHOLE_LIMBS), &Pattern::Any)),
            Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("amount", &Pattern::Any)]),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("fill", &Expr::Call(&functions::ZERO_FILL, &[Expr::Var("x")])),
            Expr::Build(
                &Build::new(
                    Opcode::G_MERGE_VALUES.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Call(
                                    &functions::BITS_AT,
                                    &[
                                        Expr::Var("x"),
                                        Expr::Var("fill"),
                                        Expr::Op(
                                            Operator::Add,
                                            &[
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("i"), Expr::Int(32)],
                                                ),
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("amount"), Expr::Int(1)],
                                                ),
                                            ],
                                        ),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// WideLShrByValue, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_L_SHR_BY_VALUE: Rule = Rule::new(
    "WideLShrByValue",
    Pattern::Inst(
        Opcode::G_LSHR.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::WHOLE_LIMBS), &Pattern::Any)),
            Pattern::Bind("amount", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("fill", &Expr::Call(&functions::ZERO_FILL, &[Expr::Var("x")])),
            Expr::Let(
                "by",
                &Expr::Call(&functions::ZERO_RESIZE, &[Expr::Var("amount"), Expr::Int(32)]),
            ),
            Expr::Repeat(
                "bit",
                &Expr::Op(
                    Operator::Log2,
                    &[
                        Expr::Op(
                            Operator::Sub,
                            &[
                                Expr::Op(
                                    Operator::Mul,
                                    &[Expr::Op(Operator::Length, &[Expr::Var("x")]), Expr::Int(2)],
                                ),
                                Expr::Int(1),
                            ],
                        ),
                    ],
                ),
                &Expr::Block(&[
                    Expr::Let(
                        "moves",
                        &Expr::Build(
                            &Build::new(
                                Opcode::G_TRUNC.id(),
                                &[
                                    Expr::Build(
                                        &Build::new(
                                            Opcode::G_LSHR.id(),
                                            &[
                                                Expr::Var("by"),
                                                Expr::Build(
                                                    &Build::new(
                                                        Opcode::G_CONSTANT.id(),
                                                        &[
                                                            Expr::Op(
                                                                Operator::Add,
                                                                &[Expr::Var("bit"), Expr::Int(5)],
                                                            ),
                                                        ],
                                                    )
                                                        .types(&[Expr::Type(Ty::scalar(32))]),
                                                ),
                                            ],
                                        ),
                                    ),
                                ],
                            )
                                .types(&[Expr::Type(Ty::scalar(1))]),
                        ),
                    ),
                    Expr::Assign(
                        "x",
                        &Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Build(
                                    &Build::new(
                                        Opcode::G_SELECT.id(),
                                        &[
                                            Expr::Var("moves"),
                                            Expr::Call(
                                                &functions::LIMB_AT,
                                                &[
                                                    Expr::Var("x"),
                                                    Expr::Var("fill"),
                                                    Expr::Op(
                                                        Operator::Add,
                                                        &[
                                                            Expr::Var("i"),
                                                            Expr::Op(
                                                                Operator::Shl,
                                                                &[Expr::Int(1), Expr::Var("bit")],
                                                            ),
                                                        ],
                                                    ),
                                                ],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                        ],
                                    ),
                                ),
                            ]),
                        ),
                    ),
                ]),
            ),
            Expr::Let(
                "rest",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_AND.id(),
                        &[
                            Expr::Var("by"),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(31)])
                                    .types(&[Expr::Type(Ty::scalar(32))]),
                            ),
                        ],
                    ),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_MERGE_VALUES.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Let(
                                    "neighbour",
                                    &Expr::Call(
                                        &functions::LIMB_AT,
                                        &[
                                            Expr::Var("x"),
                                            Expr::Var("fill"),
                                            Expr::Op(
                                                Operator::Add,
                                                &[Expr::Var("i"), Expr::Int(1)],
                                            ),
                                        ],
                                    ),
                                ),
                                Expr::Call(
                                    &functions::LOW,
                                    &[
                                        Expr::Build(
                                            &Build::new(
                                                Opcode::G_LSHR.id(),
                                                &[
                                                    Expr::Call(
                                                        &functions::PAIR,
                                                        &[
                                                            Expr::Op(
                                                                Operator::At,
                                                                &[Expr::Var("x"), Expr::Var("i")],
                                                            ),
                                                            Expr::Var("neighbour"),
                                                        ],
                                                    ),
                                                    Expr::Var("rest"),
                                                ],
                                            ),
                                        ),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// WideMul, from multiply.td
#[rustfmt::skip]
pub(super) static WIDE_MUL: Rule = Rule::new(
    "WideMul",
    Pattern::Inst(
        Opcode::G_MUL.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::WHOLE_LIMBS), &Pattern::Any)),
            Pattern::Bind("b", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("b")])),
            Expr::Let(
                "last",
                &Expr::Op(
                    Operator::Sub,
                    &[Expr::Op(Operator::Length, &[Expr::Var("x")]), Expr::Int(1)],
                ),
            ),
            Expr::Let(
                "sum",
                &Expr::Build(
                    &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                        .types(&[Expr::Type(Ty::scalar(64))]),
                ),
            ),
            Expr::Let(
                "lower",
                &Expr::Repeat(
                    "k",
                    &Expr::Var("last"),
                    &Expr::Block(&[
                        Expr::Let(
                            "carries",
                            &Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                                    .types(&[Expr::Type(Ty::scalar(32))]),
                            ),
                        ),
                        Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Add, &[Expr::Var("k"), Expr::Int(1)]),
                            &Expr::Block(&[
                                Expr::Unpack(
                                    &["next", "carry"],
                                    &Expr::Build(
                                        &Build::new(
                                            Opcode::G_AMDGPU_MAD_U64_U32.id(),
                                            &[
                                                Expr::Op(
                                                    Operator::At,
                                                    &[Expr::Var("x"), Expr::Var("i")],
                                                ),
                                                Expr::Op(
                                                    Operator::At,
                                                    &[
                                                        Expr::Var("y"),
                                                        Expr::Op(
                                                            Operator::Sub,
                                                            &[Expr::Var("k"), Expr::Var("i")],
                                                        ),
                                                    ],
                                                ),
                                                Expr::Var("sum"),
                                            ],
                                        )
                                            .types(&[
                                                Expr::Type(Ty::scalar(64)),
                                                Expr::Type(Ty::scalar(1)),
                                            ]),
                                    ),
                                ),
                                Expr::Assign("sum", &Expr::Var("next")),
                                Expr::Assign(
                                    "carries",
                                    &Expr::Op(
                                        Operator::Choose,
                                        &[
                                            Expr::Op(
                                                Operator::And,
                                                &[
                                                    Expr::Op(
                                                        Operator::Gt,
                                                        &[Expr::Var("k"), Expr::Int(0)],
                                                    ),
                                                    Expr::Op(
                                                        Operator::Lt,
                                                        &[
                                                            Expr::Op(
                                                                Operator::Add,
                                                                &[Expr::Var("k"), Expr::Int(1)],
                                                            ),
                                                            Expr::Var("last"),
                                                        ],
                                                    ),
                                                ],
                                            ),
                                            Expr::Build(
                                                &Build::new(
                                                    Opcode::G_ADD.id(),
                                                    &[
                                                        Expr::Var("carries"),
                                                        Expr::Build(
                                                            &Build::new(
                                                                Opcode::G_ZEXT.id(),
                                                                &[Expr::Var("carry")],
                                                            )
                                                                .types(&[
                                                                    Expr::Type(Ty::scalar(32)),
                                                                ]),
                                                        ),
                                                    ],
                                                ),
                                            ),
                                            Expr::Var("carries"),
                                        ],
                                    ),
                                ),
                            ]),
                        ),
                        Expr::Unpack(
                            &["limb", "rest"],
                            &Expr::Call(&functions::LIMBS, &[Expr::Var("sum")]),
                        ),
                        Expr::Assign(
                            "sum",
                            &Expr::Call(
                                &functions::PAIR,
                                &[Expr::Var("rest"), Expr::Var("carries")],
                            ),
                        ),
                        Expr::Var("limb"),
                    ]),
                ),
            ),
            Expr::Let("top", &Expr::Call(&functions::LOW, &[Expr::Var("sum")])),
            Expr::Repeat(
                "i",
                &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                &Expr::Block(&[
                    Expr::Assign(
                        "top",
                        &Expr::Build(
                            &Build::new(
                                Opcode::G_ADD.id(),
                                &[
                                    Expr::Var("top"),
                                    Expr::Build(
                                        &Build::new(
                                            Opcode::G_MUL.id(),
                                            &[
                                                Expr::Op(
                                                    Operator::At,
                                                    &[Expr::Var("x"), Expr::Var("i")],
                                                ),
                                                Expr::Op(
                                                    Operator::At,
                                                    &[
                                                        Expr::Var("y"),
                                                        Expr::Op(
                                                            Operator::Sub,
                                                            &[Expr::Var("last"), Expr::Var("i")],
                                                        ),
                                                    ],
                                                ),
                                            ],
                                        ),
                                    ),
                                ],
                            ),
                        ),
                    ),
                ]),
            ),
            Expr::Build(
                &Build::new(Opcode::G_MERGE_VALUES.id(), &[Expr::Var("lower"), Expr::Var("top")])
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// WideMulI24, from multiply.td
#[rustfmt::skip]
pub(super) static WIDE_MUL_I24: Rule = Rule::new(
    "WideMulI24",
    Pattern::Is(
        Test::Type(Ty::scalar(64)),
        &Pattern::Inst(
            Opcode::int_amdgcn_mul_i24.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .body(
        Expr::Call(
            &functions::PAIR,
            &[
                Expr::Build(
                    &Build::new(Opcode::int_amdgcn_mul_i24.id(), &[Expr::Var("a"), Expr::Var("b")])
                        .types(&[Expr::Type(Ty::scalar(32))]),
                ),
                Expr::Build(
                    &Build::new(
                        Opcode::int_amdgcn_mulhi_i24.id(),
                        &[Expr::Var("a"), Expr::Var("b")],
                    ),
                ),
            ],
        ),
    );

// WideMulU24, from multiply.td
#[rustfmt::skip]
pub(super) static WIDE_MUL_U24: Rule = Rule::new(
    "WideMulU24",
    Pattern::Is(
        Test::Type(Ty::scalar(64)),
        &Pattern::Inst(
            Opcode::int_amdgcn_mul_u24.id(),
            &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
        ),
    ),
)
    .body(
        Expr::Call(
            &functions::PAIR,
            &[
                Expr::Build(
                    &Build::new(Opcode::int_amdgcn_mul_u24.id(), &[Expr::Var("a"), Expr::Var("b")])
                        .types(&[Expr::Type(Ty::scalar(32))]),
                ),
                Expr::Build(
                    &Build::new(
                        Opcode::int_amdgcn_mulhi_u24.id(),
                        &[Expr::Var("a"), Expr::Var("b")],
                    ),
                ),
            ],
        ),
    );

// WideSExt, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_S_EXT: Rule = Rule::new(
    "WideSExt",
    Pattern::Inst(
        Opcode::G_SEXT.id(),
        &[Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::SCALAR), &Pattern::Any))],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "whole",
                &Expr::Op(
                    Operator::Div,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "rest",
                &Expr::Op(
                    Operator::Rem,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "limbs",
                &Expr::Op(
                    Operator::Choose,
                    &[
                        Expr::Op(Operator::Eq, &[Expr::Var("whole"), Expr::Int(0)]),
                        Expr::Call(&functions::SIGN_RESIZE, &[Expr::Var("a"), Expr::Int(32)]),
                        Expr::Block(&[
                            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
                            Expr::Repeat(
                                "i",
                                &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                                &Expr::Block(&[
                                    Expr::Op(
                                        Operator::Choose,
                                        &[
                                            Expr::Op(
                                                Operator::Lt,
                                                &[Expr::Var("i"), Expr::Var("whole")],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                            Expr::Call(
                                                &functions::SIGN_RESIZE,
                                                &[
                                                    Expr::Call(
                                                        &functions::ANY_RESIZE,
                                                        &[
                                                            Expr::Op(
                                                                Operator::At,
                                                                &[Expr::Var("x"), Expr::Var("i")],
                                                            ),
                                                            Expr::Var("rest"),
                                                        ],
                                                    ),
                                                    Expr::Int(32),
                                                ],
                                            ),
                                        ],
                                    ),
                                ]),
                            ),
                        ]),
                    ],
                ),
            ),
            Expr::Let("fill", &Expr::Call(&functions::SIGN_FILL, &[Expr::Var("limbs")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Repeat(
                        "i",
                        &Expr::Call(
                            &functions::LIMB_COUNT,
                            &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                        ),
                        &Expr::Block(&[
                            Expr::Call(
                                &functions::LIMB_AT,
                                &[Expr::Var("limbs"), Expr::Var("fill"), Expr::Var("i")],
                            ),
                        ]),
                    ),
                    Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                ],
            ),
        ]),
    );

// WideShlByConstant, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_SHL_BY_CONSTANT: Rule = Rule::new(
    "WideShlByConstant",
    Pattern::Inst(
        Opcode::G_SHL.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::WHOLE_LIMBS), &Pattern::Any)),
            Pattern::Inst(Opcode::G_CONSTANT.id(), &[Pattern::Bind("amount", &Pattern::Any)]),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("fill", &Expr::Call(&functions::ZERO_FILL, &[Expr::Var("x")])),
            Expr::Build(
                &Build::new(
                    Opcode::G_MERGE_VALUES.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Call(
                                    &functions::BITS_AT,
                                    &[
                                        Expr::Var("x"),
                                        Expr::Var("fill"),
                                        Expr::Op(
                                            Operator::Add,
                                            &[
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("i"), Expr::Int(32)],
                                                ),
                                                Expr::Op(
                                                    Operator::Mul,
                                                    &[Expr::Var("amount"), Expr::Int(-1)],
                                                ),
                                            ],
                                        ),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// WideShlByValue, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_SHL_BY_VALUE: Rule = Rule::new(
    "WideShlByValue",
    Pattern::Inst(
        Opcode::G_SHL.id(),
        &[
            Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::WHOLE_LIMBS), &Pattern::Any)),
            Pattern::Bind("amount", &Pattern::Any),
        ],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("fill", &Expr::Call(&functions::ZERO_FILL, &[Expr::Var("x")])),
            Expr::Let(
                "by",
                &Expr::Call(&functions::ZERO_RESIZE, &[Expr::Var("amount"), Expr::Int(32)]),
            ),
            Expr::Repeat(
                "bit",
                &Expr::Op(
                    Operator::Log2,
                    &[
                        Expr::Op(
                            Operator::Sub,
                            &[
                                Expr::Op(
                                    Operator::Mul,
                                    &[Expr::Op(Operator::Length, &[Expr::Var("x")]), Expr::Int(2)],
                                ),
                                Expr::Int(1),
                            ],
                        ),
                    ],
                ),
                &Expr::Block(&[
                    Expr::Let(
                        "moves",
                        &Expr::Build(
                            &Build::new(
                                Opcode::G_TRUNC.id(),
                                &[
                                    Expr::Build(
                                        &Build::new(
                                            Opcode::G_LSHR.id(),
                                            &[
                                                Expr::Var("by"),
                                                Expr::Build(
                                                    &Build::new(
                                                        Opcode::G_CONSTANT.id(),
                                                        &[
                                                            Expr::Op(
                                                                Operator::Add,
                                                                &[Expr::Var("bit"), Expr::Int(5)],
                                                            ),
                                                        ],
                                                    )
                                                        .types(&[Expr::Type(Ty::scalar(32))]),
                                                ),
                                            ],
                                        ),
                                    ),
                                ],
                            )
                                .types(&[Expr::Type(Ty::scalar(1))]),
                        ),
                    ),
                    Expr::Assign(
                        "x",
                        &Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Build(
                                    &Build::new(
                                        Opcode::G_SELECT.id(),
                                        &[
                                            Expr::Var("moves"),
                                            Expr::Call(
                                                &functions::LIMB_AT,
                                                &[
                                                    Expr::Var("x"),
                                                    Expr::Var("fill"),
                                                    Expr::Op(
                                                        Operator::Add,
                                                        &[
                                                            Expr::Var("i"),
                                                            Expr::Op(
                                                                Operator::Shl,
                                                                &[Expr::Int(-1), Expr::Var("bit")],
                                                            ),
                                                        ],
                                                    ),
                                                ],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                        ],
                                    ),
                                ),
                            ]),
                        ),
                    ),
                ]),
            ),
            Expr::Let(
                "rest",
                &Expr::Build(
                    &Build::new(
                        Opcode::G_AND.id(),
                        &[
                            Expr::Var("by"),
                            Expr::Build(
                                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(31)])
                                    .types(&[Expr::Type(Ty::scalar(32))]),
                            ),
                        ],
                    ),
                ),
            ),
            Expr::Build(
                &Build::new(
                    Opcode::G_MERGE_VALUES.id(),
                    &[
                        Expr::Repeat(
                            "i",
                            &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                            &Expr::Block(&[
                                Expr::Let(
                                    "neighbour",
                                    &Expr::Call(
                                        &functions::LIMB_AT,
                                        &[
                                            Expr::Var("x"),
                                            Expr::Var("fill"),
                                            Expr::Op(
                                                Operator::Add,
                                                &[Expr::Var("i"), Expr::Int(-1)],
                                            ),
                                        ],
                                    ),
                                ),
                                Expr::Call(
                                    &functions::HIGH,
                                    &[
                                        Expr::Build(
                                            &Build::new(
                                                Opcode::G_SHL.id(),
                                                &[
                                                    Expr::Call(
                                                        &functions::PAIR,
                                                        &[
                                                            Expr::Var("neighbour"),
                                                            Expr::Op(
                                                                Operator::At,
                                                                &[Expr::Var("x"), Expr::Var("i")],
                                                            ),
                                                        ],
                                                    ),
                                                    Expr::Var("rest"),
                                                ],
                                            ),
                                        ),
                                    ],
                                ),
                            ]),
                        ),
                    ],
                )
                    .types(&[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
            ),
        ]),
    );

// WideSub, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_SUB: Rule = Rule::new(
    "WideSub",
    Pattern::Inst(
        Opcode::G_SUB.id(),
        &[Pattern::Bind("a", &Pattern::Any), Pattern::Bind("b", &Pattern::Any)],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
            Expr::Let("y", &Expr::Call(&functions::LIMBS, &[Expr::Var("b")])),
            Expr::Unpack(
                &["lowest", "carry"],
                &Expr::Build(
                    &Build::new(
                        Opcode::G_USUBO.id(),
                        &[
                            Expr::Op(Operator::At, &[Expr::Var("x"), Expr::Int(0)]),
                            Expr::Op(Operator::At, &[Expr::Var("y"), Expr::Int(0)]),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(32)), Expr::Type(Ty::scalar(1))]),
                ),
            ),
            Expr::Let(
                "others",
                &Expr::Repeat(
                    "i",
                    &Expr::Op(
                        Operator::Sub,
                        &[Expr::Op(Operator::Length, &[Expr::Var("x")]), Expr::Int(1)],
                    ),
                    &Expr::Block(&[
                        Expr::Unpack(
                            &["limb", "out"],
                            &Expr::Build(
                                &Build::new(
                                    Opcode::G_USUBE.id(),
                                    &[
                                        Expr::Op(
                                            Operator::At,
                                            &[
                                                Expr::Var("x"),
                                                Expr::Op(
                                                    Operator::Add,
                                                    &[Expr::Var("i"), Expr::Int(1)],
                                                ),
                                            ],
                                        ),
                                        Expr::Op(
                                            Operator::At,
                                            &[
                                                Expr::Var("y"),
                                                Expr::Op(
                                                    Operator::Add,
                                                    &[Expr::Var("i"), Expr::Int(1)],
                                                ),
                                            ],
                                        ),
                                        Expr::Var("carry"),
                                    ],
                                ),
                            ),
                        ),
                        Expr::Assign("carry", &Expr::Var("out")),
                        Expr::Var("limb"),
                    ]),
                ),
            ),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Op(Operator::Values, &[Expr::Var("lowest"), Expr::Var("others")]),
                    Expr::Op(Operator::TypeOf, &[Expr::Var("a")]),
                ],
            ),
        ]),
    );

// WideZExt, from lowerings.td
#[rustfmt::skip]
pub(super) static WIDE_Z_EXT: Rule = Rule::new(
    "WideZExt",
    Pattern::Inst(
        Opcode::G_ZEXT.id(),
        &[Pattern::Bind("a", &Pattern::Is(Test::Set(&functions::SCALAR), &Pattern::Any))],
    ),
)
    .body(
        Expr::Block(&[
            Expr::Let(
                "whole",
                &Expr::Op(
                    Operator::Div,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "rest",
                &Expr::Op(
                    Operator::Rem,
                    &[
                        Expr::Op(
                            Operator::SizeOf,
                            &[Expr::Op(Operator::TypeOf, &[Expr::Var("a")])],
                        ),
                        Expr::Int(32),
                    ],
                ),
            ),
            Expr::Let(
                "limbs",
                &Expr::Op(
                    Operator::Choose,
                    &[
                        Expr::Op(Operator::Eq, &[Expr::Var("whole"), Expr::Int(0)]),
                        Expr::Call(&functions::ZERO_RESIZE, &[Expr::Var("a"), Expr::Int(32)]),
                        Expr::Block(&[
                            Expr::Let("x", &Expr::Call(&functions::LIMBS, &[Expr::Var("a")])),
                            Expr::Repeat(
                                "i",
                                &Expr::Op(Operator::Length, &[Expr::Var("x")]),
                                &Expr::Block(&[
                                    Expr::Op(
                                        Operator::Choose,
                                        &[
                                            Expr::Op(
                                                Operator::Lt,
                                                &[Expr::Var("i"), Expr::Var("whole")],
                                            ),
                                            Expr::Op(
                                                Operator::At,
                                                &[Expr::Var("x"), Expr::Var("i")],
                                            ),
                                            Expr::Call(
                                                &functions::ZERO_RESIZE,
                                                &[
                                                    Expr::Call(
                                                        &functions::ANY_RESIZE,
                                                        &[
                                                            Expr::Op(
                                                                Operator::At,
                                                                &[Expr::Var("x"), Expr::Var("i")],
                                                            ),
                                                            Expr::Var("rest"),
                                                        ],
                                                    ),
                                                    Expr::Int(32),
                                                ],
                                            ),
                                        ],
                                    ),
                                ]),
                            ),
                        ]),
                    ],
                ),
            ),
            Expr::Let("fill", &Expr::Call(&functions::ZERO_FILL, &[Expr::Var("limbs")])),
            Expr::Call(
                &functions::FROM_LIMBS,
                &[
                    Expr::Repeat(
                        "i",
                        &Expr::Call(
                            &functions::LIMB_COUNT,
                            &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])],
                        ),
                        &Expr::Block(&[
                            Expr::Call(
                                &functions::LIMB_AT,
                                &[Expr::Var("limbs"), Expr::Var("fill"), Expr::Var("i")],
                            ),
                        ]),
                    ),
                    Expr::Op(Operator::TypeAt, &[Expr::Int(0)]),
                ],
            ),
        ]),
    );
