//! What a build script tells Cargo.

use std::path::Path;

use crate::Records;

impl Records {
    /// The lines for a build script to print: a `rerun-if-changed` for each of the
    /// [`files`](Self::files), and the warnings.
    pub fn cargo_directives(&self) -> String {
        let mut lines: String = self.files().map(rerun_if_changed).collect();
        for diagnostic in self.diagnostics() {
            lines += &cargo_warning(&self.sources().render(diagnostic, false));
        }
        lines
    }
}

/// Cargo reads lines of UTF-8, and trims them. For a path that would not survive that, it is told to
/// watch a folder above.
#[doc(hidden)]
pub fn rerun_if_changed(path: &Path) -> String {
    let mut paths = path.ancestors().filter_map(Path::to_str);
    let fits = |path: &&str| !path.is_empty() && path.trim() == *path && !path.contains('\n');
    format!("cargo::rerun-if-changed={}\n", paths.find(fits).unwrap_or("."))
}

/// Every line is marked, so that none passes for a directive of its own.
#[doc(hidden)]
pub fn cargo_warning(text: &str) -> String {
    text.lines().flat_map(|line| ["cargo::warning=", line, "\n"]).collect()
}
