//! Runs a straight line of primitives in every lane.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{slice, vec};

use super::machine::{Bare, garbage};
use super::primitive::Domain;
use super::{Bits, Fault, Machine, Primitive, Rounding, effects, float, integer};
use crate::Ty;

/// What a step yields, seen as some type of its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Value {
    pub(super) step: usize,
    pub(super) ty: Ty,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// The input of this width. Inputs come first, in order.
    Input(u32),
    Constant(Bits),
    Apply(Operation),
}

/// A primitive, with those of its arguments that are not values in fields of their own.
#[derive(Clone, Debug)]
pub(super) struct Operation {
    pub(super) primitive: Primitive,
    /// That of its result.
    pub(super) width: u32,
    pub(super) args: Vec<Value>,
    pub(super) number: u32,
    pub(super) rounding: Rounding,
    pub(super) text: String,
}

/// What one instruction computes.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) results: Vec<Value>,
}

impl Program {
    /// Whether it uses an approximation, which another correct program may round differently.
    pub fn is_approximate(&self) -> bool {
        self.operations().any(|(_, each)| each.primitive.domain() == Domain::Approximations)
    }

    /// Whether its results depend only on one lane's inputs and the floating-point mode, and it
    /// changes nothing. Its behaviour may still be undefined for some inputs.
    pub fn is_pure(&self) -> bool {
        self.operations().all(|(_, each)| match each.primitive.domain() {
            Domain::Lanes | Domain::Effects => each.primitive == Primitive::Assume,
            _ => each.primitive != Primitive::LaneCount,
        })
    }

    /// The size of the floats that it reads from value number `input`, if it reads any.
    pub fn float_width(&self, input: usize) -> Option<u32> {
        let source = |mut step: usize| loop {
            match &self.steps[step] {
                Step::Apply(part) if part.primitive == Primitive::Extract => {
                    step = part.args[0].step;
                }
                _ => return step,
            }
        };
        let on_floats = self.operations().map(|(_, each)| each).filter(|each| {
            matches!(each.primitive.domain(), Domain::Floats | Domain::Approximations)
                && each.primitive != Primitive::FromInt
        });
        let mut floats = on_floats.flat_map(|each| match each.primitive {
            Primitive::Scale | Primitive::ScaledFma => &each.args[..each.args.len() - 1],
            _ => &each.args[..],
        });
        floats.find(|float| source(float.step) == input).map(|float| float.ty.size())
    }

    /// Its results on a [`Machine`] that has only the defaults.
    pub fn evaluate(&self, inputs: &[Bits]) -> Result<Vec<Bits>, Fault<'_>> {
        let inputs: Vec<_> = inputs.iter().map(slice::from_ref).collect();
        Ok(self.run(&mut Bare, &inputs)?.into_iter().flatten().collect())
    }

    /// Runs the active lanes, lowest first. Between the primitives that look across lanes, each
    /// finishes before the next starts.
    ///
    /// Each input and each result has an item for every lane, or one item that they all share. The
    /// results of inactive lanes mean nothing.
    pub fn run(
        &self,
        machine: &mut dyn Machine,
        inputs: &[&[Bits]],
    ) -> Result<Vec<Vec<Bits>>, Fault<'_>> {
        let mut wave = Wave::new(self, machine, inputs)?;
        let reads_idle_lanes = self.operations().any(|op| op.1.primitive == Primitive::ReadLane);
        let mut varies: Vec<_> = wave.values.iter().map(|lanes| lanes.len() > 1).collect();
        let mut waiting = Vec::new();
        for (step, operation) in self.operations() {
            let domain = operation.primitive.domain();
            if domain == Domain::Lanes {
                wave.each_lane(&waiting, reads_idle_lanes)?;
                waiting.clear();
            }
            varies[step] = match operation.primitive {
                Primitive::Ballot => false,
                Primitive::ReadLane => varies[operation.args[1].step],
                _ => domain == Domain::Effects || operation.args.iter().any(|arg| varies[arg.step]),
            };
            if varies[step] {
                wave.values[step].to_mut().reserve_exact(wave.lanes as usize);
                waiting.push((step, operation));
            } else {
                let shared = wave.apply(operation, 0)?;
                wave.values[step].to_mut().push(shared);
            }
        }
        wave.each_lane(&waiting, reads_idle_lanes)?;
        Ok(self.results.iter().map(|result| wave.values[result.step].to_vec()).collect())
    }

    fn operations(&self) -> impl Iterator<Item = (usize, &Operation)> {
        self.steps.iter().enumerate().filter_map(|(at, step)| match step {
            Step::Apply(operation) => Some((at, operation)),
            _ => None,
        })
    }
}

