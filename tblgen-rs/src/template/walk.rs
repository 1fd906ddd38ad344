//! Runs a parsed template: blocks, paths and partials.

use handlebars::template::{
    BlockParam, DecoratorTemplate, HelperTemplate, Parameter, TemplateElement,
};
use handlebars::{JsonValue, Path, PathSeg, Template};
use tblgen_lang::{Diagnostic, Records};

use super::draft::Draft;
use super::helpers::Data;
use super::item::Item;
use super::{Fault, Tag, over};

pub(super) const MOST_DEPTH: usize = 128;
pub(super) const MOST_WORK: usize = 1 << 26;

/// What `this` is within a block.
struct Frame<'r> {
    this: Option<Item<'r>>,
    /// What `as |a b|` or a partial's `a=1` has named.
    names: Vec<(&'r str, Item<'r>)>,
    turn: Option<Turn<'r>>,
}

/// How far an `each` has come.
#[derive(Clone)]
struct Turn<'r> {
    index: usize,
    count: usize,
    key: Item<'r>,
}

struct Walk<'r> {
    data: Data<'r>,
    draft: Draft<'r>,
    /// The innermost last.
    frames: Vec<Frame<'r>>,
    partials: Vec<(&'r str, &'r Template)>,
    depth: usize,
    /// The innermost that has started.
    tag: Tag,
}

pub(super) fn run<'r>(template: &'r Template, records: &'r Records) -> Result<Draft<'r>, Fault> {
    let mut walk = Walk {
        data: Data::new(records),
        draft: Draft::default(),
        frames: vec![Frame { this: None, names: Vec::new(), turn: None }],
        partials: Vec::new(),
        depth: 0,
        tag: Tag(1, 1),
    };
    walk.template(Some(template)).map_err(|error| (walk.tag, error))?;
    Ok(walk.draft)
}

