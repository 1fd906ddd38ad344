// What Wren's programs may hold. The lint asks for rules that cover all of it.

def : Signature<[G_AND, G_OR, G_XOR, G_ADD, G_SUB, G_MUL], [[s8, s16, s32]]>;
def : Signature<[G_CONSTANT], [[s8, s16, s32, p0]]>;
def : Signature<[G_PTR_ADD], [[p0], [s16, s32]]>;
let Accesses = [SameType] in
  def : Signature<[G_LOAD, G_STORE], [[s8, s16, p0], [p0]]>;

// What widening and splitting leave behind.
def : Signature<[G_ANYEXT], [[s16], [s8]]>;
def : Signature<[G_TRUNC], [[s8], [s16]]>;
def : Signature<[G_MERGE_VALUES], [[s32], [s16]]>;
def : Signature<[G_UNMERGE_VALUES], [[s16], [s32]]>;
