//! The classes that descriptions are written in, embedded from `prelude/`.

use tblgen_lang::Loader;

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
    embed!(Optional, "combines.td"),
    embed!(Optional, "limbs.td"),
    embed!(Optional, "lowerings.td"),
];

/// Lets descriptions include the prelude's files.
pub(crate) fn embed(loader: Loader) -> Loader {
    FILES.iter().fold(loader, |loader, file| loader.embed(file.path, file.text))
}

/// Like [`embed`], and evaluates the core files before any that are added later.
pub(crate) fn load_core(loader: Loader) -> Loader {
    let core = FILES.iter().filter(|file| file.load == Load::Core);
    core.fold(embed(loader), |loader, file| loader.text(file.path, file.text))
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
