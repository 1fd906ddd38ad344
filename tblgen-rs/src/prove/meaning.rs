//! Evaluates the declared meaning of an instruction into terms.

use std::mem;

use tblgen_runtime::rules::{Access, Datum, EvalError, Flag, FlagSet, Pattern, Rule};
use tblgen_runtime::{OpcodeId, Trait, Ty};

use super::graph::ValueId;
use super::path::{Flow, Held, Item, Mode, Path, Stop, Subject};
use super::term::Term;
use super::wiring::{Domain, Effects, Fill, Input};

/// How deep meanings may use each other.
const MAX_DEPTH: u32 = 16;

/// A value's concrete bits, and the mask of those that are undefined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Symbolic {
    pub(super) ty: Ty,
    pub(super) bits: Term,
    pub(super) marks: Term,
}

/// An instruction, but for its inputs.
#[derive(Clone, Copy)]
pub(super) struct Call<'c> {
    pub(super) opcode: OpcodeId,
    pub(super) access: Option<Access<'static>>,
    pub(super) flags: FlagSet,
    pub(super) results: &'c [Ty],
}

impl Call<'_> {
    /// Whether it has a flag that makes a promise about integers. A rule that has asked for such a
    /// flag may rely on the promise, as it may on known bits.
    pub(super) fn promises(&self) -> bool {
        [Flag::Nuw, Flag::Nsw, Flag::Exact, Flag::Disjoint].iter().any(|&f| self.flags.contains(f))
    }
}

/// What the meanings of one way have met so far.
#[derive(Default)]
pub(super) struct Run {
    /// Only the concrete bits of a replacement count, so it keeps no marks.
    pub(super) is_replacement: bool,
    pub(super) effects: Effects<Symbolic>,
    /// What must hold for the behaviour to be defined.
    pub(super) needs: Vec<Term>,
    pub(super) addresses: Vec<Symbolic>,
    pub(super) inputs: Vec<(ValueId, Term)>,
    /// The variables for the machine's state and modes.
    pub(super) named: Vec<(String, Term)>,
    /// The results that depend on other lanes, by what they were computed from.
    pub(super) across_lanes: Vec<(Vec<Term>, Term)>,
    pub(super) is_approximate: bool,
    pub(super) reads_state: bool,
    depth: u32,
}

