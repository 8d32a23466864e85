//! What a tick tells the game.

use std::ffi::{CString, c_char, c_void};

use greenroom_engine::project::AssetKind;
use greenroom_engine::{Change, Ending, ObjectId, Program, Report, Symbol, World};

use crate::host::{Deferred, Game};
use crate::pointer::c_string;
use crate::{GrObject, GrSymbol};

/// What has happened. Later versions may add kinds, which a game should pass over.
pub type GrKind = u32;
/// A named behavior has started.
pub const GR_ACTIVATED: GrKind = 0;
/// It did what it was for.
pub const GR_SUCCEEDED: GrKind = 1;
/// It could not.
pub const GR_FAILED: GrKind = 2;
/// A rival took over, an ancestor ended, or the agent was removed.
pub const GR_INTERRUPTED: GrKind = 3;
/// The game should play an asset.
pub const GR_PLAY: GrKind = 4;
/// The game should stop an asset.
pub const GR_STOP: GrKind = 5;
/// An action, or a call from a think, came to nothing.
pub const GR_WARNING: GrKind = 6;

/// What sort of asset is meant; 0 for none.
pub type GrAssetKind = u32;
/// `Play(Animation, ...)`
pub const GR_ANIMATION: GrAssetKind = 1;
/// `Play(Sound, ...)`
pub const GR_SOUND: GrAssetKind = 2;
/// `Play(Effect, ...)`
pub const GR_EFFECT: GrAssetKind = 3;

/// One line of a trace, or a warning. Later versions may add fields at the end.
#[repr(C)]
pub struct GrHappening {
    /// What.
    pub kind: GrKind,
    /// For GR_PLAY and GR_STOP.
    pub asset_kind: GrAssetKind,
    /// Who. It may have been removed by now.
    pub agent: GrObject,
    /// The symbol of the asset's name.
    pub asset: GrSymbol,
    /// The named behaviors from the root down, joined by "/".
    pub path: *const c_char,
    /// The asset's name or the warning's message, and else empty.
    pub text: *const c_char,
}

/// Is told of each happening, by agent in spawn order, and then of the warnings. The tick is over
/// by then, so it may do anything with the world.
pub type GrListener =
    Option<unsafe extern "C" fn(user: *mut c_void, happening: *const GrHappening)>;

pub(crate) fn ending_kind(ending: Ending) -> GrKind {
    match ending {
        Ending::Succeeded => GR_SUCCEEDED,
        Ending::Failed => GR_FAILED,
        Ending::Interrupted => GR_INTERRUPTED,
    }
}

struct Line {
    kind: GrKind,
    agent: ObjectId,
    asset: Option<(AssetKind, Symbol)>,
    path: CString,
    text: CString,
}

/// A report that no longer borrows its world.
#[derive(Default)]
pub(crate) struct News {
    lines: Vec<Line>,
    deferred: Vec<(ObjectId, Deferred)>,
}

impl News {
    /// `program` is the one that the report's nodes are of.
    pub(crate) fn new(program: &Program, report: &Report<Deferred>) -> Self {
        let happenings = report.happenings().filter_map(|happening| {
            let (kind, asset) = match happening.change {
                Change::Activate => (GR_ACTIVATED, None),
                Change::End(ending) => (ending_kind(ending), None),
                Change::Play(kind, name) => (GR_PLAY, Some((kind, name))),
                Change::Stop(kind, name) => (GR_STOP, Some((kind, name))),
                _ => return None,
            };
            let path = c_string(&program.node(happening.node).path());
            let text = c_string(asset.and_then(|(_, name)| program.text(name)).unwrap_or_default());
            Some(Line { kind, agent: happening.agent, asset, path, text })
        });
        let warnings = report.warnings().iter().map(|warning| {
            Line::warning(warning.agent, &program.node(warning.node).path(), &warning.message)
        });
        let deferred = report.commands().map(|(agent, call)| (agent, call.clone())).collect();
        Self { lines: happenings.chain(warnings).collect(), deferred }
    }

    /// Carries out the calls that were made during the thinks.
    pub(crate) fn settle(mut self, world: &mut World<Game>, game: &Game) -> Self {
        for (agent, call) in self.deferred.drain(..) {
            self.lines.extend(
                call(world, game).err().map(|fault| Line::warning(agent, "", &fault.message)),
            );
        }
        self
    }

    pub(crate) unsafe fn tell(self, listener: GrListener, user: *mut c_void) {
        let Some(listener) = listener else { return };
        for Line { kind, agent, asset, path, text } in self.lines {
            let asset_kind = match asset {
                Some((AssetKind::Animation, _)) => GR_ANIMATION,
                Some((AssetKind::Sound, _)) => GR_SOUND,
                Some((AssetKind::Effect, _)) => GR_EFFECT,
                _ => 0,
            };
            let (agent, asset) = (agent.to_bits(), asset.map_or(0, |(_, name)| name.to_bits()));
            let (path, text) = (path.as_ptr(), text.as_ptr());
            unsafe { listener(user, &GrHappening { kind, asset_kind, agent, asset, path, text }) };
        }
    }
}

impl Line {
    fn warning(agent: ObjectId, path: &str, message: &str) -> Self {
        Self { kind: GR_WARNING, agent, asset: None, path: c_string(path), text: c_string(message) }
    }
}
