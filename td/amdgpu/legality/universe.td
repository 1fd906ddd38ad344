// The types over which legality is compared with llc's. Each stands for a kind that some rule, ours or
// llc's, tells apart.

// Below a byte, whole bytes, halves, odd bits and bytes in one and two registers, each count of
// registers that has a class, one that has none, and more than the largest tuple.
def Scalars : TypeUniverse<!foreach(size,
  [1, 7, 8, 16, 17, 24, 32, 33, 48, 64, 96, 128, 160, 224, 256, 416, 512, 1024, 1056],
  ScalarType<size>)>;

def Pointers : TypeUniverse<[p0, p1, p2, p3, p4, p5, p6, p7, p8, p9]>;

class Vectors<Type element, list<int> counts>
    : TypeUniverse<!foreach(count, counts, VectorType<count, element>)>;

def BitVectors : Vectors<s1, [2, 3, 32]>;
def ByteVectors : Vectors<s8, [2, 3, 4, 8, 16]>;
def HalfVectors : Vectors<s16, [2, 3, 4, 5, 6, 8, 14, 16, 32]>;
def OddVectors : Vectors<ScalarType<24>, [2, 4]>;
def DwordVectors : Vectors<s32, [2, 3, 4, 5, 8, 12, 13, 16, 32, 33]>;
def QwordVectors : Vectors<s64, [2, 3, 4, 8, 16]>;
def WideVectors : Vectors<s128, [2, 3]>;
def GlobalPointerVectors : Vectors<p1, [2, 3]>;
def LocalPointerVectors : Vectors<p3, [2, 3, 4]>;
def ResourceVectors : Vectors<p8, [2]>;
