//! The descriptions of instructions, against LLVM's tools.

use std::collections::BTreeMap;

use pretty_assertions::assert_eq;
use tblgen_tests::instructions;

#[test]
#[ignore = "needs llc-22 and llvm-mc-22"]
fn an_instruction_verifies_and_assembles_exactly_where_it_is_available() {
    let report = instructions::check(&instructions::targets(), "").unwrap();
    assert_eq!(report.problems, BTreeMap::new());
    assert!(report.assembled > 5000 && report.refused > 1000, "{report:?}");
}
