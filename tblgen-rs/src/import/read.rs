//! A `GICombineRule`'s dags as lists of instructions, with its fragments expanded.

use rustc_hash::{FxHashMap, FxHashSet};
use tblgen_lang::{Dag, Record, Value, ValueKind};

use super::{Stop, invalid, skip};
use crate::emit::ident::word_characters;

pub(super) const CXX: &str = "holds C++";
const MOST_FORMS: usize = 256;
const MOST_INSTRUCTIONS: usize = 32;
const MOST_OPERANDS: usize = 256;

/// LLVM's name of each flag that rules know, and ours.
const FLAGS: [(&str, &str); 13] = [
    ("FmNoNans", "Nnan"),
    ("FmNoInfs", "Ninf"),
    ("FmNsz", "Nsz"),
    ("FmArcp", "Arcp"),
    ("FmContract", "Contract"),
    ("FmAfn", "Afn"),
    ("FmReassoc", "Reassoc"),
    ("NoFPExcept", "NoFpExcept"),
    ("NoUWrap", "Nuw"),
    ("NoSWrap", "Nsw"),
    ("IsExact", "Exact"),
    ("Disjoint", "Disjoint"),
    ("InBounds", "Inbounds"),
];

/// Whether `keep_flags` passes it on.
pub(super) fn is_about_floats(flag: &str) -> bool {
    FLAGS[..8].iter().any(|(_, ours)| *ours == flag)
}

/// A name that TableGen can write after `$`, and that stands for one thing in its form.
pub(super) type Name = String;

/// A rule with one alternative chosen for each fragment.
pub(super) struct Form<'r> {
    pub(super) root: Name,
    pub(super) matches: Vec<Inst<'r>>,
    pub(super) apply: Vec<Inst<'r>>,
}

#[derive(Clone)]
pub(super) struct Inst<'r> {
    pub(super) opcode: Record<'r>,
    pub(super) name: Option<Name>,
    /// The results, then the inputs.
    pub(super) operands: Vec<Operand<'r>>,
    pub(super) flags: Vec<&'static str>,
    pub(super) not_flags: Vec<&'static str>,
    /// The matched instructions whose flags it takes.
    pub(super) flags_of: Vec<Name>,
}

#[derive(Clone)]
pub(super) struct Operand<'r> {
    /// Made up, if it has none.
    pub(super) name: Name,
    pub(super) int: Option<i64>,
    pub(super) ty: Option<Ty<'r>>,
}

#[derive(Clone)]
pub(super) enum Ty<'r> {
    Value(Record<'r>),
    Of(Name),
    /// No most is 0.
    Variadic {
        least: i64,
        most: i64,
    },
}

