//! From a manifest to the changes that bring its output folder up to date.
//!
//! `generate` applies those changes and `generate --check` prints them, so the two cannot disagree.

mod change;
mod folder;
mod runtime;

use std::path::Path;
use std::{fs, io};

use tblgen_lang::{Diagnostic, Error};

pub(crate) use change::{Change, apply};
use folder::Folder;

use crate::cannot;
use crate::emit::{self, Case, ROOT_MODULE};
use crate::load::Loaded;
use crate::manifest::Request;
use crate::model::Target;

/// Writes nothing. What the manifest's actions remark is added to `remarks`.
pub(crate) fn plan(
    loaded: &Loaded,
    target: Option<&Target<'_>>,
    remarks: &mut String,
) -> Result<Vec<Change>, Error> {
    let manifest = &loaded.manifest;
    let mut modules = target.map_or(Ok(Vec::new()), |target| tables(loaded, target))?;
    let mut changes = Vec::new();
    for request in &manifest.files {
        let path = manifest.output.join(&request.name);
        if is_input(loaded, &path) {
            return Err(refuse(loaded, request, "would overwrite an input"));
        }
        let product = request.job.run(&loaded.records).map_err(|e| locate(loaded, request, e))?;
        *remarks += &product.remarks;
        match module_of(request) {
            Some(name) => modules.push((name, String::from_utf8_lossy(&product.bytes).into())),
            None => changes.extend(plain_change(&path, product.bytes)?),
        }
    }
    changes.extend(Folder::read(&manifest.output, &manifest.name)?.changes(modules)?);
    if let Some(folder) = &manifest.runtime {
        changes.extend(runtime::changes(folder, &manifest.name)?);
    }
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(changes)
}

/// The name and text of each table, and of a root that declares them and the actions' Rust files.
fn tables(loaded: &Loaded, target: &Target<'_>) -> Result<Vec<(&'static str, String)>, Error> {
    let tables = emit::tables(target).map_err(|errors| loaded.invalid(errors))?;
    let mut names: Vec<_> = tables.iter().map(|table| table.name).collect();
    for request in &loaded.manifest.files {
        let Some(name) = module_of(request) else { continue };
        if name == ROOT_MODULE || names.contains(&name) {
            return Err(refuse(loaded, request, "is the name of one of the tables"));
        }
        if Case::Verbatim.ident(name) != name {
            return Err(refuse(loaded, request, "cannot be a module of the tables' crate"));
        }
        names.push(name);
    }
    let modules = [emit::root(target, names)].into_iter().chain(tables);
    Ok(modules.map(|module| (module.name, module.text)).collect())
}

fn module_of(request: &Request) -> Option<&str> {
    request.name.strip_suffix(".rs")
}

fn is_input(loaded: &Loaded, path: &Path) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    let Loaded { manifest, records, .. } = loaded;
    let templates = manifest.files.iter().flat_map(|request| request.job.options.files());
    let mut inputs = records.files().chain(templates).chain(manifest.watched.iter().map(|p| &**p));
    inputs.any(|input| input.canonicalize().is_ok_and(|input| input == path))
}

fn refuse(loaded: &Loaded, request: &Request, fault: &str) -> Error {
    let error = Diagnostic::error(format!("`{}` {fault}", request.name)).at(request.span);
    loaded.manifest.text.error(vec![error])
}

/// Points an action's error at its line of the manifest, if it has no better place.
fn locate(loaded: &Loaded, request: &Request, error: Error) -> Error {
    match error.diagnostics() {
        [only] if only.span().is_none() && only.labels().is_empty() => {
            loaded.manifest.text.error(vec![only.clone().at(request.span)])
        }
        _ => error,
    }
}

/// For a file that is not Rust, and so has no first line to tell that it is ours.
fn plain_change(path: &Path, new: Vec<u8>) -> Result<Option<Change>, Error> {
    let old = read_as_written(path)?;
    let is_fresh = old.as_ref().is_some_and(|old| *old == as_written(new.clone()));
    Ok((!is_fresh).then(|| Change { path: path.to_owned(), old, new: Some(new) }))
}

/// The file at `path`, [`as_written`], if there is one.
fn read_as_written(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(as_written(bytes))),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cannot("read", path, &cause)),
    }
}

/// The same, for a file that should be text.
fn read_text(path: &Path) -> Result<Option<String>, Error> {
    Ok(read_as_written(path)?.map(|bytes| String::from_utf8_lossy(&bytes).into()))
}

/// A file without what a checkout or an editor adds: a byte-order mark, and a CR before each LF.
fn as_written(mut bytes: Vec<u8>) -> Vec<u8> {
    const MARK: &[u8] = "\u{feff}".as_bytes();
    if bytes.starts_with(MARK) {
        bytes.drain(..MARK.len());
    }
    if !bytes.contains(&b'\r') {
        return bytes;
    }
    let is_added = |at: usize| bytes[at..].starts_with(b"\r\n");
    (0..bytes.len()).filter(|&at| !is_added(at)).map(|at| bytes[at]).collect()
}
