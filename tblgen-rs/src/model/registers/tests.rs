use pretty_assertions::assert_eq;

use super::Registers;
use crate::model::testing::{load, summary};

const HEADER: &str = r#"def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>; def low : SubRegIndex<64>; def high : SubRegIndex<64, 64>; foreach i = 0...7 in def R#i : Register; def GPR : RegisterClass<32, (sequence "R%u", 0, 7)>;
"#;

/// What `show` makes of the model, or else each error's line and message.
fn model(text: &str, show: impl Fn(&Registers<'_>) -> String) -> String {
    let records = load(&format!("{HEADER}{text}"));
    Registers::new(&records).map_or_else(|errors| summary(&records, &errors), |model| show(&model))
}

fn errors(text: &str) -> String {
    model(text, |_| String::new())
}

/// The sub-registers of `name`, as `index@offset+size=register`.
fn subs(model: &Registers<'_>, name: &str) -> String {
    let register = model.registers.iter().find(|register| register.name == name).unwrap();
    let subs = register.subs.iter().map(|(index, sub)| {
        let (index, sub) = (&model.indices[index.index()], &model.registers[sub.index()].name);
        let range = index.range.default_mode();
        let offset = range.offset.map_or("?".to_owned(), |offset| offset.to_string());
        format!("{}@{offset}+{}={sub}", index.name, range.size.unwrap())
    });
    subs.collect::<Vec<_>>().join(" ")
}

fn inferred_classes(model: &Registers<'_>) -> String {
    let line = |class: &super::Class<'_>| {
        let members = class.members.iter().map(|reg| model.registers[reg.index()].name.as_str());
        format!("{}: {}\n", class.name, members.collect::<Vec<_>>().join(" "))
    };
    model.classes.iter().filter(|class| class.record.is_none()).map(line).collect()
}

const QUADS: &str = "def Pairs : RegisterTuples<[lo, hi], [(add GPR), (shl GPR, 1)]>;
    def Quads : RegisterTuples<[low, high], [(add Pairs), (shl Pairs, 2)]>;";

#[test]
fn parts_of_parts_and_runs_of_parts_get_inferred_indices() {
    assert_eq!(
        model(QUADS, |model| subs(model, "R1_R2_R3_R4")),
        "low@0+64=R1_R2 high@64+64=R3_R4 hi@32+32=R2 hi_high_lo@32+64=R2_R3 \
         high_hi@96+32=R4 high_lo@64+32=R3 lo@0+32=R1"
    );
}

#[test]
fn declared_indices_are_used_where_they_fit() {
    let text = format!(
        "{QUADS} def third : ComposedSubRegIndex<high, lo>;
        def middle : SubRegIndex<64, 32> {{ let CoveringSubRegIndices = [hi, third]; }}"
    );
    assert_eq!(
        model(&text, |model| subs(model, "R1_R2_R3_R4")),
        "low@0+64=R1_R2 high@64+64=R3_R4 hi@32+32=R2 high_hi@96+32=R4 lo@0+32=R1 \
         middle@32+64=R2_R3 third@64+32=R3"
    );
}

#[test]
fn a_run_of_parts_with_a_gap_has_no_offset() {
    let text = "def top : SubRegIndex<32, 64>;
        def Ends : CompoundRegister<[lo, hi], [R0, R2]>;
        def All : CompoundRegister<[lo, hi, top], [R0, R1, R2]>;";
    assert_eq!(
        model(text, |model| subs(model, "All")),
        "lo@0+32=R0 hi@32+32=R1 top@64+32=R2 lo_top@?+64=Ends"
    );
}

#[test]
fn a_register_with_bits_of_its_own_has_no_runs_of_parts() {
    let text = "def Pair : CompoundRegister<[lo, hi], [R0, R1]>;
        def Wider : Register { let SubRegs = [R0, R1]; let SubRegIndices = [lo, hi]; }";
    assert_eq!(model(text, |model| subs(model, "Wider")), "lo@0+32=R0 hi@32+32=R1");
}

