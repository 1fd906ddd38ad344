//! The conditions, sub-rules and operand matchers that rules share.

use tblgen_runtime::Ty;
use tblgen_runtime::rules::Build;
use tblgen_runtime::rules::Expr;
use tblgen_runtime::rules::Function;
use tblgen_runtime::rules::OperandMatcher;
use tblgen_runtime::rules::Operator;
use tblgen_runtime::rules::Pattern;
use tblgen_runtime::rules::Rule;
use tblgen_runtime::rules::Test;

use super::features::Feature;
use super::hooks;
use super::instructions::Opcode;
use super::registers::RegBank;

// AccessSize, from access.td
#[rustfmt::skip]
pub(super) static ACCESS_SIZE: Function = Function::new(
    "AccessSize",
    &[],
    Expr::Call(&ROUND_UP, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)]),
);

// Advance, from memory.td
#[rustfmt::skip]
pub(super) static ADVANCE: Function = Function::new(
    "Advance",
    &["address", "offset"],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Op(Operator::Eq, &[Expr::Var("offset"), Expr::Int(0)]),
            Expr::Var("address"),
            Expr::Build(
                &Build::new(
                    Opcode::G_PTR_ADD.id(),
                    &[
                        Expr::Var("address"),
                        Expr::Build(
                            &Build::new(
                                Opcode::G_CONSTANT.id(),
                                &[Expr::Op(Operator::Div, &[Expr::Var("offset"), Expr::Int(8)])],
                            )
                                .types(&[
                                    Expr::Op(
                                        Operator::Scalar,
                                        &[
                                            Expr::Op(
                                                Operator::SizeOf,
                                                &[
                                                    Expr::Op(
                                                        Operator::TypeOf,
                                                        &[Expr::Var("address")],
                                                    ),
                                                ],
                                            ),
                                        ],
                                    ),
                                ]),
                        ),
                    ],
                ),
            ),
        ],
    ),
);

// Aligned, from access.td
#[rustfmt::skip]
pub(super) static ALIGNED: Function = Function::new(
    "Aligned",
    &[],
    Expr::Op(
        Operator::Or,
        &[
            Expr::Op(
                Operator::Ge,
                &[
                    Expr::Op(Operator::MemAlign, &[]),
                    Expr::Op(Operator::Min, &[Expr::Call(&ACCESS_SIZE, &[]), Expr::Int(32)]),
                ],
            ),
            Expr::Op(
                Operator::And,
                &[
                    Expr::Has(Feature::UnalignedAccessMode.id()),
                    Expr::Op(
                        Operator::Choose,
                        &[
                            Expr::Is(
                                Test::Type(Ty::pointer(3, 32)),
                                &Expr::Op(Operator::TypeAt, &[Expr::Int(1)]),
                            ),
                            Expr::Has(Feature::UnalignedDsAccess.id()),
                            Expr::Op(
                                Operator::Choose,
                                &[
                                    Expr::Is(
                                        Test::Set(&GLOBAL_POINTER),
                                        &Expr::Op(Operator::TypeAt, &[Expr::Int(1)]),
                                    ),
                                    Expr::Has(Feature::UnalignedBufferAccess.id()),
                                    Expr::Has(Feature::UnalignedScratchAccess.id()),
                                ],
                            ),
                        ],
                    ),
                ],
            ),
        ],
    ),
);

// AlignedPiece, from memory.td
#[rustfmt::skip]
pub(super) static ALIGNED_PIECE: Function = Function::new(
    "AlignedPiece",
    &[],
    Expr::Op(
        Operator::Min,
        &[
            Expr::Op(Operator::MemAlign, &[]),
            Expr::Op(Operator::LowestBit, &[Expr::Op(Operator::MemSize, &[])]),
        ],
    ),
);

// AnyResize, from limbs.td
#[rustfmt::skip]
pub(super) static ANY_RESIZE: Function = Function::new(
    "AnyResize",
    &["x", "size"],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Op(
                Operator::Eq,
                &[
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])]),
                    Expr::Var("size"),
                ],
            ),
            Expr::Var("x"),
            Expr::Op(
                Operator::Choose,
                &[
                    Expr::Op(
                        Operator::Gt,
                        &[
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])],
                            ),
                            Expr::Var("size"),
                        ],
                    ),
                    Expr::Build(
                        &Build::new(Opcode::G_TRUNC.id(), &[Expr::Var("x")])
                            .types(&[Expr::Op(Operator::Scalar, &[Expr::Var("size")])]),
                    ),
                    Expr::Build(
                        &Build::new(Opcode::G_ANYEXT.id(), &[Expr::Var("x")])
                            .types(&[Expr::Op(Operator::Scalar, &[Expr::Var("size")])]),
                    ),
                ],
            ),
        ],
    ),
);

