//! A sketch as a rule sees it.

use smallvec::SmallVec;
use tblgen_runtime::rules::{
    Blocks, Datum, EvalError, Evaluator, FlagSet, Graph, HookId, Host, Inputs, NewInstruction,
    Query, Rule, SymbolId,
};
use tblgen_runtime::{InstrInfo, OpcodeId, RegBankId, RegId, Trait, Ty};

use super::context::Context;
use super::finding::Code;
use super::shape::{Operand, Value};
use super::sketch::{Known, LineId, Sketch, ValueId, has_effects};
use super::steps::{Fault, Stop};
use super::world::{Fact, World};
use crate::model::rules::Kind;

/// A block, or what a hook names.
pub(super) const SOME_SYMBOL: SymbolId = SymbolId::new(u64::MAX);

/// The register that a hook names, whose bank is not known.
const SOME_REGISTER: RegId = RegId::new(u16::MAX);

pub(crate) struct Draft<'a, 'r> {
    pub(crate) cx: &'a Context<'r>,
    pub(crate) world: &'a World<'a>,
    pub(crate) sketch: &'a mut Sketch,
    pub(crate) root: LineId,
    /// Whether what it builds gets banks at once, as in selection.
    pub(crate) has_banks: bool,
    /// Whether the sketch holds all that reads its values, other than the root's results.
    pub(crate) is_whole: bool,
    /// The values that it has copied to physical registers.
    written: Vec<ValueId>,
    /// What the evaluator's error stands for.
    pub(super) stop: Option<Stop>,
}

/// What a rule has done.
pub(crate) struct Applied {
    /// What stands for the root's results.
    pub(crate) results: Vec<ValueId>,
    /// Those of the lines that it built that are not dead, each after those that it reads.
    pub(crate) built: Vec<LineId>,
}

impl<'a, 'r> Draft<'a, 'r> {
    pub(crate) fn new(
        cx: &'a Context<'r>,
        world: &'a World<'a>,
        sketch: &'a mut Sketch,
        root: LineId,
    ) -> Self {
        let has_banks = sketch[root].inst.results.iter().any(|&v| sketch[v].value.bank.is_some());
        Self {
            cx,
            world,
            sketch,
            root,
            has_banks,
            is_whole: false,
            written: Vec::new(),
            stop: None,
        }
    }

    /// Whether `rule` would replace the root.
    pub(crate) fn matches(&mut self, query: &Query<'_>, rule: &Rule<'r>) -> bool {
        self.may_match(query, rule)
            && Evaluator::new(query, self).matches(rule) == Ok(true)
            && query.has_all(rule.requires)
    }

    /// Whether `rule` matches, or fails in trying.
    pub(crate) fn engages(&mut self, query: &Query<'_>, rule: &Rule<'r>) -> bool {
        self.may_match(query, rule) && Evaluator::new(query, self).matches(rule) != Ok(false)
    }

    fn may_match(&self, query: &Query<'_>, rule: &Rule<'r>) -> bool {
        rule.pattern.opcode() == Some(query.opcode) && self.world.may_have(rule.requires)
    }

    /// Builds what `rule` replaces the root by, if it matches.
    pub(crate) fn apply(
        &mut self,
        query: &Query<'_>,
        rule: &Rule<'r>,
    ) -> Result<Option<Applied>, Stop> {
        if !self.may_match(query, rule) {
            return Ok(None);
        }
        let start = self.sketch.lines.len();
        let mut evaluator = Evaluator::new(query, self);
        let matched = evaluator.matches(rule);
        // Asking about features last keeps the machines together where the pattern fails anyway.
        if matched == Ok(false) || !query.has_all(rule.requires) {
            return Ok(None);
        }
        let yielded = matched.and_then(|_| evaluator.eval(&rule.body));
        let applied = self.finish(yielded, start)?;
        self.replaces_root(&applied).map(|replaces| replaces.then_some(applied))
    }

    /// What has been built since there were `start` lines, for the sake of what was `yielded`.
    pub(super) fn finish(
        &mut self,
        yielded: Result<Datum<'r, ValueId>, EvalError>,
        start: usize,
    ) -> Result<Applied, Stop> {
        let yielded = yielded.map_err(|error| self.stop.take().unwrap_or_else(|| fails(error)))?;
        let value = |item: &Datum<_>| if let Datum::Value(v) = *item { Some(v) } else { None };
        let results: Vec<_> = (yielded.items().iter().map(value).collect::<Option<_>>())
            .ok_or_else(|| fails(EvalError::Malformed))?;
        let sketch = &*self.sketch;
        let first = sketch.lines_since(start).next();
        let effects = sketch
            .lines_since(start)
            .filter(|&line| has_effects(self.cx, sketch[line].inst.opcode));
        let defs = results.iter().chain(&self.written).filter_map(|&value| sketch[value].line);
        let mut built = sketch.needed(effects.chain(defs));
        built.retain(|&line| first.is_some_and(|first| line >= first));
        Ok(Applied { results, built })
    }

