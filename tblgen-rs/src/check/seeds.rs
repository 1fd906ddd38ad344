//! The instructions that the signatures stand for.

use rayon::prelude::*;
use smallvec::SmallVec;
use tblgen_runtime::rules::{
    Access, Datum, Evaluator, NoProgram, Predicate, Query, SymbolId, Test,
};
use tblgen_runtime::{InstrInfo, OpcodeId, OperandInfo, OperandKind, Ty};

use super::context::Context;
use super::machines::Machines;
use super::shape::{Operand, Shape, Value};
use super::world::World;
use crate::model::rules::signatures::{Sample, Signature, TypeSource, Typing};

/// The most combinations of types that are tried for one signature.
const MAX_COMBINATIONS: usize = 1 << 20;

/// Each instruction, and the machines on which a program may hold it. One may come twice.
pub(crate) fn all(cx: &Context<'_>) -> impl Iterator<Item = (Shape, Machines)> + use<> {
    let each = cx.signatures.par_iter().with_max_len(1).map(|signature| of(cx, signature));
    each.collect::<Vec<_>>().into_iter().flatten()
}

pub(crate) fn of<'r>(cx: &Context<'r>, signature: &Signature<'r>) -> Vec<(Shape, Machines)> {
    let mut seeds = Vec::new();
    let Some(&first) = signature.opcodes.first() else { return seeds };
    let samples = [signature.results, signature.inputs];
    World::explore(&cx.having, cx.with(signature.requires), |world| {
        let mut query = Query::new(first, &[], &cx.no_features);
        query.circumstances = Some(world);
        let mut shapes = Vec::new();
        for types in type_lists(cx, signature, &query) {
            let accesses = accesses(cx, signature, &query, &types);
            let immediates = match signature.immediates {
                [] => &[&[][..]],
                lists => lists,
            };
            for (access, immediates) in
                accesses.iter().flat_map(|a| immediates.iter().map(move |i| (a, i)))
            {
                let shape = |&opcode| shape(cx, samples, opcode, &types, immediates, *access);
                let mut of_opcodes = signature.opcodes.iter().map(shape).peekable();
                let holds = |query: &Query<'_>| {
                    let mut query = *query;
                    query.types = &types;
                    Evaluator::new(&query, &mut NoProgram).all(signature.when) == Ok(true)
                };
                if signature.when.is_empty()
                    || of_opcodes.peek().is_some_and(|first| first.with_query(cx, world, holds))
                {
                    of_opcodes.for_each(|shape| add_with_each_predicate(cx, shape, &mut shapes));
                }
            }
        }
        let on = |shape: Shape| {
            let machines = world.machines() & cx.suiting[shape.opcode.index()];
            (!machines.is_empty()).then_some((shape, machines))
        };
        seeds.extend(shapes.into_iter().filter_map(on));
    });
    seeds
}

/// What `sources` stand for beside the `lead` type. A change that fails for it stands for nothing.
fn types_of(cx: &Context<'_>, sources: &[TypeSource<'_>], query: &Query<'_>, lead: Ty) -> Vec<Ty> {
    let mut host = NoProgram;
    let mut evaluator = Evaluator::new(query, &mut host);
    let mut types = Vec::new();
    for &source in sources {
        match source {
            TypeSource::Type(ty) => types.push(ty),
            TypeSource::Set(set) => types.extend(
                (cx.universe.iter())
                    .filter(|&&ty| evaluator.passes(Test::Set(set), &Datum::Type(ty)) == Ok(true)),
            ),
            TypeSource::Change(change) => {
                if let Ok(Datum::Type(ty)) = evaluator.call(change, [Datum::Type(lead)]) {
                    types.push(ty);
                }
            }
        }
    }
    // Faults are shown on the first instruction that has them, which should be a plain one.
    types.sort_by_key(|ty| (ty.is_vector(), ty.size() < 32, !ty.size().is_power_of_two(), *ty));
    types.dedup();
    types
}

fn type_lists(cx: &Context<'_>, signature: &Signature<'_>, query: &Query<'_>) -> Vec<Vec<Ty>> {
    let Some(leading) = signature.types.get(signature.lead) else { return vec![Vec::new()] };
    let (mut all, mut choices) = (Vec::new(), vec![None; signature.types.len()]);
    for lead in types_of(cx, leading, query, Ty::scalar(1)) {
        let mut lists = vec![Vec::new()];
        for (index, sources) in signature.types.iter().enumerate() {
            if index == signature.lead {
                choices[index] = Some(vec![lead]);
            } else if sources.iter().any(|source| matches!(source, TypeSource::Change(_))) {
                choices[index] = None;
            }
            let types = choices[index].get_or_insert_with(|| types_of(cx, sources, query, lead));
            let longer =
                lists.iter().flat_map(|list| types.iter().map(|&ty| [&list[..], &[ty]].concat()));
            lists = longer.take(MAX_COMBINATIONS - all.len()).collect();
        }
        all.extend(lists);
    }
    all
}

