//! All that a panel, menu or dialog can ask for.

use std::path::PathBuf;

use greenroom_engine::Address;
use greenroom_engine::analysis::Usage;
use greenroom_engine::project::Kind;
use serde::{Deserialize, Serialize};

use super::focus::Selection;
use super::menu_command::MenuCommand;
use crate::debugger::Control;
use crate::document::{Document, Edit, Home, ItemId, Place, Symbol};
use crate::widgets::icon;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Menu(MenuCommand),
    Edit(Edit),
    Control(Control),
    Select(Selection),
    /// Shows a file in the panel that suits it.
    Open(String),
    /// Opens a file from a `Use` of it, which leaves a breadcrumb.
    Enter(String),
    /// Opens a file at one of its values.
    Reveal {
        path: String,
        address: Address,
    },
    CloseTab(String),
    ViewAs(Option<String>),
    FindUsages(Symbol),
    Paste(String),
    /// Says why something was not done.
    Complain(String),
    AskName(Naming),
    AskDelete(Box<Deletion>),
    /// One after the other, until one is refused.
    Several(Vec<Command>),
    /// Opens the node palette, at a point of the window if one is given.
    AskNode {
        path: String,
        place: Place,
        at: Option<egui::Pos2>,
    },
    /// Opens the node palette for something else than adding.
    AskKind {
        path: String,
        purpose: NodeFor,
    },
    /// Writes the scenario that was found to differ from the watched run.
    KeepAnyway,
    /// Writes the variation that is in the sandbox as a scenario.
    KeepVaried,
    OpenProject(Home),
    SaveInto(PathBuf),
    ExportTo(PathBuf),
}

impl From<MenuCommand> for Command {
    fn from(menu_command: MenuCommand) -> Self {
        Self::Menu(menu_command)
    }
}

impl From<Control> for Command {
    fn from(control: Control) -> Self {
        Self::Control(control)
    }
}

/// Something with a name that is about to be deleted.
#[derive(Clone, Debug)]
pub(crate) struct Deletion {
    pub symbol: Symbol,
    /// The file and the place that give it its name, unless it is a file itself.
    pub declared_at: Option<(String, Address)>,
    pub command: Command,
}

impl Deletion {
    pub(crate) fn ask_for_file(path: &str) -> Command {
        let command = Command::Edit(Edit::Delete { path: path.to_owned() });
        match Symbol::of_file(path) {
            Some(symbol) => {
                Command::AskDelete(Box::new(Self { symbol, declared_at: None, command }))
            }
            None => command,
        }
    }

    /// Asks only if something would be left dangling.
    pub(crate) fn ask_if_in_use(self, document: &Document) -> Command {
        if self.usages(document).is_empty() {
            self.command
        } else {
            Command::AskDelete(Box::new(self))
        }
    }

    pub(crate) fn usages<'a>(&self, document: &'a Document) -> Vec<&'a Usage> {
        let mut usages = self.symbol.usages(document.index());
        if let Some((path, address)) = &self.declared_at {
            // Another actor's variable of the same name stays as it is.
            let drift = Address::TOP.field("drift").key(&self.symbol.name);
            usages.retain(|it| it.address != *address && (it.path == *path || it.address != drift));
        }
        usages
    }
}

/// What a name is asked for.
#[derive(Clone, Debug)]
pub(crate) enum Naming {
    NewFile(Kind),
    Symbol(Symbol),
    Item {
        path: String,
        item: ItemId,
    },
    Extract {
        path: String,
        item: ItemId,
    },
    /// The folder for the file at that path.
    Folder(String),
}

/// What the node palette is asked for.
#[derive(Clone, Debug)]
pub(crate) enum NodeFor {
    Adding(Place),
    Wrapping(Vec<ItemId>),
    Replacing(ItemId),
}

/// A way to dock the panels, for one kind of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Arrangement {
    Design,
    #[default]
    Play,
    Level,
}

impl Arrangement {
    pub(crate) const ALL: [Self; 3] = [Self::Design, Self::Play, Self::Level];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Design => "Design",
            Self::Play => "Play",
            Self::Level => "Level",
        }
    }
}

/// A dockable panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pane {
    Project,
    Preconditions,
    Agent,
    Graph,
    Aliases,
    Sandbox,
    Problems,
    Search,
    Inspector,
    Why,
    Timeline,
    Breakpoints,
    Tests,
    Profiler,
    Explore,
}

impl Pane {
    pub(crate) const ALL: [Self; 15] = [
        Self::Project,
        Self::Preconditions,
        Self::Agent,
        Self::Graph,
        Self::Aliases,
        Self::Sandbox,
        Self::Problems,
        Self::Search,
        Self::Inspector,
        Self::Why,
        Self::Timeline,
        Self::Breakpoints,
        Self::Tests,
        Self::Profiler,
        Self::Explore,
    ];

    pub(crate) fn title_and_glyph(self) -> (&'static str, &'static str) {
        match self {
            Self::Project => ("Project", icon::FOLDER_SIMPLE),
            Self::Preconditions => ("Preconditions", icon::FUNNEL),
            Self::Agent => ("Agent", icon::CROSSHAIR),
            Self::Graph => ("Graph", icon::TREE_STRUCTURE),
            Self::Aliases => ("Aliases", icon::SWAP),
            Self::Sandbox => ("Sandbox", icon::MAP_TRIFOLD),
            Self::Problems => ("Problems", icon::WARNING),
            Self::Search => ("Search", icon::MAGNIFYING_GLASS),
            Self::Why => ("Why", icon::QUESTION),
            Self::Timeline => ("Timeline", icon::CLOCK_COUNTER_CLOCKWISE),
            Self::Breakpoints => ("Breakpoints", icon::HAND_PALM),
            Self::Profiler => ("Profiler", icon::GAUGE),
            Self::Explore => ("Explore", icon::BINOCULARS),
            Self::Tests => ("Tests", icon::FLASK),
            Self::Inspector => ("Inspector", icon::SLIDERS_HORIZONTAL),
        }
    }
}
