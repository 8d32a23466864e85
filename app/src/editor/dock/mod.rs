//! The panels as tiles that can be dragged, split and stacked.

mod arrangements;
mod stored;
mod tabs;

use std::sync::Arc;

use egui::{
    Color32, Frame, Galley, Id, Response, Sense, Stroke, Style, Ui, Visuals, WidgetText, vec2,
};
use egui_tiles::{
    EditAction, ResizeState, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse,
};

use crate::commands::{Env, Pane};
use crate::panels::{
    AgentPanel, AliasTable, Browser, ExplorePanel, GamePanel, GraphPanel, Library, SandboxPanel,
    Search, Timeline, breakpoints, inspector, link_title_and_glyph, problems, profiler, suite, why,
};
use crate::widgets::{self, Colors, icon, theme};
use tabs::{Fitted, Widths};

pub(crate) use arrangements::Docks;

/// What each panel remembers while a project is open.
#[derive(Default)]
pub(crate) struct Panels {
    browser: Browser,
    library: Library,
    aliases: AliasTable,
    sandbox: SandboxPanel,
    game: GamePanel,
    timeline: Timeline,
    agent: AgentPanel,
    pub explore: ExplorePanel,
    pub graph: GraphPanel,
    pub search: Search,
    /// Stands in for the dock while one panel fills the window.
    enlarged: Option<Tree<Pane>>,
}

impl Panels {
    /// Ends one panel's filling of the window.
    pub(crate) fn show_all(&mut self) {
        self.enlarged = None;
    }
}

pub(crate) fn bring_forward(docks: &mut Docks, panels: &mut Panels, pane: Pane) {
    panels.enlarged.take_if(|alone| alone.tiles.find_pane(&pane).is_none());
    docks.current().tree.make_active(|_, tile| matches!(tile, Tile::Pane(it) if *it == pane));
}

/// Draws the panels. Returns whether there is a change to remember.
pub(crate) fn show(ui: &mut Ui, docks: &mut Docks, panels: &mut Panels, env: &mut Env) -> bool {
    docks.fit_to(ui.available_width());
    let (dock, mut enlarged) = (docks.current(), panels.enlarged.take());
    let (colors, is_enlarged) = (theme::colors(ui), enlarged.is_some());
    let (toggled, edits, fitted) = Default::default();
    let mut tiler = Tiler { panels, env, colors, is_enlarged, toggled, edits, fitted };
    enlarged.as_mut().unwrap_or(&mut dock.tree).ui(&mut tiler, ui);
    tiler.panels.enlarged = match tiler.toggled {
        Some(pane) => (!is_enlarged).then(|| Tree::new_tabs("enlarged panel", vec![pane])),
        None => enlarged,
    };
    let is_lasting =
        |it: &EditAction| matches!(it, EditAction::TileResized | EditAction::TileDropped);
    dock.is_changed |= !is_enlarged && tiler.edits.iter().any(is_lasting);
    dock.is_changed && !tiler.edits.is_empty()
}

struct Tiler<'a, 'e> {
    panels: &'a mut Panels,
    env: &'a mut Env<'e>,
    colors: &'static Colors,
    is_enlarged: bool,
    /// The panel whose button for filling the window was clicked.
    toggled: Option<Pane>,
    edits: Vec<EditAction>,
    /// The tabs of the stack that is being drawn.
    fitted: Vec<(TileId, Fitted)>,
}

impl Tiler<'_, '_> {
    fn title_and_glyph(&self, pane: Pane) -> (&'static str, &'static str) {
        let link = self.env.debugger.source().link().filter(|_| pane == Pane::Sandbox);
        link.as_ref().map_or(pane.title_and_glyph(), link_title_and_glyph)
    }

    /// A tab's icon and title. The icon of Problems is lit while there are any, since it may stand alone.
    fn lettering(&mut self, tiles: &Tiles<Pane>, ui: &Ui, tile: TileId) -> [Arc<Galley>; 2] {
        let pane = tiles.get_pane(&tile).copied();
        let glyph = pane.map_or(icon::SQUARES_FOUR, |pane| self.title_and_glyph(pane).1);
        let is_alarming = pane == Some(Pane::Problems) && problems::count(self.env) > 0;
        let ink = if is_alarming { self.colors.yellow } else { Color32::PLACEHOLDER };
        let title = egui_tiles::Behavior::tab_title_for_tile(self, tiles, tile);
        [(glyph, 14.0, ink), (title.text(), 12.5, Color32::PLACEHOLDER)].map(|(text, size, ink)| {
            ui.painter().layout_no_wrap(text.to_owned(), egui::FontId::proportional(size), ink)
        })
    }
}

