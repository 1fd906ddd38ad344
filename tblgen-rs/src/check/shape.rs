//! One instruction, as far as a table can tell it from another.

use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;
use smallvec::SmallVec;
use tblgen_runtime::rules::{Access, Flag, FlagSet, Predicate, Query, SymbolId};
use tblgen_runtime::{OpcodeId, RegBankId, RegId, Trait, Ty};

use super::context::Context;
use super::world::World;

/// The only flag that a query has for certain. What a rule builds has it if it keeps the root's.
pub(crate) const KEPT: Flag = Flag::NoFpExcept;

/// What is known of an operand that is a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Value {
    pub(crate) ty: Ty,
    pub(crate) bank: Option<RegBankId>,
    /// Whether it differs between lanes. It is false until there are banks.
    pub(crate) divergent: bool,
}

impl Value {
    pub(crate) fn new(ty: Ty) -> Self {
        Self { ty, bank: None, divergent: false }
    }
}

/// An input. `V` stands for a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand<V> {
    Value(V),
    /// In a shape, a value that a `G_CONSTANT` makes.
    Constant(V, i64),
    Int(i128),
    Predicate(Predicate),
    Register(RegId),
    Symbol(SymbolId),
    Intrinsic(OpcodeId),
    NoRegister,
    Mask(Arc<[i128]>),
}

impl<V: Copy> Operand<V> {
    pub(crate) fn value(&self) -> Option<V> {
        match *self {
            Self::Value(value) | Self::Constant(value, _) => Some(value),
            _ => None,
        }
    }

    /// The same operand, with what `convert` makes of a value and of the constant that it is.
    pub(crate) fn map<W>(&self, convert: impl FnOnce(V, Option<i64>) -> Operand<W>) -> Operand<W> {
        match *self {
            Self::Value(value) => convert(value, None),
            Self::Constant(value, int) => convert(value, Some(int)),
            Self::Int(int) => Operand::Int(int),
            Self::Predicate(predicate) => Operand::Predicate(predicate),
            Self::Register(register) => Operand::Register(register),
            Self::Symbol(symbol) => Operand::Symbol(symbol),
            Self::Intrinsic(opcode) => Operand::Intrinsic(opcode),
            Self::NoRegister => Operand::NoRegister,
            Self::Mask(ref mask) => Operand::Mask(mask.clone()),
        }
    }
}

/// An instruction on values `V`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Inst<V> {
    pub(crate) opcode: OpcodeId,
    pub(crate) results: SmallVec<[V; 2]>,
    pub(crate) inputs: SmallVec<[Operand<V>; 3]>,
    pub(crate) access: Option<Access<'static>>,
}

impl<V: Copy> Inst<V> {
    pub(crate) fn new(opcode: OpcodeId, result: V, inputs: &[Operand<V>]) -> Self {
        let (results, inputs) = ([result].into_iter().collect(), inputs.iter().cloned().collect());
        Self { opcode, results, inputs, access: None }
    }

    /// One without operands. Adding them in place is quicker than moving lists into it.
    pub(crate) fn bare(opcode: OpcodeId, access: Option<Access<'static>>) -> Self {
        Self { opcode, results: SmallVec::new(), inputs: SmallVec::new(), access }
    }

    /// The values that it reads.
    pub(crate) fn used(&self) -> impl Iterator<Item = V> + Clone {
        self.inputs.iter().filter_map(Operand::value)
    }

    pub(crate) fn used_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.inputs.iter_mut().filter_map(|input| match input {
            Operand::Value(value) | Operand::Constant(value, _) => Some(value),
            _ => None,
        })
    }
}

/// An instruction on its own. Before selection, its results have no banks.
pub(crate) type Shape = Inst<Value>;

