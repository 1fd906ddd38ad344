//! The typing rules of the bang operators.

use smallvec::SmallVec;

use crate::Span;
use crate::eval::{Evaluator, Outcome};
use crate::store::{Type, Val, VariableKind};
use crate::syntax::ast::{Expr, ExprKind, Name, TypeExpr, TypeExprKind};
use crate::syntax::operator::{MANY, Operator};

/// An operator as written.
#[derive(Clone, Copy)]
struct Call<'a> {
    operator: Operator,
    /// The type in angle brackets.
    written: Option<Type>,
    operands: &'a [Expr<'a>],
    /// The type that its place asks for.
    wanted: Option<Type>,
    span: Span,
}

impl Evaluator {
    #[inline(never)]
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        written: Option<&TypeExpr>,
        operands: &[Expr],
        wanted: Option<Type>,
        span: Span,
    ) -> Outcome {
        use Operator::*;
        self.check_arity(operator, operands.len())?;
        let written = match written {
            Some(TypeExpr { span, kind: TypeExprKind::Code }) => {
                return self
                    .refuse_at(*span, "an operator's type cannot be `code`; write `string`");
            }
            written => written.map(|written| self.type_expr(written)).transpose()?,
        };
        let call = Call { operator, written, operands, wanted, span };
        let result = match operator {
            Cast | IsA | Exists | Instances => self.typed_call(call),
            Empty | GetDagOp | GetDagOpName | Head | Initialized | ListFlatten | LogTwo | Not
            | Repr | Size | Tail | ToLower | ToUpper => self.unary_call(call),
            Dag | If | SetDagArg | SetDagName | Subst => self.ternary_call(call),
            Find | Substr => self.search_call(call),
            Range => self.range_call(call),
            Cond => self.cond_call(call),
            Foreach | Filter => self.map_call(call),
            Foldl => self.foldl_call(call),
            _ => self.binary_call(call),
        };
        result.map_err(|failed| match self.is_placed() {
            true if self.is_placed_on(operands.iter().map(|operand| operand.span)) => {
                self.mention(failed, span.last_byte(), "in the operation that ends here")
            }
            true => failed,
            false => {
                let failed = self.place(failed, span);
                self.in_this_record(failed)
            }
        })
    }

    fn check_arity(&mut self, operator: Operator, count: usize) -> Outcome<()> {
        let takes = match operator.arity() {
            (least, most) if (least..=most).contains(&count) => return Ok(()),
            _ if operator == Operator::Cond => {
                return self.refuse("`!cond` needs at least one condition");
            }
            (1, 1) => "1 operand".to_owned(),
            (least, MANY) => format!("{least} or more operands"),
            (least, most) if least == most => format!("{least} operands"),
            (least, most) => format!("{least} to {most} operands"),
        };
        self.refuse(format!("`{}` takes {takes}, not {count}", operator.name()))
    }

    fn check_result(&mut self, call: Call<'_>, ty: Type) -> Outcome<()> {
        match call.wanted {
            Some(wanted) if !self.store.converts(ty, wanted) => {
                self.expected_type(call.span, wanted, ty)
            }
            _ => Ok(()),
        }
    }

    /// An operand whose type must pass `test`. `what` describes such types.
    fn operand(
        &mut self,
        expr: &Expr,
        what: &str,
        test: impl FnOnce(&Self, Type) -> bool,
    ) -> Outcome {
        let value = self.value(expr, None)?;
        let ty = self.store.type_of(value);
        if test(self, ty) { Ok(value) } else { self.expected(expr.span, what, ty) }
    }

    fn operand_among(&mut self, expr: &Expr, what: &str, types: &[Type]) -> Outcome {
        self.operand(expr, what, |_, ty| types.contains(&ty))
    }

    /// A list, and the type of its elements.
    fn list_operand(&mut self, expr: &Expr) -> Outcome<(Val, Type)> {
        let (list, ty) = self.typed_value(expr, None)?;
        match self.store.types.element(ty) {
            Some(element) => Ok((list, element)),
            None => self.expected(expr.span, "a list", ty),
        }
    }

    fn typed_call(&mut self, Call { operator, written, operands, .. }: Call<'_>) -> Outcome {
        let (ty, subject) = (written.unwrap_or(Type::ANY_RECORD), self.context.subject());
        let operand = match (operator, operands.first()) {
            (Operator::Cast | Operator::IsA, Some(operand)) => self.value(operand, None)?,
            (_, Some(operand)) => self.operand_among(operand, "`string`", &[Type::STRING])?,
            (_, None) => self.store.string(b".*"),
        };
        match operator {
            Operator::Cast => self.explicit_cast(operand, ty, subject, false),
            _ => self.query(operator, ty, operand, subject, false),
        }
    }

    fn unary_call(&mut self, Call { operator, written, operands, span, .. }: Call<'_>) -> Outcome {
        use Operator::*;
        let expr = &operands[0];
        let (operand, ty) = match operator {
            Head | Tail | ListFlatten => self.list_call_operand(operator, expr)?,
            Size | Empty => {
                let has_size = |this: &Self, ty| {
                    [Type::STRING, Type::DAG].contains(&ty)
                        || this.store.types.element(ty).is_some()
                };
                (self.operand(expr, "a string, a list or a dag", has_size)?, Type::INT)
            }
            GetDagOp => match written.unwrap_or(Type::ANY_RECORD) {
                ty if self.store.types.classes(ty).is_some() => (self.value(expr, None)?, ty),
                other => return self.expected(span, "a class", other),
            },
            GetDagOpName | Repr | ToLower | ToUpper => (self.value(expr, None)?, Type::STRING),
            _ => (self.value(expr, None)?, Type::INT),
        };
        self.unary(operator, operand, ty)
    }

    /// The operand of `!head`, `!tail` or `!listflatten`, and the type of the result.
    fn list_call_operand(&mut self, operator: Operator, expr: &Expr) -> Outcome<(Val, Type)> {
        let (list, element) = self.list_operand(expr)?;
        let element = match self.store.as_list(list).map(|items| self.store.items(items).first()) {
            None => element,
            Some(None) => {
                return self
                    .refuse_at(expr.span, format!("`{}` of an empty list", operator.name()));
            }
            Some(Some(&Val::UNSET)) => {
                return self.refuse_at(expr.span, "this list starts with `?`, which has no type");
            }
            Some(Some(&first)) => self.store.type_of(first),
        };
        let nested =
            operator == Operator::ListFlatten && self.store.types.element(element).is_some();
        Ok((
            list,
            if operator == Operator::Head || nested {
                element
            } else {
                self.store.types.list(element)
            },
        ))
    }

    fn binary_call(&mut self, call: Call<'_>) -> Outcome {
        use Operator::*;
        let operator = call.operator;
        // What the result is, and what the first operand must go with, where they are fixed.
        let (result, mut expected) = match operator {
            Match => (Some(Type::BIT), Some(Type::STRING)),
            Con | SetDagOp | SetDagOpName => (Some(Type::DAG), Some(Type::DAG)),
            GetDagArg => (call.written, Some(Type::DAG)),
            GetDagName => (Some(Type::STRING), Some(Type::DAG)),
            Eq | Ne | Lt | Le | Gt | Ge => (Some(Type::BIT), None),
            ListConcat | ListRemove => (None, call.wanted),
            ListSplat => (None, None),
            StrConcat => (Some(Type::STRING), Some(Type::STRING)),
            Interleave => (Some(Type::STRING), None),
            _ => (Some(Type::INT), Some(Type::INT)),
        };
        result.map_or(Ok(()), |result| self.check_result(call, result))?;

        let mut operands = SmallVec::<[Val; 4]>::new();
        for (index, expr) in call.operands.iter().enumerate() {
            let (value, ty) = self.typed_value(expr, expected)?;
            let joined = match expected {
                Some(_) => self.join_types(expected, value, expr.span)?,
                None => {
                    self.check_free_operand(operator, index, ty, expr.span).map(|()| Some(ty))?
                }
            };
            expected = match operator {
                ListSplat | Interleave | GetDagArg => None,
                SetDagOp => Some(Type::ANY_RECORD),
                SetDagOpName => Some(Type::STRING),
                GetDagName | Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                    Some(Type::INT)
                }
                _ => joined,
            };
            operands.push(value);
        }
        let ty = result
            .or(expected)
            .unwrap_or_else(|| self.store.types.list(self.store.type_of(operands[0])));
        if operator == ListSplat {
            self.check_result(call, ty)?;
        }
        let last = operands.pop().unwrap_or_default();
        operands.iter().try_rfold(last, |right, &left| self.binary(operator, left, right, ty))
    }

    /// Checks an operand whose type nothing before it decides.
    fn check_free_operand(
        &mut self,
        operator: Operator,
        index: usize,
        ty: Type,
        span: Span,
    ) -> Outcome<()> {
        use Operator::*;
        let among = |types: &[Type]| types.iter().any(|&other| self.store.converts(ty, other));
        let (fits, what) = match (operator, index) {
            (ListConcat | ListRemove, _) => (self.store.types.element(ty).is_some(), "a list"),
            (ListSplat, 1) => (ty == Type::INT, "`int`"),
            (Eq | Ne, _) => (
                among(&[Type::INT, Type::STRING, Type::ANY_RECORD]),
                "a number, a string or a record",
            ),
            (Lt | Le | Gt | Ge | GetDagArg, _) => {
                (among(&[Type::INT, Type::STRING]), "a number or a string")
            }
            (Interleave, 0) => {
                (among(&[Type::INT_LIST, Type::STRING_LIST]), "a list of numbers or strings")
            }
            (Interleave, _) => (ty == Type::STRING, "`string`"),
            _ => (true, ""),
        };
        if fits { Ok(()) } else { self.expected(span, what, ty) }
    }

    fn ternary_call(&mut self, Call { operator, operands, wanted, span, .. }: Call<'_>) -> Outcome {
        let (a, [_, second, third]) =
            (self.value(&operands[0], None)?, [0, 1, 2].map(|index| &operands[index]));
        let (b, c, ty) = match operator {
            Operator::If => {
                let (b, c) = (self.value(second, wanted)?, self.value(third, wanted)?);
                (b, c, self.type_of_arms([(b, second), (c, third)], span)?)
            }
            Operator::Subst => {
                let (b, (c, ty)) = (self.value(second, wanted)?, self.typed_value(third, wanted)?);
                (b, c, ty)
            }
            Operator::Dag => {
                let b = self.operand(second, "a list", |this, ty| {
                    ty == Type::UNSET || this.store.types.element(ty).is_some()
                })?;
                let c =
                    self.operand_among(third, "`list<string>`", &[Type::STRING_LIST, Type::UNSET])?;
                if (b, c) == (Val::UNSET, Val::UNSET) {
                    return self
                        .refuse_at(second.span, "`!dag` needs its values, its names or both");
                }
                (b, c, Type::DAG)
            }
            _ => {
                let key =
                    self.operand_among(second, "an index or a name", &[Type::INT, Type::STRING])?;
                let c = match operator {
                    Operator::SetDagName => {
                        self.operand_among(third, "`string`", &[Type::STRING, Type::UNSET])?
                    }
                    _ => self.value(third, None)?,
                };
                (key, c, Type::DAG)
            }
        };
        self.ternary(operator, [a, b, c], ty, self.context.subject())
    }

    fn type_of_arms<'e>(
        &mut self,
        arms: impl IntoIterator<Item = (Val, &'e Expr<'e>)>,
        span: Span,
    ) -> Outcome<Type> {
        let ty = arms
            .into_iter()
            .try_fold(None, |ty, (value, expr)| self.join_types(ty, value, expr.span));
        ty?.map_or_else(|| self.refuse_at(span, "every arm is `?`, so the result has no type"), Ok)
    }

    fn cond_call(&mut self, Call { operands, wanted, span, .. }: Call<'_>) -> Outcome {
        let mut arms = SmallVec::<[Val; 16]>::new();
        for arm in operands.chunks(2) {
            arms.extend([self.value(&arm[0], None)?, self.value(&arm[1], wanted)?]);
        }
        let ty = self.type_of_arms(arms.iter().copied().zip(operands).skip(1).step_by(2), span)?;
        self.cond(&arms, ty)
    }

    /// `!find` or `!substr`.
    fn search_call(&mut self, call @ Call { operator, operands, .. }: Call<'_>) -> Outcome {
        let text = |this: &mut Self, expr| {
            this.operand_among(expr, "`string`", &[Type::STRING, Type::UNSET])
        };
        let number =
            |this: &mut Self, expr| this.operand_among(expr, "`int`", &[Type::INT, Type::UNSET]);
        let a = text(self, &operands[0])?;
        let (b, default, ty) = match operator {
            Operator::Find => (text(self, &operands[1])?, 0, Type::INT),
            _ => (number(self, &operands[1])?, i64::MAX, Type::STRING),
        };
        let c = match operands.get(2) {
            Some(third) => number(self, third)?,
            None => self.store.int(default),
        };
        self.check_result(call, ty)?;
        self.ternary(operator, [a, b, c], ty, self.context.subject())
    }

    fn range_call(&mut self, Call { operands, .. }: Call<'_>) -> Outcome {
        let mut bounds = [0, 0, 1].map(|default| self.store.int(default));
        if let [only] = operands {
            let end = self.operand(only, "`int` or a list", |this, ty| {
                ty == Type::INT || this.store.types.element(ty).is_some()
            })?;
            bounds[1] = if self.store.type_of(end) == Type::INT {
                end
            } else {
                self.unary(Operator::Size, end, Type::INT)?
            };
        } else {
            for (bound, expr) in bounds.iter_mut().zip(operands) {
                *bound = self.operand_among(expr, "`int`", &[Type::INT])?;
            }
        }
        self.ternary(Operator::Range, bounds, Type::INT_LIST, self.context.subject())
    }

    /// `!foreach` or `!filter`.
    fn map_call(&mut self, call @ Call { operator, operands, wanted, .. }: Call<'_>) -> Outcome {
        let is_filter = operator == Operator::Filter;
        let variable = self.binder(&operands[0])?;
        let (over, over_type) = self.typed_value(&operands[1], None)?;
        let (element, wanted) = match (self.store.types.element(over_type), wanted) {
            (Some(element), None) => (element, None),
            (Some(element), Some(wanted)) => match self.store.types.element(wanted) {
                Some(each) => (element, Some(if is_filter { Type::INT } else { each })),
                None => return self.expected_type(call.span, wanted, over_type),
            },
            (None, _) if over_type == Type::DAG && !is_filter => {
                self.check_result(call, Type::DAG).map(|()| (Type::DAG, None))?
            }
            (None, _) => {
                return self.expected(
                    operands[1].span,
                    if is_filter { "a list" } else { "a list or a dag" },
                    over_type,
                );
            }
        };
        let body =
            self.with_binders(&[(variable, element)], |this| this.value(&operands[2], wanted))?;
        let ty = match self.store.type_of(body) {
            _ if is_filter || over_type == Type::DAG => over_type,
            Type::UNSET => {
                return self.expected(operands[2].span, "a value with a type", Type::UNSET);
            }
            each => self.store.types.list(each),
        };
        self.ternary(
            operator,
            [Val::string(variable.symbol), over, body],
            ty,
            self.context.subject(),
        )
    }

    fn foldl_call(&mut self, Call { operands, .. }: Call<'_>) -> Outcome {
        let (start, ty) = self.typed_value(&operands[0], None)?;
        let (list, element) = self.list_operand(&operands[1])?;
        let (total, item) = (self.binder(&operands[2])?, self.binder(&operands[3])?);
        if total.symbol == item.symbol {
            return Err(self.defined_twice(item, Some(total.span)));
        }
        let (body, body_type) = self.with_binders(&[(total, ty), (item, element)], |this| {
            this.typed_value(&operands[4], None)
        })?;
        if body_type != ty {
            return self.expected_type(operands[4].span, ty, body_type);
        }
        self.foldl(
            [start, list, Val::string(total.symbol), Val::string(item.symbol), body],
            ty,
            self.context.subject(),
        )
    }

    fn binder(&mut self, expr: &Expr) -> Outcome<Name> {
        let ExprKind::Name(symbol) = expr.kind else {
            return self.refuse_at(expr.span, "expected a name for the variable");
        };
        if self.has_field(symbol) || self.context.binders.iter().any(|&(bound, _)| bound == symbol)
        {
            return self.refuse_at(
                expr.span,
                format!("the name `{}` is in use here", self.store.symbols.show(symbol)),
            );
        }
        Ok(Name { symbol, span: expr.span })
    }

    fn with_binders<T>(
        &mut self,
        variables: &[(Name, Type)],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.context.binders.len();
        for &(Name { symbol, .. }, ty) in variables {
            self.context
                .binders
                .push((symbol, self.store.variable(symbol, ty, VariableKind::Iterator)));
        }
        let result = work(self);
        self.context.binders.truncate(outer);
        result
    }
}
