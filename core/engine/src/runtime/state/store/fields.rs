//! The fields of one large message by their names, so that reading them all need not go through them each time.

use super::table::Table;
use crate::base::{List, Symbol, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct FieldIndex {
    fields: List,
    by_name: Table<Symbol, Value>,
}

impl FieldIndex {
    /// `items` are those of `fields`: a name and a value in turn. Of two with one name, the first counts.
    pub(crate) fn find(&mut self, fields: List, items: &[Value], name: Symbol) -> Option<Value> {
        if std::mem::replace(&mut self.fields, fields) != fields {
            self.by_name.clear();
            let pairs = items.chunks_exact(2).rev();
            self.by_name.extend(pairs.filter_map(|pair| Some((pair[0].text()?, pair[1]))));
        }
        self.by_name.get(&name).copied()
    }
}
