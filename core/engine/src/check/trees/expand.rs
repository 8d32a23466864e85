//! Builds one actor's tree from templates, following its aliases.

use super::machines;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::base::{
    Address, Finding, NODES, PROJECT_NODES, Symbol, TREE_DEPTH, accents, deeper, grouped, mix,
};
use crate::check::declarations::{Choices, Lookup, Notes, aliases};
use crate::check::nodes::{
    Form, Passing, Source, Takers, Template, Templates, arguments, fingerprint,
};
use crate::program::{Behavior, FileCall, Kind, Node, NodeId, Origin, Removal, Room, Traits};

/// Branches that are expanded and then removed cost time too.
const MOST_VISITS: usize = 10 * NODES;

/// What Why says of a disabled node.
const DISABLED: &str = "disabled";

/// The trees of all actors.
#[derive(Default)]
pub(crate) struct Forest {
    pub(crate) nodes: Vec<Node>,
    pub(crate) origins: Vec<Origin>,
    pub(crate) queries: BTreeSet<u32>,
    pub(crate) takers: Takers,
    /// Nodes that have been placed, also in trees that were then given up.
    placed: usize,
}

pub(crate) struct Tree<'s> {
    pub(crate) nodes: Range<u32>,
    pub(crate) room: Room,
    pub(crate) removals: Vec<Removal>,
    /// The files that it is made of.
    pub(crate) sources: Vec<&'s Source<'s>>,
}

impl Forest {
    pub(crate) fn grow<'s>(
        &mut self,
        root: Option<&'s Source<'s>>,
        actor: &'s str,
        lookup: &Lookup<'s, '_>,
        behaviors: &'s Templates<'s>,
        notes: &mut Notes,
    ) -> Tree<'s> {
        let first = self.nodes.len() as u32;
        let Some(root) = root else {
            return Tree {
                nodes: first..first,
                room: Room::default(),
                removals: Vec::new(),
                sources: Vec::new(),
            };
        };
        let mut expander = Expander {
            forest: self,
            actor,
            lookup,
            behaviors,
            notes,
            open_files: Vec::new(),
            sources: BTreeMap::from([(&*root.path, root)]),
            removals: Vec::new(),
            count: 0,
            visits: 0,
            has_cycle: false,
        };
        let choices = lookup.choices.clone();
        let site =
            Site { source: root, choices, parent: None, room: Room::default(), salt: 0, depth: 1 };
        let room = expander.node(&root.root, &site).unwrap_or_else(|limit| {
            // Each way into a cycle is followed once round, which can be many ways.
            if !expander.has_cycle {
                let message =
                    format!("the tree of the actor `{actor}` expands beyond the limit of {limit}");
                expander.notes.add(root.file, Finding::error(&root.root.address, message));
            }
            expander.forest.truncate(first as usize);
            None
        });
        let Expander { sources, removals, .. } = expander;
        let sources: Vec<_> = sources.into_values().collect();
        self.queries.extend(sources.iter().flat_map(|source| &source.uses.queries));
        Tree {
            nodes: first..self.nodes.len() as u32,
            room: room.map_or(Room::default(), |(_, room)| room),
            removals,
            sources,
        }
    }

    fn truncate(&mut self, length: usize) {
        self.nodes.truncate(length);
        self.origins.truncate(length);
    }
}

/// Where in the tree a node is to go.
#[derive(Clone)]
struct Site<'s> {
    source: &'s Source<'s>,
    choices: Choices<'s>,
    parent: Option<NodeId>,
    room: Room,
    salt: u64,
    depth: usize,
}

/// The node and the end of the room that it takes; `None` if it is removed; or the limit passed.
type Expanded = Result<Option<(NodeId, Room)>, String>;

struct Expander<'s, 'e> {
    forest: &'e mut Forest,
    actor: &'s str,
    lookup: &'e Lookup<'s, 'e>,
    behaviors: &'s Templates<'s>,
    notes: &'e mut Notes,
    /// The files on the way down, each with the choices in force inside it.
    open_files: Vec<(&'s str, Choices<'s>)>,
    sources: BTreeMap<&'s str, &'s Source<'s>>,
    removals: Vec<Removal>,
    count: usize,
    visits: usize,
    has_cycle: bool,
}