impl egui_tiles::Behavior<Pane> for Tiler<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let Self { panels, env, .. } = self;
        let link = env.debugger.source().link();
        ui.painter().rect_filled(ui.max_rect(), 0.0, self.colors.panel);
        let margin =
            if matches!(pane, Pane::Graph | Pane::Sandbox | Pane::Inspector) { 0 } else { 6 };
        Frame::NONE.inner_margin(margin).show(ui, |ui| match pane {
            Pane::Sandbox if let Some(link) = &link => panels.game.show(ui, env, link),
            Pane::Project => panels.browser.show(ui, env),
            Pane::Preconditions => panels.library.show(ui, env),
            Pane::Agent => panels.agent.show(ui, env),
            Pane::Why => why::show(ui, env),
            Pane::Timeline => panels.timeline.show(ui, env),
            Pane::Breakpoints => breakpoints::show(ui, env),
            Pane::Profiler => profiler::show(ui, env),
            Pane::Explore => panels.explore.show(ui, env),
            Pane::Tests => suite::show(ui, env),
            Pane::Graph => panels.graph.show(ui, env),
            Pane::Aliases => panels.aliases.show(ui, env),
            Pane::Sandbox => panels.sandbox.show(ui, env),
            Pane::Problems => problems::show(ui, env),
            Pane::Search => panels.search.show(ui, env),
            Pane::Inspector => inspector::show(ui, env),
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        match (pane, problems::count(self.env)) {
            (Pane::Problems, count @ 1..) => format!("Problems ({count})").into(),
            _ => self.title_and_glyph(*pane).0.into(),
        }
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<Pane>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let (colors, title) = (self.colors, self.tab_title_for_tile(tiles, tile).text().to_owned());
        let [glyph, text] = self.lettering(tiles, ui, tile);
        let whole = Fitted { has_glyph: true, has_title: true, width: text.size().x + 40.0 };
        let fitted = self.fitted.iter().find(|it| it.0 == tile).map_or(whole, |it| it.1);
        let (_, rect) = ui.allocate_space(vec2(fitted.width, ui.available_height()));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| {
            egui::WidgetInfo::selected(
                egui::WidgetType::Button,
                true,
                state.active,
                format!("{title} panel"),
            )
        });
        if !state.is_being_dragged {
            if state.active {
                ui.painter().rect_filled(
                    rect,
                    egui::CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 },
                    colors.panel,
                );
            }
            let ink = if state.active || response.hovered() { colors.text } else { colors.weak };
            let parts = [(glyph, fitted.has_glyph), (text, fitted.has_title)];
            let parts: Vec<_> = parts.into_iter().filter(|it| it.1).map(|it| it.0).collect();
            let width = parts.iter().map(|it| it.size().x + tabs::GAP).sum::<f32>() - tabs::GAP;
            let mut left = rect.center().x - width / 2.0;
            for part in parts {
                let at = egui::pos2(left, rect.center().y - part.size().y / 2.0);
                left += part.size().x + tabs::GAP;
                ui.painter().galley(at, part, ink);
            }
        }
        if fitted.has_title { response } else { response.on_hover_text(title) }
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Pane>,
        ui: &mut Ui,
        _: TileId,
        stack: &egui_tiles::Tabs,
        _: &mut f32,
    ) {
        let pane = stack.active.and_then(|tile| tiles.get_pane(&tile)).copied();
        let (glyph, title) = if self.is_enlarged {
            (icon::ARROWS_IN_SIMPLE, "Show all panels")
        } else {
            (icon::ARROWS_OUT_SIMPLE, "Fill the window")
        };
        if matches!(pane, Some(Pane::Graph | Pane::Sandbox | Pane::Aliases | Pane::Explore))
            && widgets::icon_button(ui, glyph, title).clicked()
        {
            self.toggled = pane;
        }
        let widths = stack.children.iter().map(|tile| {
            let [glyph, title] = self.lettering(tiles, ui, *tile).map(|it| it.size().x);
            Widths { glyph, title }
        });
        let active = stack.children.iter().position(|it| stack.is_active(*it)).unwrap_or(0);
        let fitted = tabs::fit(&Vec::from_iter(widths), active, ui.available_width() - 1.0);
        self.fitted = stack.children.iter().copied().zip(fitted).collect();
    }

    fn tab_bar_height(&self, _: &Style) -> f32 {
        27.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.colors.chrome
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn gap_width(&self, _: &Style) -> f32 {
        4.0
    }

    fn min_size(&self) -> f32 {
        120.0
    }

    fn resize_stroke(&self, _: &Style, state: ResizeState) -> Stroke {
        if state == ResizeState::Idle { Stroke::NONE } else { Stroke::new(2.0, self.colors.accent) }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }

    fn on_edit(&mut self, edit: EditAction) {
        self.edits.push(edit);
    }
}
