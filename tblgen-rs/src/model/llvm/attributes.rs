//! What the properties of an intrinsic promise.

use tblgen_lang::{Diagnostic, Record, Value};
use tblgen_runtime::llvm::{Access, Attribute, Memory, ValueAttribute};

use crate::model::ids::{items, listed, number};

const OF_FUNCTIONS: &[(&str, Attribute<'_>)] = &[
    ("IntrNoReturn", Attribute::NoReturn),
    ("IntrNoCallback", Attribute::NoCallback),
    ("IntrNoSync", Attribute::NoSync),
    ("IntrNoFree", Attribute::NoFree),
    ("IntrWillReturn", Attribute::WillReturn),
    ("IntrCold", Attribute::Cold),
    ("IntrNoDuplicate", Attribute::NoDuplicate),
    ("IntrNoMerge", Attribute::NoMerge),
    ("IntrConvergent", Attribute::Convergent),
    ("IntrSpeculatable", Attribute::Speculatable),
    ("IntrStrictFP", Attribute::StrictFP),
    ("Commutative", Attribute::Commutative),
    ("IntrHasSideEffects", Attribute::SideEffects),
];

const OF_VALUES: &[(&str, ValueAttribute<'_>)] = &[
    ("NoCapture", ValueAttribute::NoCapture),
    ("NoAlias", ValueAttribute::NoAlias),
    ("NoUndef", ValueAttribute::NoUndef),
    ("NonNull", ValueAttribute::NonNull),
    ("Returned", ValueAttribute::Returned),
    ("ReadOnly", ValueAttribute::ReadOnly),
    ("WriteOnly", ValueAttribute::WriteOnly),
    ("ReadNone", ValueAttribute::ReadNone),
    ("ImmArg", ValueAttribute::ImmArg),
];

/// What each property leaves possible: reading and writing, and in the memory of arguments, in
/// inaccessible memory and in the rest.
const OF_MEMORY: &[(&str, [bool; 5])] = &[
    ("IntrNoMem", [false; 5]),
    ("IntrReadMem", [true, false, true, true, true]),
    ("IntrWriteMem", [false, true, true, true, true]),
    ("IntrArgMemOnly", [true, true, true, false, false]),
    ("IntrInaccessibleMemOnly", [true, true, false, true, false]),
    ("IntrInaccessibleMemOrArgMemOnly", [true, true, true, true, false]),
];

/// The lists are sorted.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Attributes<'r> {
    pub(crate) memory: Memory,
    pub(crate) function: Vec<Attribute<'r>>,
    pub(crate) result: Vec<ValueAttribute<'r>>,
    pub(crate) params: Vec<(u32, ValueAttribute<'r>)>,
}

/// `defaults` are the properties that an intrinsic has unless it opts out.
pub(super) fn read<'r>(
    record: Record<'r>,
    defaults: &[Record<'r>],
) -> Result<Attributes<'r>, Diagnostic> {
    let opts_in = record.get("DisableDefaultAttributes").and_then(Value::as_bool) == Some(false);
    let defaults = defaults.iter().copied().filter(|_| opts_in);
    let (mut function, mut result, mut params) = (Vec::new(), Vec::new(), Vec::new());
    let mut throws = false;
    for property in listed(record, "IntrProperties").chain(defaults) {
        let name = property.name();
        if property.get("ArgNo").is_some() {
            let attribute = of_value(property)?;
            let count = items(record, "ParamTypes").count();
            match number(property, "ArgNo", 0, u32::MAX)?.checked_sub(1) {
                None => result.push(attribute),
                Some(position) if (position as usize) < count => params.push((position, attribute)),
                Some(position) => {
                    let message = format!("`{}` has no parameter {position}", record.name());
                    return Err(record.field_error("IntrProperties", message));
                }
            }
        } else if name == "Throws" {
            throws = true;
        } else if !OF_MEMORY.iter().any(|row| row.0 == name) {
            let known = OF_FUNCTIONS.iter().find(|row| row.0 == name);
            function.push(known.map_or(Attribute::Other(name), |row| row.1));
        }
    }
    function.extend((!throws).then_some(Attribute::NoUnwind));
    if function.contains(&Attribute::NoReturn) {
        function.retain(|&attribute| attribute != Attribute::WillReturn);
    }
    // Only a use of memory keeps the optimizer from deleting a call, so side effects pose as one.
    let memory = match declared_memory(record) {
        none if none == everywhere(Access::None) && function.contains(&Attribute::SideEffects) => {
            everywhere(Access::ReadWrite)
        }
        memory => memory,
    };
    Ok(Attributes { memory, function: tidy(function), result: tidy(result), params: tidy(params) })
}

/// What the properties about memory leave an intrinsic free to do.
pub(super) fn declared_memory(record: Record<'_>) -> Memory {
    let has = |name| listed(record, "IntrProperties").any(|property| property.name() == name);
    let limits = || OF_MEMORY.iter().filter(|row| has(row.0));
    let [reads, writes, places @ ..] = [0, 1, 2, 3, 4].map(|at| limits().all(|row| row.1[at]));
    let [arguments, inaccessible, other] = places.map(|at| match (at && reads, at && writes) {
        (false, false) => Access::None,
        (true, false) => Access::Read,
        (false, true) => Access::Write,
        (true, true) => Access::ReadWrite,
    });
    Memory::new(arguments, inaccessible, other)
}

fn everywhere(access: Access) -> Memory {
    Memory::new(access, access, access)
}

fn of_value(property: Record<'_>) -> Result<ValueAttribute<'_>, Diagnostic> {
    let int = |field| number(property, field, i64::MIN, i64::MAX);
    Ok(if let Some(row) = OF_VALUES.iter().find(|row| property.is_a(row.0)) {
        row.1
    } else if property.is_a("Align") {
        ValueAttribute::Align(int("Align")?)
    } else if property.is_a("Dereferenceable") {
        ValueAttribute::Dereferenceable(int("Bytes")?)
    } else if property.is_a("Range") {
        ValueAttribute::Range(int("Lower")?, int("Upper")?)
    } else {
        ValueAttribute::Other(property.superclasses().next_back().unwrap_or(property).name())
    })
}

fn tidy<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort();
    list.dedup();
    list
}
