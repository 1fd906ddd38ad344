//! One instruction for each way to give an opcode types from the universe.

use std::fmt::{self, Display, Formatter};

use amdgpu_tables::instructions::{Opcode, TYPE_UNIVERSE};
use tblgen_runtime::rules::{Access, Query};
use tblgen_runtime::{FeatureSet, OperandInfo, OperandKind, Trait, Ty};

const S1: Ty = Ty::scalar(1);
const S32: Ty = Ty::scalar(32);
const S64: Ty = Ty::scalar(64);

/// The settings that a probe turns off if it is not in the default floating-point mode.
const MODE_KEYS: [&str; 5] = [
    "fp32-input-denormals",
    "fp32-output-denormals",
    "fp64-fp16-input-denormals",
    "fp64-fp16-output-denormals",
    "ieee",
];

/// An instruction whose inputs nothing is known about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Probe {
    /// Its opcode.
    pub opcode: Opcode,
    /// Its types, by type index.
    pub types: Vec<Ty>,
    /// Its memory access.
    pub access: Option<Access<'static>>,
    /// The value of each immediate that it has.
    immediate: i64,
    /// Whether its function keeps denormals and is in IEEE mode.
    default_mode: bool,
}

/// The probes of `opcode`: none if legality does not depend on its types, or LLVM does not ask.
pub fn probes(opcode: Opcode) -> Vec<Probe> {
    let name = opcode.info().name;
    let plain = type_lists(opcode).into_iter().map(|types| Probe {
        opcode,
        types,
        access: None,
        immediate: 0,
        default_mode: true,
    });
    let variants = |probe: Probe| match name {
        "G_LOAD" | "G_STORE" | "G_ZEXTLOAD" | "G_SEXTLOAD" => {
            let with = |access| Probe { access: Some(access), ..probe.clone() };
            accesses(name, probe.types[0]).into_iter().map(with).collect()
        }
        _ if name.starts_with("G_ATOMIC") => {
            let align = probe.types[0].size().next_power_of_two().max(8);
            let access = Access::new(probe.types[0], align.into()).atomic(true);
            vec![Probe { access: Some(access), ..probe }]
        }
        "G_EXTRACT" | "G_INSERT" => {
            let room = probe.types[0].size().abs_diff(probe.types[1].size());
            let offsets = [0, 8, 32].into_iter().filter(|&offset| offset <= room);
            offsets.map(|offset| Probe { immediate: offset.into(), ..probe.clone() }).collect()
        }
        "G_SEXT_INREG" | "G_IS_FPCLASS" => vec![Probe { immediate: 3, ..probe }],
        _ if ["G_FMAD", "G_FMIN", "G_FMAX"].iter().any(|start| name.starts_with(start)) => {
            vec![probe.clone(), Probe { default_mode: false, ..probe }]
        }
        _ => vec![probe],
    };
    plain.flat_map(variants).collect()
}

fn accesses(name: &str, value: Ty) -> Vec<Access<'static>> {
    let narrower = [1, 8, 16, 24, 32, 64].map(Ty::scalar).into_iter().filter(|ty| {
        value.is_scalar()
            && ty.size() < value.size()
            && [16, 32, 48, 64, 128].contains(&value.size())
    });
    let bytes = Ty::vector(value.element_count(), Ty::scalar(8));
    let bytes = (value.is_vector() && is_integer(value) && value.element_count() <= 4)
        .then_some(bytes)
        .filter(|bytes| bytes.size() < value.size());
    let whole = matches!(name, "G_LOAD" | "G_STORE").then_some(value);
    let mut all = Vec::new();
    for ty in whole.into_iter().chain(narrower).chain(bytes) {
        let natural = u64::from(ty.size().next_power_of_two().max(8));
        // Below a dword's alignment, a long access is only more of the same pieces.
        let least = if ty.size() > 256 { 32 } else { 8 };
        let aligns =
            [8, 16, 32, 64, 128].into_iter().filter(|align| (least..natural).contains(align));
        all.extend(aligns.chain([natural, natural * 4]).map(|align| Access::new(ty, align)));
        if ty.size().is_power_of_two() && (8..=128).contains(&ty.size()) {
            all.push(Access::new(ty, natural).atomic(true));
        }
    }
    all
}

