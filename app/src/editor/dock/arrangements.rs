//! The three ways to dock the panels: as they come, and as the designer has changed them.

use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};
use serde::Deserialize as _;
use serde_json::{Value, json};

use super::stored;
use crate::commands::{Arrangement, Pane};

/// The column beside the graph or the sandbox, in points. A wider window does not widen it.
const SIDE_WIDTH: f32 = 310.0;

/// The dock of each arrangement, and which one is in use.
pub(crate) struct Docks {
    pub shown: Arrangement,
    /// In the order of [`Arrangement::ALL`].
    all: [Dock; 3],
}

pub(super) struct Dock {
    pub tree: Tree<Pane>,
    /// Only a changed dock is stored, so that the others follow the window and later editors.
    pub is_changed: bool,
}

impl Docks {
    /// Reads them from the preferences. One that cannot be read falls back to its standard.
    pub(crate) fn load(preferences: &Value) -> Self {
        let read = |value: &Value| Tree::<Value>::deserialize(value).ok();
        let former = read(&preferences["dock"]).filter(|it| !stored::is_former_standard(it));
        let all = Arrangement::ALL.map(|arrangement| {
            let former = || former.clone().filter(|_| arrangement == Arrangement::Play);
            let kept = read(&preferences["docks"][arrangement.name()]).or_else(former);
            let standard = standard(arrangement);
            match kept.and_then(|kept| stored::restore(kept, &standard)) {
                Some(tree) => Dock { tree, is_changed: true },
                None => Dock { tree: standard, is_changed: false },
            }
        });
        Self {
            shown: Arrangement::deserialize(&preferences["arrangement"]).unwrap_or_default(),
            all,
        }
    }

    /// Writes them into the preferences.
    pub(crate) fn store(&self, preferences: &mut Value) {
        preferences["arrangement"] = json!(self.shown);
        for (arrangement, dock) in Arrangement::ALL.iter().zip(&self.all) {
            if dock.is_changed {
                preferences["docks"][arrangement.name()] = json!(dock.tree);
            }
        }
    }

    /// Whether the designer has left the one in use as it came.
    pub(crate) fn is_standard(&self) -> bool {
        !self.all[self.shown as usize].is_changed
    }

    pub(crate) fn tree(&self) -> &Tree<Pane> {
        &self.all[self.shown as usize].tree
    }

    pub(super) fn current(&mut self) -> &mut Dock {
        &mut self.all[self.shown as usize]
    }

    pub(crate) fn reset(&mut self) {
        *self.current() = Dock { tree: standard(self.shown), is_changed: false };
    }

    /// Whether this is Design, and its sandbox could only be shown in place of the graph.
    pub(crate) fn has_no_room_to_play(&self) -> bool {
        let tiles = &self.tree().tiles;
        let stack = |pane| tiles.parent_of(tiles.find_pane(&pane)?);
        self.shown == Arrangement::Design && stack(Pane::Graph) == stack(Pane::Sandbox)
    }

    /// Keeps the side column of a standard dock at its width.
    pub(super) fn fit_to(&mut self, width: f32) {
        let has_side = self.shown != Arrangement::Play;
        let Dock { tree, is_changed } = self.current();
        if let Some(root) = tree.root.filter(|_| has_side && !*is_changed)
            && let Some(Tile::Container(Container::Linear(columns))) = tree.tiles.get_mut(root)
            && let [main, side] = columns.children[..]
        {
            let share = (SIDE_WIDTH / width).clamp(0.1, 0.4);
            columns.shares.set_share(main, 2.0 - 2.0 * share);
            columns.shares.set_share(side, 2.0 * share);
        }
    }
}

fn standard(arrangement: Arrangement) -> Tree<Pane> {
    use LinearDir::{Horizontal, Vertical};
    use Pane::*;
    let mut tiles = Tiles::default();
    let mut tabs = |panes: &[Pane]| {
        let panes = panes.iter().map(|pane| tiles.insert_pane(*pane)).collect();
        tiles.insert_tab_tile(panes)
    };
    let root = if arrangement == Arrangement::Play {
        let editors = tabs(&[Graph, Aliases]);
        let results = tabs(&[Sandbox, Tests, Explore, Problems, Search, Profiler]);
        let things = tabs(&[Agent, Inspector, Project, Preconditions]);
        let questions = tabs(&[Why, Timeline, Breakpoints]);
        let debugger = split(&mut tiles, Horizontal, [questions, things], 0.56);
        let run = split(&mut tiles, Vertical, [results, debugger], 0.57);
        split(&mut tiles, Horizontal, [editors, run], 0.53)
    } else {
        let is_design = arrangement == Arrangement::Design;
        let [first, second] = if is_design { [Graph, Sandbox] } else { [Sandbox, Graph] };
        let main = tabs(&[first, second, Aliases, Timeline, Tests, Explore, Profiler]);
        let lists = tabs(&[Project, Preconditions, Problems, Search]);
        let details = tabs(&[Inspector, Agent, Why, Breakpoints]);
        let side = split(&mut tiles, Vertical, [lists, details], 0.33);
        split(&mut tiles, Horizontal, [main, side], 0.8)
    };
    Tree::new(egui::Id::new(("dock", arrangement.name())), root, tiles)
}

/// `first` is the share of the room that the first part gets.
fn split(tiles: &mut Tiles<Pane>, direction: LinearDir, parts: [TileId; 2], first: f32) -> TileId {
    tiles.insert_container(Linear::new_binary(direction, parts, first))
}
