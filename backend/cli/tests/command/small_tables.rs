//! Whole traces and reports of coverage, on tables that no edit of `td/` changes.

use amdgpu_backend::watch::{Coverage, Detail, Log, Watch};
use amdgpu_backend::{Module, Options, Pass, Tables};
use amdgpu_tables::features::Feature::ScalarMulU64;
use amdgpu_tables::instructions::Opcode::{COPY, G_ADD, G_MUL};
use amdgpu_tables::registers::RegBank::{Sgpr, Vgpr};
use pretty_assertions::assert_eq;
use tblgen_runtime::Ty;
use tblgen_runtime::rules::explain::{Atlas, Entry, Location};
use tblgen_runtime::rules::{
    BankAction, BankRules, Build, Expr, Legality, Operator, Pattern, Row, Rule, RuleSet, Selection,
    Step, Table, Test,
};

use crate::SQUARE;

const A: Pattern = Pattern::Bind("a", &Pattern::Any);
const B: Pattern = Pattern::Bind("b", &Pattern::Any);

static TIMES_ONE: Rule =
    Rule::new("TimesOne", Pattern::Inst(G_MUL.id(), &[A, Pattern::Int(1)])).body(Expr::Var("a"));
static SMALL: Rule = Rule::new("Small", Pattern::Inst(G_MUL.id(), &[A, B]))
    .when(&[Expr::Op(Operator::LeadingZeros, &[Expr::Var("a"), Expr::Int(31)])])
    .body(Expr::Var("a"));
static AS_SUM: Rule = Rule::new("AsSum", Pattern::Inst(G_MUL.id(), &[A, A]))
    .body(Expr::Build(&Build::new(G_ADD.id(), &[Expr::Var("a"), Expr::Var("a")])));

static MUL_STEPS: Table<Step> = Table::new(
    "MulSteps",
    &[
        Row::new(Step::Legal).requires(&[ScalarMulU64.id()]),
        Row::new(Step::Legal).types(&[&[Test::Type(Ty::scalar(16))]]),
        Row::new(Step::Prefer(&[&SMALL, &AS_SUM])),
        Row::new(Step::Unsupported("it is no square")),
    ],
);
static ADD_STEPS: Table<Step> = Table::new("AddSteps", &[Row::new(Step::Legal)]);
static PLACES: Table<BankAction> = Table::new(
    "Places",
    &[
        Row::new(BankAction::Map(&[Sgpr.id()], &[Sgpr.id()]))
            .when(&[Expr::Op(Operator::IsUniform, &[])]),
        Row::new(BankAction::Map(&[Vgpr.id()], &[Vgpr.id()])),
    ],
);

static NO_RULES: RuleSet = RuleSet::new(&[]);
static COMBINES: RuleSet = RuleSet::new(&[(G_MUL.id(), &[&TIMES_ONE])]);
static LEGALITY: Legality =
    Legality::new(&[(G_ADD.id(), &[&ADD_STEPS]), (G_MUL.id(), &[&MUL_STEPS])]);
static BANKS: BankRules = BankRules::new(&[(COPY.id(), &[&PLACES]), (G_ADD.id(), &[&PLACES])]);
static SELECTION: Selection = Selection::new(RuleSet::new(&[]), &[]);

fn tables() -> Tables {
    let mut tables = Tables::default();
    (tables.before_legalizer, tables.after_legalizer) = (&COMBINES, &NO_RULES);
    (tables.legality, tables.during_banks) = (&LEGALITY, &NO_RULES);
    (tables.banks, tables.selection) = (&BANKS, &SELECTION);
    tables
}

/// Its `Places` has gained a row since the tables were made.
fn atlas() -> Atlas {
    let at = |line| Location { file: "toy.td".to_owned(), line };
    let rows = [("MulSteps", 10..14), ("Places", 20..23)];
    Atlas {
        rules: [("AsSum".to_owned(), at(3))].into(),
        rows: rows.map(|(table, lines)| (table.to_owned(), lines.map(at).collect())).into(),
        ..Atlas::default()
    }
}

fn log(mir: &str, watch: &Watch) -> Log {
    let options = Options::new("gfx900", "").unwrap().stop_after(Pass::RegBankSelect);
    let (mut module, mut logs) = (Module::parse("in.mir", mir).unwrap(), Vec::new());
    _ = module.compile_watched(&options.tables(tables()), watch, &mut |log| logs.push(log));
    logs.remove(0)
}

