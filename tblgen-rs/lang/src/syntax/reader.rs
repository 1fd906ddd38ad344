//! Reads a file and all that it includes, through the preprocessor, into batches of tokens.

use std::path::Path;
use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::FxHashSet;

use super::ast::Expr;
use super::directive::{self, Directive};
use super::grammar::Tokens;
use super::lexer::{self, LexError, Lexed};
use super::token::{Keyword, Kind, Token};
use super::values;
use crate::inputs::{Inputs, is_toml};
use crate::limits::Limit;
use crate::source::{BYTE_ORDER_MARK, File};
use crate::symbol::Symbols;
use crate::{Diagnostic, Sources, Span};

pub(crate) type Macros = FxHashSet<Vec<u8>>;

/// Enough tokens to make a hand-over to another thread cheap, and few enough to stay in the cache.
const BATCH_TOKENS: usize = 8192;

pub(super) struct Reader<'r> {
    inputs: &'r mut Inputs,
    symbols: &'r mut Symbols,
    macros: &'r mut Macros,
    file: OpenFile,
    includers: Vec<OpenFile>,
    /// The token that showed where the last batch ended.
    ahead: Option<Token>,
}

struct OpenFile {
    source: Arc<File>,
    offset: usize,
    at_line_start: bool,
    conditions: Vec<Condition>,
    /// How many macros there were when it was opened.
    macro_count: usize,
}

/// An `#ifdef` or `#ifndef` that awaits its `#endif`.
struct Condition {
    span: Span,
    outer_live: bool,
    holds: bool,
    in_else: bool,
}

impl<'r> Reader<'r> {
    pub(super) fn new(
        root: Arc<File>,
        inputs: &'r mut Inputs,
        symbols: &'r mut Symbols,
        macros: &'r mut Macros,
    ) -> Self {
        let file = OpenFile::new(root, macros);
        Self { inputs, symbols, macros, file, includers: vec![], ahead: None }
    }

    pub(super) fn has_more(&self) -> bool {
        self.ahead.is_some()
    }

    pub(super) fn tables(&self) -> (&Sources, &Symbols) {
        (&self.inputs.sources, self.symbols)
    }

    /// Refills `tokens` with whole top-level statements and then `End`. Returns the error that ended
    /// the reading, if any.
    pub(super) fn batch(&mut self, tokens: &mut Vec<Token>) -> Option<Diagnostic> {
        tokens.clear();
        let (span, error) = match self.read_tokens(tokens) {
            Ok(span) => (span, None),
            Err(error) => {
                let span = error.span().unwrap_or_default();
                tokens.push(Token { kind: Kind::Unreadable, span });
                (span, Some(error))
            }
        };
        tokens.push(Token { kind: Kind::End, span });
        error
    }

    /// Fills `tokens`, and returns the span of what follows them.
    fn read_tokens(&mut self, tokens: &mut Vec<Token>) -> Result<Span, Diagnostic> {
        tokens.extend(self.ahead.take());
        let (mut braces, mut may_end, mut statement_start) = (0_usize, false, 0);
        loop {
            let token = self.token()?;
            if matches!(token.kind, Kind::End) {
                return Ok(token.span);
            }
            if may_end && token.kind.starts_statement() {
                statement_start = tokens.len();
                if statement_start >= BATCH_TOKENS {
                    self.ahead = Some(token);
                    return Ok(token.span);
                }
            }
            match token.kind {
                Kind::Mark(b'{') => braces += 1,
                Kind::Mark(b'}') => braces = braces.saturating_sub(1),
                _ => {}
            }
            may_end = braces == 0 && matches!(token.kind, Kind::Mark(b';' | b'}'));
            if tokens.len() - statement_start == Limit::StatementTokens.max() {
                tokens.truncate(statement_start);
                return Err(Limit::StatementTokens.error().at(token.span));
            }
            tokens.push(token);
        }
    }

    #[inline(always)]
    fn token(&mut self) -> Result<Token, Diagnostic> {
        loop {
            let token = self.file.token(self.symbols)?;
            match token.kind {
                Kind::Mark(b'#') if self.file.at_line_start && self.file.is_directive() => {
                    self.file.directives(self.macros)?;
                }
                Kind::Keyword(Keyword::Include) => {
                    if let Some(toml) = self.include()? {
                        return Ok(toml);
                    }
                }
                Kind::End => {
                    self.file.check_closed(token.span)?;
                    match self.includers.pop() {
                        Some(includer) => self.file = includer,
                        None => return Ok(token),
                    }
                }
                _ => {
                    self.file.at_line_start = false;
                    return Ok(token);
                }
            }
        }
    }

    /// Enters the included file, or returns the token that stands for it if it is TOML.
    #[cold]
    fn include(&mut self) -> Result<Option<Token>, Diagnostic> {
        let Token { kind, span } = self.file.token(self.symbols)?;
        self.file.at_line_start = false;
        let Kind::Str(name) = kind else {
            return Err(
                Diagnostic::error("expected a file name in quotes after `include`").at(span)
            );
        };
        let name = self.symbols.show(name);
        let source = self.inputs.open_include(Path::new(&*name), &self.file.source, span)?;
        if is_toml(&source.path) {
            return Ok(Some(Token { kind: Kind::Toml(source.span), span }));
        }
        // Macros are never removed, so with no new one a file would take the same path again.
        let repeats = |open: &OpenFile| {
            open.source.path == source.path && open.macro_count == self.macros.len()
        };
        if self.includers.iter().chain([&self.file]).any(repeats) {
            return Err(Diagnostic::error(format!("`{name}` includes itself"))
                .at(span)
                .help("guard it with `#ifndef`, `#define` and `#endif`"));
        }
        if self.includers.len() == Limit::IncludeDepth.max() {
            return Err(Limit::IncludeDepth.error().at(span));
        }
        self.includers.push(std::mem::replace(&mut self.file, OpenFile::new(source, self.macros)));
        Ok(None)
    }
}

