//! A wave's place in a dispatch, and what the hardware and the HSA runtime tell it of that.

use amdgpu_tables::features::Feature;
use tblgen_runtime::meaning::Bits;

use super::{Register, World, layout};
use crate::routine::{Action, Routine, Step};
use crate::value::{LaneMask, Value, all_lanes};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Launch {
    pub(crate) lane_count: u32,
    /// Both in work-items. The last work-group along an axis has what is left of the grid.
    pub(crate) grid: [u32; 3],
    pub(crate) group_size: [u32; 3],
    pub(crate) group_id: [u32; 3],
    /// Which of its work-group's waves this is.
    pub(crate) wave: u32,
}

/// Each intrinsic, after `llvm.amdgcn.`, and the name in `argumentInfo` of what it yields.
const PRELOADED: [(&str, &str); 14] = [
    ("workitem.id.x", "workItemIDX"),
    ("workitem.id.y", "workItemIDY"),
    ("workitem.id.z", "workItemIDZ"),
    ("workgroup.id.x", "workGroupIDX"),
    ("workgroup.id.y", "workGroupIDY"),
    ("workgroup.id.z", "workGroupIDZ"),
    ("kernarg.segment.ptr", "kernargSegmentPtr"),
    ("implicitarg.ptr", "implicitArgPtr"),
    ("implicit.buffer.ptr", "implicitBufferPtr"),
    ("dispatch.ptr", "dispatchPtr"),
    ("queue.ptr", "queuePtr"),
    ("dispatch.id", "dispatchID"),
    ("lds.kernel.id", "LDSKernelId"),
    ("wave.id", "waveID"),
];

/// A buffer without a base or an end, whose records are swizzled by the number of the lane.
const SCRATCH_RESOURCE: u128 = 1 << 63 | 0xffff_ffff << 64 | 1 << 119;

/// The name of the preloaded value that `intrinsic` yields.
pub(crate) fn preloaded_by(intrinsic: &str) -> Option<&'static str> {
    let name = intrinsic.strip_prefix("llvm.amdgcn.")?;
    PRELOADED.iter().find(|row| row.0 == name).map(|row| row.1)
}

impl Launch {
    pub(crate) fn single_wave(lane_count: u32) -> Self {
        Self::last_group(lane_count, [lane_count, 1, 1], [0; 3], 0)
    }

    /// A wave of the whole work-group with which a grid ends.
    pub(crate) fn last_group(
        lane_count: u32,
        group_size: [u32; 3],
        group_id: [u32; 3],
        wave: u32,
    ) -> Self {
        let grid = [0, 1, 2].map(|axis| (group_id[axis] + 1).saturating_mul(group_size[axis]));
        Self { lane_count, grid, group_size, group_id, wave }
    }

    /// The size of its own work-group.
    pub(crate) fn own_size(&self) -> [u32; 3] {
        let before = |axis: usize| self.group_id[axis] * self.group_size[axis];
        [0, 1, 2].map(|axis| self.group_size[axis].min(self.grid[axis] - before(axis)))
    }

    /// The lanes that have a work-item.
    pub(super) fn lanes(&self) -> LaneMask {
        let items: u32 = self.own_size().iter().product();
        all_lanes((items - self.wave * self.lane_count).min(self.lane_count))
    }

    /// The preloaded value called `name`, unless the function was promised not to need it.
    pub(crate) fn preloaded(&self, routine: &Routine, name: &str) -> Option<Value> {
        let facts = &routine.facts;
        let is_passed = match name {
            "workGroupIDX" | "workGroupIDY" | "workGroupIDZ" | "waveID" => {
                routine.features.contains(Feature::ArchitectedSgprs)
            }
            "implicitArgPtr" => facts.is_hsa && facts.argument("kernargSegmentPtr").is_some(),
            "LDSKernelId" => facts.kernel_id.is_some(),
            _ => false,
        };
        (is_passed || facts.argument(name).is_some()).then(|| self.value(routine, name))
    }

    fn value(&self, routine: &Routine, name: &str) -> Value {
        let [x, y, z] = self.own_size();
        let item = |below: u32, size: u32| {
            let id = |lane| Bits::new(32, (self.wave * self.lane_count + lane) / below % size);
            Value::new((0..self.lane_count).map(id).collect())
        };
        let word = |word: u32| Value::uniform(Bits::new(32, word));
        let pair = |pair: u64| Value::uniform(Bits::new(64, pair));
        match name {
            "workItemIDX" => item(1, x),
            "workItemIDY" => item(x, y),
            "workItemIDZ" => item(x * y, z),
            "workGroupIDX" => word(self.group_id[0]),
            "workGroupIDY" => word(self.group_id[1]),
            "workGroupIDZ" => word(self.group_id[2]),
            "waveID" => word(self.wave),
            "kernargSegmentPtr" => pair(layout::KERNEL_ARGUMENTS),
            "implicitArgPtr" => pair(implicit_arguments(routine)),
            "dispatchPtr" => pair(layout::DISPATCH_PACKET),
            "queuePtr" => pair(layout::QUEUE),
            // The rest only identify something, so any value that no other has will do.
            "implicitBufferPtr" => pair(layout::RUNTIME.start),
            "dispatchID" => pair(0x1_0000_0007),
            _ => word(routine.facts.kernel_id.unwrap_or(5)),
        }
    }

