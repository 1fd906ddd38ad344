//! Rules and rows that are on where an instruction that they match or build does not exist.
//!
//! A body may build something only for some types, which an earlier stage keeps from the processors
//! that lack it. Whether it does is for the search to tell. Here it is enough that a rule cannot do
//! without such an instruction, or builds it on a condition that no stage has a say in.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tblgen_lang::Span;
use tblgen_runtime::rules::{Expr, Function, Pattern, Rule};
use tblgen_runtime::{FeatureId, OpcodeId};

use super::finding::{Code, Finding, Reporter, listing};
use super::lists::{Ladder, List, Tables};
use super::logic::{Logic, Product, Term};
use super::machines::Machines;
use super::walk::{Mention, Walk};
use crate::model::is_set;

/// What a rule or a table does with opcodes where they do not exist.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Matches,
    /// It is on only where they do not.
    OnlyMatches,
    Builds,
}

#[derive(Default)]
struct Lack<'r> {
    place: Option<Span>,
    opcodes: Vec<OpcodeId>,
    machines: Machines,
    /// The functions that build them.
    functions: Vec<&'r str>,
}

struct Checker<'a, 'l, 'r> {
    reporter: &'a Reporter<'a, 'r>,
    logic: &'a mut Logic<'l, 'r>,
    /// By the name of what is to blame.
    lacks: BTreeMap<(String, Use), Lack<'r>>,
    /// For each function, the machines that lack something that it may build.
    doubts: FxHashMap<&'r str, Machines>,
}

/// Adds to the `findings` of the search, which may already blame a rule and have a witness for that.
pub(super) fn report<'r>(
    reporter: &Reporter<'_, 'r>,
    logic: &mut Logic<'_, 'r>,
    tables: &Tables<'r>,
    lists: &[List<'_, 'r>],
    findings: &mut Vec<Finding>,
) {
    let mut checker =
        Checker { reporter, logic, lacks: BTreeMap::new(), doubts: FxHashMap::default() };
    tables.ladders().for_each(|ladder| checker.row(ladder));
    for list in lists {
        (0..list.rules.len()).for_each(|position| checker.rule(list, position));
    }
    for (_, merge) in &reporter.target.rules.merges {
        checker.function(merge.merge, reporter.cx.generic("G_PHI"), |_| Term::TRUE);
    }
    for ((name, how), lack) in checker.lacks {
        let new = describe(reporter, &name, how, lack);
        let is_same = |old: &&mut Finding| {
            how == Use::Builds && old.code == new.code && old.message.starts_with(&name)
        };
        match findings.iter_mut().find(is_same) {
            Some(old) => {
                old.machines |= new.machines;
                old.labels.extend(new.labels);
                old.help = new.help;
            }
            None => findings.push(new),
        }
    }
}

