//! Our names and classes reach llc in MIR, so llc must read them as we mean them.

use std::fs;
use std::process::Command;

use amdgpu_tables::features::SUBTARGETS;
use amdgpu_tables::registers::{REGISTERS as INFO, RegBank};
use pretty_assertions::assert_eq;
use tblgen_runtime::RegClassId;

/// The MIR that llc prints for a function of these instructions, which it must verify.
fn llc(args: &[&str], instructions: &[String]) -> String {
    let file = tempfile::Builder::new().suffix(".mir").tempfile().unwrap();
    let header = "---\nname: f\nlegalized: true\nregBankSelected: true\nbody: |\n  bb.0:";
    fs::write(&file, format!("{header}\n    {}\n...\n", instructions.join("\n    "))).unwrap();
    let mut llc = Command::new("llc-22");
    llc.args(["-mtriple=amdgcn-amd-amdhsa", "-verify-machineinstrs", "-o", "-"]);
    let output = llc.args(args).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn spelled(class: RegClassId) -> String {
    INFO.class(class).name.to_lowercase()
}

#[test]
#[ignore = "needs llc-22"]
fn llc_knows_every_register() {
    let names: Vec<_> =
        INFO.registers().map(|reg| format!("${}", INFO.name(reg).lowercase())).collect();
    let uses: Vec<_> = names.iter().map(|name| format!("KILL undef {name}")).collect();
    let printed = llc(&["-mcpu=gfx908", "-run-pass=none"], &uses);
    let read = printed.lines().filter_map(|line| line.trim().strip_prefix("KILL undef "));
    assert_eq!(read.collect::<Vec<_>>(), names);
}

#[test]
#[ignore = "needs llc-22"]
fn llc_accepts_every_class_with_each_index_that_we_allow_on_it() {
    let mut instructions = Vec::new();
    for class in INFO.classes().filter(|&c| INFO.class(c).allocatable && !INFO.class(c).inferred) {
        let whole = instructions.len();
        instructions.push(format!("%{whole}:{} = IMPLICIT_DEF", spelled(class)));
        for index in INFO.indices().filter(|&index| !INFO.sub_reg_index(index).inferred) {
            if INFO.subclass_with_index(class, index) == Some(class) {
                instructions.push(format!("KILL %{whole}.{}", INFO.sub_reg_index(index).name));
            }
        }
    }
    let printed = llc(&["-mcpu=gfx908", "-run-pass=none"], &instructions);
    assert!(printed.contains(".sub30_sub31") && printed.contains(":av_1024_align2"));
}

#[test]
#[ignore = "needs llc-22"]
fn llc_picks_the_same_class_for_each_bank_and_size() {
    let dwords = (1..=12).chain([16, 32]).map(|count| count * 32);
    let files = [RegBank::Sgpr, RegBank::Vgpr, RegBank::Agpr];
    let mut queries: Vec<_> = dwords.flat_map(|size| files.map(|bank| (bank, size))).collect();
    queries.extend([(RegBank::Vcc, 1), (RegBank::Sgpr, 16), (RegBank::Vgpr, 16)]);
    let define = |(n, &(bank, size)): (usize, &(RegBank, u32))| {
        let bank = INFO.bank(bank).name.to_lowercase();
        [format!("%{n}:{bank}(s{size}) = G_IMPLICIT_DEF"), format!("S_NOP 0, implicit %{n}")]
    };
    let instructions: Vec<_> = queries.iter().enumerate().flat_map(define).collect();

    let defaults = SUBTARGETS.processors().iter().map(|processor| (processor.name, ""));
    let changed = [("gfx1200", "+wavefrontsize64,+real-true16"), ("gfx1100", "-real-true16")];
    for (processor, changes) in defaults.chain(changed) {
        let [mcpu, mattr] = [format!("-mcpu={processor}"), format!("-mattr={changes}")];
        let printed = llc(&[&mcpu, &mattr, "-run-pass=instruction-select"], &instructions);
        let defs = printed.lines().filter_map(|line| line.strip_suffix(" = IMPLICIT_DEF"));
        let theirs: Vec<_> = defs.filter_map(|def| Some(def.split_once(':')?.1)).collect();
        let features = SUBTARGETS.select(processor, changes).unwrap();
        let class = |&(bank, size): &(RegBank, u32)| {
            spelled(INFO.class_for(bank, size, &features).unwrap())
        };
        assert_eq!(queries.iter().map(class).collect::<Vec<_>>(), theirs, "{processor} {changes}");
    }
}