    fn replaces_root(&self, applied: &Applied) -> Result<bool, Stop> {
        let (sketch, root) = (&*self.sketch, &self.sketch[self.root].inst);
        if root.results.len() != applied.results.len() {
            return Err(fails("it yields another number of values than it replaces"));
        }
        for (&old, &new) in root.results.iter().zip(&applied.results) {
            let (old, line, new) = (sketch[old].value, sketch[new].line, sketch[new].value);
            let fresh = line.filter(|line| applied.built.contains(line));
            let is_plain = old.ty == new.ty && (old.bank.is_none() || old.bank == new.bank);
            if fresh.is_none() && !is_plain && self.cx.name(root.opcode) == "COPY" {
                return Ok(false);
            }
            // A selected instruction's result has only a size.
            let is_generic =
                |line: LineId| self.cx.info(sketch[line].inst.opcode).has(Trait::Generic);
            if old.ty != new.ty && fresh.is_none_or(is_generic) {
                return Err(fails(format!("it yields {} in place of {}", new.ty, old.ty)));
            }
        }
        Ok(true)
    }

    fn mask_of(&self, value: ValueId) -> u128 {
        u128::MAX >> u128::BITS.saturating_sub(self.sketch[value].value.ty.size())
    }
}

pub(super) fn fails(reason: impl std::fmt::Display) -> Stop {
    Stop::Fault(Fault::new(Code::RuleFails, reason.to_string()))
}

impl Host for Draft<'_, '_> {
    type Value = ValueId;

    fn type_of(&self, value: ValueId) -> Option<Ty> {
        Some(self.sketch[value].value.ty)
    }

    fn bank_of(&self, value: ValueId) -> Option<RegBankId> {
        self.sketch[value].value.bank
    }

    fn leading_zeros(&self, value: ValueId) -> u32 {
        match (self.constant(value), self.sketch[value].known) {
            (Some(0..), _) => self.sign_bits(value),
            (None, Known::LeadingZeros(count)) => count,
            _ => 0,
        }
    }

    fn sign_bits(&self, value: ValueId) -> u32 {
        let size = self.sketch[value].value.ty.size();
        match (self.constant(value), self.sketch[value].known) {
            (Some(int), _) => size.saturating_sub(i128::BITS - int.max(!int).leading_zeros()),
            (_, Known::LeadingZeros(count) | Known::SignBits(count)) => count,
            _ => 1,
        }
    }

    fn trailing_zeros(&self, value: ValueId) -> u32 {
        match (self.constant(value), self.sketch[value].known) {
            (Some(int), _) => int.trailing_zeros().min(self.sketch[value].value.ty.size()),
            (_, Known::TrailingZeros(count)) => count,
            _ => 0,
        }
    }

    fn known_bits(&self, value: ValueId) -> (u128, u128) {
        let all = self.mask_of(value);
        if let Some(int) = self.constant(value) {
            return (!int.cast_unsigned() & all, int.cast_unsigned() & all);
        }
        let size = self.sketch[value].value.ty.size();
        let high = all.checked_shl(size - self.leading_zeros(value)).unwrap_or(0);
        let low = !u128::MAX.checked_shl(self.trailing_zeros(value)).unwrap_or(0);
        let ones = match self.sketch[value].known {
            Known::TrailingOnes(count) => !u128::MAX.checked_shl(count).unwrap_or(0),
            _ => 0,
        };
        ((high | low) & all, ones)
    }

    fn is_extended(&self, value: ValueId, with_sign: bool) -> bool {
        let extensions = if with_sign { ["G_SEXT", "G_SEXT_INREG"] } else { ["G_ZEXT", "G_AND"] };
        self.sketch.users(value).any(|user| extensions.contains(&self.cx.name(user)))
            || (self.sketch[self.root].inst.results.contains(&value) && self.world.guess())
    }

    fn flags_of(&self, value: ValueId) -> FlagSet {
        self.sketch[value].line.map_or(FlagSet::EMPTY, |line| self.sketch[line].flags)
    }

    fn piece_of(&self, value: ValueId) -> Option<(ValueId, usize)> {
        let def =
            self.sketch.def(value).filter(|d| self.cx.name(d.opcode) == "G_UNMERGE_VALUES")?;
        def.used().next().zip(def.results.iter().position(|&piece| piece == value))
    }

    fn constant(&self, value: ValueId) -> Option<i128> {
        self.sketch.constant(self.cx, value)
    }

    fn use_count(&self, value: ValueId) -> u32 {
        match self.sketch[self.root].inst.results.iter().position(|&result| result == value) {
            Some(n) => (self.world.value_of(Fact::Unused(n), 0) == 0).into(),
            None if !self.is_whole => u32::MAX,
            None => self.sketch.users(value).count() as u32 + u32::from(self.sketch[value].escapes),
        }
    }

    fn root_results(&self) -> Result<Vec<ValueId>, EvalError> {
        Ok(self.sketch[self.root].inst.results.to_vec())
    }

    fn build(&mut self, new: NewInstruction<'_, ValueId>) -> Result<Vec<ValueId>, EvalError> {
        self.instruction(new)
    }

