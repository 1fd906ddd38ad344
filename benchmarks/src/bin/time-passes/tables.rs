//! Tables with more rules, which give the same output.
//!
//! Each rule and row comes after copies of itself that have one more condition, which is false.
//! That is the worst case: no index can tell them from the original, and all of each is tried.

use amdgpu_backend::Tables;
use amdgpu_tables::instructions::Opcode;
use amdgpu_tables::registers::REGISTERS;
use tblgen_runtime::OpcodeId;
use tblgen_runtime::rules::{
    BankRules, Expr, LaneMerge, Legality, Operator, Row, Rule, RuleSet, Selection, Table,
};

const NEVER: Expr = Expr::Op(Operator::Lt, &[Expr::Int(1), Expr::Int(0)]);

type Index<T> = &'static [(OpcodeId, &'static [&'static T])];

/// The backend's own tables, with each rule and row `copies` times.
pub(crate) fn multiplied(copies: usize) -> Tables {
    let mut tables = Tables::default();
    if copies == 1 {
        return tables;
    }
    let Tables { legality, banks, selection, .. } = tables;
    for set in [&mut tables.before_legalizer, &mut tables.after_legalizer, &mut tables.during_banks]
    {
        *set = leak(rules(copies, |opcode| set.rules(opcode)));
    }
    tables.legality = leak(Legality::new(rows(copies, |opcode| legality.rows(opcode))));

    let merges =
        REGISTERS.banks().filter_map(|bank| Some(LaneMerge::new(bank, banks.merge(bank)?)));
    let bank_rules = BankRules::new(rows(copies, |opcode| banks.rows(opcode)));
    tables.banks = leak(bank_rules.merges(leak_all(merges)));

    let pairs = REGISTERS.banks().flat_map(|from| REGISTERS.banks().map(move |to| (from, to)));
    let ways = leak_all(pairs.filter_map(|(from, to)| selection.copy(from, to).copied()));
    let selected = Selection::new(rules(copies, |opcode| selection.rules(opcode)), ways);
    tables.selection = leak(selected.with_part_copies(selection.part_copies()));
    tables
}

fn rules(
    copies: usize,
    of: impl Fn(OpcodeId) -> &'static [&'static Rule<'static>],
) -> RuleSet<'static> {
    RuleSet::new(index(|opcode| {
        let with_decoys = |&rule: &&'static Rule<'static>| {
            (1..copies).map(move |_| leak(rule.when(and_never(rule.when)))).chain([rule])
        };
        of(opcode).iter().flat_map(with_decoys).collect()
    }))
}

fn rows<A: Copy, I>(copies: usize, of: impl Fn(OpcodeId) -> I) -> Index<Table<'static, A>>
where
    I: Iterator<Item = (&'static str, usize, &'static Row<'static, A>)>,
{
    index(|opcode| {
        let table = |(name, _, &row): I::Item| {
            let decoys = (1..copies).map(|_| row.when(and_never(row.when)));
            leak(Table::new(name, leak_all(decoys.chain([row]))))
        };
        of(opcode).map(table).collect()
    })
}

fn index<T>(of: impl Fn(OpcodeId) -> Vec<&'static T>) -> Index<T> {
    let lists = Opcode::all().map(|opcode| (opcode.id(), leak_all(of(opcode.id()))));
    leak_all(lists.filter(|(_, list)| !list.is_empty()))
}

fn and_never(conditions: &[Expr<'static>]) -> &'static [Expr<'static>] {
    leak_all(conditions.iter().copied().chain([NEVER]))
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn leak_all<T>(values: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(values).leak()
}
