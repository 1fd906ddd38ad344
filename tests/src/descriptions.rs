//! Rules that are loaded from a copy of the descriptions, in place of the generated ones.

use std::fs;
use std::path::{Path, PathBuf};

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::instructions::Opcode;
use tblgen_rs::tables::Tables;
use tempfile::TempDir;
use walkdir::WalkDir;

const FOLDERS: [&str; 2] = ["td", "tblgen-rs/prelude"];

/// The root of this checkout.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are in the workspace")
}

/// Where the descriptions of the checkout at `root` start.
pub fn manifest_and_prelude(root: &Path) -> (PathBuf, PathBuf) {
    (root.join("td/amdgpu/target.toml"), root.join("tblgen-rs/prelude"))
}

/// The path of each description, from the root of the checkout.
pub fn files() -> impl Iterator<Item = PathBuf> {
    let entries = FOLDERS.iter().flat_map(|folder| WalkDir::new(workspace().join(folder)));
    let paths = entries.map(|entry| entry.expect("the descriptions can be read").into_path());
    paths.filter_map(|path| {
        Some(path.strip_prefix(workspace()).ok().filter(|_| path.is_file())?.into())
    })
}

/// A temporary checkout that holds only the descriptions.
pub fn copy() -> TempDir {
    let copy = tempfile::tempdir().expect("a temporary folder");
    for path in files() {
        let to = copy.path().join(&path);
        let folder = to.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| fs::copy(workspace().join(path), to)).expect("it is writable");
    }
    copy
}

/// The descriptions of one checkout.
pub struct Descriptions(Tables);

impl Descriptions {
    /// Reads `td/amdgpu` and `tblgen-rs/prelude` under `root`.
    ///
    /// # Errors
    /// If they have errors, or other opcodes or features than this program was compiled with.
    pub fn load(root: &Path) -> Result<Self, String> {
        let (manifest, prelude) = manifest_and_prelude(root);
        Self::new(Tables::load(&manifest, Some(&prelude)).map_err(|error| error.to_string())?)
    }

    /// Takes `tables` that have been loaded.
    ///
    /// # Errors
    /// If they have other opcodes or features than this program was compiled with.
    pub fn new(tables: Tables) -> Result<Self, String> {
        let compiled =
            |name| Opcode::from_name(name).map(|opcode| (opcode.id().index(), opcode.info()));
        let mut opcodes = tables.opcodes.iter().enumerate();
        let opcode = opcodes.find(|&row| compiled(row.1.name) != Some(row)).map(|row| row.1.name);
        let mut features = tables.features.iter().copied().enumerate();
        let position = |name| SUBTARGETS.feature_by_name(name).map(|feature| feature.index());
        let feature = features.find(|row| position(row.1) != Some(row.0)).map(|row| row.1);
        match opcode.or(feature) {
            Some(name) => {
                Err(format!("this program is out of date at `{name}`: regenerate and rebuild"))
            }
            None => Ok(Self(tables)),
        }
    }

    /// Reads a temporary copy of this checkout's descriptions, after `change` has been given its root.
    pub fn changed(change: impl FnOnce(&Path)) -> Self {
        let copy = copy();
        change(copy.path());
        Self::load(copy.path()).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Everything that was loaded.
    pub fn tables(&self) -> &Tables {
        &self.0
    }

    /// What to give the backend's `Options`.
    pub fn for_backend(&self) -> amdgpu_backend::Tables {
        let mut tables = amdgpu_backend::Tables::default();
        (tables.legality, tables.banks) = (self.0.legality, self.0.banks);
        tables.selection = self.0.selection;
        for &(stage, rules) in &self.0.combines {
            match stage {
                "PreLegalizer" => tables.before_legalizer = rules,
                "PostLegalizer" => tables.after_legalizer = rules,
                _ => tables.during_banks = rules,
            }
        }
        tables
    }
}
