//! Features, and the processors that have them.

use tblgen_runtime as rt;

/// Something that a processor may have or lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(non_camel_case_types, clippy::upper_case_acronyms, clippy::enum_variant_names)]
pub enum Feature {
    /// `vgpr-align2`: A tuple of VGPRs or AGPRs starts at an even register.
    AlignedVgprs,
    /// `architected-flat-scratch`: The hardware sets up the scratch base itself.
    ArchitectedFlatScratch,
    /// `architected-sgprs`: Work-group ids arrive in trap temporaries.
    ArchitectedSgprs,
    /// `cumode`: A work-group runs on one compute unit rather than on a pair.
    CuMode,
    /// `dl-insts`: Fused 32-bit multiply-accumulate, and vector xnor.
    DlInsts,
    /// `enable-ds128`: LDS is read and written up to 128 bits at a time.
    EnableDs128,
    /// `enable-flat-scratch`: Private memory is reached with scratch rather than buffer instructions.
    EnableFlatScratch,
    /// `fma-mix-insts`: Fused multiply-add that mixes 16- and 32-bit operands.
    FmaMix,
    /// `fp8-insts`: MFMA on 8-bit floats.
    Fp8Insts,
    /// `full-rate-64-ops`: 64-bit vector arithmetic is as fast as 32-bit.
    FullRate64Ops,
    /// `g16`: Image gradients can be 16-bit while coordinates are not.
    G16,
    /// `gfx10-insts`: The instructions that RDNA 1 added.
    Gfx10Insts,
    /// `gfx11-insts`: The instructions that RDNA 3 added.
    Gfx11Insts,
    /// `gfx12-insts`: The instructions that RDNA 4 added.
    Gfx12Insts,
    /// `gfx90a-insts`: The instructions that CDNA 2 added.
    Gfx90aInsts,
    /// `gfx10-3-insts`: The instructions that RDNA 2 added.
    Gfx103Insts,
    /// `gfx940-insts`: The instructions that CDNA 3 added.
    Gfx940Insts,
    /// `ieee-minimum-maximum-insts`: Minimum and maximum that propagate NaNs.
    IeeeMinimumMaximum,
    /// `image-insts`: Image loads, stores and samples.
    ImageInsts,
    /// `lshl-add-u64-inst`: A 64-bit shift and add in one vector instruction.
    LshlAddU64,
    /// `mad-intra-fwd-bug`: The result of a 64-bit multiply-add must not overlap its operands.
    Mad64IntraForwardBug,
    /// `mad-mac-f32-insts`: Unfused 32-bit floating-point multiply-add.
    MadMacF32,
    /// `mad-mix-insts`: Unfused multiply-add that mixes 16- and 32-bit operands.
    MadMix,
    /// `mai-insts`: AGPRs, and the matrix multiply-adds (MFMA) that use them.
    Mai,
    /// `nsa-encoding`: The parts of an image address need not be in consecutive registers.
    NsaEncoding,
    /// `packed-fp32-ops`: Arithmetic on pairs of 32-bit floats.
    PackedFp32,
    /// `packed-tid`: The three work-item ids arrive in one VGPR, ten bits each.
    PackedTid,
    /// `partial-nsa-encoding`: The last part of a scattered image address can be a tuple.
    PartialNsaEncoding,
    /// `real-true16`: 16-bit values live in halves of VGPRs rather than in whole ones.
    RealTrue16,
    /// `salu-float`: The scalar unit does 16- and 32-bit floating-point arithmetic.
    SaluFloat,
    /// `scalar-dwordx3-loads`: Scalar loads of 96 bits.
    ScalarDwordx3Loads,
    /// `scalar-mul-u64`: The scalar unit multiplies 64-bit integers.
    ScalarMulU64,
    /// `sdwa`: An operand can be a byte or a half of a register.
    Sdwa,
    /// `sramecc`: Registers are protected by ECC, so a 16-bit load clears the other half.
    SramEcc,
    /// `true16`: 16-bit instructions can address either half of a VGPR.
    True16,
    /// `unaligned-access-mode`: The hardware is set to allow the unaligned accesses that it can do.
    UnalignedAccessMode,
    /// `unaligned-buffer-access`: Global memory can be accessed unaligned, in the unaligned access mode.
    UnalignedBufferAccess,
    /// `unaligned-ds-access`: LDS can be accessed unaligned, in the unaligned access mode.
    UnalignedDsAccess,
    /// `unaligned-scratch-access`: Private memory can be accessed unaligned, in the unaligned access mode.
    UnalignedScratchAccess,
    /// `vop3-literal`: A VOP3 instruction can take a 32-bit literal.
    Vop3Literal,
    /// `wavefrontsize32`: A wave has 32 lanes.
    Wave32,
    /// `wavefrontsize64`: A wave has 64 lanes.
    Wave64,
    /// `xf32-insts`: MFMA on 32-bit floats of reduced precision.
    Xf32Insts,
    /// `xnack`: A memory instruction may be replayed after a page fault.
    Xnack,
}

