//! The TableGen language and its TOML spelling, evaluated to records.
