//! Where the panels are docked: at first, and as remembered by any version of the editor.

use std::collections::HashSet;

use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};
use serde::Deserialize as _;
use serde_json::Value;

use crate::commands::Pane;

/// Far more than the panels can fill.
const MOST_TILES: usize = 500;

pub(crate) fn standard() -> Tree<Pane> {
    let mut tiles = Tiles::default();
    let mut tabs = |panes: &[Pane]| {
        let panes = panes.iter().map(|pane| tiles.insert_pane(*pane)).collect();
        tiles.insert_tab_tile(panes)
    };
    let lists = tabs(&[Pane::Project, Pane::Preconditions]);
    let agent = tabs(&[Pane::Agent]);
    let editors = tabs(&[Pane::Graph, Pane::Aliases]);
    let results = tabs(&[Pane::Sandbox, Pane::Tests, Pane::Problems, Pane::Search]);
    let questions = tabs(&[Pane::Why, Pane::Timeline, Pane::Breakpoints, Pane::Profiler]);
    let inspector = tabs(&[Pane::Inspector]);
    let mut split = |direction, parts, first| {
        tiles.insert_container(Linear::new_binary(direction, parts, first))
    };
    let left = split(LinearDir::Vertical, [lists, agent], 0.58);
    let run = split(LinearDir::Horizontal, [results, questions], 0.57);
    let middle = split(LinearDir::Vertical, [editors, run], 0.54);
    let mut columns = Linear::new(LinearDir::Horizontal, vec![left, middle, inspector]);
    for (column, share) in [(left, 0.5), (middle, 1.84), (inspector, 0.66)] {
        columns.shares.set_share(column, share);
    }
    let root = tiles.insert_container(columns);
    Tree::new("dock", root, tiles)
}

/// A stored arrangement without the panels that this version lacks, and with those that it has
/// gained. `None` if nothing of it can be used.
pub(crate) fn restore(stored: Tree<Value>) -> Option<Tree<Pane>> {
    let mut tiles = Tiles::default();
    let root = copy(&stored.tiles, stored.root?, &mut tiles, &mut HashSet::new())?;
    tiles.recompute_next_tile_id();
    let mut dock = Tree::new("dock", root, tiles);
    for pane in Pane::ALL {
        if dock.tiles.find_pane(&pane).is_none() {
            let tabs = tabs_for(&dock, pane)?;
            let tile = dock.tiles.insert_pane(pane);
            if let Some(Tile::Container(tabs)) = dock.tiles.get_mut(tabs) {
                tabs.add_child(tile);
            }
        }
    }
    Some(dock)
}

/// Copies what can be reached from `id`, each tile and each panel once.
fn copy(
    from: &Tiles<Value>,
    id: TileId,
    into: &mut Tiles<Pane>,
    seen: &mut HashSet<TileId>,
) -> Option<TileId> {
    let tile = match from.get(id).filter(|_| seen.len() < MOST_TILES && seen.insert(id))? {
        Tile::Pane(name) => {
            Tile::Pane(Pane::deserialize(name).ok().filter(|it| into.find_pane(it).is_none())?)
        }
        Tile::Container(container) => {
            let mut container = container.clone();
            container.retain(|child| copy(from, child, into, seen).is_some());
            Tile::Container(Some(container).filter(|it| !it.is_empty())?)
        }
    };
    into.insert(id, tile);
    Some(id)
}

/// The tabs that hold one of the panel's standard neighbours, or else any panel.
fn tabs_for(dock: &Tree<Pane>, pane: Pane) -> Option<TileId> {
    let tabs_of = |dock: &Tree<Pane>, pane: &Pane| {
        let parent = dock.tiles.parent_of(dock.tiles.find_pane(pane)?)?;
        matches!(dock.tiles.get_container(parent), Some(Container::Tabs(_))).then_some(parent)
    };
    let standard = standard();
    let neighbours =
        Pane::ALL.iter().filter(|it| tabs_of(&standard, it) == tabs_of(&standard, &pane));
    neighbours.chain(&Pane::ALL).find_map(|it| tabs_of(dock, it))
}