fn is_integer(ty: Ty) -> bool {
    ty.address_space().is_none()
}

fn is_address(ty: Ty) -> bool {
    !is_integer(ty)
}

fn is_float(ty: Ty) -> bool {
    is_integer(ty) && [16, 32, 64].contains(&ty.element().size())
}

fn any(_: Ty) -> bool {
    true
}

fn those(test: fn(Ty) -> bool) -> impl Iterator<Item = Ty> + Clone {
    TYPE_UNIVERSE.iter().copied().filter(move |&ty| test(ty))
}

/// `ty`'s shape, with elements like `element`.
fn like(ty: Ty, element: Ty) -> Ty {
    Ty::vector(ty.element_count(), element)
}

fn singles(test: fn(Ty) -> bool) -> Vec<Vec<Ty>> {
    those(test).map(|ty| vec![ty]).collect()
}

fn pairs(a: fn(Ty) -> bool, b: fn(Ty) -> bool, fit: impl Fn(Ty, Ty) -> bool) -> Vec<Vec<Ty>> {
    let all = those(a).flat_map(|a| those(b).map(move |b| vec![a, b]));
    all.filter(|pair| fit(pair[0], pair[1])).collect()
}

/// Each type that passes `test`, with each of the types that `others` makes from it.
fn beside(test: fn(Ty) -> bool, others: impl Fn(Ty) -> Vec<Ty>) -> Vec<Vec<Ty>> {
    let mut all: Vec<_> =
        those(test).flat_map(|a| others(a).into_iter().map(move |b| vec![a, b])).collect();
    all.sort();
    all.dedup();
    all
}

fn swapped(mut lists: Vec<Vec<Ty>>) -> Vec<Vec<Ty>> {
    lists.iter_mut().for_each(|list| list.swap(0, 1));
    lists
}

