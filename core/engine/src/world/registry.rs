//! A game's code behaviors and queries, and their binding to a program's names.

use std::sync::Arc;

use super::demands::Demand;
use crate::base::{Symbol, Type, Value};
use crate::expression::Signature;
use crate::program::{Kind, Program};
use crate::project::{Catalog, CodeSpec, Input, QuerySpec};
use crate::runtime::{AnyHost, Ask, Bindings, CodeBehavior, Query, Signals};

/// The code behaviors and queries that a host provides.
pub struct Registry<H: AnyHost> {
    catalog: Catalog,
    behaviors: Vec<Arc<dyn CodeBehavior<H>>>,
    queries: Vec<Arc<Query<H>>>,
    announces_places: bool,
    pub(super) demands: Vec<Demand>,
}

impl<H: AnyHost> Default for Registry<H> {
    fn default() -> Self {
        Self {
            catalog: Catalog::default(),
            behaviors: Vec::new(),
            queries: Vec::new(),
            announces_places: false,
            demands: Vec::new(),
        }
    }
}

// Deriving would ask the host itself to be `Clone`.
impl<H: AnyHost> Clone for Registry<H> {
    fn clone(&self) -> Self {
        Self {
            catalog: self.catalog.clone(),
            behaviors: self.behaviors.clone(),
            queries: self.queries.clone(),
            announces_places: self.announces_places,
            demands: self.demands.clone(),
        }
    }
}

impl<H: AnyHost> Registry<H> {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Provides a code behavior. Of two with one name, the later counts.
    pub fn behavior(&mut self, spec: CodeSpec, code: impl CodeBehavior<H>) -> &mut Self {
        if let Some(earlier) = self.catalog.behaviors.iter().position(|it| it.name == spec.name) {
            self.catalog.behaviors.remove(earlier);
            self.behaviors.remove(earlier);
        }
        self.catalog.behaviors.push(spec);
        self.behaviors.push(Arc::new(code));
        self
    }

