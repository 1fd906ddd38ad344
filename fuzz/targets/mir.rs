#![no_main]

#[path = "../../tests/tests/backend/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few changes to a body leave the YAML around it whole, so bodies are also fuzzed alone.
    match text.starts_with("---") {
        true => laws::mir(text),
        false => laws::mir(&laws::function(text)),
    };
});
