//! Reading and writing MIR.

use amdgpu_backend::{Module, Options, Pass};
use pretty_assertions::assert_eq;

use crate::laws::{self, function};
use crate::multiply::product;
use crate::program::{File, scalar};
use crate::{compile, memory};

/// Every kind of operand, in the form that the backend prints, and some that no table describes.
fn printed() -> String {
    include_str!("../../fixtures/backend/printed.mir").replace("\r\n", "\n")
}

fn reprint(mir: &str) -> String {
    Module::parse("in.mir", mir).unwrap_or_else(|error| panic!("{error}")).to_string()
}

fn error(mir: &str) -> String {
    Module::parse("in.mir", mir).unwrap_err().to_string()
}

#[test]
fn what_is_printed_reads_back_the_same() {
    assert_eq!(reprint(&printed()), printed());
}

#[test]
fn rare_forms_are_printed_so_that_they_read_back() {
    let rows = |rows: &str| format!("name: f\nregisters: [{rows}]");
    for (mir, printed) in [
        ("name: '~'".to_owned(), "name:            '~'\n"),
        ("--- |+\n  a\n\n\n...".to_owned(), "--- |\n  a\n...\n"),
        (rows("{id: 0, class: _, preferred-register: '%1'}"), "registers:       []"),
        (
            rows("{id: 0, class: c, a: b}, {id: 0, class: c, preferred-register: '%1'}"),
            "{ id: 0, class: c, a: b }\nliveins",
        ),
        (function("IMAGE_SAMPLE_V1_V1_gfx12 debug-location !1"), "gfx12 debug-location !1\n"),
        (function("S_NOP :: (load 4 on @g + -9223372036854775808)"), "@g - 9223372036854775808)"),
    ] {
        let output = laws::mir(&mir).unwrap();
        assert!(output.contains(printed), "{output}");
    }
}

