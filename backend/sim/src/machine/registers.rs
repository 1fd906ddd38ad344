//! Physical registers, as runs of 32-bit words that are known by name.

use rustc_hash::FxHashMap;
use tblgen_runtime::meaning::Bits;

use super::{World, layout};
use crate::refusal::Refusal;
use crate::value::{LaneMask, Value};

#[derive(Clone, Debug)]
pub(crate) struct Register {
    pub(crate) name: String,
    /// Lowest first.
    words: Vec<String>,
    /// Where it starts in its word, if it is only half of one.
    half: Option<u32>,
}

impl Register {
    pub(crate) fn new(name: &str) -> Result<Self, Refusal> {
        let halves = [("_lo16", 0), ("_hi16", 16)];
        let half = halves.iter().find_map(|&(end, at)| Some((name.strip_suffix(end)?, Some(at))));
        let (whole, half) = half.unwrap_or((name, None));
        let is_numbered = ["vgpr", "agpr", "sgpr", "ttmp"].iter().any(|file| {
            whole.strip_prefix(file).is_some_and(|rest| rest.starts_with(char::is_numeric))
        });
        let words = match whole {
            _ if is_numbered => whole.split('_').map(str::to_owned).collect(),
            "vcc" | "exec" | "src_shared_base" | "src_private_base" | "sgpr_null64" => {
                vec![format!("{whole}_lo"), format!("{whole}_hi")]
            }
            "sgpr_null" | "null" => vec!["sgpr_null64_lo".to_owned()],
            "private_rsrc_reg" => (0..4).map(|word| format!("{whole}{word}")).collect(),
            "vcc_lo" | "vcc_hi" | "exec_lo" | "exec_hi" | "m0" | "scc" | "sp_reg" | "fp_reg" => {
                vec![whole.to_owned()]
            }
            _ => return Err(Refusal::unmodelled(format_args!("the register `${name}`"))),
        };
        Ok(Self { name: format!("${name}"), words, half })
    }

    pub(crate) fn width(&self) -> u32 {
        if self.half.is_some() { 16 } else { 32 * self.words.len() as u32 }
    }

    pub(super) fn words(&self) -> &[String] {
        &self.words
    }

    /// Whether each lane has its own.
    pub(crate) fn is_per_lane(&self) -> bool {
        self.name.starts_with("$vgpr") || self.name.starts_with("$agpr")
    }

    pub(crate) fn is_writable(&self) -> bool {
        fixed_word(&self.words[0], 0).is_none()
    }

    pub(crate) fn is_exec(&self) -> bool {
        self.words[0].starts_with("exec")
    }

    pub(crate) fn is_scc(&self) -> bool {
        self.words[0] == "scc"
    }

    /// What EXEC becomes from `old` if this part of it is given `value`.
    pub(crate) fn exec_with(&self, old: LaneMask, value: LaneMask) -> LaneMask {
        let low = LaneMask::from(u32::MAX);
        match self.name.as_str() {
            "$exec_lo" => old & !low | value & low,
            "$exec_hi" => old & low | value << 32,
            _ => value,
        }
    }

    /// Whether nothing has said what it starts with.
    pub(crate) fn is_blank(&self, world: &World, registers: &Registers) -> bool {
        let is_set = |word| world.registers.contains_key(word) || registers.0.contains_key(word);
        self.is_writable() && self.half.is_none() && !self.words.iter().all(is_set)
    }

    /// Makes it start with `lanes`, in the words that have no value yet.
    pub(crate) fn initialize(&self, world: &mut World, lanes: &[Bits]) {
        for (position, name) in (0..).zip(&self.words) {
            let word = |bits: &Bits| bits.extract(32 * position, 32).low() as u32;
            world.registers.entry(name.clone()).or_insert_with(|| lanes.iter().map(word).collect());
        }
    }
}

/// The words that only reflect the machine.
fn fixed_word(name: &str, active: LaneMask) -> Option<u32> {
    let (pair, half) = name.rsplit_once('_')?;
    let value = match pair {
        "exec" => active,
        "src_shared_base" => layout::SHARED_APERTURE,
        "src_private_base" => layout::PRIVATE_APERTURE,
        "sgpr_null64" => 0,
        _ => return None,
    };
    Some(if half == "hi" { value >> 32 } else { value } as u32)
}

/// The words that a run has written.
#[derive(Default)]
pub(crate) struct Registers(FxHashMap<String, Value>);

impl Registers {
    fn word(&self, world: &World, name: &str, active: LaneMask) -> Value {
        if let Some(written) = self.0.get(name) {
            return written.clone();
        }
        let other = [fixed_word(name, active).unwrap_or_else(|| world.noise(name) as u32)];
        let words = world.registers.get(name).map_or(&other[..], Vec::as_slice);
        Value::new(words.iter().map(|&word| Bits::new(32, word)).collect())
    }

    pub(crate) fn read(&self, world: &World, register: &Register, active: LaneMask) -> Value {
        let words: Vec<_> = register.words.iter().map(|w| self.word(world, w, active)).collect();
        let count = words.iter().map(|word| word.bits.len()).max().unwrap_or(1) as u32;
        let lane = |lane| {
            let whole = Bits::concat(words.iter().map(|word| word.lane(lane)));
            register.half.map(|at| whole.extract(at, 16)).unwrap_or(whole)
        };
        Value::new((0..count).map(lane).collect())
    }

    /// Writes the lanes of `active`, or else the one value that the wave has. Generic MIR may copy a
    /// divergent value to any register, so there even an SGPR keeps each lane's.
    pub(crate) fn write(
        &mut self,
        world: &World,
        to: &Register,
        value: &Value,
        active: Option<LaneMask>,
    ) {
        let value = value.clone().resized(to.width());
        let (active, count) = active.map_or((1, 1), |active| (active, world.launch.lane_count));
        for (position, name) in (0..).zip(&to.words) {
            let old = self.word(world, name, active);
            let lane = |lane| match (to.half, value.lane(lane), old.lane(lane)) {
                (None, new, _) => new.extract(32 * position, 32),
                (Some(0), new, old) => Bits::concat([new, &old.extract(16, 16)]),
                (Some(_), new, old) => Bits::concat([&old.extract(0, 16), new]),
            };
            let new = Value::new((0..count).map(lane).collect());
            self.0.insert(name.clone(), new.over(&old, active, count));
        }
    }
}