impl OpenFile {
    fn new(source: Arc<File>, macros: &Macros) -> Self {
        let offset =
            if source.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        Self { source, offset, at_line_start: true, conditions: vec![], macro_count: macros.len() }
    }

    #[inline(always)]
    fn token(&mut self, symbols: &mut Symbols) -> Result<Token, Diagnostic> {
        let (token, new_line) =
            next_token(&self.source.text, self.source.span, &mut self.offset, symbols)?;
        self.at_line_start |= new_line;
        Ok(token)
    }

    /// Whether the `#` just read starts a directive.
    fn is_directive(&self) -> bool {
        directive::word(&self.source.text[self.offset - 1..]).is_ok()
    }

    /// Obeys the directive whose `#` was just read, and those in the lines that it excludes.
    #[cold]
    fn directives(&mut self, macros: &mut Macros) -> Result<(), Diagnostic> {
        let source = self.source.clone();
        let (text, span) = (&source.text[..], source.span);
        self.offset -= 1;
        while self.offset < text.len() {
            let start = self.offset;
            let word = advance(text, span, &mut self.offset, directive::word)?;
            let at = span.slice(start..self.offset);
            let live = self.is_live();
            match word {
                Directive::Define if !live => {}
                Directive::Define => {
                    macros.insert(
                        advance(text, span, &mut self.offset, directive::macro_name)?.to_vec(),
                    );
                }
                Directive::Ifdef | Directive::Ifndef => {
                    let name = advance(text, span, &mut self.offset, directive::macro_name)?;
                    let holds = macros.contains(name) == (word == Directive::Ifdef);
                    self.conditions.push(Condition {
                        span: at,
                        outer_live: live,
                        holds,
                        in_else: false,
                    });
                }
                Directive::Else => match self.conditions.last_mut() {
                    None => return Err(Diagnostic::error("`#else` without `#ifdef`").at(at)),
                    Some(open) if open.in_else => {
                        let error = Diagnostic::error("a second `#else`").at(at);
                        return Err(error.label(open.span, "the first is here"));
                    }
                    Some(open) => {
                        *open = Condition { span: at, holds: !open.holds, in_else: true, ..*open }
                    }
                },
                Directive::Endif => {
                    let unopened = || Diagnostic::error("`#endif` without `#ifdef`").at(at);
                    self.conditions.pop().ok_or_else(unopened)?;
                }
            }
            if live || word != Directive::Define {
                advance(text, span, &mut self.offset, directive::end)?;
            }
            if self.is_live() {
                break;
            }
            advance(text, span, &mut self.offset, directive::skip_excluded)?;
        }
        Ok(())
    }

    fn is_live(&self) -> bool {
        self.conditions.last().is_none_or(|open| open.outer_live && open.holds)
    }

    fn check_closed(&self, end: Span) -> Result<(), Diagnostic> {
        self.conditions.last().map_or(Ok(()), |open| {
            let error = Diagnostic::error("the file ends before `#endif`").at(end);
            Err(error.label(open.span, "this is still open"))
        })
    }
}

/// Runs `parser` on `text`, which lies at `span`, from `offset`, and moves `offset` past it.
#[inline(always)]
fn advance<'t, T>(
    text: &'t [u8],
    span: Span,
    offset: &mut usize,
    parser: impl FnOnce(&'t [u8]) -> Lexed<'t, T>,
) -> Result<T, Diagnostic> {
    match parser(&text[*offset..]) {
        Ok((rest, parsed)) => {
            *offset = text.len() - rest.len();
            Ok(parsed)
        }
        Err(error) => Err(diagnose(error, text, span)),
    }
}

#[cold]
fn diagnose(error: nom::Err<LexError<'_>>, text: &[u8], span: Span) -> Diagnostic {
    let (nom::Err::Error(error) | nom::Err::Failure(error)) = error else {
        unreachable!("only complete parsers are used")
    };
    let at = text.len() - error.rest.len();
    Diagnostic::error(error.message).at(span.slice(at..at + 1))
}

/// The next token, and whether a line ended before it.
#[inline(always)]
fn next_token(
    text: &[u8],
    span: Span,
    offset: &mut usize,
    symbols: &mut Symbols,
) -> Result<(Token, bool), Diagnostic> {
    let new_line = advance(text, span, offset, lexer::trivia)?;
    let start = *offset;
    let kind = advance(text, span, offset, |rest| lexer::token(rest, symbols))?;
    Ok((Token { kind, span: span.slice(start..*offset) }, new_line))
}

/// Parses one value on its own. `text` lies at `span`, give or take TOML's escapes.
pub(crate) fn parse_value<'t>(
    text: &[u8],
    span: Span,
    sources: &Sources,
    symbols: &mut Symbols,
    arena: &'t Bump,
) -> Result<Expr<'t>, Diagnostic> {
    let (mut tokens, mut offset) = (Vec::<Token>::new(), 0);
    while tokens.last().is_none_or(|last| last.kind != Kind::End) {
        if tokens.len() == Limit::StatementTokens.max() {
            return Err(Limit::StatementTokens.error().at(span));
        }
        tokens.push(next_token(text, span, &mut offset, symbols)?.0);
    }
    let tokens = Tokens::new(arena.alloc_slice_copy(&tokens), arena);
    values::whole_value(tokens).map_err(|mistake| mistake.diagnose(sources))
}