    /// Provides a query. It may be asked any number of times, and must change nothing. Of two with
    /// one name, the later counts.
    pub fn query(
        &mut self,
        spec: QuerySpec,
        answer: impl Fn(&Ask<'_, H>) -> Value + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_query(spec, Query { answer: Box::new(answer), signals: None })
    }

    /// As [`query`](Self::query), with the promise to call [`World::answer_changed`](crate::World::answer_changed)
    /// whenever the game would answer differently. An agent that asks it can then sleep. What it reads
    /// from the [`Ask`] itself, such as variables and items, needs no such call; but the time does.
    pub fn announced_query(
        &mut self,
        spec: QuerySpec,
        answer: impl Fn(&Ask<'_, H>) -> Value + Send + Sync + 'static,
    ) -> &mut Self {
        let signals = Some(Signals::of_query(Symbol::new(&spec.name)));
        self.add_query(spec, Query { answer: Box::new(answer), signals })
    }

    /// Promises to call [`World::places_changed`](crate::World::places_changed) whenever an object moves.
    /// An agent that measures a distance can then sleep.
    pub fn announce_places(&mut self) -> &mut Self {
        self.announces_places = true;
        self
    }

    fn add_query(&mut self, spec: QuerySpec, query: Query<H>) -> &mut Self {
        if let Some(earlier) = self.catalog.queries.iter().position(|it| it.name == spec.name) {
            self.catalog.queries.remove(earlier);
            self.queries.remove(earlier);
        }
        self.catalog.queries.push(spec);
        self.queries.push(Arc::new(query));
        self
    }

    /// Declares the fields of an event that the game sends. Of two with one name, the later counts.
    pub fn event(&mut self, spec: crate::project::EventSpec) -> &mut Self {
        self.catalog.events.retain(|it| it.name != spec.name);
        self.catalog.events.push(spec);
        self
    }

    /// The declarations of all that is provided, for [`check`](crate::check()).
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub(crate) fn bind(&self, program: &Program) -> Result<Bindings<H>, BindError> {
        let (bindings, faults) = self.bind_what_there_is(program);
        if faults.is_empty() { Ok(bindings) } else { Err(BindError { faults }) }
    }

    /// Code that is missing does nothing, and such a query is `none`.
    pub(crate) fn bind_what_there_is(&self, program: &Program) -> (Bindings<H>, Vec<String>) {
        let vocabulary = &program.vocabulary;
        let mut code_in_use = vec![false; vocabulary.code.len()];
        for node in &program.nodes {
            if let Kind::Code(code) = &node.kind {
                code_in_use[code.index] = true;
            }
        }
        let mut faults: Vec<_> =
            self.demands.iter().filter_map(|demand| demand.fault(program)).collect();
        let behaviors = vocabulary.code.iter().zip(code_in_use).map(|(wanted, in_use)| {
            let offers =
                self.catalog.behaviors.iter().map(|spec| (&*spec.name, &*spec.inputs, None));
            let found = find(wanted, offers)
                .and_then(|at| check_outputs(wanted, &self.catalog.behaviors[at]).map(|()| at));
            let found = found.map_err(|fault| faults.extend(in_use.then_some(fault)));
            Some(self.behaviors[found.ok()?].clone())
        });
        let behaviors = behaviors.collect();
        let queries = vocabulary.queries.iter().zip(0..).map(|(wanted, index)| {
            let in_use = program.queries_in_use.contains(&index) && !wanted.is_stood_in;
            let specs = self.catalog.queries.iter();
            let offers = specs.map(|spec| (&*spec.name, &*spec.inputs, Some(spec.returns)));
            let found =
                find(wanted, offers).map_err(|fault| faults.extend(in_use.then_some(fault)));
            Some(self.queries[found.ok()?].clone())
        });
        let queries = queries.collect();
        (Bindings { behaviors, queries, announces_places: self.announces_places }, faults)
    }
}

/// Code sets its outputs by position, so the data may leave out only the last of them.
fn check_outputs(wanted: &Signature, provided: &CodeSpec) -> Result<(), String> {
    let lacks = |(position, output): &(usize, &Input)| {
        provided
            .outputs
            .get(*position)
            .is_none_or(|it| (&it.name, it.ty) != (&output.name, output.ty))
    };
    wanted.outputs.iter().enumerate().find(lacks).map_or(
        Ok(()),
        |(position, Input { name, ty, .. })| {
            Err(format!(
                "the data declares `{name}: {ty}` as output {} of `{}`, and the host does not",
                position + 1,
                wanted.name
            ))
        },
    )
}

/// The position of the offer with the wanted name, if its types agree.
fn find<'a>(
    wanted: &Signature,
    offers: impl Iterator<Item = (&'a str, &'a [Input], Option<Type>)>,
) -> Result<usize, String> {
    let describe = |inputs: &[Input], returns: Option<Type>| {
        let inputs: Vec<_> =
            inputs.iter().map(|input| format!("{}: {}", input.name, input.ty)).collect();
        let returns = returns.map_or(String::new(), |ty| format!(" -> {ty}"));
        format!("`{}({}){returns}`", wanted.name, inputs.join(", "))
    };
    let declared = describe(&wanted.inputs, wanted.returns);
    let offer = offers.enumerate().find(|(_, (name, ..))| *name == wanted.name);
    match offer.map(|(position, (_, inputs, returns))| (position, describe(inputs, returns))) {
        Some((position, provided)) if provided == declared => Ok(position),
        Some((_, provided)) => {
            Err(format!("the data declares {declared} but the host provides {provided}"))
        }
        None => Err(format!("the data uses {declared}, which the host does not provide")),
    }
}

/// The names and types on which a program and a host disagree, or the stack that the host lacks.
#[derive(Debug, thiserror::Error)]
#[error("{}", .faults.join("; "))]
pub struct BindError {
    faults: Vec<String>,
}

impl BindError {
    pub(crate) fn new(fault: String) -> Self {
        Self { faults: vec![fault] }
    }
}