    fn refuse(&mut self, reason: &str) {
        self.stop = Some(Stop::Hole(reason.to_owned()));
    }

    fn write(&mut self, _: RegId, value: ValueId) {
        self.written.push(value);
    }

    fn blocks(&mut self) -> Result<&mut dyn Blocks<ValueId>, EvalError> {
        Ok(self)
    }

    /// A condition is tried both ways. Any other answer is one that a hook might give.
    fn hook<'d>(
        &mut self,
        hook: HookId,
        args: &[Datum<'d, ValueId>],
    ) -> Result<Datum<'d, ValueId>, EvalError> {
        let like = |wanted: fn(&&Datum<'d, ValueId>) -> bool| args.iter().find(wanted).cloned();
        let word = Ty::scalar(self.cx.banks.word);
        Ok(match self.cx.hooks[hook.index()] {
            Kind::Boolean => Datum::Bool(!self.world.guess()),
            Kind::Register => Datum::Register(SOME_REGISTER),
            Kind::Symbol => Datum::Symbol(SOME_SYMBOL),
            Kind::Type => like(|arg| matches!(arg, Datum::Type(_))).unwrap_or(Datum::Type(word)),
            Kind::Value => like(|arg| matches!(arg, Datum::Value(_)))
                .unwrap_or_else(|| Datum::Value(self.sketch.add_value(Value::new(word)))),
            _ => Datum::Int(0),
        })
    }
}

/// The root is taken to stand where its rule expects it, as it does in what LLVM makes.
impl Blocks<ValueId> for Draft<'_, '_> {
    fn targets(&self, _: ValueId) -> Option<[SymbolId; 2]> {
        self.world.take_for_granted(Fact::DecidesBranch);
        Some([SOME_SYMBOL; 2])
    }

    fn is_dead_end(&self) -> bool {
        !self.world.guess()
    }

    fn drop_branch(&mut self) -> Result<(), EvalError> {
        Ok(())
    }

    fn cut(&mut self) -> SymbolId {
        SOME_SYMBOL
    }

    fn pass_root(&mut self) {}

    fn begin_aside(&mut self) -> SymbolId {
        SOME_SYMBOL
    }

    fn end_aside(&mut self) {}

    fn live_in(&mut self, register: RegId, ty: Ty) -> Result<ValueId, EvalError> {
        let bank = self.cx.banks.register(register).and_then(|row| row.1);
        Ok(self.sketch.add_value(Value { bank: bank.filter(|_| self.has_banks), ..Value::new(ty) }))
    }
}

impl Graph for Draft<'_, '_> {
    type Inst = LineId;

    fn root(&self) -> (LineId, Option<ValueId>) {
        (self.root, self.sketch[self.root].inst.results.first().copied())
    }

    fn producer(&self, value: ValueId, opcode: OpcodeId) -> Option<LineId> {
        self.sketch[value].line?;
        let info = self.cx.info(opcode);
        let is_constant = matches!(info.name, "G_CONSTANT" | "G_FCONSTANT");
        let value = if is_constant { self.sketch.original(self.cx, value) } else { value };
        let line =
            self.sketch[value].line.filter(|&line| self.sketch[line].inst.opcode == opcode)?;
        let pins = [Trait::MayLoad, Trait::MayStore, Trait::SideEffects, Trait::Convergent];
        let is_free = line == self.root || !pins.into_iter().any(|pin| info.has(pin));
        (is_free && self.sketch[line].inst.results[0] == value).then_some(line)
    }

    fn info(&self, line: LineId) -> &InstrInfo<'_> {
        self.cx.info(self.sketch[line].inst.opcode)
    }

    fn inputs<'d>(&self, line: LineId) -> Inputs<'d, ValueId> {
        self.sketch[line].inst.inputs.iter().map(datum).collect()
    }

    fn is_undefined(&self, value: ValueId) -> bool {
        self.sketch.def(value).is_some_and(|def| self.cx.name(def.opcode) == "G_IMPLICIT_DEF")
    }

    fn parts(&self, value: ValueId) -> Option<SmallVec<[ValueId; 8]>> {
        let joins = ["COPY", "G_BITCAST", "G_BUILD_VECTOR", "G_CONCAT_VECTORS", "G_MERGE_VALUES"];
        let def = self.sketch.def(value).filter(|def| joins.contains(&self.cx.name(def.opcode)))?;
        Some(def.used().collect())
    }
}

pub(crate) fn datum<'d, V: Copy>(operand: &Operand<V>) -> Option<Datum<'d, V>> {
    Some(match *operand {
        Operand::Value(value) | Operand::Constant(value, _) => Datum::Value(value),
        Operand::Int(int) => Datum::Int(int),
        Operand::Predicate(predicate) => Datum::Predicate(predicate),
        Operand::Symbol(symbol) => Datum::Symbol(symbol),
        Operand::Intrinsic(opcode) => Datum::Intrinsic(opcode),
        Operand::NoRegister => Datum::NoRegister,
        Operand::Mask(ref mask) => Datum::List(mask.iter().copied().map(Datum::Int).collect()),
        Operand::Register(_) => return None,
    })
}
