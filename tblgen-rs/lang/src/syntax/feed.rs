//! The hand-over between the thread that reads files and the one that evaluates them.
//!
//! What is read never depends on what is evaluated, so the reader runs ahead. Each side has its own
//! symbols and sources, and each delivery brings what the reader has added to those since the last.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SendError, SyncSender, sync_channel};

use super::ast::Statement;
use super::grammar::Tokens;
use super::reader::{Macros, Reader};
use super::statements;
use super::token::{Kind, Token};
use crate::id::{Id, Table};
use crate::inputs::{Inputs, is_toml};
use crate::source::File;
use crate::symbol::{Symbol, Symbols};
use crate::{Diagnostic, Sources, Span};

/// A path, and its text if that was given.
pub(crate) type Root = (PathBuf, Option<Vec<u8>>);

/// `T` is tokens on the way, and statements once they have arrived.
pub(crate) enum Content<T> {
    TableGen(Vec<T>),
    Toml(Span),
    /// Nothing follows this: the rest would miss whatever the unread text defines.
    Error(Diagnostic),
}

struct Delivery {
    files: Vec<Arc<File>>,
    /// The new symbols' texts, end to end, and the length of each.
    words: (Vec<u8>, Vec<usize>),
    content: Content<Token>,
}

pub(crate) struct Feeder {
    channel: SyncSender<Delivery>,
    files_sent: usize,
    symbols_sent: usize,
}

pub(crate) struct Feed {
    channel: Receiver<Delivery>,
    /// Our symbol for each of the reader's.
    translations: Table<Symbol, Symbol>,
}

pub(crate) fn feed() -> (Feeder, Feed) {
    // Far enough that the two threads run side by side instead of taking turns on one core.
    const BATCHES_AHEAD: usize = 32;
    let (sender, channel) = sync_channel(BATCHES_AHEAD);
    let feeder = Feeder { channel: sender, files_sent: 0, symbols_sent: 0 };
    (feeder, Feed { channel, translations: Table::default() })
}

impl Feeder {
    /// Reads the roots in order, until an error or until the other side hangs up.
    pub(crate) fn read(mut self, roots: Vec<Root>, inputs: &mut Inputs, mut macros: Macros) {
        let mut symbols = Symbols::default();
        let _hung_up = roots.into_iter().try_for_each(|(path, text)| {
            let file = match text {
                Some(text) => inputs.add(path, Arc::new(text), None),
                None if inputs.was_opened(&path) => return Ok(()),
                None => inputs.open_root(&path),
            };
            match file {
                Err(error) => self.send(Content::Error(error), (&inputs.sources, &symbols)),
                Ok(file) if is_toml(&file.path) => {
                    self.send(Content::Toml(file.span), (&inputs.sources, &symbols))
                }
                Ok(file) => self.read_file(Reader::new(file, inputs, &mut symbols, &mut macros)),
            }
        });
    }

    fn read_file(&mut self, mut reader: Reader<'_>) -> Result<(), SendError<()>> {
        loop {
            let (tokens, error) = reader.batch();
            self.send(Content::TableGen(tokens), reader.tables())?;
            if !reader.has_more() {
                return error
                    .map_or(Ok(()), |error| self.send(Content::Error(error), reader.tables()));
            }
        }
    }

    fn send(
        &mut self,
        content: Content<Token>,
        (sources, symbols): (&Sources, &Symbols),
    ) -> Result<(), SendError<()>> {
        let files = sources.files()[self.files_sent..].to_vec();
        let mut words = (Vec::new(), Vec::new());
        for word in (self.symbols_sent..symbols.len()).map(|index| symbols.get(Symbol::new(index)))
        {
            words.0.extend_from_slice(word);
            words.1.push(word.len());
        }
        (self.files_sent, self.symbols_sent) = (sources.files().len(), symbols.len());
        self.channel.send(Delivery { files, words, content }).map_err(|_| SendError(()))
    }
}

impl Feed {
    pub(crate) fn next(
        &mut self,
        sources: &mut Sources,
        symbols: &mut Symbols,
    ) -> Option<Content<Statement>> {
        let Delivery { files, words: (text, lengths), content } = self.channel.recv().ok()?;
        sources.adopt(files);
        lengths.into_iter().fold(0, |start, length| {
            self.translations.push(symbols.intern(&text[start..start + length]));
            start + length
        });
        Some(match content {
            Content::TableGen(mut tokens) => {
                for token in &mut tokens {
                    if let Kind::Name(word)
                    | Kind::DagName(word)
                    | Kind::Str(word)
                    | Kind::Code(word) = &mut token.kind
                    {
                        *word = self.translations[*word];
                    }
                }
                Content::TableGen(statements::all(Tokens::new(&tokens, sources)))
            }
            Content::Toml(file) => Content::Toml(file),
            Content::Error(error) => Content::Error(error),
        })
    }
}
