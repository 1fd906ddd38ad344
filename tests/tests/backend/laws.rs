//! What holds for any text that is read as MIR. The property tests and `fuzz/` both check it.

use amdgpu_backend::Module;

/// A file of one function, whose first block starts with `body`.
pub(crate) fn function(body: &str) -> String {
    format!("---\nname: f\nbody: |\n  bb.0:\n    {}\n", body.replace('\n', "\n    "))
}

/// The text is refused with a place for every error, or printed in a form that reads back the
/// same. Returns that form.
pub(crate) fn mir(text: &str) -> Option<String> {
    let printed = match Module::parse("in.mir", text) {
        Ok(module) => module.to_string(),
        Err(error) => {
            let error = error.to_string();
            let lines = |start| error.lines().filter(|line| line.trim().starts_with(start)).count();
            let places = lines("--> in.mir:");
            assert!(places >= lines("error: ").max(1), "an error has no place:\n{error}\n{text}");
            return None;
        }
    };
    let again = Module::parse("printed.mir", &printed)
        .unwrap_or_else(|error| panic!("what is printed is refused:\n{error}\n{text}"))
        .to_string();
    let changed = printed.lines().zip(again.lines()).find(|(first, second)| first != second);
    assert!(again == printed, "what is printed reads back otherwise: {changed:#?}\n{text}");
    Some(printed)
}