// AsScalar, from limbs.td
#[rustfmt::skip]
pub(super) static AS_SCALAR: Function = Function::new(
    "AsScalar",
    &["x"],
    Expr::Block(&[
        Expr::Let(
            "whole",
            &Expr::Op(
                Operator::Scalar,
                &[Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])])],
            ),
        ),
        Expr::Op(
            Operator::Choose,
            &[
                Expr::Is(Test::Set(&SCALAR), &Expr::Op(Operator::TypeOf, &[Expr::Var("x")])),
                Expr::Var("x"),
                Expr::Op(
                    Operator::Choose,
                    &[
                        Expr::Op(
                            Operator::IsPointer,
                            &[
                                Expr::Op(
                                    Operator::ElementOf,
                                    &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])],
                                ),
                            ],
                        ),
                        Expr::Block(&[
                            Expr::Let(
                                "pointers",
                                &Expr::Build(
                                    &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("x")])
                                        .types(&[
                                            Expr::Op(
                                                Operator::ElementOf,
                                                &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])],
                                            ),
                                        ]),
                                ),
                            ),
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_MERGE_VALUES.id(),
                                    &[
                                        Expr::Repeat(
                                            "i",
                                            &Expr::Op(Operator::Length, &[Expr::Var("pointers")]),
                                            &Expr::Block(&[
                                                Expr::Build(
                                                    &Build::new(
                                                        Opcode::G_PTRTOINT.id(),
                                                        &[
                                                            Expr::Op(
                                                                Operator::At,
                                                                &[
                                                                    Expr::Var("pointers"),
                                                                    Expr::Var("i"),
                                                                ],
                                                            ),
                                                        ],
                                                    )
                                                        .types(&[
                                                            Expr::Op(
                                                                Operator::Scalar,
                                                                &[
                                                                    Expr::Op(
                                                                        Operator::SizeOf,
                                                                        &[
                                                                            Expr::Op(
                                                                                Operator::ElementOf,
                                                                                &[
                                                                                    Expr::Op(
                                                                                        Operator::TypeOf,
                                                                                        &[
                                                                                            Expr::Var(
                                                                                                "x",
                                                                                            ),
                                                                                        ],
                                                                                    ),
                                                                                ],
                                                                            ),
                                                                        ],
                                                                    ),
                                                                ],
                                                            ),
                                                        ]),
                                                ),
                                            ]),
                                        ),
                                    ],
                                )
                                    .types(&[Expr::Var("whole")]),
                            ),
                        ]),
                        Expr::Build(
                            &Build::new(Opcode::G_BITCAST.id(), &[Expr::Var("x")])
                                .types(&[Expr::Var("whole")]),
                        ),
                    ],
                ),
            ],
        ),
    ]),
);

