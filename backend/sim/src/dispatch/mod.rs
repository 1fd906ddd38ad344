//! Runs a kernel over a grid: one work-group after another, and the waves of each in turns.

mod arguments;
mod group;

use std::cell::RefCell;

use amdgpu_backend::view::Function;
use amdgpu_backend::{Module, Options};
use amdgpu_tables::features::SUBTARGETS;
use tblgen_runtime::FeatureSet;
use tblgen_runtime::meaning::Meanings;

pub use self::arguments::Argument;
use crate::ir::{self, Variable};
use crate::machine::{Device, Launch, Region, layout};
use crate::routine::{Facts, Routine};

/// The most LDS that a work-group may have, in bytes. As in llc, a feature's name may give the size.
fn max_lds(features: &FeatureSet) -> u64 {
    let names = features.iter().map(|feature| SUBTARGETS.feature(feature).name);
    let size = |name: &str| name.strip_prefix("addressablelocalmemorysize")?.parse().ok();
    names.filter_map(size).max().unwrap_or(1 << 16)
}

/// Global memory that a kernel is given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buffer {
    /// What messages call it.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Buffer {
    /// One that starts with `bytes`.
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes }
    }
}

/// One launch of a kernel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dispatch {
    /// The work-items of the whole launch along each axis.
    pub grid: [u32; 3],
    /// Those of one work-group.
    pub group: [u32; 3],
    /// One for each of the kernel's parameters.
    pub arguments: Vec<Argument>,
    /// What the arguments point to.
    pub buffers: Vec<Buffer>,
    /// The bytes of the LDS variables that have no size of their own.
    pub dynamic_lds: u32,
    /// The most instructions that the waves of one work-group may run together.
    pub max_steps: u64,
}

impl Dispatch {
    /// The default for [`max_steps`](#structfield.max_steps).
    pub const MAX_STEPS: u64 = 1_000_000;

    /// With no arguments yet.
    pub fn new(grid: [u32; 3], group: [u32; 3]) -> Self {
        let (arguments, buffers) = Default::default();
        Self { grid, group, arguments, buffers, dynamic_lds: 0, max_steps: Self::MAX_STEPS }
    }

    /// Runs the kernel `name`, and gives the final bytes of each buffer.
    ///
    /// # Errors
    /// If there is no such kernel, the launch does not suit it, or it does something that is
    /// undefined or not modelled.
    pub fn run(
        &self,
        module: &Module,
        options: &Options,
        meanings: &Meanings<'_>,
        name: &str,
    ) -> Result<Vec<Vec<u8>>, String> {
        let (ir, mut functions) = (module.ir(), module.view(options));
        let is_kernel = |f: &Function| Facts::new(&f.name, f.envelope.clone(), ir).is_kernel;
        functions.retain(is_kernel);
        let Some(position) = functions.iter().position(|f| f.name == name) else {
            let names: Vec<_> = functions.iter().map(|f| format!("`{}`", f.name)).collect();
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(format!("there is no such kernel; the file has {names}"));
        };
        let routine = Routine::new(functions.swap_remove(position), ir, meanings)
            .map_err(|e| e.to_string())?;
        self.check_sizes(&routine)?;

        let parameters = ir::parameters(ir, name);
        parameters.iter().try_for_each(|own| arguments::check(own, &self.arguments))?;
        let mut lds_size = routine.symbols.lds_size + u64::from(self.dynamic_lds);
        let segment =
            arguments::lay_out(&parameters.unwrap_or_default(), &self.arguments, &mut lds_size)?;
        let max_lds = max_lds(&routine.features);
        if lds_size > max_lds {
            return Err(format!(
                "it needs {lds_size} bytes of LDS, and a work-group has {max_lds}"
            ));
        }
        let device = RefCell::new(Device {
            regions: self.regions(&routine, ir)?,
            lds: vec![0; lds_size as usize],
            stack_objects: routine.symbols.stack_objects.clone(),
        });

        let [across, down, deep] = [0, 1, 2].map(|axis| self.grid[axis].div_ceil(self.group[axis]));
        let plane = |z| (0..down).flat_map(move |y| (0..across).map(move |x| [x, y, z]));
        for group_id @ [x, y, z] in (0..deep).flat_map(plane) {
            let (lane_count, grid, group_size) = (routine.lane_count(), self.grid, self.group);
            let launch = Launch { lane_count, grid, group_size, group_id, wave: 0 };
            group::run(&routine, launch, &segment, &device, self.max_steps)
                .map_err(|error| format!("in work-group ({x}, {y}, {z}), {error}"))?;
        }
        let regions = device.into_inner().regions.into_iter().take(self.buffers.len());
        Ok(regions.map(|region| region.bytes).collect())
    }

    fn check_sizes(&self, routine: &Routine) -> Result<(), String> {
        if self.grid.contains(&0) || self.group.contains(&0) {
            return Err("the grid and the work-group need a work-item along each axis".to_owned());
        }
        if let Some([x, y, z]) = routine.facts.group_size.filter(|&size| size != self.group) {
            return Err(format!("it requires work-groups of {x},{y},{z}"));
        }
        let (least, most) = routine.facts.flat_group_sizes();
        let items: u128 = self.group.into_iter().map(u128::from).product();
        if !(least.into()..=most.into()).contains(&items) {
            return Err(format!(
                "it takes work-groups of {least} to {most} work-items, not {items}"
            ));
        }
        Ok(())
    }

    /// The buffers, and then the variables that `routine` names.
    fn regions(&self, routine: &Routine, ir: &str) -> Result<Vec<Region>, String> {
        let buffers = self.buffers.iter().cloned().enumerate().map(|(position, own)| {
            let start = arguments::buffer_address(position);
            Ok(Region { name: own.name, start, bytes: own.bytes, is_constant: false })
        });
        let variables = routine.symbols.globals.iter().map(|(name, &start)| {
            let variable =
                Variable::find(ir, name).filter(|own| own.size <= layout::VARIABLE_BYTES);
            let (bytes, is_constant) = (variable
                .and_then(|own| Some((own.bytes(ir)?, own.is_constant))))
            .ok_or(format!(
                "not modelled: {name}, which is external, holds an address or is too large"
            ))?;
            Ok(Region { name: name.clone(), start, bytes, is_constant })
        });
        buffers.chain(variables).collect()
    }
}