/// The types that LLVM's verifier allows `opcode` and that it has a meaning for.
fn type_lists(opcode: Opcode) -> Vec<Vec<Ty>> {
    let info = opcode.info();
    let name = info.name.trim_start_matches("G_").trim_start_matches("STRICT_");
    let same_count = |a: Ty, b: Ty| a.element_count() == b.element_count();
    let grows = |to: Ty, from: Ty| same_count(to, from) && to.size() > from.size();
    let divides = |whole: Ty, piece: Ty| {
        whole.size().is_multiple_of(piece.size())
            && (2..=64).contains(&(whole.size() / piece.size()))
    };
    let amounts = |ty| [Ty::scalar(16), S32, S64, ty].map(|element| like(ty, element)).into();
    let truths = |ty: Ty| if ty.is_vector() { vec![like(ty, S1)] } else { vec![S1, S32] };
    let with_index =
        |lists: Vec<Vec<Ty>>| lists.into_iter().map(|list| [list, vec![S32]].concat()).collect();
    let is_word = |ty: Ty| ty.size() <= 128 && ty.size().is_power_of_two() && ty.size() >= 8;
    let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let ends = |ends: &[&str]| ends.iter().any(|end| name.ends_with(end));
    match name {
        _ if !info.has(Trait::Generic) => Vec::new(),
        _ if info.has(Trait::Intrinsic) => lane_operation(name),
        "IMPLICIT_DEF" | "FREEZE" | "PHI" | "CONSTANT_FOLD_BARRIER" => singles(any),
        "CONSTANT" => singles(|ty| !ty.is_vector()),
        "FCONSTANT" => singles(|ty| is_float(ty) && ty.is_scalar()),
        "STACKSAVE" | "STACKRESTORE" => singles(Ty::is_pointer),
        _ if starts(&["GET_", "SET_"]) || ends(&["COUNTER"]) => singles(Ty::is_scalar),
        "BRCOND" => singles(Ty::is_scalar),
        "SEXT_INREG" => singles(|ty| is_integer(ty) && ty.element().size() > 3),
        "BSWAP" => singles(|ty| is_integer(ty) && ty.element().size() % 16 == 0),
        "ANYEXT" | "ZEXT" | "SEXT" => pairs(is_integer, is_integer, grows),
        "TRUNC" => swapped(pairs(is_integer, is_integer, grows)),
        "FPEXT" => pairs(is_float, is_float, grows),
        "FPTRUNC" | "INTRINSIC_FPTRUNC_ROUND" => swapped(pairs(is_float, is_float, grows)),
        "BITCAST" => pairs(any, any, |a, b| {
            a != b && a.size() == b.size() && a.is_pointer() == b.is_pointer()
        }),
        "MERGE_VALUES" => pairs(|ty| !ty.is_vector(), Ty::is_scalar, divides),
        "UNMERGE_VALUES" => swapped(pairs(any, any, |whole, piece| {
            divides(whole, piece) && (piece.is_scalar() || piece.element() == whole.element())
        })),
        "BUILD_VECTOR" => beside(Ty::is_vector, |ty| vec![ty.element()]),
        "BUILD_VECTOR_TRUNC" => beside(
            |ty| ty.is_vector() && is_integer(ty) && ty.element().size() < 32,
            |_| vec![S32, S64],
        ),
        "CONCAT_VECTORS" => pairs(Ty::is_vector, Ty::is_vector, |whole, piece| {
            divides(whole, piece) && whole.element() == piece.element()
        }),
        "SHUFFLE_VECTOR" => pairs(Ty::is_vector, Ty::is_vector, |a, b| a.element() == b.element()),
        "EXTRACT" | "INSERT" => {
            let lists = pairs(any, any, |whole, piece| {
                let is_apt =
                    piece.element() == whole.element() || [16, 32, 64].contains(&piece.size());
                whole.size() > piece.size() && is_apt
            });
            if name == "INSERT" { lists } else { swapped(lists) }
        }
        "INSERT_VECTOR_ELT" => with_index(beside(Ty::is_vector, |ty| vec![ty.element()])),
        "EXTRACT_VECTOR_ELT" => with_index(swapped(beside(Ty::is_vector, |ty| vec![ty.element()]))),
        "SELECT" => beside(any, |ty| vec![S1, like(ty, S1), like(ty, S32)]),
        "ICMP" => swapped(beside(any, truths)),
        "FCMP" | "IS_FPCLASS" => swapped(beside(is_float, truths)),
        "SCMP" | "UCMP" => swapped(beside(is_integer, |ty| vec![like(ty, S32)])),
        "PTR_ADD" | "PTRMASK" => beside(is_address, |ty| {
            // An offset must have the size of its address space's index.
            let index = match ty.address_space() {
                Some(7 | 9) => 32,
                Some(8) => 48,
                _ => ty.element().size(),
            };
            let others = if name == "PTRMASK" { vec![S32, S64] } else { Vec::new() };
            others.into_iter().chain([Ty::scalar(index)]).map(|each| like(ty, each)).collect()
        }),
        "INTTOPTR" => pairs(is_address, is_integer, same_count),
        "PTRTOINT" => pairs(is_integer, is_address, same_count),
        "ADDRSPACE_CAST" => pairs(is_address, is_address, |a, b| a != b && same_count(a, b)),
        "LOAD" | "STORE" | "ZEXTLOAD" | "SEXTLOAD" => {
            pairs(any, Ty::is_pointer, |_, address| address.size() <= 64)
        }
        "ATOMIC_CMPXCHG_WITH_SUCCESS" => {
            let lists = pairs(|ty| !ty.is_vector(), Ty::is_pointer, |ty, _| is_word(ty));
            lists.into_iter().map(|list| vec![list[0], S1, list[1]]).collect()
        }
        _ if starts(&["ATOMICRMW_F"]) => pairs(is_float, Ty::is_pointer, |ty, _| is_word(ty)),
        "ATOMICRMW_XCHG" | "ATOMIC_CMPXCHG" => pairs(any, Ty::is_pointer, |ty, _| is_word(ty)),
        _ if starts(&["ATOMIC"]) => pairs(Ty::is_scalar, Ty::is_pointer, |ty, _| is_word(ty)),
        "SITOFP" | "UITOFP" => pairs(is_float, is_integer, same_count),
        _ if starts(&["FPTO"]) || ends(&["LROUND", "LRINT"]) => {
            pairs(is_integer, is_float, same_count)
        }
        "FCOPYSIGN" => pairs(is_float, is_float, same_count),
        "FPOWI" => beside(is_float, |_| vec![S32]),
        "FLDEXP" | "FFREXP" => beside(is_float, amounts),
        "SBFX" | "UBFX" => beside(Ty::is_scalar, amounts),
        _ if starts(&["CTLZ", "CTTZ", "CTPOP"]) => swapped(beside(is_integer, amounts)),
        _ if starts(&["ROT", "FSH"]) || ends(&["SHL", "SHR", "SHLSAT"]) => {
            beside(is_integer, amounts)
        }
        _ if starts(&["TRUNC_"]) => swapped(pairs(is_integer, is_integer, grows)),
        _ if starts(&["VECREDUCE_SEQ"]) => those(|ty| is_float(ty) && ty.is_vector())
            .map(|ty| vec![ty.element(), ty.element(), ty])
            .collect(),
        _ if starts(&["VECREDUCE"]) => {
            let elements = if starts(&["VECREDUCE_F"]) { is_float } else { is_integer };
            swapped(pairs(elements, elements, |a, b| a.is_vector() && a.element() == b))
        }
        _ if !info.has(Trait::Elementwise) || starts(&["AMDGPU_"]) => Vec::new(),
        _ if starts(&["F", "INTRINSIC_"]) => singles(is_float),
        _ if ends(&["ADDO", "SUBO", "MULO", "ADDE", "SUBE"]) => {
            beside(is_integer, |ty| vec![like(ty, S1)])
        }
        _ => singles(is_integer),
    }
}

