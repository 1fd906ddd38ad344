//! The primitives on memory, state and lanes, as terms. There is one lane, and one memory for each
//! size of pointer.

use tblgen_runtime::Ty;
use tblgen_runtime::meaning::Primitive as P;

use super::meaning::Symbolic;
use super::path::{Flow, Path, Stop};
use super::primitives::Arguments;
use super::term::{Op, Term};
use super::wiring::{Domain, Fill, Store};

/// The most bytes that are copied or filled.
const MAX_BLOCK: u32 = 256;

/// The function that gives the byte which an address holds at first.
pub(super) const MEMORY: &str = "memory";

impl Path<'_, '_> {
    /// Unless `value` is defined where `test` holds, the behaviour is not.
    fn needs_defined(&mut self, test: Term, value: Symbolic) {
        let is_defined = self.terms.equals(value.marks, 0);
        let need = self.terms.implies(test, is_defined);
        self.run.needs.push(need);
    }

    /// The condition of an access, and the address of each of its bytes.
    fn access(
        &mut self,
        test: Option<Symbolic>,
        address: Symbolic,
        bytes: u32,
    ) -> (Term, Vec<Symbolic>) {
        let always = self.terms.truth(true);
        test.inspect(|&test| self.needs_defined(always, test));
        let test = test.map_or(always, |test| test.bits);
        self.needs_defined(test, address);
        self.run.addresses.push(address);
        let byte = |offset: u32| {
            let offset = self.terms.int(address.ty.size(), offset.into());
            Symbolic { bits: self.terms.add(address.bits, offset), ..address }
        };
        (test, (0..bytes).map(byte).collect())
    }

    fn load_byte(&mut self, address: Symbolic) -> Symbolic {
        let initial = self.terms.make(Op::Call(MEMORY.into()), 8, &[address.bits]);
        let mut byte = self.defined(Ty::scalar(8), initial);
        for store in self.run.effects.stores.clone() {
            if store.address.ty.size() == address.ty.size() {
                let is_there = self.terms.equal(store.address.bits, address.bits);
                let test = self.terms.and(store.test.bits, is_there);
                byte = self.moved(byte.ty, &[store.byte, byte], |t, x| t.ite(test, x[0], x[1]));
            }
        }
        byte
    }

    fn store_bytes(&mut self, (test, addresses): (Term, Vec<Symbolic>), bytes: Vec<Symbolic>) {
        let test = self.defined(Ty::scalar(1), test);
        let stores = addresses.into_iter().zip(bytes);
        self.run.effects.stores.extend(stores.map(|(address, byte)| Store { test, address, byte }));
    }

    /// The primitives that ask something of the machine.
    pub(super) fn asking(&mut self, primitive: P, args: &Arguments<'_>) -> Option<Symbolic> {
        Some(match (primitive, &args.values[..]) {
            (P::Load | P::LoadIf, [test @ .., address]) => {
                let (ty, test) = (args.ty?, test.first().copied());
                let (test, addresses) = self.access(test, *address, ty.size().div_ceil(8));
                let bytes: Vec<_> = addresses.into_iter().map(|at| self.load_byte(at)).collect();
                let loaded = self.moved(ty, &bytes, |terms, bytes| {
                    let all = terms.concat(bytes);
                    terms.extract(all, 0, ty.size())
                });
                let garbage = self.undefined(ty.size());
                self.moved(ty, &[loaded, garbage], |terms, x| terms.ite(test, x[0], x[1]))
            }
            (P::ReadState, []) => {
                Symbolic { ty: args.ty?, ..self.state(args.text, args.ty?.size()) }
            }
            // What other lanes hold is the same only for the same terms, not for equal values.
            (P::LaneId | P::LaneCount | P::Ballot | P::ReadLane, values) => {
                let ty =
                    args.ty.unwrap_or(Ty::scalar(if primitive == P::Ballot { 64 } else { 32 }));
                let kind = self.terms.int(u32::BITS, primitive as i128);
                let key: Vec<_> = values.iter().map(|value| value.bits).chain([kind]).collect();
                let known =
                    self.run.across_lanes.iter().find(|each| each.0 == key).map(|each| each.1);
                let bits = known.unwrap_or_else(|| self.variable(ty.size()));
                self.run.across_lanes.push((key, bits));
                self.defined(ty, bits)
            }
            _ => return None,
        })
    }

    /// The primitives that yield nothing.
    pub(super) fn acting(&mut self, primitive: P, args: &Arguments<'_>) -> Flow<()> {
        match (primitive, &args.values[..]) {
            (P::Store | P::StoreIf, [test @ .., value, address]) => {
                let count = value.ty.size().div_ceil(8);
                let whole = self.resized(value, count * 8, Fill::Zeros);
                let bytes = (0..count).map(|n| self.slice(Ty::scalar(8), whole, n * 8)).collect();
                let access = self.access(test.first().copied(), *address, count);
                self.store_bytes(access, bytes);
            }
            (P::CopyMemory | P::FillMemory, &[to, from, size]) => {
                let count = self.terms.value(size.bits).and_then(|size| u32::try_from(size).ok());
                let long = || Stop::Unknown("it copies or fills any number of bytes".to_owned());
                let count = count.filter(|&count| count <= MAX_BLOCK).ok_or_else(long)?;
                let access = self.access(None, to, count);
                let bytes = if primitive == P::FillMemory {
                    vec![self.resized(&from, 8, Fill::Zeros); count as usize]
                } else {
                    self.access(None, from, count)
                        .1
                        .into_iter()
                        .map(|at| self.load_byte(at))
                        .collect()
                };
                self.store_bytes(access, bytes);
            }
            (P::WriteState, &[value]) => {
                self.run.effects.states.push((args.text.to_owned(), value))
            }
            (P::Assume, &[test]) => {
                let holds = self.terms.and_not(test.bits, test.marks);
                self.run.needs.push(holds);
            }
            _ => return Err(Stop::Unknown(format!("`{}` is not modelled", primitive.name()))),
        }
        Ok(())
    }
}
