//! Which mutants there are, and the order in which they are drawn.

use std::collections::HashMap;
use std::fmt;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use tblgen_tests::descriptions::{files, workspace};

use super::edit::{Edit, Fault, Site};
use super::{in_td, in_toml};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Family {
    Combines,
    Legality,
    Expansions,
    Banks,
    Selection,
}

impl Family {
    pub(super) const ALL: [Self; 5] =
        [Self::Combines, Self::Legality, Self::Expansions, Self::Banks, Self::Selection];

    fn of(path: &Path) -> Option<Self> {
        match path.parent()?.file_name()?.to_str()? {
            "combine" | "combines" => Some(Self::Combines),
            "legality" => Some(Self::Legality),
            "expand" | "lowerings" => Some(Self::Expansions),
            "banks" => Some(Self::Banks),
            "select" => Some(Self::Selection),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Mutant {
    pub(super) family: Family,
    /// From the root of the checkout.
    path: PathBuf,
    pub(super) edit: Edit,
    rank: u64,
}

impl Mutant {
    fn original(&self) -> String {
        fs::read_to_string(workspace().join(&self.path)).unwrap()
    }

    /// Calls `then` while the copy of the descriptions at `root` has this fault.
    pub(super) fn planted<T>(&self, root: &Path, then: impl FnOnce() -> T) -> T {
        let (original, mut text) = (self.original(), self.original());
        text.replace_range(self.edit.range.clone(), &self.edit.text);
        fs::write(root.join(&self.path), text).unwrap();
        let result = then();
        fs::write(root.join(&self.path), original).unwrap();
        result
    }
}

impl fmt::Display for Mutant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (text, Edit { fault, range, text: new }) = (self.original(), &self.edit);
        let line = text[..range.start].matches('\n').count() + 1;
        let [old, new] = [&text[range.clone()], new]
            .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        write!(out, "{}:{line}: {fault:?} `{old:.60}` to `{new:.60}`", self.path.display())
    }
}

/// One fault of each kind for every rule and row. Its place in the order depends on the seed and on
/// that rule's text alone, so a change to one rule does not change which others are drawn.
pub(super) fn all(seed: u64) -> Vec<Mutant> {
    let read = |path: PathBuf| (fs::read_to_string(workspace().join(&path)).unwrap(), path);
    let files: Vec<_> = files().map(read).collect();
    let mut mentions = HashMap::<_, u32>::new();
    for word in
        files.iter().flat_map(|file| file.0.split(|c: char| !c.is_alphanumeric() && c != '_'))
    {
        *mentions.entry(word).or_default() += 1;
    }
    let mut mutants = Vec::new();
    for (text, path) in &files {
        let Some(family) = Family::of(path) else { continue };
        let mut add = |family, sites: Vec<Site>| {
            for site in &sites {
                for fault in [Fault::Delete, Fault::Reorder, Fault::Corrupt] {
                    let mut hasher = DefaultHasher::new();
                    let line = text[..site.range.start].lines().rfind(|line| line.starts_with('['));
                    (seed, path, line, &text[site.range.clone()], fault).hash(&mut hasher);
                    let mut random = fastrand::Rng::with_seed(hasher.finish());
                    let edits: Vec<_> = site.edits.iter().filter(|e| e.fault == fault).collect();
                    if let Some(edit) = random.choice(edits).cloned() {
                        mutants.push(Mutant {
                            family,
                            path: path.clone(),
                            edit,
                            rank: random.u64(..),
                        });
                    }
                }
            }
        };
        if path.extension() == Some("toml".as_ref()) {
            add(family, in_toml::sites(text));
            add(Family::Expansions, in_toml::listed_sites(text));
        } else {
            add(family, in_td::sites(text, |name| mentions.get(name) > Some(&1)));
        }
    }
    mutants.sort_by_key(|mutant| mutant.rank);
    mutants
}