impl<'r> Walk<'r> {
    fn deeper<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        self.data.work += 1;
        if self.depth == MOST_DEPTH {
            return Err(Diagnostic::error(over(
                MOST_DEPTH,
                "levels of blocks, partials and helpers",
            )));
        }
        self.depth += 1;
        let result = step(self)?;
        self.depth -= 1;
        self.within_limits().map(|()| result)
    }

    fn within_limits(&self) -> Result<(), Diagnostic> {
        match self.data.work > MOST_WORK {
            true => Err(Diagnostic::error(over(MOST_WORK, "steps in a template"))),
            false => Ok(()),
        }
    }

    fn template(&mut self, template: Option<&'r Template>) -> Result<(), Diagnostic> {
        let Some(template) = template else { return Ok(()) };
        let (outer, known) = (self.tag, self.partials.len());
        self.deeper(|walk| {
            for (index, element) in template.elements.iter().enumerate() {
                walk.tag = template.mapping.get(index).map_or(outer, Tag::from);
                walk.data.work += 1;
                walk.element(element)?;
            }
            walk.tag = outer;
            Ok(())
        })?;
        self.partials.truncate(known);
        Ok(())
    }

    fn element(&mut self, element: &'r TemplateElement) -> Result<(), Diagnostic> {
        match element {
            TemplateElement::RawString(text) => self.draft.own(text),
            TemplateElement::Comment(_) => Ok(()),
            TemplateElement::Expression(tag) | TemplateElement::HtmlExpression(tag) => {
                let item = match tag.params.is_empty() && tag.hash.is_empty() {
                    true => self.value(&tag.name)?,
                    false => self.call(tag)?,
                };
                let is_trusted = matches!(element, TemplateElement::HtmlExpression(_));
                self.draft.write(&item, self.tag, is_trusted)
            }
            TemplateElement::HelperBlock(block) => self.block(block),
            TemplateElement::PartialExpression(partial) => self.partial(partial),
            TemplateElement::DecoratorBlock(inline) if name(&inline.name) == "inline" => {
                let ([called], Some(body)) = (&inline.params[..], &inline.template) else {
                    return Err(Diagnostic::error("`inline` takes one name"));
                };
                self.partials.push((name(called), body));
                Ok(())
            }
            _ => Err(Diagnostic::error("decorators and partial blocks are not supported")),
        }
    }

    fn block(&mut self, block: &'r HelperTemplate) -> Result<(), Diagnostic> {
        const BLOCKS: [&str; 5] = ["each", "if", "unless", "with", "raw"];
        let (kind, body) = (name(&block.name), block.template.as_ref());
        if !BLOCKS.contains(&kind) {
            let unknown = Diagnostic::error(format!("there is no block `{kind}`"));
            return Err(unknown.help(format!("the blocks are {}", BLOCKS.join(", "))));
        }
        let item = match &block.params[..] {
            [] if kind == "raw" => return self.template(body),
            [only] if block.hash.is_empty() && kind != "raw" => self.value(only)?,
            _ => return Err(Diagnostic::error(format!("wrong number of arguments to `{kind}`"))),
        };
        match kind {
            "each" => self.each(block, &item),
            "with" if item.is_true() => self.within(block, item, None),
            "if" if item.is_true() => self.template(body),
            "unless" if !item.is_true() => self.template(body),
            _ => self.template(block.inverse.as_ref()),
        }
    }

    fn each(&mut self, block: &'r HelperTemplate, over: &Item<'r>) -> Result<(), Diagnostic> {
        let (items, fields) = match over {
            Item::Record(record) => {
                let fields: Vec<_> = record.fields().map(|(field, _)| field).collect();
                let items = fields.iter().filter_map(|field| over.get(field, &mut self.data.work));
                (items.collect(), fields)
            }
            _ => (over.as_list()?.clone(), Vec::new()),
        };
        for (index, item) in items.iter().enumerate() {
            let key = fields.get(index).map_or(Item::Int(index as i128), |f| Item::text(*f, None));
            self.within(block, item.clone(), Some(Turn { index, count: items.len(), key }))?;
        }
        if items.is_empty() { self.template(block.inverse.as_ref()) } else { Ok(()) }
    }

    fn within(
        &mut self,
        block: &'r HelperTemplate,
        this: Item<'r>,
        turn: Option<Turn<'r>>,
    ) -> Result<(), Diagnostic> {
        let parameters = match &block.block_param {
            Some(BlockParam::Single(first)) => vec![name(first)],
            Some(BlockParam::Pair((first, second))) => vec![name(first), name(second)],
            _ => Vec::new(),
        };
        let values = [&this].into_iter().chain(turn.as_ref().map(|turn| &turn.key));
        let names = parameters.into_iter().zip(values.cloned()).collect();
        self.framed(Frame { this: Some(this), names, turn }, block.template.as_ref())
    }

    fn framed(&mut self, frame: Frame<'r>, body: Option<&'r Template>) -> Result<(), Diagnostic> {
        self.frames.push(frame);
        self.template(body)?;
        self.frames.pop();
        Ok(())
    }

    fn partial(&mut self, partial: &'r DecoratorTemplate) -> Result<(), Diagnostic> {
        let called = name(&partial.name);
        let Some(&(_, body)) = self.partials.iter().rfind(|(name, _)| *name == called) else {
            let unknown = Diagnostic::error(format!("there is no partial `{called}`"));
            return Err(unknown.help(format!("define it first, with {{{{#*inline {called:?}}}}}")));
        };
        let this = match &partial.params[..] {
            [] => self.frame(0)?.this.clone(),
            [only] => Some(self.value(only)?),
            _ => return Err(Diagnostic::error("a partial takes one value, and named ones")),
        };
        // Sorted, so that the first of two errors is always the same.
        let mut named: Vec<_> = partial.hash.iter().collect();
        named.sort_by_key(|(name, _)| *name);
        let names = named.into_iter().map(|(name, value)| Ok((name.as_str(), self.value(value)?)));
        let names = names.collect::<Result<_, Diagnostic>>()?;
        let outer = self.draft.indent.len();
        self.draft.indent += partial.indent.as_deref().unwrap_or_default();
        self.framed(Frame { this, names, turn: None }, Some(body))?;
        self.draft.indent.truncate(outer);
        Ok(())
    }

    fn value(&mut self, parameter: &'r Parameter) -> Result<Item<'r>, Diagnostic> {
        match parameter {
            Parameter::Path(Path::Relative((segments, written))) => self.path(segments, written),
            Parameter::Path(Path::Local((up, name, _))) => self.local(*up, name),
            Parameter::Literal(json) => literal(json),
            Parameter::Subexpression(inner) => match inner.as_element() {
                TemplateElement::Expression(call) => self.call(call),
                _ => Err(Diagnostic::error("expected a helper in these parentheses")),
            },
            _ => Err(Diagnostic::error("expected a value")),
        }
    }

    fn call(&mut self, call: &'r HelperTemplate) -> Result<Item<'r>, Diagnostic> {
        let helper = name(&call.name);
        if !call.hash.is_empty() {
            return Err(Diagnostic::error(format!("`{helper}` takes no named arguments")));
        }
        self.deeper(|walk| {
            let mut arguments = Vec::with_capacity(call.params.len());
            for parameter in &call.params {
                let argument = walk.value(parameter)?;
                let decides = helper == if argument.is_true() { "or" } else { "and" };
                arguments.push(argument);
                if decides {
                    break;
                }
            }
            walk.data.call(helper, &arguments)
        })
    }

    fn frame(&self, up: usize) -> Result<&Frame<'r>, Diagnostic> {
        (self.frames.iter().rev().nth(up))
            .ok_or_else(|| Diagnostic::error("`../` leads out of the outermost block"))
    }

    fn path(&mut self, segments: &'r [PathSeg], written: &str) -> Result<Item<'r>, Diagnostic> {
        let keys = segments.iter().filter_map(|segment| match segment {
            PathSeg::Named(key) => Some(key.as_str()),
            _ => None,
        });
        let up = segments.len() - keys.clone().count();
        let mut keys = keys.peekable();
        let is_bare = keys.peek().is_some_and(|first| written.starts_with(first));
        let mut names = self.frames.iter().rev().flat_map(|frame| &frame.names);
        let named = names.find(|(name, _)| is_bare && keys.peek() == Some(name));
        let mut item = match named {
            Some((_, item)) => {
                keys.next();
                item.clone()
            }
            None if written.starts_with('@') => return Err(outside(written)),
            None => self.frame(up)?.this.clone().ok_or_else(|| outside(written))?,
        };
        for key in keys {
            item = item.get(key, &mut self.data.work).ok_or_else(|| item.lacks(key))?;
        }
        self.within_limits().map(|()| item)
    }

    fn local(&self, up: usize, name: &str) -> Result<Item<'r>, Diagnostic> {
        let turn = self.frames.iter().rev().skip(up).find_map(|frame| frame.turn.as_ref());
        let turn =
            turn.ok_or_else(|| Diagnostic::error(format!("`@{name}` is outside any `each`")))?;
        match name {
            "index" => Ok(Item::Int(turn.index as i128)),
            "key" => Ok(turn.key.clone()),
            "first" => Ok(Item::Bool(turn.index == 0)),
            "last" => Ok(Item::Bool(turn.index + 1 == turn.count)),
            _ => Err(Diagnostic::error(format!("there is no `@{name}`"))
                .help("there are `@index`, `@key`, `@first` and `@last`")),
        }
    }
}

fn outside(path: &str) -> Diagnostic {
    Diagnostic::error(format!("there is no record here to find `{path}` in"))
        .help(r#"start from `(instances "Class")`, `(def "Name")` or `(defs)`"#)
}

/// What a helper, a partial or a block's parameter is called.
fn name(parameter: &Parameter) -> &str {
    match parameter {
        Parameter::Name(name)
        | Parameter::Literal(JsonValue::String(name))
        | Parameter::Path(Path::Relative((_, name))) => name,
        _ => "",
    }
}

fn literal(json: &JsonValue) -> Result<Item<'_>, Diagnostic> {
    let item = match json {
        JsonValue::Null => Some(Item::Unset(None)),
        JsonValue::Bool(truth) => Some(Item::Bool(*truth)),
        JsonValue::Number(number) => number.as_i128().map(Item::Int),
        JsonValue::String(text) => Some(Item::text(text.as_str(), None)),
        JsonValue::Array(items) => {
            Some(Item::List(items.iter().map(literal).collect::<Result<_, _>>()?))
        }
        JsonValue::Object(_) => None,
    };
    item.ok_or_else(|| Diagnostic::error(format!("`{json}` is not a value of TableGen")))
}
