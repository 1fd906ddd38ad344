use amdgpu_tables::features::{Feature, SUBTARGETS};
use pretty_assertions::assert_eq;

/// Of some that stand for their generations, so that a new processor changes nothing here.
fn processors_with(feature: Feature) -> String {
    let some = ["gfx90a", "gfx900", "gfx908", "gfx942", "gfx1030", "gfx1100", "gfx1200"];
    let has = |name: &&str| SUBTARGETS.select(name, "").unwrap().contains(feature);
    some.into_iter().filter(has).collect::<Vec<_>>().join(" ")
}

fn wave_sizes(processor: &str, changes: &str) -> [bool; 2] {
    let features = SUBTARGETS.select(processor, changes).unwrap();
    [Feature::Wave32, Feature::Wave64].map(|feature| features.contains(feature))
}

fn refusal(processor: &str, changes: &str) -> String {
    SUBTARGETS.select(processor, changes).unwrap_err().to_string()
}

#[test]
fn generations_pass_on_add_and_remove_features() {
    assert_eq!(processors_with(Feature::Wave64), "gfx90a gfx900 gfx908 gfx942");
    assert_eq!(processors_with(Feature::Wave32), "gfx1030 gfx1100 gfx1200");
    assert_eq!(processors_with(Feature::Mai), "gfx90a gfx908 gfx942");
    assert_eq!(processors_with(Feature::MadMacF32), "gfx90a gfx900 gfx908");
    assert_eq!(processors_with(Feature::RealTrue16), "gfx1100");
    assert_eq!(processors_with(Feature::ScalarMulU64), "gfx1200");
}

#[test]
fn one_wave_size_is_on_whatever_the_feature_string() {
    assert_eq!(wave_sizes("gfx1200", ""), [true, false]);
    assert_eq!(wave_sizes("gfx1200", "+wavefrontsize64"), [false, true]);
    assert_eq!(wave_sizes("gfx1200", "-wavefrontsize32,+wavefrontsize64"), [false, true]);
    assert_eq!(wave_sizes("gfx1200", "+wavefrontsize64,+wavefrontsize32"), [true, false]);
    assert_eq!(wave_sizes("gfx1200", "-wavefrontsize32"), [true, false]);
}

#[test]
fn the_last_change_to_a_feature_wins() {
    let has = |changes| SUBTARGETS.select("gfx1100", changes).unwrap().contains(Feature::Xnack);
    assert_eq!(
        ["", "+xnack,-xnack", "-xnack,, +XNACK,", "xnack"].map(has),
        [false, false, true, true]
    );
}

#[test]
fn unknown_names_are_refused_with_the_known_ones() {
    let unknown = refusal("gfx1201x", "");
    assert!(unknown.starts_with("unknown processor `gfx1201x`") && unknown.contains(" gfx1200"));
    let unknown = refusal("gfx900", "+xnack,-xnak");
    assert!(unknown.starts_with("unknown feature `xnak`") && unknown.contains(" xnack"));
}

#[test]
fn a_mode_that_the_processor_lacks_is_refused() {
    assert_eq!(
        refusal("gfx942", "+wavefrontsize32"),
        "feature `wavefrontsize32` requires `gfx10-insts`, which is off on gfx942"
    );
}
