//! How the address of a global is reached, and where variables go in LDS and GDS.

use pretty_assertions::assert_eq;

use crate::{function, instructions, legalize, try_legalize};

const GLOBALS: &str = r#"
  %record = type { i8, <3 x i32> }
  @own = protected addrspace(1) global [2 x i8] c"\22,", align 4
  @"an import" = external addrspace(1) global i32
  @maybe = extern_weak hidden addrspace(1) global i32
  @table = internal addrspace(6) constant i32 1
  @halves = internal addrspace(3) global [5 x i16] poison
  @record = addrspace(3) global %record poison
  @spaced = internal addrspace(3) global i8 poison, align 64
  @fixed = internal addrspace(3) global i32 poison, align 4, !absolute_symbol !0
  @dynamic = external addrspace(3) global [0 x i64]
  @counter = internal addrspace(2) global [3 x i32] poison
  @huge = internal addrspace(3) global [4294967296 x i8] poison
  declare void @callee()
  !0 = !{i32 8, i32 9}
"#;

/// A module whose function takes the address of each global, given with its address space.
fn module(os: &str, convention: &str, attributes: &str, globals: &[(&str, u32)]) -> String {
    let line = |(n, (name, space)): (usize, &(&str, u32))| {
        format!("%{n}:_(p{space}) = G_GLOBAL_VALUE @{name}\nS_NOP 0, implicit %{n}\n")
    };
    format!(
        "--- |\n  target triple = \"amdgcn-amd-{os}\"{GLOBALS}  \
         define {convention} void @f() {attributes} {{ ret void }}\n...\n{}",
        function(&globals.iter().enumerate().map(line).collect::<String>())
    )
}

fn kernel(os: &str, globals: &[(&str, u32)]) -> String {
    legalize(&module(os, "amdgpu_kernel", "", globals), "gfx900")
}

/// What follows each `marker` in the instructions, up to `end` or the end of the line.
fn after<'m>(mir: &'m str, marker: &str, end: char) -> Vec<&'m str> {
    let rests = instructions(mir).into_iter().flat_map(|line| line.split(marker).skip(1));
    rests.filter_map(|rest| rest.split(end).next()).collect()
}

fn constants(mir: &str) -> Vec<&str> {
    after(mir, "G_CONSTANT ", '\n')
}

fn info<'m>(mir: &'m str, key: &str) -> Option<&'m str> {
    mir.lines().find_map(|line| line.trim().strip_prefix(key)?.strip_prefix(':')).map(str::trim)
}

#[test]
fn linkage_and_system_choose_the_relocation() {
    let (near, far) = (["rel32-lo", "rel32-hi"], ["gotprel32-lo", "gotprel32-hi"]);
    for (os, global, expected) in [
        ("amdhsa", ("own", 1), &near[..]),
        ("amdhsa", ("table", 6), &near),
        ("amdhsa", ("\"an import\"", 1), &far),
        ("amdhsa", ("maybe", 1), &far),
        ("amdhsa", ("callee", 0), &far),
        ("amdpal", ("own", 1), &["abs32-lo", "abs32-hi"]),
        ("mesa3d", ("table", 6), &["abs32-lo"]),
        ("mesa3d", ("record", 3), &["abs32-lo"]),
    ] {
        let mir = kernel(os, &[global]);
        assert_eq!(after(&mir, "target-flags(amdgpu-", ')'), expected, "{global:?} on {os}");
        assert_eq!(mir.contains("G_LOAD"), expected == far, "{global:?} on {os}");
    }
}

#[test]
fn a_displacement_is_added_after_the_address_is_loaded() {
    let mir = kernel("amdhsa", &[("maybe - 12", 1)]);
    assert_eq!(after(&mir, ") @", ','), ["maybe", "maybe"]);
    assert_eq!(constants(&mir), ["i64 -12"]);
    assert!(mir.find("G_LOAD").unwrap() < mir.find("G_PTR_ADD").unwrap(), "{mir}");
}

#[test]
fn each_variable_gets_one_aligned_place() {
    let uses = [("spaced", 3), ("halves", 3), ("record", 3), ("halves", 3), ("counter", 2)];
    let mir = kernel("amdhsa", &uses);
    // Both uses of `halves` read one constant.
    assert_eq!(constants(&mir), ["i32 64", "i32 0", "i32 16", "i32 0"]);
    assert_eq!((info(&mir, "ldsSize"), info(&mir, "gdsSize")), (Some("65"), Some("12")));
}

#[test]
fn new_places_follow_those_that_the_attribute_counts() {
    let uses = [("fixed", 3), ("halves", 3)];
    let mir = module("amdhsa", "amdgpu_kernel", r#""amdgpu-lds-size"="12,99""#, &uses);
    let mir = legalize(&mir, "gfx900");
    assert_eq!(constants(&mir), ["i32 8", "i32 12"]);
    assert_eq!(info(&mir, "ldsSize"), Some("22"));
}

#[test]
fn dynamic_lds_starts_aligned_after_every_variable() {
    let mir = kernel("amdhsa", &[("halves", 3), ("dynamic", 3)]);
    assert!(mir.contains("@llvm.amdgcn.groupstaticsize"), "{mir}");
    assert_eq!((info(&mir, "ldsSize"), info(&mir, "dynLDSAlign")), (Some("16"), Some("8")));
}

#[test]
fn a_callable_function_knows_only_fixed_places() {
    let called = |name| legalize(&module("amdhsa", "", "", &[(name, 3)]), "gfx900");
    assert_eq!(constants(&called("fixed")), ["i32 8"]);
    assert!(called("halves").contains("S_TRAP"));
}

#[test]
fn an_undeclared_or_oversized_variable_is_refused() {
    for (name, reason) in [("missing", "does not declare"), ("huge", "do not fit")] {
        let mir = module("amdhsa", "amdgpu_kernel", "", &[(name, 3)]);
        let error = try_legalize(&mir, "gfx900").unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}