fn trace(mir: &str, detail: Detail, focus: Option<&str>) -> String {
    log(mir, &Watch::tracing(&tables(), atlas(), detail, &[], focus).unwrap()).trace.unwrap()
}

#[test]
fn a_trace_tells_what_fires_and_why_what_comes_before_does_not() {
    let expected = "\
line 6: %1:_(s32) = G_MUL %0:_(s32), %0:_(s32)
  legality     not step 1 of MulSteps (toy.td:10): the feature scalar-mul-u64 is off
               not step 2 of MulSteps (toy.td:11): type 0 is s32, not in [s16]
               step 3 of MulSteps (toy.td:12): prefer = [Small, AsSum]
  expansion    not Small: `(leading_zeros $a, 31)` is false
               AsSum (toy.td:3): builds G_ADD
line 6: %1:_(s32) = G_ADD %0:_(s32), %0:_(s32)
  legality     step 1 of AddSteps: legal
line 5: %0:_(s32) = COPY $vgpr0
  banks        not rule 1 of Places: `(is_uniform)` is false
               rule 2 of Places: defs = [VGPR], uses = [VGPR]
line 6: %1:_(s32) = G_ADD %0:vgpr(s32), %0:vgpr(s32)
  banks        not rule 1 of Places: `(is_uniform)` is false
               rule 2 of Places: defs = [VGPR], uses = [VGPR]
";
    assert_eq!(trace(SQUARE, Detail::Reasons, None), expected);
}

#[test]
fn a_brief_trace_of_a_function_that_fails_ends_at_the_step_that_refuses_it() {
    let mir = SQUARE
        .replace("%1:_(s32) = G_MUL %0,", "%2:_(s32) = COPY $vgpr1\n    %1:_(s32) = G_MUL %2,");
    let expected = "\
line 7: %1:_(s32) = G_MUL %2:_(s32), %0:_(s32)
  legality     step 3 of MulSteps (toy.td:12): prefer = [Small, AsSum]
               step 4 of MulSteps (toy.td:13): unsupported: it is no square
";
    assert_eq!(trace(&mir, Detail::Brief, None), expected);
    let fired: Vec<_> = log(&mir, &Watch::default()).fired.into_iter().collect();
    assert_eq!(fired, [(Entry::Step("MulSteps", 3), 1)]);
}

#[test]
fn a_trace_of_one_rule_says_why_it_does_not_fire() {
    let expected = "\
line 6: %1:_(s32) = G_MUL %0:_(s32), %0:_(s32)
  pre-combine  not TimesOne: input 2 is not the constant 1
";
    assert_eq!(trace(SQUARE, Detail::Reasons, Some("TimesOne")), expected);
}

#[test]
fn coverage_lists_what_never_fires_and_adds_up_through_a_tally() {
    let mut coverage = Coverage::default();
    coverage.add(&log(SQUARE, &Watch::default()));
    let coverage = Coverage::parse("tally", &coverage.tally().repeat(2)).unwrap();
    let totals = "\
in 2 functions        fired  never    off  total
combines                  0      1      0      1
legality steps            2      2      1      5
expansions                1      1      0      2
bank rules                1      1      0      2
selection rules           0      0      0      0
all                       4      5      1     10
";
    let all = "\
combines:
  never  TimesOne

legality steps:
      2  step 1 of AddSteps
    off  step 1 of MulSteps (toy.td:10)
  never  step 2 of MulSteps (toy.td:11)
      2  step 3 of MulSteps (toy.td:12)
  never  step 4 of MulSteps (toy.td:13)

expansions:
  never  Small
      2  AsSum (toy.td:3)

bank rules:
  never  rule 1 of Places
      4  rule 2 of Places

";
    assert_eq!(coverage.report(&tables(), atlas(), true), format!("{all}{totals}"));
    let is_kept = |line: &&str| !line.starts_with(' ') || line.starts_with("  never");
    let never: String = all.split_inclusive('\n').filter(is_kept).collect();
    assert_eq!(coverage.report(&tables(), atlas(), false), never + totals);
}
