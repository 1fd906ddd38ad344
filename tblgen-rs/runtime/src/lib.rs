//! The types that generated tables are made of, and the lookups over them.

#![no_std]
