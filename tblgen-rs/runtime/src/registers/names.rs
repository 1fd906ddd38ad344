//! Names, and look-up by them. Look-ups ignore letter case, since MIR writes names in lower case;
//! of names that differ only in case, an exact match wins.

use core::cmp::Ordering;
use core::fmt::{self, Write};

use super::{RegBankId, RegClassId, RegId, RegisterInfo, SubRegIndexId};

/// The order of register tables: blind to letter case, and with `R2` before `R10`.
pub fn name_order(a: &str, b: &str) -> Ordering {
    fn words(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|word| {
            match word[0] {
                b'0'..=b'9' => (b'0', word.len(), word),
                other => (other.to_ascii_lowercase(), 0, &[][..]),
            }
        })
    }
    words(a).cmp(words(b))
}

fn search<T>(rows: &[T], name_of: impl Fn(&T) -> &str, name: &str) -> Option<u16> {
    let first = rows.partition_point(|row| name_order(name_of(row), name).is_lt());
    let matches = (first..rows.len()).map(|row| (row as u16, name_of(&rows[row])));
    let matches = matches.take_while(|(_, found)| found.eq_ignore_ascii_case(name));
    matches.min_by_key(|&(_, found)| found != name).map(|(row, _)| row)
}

/// A register's name, to be displayed. A tuple's is its parts' names joined by `_`.
#[derive(Clone, Copy)]
pub struct RegName<'i> {
    info: &'i RegisterInfo<'i>,
    reg: RegId,
    lowercase: bool,
}

impl RegName<'_> {
    /// The name as MIR writes it.
    pub fn lowercase(self) -> Self {
        Self { lowercase: true, ..self }
    }
}

impl fmt::Display for RegName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.reg.family().is_some() {
            return self.info.parts_of(self.reg).enumerate().try_for_each(|(n, reg)| {
                write!(f, "{}{}", if n == 0 { "" } else { "_" }, Self { reg, ..*self })
            });
        }
        let name = self.info.registers[usize::from(self.reg.position)].name;
        if self.lowercase {
            name.chars().try_for_each(|letter| f.write_char(letter.to_ascii_lowercase()))
        } else {
            f.write_str(name)
        }
    }
}

impl fmt::Debug for RegName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl RegisterInfo<'_> {
    /// The name of `reg`.
    pub fn name(&self, reg: impl Into<RegId>) -> RegName<'_> {
        RegName { info: self, reg: reg.into(), lowercase: false }
    }

    /// The register or tuple called `name`, in any letter case.
    pub fn register_by_name(&self, name: &str) -> Option<RegId> {
        let declared = |name| search(self.registers, |row| row.name, name).map(RegId::new);
        declared(name).or_else(|| {
            let mut heads = name.match_indices('_').filter_map(|(end, _)| declared(&name[..end]));
            heads.find_map(|head| self.tuple_starting_with(head, name))
        })
    }

    /// The sub-register index called `name`, in any letter case.
    pub fn index_by_name(&self, name: &str) -> Option<SubRegIndexId> {
        search(self.indices, |row| row.name, name).map(SubRegIndexId::new)
    }

    /// The class called `name`, in any letter case.
    pub fn class_by_name(&self, name: &str) -> Option<RegClassId> {
        search(self.classes, |row| row.name, name).map(RegClassId::new)
    }

    /// The bank called `name`, in any letter case.
    pub fn bank_by_name(&self, name: &str) -> Option<RegBankId> {
        self.banks().find(|&bank| self.bank(bank).name.eq_ignore_ascii_case(name))
    }

    /// The registers that a tuple is made of.
    fn parts_of(&self, tuple: RegId) -> impl Iterator<Item = RegId> {
        let count = tuple.family().map_or(0, |family| self.tuples[usize::from(family)].parts);
        self.sub_registers(tuple).take(count.into()).map(|(_, part)| part)
    }

    /// The tuple called `name` whose first part is `head`, or a tuple that starts with `head`.
    fn tuple_starting_with(&self, head: RegId, name: &str) -> Option<RegId> {
        self.families().find_map(|(tuples, family)| {
            let tuple = tuples.at(family.subs.first()?.run(family.count).find(head)?);
            match self.strip_name(tuple, name)? {
                "" => Some(tuple),
                _ => self.tuple_starting_with(tuple, name),
            }
        })
    }

    /// What follows the name of `reg` in `text`, if `text` starts with it.
    fn strip_name<'t>(&self, reg: RegId, text: &'t str) -> Option<&'t str> {
        if reg.family().is_some() {
            return self.parts_of(reg).enumerate().try_fold(text, |rest, (n, part)| {
                self.strip_name(part, if n == 0 { rest } else { rest.strip_prefix('_')? })
            });
        }
        let name = self.registers[usize::from(reg.position)].name;
        let (head, rest) = text.split_at_checked(name.len())?;
        head.eq_ignore_ascii_case(name).then_some(rest)
    }
}
