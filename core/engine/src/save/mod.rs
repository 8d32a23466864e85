//! Save games.
//!
//! A save holds the state of a world and the files of its program. If those have been patched
//! since, the state is restored under the old program, which is then reloaded like a live edit.

mod capture;
mod format_1;
mod rebuild;
mod restore;
mod sections;
mod sources;
mod wire;

use crate::world::BindError;
use sections::Contents;

const MAGIC: &[u8; 8] = b"GRNMSAVE";
/// The version that is written. Every earlier one must stay readable.
const VERSION: u32 = 2;

/// Why a save game was not restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The bytes are something else.
    #[error("this is not a Greenroom save game")]
    Foreign,
    /// A later engine wrote it.
    #[error("the save game has version {0}; this engine reads up to version {VERSION}")]
    Version(u32),
    /// The bytes have been cut short or changed.
    #[error("the save game is damaged: {0}")]
    Damaged(&'static str),
    /// Its clock has other units than the world's.
    #[error("the save game's clock counts {saved} units a second, but this world's counts {own}")]
    #[non_exhaustive]
    ClockRate {
        /// That of the save game.
        saved: u64,
        /// That of the world.
        own: u64,
    },
    /// The registry does not serve the world's own program.
    #[error(transparent)]
    Unbound(#[from] BindError),
    /// A later engine wrote it, with state that this one does not know.
    #[error("the save game has a section `{0}`, which needs a newer engine")]
    Section(String),
}

/// A save game that has been read, for [`World::restore`](crate::World::restore).
///
/// ```
/// # use greenroom_engine::*;
/// # struct Game;
/// # impl Host for Game {
/// #     type Command = ();
/// #     fn distance(&self, _: Place, _: Place) -> Option<f64> { None }
/// # }
/// let project = Project::from_iter([
///     ("greenroom.ron", "Project(format: 1)"),
///     ("cat.actor", r#"Actor(run: Behavior(name: "nap", on_activate: [Play(Sound, "purr")]))"#),
/// ]);
/// let mut registry = Registry::new();
/// let cat = registry.require_actor("cat");
/// let mut world = World::load(&project, &registry, Settings::new(1000))?;
/// let tom = world.spawn(cat);
/// world.tick(&Game);
/// let bytes = world.save(&Game, b"level 3");
///
/// // Another day:
/// let save = Save::read(&bytes)?;
/// assert_eq!(save.extra(), b"level 3");
/// let mut world = World::load(&project, &registry, Settings::new(1000))?;
/// world.restore(&Game, &save, &registry)?;
/// assert!(!world.active_nodes(tom).is_empty());
/// assert_eq!(world.tick(&Game).happenings().count(), 0, "it does not purr again");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Save {
    contents: Contents,
    /// Of the bytes that it was read from.
    size: usize,
}

impl Save {
    /// Reads what [`World::save`](crate::World::save) gave.
    pub fn read(bytes: &[u8]) -> Result<Self, RestoreError> {
        const CUT_SHORT: RestoreError = RestoreError::Damaged("it has been cut short");
        let rest = bytes.strip_prefix(MAGIC).ok_or(RestoreError::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
        let read = match u32::from_le_bytes(*version) {
            1 => format_1::read,
            VERSION => Contents::read,
            other => return Err(RestoreError::Version(other)),
        };
        let (checksum, body) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(RestoreError::Damaged("it has been cut short or changed"));
        }
        Ok(Self { contents: read(body)?, size: bytes.len() })
    }

    /// The game's own bytes, as given to [`World::save`](crate::World::save).
    pub fn extra(&self) -> &[u8] {
        &self.contents.extra
    }
}

fn seal(contents: &Contents) -> Vec<u8> {
    let body = contents.write();
    [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}
