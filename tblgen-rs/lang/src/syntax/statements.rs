//! The grammar of statements and bodies, with recovery after a syntax error.

use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::many1;
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{Input, Parser};

use super::ast::{
    Assignment, Block, Body, Broken, Check, ClassRef, Declaration, Domain, Expr, Item, Name,
    Statement, StatementKind,
};
use super::grammar::{
    A_STATEMENT, Parsed, Problem, Rule, SyntaxError, Tokens, commas, keyword, mark, name, need,
    token, unwrap_error,
};
use super::token::{Keyword, Kind, Token};
use super::values::{class_ref, name_value, range_piece, type_expr, value};

/// Every statement in `input`. If it was `cut_short` by another error, its end is no error.
pub(super) fn all(mut input: Tokens<'_>, cut_short: bool) -> Vec<Statement> {
    let end = input.rest[input.rest.len() - 1].span;
    let mut statements = Vec::with_capacity(1);
    while input.peek().kind != Kind::End {
        let (rest, mut statement) = statement_or_broken(input);
        if cut_short {
            forget_errors_at(end, &mut statement);
        }
        statements.push(statement);
        input = rest;
    }
    statements
}

fn forget_errors_at(end: crate::Span, statement: &mut Statement) {
    if let StatementKind::Broken(broken) = &mut statement.kind {
        broken.error.take_if(|error| error.span() == Some(end));
    }
}

fn statement_or_broken(input: Tokens<'_>) -> (Tokens<'_>, Statement) {
    statement(input).unwrap_or_else(|error| {
        let (rest, broken) = recover(input, unwrap_error(error), Level::Statement);
        (rest, Statement { span: input.peek().span, kind: StatementKind::Broken(broken) })
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Statement,
    Item,
}

/// Skips the statement or item that starts at `input` and holds `error`.
fn recover<'t>(input: Tokens<'t>, error: SyntaxError<'t>, level: Level) -> (Tokens<'t>, Broken) {
    let tokens = &input.rest[..input.rest.len() - 1];
    let blamed = input.rest.len() - error.at.len();
    // A statement inside a body most likely means a lost `}`: the rest of the body is no use.
    let lost_brace = level == Level::Item && error.at[0].kind.starts_outer_statement();
    let (mut braces, mut length) = (0_usize, tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let resumes = match level {
            Level::Statement => token.kind.starts_statement(),
            Level::Item => !lost_brace && at > blamed && tokens[at - 1].kind == Kind::Mark(b';'),
        };
        if braces == 0 && at > 0 && at >= blamed && (resumes || token.kind == Kind::Mark(b'}')) {
            length = at;
            break;
        }
        match token.kind {
            Kind::Mark(b'{') => braces += 1,
            Kind::Mark(b'}') => braces = braces.saturating_sub(1),
            _ => {}
        }
    }
    if *error.problem == Problem::TooDeep {
        length = tokens.len();
    }
    let names = (0..length).filter_map(|at| {
        let (Kind::Name(name) | Kind::Str(name)) = tokens[at].kind else { return None };
        let after_defm = at > 0 && tokens[at - 1].kind == Kind::Keyword(Keyword::Defm);
        Some((name, after_defm || input.rest[at + 1].kind == Kind::Mark(b'#')))
    });
    (input.take_from(length), Broken { error: Some(input.diagnose(error)), names: names.collect() })
}

/// `{ part... }`. When a broken part has taken the rest of the text, the lost `}` is no new error.
fn braced<'t, T>(
    part: impl Fn(Tokens<'t>) -> (Tokens<'t>, T),
    is_broken: impl Fn(&T) -> bool,
) -> impl Rule<'t, Vec<T>> {
    move |input: Tokens<'t>| {
        let (mut rest, ()) = mark(b'{').parse(input)?;
        let mut parts = Vec::new();
        loop {
            match rest.peek().kind {
                Kind::Mark(b'}') => return Ok((rest.skip(), parts)),
                Kind::End if parts.last().is_some_and(&is_broken) => return Ok((rest, parts)),
                Kind::End => return rest.fail(&Problem::Expected("`}`")),
                _ => {
                    let (after, parsed) = part(rest);
                    parts.push(parsed);
                    rest = after;
                }
            }
        }
    }
}

