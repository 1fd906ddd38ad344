//! A host that passes the evaluator's questions on to the program, and notes them.

use std::cell::{Cell, RefCell};
use std::fmt;

use smallvec::SmallVec;
use tblgen_runtime::rules::{
    self, Blocks, Circumstances, EvalError, FlagSet, Graph, HookId, Host, Inputs, NewInstruction,
    Query,
};
use tblgen_runtime::{FeatureId, InstrInfo, OpcodeId, RegBankId, RegId, Ty};

use super::key::{Aspect, Question};
use crate::engine::matcher::is_constant;
use crate::engine::program::{Item, Program};
use crate::mir::{InstId, VReg};
use crate::target::{Subtarget, setting};

/// A case that takes more questions than this is too rare to be worth remembering.
const MAX_QUESTIONS: usize = 256;

/// The questions that have been asked, each once.
pub(super) struct Notes<'s> {
    subtarget: &'s Subtarget,
    questions: RefCell<Vec<Question<VReg>>>,
    /// Whether the evaluator has gone on to do what cannot be remembered.
    is_spoilt: Cell<bool>,
}

impl<'s> Notes<'s> {
    pub(super) fn new(subtarget: &'s Subtarget) -> Self {
        Self { subtarget, questions: RefCell::default(), is_spoilt: Cell::new(false) }
    }

    /// `query`, with its settings read through these notes.
    pub(super) fn listening_to<'q>(&'q self, mut query: Query<'q>) -> Query<'q> {
        query.circumstances = Some(self);
        query
    }

    pub(super) fn spoil(&self) -> EvalError {
        self.is_spoilt.set(true);
        EvalError::Malformed
    }

    /// The questions, and whether the notes are spoilt after the last of them.
    pub(super) fn finish(self) -> (Vec<Question<VReg>>, bool) {
        (self.questions.into_inner(), self.is_spoilt.get())
    }

    fn add(&self, question: Question<VReg>) {
        let mut questions = self.questions.borrow_mut();
        if questions.len() == MAX_QUESTIONS {
            self.spoil();
        } else if !self.is_spoilt.get() && !questions.iter().rev().any(|asked| *asked == question) {
            questions.push(question);
        }
    }
}

impl fmt::Debug for Notes<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Notes").finish_non_exhaustive()
    }
}

impl Circumstances for Notes<'_> {
    fn has(&self, feature: FeatureId) -> bool {
        self.subtarget.features.contains(feature)
    }

    fn answer(&self, question: rules::Question<'_>, default: i128) -> i128 {
        let rules::Question::Setting(name) = question else { return default };
        self.add(Question::Setting(name.into()));
        setting(&self.subtarget.settings, name).map_or(default, i128::from)
    }
}

pub(super) struct Recorder<'p, 'f> {
    pub(super) program: &'p Program<'f>,
    pub(super) notes: &'p Notes<'p>,
}

impl<'f> Recorder<'_, 'f> {
    fn ask(&self, value: VReg, aspect: Aspect) -> &Program<'f> {
        self.notes.add(Question::About(value, aspect));
        self.program
    }
}

/// A value's type and bank, and the root's results, are in the key without being asked for.
impl Host for Recorder<'_, '_> {
    type Value = VReg;

    fn type_of(&self, value: VReg) -> Option<Ty> {
        self.program.type_of(value)
    }

    fn bank_of(&self, value: VReg) -> Option<RegBankId> {
        self.program.bank_of(value)
    }

    fn root_results(&self) -> Result<Vec<VReg>, EvalError> {
        self.program.root_results()
    }

    fn leading_zeros(&self, value: VReg) -> u32 {
        self.ask(value, Aspect::LeadingZeros).leading_zeros(value)
    }

    fn sign_bits(&self, value: VReg) -> u32 {
        self.ask(value, Aspect::SignBits).sign_bits(value)
    }

    fn trailing_zeros(&self, value: VReg) -> u32 {
        self.ask(value, Aspect::TrailingZeros).trailing_zeros(value)
    }

    fn known_bits(&self, value: VReg) -> (u128, u128) {
        self.ask(value, Aspect::KnownBits).known_bits(value)
    }

    fn is_extended(&self, value: VReg, with_sign: bool) -> bool {
        self.ask(value, Aspect::Extended { with_sign }).is_extended(value, with_sign)
    }

    fn flags_of(&self, value: VReg) -> FlagSet {
        self.ask(value, Aspect::Flags).flags_of(value)
    }

    fn piece_of(&self, value: VReg) -> Option<(VReg, usize)> {
        self.ask(value, Aspect::Piece).piece_of(value)
    }

    fn constant(&self, value: VReg) -> Option<i128> {
        self.ask(value, Aspect::Constant).constant(value)
    }

    fn use_count(&self, value: VReg) -> u32 {
        self.ask(value, Aspect::UseCount).use_count(value)
    }

    fn build(&mut self, _: NewInstruction<'_, VReg>) -> Result<Vec<VReg>, EvalError> {
        Err(self.notes.spoil())
    }

    fn write(&mut self, _: RegId, _: VReg) {
        self.notes.spoil();
    }

    fn blocks(&mut self) -> Result<&mut dyn Blocks<VReg>, EvalError> {
        Err(self.notes.spoil())
    }

    fn hook<'a>(&mut self, _: HookId, _: &[Item<'a>]) -> Result<Item<'a>, EvalError> {
        Err(self.notes.spoil())
    }
}

impl Graph for Recorder<'_, '_> {
    /// With the question that asks for its inputs, unless it is the root.
    type Inst = (InstId, Option<(VReg, Aspect)>);

    fn root(&self) -> (Self::Inst, Option<VReg>) {
        let (root, result) = self.program.root();
        ((root, None), result)
    }

    fn producer(&self, value: VReg, opcode: OpcodeId) -> Option<Self::Inst> {
        let inst = self.program.producer(value, opcode);
        if inst == Some(self.program.root) && Some(value) == self.program.root().1 {
            return Some((self.program.root, None));
        }
        self.ask(value, Aspect::Producer);
        Some((inst?, Some((value, Aspect::Inputs { of_constant: is_constant(opcode) }))))
    }

    fn info(&self, (inst, _): Self::Inst) -> &InstrInfo<'_> {
        self.program.info(inst)
    }

    fn inputs<'r>(&self, (inst, question): Self::Inst) -> Inputs<'r, VReg> {
        question.map_or(self.program, |(value, aspect)| self.ask(value, aspect)).inputs(inst)
    }

    fn is_undefined(&self, value: VReg) -> bool {
        self.ask(value, Aspect::Undefined).is_undefined(value)
    }

    fn parts(&self, value: VReg) -> Option<SmallVec<[VReg; 8]>> {
        self.ask(value, Aspect::Parts).parts(value)
    }
}
