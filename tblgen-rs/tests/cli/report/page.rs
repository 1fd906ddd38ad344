//! The page, as a reader uses it.

use pretty_assertions::assert_eq;

use super::browser::Browser;
use super::{HOSTILE, WREN, hostile_wren};
use crate::sandbox::{Sandbox, workspace};

const ROWS: &str = "tbody tr";

fn show(sandbox: &Sandbox, manifest: &str) -> Browser {
    sandbox.run(&["report", manifest, "-o", "report.html"]).succeeds();
    let mut browser = Browser::start();
    browser.open(&sandbox.path("report.html"), "");
    browser
}

#[track_caller]
fn assert_details(browser: &mut Browser, phrases: &[&str]) {
    let details = browser.texts("#details").concat();
    for phrase in phrases {
        assert!(details.contains(phrase), "no {phrase:?} in:\n{details}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn amdgpu_is_filtered_and_a_cell_shows_its_rule() {
    let sandbox = Sandbox::new(&[]);
    let mut browser = show(&sandbox, workspace().join("td/amdgpu").to_str().unwrap());
    let page = sandbox.path("report.html");
    assert!(page.metadata().unwrap().len() < 2_000_000);
    assert!(browser.texts("tbody th").len() > 200);
    // The lint finds no gap, so neither may the page.
    let verbs = browser.evaluate("data.legality.answers.map(answer => answer.verb)").to_string();
    assert!(verbs.contains("unsupported") && !verbs.contains("uncovered"));

    browser.open(&page, "#cpu=gfx900");
    browser.click("#filter");
    browser.write("g_mul g_load");
    assert_eq!(browser.texts("tbody th"), ["G_LOAD", "G_MUL"]);
    browser.click("[data-key='G_MUL/s64']");
    assert_details(
        &mut browser,
        &["G_MUL s64 on gfx900", "expand WideMul", "of MulLegality", "td/amdgpu/legality/"],
    );
    browser.click("[data-key='G_LOAD']");
    browser.click("[data-key='G_LOAD/s64/• p1']");
    assert_details(
        &mut browser,
        &["G_LOAD s64 p1 on gfx900", "s64 p1 (access s64, align 8)", "of LoadLegality"],
    );

    browser.open(&page, "#cpu=gfx1200&filter=G_MUL&chosen=G_MUL/s64");
    assert_eq!(browser.texts("[aria-selected], .card strong"), ["✓", "legal"]);
    assert_eq!(
        browser.texts(".steps [aria-current=true] code"),
        ["legal, for [s64], requires [ScalarMulU64]"]
    );

    browser.click("[data-view=intrinsics]");
    browser.click("#filter");
    browser.write("mfma.f64.4x4x4");
    let (titles, cells) = (browser.texts("thead th"), browser.texts("tbody tr > *"));
    let mark = |cpu| &cells[titles.iter().position(|title| title == cpu).unwrap()];
    assert_eq!([mark("gfx908"), mark("gfx90a")], ["", "✓"]);

    browser.click("[data-view=classes]");
    browser.click("[data-key=VReg_64]");
    assert_details(
        &mut browser,
        &["VGPR0_VGPR1, VGPR1_VGPR2, …, VGPR254_VGPR255", "VReg_64_Align2 on gfx90a"],
    );
    browser.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn wren_is_read_by_keyboard_alone() {
    let sandbox = Sandbox::copy_of(&[WREN]);
    sandbox.edit(
        &format!("{WREN}/registers.td"),
        "def p0",
        "def Low : RegisterClass<16, (add R0, R1)>;\ndef p0",
    );
    sandbox.edit(&format!("{WREN}/tables.toml"), r#", { expand = ["SubByComplement"] }"#, "");
    let mut browser = show(&sandbox, WREN);
    // Past the five views, to the processor.
    browser.press(&["Tab"; 6]);
    browser.press(&["ArrowDown", "Tab"]);
    browser.write("G_ADD G_SUB");
    assert_eq!(browser.texts("tr"), ["Opcode s8 s16 s32", "G_ADD W ✓ ✓", "G_SUB W ✓ !"]);
    browser.press(&["Tab", "Tab", "Tab", "Tab", "End", "Enter"]);
    assert_details(
        &mut browser,
        &["G_ADD s32 on wren2", "by step 2 of Sums tables.toml:", "unsupported (a long sum"],
    );
    browser.press(&["ArrowDown", "Home", "ArrowRight", "Enter"]);
    assert_details(&mut browser, &["G_SUB s8 on wren2", "widen to s16"]);

    // The address holds all that was chosen.
    let fragment = browser.evaluate("location.hash");
    browser.open(
        &sandbox.path("report.html"),
        &format!("{}&answer=uncovered", fragment.as_str().unwrap()),
    );
    assert_eq!(browser.texts("tr"), ["Opcode s32", "G_SUB !"]);
    assert_details(&mut browser, &["G_SUB s8 on wren2"]);

    browser.press(&["Tab", "Tab", "Enter"]);
    assert_eq!(browser.texts("thead .upright"), ["First", "wren1", "Second ← First", "wren2"]);
    assert_eq!(
        browser.texts("tbody tr:last-child > *"),
        ["Multiplier", "", "", "+", "●", "mul", "Multiplies two words."]
    );
    browser.press(&["Tab", "Enter"]);
    assert_eq!(browser.texts("#table"), ["Nothing to show."]);
    browser.press(&["Tab", "Enter"]);
    browser.click("#differing");
    assert_eq!(browser.texts(ROWS), ["ADDL ✓ LongAdd", "MUL ✓ Multiplier"]);
    browser.click("[data-view=classes]");
    assert_eq!(
        browser.texts(ROWS),
        ["Word 16 8 General yes", "Low 16 2 General yes Word", "Pair 32 4 General yes"]
    );
    browser.press(&["Tab", "Tab", "Tab", "ArrowDown", "Enter", "Tab", "Tab", "Enter"]);
    assert_details(&mut browser, &["Word registers.td:", "R0, R1, …, R7", "SUBCLASSES Low"]);
    browser.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn a_target_with_nothing_in_it_has_a_page() {
    let mut browser = show(&Sandbox::toy(), "td/toy");
    for view in ["features", "intrinsics", "classes", "legality"] {
        browser.click(&format!("[data-view={view}]"));
        assert_eq!(browser.texts("#table"), ["Nothing to show."], "{view}");
    }
    browser.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn a_descriptions_text_is_shown_as_it_is_written() {
    let sandbox = hostile_wren();
    let mut browser = show(&sandbox, WREN);
    let count = |browser: &mut Browser, selector| {
        browser.texts(selector).iter().filter(|text| *text == HOSTILE).count()
    };
    assert_eq!(count(&mut browser, "option"), 1);
    browser.click("[data-key='G_ADD/s32']");
    assert_details(&mut browser, &[&format!("unsupported ({HOSTILE})")]);
    for (view, expected) in [("features", 3), ("intrinsics", 2), ("classes", 1)] {
        browser.click(&format!("[data-view={view}]"));
        assert_eq!(count(&mut browser, "th, td"), expected, "{view}");
    }
    browser.click("th.nested");
    assert_eq!(count(&mut browser, "h2"), 1);
    assert_eq!(browser.evaluate("document.querySelectorAll('script, img').length"), 2);
    browser.assert_quiet();
}