#[test]
fn a_name_made_of_a_stem_and_a_shape_reads_back_the_same() {
    for line in [
        "$vgpr0 = IMAGE_SAMPLE_C_D_G16_V1_V4_gfx12 $vgpr1, 7, implicit $exec",
        "IMAGE_ATOMIC_ADD_NORTN_V1_V1_vi $vgpr0, $vgpr1",
        "IMAGE_SAMPLE_V1_V1_gfx12 intrinsic(@novel), def $vgpr0",
        // No such shape is described.
        "IMAGE_LOAD_V9_V9 $vgpr0",
    ] {
        let printed = reprint(&function(line));
        assert!(printed.contains(&format!("    {line}\n")), "{printed}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", printed().trim_end().replace('\n', "\r\n"));
    assert_eq!(reprint(&saved), printed());
}

#[test]
fn hand_written_spellings_mean_what_llc_takes_them_to() {
    for (written, meant) in [
        ("%0:_(<2 x  s16>)  = COPY  $vgpr0, ; note", "%0:_(<2 x s16>) = COPY $vgpr0"),
        ("%0:_(s8) = G_CONSTANT i8 255 /* all ones */", "%0:_(s8) = G_CONSTANT i8 -1"),
        ("%0:_(s64) = G_CONSTANT i64 18446744073709551615", "%0:_(s64) = G_CONSTANT i64 -1"),
        ("%0:_(s16) = G_FCONSTANT half 1.5", "%0:_(s16) = G_FCONSTANT half 0xH3E00"),
        ("%0:_(s32) = G_FCONSTANT float 2.500000e-01", "%0:_(s32) = G_FCONSTANT float 0.25"),
        ("S_NOP 0 :: (store 12, addrspace 1)", "S_NOP 0 :: (store (s96), align 16, addrspace 1)"),
    ] {
        assert_eq!(reprint(&function(written)).lines().nth_back(1).unwrap().trim(), meant);
    }
}

#[test]
fn a_block_name_that_llc_prints_but_cannot_read_is_quoted() {
    let output = reprint(&function("bb.1.loop: \"hot\" (align 16):"));
    assert!(output.contains(r#"bb.1 (%ir-block."loop: \22hot\22", align 16):"#), "{output}");
}

#[test]
fn independent_errors_are_all_shown_where_they_are() {
    let mir = function("%0:_(s32) = COPY $vgpr0\n%1:_(i32) = COPY %0\nG_BR /* größe */ %bb.4");
    let expected = "\
error: expected a type such as `s32` or `p1`, of 1 to 65535 bits
 --> in.mir:6:10
  |
6 |     %1:_(i32) = COPY %0
  |          ^^^

error: there is no block `bb.4`
 --> in.mir:7:22
  |
7 |     G_BR /* größe */ %bb.4
  |                      ^^^^^";
    assert_eq!(error(&mir), expected);
    assert_eq!(error(&mir.replace('\n', "\r\n")), expected);
}

#[test]
fn each_kind_of_bad_text_is_named_and_located() {
    for (mir, message, line) in [
        ("name: [f\nbody: x".to_owned(), "invalid YAML", 2),
        ("---\n- f\n".to_owned(), "expected a function, with a `name:`", 2),
        ("define void @f() {\n  ret void\n}\n".to_owned(), "expected a function", 1),
        ("name: f\nlegalized: maybe\n".to_owned(), "expected `true` or `false`", 2),
        ("name: f\n---\nname: f\n".to_owned(), "`f` is defined twice", 3),
        ("name: f\nliveins:\n  - { reg: '%0' }\n".to_owned(), "expected a register", 3),
        ("name: f\nbody: |\n\n\n  S_NOP 0\n".to_owned(), "expected a label", 5),
        (format!("name: f\nx: {}{}", "[".repeat(99), "]".repeat(99)), "nested over 32 deep", 2),
        ("name: f\nbody: ''\nbody: ''\n".to_owned(), "`body` is given a second value", 3),
        ("name: f\nregisters:\n- { id: 0, class: a b }".to_owned(), "class: NAME }`", 3),
        (format!("name: f\nk{}: 1", "\"".repeat(250)), "a key has at most 250 bytes", 2),
        (function("bb.1.a b (c)d):"), "expected `:`", 5),
        (function("%bb .0 = COPY $vgpr0"), "`%bb.` does not start a register", 5),
        (function("COPY killed %stack.0"), "`%stack.` does not start a register", 5),
        (function("implicit-def $scc = bb.1"), "expected an opcode", 5),
        (function("implicit-def $scc = $vgpr0"), "expected an opcode", 5),
        (function("S_NOP :: (load 4 on @g + 9223372036854775808)"), "expected an offset", 5),
        (function("bb.0:"), "`bb.0` is defined twice", 5),
        (function("%0:_(s32) = COPY %0(s64)"), "already has type s32", 5),
        (function("%0:_(s70000) = G_IMPLICIT_DEF"), "1 to 65535 bits", 5),
        (function("%0:_(s0) = CONVERGENCECTRL_ENTRY"), "convergence tokens", 5),
        (function("%0:_(s32) = G_FCONSTANT float 0.1"), "that `float` holds exactly", 5),
        (function("S_NOP 0 :: (load (s32), align 3)"), "a power of two", 5),
        (function("S_NOP 0 1"), "expected `,` or the end of the line", 5),
    ] {
        let error = error(&mir);
        assert!(
            error.contains(message) && error.contains(&format!("in.mir:{line}:")),
            "{mir}\n{error}"
        );
    }
}

#[test]
fn damaged_input_is_refused_or_compiled_but_never_panics() {
    let wide = product(scalar(96), [File::Sgpr, File::Vgpr]).mir();
    let banked = compile(&wide, "gfx900", "", Pass::RegBankSelect);
    let samples = [printed(), wide, banked, memory::load(scalar(48), 1, File::Vgpr).mir()];
    let options = Options::new("gfx900", memory::STRICT).unwrap();
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut refused, mut compiled) = (0, 0);
    for sample in samples.iter().cycle().take(4000) {
        let mut words: Vec<_> = sample.split_inclusive([' ', '(', ')', ',', ':', '\n']).collect();
        let at = rng.usize(..words.len());
        // A word of the same sort gets past the parser more often.
        let alike = words.iter().filter(|word| word.chars().next() == words[at].chars().next());
        let pool = if rng.bool() { alike.copied().collect() } else { words.clone() };
        words[at] = rng.choice(pool).unwrap();
        let Ok(mut module) = Module::parse("in.mir", &words.concat()) else {
            refused += 1;
            continue;
        };
        compiled += usize::from(module.compile(&options).is_ok());
        module.to_string();
    }
    assert!(refused > 500 && compiled > 500, "{refused} refused, {compiled} compiled");
}
