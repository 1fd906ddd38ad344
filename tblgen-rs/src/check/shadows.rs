//! Proofs that a row or a rule can never fire, whatever the program.

use tblgen_lang::Span;

use super::finding::{Code, Finding, Reporter};
use super::lists::{Ladder, List};
use super::logic::{Logic, Term};
use super::machines::Machines;

/// One of the places where a row or a rule is tried. `R` names those that are tried before it.
struct Turn<R> {
    applies: Term,
    rivals: Vec<(R, Term)>,
    /// Those that have its opcode.
    machines: Machines,
}

enum Proof<R> {
    Contradiction,
    /// It applies on no machine.
    Off,
    /// On the machines where it applies, these rivals do too.
    Shadowed(Vec<R>, Machines),
}

/// `ladders` end with one row, for each of its opcodes.
pub(super) fn row<'r>(
    reporter: &Reporter<'_, 'r>,
    logic: &mut Logic<'_, 'r>,
    ladders: &[Ladder<'_, 'r>],
) -> Option<Finding> {
    let proof = prove(logic, ladders, |logic, ladder| Turn {
        applies: ladder.last.formula(logic),
        rivals: ladder.rivals(logic),
        machines: reporter.cx.suiting[ladder.last.opcode.index()],
    })?;
    let name = |row| (reporter.name_of_row(row), reporter.place_of_row(row));
    Some(describe(reporter, ladders.first()?.last.id, proof, name))
}

/// `places` are all those of one rule, in lists.
pub(super) fn rule<'r>(
    reporter: &Reporter<'_, 'r>,
    logic: &mut Logic<'_, 'r>,
    places: &[(&List<'_, 'r>, usize)],
) -> Option<Finding> {
    let proof = prove(logic, places, |logic, &(list, position)| {
        let row = list.row.map_or(Term::TRUE, |ladder| ladder.last.formula(logic));
        let parts = [logic.rule(list.rules[position]), row];
        let machines = reporter.cx.suiting[list.opcode.index()];
        Turn { applies: logic.all(&parts), rivals: list.rivals(position, logic), machines }
    })?;
    let &(list, position) = places.first()?;
    let name = |rule| (format!("`{rule}`"), reporter.place_of(rule));
    Some(describe(reporter, list.rules[position].name, proof, name))
}

fn prove<'a, 'r, T, R: Copy + PartialEq>(
    logic: &mut Logic<'a, 'r>,
    places: &[T],
    turn: impl Fn(&mut Logic<'a, 'r>, &T) -> Turn<R>,
) -> Option<Proof<R>> {
    let mut turns = Vec::new();
    for place in places {
        let turn = turn(logic, place);
        if wins(logic, &turn) {
            return None;
        }
        // What is written for an opcode that no processor has yet is not at fault.
        turns.extend(Some(turn).filter(|turn| !turn.machines.is_empty()));
    }
    turns.first()?;
    if turns.iter().all(|turn| logic.is_contradiction(turn.applies)) {
        return Some(Proof::Contradiction);
    }
    let (mut culprits, mut machines) = (Vec::new(), Machines::NONE);
    for mut turn in turns {
        machines |= logic.machines(turn.applies, turn.machines);
        for position in (0..turn.rivals.len()).rev() {
            let rival = turn.rivals.remove(position);
            if wins(logic, &turn) {
                turn.rivals.insert(position, rival);
            }
        }
        for (rival, _) in turn.rivals {
            culprits.extend(Some(rival).filter(|rival| !culprits.contains(rival)));
        }
    }
    Some(if machines.is_empty() { Proof::Off } else { Proof::Shadowed(culprits, machines) })
}

fn wins<R>(logic: &mut Logic<'_, '_>, turn: &Turn<R>) -> bool {
    let rivals: Vec<_> = turn.rivals.iter().map(|rival| rival.1).collect();
    let wins = logic.without(turn.applies, &rivals);
    logic.is_possible(wins, turn.machines)
}

fn describe<R>(
    reporter: &Reporter<'_, '_>,
    subject: R,
    proof: Proof<R>,
    name: impl Fn(R) -> (String, Option<Span>),
) -> Finding {
    let (subject, place) = name(subject);
    let (code, what, culprits, machines) = match proof {
        Proof::Contradiction => {
            (Code::Contradiction, "demands what cannot hold", Vec::new(), reporter.cx.all)
        }
        Proof::Off => (Code::NeverApplies, "is on for no processor", Vec::new(), reporter.cx.all),
        Proof::Shadowed(culprits, on) => (Code::Shadowed, "can never fire", culprits, on),
    };
    let mut finding = Finding::new(code, format!("{subject} {what}"), place);
    let share = if culprits.len() == 1 { "all that" } else { "some of what" };
    for (culprit, place) in culprits.into_iter().map(name) {
        let label = format!("{culprit} is tried first, and takes {share} it applies to");
        finding.labels.extend(place.map(|place| (place, label)));
    }
    finding.machines = machines;
    finding
}
