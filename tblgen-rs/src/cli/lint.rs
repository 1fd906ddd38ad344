//! `tblgen-rs lint`.

use std::path::PathBuf;
use std::process::ExitCode;

use bumpalo::Bump;
use clap::Args;
use tblgen_lang::Error;

use super::console;
use crate::check::{self, context::Context};
use crate::manifest::{self, Manifest};
use crate::model::Target;

/// Find gaps, cycles and dead rules, for every processor
#[derive(Args)]
pub(super) struct Options {
    /// The manifest or its folder [default: target.toml or td/*/target.toml, here or above]
    manifest: Option<PathBuf>,
}

impl Options {
    pub(super) fn run(&self) -> Result<ExitCode, Error> {
        let start = std::time::Instant::now();
        let manifest = Manifest::read(&manifest::locate(self.manifest.as_deref())?)?;
        let prelude = match std::env::var_os("PRELUDE") {
            Some(p) => crate::prelude::Prelude::read(p.as_ref())?,
            None => crate::prelude::Prelude::embedded(),
        };
        let records = manifest.loader_with(&prelude).load()?;
        let located = |diagnostics| records.sources().error(diagnostics);
        let arena = Bump::new();
        let target =
            Target::read(&manifest.name, &manifest.folder, &records, &arena).map_err(located)?;
        let cx = Context::new(&target, &arena).map_err(|error| located(vec![error]))?;
        let loaded = start.elapsed();
        let report = check::lint(&target, &cx);
        for finding in &report.findings {
            let place = finding.place.map(|span| records.sources().locate(span));
            let place =
                place.map(|at| format!("{}:{}", at.path.display(), at.line)).unwrap_or_default();
            let machines: Vec<_> =
                finding.machines.iter().map(|id| cx.machines[id.index()].to_string()).collect();
            let machines =
                if finding.machines == cx.all { "all".to_owned() } else { machines.join(" ") };
            console::say(&format!(
                "{} {place} {} <{machines}>",
                finding.code.name(),
                finding.message
            ));
            if std::env::var_os("NOTES").is_some() {
                finding.labels.iter().for_each(|label| console::say(&format!("    | {}", label.1)));
                finding.notes.iter().for_each(|note| console::say(&format!("    = {note}")));
                finding.witness.iter().for_each(|witness| console::say(&witness.mir));
            }
        }
        let nodes = &report.search.nodes;
        let unfired: Vec<_> =
            report.tried.iter().filter(|t| !t.fired_plainly && t.fired.is_empty()).collect();
        console::say(&format!(
            "{} nodes, {} seeds, {} branches, {} visits, {} cut short, {} holes, {} tried, {} unfired; load {loaded:?}, all {:?}",
            nodes.len(),
            nodes.iter().filter(|n| !n.seeded.is_empty()).count(),
            nodes.iter().map(|n| n.branches.len()).sum::<usize>(),
            report.search.visits.len(),
            nodes.iter().filter(|n| n.is_cut_short).count(),
            report.holes.len(),
            report.tried.len(),
            unfired.len(),
            start.elapsed()
        ));
        if std::env::var_os("UNFIRED").is_some() {
            unfired.iter().for_each(|t| {
                console::say(&format!("unfired {:?} {} lost {}", t.site, t.rule.name, t.lost))
            });
        }
        Ok(if report.findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
