//! The project that `init` starts, embedded from `starter/`.

use std::fs;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use toml::{Table, Value};

macro_rules! embed {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../starter/wren/", $name)))),*] };
}

const DESCRIPTIONS: [(&str, &str); 6] = embed![
    "instructions.td",
    "processors.toml",
    "registers.td",
    "rules.td",
    "signatures.td",
    "tables.toml",
];
// Cargo leaves out of a package any folder that has a file called Cargo.toml.
const CARGO: &str = include_str!("../starter/Cargo.toml.in");
const MANIFEST: &str = include_str!("../starter/target.toml.in");
const TEST: &str = include_str!("../starter/tables.rs");

/// Files that a project can do without, so that one which is there already is no obstacle. The
/// tables are laid out as that setting of rustfmt would have them.
pub(crate) const EXTRAS: [(&str, &str); 2] =
    [(".gitignore", "/target\n"), ("rustfmt.toml", "use_small_heuristics = \"Max\"\n")];

/// A name that is safe in a path, in TOML and in a crate's name.
#[derive(Clone)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn new(name: &str) -> Result<Self, &'static str> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_allowed) {
            return Ok(Self(name.to_lowercase()));
        }
        Err("a name is an ASCII letter, and then any letters, digits, `_` and `-`")
    }

    /// The folder of its descriptions, from the project's.
    pub(crate) fn folder(&self) -> PathBuf {
        Path::new("td").join(&self.0)
    }

    /// What the project takes for itself, generated folders included.
    pub(crate) fn claims(&self) -> Vec<PathBuf> {
        let fixed = ["Cargo.toml", "src", "runtime", "tests/tables.rs"].map(PathBuf::from);
        fixed.into_iter().chain([self.folder()]).collect()
    }

    /// The path and text of each file that is not generated.
    pub(crate) fn files(&self, is_workspace: bool) -> Vec<(PathBuf, String)> {
        let fill = |text: &str| {
            text.replace("{{name}}", &self.0).replace("{{rust}}", env!("CARGO_PKG_RUST_VERSION"))
        };
        let mut cargo = fill(CARGO);
        if is_workspace {
            cargo += "\n# To join the workspace above, delete this and list the folder in its `members`.\n";
            cargo += "[workspace]\n";
        }
        let test = TEST.replace("wren_tables", &format!("{}_tables", self.0.replace('-', "_")));
        let mut files = vec![
            ("Cargo.toml".into(), cargo),
            ("tests/tables.rs".into(), test),
            (self.folder().join("target.toml"), fill(MANIFEST)),
        ];
        files.extend(DESCRIPTIONS.map(|(file, text)| (self.folder().join(file), text.into())));
        files
    }
}

/// The manifest of a Cargo workspace above `folder` that does not list it. Cargo refuses to build a
/// package there unless it is a workspace of its own, and refuses a member that is one.
pub(crate) fn foreign_workspace(folder: &Path) -> Option<PathBuf> {
    let (root, workspace) = folder.ancestors().skip(1).find_map(|root| {
        let mut manifest: Table = fs::read_to_string(root.join("Cargo.toml")).ok()?.parse().ok()?;
        Some((root, manifest.remove("workspace")?))
    })?;
    let inside = folder.strip_prefix(root).ok()?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let members = workspace.get("members").and_then(Value::as_array).into_iter().flatten();
    let is_listed = members.filter_map(Value::as_str).any(|member| {
        let member = member.trim_start_matches("./").trim_end_matches('/');
        Pattern::new(member).is_ok_and(|member| member.matches_path_with(inside, options))
    });
    (!is_listed).then(|| root.join("Cargo.toml"))
}
