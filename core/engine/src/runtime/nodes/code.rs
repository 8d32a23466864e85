//! `Code`: a behavior that the host provides.

use crate::base::Value;
use crate::expression::Operation;
use crate::program::{CODE_MEMORY, Code, NodeId, Program};
use crate::runtime::eval::{Args, Buffer, Scope};
use crate::runtime::state::{Activation, Ending, Status, Tested};

use crate::runtime::host::AnyHost;
use crate::runtime::think::{Ask, Call, CodeBehavior, Run, Shown, Think};

impl Run for Code {
    type State = Activation;

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, _: NodeId, scope: &Scope<'_>) -> Tested {
        let buffer = &mut Args::new();
        let inputs = think.inputs(self, scope, buffer);
        if let Some(position) = think.missing_input(self, inputs) {
            let why = || {
                think
                    .eval
                    .explain(&self.inputs[position].0, scope)
                    .after(format_args!("{} is missing: ", think.input_name(self, position)))
            };
            return think.verdict(Tested::BLOCKED, why);
        }
        think.ask_the_game(self);
        let ask = Ask { host: think.host, eval: &think.eval, inputs, salt: !scope.draws() };
        match think
            .implementation(self)
            .is_some_and(|implementation| implementation.can_start(&ask))
        {
            true => Tested::READY,
            false => think.verdict(Tested::BLOCKED, || think.refusal(self, inputs)),
        }
    }

    fn fix<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        _: Tested,
        scope: &Scope<'_>,
        values: &mut Buffer<'_>,
    ) {
        values.extend(self.inputs.iter().map(|(term, _)| think.eval.value(term, scope)));
        values.extend(std::iter::repeat_n(Value::None, CODE_MEMORY + self.into.len()));
    }

    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _: Tested,
        scope: &Scope<'_>,
    ) {
        think.set_state(id, Activation { since: think.clock().now, stimulus: None });
        think.call(id, self, scope, |implementation, call| implementation.start(call));
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let inputs = &think.agent_state.values[think.node(id).room.value as usize..];
        if let Some(position) = think.missing_input(self, inputs) {
            return think.finish(Status::Failure, || {
                format!("{} has been removed", think.input_name(self, position))
            });
        }
        think
            .call(id, self, scope, |implementation, call| implementation.update(call))
            .unwrap_or(Status::Failure)
    }

    fn end<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        ending: Ending,
        outer: &Scope<'_>,
    ) {
        let scope = &Scope { salt: think.node(id).salt, ..*outer };
        think.call(id, self, scope, |implementation, call| implementation.end(call, ending));
        let first = think.node(id).room.value as usize + self.inputs.len() + CODE_MEMORY;
        for (slot, (_, target)) in
            self.into.iter().enumerate().filter(|_| ending == Ending::Succeeded)
        {
            think.assign(id, target, think.agent_state.values[first + slot], Operation::Set, scope);
        }
    }

    fn shown<'p>(&self, state: Self::State, program: &'p Program) -> Shown<'p> {
        let names = program.vocabulary.code[self.index].inputs.iter().map(|input| &*input.name);
        Shown { since: Some(state.since), value_names: names.collect(), ..Shown::default() }
    }
}

impl<'a, H: AnyHost> Think<'a, H> {
    pub(crate) fn inputs<'b>(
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
            *is_required && self.eval.world_state.living(*input) == Value::None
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

    #[inline]
    fn ask_the_game(&self, code: &Code) {
        self.eval.stay_awake(|| {
            format!("`{}` is the game's code", self.eval.program.vocabulary.code[code.index].name)
        });
    }

    /// Binding has made sure that there is one for every node.
    fn implementation(&self, code: &Code) -> Option<&'a dyn CodeBehavior<H>> {
        self.bindings.behaviors[code.index].as_deref()
    }

    fn call<R>(
        &mut self,
        node: NodeId,
        code: &Code,
        scope: &Scope<'_>,
        method: impl FnOnce(&dyn CodeBehavior<H>, &mut Call<'_, 'a, H>) -> R,
    ) -> Option<R> {
        let implementation = self.implementation(code)?;
        self.ask_the_game(code);
        Some(method(
            implementation,
            &mut Call {
                think: self,
                node,
                input_count: code.inputs.len(),
                into: &code.into,
                salt: !scope.draws(),
            },
        ))
    }
}
