//! The result of loading: classes and defs, to query and to print.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fmt, io};

use rustc_hash::FxHashMap;

use crate::id::Id;
use crate::inputs::Inputs;
use crate::store::{ClassId, DefId, Parameter, RecordBody, Store};
use crate::symbol::Symbol;
use crate::{Diagnostic, Error, Sources, Span, Value, output};

/// Every class and def of a description.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) root: PathBuf,
    sources: Sources,
    included: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    diagnostics: Vec<Diagnostic>,
    phases: Vec<(&'static str, Duration)>,
    sorted_defs: OnceLock<Vec<RecordId>>,
    sorted_classes: OnceLock<Vec<RecordId>>,
    /// Readable stand-ins for the names of defs that are not UTF-8.
    mended_names: OnceLock<FxHashMap<Symbol, String>>,
}

/// Names a record within its [`Records`]. Defs are ordered as they were made, and classes follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(u32);

impl RecordId {
    /// A small number that no other record has, for indexing a side table.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

/// A class or a def.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    records: &'r Records,
    id: RecordId,
}

impl Records {
    pub(crate) fn new(
        store: Store,
        inputs: Inputs,
        diagnostics: Vec<Diagnostic>,
        root: PathBuf,
        phases: Vec<(&'static str, Duration)>,
    ) -> Self {
        let (sorted_defs, sorted_classes, mended_names) = Default::default();
        let Inputs { sources, included, texts, .. } = inputs;
        Self {
            store,
            root,
            sources,
            included,
            files: texts.into_keys().collect(),
            diagnostics,
            phases,
            sorted_defs,
            sorted_classes,
            mended_names,
        }
    }

    /// The defs, in the byte order of their names.
    pub fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.sorted_defs().iter().map(|&id| self.get(id))
    }

    /// The classes, in the byte order of their names.
    pub fn classes(&self) -> impl Iterator<Item = Record<'_>> {
        self.sorted_classes().iter().map(|&id| self.get(id))
    }

    /// The def of this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.store.def_named(self.store.symbols.find(name.as_bytes())?).map(|def| self.of_def(def))
    }

    /// The class of this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.store.class_named(name).map(|class| self.of_class(class))
    }

    /// The record that `id` names. The id must come from these records.
    pub fn get(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }

    /// The defs that derive from `class`, in [`natural_order`](crate::natural_order).
    pub fn instances_of(&self, class: &str) -> Vec<Record<'_>> {
        let store = &self.store;
        let Some(ty) = store.class_named(class).map(|class| store.classes[class].ty) else {
            return vec![];
        };
        // Neighbours are mostly of one type.
        let mut last = (ty, true);
        let is_member = |&def: &DefId| {
            let own = store.defs[def].ty;
            if own != last.0 {
                last = (own, store.is_a(own, ty));
            }
            last.1
        };
        let mut defs: Vec<DefId> = store.defs.ids().filter(is_member).collect();
        store.sort_naturally(&mut defs);
        defs.into_iter().map(|def| self.of_def(def)).collect()
    }

    /// Like [`class`](Self::class).
    ///
    /// # Errors
    ///
    /// If there is no such class. The error suggests one of a similar name.
    pub fn try_class(&self, name: &str) -> Result<Record<'_>, Diagnostic> {
        self.class(name).ok_or_else(|| {
            let unknown = Diagnostic::error(format!("the class `{name}` is not defined"));
            unknown.suggest(name, self.classes().map(Record::name))
        })
    }

    /// Binds a diagnostic about these records to their text, so that it is shown with its place.
    pub fn error(&self, diagnostic: Diagnostic) -> Error {
        self.sources.error(vec![diagnostic])
    }

    /// The text that was loaded.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The warnings, and the output of `dump`.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files that `include` read, sorted. Embedded files are not among them.
    pub fn included_files(&self) -> impl Iterator<Item = &Path> {
        self.included.iter().map(PathBuf::as_path)
    }

    /// Every file that was read, given or included, sorted. Embedded files are not among them.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// How long each phase of loading took.
    pub fn phases(&self) -> &[(&'static str, Duration)] {
        &self.phases
    }

    /// Writes what `llvm-tblgen --print-records` does. `out` needs no buffer.
    pub fn print_records(&self, out: &mut dyn io::Write) -> io::Result<()> {
        output::stream(&self.sources, out, |sink| output::listing::write(self, sink))
    }

    /// Writes what `llvm-tblgen --print-detailed-records` does. `out` needs no buffer.
    pub fn print_detailed_records(&self, out: &mut dyn io::Write) -> io::Result<()> {
        output::stream(&self.sources, out, |sink| output::detailed::write(self, sink))
    }

    /// Writes what `llvm-tblgen --dump-json` does. `out` needs no buffer.
    pub fn dump_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        output::stream(&self.sources, out, |sink| output::json::write(self, sink))
    }

    pub(crate) fn of_def(&self, def: DefId) -> Record<'_> {
        self.get(RecordId::from_index(def.index()))
    }

    fn of_class(&self, class: ClassId) -> Record<'_> {
        self.get(RecordId::from_index(self.store.defs.len() + class.index()))
    }

    pub(crate) fn sorted_defs(&self) -> &[RecordId] {
        self.sorted_defs
            .get_or_init(|| self.sort(self.store.defs.ids().map(|def| self.of_def(def))))
    }

    pub(crate) fn sorted_classes(&self) -> &[RecordId] {
        self.sorted_classes
            .get_or_init(|| self.sort(self.store.classes.ids().map(|class| self.of_class(class))))
    }

    fn sort<'r>(&'r self, records: impl Iterator<Item = Record<'r>>) -> Vec<RecordId> {
        let mut named: Vec<_> =
            records.map(|record| (self.store.symbols.get(record.symbol()), record.id)).collect();
        named.sort_unstable();
        named.into_iter().map(|(_, id)| id).collect()
    }

    /// `file.td:12`, without the folder.
    pub(crate) fn short_place(&self, span: Span) -> String {
        let at = self.sources.locate(span);
        format!("{}:{}", at.path.file_name().unwrap_or_default().display(), at.line)
    }

    fn name_text(&self, name: Symbol) -> &str {
        let mend = || {
            let names = self.store.defs.ids().map(|def| self.store.defs[def].name);
            let mended = names.filter_map(|name| match self.store.symbols.show(name) {
                Cow::Owned(mended) => Some((name, mended)),
                Cow::Borrowed(_) => None,
            });
            mended.collect()
        };
        std::str::from_utf8(self.store.symbols.get(name))
            .unwrap_or_else(|_| &self.mended_names.get_or_init(mend)[&name])
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Records({} classes, {} defs)", self.store.classes.len(), self.store.defs.len())
    }
}

