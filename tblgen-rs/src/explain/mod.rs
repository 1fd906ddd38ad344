//! Says what the tables do with an operation, and what a name stands for. Not a stable interface.
//!
//! An operation is followed by the lint's steps, and put into words by the runtime's `Narrator`, as
//! a backend's trace is.

mod atlas;
mod opcodes;
mod operation;
mod question;
mod registers;
mod rules;
mod sheet;
mod subtargets;
mod way;

use std::path::Path;

pub(crate) use atlas::Places;
use bumpalo::Bump;
use clap::{Args, Command, FromArgMatches};
pub(crate) use question::Question;
pub(crate) use subtargets::select;
use tblgen_lang::{Diagnostic, Error, Record};
use tblgen_runtime::rules::explain::{Atlas, Narrator};
use tblgen_runtime::{FeatureId, OpcodeId, RegBankId, RegClassId, Trait};

use crate::check::context::Context;
use crate::check::machines::Machine;
use crate::load::Loaded;
use crate::model::Target;

/// Where the rules of a manifest are written.
///
/// # Errors
/// If its descriptions have errors.
pub fn atlas(manifest: &Path) -> Result<Atlas, Error> {
    let (loaded, arena) = (Loaded::read(Some(manifest), None)?, Bump::new());
    Ok(Places::new(&loaded.target(&arena)?).atlas())
}

/// The answer to each of `questions`, which are written as on the command line, from one reading of
/// the descriptions.
///
/// # Errors
/// If the descriptions have any, or a question has no answer.
pub fn answers(manifest: &Path, questions: &[String]) -> Result<Vec<String>, Error> {
    let (loaded, arena) = (Loaded::read(Some(manifest), None)?, Bump::new());
    let target = loaded.target(&arena)?;
    let cx = loaded.context(&target, &arena)?;
    let one = |words: &String| {
        let command = Question::augment_args(Command::new("explain").no_binary_name(true));
        let question = command.try_get_matches_from(words.split_whitespace());
        let question = question.and_then(|matches| Question::from_arg_matches(&matches));
        let question = question.map_err(|error| Diagnostic::error(error.to_string()))?;
        answer(&target, &cx, &arena, &question)
    };
    questions.iter().map(|words| one(words).map_err(crate::unlocated)).collect()
}

/// What a name stands for.
#[derive(Clone, Copy)]
enum Subject<'r> {
    Opcode(OpcodeId),
    /// A position among the processors.
    Processor(usize),
    Feature(FeatureId),
    Class(RegClassId),
    Bank(RegBankId),
    /// A position among the registers.
    Register(usize),
    Other(Record<'r>),
}

struct Explainer<'a, 'r> {
    target: &'a Target<'r>,
    /// With every machine.
    cx: &'a Context<'r>,
    places: Places<'a, 'r>,
    narrator: Narrator,
}

pub(crate) fn answer<'r>(
    target: &Target<'r>,
    cx: &Context<'r>,
    arena: &'r Bump,
    question: &Question,
) -> Result<String, Diagnostic> {
    let places = Places::new(target);
    let mut narrator = Narrator::new(
        places.atlas(),
        target.subtargets.features.iter().map(|feature| feature.name),
        target.registers.banks.iter().map(|bank| bank.name),
        cx.opcodes.iter().map(|info| info.name),
    );
    narrator.in_full = question.full;
    let explainer = Explainer { target, cx, places, narrator };
    let (subject, machine) = (explainer.find(&question.name)?, explainer.machine(question)?);
    let on = machine.as_ref();
    let sheet = match subject {
        Subject::Opcode(opcode) => return explainer.operation(opcode, machine, arena, question),
        _ if question.has_operands() => {
            let problem = "is no opcode or intrinsic, so it has no types or operands";
            return Err(Diagnostic::error(format!("`{}` {problem}", question.name)));
        }
        Subject::Processor(position) => explainer.processor(position, &question.mattr)?,
        Subject::Feature(feature) => explainer.feature(feature, on),
        Subject::Class(class) => explainer.class(class, on),
        Subject::Bank(bank) => explainer.bank(bank),
        Subject::Register(position) => explainer.register(position),
        Subject::Other(record) => explainer.record(record, on),
    };
    Ok(sheet.to_string())
}