fn braced_statements(input: Tokens<'_>) -> Parsed<'_, Vec<Statement>> {
    braced(statement_or_broken, ends_broken).parse(input)
}

fn ends_broken(statement: &Statement) -> bool {
    use StatementKind::*;
    match &statement.kind {
        Broken(_) => true,
        Class(_, _, body) | Def(_, body) => matches!(body.items.last(), Some(Item::Broken(_))),
        Multiclass(.., inner)
        | Defset(.., inner)
        | Foreach(.., inner)
        | If(_, _, Some(inner))
        | If(_, inner, None)
        | Let(_, Block { statements: inner, .. }) => inner.last().is_some_and(ends_broken),
        _ => false,
    }
}

fn block(input: Tokens<'_>) -> Parsed<'_, Block> {
    alt((
        braced_statements.map(|statements| Block { braced: true, statements }),
        statement.map(|statement| Block { braced: false, statements: vec![statement] }),
    ))
    .parse(input)
}

fn statement(input: Tokens<'_>) -> Parsed<'_, Statement> {
    let Token { kind, span } = input.peek();
    let rule = match kind {
        Kind::Keyword(Keyword::Class) => class,
        Kind::Keyword(Keyword::Def) => def,
        Kind::Keyword(Keyword::Multiclass) => multiclass,
        Kind::Keyword(Keyword::Defm) => defm,
        Kind::Keyword(Keyword::Defset) => defset,
        Kind::Keyword(Keyword::Deftype) => deftype,
        Kind::Keyword(Keyword::Defvar) => defvar_statement,
        Kind::Keyword(Keyword::Foreach) => foreach,
        Kind::Keyword(Keyword::If) => if_then,
        Kind::Keyword(Keyword::Let) => let_in,
        Kind::Keyword(Keyword::Assert | Keyword::Dump) => check_statement,
        Kind::Toml(_) => toml,
        Kind::Mark(b';') => return input.fail(&Problem::Other("a `;` does not belong here")),
        _ => return input.fail(A_STATEMENT),
    };
    input.nested(rule).map(|(rest, kind)| (rest, Statement { span, kind }))
}

fn class(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    (name, parameters, body)
        .map(|(name, parameters, body)| StatementKind::Class(name, parameters, body))
        .parse(input.skip())
}

fn def(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    (record_name, body).map(|(name, body)| StatementKind::Def(name, body)).parse(input.skip())
}

fn multiclass(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let (rest, (name, parameters, parents)) = (name, parameters, parents).parse(input.skip())?;
    let (rest, statements) = match rest.peek().kind {
        Kind::Mark(b';') if !parents.is_empty() => (rest.skip(), vec![]),
        Kind::Mark(b'{') if rest.skip().peek().kind == Kind::Mark(b'}') => {
            return rest.skip().fail(&Problem::Other("a multiclass needs at least one statement"));
        }
        _ => need!(braced_statements, "`{`").parse(rest)?,
    };
    Ok((rest, StatementKind::Multiclass(name, parameters, parents, statements)))
}

fn defm(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    (record_name, delimited(need!(":"), commas(class_ref), need!(";")))
        .map(|(name, parents)| StatementKind::Defm(name, parents))
        .parse(input.skip())
}

fn defset(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    (type_expr, name, preceded(need!("="), need!(braced_statements, "`{`")))
        .map(|(ty, name, statements)| StatementKind::Defset(ty, name, statements))
        .parse(input.skip())
}

fn deftype(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    (name, delimited(need!("="), type_expr, need!(";")))
        .map(|(name, ty)| StatementKind::Deftype(name, ty))
        .parse(input.skip())
}

fn defvar_statement(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    defvar.map(|(name, value)| StatementKind::Defvar(name, value)).parse(input)
}

fn foreach(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let ranges = delimited(mark(b'{'), commas(range_piece), need!("}"));
    let domain = alt((ranges.map(Domain::Ranges), range_piece.map(Domain::Piece)));
    (name, delimited(need!("="), domain, need!(keyword(Keyword::In), "`in`")), block)
        .map(|(name, domain, block)| StatementKind::Foreach(name, domain, block.statements))
        .parse(input.skip())
}

fn if_then(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let branch = || block.map(|block| block.statements);
    let condition = terminated(value, need!(keyword(Keyword::Then), "`then`"));
    (condition, branch(), opt(preceded(keyword(Keyword::Else), branch())))
        .map(|(condition, then, otherwise)| StatementKind::If(condition, then, otherwise))
        .parse(input.skip())
}

fn let_in(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let assignment = assignment(delimited(mark(b'<'), commas(range_piece), need!(">")));
    separated_pair(commas(assignment), need!(keyword(Keyword::In), "`,` or `in`"), block)
        .map(|(assignments, block)| StatementKind::Let(assignments, block))
        .parse(input.skip())
}

fn check_statement(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    check.map(StatementKind::Check).parse(input)
}

fn toml(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let file = token(|kind| if let Kind::Toml(file) = kind { Some(file) } else { None });
    many1(file).map(StatementKind::Toml).parse(input)
}

fn record_name(input: Tokens<'_>) -> Parsed<'_, Option<Expr>> {
    match input.peek().kind.starts_body() {
        true => Ok((input, None)),
        false => name_value.map(Some).parse(input),
    }
}

fn parameters(input: Tokens<'_>) -> Parsed<'_, Vec<Declaration>> {
    opt(delimited(mark(b'<'), commas(declaration), need!(mark(b'>'), "`,` or `>`")))
        .map(Option::unwrap_or_default)
        .parse(input)
}

fn parents(input: Tokens<'_>) -> Parsed<'_, Vec<ClassRef>> {
    opt(preceded(mark(b':'), commas(class_ref))).map(Option::unwrap_or_default).parse(input)
}

fn body(input: Tokens<'_>) -> Parsed<'_, Body> {
    let items = braced(item_or_broken, |item| matches!(item, Item::Broken(_)));
    (parents, need!(alt((mark(b';').map(|()| vec![]), items)), "`{` or `;`"))
        .map(|(parents, items)| Body { parents, items })
        .parse(input)
}

fn item_or_broken(input: Tokens<'_>) -> (Tokens<'_>, Item) {
    item(input).unwrap_or_else(|error| {
        let (rest, broken) = recover(input, unwrap_error(error), Level::Item);
        (rest, Item::Broken(broken))
    })
}

fn item(input: Tokens<'_>) -> Parsed<'_, Item> {
    match input.peek().kind {
        Kind::Keyword(Keyword::Assert | Keyword::Dump) => check.map(Item::Check).parse(input),
        Kind::Keyword(Keyword::Defvar) => {
            defvar.map(|(name, value)| Item::Defvar(name, value)).parse(input)
        }
        Kind::Keyword(Keyword::Let) => {
            let bits = delimited(mark(b'{'), commas(range_piece), need!("}"));
            terminated(assignment(bits), need!(";")).map(Item::Let).parse(input.skip())
        }
        kind if kind.starts_outer_statement() => input.fail(&Problem::Expected("a field or `}`")),
        _ => terminated(declaration, need!(";")).map(Item::Declaration).parse(input),
    }
}

fn declaration(input: Tokens<'_>) -> Parsed<'_, Declaration> {
    (opt(keyword(Keyword::Field)), type_expr, name, opt(preceded(mark(b'='), value)))
        .map(|(field, ty, name, value)| Declaration { is_field: field.is_some(), ty, name, value })
        .parse(input)
}

fn assignment<'t>(bits: impl Rule<'t, Vec<super::ast::RangePiece>>) -> impl Rule<'t, Assignment> {
    (name, opt(bits), preceded(need!("="), value)).map(|(name, bits, value)| Assignment {
        name,
        bits: bits.unwrap_or_default(),
        value,
    })
}

fn defvar(input: Tokens<'_>) -> Parsed<'_, (Name, Expr)> {
    (name, delimited(need!("="), value, need!(";"))).parse(input.skip())
}

fn check(input: Tokens<'_>) -> Parsed<'_, Check> {
    let Token { kind, span } = input.peek();
    let (rest, check) = match kind {
        Kind::Keyword(Keyword::Dump) => {
            value.map(|message| Check::Dump(span, message)).parse(input.skip())
        }
        _ => separated_pair(value, need!(","), value)
            .map(|(condition, message)| Check::Assert { condition, message })
            .parse(input.skip()),
    }?;
    Ok((need!(";").parse(rest)?.0, check))
}
