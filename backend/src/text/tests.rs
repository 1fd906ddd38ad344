use pretty_assertions::assert_eq;

use super::File;
use crate::error::Location;

/// A function as llc prints it.
fn printed(name: &str) -> String {
    format!(
        "---
name:            {name}
registers:
  - {{ id: 0, class: vgpr_32, preferred-register: '', flags: [  ] }}
  - {{ id: 1, class: _, preferred-register: '', flags: [  ] }}
alignment:       1
body:             |
  bb.0:
    liveins: $vgpr0

    %1:_(s32) = COPY $vgpr0
    %0 = COPY %1
...
"
    )
}

/// The text of `file`, and the lines of its instructions and of a key after `registers`.
fn contents(file: &File) -> (String, Vec<u32>, Vec<Location>) {
    let functions = file.documents.iter().map(|document| &document.function);
    let lines = functions.flat_map(|f| f.all_insts().map(|inst| f.origin(inst).line));
    let keys = file.documents.iter().filter_map(|document| document.envelope.get("alignment"));
    (file.to_string(), lines.collect(), keys.map(|node| node.location).collect())
}

#[test]
fn the_layout_that_llc_prints_needs_no_yaml_parser_for_its_bulk() {
    let file = File::read_as_printed(&printed("f"), 100).unwrap();
    let (text, lines, keys) = contents(&file);
    assert!(text.contains("%0:vgpr_32 = COPY %1"), "{text}");
    assert_eq!((lines, keys[0].line), (vec![111, 112], 106));
}

#[test]
fn a_file_reads_the_same_in_pieces_as_whole() {
    let usual = format!("--- |\n  ; IR\n...\n{}{}", printed("f"), printed("g"));
    for text in [
        usual.clone(),
        usual.replace('\n', "\r\n"),
        usual.replace('\n', "\r"),
        usual.replacen('\n', "\r", 1),
        usual.replace("class: _, preferred-register: ''", "class: _, preferred-register: '%0'"),
        usual.replace("...\n", ""),
        usual.replace("    %0 = COPY %1\n", "    %0 = COPY %1\nlast: 1\n"),
    ] {
        let whole = contents(&File::read_piece(&text, 0).unwrap());
        assert_eq!(contents(&File::read_in_pieces(&text).unwrap()), whole, "{text}");
    }
}

#[test]
fn a_second_list_of_registers_is_refused_in_the_layout_that_llc_prints_too() {
    let problems = File::read(&printed("f").replace("alignment:       1", "registers: []"));
    let problem = &problems.err().unwrap()[0];
    assert_eq!(
        (problem.location.line, &*problem.message),
        (6, "`registers` is given a second value")
    );
}

#[test]
fn problems_that_span_documents_are_found_at_their_lines() {
    let twice = printed("f") + &printed("g") + &printed("f");
    let late_ir = printed("f") + "--- |\n  ; IR\n";
    for (text, line, message) in
        [(twice, 28, "`f` is defined twice"), (late_ir, 14, "expected a function, with a `name:`")]
    {
        let problems = File::read(&text).err().unwrap();
        assert_eq!((problems[0].location.line, &*problems[0].message), (line, message));
    }
}
