// The operators of rules that change control flow. A block is a symbol.
//
// A body builds in front of the root, until one of these moves it elsewhere. Edges and phis are
// kept right for the branches that end a block made by `cut_block` or `aside`. This makes a loop:
//
//   (do (cut_block):$loop, ..., (BRANCH_IF_ANY $left, $loop), (cut_block), ...)
//
// And this leaves the straight path for a rare case that never comes back:
//
//   (do (BRANCH_IF_ANY $failed, (aside (ABORT))), (cut_block))

#ifndef PRELUDE_BLOCKS
#define PRELUDE_BLOCKS

include "prelude/rules.td"

// The branch that ends the root's block: a G_BRCOND, and then a G_BR or the next block.
def decides_branch : Builtin; // (decides_branch v)  nothing else reads v, which may be negated on
                              //                     the way, and the root's other results are not
                              //                     read before it
def true_target : Builtin;    // (true_target v)     where it goes if such a v is 1
def false_target : Builtin;   // (false_target v)
def drop_branch : Builtin;    // (drop_branch)       erases it, and builds on at the block's end,
                              //                     which must come to have the same targets
def is_dead_end : Builtin;    // (is_dead_end)       the root ends a block that has no successor

// New blocks.
def cut_block : Builtin;      // (cut_block)         ends the block after what has been built, lets
                              //                     it fall through to a new one with the rest, and
                              //                     builds on in that one, which it yields
def aside : Builtin;          // (aside step, ...)   builds the steps in a new block, and yields it.
                              //                     That is the function's last, counts as rarely
                              //                     reached, and must end with a terminator
def past_root : Builtin;      // (past_root)         builds on after the root, in the loop of a
                              //                     Placement, which leaves the root standing

// The first block.
def live_in : Builtin;        // (live_in REG, t)    the t that REG holds when the function starts

#endif
