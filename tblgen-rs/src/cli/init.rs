//! `tblgen-rs init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use bumpalo::Bump;
use clap::{Args, ValueHint};
use heck::ToKebabCase;
use tblgen_lang::{Diagnostic, Error};

use super::console;
use crate::load::Loaded;
use crate::starter::{self, Name};
use crate::{cannot, generate, unlocated};

const EXAMPLES: &str = "\
Examples:
  tblgen-rs init finch                      Start the target finch, in a new folder
  tblgen-rs init crates/tables --name finch";

/// Start a new target: small descriptions, and a crate for their tables
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The folder for the crate, which is created if need be
    #[arg(value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// The target's name [default: the folder's]
    #[arg(long, value_parser = Name::new)]
    name: Option<Name>,
}

impl Options {
    pub(super) fn run(&self) -> Result<(), Error> {
        let name = self.name.clone().map_or_else(|| self.folders_name(), Ok)?;
        let claims: Vec<_> = name.claims().iter().map(|claim| self.path(claim)).collect();
        let taken = claims.iter().filter(|path| path.symlink_metadata().is_ok());
        let taken: Vec<_> = taken.map(|path| format!("`{}`", path.display())).collect();
        if !taken.is_empty() {
            let error = Diagnostic::error(format!("will not overwrite {}", taken.join(", ")));
            return Err(unlocated(error.help("give a new folder, as in `tblgen-rs init tables`")));
        }
        let folder = fs::create_dir_all(&self.folder).and_then(|()| self.folder.canonicalize());
        let folder = folder.map_err(|cause| cannot("create", &self.folder, &cause))?;
        let workspace = starter::foreign_workspace(&folder);
        // None of these was there before, and half of them would make a second try refuse.
        self.write(&name, workspace.is_some()).inspect_err(|_| {
            for path in &claims {
                _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
            }
        })?;

        let [descriptions, tables] = [name.folder(), "src".into()].map(|path| self.path(&path));
        let place = match self.path(Path::new("")) {
            here if here.as_os_str().is_empty() => String::new(),
            _ => format!("in {}, ", self.folder.display()),
        };
        console::say(&format!(
            "wrote a target in {}, and its tables in {}\n\
             {place}`cargo test` compiles and asks them; after an edit, run `tblgen-rs generate`",
            descriptions.display(),
            tables.display(),
        ));
        if let Some(outer) = workspace {
            console::say(&format!(
                "note: {} does not list the new crate, so that is a workspace of its own",
                outer.display()
            ));
        }
        Ok(())
    }

    fn path(&self, inside: &Path) -> PathBuf {
        self.folder.strip_prefix(".").unwrap_or(&self.folder).join(inside)
    }

    fn folders_name(&self) -> Result<Name, Error> {
        let folder = self.folder.canonicalize().unwrap_or(self.folder.clone());
        let own = folder.file_name().unwrap_or_default().to_string_lossy();
        Name::new(&own).or_else(|_| Name::new(&own.to_kebab_case())).map_err(|rule| {
            let error =
                Diagnostic::error(format!("the folder's name `{own}` cannot name a target"));
            unlocated(error.note(rule).help("give one with `--name`"))
        })
    }

    fn write(&self, name: &Name, is_workspace: bool) -> Result<(), Error> {
        for (path, text) in name.files(is_workspace) {
            create(&self.path(&path), &text)?;
        }
        let (manifest, arena) = (self.path(&name.folder()), Bump::new());
        let loaded = Loaded::read(Some(&manifest), None)?;
        let changes = generate::plan(&loaded, Some(&loaded.target(&arena)?), &mut String::new())?;
        generate::apply(&loaded.manifest.output, &changes)?;
        let extras = starter::EXTRAS.map(|(path, text)| (self.path(Path::new(path)), text));
        let mut missing = extras.iter().filter(|(path, _)| path.symlink_metadata().is_err());
        missing.try_for_each(|(path, text)| create(path, text))
    }
}

fn create(path: &Path, text: &str) -> Result<(), Error> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()))
        .map_err(|cause| cannot("write", path, &cause))
}
