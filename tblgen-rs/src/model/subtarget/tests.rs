use pretty_assertions::assert_eq;

use super::Subtargets;
use crate::model::testing::{load, summary};

const FEATURES: &str = r#"class F : SubtargetFeature<!tolower(NAME), "">; def Narrow : F; def Wide : F; def Size : FeatureChoice<[Narrow, Wide]>; def Base : F; def Extra : F { let Implies = [Base]; } def Mode : F { let Requires = [Extra]; } def First : Generation { let Adds = [Wide, Extra]; }
"#;

/// Each processor's features, or else each error's line and message.
fn describe(text: &str) -> String {
    let records = load(&format!("{FEATURES}{text}"));
    match Subtargets::new(&records) {
        Ok(Subtargets { features, processors, .. }) => {
            let line = |processor: &super::Processor<'_>| {
                let names: Vec<_> =
                    processor.features.iter().map(|id| features[id.index()].name).collect();
                format!("{}: {}\n", processor.name, names.join(" "))
            };
            processors.iter().map(line).collect()
        }
        Err(errors) => summary(&records, &errors),
    }
}

#[test]
fn a_generation_changes_only_what_it_names() {
    let text = "def Second : Generation { let Extends = First; let Adds = [Narrow]; }
        def Another : Generation { let Extends = Second; let Removes = [Base]; }
        def a : Processor<First> { let Features = [Mode]; }
        def b : Processor<Second> { let Removes = [Extra]; }
        def c : Processor<Another>;";
    assert_eq!(describe(text), "a: base extra mode wide\nb: base narrow\nc: narrow\n");
}

#[test]
fn independent_mistakes_are_all_reported() {
    let text = r#"def G : Generation { let Extends = First; let Removes = [Narrow]; }
        def H : Generation { let Adds = [Narrow, Wide]; }
        def I : Generation { let Extends = I; }
        def a : Processor<First> { let Removes = [Extra]; let Features = [Mode]; }
        def b : Processor<First> { let Removes = [Wide]; }
        def Twin : SubtargetFeature<"base", "">;
        def Unspeakable : SubtargetFeature<"+a,b", "">;"#;
    let expected = r#"7: two features are called `base`
8: "+a,b" cannot be the name of a feature
2: `G` removes `Narrow`, which it does not inherit
3: `H` adds both `Narrow` and a feature that excludes it
4: `I` extends itself
5: `a` has `Mode` but not `Extra`
6: `b` has none of the features of `Size`
"#;
    assert_eq!(describe(text), expected);
}

#[test]
fn more_features_than_a_set_holds_are_refused() {
    let many = |count| describe(&format!("foreach i = !range({count}) in def X#i : F;"));
    assert_eq!([many(507), many(508)], ["", "2: a target has at most 512 features\n"]);
}
