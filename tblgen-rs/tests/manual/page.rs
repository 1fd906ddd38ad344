//! What the checks read of a page of Markdown.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::sandbox::workspace;

#[derive(Default)]
pub(crate) struct Page {
    /// Its path from the workspace.
    pub(crate) name: String,
    pub(crate) blocks: Vec<Block>,
    pub(crate) links: Vec<Link>,
    /// What follows the `#` in a link to each heading.
    pub(crate) anchors: Vec<String>,
}

/// A fenced block, which may be hidden in an HTML comment.
pub(crate) struct Block {
    /// Where its text starts.
    pub(crate) line: usize,
    info: String,
    pub(crate) text: String,
}

pub(crate) struct Link {
    pub(crate) line: usize,
    pub(crate) target: String,
}

impl Block {
    pub(crate) fn language(&self) -> &str {
        self.info.split([' ', ',']).next().unwrap_or_default()
    }

    /// The value of `key=value` after the language.
    pub(crate) fn option(&self, key: &str) -> Option<&str> {
        self.info.split([' ', ',']).find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }
}

impl Page {
    pub(crate) fn read(name: &str) -> Self {
        Self::parse(name, &fs::read_to_string(workspace().join(name)).unwrap().replace('\r', ""))
    }

    pub(crate) fn parse(name: &str, text: &str) -> Self {
        let text = text.replace("<!--\n", "\n").replace("\n-->", "\n");
        let mut page = Self { name: name.into(), ..Self::default() };
        let (mut info, mut inside) = (None, String::new());
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            let line = || text[..range.start].matches('\n').count() + 1;
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(Link { line: line(), target: dest_url.into_string() });
                }
                Event::Start(Tag::Heading { .. }) => inside.clear(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                    info = Some(words.into_string());
                    inside.clear();
                }
                Event::Text(part) | Event::Code(part) => inside += &part,
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&inside)),
                Event::End(TagEnd::CodeBlock) => {
                    let block = |info| Block { line: line() + 1, info, text: inside.clone() };
                    page.blocks.extend(info.take().map(block));
                }
                _ => {}
            }
        }
        page
    }
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(' ', "-")
        .replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}
