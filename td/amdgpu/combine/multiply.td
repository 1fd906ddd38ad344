// Multiplication.

include "prelude/combines.td"

// Where a 64-bit multiply is legal it stays whole until banks are known. What is known about its
// factors is recorded in the opcode, for a divergent one then needs only a multiply-add.
class MulOfExtended<Instruction op>
    : Combine<[PostLegalizer], (G_MUL s64:$a, s64:$b), (op $a, $b)> {
  let Requires = [ScalarMulU64];
}

def MulOfZeroExtended : MulOfExtended<G_AMDGPU_S_MUL_U64_U32> {
  let When = [(leading_zeros $a, 32), (leading_zeros $b, 32)];
}

def MulOfSignExtended : MulOfExtended<G_AMDGPU_S_MUL_I64_I32> {
  let When = [(sign_bits $a, 33), (sign_bits $b, 33)];
}

// WideMulByPowerOfTwo, for where a 64-bit multiply is not expanded.
def LegalMulByPowerOfTwo
    : Combine<[PostLegalizer], (s64 MulByPowerOfTwo.Pattern), MulByPowerOfTwo.Body> {
  let When = MulByPowerOfTwo.When;
}

def MulCombines
    : RuleGroup<[GenericCombines, LegalMulByPowerOfTwo, MulOfZeroExtended, MulOfSignExtended]>;

// Elsewhere such a product is a multiply-add anyway, which can take in a sum.
class AddOfProduct<Instruction mad, list<dag> factors>
    : Combine<[PreLegalizer], (s64 (G_ADD (G_MUL $a, $b):$product, $addend)),
              (at (as s64, s1, (mad (s32 (G_TRUNC $a)), (s32 (G_TRUNC $b)), $addend)), 0)> {
  let When = [(not ScalarMulU64), (IsUsedOnce $product)] # factors;
}
def AddOfUnsignedProduct : AddOfProduct<G_AMDGPU_MAD_U64_U32, MulOfZeroExtended.When>;
def AddOfSignedProduct : AddOfProduct<G_AMDGPU_MAD_I64_I32, MulOfSignExtended.When>;

def AddCombines : RuleGroup<[GenericCombines, AddOfUnsignedProduct, AddOfSignedProduct]>;

// The limbs of an extended factor or of a small constant are often zero.
def MadOfZero : Identity<(G_AMDGPU_MAD_U64_U32 0, ?, $addend), (join $addend, (s1 0))>;
