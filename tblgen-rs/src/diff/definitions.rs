//! Compares all that is no rule, property by property.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Comparison;
use super::change::{Edit, Found, Topic};
use super::properties::{self, Value};

pub(super) fn compare(comparison: &Comparison<'_, '_>, found: &mut Found) {
    let [old, new] = [comparison.old, comparison.new].map(properties::of);
    let [were, are] = [&old, &new].map(|things| {
        let classes = things.iter().filter(|thing| thing.topic == Topic::Class);
        classes.map(|thing| thing.name).collect::<FxHashSet<_>>()
    });
    let lasts = |class: &str| were.contains(class) && are.contains(class);
    let mut unmatched: FxHashMap<_, _> =
        old.iter().map(|thing| ((thing.topic, thing.name), thing)).collect();
    for is in &new {
        let (topic, name) = (is.topic, (is.name, is.record));
        let Some(was) = unmatched.remove(&(topic, is.name)) else {
            // `subtargets` has more to say about a processor.
            if topic != Topic::Processor {
                found.add_defined(topic, name, Edit::Added, is.on);
            }
            continue;
        };
        let on = was.on.zip(is.on).map(|(was, is)| comparison.carried(was) | is);
        for ((property, was), (_, is)) in was.properties.iter().zip(&is.properties) {
            if let Some(edit) = edit(property, was, is, lasts) {
                found.add_defined(topic, name, edit, on);
            }
        }
    }
    for was in old.iter().filter(|thing| unmatched.contains_key(&(thing.topic, thing.name))) {
        if was.topic != Topic::Processor {
            found.add(was.topic, was.name, Edit::Removed, was.on.map(|on| comparison.carried(on)));
        }
    }
}

/// `lasts` tells whether both sides have a class.
fn edit(
    property: &'static str,
    was: &Value<'_>,
    is: &Value<'_>,
    lasts: impl Fn(&str) -> bool,
) -> Option<Edit> {
    let members = |was: &[Cow<'_, str>], is: &[Cow<'_, str>], counts: &dyn Fn(&str) -> bool| {
        let only = |own: &[Cow<'_, str>], other: &[Cow<'_, str>]| -> Vec<_> {
            let other: FxHashSet<&str> = other.iter().map(|name| &**name).collect();
            let own = own.iter().filter(|name| !other.contains(&***name) && counts(name));
            own.map(Cow::to_string).collect()
        };
        let (gained, lost) = (only(is, was), only(was, is));
        (gained.len() + lost.len() > 0).then_some(Edit::Members { property, gained, lost })
    };
    match (was, is) {
        _ if was == is => None,
        (Value::Text(was), Value::Text(is)) => {
            let [was, is] = [was, is].map(|text| if text.is_empty() { "none" } else { text });
            Some(Edit::Value { property, was: was.to_owned(), is: is.to_owned() })
        }
        (Value::List(was), Value::List(is)) => {
            members(was, is, &|_| true).or(Some(Edit::Order { property }))
        }
        (Value::Set(was), Value::Set(is)) => members(was, is, &|_| true),
        (Value::Classes(was), Value::Classes(is)) => members(was, is, &lasts),
        _ => Some(Edit::Other { property }),
    }
}
