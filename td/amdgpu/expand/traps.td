// Traps. The HSA trap handler tells them apart by the code of S_TRAP. Elsewhere there is none.

include "legality/functions.td"
include "prelude/blocks.td"

defvar AbortTrap = 2;
defvar DebugTrap = 3;

def HasTrapHandler : Condition<(and TrapHandler, (OnHsa))>;

// A wave also passes through code that none of its lanes runs, and must then go on, if it can.
class StopIfActive<dag stop, dag pattern = (G_TRAP)>
    : Expansion<pattern,
        (choose (is_dead_end), stop, (do (S_CBRANCH_EXECNZ (aside stop)), (cut_block), (join)))>;

// Where the trap may do nothing, the wave goes on to do the handler's work: it asks for its queue's
// doorbell, sends the interrupt that aborts that queue, and halts. M0 is kept for a debugger.
defvar GetDoorbellMessage = 128;
defvar InterruptMessage = 1;
defvar DoorbellIdBits = 0x3ff;
defvar QueueWaveAbortBit = 0x400;
defvar FatalHalt = 5;
def AbortWithoutHandler : StopIfActive<
  (do (S_TRAP AbortTrap),
      (S_SENDMSG_RTN_B32 GetDoorbellMessage):$doorbell,
      (write TTMP2, (s32 (COPY M0))),
      (write M0, (S_OR_B32 (S_AND_B32 $doorbell, DoorbellIdBits), QueueWaveAbortBit)),
      (S_SENDMSG InterruptMessage),
      (write M0, (s32 (COPY TTMP2))),
      (cut_block):$halt,
      (S_SETHALT FatalHalt),
      (S_BRANCH $halt))> {
  let Requires = [PrivilegedTrapBug];
  let When = [(HasTrapHandler)];
}

def AbortInHandler : Expansion<(G_TRAP), (S_TRAP AbortTrap)> {
  let When = [(HasTrapHandler)];
}
def EndProgram : StopIfActive<(S_ENDPGM 0)>;
// The handler has no way to learn which check failed.
def TrapWithoutKind : Expansion<(G_UBSANTRAP ?), (G_TRAP)>;
def EndWave : StopIfActive<(S_ENDPGM 0), (int_amdgcn_endpgm)>;

// Without a handler there is no debugger to stop for.
def BreakInHandler : Expansion<(G_DEBUGTRAP), (S_TRAP DebugTrap)> {
  let When = [(HasTrapHandler)];
}
def SkipBreak : Expansion<(G_DEBUGTRAP), (join)>;