impl<'r> Record<'r> {
    /// This record's id.
    pub fn id(self) -> RecordId {
        self.id
    }

    /// The records that this is one of.
    pub fn records(self) -> &'r Records {
        self.records
    }

    /// The name. Bytes that are not UTF-8 read as U+FFFD.
    pub fn name(self) -> &'r str {
        self.records.name_text(self.symbol())
    }

    /// Whether the name was made up, as in `anonymous_7`.
    pub fn is_anonymous(self) -> bool {
        self.body().anonymous
    }

    /// Whether this derives from `class`.
    pub fn is_a(self, class: &str) -> bool {
        let store = &self.records.store;
        store
            .class_named(class)
            .is_some_and(|class| store.any_is_a(store.parents(self.body().parents), class))
    }

    /// The superclasses, bases first. One that is inherited twice comes twice.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'r>> {
        self.records
            .store
            .superclasses(self.body().parents)
            .into_iter()
            .map(|class| self.records.of_class(class))
    }

    /// The value of a field.
    pub fn get(self, field: &str) -> Option<Value<'r>> {
        let store = &self.records.store;
        let value = store.field_value(self.body(), store.symbols.find(field.as_bytes())?)?;
        Some(Value::new(self.records, value))
    }

    /// The fields, in the order they were declared.
    pub fn fields(self) -> impl Iterator<Item = (&'r str, Value<'r>)> {
        let records = self.records;
        records
            .store
            .fields(self.body())
            .map(|(field, value)| (records.name_text(field.name), Value::new(records, value)))
    }

    /// Where the record is defined.
    pub fn span(self) -> Span {
        self.body().span
    }

    /// The `let`, argument or TOML value that gave a field its value, or else the record's place.
    pub fn field_span(self, field: &str) -> Span {
        let store = &self.records.store;
        store
            .symbols
            .find(field.as_bytes())
            .map_or(self.span(), |field| store.field_cause(self.body(), field))
    }

    /// An error at this record, with the `defm`s that made it.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.records.store.with_defms(Diagnostic::error(message).at(self.span()), self.body())
    }

    /// An error at [`field_span`](Self::field_span), with the `defm`s that made this record.
    pub fn field_error(self, field: &str, message: impl Into<String>) -> Diagnostic {
        self.error(message).at(self.field_span(field))
    }

    fn class_id(self) -> Option<ClassId> {
        self.id.index().checked_sub(self.records.store.defs.len()).map(ClassId::new)
    }

    pub(crate) fn is_class(self) -> bool {
        self.class_id().is_some()
    }

    fn parts(self) -> (Symbol, &'r [Parameter], &'r RecordBody) {
        let store = &self.records.store;
        match self.class_id().map(|class| &store.classes[class]) {
            Some(class) => (class.name, &class.parameters, &class.body),
            None => {
                let def = &store.defs[DefId::new(self.id.index())];
                (def.name, &[], &def.body)
            }
        }
    }

    pub(crate) fn symbol(self) -> Symbol {
        self.parts().0
    }

    pub(crate) fn parameters(self) -> &'r [Parameter] {
        self.parts().1
    }

    pub(crate) fn body(self) -> &'r RecordBody {
        self.parts().2
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