// BitsAt, from lowerings.td
#[rustfmt::skip]
pub(super) static BITS_AT: Function = Function::new(
    "BitsAt",
    &["limbs", "fill", "position"],
    Expr::Block(&[
        Expr::Let("i", &Expr::Op(Operator::Div, &[Expr::Var("position"), Expr::Int(32)])),
        Expr::Let("skip", &Expr::Op(Operator::Rem, &[Expr::Var("position"), Expr::Int(32)])),
        Expr::Let(
            "low",
            &Expr::Call(&LIMB_AT, &[Expr::Var("limbs"), Expr::Var("fill"), Expr::Var("i")]),
        ),
        Expr::Op(
            Operator::Choose,
            &[
                Expr::Op(Operator::Eq, &[Expr::Var("skip"), Expr::Int(0)]),
                Expr::Var("low"),
                Expr::Build(
                    &Build::new(
                        Opcode::G_OR.id(),
                        &[
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_LSHR.id(),
                                    &[
                                        Expr::Var("low"),
                                        Expr::Build(
                                            &Build::new(
                                                Opcode::G_CONSTANT.id(),
                                                &[Expr::Var("skip")],
                                            )
                                                .types(&[Expr::Type(Ty::scalar(32))]),
                                        ),
                                    ],
                                ),
                            ),
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_SHL.id(),
                                    &[
                                        Expr::Call(
                                            &LIMB_AT,
                                            &[
                                                Expr::Var("limbs"),
                                                Expr::Var("fill"),
                                                Expr::Op(
                                                    Operator::Add,
                                                    &[Expr::Var("i"), Expr::Int(1)],
                                                ),
                                            ],
                                        ),
                                        Expr::Build(
                                            &Build::new(
                                                Opcode::G_CONSTANT.id(),
                                                &[
                                                    Expr::Op(
                                                        Operator::Sub,
                                                        &[Expr::Int(32), Expr::Var("skip")],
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
            ],
        ),
    ]),
);

// Carrier, from memory.td
#[rustfmt::skip]
pub(super) static CARRIER: Function = Function::new(
    "Carrier",
    &["size"],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Op(
                Operator::And,
                &[
                    Expr::Op(Operator::Gt, &[Expr::Var("size"), Expr::Int(64)]),
                    Expr::Op(
                        Operator::Eq,
                        &[
                            Expr::Op(Operator::Rem, &[Expr::Var("size"), Expr::Int(32)]),
                            Expr::Int(0),
                        ],
                    ),
                ],
            ),
            Expr::Op(
                Operator::Vector,
                &[
                    Expr::Op(Operator::Div, &[Expr::Var("size"), Expr::Int(32)]),
                    Expr::Type(Ty::scalar(32)),
                ],
            ),
            Expr::Op(Operator::Scalar, &[Expr::Var("size")]),
        ],
    ),
);

// Field, from preloaded.td
#[rustfmt::skip]
pub(super) static FIELD: Function = Function::new(
    "Field",
    &["register", "mask"],
    Expr::Build(
        &Build::new(
            Opcode::G_AND.id(),
            &[
                Expr::Build(
                    &Build::new(
                        Opcode::G_LSHR.id(),
                        &[
                            Expr::Hook(
                                hooks::LIVE_IN,
                                &[Expr::Var("register"), Expr::Type(Ty::scalar(32))],
                            ),
                            Expr::Build(
                                &Build::new(
                                    Opcode::G_CONSTANT.id(),
                                    &[
                                        Expr::Op(
                                            Operator::Log2,
                                            &[Expr::Op(Operator::LowestBit, &[Expr::Var("mask")])],
                                        ),
                                    ],
                                )
                                    .types(&[Expr::Type(Ty::scalar(32))]),
                            ),
                        ],
                    ),
                ),
                Expr::Build(
                    &Build::new(
                        Opcode::G_CONSTANT.id(),
                        &[
                            Expr::Op(
                                Operator::Div,
                                &[
                                    Expr::Var("mask"),
                                    Expr::Op(Operator::LowestBit, &[Expr::Var("mask")]),
                                ],
                            ),
                        ],
                    )
                        .types(&[Expr::Type(Ty::scalar(32))]),
                ),
            ],
        ),
    ),
);

// FirstSize, from memory.td
#[rustfmt::skip]
pub(super) static FIRST_SIZE: Function = Function::new(
    "FirstSize",
    &[],
    Expr::Op(
        Operator::Shl,
        &[
            Expr::Int(1),
            Expr::Op(
                Operator::Log2,
                &[Expr::Op(Operator::Sub, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(1)])],
            ),
        ],
    ),
);

// FitsOneLoad, from access.td
#[rustfmt::skip]
pub(super) static FITS_ONE_LOAD: Function = Function::new("FitsOneLoad", &[], Expr::Call(&WHOLE_DWORDS, &[Expr::Call(&WIDEST_LOAD, &[])]));

// FitsOneStore, from access.td
#[rustfmt::skip]
pub(super) static FITS_ONE_STORE: Function = Function::new(
    "FitsOneStore",
    &[],
    Expr::Call(&WHOLE_DWORDS, &[Expr::Call(&WIDEST_VECTOR_ACCESS, &[])]),
);

// FittedSize, from memory.td
#[rustfmt::skip]
pub(super) static FITTED_SIZE: Function = Function::new(
    "FittedSize",
    &[],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Op(
                Operator::And,
                &[
                    Expr::Op(Operator::Le, &[Expr::Call(&ACCESS_SIZE, &[]), Expr::Int(16)]),
                    Expr::Call(&ALIGNED, &[]),
                ],
            ),
            Expr::Int(32),
            Expr::Call(&ACCESS_SIZE, &[]),
        ],
    ),
);

// FlatAddress, from memory.td
#[rustfmt::skip]
pub(super) static FLAT_ADDRESS: OperandMatcher = OperandMatcher::new(
    "FlatAddress",
    &[
        Rule::new(
            "FlatAddress",
            Pattern::Is(Test::Type(Ty::pointer(0, 64)), &Pattern::Bind("base", &Pattern::Any)),
        )
            .body(Expr::Op(Operator::Values, &[Expr::Var("base"), Expr::Int(0)])),
    ],
);

// FromLimbs, from limbs.td
#[rustfmt::skip]
pub(super) static FROM_LIMBS: Function = Function::new(
    "FromLimbs",
    &["limbs", "type"],
    Expr::Block(&[
        Expr::Let(
            "whole",
            &Expr::Build(
                &Build::new(Opcode::G_MERGE_VALUES.id(), &[Expr::Var("limbs")])
                    .types(&[
                        Expr::Op(
                            Operator::Scalar,
                            &[
                                Expr::Op(
                                    Operator::Mul,
                                    &[
                                        Expr::Op(Operator::Length, &[Expr::Var("limbs")]),
                                        Expr::Int(32),
                                    ],
                                ),
                            ],
                        ),
                    ]),
            ),
        ),
        Expr::Call(
            &FROM_SCALAR,
            &[
                Expr::Call(
                    &ANY_RESIZE,
                    &[Expr::Var("whole"), Expr::Op(Operator::SizeOf, &[Expr::Var("type")])],
                ),
                Expr::Var("type"),
            ],
        ),
    ]),
);

// FromScalar, from limbs.td
#[rustfmt::skip]
pub(super) static FROM_SCALAR: Function = Function::new(
    "FromScalar",
    &["x", "type"],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Is(Test::Set(&SCALAR), &Expr::Var("type")),
            Expr::Var("x"),
            Expr::Op(
                Operator::Choose,
                &[
                    Expr::Op(
                        Operator::IsPointer,
                        &[Expr::Op(Operator::ElementOf, &[Expr::Var("type")])],
                    ),
                    Expr::Block(&[
                        Expr::Let(
                            "addresses",
                            &Expr::Build(
                                &Build::new(Opcode::G_UNMERGE_VALUES.id(), &[Expr::Var("x")])
                                    .types(&[
                                        Expr::Op(
                                            Operator::Scalar,
                                            &[
                                                Expr::Op(
                                                    Operator::SizeOf,
                                                    &[
                                                        Expr::Op(
                                                            Operator::ElementOf,
                                                            &[Expr::Var("type")],
                                                        ),
                                                    ],
                                                ),
                                            ],
                                        ),
                                    ]),
                            ),
                        ),
                        Expr::Build(
                            &Build::new(
                                Opcode::G_BUILD_VECTOR.id(),
                                &[
                                    Expr::Repeat(
                                        "i",
                                        &Expr::Op(Operator::Length, &[Expr::Var("addresses")]),
                                        &Expr::Block(&[
                                            Expr::Build(
                                                &Build::new(
                                                    Opcode::G_INTTOPTR.id(),
                                                    &[
                                                        Expr::Op(
                                                            Operator::At,
                                                            &[
                                                                Expr::Var("addresses"),
                                                                Expr::Var("i"),
                                                            ],
                                                        ),
                                                    ],
                                                )
                                                    .types(&[
                                                        Expr::Op(
                                                            Operator::ElementOf,
                                                            &[Expr::Var("type")],
                                                        ),
                                                    ]),
                                            ),
                                        ]),
                                    ),
                                ],
                            )
                                .types(&[Expr::Var("type")]),
                        ),
                    ]),
                    Expr::Build(
                        &Build::new(Opcode::G_BITCAST.id(), &[Expr::Var("x")])
                            .types(&[Expr::Var("type")]),
                    ),
                ],
            ),
        ],
    ),
);

