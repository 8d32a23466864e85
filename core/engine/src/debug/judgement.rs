//! What any agent's choices are worth now, and what a precondition would pick for it.

use crate::base::{ObjectId, Value, when_observed};
use crate::expression::{Pick, Rule, Term};
use crate::runtime::{
    AnyHost, BoundHost, Candidate, Eval, PickedItem, Scope, TickContext, Worker, Worth,
};
use crate::world::{Context, World};

/// A call of a precondition that picks.
#[derive(Clone, Copy, Debug)]
pub struct PickCall<'a> {
    /// `self`.
    pub agent: ObjectId,
    /// The precondition.
    pub name: &'a str,
    /// One for each parameter.
    pub arguments: &'a [Value],
}

impl<H: AnyHost> World<H> {
    /// Each `Choice` of the agent's active `Utility` nodes, from the root down. The agent need not
    /// be watched.
    pub fn worths(&self, host: &H::Lent<'_>, agent: ObjectId) -> Vec<Worth> {
        let Some(position) = self.world_state.position(agent) else { return Vec::new() };
        let context = TickContext {
            program: &self.program,
            world_state: &self.world_state,
            host_access: BoundHost::new(host, &self.bindings),
            watched: None,
            reports_everything: false,
        };
        let (mut found, state) = (Vec::new(), &mut self.agent_states[position].clone());
        self.stack.run(when_observed(self.program.stack_need.bytes()), || {
            context.as_agent(position, state, &mut Worker::default(), |think, root| {
                think.gather_worths(root, &think.eval.outermost(0), &mut found)
            })
        });
        found
    }

    /// How each item would fare now, best first. `None` if no such precondition picks.
    pub fn picked_items(&self, host: &H::Lent<'_>, call: PickCall<'_>) -> Option<Vec<PickedItem>> {
        self.ask_of_pick(host, call, |eval, rule, pick, scope| eval.picked_items(rule, pick, scope))
    }

    /// One of those, with its scores or the rule that struck it out.
    pub fn explain_item(
        &self,
        host: &H::Lent<'_>,
        call: PickCall<'_>,
        item: &PickedItem,
    ) -> Option<Candidate> {
        self.ask_of_pick(host, call, |eval, rule, pick, scope| {
            eval.explain_item(rule, pick, item, scope)
        })
    }

    fn ask_of_pick<R>(
        &self,
        host: &H::Lent<'_>,
        PickCall { agent, name, arguments }: PickCall<'_>,
        ask: impl FnOnce(&Eval<'_>, &Rule, &Pick, &Scope<'_>) -> R,
    ) -> Option<R> {
        let callable = self.program.vocabulary.preconditions.get(name)?.as_ref()?;
        let (rule, params) = (&callable.rule, &callable.params);
        let pick = rule.pick.as_ref().filter(|_| arguments.len() == params.len())?;
        let args = &Vec::from_iter(
            arguments.iter().zip(params).map(|(value, (_, ty))| value.conform(*ty)),
        );
        // It says how much stack this takes.
        let term = &Term::Precondition { rule: rule.clone(), arguments: Box::default(), site: 0 };
        Some(self.standalone(host, Context::new(Some(agent), &[]), term, |eval, scope| {
            ask(eval, rule, pick, &Scope { args, ..*scope })
        }))
    }
}
