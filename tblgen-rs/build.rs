//! Lists the files of tblgen-runtime for `generate::runtime` to embed. They belong to another
//! package, which in a registry is not beside this one, so its build script says where it is.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("DEP_TBLGEN_RUNTIME_FOLDER")?);
    let mut list = String::new();
    for part in ["LICENSE-APACHE", "LICENSE-MIT", "src"] {
        println!("cargo::rerun-if-changed={}", folder.join(part).display());
        for entry in walkdir::WalkDir::new(folder.join(part)).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() && path.extension().is_none_or(|extension| extension == "rs") {
                let name = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
                writeln!(list, "({name:?}, include_str!({:?})),", path.to_string_lossy())?;
            }
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("runtime.rs"), format!("&[{list}]"))?)
}