// GlobalAddress, from memory.td
#[rustfmt::skip]
pub(super) static GLOBAL_ADDRESS: OperandMatcher = OperandMatcher::new(
    "GlobalAddress",
    &[
        Rule::new(
            "GlobalAddress",
            Pattern::Is(
                Test::Set(&GLOBAL_POINTER),
                &Pattern::Inst(
                    Opcode::G_PTR_ADD.id(),
                    &[
                        Pattern::Bind("base", &Pattern::Any),
                        Pattern::Inst(
                            Opcode::G_CONSTANT.id(),
                            &[Pattern::Bind("offset", &Pattern::Any)],
                        ),
                    ],
                ),
            ),
        )
            .when(&[
                Expr::Op(
                    Operator::Ge,
                    &[
                        Expr::Var("offset"),
                        Expr::Op(
                            Operator::Sub,
                            &[Expr::Int(0), Expr::Call(&GLOBAL_OFFSET_LIMIT, &[])],
                        ),
                    ],
                ),
                Expr::Op(
                    Operator::Lt,
                    &[Expr::Var("offset"), Expr::Call(&GLOBAL_OFFSET_LIMIT, &[])],
                ),
            ])
            .body(Expr::Op(Operator::Values, &[Expr::Var("base"), Expr::Var("offset")])),
        Rule::new(
            "GlobalAddress",
            Pattern::Is(Test::Set(&GLOBAL_POINTER), &Pattern::Bind("base", &Pattern::Any)),
        )
            .body(Expr::Op(Operator::Values, &[Expr::Var("base"), Expr::Int(0)])),
    ],
);

// GlobalOffsetLimit, from memory.td
#[rustfmt::skip]
pub(super) static GLOBAL_OFFSET_LIMIT: Function = Function::new(
    "GlobalOffsetLimit",
    &[],
    Expr::Op(
        Operator::Shl,
        &[
            Expr::Int(1),
            Expr::Op(
                Operator::Choose,
                &[
                    Expr::Has(Feature::Gfx12Insts.id()),
                    Expr::Int(23),
                    Expr::Op(
                        Operator::Choose,
                        &[
                            Expr::Op(
                                Operator::And,
                                &[
                                    Expr::Has(Feature::Gfx10Insts.id()),
                                    Expr::Op(Operator::Not, &[Expr::Has(Feature::Gfx11Insts.id())]),
                                ],
                            ),
                            Expr::Int(11),
                            Expr::Int(12),
                        ],
                    ),
                ],
            ),
        ],
    ),
);

// GlobalPointer, from types.td
#[rustfmt::skip]
pub(super) static GLOBAL_POINTER: Function = Function::new(
    "GlobalPointer",
    &["type"],
    Expr::Op(
        Operator::Or,
        &[
            Expr::Is(Test::Type(Ty::pointer(1, 64)), &Expr::Var("type")),
            Expr::Is(Test::Type(Ty::pointer(4, 64)), &Expr::Var("type")),
        ],
    ),
);

// Halves, from types.td
#[rustfmt::skip]
pub(super) static HALVES: Function = Function::new(
    "Halves",
    &["type"],
    Expr::Is(Test::Type(Ty::scalar(16)), &Expr::Op(Operator::ElementOf, &[Expr::Var("type")])),
);

// High, from limbs.td
#[rustfmt::skip]
pub(super) static HIGH: Function = Function::new(
    "High",
    &["x"],
    Expr::Op(Operator::At, &[Expr::Call(&LIMBS, &[Expr::Var("x")]), Expr::Int(1)]),
);

// IsInRange, from lowerings.td
#[rustfmt::skip]
pub(super) static IS_IN_RANGE: Function = Function::new(
    "IsInRange",
    &["i", "vector"],
    Expr::Op(
        Operator::And,
        &[
            Expr::Op(Operator::Ge, &[Expr::Var("i"), Expr::Int(0)]),
            Expr::Op(
                Operator::Lt,
                &[
                    Expr::Var("i"),
                    Expr::Op(
                        Operator::CountOf,
                        &[Expr::Op(Operator::TypeOf, &[Expr::Var("vector")])],
                    ),
                ],
            ),
        ],
    ),
);