impl<'r> Path<'_, 'r> {
    pub(super) fn defined(&mut self, ty: Ty, bits: Term) -> Symbolic {
        Symbolic { ty, bits, marks: self.terms.int(ty.size(), 0) }
    }

    /// The variable that is called `name`.
    pub(super) fn named(&mut self, name: &str, width: u32) -> Term {
        let mut known = self.run.named.iter();
        let known = known.find(|each| each.0 == name && self.terms.width(each.1) == width);
        known.map(|each| each.1).unwrap_or_else(|| {
            let variable = self.variable(width);
            self.run.named.push((name.to_owned(), variable));
            variable
        })
    }

    /// Applies `place` to the bits and to their marks.
    pub(super) fn moved(
        &mut self,
        ty: Ty,
        from: &[Symbolic],
        place: impl Fn(&mut super::term::Terms, &[Term]) -> Term,
    ) -> Symbolic {
        let (bits, marks): (Vec<_>, Vec<_>) = from.iter().map(|x| (x.bits, x.marks)).unzip();
        Symbolic { ty, bits: place(self.terms, &bits), marks: place(self.terms, &marks) }
    }

    pub(super) fn slice(&mut self, ty: Ty, whole: Symbolic, offset: u32) -> Symbolic {
        self.moved(ty, &[whole], |terms, x| terms.extract(x[0], offset, ty.size()))
    }

    pub(super) fn compute(&mut self, call: Call<'_>, inputs: &[Item<'r>]) -> Flow<Vec<Symbolic>> {
        let info = self.cx.info(call.opcode);
        let Some(rule) = self.cx.meanings.of(call.opcode) else {
            let missing = || Stop::Unknown(format!("`{}` has no meaning", info.name));
            let opcode = info.replaces.ok_or_else(missing)?;
            let inputs = info.inputs_for(self.cx.info(opcode), inputs).ok_or_else(missing)?;
            return self.compute(Call { opcode, ..call }, &inputs);
        };
        let count = call.results.first().map_or(1, |ty| ty.element_count());
        if count == 1 || !info.has(Trait::Elementwise) {
            return self.meaning(rule, call, inputs);
        }
        let elements: Vec<_> = call.results.iter().map(|ty| ty.element()).collect();
        let mut rows = vec![Vec::new(); elements.len()];
        for index in 0..u32::from(count) {
            let element = |input: &Item<'r>| match *input {
                Datum::Value(Held::Bits(vector)) if vector.ty.element_count() == count => {
                    let ty = vector.ty.element();
                    Ok(Datum::Value(Held::Bits(self.slice(ty, vector, index * ty.size()))))
                }
                Datum::Value(Held::Bits(vector)) if vector.ty.is_vector() => {
                    Err(EvalError::Refused("an instruction's vectors differ in length"))
                }
                _ => Ok(input.clone()),
            };
            let inputs = inputs.iter().map(element).collect::<Result<Vec<_>, _>>()?;
            let values = self.meaning(rule, Call { results: &elements, ..call }, &inputs)?;
            rows.iter_mut().zip(values).for_each(|(row, value)| row.push(value));
        }
        let whole = |(row, ty): (Vec<_>, Ty)| {
            self.moved(Ty::vector(count, ty), &row, |terms, parts| terms.concat(parts))
        };
        Ok(rows.into_iter().zip(elements).map(whole).collect())
    }

    fn meaning(
        &mut self,
        rule: &Rule<'r>,
        call: Call<'_>,
        inputs: &[Item<'r>],
    ) -> Flow<Vec<Symbolic>> {
        let (Call { opcode, access, flags, results }, info) = (call, self.cx.info(call.opcode));
        let failed = |why: &str| Stop::Unknown(format!("`{}` fails: {why}", rule.name));
        let Pattern::Inst(_, patterns) = rule.pattern else {
            return Err(failed("it is malformed"));
        };
        let is_variadic = info.uses.last().is_some_and(|last| last.variadic);
        if inputs.len() + usize::from(is_variadic) < info.uses.len() || self.run.depth > MAX_DEPTH {
            return Err(failed("the instruction has too few inputs, or meanings nest too deep"));
        }
        let types = self.types_by_index(info, results, inputs).into_iter().map_while(|ty| ty);
        let immediate = |input: &Item<'_>| match *input {
            Datum::Int(int) => Some(int as i64),
            _ => None,
        };
        let subject = Subject {
            opcode,
            types: types.collect(),
            results: results.iter().copied().map(Datum::Type).collect(),
            immediates: inputs.iter().map(immediate).collect(),
            access,
            flags,
        };
        let outer = (mem::replace(&mut self.subject, subject), mem::take(&mut self.building));
        self.run.depth += 1;
        let yielded = self.apart(|this| {
            for ((at, pattern), operand) in patterns.iter().enumerate().zip(info.uses) {
                if let Pattern::Bind(name, _) = *pattern {
                    let rest = operand.variadic.then(|| Datum::List(inputs[at..].into()));
                    this.names.push((name, rest.unwrap_or_else(|| inputs[at].clone())));
                }
            }
            this.eval(&rule.body)
        });
        self.run.depth -= 1;
        (self.subject, self.building) = outer;
        let yielded = yielded.map_err(|stop| match stop {
            Stop::Fails(why) => failed(&why),
            other => other,
        })?;
        let typed = |(item, &ty): (&Item<'_>, &Ty)| match *item {
            Datum::Value(Held::Bits(value)) if value.ty.size() == ty.size() => {
                Some(Symbolic { ty, ..value })
            }
            _ => None,
        };
        let values = yielded.items().iter().zip(results).map(typed).collect::<Option<_>>();
        let values = values.filter(|_| yielded.items().len() == results.len());
        values.ok_or_else(|| failed("what it yields does not fit the results"))
    }
}

impl<'r> Domain<'r> for Path<'_, 'r> {
    type Bits = Symbolic;

    fn width(&self, value: &Symbolic) -> u32 {
        value.ty.size()
    }

