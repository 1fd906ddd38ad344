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
        "low@0+64=R1_R2 high@64+64=R3_R4 hi@32+32=R2 hi_high_then_lo@32+64=R2_R3 \
         high_then_hi@96+32=R4 high_then_lo@64+32=R3 lo@0+32=R1"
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
        "low@0+64=R1_R2 high@64+64=R3_R4 hi@32+32=R2 high_then_hi@96+32=R4 lo@0+32=R1 \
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
            "P:\n\tCostPerUse: 0 \n\tCoveredBySubregs: 1\n\tHasDisjunctSubRegs: 1\n\
             \tSubReg hi = R7\n\tSubReg lo = R6\n\tRegUnit 0\n\tRegUnit 1\n\tRegUnit 2\n",
            "S:\n\tCostPerUse: 0 \n\tCoveredBySubregs: 0\n\tHasDisjunctSubRegs: 0\n\
             \tRegUnit 2\n\tRegUnit 3\n",
        ]
    );
}

/// The lanes of the indices whose names start with `prefix`.
fn lanes(text: &str, prefix: &str) -> String {
    model(text, |model| {
        let indices = model.indices.iter().filter(|index| index.name.starts_with(prefix));
        indices.map(|index| format!("{}={:x} ", index.name, index.lanes)).collect()
    })
}

#[test]
fn an_index_has_the_lanes_found_within_it_in_any_register() {
    let text =
        "def x0 : SubRegIndex<32>; def x1 : SubRegIndex<32, 32>; def x2 : SubRegIndex<32, 64>;
        def Inner : CompoundRegister<[x1, x2], [R0, R1]>;
        def Deep : CompoundRegister<[x0], [Inner]>;
        def Shallow : CompoundRegister<[x0], [R2]>;";
    assert_eq!(lanes(text, "x"), "x0=30 x1=10 x2=20 ");
}

#[test]
fn lanes_past_the_last_bit_share_it() {
    let text = "foreach i = 0...57 in def m#i : SubRegIndex<1>;
        foreach i = 0...3 in def x#i : SubRegIndex<1>;";
    assert_eq!(
        lanes(text, "x"),
        "x0=4000000000000000 x1=8000000000000000 x2=8000000000000000 x3=8000000000000000 "
    );
}

#[test]
fn an_index_that_is_only_within_itself_has_every_lane() {
    let text = "def x : SubRegIndex<8> { let ComposedOf = [x, lo]; }";
    assert_eq!(lanes(text, "x"), "x=ffffffffffffffff ");
}

#[test]
fn a_tuple_takes_after_its_first_part() {
    let text =
        "def Ghost : Register { let isArtificial = true; bits<4> HWEncoding = {1, ?, 0, 1}; }
        def Pairs : RegisterTuples<[lo, hi], [(add Ghost, R0), (add R0, Ghost)]>;";
    let traits = model(text, |model| {
        let tuples = model.registers[model.declared..].iter();
        tuples
            .map(|it| format!("{} {} {}\n", it.name, it.traits.artificial, it.traits.encoding))
            .collect()
    });
    assert_eq!(traits, "Ghost_R0 true 9\nR0_Ghost false 0\n");
}

#[test]
fn numbers_and_orders_that_do_not_fit_are_refused() {
    let text = "def A : Register { int HWEncoding = 65536; }
        def B : Register { bits<17> HWEncoding = 65536; }
        def Few : RegisterClass<32, (add R0)> { list<dag> AltOrders = [(add R1, R0)]; }
        class HwMode; foreach i = 1...256 in def M#i : HwMode;";
    let expected = "5: a target has at most 256 hardware modes
2: `HWEncoding` is a number of 16 bits
3: `HWEncoding` is a number of 16 bits
4: `R1` is in an order of `Few`, but is not a member
";
    assert_eq!(errors(text), expected);
}
