//! Single functions of any length. They are written as MIR, since llc takes more than linear time
//! to structurise many blocks.

use crate::kernels::count_instructions;

/// What the functions are written for: their lane masks have 32 bits.
pub(super) const PROCESSOR: &str = "gfx1100";

/// A function that repeats one piece of code.
pub(super) struct Shape {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    /// It reads `%0` and defines `%20`, starts in `bb.0` and, if it has blocks, ends in `bb.10`.
    piece: &'static str,
}

const VALUES_IN_PIECE: usize = 20;
const BLOCKS_IN_PIECE: usize = 10;

pub(super) const SHAPES: [Shape; 3] = [
    Shape { name: "straight", title: "instructions, in one block", piece: ARITHMETIC },
    Shape { name: "branches", title: "blocks, with divergent branches and loops", piece: BRANCHES },
    Shape { name: "waterfalls", title: "blocks that bank assignment makes", piece: WATERFALL },
];

const START: &str = "\
name: f
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $sgpr0_sgpr1, $sgpr2, $vgpr0
    %base:_(p1) = COPY $sgpr0_sgpr1
    %scalar:_(s32) = COPY $sgpr2
    %lane:_(s32) = COPY $vgpr0
    %zero:_(s32) = G_CONSTANT i32 0
    %0:_(s32) = G_ADD %lane, %scalar
";

const ARITHMETIC: &str = "
    %1:_(s64) = G_ZEXT %0
    %2:_(s64) = G_CONSTANT i64 4
    %3:_(s64) = G_MUL %1, %2
    %4:_(p1) = G_PTR_ADD %base, %3
    %5:_(s32) = G_LOAD %4 :: (load (s32), addrspace 1)
    %6:_(s32) = G_FMA %5, %scalar, %5
    %7:_(s8) = G_TRUNC %6
    %8:_(s8) = G_ADD %7, %7
    %9:_(s32) = G_SEXT %8
    %10:_(s1) = G_ICMP intpred(slt), %9, %lane
    %11:_(s32) = G_SELECT %10, %6, %0
    G_STORE %11, %4 :: (store (s32), addrspace 1)
    %20:_(s32) = G_XOR %11, %0
";

const BRANCHES: &str = "
    %1:_(s1) = G_ICMP intpred(ult), %0, %lane
    %2:_(s1), %3:_(s32) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.if), %1
    G_BRCOND %2, %bb.1
    G_BR %bb.2
  bb.1:
    %4:_(s1) = G_ICMP intpred(eq), %0, %scalar
    G_STORE %0, %base :: (store (s32), addrspace 1)
  bb.2:
    %5:_(s1) = G_PHI %1, %bb.0, %4, %bb.1
    G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %3
    %6:_(s32) = G_SELECT %5, %0, %lane
  bb.3:
    %7:_(s32) = G_PHI %zero, %bb.2, %11, %bb.3
    %8:_(s32) = G_PHI %zero, %bb.2, %9, %bb.3
    %9:_(s32) = G_ADD %8, %scalar
    %10:_(s1) = G_ICMP intpred(ugt), %9, %6
    %11:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.if.break), %10, %7
    %12:_(s1) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.loop), %11
    G_BRCOND %12, %bb.10
    G_BR %bb.3
  bb.10:
    G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %11
    %20:_(s32) = G_XOR %9, %0
";

/// A buffer that differs between lanes is read in a loop over its values.
const WATERFALL: &str = "
    %1:_(<4 x s32>) = G_BUILD_VECTOR %0, %scalar, %scalar, %scalar
    %2:_(s32) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.raw.buffer.load), %1, %lane, %zero, 0 :: (load (s32), addrspace 8)
    %3:_(s32) = G_MUL %2, %lane
    %4:_(s32) = G_SUB %3, %scalar
    %20:_(s32) = G_XOR %4, %0
";

impl Shape {
    /// A function of about `instructions`, with `factor` times as many pieces as that takes.
    pub(super) fn function(&self, instructions: usize, factor: usize) -> String {
        let count = instructions / count_instructions(&format!("\nbody:{}", self.piece)) * factor;
        let pieces: String = (0..count).map(|n| renumber(self.piece.trim_end(), n)).collect();
        let last = count * VALUES_IN_PIECE;
        format!("{START}{pieces}\n    $vgpr0 = COPY %{last}\n    SI_RETURN implicit $vgpr0\n")
    }
}

/// `piece`, with its blocks and values numbered to follow those of `earlier` pieces.
fn renumber(piece: &str, earlier: usize) -> String {
    let shift = |text: &str, prefix: &str, by: usize| {
        let mut parts = text.split(prefix);
        let first = parts.next().unwrap_or("").to_owned();
        parts.fold(first, |done, part| {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            match part[..part.len() - rest.len()].parse::<usize>() {
                Ok(number) => format!("{done}{prefix}{}{rest}", number + by),
                Err(_) => format!("{done}{prefix}{part}"),
            }
        })
    };
    shift(&shift(piece, "%", earlier * VALUES_IN_PIECE), "bb.", earlier * BLOCKS_IN_PIECE)
}
