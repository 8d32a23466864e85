//! The changes that can be made to a tree.

use greenroom_engine::Address;
use greenroom_engine::project::{Node, Project};

use super::{Frame, ItemId, Offset, Place, Sheet, refactor};
use crate::document::{Outcome, Refusal, names};

/// One change to a behavior's or an actor's tree.
#[derive(Clone, Debug)]
pub(crate) enum TreeEdit {
    Add {
        nodes: Vec<Node>,
        place: Place,
    },
    /// Gives items another parent or rank, or sets them free.
    Move {
        items: Vec<ItemId>,
        place: Place,
    },
    Remove(Vec<ItemId>),
    Duplicate(Vec<ItemId>),
    /// Replaces an item's own settings; its children stay.
    Set {
        item: ItemId,
        node: Node,
    },
    /// Names an inline behavior. Transitions and `active` follow.
    Name {
        item: ItemId,
        name: String,
    },
    /// Moves items on the canvas, which never changes their rank.
    Shift {
        items: Vec<ItemId>,
        by: Offset,
    },
    Collapse {
        items: Vec<ItemId>,
        collapsed: bool,
    },
    /// Puts every attached node back in its tidy place.
    Tidy,
    Frames(Vec<Frame<ItemId>>),
    /// Puts a new behavior round an item.
    Wrap(ItemId),
    /// Adds a condition for starting, to a behavior round the item if it is none itself.
    AddCondition {
        item: ItemId,
        condition: String,
    },
    /// Moves a branch to a file of its own.
    Extract {
        item: ItemId,
        name: String,
    },
    /// Replaces a `Use` with a copy of its file.
    Inline(ItemId),
}

