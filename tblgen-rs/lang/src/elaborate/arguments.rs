//! The arguments given to a class or a multiclass.

use crate::eval::{Evaluator, Failed, Outcome};
use crate::store::{Application, ArgumentKey, Arguments, ClassId, Parameter, Step, Trail, Val};
use crate::symbol::Symbol;
use crate::syntax::ast::{Argument, ClassRef, Name};
use crate::{Diagnostic, Span};

/// For each parameter, whether it has an argument.
type Given = smallvec::SmallVec<[bool; 32]>;

#[derive(Clone, Copy)]
pub(crate) enum Template {
    Class(ClassId),
    Multiclass(Symbol),
    /// A multiclass as the parent of another. llvm-tblgen hands it its arguments unconverted.
    ParentMulticlass(Symbol),
}

impl Evaluator {
    fn parameters(&self, template: Template) -> &[Parameter] {
        match template {
            Template::Class(class) => &self.store.classes[class].parameters,
            Template::Multiclass(name) | Template::ParentMulticlass(name) => {
                &self.names.multiclasses[&name].parameters
            }
        }
    }

    fn name_variable_of(&self, template: Template) -> Symbol {
        match template {
            Template::Class(class) => self.store.classes[class].name_variable,
            Template::Multiclass(name) | Template::ParentMulticlass(name) => {
                self.names.multiclasses[&name].name_variable
            }
        }
    }

    pub(super) fn application(&mut self, written: &ClassRef) -> Outcome<Application> {
        let class = self.class_named(written.name)?;
        Ok(Application { class, arguments: self.arguments(Template::Class(class), written)? })
    }

    pub(super) fn arguments(
        &mut self,
        template: Template,
        written: &ClassRef,
    ) -> Outcome<Arguments> {
        let mut pairs = Arguments::new();
        let mut given = Given::from_elem(false, self.parameters(template).len());
        for (index, argument) in written.arguments.iter().enumerate() {
            let key = self.argument_key(template, written, index)?;
            let parameter = self.parameters(template)[key.slot];
            if std::mem::replace(&mut given[key.slot], true) {
                let message =
                    format!("`{}` is given twice", self.store.symbols.show(parameter.name));
                let failed = self.fail(
                    Diagnostic::error(message).at(argument.name.unwrap_or(written.name).span),
                );
                return Err(self.mention(failed, written.name.span, "in these arguments"));
            }
            pairs.push(key.encode());
            pairs.push(self.argument_value(template, argument, parameter)?);
        }
        self.check_all_given(template, &given, written.name).map(|()| pairs)
    }

    fn argument_key(
        &mut self,
        template: Template,
        written: &ClassRef,
        index: usize,
    ) -> Outcome<ArgumentKey> {
        let (parameters, argument) = (self.parameters(template), &written.arguments[index]);
        match argument.name {
            Some(name) => {
                let key = (self.name_variable_of(template), name.symbol);
                match self.names.parameter_slots.get(&key) {
                    Some(&slot) => Ok(ArgumentKey { slot: slot as usize, by_name: true }),
                    None => {
                        let failed =
                            self.unknown("argument", name.symbol, Some(name.span), |this| {
                                this.parameters(template).iter().map(|each| each.name).collect()
                            });
                        Err(self.unless_broken(failed, template))
                    }
                }
            }
            None if index >= parameters.len() => {
                let (name, count) =
                    (self.store.symbols.show(written.name.symbol), parameters.len());
                let message = format!(
                    "`{name}` takes {count} argument{}, not {}",
                    if count == 1 { "" } else { "s" },
                    written.arguments.len()
                );
                let failed = self.fail(Diagnostic::error(message).at(argument.value.span));
                Err(self.unless_broken(failed, template))
            }
            None if index > 0 && written.arguments[index - 1].name.is_some() => self.refuse_at(
                argument.value.span,
                "an argument without a name cannot follow one with a name",
            ),
            None => Ok(ArgumentKey { slot: index, by_name: false }),
        }
    }

    /// A broken template may have lost some of its parameters.
    fn unless_broken(&mut self, failed: Failed, template: Template) -> Failed {
        let broken = match template {
            Template::Class(class) => self.store.classes[class].broken,
            Template::Multiclass(name) | Template::ParentMulticlass(name) => {
                self.names.multiclasses[&name].broken
            }
        };
        if broken { self.fail_again() } else { failed }
    }

    fn argument_value(
        &mut self,
        template: Template,
        argument: &Argument,
        parameter: Parameter,
    ) -> Outcome {
        let value = self.value(&argument.value, Some(parameter.ty))?;
        match template {
            _ if value == Val::UNSET && argument.name.is_some() => self
                .refuse_at(argument.value.span, "an argument that is given by name cannot be `?`"),
            Template::ParentMulticlass(_) => Ok(value),
            _ => self.cast_argument(value, parameter, argument.value.span),
        }
    }

    pub(crate) fn cast_argument(
        &mut self,
        value: Val,
        parameter: Parameter,
        span: Span,
    ) -> Outcome {
        self.store.cast(value, parameter.ty).ok_or_else(|| {
            let what = format!("the argument `{}`", self.store.symbols.show(parameter.name));
            let failed = self.mismatch(&what, parameter.ty, value);
            self.amend(failed, |_, error| error.at(span).label(parameter.span, "declared here"))
        })
    }

    pub(crate) fn check_class_arguments(
        &mut self,
        application: &Application,
        name: Name,
    ) -> Outcome<()> {
        let template = Template::Class(application.class);
        let mut given = Given::from_elem(false, self.parameters(template).len());
        for &key in application.arguments.iter().step_by(2) {
            given[ArgumentKey::decode(key).slot] = true;
        }
        self.check_all_given(template, &given, name)
    }

    /// A default that holds a `?` does not count as one.
    fn check_all_given(&mut self, template: Template, given: &[bool], name: Name) -> Outcome<()> {
        let mut work = given.len();
        let mut left_out =
            self.parameters(template).iter().zip(given).filter(|(_, given)| !**given);
        let missing = left_out.find(|(parameter, _)| {
            work += self.store.extent(parameter.default).elements as usize;
            !self.store.is_complete(parameter.default)
        });
        let Some((missing, _)) = missing else { return self.spend(work) };
        let symbols = &self.store.symbols;
        let message = format!(
            "`{}` needs a value for `{}`",
            symbols.show(name.symbol),
            symbols.show(missing.name)
        );
        let failed = self
            .fail(Diagnostic::error(message).at(name.span).label(missing.span, "declared here"));
        Err(self.unless_broken(failed, template))
    }

    /// Notes on a record's trail where each argument of a parent was written.
    pub(crate) fn note_arguments(
        &mut self,
        trail: &mut Trail,
        parent: &Application,
        spans: impl Iterator<Item = Span>,
    ) {
        for (pair, span) in parent.arguments.chunks(2).zip(spans) {
            let name =
                self.store.classes[parent.class].parameters[ArgumentKey::decode(pair[0]).slot].name;
            self.store.trails.push(trail, Step::Argument { name, value: pair[1], span });
        }
    }
}
