// Values as the dwords that buffer and image instructions transfer.

#ifndef AMDGPU_DWORDS
#define AMDGPU_DWORDS

include "prelude/lowerings/values.td"

// `count` items: those of a list, and then undefined ones of this type.
def FitList : Function<(ins values:$items, integer:$count, type:$type),
  (choose (le $count, (length $items)), (slice $items, 0, $count),
    (do (as $type, (G_IMPLICIT_DEF)):$undefined,
        (join $items, (repeat (sub $count, (length $items)):$i, $undefined))))>;

// Halves two to a dword, the first lowest.
def PackHalves : Function<(ins values:$halves),
  (repeat (div (add (length $halves), 1), 2):$i,
    (choose (eq (add (mul $i, 2), 1), (length $halves)),
      (s32 (G_ANYEXT (at $halves, (mul $i, 2)))),
      (s32 (G_BITCAST (v2s16 (G_BUILD_VECTOR (slice $halves, (mul $i, 2), 2)))))))>;

def UnmergesToDwords : TypeSet<
  (or (is (element_of $type), s32), (and (is_pointer $type), (gt (size_of $type), 32)))>;
def HalfVector : TypeSet<(and (is $type, Vector), (is (element_of $type), s16))>;

// Like Limbs, but with no detour through a wide scalar for the usual types. The spare bits of the
// last byte are zeros, as memory wants them.
def Dwords : Function<(ins value:$x),
  (choose (is $x, UnmergesToDwords), (s32 (G_UNMERGE_VALUES $x)),
    (choose (not (is $x, HalfVector)),
      (Limbs (ZeroResize (AsScalar $x), (RoundUp (size_of $x), 8))),
      (choose (is $x, WholeLimbs),
        (do (v2s16 (G_UNMERGE_VALUES $x)):$pairs,
            (repeat (length $pairs):$i, (s32 (G_BITCAST (at $pairs, $i))))),
        (PackHalves (Elements $x)))))>;

// The inverse of Dwords. Dwords past the type's end are dropped, and missing ones are undefined.
def FromDwords : Function<(ins values:$given, type:$type),
  (do (FitList $given, (LimbCount $type), s32):$dwords,
      (choose (is (element_of $type), s32), (VectorOf $dwords),
        (choose (not (is $type, HalfVector)), (FromLimbs $dwords, $type),
          (do (repeat (length $dwords):$i, (v2s16 (G_BITCAST (at $dwords, $i)))):$pairs,
              (choose (is $type, WholeLimbs), (as $type, (G_CONCAT_VECTORS $pairs)),
                (as $type, (G_BUILD_VECTOR (slice
                  (repeat (length $pairs):$j, (s16 (G_UNMERGE_VALUES (at $pairs, $j)))),
                  0, (count_of $type)))))))))>;

// The registers that hold channels of halves. The access's size tells three from four.
def HalfChannels : TypeChange<
  (choose (is $type, Vector), (vector (RoundUp (count_of $type), 2), s16), s32)>;
def AsHalfChannels : Function<(ins value:$x), (FromDwords (Dwords $x), (HalfChannels $x))>;

// A load's root yields its data and, if it has a second result, a status that follows the data.
def LoadedType : Function<(ins), (type_of (at (results), 0))>;
def StatusDwords : Function<(ins), (sub (length (results)), 1)>;
def LoadResults : Function<(ins values:$dwords),
  (do (sub (length $dwords), (StatusDwords)):$count,
      (join (FromDwords (slice $dwords, 0, $count), (LoadedType)),
            (slice $dwords, $count, (StatusDwords))))>;

#endif