fn accesses(
    cx: &Context<'_>,
    signature: &Signature<'_>,
    query: &Query<'_>,
    types: &[Ty],
) -> SmallVec<[Option<Access<'static>>; 1]> {
    if signature.accesses.is_empty() {
        return [None].into();
    }
    let lead = types.get(signature.lead).copied().unwrap_or(Ty::scalar(1));
    let aligned = |ty: Ty| {
        let natural = u64::from(ty.size()).next_power_of_two().max(8);
        let is_tried = move |&bits: &u64| {
            bits < natural || (bits > natural && bits == u64::from(cx.banks.word))
        };
        let others = signature.alignments.iter().map(|bits| bits.unsigned_abs());
        let aligns = [natural].into_iter().chain(others.filter(is_tried));
        aligns.map(move |align| Some(Access::new(ty, align).atomic(signature.atomic)))
    };
    types_of(cx, signature.accesses, query, lead).into_iter().flat_map(aligned).collect()
}

/// `results` and `inputs` are those that a signature spells out.
pub(crate) fn shape<'r>(
    cx: &Context<'r>,
    [results, inputs]: [Option<&[Sample<'r>]>; 2],
    opcode: OpcodeId,
    types: &[Ty],
    immediates: &[i64],
    access: Option<Access<'static>>,
) -> Shape {
    let info = cx.info(opcode);
    let mut immediates = immediates.iter().copied();
    let value = |typing| match typing {
        Typing::Index(index) => Value::new(types[usize::from(index)]),
        Typing::Type(ty) => Value::new(ty),
    };
    let symbol = |text| cx.symbols.binary_search(&text).map_or(u64::MAX, |at| at as u64);
    let mut operand = |sample| match sample {
        Sample::Value(typing) => Operand::Value(value(typing)),
        Sample::Constant(typing, int) => Operand::Constant(value(typing), int),
        Sample::Int(int) => Operand::Int(int.into()),
        Sample::Immediate => Operand::Int(immediates.next().unwrap_or(0).into()),
        Sample::Symbol(text) => Operand::Symbol(SymbolId::new(symbol(text))),
    };
    let mut operands = |samples: Option<&[Sample<'r>]>, described: &[OperandInfo<'_>]| {
        let mut operands = SmallVec::<[_; 3]>::new();
        operands.extend(samples.unwrap_or_default().iter().map(|&sample| operand(sample)));
        for each in described.iter().filter(|_| samples.is_none()) {
            let one = match each.kind {
                OperandKind::Typed(index) => operand(Sample::Value(Typing::Index(index))),
                OperandKind::Predicate => Operand::Predicate(Predicate::IntEq),
                OperandKind::Mask => shuffle_mask(types),
                OperandKind::Unknown if each.variadic => continue,
                OperandKind::Unknown => operand(Sample::Symbol("")),
                _ => operand(Sample::Immediate),
            };
            let count = if each.variadic { piece_count(info, types) } else { 1 };
            operands.extend(std::iter::repeat_n(one, count));
        }
        operands
    };
    let results = operands(results, info.defs).iter().filter_map(Operand::value).collect();
    Shape { opcode, results, inputs: operands(inputs, info.uses), access }
}

/// How many values a variadic operand stands for.
fn piece_count(info: &InstrInfo<'_>, types: &[Ty]) -> usize {
    let count = match *types {
        [whole, _] if info.name == "G_BUILD_VECTOR_TRUNC" => whole.element_count().into(),
        [a, b] => a.size().max(b.size()) / a.size().min(b.size()),
        _ => 1,
    };
    // A signature's conditions are yet to refuse absurd types.
    count.min(1024) as usize
}

/// A mask that takes elements from both inputs, out of order, and leaves the third undefined.
fn shuffle_mask(types: &[Ty]) -> Operand<Value> {
    let count = |index: usize| types.get(index).map_or(1, |ty| i128::from(ty.element_count()));
    Operand::Mask((0..count(0)).map(|n| if n == 2 { -1 } else { n * 3 % (count(1) * 2) }).collect())
}

fn add_with_each_predicate(cx: &Context<'_>, shape: Shape, all: &mut Vec<Shape>) {
    let is_predicate = |input: &Operand<Value>| matches!(input, Operand::Predicate(_));
    let Some(position) = shape.inputs.iter().position(is_predicate) else { return all.push(shape) };
    let of_integers = cx.name(shape.opcode) != "G_FCMP";
    let with = |&predicate| {
        let mut shape = shape.clone();
        shape.inputs[position] = Operand::Predicate(predicate);
        shape
    };
    all.extend(Predicate::ALL.iter().filter(|each| each.is_int() == of_integers).map(with));
}