impl<'r> Checker<'_, '_, 'r> {
    fn add(
        &mut self,
        name: String,
        how: Use,
        place: Option<Span>,
        opcode: OpcodeId,
        on: Machines,
    ) -> &mut Lack<'r> {
        let lack = self.lacks.entry((name, how)).or_default();
        lack.place = place;
        lack.machines |= on;
        if !lack.opcodes.contains(&opcode) {
            lack.opcodes.push(opcode);
        }
        lack
    }

    /// Whether the rule or table called `name` is on only where what it matches exists.
    fn follows_opcodes(&self, name: &str) -> bool {
        let record = self.reporter.target.records.def(name);
        record.is_some_and(|record| is_set(record, "WhereAvailable"))
    }

    fn row(&mut self, ladder: Ladder<'_, 'r>) {
        let (reporter, rung) = (self.reporter, ladder.last);
        for function in rung.row.action.functions() {
            self.function(function, rung.opcode, |logic| ladder.formula(logic));
        }
        let (exists, on) =
            (reporter.cx.suiting[rung.opcode.index()], reporter.cx.with(rung.row.requires));
        if rung.refuses() || (on - exists).is_empty() {
            return;
        }
        if !self.follows_opcodes(rung.id.table) {
            let decides = ladder.formula(self.logic);
            let lacking = self.logic.machines(decides, on - exists);
            if !lacking.is_empty() {
                let (name, place) =
                    (format!("`{}`", rung.id.table), reporter.place_of(rung.id.table));
                self.add(name, Use::Matches, place, rung.opcode, lacking);
            }
            return;
        }
        let applies = rung.formula(self.logic);
        if !exists.is_empty() && !self.logic.is_possible(applies, exists) {
            let lacking = self.logic.machines(applies, on);
            if !lacking.is_empty() {
                let (name, place) = (reporter.name_of_row(rung.id), reporter.place_of_row(rung.id));
                self.add(name, Use::OnlyMatches, place, rung.opcode, lacking);
            }
        }
    }

    fn rule(&mut self, list: &List<'_, 'r>, position: usize) {
        let (cx, rule) = (self.reporter.cx, list.rules[position]);
        let mut matched = Vec::new();
        Walk::shallow(|mention| {
            if let Mention::Pattern(Pattern::Inst(opcode, _)) = mention {
                matched.push(opcode);
            }
        })
        .pattern(rule.pattern);
        let row = list.row.map_or(&[][..], |ladder| ladder.last.row.requires);
        let mut on = cx.with(rule.requires) & cx.with(row);
        for (n, opcode) in matched.into_iter().enumerate() {
            let lacking = on - cx.suiting[opcode.index()];
            on = on - lacking;
            // The root of an expansion is its table's business.
            if lacking.is_empty()
                || (n == 0 && list.row.is_some())
                || self.follows_opcodes(rule.name)
            {
                continue;
            }
            let offered = list.offered(position, self.logic);
            let lacking = self.logic.machines(offered, lacking);
            if !lacking.is_empty() {
                let place = self.reporter.place_of(rule.name);
                self.add(format!("`{}`", rule.name), Use::Matches, place, opcode, lacking);
            }
        }
        self.body(rule, list.opcode, on, |logic| {
            let rivals: Vec<_> = list.rivals(position, logic).iter().map(|rival| rival.1).collect();
            let offered = list.offered(position, logic);
            logic.without(offered, &rivals)
        });
    }

    /// A function that a pass itself calls for a root of `opcode`.
    fn function(
        &mut self,
        function: &Function<'r>,
        opcode: OpcodeId,
        runs: impl FnOnce(&mut Logic<'_, 'r>) -> Term,
    ) {
        let rule = Rule::new(function.name, Pattern::Any).body(function.body);
        self.body(&rule, opcode, self.reporter.cx.suiting[opcode.index()], runs);
    }

    /// The body of `rule`, which is evaluated `on` some machines if what `runs` gives holds.
    fn body(
        &mut self,
        rule: &Rule<'r>,
        root: OpcodeId,
        on: Machines,
        runs: impl FnOnce(&mut Logic<'_, 'r>) -> Term,
    ) {
        let on = on & self.doubted(rule.body);
        if on.is_empty() {
            return;
        }
        let mut faults = Vec::new();
        for built in self.logic.products(root, rule) {
            for (opcode, lacking) in self.lacking(built.product, on) {
                let parts = [self.logic.on(lacking), built.path];
                faults.push((built, opcode, lacking, self.logic.all(&parts)));
            }
        }
        if faults.is_empty() {
            return;
        }
        let all: Vec<_> = faults.iter().map(|fault| fault.3).collect();
        let gets_by = self.logic.without(Term::TRUE, &all);
        let spared = self.logic.machines(gets_by, on);
        for (built, _, lacking, _) in &mut faults {
            let is_searched = self.logic.depends_on_stages(built.path);
            *lacking = self
                .logic
                .machines(built.path, if is_searched { *lacking - spared } else { *lacking });
        }
        faults.retain(|fault| !fault.2.is_empty());
        let runs = if faults.is_empty() { Term::FALSE } else { runs(self.logic) };
        for (built, opcode, lacking, happens) in faults {
            let happens = self.logic.all(&[happens, built.matches, runs]);
            let lacking = self.logic.machines(happens, lacking);
            if !lacking.is_empty() {
                let place = self.reporter.place_of(rule.name);
                let lack =
                    self.add(format!("`{}`", rule.name), Use::Builds, place, opcode, lacking);
                lack.functions.extend(built.function.filter(|f| !lack.functions.contains(f)));
            }
        }
    }

    /// The machines that lack something that stands in `body`, or in what that calls.
    fn doubted(&mut self, body: Expr<'r>) -> Machines {
        let mut machines = Machines::NONE;
        Walk::shallow(|mention| match mention {
            Mention::Expr(Expr::Call(function, _)) => {
                let known = self.doubts.get(function.name).copied();
                let own = known.unwrap_or_else(|| self.doubted(function.body));
                self.doubts.insert(function.name, own);
                machines |= own;
            }
            Mention::Expr(expr) => {
                let lacks = Product::of(expr).map(|each| self.lacking(each, self.reporter.cx.all));
                lacks.into_iter().flatten().for_each(|lack| machines |= lack.1);
            }
            _ => {}
        })
        .expr(body);
        machines
    }

    /// Each opcode of `product` that is missing on some of `machines`, in all its forms, with those.
    fn lacking(&self, product: Product<'_>, machines: Machines) -> Vec<(OpcodeId, Machines)> {
        let Reporter { cx, target, .. } = self.reporter;
        let lack = |machines, &opcode: &OpcodeId| {
            let forms = cx.info(opcode).replaced_by.iter().chain([&opcode]);
            forms.fold(machines, |rest, form| rest - cx.suiting[form.index()])
        };
        let is_lacking = |each: &(_, Machines)| !each.1.is_empty();
        let alone = |opcode: OpcodeId| Some((opcode, lack(machines, &opcode))).filter(is_lacking);
        match product {
            Product::Opcode(opcode) => alone(opcode).into_iter().collect(),
            // Which of them is taken is the search's to find out.
            Product::OneOf(all) => Some((all[0], all.iter().fold(machines, lack)))
                .into_iter()
                .filter(is_lacking)
                .collect(),
            Product::Hook(hook) => {
                let builds = target.rules.hooks[hook.index()].builds.iter();
                builds.filter_map(|&record| alone(target.instructions.id(record)?)).collect()
            }
        }
    }
}