#[test]
fn every_constraint_on_a_class_has_a_class() {
    let text = "def Low : RegisterClass<32, (trunc GPR, 3)>;
        def Even : RegisterClass<32, (decimate GPR, 2)>;
        def Pairs : RegisterTuples<[lo, hi], [(add R0, R4), (add R1, R5)]>;
        def Whole : Register;
        def Wide : RegisterClass<64, (add Pairs, Whole)>;";
    assert_eq!(
        model(text, inferred_classes),
        "Low_and_Even: R0 R2\nWide_with_hi: R0_R1 R4_R5\nWide_with_hi_with_hi_in_Low: R0_R1\n"
    );
}

#[test]
fn independent_mistakes_are_all_reported() {
    let text = "def P : CompoundRegister<[lo], [R0, R1]>;
        def Single : RegisterTuples<[lo], [(add GPR)]>;
        def Stray : RegisterClass<32, (add R0, lo)>;
        def Sizeless : RegisterClass<0, (add R0)>;
        def Loop : RegisterClass<32, (add R0, Loop)>;
        def R0_R1 : Register; def Again : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
        def half : SubRegIndex<16> { let ComposedOf = [lo]; }";
    let expected = "8: `ComposedOf` lists two indices
2: `P` has 2 `SubRegs` but 1 `SubRegIndices`
5: the class `Sizeless` has a size of zero
7: the tuple `R0_R1` is a register already
3: a tuple has two parts or more
6: the set `Loop` is defined in terms of itself
4: `lo` is not a register, a class or a set of tuples
";
    assert_eq!(errors(text), expected);
}

#[test]
fn impossible_parts_are_refused() {
    for (indices, parts, message) in [
        ("[lo, hi]", "[R0, R0]", "`P` has the part `R0` twice"),
        ("[lo, lo]", "[R0, R1]", "`P` has two parts at `lo`"),
        ("[lo, hi]", "[R0, P]", "`P` is a part of itself"),
    ] {
        assert_eq!(
            errors(&format!(
                "def P : Register {{ let SubRegIndices = {indices}; let SubRegs = {parts}; }}"
            )),
            format!("2: {message}\n")
        );
    }
}

#[test]
fn banks_need_distinct_names() {
    let text = r#"def A : RegisterBank<"GPR", [GPR]>;
        def B : RegisterBank<"gpr", [GPR]>;"#;
    assert_eq!(errors(text), "3: two banks are called `gpr`\n");
}

#[test]
fn exponentially_many_intersections_are_refused() {
    let text = r#"foreach i = 0...39 in def X#i : Register; foreach i = 0...39 in def AllBut#i : RegisterClass<32, (sub (sequence "X%u", 0, 39), !cast<Register>("X" # i))>;"#;
    assert_eq!(errors(text), "2: a target has at most 4096 classes, inferred ones included\n");
}

#[test]
fn a_register_with_too_many_parts_is_refused() {
    let wide = |count| {
        errors(&format!(
            r#"foreach i = !range({count}) in {{ def X#i : Register; def x#i : SubRegIndex<1, i>; }}
            def Wide : CompoundRegister<!instances<SubRegIndex>("^x"), !instances<Register>("^X")>;"#
        ))
    };
    assert_eq!([wide(1024), wide(1025)], ["", "3: a register has at most 1024 sub-registers\n"]);
}

#[test]
fn the_dump_shows_overlap_as_shared_units() {
    let text =
        "def P : CompoundRegister<[lo, hi], [R6, R7]>; def S : Register { let Aliases = [R7]; }";
    let dump = model(text, |model| {
        let mut out = Vec::new();
        model.dump(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    });
    let block = |name| dump.split("Register ").find(|block| block.starts_with(name)).unwrap();
    assert_eq!(
        [block("P:"), block("S:")],
        [
            "P:\n\tCoveredBySubregs: 1\n\tSubReg lo = R6\n\tSubReg hi = R7\n\
             \tRegUnit 6\n\tRegUnit 7\n\tRegUnit 8\n",
            "S:\n\tCoveredBySubregs: 0\n\tRegUnit 8\n\tRegUnit 9\n",
        ]
    );
}
