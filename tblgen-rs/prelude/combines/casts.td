// Extensions, truncations, merges and vectors. The legalizer cancels its own artifacts, so most of
// these are for what later rules leave.

#ifndef PRELUDE_COMBINES_CASTS
#define PRELUDE_COMBINES_CASTS

include "prelude/combines/common.td"

// Whether the value is piece $i of a whole that is cut into its like.
def IsPiece : Function<(ins value:$x, value:$whole, integer:$i),
  (and (ne $x, $whole), (eq (whole_of $x), $whole), (eq (piece_index $x), $i))>;

defset list<Rules> CastCombines = {
  def AnyExtendedConstant : LateCombine<(G_ANYEXT (G_CONSTANT ?):$a), (G_SEXT $a)>;

  foreach op = [G_ANYEXT, G_ZEXT, G_SEXT] in {
    def TruncationUndoes_#op : Identity<(G_TRUNC (op $a)), (do $a)> {
      let When = [(eq (type_of $a), (type_at 0))];
    }
    def TruncationPasses_#op : Identity<(G_TRUNC (op Scalar:$a)), (G_TRUNC $a)> {
      let When = [(gt (size_of $a), (size_of (type_at 0)))];
    }
    def TruncationShortens_#op : Identity<(s32 (G_TRUNC (op $a))), (op $a)> {
      let When = [(lt (size_of $a), 32)];
    }

    // The inner extension settles the new bits, unless the outer puts zeros above its signs.
    foreach outer = [G_ANYEXT, G_ZEXT, G_SEXT] in
      if !or(!eq(outer, G_ANYEXT), !eq(outer, op), !eq(op, G_ZEXT)) then
        def ExtensionTwice_#outer#_#op : Identity<(outer (op $a)), (op $a)>;
  }
  def TruncationTwice : Identity<(G_TRUNC (G_TRUNC Scalar:$a)), (G_TRUNC $a)>;

  def AnyExtensionUndoes : LateCombine<(G_ANYEXT (G_TRUNC $a)), (do $a)> {
    let When = [(eq (type_of $a), (type_at 0))];
  }
  def ZeroExtensionAsMask : LateCombine<(s32 (G_ZEXT (G_TRUNC s32:$a):$low)),
                                        (G_AND $a, (s32 (MaskOfLowest (size_of $low))))>;
  def ZeroExtensionOfMasked
      : LateCombine<(s32 (G_ZEXT (G_AND (G_TRUNC s32:$a), (G_CONSTANT ?):$mask))),
                    (G_AND $a, (s32 (G_ZEXT $mask)))>;
  def SignExtensionInPlace
      : LateCombine<(s32 (G_SEXT (G_TRUNC s32:$a):$low)), (G_SEXT_INREG $a, (size_of $low))>;

  def TruncationOfMerge : LateCombine<(Scalar (G_TRUNC (G_MERGE_VALUES $pieces))),
                                      (AnyResize (at $pieces, 0), (size_of (type_at 0)))> {
    let When = [(le (size_of (type_at 0)), (size_of (at $pieces, 0)))];
  }

  foreach op = [G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS] in
    def UnmergeUndoes_#op : LateCombine<(G_UNMERGE_VALUES (op $pieces)), (do $pieces)> {
      let When = [(eq (type_of (at $pieces, 0)), (type_at 0))];
    }
  def UnmergeOfZeroExtended
      : LateCombine<(s32 (G_UNMERGE_VALUES (s64 (G_ZEXT s32:$a)))), (join $a, (s32 0))>;
  def UnmergeOfSignExtended : LateCombine<(s32 (G_UNMERGE_VALUES (s64 (G_SEXT s32:$a)))),
                                          (join $a, (G_ASHR $a, (s32 31)))>;
  def UnmergeOfAnyExtended : LateCombine<(s32 (G_UNMERGE_VALUES (s64 (G_ANYEXT s32:$a)))),
                                         (join $a, (s32 (G_IMPLICIT_DEF)))>;
  foreach op = [G_MERGE_VALUES, G_BUILD_VECTOR] in
    def PairOfPieces_#op : LateCombine<(op $pieces), (whole_of (at $pieces, 0))> {
      let When = [(eq (length $pieces), 2), (eq (type_of (whole_of (at $pieces, 0))), (type_at 0)),
                  (IsPiece (at $pieces, 0), (whole_of (at $pieces, 0)), 0),
                  (IsPiece (at $pieces, 1), (whole_of (at $pieces, 0)), 1)];
    }

  def BitcastAndBack : LateCombine<(G_BITCAST (G_BITCAST $a)), (do $a)> {
    let When = [(eq (type_of $a), (type_at 0))];
  }

  def ElementOfBuilt : EarlyCombine<
    (G_EXTRACT_VECTOR_ELT (G_BUILD_VECTOR $elements), (G_CONSTANT $i)), (at $elements, $i)> {
    let When = [(ge $i, 0), (lt $i, (length $elements)),
                (eq (type_of (at $elements, 0)), (type_at 0))];
  }
}

#endif
