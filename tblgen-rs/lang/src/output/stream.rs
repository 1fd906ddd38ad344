//! Rendering on one thread while another writes.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::limits::{Limit, beside_large_stack};
use crate::{Sources, Span};

const CHUNK_BYTES: usize = 256 << 10;

pub(crate) enum Stop {
    /// The writer failed, and has the error.
    Closed,
    /// The record at this place holds a value that cannot be printed.
    Over(Limit, Span),
}

pub(crate) struct Sink {
    pub(super) out: Vec<u8>,
    full: SyncSender<Vec<u8>>,
    spare: Receiver<Vec<u8>>,
}

impl Sink {
    /// Passes the text on if there is enough of it.
    #[inline]
    pub(super) fn pace(&mut self) -> Result<(), Stop> {
        if self.out.len() >= CHUNK_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Stop> {
        let next = self.spare.try_recv().unwrap_or_default();
        self.full.send(std::mem::replace(&mut self.out, next)).map_err(|_| Stop::Closed)
    }
}

pub(crate) fn stream(
    sources: &Sources,
    out: &mut dyn Write,
    render: impl FnOnce(&mut Sink) -> Result<(), Stop> + Send,
) -> io::Result<()> {
    let ((full, chunks), (recycle, spare)) = (sync_channel(4), sync_channel(8));
    let (rendered, written) = beside_large_stack(
        move || {
            let mut sink = Sink { out: Vec::new(), full, spare };
            render(&mut sink).and_then(|()| sink.flush())
        },
        move || {
            for mut chunk in chunks {
                out.write_all(&chunk)?;
                chunk.clear();
                chunk.shrink_to(16 * CHUNK_BYTES);
                // The renderer may be done, or have enough buffers.
                let _ = recycle.try_send(chunk);
            }
            out.flush()
        },
    )?;
    match rendered {
        Err(Stop::Over(limit, span)) => {
            let at = sources.locate(span);
            Err(io::Error::other(format!(
                "the record at {}:{}:{} is {}",
                at.path.display(),
                at.line,
                at.column,
                limit.error()
            )))
        }
        _ => written,
    }
}
