//! A git revision's files, in a temporary folder.
//!
//! A description may include any file of the repository, so all are written. Git does that through
//! an index of its own, which leaves the repository and its work tree as they are.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use tblgen_lang::{Diagnostic, Error};
use tempfile::TempDir;

use crate::load::Loaded;
use crate::{cannot, manifest, unlocated};

pub(crate) struct Revision {
    name: String,
    /// The top of the work tree, and what stands for it in `temporary`.
    root: PathBuf,
    copy: PathBuf,
    temporary: TempDir,
}

impl Revision {
    /// The revision `name` of the repository that `current` was read from.
    pub(crate) fn check_out(name: &str, current: &Loaded) -> Result<Self, Error> {
        let folder = real(&current.manifest.folder)?;
        let up = run(git(&folder).args(["rev-parse", "--show-cdup"]))?.map_err(|said| {
            let message =
                format!("`{}` is in no git repository that can be read", folder.display());
            unlocated(Diagnostic::error(message).note(said).help("give two folders instead"))
        })?;
        let root = real(&folder.join(up))?;
        let tree = resolve(&root, name)?.ok_or_else(|| {
            let error =
                Diagnostic::error(format!("git knows no revision `{}`", name.escape_debug()));
            unlocated(error.help("a shallow clone, as CI makes, may need to fetch it first"))
        })?;
        let temporary = TempDir::with_prefix("tblgen-rs-")
            .map_err(|cause| cannot("create a folder in", &std::env::temp_dir(), &cause))?;
        // As deep as the original, so that a path which leaves the repository finds nothing.
        let depth = root.components().filter(|part| matches!(part, Component::Normal(_)));
        let copy = real(temporary.path())?.join("tree").join(PathBuf::from_iter(depth));
        let revision = Self { name: name.to_owned(), root, copy, temporary };
        let used: Vec<_> = current.records.files().filter_map(|f| f.canonicalize().ok()).collect();
        revision.write(Path::new(""), &tree, &used)?;
        Ok(revision)
    }

    /// Writes `tree` of the repository at `place`, with the submodules that hold any of `used`.
    fn write(&self, place: &Path, tree: &str, used: &[PathBuf]) -> Result<(), Error> {
        let (source, index) = (self.root.join(place), self.temporary.path().join("index"));
        let step = |args: &[&std::ffi::OsStr]| {
            let mut git = git(&source);
            git.env("GIT_INDEX_FILE", &index).env("GIT_LFS_SKIP_SMUDGE", "1");
            // No hook runs, and nothing is left out or kept beside the repository's own index.
            git.arg("-c").arg(joined("core.hooksPath=", &index));
            for setting in ["core.sparseCheckout", "core.splitIndex", "core.fsmonitor"] {
                git.args(["-c", &format!("{setting}=false")]);
            }
            run(git.args(args))?.map_err(|said| {
                let message = format!("git cannot read `{}` in `{}`", self.name, source.display());
                unlocated(Diagnostic::error(message).note(said))
            })
        };
        step(&["read-tree", "--no-recurse-submodules", tree].map(AsRef::as_ref))?;
        let prefix = joined("--prefix=", &self.copy.join(place).join(""));
        step(&["checkout-index".as_ref(), "--all".as_ref(), &prefix])?;
        let entries = step(&["ls-files", "--stage", "-z"].map(AsRef::as_ref))?;
        for submodule in entries.split('\0').filter_map(|entry| entry.strip_prefix("160000 ")) {
            let Some((commit, path)) = submodule.split_once(" 0\t") else { continue };
            if used.iter().any(|file| file.starts_with(source.join(path))) {
                self.write(&place.join(path), commit, used)?;
            }
        }
        Ok(())
    }

    /// Reads what it has in the places of the manifest and of the prelude's folder.
    pub(crate) fn load(
        &self,
        manifest: Option<&Path>,
        prelude: Option<&Path>,
    ) -> Result<Loaded, Error> {
        let manifest = self.counterpart(&manifest::locate(manifest)?)?;
        let prelude = prelude.map(|folder| self.counterpart(folder)).transpose()?;
        let loaded = Loaded::read(Some(&manifest), prelude.as_deref())?;
        let own = real(self.temporary.path())?;
        let files = loaded.records.files().filter(|file| file.is_absolute());
        let mut files = files.filter_map(|file| file.canonicalize().ok());
        if let Some(file) =
            files.find(|file| file.starts_with(&self.root) && !file.starts_with(&own))
        {
            let message =
                format!("`{}` would read `{}` from the work tree", self.name, file.display());
            let help = "name that file, and any link to it, by a relative path";
            return Err(unlocated(Diagnostic::error(message).help(help)));
        }
        drop(files);
        Ok(loaded)
    }

    fn counterpart(&self, path: &Path) -> Result<PathBuf, Error> {
        // A manifest's paths start from its own folder, even if it is a link.
        let real = match path.parent().zip(path.file_name()) {
            Some((folder, name)) if path.is_file() => real(folder)?.join(name),
            _ => real(path)?,
        };
        let inner = real.strip_prefix(&self.root).unwrap_or(&real);
        if inner.is_absolute() || !self.copy.join(inner).exists() {
            let message = format!("the revision `{}` has no `{}`", self.name, inner.display());
            let help = "if it has moved, check the revision out and give the two folders";
            return Err(unlocated(Diagnostic::error(message).help(help)));
        }
        Ok(self.copy.join(inner))
    }

    /// A message about its files, which it calls as git does: `main:td/a.td`.
    pub(crate) fn relabel(&self, message: &str) -> String {
        message.replace(&*self.copy.join("").to_string_lossy(), &format!("{}:", self.name))
    }
}

fn real(path: &Path) -> Result<PathBuf, Error> {
    Path::new(".").join(path).canonicalize().map_err(|cause| cannot("read", path, &cause))
}

fn joined(option: &str, path: &Path) -> OsString {
    let mut joined = OsString::from(option);
    joined.push(path);
    joined
}

/// The id of the tree of the revision `name`, which is never taken for an option.
fn resolve(root: &Path, name: &str) -> Result<Option<String>, Error> {
    let verify = |name: &str| {
        let args = ["rev-parse", "--verify", "--quiet", "--end-of-options", name];
        run(git(root).args(args)).map(Result::ok)
    };
    // The suffix would become a part of a name such as `:/text`.
    let id = verify(name)?.filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()));
    id.map_or(Ok(None), |id| verify(&format!("{id}^{{tree}}")))
}

/// Git finds the repository from `folder`, even in a hook, whose variables name one.
fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).stdin(Stdio::null());
    git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    git
}

/// What git prints if it succeeds, or else what it says.
fn run(git: &mut Command) -> Result<Result<String, String>, Error> {
    let output = git.output().map_err(|cause| {
        let message = match cause.kind() {
            io::ErrorKind::NotFound => "--against needs git, which is not found".to_owned(),
            _ => format!("cannot run git: {cause}"),
        };
        unlocated(Diagnostic::error(message).help("install git, or give two folders instead"))
    })?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}
