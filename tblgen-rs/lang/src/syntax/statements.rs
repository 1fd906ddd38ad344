//! The grammar of statements and bodies.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::ast::{
    Assignment, Block, Body, Check, ClassRef, Declaration, Domain, Expr, Item, Name, RangePiece,
    Statement, StatementKind,
};
use super::grammar::{
    A_STATEMENT, Parsed, Problem, Rule, Tokens, commas, keyword, mark, name, need, several, stored,
    token,
};
use super::recovery::{Part, braced};
use super::token::{Keyword, Kind, Token};
use super::values::{class_ref, name_value, range_piece, type_expr, value};

pub(super) fn all(mut input: Tokens<'_>) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    while input.peek().kind != Kind::End {
        let (rest, statement) = Statement::parse_or_skip(input);
        statements.push(statement);
        input = rest;
    }
    statements
}

fn block(input: Tokens<'_>) -> Parsed<'_, Block<'_>> {
    alt((
        braced.map(|statements| Block { braced: true, statements }),
        stored(statement)
            .map(|only| Block { braced: false, statements: std::slice::from_ref(only) }),
    ))
    .parse(input)
}

pub(super) fn statement(input: Tokens<'_>) -> Parsed<'_, Statement<'_>> {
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

fn class(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    (name, parameters, body)
        .map(|(name, parameters, body)| StatementKind::Class(name, parameters, body))
        .parse(input.skip())
}

fn def(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    (record_name, body).map(|(name, body)| StatementKind::Def(name, body)).parse(input.skip())
}

fn multiclass(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let (rest, (name, parameters, parents)) = (name, parameters, parents).parse(input.skip())?;
    let (rest, statements) = match rest.peek().kind {
        Kind::Mark(b';') if !parents.is_empty() => (rest.skip(), &[][..]),
        Kind::Mark(b'{') if rest.skip().peek().kind == Kind::Mark(b'}') => {
            return rest.skip().fail(&Problem::Other("a multiclass needs at least one statement"));
        }
        _ => need!(braced, "`{`").parse(rest)?,
    };
    Ok((rest, StatementKind::Multiclass(name, parameters, parents, statements)))
}

fn defm(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    (record_name, delimited(need!(":"), commas(class_ref), need!(";")))
        .map(|(name, parents)| StatementKind::Defm(name, parents))
        .parse(input.skip())
}

fn defset(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    (type_expr, name, preceded(need!("="), need!(braced, "`{`")))
        .map(|(ty, name, statements)| StatementKind::Defset(ty, name, statements))
        .parse(input.skip())
}

fn deftype(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    (name, delimited(need!("="), type_expr, need!(";")))
        .map(|(name, ty)| StatementKind::Deftype(name, ty))
        .parse(input.skip())
}

fn defvar_statement(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    defvar.map(|(name, value)| StatementKind::Defvar(name, value)).parse(input)
}

fn foreach(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let ranges = delimited(mark(b'{'), commas(range_piece), need!("}"));
    let domain = alt((ranges.map(Domain::Ranges), range_piece.map(Domain::Piece)));
    (name, delimited(need!("="), domain, need!(keyword(Keyword::In), "`in`")), block)
        .map(|(name, domain, block)| StatementKind::Foreach(name, domain, block.statements))
        .parse(input.skip())
}

fn if_then(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let branch = || block.map(|block| block.statements);
    let condition = terminated(value, need!(keyword(Keyword::Then), "`then`"));
    (condition, branch(), opt(preceded(keyword(Keyword::Else), branch())))
        .map(|(condition, then, otherwise)| StatementKind::If(condition, then, otherwise))
        .parse(input.skip())
}

fn let_in(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let assignment = assignment(delimited(mark(b'<'), commas(range_piece), need!(">")));
    separated_pair(commas(assignment), need!(keyword(Keyword::In), "`,` or `in`"), block)
        .map(|(assignments, block)| StatementKind::Let(assignments, block))
        .parse(input.skip())
}

fn check_statement(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    check.map(StatementKind::Check).parse(input)
}

fn toml(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let file = token(|kind| if let Kind::Toml(file) = kind { Some(file) } else { None });
    several(file).map(StatementKind::Toml).parse(input)
}

fn record_name(input: Tokens<'_>) -> Parsed<'_, Option<Expr<'_>>> {
    match input.peek().kind.starts_body() {
        true => Ok((input, None)),
        false => name_value.map(Some).parse(input),
    }
}

fn parameters(input: Tokens<'_>) -> Parsed<'_, &[Declaration<'_>]> {
    opt(delimited(mark(b'<'), commas(declaration), need!(mark(b'>'), "`,` or `>`")))
        .map(Option::unwrap_or_default)
        .parse(input)
}

fn parents(input: Tokens<'_>) -> Parsed<'_, &[ClassRef<'_>]> {
    opt(preceded(mark(b':'), commas(class_ref))).map(Option::unwrap_or_default).parse(input)
}

fn body(input: Tokens<'_>) -> Parsed<'_, Body<'_>> {
    (parents, need!(alt((mark(b';').map(|()| &[][..]), braced)), "`{` or `;`"))
        .map(|(parents, items)| Body { parents, items })
        .parse(input)
}

pub(super) fn item(input: Tokens<'_>) -> Parsed<'_, Item<'_>> {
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

fn declaration(input: Tokens<'_>) -> Parsed<'_, Declaration<'_>> {
    (opt(keyword(Keyword::Field)), type_expr, name, opt(preceded(mark(b'='), value)))
        .map(|(field, ty, name, value)| Declaration { is_field: field.is_some(), ty, name, value })
        .parse(input)
}

fn assignment<'t>(bits: impl Rule<'t, &'t [RangePiece<'t>]>) -> impl Rule<'t, Assignment<'t>> {
    (name, opt(bits), preceded(need!("="), value)).map(|(name, bits, value)| Assignment {
        name,
        bits: bits.unwrap_or_default(),
        value,
    })
}

fn defvar(input: Tokens<'_>) -> Parsed<'_, (Name, Expr<'_>)> {
    (name, delimited(need!("="), value, need!(";"))).parse(input.skip())
}

fn check(input: Tokens<'_>) -> Parsed<'_, Check<'_>> {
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
