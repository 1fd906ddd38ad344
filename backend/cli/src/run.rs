//! `amdgpu-backend run`.

use std::fs;
use std::path::{Path, PathBuf};

use amdgpu_sim::{Argument, Buffer, Dispatch};
use amdgpu_tables::meanings::MEANINGS;
use tblgen_rs::output::OutputFile;

use crate::Source;

pub(crate) const HELP: &str = "Arguments, one for each of the kernel's parameters, in order:
  i8:N i16:N i32:N i64:N  a signed integer, or its bits as 0x...
  u8:N u16:N u32:N u64:N  an unsigned integer
  f16:X f32:X f64:X       a float: 1.5, -2e-3, 0x1.8p0, inf or nan
  buffer:FILE             global memory with the file's bytes, written to FILE.out at the end
  local:N                 N bytes of LDS for each work-group
  bytes:FILE              a vector or a structure that is passed by value
  null                    a null pointer

Example, with 16 work-groups of 64 work-items:
  amdgpu-backend run --mcpu $CPU in.mir --kernel scale --grid 1024 --group 64 \\
      --arg buffer:data.bin --arg f32:1.5";

#[derive(clap::Args)]
pub(crate) struct Run {
    #[command(flatten)]
    source: Source,
    /// The kernel to run
    #[arg(long, value_name = "NAME")]
    kernel: String,
    /// The work-items of the whole launch (not its work-groups), as OpenCL's global size counts them
    #[arg(long, value_name = "X[,Y,Z]", value_parser = sizes)]
    grid: [u32; 3],
    /// The work-items of one work-group
    #[arg(long, value_name = "X[,Y,Z]", value_parser = sizes)]
    group: [u32; 3],
    /// The kernel's next argument
    #[arg(long = "arg", value_name = "KIND:VALUE", value_parser = given)]
    arguments: Vec<Given>,
    /// The size of the LDS variables that have none of their own
    #[arg(long, value_name = "BYTES", default_value_t = 0)]
    dynamic_lds: u32,
    /// The most instructions that the waves of one work-group may run together
    #[arg(long, value_name = "N", default_value_t = Dispatch::MAX_STEPS)]
    max_steps: u64,
}

#[derive(Clone)]
enum Given {
    Value(Argument),
    Buffer(PathBuf),
    Bytes(PathBuf),
}

fn given(text: &str) -> Result<Given, String> {
    match text.split_once(':').unwrap_or((text, "")) {
        (kind @ ("buffer" | "bytes"), "") => Err(format!("`{kind}:` needs the name of a file")),
        ("buffer", path) => Ok(Given::Buffer(path.into())),
        ("bytes", path) => Ok(Given::Bytes(path.into())),
        _ => text.parse().map(Given::Value),
    }
}

fn sizes(text: &str) -> Result<[u32; 3], &'static str> {
    let sizes: Option<Vec<u32>> =
        text.split(',').map(|size| size.trim().parse().ok().filter(|&n| n > 0)).collect();
    match sizes.as_deref() {
        Some(&[x]) => Ok([x, 1, 1]),
        Some(&[x, y]) => Ok([x, y, 1]),
        Some(&[x, y, z]) => Ok([x, y, z]),
        _ => Err("expected one to three positive numbers of 32 bits, with commas between them"),
    }
}

impl Run {
    pub(crate) fn run(&self) -> Result<(), String> {
        let (options, module) = (self.source.options()?, self.source.read()?);
        // Code that was selected for another size of wave would run, and compute something else.
        if let Some(problem) = module.first_problem(&self.kernel, &options) {
            return Err(problem);
        }
        let mut dispatch = Dispatch::new(self.grid, self.group);
        (dispatch.dynamic_lds, dispatch.max_steps) = (self.dynamic_lds, self.max_steps);
        // The file of each buffer, and each output with the buffer that goes there.
        let (mut files, mut outputs) = (Vec::new(), Vec::new());
        for given in &self.arguments {
            dispatch.arguments.push(match given {
                Given::Value(argument) => argument.clone(),
                Given::Bytes(path) => Argument::Bytes(read(path)?),
                Given::Buffer(path) => {
                    // Under whatever name, one file is one buffer.
                    let file = fs::canonicalize(path).unwrap_or(path.clone());
                    let position =
                        files.iter().position(|known| *known == file).unwrap_or(files.len());
                    if position == files.len() {
                        dispatch.buffers.push(Buffer::new(path.display().to_string(), read(path)?));
                        files.push(file);
                    }
                    let mut output = path.clone().into_os_string();
                    output.push(".out");
                    outputs.push((PathBuf::from(output), position));
                    Argument::Buffer(position)
                }
            });
        }
        for (output, _) in &outputs {
            if output.is_dir() || fs::canonicalize(output).is_ok_and(|file| files.contains(&file)) {
                let what = if output.is_dir() { "a folder" } else { "an input too" };
                return Err(format!("error: cannot write {}: it is {what}", output.display()));
            }
        }
        let buffers = (dispatch.run(&module, &options, &MEANINGS, &self.kernel))
            .map_err(|error| format!("error: cannot run `{}`: {error}", self.kernel))?;
        write_all(outputs.iter().map(|(path, position)| (path.as_path(), &buffers[*position][..])))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("error: cannot read {}: {error}", path.display()))
}

/// No file is replaced until all have been written beside their places.
fn write_all<'a>(outputs: impl Iterator<Item = (&'a Path, &'a [u8])>) -> Result<(), String> {
    let failed = |path: &Path, error| format!("error: cannot write {}: {error}", path.display());
    let stage = |(path, bytes): (&'a Path, &[u8])| {
        let file = OutputFile::holding(path, bytes);
        file.map(|file| (path, file)).map_err(|error| failed(path, error))
    };
    for (path, file) in outputs.map(stage).collect::<Result<Vec<_>, _>>()? {
        file.commit().map_err(|error| failed(path, error))?;
    }
    Ok(())
}
