//! Where the numbers of a matrix lie in a wave, stated from the number to its place, as AMD's
//! matrix instruction calculator does. The descriptions go the other way.

/// A lane, and which of that lane's numbers it is.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// With the width of D and the number of blocks.
    Cdna(usize, usize),
    /// With the width of D.
    Cdna4(usize),
    /// With the lanes of the wave, as is the next.
    Rdna3(usize),
    Rdna4(usize),
}

impl Layout {
    pub(super) fn lanes(self) -> usize {
        match self {
            Self::Cdna(..) | Self::Cdna4(_) => 64,
            Self::Rdna3(lanes) | Self::Rdna4(lanes) => lanes,
        }
    }

    pub(super) fn width_and_blocks(self) -> (usize, usize) {
        match self {
            Self::Cdna(width, blocks) => (width, blocks),
            Self::Cdna4(width) => (width, 1),
            Self::Rdna3(_) | Self::Rdna4(_) => (16, 1),
        }
    }

    /// The places of number `k` of a row of A or a column of B, which stores `depth` numbers of
    /// `size` bits.
    pub(super) fn factor(
        self,
        size: usize,
        depth: usize,
        block: usize,
        i: usize,
        k: usize,
    ) -> Vec<Place> {
        let (group, at) = match (self, size, depth) {
            (Self::Cdna(width, blocks), ..) => {
                let each = depth * width * blocks / 64;
                return vec![(width * blocks * (k / each) + width * block + i, k % each)];
            }
            (Self::Cdna4(width), ..) => {
                let each = depth * width / 64;
                let (half, each) =
                    if each * size == 256 { (depth / 2, each / 2) } else { (depth, each) };
                return vec![(width * (k % half / each) + i, each * (k / half) + k % each)];
            }
            (Self::Rdna3(lanes), ..) => return (i..lanes).step_by(16).map(|l| (l, k)).collect(),
            (Self::Rdna4(32), 16, 16) => (k / 4 % 2, 4 * (k / 8) + k % 4),
            (Self::Rdna4(32), 16, 32) => (k / 8 % 2, 8 * (k / 16) + k % 8),
            (Self::Rdna4(64), 16, _) => (k / (depth / 4), k % (depth / 4)),
            (Self::Rdna4(32), ..) | (Self::Rdna4(64), 4, 16) => (k / (depth / 2), k % (depth / 2)),
            (Self::Rdna4(_), ..) => (2 * (k / (depth / 4) % 2) + k / (depth / 2), k % (depth / 4)),
        };
        vec![(16 * group + i, at)]
    }

    /// The place of `D[i][j]`, whose numbers have `size` bits. RDNA 3 gives each a register.
    pub(super) fn result(self, size: usize, block: usize, i: usize, j: usize) -> Place {
        match (self, size) {
            (Self::Cdna4(width), _) => Self::Cdna(width, 1).result(size, block, i, j),
            (Self::Cdna(16, _), 64) => (16 * (i % 4) + j, i / 4),
            (Self::Cdna(..), 64) => (16 * i + 4 * block + j, 0),
            (Self::Cdna(32, _), _) => (32 * (i / 4) % 64 + j, 16 * block + 4 * (i / 8) + i % 4),
            (Self::Cdna(16, _), _) => (16 * (i / 4) + j, 4 * block + i % 4),
            (Self::Cdna(..), _) => (4 * block + j, i),
            (Self::Rdna3(lanes), _) => (16 * i % lanes + j, i / (lanes / 16) * (32 / size)),
            (Self::Rdna4(32), _) => (16 * (i / 8) + j, i % 8),
            (Self::Rdna4(_), _) => (32 * (i / 4 % 2) + 16 * (i / 8) + j, i % 4),
        }
    }
}
