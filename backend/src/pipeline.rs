//! Runs the passes over one function.

use crate::error::{Column, Location, Problem};
use crate::mir::{Function, Stages, undefine_early_reads, verify};
use crate::pass::{Pass, PassError};
use crate::target::Subtarget;
use crate::text::{Document, IrAttributes};
use crate::{amdgpu, banks, combine, legalize, select};

type Run = fn(&mut Function, &Subtarget) -> Result<(), PassError>;

/// Each pass, and the stage that it works towards. A function at that stage skips it.
const PASSES: &[(Pass, Run, Stages)] = &[
    (Pass::PreLegalizerCombiner, combine::before_legalizer, Stages::LEGALIZED),
    (Pass::Legalizer, legalize::legalize, Stages::LEGALIZED),
    (Pass::PostLegalizerCombiner, combine::after_legalizer, Stages::BANKS_SELECTED),
    (Pass::RegBankSelect, banks::assign, Stages::BANKS_SELECTED),
    (Pass::InstructionSelect, select::select, Stages::SELECTED),
];

/// Compiles `document` up to and including `last`. If that fails, it keeps its instructions and is
/// marked as failed.
pub(crate) fn compile(
    document: &mut Document,
    ir: &IrAttributes<'_>,
    command_line: &Subtarget,
    last: Pass,
) -> Result<(), Problem> {
    amdgpu::read_surroundings(document, ir);
    amdgpu::read_globals(document, ir);
    let mut own = subtarget_of(&document.function, ir, command_line);
    if let Ok(own) = &mut own {
        own.settings = amdgpu::read_settings(document, ir);
    }
    let subtarget = own.as_ref().unwrap_or(command_line);
    let compiled = match &own {
        Ok(_) => run(document.function.clone(), subtarget, last),
        Err(reason) => Err(Problem::new(Location::default(), reason)),
    };
    let outcome = compiled.map(|function| document.function = function).map_err(|mut problem| {
        let (name, processor) = (&document.function.name, &subtarget.processor);
        problem.message = format!("cannot compile `{name}` for {processor}: {}", problem.message);
        if problem.location.line == 0 {
            problem.location = document.location();
        }
        document.function.stages |= Stages::FAILED;
        problem
    });
    amdgpu::record_shares(document);
    amdgpu::prepare_for_llc(document, subtarget);
    outcome
}

pub(crate) fn subtarget_of(
    f: &Function,
    ir: &IrAttributes<'_>,
    command_line: &Subtarget,
) -> Result<Subtarget, String> {
    if f.stages.contains(Stages::FAILED) {
        return Err("it is marked `failedISel: true`".to_owned());
    }
    if let Some(triple) = ir.triple.filter(|triple| !amdgpu::is_own_triple(triple)) {
        return Err(format!("its `target triple` is {triple}"));
    }
    let attributes = ir.of(&f.name);
    match attributes.get("target-cpu") {
        // llc would resume with the function's own processor, whatever its command line said.
        Some(own) if !own.is_empty() && own != command_line.processor => {
            Err(format!("its `target-cpu` is {own}"))
        }
        _ => {
            let implied = amdgpu::features_of_triple(ir.triple.unwrap_or(""));
            let own = attributes.get("target-features").unwrap_or("");
            command_line.for_function(&format!("{implied}{own}"))
        }
    }
}

fn run(mut f: Function, subtarget: &Subtarget, last: Pass) -> Result<Function, Problem> {
    subtarget.watched(|watcher| watcher.start(subtarget));
    let done = f.stages;
    let is_due =
        |&&(pass, _, stage): &&(Pass, Run, Stages)| pass <= last && done.bits() < stage.bits();
    let mut due = PASSES.iter().filter(is_due).peekable();
    if due.peek().is_some() {
        f.make_room();
        undefine_early_reads(&mut f);
        verify(&f).map_err(|error| {
            Problem::new(locate(&f, &error), format!("invalid MIR: {}", error.reason))
        })?;
    }
    for &(pass, run, stage) in due {
        run(&mut f, subtarget).map_err(|error| Problem {
            note: Some(format!("{} stopped at `{}`", pass.name(), f.show_typed(error.inst))),
            ..Problem::new(locate(&f, &error), error.reason)
        })?;
        if matches!(pass, Pass::Legalizer | Pass::RegBankSelect | Pass::InstructionSelect) {
            f.stages |= stage;
        }
        if pass == Pass::InstructionSelect {
            f.compact();
        }
    }
    Ok(f)
}

fn locate(f: &Function, error: &PassError) -> Location {
    Location { line: f.origin(error.inst).line as usize, column: Column::WholeLine }
}
