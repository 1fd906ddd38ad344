//! What a function's YAML and IR say about how it is run.

use std::collections::BTreeMap;
use std::str::FromStr;

pub(crate) struct Facts {
    /// Its IR attributes, and the YAML around its body by path.
    envelope: BTreeMap<String, String>,
    pub(crate) is_hsa: bool,
    /// The only size that its work-groups may have.
    pub(crate) group_size: Option<[u32; 3]>,
    /// The number by which a kernel's callees find their LDS.
    pub(crate) kernel_id: Option<u32>,
    /// Whether it is neither a kernel nor a shader.
    is_ordinary: bool,
    pub(crate) is_kernel: bool,
}

/// Where an ordinary function has the arguments that it does not list.
const FIXED_ARGUMENTS: [(&str, &str, Option<u32>); 11] = [
    ("dispatchPtr", "sgpr4_sgpr5", None),
    ("queuePtr", "sgpr6_sgpr7", None),
    ("implicitArgPtr", "sgpr8_sgpr9", None),
    ("dispatchID", "sgpr10_sgpr11", None),
    ("workGroupIDX", "sgpr12", None),
    ("workGroupIDY", "sgpr13", None),
    ("workGroupIDZ", "sgpr14", None),
    ("LDSKernelId", "sgpr15", None),
    ("workItemIDX", "vgpr31", Some(0x3ff)),
    ("workItemIDY", "vgpr31", Some(0x3ff << 10)),
    ("workItemIDZ", "vgpr31", Some(0x3ff << 20)),
];

/// The bits of MODE, from bit 4 up.
const MODE_BITS: [&str; 6] = [
    "fp32-input-denormals",
    "fp32-output-denormals",
    "fp64-fp16-input-denormals",
    "fp64-fp16-output-denormals",
    "dx10-clamp",
    "ieee",
];

impl Facts {
    pub(crate) fn new(name: &str, envelope: BTreeMap<String, String>, ir: &str) -> Self {
        let triple = ir.lines().find(|line| line.trim_start().starts_with("target triple"));
        let definition = crate::ir::definition(ir, name).map(|found| found.0);
        let attached = |kind| metadata(ir, definition?, kind);
        let is_entry =
            envelope.get("machineFunctionInfo.isEntryFunction").is_some_and(|v| v == "true");
        let head = definition.and_then(|line| line.split('@').next()).unwrap_or("");
        Self {
            is_ordinary: !is_entry && !head.contains(" amdgpu_"),
            is_kernel: match definition {
                Some(_) => head.contains(" amdgpu_kernel ") || head.contains(" spir_kernel "),
                None => is_entry,
            },
            kernel_id: attached("!llvm.amdgcn.lds.kernel.id").and_then(|ids| ids.first().copied()),
            envelope,
            is_hsa: triple.is_none_or(|line| line.contains("amdhsa")),
            group_size: attached("!reqd_work_group_size").and_then(|sizes| sizes.try_into().ok()),
        }
    }

    pub(crate) fn get<T: FromStr>(&self, path: &str) -> Option<T> {
        self.envelope.get(path)?.parse().ok()
    }

    /// A key of `machineFunctionInfo`.
    pub(crate) fn info<T: FromStr>(&self, key: &str) -> Option<T> {
        self.get(&format!("machineFunctionInfo.{key}"))
    }

    /// The high half of the addresses that 32-bit pointers into constant memory stand for.
    pub(crate) fn high_bits(&self) -> u32 {
        let keys = ["machineFunctionInfo.highBitsOf32BitAddress", "amdgpu-32bit-address-high-bits"];
        let number = |text: &String| match text.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => text.parse().ok(),
        };
        keys.iter().find_map(|&key| self.envelope.get(key)).and_then(number).unwrap_or(0)
    }

    pub(crate) fn lists_argument(&self, name: &str) -> bool {
        self.info::<String>(&format!("argumentInfo.{name}.reg")).is_some()
    }

    /// The register that holds the preloaded argument `name`, and which of its bits do.
    pub(crate) fn argument(&self, name: &str) -> Option<(String, Option<u32>)> {
        let Some(register) = self.info::<String>(&format!("argumentInfo.{name}.reg")) else {
            let fixed = FIXED_ARGUMENTS.iter().find(|row| self.is_ordinary && row.0 == name);
            return fixed.map(|&(_, register, mask)| (register.to_owned(), mask));
        };
        let mask = self.info(&format!("argumentInfo.{name}.mask"));
        Some((register.trim_start_matches('$').to_owned(), mask))
    }

    /// The MODE register as it starts: rounding to nearest even. Where the function leaves denormals
    /// to its caller, `noise` decides.
    pub(crate) fn mode(&self, noise: u64) -> u32 {
        let bit = |key| u32::from(self.info(&format!("mode.{key}")).unwrap_or(true));
        let stated: u32 = (4..).zip(MODE_BITS).map(|(position, key)| bit(key) << position).sum();
        let general = self.envelope.get("denormal-fp-math");
        let single = self.envelope.get("denormal-fp-math-f32").or(general);
        let flushed = |mode: Option<&String>, position: u32| {
            let is_dynamic = mode.is_some_and(|mode| mode.split(',').all(|half| half == "dynamic"));
            if is_dynamic && noise >> position & 1 == 1 { 0b11 << position } else { 0 }
        };
        stated & !flushed(single, 4) & !flushed(general, 6)
    }

    /// The fewest and the most work-items in one of its work-groups.
    pub(crate) fn flat_group_sizes(&self) -> (u32, u32) {
        let stated = self.get::<String>("amdgpu-flat-work-group-size").and_then(|text| {
            let (least, most) = text.split_once(',')?;
            Some((least.trim().parse().ok()?, most.trim().parse().ok()?))
        });
        stated
            .filter(|&(least, most)| 0 < least && least <= most && most <= 1024)
            .unwrap_or((1, 1024))
    }
}

/// The integers of the node that `line` attaches as `kind`.
pub(super) fn metadata(ir: &str, line: &str, kind: &str) -> Option<Vec<u32>> {
    let node = line.split_once(kind)?.1.split([' ', ',']).find(|word| !word.is_empty())?;
    let start = format!("{node} = !{{");
    let items = ir.lines().find_map(|line| line.trim().strip_prefix(&start))?.strip_suffix('}')?;
    items.split(',').map(|item| item.split_whitespace().last()?.parse().ok()).collect()
}
