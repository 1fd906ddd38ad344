//! From a question to the instruction that it is about. What it leaves open comes from the likest
//! instruction that the signatures stand for.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tblgen_lang::Diagnostic;
use tblgen_runtime::rules::explain::commas;
use tblgen_runtime::rules::{Access, Expr, Flag, FlagSet, Operator, Predicate};
use tblgen_runtime::{OpcodeId, OperandInfo, RegBankId, Trait, Ty};

use super::{Explainer, Question};
use crate::check::context::Context;
use crate::check::search::MAX_SIZE;
use crate::check::seeds;
use crate::check::shape::{Operand, Shape};
use crate::check::walk::Mention;
use crate::check::world::{Assumptions, Fact};
use crate::model::rules::signatures::Signature;

pub(super) struct Operation {
    pub(super) shape: Shape,
    pub(super) flags: FlagSet,
    /// What holds for its function and for its access.
    pub(super) assumed: Assumptions,
    /// Those of its inputs, if they are given.
    pub(super) banks: Vec<RegBankId>,
    /// Whether it has signatures, of which none has its types.
    pub(super) is_undeclared: bool,
}

/// Reads `s32`, `p1`, `v2s16` and `<2 x s16>`, and IR's `i32`, `f32` and `bf16`.
pub(super) fn parse_type(cx: &Context<'_>, word: &str) -> Result<Ty, Diagnostic> {
    let element = |text: &str| {
        let (kind, number) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        match (kind, number.parse().ok()?) {
            ("s" | "i" | "f" | "bf", size @ 1..) => Some(Ty::scalar(size)),
            ("p", space) => cx.pointers.iter().copied().find(|p| p.address_space() == Some(space)),
            _ => None,
        }
    };
    let parts = match word.strip_prefix('<') {
        Some(rest) => rest.strip_suffix('>').and_then(|inner| inner.split_once('x')),
        None => word
            .strip_prefix('v')
            .and_then(|rest| Some(rest.split_at(rest.find(char::is_alphabetic)?))),
    };
    let ty = match parts {
        Some((count, rest)) => {
            let count = count.trim().parse().ok().filter(|&count| count > 0);
            count.zip(element(rest.trim())).map(|(count, element)| Ty::vector(count, element))
        }
        None => element(word),
    };
    match ty {
        Some(ty) if ty.size() <= MAX_SIZE => Ok(ty),
        Some(_) => Err(Diagnostic::error(format!("`{word}` has more than {MAX_SIZE} bits"))),
        None => {
            let pointers = cx.pointers.iter().map(|pointer| format!(", {pointer}"));
            let help = format!("types are written s32, v2s16{}", pointers.collect::<String>());
            Err(Diagnostic::error(format!("`{word}` is no type")).help(help))
        }
    }
}

impl<'r> Explainer<'_, 'r> {
    /// `cx` has one machine.
    pub(super) fn read_operation(
        &self,
        cx: &Context<'r>,
        opcode: OpcodeId,
        question: &Question,
    ) -> Result<Operation, Diagnostic> {
        let words = question.types.iter().flat_map(|words| words.split(',')).map(str::trim);
        let types = words.filter(|word| !word.is_empty()).map(|word| parse_type(cx, word));
        let (mut shape, is_undeclared) = typed(cx, opcode, &types.collect::<Result<Vec<_>, _>>()?)?;
        question.input.iter().try_for_each(|input| set_input(cx, &mut shape, input))?;
        set_access(cx, &mut shape, question)?;
        let mut flags = FlagSet::EMPTY;
        for name in &question.flag {
            flags = flags.with(one_of("flag", name, Flag::ALL.iter().map(|&f| (f.name(), f)))?);
        }
        let banks = question.banks.iter().map(|name| {
            one_of("bank", name, cx.banks.all.iter().map(|bank| (&*bank.name, bank.id)))
        });
        let banks = banks.collect::<Result<_, _>>()?;
        Ok(Operation { shape, flags, assumed: self.assumptions(question)?, banks, is_undeclared })
    }

    fn assumptions(&self, question: &Question) -> Result<Assumptions, Diagnostic> {
        let mut assumed = Assumptions::new();
        // Of a setting that is given twice, the world finds the first.
        for setting in question.setting.iter().rev() {
            let parts = setting.rsplit_once('=').and_then(|(name, n)| Some((name, integer(n)?)));
            let (name, value) = parts.ok_or_else(|| {
                Diagnostic::error(format!("`{setting}` is no setting")).help("write NAME=NUMBER")
            })?;
            let known = self.asked_about(Operator::Setting).into_iter();
            let fact =
                one_of("setting", name, known.map(|name| (name, Fact::Setting(name.into()))))?;
            assumed.push((fact, Some(value.into())));
        }
        for name in &question.mem_flag {
            let own = self.asked_about(Operator::MemHasFlag).into_iter();
            let own = own.map(|name| (name, Some(Fact::AccessFlag(name.into()))));
            let common = [
                ("atomic", None),
                ("volatile", Some(Fact::Volatile)),
                ("invariant", Some(Fact::Invariant)),
            ];
            let fact = one_of("memory flag", name, common.into_iter().chain(own))?;
            assumed.extend(fact.map(|fact| (fact, Some(1))));
        }
        Ok(assumed)
    }

    /// The texts that rules give to `operator`, sorted.
    fn asked_about(&self, operator: Operator) -> BTreeSet<&'r str> {
        let mut texts = BTreeSet::new();
        self.mentions(|_, mention| match mention {
            Mention::Expr(Expr::Op(own, &[Expr::Text(text), ..])) if own == operator => {
                texts.insert(text);
            }
            _ => {}
        });
        texts
    }
}

