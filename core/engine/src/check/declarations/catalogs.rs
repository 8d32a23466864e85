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
            code.add(
                file,
                &address,
                signature(file, &address, (&spec.name, &spec.note), &spec.inputs, None, notes),
                notes,
            );
        }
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
        Some(notes.constant(file, input.default.as_ref()?, &address.field("default"), input.ty))
    });
    Signature {
        name: name.to_owned(),
        note: note.to_owned(),
        inputs: inputs.to_vec(),
        defaults: defaults.collect(),
        returns,
        is_stood_in: false,
        answer: None,
    }
}
