//! Reads each named thing once: rules, functions, operand matchers and hooks.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tblgen_lang::{Diagnostic, Record, RecordId, Records, Value};
use tblgen_runtime::rules::{Expr, Function, HookId, OperandMatcher, Operator, Rule, Test};

use super::expression::{Hint, Scope};
use super::order::Ranking;
use super::{Defined, Hook, Kind};
use crate::code::Code;
use crate::model::ids::{self, Ids, given, listed, missing};
use crate::model::instructions::Instructions;

/// How deep patterns and expressions may nest, counting the functions that they call.
pub(super) const MAX_DEPTH: usize = 128;

/// The most parameters of a hook.
const MAX_HOOK_PARAMS: usize = 4;

/// The error is already among the reader's.
#[derive(Clone, Copy)]
pub(super) struct Reported;

pub(super) type Checked<T> = Result<T, Reported>;

#[derive(Clone, Copy)]
pub(super) struct Callable<'r> {
    pub(super) function: &'r Function<'r>,
    pub(super) params: &'r [Kind],
    pub(super) result: Kind,
    pub(super) builds: bool,
    pub(super) depth: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Matcher<'r> {
    pub(super) matcher: &'r OperandMatcher<'r>,
    pub(super) outputs: &'r [Kind],
    pub(super) depth: usize,
}

/// How far a named thing has been read.
#[derive(Clone, Copy)]
enum Progress<T> {
    Started,
    Done(Option<T>),
}

type Memo<T> = FxHashMap<RecordId, Progress<T>>;

pub(super) struct Reader<'r, 'm> {
    pub(super) records: &'r Records,
    pub(super) ids: &'m Ids,
    pub(super) instructions: &'m Instructions<'r>,
    pub(super) arena: &'r Bump,
    pub(super) hooks: Vec<Hook<'r>>,
    pub(super) rankings: Vec<Ranking<'r>>,
    /// How deep the expression being read is, through the functions being read for it.
    pub(super) depth: usize,
    functions: Memo<Callable<'r>>,
    matchers: Memo<Matcher<'r>>,
    errors: Vec<Diagnostic>,
}

impl<'r, 'm> Reader<'r, 'm> {
    pub(super) fn new(
        records: &'r Records,
        ids: &'m Ids,
        instructions: &'m Instructions<'r>,
        arena: &'r Bump,
    ) -> Self {
        let (functions, matchers, hooks, errors) = Default::default();
        let mut reader = Self {
            records,
            ids,
            instructions,
            arena,
            hooks,
            rankings: Vec::new(),
            depth: 0,
            functions,
            matchers,
            errors,
        };
        reader.hooks = (records.instances_of("Hook").into_iter())
            .filter_map(|record| reader.read_hook(record).ok())
            .collect();
        reader
    }

