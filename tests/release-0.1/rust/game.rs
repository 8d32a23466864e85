//! The game loop: spawn, move the clock, tick, and act on the report.

use std::error::Error;

use greenroom_engine::project::{Expr, NewJob};
use greenroom_engine::{
    Change, Ending, Happening, Job, JobChange, ObjectId, Program, Project, Registry, Save,
    Settings, Symbol, Value, World,
};

use super::level::{Level, Step};
use super::town::{self, Command, Town};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The game's clock counts microseconds.
const CLOCK_RATE: u64 = 1_000_000;

pub(crate) struct Game {
    pub(crate) level: Level,
    pub(crate) registry: Registry<Town>,
    pub(crate) town: Town,
    pub(crate) world: World<Town>,
}

impl Game {
    pub(crate) fn new(project: &Project, level: Level) -> Result<Self> {
        let registry = town::registry();
        let mut world =
            World::load(project, &registry, Settings::new(CLOCK_RATE).with_seed(level.seed))?;
        let mut town = Town::default();
        let mut first_values = Vec::new();
        for (name, spawn) in level.cast() {
            let actor = world.program().actor(&spawn.actor);
            let id = world.spawn(actor.ok_or(format!("there is no actor `{}`", spawn.actor))?);
            let target = |variable| format!("{name}.{variable}");
            first_values.extend(spawn.vars.iter().map(|(key, value)| (target(key), value.clone())));
            town.positions.insert(id, [spawn.at.0, spawn.at.1, 0.0]);
            town.names.insert(id, name);
        }
        let mut game = Self { level, registry, town, world };
        for (target, value) in first_values {
            game.apply(&Step::Set(Expr(target), value))?;
        }
        Ok(game)
    }

    /// The town travels inside the engine's save game.
    pub(crate) fn save(&self) -> Result<Vec<u8>> {
        let Town { names, positions } = &self.town;
        let things = names.iter().map(|(id, name)| (id.to_bits(), name, positions.get(id)));
        let town = postcard::to_extend(&things.collect::<Vec<_>>(), Vec::new())?;
        Ok(self.world.save(&self.town, &town))
    }

    /// Returns the lines of the trace for what could not go on in patched data.
    pub(crate) fn restore(&mut self, bytes: &[u8]) -> Result<String> {
        let save = Save::read(bytes)?;
        let things: Vec<(u64, String, Option<[f64; 3]>)> = postcard::from_bytes(save.extra())?;
        let mut town = Town::default();
        for (bits, name, position) in things {
            let id = ObjectId::from_bits(bits).ok_or("the save game has a bad id")?;
            town.names.insert(id, name);
            town.positions.extend(position.map(|position| (id, position)));
        }
        let reloaded = self.world.restore(&town, &save, &self.registry)?;
        self.town = town;
        let Some(reloaded) = reloaded else { return Ok(String::new()) };
        let line = |it| self.trace_line(reloaded.old_program(), self.world.ticks(), it);
        Ok(reloaded.report().happenings().filter_map(line).collect())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.world.ticks() >= self.level.ticks
    }

    /// Plays one frame, and returns its lines of the trace.
    pub(crate) fn frame(&mut self) -> Result<String> {
        let tick = self.world.ticks();
        self.world.set_clock(tick * CLOCK_RATE / self.level.tick_rate.max(1));
        let level = std::mem::take(&mut self.level);
        let applied = level.steps(tick).try_for_each(|step| self.apply(step));
        self.level = level;
        applied?;

        for (agent, command) in self.world.tick(&self.town).commands() {
            match command {
                Command::MoveTo(position) => self.town.positions.insert(agent, *position),
            };
        }
        let happenings = self.world.report().happenings();
        Ok(happenings.filter_map(|it| self.trace_line(self.world.program(), tick, it)).collect())
    }

