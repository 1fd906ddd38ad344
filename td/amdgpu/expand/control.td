// Divergent branches. An intrinsic and the branch on its result become one terminator, so that
// nothing can come between the change of the active lanes and the jump.

include "legality/functions.td"
include "prelude/blocks.td"

// `terminator` goes to `$otherwise`, and yields the intrinsic's results after the first.
class JoinBranch<Intrinsic intrinsic, dag terminator> : Expansion<(intrinsic:$taken $lanes),
  (do (require (decides_branch $taken),
               "it must decide the branch that ends its block, and nothing else there may read it"),
      (true_target $taken):$then, (false_target $taken):$otherwise,
      (s1 (G_IMPLICIT_DEF)):$unread,
      (drop_branch),
      terminator:$waiting,
      (G_BR $then),
      (join $unread, $waiting))>;

def JoinIf : JoinBranch<int_amdgcn_if, (as (type_at 1), (SI_IF $lanes, $otherwise))>;
def JoinElse : JoinBranch<int_amdgcn_else, (as (type_at 1), (SI_ELSE $lanes, $otherwise))>;
def JoinLoop : JoinBranch<int_amdgcn_loop, (SI_LOOP $lanes, $otherwise)>;

def DoNothing : Expansion<(int_donothing), (join)>;

// Nothing calls an entry point, and no chain of frames leads to a caller's own return address.
def ReadReturnAddress : Expansion<(int_returnaddress $depth),
  (choose (or (IsEntry), (ne $depth, 0)), (p0 0),
          (p0 (G_MERGE_VALUES (live_in SGPR30, s32), (live_in SGPR31, s32))))>;
