//! `Claim`: asks for one of so many places, and runs its child once it has that.

use crate::base::{Value, Why, rounded};
use crate::expression::Term;
use crate::program::{Claim, NodeId, Program};
use crate::runtime::eval::{Buffer, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Signals;
use crate::runtime::state::{Effect, Ending, Resource, Status, Tested, node_state};
use crate::runtime::think::{Run, Shown, Sibling, Think};

node_state! {
    /// The state of a `Claim`. Whether it has won is in the world's table.
    struct Asking {
        /// The tick in which it asked.
        tick: i64,
    }
}

impl Run for Claim {
    type State = Asking;

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        if think.has_room(self, scope) {
            think.test(think.node(id).children[0], scope)
        } else {
            Tested::BLOCKED
        }
    }

    #[inline(never)]
    fn fix<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        _: Tested,
        scope: &Scope<'_>,
        values: &mut Buffer<'_>,
    ) {
        let of = self.of.as_ref().map(|of| think.eval.value(of, scope));
        values.extend([of.into(), think.eval.value(&self.places, scope)]);
    }

    #[inline(never)]
    fn start<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: Tested, _: &Scope<'_>) {
        let (resource, places) = think.asked_for(self, id);
        think.set_state(id, Asking { tick: think.eval.world_state.tick as i64 });
        think.emit(Effect::Ask { node: id, resource, places });
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        if think.has_just_asked(id) {
            return Status::Running;
        }
        let (world_state, (resource, _)) = (think.eval.world_state, think.asked_for(self, id));
        if resource.of.is_some_and(|of| world_state.position(of).is_none()) {
            return think.finish(Status::Failure, || "what it is of has been removed");
        }
        if world_state.claims.held_by((think.me.id, id)).is_none() {
            return think
                .finish(Status::Failure, || think.holders(resource).after("others were first: "));
        }
        think.run(think.node(id).children[0], scope)
    }

    #[inline(never)]
    fn end<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: Ending, outer: &Scope<'_>) {
        think.interrupt_children(id, outer);
        if think.has_just_asked(id) {
            think.emit(Effect::Release { node: id });
        } else if let Some(resource) = think.eval.world_state.claims.held_by((think.me.id, id)) {
            think.eval.in_scratch(|it| *it.freed.entry(resource).or_default() += 1);
            think.kept_tests.clear();
            think.emit(Effect::Release { node: id });
        }
    }

    fn why_passed_over(&self, _: Option<Sibling<'_>>) -> Option<String> {
        Some("the Claim has asked for a place, and hears at the next think".to_owned())
    }

    fn shown<'p>(&self, _: Asking, _: &'p Program) -> Shown<'p> {
        Shown { value_names: vec!["of", "places"], ..Shown::default() }
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// If not, an observer is told why.
    #[inline(never)]
    fn has_room(&self, claim: &Claim, scope: &Scope<'_>) -> bool {
        self.eval.depends_on(Signals::CLAIMS);
        let needed = |term: &Term| {
            let value = self.eval.value(term, scope);
            if value == Value::None {
                self.because_of(term, scope);
            }
            value
        };
        let of = claim.of.as_deref().map(|of| needed(of).object());
        if of == Some(None) {
            return false;
        }
        let Some(places) = needed(&claim.places).number() else { return false };
        let resource = Resource { of: of.flatten(), name: claim.name };
        let held = self.eval.world_state.claims.count(resource);
        let has_room =
            f64::from(held) < places || f64::from(held) - f64::from(self.freed(resource)) < places;
        if !has_room {
            self.because(|| {
                self.holders(resource)
                    .after(format_args!("no place of {} is free: ", rounded(places)))
            });
        }
        has_room
    }

    /// How many places the agent has given up in this think.
    fn freed(&self, resource: Resource) -> u32 {
        self.eval.in_scratch(|it| it.freed.get(&resource).copied().unwrap_or(0))
    }

    /// With the number of places.
    fn asked_for(&self, claim: &Claim, id: NodeId) -> (Resource, f64) {
        let values = &self.agent_state.values[self.node(id).room.value as usize..];
        (Resource { of: values[0].object(), name: claim.name }, values[1].number().unwrap_or(0.0))
    }

    fn has_just_asked(&self, id: NodeId) -> bool {
        self.state::<Asking>(id).tick == self.eval.world_state.tick as i64
    }

    fn holders(&self, resource: Resource) -> Why {
        const MOST_SHOWN: usize = 8;
        let all = self.eval.world_state.claims.all();
        let holders = all.iter().filter(|(_, held)| *held == resource);
        let mut names = Vec::from_iter(
            holders
                .map(|((agent, _), _)| match self.eval.world_state.living((*agent).into()) {
                    Value::None => "someone who has just been removed".to_owned(),
                    agent => self.eval.describe(agent),
                })
                .take(MOST_SHOWN + 1),
        );
        names.iter_mut().skip(MOST_SHOWN).for_each(|name| "…".clone_into(name));
        let of = resource.of.map(|of| format!(" of {}", self.eval.describe(of.into())));
        let who = if names.is_empty() { "nobody now".to_owned() } else { names.join(", ") };
        format!(
            "{}{} is held by {who}",
            self.eval.describe(resource.name.into()),
            of.unwrap_or_default()
        )
        .into()
    }
}
