//! The handlebars templates embedded from `templates/`.

use handlebars::{Handlebars, handlebars_helper};
use serde::Serialize;

use super::text;

/// The [`Template`] in the named file of `templates/`.
macro_rules! template {
    ($name:literal) => {
        $crate::emit::Template {
            name: $name,
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $name)),
        }
    };
}
pub(crate) use template;

/// An embedded template. `{{x}}` inserts `x` as it is, so a description's own text must go through
/// `{{as_string x}}`, `as_doc`, `as_code` or `as_comment`, which are the functions of [`text`].
pub(crate) struct Template {
    pub(crate) name: &'static str,
    pub(crate) source: &'static str,
}

handlebars_helper!(string: |value: str| text::string(value));
handlebars_helper!(doc: |value: str| text::doc(value));
handlebars_helper!(code: |value: str| text::code(value));
handlebars_helper!(comment: |value: str| text::comment(value));

impl Template {
    /// # Panics
    ///
    /// If the template does not fit `data`. Both are ours, so no description can cause that.
    pub(crate) fn render(&self, data: &impl Serialize) -> String {
        let mut engine = Handlebars::new();
        engine.set_strict_mode(true);
        engine.register_escape_fn(handlebars::no_escape);
        engine.register_helper("as_string", Box::new(string));
        engine.register_helper("as_doc", Box::new(doc));
        engine.register_helper("as_code", Box::new(code));
        engine.register_helper("as_comment", Box::new(comment));
        // A compiler built from a CRLF checkout must write the same bytes as any other.
        let source = self.source.replace("\r\n", "\n");
        engine
            .render_template(&source, data)
            .unwrap_or_else(|error| panic!("template {} is broken: {error}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use serde_json::json;

    use super::Template;

    fn render(source: &'static str) -> String {
        Template { name: "test", source }.render(&json!({ "rust": "&[a < b]", "text": "\"x\"\n" }))
    }

    #[test]
    fn values_are_not_escaped_as_html() {
        assert_eq!(render("{{rust}} {{as_string text}}"), r#"&[a < b] "\"x\"\n""#);
    }

    #[test]
    fn a_template_saved_with_crlf_renders_with_lf() {
        assert_eq!(render("/// {{as_doc text}}\r\nb\r\n"), "/// \"x\"\nb\n");
    }

    #[test]
    #[should_panic(expected = "template test is broken")]
    fn a_missing_value_is_not_rendered_as_nothing() {
        render("{{absent}}");
    }
}
