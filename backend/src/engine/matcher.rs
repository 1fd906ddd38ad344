//! Matches patterns. A commutable instruction is tried both ways round, each time with the rest of
//! the pattern and the conditions, so a condition can reject one way and accept the other.

use amdgpu_tables::instructions::Opcode;
use smallvec::{SmallVec, smallvec};
use tblgen_runtime::rules::{
    Datum, EvalError, Evaluator, Expr, OperandMatcher, Operator, Pattern, Rule,
};
use tblgen_runtime::{OpcodeId, Trait};

use super::program::Program;
use crate::mir::{Function, InstId, MAX_COPIES, Named, Operand, Reg, VReg};

type Item<'r> = Datum<'r, VReg>;
type Names<'r> = Vec<(&'r str, Item<'r>)>;
type State<'r, 'q, 'f> = Evaluator<'r, 'q, Program<'f>>;

/// What is still to be matched, the next last. An operand that rules cannot speak of is `None`.
type Goals<'r> = SmallVec<[(Pattern<'r>, Option<Item<'r>>); 4]>;

/// Whether `rule` matches the root and its conditions hold. If so, its names are bound.
pub(super) fn matches_root<'r>(
    state: &mut State<'r, '_, '_>,
    rule: &Rule<'r>,
) -> Result<bool, EvalError> {
    let Program { ref f, root, .. } = *state.host();
    let result = f.defined(root).next();
    match (rule.pattern, result) {
        (Pattern::Inst(_, inputs), None) => {
            match_inputs(state, root, inputs, Goals::new(), rule.when)
        }
        (pattern, result) => {
            solve(state, smallvec![(pattern, result.map(Datum::Value))], rule.when)
        }
    }
}

fn solve<'r>(
    state: &mut State<'r, '_, '_>,
    mut goals: Goals<'r>,
    when: &[Expr<'r>],
) -> Result<bool, EvalError> {
    while let Some((pattern, item)) = goals.pop() {
        let item = match (pattern, item) {
            (Pattern::Any, _) => continue,
            (_, None) => return Ok(false),
            (_, Some(item)) => item,
        };
        match (pattern, &item) {
            (Pattern::Bind(name, &inner), _) => {
                match state.get(name) {
                    Some(bound) if *bound != item => return Ok(false),
                    Some(_) => {}
                    None => state.bind(name, item.clone()),
                }
                goals.push((inner, Some(item)));
            }
            (Pattern::Is(test, &inner), _) if state.passes(test, &item)? => {
                goals.push((inner, Some(item)));
            }
            (Pattern::Int(wanted), &Datum::Int(int)) if int == wanted.into() => {}
            (Pattern::Int(wanted), &Datum::Value(value))
                if state.host().f.constant(value) == Some(wanted.into()) => {}
            (Pattern::Predicate(wanted), &Datum::Predicate(predicate)) if predicate == wanted => {}
            (Pattern::Inst(opcode, inputs), &Datum::Value(value)) => {
                return match producer(state.host(), value, opcode) {
                    Some(inst) => match_inputs(state, inst, inputs, goals, when),
                    None => Ok(false),
                };
            }
            (Pattern::Operand(matcher, patterns), _) => {
                let Some(outputs) = take_apart(state, matcher, &item)? else { return Ok(false) };
                goals.extend(patterns.iter().copied().zip(outputs.into_iter().map(Some)).rev());
            }
            (Pattern::EachElement(&piece), &Datum::Value(value)) => {
                let Some(names) = each_element(state, piece, value)? else { return Ok(false) };
                let bind = |(name, item)| (Pattern::Bind(name, &Pattern::Any), Some(item));
                goals.extend(names.into_iter().map(bind));
            }
            _ => return Ok(false),
        }
    }
    state.all(when)
}

/// The instruction of `opcode` whose first result is `value`, if a rule may take it in.
fn producer(program: &Program<'_>, value: VReg, opcode: OpcodeId) -> Option<InstId> {
    let (f, opcode) = (&*program.f, Opcode::from_id(opcode));
    let is_constant = matches!(opcode, Opcode::G_CONSTANT | Opcode::G_FCONSTANT);
    let value = if is_constant { f.original(value) } else { value };
    let inst = f.def(value).filter(|&inst| f.operation(inst) == Some(opcode))?;
    // A rule does the work of all that it matches where the root stands.
    let is_pinned = [Trait::MayLoad, Trait::MayStore, Trait::SideEffects, Trait::Convergent]
        .into_iter()
        .any(|pinned| f.has(inst, pinned));
    let is_pinned = is_pinned || f.is_tied_copy(inst);
    (f.defined(inst).next() == Some(value) && (inst == program.root || !is_pinned)).then_some(inst)
}