impl Feature {
    /// Its id in [`SUBTARGETS`].
    pub const fn id(self) -> rt::FeatureId {
        rt::FeatureId::new(self as u16)
    }
}

impl From<Feature> for rt::FeatureId {
    fn from(feature: Feature) -> Self {
        feature.id()
    }
}

/// The features and processors, and the lookups over them.
pub static SUBTARGETS: rt::SubtargetInfo<'static> = rt::SubtargetInfo::new(FEATURES, PROCESSORS);

#[rustfmt::skip]
static FEATURES: &[rt::FeatureInfo<'static>] = &[
    rt::FeatureInfo::new("vgpr-align2"),
    rt::FeatureInfo::new("architected-flat-scratch"),
    rt::FeatureInfo::new("architected-sgprs"),
    rt::FeatureInfo::new("cumode"),
    rt::FeatureInfo::new("dl-insts"),
    rt::FeatureInfo::new("enable-ds128"),
    rt::FeatureInfo::new("enable-flat-scratch"),
    rt::FeatureInfo::new("fma-mix-insts"),
    rt::FeatureInfo::new("fp8-insts"),
    rt::FeatureInfo::new("full-rate-64-ops"),
    rt::FeatureInfo::new("g16"),
    rt::FeatureInfo::new("gfx10-insts"),
    rt::FeatureInfo::new("gfx11-insts"),
    rt::FeatureInfo::new("gfx12-insts"),
    rt::FeatureInfo::new("gfx90a-insts"),
    rt::FeatureInfo::new("gfx10-3-insts"),
    rt::FeatureInfo::new("gfx940-insts"),
    rt::FeatureInfo::new("ieee-minimum-maximum-insts"),
    rt::FeatureInfo::new("image-insts"),
    rt::FeatureInfo::new("lshl-add-u64-inst"),
    rt::FeatureInfo::new("mad-intra-fwd-bug"),
    rt::FeatureInfo::new("mad-mac-f32-insts"),
    rt::FeatureInfo::new("mad-mix-insts"),
    rt::FeatureInfo::new("mai-insts"),
    rt::FeatureInfo::new("nsa-encoding"),
    rt::FeatureInfo::new("packed-fp32-ops"),
    rt::FeatureInfo::new("packed-tid"),
    rt::FeatureInfo::new("partial-nsa-encoding"),
    rt::FeatureInfo::new("real-true16").requires(&[Feature::True16.id()]),
    rt::FeatureInfo::new("salu-float"),
    rt::FeatureInfo::new("scalar-dwordx3-loads"),
    rt::FeatureInfo::new("scalar-mul-u64"),
    rt::FeatureInfo::new("sdwa"),
    rt::FeatureInfo::new("sramecc"),
    rt::FeatureInfo::new("true16"),
    rt::FeatureInfo::new("unaligned-access-mode"),
    rt::FeatureInfo::new("unaligned-buffer-access"),
    rt::FeatureInfo::new("unaligned-ds-access"),
    rt::FeatureInfo::new("unaligned-scratch-access"),
    rt::FeatureInfo::new("vop3-literal"),
    rt::FeatureInfo::new("wavefrontsize32")
        .requires(&[Feature::Gfx10Insts.id()])
        .excludes(&[Feature::Wave64.id()]),
    rt::FeatureInfo::new("wavefrontsize64").excludes(&[Feature::Wave32.id()]),
    rt::FeatureInfo::new("xf32-insts"),
    rt::FeatureInfo::new("xnack"),
];

