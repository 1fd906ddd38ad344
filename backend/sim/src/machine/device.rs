//! The memory of a dispatch, in which only what has been allocated exists.

use std::ops::Range;

use tblgen_runtime::meaning::Bits;

use super::{Place, Segment, layout};

/// How far from a buffer an address is still told as an offset into it.
const NEARBY: u64 = 1 << 35;

/// A buffer or a variable in global memory.
pub(crate) struct Region {
    pub(crate) name: String,
    pub(crate) start: u64,
    pub(crate) bytes: Vec<u8>,
    pub(crate) is_constant: bool,
}

pub(crate) struct Device {
    pub(crate) regions: Vec<Region>,
    /// That of the work-group that runs.
    pub(crate) lds: Vec<u8>,
    pub(crate) stack_objects: Vec<Range<u64>>,
}

impl Device {
    /// The bytes from `place` to the end of what it is in, of which there must be `count`. `None`
    /// stands for memory that each wave keeps for itself.
    fn rest(
        &mut self,
        place: Place,
        count: u32,
        stores: bool,
    ) -> Result<Option<&mut [u8]>, String> {
        let Place { segment, address } = place;
        let end = address.saturating_add(count.into());
        let (name, offset, bytes) = match segment {
            Segment::Scratch(_)
                if self.stack_objects.iter().any(|o| o.contains(&address) && end <= o.end) =>
            {
                return Ok(None);
            }
            Segment::Scratch(_) => return Err("outside every stack object".to_owned()),
            Segment::Region => return Err("in GDS, which a dispatch does not have".to_owned()),
            Segment::Lds => ("LDS", address, &mut self.lds),
            Segment::Global if layout::RUNTIME.contains(&address) => {
                return if stores { Err("in the kernel's arguments".to_owned()) } else { Ok(None) };
            }
            Segment::Global => {
                let distance = |region: &Region| {
                    let past = address.saturating_sub(region.start + region.bytes.len() as u64);
                    region.start.saturating_sub(address).max(past)
                };
                let nearest = self.regions.iter_mut().min_by_key(|region| distance(region));
                let region = (nearest.filter(|region| distance(region) < NEARBY))
                    .ok_or_else(|| format!("at {address:#x}, outside every buffer"))?;
                if stores && region.is_constant {
                    return Err(format!("in the constant {}", region.name));
                }
                (&*region.name, address.wrapping_sub(region.start), &mut region.bytes)
            }
        };
        let size = bytes.len();
        let rest = bytes.get_mut(offset as usize..).filter(|rest| rest.len() >= count as usize);
        let outside = || format!("at offset {}, outside the {size} bytes of {name}", offset as i64);
        rest.map(Some).ok_or_else(outside)
    }

    /// Of the `count` bytes, the first `needed` must exist. The error says where they would be.
    pub(crate) fn load(
        &mut self,
        place: Place,
        count: u32,
        needed: u32,
    ) -> Result<Option<Bits>, String> {
        let read = |rest: &mut [u8]| Bits::from_le_bytes(&rest[..rest.len().min(count as usize)]);
        Ok(self.rest(place, needed, false)?.map(|rest| read(rest).zext(8 * count)))
    }

    /// Whether the bytes are the device's to keep.
    pub(crate) fn store(&mut self, place: Place, bits: &Bits) -> Result<bool, String> {
        let count = bits.width() / 8;
        let Some(rest) = self.rest(place, count, true)? else { return Ok(false) };
        let bytes = bits.value().to_le_bytes();
        rest[..count as usize].fill(0);
        rest[..bytes.len()].copy_from_slice(&bytes);
        Ok(true)
    }
}