impl<'s> Expander<'s, '_> {
    fn node(&mut self, template: &'s Template, site: &Site<'s>) -> Expanded {
        let written_at = (site.source.path.clone(), template.address.clone());
        let origin =
            Origin { written_at, file: None, decided_by: None, fingerprint: template.fingerprint };
        deeper(|| match &template.form {
            Form::Use { alias, passing } => {
                self.use_(alias, passing, &template.address, origin, site)
            }
            Form::StandIn { key, call } => self.stand_in(key, call, origin, site),
            Form::Disabled(names) => self.visit().map(|()| {
                self.note_removal(origin, names.iter().copied().map(Some), DISABLED.to_owned());
                None
            }),
            Form::Plain(kind) => self.place(kind.clone(), &template.children, origin, site),
            Form::Behavior { rules, overrides } => {
                let choices = site.choices.under(
                    overrides,
                    site.source.file,
                    &template.address.field("overrides"),
                );
                let kind = Kind::Behavior(Behavior { rules: rules.clone(), call: None });
                self.place(kind, &template.children, origin, &Site { choices, ..site.clone() })
            }
        })
    }

    fn use_(
        &mut self,
        alias: &'s str,
        passing: &Passing,
        address: &Address,
        mut origin: Origin,
        site: &Site<'s>,
    ) -> Expanded {
        self.visit()?;
        if let Some(choice) = site.choices.get(alias).filter(|choice| choice.stem.is_none()) {
            self.note_removal(
                origin,
                [Some(Symbol::new(alias))],
                format!("removed by {}", choice.author()),
            );
            return Ok(None);
        }
        let Some(source) = self.resolve(alias, passing, address, site) else { return Ok(None) };
        let Form::Behavior { rules, overrides } = &source.root.form else { return Ok(None) };
        let choices = site.choices.under(overrides, source.file, &Address::TOP.field("overrides"));
        let stem = source.file.name();
        if self.closes_cycle(stem, &choices, address, site) {
            return Ok(None);
        }
        origin.file = Some(source.path.clone());
        origin.fingerprint.start = mix(
            origin.fingerprint.start,
            fingerprint::of((stem, source.params, source.root.fingerprint.start)),
        );
        origin.decided_by = site
            .choices
            .get(alias)
            .map(|choice| (choice.file.path().into(), choice.address.clone()));

        let mut into = Box::default();
        let (parameters, faults) = match passing {
            Passing::Written(written, wanted) => {
                let given: Vec<_> =
                    written.iter().map(|argument| (&*argument.name, argument.ty)).collect();
                let mut faults = arguments::faults(&given, source, address, true);
                let texts = &self.notes.uses.texts.by_symbol;
                let locals = rules
                    .data
                    .iter()
                    .flat_map(|data| &data.locals)
                    .map(|it| (texts.get(&it.name).map_or("", String::as_str), it.ty));
                into = crate::check::nodes::data::bind_into(
                    wanted,
                    &Vec::from_iter(locals),
                    [stem, "local"],
                    address,
                    &mut faults,
                );
                (arguments::bind(written, source), faults)
            }
            Passing::Late(channel) => {
                self.forest
                    .takers
                    .entry((*channel, alias.to_owned()))
                    .or_default()
                    .insert(stem.to_owned());
                (arguments::bind_late(source), Vec::new())
            }
        };
        let call = Some(Box::new(FileCall { alias: Symbol::new(alias), parameters, into }));
        let kind = Kind::Behavior(Behavior { rules: rules.clone(), call });
        self.open_files.push((stem, choices.clone()));
        let placed = self.place(
            kind,
            &source.root.children,
            origin,
            &Site { source, choices, ..site.clone() },
        )?;
        self.open_files.pop();
        if placed.is_some() || self.has_cycle {
            faults.into_iter().for_each(|fault| self.notes.add(site.source.file, fault));
            self.sources.insert(&source.path, source);
        }
        Ok(placed)
    }

    fn stand_in(
        &mut self,
        key: &'s str,
        call: &FileCall,
        mut origin: Origin,
        site: &Site<'s>,
    ) -> Expanded {
        let Some(source) = self.behaviors.get(key) else { return Ok(None) };
        let Form::Behavior { rules, .. } = &source.root.form else { return Ok(None) };
        if self.closes_cycle(key, &site.choices, &origin.written_at.1, site) {
            return Ok(None);
        }
        origin.fingerprint.start = mix(origin.fingerprint.start, fingerprint::of(source.params));
        let call = call.clone();
        let kind = Kind::Behavior(Behavior { rules: rules.clone(), call: Some(Box::new(call)) });
        self.sources.insert(key, source);
        self.open_files.push((key, site.choices.clone()));
        let inside = Site { source, ..site.clone() };
        let placed = self.place(kind, &source.root.children, origin, &inside)?;
        self.open_files.pop();
        Ok(placed)
    }

    /// `None` if the alias removes the node, or leads to no readable file.
    fn resolve(
        &mut self,
        alias: &str,
        passing: &Passing,
        address: &Address,
        site: &Site<'s>,
    ) -> Option<&'s Source<'s>> {
        let (index, choice) = (self.lookup.index, site.choices.get(alias));
        let stem = choice.map_or(Some(alias), |choice| choice.stem)?;
        if accents::get(&index.behaviors, stem).is_none() {
            match choice {
                Some(choice) => {
                    self.notes.add(choice.file, aliases::no_such_file(index, stem, &choice.address))
                }
                None if self.lookup.is_complete => {
                    let params = match passing {
                        Passing::Written(written, _) => arguments::params_for(written),
                        Passing::Late(_) => Vec::new(),
                    };
                    let mut finding = aliases::no_such_alias(index, alias, params, address);
                    if index.aliases.contains(alias) {
                        finding.message += &format!(" for the actor `{}`", self.actor);
                        finding = finding.help("give the actor an alias map that has it");
                    }
                    self.notes.add(site.source.file, finding);
                }
                None => {}
            }
        }
        accents::get(self.behaviors, stem)
    }

    /// A file may contain itself a few times over, as long as overrides differ on each visit.
    fn closes_cycle(
        &mut self,
        stem: &str,
        choices: &Choices<'s>,
        address: &Address,
        site: &Site<'s>,
    ) -> bool {
        let same = |(open, inside): &(&str, Choices<'s>)| {
            *open == stem && inside.lead_to_the_same(choices)
        };
        let Some(first) = self.open_files.iter().position(same) else { return false };
        let cycle: Vec<_> =
            self.open_files[first..].iter().map(|(open, _)| *open).chain([stem]).collect();
        let (actor, cycle) = (self.actor, cycle.join(" -> "));
        let message =
            format!("`{stem}` reaches itself without end for the actor `{actor}`: {cycle}");
        let finding =
            Finding::error(&address.field("alias"), message).help("for a loop, use `Repeat`");
        self.notes.add(site.source.file, finding);
        self.has_cycle = true;
        // A tangle of cycles has more ways round than anyone would read.
        self.visits += MOST_VISITS / 100;
        true
    }

    fn visit(&mut self) -> Result<(), String> {
        self.visits += 1;
        if self.forest.placed > PROJECT_NODES {
            return Err(format!("{} nodes for all actors together", grouped(PROJECT_NODES)));
        }
        let is_over = self.count > NODES || self.visits > MOST_VISITS;
        if is_over { Err(format!("{} nodes", grouped(NODES))) } else { Ok(()) }
    }

    fn place(
        &mut self,
        kind: Kind,
        templates: &'s [Template],
        origin: Origin,
        site: &Site<'s>,
    ) -> Expanded {
        let (first, count_before) = (self.forest.nodes.len(), self.count);
        // Nobody wrote the `Idle` of a behavior without a `run`.
        let is_implied = matches!(kind, Kind::Idle(_))
            && origin
                .written_at
                .1
                .split_last()
                .is_some_and(|(_, step)| *step == crate::base::Step::Field("run"));
        self.count += usize::from(!is_implied);
        self.forest.placed += usize::from(!is_implied);
        self.visit()?;
        if site.depth > TREE_DEPTH + usize::from(is_implied) {
            return Err(format!("{} levels of nesting", grouped(TREE_DEPTH)));
        }
        let id = NodeId(first as u32);
        let needed = first_child(&kind, templates);
        let Traits { needs_first_child, children_together, value_count, .. } = kind.traits();
        let below =
            Room { frame: site.room.frame + 1, value: site.room.value + value_count as u32 };
        let Site { parent, room, salt, .. } = *site;
        self.forest.nodes.push(Node {
            kind,
            children: Box::default(),
            children_together,
            keeps_values: value_count > 0,
            parent,
            room,
            salt,
        });
        self.forest.origins.push(origin);

        let mut inner =
            Site { parent: Some(id), room: below, depth: site.depth + 1, ..site.clone() };
        let (mut children, mut kept, mut end) = (Vec::new(), Vec::new(), below);
        let mut namesakes: BTreeMap<Symbol, u64> = BTreeMap::new();
        for (position, template) in templates.iter().enumerate() {
            inner.room = if children_together { end } else { below };
            let rank = namesakes.entry(template.fingerprint.label).or_default();
            inner.salt = mix(mix(salt, template.fingerprint.label.0), *rank);
            match self.node(template, &inner)? {
                Some((child, room)) => {
                    children.push(child);
                    kept.push(position);
                    *rank += 1;
                    end = end.max(room);
                }
                None if position == needed
                    && needs_first_child
                    && !self.is_faulty(template, &inner) =>
                {
                    self.remove_with_first_child(first);
                    self.count = count_before;
                    return Ok(None);
                }
                None => {}
            }
        }
        let fingerprints =
            children.iter().map(|child| self.forest.origins[child.0 as usize].fingerprint);
        let whole = fingerprints
            .fold(0, |hash, fingerprint| mix(mix(hash, fingerprint.label.0), fingerprint.whole));
        let fingerprint = &mut self.forest.origins[first].fingerprint;
        fingerprint.whole = mix(fingerprint.settings, whole);
        let node = &mut self.forest.nodes[first];
        if let Kind::States(machine) = &node.kind
            && kept.len() < templates.len()
        {
            node.kind = Kind::States(machines::renumber(machine, &kept));
        }
        node.children = children.into();
        let address = &self.forest.origins[first].written_at.1;
        let report = &mut |finding| self.notes.add(site.source.file, finding);
        if let Some(kind) = machines::follow_paths(&self.forest.nodes, id, address, report) {
            self.forest.nodes[first].kind = kind;
        }
        Ok(Some((id, end)))
    }

    fn remove_with_first_child(&mut self, position: usize) {
        self.forest.truncate(position + 1);
        let (Some(node), Some(origin)) = (self.forest.nodes.pop(), self.forest.origins.pop())
        else {
            return;
        };
        let names = match node.kind {
            Kind::Behavior(behavior) => [behavior.rules.name, behavior.call.map(|call| call.alias)],
            _ => [None; 2],
        };
        let why = match self.removals.last().map_or("", |first| &first.why) {
            DISABLED => "left out, since a node that it needs is disabled".to_owned(),
            why => why.to_owned(),
        };
        self.note_removal(origin, names, why);
    }

    fn note_removal(
        &mut self,
        origin: Origin,
        names: impl IntoIterator<Item = Option<Symbol>>,
        why: String,
    ) {
        self.removals.push(Removal {
            written_at: origin.written_at,
            names: names.into_iter().flatten().collect(),
            why,
        });
    }

    /// Whether a node is missing through an error, in which case its siblings are still checked.
    fn is_faulty(&self, template: &Template, site: &Site<'s>) -> bool {
        let Form::Use { alias, .. } = &template.form else { return false };
        let stem = site.choices.get(alias).map_or(Some(alias.as_str()), |choice| choice.stem);
        self.has_cycle || stem.is_some_and(|stem| accents::get(self.behaviors, stem).is_none())
    }
}

/// The position of the child that counts as the first. A machine passes over its disabled states.
fn first_child(kind: &Kind, children: &[Template]) -> usize {
    let is_enabled = |child: &Template| !matches!(child.form, Form::Disabled(_));
    children.iter().position(is_enabled).filter(|_| matches!(kind, Kind::States(_))).unwrap_or(0)
}
