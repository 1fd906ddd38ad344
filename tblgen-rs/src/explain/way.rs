//! An operation's way through the stages, and that of what they make of it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tblgen_runtime::rules::explain::{Line, Narrator, REGROUPS, Stage as Speaker, Tree, Verdicts};
use tblgen_runtime::rules::{Flag, FlagSet, Rule};
use tblgen_runtime::{RegBankId, Trait};

use super::Question;
use super::operation::Operation;
use crate::check::context::Context;
use crate::check::draft::Draft;
use crate::check::search::{MAX_DEPTH, MAX_SIZE};
use crate::check::shape::{KEPT, Operand, Shape};
use crate::check::sketch::Sketch;
use crate::check::steps::{self, Next, Stage, Stop};
use crate::check::world::{Fact, World};

/// Unless it is told how deep to go, an answer goes as deep as fits in so many lines.
const ROOM: usize = 120;

/// The most instructions that are followed.
const MAX_CASES: usize = 20_000;

/// What the stages have yet to take up.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Case {
    /// Whether it comes before the legalizer, and so meets the first combines.
    is_early: bool,
    stage: Stage,
    shape: Shape,
    flags: FlagSet,
}

/// How a case came about.
#[derive(Clone, Copy, Default)]
struct Descent {
    /// How many rules have built it and what it stems from.
    rules: usize,
    /// How many cases it stems from.
    cases: u16,
}

/// Something that the reader should know about the tree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Note {
    Apart,
    Outlined,
    Skipped,
    TooDeep,
    TooMany,
}

/// `cx` has one machine.
pub(super) fn follow(
    cx: &Context<'_>,
    narrator: &Narrator,
    operation: &Operation,
    question: &Question,
) -> String {
    let walk = |depth| {
        let (met, notes) = Default::default();
        let mut walker = Walker { cx, narrator, operation, question, depth, met, notes };
        let (shape, flags) = (operation.shape.clone(), operation.flags);
        let root = Case { is_early: true, stage: Stage::Legalize, shape, flags };
        let mut tree = walker.tree(root, Descent::default());
        tree.title = format!("{}, on {}", tree.title, super::subtargets::title(&cx.machines[0]));
        (if question.brief { tree.outline() } else { tree }.to_string(), walker.notes)
    };
    let mut depth = question.depth.unwrap_or(if question.full { usize::MAX } else { 0 });
    let (mut text, mut notes) = walk(depth);
    while question.depth.is_none() && notes.contains(&Note::TooDeep) {
        let deeper = walk(depth + 1);
        // What the first rule builds is always worth seeing.
        if deeper.0.lines().count() > if depth == 0 { 2 * ROOM } else { ROOM } {
            break;
        }
        (depth, (text, notes)) = (depth + 1, deeper);
    }
    let notes = notes.into_iter().map(|note| match note {
        Note::Apart => {
            "each instruction is taken on its own; in a function, rules may fuse them".into()
        }
        Note::Outlined => "of what rules build, only what applies is shown; --full says why".into(),
        Note::Skipped => "the constants, casts and merges that rules build are not followed".into(),
        Note::TooDeep => format!("--depth {} follows more of what rules build", depth + 1),
        Note::TooMany => format!("only {MAX_CASES} instructions are followed"),
    });
    let undeclared = "no signature has these types, so the lint has not checked them".to_owned();
    let notes = operation.is_undeclared.then_some(undeclared).into_iter().chain(notes);
    let notes: String = notes.map(|note| format!("note: {note}\n")).collect();
    format!("{text}{}{notes}", if notes.is_empty() { "" } else { "\n" })
}

struct Walker<'a, 'r> {
    cx: &'a Context<'r>,
    narrator: &'a Narrator,
    operation: &'a Operation,
    question: &'a Question,
    /// How many rules deep it goes.
    depth: usize,
    /// Each case that has been taken up, and whether it is still being followed.
    met: FxHashMap<Case, bool>,
    notes: BTreeSet<Note>,
}

/// What comes of a stage.
enum Sequel {
    /// A rule has replaced the instruction by these.
    Built(Vec<Next>),
    /// It has other types, or needs these copies.
    Changed(Vec<Next>),
    Legal,
}