    pub(crate) fn trace_line(
        &self,
        program: &Program,
        tick: u64,
        happening: Happening,
    ) -> Option<String> {
        let text = |symbol| program.text(symbol).or(self.world.text(symbol));
        let node = program.node(happening.node);
        let (event, asset) = match happening.change {
            // A game with a screen would start and stop its animations and sounds here.
            Change::Play(_, asset) => ("play", text(asset)),
            Change::Stop(_, asset) => ("stop", text(asset)),
            _ if node.name().is_none() => return None,
            Change::Activate => ("activate", None),
            Change::End(Ending::Succeeded) => ("succeed", None),
            Change::End(Ending::Failed) => ("fail", None),
            Change::End(Ending::Interrupted) => ("interrupt", None),
            _ => return None,
        };
        let quoted = |text: &str| serde_json::Value::from(text);
        let (agent, path) = (quoted(self.town.names.get(&happening.agent)?), quoted(&node.path()));
        let asset = asset.map(|asset| format!(r#","asset":{}"#, quoted(asset))).unwrap_or_default();
        Some(
            format!(r#"{{"tick":{tick},"agent":{agent},"event":"{event}","path":{path}{asset}}}"#)
                + "\n",
        )
    }

    fn apply(&mut self, step: &Step) -> Result<()> {
        match step {
            Step::Set(target, value) => {
                let (owner, name) = target.0.rsplit_once('.').unwrap_or(("world", &target.0));
                let (value, unknown) = (self.value(value)?, format!("there is no `{target}`"));
                if owner == "world" {
                    let variable = self.world.program().world_variable(name).ok_or(unknown)?;
                    self.world.set_world(variable, value)?;
                } else {
                    let variable = self.world.program().variable(name).ok_or(unknown)?;
                    self.world.set(self.object(Some(&owner.into()))?, variable, value)?;
                }
            }
            Step::Send(send) => {
                let to = self.object(Some(&send.to))?;
                let from = self.object(send.from.as_ref().or(Some(&send.to)))?;
                self.world.send(Symbol::new(&send.event), from, to);
            }
            Step::Move(who, (x, y)) => {
                self.town.positions.insert(self.object(Some(who))?, [*x, *y, 0.0]);
            }
            Step::Remove(who) => {
                let who = self.object(Some(who))?;
                // Its endings may still ask where it is.
                self.world.remove(&self.town, who);
                self.town.positions.remove(&who);
            }
            Step::Stock(who, item, count) => {
                let count = self.value(count)?.number().unwrap_or(0.0) as u64;
                self.world.set_count(self.object(Some(who))?, Symbol::new(item), count);
            }
            Step::AppendJob(job) => self.queue(job, JobChange::Append)?,
            Step::InsertJob(job) => self.queue(job, JobChange::Insert)?,
            Step::DeleteJobs(jobs) => {
                let change = JobChange::Delete(jobs.alias.as_deref().map(Symbol::new));
                self.world.change_jobs(self.object(jobs.of.as_ref())?, change)?;
            }
        }
        Ok(())
    }

    fn queue(&mut self, written: &NewJob, change: fn(Job) -> JobChange) -> Result<()> {
        let mut job = Job::new(Symbol::new(&written.alias));
        for (name, value) in written.with.iter() {
            job = job.with(Symbol::new(name), self.value(value)?);
        }
        if let Some(seconds) = &written.duration {
            job = job.lasting(self.value(seconds)?.number().unwrap_or(0.0));
        }
        Ok(self.world.change_jobs(self.object(written.to.as_ref())?, change(job))?)
    }

    fn object(&self, name: Option<&Expr>) -> Result<ObjectId> {
        let name = &name.ok_or("a step of the level names nobody")?.0;
        let found = self.town.names.iter().find(|(_, known)| *known == name);
        Ok(*found.ok_or(format!("nobody is called `{name}`"))?.0)
    }

    /// Levels hold only numbers, flags, texts and names.
    fn value(&mut self, written: &Expr) -> Result<Value> {
        let text = written.0.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        Ok(match (written.0.parse::<f64>(), written.0.parse::<bool>(), text) {
            (Ok(number), ..) => number.into(),
            (_, Ok(flag), _) => flag.into(),
            (.., Some(text)) => self.world.learn(text).into(),
            _ if written.0 == "none" => Value::None,
            _ => self.object(Some(written))?.into(),
        })
    }
}