    pub(super) fn prepare(&self, routine: &Routine, world: &mut World) {
        // A function written by hand may use the fixed registers for inputs of its own.
        let is_asked_for = |name| {
            let asks = |step: &Step| matches!(step.action, Action::Preloaded(own) if own == name);
            routine.steps().any(asks) || routine.facts.lists_argument(name)
        };
        for (_, name) in PRELOADED.into_iter().filter(|row| is_asked_for(row.1)) {
            if let Some((register, mask)) = routine.facts.argument(name) {
                self.pass(world, &register, mask, &self.value(routine, name));
            }
        }
        if routine.features.contains(Feature::ArchitectedSgprs) {
            for (register, mask, name) in [
                ("ttmp9", u32::MAX, "workGroupIDX"),
                ("ttmp7", 0xffff, "workGroupIDY"),
                ("ttmp7", 0xffff << 16, "workGroupIDZ"),
                ("ttmp8", 0x1f << 25, "waveID"),
            ] {
                self.pass(world, register, Some(mask), &self.value(routine, name));
            }
        }
        let resource = routine.facts.info::<String>("scratchRSrcReg");
        let resource = resource.as_deref().unwrap_or("private_rsrc_reg").trim_start_matches('$');
        self.pass(world, resource, None, &Value::uniform(Bits::new(128, SCRATCH_RESOURCE)));
        self.describe(world, implicit_arguments(routine));
    }

    /// Puts `value` in the bits of `register` that `mask` picks. The other bits are arbitrary.
    fn pass(&self, world: &mut World, register: &str, mask: Option<u32>, value: &Value) {
        let Ok(register) = Register::new(register) else { return };
        let mask = mask.filter(|&mask| mask != 0).unwrap_or(u32::MAX);
        for (position, name) in (0..).zip(register.words()) {
            let old = world.registers.remove(name).unwrap_or(vec![world.noise(name) as u32]);
            let word = |lane: usize| {
                let new = value.lane(lane as u32).low().unbounded_shr(32 * position) as u32;
                old[lane % old.len()] & !mask | new << mask.trailing_zeros() & mask
            };
            let words = (0..value.bits.len().max(old.len())).map(word).collect();
            world.registers.insert(name.clone(), words);
        }
    }

    /// Fills in the dispatch packet, the queue, and code object version 5's implicit arguments.
    fn describe(&self, world: &mut World, implicit: u64) {
        for (axis, (size, grid)) in (0..).zip(self.group_size.into_iter().zip(self.grid)) {
            let half = (size as u16).to_le_bytes();
            world.set_global(layout::DISPATCH_PACKET + 4 + 2 * axis, &half);
            world.set_global(layout::DISPATCH_PACKET + 12 + 4 * axis, &grid.to_le_bytes());
            world.set_global(implicit + 4 * axis, &(grid / size).to_le_bytes());
            world.set_global(implicit + 12 + 2 * axis, &half);
            world.set_global(implicit + 18 + 2 * axis, &((grid % size) as u16).to_le_bytes());
            // The grid has no offset.
            world.set_global(implicit + 40 + 8 * axis, &[0; 8]);
        }
        // Code that keeps private arrays in LDS reads this reserved field along with the size in z.
        world.set_global(layout::DISPATCH_PACKET + 10, &[0; 2]);
        let axes = 1 + self.grid.iter().rposition(|&items| items > 1).unwrap_or(0) as u16;
        world.set_global(layout::DISPATCH_PACKET + 2, &axes.to_le_bytes());
        world.set_global(implicit + 64, &axes.to_le_bytes());
        world.set_global(layout::DISPATCH_PACKET + 40, &layout::KERNEL_ARGUMENTS.to_le_bytes());
        for (aperture, in_queue, in_arguments) in
            [(layout::SHARED_APERTURE, 64, 196), (layout::PRIVATE_APERTURE, 68, 192)]
        {
            world.set_global(layout::QUEUE + in_queue, &aperture.to_le_bytes()[4..]);
            world.set_global(implicit + in_arguments, &aperture.to_le_bytes()[4..]);
        }
        world.set_global(implicit + 200, &layout::QUEUE.to_le_bytes());
    }
}

/// A kernel's follow its own arguments.
fn implicit_arguments(routine: &Routine) -> u64 {
    if routine.facts.argument("implicitArgPtr").is_some() {
        return layout::IMPLICIT_ARGUMENTS;
    }
    let size: u32 = routine.facts.info("explicitKernArgSize").unwrap_or(0);
    layout::KERNEL_ARGUMENTS + u64::from(size).next_multiple_of(8)
}
