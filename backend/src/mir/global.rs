//! What a function knows about the globals that it names.

use rustc_hash::FxHashMap;

/// A variable, function or alias of the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Global {
    /// Whether the loader may bind it to a definition in another code object.
    pub(crate) is_preemptible: bool,
    pub(crate) is_external: bool,
    pub(crate) layout: Option<Layout>,
    /// The address that the module fixes for it.
    pub(crate) address: Option<u64>,
}

/// The room that a variable takes, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) size: u64,
    pub(crate) align: u64,
}

/// A function's globals, and the room that it has given to those in LDS and GDS.
#[derive(Clone, Default)]
pub(crate) struct Globals {
    pub(crate) declared: FxHashMap<String, Global>,
    /// The addresses that it has chosen.
    pub(crate) placed: FxHashMap<String, u64>,
    /// The bytes of LDS that variables take.
    pub(crate) lds_size: u64,
    pub(crate) gds_size: u64,
    /// The alignment of dynamic LDS, which follows those variables, if any is used.
    pub(crate) dynamic_lds_align: Option<u64>,
}
