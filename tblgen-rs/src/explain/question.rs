//! What is asked.

use clap::Args;

const OPERATION: &str = "The operation";
const OUTPUT: &str = "Output";

#[derive(Args)]
pub(crate) struct Question {
    /// An opcode, intrinsic, register class, bank, register, feature, processor, rule or table
    pub(super) name: String,
    /// The operation's types by type index, such as s64, p1 or v2s16; the last may be left out
    #[arg(value_name = "TYPE")]
    pub(super) types: Vec<String>,
    /// The processor
    #[arg(long, visible_alias = "mcpu")]
    pub(super) cpu: Option<String>,
    /// Features to turn on or off, such as +a,-b
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    pub(super) mattr: Vec<String>,

    /// Make input N, counted from 1, this constant, immediate or predicate
    #[arg(long, value_name = "N=VALUE", help_heading = OPERATION)]
    pub(super) input: Vec<String>,
    /// What it transfers, as a number of bytes or a type [default: its value]
    #[arg(long, value_name = "SIZE", help_heading = OPERATION)]
    pub(super) mem_size: Option<String>,
    /// The alignment of its access [default: the natural one]
    #[arg(long, value_name = "BYTES", help_heading = OPERATION)]
    pub(super) align: Option<u32>,
    /// Mark its access atomic, volatile, invariant, or with a flag of the target's
    #[arg(long, value_name = "FLAG", value_delimiter = ',', help_heading = OPERATION)]
    pub(super) mem_flag: Vec<String>,
    /// Give it a flag, such as afn or nuw
    #[arg(long, value_delimiter = ',', help_heading = OPERATION)]
    pub(super) flag: Vec<String>,
    /// Say something of its function that rules ask with `setting`
    #[arg(long, value_name = "NAME=NUMBER", help_heading = OPERATION)]
    pub(super) setting: Vec<String>,
    /// Follow it only with uniform inputs
    #[arg(long, group = "placed", help_heading = OPERATION)]
    pub(super) uniform: bool,
    /// Follow it only with divergent inputs
    #[arg(long, group = "placed", help_heading = OPERATION)]
    pub(super) divergent: bool,
    /// Follow it only with its inputs in these banks, of which the last repeats
    #[arg(long, value_delimiter = ',', group = "placed", help_heading = OPERATION)]
    pub(super) banks: Vec<String>,

    /// Show only what applies
    #[arg(long, conflicts_with = "full", help_heading = OUTPUT)]
    pub(super) brief: bool,
    /// Fold and leave out nothing, and give reasons for what rules build too
    #[arg(long, help_heading = OUTPUT)]
    pub(super) full: bool,
    /// How many rules deep to follow what they build [default: as fits in 120 lines]
    #[arg(long, value_name = "N", help_heading = OUTPUT)]
    pub(super) depth: Option<usize>,
}

impl Question {
    /// Whether it says anything that only an operation can have.
    pub(super) fn has_operands(&self) -> bool {
        let lists =
            [&self.types, &self.input, &self.mem_flag, &self.flag, &self.setting, &self.banks];
        lists.iter().any(|list| !list.is_empty())
            || self.mem_size.is_some()
            || self.align.is_some()
            || self.uniform
            || self.divergent
    }
}
