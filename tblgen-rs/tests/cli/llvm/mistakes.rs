//! Each mistake is refused with its place.

use pretty_assertions::assert_eq;

use super::fixtures;
use crate::sandbox::Sandbox;

/// Each case is a line of a description, and the one error that it must give.
#[track_caller]
fn refuses(action: &str, before: &str, cases: &[(&str, &str)]) {
    for (line, message) in cases {
        let text = format!("include \"classes.td\" {}\n{line}\n", before.replace('\n', " "));
        let run = Sandbox::new(&[("in.td", &text)]).run(&[action, "-I", &fixtures(), "in.td"]);
        assert_eq!(run.fails_with(&["in.td:2:"]), "");
        let errors: Vec<_> =
            run.stderr.lines().filter_map(|it| it.strip_prefix("error: ")).collect();
        assert_eq!(errors, [*message]);
    }
}

#[test]
fn mistakes_in_instructions_are_located() {
    let before = r#"def o : Operand; def pair : Operand<"", (ops o:$x, o:$y)>;
        class Tied<string text> : Instruction<(outs o:$a), (ins o:$b, o:$c, pair:$p)> { let Constraints = text; }
        class Form<int n> : Instruction { int N = n; }"#;
    refuses(
        "--gen-instr-info",
        before,
        &[
            ("def I : Instruction<(outs o)>;", "the operand `o` of `I` has no name"),
            ("def I : Instruction<(outs 1:$a)>;", "`1` is not an operand"),
            (
                "def I : Instruction<(outs set:$a)>;",
                "`set` is neither an `Operand` nor a `RegisterClass`",
            ),
            ("def I : Instruction<(outs o:$a), (ins o:$a)>;", "`I` has two operands called `$a`"),
            ("def I : Instruction<(outs (pair $x):$a)>;", "`pair` has 2 parts, not 1"),
            (r#"def I : Tied<"$a = $p.z">;"#, "`I` has no operand `$p.z`"),
            (r#"def I : Tied<"$a = $p">;"#, "`$p` has 2 parts"),
            (r#"def I : Tied<"$b = $c">;"#, "`$b = $c` must tie a result to an input"),
            (r#"def I : Tied<"$a = $b, $a = $c">;"#, "`$a = $c` ties an operand a second time"),
            (r#"def I : Tied<"a">;"#, "unknown constraint `a`"),
            (
                "def I : Instruction { let TSFlags{3} = ?; }",
                "some bits of the `TSFlags` of `I` have no value",
            ),
            (
                r#"def "a.b" : Instruction; def a_b : Instruction;"#,
                "`a.b` and `a_b` are both `a_b` in Rust",
            ),
            (
                "def S : InstrInfo { let guessInstructionProperties = 0; } def T : Target<S>; def I : Instruction;",
                "`I` has no pattern to infer `mayLoad` from",
            ),
            (
                "def f : PatFrags<[]> { let Fragments = [(f)]; } def I : Instruction<(outs), (ins), [(f)]>;",
                "a pattern of `I` nests over 256 deep",
            ),
            (
                r#"def A : Form<0>; def B : Form<1>; def C : Form<1>; def m : InstrMapping<"Form", [], ["N"], ["0"], [["1"]]>;"#,
                "`m` maps `A` to both `B` and `C`",
            ),
            (r#"def m : InstrMapping<"From", [], [], [], [[]]>;"#, "there is no class `From`"),
            (
                r#"def m : InstrMapping<"Form", [], ["N"], [], [["1"]]>;"#,
                "`KeyCol` needs one value for each of the `ColFields`",
            ),
        ],
    );
}

#[test]
fn mistakes_in_intrinsics_are_located() {
    refuses(
        "--gen-intrinsic-impl",
        "",
        &[
            (
                r#"let TargetPrefix = "t" in def int_a : Intrinsic;"#,
                "the name `llvm.a` must start with `llvm.t.`",
            ),
            (
                r#"def int_a : Intrinsic; let LLVMName = "llvm.a" in def int_b : Intrinsic;"#,
                "two intrinsics are called `llvm.a`",
            ),
            (
                "def int_a : Intrinsic<[LLVMMatchType<0>]>;",
                "`int_a` has no overloaded type 0 to match",
            ),
            ("def int_a : Intrinsic<[], [], [ImmArg<0>]>;", "`int_a` has no parameter 0"),
        ],
    );
}

#[test]
fn an_unknown_prefix_is_refused_with_the_known_ones() {
    let (folder, sandbox) = (fixtures(), Sandbox::new(&[]));
    let toy = format!("{folder}/toy.td");
    let run = sandbox.run(&["-gen-intrinsic-enums", "-intrinsic-prefix=tyo", "-I", &folder, &toy]);
    run.fails_with(&["no intrinsic has the prefix `tyo`", "the prefixes are toy"]);
}

#[test]
fn mistakes_in_searchable_tables_are_located() {
    let before = "class Row; class Empty; def E : GenericEnum<\"Empty\">;";
    refuses(
        "--gen-searchable-tables",
        before,
        &[
            (r#"def T : GenericTable<"Row", []>;"#, "the table `T` has no rows"),
            (r#"def R : Row; def T : GenericTable<"Row", ["A"]>;"#, "`R` has no field `A`"),
            (
                r#"def R : Row { int A; } def T : GenericTable<"Row", ["A"]>;"#,
                "`A` of `R` is `?`, which a table cannot hold",
            ),
            (
                r#"def R : Row { GenericEnum A = E; } def T : GenericTable<"Row", ["A"]> { string TypeOf_A = "E"; }"#,
                "`A` of `R` is `E`, which is not in `E`",
            ),
            (
                r#"def R : Row { int A = 1; } def S : Row { bit A = 1; } def T : GenericTable<"Row", ["A"]>;"#,
                "the rows of `T` differ in the type of `A`",
            ),
            (
                r#"def R : Row; def T : GenericTable<"Row", []>; def f : SearchIndex<T, ["A"]>;"#,
                "the table `T` has no field `A`",
            ),
            (
                r#"def R : Row { int AB = 1; int Ab = 2; } def T : GenericTable<"Row", ["AB", "Ab"]>;"#,
                "`AB` and `Ab` are both `ab` in Rust",
            ),
        ],
    );
}
