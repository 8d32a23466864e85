//! Checks each actor, and grows its tree.

use crate::project::Lineage;
use std::collections::BTreeMap;
use std::collections::BTreeSet;

use super::expand::Forest;
use crate::base::{Address, Finding, Fix, Holder, Type};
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
    for (name, lineage) in &index.lineages {
        let runner = lineage.giver("run").filter(|(_, actor)| actor.run.is_some());
        let source = runner
            .and_then(|(file, actor)| Source::of_actor(file, actor, index, vocabulary, notes));
        let lookup = Lookup::new(index, lineage, notes);
        let tree = forest.grow(source.as_ref(), name, &lookup, behaviors, notes);
        let vars: BTreeSet<_> =
            lineage.merged(|actor| &actor.vars).into_iter().map(|it| it.1).collect();
        for source in tree.sources {
            if cfg!(feature = "tooling") {
                notes.runners.entry(source.path.clone()).or_default().push((*name).to_owned());
            }
            if lineage.is_complete() {
                warn_of_missing(source, name, &vars, vocabulary, notes);
            }
        }
        let think_every =
            lineage.giver("think_every").and_then(|(file, actor)| Some((file, actor.think_every?)));
        if let Some((file, 0)) = think_every {
            notes.add(
                file,
                Finding::error(&Address::TOP.field("think_every"), "`think_every` is at least 1"),
            );
        }
        let items = lineage.merged(|actor| &actor.items).into_iter().zip(vars.len()..);
        let items = items.map(|((file, item, amount), position)| {
            let (address, site) =
                (Address::TOP.field("items").key(item), variables::first_site(position));
            let amount = notes.first_value(file, amount, &address, Type::Number, site);
            (notes.uses.text(item), amount)
        });
        let (layout, all) = (layouts.remove(*name).unwrap_or_default(), || lineage.actors.iter());
        actors.push(Actor {
            name: (*name).to_owned(),
            key: ActorId::key_of(name),
            removals: tree.removals,
            items: items.collect(),
            tags: all()
                .flat_map(|(_, actor)| &actor.tags)
                .map(|tag| notes.uses.text(tag))
                .collect(),
            drifts: drifts(lineage, &vars, vocabulary, &layout, notes),
            layout,
            offers: all()
                .flat_map(|(file, actor)| offers(file, actor, index, vocabulary, forest, notes))
                .collect(),
            think_every: think_every.map_or(1, |(_, ticks)| ticks),
            is_agent: runner.is_some(),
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
    lineage: &Lineage<'_>,
    vars: &BTreeSet<&str>,
    vocabulary: &Vocabulary,
    layout: &Layout,
    notes: &mut Notes,
) -> Box<[Drift]> {
    let drifts =
        lineage.merged(|actor| &actor.drift).into_iter().filter_map(|(file, name, drift)| {
            let address = Address::TOP.field("drift").key(name);
            let (min, max) = (drift.min.unwrap_or(f64::MIN), drift.max.unwrap_or(f64::MAX));
            let finding = match crate::base::find(name, |form| vars.get(form))
                .map(|name| vocabulary.variable(name))
            {
                None if !lineage.is_complete() => return None,
                None => Finding::error(&address, format!("this actor has no variable `{name}`"))
                    .on_key()
                    .suggest(name, vars.iter().copied()),
                Some(None) => return None,
                Some(Some(variable)) if variable.ty != Type::Number => {
                    Finding::error(&address, "only a Number can drift").on_key()
                }
                Some(Some(_)) if min > max => Finding::error(&address, "`min` is above `max`"),
                Some(Some(variable)) => {
                    return Some(Drift {
                        variable,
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
    vars: &BTreeSet<&str>,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) {
    for (variable, address, bytes) in source.uses.own.values() {
        let name = vocabulary.name_of(*variable);
        if !vars.contains(name) {
            let message = format!("the actor `{actor_name}` has no variable `{name}`");
            let (name, holder) = (name.to_owned(), Holder::Own([actor_name.to_owned()].into()));
            let finding = (Finding::warning(address, message).within(bytes.clone()))
                .fix(Fix::Declare { name, ty: Some(variable.ty), holder });
            notes.add(
                source.file,
                finding.help("it reads as `none`, and writing it changes nothing"),
            );
        }
    }
}
