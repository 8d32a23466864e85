//! The commands that need no arguments. One list feeds menus, bars, shortcuts and the palette.

use egui::{Context, Key, KeyboardShortcut, Modifiers, Response};
use greenroom_engine::project::{Kind, MANIFEST, Node};

use super::command::{Arrangement, Pane};
use super::env::Env;
use super::file_kinds::{CREATABLE, look_of_file};
use super::focus::Part;
use crate::debugger::SearchKind;
use crate::document::GraphDocument;
use crate::widgets::{hint, icon};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuCommand {
    NewProject,
    NewEmptyProject,
    OpenProject,
    Save,
    SaveAs,
    Export,
    Convert,
    CloseProject,
    Quit,
    NewFile(Kind),
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Rename,
    FindUsages,
    Search,
    Palette,
    AddNode,
    AddNonBlocking,
    AddState,
    AddInnerState,
    RankEarlier,
    RankLater,
    Detach,
    Disable,
    ChangeKind,
    Wrap,
    WrapIn,
    Extract,
    Inline,
    Collapse,
    Comment,
    Tidy,
    FrameAll,
    PlayOrPause,
    Step,
    StepBack,
    NextChange,
    PreviousChange,
    NextMoment,
    PreviousMoment,
    Restart,
    Breakpoint,
    ApplyEdits,
    Compare,
    KeepRun,
    ExpectThis,
    RunTests,
    StartSearch(SearchKind),
    Attach,
    OpenRecording,
    LeaveGame,
    SwitchTheme,
    ResetLayout,
    Shortcuts,
    NodeReference,
    Show(Pane),
    Arrange(Arrangement),
}

