use std::collections::BTreeMap;
use std::fmt::Debug;

use pretty_assertions::assert_eq;
use serde::Deserialize;

use crate::{Loader, RecordId, Records};

fn load(source: &str) -> Records {
    Loader::new().text("in.td", source).load().unwrap()
}

fn x<'r, T: Deserialize<'r>>(records: &'r Records) -> T {
    records.def("X").unwrap().deserialize().unwrap()
}

/// The line and message of the error in reading `X` as a `T`.
fn error<'r, T: Deserialize<'r> + Debug>(records: &'r Records) -> (usize, String) {
    let error = records.def("X").unwrap().deserialize::<T>().unwrap_err();
    (records.sources().locate(error.span().unwrap()).line, error.message().to_owned())
}

#[derive(Debug, PartialEq, Deserialize)]
struct One<T> {
    v: T,
}

/// Reads `TYPE v = VALUE` as a `T`.
fn field<T: for<'r> Deserialize<'r>>(declaration: &str) -> Result<T, String> {
    let records = load(&format!("def op; def X {{ {declaration}; }}"));
    let value = records.def("X").unwrap().get("v").unwrap();
    value.deserialize().map_err(|error| error.message().to_owned())
}

#[test]
fn fields_match_by_name_or_snake_case_and_the_exact_name_wins() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Fields<'r> {
        #[serde(rename = "NAME")]
        name: &'r str,
        hw_encoding: u8,
        is_64bit: Option<bool>,
        is64_bit: bool,
        size: u8,
    }
    let records = load(
        "def X { int HWEncoding = 1; bit is64Bit = 1; int Size = 2; int size = 3; dag Other; }",
    );
    assert_eq!(
        x::<Fields>(&records),
        Fields { name: "X", hw_encoding: 1, is_64bit: None, is64_bit: true, size: 3 }
    );
}

#[test]
fn unset_and_absent_fields_are_none_or_their_default() {
    #[derive(Debug, Default, PartialEq, Deserialize)]
    struct Fields {
        unset: Option<i64>,
        blank: Option<u8>,
        absent: Option<String>,
        #[serde(default)]
        list: Vec<u8>,
    }
    let records = load("def X { int Unset; bits<4> Blank; list<int> List = ?; }");
    assert_eq!(x::<Fields>(&records), Fields::default());
}

#[test]
fn numbers_convert_only_when_they_fit() {
    assert_eq!(field("bit v = 1"), Ok(1u8));
    assert_eq!(field("int v = 1"), Ok(true));
    assert_eq!(field("int v = -3"), Ok(-3i8));
    assert_eq!(field("bits<64> v = -1"), Ok(u64::MAX));
    assert_eq!(field("bits<64> v = -1"), Ok(-1i64));
    assert_eq!(field(&format!("bits<65> v = {{1{}}}", ", 0".repeat(64))), Ok(1u128 << 64));
    assert!(field::<i64>(&format!("bits<65> v = {{1{}}}", ", 0".repeat(64))).is_err());
    assert_eq!(field::<u8>("int v = 256"), Err("expected u8, found integer `256`".into()));
    assert_eq!(field::<u64>("int v = -1"), Err("expected u64, found integer `-1`".into()));
    assert_eq!(field::<bool>("int v = 2"), Err("expected a bit, found `2`".into()));
    assert_eq!(
        field::<u8>("bits<2> v = {1, ?}"),
        Err("expected an integer, found `{ 1, ? }`".into())
    );
}

#[test]
fn lists_and_bits_are_sequences() {
    assert_eq!(field("list<list<int>> v = [[1, 2], []]"), Ok(vec![vec![1, 2], vec![]]));
    assert_eq!(field("bits<3> v = {1, ?, 0}"), Ok([Some(false), None, Some(true)]));
    assert!(field::<(u8, u8)>("list<int> v = [1, 2, 3]").is_err());
}

#[test]
fn code_and_dags_are_strings() {
    assert_eq!(field("code v = [{ a }]"), Ok(" a ".to_owned()));
    assert_eq!(field("dag v = (op 1:$a)"), Ok("(op 1:$a)".to_owned()));
    assert_eq!(field::<String>("int v = 1"), Err("expected a string, found `1`".into()));
}

