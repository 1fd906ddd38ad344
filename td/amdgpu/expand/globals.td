// The addresses of global variables and functions.

include "expand/apertures.td"
include "legality/functions.td"
include "prelude/lowerings.td"

def IsPreemptible : Hook<boolean, (ins symbol:$global),
  "Whether the loader may bind the global to a definition in another code object.">;
def IsExternal : Hook<boolean, (ins symbol:$global), "Whether the global has external linkage.">;
def IsSizedAtLaunch : Hook<boolean, (ins symbol:$global),
  "Whether the global is dynamic LDS: an external variable of no size.">;
def HasFixedPlace : Hook<boolean, (ins symbol:$global),
  "Whether the variable has one address in every kernel that can reach it.">;
def PlaceVariable : Hook<integer, (ins symbol:$global),
  "Gives the variable its place in LDS or GDS, unless it has one, and tells its address.">;
def AlignDynamicLds : Hook<integer, (ins symbol:$global),
  "Aligns the start of dynamic LDS for the variable, and tells the alignment in bytes.">;
def Displacement : Hook<integer, (ins symbol:$global),
  "The bytes that the operand adds to the global's address.">;
def Relocation : Hook<symbol, (ins symbol:$global, text:$flag),
  "The global's own address, as an operand with this target flag.">;

def Displaced : Function<(ins value:$address, symbol:$global),
  (Advance $address, (mul (Displacement $global), 8))>;

def AbsoluteHalf : Function<(ins symbol:$global, text:$flag),
  (s32 (COPY (S_MOV_B32 (Relocation $global, $flag))))>;

// The graphics drivers patch a symbol's whole address into the code.
def AbsoluteAddress : Expansion<(G_GLOBAL_VALUE:$old $global),
  (do (AbsoluteHalf $global, "amdgpu-abs32-lo"):$low,
      (Displaced (choose (is $old, Size32), (FromScalar $low, $old),
                   (JoinAddress $low, (AbsoluteHalf $global, "amdgpu-abs32-hi"), $old)),
                 $global))> {
  let When = [(or (IsSet "triple.amdpal"), (IsSet "triple.mesa3d"))];
}

def FromProgramCounter : Function<(ins symbol:$global, text:$low, text:$high, type:$type),
  (as $type, (SI_PC_ADD_REL_OFFSET (Relocation $global, $low), (Relocation $global, $high)))>;

// Other code is position-independent. What is in the same code object is at a known distance, and
// so is the entry of the global offset table that holds the address of anything else.
def RelativeAddress : Expansion<(G_GLOBAL_VALUE:$old $global),
  (do (choose (is $old, Size64), (type_of $old), p4):$wide,
      (choose (IsPreemptible $global),
        (as $wide, (constant_access $wide, 64, (G_LOAD
          (FromProgramCounter $global, "amdgpu-gotprel32-lo", "amdgpu-gotprel32-hi", p4)))),
        (FromProgramCounter $global, "amdgpu-rel32-lo", "amdgpu-rel32-hi", $wide)):$address,
      (Displaced (choose (is $old, Size64), $address, (LowAddress $address, $old)), $global))>;

// HSA and PAL leave all of LDS to the compiler.
def LinkerPlacesLds : Condition<(not (or (OnHsa), (IsSet "triple.amdpal")))>;

// It may be entered from outside the module.
def OwnsShares : Condition<(or (IsEntry), (IsGraphicsFunction))>;

// Each kernel lays out the data shares for itself, so another function knows only fixed places. llc
// gives one to each variable that a kernel reaches through a call: a use of any other never runs.
def ShareAddress : Expansion<(G_GLOBAL_VALUE:$old $global),
  (choose (and (not (OwnsShares)), (not (HasFixedPlace $global))),
    (do (G_TRAP), (as $old, (G_IMPLICIT_DEF))),
    (Displaced
      (choose (and (LinkerPlacesLds), (IsExternal $global), (not (HasFixedPlace $global))),
        (FromScalar (AbsoluteHalf $global, "amdgpu-abs32-lo"), $old),
        (choose (and (IsSizedAtLaunch $global), (OwnsShares)),
          (do (AlignDynamicLds $global), (FromScalar (s32 (int_amdgcn_groupstaticsize)), $old)),
          (as $old, (G_CONSTANT (PlaceVariable $global))))),
      $global))>;
