//! A usage as a row of a list.

use greenroom_engine::analysis::Usage;
use greenroom_engine::project::Kind;
use greenroom_engine::{Address, Step};

use crate::commands::look_of_file;
use crate::document::{Document, stem};
use crate::widgets::{Colors, Row};

/// The file of a usage, and where in it.
pub(crate) fn row_for(document: &Document, usage: &Usage, colors: &Colors) -> Row {
    let kind = look_of_file(Kind::of(&usage.path).unwrap_or(Kind::Behavior));
    let mut trail = Vec::new();
    let mut owner = Address::TOP;
    if let Some(graph) = document.graph(&usage.path) {
        let item = graph.item_at(&usage.address);
        trail.extend(
            graph.ancestors(item).filter_map(|id| graph[id].node.state_name().map(str::to_owned)),
        );
        trail.reverse();
        owner = graph[item].address.clone();
    }
    if let Some(Step::Field(field)) = usage.address.steps().get(owner.steps().len()) {
        trail.extend((*field != "alias").then(|| field.replace('_', " ")));
    }
    Row {
        detail: trail.join(" › "),
        ..Row::new(kind.glyph, (kind.tint)(colors), stem(&usage.path))
    }
}
