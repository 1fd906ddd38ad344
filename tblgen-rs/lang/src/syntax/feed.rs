//! The hand-over between the thread that reads and parses files and the one that evaluates them.
//!
//! What is read never depends on what is evaluated, so the reader runs ahead. Each side has its own
//! symbols, since evaluation makes strings too. The reader sends the new words of a batch of tokens
//! well before it parses that batch, and builds its trees with the symbols that it gets back.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use bumpalo::Bump;

use super::ast::Statement;
use super::grammar::Tokens;
use super::reader::{Macros, Reader};
use super::statements;
use super::token::{Kind, Token};
use crate::id::Table;
use crate::inputs::{Inputs, is_toml};
use crate::source::File;
use crate::symbol::{Symbol, Symbols, Words};
use crate::{Diagnostic, Sources, Span};

/// How far lexing may run ahead of parsing, and so parsing of evaluation: enough to bridge the
/// stretches that are quicker to evaluate than to read.
const TOKENS_AHEAD: usize = 1 << 15;

/// A path, and its text if that was given.
pub(crate) type Root = (PathBuf, Option<Vec<u8>>);

/// What a batch's trees are made of and in. Batches take turns with a few of these.
#[derive(Default)]
struct Buffers {
    tokens: Vec<Token>,
    arena: Bump,
}

type Statements<'t> = Vec<Statement<'t>>;

self_cell::self_cell!(
    struct Trees {
        owner: Buffers,
        #[covariant]
        dependent: Statements,
    }
);

/// Whole top-level statements.
pub(crate) struct Batch(Trees);

impl Batch {
    pub(crate) fn statements(&self) -> &[Statement<'_>] {
        self.0.borrow_dependent()
    }
}

/// `T` is tokens while they wait, and a batch once it is sent.
pub(crate) enum Content<T = Batch> {
    TableGen(T),
    Toml(Span),
    /// Nothing follows this: the rest would miss whatever the unread text defines.
    Error(Diagnostic),
}

enum Delivery {
    /// What the reader has added to its tables. The evaluator replies.
    News(Vec<Arc<File>>, Words),
    Content(Content),
}

struct Reply {
    symbols: Vec<Symbol>,
    spent: Vec<Batch>,
}

/// The evaluator has stopped.
struct HungUp;

pub(crate) struct Feeder {
    deliveries: Sender<Delivery>,
    replies: Receiver<Reply>,
    /// Each is owed a reply.
    waiting: VecDeque<Content<Buffers>>,
    tokens_waiting: usize,
    tokens_parsed: usize,
    spare: Vec<Buffers>,
    /// The evaluator's symbol for each of the reader's.
    translations: Table<Symbol, Symbol>,
    files_sent: usize,
    symbols_sent: usize,
}

pub(crate) struct Feed {
    deliveries: Receiver<Delivery>,
    replies: Sender<Reply>,
    spent: Vec<Batch>,
}

pub(crate) fn feed() -> (Feeder, Feed) {
    let ((deliveries, delivered), (replies, replied)) = (channel(), channel());
    let feeder = Feeder {
        deliveries,
        replies: replied,
        waiting: VecDeque::new(),
        tokens_waiting: 0,
        tokens_parsed: 0,
        spare: Vec::new(),
        translations: Table::default(),
        files_sent: 0,
        symbols_sent: 0,
    };
    (feeder, Feed { deliveries: delivered, replies, spent: Vec::new() })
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
                Err(error) => self.queue(Content::Error(error), (&inputs.sources, &symbols)),
                Ok(file) if is_toml(&file.path) => {
                    self.queue(Content::Toml(file.span), (&inputs.sources, &symbols))
                }
                Ok(file) => self.read_file(Reader::new(file, inputs, &mut symbols, &mut macros)),
            }
        });
        let _hung_up = self.send_until(0);
    }

    fn read_file(&mut self, mut reader: Reader<'_>) -> Result<(), HungUp> {
        loop {
            let mut buffers = self.spare.pop().unwrap_or_default();
            let error = reader.batch(&mut buffers.tokens);
            self.queue(Content::TableGen(buffers), reader.tables())?;
            if !reader.has_more() {
                return error
                    .map_or(Ok(()), |error| self.queue(Content::Error(error), reader.tables()));
            }
        }
    }

    fn queue(
        &mut self,
        content: Content<Buffers>,
        (sources, symbols): (&Sources, &Symbols),
    ) -> Result<(), HungUp> {
        let files = sources.files()[self.files_sent..].to_vec();
        let news = Delivery::News(files, symbols.words_from(self.symbols_sent));
        (self.files_sent, self.symbols_sent) = (sources.files().len(), symbols.len());
        self.deliveries.send(news).map_err(|_| HungUp)?;
        self.tokens_waiting += content.weight();
        self.waiting.push_back(content);
        // The lead builds up gradually, so that evaluation starts at once.
        self.send_until(self.tokens_parsed.min(TOKENS_AHEAD))
    }

    /// Parses and sends what waits, until no more than `tokens` do.
    fn send_until(&mut self, tokens: usize) -> Result<(), HungUp> {
        while self.tokens_waiting > tokens
            && let Some(content) = self.waiting.pop_front()
        {
            self.tokens_waiting -= content.weight();
            self.tokens_parsed += content.weight();
            let reply = self.replies.recv().map_err(|_| HungUp)?;
            self.translations.extend(&reply.symbols);
            let freed = reply.spent.into_iter().map(|batch| batch.0.into_owner());
            self.spare.extend(freed.filter(|buffers| buffers.tokens.len() <= TOKENS_AHEAD));
            let content = match content {
                Content::TableGen(buffers) => Content::TableGen(self.parse(buffers)),
                Content::Toml(file) => Content::Toml(file),
                Content::Error(error) => Content::Error(error),
            };
            self.deliveries.send(Delivery::Content(content)).map_err(|_| HungUp)?;
        }
        Ok(())
    }

    fn parse(&self, mut buffers: Buffers) -> Batch {
        for token in &mut buffers.tokens {
            if let Kind::Name(word) | Kind::DagName(word) | Kind::Str(word) | Kind::Code(word) =
                &mut token.kind
            {
                *word = self.translations[*word];
            }
        }
        buffers.arena.reset();
        Batch(Trees::new(buffers, |them| statements::all(Tokens::new(&them.tokens, &them.arena))))
    }
}

impl Content<Buffers> {
    fn weight(&self) -> usize {
        if let Self::TableGen(buffers) = self { buffers.tokens.len() } else { 1 }
    }
}

impl Feed {
    pub(crate) fn next(&mut self, sources: &mut Sources, symbols: &mut Symbols) -> Option<Content> {
        loop {
            match self.deliveries.recv().ok()? {
                Delivery::Content(content) => return Some(content),
                Delivery::News(files, words) => {
                    sources.adopt(files);
                    let (symbols, spent) = (symbols.adopt(&words), std::mem::take(&mut self.spent));
                    _ = self.replies.send(Reply { symbols, spent });
                }
            }
        }
    }

    pub(crate) fn give_back(&mut self, batch: Batch) {
        self.spent.push(batch);
    }
}
