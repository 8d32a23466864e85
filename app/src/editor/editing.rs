//! What the verbs of the Edit and Node menus do to the selection.

use egui::Context;
use greenroom_engine::project::{Kind, Node};

use super::workspace::Workspace;
use crate::document::names::{Space, Symbol};
use crate::document::sheet::{Frame, ItemId, Place, Sheet, TreeEdit, clipboard};
use crate::document::{Edit, Model, Refusal};
use crate::panels::{Command, Naming, Part, Selection, Verb};
use crate::widgets::counted;

impl Workspace {
    /// The commands that a verb comes to, given what is selected.
    pub(crate) fn commands_for(&self, verb: Verb, ctx: &Context) -> Result<Vec<Command>, Refusal> {
        let path = self.focus.selection.path.clone();
        let command = match verb {
            Verb::AddNode => self.place_for_new_nodes().map(|(path, place)| Command::AskNode {
                path,
                place,
                at: None,
            }),
            Verb::Tidy => {
                self.focus.graph_path().map(|path| Command::Edit(Edit::tree(path, TreeEdit::Tidy)))
            }
            Verb::SelectAll => {
                self.focus.graph_path().and_then(|path| self.document.sheet(path)).map(|sheet| {
                    Command::Select(Selection {
                        path: sheet.path.clone(),
                        part: Part::Items(sheet.ids()),
                    })
                })
            }
            Verb::Delete if self.focus.is_on_file() => Some(Command::AskDelete(path)),
            Verb::Duplicate if self.focus.is_on_file() => {
                Some(Command::Edit(Edit::Duplicate { path }))
            }
            Verb::Rename if self.focus.is_on_file() => {
                Symbol::of_file(&path).map(|it| Command::AskName(Naming::Symbol(it)))
            }
            Verb::FindUsages if self.focus.is_on_file() => {
                Symbol::of_file(&path).map(Command::FindUsages)
            }
            _ => match self.focus.items(&self.document) {
                Some((sheet, items)) => return on_items(verb, &sheet, items, ctx),
                None if verb == Verb::Delete => {
                    return Ok(self
                        .delete_part()
                        .into_iter()
                        .flatten()
                        .chain(self.warning_for_part())
                        .collect());
                }
                None => None,
            },
        };
        Ok(Vec::from_iter(command))
    }

    /// Near the selected node, or else near the top of the file in the graph.
    pub(crate) fn place_for_new_nodes(&self) -> Option<(String, Place)> {
        let selected =
            self.focus.items(&self.document).map(|(sheet, items)| (sheet, items[items.len() - 1]));
        let (sheet, id) = selected
            .or_else(|| Some((self.document.sheet(self.focus.graph_path()?)?, Sheet::ROOT)))?;
        Some((sheet.path.clone(), sheet.place_near(id)))
    }

    /// A warning for when the selected spawn, zone or path is deleted, if it is named elsewhere.
    fn warning_for_part(&self) -> Option<Command> {
        let Selection { path, part } = &self.focus.selection;
        let Model::Scenario(scenario) = &*self.document.model(path)? else { return None };
        let id = match *part {
            Part::Spawn(index) => &scenario.spawns.get(index)?.id,
            Part::Zone(index) => &scenario.zones.get(index)?.id,
            Part::Path(index) => &scenario.paths.get(index)?.id,
            _ => return None,
        };
        let symbol = Symbol::new(Space::Local(path.clone()), id);
        let others = self
            .document
            .index()
            .usages(&symbol)
            .len()
            .checked_sub(1)
            .filter(|count| *count > 0)?;
        Some(Command::Complain(format!(
            "{id} is deleted, but still named in {}. Problems lists them; Undo brings it back.",
            counted(others, "place")
        )))
    }

