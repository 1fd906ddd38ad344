//! Files that are replaced whole or not at all.

mod temporary;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
pub(crate) use temporary::sweep;

const BUFFER_SIZE: usize = 1 << 16;

/// What is written here takes the place of the file at [`commit`](Self::commit), and is discarded
/// if that is never called. A device or pipe cannot be replaced, so it is written directly.
pub struct OutputFile {
    writer: BufWriter<File>,
    staged: Option<Staged>,
}

struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl OutputFile {
    /// Starts the file that will replace the one at `path`, or at the end of its links.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            other => Some(other?),
        };
        let is_replaceable = existing.as_ref().is_none_or(fs::Metadata::is_file);
        let Some(target) = follow_links(path).filter(|_| is_replaceable) else {
            return Ok(Self::new(File::options().append(true).open(path)?, None));
        };
        if existing.is_some() {
            // Renaming would get round the file's own write protection.
            File::options().write(true).open(&target)?;
        }
        let folder = target.parent().unwrap_or(&target);
        sweep(folder);
        let (file, temporary) = temporary::create(folder)?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self::new(file, Some(Staged { temporary, target })))
    }

    /// A file with all its `contents` written, so that only the rename is left to fail.
    pub fn holding(path: &Path, contents: &[u8]) -> io::Result<Self> {
        let mut file = Self::create(path)?;
        file.write_all(contents)?;
        file.flush()?;
        Ok(file)
    }

    fn new(file: File, staged: Option<Staged>) -> Self {
        Self { writer: BufWriter::with_capacity(BUFFER_SIZE, file), staged }
    }

    /// Waits until what was flushed is on the disk. A network disk says only now that it is full.
    pub(crate) fn sync(&self) -> io::Result<()> {
        self.staged.as_ref().map_or(Ok(()), |_| self.writer.get_ref().sync_data())
    }

    /// Puts the file in its place.
    pub fn commit(self) -> io::Result<()> {
        let _locked_until_renamed = self.writer.into_inner()?;
        match self.staged {
            Some(staged) => Ok(staged.temporary.persist(staged.target)?),
            None => Ok(()),
        }
    }

    /// Commits unless the file already holds these bytes, in which case it keeps its timestamp.
    pub(crate) fn commit_if_changed(mut self) -> io::Result<()> {
        self.flush()?;
        let written = self.writer.get_ref();
        match &self.staged {
            Some(staged) if same_bytes(written, &staged.target).unwrap_or(false) => Ok(()),
            _ => self.commit(),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Where the symbolic links at `path` lead, even if nothing is there yet. `None` if they lead
/// through an open descriptor, as `/dev/stdout` does: its holder would not see a new file.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    while let Ok(next) = fs::read_link(&path) {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        path.pop();
        path.push(next);
    }
    Some(path)
}

fn same_bytes(mut a: &File, b: &Path) -> io::Result<bool> {
    let b = &File::open(b)?;
    a.rewind()?;
    if a.metadata()?.len() != b.metadata()?.len() {
        return Ok(false);
    }
    let [mut a, mut b] = [a, b].map(|file| BufReader::with_capacity(BUFFER_SIZE, file));
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}