/// A run in progress.
struct Wave<'w> {
    machine: &'w mut dyn Machine,
    lanes: u32,
    active: u64,
    /// For each step, what it has yielded in each lane so far, or in all of them.
    values: Vec<Cow<'w, [Bits]>>,
}

impl<'w> Wave<'w> {
    fn new(
        program: &'w Program,
        machine: &'w mut dyn Machine,
        inputs: &[&'w [Bits]],
    ) -> Result<Self, Fault<'static>> {
        const MISFIT: Fault = Fault::Unsupported("inputs that do not fit the instruction");
        let (lanes, active) = (machine.lane_count(), machine.active_lanes());
        if !(1..=64).contains(&lanes) {
            return Err(Fault::Unsupported("this number of lanes"));
        }
        let mut inputs = inputs.iter();
        let values = program.steps.iter().map(|step| match step {
            Step::Input(width) => (inputs.next())
                .filter(|input| input.len() == 1 || input.len() == lanes as usize)
                .filter(|input| input.iter().all(|bits| bits.width() == *width))
                .map(|&input| Cow::Borrowed(input)),
            Step::Constant(bits) => Some(Cow::Borrowed(slice::from_ref(bits))),
            Step::Apply(_) => Some(Cow::Owned(vec![])),
        });
        let values = values.collect::<Option<_>>().filter(|_| inputs.len() == 0).ok_or(MISFIT)?;
        Ok(Self { machine, lanes, active, values })
    }

    fn is_active(&self, lane: u32) -> bool {
        self.active >> lane & 1 == 1
    }

    fn each_lane<'p>(
        &mut self,
        operations: &[(usize, &'p Operation)],
        idle_too: bool,
    ) -> Result<(), Fault<'p>> {
        for lane in 0..self.lanes {
            for &(step, operation) in operations {
                let runs = self.is_active(lane)
                    || idle_too
                        && (operation.primitive.domain() != Domain::Effects
                            || operation.primitive == Primitive::LaneId);
                let result = match runs {
                    true => self.apply(operation, lane)?,
                    false => Bits::undefined(operation.width),
                };
                self.values[step].to_mut().push(result);
            }
        }
        Ok(())
    }

    fn apply<'p>(&mut self, operation: &'p Operation, lane: u32) -> Result<Bits, Fault<'p>> {
        let values = &self.values;
        let at = |value: Value, lane: u32| match &*values[value.step] {
            [shared] => shared,
            lanes => &lanes[lane as usize],
        };
        let args: &[&Bits] = match operation.args[..] {
            [a] => &[at(a, lane)],
            [a, b] => &[at(a, lane), at(b, lane)],
            [a, b, c] => &[at(a, lane), at(b, lane), at(c, lane)],
            _ => &operation.args.iter().map(|&arg| at(arg, lane)).collect::<Vec<_>>(),
        };
        Ok(match operation.primitive.domain() {
            Domain::Bits => integer::apply(operation, args, self.machine),
            Domain::Floats | Domain::Approximations => float::apply(operation, args, self.machine),
            Domain::Effects => effects::apply(operation, args, lane, self.machine)?,
            Domain::Lanes if operation.primitive == Primitive::Ballot => {
                let off = Bits::new(1, false);
                let vote =
                    |lane| if self.is_active(lane) { at(operation.args[0], lane) } else { &off };
                Bits::concat((0..self.lanes).map(vote)).zext(operation.width)
            }
            Domain::Lanes => match u32::try_from(args[1].value()) {
                Ok(other) if other < self.lanes => {
                    at(operation.args[0], other).clone().defined_if(args[1].is_defined())
                }
                _ => garbage(self.machine, operation.width),
            },
        })
    }
}