// IsMisfit, from memory.td
#[rustfmt::skip]
pub(super) static IS_MISFIT: Function = Function::new(
    "IsMisfit",
    &[],
    Expr::Op(
        Operator::Or,
        &[
            Expr::Op(
                Operator::Ne,
                &[Expr::Op(Operator::MemSize, &[]), Expr::Call(&ACCESS_SIZE, &[])],
            ),
            Expr::Op(
                Operator::Ne,
                &[
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
                    Expr::Call(&FITTED_SIZE, &[]),
                ],
            ),
        ],
    ),
);

// IsPowerOfTwo, from limbs.td
#[rustfmt::skip]
pub(super) static IS_POWER_OF_TWO: Function = Function::new(
    "IsPowerOfTwo",
    &["n"],
    Expr::Op(
        Operator::And,
        &[
            Expr::Op(Operator::Gt, &[Expr::Var("n"), Expr::Int(0)]),
            Expr::Op(
                Operator::Eq,
                &[Expr::Op(Operator::LowestBit, &[Expr::Var("n")]), Expr::Var("n")],
            ),
        ],
    ),
);

// LimbAt, from lowerings.td
#[rustfmt::skip]
pub(super) static LIMB_AT: Function = Function::new(
    "LimbAt",
    &["limbs", "fill", "i"],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Op(Operator::Lt, &[Expr::Var("i"), Expr::Int(0)]),
            Expr::Build(
                &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)])
                    .types(&[Expr::Type(Ty::scalar(32))]),
            ),
            Expr::Op(
                Operator::Choose,
                &[
                    Expr::Op(
                        Operator::Lt,
                        &[Expr::Var("i"), Expr::Op(Operator::Length, &[Expr::Var("limbs")])],
                    ),
                    Expr::Op(Operator::At, &[Expr::Var("limbs"), Expr::Var("i")]),
                    Expr::Var("fill"),
                ],
            ),
        ],
    ),
);

// LimbCount, from limbs.td
#[rustfmt::skip]
pub(super) static LIMB_COUNT: Function = Function::new(
    "LimbCount",
    &["type"],
    Expr::Op(
        Operator::Div,
        &[
            Expr::Op(
                Operator::Add,
                &[Expr::Op(Operator::SizeOf, &[Expr::Var("type")]), Expr::Int(31)],
            ),
            Expr::Int(32),
        ],
    ),
);

// Limbs, from limbs.td
#[rustfmt::skip]
pub(super) static LIMBS: Function = Function::new(
    "Limbs",
    &["x"],
    Expr::Build(
        &Build::new(
            Opcode::G_UNMERGE_VALUES.id(),
            &[
                Expr::Call(
                    &ANY_RESIZE,
                    &[
                        Expr::Call(&AS_SCALAR, &[Expr::Var("x")]),
                        Expr::Call(
                            &ROUND_UP,
                            &[
                                Expr::Op(
                                    Operator::SizeOf,
                                    &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])],
                                ),
                                Expr::Int(32),
                            ],
                        ),
                    ],
                ),
            ],
        )
            .types(&[Expr::Type(Ty::scalar(32))]),
    ),
);

// LoadPart, from memory.td
#[rustfmt::skip]
pub(super) static LOAD_PART: Function = Function::new(
    "LoadPart",
    &["address", "offset", "size"],
    Expr::Block(&[
        Expr::Let("from", &Expr::Call(&ADVANCE, &[Expr::Var("address"), Expr::Var("offset")])),
        Expr::Op(
            Operator::Choose,
            &[
                Expr::Op(
                    Operator::Or,
                    &[
                        Expr::Op(Operator::Eq, &[Expr::Var("size"), Expr::Int(8)]),
                        Expr::Op(Operator::Eq, &[Expr::Var("size"), Expr::Int(16)]),
                    ],
                ),
                Expr::Call(
                    &ANY_RESIZE,
                    &[
                        Expr::Build(
                            &Build::new(Opcode::G_ZEXTLOAD.id(), &[Expr::Var("from")])
                                .types(&[Expr::Type(Ty::scalar(32))])
                                .part(Some(&[Expr::Var("offset"), Expr::Var("size")])),
                        ),
                        Expr::Var("size"),
                    ],
                ),
                Expr::Call(
                    &AS_SCALAR,
                    &[
                        Expr::Build(
                            &Build::new(Opcode::G_LOAD.id(), &[Expr::Var("from")])
                                .types(&[Expr::Call(&CARRIER, &[Expr::Var("size")])])
                                .part(Some(&[Expr::Var("offset"), Expr::Var("size")])),
                        ),
                    ],
                ),
            ],
        ),
    ]),
);

// Low, from limbs.td
#[rustfmt::skip]
pub(super) static LOW: Function = Function::new(
    "Low",
    &["x"],
    Expr::Op(Operator::At, &[Expr::Call(&LIMBS, &[Expr::Var("x")]), Expr::Int(0)]),
);