impl TreeEdit {
    pub(in crate::document) fn title(&self) -> &'static str {
        match self {
            Self::Add { .. } => "Add node",
            Self::Move { .. } => "Rewire",
            Self::Remove(_) => "Delete nodes",
            Self::Duplicate(_) => "Duplicate nodes",
            Self::Set { .. } => "Edit node",
            Self::Name { .. } => "Rename node",
            Self::Shift { .. } => "Move nodes",
            Self::Collapse { collapsed: true, .. } => "Collapse",
            Self::Collapse { .. } => "Expand",
            Self::Tidy => "Tidy layout",
            Self::Frames(_) => "Edit comment",
            Self::Wrap(_) => "Wrap in a behavior",
            Self::AddCondition { .. } => "Add condition",
            Self::Extract { .. } => "Extract to a file",
            Self::Inline(_) => "Inline",
        }
    }

    fn items(&self) -> &[ItemId] {
        match self {
            Self::Move { items, .. }
            | Self::Remove(items)
            | Self::Duplicate(items)
            | Self::Shift { items, .. }
            | Self::Collapse { items, .. } => items,
            Self::Set { item, .. }
            | Self::Name { item, .. }
            | Self::Wrap(item)
            | Self::AddCondition { item, .. }
            | Self::Extract { item, .. }
            | Self::Inline(item) => std::slice::from_ref(item),
            Self::Add { .. } | Self::Tidy | Self::Frames(_) => &[],
        }
    }

    pub(in crate::document) fn apply(
        self,
        project: &mut Project,
        path: &str,
    ) -> Result<Outcome, Refusal> {
        let mut sheet = Sheet::load(project, path)?;
        if self.items().iter().any(|id| sheet.get(*id).is_none()) {
            return Refusal::because("That node is gone.");
        }
        if let Self::Name { item, name } | Self::Extract { item, name } = &self {
            follow_name(project, &sheet, *item, name)?;
            sheet = Sheet::load(project, path)?;
        }
        let touched = self.change(&mut sheet, project)?;
        sheet.store(project)?;
        let Some(touched) = touched else { return Ok(Outcome::Nothing) };
        let order = sheet.ids();
        let renumber = |id: &ItemId| order.iter().position(|other| other == id).map(ItemId);
        Ok(Outcome::Items {
            path: path.to_owned(),
            items: touched.iter().filter_map(renumber).collect(),
        })
    }

    /// Returns the items to select, if the edit renumbers any.
    fn change(
        self,
        sheet: &mut Sheet,
        project: &mut Project,
    ) -> Result<Option<Vec<ItemId>>, Refusal> {
        let below_root = |sheet: &Sheet, mut items: Vec<ItemId>| {
            items.retain(|id| *id != Sheet::ROOT);
            match sheet.topmost(&items) {
                tops if tops.is_empty() => Refusal::because("The top of a file stays on top."),
                tops => Ok(tops),
            }
        };
        match self {
            Self::Add { nodes, place } => return sheet.add(nodes, place).map(Some),
            Self::Move { items, place } => {
                return sheet.put(&below_root(sheet, items)?, place).map(Some);
            }
            Self::Remove(items) => {
                let tops = below_root(sheet, items)?;
                let parent = sheet[tops[0]].parent;
                tops.into_iter().for_each(|id| sheet.remove(id));
                return Ok(Some(Vec::from_iter(parent)));
            }
            Self::Duplicate(items) => {
                let tops = below_root(sheet, items)?;
                let nodes = tops.iter().map(|id| sheet.branch(*id)).collect();
                return sheet.add(nodes, sheet.place_after(tops[tops.len() - 1])).map(Some);
            }
            Self::Wrap(item) => return Ok(Some(vec![refactor::wrap(sheet, project, item)?])),
            Self::AddCondition { item, condition } => {
                let is_behavior = matches!(sheet[item].node, Node::Behavior(_))
                    && (item != Sheet::ROOT || sheet.actor.is_none());
                let item = if is_behavior { item } else { refactor::wrap(sheet, project, item)? };
                if let Node::Behavior(behavior) = &mut sheet[item].node {
                    behavior.when.push(condition.as_str().into());
                }
                return Ok(Some(vec![item]));
            }
            Self::Extract { item, name } => {
                return Ok(Some(vec![refactor::extract(sheet, project, item, &name)?]));
            }
            Self::Inline(item) => return Ok(Some(vec![refactor::inline(sheet, project, item)?])),
            Self::Set { item, node } => sheet.set(item, node)?,
            Self::Name { item, name } => sheet.set_name(item, &name)?,
            Self::Shift { items, by } => {
                for id in sheet.topmost(&items) {
                    let (x, y) = sheet[id].placement.offset;
                    sheet[id].placement.offset = (x.saturating_add(by.0), y.saturating_add(by.1));
                }
            }
            Self::Collapse { items, collapsed } => {
                for id in items {
                    sheet[id].placement.collapsed = collapsed && !sheet[id].children.is_empty();
                }
            }
            Self::Tidy => {
                for id in sheet.ids() {
                    if id == Sheet::ROOT || sheet[id].parent.is_some() {
                        sheet[id].placement.offset = (0, 0);
                    }
                }
            }
            Self::Frames(frames) => sheet.frames = frames,
        }
        Ok(None)
    }
}

/// Lets `active(…, 'old')` follow an inline behavior that is about to be renamed.
fn follow_name(
    project: &mut Project,
    sheet: &Sheet,
    item: ItemId,
    new: &str,
) -> Result<(), Refusal> {
    if !new.is_empty() {
        names::check_spelling(new)?;
    }
    match &sheet[item].node {
        Node::Behavior(behavior) if !behavior.name.is_empty() && !new.is_empty() => {
            names::rename_in_active_calls(project, &behavior.name, new)
        }
        _ => Ok(()),
    }
}

impl Sheet {
    fn add(&mut self, nodes: Vec<Node>, place: Place) -> Result<Vec<ItemId>, Refusal> {
        self.check_place(&[], place)?;
        let items: Vec<_> = nodes.into_iter().map(|node| self.adopt(node, Address::TOP)).collect();
        self.put(&items, place)
    }

    pub(super) fn set_name(&mut self, item: ItemId, name: &str) -> Result<(), Refusal> {
        match self[item].node.clone() {
            Node::Behavior(mut behavior) if item != Self::ROOT => {
                name.clone_into(&mut behavior.name);
                self.set(item, Node::Behavior(behavior))
            }
            _ => Refusal::because("Only an inline behavior has a name of its own."),
        }
    }
}