impl<'a, 'r> Walker<'a, 'r> {
    fn tree(&mut self, case: Case, descent: Descent) -> Tree {
        let flags = Flag::ALL.iter().filter(|&&flag| flag != KEPT && case.flags.contains(flag));
        let flags: String = flags.map(|flag| format!(" {}", flag.name())).collect();
        let mut tree = Tree::new(
            case.shape.show(self.cx) + if flags.is_empty() { "" } else { " with" } + &flags,
        );
        let is_huge = case.shape.values().any(|value| value.ty.size() > MAX_SIZE);
        match self.met.get(&case) {
            Some(true) => tree.title += ", again: the rules never end",
            Some(false) => tree.title += ", as above",
            None if descent.cases > MAX_DEPTH || is_huge => tree.title += ", and so on without end",
            None if self.met.len() >= MAX_CASES => drop(self.notes.insert(Note::TooMany)),
            None => {
                self.met.insert(case.clone(), true);
                self.fill(&mut tree, &case, Descent { cases: descent.cases + 1, ..descent });
                self.met.insert(case, false);
            }
        }
        if descent.rules > 0 && !self.question.full && tree.lines.iter().any(|line| !line.applies) {
            tree.lines.retain(|line| line.applies);
            self.notes.extend((!self.question.brief).then_some(Note::Outlined));
        }
        tree
    }

    fn fill(&mut self, tree: &mut Tree, case: &Case, descent: Descent) {
        let flags = Flag::ALL.iter().filter(|&&flag| case.flags.contains(flag));
        let flags = flags.map(|&flag| (Fact::Flag(flag), Some(1)));
        let assumed = self.operation.assumed.iter().cloned().chain(flags).collect();
        let world = World::settled(&self.cx.having, self.cx.all, assumed);
        let mut run =
            Run { cx: self.cx, narrator: self.narrator, world: &world, lines: Vec::new() };
        let (mut is_early, outcome) = run.stages(case);
        tree.lines = run.lines;
        let (nexts, descent) = match outcome {
            Err((speaker, stop)) => {
                let text = match stop {
                    Stop::Hole(reason)
                        if tree.lines.last().is_some_and(|l| l.text.ends_with(&reason)) =>
                    {
                        return;
                    }
                    Stop::Hole(reason) => format!("unsupported: {reason}"),
                    Stop::Fault(fault) => format!("error[{}]: {}", fault.code.name(), fault.text),
                };
                return tree.lines.push(Line::new(speaker, text));
            }
            Ok(Sequel::Legal) => (self.placings(&case.shape, descent), descent),
            Ok(Sequel::Changed(nexts)) => (nexts, descent),
            Ok(Sequel::Built(mut nexts)) => {
                nexts.retain(|next| self.is_followed(next));
                if descent.rules >= self.depth && !nexts.is_empty() {
                    self.notes.insert(Note::TooDeep);
                    return;
                }
                self.notes.extend((nexts.len() > 1).then_some(Note::Apart));
                (nexts, Descent { rules: descent.rules + 1, ..descent })
            }
        };
        for Next { stage, shape, mut flags } in nexts {
            if flags.contains(KEPT) {
                let kept = Flag::ALL.iter().filter(|&&flag| case.flags.contains(flag));
                flags = kept.fold(flags, |flags, &flag| flags.with(flag));
            }
            is_early &= stage == Stage::Legalize;
            let case_name = match stage {
                Stage::Banks if shape.is_divergent(self.cx) => "divergent: ",
                Stage::Banks => "uniform: ",
                _ => "",
            };
            let mut child = self.tree(Case { is_early, stage, shape, flags }, descent);
            child.title.insert_str(0, case_name);
            tree.children.push(child);
        }
    }

    /// A constant is shown where it is read. Casts and merges mostly cancel against each other.
    fn is_followed(&mut self, next: &Next) -> bool {
        let info = self.cx.info(next.shape.opcode);
        let is_artifact = info.has(Trait::Artifact) && next.stage != Stage::Select;
        let is_skipped = matches!(info.name, "G_CONSTANT" | "G_FCONSTANT")
            || (is_artifact && !self.question.full);
        self.notes.extend((is_skipped && !self.question.full).then_some(Note::Skipped));
        !is_skipped
    }

