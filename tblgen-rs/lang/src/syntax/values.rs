//! The grammar of types and values.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, verify};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::ast::{Argument, ClassRef, Expr, ExprKind, Name, RangePiece, TypeExpr, TypeExprKind};
use super::grammar::{
    Mistake, Parsed, Problem, Rule, Tokens, commas, commas_before, exactly, mark, name, need,
    several, stored, token, unwrap_error,
};
use super::operator::Operator;
use super::token::{Keyword, Kind, Token};
use crate::symbol::Symbol;

pub(super) fn type_expr(input: Tokens<'_>) -> Parsed<'_, TypeExpr<'_>> {
    let Token { kind, span } = input.peek();
    let plain = |kind| Ok((input.skip(), kind));
    let (rest, kind) = match kind {
        Kind::Keyword(Keyword::Bit) => plain(TypeExprKind::Bit),
        Kind::Keyword(Keyword::Int) => plain(TypeExprKind::Int),
        Kind::Keyword(Keyword::String) => plain(TypeExprKind::String),
        Kind::Keyword(Keyword::Code) => plain(TypeExprKind::Code),
        Kind::Keyword(Keyword::Dag) => plain(TypeExprKind::Dag),
        Kind::Name(name) => plain(TypeExprKind::Named(name)),
        Kind::Keyword(Keyword::Bits) => {
            let width = delimited(need!("<"), need!(int(), "a width"), need!(">"));
            width.map(TypeExprKind::Bits).parse(input.skip())
        }
        Kind::Keyword(Keyword::List) => input
            .skip()
            .nested(|rest| need!(angled_type, "`<`").map(TypeExprKind::List).parse(rest)),
        _ => input.fail(&Problem::Expected("a type")),
    }?;
    Ok((rest, TypeExpr { span: span.to(rest.previous), kind }))
}

fn angled_type(input: Tokens<'_>) -> Parsed<'_, &TypeExpr<'_>> {
    delimited(mark(b'<'), stored(type_expr), need!(">")).parse(input)
}

fn int<'t>() -> impl Rule<'t, i64> {
    token(|kind| if let Kind::Int(value) = kind { Some(value) } else { None })
}

pub(super) fn whole_value(input: Tokens<'_>) -> Result<Expr<'_>, Mistake> {
    let parsed = value(input).and_then(|(rest, value)| match rest.peek().kind {
        Kind::End => Ok((rest, value)),
        _ => rest.fail(&Problem::Expected("the end of the value")),
    });
    parsed.map(|(_, value)| value).map_err(|error| input.mistake(unwrap_error(error)))
}

pub(super) fn value(input: Tokens<'_>) -> Parsed<'_, Expr<'_>> {
    input.nested(|input| suffixed(input, true))
}

/// A value that a `{` ends, because a body may follow it.
pub(super) fn name_value(input: Tokens<'_>) -> Parsed<'_, Expr<'_>> {
    input.nested(|input| suffixed(input, false))
}

fn suffixed(input: Tokens<'_>, takes_bits: bool) -> Parsed<'_, Expr<'_>> {
    let start = input.peek().span;
    let (mut rest, mut kind) = simple(input)?;
    loop {
        let expr = Expr { span: start.to(rest.previous), kind };
        let suffix = match rest.peek().kind {
            Kind::Mark(suffix @ (b'[' | b'.' | b'#')) => suffix,
            Kind::Mark(b'{') if takes_bits => b'{',
            _ => return Ok((rest, expr)),
        };
        // Each suffix makes the tree one level deeper.
        (rest, kind) = apply_suffix(rest.deeper()?.0.skip(), suffix, input.arena.alloc(expr))?;
    }
}

fn apply_suffix<'t>(input: Tokens<'t>, suffix: u8, base: &'t Expr<'t>) -> Parsed<'t, ExprKind<'t>> {
    Ok(match suffix {
        b'{' => {
            let (rest, ranges) = terminated(commas(range_piece), need!("}")).parse(input)?;
            (rest, ExprKind::BitRange(base, ranges))
        }
        b'[' if input.peek().kind == Kind::Mark(b']') => {
            input.fail(&Problem::Expected("an index"))?
        }
        b'[' => {
            let (rest, ranges) = commas_before(b']', range_piece).parse(input)?;
            let last = &input.rest[input.rest.len() - rest.rest.len() - 1];
            let has_comma = ranges.len() > 1 || last.kind == Kind::Mark(b',');
            (need!("]").parse(rest)?.0, ExprKind::Slice(base, ranges, has_comma))
        }
        b'.' => name(input).map(|(rest, field)| (rest, ExprKind::Field(base, field)))?,
        _ if input.peek().kind.starts_body() => (input, ExprKind::Paste(base, None)),
        _ => stored(name_value).map(|right| ExprKind::Paste(base, Some(right))).parse(input)?,
    })
}

pub(super) fn range_piece(input: Tokens<'_>) -> Parsed<'_, RangePiece<'_>> {
    // `1-3` arrives as `1` and `-3`.
    let fused = |input| {
        let (rest, last) = verify(int(), |last| *last <= 0).parse(input)?;
        Ok((rest, Expr { span: rest.previous, kind: ExprKind::Int(last.wrapping_neg()) }))
    };
    let last = alt((preceded(alt((exactly(Kind::Ellipsis), mark(b'-'))), value), fused));
    (value, opt(last)).map(|(first, last)| RangePiece { first, last }).parse(input)
}

