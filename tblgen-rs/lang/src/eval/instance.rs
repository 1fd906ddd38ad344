//! `Class<arguments>` as a value: an anonymous record, made once for each way of writing it.

use super::inherit::push_arguments;
use super::{Evaluator, Outcome, Subject};
use crate::Span;
use crate::store::{Application, ClassId, DefId, InstanceState, RecordBody, Seq, Term, Val};

impl Evaluator {
    /// The record, or a node that stands for it while its arguments hold variables.
    pub(crate) fn apply(&mut self, application: &Application, span: Span) -> Outcome {
        let instance = self.store.instance(application.class, &application.arguments, span);
        for &argument in &application.arguments {
            if self.has_variables(argument)? {
                return Ok(instance);
            }
        }
        self.instantiate(instance)
    }

    pub(super) fn instantiate(&mut self, value: Val) -> Outcome {
        let Term::Instance(id, arguments) = self.store.term(value) else { return Ok(value) };
        let instance = &mut self.store.instances[id];
        let (class, span) = (instance.class, instance.span);
        match instance.state {
            InstanceState::Built(def) => return Ok(Val::def(def)),
            InstanceState::Failed => return Err(self.fail_again()),
            InstanceState::Building => {
                return self.refuse_at(span, format!("`{}` needs itself", self.show(value)));
            }
            InstanceState::Waiting => instance.state = InstanceState::Building,
        }
        let built = self.deeper(|this| this.build_instance(class, arguments, span));
        self.store.instances[id].state =
            built.as_ref().map_or(InstanceState::Failed, |&def| InstanceState::Built(def));
        built.map(Val::def)
    }

    /// Unlike a `def`, an instance leaves `NAME` unbound and may keep unresolved fields.
    fn build_instance(&mut self, class: ClassId, arguments: Seq, span: Span) -> Outcome<DefId> {
        if self.store.classes[class].broken {
            return Err(self.fail_again());
        }
        let name = self.store.symbols.next_anonymous();
        let mut record =
            RecordBody { name: Val::string(name), anonymous: true, span, ..RecordBody::default() };
        self.take_fields(&mut record, class)?;
        self.charge(&record)?;
        self.spend(self.store.classes[class].parameters.len())?;

        let (start, epoch) = (self.bindings.len(), self.epoch.advance());
        push_arguments(
            &mut self.bindings,
            &self.store.classes[class].parameters,
            self.store.items(arguments),
        );
        self.with_pushed(start, Subject::Unfinished, epoch, |this, pass| {
            this.resolve_record(&mut record, &pass)
        })?;

        let def = self.final_pass(record, name, Val::UNSET)?;
        self.publish(def)?;
        self.run_record_checks(def).map(|()| def)
    }
}
