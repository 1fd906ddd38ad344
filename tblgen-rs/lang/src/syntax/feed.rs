//! The pipeline that feeds the evaluator: one thread reads and lexes, and another parses.
//!
//! What is read never depends on what is evaluated, so both run ahead. The reader has symbols of its
//! own; tokens pass through the evaluator's thread to be given the evaluator's.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SendError, Sender, SyncSender, channel, sync_channel};

use super::ast::Statement;
use super::grammar::Tokens;
use super::reader::{Macros, Reader};
use super::statements;
use super::token::{Kind, Token};
use crate::id::{Id, Table};
use crate::inputs::{Inputs, is_toml};
use crate::limits::beside_large_stack;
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

/// The far end of the [`Feeder`].
pub(crate) struct Deliveries(Receiver<Delivery>);

pub(crate) struct Feed {
    deliveries: Receiver<Delivery>,
    /// Our symbol for each of the reader's.
    translations: Table<Symbol, Symbol>,
    to_parser: Sender<Job>,
    parsed: Receiver<Content<Statement>>,
    /// How many deliveries the parser has that we have not had back.
    in_parser: usize,
}

enum Job {
    Parse(Vec<Arc<File>>, Content<Token>),
    /// Trees are freed where they were allocated, which is cheaper.
    Free(Vec<Statement>),
}

const BATCHES_AHEAD: usize = 6;

pub(crate) fn feeder() -> (Feeder, Deliveries) {
    let (channel, deliveries) = sync_channel(BATCHES_AHEAD);
    (Feeder { channel, files_sent: 0, symbols_sent: 0 }, Deliveries(deliveries))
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

impl Deliveries {
    /// Runs `consume` on this thread, beside a parser.
    pub(crate) fn parse<T>(self, consume: impl FnOnce(Feed) -> T) -> io::Result<T> {
        let ((to_parser, jobs), (results, parsed)) = (channel(), channel());
        let feed = Feed {
            deliveries: self.0,
            translations: Table::default(),
            to_parser,
            parsed,
            in_parser: 0,
        };
        beside_large_stack(move || parse_all(&jobs, &results), || consume(feed))
            .map(|((), result)| result)
    }
}

fn parse_all(jobs: &Receiver<Job>, results: &Sender<Content<Statement>>) {
    let mut sources = Sources::default();
    for job in jobs {
        let (files, content) = match job {
            Job::Parse(files, content) => (files, content),
            Job::Free(statements) => {
                drop(statements);
                continue;
            }
        };
        sources.adopt(files);
        let parsed = match content {
            Content::TableGen(tokens) => {
                Content::TableGen(statements::all(Tokens::new(&tokens, &sources)))
            }
            Content::Toml(file) => Content::Toml(file),
            Content::Error(error) => Content::Error(error),
        };
        if results.send(parsed).is_err() {
            return;
        }
    }
}

impl Feed {
    pub(crate) fn next(
        &mut self,
        sources: &mut Sources,
        symbols: &mut Symbols,
    ) -> Option<Content<Statement>> {
        while self.in_parser < BATCHES_AHEAD {
            // Wait for the reader only when there is nothing else to wait for.
            let ready = if self.in_parser == 0 {
                self.deliveries.recv().ok()
            } else {
                self.deliveries.try_recv().ok()
            };
            let Some(delivery) = ready else { break };
            let job = self.translate(delivery, sources, symbols);
            self.to_parser.send(job).ok()?;
            self.in_parser += 1;
        }
        self.in_parser = self.in_parser.checked_sub(1)?;
        self.parsed.recv().ok()
    }

    pub(crate) fn discard(&self, statements: Vec<Statement>) {
        // If the parser is gone, they are freed here.
        let _ = self.to_parser.send(Job::Free(statements));
    }

    fn translate(
        &mut self,
        delivery: Delivery,
        sources: &mut Sources,
        symbols: &mut Symbols,
    ) -> Job {
        let Delivery { files, words: (text, lengths), mut content } = delivery;
        sources.adopt(files.clone());
        lengths.into_iter().fold(0, |start, length| {
            self.translations.push(symbols.intern(&text[start..start + length]));
            start + length
        });
        if let Content::TableGen(tokens) = &mut content {
            for token in tokens {
                if let Kind::Name(word) | Kind::DagName(word) | Kind::Str(word) | Kind::Code(word) =
                    &mut token.kind
                {
                    *word = self.translations[*word];
                }
            }
        }
        Job::Parse(files, content)
    }
}
