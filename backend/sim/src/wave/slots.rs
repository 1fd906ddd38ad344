//! Reads and writes registers.

use std::rc::Rc;

use tblgen_runtime::meaning::Bits;

use super::{Shown, Source, Wave};
use crate::machine::Register;
use crate::routine::{Slot, Step};
use crate::value::{LaneMask, Value, all_lanes};

impl Wave<'_> {
    pub(super) fn read(&mut self, step: &Step, slot: &Slot) -> Rc<Value> {
        match slot {
            &Slot::Virtual(vreg, _) => self.whole(vreg),
            &Slot::Part(vreg, span) => Rc::new(self.whole(vreg).part(span)),
            Slot::Constant(bits) => Rc::new(Value::uniform(bits.clone())),
            Slot::Physical(register) => Rc::new(self.read_physical(step, register)),
        }
    }

    fn whole(&mut self, vreg: usize) -> Rc<Value> {
        let width = self.routine.types[vreg].map_or(1, |ty| ty.size());
        self.vregs[vreg].clone().unwrap_or_else(|| Rc::new(self.unset(width)))
    }

    fn unset(&mut self, width: u32) -> Value {
        self.settled(Value::uniform(Bits::undefined(width)))
    }

    pub(super) fn read_physical(&mut self, step: &Step, register: &Register) -> Value {
        if register.is_scc() && self.routine.is_selected {
            // A copy makes 0 or 1 of it, in a register of either size.
            return Value::uniform(Bits::new(64, self.scc));
        }
        if register.is_blank(self.world, &self.registers) {
            let (name, per_lane) = (&*register.name, register.is_per_lane());
            let source = |lane| Source::Register { name, lane: per_lane.then_some(lane) };
            let drawn: Option<Vec<_>> = (0..if per_lane { self.routine.lane_count() } else { 1 })
                .map(|lane| self.study.input(step, source(lane), register.width()))
                .collect();
            drawn.inspect(|lanes| register.initialize(self.world, lanes));
        }
        self.registers.read(self.world, register, self.active)
    }

    /// Of a register that has one value for the wave, all lanes are written.
    pub(super) fn write(&mut self, slot: &Slot, value: impl Into<Rc<Value>>, lanes: LaneMask) {
        let value = value.into();
        match slot {
            &Slot::Virtual(vreg, width) => self.write_virtual(vreg, width, value, lanes),
            &Slot::Part(vreg, span) => {
                let whole = Rc::unwrap_or_clone(self.whole(vreg)).with_part(span, &value);
                self.write_virtual(vreg, whole.lane(0).width(), Rc::new(whole), lanes);
            }
            Slot::Physical(register) => self.write_physical(register, value, lanes),
            Slot::Constant(_) => unreachable!("a result is a register"),
        }
    }

    fn write_virtual(&mut self, vreg: usize, width: u32, value: Rc<Value>, lanes: LaneMask) {
        let (count, value) = (self.routine.lane_count(), self.fitted(value, width));
        let old = match self.vregs[vreg].take() {
            _ if lanes == all_lanes(count) || !self.routine.is_per_lane[vreg] => None,
            // Generic code makes no promise about the other lanes, and a shared value is quicker.
            None if value.bits.len() == 1 && !self.routine.is_selected => None,
            None => Some(Rc::new(self.unset(width))),
            old => old,
        };
        self.vregs[vreg] = Some(match old {
            Some(old) => Rc::new(Rc::unwrap_or_clone(value).over(&old, lanes, count)),
            None => value,
        });
    }

    pub(super) fn write_physical(
        &mut self,
        register: &Register,
        mut value: Rc<Value>,
        lanes: LaneMask,
    ) {
        let is_selected = self.routine.is_selected;
        if is_selected && register.is_scc() {
            // A copy compares the whole register with zero.
            self.scc = value.lane(0).low() != 0;
            return;
        }
        if is_selected {
            value = self.fitted(value, register.width());
        }
        if register.is_exec() {
            let exec = register.exec_with(self.active, value.lane(0).low() as LaneMask);
            self.active = exec & all_lanes(self.routine.lane_count());
            return;
        }
        let written = (!is_selected || register.is_per_lane()).then_some(lanes);
        self.registers.write(self.world, register, &value, written);
        self.outcome.shown.push(Shown { name: register.name.clone(), lanes, value });
    }

    /// `value` at this size, and settled.
    pub(super) fn fitted(&mut self, value: Rc<Value>, width: u32) -> Rc<Value> {
        let is_settled = !self.study.is_replay() || value.bits.iter().all(Bits::is_defined);
        if value.lane(0).width() == width && is_settled {
            return value;
        }
        Rc::new(self.settled(Rc::unwrap_or_clone(value).resized(width)))
    }

    /// In a replay, `value` with arbitrary bits for its undefined ones.
    fn settled(&mut self, mut value: Value) -> Value {
        if self.study.is_replay() {
            for bits in value.bits.iter_mut().filter(|bits| !bits.is_defined()) {
                let mut garbage = vec![0; bits.width().div_ceil(8) as usize];
                self.garbage.fill(&mut garbage);
                let noise = Bits::from_le_bytes(&garbage).value() & bits.undefined_bits();
                *bits = Bits::new(bits.width(), bits.value() ^ noise);
            }
        }
        value
    }
}
