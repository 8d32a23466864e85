//! What the verbs of the Edit and Node menus do to the selection.

use egui::Context;
use greenroom_engine::Address;
use greenroom_engine::project::{Kind, Node};

use super::workspace::Workspace;
use crate::document::names::{Space, Symbol};
use crate::document::sheet::{Frame, ItemId, Place, Sheet, TreeEdit, clipboard};
use crate::document::{Edit, Model, Refusal};
use crate::panels::{Command, Deletion, Naming, Part, Selection, Verb};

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
            Verb::Delete if self.focus.is_on_file() => Some(Deletion::ask_for_file(&path)),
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
                    self.delete_part().map(|deed| self.ask_if_named(deed))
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

    /// Asks before `deed`, if the selected spawn, zone or path is named elsewhere.
    fn ask_if_named(&self, deed: Command) -> Command {
        let Selection { path, part } = &self.focus.selection;
        let model = self.document.model(path);
        let Some(Model::Scenario(scenario)) = model.as_deref() else { return deed };
        let (list, index, id) = match *part {
            Part::Spawn(index) => ("spawns", index, &scenario.spawns[index].id),
            Part::Zone(index) => ("zones", index, &scenario.zones[index].id),
            Part::Path(index) => ("paths", index, &scenario.paths[index].id),
            _ => return deed,
        };
        let symbol = Symbol::new(Space::Local(path.clone()), id);
        let declared_at = Some((path.clone(), Address::TOP.field(list).index(index).field("id")));
        Deletion { symbol, declared_at, deed }.ask_if_in_use(&self.document)
    }

    /// Deletes a selected thing that is no node, and selects what held it.
    fn delete_part(&self) -> Option<Command> {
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
        let selection = Selection { path: path.clone(), part };
        Some(Command::Several(vec![Command::Edit(edit), Command::Select(selection)]))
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