    /// Deletes a selected thing that is no node, and selects what held it.
    fn delete_part(&self) -> Option<[Command; 2]> {
        let Selection { path, part } = &self.focus.selection;
        let (edit, part) = match (part, self.document.sheet(path)) {
            (Part::Transition { machine, index }, Some(sheet)) => {
                let Node::States(mut states) = sheet.get(*machine)?.node.clone() else {
                    return None;
                };
                remove(&mut states.transitions, *index)?;
                let node = Node::States(states);
                (
                    Edit::tree(path, TreeEdit::Set { item: *machine, node }),
                    Part::Items(vec![*machine]),
                )
            }
            (Part::Frame(index), Some(sheet)) => {
                let mut frames = sheet.frames.clone();
                remove(&mut frames, *index)?;
                (Edit::tree(path, TreeEdit::Frames(frames)), Part::Items(Vec::new()))
            }
            _ => {
                let Model::Scenario(mut scenario) = (*self.document.model(path)?).clone() else {
                    return None;
                };
                match part {
                    Part::Spawn(index) => remove(&mut scenario.spawns, *index)?,
                    Part::Wall(index) => remove(&mut scenario.walls, *index)?,
                    Part::Zone(index) => remove(&mut scenario.zones, *index)?,
                    Part::Path(index) => remove(&mut scenario.paths, *index)?,
                    _ => return None,
                }
                (Edit::replace(path, Model::Scenario(scenario)), Part::File)
            }
        };
        Some([Command::Edit(edit), Command::Select(Selection { path: path.clone(), part })])
    }
}

fn remove<T>(list: &mut Vec<T>, index: usize) -> Option<()> {
    (index < list.len()).then(|| drop(list.remove(index)))
}

fn on_items(
    verb: Verb,
    sheet: &Sheet,
    items: &[ItemId],
    ctx: &Context,
) -> Result<Vec<Command>, Refusal> {
    let (path, item, items) = (sheet.path.clone(), items[0], items.to_vec());
    let edit = |edit| Command::Edit(Edit::tree(&sheet.path, edit));
    if matches!(verb, Verb::Copy | Verb::Cut) {
        ctx.copy_text(clipboard::copy(sheet, &items)?);
    }
    let alias = |alias: &str| Symbol::new(Space::File(Kind::Behavior), alias);
    let command = match (verb, &sheet[item].node) {
        (Verb::Cut | Verb::Delete, _) => edit(TreeEdit::Remove(items)),
        (Verb::Duplicate, _) => edit(TreeEdit::Duplicate(items)),
        (Verb::Detach, _) => edit(TreeEdit::Move { items, place: sheet.spare_place() }),
        (Verb::Wrap, _) => edit(TreeEdit::Wrap(item)),
        (Verb::Inline, _) => edit(TreeEdit::Inline(item)),
        (Verb::Extract, _) => Command::AskName(Naming::Extract { path, item }),
        (Verb::Collapse, _) => {
            edit(TreeEdit::Collapse { items, collapsed: !sheet[item].placement.collapsed })
        }
        (Verb::Rename, Node::Use(call)) => Command::AskName(Naming::Symbol(alias(&call.alias))),
        (Verb::Rename, _) => Command::AskName(Naming::Item { path, item }),
        (Verb::FindUsages, Node::Use(call)) => Command::FindUsages(alias(&call.alias)),
        (Verb::AddNonBlocking, _) => Command::AskNode {
            path,
            place: Place::Beside { parent: item, position: usize::MAX },
            at: None,
        },
        (Verb::RankEarlier | Verb::RankLater, _) => {
            match past_neighbour(sheet, item, verb == Verb::RankLater) {
                Some(place) => edit(TreeEdit::Move { items, place }),
                None => return Ok(Vec::new()),
            }
        }
        (Verb::Comment, _) => {
            let (mut frames, part) = (sheet.frames.clone(), Part::Frame(sheet.frames.len()));
            frames.push(Frame { text: String::new(), around: sheet.topmost(&items) });
            return Ok(vec![
                edit(TreeEdit::Frames(frames)),
                Command::Select(Selection { path, part }),
            ]);
        }
        _ => return Ok(Vec::new()),
    };
    Ok(vec![command])
}

fn past_neighbour(sheet: &Sheet, item: ItemId, is_later: bool) -> Option<Place> {
    let position = sheet.position(item)?.checked_add_signed(if is_later { 1 } else { -1 })?;
    sheet.place_next_to(*sheet[sheet[item].parent?].children.get(position)?, is_later)
}