// OneRegister, from types.td
#[rustfmt::skip]
pub(super) static ONE_REGISTER: Function = Function::new(
    "OneRegister",
    &["type"],
    Expr::Op(Operator::Le, &[Expr::Op(Operator::SizeOf, &[Expr::Var("type")]), Expr::Int(32)]),
);

// Pair, from limbs.td
#[rustfmt::skip]
pub(super) static PAIR: Function = Function::new(
    "Pair",
    &["low", "high"],
    Expr::Build(
        &Build::new(Opcode::G_MERGE_VALUES.id(), &[Expr::Var("low"), Expr::Var("high")])
            .types(&[Expr::Type(Ty::scalar(64))]),
    ),
);

// Pointer, from limbs.td
#[rustfmt::skip]
pub(super) static POINTER: Function = Function::new("Pointer", &["type"], Expr::Op(Operator::IsPointer, &[Expr::Var("type")]));

// ProductPlus, from multiply.td
#[rustfmt::skip]
pub(super) static PRODUCT_PLUS: Function = Function::new(
    "ProductPlus",
    &["low", "high", "addend"],
    Expr::Block(&[
        Expr::Unpack(
            &["sumLow", "carry"],
            &Expr::Build(
                &Build::new(
                    Opcode::G_UADDO.id(),
                    &[Expr::Var("low"), Expr::Call(&LOW, &[Expr::Var("addend")])],
                )
                    .types(&[Expr::Type(Ty::scalar(32)), Expr::Type(Ty::scalar(1))]),
            ),
        ),
        Expr::Unpack(
            &["sumHigh", "out"],
            &Expr::Build(
                &Build::new(
                    Opcode::G_UADDE.id(),
                    &[
                        Expr::Var("high"),
                        Expr::Call(&HIGH, &[Expr::Var("addend")]),
                        Expr::Var("carry"),
                    ],
                ),
            ),
        ),
        Expr::Op(
            Operator::Values,
            &[Expr::Call(&PAIR, &[Expr::Var("sumLow"), Expr::Var("sumHigh")]), Expr::Var("out")],
        ),
    ]),
);

// RegisterType, from types.td
#[rustfmt::skip]
pub(super) static REGISTER_TYPE: Function = Function::new(
    "RegisterType",
    &["type"],
    Expr::Op(
        Operator::And,
        &[
            Expr::Is(Test::Set(&WHOLE_LIMBS), &Expr::Var("type")),
            Expr::Op(
                Operator::Eq,
                &[
                    Expr::Op(
                        Operator::Rem,
                        &[
                            Expr::Int(64),
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::ElementOf, &[Expr::Var("type")])],
                            ),
                        ],
                    ),
                    Expr::Int(0),
                ],
            ),
            Expr::Op(
                Operator::Ge,
                &[
                    Expr::Op(
                        Operator::SizeOf,
                        &[Expr::Op(Operator::ElementOf, &[Expr::Var("type")])],
                    ),
                    Expr::Int(16),
                ],
            ),
        ],
    ),
);

// RoundUp, from limbs.td
#[rustfmt::skip]
pub(super) static ROUND_UP: Function = Function::new(
    "RoundUp",
    &["n", "unit"],
    Expr::Op(
        Operator::Mul,
        &[
            Expr::Op(
                Operator::Div,
                &[
                    Expr::Op(
                        Operator::Add,
                        &[
                            Expr::Var("n"),
                            Expr::Op(Operator::Sub, &[Expr::Var("unit"), Expr::Int(1)]),
                        ],
                    ),
                    Expr::Var("unit"),
                ],
            ),
            Expr::Var("unit"),
        ],
    ),
);

// Scalar, from limbs.td
#[rustfmt::skip]
pub(super) static SCALAR: Function = Function::new(
    "Scalar",
    &["type"],
    Expr::Op(
        Operator::And,
        &[
            Expr::Op(
                Operator::Eq,
                &[Expr::Op(Operator::CountOf, &[Expr::Var("type")]), Expr::Int(1)],
            ),
            Expr::Op(Operator::Not, &[Expr::Op(Operator::IsPointer, &[Expr::Var("type")])]),
        ],
    ),
);

// ScalarAddress, from memory.td
#[rustfmt::skip]
pub(super) static SCALAR_ADDRESS: OperandMatcher = OperandMatcher::new(
    "ScalarAddress",
    &[
        Rule::new(
            "ScalarAddress",
            Pattern::Is(
                Test::Set(&GLOBAL_POINTER),
                &Pattern::Inst(
                    Opcode::G_PTR_ADD.id(),
                    &[
                        Pattern::Bind("base", &Pattern::Any),
                        Pattern::Inst(
                            Opcode::G_CONSTANT.id(),
                            &[Pattern::Bind("offset", &Pattern::Any)],
                        ),
                    ],
                ),
            ),
        )
            .when(&[
                Expr::Op(Operator::Ge, &[Expr::Var("offset"), Expr::Int(0)]),
                Expr::Op(
                    Operator::Lt,
                    &[Expr::Var("offset"), Expr::Op(Operator::Shl, &[Expr::Int(1), Expr::Int(20)])],
                ),
                Expr::Op(
                    Operator::Eq,
                    &[Expr::Op(Operator::Rem, &[Expr::Var("offset"), Expr::Int(4)]), Expr::Int(0)],
                ),
            ])
            .body(Expr::Op(Operator::Values, &[Expr::Var("base"), Expr::Var("offset")])),
        Rule::new(
            "ScalarAddress",
            Pattern::Is(Test::Set(&GLOBAL_POINTER), &Pattern::Bind("base", &Pattern::Any)),
        )
            .body(Expr::Op(Operator::Values, &[Expr::Var("base"), Expr::Int(0)])),
    ],
);

