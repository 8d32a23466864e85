//! Warns of two names with one hash, which a world or a game cannot tell apart.

use super::index::Index;
use super::notes::Notes;
use crate::expression::Vocabulary;
use crate::project::Project;

pub(crate) fn check(
    project: &Project,
    index: &Index<'_>,
    vocabulary: &mut Vocabulary,
    notes: &mut Notes,
) {
    let mut hashed = notes.uses.texts.clone();
    let signatures = vocabulary.code.iter().chain(&vocabulary.queries);
    let variables = vocabulary.by_index.iter().map(|(name, _)| name);
    let inputs = signatures.flat_map(|signature| &signature.inputs).map(|input| &input.name);
    let names = variables.chain(inputs).map(String::as_str).chain(index.actors.keys().copied());
    names.for_each(|name| _ = hashed.add(name));
    for collision in hashed.collisions() {
        let files = || project.files().filter(|file| file.kind().ships());
        let home =
            |name: &str| files().find(|file| file.name() == name || file.text().contains(name));
        if let Some(file) =
            home(collision.1).or_else(|| home(collision.0)).or_else(|| files().next())
        {
            notes.add(file, collision.finding(file));
        }
    }
    vocabulary.hashed = hashed;
}