pub(super) fn forms(rule: Record<'_>) -> Result<Vec<Form<'_>>, Stop> {
    let [defs, matches, apply] = ["Defs", "Action0", "Action1"].map(|field| dag(rule, field));
    let (defs, matches, apply) = (defs?, matches?, apply?);
    let has_predicates =
        rule.get("Predicates").and_then(Value::as_list).is_some_and(|p| p.len() > 0);
    if holds_cxx(matches) || holds_cxx(apply) {
        return skip(CXX);
    } else if has_predicates {
        return skip("needs a predicate, which is C++");
    }
    let is_root = |(kind, _): &(Value<'_>, _)| kind.as_record().is_some_and(|k| k.name() == "root");
    let Some((_, Some(root))) = defs.args().find(is_root) else {
        return invalid("it has no `root`");
    };

    let mut reader = Reader::default();
    let root = reader.name(root);
    let mut choices = vec![Vec::new()];
    for inst in reader.instructions(matches)? {
        let alternatives = if inst.opcode.is_a("GICombinePatFrag") {
            reader.fragment(&inst)?
        } else {
            vec![vec![inst]]
        };
        if choices.len() * alternatives.len() > MOST_FORMS {
            return skip(format!("has more than {MOST_FORMS} forms"));
        }
        let joined = |before: &Vec<_>| {
            alternatives.iter().map(|next| [&before[..], next].concat()).collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(joined).collect();
    }
    if choices.is_empty() {
        return invalid("a fragment has no alternatives");
    } else if choices.iter().any(|matches| matches.len() > MOST_INSTRUCTIONS) {
        return too_long();
    }
    let apply = reader.instructions(apply)?;
    let form = |matches| Form { root: root.clone(), matches, apply: apply.clone() };
    Ok(choices.into_iter().map(form).collect())
}

fn too_long<T>() -> Result<T, Stop> {
    skip(format!(
        "has over {MOST_INSTRUCTIONS} instructions, or one with over {MOST_OPERANDS} operands"
    ))
}

fn dag<'r>(record: Record<'r>, field: &str) -> Result<Dag<'r>, Stop> {
    let dag = record.get(field).and_then(Value::as_dag);
    dag.map_or_else(|| invalid(format!("`{field}` of `{}` is not a dag", record.name())), Ok)
}

fn holds_cxx(patterns: Dag<'_>) -> bool {
    patterns
        .args()
        .any(|(value, _)| matches!(value.kind(), ValueKind::Str(_) | ValueKind::Bytes(_)))
}

fn operator_is(dag: Dag<'_>, name: &str) -> bool {
    dag.operator().as_record().is_some_and(|operator| operator.name() == name)
}

#[derive(Default)]
struct Reader<'r> {
    /// What the names of the rule, or of the alternative being read, have become.
    scope: FxHashMap<&'r str, Name>,
    taken: FxHashSet<Name>,
}

impl<'r> Reader<'r> {
    fn fresh(&mut self, wish: &str) -> Name {
        let mut wish = word_characters(wish);
        if !wish.starts_with(|c: char| !c.is_ascii_digit()) {
            wish.insert(0, '_');
        }
        let mut name = wish.clone();
        while !self.taken.insert(name.clone()) {
            name = format!("{wish}_{}", self.taken.len());
            wish.clone_from(&name);
        }
        name
    }

    fn name(&mut self, written: &'r str) -> Name {
        if !self.scope.contains_key(written) {
            let name = self.fresh(written);
            self.scope.insert(written, name);
        }
        self.scope[written].clone()
    }

    fn instructions(&mut self, patterns: Dag<'r>) -> Result<Vec<Inst<'r>>, Stop> {
        if patterns.args().len() > MOST_INSTRUCTIONS {
            return too_long();
        }
        patterns.args().map(|(pattern, name)| self.instruction(pattern, name)).collect()
    }

    fn instruction(&mut self, pattern: Value<'r>, name: Option<&'r str>) -> Result<Inst<'r>, Stop> {
        let parts = pattern.as_dag().and_then(|dag| Some((dag, dag.operator().as_record()?)));
        let Some((dag, opcode)) = parts else { return invalid("a pattern must be a dag") };
        if opcode.name() == "wip_match_opcode" {
            return skip("matches an opcode without its operands");
        } else if dag.args().len() > MOST_OPERANDS {
            return too_long();
        }
        let (operands, flags, not_flags, flags_of) = Default::default();
        let name = name.map(|name| self.name(name));
        let mut inst = Inst { opcode, name, operands, flags, not_flags, flags_of };
        for (value, name) in dag.args() {
            match value.as_dag().filter(|&dag| operator_is(dag, "MIFlags")) {
                Some(flags) => self.flags(flags, &mut inst)?,
                None => inst.operands.push(self.operand(value, name)?),
            }
        }
        Ok(inst)
    }

    fn flags(&mut self, flags: Dag<'r>, inst: &mut Inst<'r>) -> Result<(), Stop> {
        for (value, name) in flags.args() {
            match (value.as_dag().filter(|&dag| operator_is(dag, "not")), name) {
                (Some(not), _) => {
                    for (value, _) in not.args() {
                        inst.not_flags.push(flag(value)?);
                    }
                }
                (None, Some(name)) if value.is_unset() => inst.flags_of.push(self.name(name)),
                _ => inst.flags.push(flag(value)?),
            }
        }
        Ok(())
    }