impl Shape {
    /// Its results, and then the values that it reads.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> + Clone {
        self.results.iter().copied().chain(self.used())
    }

    /// A hash that is cheaper than the derived one, and tells nearly as many shapes apart.
    pub(crate) fn fingerprint(&self) -> u64 {
        let of_type = |ty: Ty| {
            let space = u64::from(ty.address_space().map_or(0, |space| space.wrapping_add(1)));
            u64::from(ty.size()) << 32 ^ u64::from(ty.element_count()) << 20 ^ space << 12
        };
        let of_value = |value: Value| {
            let bank = value.bank.map_or(0, |bank| bank.index() as u64 + 1);
            of_type(value.ty) ^ bank << 1 ^ u64::from(value.divergent)
        };
        let mut hasher = FxHasher::with_seed(self.opcode.index());
        self.results.iter().for_each(|&result| hasher.write_u64(of_value(result)));
        for input in &self.inputs {
            match *input {
                Operand::Value(value) => hasher.write_u64(of_value(value)),
                Operand::Int(int) => hasher.write_i64(int as i64),
                ref other => other.hash(&mut hasher),
            }
        }
        hasher.write_u64(self.access.map_or(0, |access| of_type(access.ty) ^ access.align));
        hasher.finish()
    }

    /// Each value, with its type index if it has one.
    pub(crate) fn indexed<'a>(
        &'a mut self,
        cx: &'a Context<'_>,
    ) -> impl Iterator<Item = (Option<u8>, &'a mut Value)> {
        let info = cx.info(self.opcode);
        let results = self.results.iter_mut().enumerate();
        let results =
            results.map(|(n, value)| (info.def_at(n).and_then(|d| d.type_index()), value));
        results.chain(self.inputs.iter_mut().enumerate().filter_map(|(n, input)| {
            let (Operand::Value(value) | Operand::Constant(value, _)) = input else { return None };
            // A phi passes its inputs on as they are.
            let described = if info.name == "G_PHI" { info.def_at(0) } else { info.use_at(n) };
            Some((described.and_then(|each| each.type_index()), value))
        }))
    }

    /// Its types, by type index.
    pub(crate) fn types(&self, cx: &Context<'_>) -> SmallVec<[Ty; 4]> {
        let info = cx.info(self.opcode);
        let results = info.defs.iter().zip(self.results.iter().map(|&value| Some(value)));
        let operands = results.chain(info.uses.iter().zip(self.inputs.iter().map(Operand::value)));
        let mut found = SmallVec::<[Option<Ty>; 4]>::new();
        for (described, value) in operands {
            let Some((index, value)) = described.type_index().zip(value) else { continue };
            found.resize(found.len().max(usize::from(index) + 1), None);
            found[usize::from(index)].get_or_insert(value.ty);
        }
        found.into_iter().map_while(|ty| ty).collect()
    }

    /// Whether it does something else in each lane.
    pub(crate) fn is_divergent(&self, cx: &Context<'_>) -> bool {
        let info = cx.info(self.opcode);
        let reads_divergent = self.used().any(|value| value.divergent);
        let per_lane = |value: Value| cx.per_lane_pointers.contains(&value.ty.element());
        let is_source = info.has(Trait::NeverUniform)
            || (info.has(Trait::MayLoad) && self.used().any(per_lane));
        match self.results[..] {
            [] => reads_divergent,
            _ => !info.has(Trait::AlwaysUniform) && (reads_divergent || is_source),
        }
    }

    /// Calls `ask` with what the tables may know about it.
    pub(crate) fn with_query<T>(
        &self,
        cx: &Context<'_>,
        world: &World<'_>,
        ask: impl FnOnce(&Query<'_>) -> T,
    ) -> T {
        let types = self.types(cx);
        let immediate = |input: &Operand<Value>| match *input {
            Operand::Int(int) => Some(int as i64),
            _ => None,
        };
        let immediates: SmallVec<[_; 8]> = self.inputs.iter().map(immediate).collect();
        let banks: Option<SmallVec<[_; 8]>> = self.used().map(|value| value.bank).collect();
        let mut query = Query::new(self.opcode, &types, &cx.no_features)
            .memory(self.access)
            .immediates(&immediates)
            .flags(FlagSet::EMPTY.with(KEPT))
            .uniform(!self.is_divergent(cx))
            .input_banks(banks.as_deref());
        query.circumstances = Some(world);
        ask(&query)
    }

    /// In one line, such as `s64 = G_MUL s64, s64`.
    pub(crate) fn show(&self, cx: &Context<'_>) -> String {
        let value = |value: Value| match value.bank.map(|bank| cx.banks.bank(bank)) {
            None => value.ty.to_string(),
            Some(bank) if bank.is_uniform || value.divergent => {
                format!("{}({})", bank.name, value.ty)
            }
            Some(bank) => format!("uniform {}({})", bank.name, value.ty),
        };
        let results = abridged(self.results.iter().map(|&result| value(result)).collect());
        let inputs = self.inputs.iter().map(|input| match *input {
            Operand::Value(input) => value(input),
            Operand::Constant(input, int) => format!("{} {int}", value(input)),
            ref other => super::witness::spell(cx, other),
        });
        let equals = if results.is_empty() { "" } else { " = " };
        let mut text = format!("{results}{equals}{} ", cx.name(self.opcode));
        text = (text + &abridged(inputs.collect())).trim_end().to_owned();
        if let Some(Access { ty, align, atomic, .. }) = self.access {
            let atomic = if atomic { "atomic " } else { "" };
            _ = write!(text, " :: ({atomic}{ty}, align {})", align / 8);
        }
        text
    }
}

/// A list, with a long run of one item cut short.
fn abridged(items: Vec<String>) -> String {
    let runs = items.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1..4 => run.join(", "),
        count => format!("{count} times {}", run[0]),
    });
    runs.collect::<Vec<_>>().join(", ")
}