    /// A legal instruction with its inputs in banks, in each way that is asked for.
    fn placings(&self, shape: &Shape, descent: Descent) -> Vec<Next> {
        let (banks, given) = (&self.cx.banks, &self.operation.banks);
        let place = |divergent: bool, given: &[RegBankId]| {
            let mut shape = shape.clone();
            let values = shape.inputs.iter_mut().filter_map(|input| match input {
                Operand::Value(value) => Some((value, divergent)),
                Operand::Constant(value, _) => Some((value, false)),
                _ => None,
            });
            for (position, (value, divergent)) in values.enumerate() {
                let bank = given.get(position).or(given.last()).copied();
                let bank = bank.or(banks.usual(value.ty, divergent))?;
                (value.bank, value.divergent) =
                    (Some(bank), divergent && !banks.bank(bank).is_uniform);
            }
            Some(Next { stage: Stage::Banks, shape, flags: FlagSet::EMPTY.with(KEPT) })
        };
        if descent.rules == 0 && !given.is_empty() {
            return place(true, given).into_iter().collect();
        }
        let cases = [(false, self.question.divergent), (true, self.question.uniform)];
        let cases = cases.into_iter().filter(|case| !case.1);
        let mut all: Vec<_> = cases.filter_map(|case| place(case.0, &[])).collect();
        all.dedup();
        all
    }
}

/// The stages' work on one case, and its telling.
struct Run<'a, 'r> {
    cx: &'a Context<'r>,
    narrator: &'a Narrator,
    world: &'a World<'a>,
    lines: Vec<Line>,
}

type Outcome<T> = Result<T, (Speaker, Stop)>;

