//! Declares the code behaviors and queries of the host and of the project's catalogs.

use std::collections::BTreeMap;

use super::index::Index;
use super::notes::Notes;
use crate::base::{Address, Finding, Type};
use crate::expression::{Signature, Vocabulary};
use crate::project::{Catalog, File, Input, Kind};

pub(crate) fn declare(
    index: &Index<'_>,
    host: &Catalog,
    vocabulary: &mut Vocabulary,
    notes: &mut Notes,
) {
    let host_file = File::new("(the host's catalog)", Kind::Layout, "");
    let own = index.catalogs.values().filter_map(|(file, catalog)| Some((*file, (*catalog)?)));
    let (mut code, mut queries) = (Table::default(), Table::default());
    // The host comes first, so that a project's own declaration of the same name replaces it.
    for (file, catalog) in [(&host_file, host)].into_iter().chain(own) {
        for (position, spec) in catalog.behaviors.iter().enumerate() {
            let address = Address::TOP.field("behaviors").index(position);
            let signature =
                signature(file, &address, (&spec.name, &spec.note), &spec.inputs, None, notes);
            code.add(
                file,
                &address,
                Signature { outputs: spec.outputs.clone(), ..signature },
                notes,
            );
        }
        declare_events(file, catalog, vocabulary, notes);
        for (position, spec) in catalog.queries.iter().enumerate() {
            let address = Address::TOP.field("queries").index(position);
            let returns = Some(spec.returns);
            queries.add(
                file,
                &address,
                signature(file, &address, (&spec.name, &spec.note), &spec.inputs, returns, notes),
                notes,
            );
        }
    }
    vocabulary.code = code.0.into_values().map(|(_, signature)| signature).collect();
    vocabulary.queries = queries.0.into_values().map(|(_, signature)| signature).collect();
}

#[derive(Default)]
struct Table<'a>(BTreeMap<String, (&'a File, Signature)>);

impl<'a> Table<'a> {
    fn add(&mut self, file: &'a File, address: &Address, signature: Signature, notes: &mut Notes) {
        if let Some((first, earlier)) = self.0.insert(signature.name.clone(), (file, signature))
            && first.kind() == Kind::Catalog
        {
            let message = format!("`{}` is declared in {} already", earlier.name, first.path());
            notes.add(file, Finding::error(&address.field("name"), message));
        }
    }
}

fn signature(
    file: &File,
    address: &Address,
    (name, note): (&str, &str),
    inputs: &[Input],
    returns: Option<Type>,
    notes: &mut Notes,
) -> Signature {
    let defaults = inputs.iter().enumerate().map(|(position, input)| {
        let address = address.field("inputs").index(position);
        if inputs[..position].iter().any(|earlier| earlier.name == input.name) {
            let message = format!("`{name}` has two inputs called `{}`", input.name);
            notes.add(file, Finding::error(&address.field("name"), message));
        }
        let default =
            notes.constant(file, input.default.as_ref()?, &address.field("default"), input.ty);
        // A list lives in a world, and there is none yet.
        if default.list().is_some_and(|list| list != crate::base::List::EMPTY) {
            notes.add(
                file,
                Finding::error(
                    &address.field("default"),
                    "the default of a list can only be `[]` or `none`",
                ),
            );
        }
        Some(default)
    });
    Signature {
        name: name.to_owned(),
        note: note.to_owned(),
        inputs: inputs.to_vec(),
        outputs: Vec::new(),
        defaults: defaults.collect(),
        returns,
        is_stood_in: false,
        answer: None,
    }
}

fn declare_events(file: &File, catalog: &Catalog, vocabulary: &mut Vocabulary, notes: &mut Notes) {
    for (position, event) in catalog.events.iter().enumerate() {
        notes.uses.text(&event.name);
        let fields = vocabulary.fields.entry(event.name.clone()).or_default();
        for (number, input) in event.inputs.iter().enumerate() {
            notes.uses.text(&input.name);
            if input.name == "sender" {
                let address =
                    Address::TOP.field("events").index(position).field("inputs").index(number);
                notes.add(
                    file,
                    Finding::error(&address.field("name"), "`sender` cannot be a field")
                        .help("`message.sender` is whoever sent it; choose another name"),
                );
            }
            fields.insert(
                input.name.clone(),
                crate::expression::Field { ty: input.ty, sent_in: None },
            );
        }
    }
    vocabulary.events.extend(catalog.events.iter().cloned());
}
