//! Verdicts on disk, by the hash of all that they depend on.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::content::Key;
use super::rule::Verdict;

/// Those that the last run did not use are dropped once there are so many.
const MAX_ENTRIES: usize = 50_000;

const FILE: &str = "verdicts.json";

#[derive(Default)]
pub(super) struct Cache {
    folder: Option<PathBuf>,
    verdicts: BTreeMap<String, Verdict>,
}

fn name(key: Key) -> String {
    format!("{:032x}", key.0)
}

impl Cache {
    /// One that is missing or damaged is empty.
    pub(super) fn read(folder: Option<&Path>) -> Self {
        let text = folder.and_then(|folder| fs::read(folder.join(FILE)).ok());
        let verdicts = text.and_then(|text| serde_json::from_slice(&text).ok());
        Self { folder: folder.map(Path::to_owned), verdicts: verdicts.unwrap_or_default() }
    }

    pub(super) fn get(&self, key: Key) -> Option<Verdict> {
        self.verdicts.get(&name(key)).cloned()
    }

    /// Adds the verdicts that are final to what is on disk by now.
    pub(super) fn write<'v>(
        &self,
        verdicts: impl Iterator<Item = (Key, &'v Verdict)>,
    ) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let verdicts = verdicts.filter(|(_, verdict)| !verdict.is_provisional);
        let verdicts: Vec<_> =
            verdicts.map(|(key, verdict)| (name(key), verdict.clone())).collect();
        if verdicts.iter().all(|(name, _)| self.verdicts.contains_key(name)) {
            return Ok(());
        }
        let mut all = Self::read(Some(folder)).verdicts;
        if all.len() > MAX_ENTRIES {
            all.clear();
        }
        all.extend(verdicts);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(&all)?)?;
        file.persist(folder.join(FILE)).map(drop).map_err(|error| error.error)
    }
}
