//! Rewrites llvm-tblgen's spellings of flags into those that clap reads.

use std::ffi::{OsStr, OsString};

use clap::{Arg, Command};
use clap_lex::OsStrExt;
use tblgen_lang::Error;

use super::actions;
use crate::unlocated;

/// The flags whose value may follow with nothing between, as in `-Iinclude`.
const PREFIX_FLAGS: [&str; 2] = ["I", "D"];

/// Gives each long flag two dashes and each short one a single dash, and resolves `-flag=0`.
pub(super) fn normalize(command: &Command, args: Vec<OsString>) -> Result<Vec<OsString>, Error> {
    let command = args.first().and_then(|name| command.find_subcommand(name)).unwrap_or(command);
    let mut normal = Vec::with_capacity(args.len());
    let mut args = args.into_iter();
    while let Some(arg) = args.next() {
        if arg == "--" {
            normal.push(arg);
            break;
        }
        let Some((name, value)) = split_flag(&arg) else {
            normal.push(arg);
            continue;
        };
        let flag = command.get_arguments().find(|flag| is_called(flag, &name));
        if flag.is_none() && name.starts_with("gen-") {
            return Err(unlocated(actions::refuse(&name)));
        }
        let takes_value = flag.is_some_and(|flag| flag.get_action().takes_values());
        let needs_value = takes_value && flag.is_some_and(|flag| !flag.is_require_equals_set());
        let value = match value {
            None if needs_value => args.next(),
            Some(value) if flag.is_some() && !takes_value => match value.to_str() {
                Some("0" | "false" | "False" | "FALSE") => continue,
                Some("1" | "true" | "True" | "TRUE") => None,
                _ => Some(value.to_owned()),
            },
            value => value.map(OsStr::to_owned),
        };
        let mut spelled = OsString::from(if name.len() == 1 { "-" } else { "--" });
        spelled.push(name);
        if let Some(value) = value {
            spelled.push("=");
            spelled.push(value);
        }
        normal.push(spelled);
    }
    normal.extend(args);
    Ok(normal)
}

/// The name and attached value of `arg`, if it is a flag.
fn split_flag(arg: &OsStr) -> Option<(String, Option<&OsStr>)> {
    let flag = arg.strip_prefix("--").or(arg.strip_prefix("-")).filter(|flag| !flag.is_empty())?;
    for name in PREFIX_FLAGS {
        if let Some(value) = flag.strip_prefix(name).filter(|value| !value.is_empty()) {
            return Some((name.to_owned(), Some(value.strip_prefix("=").unwrap_or(value))));
        }
    }
    let (name, value) = flag.split_once("=").map_or((flag, None), |(name, v)| (name, Some(v)));
    Some((name.to_string_lossy().into_owned(), value))
}

fn is_called(flag: &Arg, name: &str) -> bool {
    flag.get_long() == Some(name) || flag.get_short().is_some_and(|short| name.chars().eq([short]))
}