/// What `name` is among the `known` ones, in any letter case.
pub(super) fn one_of<'k, T>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = (&'k str, T)>,
) -> Result<T, Diagnostic> {
    let (names, values): (Vec<_>, Vec<_>) = known.into_iter().unzip();
    let mut found = names.iter().zip(values).filter(|each| each.0.eq_ignore_ascii_case(name));
    found.next().map(|each| each.1).ok_or_else(|| {
        let error = Diagnostic::error(format!("unknown {what} `{name}`")).suggest(name, &names);
        match names.len() {
            1..=32 => error.help(format!("the {what}s are {}", commas(&names))),
            _ => error,
        }
    })
}

fn integer(text: &str) -> Option<i64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(u64::cast_signed),
        None => text.parse().ok(),
    }
}

/// An instruction whose first types are `given`, or its last if only that is declared,
/// and whether its signatures lack it.
fn typed<'r>(
    cx: &Context<'r>,
    opcode: OpcodeId,
    given: &[Ty],
) -> Result<(Shape, bool), Diagnostic> {
    let info = cx.info(opcode);
    let indices = info.defs.iter().chain(info.uses).filter_map(OperandInfo::type_index);
    let described = indices.max().map_or(0, |last| usize::from(last) + 1);
    let seeds_of = |&signature: &&'r Signature<'r>| {
        let shapes = seeds::of(cx, signature).into_iter().map(|seed| seed.0);
        shapes.filter(|shape| shape.opcode == opcode).map(move |shape| (signature, shape))
    };
    let own = cx.signatures.iter().filter(|signature| signature.opcodes.contains(&opcode));
    let likeness = |(_, shape): &(_, Shape)| {
        let types = shape.types(cx);
        let alike: Vec<_> = given.iter().zip(&types).map(|(a, b)| a == b).collect();
        let is_plain = shape.access.is_none_or(|access| Some(&access.ty) == types.first());
        let count = alike.iter().filter(|&&is_alike| is_alike).count();
        let fit = if types.starts_with(given) { 2 } else { u8::from(types.ends_with(given)) };
        (fit, count, alike, is_plain, shape.access.is_none_or(|access| !access.atomic))
    };
    let likest = own.flat_map(seeds_of).min_by_key(|seed| Reverse(likeness(seed)));
    let wanted = likest.as_ref().map_or(0, |seed| seed.0.types.len()).max(described);
    let known = likest.as_ref().map(|seed| seed.1.types(cx)).unwrap_or_default();
    let mut types = given.to_vec();
    // A type that goes with the first in the signature does so here.
    let like_first = |&ty: &Ty| *given.first().filter(|_| ty == known[0]).unwrap_or(&ty);
    types.extend(known.iter().skip(given.len()).map(like_first));
    let samples = match &likest {
        Some((_, shape)) if known.starts_with(given) || known.ends_with(given) => {
            return Ok((shape.clone(), false));
        }
        Some((signature, _)) => [signature.results, signature.inputs],
        None => [None; 2],
    };
    if types.len() != wanted {
        let (name, plural) = (info.name, if wanted == 1 { "" } else { "s" });
        let message = format!("`{name}` takes {wanted} type{plural}, not {}", given.len());
        return Err(Diagnostic::error(message)
            .help(format!("its form is `{}`", super::opcodes::form(cx, opcode))));
    }
    let inputs = likest.iter().flat_map(|seed| &seed.1.inputs);
    let immediates = inputs.filter_map(|input| match *input {
        Operand::Int(int) => i64::try_from(int).ok(),
        _ => None,
    });
    let access = match &likest {
        Some((_, shape)) => shape.access.map(|access| match known.first() == Some(&access.ty) {
            true => natural(types[0]).atomic(access.atomic),
            false => access,
        }),
        None => {
            let accesses = info.has(Trait::MayLoad) || info.has(Trait::MayStore);
            types.first().filter(|_| accesses).map(|&ty| natural(ty))
        }
    };
    let mut shape = seeds::shape(cx, samples, opcode, &types, &Vec::from_iter(immediates), access);
    for (input, like) in shape.inputs.iter_mut().zip(likest.iter().flat_map(|seed| &seed.1.inputs))
    {
        if let Operand::Predicate(_) = like {
            *input = like.clone();
        }
    }
    Ok((shape, likest.is_some() && given.len() <= known.len()))
}