impl MenuCommand {
    /// The menu bar: each menu's title and its groups of entries.
    pub(crate) fn menus() -> [(&'static str, Vec<Vec<Self>>); 6] {
        use MenuCommand::*;
        [
            (
                "File",
                vec![
                    vec![NewProject, NewEmptyProject, OpenProject],
                    CREATABLE.map(NewFile).to_vec(),
                    vec![Save, SaveAs, Export, Convert],
                    vec![CloseProject, Quit],
                ],
            ),
            (
                "Edit",
                vec![
                    vec![Undo, Redo],
                    vec![Cut, Copy, Paste, Duplicate, Delete, SelectAll],
                    vec![Rename, FindUsages, Search],
                ],
            ),
            (
                "Node",
                vec![
                    vec![AddNode, AddNonBlocking, AddState, AddInnerState],
                    vec![RankEarlier, RankLater, Detach, Disable],
                    vec![ChangeKind, Wrap, WrapIn, Extract, Inline],
                    vec![Collapse, Comment, Tidy, FrameAll],
                ],
            ),
            (
                "Run",
                vec![
                    vec![PlayOrPause, Restart],
                    vec![Step, StepBack, NextChange, PreviousChange, NextMoment, PreviousMoment],
                    vec![Breakpoint, ApplyEdits, Compare],
                    vec![KeepRun, ExpectThis, RunTests],
                    [SearchKind::Explore, SearchKind::Sweep, SearchKind::Mutate]
                        .map(StartSearch)
                        .to_vec(),
                    vec![Attach, OpenRecording, LeaveGame],
                ],
            ),
            (
                "View",
                vec![
                    vec![Palette],
                    Arrangement::ALL.map(Arrange).to_vec(),
                    Pane::ALL.map(Show).to_vec(),
                    vec![SwitchTheme, ResetLayout],
                ],
            ),
            ("Help", vec![vec![Shortcuts, NodeReference]]),
        ]
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::menus().into_iter().flat_map(|(_, groups)| groups).flatten()
    }

    fn title_and_glyph(self) -> (&'static str, &'static str) {
        match self {
            Self::NewProject => ("New project", icon::FILE_PLUS),
            Self::NewEmptyProject => ("New empty project", icon::FILE_DASHED),
            Self::OpenProject => ("Open project", icon::FOLDER_OPEN),
            Self::Save => ("Save", icon::FLOPPY_DISK),
            Self::SaveAs => ("Save as", icon::FLOPPY_DISK_BACK),
            Self::Convert => ("Convert to UTF-8", icon::TRANSLATE),
            Self::Export => ("Export", icon::EXPORT),
            Self::CloseProject => ("Close project", icon::X),
            Self::Quit => ("Quit", icon::SIGN_OUT),
            Self::NewFile(kind) => (look_of_file(kind).create, look_of_file(kind).glyph),
            Self::Undo => ("Undo", icon::ARROW_U_UP_LEFT),
            Self::Redo => ("Redo", icon::ARROW_U_UP_RIGHT),
            Self::Cut => ("Cut", icon::SCISSORS),
            Self::Copy => ("Copy", icon::COPY),
            Self::Paste => ("Paste", icon::CLIPBOARD),
            Self::Duplicate => ("Duplicate", icon::COPY_SIMPLE),
            Self::Delete => ("Delete", icon::TRASH),
            Self::SelectAll => ("Select all", icon::SELECTION_ALL),
            Self::Rename => ("Rename", icon::PENCIL_SIMPLE),
            Self::FindUsages => ("Find usages", icon::LIST_MAGNIFYING_GLASS),
            Self::Search => ("Search the project", icon::MAGNIFYING_GLASS),
            Self::Palette => ("Commands and files", icon::COMMAND),
            Self::AddNode => ("Add node", icon::PLUS),
            Self::AddNonBlocking => ("Add non-blocking child", icon::ARROWS_SPLIT),
            Self::AddState => ("Add state", icon::PLUS_SQUARE),
            Self::AddInnerState => ("Add inner state", icon::SQUARES_FOUR),
            Self::RankEarlier => ("Rank earlier", icon::ARROW_LINE_LEFT),
            Self::RankLater => ("Rank later", icon::ARROW_LINE_RIGHT),
            Self::Detach => ("Detach", icon::LINK_BREAK),
            Self::Wrap => ("Wrap in a behavior", icon::BOUNDING_BOX),
            Self::WrapIn => ("Wrap in any node", icon::SELECTION_PLUS),
            Self::Disable => ("Disable or enable", icon::PROHIBIT),
            Self::ChangeKind => ("Change type", icon::ARROWS_CLOCKWISE),
            Self::Extract => ("Extract to a file", icon::ARROW_SQUARE_OUT),
            Self::Inline => ("Inline", icon::ARROW_SQUARE_IN),
            Self::Collapse => ("Collapse or expand", icon::ARROWS_IN_LINE_VERTICAL),
            Self::Comment => ("Add comment frame", icon::CHAT_TEXT),
            Self::Tidy => ("Tidy layout", icon::BROOM),
            Self::FrameAll => ("Frame all", icon::CORNERS_OUT),
            Self::PlayOrPause => ("Play or pause", icon::PLAY),
            Self::Step => ("Step", icon::SKIP_FORWARD),
            Self::StepBack => ("Step back", icon::SKIP_BACK),
            Self::NextChange => ("Next change", icon::CARET_DOUBLE_RIGHT),
            Self::PreviousChange => ("Previous change", icon::CARET_DOUBLE_LEFT),
            Self::NextMoment => ("Next moment", icon::ARROW_DOWN),
            Self::PreviousMoment => ("Previous moment", icon::ARROW_UP),
            Self::Breakpoint => ("Toggle breakpoint", icon::HAND_PALM),
            Self::ApplyEdits => ("Apply my edits from here", icon::GIT_BRANCH),
            Self::Compare => ("Compare with before the edit", icon::GIT_DIFF),
            Self::KeepRun => ("Keep the run as a scenario", icon::BOOKMARK_SIMPLE),
            Self::ExpectThis => ("Expect this", icon::PUSH_PIN),
            Self::Attach => ("Attach to a game", icon::PLUGS_CONNECTED),
            Self::OpenRecording => ("Open a recording", icon::FILM_STRIP),
            Self::LeaveGame => ("Back to the sandbox", icon::MAP_TRIFOLD),
            Self::RunTests => ("Run the tests", icon::FLASK),
            Self::StartSearch(SearchKind::Explore) => ("Explore this scenario", icon::BINOCULARS),
            Self::StartSearch(SearchKind::Sweep) => ("Sweep this scenario", icon::CHART_SCATTER),
            Self::StartSearch(SearchKind::Mutate) => ("Mutate the behaviors", icon::DNA),
            Self::Restart => ("Restart", icon::ARROW_COUNTER_CLOCKWISE),
            Self::SwitchTheme => ("Switch dark and light", icon::CIRCLE_HALF),
            Self::ResetLayout => ("Reset the panels", icon::LAYOUT),
            Self::Shortcuts => ("Shortcuts", icon::KEYBOARD),
            Self::NodeReference => ("Node reference", icon::BOOK_OPEN),
            Self::Show(pane) => pane.title_and_glyph(),
            Self::Arrange(Arrangement::Design) => ("Design arrangement", icon::TREE_STRUCTURE),
            Self::Arrange(Arrangement::Play) => ("Play arrangement", icon::BUG),
            Self::Arrange(Arrangement::Level) => ("Level arrangement", icon::MAP_TRIFOLD),
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.title_and_glyph().0
    }

    pub(crate) fn glyph(self) -> &'static str {
        self.title_and_glyph().1
    }

    /// What it does, where the title does not say it all.
    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::NewProject => "A small project that already runs, with a library of behaviors.",
            Self::Convert => "Reads files that were saved in another encoding, with a preview.",
            Self::Export => "Writes the checked files that a game loads.",
            Self::NewFile(kind) => look_of_file(kind).help,
            Self::Rename => "Every reference follows, inside expressions too.",
            Self::AddNode => "Adds a node below the selected one, or after it if that has no room.",
            Self::AddNonBlocking => "A child that runs alongside the behavior's main one.",
            Self::AddState => "Adds a state beside the selected one.",
            Self::AddInnerState => "Adds a state inside the selected one.",
            Self::Detach => "Keeps the branch on the canvas, but out of the run.",
            Self::Wrap => "Gives the node a place for conditions and actions.",
            Self::WrapIn => "Puts a new node above the selected one, or above several siblings.",
            Self::Disable => "A disabled node keeps its place and settings, and does not run.",
            Self::ChangeKind => "Keeps the node's children, and the settings that fit.",
            Self::Arrange(Arrangement::Design) => "Gives the room to the graph.",
            Self::Arrange(Arrangement::Play) => "The graph and the sandbox, with the debugger.",
            Self::Arrange(Arrangement::Level) => "Gives the room to the sandbox.",
            Self::ResetLayout => "Forgets your changes to this arrangement.",
            Self::Extract => "Moves the branch to a file of its own, which others can use.",
            Self::Inline => "Replaces the Use node with a copy of its file.",
            Self::Tidy => "Puts every node back in its place. Ranks do not change.",
            Self::Step => "Runs one tick.",
            Self::NextChange | Self::PreviousChange => {
                "Goes to where a behavior of the selected agent starts or ends."
            }
            Self::NextMoment | Self::PreviousMoment => {
                "Goes through the selected agent's tests, starts and endings."
            }
            Self::Attach => "Debugs the agents of your running game, and pushes edits into it.",
            Self::LeaveGame => "Goes back to the sandbox. A game that is paused plays on.",
            Self::Breakpoint => "Pauses when the selected node starts, or the transition is taken.",
            Self::ApplyEdits => {
                "Forgets what came later, and goes on with the project as it is now."
            }
            Self::Compare => {
                "Runs both versions, and goes to the first tick and agent that differ."
            }
            Self::KeepRun => "Makes a scenario that replays this run up to here, pokes included.",
            Self::ExpectThis => {
                "Expects this agent to be in the selected behavior at about this time."
            }
            Self::StartSearch(SearchKind::Explore) => {
                "Searches what may vary for a run that fails an expectation, and shrinks it to the cues that matter."
            }
            Self::StartSearch(SearchKind::Sweep) => {
                "Plays random variations, and plots each measure. Sweep again after an edit to compare."
            }
            Self::StartSearch(SearchKind::Mutate) => {
                "Makes one small change at a time, and lists those that no scenario notices."
            }
            Self::Restart => "Goes back to tick 0, where the level can be edited.",
            _ => "",
        }
    }

    pub(crate) fn shortcut(self) -> Option<KeyboardShortcut> {
        const PLAIN: Modifiers = Modifiers::NONE;
        const CTRL: Modifiers = Modifiers::COMMAND;
        const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
        let (modifiers, key) = match self {
            Self::NewFile(Kind::Behavior) => (CTRL, Key::N),
            Self::NewProject => (CTRL_SHIFT, Key::N),
            Self::OpenProject => (CTRL, Key::O),
            Self::Save => (CTRL, Key::S),
            Self::SaveAs => (CTRL_SHIFT, Key::S),
            Self::Export => (CTRL, Key::E),
            Self::Quit => (CTRL, Key::Q),
            Self::Undo => (CTRL, Key::Z),
            Self::Redo => (CTRL_SHIFT, Key::Z),
            Self::Cut => (CTRL, Key::X),
            Self::Copy => (CTRL, Key::C),
            Self::Paste => (CTRL, Key::V),
            Self::Duplicate => (CTRL, Key::D),
            Self::Delete => (PLAIN, Key::Delete),
            Self::SelectAll => (CTRL, Key::A),
            Self::Rename => (PLAIN, Key::F2),
            Self::FindUsages => (Modifiers::SHIFT, Key::F12),
            Self::Search => (CTRL, Key::F),
            Self::Palette => (CTRL, Key::P),
            Self::AddNode => (PLAIN, Key::A),
            Self::AddNonBlocking => (Modifiers::SHIFT, Key::A),
            Self::AddState => (PLAIN, Key::S),
            Self::AddInnerState => (Modifiers::SHIFT, Key::S),
            Self::RankEarlier => (Modifiers::ALT, Key::ArrowLeft),
            Self::RankLater => (Modifiers::ALT, Key::ArrowRight),
            Self::Wrap => (PLAIN, Key::W),
            Self::WrapIn => (Modifiers::SHIFT, Key::W),
            Self::Disable => (PLAIN, Key::D),
            Self::ChangeKind => (PLAIN, Key::R),
            Self::Arrange(Arrangement::Design) => (PLAIN, Key::Num1),
            Self::Arrange(Arrangement::Play) => (PLAIN, Key::Num2),
            Self::Arrange(Arrangement::Level) => (PLAIN, Key::Num3),
            Self::Collapse => (PLAIN, Key::H),
            Self::Comment => (PLAIN, Key::C),
            Self::Tidy => (PLAIN, Key::T),
            Self::FrameAll => (PLAIN, Key::F),
            Self::PlayOrPause => (PLAIN, Key::F5),
            Self::Step => (PLAIN, Key::F10),
            Self::StepBack => (Modifiers::SHIFT, Key::F10),
            Self::NextChange => (PLAIN, Key::F8),
            Self::PreviousChange => (Modifiers::SHIFT, Key::F8),
            Self::NextMoment => (PLAIN, Key::F11),
            Self::PreviousMoment => (Modifiers::SHIFT, Key::F11),
            Self::Breakpoint => (PLAIN, Key::F9),
            Self::Shortcuts => (PLAIN, Key::F1),
            Self::RunTests => (CTRL, Key::T),
            Self::Restart => (Modifiers::SHIFT, Key::F5),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    pub(crate) fn shortcut_text(self, ctx: &Context) -> String {
        self.shortcut().map(|shortcut| ctx.format_shortcut(&shortcut)).unwrap_or_default()
    }

    /// Gives a button this command's tooltip.
    pub(crate) fn explain(self, button: Response) -> Response {
        button.on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.label(self.title());
                ui.weak(self.shortcut_text(ui.ctx()));
            });
            if !self.help().is_empty() {
                hint(ui, self.help());
            }
        })
    }

    /// Whether there is anything for it to act on.
    pub(crate) fn applies(self, env: &Env) -> bool {
        let (can, has_begun, has_agent) =
            (env.debugger.can(), env.debugger.tick() > 0, || env.debugger.agent().is_some());
        let Env { document, focus, .. } = env;
        let items = || focus.items(document);
        let one = || focus.item(document);
        let has_branch =
            || items().is_some_and(|(_, ids)| ids.iter().any(|id| *id != GraphDocument::ROOT));
        let is_ordinary_file = focus.is_on_file() && focus.selection.path != MANIFEST;
        match self {
            Self::LeaveGame => env.debugger.source().link().is_some(),
            Self::Convert => document.unconverted().next().is_some(),
            Self::Undo => document.next_undo().is_some(),
            Self::Redo => document.next_redo().is_some(),
            Self::Copy | Self::Comment | Self::Collapse => items().is_some(),
            Self::Cut | Self::Detach | Self::Disable | Self::WrapIn => has_branch(),
            Self::Duplicate => has_branch() || is_ordinary_file,
            Self::Delete if focus.is_on_file() => is_ordinary_file,
            Self::Delete => has_branch() || !matches!(focus.selection.part, Part::Items(_)),
            Self::Rename | Self::FindUsages => {
                is_ordinary_file
                    || one().is_some_and(|(graph, id)| match graph[id].node {
                        Node::Behavior(_) => self == Self::Rename,
                        Node::Use(_) => true,
                        _ => self == Self::Rename && graph.is_state(id),
                    })
            }
            Self::AddNonBlocking => one().is_some_and(|(graph, id)| {
                matches!(graph[id].node, Node::Behavior(_))
                    && (id != GraphDocument::ROOT || graph.actor.is_none())
            }),
            Self::AddState | Self::AddInnerState => one().is_some_and(|(graph, id)| {
                graph.parent_for_state(id, self == Self::AddInnerState).is_some()
            }),
            Self::RankEarlier | Self::RankLater => {
                one().is_some_and(|(graph, id)| graph.place_next_to(id, true).is_some())
            }
            Self::Wrap | Self::ChangeKind | Self::Extract => one().is_some() && has_branch(),
            Self::Inline => one().is_some_and(|(graph, id)| matches!(graph[id].node, Node::Use(_))),
            Self::SelectAll if document.level(&focus.selection.path).is_some() => true,
            Self::AddNode | Self::Paste | Self::SelectAll | Self::Tidy | Self::FrameAll => {
                focus.graph_path().is_some()
            }
            Self::Breakpoint => {
                let is_transition = matches!(focus.selection.part, Part::Transition { .. });
                can.breaks && (is_transition || one().is_some())
            }
            Self::ApplyEdits => env.debugger.sandbox().is_before_an_edit(),
            Self::PlayOrPause | Self::Step => can.runs,
            Self::Restart => can.runs && can.rewinds,
            Self::StepBack => can.rewinds && has_begun,
            Self::NextChange => can.rewinds && has_agent(),
            Self::PreviousChange => can.rewinds && has_agent() && has_begun,
            Self::NextMoment => can.has_moments && has_agent(),
            Self::PreviousMoment => can.has_moments && has_agent() && has_begun,
            Self::Compare => can.simulates,
            Self::KeepRun => can.simulates && has_begun,
            Self::ExpectThis => can.simulates && has_agent() && has_begun,
            _ => true,
        }
    }
}