#[rustfmt::skip]
static PROCESSORS: &[rt::ProcessorInfo<'static>] = &[
    rt::ProcessorInfo::new(
        "gfx90a",
        &[
            Feature::AlignedVgprs.id(),
            Feature::DlInsts.id(),
            Feature::EnableDs128.id(),
            Feature::FmaMix.id(),
            Feature::FullRate64Ops.id(),
            Feature::Gfx90aInsts.id(),
            Feature::ImageInsts.id(),
            Feature::MadMacF32.id(),
            Feature::Mai.id(),
            Feature::PackedFp32.id(),
            Feature::PackedTid.id(),
            Feature::Sdwa.id(),
            Feature::UnalignedAccessMode.id(),
            Feature::UnalignedBufferAccess.id(),
            Feature::UnalignedDsAccess.id(),
            Feature::UnalignedScratchAccess.id(),
            Feature::Wave64.id(),
        ],
    ),
    rt::ProcessorInfo::new(
        "gfx900",
        &[
            Feature::EnableDs128.id(),
            Feature::ImageInsts.id(),
            Feature::MadMacF32.id(),
            Feature::MadMix.id(),
            Feature::Sdwa.id(),
            Feature::UnalignedAccessMode.id(),
            Feature::UnalignedBufferAccess.id(),
            Feature::UnalignedDsAccess.id(),
            Feature::UnalignedScratchAccess.id(),
            Feature::Wave64.id(),
        ],
    ),
    rt::ProcessorInfo::new(
        "gfx908",
        &[
            Feature::DlInsts.id(),
            Feature::EnableDs128.id(),
            Feature::FmaMix.id(),
            Feature::ImageInsts.id(),
            Feature::MadMacF32.id(),
            Feature::Mai.id(),
            Feature::Sdwa.id(),
            Feature::UnalignedAccessMode.id(),
            Feature::UnalignedBufferAccess.id(),
            Feature::UnalignedDsAccess.id(),
            Feature::UnalignedScratchAccess.id(),
            Feature::Wave64.id(),
        ],
    ),
    rt::ProcessorInfo::new(
        "gfx942",
        &[
            Feature::AlignedVgprs.id(),
            Feature::ArchitectedFlatScratch.id(),
            Feature::DlInsts.id(),
            Feature::EnableDs128.id(),
            Feature::FmaMix.id(),
            Feature::Fp8Insts.id(),
            Feature::FullRate64Ops.id(),
            Feature::Gfx90aInsts.id(),
            Feature::Gfx940Insts.id(),
            Feature::LshlAddU64.id(),
            Feature::Mai.id(),
            Feature::PackedFp32.id(),
            Feature::PackedTid.id(),
            Feature::Sdwa.id(),
            Feature::UnalignedAccessMode.id(),
            Feature::UnalignedBufferAccess.id(),
            Feature::UnalignedDsAccess.id(),
            Feature::UnalignedScratchAccess.id(),
            Feature::Wave64.id(),
            Feature::Xf32Insts.id(),
        ],
    ),
    rt::ProcessorInfo::new(
        "gfx1030",
        &[
            Feature::DlInsts.id(),
            Feature::EnableDs128.id(),
            Feature::FmaMix.id(),
            Feature::G16.id(),
            Feature::Gfx10Insts.id(),
            Feature::Gfx103Insts.id(),
            Feature::ImageInsts.id(),
            Feature::NsaEncoding.id(),
            Feature::Sdwa.id(),
            Feature::UnalignedAccessMode.id(),
            Feature::UnalignedBufferAccess.id(),
            Feature::UnalignedDsAccess.id(),
            Feature::UnalignedScratchAccess.id(),
            Feature::Vop3Literal.id(),
            Feature::Wave32.id(),
        ],
    ),
    rt::ProcessorInfo::new(
        "gfx1100",
        &[
            Feature::ArchitectedFlatScratch.id(),
            Feature::DlInsts.id(),
            Feature::EnableDs128.id(),
            Feature::FmaMix.id(),
            Feature::G16.id(),
            Feature::Gfx10Insts.id(),
            Feature::Gfx11Insts.id(),
            Feature::Gfx103Insts.id(),
            Feature::ImageInsts.id(),
            Feature::Mad64IntraForwardBug.id(),
            Feature::NsaEncoding.id(),
            Feature::PackedTid.id(),
            Feature::PartialNsaEncoding.id(),
            Feature::RealTrue16.id(),
            Feature::True16.id(),
            Feature::UnalignedAccessMode.id(),
            Feature::UnalignedBufferAccess.id(),
            Feature::UnalignedDsAccess.id(),
            Feature::UnalignedScratchAccess.id(),
            Feature::Vop3Literal.id(),
            Feature::Wave32.id(),
        ],
    ),
    rt::ProcessorInfo::new(
        "gfx1200",
        &[
            Feature::ArchitectedFlatScratch.id(),
            Feature::ArchitectedSgprs.id(),
            Feature::DlInsts.id(),
            Feature::EnableDs128.id(),
            Feature::FmaMix.id(),
            Feature::G16.id(),
            Feature::Gfx10Insts.id(),
            Feature::Gfx11Insts.id(),
            Feature::Gfx12Insts.id(),
            Feature::Gfx103Insts.id(),
            Feature::IeeeMinimumMaximum.id(),
            Feature::ImageInsts.id(),
            Feature::NsaEncoding.id(),
            Feature::PackedTid.id(),
            Feature::PartialNsaEncoding.id(),
            Feature::SaluFloat.id(),
            Feature::ScalarDwordx3Loads.id(),
            Feature::ScalarMulU64.id(),
            Feature::True16.id(),
            Feature::UnalignedAccessMode.id(),
            Feature::UnalignedBufferAccess.id(),
            Feature::UnalignedDsAccess.id(),
            Feature::UnalignedScratchAccess.id(),
            Feature::Vop3Literal.id(),
            Feature::Wave32.id(),
        ],
    ),
];