// ScalarLoad, from access.td
#[rustfmt::skip]
pub(super) static SCALAR_LOAD: Function = Function::new(
    "ScalarLoad",
    &[],
    Expr::Op(
        Operator::And,
        &[
            Expr::Call(&UNIFORM, &[]),
            Expr::Is(Test::Set(&GLOBAL_POINTER), &Expr::Op(Operator::TypeAt, &[Expr::Int(1)])),
            Expr::Op(Operator::Ge, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)]),
            Expr::Op(Operator::Ge, &[Expr::Op(Operator::MemAlign, &[]), Expr::Int(32)]),
            Expr::Op(
                Operator::Or,
                &[
                    Expr::Is(
                        Test::Type(Ty::pointer(4, 64)),
                        &Expr::Op(Operator::TypeAt, &[Expr::Int(1)]),
                    ),
                    Expr::Op(
                        Operator::And,
                        &[
                            Expr::Op(Operator::MemIsInvariant, &[]),
                            Expr::Op(Operator::Not, &[Expr::Op(Operator::MemIsVolatile, &[])]),
                        ],
                    ),
                ],
            ),
        ],
    ),
);

// SignFill, from lowerings.td
#[rustfmt::skip]
pub(super) static SIGN_FILL: Function = Function::new(
    "SignFill",
    &["limbs"],
    Expr::Build(
        &Build::new(
            Opcode::G_ASHR.id(),
            &[
                Expr::Op(
                    Operator::At,
                    &[
                        Expr::Var("limbs"),
                        Expr::Op(
                            Operator::Sub,
                            &[Expr::Op(Operator::Length, &[Expr::Var("limbs")]), Expr::Int(1)],
                        ),
                    ],
                ),
                Expr::Build(
                    &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(31)])
                        .types(&[Expr::Type(Ty::scalar(32))]),
                ),
            ],
        ),
    ),
);

// SignResize, from limbs.td
#[rustfmt::skip]
pub(super) static SIGN_RESIZE: Function = Function::new(
    "SignResize",
    &["x", "size"],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Op(
                Operator::Eq,
                &[
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])]),
                    Expr::Var("size"),
                ],
            ),
            Expr::Var("x"),
            Expr::Op(
                Operator::Choose,
                &[
                    Expr::Op(
                        Operator::Gt,
                        &[
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])],
                            ),
                            Expr::Var("size"),
                        ],
                    ),
                    Expr::Build(
                        &Build::new(Opcode::G_TRUNC.id(), &[Expr::Var("x")])
                            .types(&[Expr::Op(Operator::Scalar, &[Expr::Var("size")])]),
                    ),
                    Expr::Build(
                        &Build::new(Opcode::G_SEXT.id(), &[Expr::Var("x")])
                            .types(&[Expr::Op(Operator::Scalar, &[Expr::Var("size")])]),
                    ),
                ],
            ),
        ],
    ),
);

// Size32, from types.td
#[rustfmt::skip]
pub(super) static SIZE32: Function = Function::new(
    "Size32",
    &["type"],
    Expr::Op(Operator::Eq, &[Expr::Op(Operator::SizeOf, &[Expr::Var("type")]), Expr::Int(32)]),
);

// Size64, from types.td
#[rustfmt::skip]
pub(super) static SIZE64: Function = Function::new(
    "Size64",
    &["type"],
    Expr::Op(Operator::Eq, &[Expr::Op(Operator::SizeOf, &[Expr::Var("type")]), Expr::Int(64)]),
);

// StorePart, from memory.td
#[rustfmt::skip]
pub(super) static STORE_PART: Function = Function::new(
    "StorePart",
    &["data", "address", "offset"],
    Expr::Build(
        &Build::new(
            Opcode::G_STORE.id(),
            &[
                Expr::Call(
                    &FROM_SCALAR,
                    &[
                        Expr::Var("data"),
                        Expr::Call(
                            &CARRIER,
                            &[
                                Expr::Op(
                                    Operator::SizeOf,
                                    &[Expr::Op(Operator::TypeOf, &[Expr::Var("data")])],
                                ),
                            ],
                        ),
                    ],
                ),
                Expr::Call(&ADVANCE, &[Expr::Var("address"), Expr::Var("offset")]),
            ],
        )
            .part(
                Some(&[
                    Expr::Var("offset"),
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("data")])]),
                ]),
            ),
    ),
);

// SubDword, from access.td
#[rustfmt::skip]
pub(super) static SUB_DWORD: Function = Function::new(
    "SubDword",
    &[],
    Expr::Op(
        Operator::Or,
        &[
            Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(8)]),
            Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(16)]),
        ],
    ),
);

