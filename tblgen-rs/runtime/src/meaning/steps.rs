//! Checks the types of a primitive's arguments and adds it to a program.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::float::Format;
use super::primitive::Yield;
use super::program::{Operation, Step, Value};
use super::{Bits, Param, Primitive, Rounding};
use crate::Ty;
use crate::rules::{Datum, float_bits};

/// The most bits that a primitive yields.
const MAX_WIDTH: u32 = 1 << 24;

/// What is wrong, as the rest of a sentence that starts with a primitive's name.
type Checked<T> = Result<T, String>;

#[derive(Default)]
pub(super) struct Steps(pub(super) Vec<Step>);

impl Steps {
    pub(super) fn push(&mut self, step: Step, ty: Ty) -> Value {
        self.0.push(step);
        Value { step: self.0.len() - 1, ty }
    }

    /// Whether a step yields `value`, which otherwise only carries a type.
    pub(super) fn holds(&self, value: Value) -> bool {
        value.step < self.0.len()
    }

    pub(super) fn element(&mut self, vector: Value, index: u16) -> Value {
        let ty = vector.ty.element();
        self.regroup(Primitive::Extract, ty, vec![vector], ty.size().saturating_mul(index.into()))
    }

    pub(super) fn vector(&mut self, elements: Vec<Value>, ty: Ty) -> Value {
        self.regroup(Primitive::Concat, ty, elements, 0)
    }

    fn regroup(&mut self, primitive: Primitive, ty: Ty, args: Vec<Value>, number: u32) -> Value {
        let (width, rounding, text) = (ty.size(), Rounding::Even, String::new());
        self.push(Step::Apply(Operation { primitive, width, args, number, rounding, text }), ty)
    }

    pub(super) fn apply(
        &mut self,
        primitive: Primitive,
        args: &[Datum<'_, Value>],
    ) -> Checked<Option<Value>> {
        let params = primitive.params().iter().copied();
        let shared = params.clone().zip(args).find_map(|pair| match pair {
            (Param::Operand | Param::Float, Datum::Value(value)) => Some(value.ty),
            _ => None,
        });
        let (mut ty, mut values, mut int) = (shared, vec![], 0);
        let (mut rounding, mut text) = (Rounding::Even, String::new());
        for (param, arg) in params.zip(args) {
            match (param, arg) {
                (Param::Type, &Datum::Type(given)) => ty = Some(given),
                (Param::Integer, &Datum::Int(given)) => int = given,
                (Param::Text, &Datum::Text(given)) => text = given.into(),
                (Param::Mode, &Datum::Text(name)) => {
                    rounding = Rounding::named(name).ok_or(format!("has no mode \"{name}\""))?;
                }
                (Param::Pieces, _) => {
                    for piece in args.iter().flat_map(Datum::items) {
                        values.push(self.value(Param::Value, piece, None)?);
                    }
                    let sizes = values.iter().map(|piece| piece.ty.size());
                    ty = Some(Ty::scalar(sizes.fold(0, u32::saturating_add)));
                }
                _ => values.push(self.value(param, arg, shared)?),
            }
        }
        let ty = match primitive.yields() {
            Yield::Nothing => Ty::scalar(0),
            Yield::Scalar(size) => Ty::scalar(size),
            Yield::Alike => (ty.filter(|ty| (1..=MAX_WIDTH).contains(&ty.size())))
                .ok_or(format!("yields from 1 to {MAX_WIDTH} bits"))?,
        };
        let width = ty.size();
        match (primitive, &values[..]) {
            (Primitive::Constant, _) => return Ok(Some(self.constant(ty, int))),
            (
                Primitive::Cast
                | Primitive::ZeroExtend
                | Primitive::SignExtend
                | Primitive::Extract
                | Primitive::Concat,
                &[same],
            ) if same.ty.size() == width && int == 0 => return Ok(Some(Value { ty, ..same })),
            (Primitive::Cast, [from]) => return Err(format!("cannot make {ty} of {}", from.ty)),
            (Primitive::Extract, [from])
                if !(0..=i128::from(from.ty.size()) - i128::from(width)).contains(&int) =>
            {
                return Err(format!("finds no {ty} at bit {int} of {}", from.ty));
            }
            (Primitive::Convert | Primitive::FromInt, _) => expect_float(ty)?,
            _ => {}
        }
        let number = u32::try_from(int).map_err(|_| format!("cannot take {int}"))?;
        let operation = Operation { primitive, width, args: values, number, rounding, text };
        let result = self.push(Step::Apply(operation), ty);
        Ok(primitive.has_result().then_some(result))
    }

    fn constant(&mut self, ty: Ty, int: i128) -> Value {
        self.push(Step::Constant(Bits::signed(ty.size(), int)), ty)
    }

    /// The value that `arg` stands for. `shared` is the type of the primitive's operands.
    fn value(
        &mut self,
        param: Param,
        arg: &Datum<'_, Value>,
        shared: Option<Ty>,
    ) -> Checked<Value> {
        let value = match (param, arg, shared) {
            (_, &Datum::Value(value), _) if self.holds(value) => value,
            (Param::Amount, &Datum::Int(int), _) => self.constant(Ty::scalar(128), int),
            (Param::Operand, &Datum::Int(int), Some(ty)) => self.constant(ty, int),
            (Param::Operand | Param::Float, &Datum::Text(text), Some(ty)) => {
                expect_float(ty)?;
                let bits = float_bits(ty.size(), text).ok_or(format!("cannot read \"{text}\""))?;
                self.constant(ty, bits.into())
            }
            _ => return Err("is given what is not an input or computed from them".into()),
        };
        let ty = value.ty;
        match (param, shared) {
            (Param::Operand | Param::Float, Some(other)) if other.size() != ty.size() => {
                Err(format!("is given both {other} and {ty}"))
            }
            (Param::Float, _) => expect_float(ty).map(|()| value),
            (Param::Bit, _) if ty.size() != 1 => Err(format!("tests one bit, not {ty}")),
            (Param::Address, _) if !ty.is_pointer() => Err(format!("needs a pointer, not {ty}")),
            _ => Ok(value),
        }
    }
}

fn expect_float(ty: Ty) -> Checked<()> {
    match Format::of(ty.size()) {
        Some(_) if !ty.is_vector() => Ok(()),
        _ => Err(format!("needs a float of 16, 32 or 64 bits, not {ty}")),
    }
}