#[test]
fn a_reference_is_an_id_a_name_or_a_struct() {
    let records = load("class C { int v = 7; } def A : C; def X { C v = A; }");
    assert_eq!(x::<One<RecordId>>(&records).v, records.def("A").unwrap().id());
    assert_eq!(x::<One<&str>>(&records).v, "A");
    assert_eq!(x::<One<One<u8>>>(&records).v, One { v: 7 });
    assert_eq!(x::<One<BTreeMap<&str, u8>>>(&records).v, BTreeMap::from([("v", 7)]));
    assert_eq!(field::<RecordId>("int v = 0"), Err("expected a record, found `0`".into()));
}

#[test]
fn a_variant_is_chosen_by_name_and_then_by_nearest_class() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Step {
        Special,
        #[serde(rename = "Step")]
        Other,
        Widen {
            to: u8,
        },
        Narrow(One<u8>),
    }
    let records = load(
        "class Step; class Widen<int n> : Step { int To = n; } class Wider : Widen<64>;
         class Narrow : Step { int v = 8; } def Special : Wider; def Plain : Step;
         def X { list<Step> v = [Special, Plain, Wider<>, Narrow<>]; }",
    );
    let steps = [Step::Special, Step::Other, Step::Widen { to: 64 }, Step::Narrow(One { v: 8 })];
    assert_eq!(x::<One<Vec<Step>>>(&records).v, steps);
    assert_eq!(field(r#"string v = "Special""#), Ok(Step::Special));
    assert!(field::<Step>(r#"string v = "Odd""#).unwrap_err().contains("unknown variant `Odd`"));
}

#[test]
fn flattened_fields_keep_their_tablegen_names() {
    #[derive(Deserialize)]
    struct Outer {
        #[serde(flatten)]
        inner: One<String>,
    }
    assert_eq!(x::<Outer>(&load("class C; def X : C { C v = X; }")).inner.v, "X");
}

#[test]
fn an_error_points_at_the_innermost_field() {
    let records =
        load("class C { int v = 0; }\ndef A : C {\n let v = 300;\n}\ndef X { list<C> v = [A]; }");
    let message = "in field `v` of `A`: expected u8, found integer `300`";
    assert_eq!(error::<One<Vec<One<u8>>>>(&records), (3, message.into()));
}

#[test]
fn a_missing_field_is_told_from_an_unset_one() {
    assert_eq!(error::<One<u8>>(&load("\ndef X;")), (2, "`X` has no field `v`".into()));
    let unset = load("class C { int V; }\ndef X : C;");
    assert_eq!(error::<One<u8>>(&unset), (2, "`X` does not set its field `V`".into()));
}

#[test]
fn a_recursive_type_over_a_cycle_is_an_error() {
    #[derive(Debug, Deserialize)]
    struct Tree {
        #[serde(rename = "v")]
        _children: Vec<Tree>,
    }
    let records = load("class C; def X : C { list<C> v = [X, X]; }");
    assert!(error::<Tree>(&records).1.contains("in a cycle"));
}

#[test]
fn a_dag_is_a_list_of_values_and_names() {
    type Arguments = Vec<(Option<i8>, Option<String>)>;
    let name = |name: &str| Some(name.to_owned());
    let expected = vec![(Some(1), name("a")), (None, name("b")), (Some(3), None)];
    assert_eq!(field::<Arguments>("dag v = (op 1:$a, $b, 3)"), Ok(expected));
    let error = field::<Arguments>("dag v = (op op:$a)").unwrap_err();
    assert_eq!(error, "expected an integer, found `op`");
}

#[test]
fn every_def_of_a_class_is_read_or_every_misfit_shown() {
    let records = load("class C<int n> { int v = n; }\ndef A10 : C<300>;\ndef A9 : C<-1>;");
    assert_eq!(records.deserialize_all::<One<i16>>("C").unwrap(), [One { v: -1 }, One { v: 300 }]);
    let error = records.deserialize_all::<One<u8>>("C").unwrap_err().to_string();
    assert!(error.contains("in.td:2:") && error.contains("in.td:3:"), "{error}");
    let error = records.deserialize_all::<One<u8>>("c").unwrap_err().to_string();
    assert!(error.starts_with("error: the class `c` is not defined"), "{error}");
}
