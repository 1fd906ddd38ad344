//! The classes that descriptions are written in, embedded from `prelude/`.

use std::fs;
use std::path::{Path, PathBuf};

use tblgen_lang::{Diagnostic, Error, Loader};
use walkdir::WalkDir;

use crate::cannot;

/// When a prelude file is evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Load {
    /// Before a manifest's sources, in the order of [`FILES`].
    Core,
    /// When a description says `include "prelude/NAME.td"`.
    Optional,
}

struct File {
    load: Load,
    path: &'static str,
    text: &'static str,
}

macro_rules! embed {
    ($load:ident, $name:literal) => {
        File {
            load: Load::$load,
            path: concat!("prelude/", $name),
            text: include_str!(concat!("../prelude/", $name)),
        }
    };
}

const FILES: &[File] = &[
    // Each file includes what it needs, so the order here is free.
    embed!(Core, "features.td"),
    embed!(Core, "instructions.td"),
    embed!(Core, "opcodes.td"),
    embed!(Core, "registers.td"),
    embed!(Core, "types.td"),
    embed!(Core, "expressions.td"),
    embed!(Core, "rules.td"),
    embed!(Core, "meanings.td"),
    embed!(Core, "signatures.td"),
    embed!(Optional, "signatures/generic.td"),
    embed!(Optional, "meanings/common.td"),
    embed!(Optional, "meanings/float.td"),
    embed!(Optional, "meanings/generic.td"),
    embed!(Optional, "meanings/integer.td"),
    embed!(Optional, "meanings/memory.td"),
    embed!(Optional, "meanings/values.td"),
    embed!(Optional, "blocks.td"),
    embed!(Optional, "combines.td"),
    embed!(Optional, "combines/arithmetic.td"),
    embed!(Optional, "combines/casts.td"),
    embed!(Optional, "combines/common.td"),
    embed!(Optional, "combines/conditions.td"),
    embed!(Optional, "combines/identities.td"),
    embed!(Optional, "combines/masks.td"),
    embed!(Optional, "combines/shifts.td"),
    embed!(Optional, "limbs.td"),
    embed!(Optional, "float_facts.td"),
    embed!(Optional, "combines/float.td"),
    embed!(Optional, "lowerings.td"),
    embed!(Optional, "lowerings/bulk.td"),
    embed!(Optional, "lowerings/conversions.td"),
    embed!(Optional, "lowerings/elementary.td"),
    embed!(Optional, "lowerings/elements.td"),
    embed!(Optional, "lowerings/float.td"),
    embed!(Optional, "lowerings/integer.td"),
    embed!(Optional, "lowerings/words.td"),
    embed!(Optional, "lowerings/shifts.td"),
    embed!(Optional, "lowerings/counts.td"),
    embed!(Optional, "lowerings/division.td"),
    embed!(Optional, "lowerings/memory.td"),
    embed!(Optional, "lowerings/values.td"),
];

/// The path by which each file is included, and its text.
pub(crate) struct Prelude(Vec<(PathBuf, &'static str)>);

impl Prelude {
    pub(crate) fn embedded() -> Self {
        Self(FILES.iter().map(|file| (file.path.into(), file.text)).collect())
    }

    /// A copy of the prelude on disk. Its text is never freed.
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let mut files = Vec::new();
        for entry in WalkDir::new(folder) {
            let path = entry.map_err(|cause| cannot("read", folder, &cause.into()))?.into_path();
            if let (Ok(name), true) = (path.strip_prefix(folder), path.is_file()) {
                let text = fs::read_to_string(&path).map_err(|e| cannot("read", &path, &e))?;
                files.push((Path::new("prelude").join(name), &*text.leak()));
            }
        }
        Ok(Self(files))
    }

    /// Lets descriptions include its files.
    pub(crate) fn embed(&self, loader: Loader) -> Loader {
        self.0.iter().fold(loader, |loader, (path, text)| loader.embed(path, text))
    }

    /// Like [`embed`](Self::embed), and evaluates the core files before any that are added later.
    pub(crate) fn load_core(&self, loader: Loader) -> Loader {
        let core = FILES.iter().filter(|file| file.load == Load::Core);
        let core =
            core.filter_map(|core| self.0.iter().find(|file| file.0 == Path::new(core.path)));
        core.fold(self.embed(loader), |loader, (path, text)| loader.text(path, *text))
    }
}

/// Whether the source called `path` is one of the prelude's.
pub(crate) fn holds(path: &Path) -> bool {
    FILES.iter().any(|file| Path::new(file.path) == path)
}

/// Tells how to define a type that `error` misses, if its name is spelled as the prelude's are.
pub(crate) fn with_definition_of_type(error: Diagnostic) -> Diagnostic {
    let definition = || {
        let (what, name) = error.message().strip_prefix("unknown ")?.split_once(" `")?;
        let name = name.strip_suffix('`').filter(|_| what.starts_with("Type"))?;
        let (kind, rest) = name.split_at_checked(1)?;
        let element = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = rest.strip_suffix(element)?.parse::<u16>().ok()?;
        let class = match (kind, element) {
            ("s", "") => format!("ScalarType<{number}>"),
            ("p", "") => format!("PointerType<{number}, SIZE>"),
            ("v", _) if element.starts_with(['s', 'p']) => {
                format!("VectorType<{number}, {element}>")
            }
            _ => return None,
        };
        Some(format!("a further type is defined as in `def {name} : {class};`"))
    };
    definition().into_iter().fold(error, Diagnostic::help)
}

#[cfg(test)]
mod tests {
    use super::FILES;

    #[test]
    fn every_file_has_an_include_guard() {
        for file in FILES {
            let mut lines = file.text.lines().filter(|line| line.starts_with('#'));
            let guard = lines.next().and_then(|line| line.strip_prefix("#ifndef "));
            let defined = lines.next().and_then(|line| line.strip_prefix("#define "));
            assert!(guard.is_some() && guard == defined, "{} has no include guard", file.path);
        }
    }
}