fn natural(ty: Ty) -> Access<'static> {
    Access::new(ty, u64::from(ty.size()).next_power_of_two().max(8))
}

fn set_input(cx: &Context<'_>, shape: &mut Shape, setting: &str) -> Result<(), Diagnostic> {
    let (shown, count) = (shape.show(cx), shape.inputs.len());
    let refuse = |problem: &str| {
        Diagnostic::error(format!("cannot set the input `{setting}`: {problem}"))
            .note(format!("the instruction is `{shown}`"))
    };
    let (position, text) = setting.split_once('=').ok_or_else(|| refuse("write N=VALUE"))?;
    let position = position.parse::<usize>().ok().and_then(|n| n.checked_sub(1));
    let input = position.and_then(|position| shape.inputs.get_mut(position));
    let input = input.ok_or_else(|| refuse(&format!("there are {count}, counted from 1")))?;
    *input = match (&*input, integer(text)) {
        (Operand::Predicate(old), _) => {
            let alike = Predicate::ALL.iter().filter(|each| each.is_int() == old.is_int());
            Operand::Predicate(one_of("predicate", text, alike.map(|&each| (each.name(), each)))?)
        }
        (_, None) => return Err(refuse("the value is no integer of 64 bits")),
        (Operand::Int(_), Some(int)) => Operand::Int(int.into()),
        (other, Some(int)) => match other.value().filter(|value| !value.ty.is_vector()) {
            Some(value) => Operand::Constant(value, int),
            None => return Err(refuse("it is no scalar, immediate or predicate")),
        },
    };
    Ok(())
}

fn set_access(cx: &Context<'_>, shape: &mut Shape, question: &Question) -> Result<(), Diagnostic> {
    let Question { mem_size, align, mem_flag, .. } = question;
    if mem_size.is_none() && align.is_none() && mem_flag.is_empty() {
        return Ok(());
    }
    let Some(access) = &mut shape.access else {
        return Err(Diagnostic::error(format!("`{}` has no memory access", cx.name(shape.opcode))));
    };
    if let Some(size) = mem_size {
        let ty = match size.parse::<u32>() {
            Ok(bytes @ 1..) if bytes <= MAX_SIZE / 8 => Ty::scalar(bytes * 8),
            _ => parse_type(cx, size).map_err(|_| {
                let message =
                    format!("`{size}` is no type, and no size of 1 to {} bytes", MAX_SIZE / 8);
                Diagnostic::error(message)
            })?,
        };
        let value = shape.results.first().map(|result| result.ty);
        if value.is_some_and(|value| value.size() < ty.size())
            && !cx.info(shape.opcode).has(Trait::Intrinsic)
        {
            let message = format!("an access of {} bits does not fit in the result", ty.size());
            return Err(Diagnostic::error(message).help("a number after --mem-size counts bytes"));
        }
        *access = natural(ty).atomic(access.atomic);
    }
    match *align {
        Some(bytes) if bytes.is_power_of_two() => access.align = u64::from(bytes) * 8,
        Some(bytes) => {
            return Err(Diagnostic::error(format!("the alignment {bytes} is no power of two")));
        }
        None => {}
    }
    access.atomic |= mem_flag.iter().any(|flag| flag.eq_ignore_ascii_case("atomic"));
    Ok(())
}
