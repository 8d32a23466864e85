//! Spells a project's scenario `main` as a level of the C game.

use std::path::Path;

use greenroom_engine::project::{Expr, File, Kind, NewJob};

use crate::level::{Level, Step};

pub(crate) fn of(project: &Path) -> Vec<String> {
    let file = File::open(&project.join("main.scenario"), "main.scenario", Kind::Scenario);
    let level = Level::read(&file).unwrap();
    let mut lines = vec![format!("level {} {} {}", level.tick_rate, level.ticks, level.seed)];
    for (name, spawn) in level.cast() {
        lines.push(format!("0 spawn {name} {} {} {}", spawn.actor, spawn.at.0, spawn.at.1));
    }
    for (name, spawn) in level.cast() {
        lines.extend(spawn.vars.iter().map(|(key, value)| format!("0 set {name} {key} {value}")));
    }
    for tick in 0..level.ticks {
        lines.extend(level.steps(tick).map(|step| format!("{tick} {}", order(step))));
    }
    lines
}

fn order(step: &Step) -> String {
    let job = |verb: &str, job: &NewJob| {
        let seconds = job.duration.clone().unwrap_or(Expr::from("-1"));
        let with: String =
            job.with.iter().map(|(name, value)| format!(" {name} {value}")).collect();
        format!("{verb} {} {} {seconds}{with}", job.to.as_ref().unwrap(), job.alias)
    };
    match step {
        Step::Set(target, value) => format!("set {} {value}", target.0.replace('.', " ")),
        Step::Send(it) => {
            format!("send {} {} {}", it.event, it.from.as_ref().unwrap_or(&it.to), it.to)
        }
        Step::Move(who, (x, y)) => format!("move {who} {x} {y}"),
        Step::Remove(who) => format!("remove {who}"),
        Step::Stock(who, item, count) => format!("stock {who} {item} {count}"),
        Step::AppendJob(it) => job("append", it),
        Step::InsertJob(it) => job("insert", it),
        Step::DeleteJobs(it) => {
            format!(
                "delete {} {}",
                it.of.as_ref().unwrap(),
                it.alias.as_deref().unwrap_or_default()
            )
        }
    }
}
