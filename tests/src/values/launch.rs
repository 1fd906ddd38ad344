//! A short way to launch a kernel in the simulator.

use amdgpu_backend::{Module, Options};
use amdgpu_sim::{Argument, Buffer, Dispatch};
use amdgpu_tables::meanings::MEANINGS;

use super::Job;

/// A kernel's launch that is being written, one argument after another.
#[derive(Clone, Debug)]
pub struct Launch {
    kernel: String,
    dispatch: Dispatch,
}

/// The bytes of `items`, each as `bytes` gives them.
pub fn packed<T: Copy, const N: usize>(items: &[T], bytes: fn(T) -> [u8; N]) -> Vec<u8> {
    items.iter().copied().flat_map(bytes).collect()
}

/// The reverse of [`packed`].
pub fn unpacked<T, const N: usize>(bytes: &[u8], item: fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(item).collect()
}

impl Launch {
    /// `grid` and `group` count work-items along the first two axes.
    pub fn new(kernel: &str, [width, height]: [u32; 2], [across, down]: [u32; 2]) -> Self {
        Self {
            kernel: kernel.to_owned(),
            dispatch: Dispatch::new([width, height, 1], [across, down, 1]),
        }
    }

    /// Adds a buffer.
    #[must_use]
    pub fn buffer(mut self, bytes: Vec<u8>) -> Self {
        let position = self.dispatch.buffers.len();
        self.dispatch.buffers.push(Buffer::new(format!("buffer {position}"), bytes));
        self.dispatch.arguments.push(Argument::Buffer(position));
        self
    }

    /// Adds arguments as `--arg` spells them, with spaces between them.
    #[must_use]
    pub fn values(mut self, values: &str) -> Self {
        let read = |value: &str| value.parse::<Argument>().expect("an argument that needs no file");
        self.dispatch.arguments.extend(values.split_whitespace().map(read));
        self
    }

    /// The final bytes of each buffer, if the kernel of `job` is as `mir` has it.
    ///
    /// # Errors
    /// If the MIR cannot be read, or the kernel cannot be run.
    pub fn run(&self, job: &Job, mir: &str) -> Result<Vec<Vec<u8>>, String> {
        let options = Options::new(&job.processor, &job.features).map_err(|e| e.to_string())?;
        let module = Module::parse("in.mir", mir).map_err(|error| error.to_string())?;
        self.dispatch.run(&module, &options, &MEANINGS, &self.kernel)
    }
}
