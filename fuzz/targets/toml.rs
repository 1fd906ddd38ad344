#![no_main]

#[expect(dead_code, reason = "each target checks one spelling")]
#[path = "../../tblgen-rs/lang/tests/language/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    laws::toml(text);
});