impl<'r> Run<'_, 'r> {
    /// Goes on for as long as the instruction stays as it is. Also tells whether the first combines
    /// have replaced it.
    fn stages(&mut self, case: &Case) -> (bool, Outcome<Sequel>) {
        let Case { is_early, stage, ref shape, .. } = *case;
        let early = is_early.then(|| self.combine(Speaker::PreLegalizer, shape).transpose());
        if let Some(outcome) = early.flatten() {
            return (true, outcome);
        }
        let outcome = match stage {
            Stage::Legalize | Stage::Recheck => self.legalize(stage, shape),
            Stage::Banks => self.assign_banks(shape),
            Stage::Select | Stage::Remake => self.select(shape),
        };
        (false, outcome)
    }

    fn combine(&mut self, speaker: Speaker, shape: &Shape) -> Outcome<Option<Sequel>> {
        let (name, stage) = match speaker {
            Speaker::PreLegalizer => ("PreLegalizer", Stage::Legalize),
            Speaker::PostLegalizer => ("PostLegalizer", Stage::Recheck),
            _ => ("DuringBanks", Stage::Banks),
        };
        let rules = self.cx.combiner(name).rules(shape.opcode);
        let built = self.offer(speaker, stage, shape, rules).map_err(|stop| (speaker, stop))?;
        Ok(built.map(Sequel::Built))
    }

    fn legalize(&mut self, stage: Stage, shape: &Shape) -> Outcome<Sequel> {
        let branch = steps::branch(self.cx, self.world, stage, shape);
        let [ahead, rest] = shape
            .with_query(self.cx, self.world, |query| self.narrator.steps(&self.cx.legality, query));
        let cause = &branch.cause;
        self.lines.extend(ahead.into_iter().filter(|_| stage == Stage::Legalize));
        if let Ok(None) = self.offer(Speaker::Expansion, stage, shape, &cause.preferred) {
            self.lines.extend(rest);
            _ = self.offer(Speaker::Expansion, stage, shape, cause.offered);
        }
        let speaker =
            self.lines.last().map_or(Speaker::Legality, |line| line.stage.max(Speaker::Legality));
        let nexts = branch.outcome.map_err(|stop| (speaker, stop))?;
        if cause.rule.is_some() {
            return Ok(Sequel::Built(nexts));
        } else if nexts.iter().any(|next| next.stage == Stage::Legalize) {
            return Ok(Sequel::Changed(nexts));
        } else if !self.cx.legality.has_steps(shape.opcode) {
            self.lines.push(Line::new(Speaker::Legality, "legal, since no table is about it"));
        }
        Ok(self.combine(Speaker::PostLegalizer, shape)?.unwrap_or(Sequel::Legal))
    }

    fn assign_banks(&mut self, shape: &Shape) -> Outcome<Sequel> {
        if let Some(built) = self.combine(Speaker::DuringBanks, shape)? {
            return Ok(built);
        }
        let branch = steps::branch(self.cx, self.world, Stage::Banks, shape);
        let rows = shape.with_query(self.cx, self.world, |query| {
            self.narrator.bank_rules(&self.cx.bank_rules, query)
        });
        self.lines.extend(rows);
        _ = self.offer(Speaker::Lowering, Stage::Banks, shape, branch.cause.offered);
        let speaker =
            if branch.cause.offered.is_empty() { Speaker::Banks } else { Speaker::Lowering };
        let mut nexts = branch.outcome.map_err(|stop| (speaker, stop))?;
        // The instruction itself comes last, after the copies and loops that its inputs need.
        let Some(placed) = nexts.pop_if(|_| branch.cause.rule.is_none()) else {
            return Ok(Sequel::Built(nexts));
        };
        if let Sequel::Built(built) = self.select(&placed.shape)? {
            nexts.extend(built);
        }
        Ok(Sequel::Built(self.needing_rules(nexts)))
    }

    fn select(&mut self, shape: &Shape) -> Outcome<Sequel> {
        let branch = steps::branch(self.cx, self.world, Stage::Select, shape);
        _ = self.offer(Speaker::Selection, Stage::Select, shape, branch.cause.offered);
        let nexts = branch.outcome.map_err(|stop| (Speaker::Selection, stop))?;
        if branch.cause.rule.is_none() {
            // The selector makes a float as the integer that has its bits.
            if let [integer @ Next { stage: Stage::Select, .. }] = &nexts[..] {
                return self
                    .select(&Shape { inputs: shape.inputs.clone(), ..integer.shape.clone() });
            }
            self.lines.push(Line::new(Speaker::Selection, REGROUPS));
        }
        Ok(Sequel::Built(self.needing_rules(nexts)))
    }

    /// Without the copies that stay copies.
    fn needing_rules(&self, mut nexts: Vec<Next>) -> Vec<Next> {
        nexts.retain(|Next { stage, shape, .. }| {
            let is_plain = || {
                let branch = steps::branch(self.cx, self.world, *stage, shape);
                branch.cause.rule.is_none() && branch.outcome.is_ok()
            };
            *stage != Stage::Remake
                && !(*stage == Stage::Select && self.cx.name(shape.opcode) == "COPY" && is_plain())
        });
        nexts
    }

    /// Tries `rules` in turn, as a step does, and tells of each. Gives what the first to match builds.
    fn offer(
        &mut self,
        speaker: Speaker,
        stage: Stage,
        shape: &Shape,
        rules: &[&'r Rule<'r>],
    ) -> Result<Option<Vec<Next>>, Stop> {
        let (cx, narrator) = (self.cx, self.narrator);
        let (mut sketch, root) = Sketch::of(cx, shape);
        let mut draft = Draft::new(cx, self.world, &mut sketch, root);
        draft.has_banks = stage == Stage::Select;
        let mut verdicts = Verdicts::default();
        let applied = shape.with_query(cx, self.world, |query| {
            let mut own = rules.iter().filter(|rule| rule.pattern.opcode() == Some(shape.opcode));
            own.find_map(|rule| {
                narrator.judge(&mut verdicts, rule, query, &mut draft);
                draft.apply(query, rule).transpose()
            })
        });
        let deed = applied.as_ref().map(|applied| match applied {
            Ok(applied) => {
                let mut built = applied.built.clone();
                built.sort();
                narrator.builds(built.iter().map(|&line| cx.name(draft.sketch[line].inst.opcode)))
            }
            Err(_) => "matches".to_owned(),
        });
        self.lines.extend(narrator.rules(speaker, verdicts, deed.as_deref()));
        applied.map(|applied| steps::follow(&mut draft, stage, &applied?)).transpose()
    }
}
