//! A small game that links the engine and nothing else of Greenroom. It prints its trace.
//!
//! ```sh
//! cargo run -p greenroom-engine --example game -- --real-time
//! ```

#[cfg(feature = "attach")]
mod debugging;
mod game;
mod level;
mod town;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use greenroom_engine::Project;
use greenroom_engine::project::{File, Kind};

use self::game::{Game, Result};
use self::level::Level;

const USAGE: &str = "\
usage: game [FOLDER] [OPTIONS]

  FOLDER          an export or a project, instead of the data packed into the game
  --mod FOLDER    lays a mod over it; may be repeated
  --level FILE    a .scenario file, instead of the folder's `main`
  --ticks N       how long to play, instead of the level's own number
  --restore FILE  goes on from a save game
  --save FILE     writes a save game at the end
  --real-time     plays at the level's tick rate, instead of at once
  --catalog       prints the game's vocabulary as a .catalog file, and stops

with the feature `attach`:
  --attach ADDRESS  lets the editor attach, as to 127.0.0.1:7473, and plays on in real time
  --token TEXT      what the editor must give; any address but loopback needs one
  --record FILE     writes a recording that the editor can open";

/// A shipped game has its data in an archive, or like this in the program itself.
const PACKED: [(&str, &[u8]); 7] = [
    ("greenroom.ron", include_bytes!("data/greenroom.ron")),
    ("game.catalog", include_bytes!("data/game.catalog")),
    ("watchman.actor", include_bytes!("data/watchman.actor")),
    ("prowler.actor", include_bytes!("data/prowler.actor")),
    ("watch.behavior", include_bytes!("data/watch.behavior")),
    ("prowl.behavior", include_bytes!("data/prowl.behavior")),
    ("main.scenario", include_bytes!("data/main.scenario")),
];

#[derive(Default)]
struct Options {
    folder: Option<String>,
    mods: Vec<String>,
    level: Option<String>,
    ticks: Option<u64>,
    restore: Option<String>,
    save: Option<String>,
    real_time: bool,
    catalog: bool,
    #[cfg(feature = "attach")]
    attach: Option<String>,
    #[cfg(feature = "attach")]
    token: Option<String>,
    #[cfg(feature = "attach")]
    record: Option<String>,
}

impl Options {
    fn parse(mut words: impl Iterator<Item = String>) -> Option<Self> {
        let mut options = Self::default();
        while let Some(word) = words.next() {
            match word.as_str() {
                "--mod" => options.mods.push(words.next()?),
                "--level" => options.level = Some(words.next()?),
                "--ticks" => options.ticks = Some(words.next()?.parse().ok()?),
                "--restore" => options.restore = Some(words.next()?),
                "--save" => options.save = Some(words.next()?),
                "--real-time" => options.real_time = true,
                "--catalog" => options.catalog = true,
                #[cfg(feature = "attach")]
                "--attach" => options.attach = Some(words.next()?),
                #[cfg(feature = "attach")]
                "--token" => options.token = Some(words.next()?),
                #[cfg(feature = "attach")]
                "--record" => options.record = Some(words.next()?),
                _ if word.starts_with('-') || options.folder.is_some() => return None,
                _ => options.folder = Some(word),
            }
        }
        Some(options)
    }
}

fn main() -> ExitCode {
    let options = Options::parse(std::env::args().skip(1));
    match options.ok_or(USAGE.into()).and_then(|options| play(&options)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn play(options: &Options) -> Result<()> {
    let mut out = io::stdout().lock();
    if options.catalog {
        return Ok(out.write_all(town::registry().catalog().to_text(None)?.as_bytes())?);
    }
    let project = data(options)?;
    let mut game = Game::new(&project, level(options, &project)?)?;
    if let Some(path) = &options.restore {
        let bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
        out.write_all(game.restore(&bytes)?.as_bytes())?;
    }
    let frame_time = Duration::from_secs_f64(1.0 / game.level.tick_rate.max(1) as f64);
    #[cfg(feature = "attach")]
    if options.attach.is_some() || options.record.is_some() {
        debugging::play(&mut game, options, frame_time, &mut out)?;
    }
    while !game.is_over() {
        out.write_all(game.frame()?.as_bytes())?;
        if options.real_time {
            std::thread::sleep(frame_time);
        }
    }
    if let Some(path) = &options.save {
        std::fs::write(path, game.save()?).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

fn data(options: &Options) -> Result<Project> {
    let mut project = Project::default();
    match &options.folder {
        Some(folder) => project = Project::open(folder)?,
        None => PACKED.iter().for_each(|(path, bytes)| _ = project.insert_bytes(path, bytes)),
    }
    for folder in &options.mods {
        project.lay_over(&Project::open_mod(folder)?);
    }
    Ok(project)
}

fn level(options: &Options, project: &Project) -> Result<Level> {
    let mut level = match (&options.level, project.find(Kind::Scenario, "main")) {
        (Some(path), _) => Level::read(&File::open(Path::new(path), path, Kind::Scenario))?,
        (None, Some(main)) => Level::read(main)?,
        (None, None) => return Err("the folder has no main.scenario, so give a --level".into()),
    };
    level.ticks = options.ticks.unwrap_or(level.ticks);
    Ok(level)
}
