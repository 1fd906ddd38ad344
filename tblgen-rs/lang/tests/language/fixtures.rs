//! Each file in fixtures/pass prints its `.records`, and each in fixtures/fail its `.stderr`.
//! Run with `BLESS=1` to rewrite those.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use pretty_assertions::assert_eq;
use tblgen_lang::{Loader, Records};

fn loader(path: &str) -> Loader {
    let folder = Path::new(path).parent().unwrap();
    Loader::new().include_dir(folder).warn_on_unused_template_args(false).file(path)
}

fn assert_pinned(path: &str, extension: &str, actual: &str) {
    let pinned = Path::new(path).with_extension(extension);
    if env::var_os("BLESS").is_some() {
        fs::write(&pinned, actual).unwrap();
    }
    assert_eq!(fs::read_to_string(pinned).unwrap().replace("\r\n", "\n"), actual);
}

type Action = fn(&Records, &mut dyn Write) -> io::Result<()>;

fn assert_agrees_with_llvm(path: &str) {
    let records = loader(path).load().unwrap();
    let actions: [(&str, Action); 3] = [
        ("--print-records", Records::print_records),
        ("--print-detailed-records", Records::print_detailed_records),
        ("--dump-json", Records::dump_json),
    ];
    for (flag, action) in actions {
        // llvm-tblgen crashes when it has to write a field with no value as JSON.
        if flag == "--dump-json" && path.ends_with("dags.td") {
            continue;
        }
        let theirs = Command::new("llvm-tblgen-22").args([flag, path]).output().unwrap();
        assert!(theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
        let theirs = String::from_utf8(theirs.stdout).unwrap();
        let theirs = theirs.split("\n-------------------- Memory Allocation Stats").next().unwrap();
        let mut ours = Vec::new();
        action(&records, &mut ours).unwrap();
        assert_eq!(theirs, String::from_utf8(ours).unwrap(), "{flag}");
    }
}

macro_rules! passing {
    ($($name:ident)*) => {$(
        mod $name {
            const PATH: &str = concat!("tests/fixtures/pass/", stringify!($name), ".td");

            #[test]
            fn prints_the_pinned_records() {
                let records = super::loader(PATH).load().unwrap();
                super::assert_pinned(PATH, "records", &crate::printed(&records));
            }

            #[test]
            #[ignore = "needs llvm-tblgen-22"]
            fn prints_what_llvm_prints() {
                super::assert_agrees_with_llvm(PATH);
            }
        }
    )*};
}

macro_rules! failing {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        fn $test() {
            let path = concat!("tests/fixtures/fail/", $name, ".td");
            assert_pinned(path, "stderr", &format!("{}\n", loader(path).load().unwrap_err()));
        }
    )*};
}

passing!(anonymous dags lists numbers statements text);

failing! {
    independent_errors_are_all_reported_and_their_consequences_are_not: "independent",
    reading_goes_on_after_a_syntax_error: "syntax",
    an_error_shows_its_includes_and_instantiations: "chain",
    a_value_that_cannot_be_finished_says_why: "stuck",
    a_wrong_operand_shows_what_it_is_part_of: "operands",
    an_endless_chain_is_shown_once: "endless",
    toml_errors_point_into_the_toml: "schema",
}