fn describe(reporter: &Reporter<'_, '_>, name: &str, how: Use, lack: Lack<'_>) -> Finding {
    let Reporter { cx, target, .. } = reporter;
    let opcodes = listing(lack.opcodes.iter().map(|&opcode| format!("`{}`", cx.name(opcode))));
    let verb = if lack.opcodes.len() == 1 { "does" } else { "do" };
    let (code, message, help) = match how {
        Use::Builds => (
            Code::Unavailable,
            format!("{name} builds {opcodes} where that does not exist"),
            "give the rule the instruction's `Requires`, or a condition on the features",
        ),
        Use::Matches => (
            Code::UnavailableMatch,
            format!("{name} is on where {opcodes} {verb} not exist"),
            "give it the opcode's `Requires`, or set `WhereAvailable` to have it follow each opcode's",
        ),
        Use::OnlyMatches => (
            Code::UnavailableMatch,
            format!("{name} is on only where {opcodes} {verb} not exist"),
            "move those to a table of their own",
        ),
    };
    let mut finding = Finding::new(code, message, lack.place);
    let (record, info) = target.instructions.rows[lack.opcodes[0].index()];
    let features = |word, ids: &[FeatureId]| {
        let names = ids.iter().map(|id| target.subtargets.features[id.index()].record.name());
        (!ids.is_empty()).then(|| format!("{word} {}", listing(names.map(|n| format!("`{n}`")))))
    };
    let needs = [features("needs", info.requires), features("is taken away by", info.unless)];
    let needs: Vec<_> = needs.into_iter().flatten().collect();
    finding.labels.push((record.span(), format!("`{}` {}", info.name, needs.join(", and "))));
    for function in lack.functions {
        let label = format!("it is built in `{function}`");
        finding.labels.extend(reporter.place_of(function).map(|place| (place, label)));
    }
    (finding.help, finding.machines) = (Some(help.to_owned()), lack.machines);
    finding
}