impl<'r> Explainer<'_, 'r> {
    /// Each spelling of everything. Where two are alike, the first is meant.
    fn names(&self) -> Vec<(&str, Subject<'r>)> {
        let Target { records, subtargets, registers, instructions, .. } = self.target;
        let mut names = Vec::new();
        for ((record, info), n) in instructions.rows.iter().zip(0..) {
            let spellings = [info.name, record.name(), info.name.trim_start_matches("llvm.")];
            names.extend(spellings.map(|name| (name, Subject::Opcode(OpcodeId::new(n)))));
        }
        let processors = subtargets.processors.iter().enumerate();
        names.extend(processors.map(|(n, each)| (each.name, Subject::Processor(n))));
        for (each, n) in subtargets.features.iter().zip(0..) {
            let subject = Subject::Feature(FeatureId::new(n));
            names.extend([(each.record.name(), subject), (each.name, subject)]);
        }
        let classes = registers.classes.iter().zip(0..=u16::MAX);
        names.extend(classes.map(|(each, n)| (&*each.name, Subject::Class(RegClassId::new(n)))));
        for (each, n) in registers.banks.iter().zip(0..=u16::MAX) {
            let subject = Subject::Bank(RegBankId::new(n));
            names.extend([(each.record.name(), subject), (each.name, subject)]);
        }
        let all = registers.registers.iter().enumerate();
        names.extend(all.map(|(n, each)| (&*each.name, Subject::Register(n))));
        names.extend(records.defs().map(|record| (record.name(), Subject::Other(record))));
        names
    }

    fn find(&self, given: &str) -> Result<Subject<'r>, Diagnostic> {
        // As MIR and feature strings write them.
        let (name, names) = (given.trim_start_matches(['@', '$', '+']), self.names());
        // IR appends an overloaded intrinsic's types to its name.
        let is_overload = |each: &&(&str, _)| {
            let types = name.strip_prefix(each.0).and_then(|rest| rest.strip_prefix('.'));
            let is_type = |word| operation::parse_type(self.cx, word).is_ok();
            each.0.starts_with("llvm.") && types.is_some_and(|types| types.split('.').all(is_type))
        };
        let found = (names.iter().find(|each| each.0 == name))
            .or_else(|| names.iter().find(|each| each.0.eq_ignore_ascii_case(name)))
            .or_else(|| names.iter().filter(is_overload).max_by_key(|each| each.0.len()));
        found.map(|each| each.1).ok_or_else(|| {
            let error = Diagnostic::error(format!("nothing is called `{given}`"));
            let error = error.suggest(name, names.iter().map(|each| each.0));
            let part = name.to_lowercase();
            let holds_part = |each: &&str| part.len() > 2 && each.to_lowercase().contains(&part);
            let mut longer: Vec<_> = names.iter().map(|each| each.0).filter(holds_part).collect();
            longer.sort_by_key(|&each| (each.len(), each));
            longer.dedup();
            match longer[..] {
                [] => error,
                _ => error.help(format!("it is a part of {}", self.narrator.abridged(longer, 6))),
            }
        })
    }

    /// An opcode's description, or its way if there are types, or both if there is only a processor.
    fn operation(
        &self,
        opcode: OpcodeId,
        machine: Option<Machine<'r>>,
        arena: &'r Bump,
        question: &Question,
    ) -> Result<String, Diagnostic> {
        let (name, info) = (&question.name, self.cx.info(opcode));
        let has_way = info.has(Trait::Generic);
        if !has_way && question.has_operands() {
            let problem = "is no generic opcode or intrinsic, so it has no way to follow";
            return Err(Diagnostic::error(format!("`{name}` {problem}")).help("give only its name"));
        }
        let sheet = |on: Option<&_>| self.opcode(opcode, on).to_string();
        let Some(machine) = machine else {
            let help = format!("give --cpu with one of {}", self.who_has(self.cx.all));
            return match question.has_operands() {
                true => {
                    Err(Diagnostic::error("an operation's way depends on the processor").help(help))
                }
                false => Ok(sheet(None)),
            };
        };
        if !has_way || !info.suits(&machine.features) {
            return Ok(sheet(Some(&machine)));
        }
        let mut cx = Context::on(self.target, vec![machine], arena);
        // The lint forgets the constants that rules build with, but they decide which rule is next.
        cx.takes_any_input.fill(false);
        let way = |operation| way::follow(&cx, &self.narrator, &operation, question);
        match (self.read_operation(&cx, opcode, question), question.has_operands()) {
            (operation, true) => operation.map(way),
            (Ok(operation), false) => {
                Ok(format!("{}\n{}", sheet(cx.machines.first()), way(operation)))
            }
            (Err(_), false) => Ok(sheet(cx.machines.first())),
        }
    }
}