#[inline]
fn simple(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    let plain = |kind| Ok((input.skip(), kind));
    let second = || input.skip().peek().kind;
    match input.peek().kind {
        Kind::Name(_) if second() == Kind::Mark(b'<') => instance(input),
        Kind::Name(name) => plain(ExprKind::Name(name)),
        Kind::Int(value) => plain(ExprKind::Int(value)),
        Kind::Binary { value, width } => plain(ExprKind::Binary { value, width }),
        Kind::Keyword(Keyword::True) => plain(ExprKind::Int(1)),
        Kind::Keyword(Keyword::False) => plain(ExprKind::Int(0)),
        Kind::Str(_) if matches!(second(), Kind::Str(_)) => adjacent_strings(input),
        Kind::Str(text) => plain(ExprKind::Str(text)),
        Kind::Code(text) => plain(ExprKind::Code(text)),
        Kind::Mark(b'?') => plain(ExprKind::Unset),
        Kind::Mark(b'{') => bits(input.skip()),
        Kind::Mark(b'[') => list(input.skip()),
        Kind::Mark(b'(') => dag(input.skip()),
        Kind::Bang(Operator::Cond) => cond(input.skip()),
        Kind::Bang(operator) => operation(input.skip(), operator),
        _ => input.fail(&Problem::Expected("a value")),
    }
}

fn instance(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    stored(class_ref).map(ExprKind::Instance).parse(input)
}

fn adjacent_strings(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    let string = token(|kind| if let Kind::Str(text) = kind { Some(text) } else { None });
    several(string).map(ExprKind::Strs).parse(input)
}

fn bits(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    let bits = alt((
        mark(b'}').map(|()| &[][..]),
        terminated(commas(value), need!(mark(b'}'), "`,` or `}`")),
    ));
    bits.map(ExprKind::Bits).parse(input)
}

fn list(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    let items = terminated(commas_before(b']', value), need!(mark(b']'), "`,` or `]`"));
    (items, opt(angled_type)).map(|(items, ty)| ExprKind::List(items, ty)).parse(input)
}

fn dag(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    use Operator::{Cast, GetDagOp};
    if !matches!(
        input.peek().kind,
        Kind::Name(_) | Kind::Mark(b'?' | b'[') | Kind::Bang(Cast | GetDagOp)
    ) {
        return input.fail(&Problem::Expected("a dag's operator"));
    }
    let arguments = terminated(commas(dag_argument), need!(mark(b')'), "`,` or `)`"));
    let (rest, (operator, arguments)) =
        (dag_argument, alt((mark(b')').map(|()| &[][..]), arguments))).parse(input)?;
    let parts = input.arena.alloc_slice_fill_copy(1 + arguments.len(), operator);
    parts[1..].copy_from_slice(arguments);
    Ok((rest, ExprKind::Dag(parts)))
}

fn dag_argument(input: Tokens<'_>) -> Parsed<'_, (Expr<'_>, Option<Symbol>)> {
    if let Token { kind: Kind::DagName(name), span } = input.peek() {
        return Ok((input.skip(), (Expr { span, kind: ExprKind::Unset }, Some(name))));
    }
    let name = token(|kind| if let Kind::DagName(name) = kind { Some(name) } else { None });
    (value, opt(preceded(mark(b':'), need!(name, "a `$name`")))).parse(input)
}

fn cond(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    let arms = commas_before(b')', separated_pair(value, need!(":"), value).map(<[Expr; 2]>::from));
    delimited(need!("("), arms, need!(mark(b')'), "`,` or `)`"))
        .map(|arms| ExprKind::Operation(Operator::Cond, None, arms.as_flattened()))
        .parse(input)
}

fn operation(input: Tokens<'_>, operator: Operator) -> Parsed<'_, ExprKind<'_>> {
    let (rest, ty) = match operator {
        Operator::GetDagOp => opt(angled_type).parse(input)?,
        _ if operator.needs_type() => {
            need!(angled_type, "`<` and a type").map(Some).parse(input)?
        }
        _ => (input, None),
    };
    let operands = terminated(commas(value), need!(mark(b')'), "`,` or `)`"));
    let (rest, operands) =
        preceded(need!("("), alt((mark(b')').map(|()| &[][..]), operands))).parse(rest)?;
    Ok((rest, ExprKind::Operation(operator, ty, operands)))
}

pub(super) fn class_ref(input: Tokens<'_>) -> Parsed<'_, ClassRef<'_>> {
    let some = terminated(commas(argument), need!(mark(b'>'), "`,` or `>`"));
    let arguments = preceded(mark(b'<'), alt((mark(b'>').map(|()| &[][..]), some)));
    (name, opt(arguments))
        .map(|(name, arguments)| ClassRef { name, arguments: arguments.unwrap_or_default() })
        .parse(input)
}

fn argument(input: Tokens<'_>) -> Parsed<'_, Argument<'_>> {
    let (rest, first) = value(input)?;
    if rest.peek().kind != Kind::Mark(b'=') {
        return Ok((rest, Argument { name: None, value: first }));
    }
    let (ExprKind::Name(symbol) | ExprKind::Str(symbol)) = first.kind else {
        return input.fail(&Problem::Expected("an argument's name before `=`"));
    };
    let (rest, value) = value(rest.skip())?;
    Ok((rest, Argument { name: Some(Name { symbol, span: first.span }), value }))
}
