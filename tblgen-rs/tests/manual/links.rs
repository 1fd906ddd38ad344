//! Links within the project lead to a file, and to a heading in it.

use std::path::Path;

use crate::page::{Link, Page};
use crate::sandbox::workspace;

pub(crate) fn check(page: &Page) -> Result<(), String> {
    let is_broken = |link: &&Link| !link.target.contains("://") && !exists(page, &link.target);
    let fault = |link: &Link| format!("{}:{}: nothing is at {}", page.name, link.line, link.target);
    crate::verdict(page.links.iter().filter(is_broken).map(fault).collect())
}

fn exists(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let has_anchor = |page: &Page| page.anchors.iter().any(|own| own == anchor);
    if file.is_empty() {
        return has_anchor(page);
    }
    let path = Path::new(&page.name).parent().unwrap().join(file);
    workspace().join(&path).exists()
        && (anchor.is_empty() || has_anchor(&Page::read(path.to_str().unwrap())))
}
