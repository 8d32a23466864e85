//! Checks the steps of a timeline.

use greenroom_engine::project::{Expr, NewJob};
use greenroom_engine::{Address, Assignment, Finding, Formula, Symbol, Type};

use super::model::CueStep;
use super::plan::{Checker, check_wall};
use crate::space::{Position, Wall};

#[derive(Debug)]
pub(crate) enum Step {
    Assign(Assignment),
    Send {
        event: Symbol,
        to: Formula,
        from: Option<Formula>,
        fields: Vec<(Symbol, Formula)>,
    },
    Broadcast {
        event: Symbol,
        radius: Formula,
        fields: Vec<(Symbol, Formula)>,
        from: Formula,
    },
    Move(Formula, Position),
    Steer(Formula, Position),
    Remove(Formula),
    Stock {
        owner: Formula,
        item: Symbol,
        count: Formula,
    },
    NewJob {
        alias: Symbol,
        arguments: Vec<(Symbol, Formula)>,
        duration: Option<Formula>,
        to: Formula,
        at_front: bool,
    },
    DeleteJobs {
        alias: Option<Symbol>,
        of: Formula,
    },
    AddWall(Wall),
    RemoveWalls(Wall),
}

impl Checker<'_> {
    pub(crate) fn step(&mut self, step: &CueStep, address: &Address) -> Option<Step> {
        let compiler = &mut self.compiler;
        let mut object =
            |expr, address: Address| compiler.formula(expr, &address, Some(Type::Object));
        Some(match step {
            CueStep::Set(target, value) => Step::Assign(compiler.set(target, value, address)?),
            CueStep::Add(target, amount) => Step::Assign(compiler.add(target, amount, address)?),
            CueStep::Push(target, value) => Step::Assign(compiler.push(target, value, address)?),
            CueStep::Pull(target, value) => Step::Assign(compiler.pull(target, value, address)?),
            CueStep::Send(send) => Step::Send {
                to: object(&send.to, address.field("to")),
                from: send.from.as_ref().map(|from| object(from, address.field("from"))),
                event: compiler.text(&send.event),
                fields: compiler.fields(&send.event, &send.with, address),
            },
            CueStep::Broadcast(broadcast) => Step::Broadcast {
                from: object(&broadcast.from, address.field("from")),
                event: compiler.text(&broadcast.event),
                fields: compiler.fields(&broadcast.event, &broadcast.with, address),
                radius: compiler.formula(
                    &broadcast.radius,
                    &address.field("radius"),
                    Some(Type::Number),
                ),
            },
            CueStep::Move(who, to) => Step::Move(object(who, address.index(0)), *to),
            CueStep::Steer(who, way) => Step::Steer(object(who, address.index(0)), *way),
            CueStep::Remove(who) => Step::Remove(object(who, address.clone())),
            CueStep::Stock(owner, item, count) => Step::Stock {
                owner: object(owner, address.index(0)),
                item: compiler.text(item),
                count: compiler.formula(count, &address.index(2), Some(Type::Number)),
            },
            CueStep::AppendJob(job) => self.new_job(job, false, address)?,
            CueStep::InsertJob(job) => self.new_job(job, true, address)?,
            CueStep::DeleteJobs(delete) => Step::DeleteJobs {
                alias: delete.alias.as_deref().map(|alias| compiler.text(alias)),
                of: self.agent(delete.of.as_ref(), "of", address)?,
            },
            CueStep::AddWall(wall) => {
                self.findings.extend(check_wall(wall, address));
                Step::AddWall(wall.clone())
            }
            CueStep::RemoveWalls(area) => Step::RemoveWalls(area.clone()),
        })
    }

    fn new_job(&mut self, job: &NewJob, at_front: bool, address: &Address) -> Option<Step> {
        self.compiler.doubt_job(&job.alias, &address.field("alias"));
        let arguments = job.with.iter().map(|(name, expr)| {
            (
                self.compiler.text(name),
                self.compiler.formula(expr, &address.field("with").key(name), None),
            )
        });
        let arguments = arguments.collect();
        let duration = job.duration.as_ref();
        let duration = duration.map(|expr| {
            self.compiler.formula(expr, &address.field("duration"), Some(Type::Number))
        });
        let to = self.agent(job.to.as_ref(), "to", address)?;
        Some(Step::NewJob {
            alias: self.compiler.text(&job.alias),
            arguments,
            duration,
            to,
            at_front,
        })
    }

    /// The timeline has no `self` to fall back on.
    fn agent(
        &mut self,
        expr: Option<&Expr>,
        field: &'static str,
        address: &Address,
    ) -> Option<Formula> {
        if expr.is_none() {
            self.findings
                .push(Finding::error(address, format!("in a timeline, this needs `{field}`")));
        }
        Some(self.compiler.formula(expr?, &address.field(field), Some(Type::Object)))
    }
}