    /// Each element is a variable, so that the claims about two elements read the same.
    fn input(&mut self, value: ValueId, ty: Ty) -> Flow<Symbolic> {
        let elements = (0..ty.element_count()).map(|_| self.variable(ty.element().size()));
        let elements: Vec<_> = elements.collect();
        let bits = self.terms.concat(&elements);
        self.run.inputs.push((value, bits));
        Ok(self.defined(ty, bits))
    }

    fn integer(&mut self, item: &Item<'r>, width: u32) -> Flow<Symbolic> {
        let term = self.integer_term(item)?;
        let bits = self.terms.sext(term, width);
        Ok(self.defined(Ty::scalar(width), bits))
    }

    fn undefined(&mut self, width: u32) -> Symbolic {
        let marks = self.terms.int(width, if self.run.is_replacement { 0 } else { -1 });
        Symbolic { ty: Ty::scalar(width), bits: self.garbage(width), marks }
    }

    fn resized(&mut self, value: &Symbolic, width: u32, fill: Fill) -> Symbolic {
        let (ty, own) = (Ty::scalar(width), value.ty.size());
        match fill {
            Fill::Lane => {
                let size = own.max(width);
                let lane = self.named(Fill::LANE, u64::BITS.ilog2());
                let lane = self.terms.extract(lane, 0, size.ilog2().min(u64::BITS.ilog2()));
                if width == 1 {
                    let moved = self.terms.lshr(value.bits, lane);
                    let bit = self.terms.extract(moved, 0, 1);
                    return self.defined(ty, bit);
                }
                let (one, others) = (self.terms.int(size, 1), self.garbage(size));
                let (here, all) = (self.terms.shl(one, lane), self.terms.spread(value.bits, size));
                let (own, others) = (self.terms.and(all, here), self.terms.and_not(others, here));
                let mask = self.terms.or(own, others);
                self.defined(ty, mask)
            }
            Fill::Undefined if width > own => {
                let parts = [*value, self.undefined(width - own)];
                self.moved(ty, &parts, |terms, parts| terms.concat(parts))
            }
            _ => self.moved(ty, &[*value], |terms, x| terms.zext(x[0], width)),
        }
    }

    fn initial_state(&mut self, name: &str, width: u32) -> Symbolic {
        self.run.reads_state = true;
        let bits = self.named(name, width);
        self.defined(Ty::scalar(width), bits)
    }

    fn effects(&mut self) -> &mut Effects<Symbolic> {
        &mut self.run.effects
    }

    fn begin_replacement(&mut self) -> Flow<()> {
        self.run.is_replacement = true;
        for need in mem::take(&mut self.run.needs) {
            self.assume(need)?;
        }
        let access = self.root.shape.access.filter(|access| access.align > 8);
        if let Some((access, address)) = access.zip(self.run.addresses.first()) {
            let size = (access.align / 8).ilog2().min(address.ty.size());
            let low = self.terms.extract(address.bits, 0, size);
            let is_aligned = self.terms.equals(low, 0);
            self.assume(is_aligned)?;
        }
        Ok(())
    }

    fn run(&mut self, call: Call<'_>, inputs: &[Input<'r, Symbolic>]) -> Flow<Vec<Symbolic>> {
        let item = |input: &Input<'r, Symbolic>| match *input {
            Input::Bits(ty, value) if self.run.is_replacement => {
                Datum::Value(Held::Bits(self.defined(ty, value.bits)))
            }
            Input::Bits(ty, value) => Datum::Value(Held::Bits(Symbolic { ty, ..value })),
            Input::Other(ref item) => item.clone(),
        };
        let inputs: Vec<_> = inputs.iter().map(item).collect();
        self.mode = Mode::Meaning;
        let results = self.compute(call, &inputs)?;
        let is_defined = |input: &Item<'_>| match input {
            Datum::Value(Held::Bits(value)) => self.terms.is_zero(value.marks),
            _ => true,
        };
        if call.promises() && !self.run.is_replacement && inputs.iter().all(is_defined) {
            for result in &results {
                let is_kept = self.terms.equals(result.marks, 0);
                self.run.needs.push(is_kept);
            }
        }
        Ok(results)
    }
}
