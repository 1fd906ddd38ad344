//! Runs rules: the one matcher and builder behind combines, expansions, bank lowerings and selection.

mod blocks;
mod build;
mod matcher;
mod memo;
mod program;
#[cfg(test)]
mod tests;

use amdgpu_tables::instructions::Opcode;
use smallvec::SmallVec;
use tblgen_runtime::rules::explain::Stage;
use tblgen_runtime::rules::{self, Access, Datum, EvalError, Evaluator, FlagSet, Query, Rule};
use tblgen_runtime::{InstrInfo, RegBankId, Ty};

use self::memo::{List, Recalled};
pub(crate) use self::memo::{bank_rule, is_legal, legality};
use self::program::{Handover, Program, Values};
use crate::analysis::{erase_with_dead_inputs, is_dead};
use crate::mir::{Function, InstId, MemFlags, MemOperand, Position, VReg};
use crate::pass::PassError;
use crate::target::Subtarget;

/// An instruction that is this many rewrites away from the input means that rules form a cycle.
const MAX_GENERATION: usize = 256;

/// Calls `ask` with what the tables may know about `inst`, which must be described.
pub(crate) fn with_query<T>(
    f: &Function,
    subtarget: &Subtarget,
    inst: InstId,
    ask: impl FnOnce(&Query<'_>) -> T,
) -> T {
    ask(&Facts::of(f, inst).query(subtarget))
}

/// What a [`Query`] is made of, apart from the function, which a rule goes on to change.
struct Facts {
    operation: Opcode,
    types: SmallVec<[Ty; 4]>,
    access: Option<Access<'static>>,
    access_flags: String,
    immediates: SmallVec<[Option<i64>; 4]>,
    flags: FlagSet,
    input_banks: Option<SmallVec<[RegBankId; 4]>>,
}

impl Facts {
    fn of(f: &Function, inst: InstId) -> Self {
        let operation = f.operation(inst).expect("only described instructions have rules");
        let accesses = f.memory(inst).iter();
        let access = accesses.clone().next().and_then(|first| first.ty).map(|ty| {
            let align = accesses.clone().map(MemOperand::align).min().unwrap_or(1);
            Access::new(ty, align.saturating_mul(8))
                .atomic(accesses.clone().any(|each| each.atomic.is_some()))
                .volatile(accesses.clone().any(|each| each.flags.contains(MemFlags::VOLATILE)))
                .invariant(accesses.clone().all(|each| each.flags.contains(MemFlags::INVARIANT)))
        });
        let input_banks = f.used(inst).map(|vreg| f.bank(vreg)).collect();
        let access_flags = f.memory(inst).first().and_then(|memory| memory.target_flags);
        let access_flags = access_flags.map_or("", |flags| &f.symbols[flags]).replace('"', "");
        let types = types_of(f, inst, operation.info());
        let immediates = f.arguments(inst).iter().map(|operand| operand.imm()).collect();
        let flags = f.flags(inst).into();
        Self { operation, types, access, access_flags, immediates, flags, input_banks }
    }

    fn query<'a>(&'a self, subtarget: &'a Subtarget) -> Query<'a> {
        let query = Query::new(self.operation.id(), &self.types, &subtarget.features);
        let access = self.access.map(|access| access.flags(&self.access_flags));
        let query =
            query.immediates(&self.immediates).flags(self.flags).settings(&subtarget.settings);
        query.memory(access).input_banks(self.input_banks.as_deref())
    }
}

/// The types of `inst`, by type index.
fn types_of(f: &Function, inst: InstId, info: &InstrInfo<'_>) -> SmallVec<[Ty; 4]> {
    let operands =
        || info.defs.iter().zip(f.defs(inst)).chain(info.uses.iter().zip(f.arguments(inst)));
    let type_at = |index| {
        let mut of_index =
            operands().filter(|(described, _)| described.type_index() == Some(index));
        of_index.find_map(|(_, operand)| f.ty(operand.vreg()?))
    };
    (0..).map_while(type_at).collect()
}

/// Replaces `inst` by the first of `rules` that matches, and tells whether one did.
pub(crate) fn rewrite(
    f: &mut Function,
    subtarget: &Subtarget,
    stage: Stage,
    inst: InstId,
    rules: &'static [&'static Rule<'static>],
) -> Result<bool, PassError> {
    offer(f, subtarget, stage, inst, List::Fixed(rules), Handover::MoveUsers)
}

/// Like [`rewrite`], but the results of `inst` keep their users.
pub(crate) fn expand(
    f: &mut Function,
    subtarget: &Subtarget,
    inst: InstId,
    rules: &[&'static Rule<'static>],
) -> Result<bool, PassError> {
    offer(f, subtarget, Stage::Expansion, inst, List::Gathered(rules), Handover::Copy)
}

fn offer(
    f: &mut Function,
    subtarget: &Subtarget,
    stage: Stage,
    inst: InstId,
    list: List<'_>,
    handover: Handover,
) -> Result<bool, PassError> {
    let rules = list.rules();
    let Some(watcher) = &subtarget.watcher else {
        return Ok(can_match(f, inst, rules) && apply_recalled(f, subtarget, inst, list, handover)?);
    };
    let mut attempt = watcher.attempt(f, stage, inst);
    let outcome = apply_first(f, subtarget, inst, rules, handover, |rule, query, program| {
        attempt.tries(rule, query, program);
    });
    attempt.end(f, &outcome);
    outcome
}

#[inline]
fn can_match(f: &Function, inst: InstId, rules: &[&Rule<'_>]) -> bool {
    !rules.is_empty() && f.defs(inst).iter().all(|def| def.whole_vreg().is_some())
}

/// Does what [`apply_first`] does, without trying the rules again on a case that it has met.
fn apply_recalled(
    f: &mut Function,
    subtarget: &Subtarget,
    inst: InstId,
    list: List<'_>,
    handover: Handover,
) -> Result<bool, PassError> {
    let mut program = Program::new(f, subtarget, inst, handover);
    let untried = match memo::first_match(&program, list) {
        Recalled::NoMatch => return Ok(false),
        Recalled::Unknown => list.rules(),
        Recalled::Match(found, values) => {
            let (rule, query) = (list.rules()[found.position], found.facts.query(subtarget));
            let bind = |evaluator: &mut Evaluator<'static, '_, Program<'_>>| {
                found.names(&values).for_each(|(name, item)| evaluator.bind(name, item));
                Ok(true)
            };
            if apply(&mut program, &query, rule, bind)? {
                return Ok(true);
            }
            &list.rules()[found.position + 1..]
        }
    };
    apply_first(f, subtarget, inst, untried, handover, |_, _, _| {})
}

/// `before` is called ahead of each rule that is tried.
fn apply_first<'r>(
    f: &mut Function,
    subtarget: &Subtarget,
    inst: InstId,
    rules: &[&Rule<'r>],
    handover: Handover,
    mut before: impl FnMut(&Rule<'r>, &Query<'_>, &mut Program<'_>),
) -> Result<bool, PassError> {
    if !can_match(f, inst, rules) {
        return Ok(false);
    }
    let facts = Facts::of(f, inst);
    let query = facts.query(subtarget);
    for rule in rules.iter().filter(|rule| rule.pattern.opcode() == Some(query.opcode)) {
        let mut program = Program::new(f, subtarget, inst, handover);
        before(rule, &query, &mut program);
        if query.features.contains_all(rule.requires)
            && apply(&mut program, &query, rule, |evaluator| evaluator.matches(rule))?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Replaces the root by what `rule` builds, if `bind` finds what its names stand for.
fn apply<'r, 'f>(
    program: &mut Program<'f>,
    query: &Query<'_>,
    rule: &Rule<'r>,
    bind: impl FnOnce(&mut Evaluator<'r, '_, Program<'f>>) -> Result<bool, EvalError>,
) -> Result<bool, PassError> {
    let (root, mark) = (program.root, program.f.mark());
    let run = |program: &mut Program<'f>| {
        let mut evaluator = Evaluator::new(query, program);
        if !bind(&mut evaluator)? {
            return Ok(false);
        }
        let results = values(&evaluator.eval(&rule.body)?)?;
        program.replace_root(results)
    };
    let is_replaced = run(program).map_err(|error| {
        let reason =
            program.refusal.take().map(|reason| program.subtarget.explain_refusal(&reason));
        PassError::new(root, reason.unwrap_or(format!("the rule {} fails: {error}", rule.name)))
    })?;
    if is_replaced {
        let f = &mut *program.f;
        erase_with_dead_inputs(f, root);
        if program.has_cut {
            f.link_branches(f.block_of(root), None);
        }
        for built in InstId::range(mark..f.mark()).rev() {
            if !f.is_erased(built) && is_dead(f, built) {
                erase_with_dead_inputs(f, built);
            }
        }
    }
    Ok(is_replaced)
}

fn values(results: &Datum<'_, VReg>) -> Result<Values, EvalError> {
    let mut values = Values::new();
    for item in results.items() {
        let Datum::Value(value) = *item else { return Err(EvalError::Malformed) };
        values.push(value);
    }
    Ok(values)
}

/// Where a function builds for an instruction that stays.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub(crate) root: InstId,
    /// Before an instruction, or at the end of a block.
    pub(crate) position: Position,
    /// The instruction after which `past_root` goes on.
    pub(crate) last: InstId,
}

/// Runs a function that the tables name, and gives the values that it yields.
pub(crate) fn call<'r>(
    f: &mut Function,
    subtarget: &Subtarget,
    Site { root, position, last }: Site,
    function: &rules::Function<'r>,
    args: impl IntoIterator<Item = Datum<'r, VReg>>,
) -> Result<Values, PassError> {
    let facts = Facts::of(f, root);
    let query = facts.query(subtarget);
    let mut program = Program::new(f, subtarget, root, Handover::Copy);
    (program.position, program.last) = (position, last);
    let mut evaluator = Evaluator::new(&query, &mut program);
    function.params.iter().zip(args).for_each(|(name, arg)| evaluator.bind(name, arg));
    let results = evaluator.eval(&function.body).and_then(|results| values(&results));
    if program.has_cut {
        program.f.link_branches(program.f.block_at(program.position), None);
    }
    results.map_err(|error| {
        PassError::new(root, program.refusal.unwrap_or(format!("{} fails: {error}", function.name)))
    })
}

/// Calls `visit` on each instruction, inputs before their users. Where it says that it rewrote one,
/// what it built is visited next.
pub(crate) fn walk(
    f: &mut Function,
    mut visit: impl FnMut(&mut Function, InstId) -> Result<bool, PassError>,
) -> Result<(), PassError> {
    let insts = f.insts_of(f.reverse_post_order());
    let mut pending: Vec<_> = insts.into_iter().rev().map(|inst| (inst, 0)).collect();
    while let Some((inst, generation)) = pending.pop() {
        if f.is_erased(inst) {
            continue;
        }
        if generation > MAX_GENERATION {
            let name = f.operation_name(inst);
            return Err(PassError::new(inst, format!("the rules that rewrite `{name}` never end")));
        }
        let mark = f.mark();
        if visit(f, inst)? {
            pending.extend(f.insts_since(mark).rev().map(|built| (built, generation + 1)));
        }
    }
    Ok(())
}