// UndefinedFill, from lowerings.td
#[rustfmt::skip]
pub(super) static UNDEFINED_FILL: Function = Function::new(
    "UndefinedFill",
    &["limbs"],
    Expr::Build(&Build::new(Opcode::G_IMPLICIT_DEF.id(), &[]).types(&[Expr::Type(Ty::scalar(32))])),
);

// Uniform, from types.td
#[rustfmt::skip]
pub(super) static UNIFORM: Function = Function::new(
    "Uniform",
    &[],
    Expr::Op(
        Operator::And,
        &[Expr::Op(Operator::IsUniform, &[]), Expr::InputsIn(RegBank::Sgpr.id())],
    ),
);

// WholeDwords, from access.td
#[rustfmt::skip]
pub(super) static WHOLE_DWORDS: Function = Function::new(
    "WholeDwords",
    &["widest"],
    Expr::Op(
        Operator::And,
        &[
            Expr::Op(
                Operator::Eq,
                &[
                    Expr::Op(Operator::MemSize, &[]),
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeAt, &[Expr::Int(0)])]),
                ],
            ),
            Expr::Op(Operator::Ge, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(32)]),
            Expr::Op(Operator::Le, &[Expr::Op(Operator::MemSize, &[]), Expr::Var("widest")]),
            Expr::Op(
                Operator::Or,
                &[
                    Expr::Call(&IS_POWER_OF_TWO, &[Expr::Op(Operator::MemSize, &[])]),
                    Expr::Op(Operator::Eq, &[Expr::Op(Operator::MemSize, &[]), Expr::Int(96)]),
                ],
            ),
            Expr::Call(&ALIGNED, &[]),
        ],
    ),
);

// WholeLimbs, from limbs.td
#[rustfmt::skip]
pub(super) static WHOLE_LIMBS: Function = Function::new(
    "WholeLimbs",
    &["type"],
    Expr::Op(
        Operator::Eq,
        &[
            Expr::Op(
                Operator::Rem,
                &[Expr::Op(Operator::SizeOf, &[Expr::Var("type")]), Expr::Int(32)],
            ),
            Expr::Int(0),
        ],
    ),
);

// WidestLoad, from access.td
#[rustfmt::skip]
pub(super) static WIDEST_LOAD: Function = Function::new(
    "WidestLoad",
    &[],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Is(Test::Set(&GLOBAL_POINTER), &Expr::Op(Operator::TypeAt, &[Expr::Int(1)])),
            Expr::Int(512),
            Expr::Call(&WIDEST_VECTOR_ACCESS, &[]),
        ],
    ),
);

// WidestVectorAccess, from access.td
#[rustfmt::skip]
pub(super) static WIDEST_VECTOR_ACCESS: Function = Function::new(
    "WidestVectorAccess",
    &[],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Is(Test::Type(Ty::pointer(5, 32)), &Expr::Op(Operator::TypeAt, &[Expr::Int(1)])),
            Expr::Int(32),
            Expr::Op(
                Operator::Choose,
                &[
                    Expr::Is(
                        Test::Type(Ty::pointer(3, 32)),
                        &Expr::Op(Operator::TypeAt, &[Expr::Int(1)]),
                    ),
                    Expr::Int(64),
                    Expr::Int(128),
                ],
            ),
        ],
    ),
);

// Word, from integer.td
#[rustfmt::skip]
pub(super) static WORD: Function = Function::new(
    "Word",
    &["type"],
    Expr::Op(
        Operator::Or,
        &[
            Expr::Is(Test::Type(Ty::scalar(32)), &Expr::Var("type")),
            Expr::Is(Test::Type(Ty::scalar(16)), &Expr::Var("type")),
        ],
    ),
);

// ZeroFill, from lowerings.td
#[rustfmt::skip]
pub(super) static ZERO_FILL: Function = Function::new(
    "ZeroFill",
    &["limbs"],
    Expr::Build(
        &Build::new(Opcode::G_CONSTANT.id(), &[Expr::Int(0)]).types(&[Expr::Type(Ty::scalar(32))]),
    ),
);

// ZeroResize, from limbs.td
#[rustfmt::skip]
pub(super) static ZERO_RESIZE: Function = Function::new(
    "ZeroResize",
    &["x", "size"],
    Expr::Op(
        Operator::Choose,
        &[
            Expr::Op(
                Operator::Eq,
                &[
                    Expr::Op(Operator::SizeOf, &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])]),
                    Expr::Var("size"),
                ],
            ),
            Expr::Var("x"),
            Expr::Op(
                Operator::Choose,
                &[
                    Expr::Op(
                        Operator::Gt,
                        &[
                            Expr::Op(
                                Operator::SizeOf,
                                &[Expr::Op(Operator::TypeOf, &[Expr::Var("x")])],
                            ),
                            Expr::Var("size"),
                        ],
                    ),
                    Expr::Build(
                        &Build::new(Opcode::G_TRUNC.id(), &[Expr::Var("x")])
                            .types(&[Expr::Op(Operator::Scalar, &[Expr::Var("size")])]),
                    ),
                    Expr::Build(
                        &Build::new(Opcode::G_ZEXT.id(), &[Expr::Var("x")])
                            .types(&[Expr::Op(Operator::Scalar, &[Expr::Var("size")])]),
                    ),
                ],
            ),
        ],
    ),
);