    fn operand(&mut self, value: Value<'r>, name: Option<&'r str>) -> Result<Operand<'r>, Stop> {
        let (int, ty) = match (value.kind(), name) {
            (ValueKind::Unset, Some(_)) => (None, None),
            (ValueKind::Int(_) | ValueKind::Bit(_) | ValueKind::Bits(_), _) => {
                (value.as_int(), None)
            }
            (ValueKind::Record(ty), Some(_)) => (None, Some(self.ty(ty)?)),
            (ValueKind::Dag(typed), _) => {
                let ints: Vec<_> = typed.args().take(2).map(|(int, _)| int.as_int()).collect();
                match (typed.operator().as_record(), &ints[..]) {
                    (Some(ty), &[Some(int)]) => (Some(int), Some(self.ty(ty)?)),
                    _ => return invalid("a dag among operands must be a type and an integer"),
                }
            }
            _ => return invalid("an operand must be a name or an integer"),
        };
        let name = match name {
            Some(name) => self.name(name),
            None => self.fresh("k"),
        };
        Ok(Operand { name, int, ty })
    }

    fn ty(&mut self, ty: Record<'r>) -> Result<Ty<'r>, Stop> {
        let int = |field| ty.get(field).and_then(Value::as_int).unwrap_or(0);
        if ty.is_a("ValueType") {
            Ok(Ty::Value(ty))
        } else if ty.is_a("GIVariadic") {
            Ok(Ty::Variadic { least: int("MinArgs"), most: int("MaxArgs") })
        } else if let Some(name) =
            ty.get("OpName").and_then(|name| name.as_str()?.strip_prefix('$'))
        {
            Ok(Ty::Of(self.name(name)))
        } else {
            invalid(format!("`{}` is not a type", ty.name()))
        }
    }

    /// Each alternative of the fragment that `call` names, on the operands of `call`.
    fn fragment(&mut self, call: &Inst<'r>) -> Result<Vec<Vec<Inst<'r>>>, Stop> {
        let fragment = call.opcode;
        let parameters =
            dag(fragment, "OutOperands")?.args().chain(dag(fragment, "InOperands")?.args());
        let parameters: Vec<_> = parameters.filter_map(|(_, name)| name).collect();
        if parameters.len() != call.operands.len() {
            return invalid(format!("`{}` takes {} operands", fragment.name(), parameters.len()));
        }
        let alternatives =
            fragment.get("Alternatives").and_then(Value::as_list).into_iter().flatten();
        let mut expanded = Vec::new();
        for alternative in alternatives.filter_map(Value::as_dag).take(MOST_FORMS + 1) {
            if holds_cxx(alternative) {
                return skip(CXX);
            }
            let names = call.operands.iter().map(|argument| argument.name.clone());
            let outer =
                std::mem::replace(&mut self.scope, parameters.iter().copied().zip(names).collect());
            let mut insts = self.instructions(alternative)?;
            self.scope = outer;
            if insts.iter().any(|inst| inst.opcode.is_a("GICombinePatFrag")) {
                return invalid(format!("`{}` holds another fragment", fragment.name()));
            }
            for operand in insts.iter_mut().flat_map(|inst| &mut inst.operands) {
                if let Some(argument) = call.operands.iter().find(|a| a.name == operand.name) {
                    operand.int = operand.int.or(argument.int);
                    operand.ty = operand.ty.take().or(argument.ty.clone());
                }
            }
            expanded.push(insts);
        }
        Ok(expanded)
    }
}

fn flag(value: Value<'_>) -> Result<&'static str, Stop> {
    let name =
        value.as_record().and_then(|flag| flag.get("EnumName")?.as_str()?.rsplit(':').next());
    let Some(name) = name else { return invalid("`MIFlags` takes flags, `not` and names") };
    let known = FLAGS.iter().find(|(theirs, _)| *theirs == name);
    known.map_or_else(
        || skip(format!("names the flag {name}, which rules do not know")),
        |flag| Ok(flag.1),
    )
}
