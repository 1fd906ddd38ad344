//! A temporary folder to run the command in.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

pub(crate) const TBLGEN: &str = env!("CARGO_BIN_EXE_tblgen-rs");

/// The manifest of a target whose only source is `toy.td`.
pub(crate) const TOY_MANIFEST: &str =
    "format = 1\nname = \"Toy\"\nsources = [\"*.td\"]\noutput = \"../../out\"\n";

pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    /// Its path holds a space and wildcards, which no code may trip over.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::with_prefix("a [box] ").unwrap());
        for (path, text) in files {
            sandbox.write(path, text);
        }
        sandbox
    }

    /// A target in `td/toy` that generates into `out`.
    pub(crate) fn toy() -> Self {
        Self::new(&[("td/toy/target.toml", TOY_MANIFEST), ("td/toy/toy.td", "def Toy;\n")])
    }

    /// A copy of these files and folders of the workspace, with the same line ends from any checkout.
    pub(crate) fn copy_of(paths: &[&str]) -> Self {
        let sandbox = Self::new(&[]);
        for entry in
            paths.iter().flat_map(|path| WalkDir::new(workspace().join(path)).follow_links(true))
        {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let text = String::from_utf8(fs::read(&path).unwrap());
                let bytes =
                    text.map_or_else(|e| e.into_bytes(), |text| text.replace("\r\n", "\n").into());
                sandbox.write(path.strip_prefix(workspace()).unwrap(), bytes);
            }
        }
        sandbox
    }

    pub(crate) fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Replaces the first `old` in the file, which must hold one.
    #[track_caller]
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// The text of every file under `folder`, by its path from there.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let root = self.path(folder);
        let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
        let entry = |path: PathBuf| {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            (name, fs::read_to_string(path).unwrap())
        };
        paths.filter(|path| path.is_file()).map(entry).collect()
    }

    /// Whether `action` writes the file, even with the bytes that it had.
    pub(crate) fn touches(&self, path: &str, action: impl FnOnce()) -> bool {
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        File::options().write(true).open(self.path(path)).unwrap().set_modified(long_ago).unwrap();
        action();
        fs::metadata(self.path(path)).unwrap().modified().unwrap() != long_ago
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(TBLGEN);
        command.args(args).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }
}

#[must_use]
pub(crate) struct Run {
    status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), stdout, stderr }
    }

    /// The standard output of a run that must exit with 0.
    #[track_caller]
    pub(crate) fn succeeds(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        &self.stdout
    }

    /// The standard output of a run that must exit with 1 and mention each of `phrases`.
    #[track_caller]
    pub(crate) fn fails_with(&self, phrases: &[&str]) -> &str {
        self.exits_with(1, phrases)
    }

    /// Likewise for any `status`.
    #[track_caller]
    pub(crate) fn exits_with(&self, status: i32, phrases: &[&str]) -> &str {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        let stderr = self.stderr.replace('\\', "/");
        for phrase in phrases {
            assert!(stderr.contains(phrase), "no {phrase:?} in:\n{stderr}");
        }
        &self.stdout
    }
}

/// rustc, with the crate `tblgen_runtime` at hand. Cargo builds that once, in a folder of its own.
pub(crate) fn rustc_with_runtime() -> Command {
    static BUILT: std::sync::Once = std::sync::Once::new();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("runtime");
    BUILT.call_once(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(workspace()).args(["build", "-q", "--offline", "-p", "tblgen-runtime"]);
        Run::of(cargo.arg("--target-dir").arg(&folder)).succeeds();
    });
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let library = folder.join("debug/libtblgen_runtime.rlib");
    rustc.arg(format!("--extern=tblgen_runtime={}", library.display()));
    rustc.arg(format!("-Ldependency={}", folder.join("debug/deps").display()));
    rustc
}

/// The folder `llvm` of LLVM's sources.
pub(crate) fn llvm_source() -> PathBuf {
    let folder = std::env::var_os("LLVM_SOURCE");
    let folder = folder.expect("LLVM_SOURCE names the folder that holds llvm/");
    std::path::absolute(folder).unwrap().join("llvm")
}

/// The names of LLVM's targets, in order.
pub(crate) fn llvm_targets() -> Vec<String> {
    let entries = fs::read_dir(llvm_source().join("lib/Target")).unwrap();
    let folders = entries.map(|entry| entry.unwrap()).filter(|entry| entry.path().is_dir());
    let mut targets: Vec<_> = folders.map(|it| it.file_name().into_string().unwrap()).collect();
    targets.sort();
    assert!(targets.iter().any(|target| target == "X86"));
    targets
}

/// The arguments that evaluate one of LLVM's targets.
pub(crate) fn llvm_arguments(target: &str) -> Vec<String> {
    let root = if target == "PowerPC" { "PPC" } else { target };
    let llvm = llvm_source().display().to_string();
    let folder = format!("{llvm}/lib/Target/{target}");
    vec![format!("{folder}/{root}.td"), format!("-I{llvm}/include"), format!("-I{folder}")]
}
