//! Where we differ from llc on purpose. docs/legalizer.md lists the same.

use super::{Probe, Verdict};

/// Why our verdict on `probe` may differ from llc's.
pub fn exception(_probe: &Probe, verdict: Verdict) -> Option<&'static str> {
    (verdict == Verdict::Crashed).then_some("llc crashes or never ends")
}
