//! Checks a state machine.

use crate::base::Type;
use crate::project;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::builder::Builder;
use super::template::{Form, Template};
use crate::base::{Address, Finding};
use crate::expression::Setting;
use crate::program::{self, Kind, Transition};
use crate::project::{Node, States};

impl Builder<'_> {
    pub(crate) fn states(&mut self, machine: &States, address: Address) -> Template {
        let names = self.state_names(machine, &address);
        let outer = self.compiler.setting;
        // Any transition may have set the stimulus that another one reads.
        let setting = Setting { has_stimulus: true, has_elapsed: true, ..outer };
        self.compiler.enter(&address.field("transitions"), setting);
        let (mut gives_object, mut is_misspelt) = (false, false);
        let mut transitions = Vec::new();
        for (position, transition) in machine.transitions.iter().enumerate() {
            let address = address.field("transitions").index(position);
            let (when, gives) = self.conditions(&transition.when, &address.field("when"));
            gives_object |= gives;
            let mut find = |name: &str, field| {
                let found = project::Transition::split(name, |name| {
                    crate::base::get(&names, name).copied()
                });
                let found =
                    found.map(|(position, _, inner)| (position, inner.map(Arc::<str>::from)));
                if found.is_none() {
                    is_misspelt = true;
                    let finding = Finding::error(
                        &address.field(field),
                        format!("there is no state `{name}`"),
                    );
                    self.report(finding.suggest(name, names.keys().copied()));
                }
                found
            };
            let from = transition.from.as_deref().and_then(|name| find(name, "from"));
            let to = find(&transition.to, "to");
            let (from, from_path) = from.map_or((None, None), |(from, path)| (Some(from), path));
            self.check_timing(transition, position, from_path.is_some(), &address);
            let held =
                self.setting(&transition.held, &address.field("held"), Type::Number).map(Arc::new);
            let actions = self.actions(&transition.actions, &address.field("actions")).into();
            if let Some((to, to_path)) = to {
                transitions.push(Transition {
                    from,
                    to,
                    held,
                    actions,
                    inner_paths: [from_path, to_path],
                    from_inner: None,
                    to_inner: None,
                    on: transition.on,
                    when: when.into(),
                    written_at: position as u32,
                });
            }
        }
        // A misspelt name is the likelier cause, and has its own error.
        if !is_misspelt && names.len() == machine.states.iter().flat_map(Node::state_name).count() {
            self.warn_of_unreachable(machine, &transitions, &address);
        }
        let setting = Setting { has_stimulus: outer.has_stimulus || gives_object, ..outer };
        self.compiler.enter(&address.field("states"), setting);
        let children = self.nodes(&machine.states, &address.field("states"));
        self.compiler.setting = outer;
        let names = Arc::new(
            names.into_iter().map(|(name, position)| (name.to_owned(), Some(position))).collect(),
        );
        let kind = Kind::States(program::States {
            stay: machine.stay,
            names,
            transitions: transitions.into_iter().collect(),
        });
        Template::new(Form::Plain(kind), address, "States", children)
    }

    fn check_timing(
        &mut self,
        transition: &project::Transition,
        position: usize,
        is_from_inner: bool,
        address: &Address,
    ) {
        if transition.on.is_some() && is_from_inner {
            let finding = Finding::error(
                &address.field("on"),
                "a transition from an inner state cannot have `on`",
            );
            self.report(
                finding
                    .on_key()
                    .help("name only the outer state, or put the transition in the inner machine"),
            );
        }
        if transition.held.is_some() && transition.on.is_some() {
            let finding =
                Finding::error(&address.field("held"), "a transition with `on` cannot be `held`");
            self.report(finding.on_key().help("leave one of the two out"));
        } else if transition.held.is_some() && position > usize::from(u16::MAX) {
            let message = "only the first 65,536 transitions of a machine can be `held`";
            self.report(Finding::error(&address.field("held"), message).on_key());
        }
    }

    fn warn_of_unreachable(
        &mut self,
        machine: &States,
        transitions: &[Transition],
        address: &Address,
    ) {
        let mut targets = vec![Vec::new(); machine.states.len()];
        let Some(first) = machine.states.iter().position(|it| !it.is_disabled()) else { return };
        // What can be reached from any state can be reached from the first.
        transitions.iter().for_each(|it| targets[it.from.unwrap_or(first)].push(it.to));
        // A disabled state leads nowhere, and needs no way in.
        let mut is_reached = Vec::from_iter(machine.states.iter().map(Node::is_disabled));
        let mut pending = vec![first];
        let is_entered = |state: &Node| {
            state.state_name().is_some_and(|name| self.index.inner_targets.contains(name))
        };
        pending
            .extend((0..targets.len()).filter(|position| is_entered(&machine.states[*position])));
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut is_reached[state], true) {
                pending.append(&mut targets[state]);
            }
        }
        for (position, state) in
            machine.states.iter().enumerate().filter(|(at, _)| !is_reached[*at])
        {
            let Some(name) = state.state_name() else { continue };
            let message = format!(
                "there is no way into the state `{name}`: no transitions lead there from the first state"
            );
            let help =
                format!("add `Transition(to: \"{name}\", when: [...])`, or remove the state");
            self.report(
                Finding::warning(&address.field("states").index(position), message).help(help),
            );
        }
    }

    fn state_names<'a>(
        &mut self,
        machine: &'a States,
        address: &Address,
    ) -> BTreeMap<&'a str, usize> {
        if machine.states.is_empty() {
            self.report(Finding::error(address, "`States` needs a state to start in"));
        }
        let mut names = BTreeMap::new();
        for (position, state) in machine.states.iter().enumerate() {
            let address = address.field("states").index(position);
            match state.state_name() {
                Some(name) if names.insert(name, position).is_some() => {
                    self.report(Finding::error(
                        &address,
                        format!("two states are called `{name}`"),
                    ));
                }
                Some(_) => {}
                None if state.is_disabled() => {}
                None => self.report(
                    Finding::warning(&address, "no transition can name this state")
                        .help("make it a `Use`, or a `Behavior` with a `name`"),
                ),
            }
        }
        names
    }
}