/// The intrinsics that move a value of any type between lanes.
fn lane_operation(name: &str) -> Vec<Vec<Ty>> {
    let movers = ["readfirstlane", "readlane", "writelane", "set.inactive"];
    match name.strip_prefix("llvm.amdgcn.") {
        Some(name) if movers.contains(&name) => beside(any, |_| vec![S32]),
        _ => Vec::new(),
    }
}

impl Probe {
    pub(super) fn is_intrinsic(&self) -> bool {
        self.opcode.info().has(Trait::Intrinsic)
    }

    pub(super) fn with_query<T>(
        &self,
        features: &FeatureSet,
        ask: impl FnOnce(&Query<'_>) -> T,
    ) -> T {
        let uses = self.opcode.info().uses.iter();
        let immediate =
            |input: &OperandInfo| (input.kind == OperandKind::Immediate).then_some(self.immediate);
        let immediates: Vec<_> = uses.map(immediate).collect();
        let settings = MODE_KEYS.map(|key| (format!("mode.{key}"), self.default_mode.into()));
        let query = Query::new(self.opcode.id(), &self.types, features).memory(self.access);
        ask(&query.immediates(&immediates).settings(&settings))
    }

    /// A MIR function of this one instruction, called `f`.
    pub(super) fn function(&self) -> String {
        self.between(
            |n, ty| format!("%{n}:_({ty}) = IMPLICIT_DEF"),
            |n, _| format!("S_NOP 0, implicit %{n}"),
        )
    }

    /// The same with inputs and results in memory. Unlike a register, that holds any type.
    pub(super) fn function_on_memory(&self) -> String {
        let load =
            |n, ty| format!("%{n}:_({ty}) = G_LOAD %p :: (load ({ty}), align 16, addrspace 1)");
        let store = |n, ty| format!("G_STORE %{n}, %p :: (store ({ty}), align 16, addrspace 1)");
        self.between(load, store).replace("bb.0:\n", "bb.0:\n    %p:_(p1) = IMPLICIT_DEF\n")
    }

    fn between(&self, make: impl Fn(usize, Ty) -> String, keep: fn(usize, Ty) -> String) -> String {
        let mut text = "---\nname: f\ntracksRegLiveness: true\n".to_owned();
        if !self.default_mode {
            let keys = MODE_KEYS.map(|key| format!("{key}: false")).join(", ");
            text += &format!("machineFunctionInfo:\n  mode: {{ {keys} }}\n");
        }
        text += "body: |\n  bb.0:\n";
        let (inputs, results, instruction) = self.parts();
        for (n, ty) in inputs.iter().enumerate() {
            text += &format!("    {}\n", make(n, *ty));
        }
        let uses: String =
            (inputs.len()..).zip(results).map(|(n, ty)| format!("    {}\n", keep(n, ty))).collect();
        let (before, after) = match self.opcode {
            Opcode::G_PHI => ("  bb.1:\n", ""),
            Opcode::G_BRCOND => ("", "  bb.1:\n"),
            _ => ("", ""),
        };
        text + &format!("{before}    {instruction}\n{after}{uses}    S_ENDPGM 0\n")
    }

    /// The types of the registers that it reads and that it defines, and its text.
    fn parts(&self) -> (Vec<Ty>, Vec<Ty>, String) {
        let info = self.opcode.info();
        let ty = |operand: &OperandInfo| self.types[usize::from(operand.type_index().unwrap_or(0))];
        let count = |operand: &OperandInfo| match (operand.variadic, &self.types[..]) {
            (true, &[whole, _]) if self.opcode == Opcode::G_BUILD_VECTOR_TRUNC => {
                whole.element_count().into()
            }
            (true, &[a, b]) => (a.size().max(b.size()) / a.size().min(b.size())) as usize,
            _ => 1,
        };
        let (mut inputs, mut operands) = (Vec::new(), Vec::new());
        for operand in info.uses.iter().flat_map(|each| std::iter::repeat_n(each, count(each))) {
            let text = match operand.kind {
                OperandKind::Immediate => self.immediate.to_string(),
                OperandKind::Constant => format!("i{} 0", self.types[0].size()),
                OperandKind::FloatConstant => ["half 0xH3C00", "float 1.0", "double 1.0"]
                    [self.types[0].size() as usize / 32]
                    .to_owned(),
                OperandKind::Predicate if self.opcode == Opcode::G_ICMP => {
                    "intpred(ult)".to_owned()
                }
                OperandKind::Predicate => "floatpred(olt)".to_owned(),
                OperandKind::Mask => {
                    let entry = |n: u16| (n * 3 % (self.types[1].element_count() * 2)).to_string();
                    let entries: Vec<_> = (0..self.types[0].element_count()).map(entry).collect();
                    format!("shufflemask({})", entries.join(", "))
                }
                OperandKind::Unknown if self.opcode == Opcode::G_BRCOND => "%bb.1".to_owned(),
                _ => {
                    inputs.push(ty(operand));
                    let block = if self.opcode == Opcode::G_PHI { ", %bb.0" } else { "" };
                    format!("%{}{block}", inputs.len() - 1)
                }
            };
            operands.push(text);
        }
        let types: Vec<_> =
            info.defs.iter().flat_map(|def| std::iter::repeat_n(ty(def), count(def))).collect();
        let results: Vec<_> =
            (inputs.len()..).zip(&types).map(|(n, ty)| format!("%{n}:_({ty})")).collect();
        let mut text = results.join(", ") + if results.is_empty() { "" } else { " = " };
        text += &match self.is_intrinsic() {
            true => format!("G_INTRINSIC_CONVERGENT intrinsic(@{}), ", info.name),
            false => format!("{} ", info.name),
        };
        (inputs, types, text + &operands.join(", ") + &self.memory_operand())
    }

    fn memory_operand(&self) -> String {
        let (Some(access), Some(address)) = (self.access, self.types.last()) else {
            return String::new();
        };
        let info = self.opcode.info();
        let load = if info.has(Trait::MayLoad) { "load " } else { "" };
        let store = if info.has(Trait::MayStore) { "store " } else { "" };
        let order = if access.atomic { "monotonic " } else { "" };
        let (ty, align, space) =
            (access.ty, access.align / 8, address.address_space().unwrap_or(0));
        format!(" :: ({load}{store}{order}({ty}), align {align}, addrspace {space})")
    }
}

impl Display for Probe {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {:?}{}", self.opcode.info().name, self.types, self.memory_operand())?;
        if self.immediate != 0 {
            write!(out, " with {}", self.immediate)?;
        }
        out.write_str(if self.default_mode { "" } else { " without denormals or IEEE mode" })
    }
}
