//! A kernel's arguments, checked against its signature and laid out as the HSA ABI says.

use std::str::FromStr;

use tblgen_runtime::rules::float_bits;

use crate::ir::Parameter;
use crate::machine::layout;

/// The alignment of local memory for a parameter that states none: that of the widest access.
const LOCAL_ALIGN: u64 = 16;
/// The most bytes that the arguments of one kernel may take.
const MAX_BYTES: u64 = 1 << 16;

/// What a kernel is given for one parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument {
    /// The bytes of an integer, lowest first.
    Integer(Vec<u8>),
    /// Those of a float.
    Float(Vec<u8>),
    /// Those of anything that is passed by value, such as a vector or a structure.
    Bytes(Vec<u8>),
    /// The address of the dispatch's buffer that has this position.
    Buffer(usize),
    /// The address of this many bytes of LDS, which each work-group has for itself.
    Local(u32),
    /// A null pointer to global memory.
    Null,
}

impl FromStr for Argument {
    type Err = String;

    /// Reads those that need no file: `i32:7`, `f16:1.5`, `local:256` and `null`.
    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, value) = text.split_once(':').unwrap_or((text, ""));
        let unfit = || format!("`{value}` is not a value of {kind}");
        let bits: u32 = kind.get(1..).and_then(|bits| bits.parse().ok()).unwrap_or(0);
        let bytes = |number: i128| number.to_le_bytes()[..bits as usize / 8].to_vec();
        match kind {
            "null" if value.is_empty() => Ok(Self::Null),
            "local" => value
                .parse()
                .map(Self::Local)
                .map_err(|_| format!("`{value}` is not a number of bytes")),
            "i8" | "i16" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64" => {
                let (number, is_bits) = match value.strip_prefix("0x") {
                    Some(digits) => (u64::from_str_radix(digits, 16).map(i128::from), true),
                    None => (value.parse(), false),
                };
                let least = if kind.starts_with('i') && !is_bits { -1 << (bits - 1) } else { 0 };
                let number = number.ok().filter(|n| (least..least + (1 << bits)).contains(n));
                Ok(Self::Integer(bytes(number.ok_or_else(unfit)?)))
            }
            "f16" | "f32" | "f64" => {
                let spelled = value.replace("nan", "NaN");
                Ok(Self::Float(bytes(float_bits(bits, &spelled).ok_or_else(unfit)?.into())))
            }
            _ => Err(format!(
                "`{kind}` is no kind of argument: those are i8 to i64, u8 to u64, f16, f32, f64, \
                 buffer, local, bytes and null"
            )),
        }
    }
}

impl Argument {
    fn size(&self) -> u64 {
        match self {
            Self::Integer(bytes) | Self::Float(bytes) | Self::Bytes(bytes) => bytes.len() as u64,
            Self::Buffer(_) | Self::Null => 8,
            Self::Local(_) => 4,
        }
    }

    fn kind(&self) -> String {
        match self {
            Self::Integer(_) => format!("i{0} or u{0}", 8 * self.size()),
            Self::Float(_) => format!("f{}", 8 * self.size()),
            Self::Bytes(_) => format!("{} bytes", self.size()),
            Self::Buffer(_) | Self::Null => "a buffer".to_owned(),
            Self::Local(_) => "local memory".to_owned(),
        }
    }

    /// One of the kind that `parameter` takes.
    fn like(parameter: &Parameter<'_>) -> Self {
        let zeros = vec![0; parameter.size.min(MAX_BYTES) as usize];
        match (parameter.ty, parameter.space) {
            ("ptr", 0 | 1 | 4) => Self::Null,
            ("ptr", 3) => Self::Local(0),
            ("half" | "float" | "double", _) => Self::Float(zeros),
            ("i1" | "i8" | "i16" | "i32" | "i64", _) => Self::Integer(zeros),
            _ => Self::Bytes(zeros),
        }
    }
}

pub(super) fn check(parameters: &[Parameter<'_>], arguments: &[Argument]) -> Result<(), String> {
    let kinds: Vec<_> = parameters.iter().map(|each| Argument::like(each).kind()).collect();
    if parameters.len() != arguments.len() {
        let (count, given) = (parameters.len(), arguments.len());
        return Err(match count {
            0 => format!("it takes no arguments, and is given {given}"),
            1 => format!("it takes 1 argument ({}), and is given {given}", kinds[0]),
            _ => format!("it takes {count} arguments ({}), and is given {given}", kinds.join(", ")),
        });
    }
    let mut wrong = Vec::new();
    for (number, ((parameter, kind), argument)) in
        (1..).zip(parameters.iter().zip(kinds).zip(arguments))
    {
        let is_raw = matches!(argument, Argument::Bytes(_)) && parameter.ty != "ptr";
        if argument.kind() != kind && !(is_raw && argument.size() == parameter.size) {
            wrong.push(format!("argument {number} must be {kind}, not {}", argument.kind()));
        }
    }
    if wrong.is_empty() { Ok(()) } else { Err(wrong.join("; ")) }
}

pub(super) fn buffer_address(position: usize) -> u64 {
    layout::BUFFERS + layout::BUFFER_BYTES * position as u64
}

/// The bytes that the kernel reads its arguments from. Local memory is added to `lds_size`. Without
/// parameters, each argument is aligned to its size.
pub(super) fn lay_out(
    parameters: &[Parameter<'_>],
    arguments: &[Argument],
    lds_size: &mut u64,
) -> Result<Vec<u8>, String> {
    let mut segment = Vec::new();
    for (position, argument) in arguments.iter().enumerate() {
        let parameter = parameters.get(position);
        let align = parameter.map_or(argument.size().next_power_of_two(), |own| own.align);
        let start = (segment.len() as u64).next_multiple_of(align);
        if start + argument.size() > MAX_BYTES {
            return Err(format!("its arguments take more than {MAX_BYTES} bytes"));
        }
        segment.resize(start as usize, 0);
        match argument {
            Argument::Integer(bytes) | Argument::Float(bytes) | Argument::Bytes(bytes) => {
                segment.extend(bytes)
            }
            Argument::Buffer(position) => segment.extend(buffer_address(*position).to_le_bytes()),
            Argument::Null => segment.extend([0; 8]),
            Argument::Local(size) => {
                let align = parameter.and_then(|own| own.pointee_align).unwrap_or(LOCAL_ALIGN);
                let address = lds_size.next_multiple_of(align);
                *lds_size = address + u64::from(*size);
                segment.extend((address as u32).to_le_bytes());
            }
        }
    }
    Ok(segment)
}
