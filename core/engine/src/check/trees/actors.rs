//! Checks each actor, and grows its tree.

use std::collections::BTreeMap;

use super::expand::Forest;
use crate::base::{Address, Finding, Type};
use crate::check::declarations::{Index, Lookup, Notes, variables};
use crate::check::nodes::{Builder, Source, Templates};
use crate::expression::Vocabulary;
use crate::program::{Actor, ActorId, Drift, Layout, Offer};
use crate::project::{self, File, PROVIDER};

pub(crate) fn build(
    index: &Index<'_>,
    vocabulary: &Vocabulary,
    behaviors: &Templates<'_>,
    mut layouts: BTreeMap<&str, Layout>,
    forest: &mut Forest,
    notes: &mut Notes,
) -> Vec<Actor> {
    let mut actors = Vec::new();
    for (name, (file, actor)) in &index.actors {
        let Some(actor) = actor else { continue };
        let source = Source::of_actor(file, actor, index, vocabulary, notes);
        let lookup = Lookup::new(index, file, actor, notes);
        let tree = forest.grow(source.as_ref(), name, &lookup, behaviors, notes);
        for source in tree.sources {
            warn_of_missing(source, name, actor, vocabulary, notes);
        }
        if actor.think_every == Some(0) {
            notes.add(
                file,
                Finding::error(&Address::TOP.field("think_every"), "`think_every` is at least 1"),
            );
        }
        let items =
            actor.items.iter().zip(actor.vars.0.len()..).map(|((item, amount), position)| {
                let address = Address::TOP.field("items").key(item);
                let amount = notes.first_value(
                    file,
                    amount,
                    &address,
                    Type::Number,
                    variables::first_site(position),
                );
                (notes.uses.text(item), amount)
            });
        let layout = layouts.remove(*name).unwrap_or_default();
        actors.push(Actor {
            name: (*name).to_owned(),
            key: ActorId::key_of(name),
            removals: tree.removals,
            items: items.collect(),
            tags: actor.tags.iter().map(|tag| notes.uses.text(tag)).collect(),
            drifts: drifts(file, actor, vocabulary, &layout, notes),
            layout,
            offers: offers(file, actor, index, vocabulary, forest, notes),
            think_every: actor.think_every.unwrap_or(1),
            is_agent: actor.run.is_some(),
            nodes: tree.nodes,
            room: tree.room,
        });
    }
    actors.push(Actor::default());
    actors
}

fn offers(
    file: &File,
    actor: &project::Actor,
    index: &Index<'_>,
    vocabulary: &Vocabulary,
    forest: &mut Forest,
    notes: &mut Notes,
) -> Box<[Offer]> {
    let params = [(PROVIDER.to_owned(), Type::Object)];
    let mut builder = Builder::new(index, vocabulary, (&Address::TOP.field("offers"), &params));
    let offers = actor.offers.iter().enumerate();
    let offers = offers
        .map(|(position, offer)| {
            builder.offer(offer, &Address::TOP.field("offers").index(position))
        })
        .collect();
    forest.queries.extend(builder.finish(file, notes).queries);
    offers
}

fn drifts(
    file: &File,
    actor: &project::Actor,
    vocabulary: &Vocabulary,
    layout: &Layout,
    notes: &mut Notes,
) -> Box<[Drift]> {
    let drifts = actor.drift.iter().filter_map(|(name, drift)| {
        let address = Address::TOP.field("drift").key(name);
        let (min, max) = (drift.min.unwrap_or(f64::MIN), drift.max.unwrap_or(f64::MAX));
        let finding = match actor.vars.find(name).map(|(name, _)| vocabulary.variable(name)) {
            None => Finding::error(&address, format!("this actor has no variable `{name}`"))
                .on_key()
                .suggest(name, actor.vars.keys()),
            Some(None) => return None,
            Some(Some(variable)) if variable.ty != Type::Number => {
                Finding::error(&address, "only a Number can drift").on_key()
            }
            Some(Some(_)) if min > max => Finding::error(&address, "`min` is above `max`"),
            Some(Some(variable)) => {
                return Some(Drift {
                    offset: layout.offset(variable)?,
                    rate: drift.rate,
                    min,
                    max,
                });
            }
        };
        notes.add(file, finding);
        None
    });
    drifts.collect()
}

/// Warns where a file in the actor's tree mentions a `self.name` that the actor lacks.
fn warn_of_missing(
    source: &Source<'_>,
    actor_name: &str,
    actor: &project::Actor,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) {
    for (variable, address, bytes) in source.uses.own.values() {
        let name = vocabulary.name_of(*variable);
        if actor.vars.get(name).is_none() {
            let message = format!("the actor `{actor_name}` has no variable `{name}`");
            let finding = Finding::warning(address, message).within(bytes.clone());
            notes.add(
                source.file,
                finding.help("it reads as `none`, and writing it changes nothing"),
            );
        }
    }
}