    pub(super) fn finish(mut self) -> Result<Vec<Hook<'r>>, Vec<Diagnostic>> {
        self.errors.sort_by_key(Diagnostic::span);
        if self.errors.is_empty() { Ok(self.hooks) } else { Err(self.errors) }
    }

    /// Notes `error`, once however many opcodes or stages lead to it.
    pub(super) fn report(&mut self, error: Diagnostic) -> Reported {
        let is_same = |e: &Diagnostic| e.span() == error.span() && e.message() == error.message();
        if !self.errors.iter().any(is_same) {
            self.errors.push(error);
        }
        Reported
    }

    pub(super) fn check<T>(&mut self, result: Result<T, Diagnostic>) -> Checked<T> {
        result.map_err(|error| self.report(error))
    }

    pub(super) fn slice<T: Copy>(&self, items: &[T]) -> &'r [T] {
        self.arena.alloc_slice_copy(items)
    }

    /// Each def of `class` that `read` accepts.
    pub(super) fn each<T>(
        &mut self,
        class: &str,
        mut read: impl FnMut(&mut Self, Record<'r>) -> Option<&'r T>,
    ) -> Vec<Defined<'r, T>> {
        let records = self.records.instances_of(class).into_iter();
        records.filter_map(|record| Some((record, read(self, record)?))).collect()
    }

    pub(super) fn rule(&mut self, record: Record<'r>) -> Option<&'r Rule<'r>> {
        let mut scope = Scope::new(self, record, "Pattern");
        let (pattern, root) = scope.root().ok()?;
        let when = scope.conditions();
        let types = scope.result_types(root);
        let results = Kind::values(match root.defs.iter().any(|def| def.variadic) {
            true => None,
            false => Some(root.defs.len()),
        });
        let (body, kind) = scope.field("Body", Hint::Root(types)).ok()?;
        if !(results.accepts(kind) || (results == Kind::Value && kind == Kind::LIST)) {
            let message = format!("the body yields {kind}, but `{}` yields {results}", root.name);
            scope.fail_as(Code::TypeError, message);
            return None;
        }
        let requires = self.slice(&self.ids.features(record, "Requires"));
        let rule = Rule::new(record.name(), pattern).requires(requires).when(when.ok()?).body(body);
        Some(self.arena.alloc(rule))
    }

    pub(super) fn function(&mut self, record: Record<'r>) -> Option<Callable<'r>> {
        self.once(record, |reader| &mut reader.functions, Self::read_function)
    }

    pub(super) fn matcher(&mut self, record: Record<'r>) -> Option<Matcher<'r>> {
        self.once(record, |reader| &mut reader.matchers, Self::read_matcher)
    }

    pub(super) fn hook(&self, record: Record<'r>) -> Checked<HookId> {
        let position = self.hooks.iter().position(|hook| hook.record == record);
        position.map(|position| HookId::new(position as u32)).ok_or(Reported)
    }

    /// The test that `record` stands for, if it is a type, a set of them or a bank.
    pub(super) fn test(&mut self, record: Record<'r>) -> Checked<Option<Test<'r>>> {
        Ok(if record.is_a("Type") {
            Some(Test::Type(self.check(ids::ty(record))?))
        } else if record.is_a("TypeSet") {
            Some(Test::Set(self.function(record).ok_or(Reported)?.function))
        } else {
            self.ids.bank(record).map(Test::Bank)
        })
    }

    fn once<T: Copy>(
        &mut self,
        record: Record<'r>,
        memo: fn(&mut Self) -> &mut Memo<T>,
        read: fn(&mut Self, Record<'r>) -> Checked<T>,
    ) -> Option<T> {
        match memo(self).get(&record.id()) {
            Some(&Progress::Done(done)) => return done,
            Some(Progress::Started) => {
                let error = record.error(format!("`{}` is defined by itself", record.name()));
                self.report(error.help("`repeat` is the only way to loop"));
                return None;
            }
            None => memo(self).insert(record.id(), Progress::Started),
        };
        let done = read(self, record).ok();
        memo(self).insert(record.id(), Progress::Done(done));
        done
    }

    fn read_function(&mut self, record: Record<'r>) -> Checked<Callable<'r>> {
        let params = self.check(params(record))?;
        let (names, kinds): (Vec<_>, Vec<_>) = params.iter().copied().unzip();
        let mut scope = Scope::new(self, record, "Body");
        scope.names = params;
        let (body, result) = scope.field("Body", Hint::None)?;
        if record.is_a("TypeSet") || record.is_a("Condition") {
            scope.expect_condition(result)?;
        }
        if record.is_a("TypeChange") && (result != Kind::Type || scope.builds) {
            return Err(
                scope.fail_as(Code::TypeError, "a `TypeChange` yields a type, and builds nothing")
            );
        }
        let (builds, depth) = (scope.builds, scope.depth());
        let function = self.arena.alloc(Function::new(record.name(), self.slice(&names), body));
        Ok(Callable { function, params: self.slice(&kinds), result, builds, depth })
    }

    fn read_matcher(&mut self, record: Record<'r>) -> Checked<Matcher<'r>> {
        let (mut cases, mut outputs, mut depth) = (Vec::new(), None::<Vec<Kind>>, 0);
        for case in listed(record, "Cases") {
            let mut scope = Scope::new(self, case, "Pattern");
            let pattern = scope.operand_pattern()?;
            let when = scope.conditions()?;
            let (exprs, kinds) = scope.outputs()?;
            if *outputs.get_or_insert_with(|| kinds.clone()) != kinds {
                let name = record.name();
                return Err(scope.fail_as(
                    Code::TypeError,
                    format!("the cases of `{name}` have different outputs"),
                ));
            }
            depth = depth.max(scope.depth());
            let body = Expr::Op(Operator::Values, self.slice(&exprs));
            cases.push(Rule::new(record.name(), pattern).when(when).body(body));
        }
        let outputs = self.check(outputs.ok_or_else(|| missing(record, "Cases")))?;
        let matcher = self.arena.alloc(OperandMatcher::new(record.name(), self.slice(&cases)));
        Ok(Matcher { matcher, outputs: self.slice(&outputs), depth })
    }

    fn read_hook(&mut self, record: Record<'r>) -> Checked<Hook<'r>> {
        let params = self.check(params(record))?;
        if params.len() > MAX_HOOK_PARAMS || params.iter().any(|param| param.1 == Kind::LIST) {
            let message = format!("a hook takes at most {MAX_HOOK_PARAMS} arguments, and no list");
            return Err(self.report(record.field_error("Params", message)));
        }
        let result = given(record, "Result").and_then(Value::as_record).and_then(Kind::named);
        let Some(result) = result.filter(|kind| !matches!(kind, Kind::Text | Kind::Values(_)))
        else {
            let message = "a hook yields neither a text nor a list";
            return Err(self.report(record.field_error("Result", message)));
        };
        let doc = record.get("Doc").and_then(Value::as_str).unwrap_or("");
        Ok(Hook { record, doc, params, result, builds: listed(record, "Builds").collect() })
    }
}

fn params<'r>(record: Record<'r>) -> Result<Vec<(&'r str, Kind)>, Diagnostic> {
    let dag = record.get("Params").and_then(Value::as_dag);
    let mut params = Vec::new();
    for (kind, name) in dag.ok_or_else(|| missing(record, "Params"))?.args() {
        let error = |message: String| record.field_error("Params", message);
        let (Some(kind), Some(name)) = (kind.as_record().and_then(Kind::named), name) else {
            return Err(error("a parameter needs a kind and a name".into()).help(
                "write `integer:$n`, or `boolean`, `text`, `type`, `register`, `relation`, `symbol`, `value`, `values`",
            ));
        };
        if params.iter().any(|&(earlier, _)| earlier == name) {
            return Err(error(format!("two parameters are called `${name}`")));
        }
        params.push((name, kind));
    }
    Ok(params)
}
