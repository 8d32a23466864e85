//! `Code`: a behavior that the host provides.

use crate::expression::{Args, Scope};
use crate::program::{CODE_MEMORY, Code};
use crate::runtime::verdict::Tested;
use crate::runtime::{Ending, Status, Think};
use crate::{Ask, Call, CodeBehavior, Host, NodeId, Value};

impl<'a, H: Host> Think<'a, H> {
    pub(in crate::runtime) fn inputs<'b>(
        &self,
        code: &Code,
        scope: &Scope<'_>,
        buffer: &'b mut Args,
    ) -> &'b [Value] {
        self.eval.values(code.inputs.iter().map(|(term, _)| term), scope, buffer)
    }

    /// The position of a required input that is `none`.
    fn missing_input(&self, code: &Code, inputs: &[Value]) -> Option<usize> {
        let mut pairs = code.inputs.iter().zip(inputs);
        pairs.position(|((_, is_required), input)| {
            *is_required && self.eval.shared.living(*input) == Value::None
        })
    }

    fn input_name(&self, code: &Code, position: usize) -> String {
        format!(
            "the input `{}`",
            self.eval.program.vocabulary.code[code.index].inputs[position].name
        )
    }

    fn refusal(&self, code: &Code, inputs: &[Value]) -> String {
        let signature = &self.eval.program.vocabulary.code[code.index];
        let given = signature
            .inputs
            .iter()
            .zip(inputs)
            .map(|(input, value)| format!("{}: {}", input.name, self.eval.describe(*value)));
        format!(
            "the game says that `{}({})` cannot start",
            signature.name,
            given.collect::<Vec<_>>().join(", ")
        )
    }

    /// Binding has made sure that there is one for every node.
    fn implementation(&self, code: &Code) -> Option<&'a dyn CodeBehavior<H>> {
        self.senses.bindings.behaviors[code.index].as_deref()
    }

    fn call<R>(
        &mut self,
        node: NodeId,
        code: &Code,
        method: impl FnOnce(&dyn CodeBehavior<H>, &mut Call<'_, 'a, H>) -> R,
    ) -> Option<R> {
        let implementation = self.implementation(code)?;
        Some(method(
            implementation,
            &mut Call { think: self, node, input_count: code.inputs.len() },
        ))
    }

    #[inline(never)]
    pub(in crate::runtime) fn test_code(&self, code: &Code, scope: &Scope<'_>) -> Tested {
        let buffer = &mut Args::new();
        let inputs = self.inputs(code, scope, buffer);
        if let Some(position) = self.missing_input(code, inputs) {
            let why = || {
                self.eval
                    .explain(&code.inputs[position].0, scope)
                    .after(format_args!("{} is missing: ", self.input_name(code, position)))
            };
            return self.verdict(Tested::BLOCKED, why);
        }
        let ask = Ask { host: self.host, eval: &self.eval, inputs, salt: !scope.salt };
        match self.implementation(code).is_some_and(|implementation| implementation.can_start(&ask))
        {
            true => Tested::READY,
            false => self.verdict(Tested::BLOCKED, || self.refusal(code, inputs)),
        }
    }

    pub(in crate::runtime) fn start_code(&mut self, id: NodeId, code: &Code) {
        self.call(id, code, |implementation, call| {
            call.memory().copy_from_slice(&[Value::None; CODE_MEMORY]);
            implementation.start(call);
        });
    }

    pub(in crate::runtime) fn update_code(&mut self, id: NodeId, code: &Code) -> Status {
        let inputs = &self.mind.locals[self.node(id).room.local as usize..];
        if let Some(position) = self.missing_input(code, inputs) {
            return self.finish(Status::Failure, || {
                format!("{} has been removed", self.input_name(code, position))
            });
        }
        self.call(id, code, |implementation, call| implementation.update(call))
            .unwrap_or(Status::Failure)
    }

    pub(in crate::runtime) fn end_code(&mut self, id: NodeId, code: &Code, ending: Ending) {
        self.call(id, code, |implementation, call| implementation.end(call, ending));
    }
}
