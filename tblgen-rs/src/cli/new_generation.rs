//! `tblgen-rs new-generation`.

use std::fs;

use bumpalo::Bump;
use clap::Args;
use tblgen_lang::{Diagnostic, Error};

use super::console;
use super::target::TargetOptions;
use crate::lint::{Gaps, Report, count};
use crate::load::Loaded;
use crate::new_generation::Draft;
use crate::unlocated;

const EXAMPLES: &str = "\
Examples:
  tblgen-rs new-generation GFX13 --extends GFX12 --processor gfx1300
  tblgen-rs new-generation Third td/toy --extends Second --processor a3 --processor b3";

/// Write the TOML file of a new generation, beside the one that it extends
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The generation's name; in lower case, it also names the file
    name: String,
    #[command(flatten)]
    target: TargetOptions,
    /// The generation whose features it starts with
    #[arg(long, value_name = "GENERATION")]
    extends: String,
    /// A processor of the new generation; repeat it for more
    #[arg(long = "processor", value_name = "CPU", required = true)]
    processors: Vec<String>,
}

impl Options {
    pub(super) fn run(&self) -> Result<(), Error> {
        let loaded = self.target.load()?;
        // What is wrong already must not be blamed on the new file.
        loaded.target(&Bump::new())?;
        let draft = Draft::new(&loaded.records, &self.name, &self.extends, &self.processors)?;
        draft.write()?;
        let outcome = self.try_out(&draft).map_err(|error| {
            _ = fs::remove_file(&draft.path);
            console::report(&error);
            let path = draft.path.display();
            unlocated(Diagnostic::error(format!(
                "the target does not load with `{path}`, so it is not kept"
            )))
        })?;
        console::say(&format!("wrote {}\n{outcome}", draft.path.display()));
        Ok(())
    }

    /// Reads the target again, as the next command will, and says what is left to do.
    fn try_out(&self, draft: &Draft) -> Result<String, Error> {
        let TargetOptions { manifest, prelude } = &self.target;
        let (loaded, arena) = (Loaded::read(manifest.as_deref(), prelude.as_deref())?, Bump::new());
        if loaded.records.def(&self.name).is_none() {
            let unread =
                Diagnostic::warning("no pattern of the manifest matches it, so it is not read")
                    .help(format!("add {} to `sources`", draft.pattern(&loaded.manifest.folder)));
            return Ok(loaded.records.sources().render(&unread, console::wants_colour()));
        }
        let target = loaded.target(&arena)?;
        let context = loaded.context(&target, &arena)?;
        let edit = "edit it, and `tblgen-rs lint` lists the rules that are owed";
        if let Some(elder) = &draft.elder {
            return Ok(format!("it starts with the features of {elder}; {edit}"));
        }
        // No processor has had these features, so no lint has seen them.
        let findings = Report::new(&target, &context, Gaps::Refused).findings;
        let affected = findings.iter().map(|finding| &finding.processors);
        let is_new = |cpu: &String| self.processors.contains(cpu);
        Ok(match affected.filter(|all| all.iter().any(|each| is_new(&each.cpu))).count() {
            0 => format!("it starts with the features of {}; {edit}", self.extends),
            owed => format!(
                "{} had no processor, and `tblgen-rs lint` has {} for one",
                self.extends,
                count(owed, "finding")
            ),
        })
    }
}