fn match_inputs<'r>(
    state: &mut State<'r, '_, '_>,
    inst: InstId,
    patterns: &[Pattern<'r>],
    goals: Goals<'r>,
    when: &[Expr<'r>],
) -> Result<bool, EvalError> {
    let f = &*state.host().f;
    let is_commutable = f.has(inst, Trait::Commutative);
    let mut items = inputs(f, inst, patterns.len());
    if items.len() != patterns.len() {
        return Ok(false);
    }
    let bound = state.bound();
    for swapped in [false, true] {
        if swapped && !is_commutable {
            break;
        } else if swapped {
            items.swap(0, 1);
        }
        let mut goals = goals.clone();
        goals.extend(patterns.iter().copied().zip(items.iter().cloned()).rev());
        if solve(state, goals, when)? {
            return Ok(true);
        }
        state.unbind(bound);
    }
    Ok(false)
}

fn item<'r>(f: &Function, operand: Operand) -> Option<Item<'r>> {
    match operand {
        Operand::Reg(reg) if reg.sub_reg.is_none() => match reg.reg {
            Reg::Virtual(vreg) => f.ty(vreg).map(|_| Datum::Value(vreg)),
            Reg::Physical(_) => None,
            Reg::None => Some(Datum::NoRegister),
        },
        Operand::Imm(value) | Operand::Int { value, .. } => Some(Datum::Int(value.into())),
        Operand::WideInt { .. } => f.int_value(operand)?.try_into().ok().map(Datum::Int),
        Operand::Float { bits, .. } => Some(Datum::Int(bits.into())),
        Operand::Predicate(predicate) => Some(Datum::Predicate(predicate)),
        Operand::Intrinsic(Named::Known(intrinsic)) => Some(Datum::Intrinsic(intrinsic.id())),
        _ => match f.shuffle_mask(operand) {
            Some(mask) => Some(Datum::List(mask.into_iter().map(Datum::Int).collect())),
            None => operand.symbol().map(Datum::Symbol),
        },
    }
}

/// The inputs of `inst`, with those of a variadic operand as one list, unless so many are `wanted`
/// that each is on its own.
fn inputs<'r>(f: &Function, inst: InstId, wanted: usize) -> SmallVec<[Option<Item<'r>>; 4]> {
    let item = |&operand| item(f, operand);
    let arguments = f.arguments(inst);
    let described = f.operation(inst).map_or(&[][..], |operation| operation.info().uses);
    let variadic = described.iter().position(|operand| operand.variadic);
    let variadic = variadic.filter(|_| wanted <= described.len());
    match variadic.and_then(|position| arguments.split_at_checked(position)) {
        None => arguments.iter().map(item).collect(),
        Some((fixed, rest)) => {
            let rest = rest.iter().map(item).collect::<Option<_>>().map(Datum::List);
            fixed.iter().map(item).chain([rest]).collect()
        }
    }
}

/// The outputs of the first case of `matcher` that accepts `item`.
fn take_apart<'r>(
    state: &mut State<'r, '_, '_>,
    matcher: &OperandMatcher<'r>,
    item: &Item<'r>,
) -> Result<Option<Vec<Item<'r>>>, EvalError> {
    for case in matcher.cases {
        // Evaluated together, an output that is a list would lose its bounds.
        let Expr::Op(Operator::Values, outputs) = case.body else {
            return Err(EvalError::Malformed);
        };
        let outputs = state.apart(|state| {
            let matched = solve(state, smallvec![(case.pattern, Some(item.clone()))], case.when)?;
            matched.then(|| outputs.iter().map(|output| state.eval(output)).collect()).transpose()
        })?;
        if outputs.is_some() {
            return Ok(outputs);
        }
    }
    Ok(None)
}

/// What the names of `pattern` mean, if all the pieces of `whole` match it.
fn each_element<'r>(
    state: &mut State<'r, '_, '_>,
    pattern: Pattern<'r>,
    whole: VReg,
) -> Result<Option<Names<'r>>, EvalError> {
    let (mut pending, mut matches, mut has_gaps) = (vec![(whole, 0)], Vec::new(), false);
    while let Some((piece, depth)) = pending.pop() {
        let names = state.apart(|state| {
            let bound = state.bound();
            let matched = solve(state, smallvec![(pattern, Some(Datum::Value(piece)))], &[])?;
            Ok(matched.then(|| state.bound_since(bound).to_vec()))
        })?;
        let f = &*state.host().f;
        if let Some(names) = names {
            matches.push(names);
        } else if f.def(piece).and_then(|def| f.opcode(def)) == Some(Opcode::G_IMPLICIT_DEF) {
            has_gaps = true;
        } else if let Some(parts) = parts(f, piece).filter(|_| depth < MAX_COPIES) {
            pending.extend(parts.into_iter().rev().map(|part| (part, depth + 1)));
        } else {
            return Ok(None);
        }
    }
    let Some(first) = matches.first() else { return Ok(None) };
    let joined = first.iter().map(|(name, item)| {
        let of_pieces = matches.iter().flatten().filter(|each| each.0 == *name);
        let mut items = of_pieces.map(|each| &each.1);
        let item = if matches!(item.items(), [Datum::Value(_), ..]) {
            (!has_gaps).then(|| Datum::List(items.flat_map(Datum::items).cloned().collect()))
        } else {
            items.all(|other| other == item).then(|| item.clone())
        };
        Some((*name, item?))
    });
    Ok(joined.collect())
}

/// The values whose bits, the lowest first, are those of `value`.
fn parts(f: &Function, value: VReg) -> Option<SmallVec<[VReg; 8]>> {
    use Opcode::{COPY, G_BITCAST, G_BUILD_VECTOR, G_CONCAT_VECTORS, G_MERGE_VALUES};
    let def = f.def(value)?;
    let (COPY | G_BITCAST | G_BUILD_VECTOR | G_CONCAT_VECTORS | G_MERGE_VALUES) = f.opcode(def)?
    else {
        return None;
    };
    let parts: SmallVec<_> =
        f.inputs(def).iter().map(|op| op.whole_vreg()).collect::<Option<_>>()?;
    let size: u32 = parts.iter().map(|&part| Some(f.ty(part)?.size())).sum::<Option<_>>()?;
    (size == f.ty(value)?.size()).then_some(parts)
}
