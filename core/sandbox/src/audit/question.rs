//! Asks why an agent was, or was not, running a behavior at some tick.

use greenroom_engine::{ObjectId, Why, nearest};

use crate::run::{Build, Simulation, StartError};

/// An agent that thinks less often than this is explained without its last think.
const LONGEST_GAP_TICKS: u64 = 1000;

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// The scenario does not run.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The agent or the behavior does not exist.
    #[error("{0}")]
    Unknown(String),
}

fn unknown<'a>(
    message: String,
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> QuestionError {
    let hint =
        nearest(written, known).map_or(String::new(), |name| format!("; did you mean `{name}`?"));
    QuestionError::Unknown(message + &hint)
}

impl Build {
    /// Replays the scenario through `tick`, and explains the behavior with that name or alias.
    pub fn why(
        &self,
        scenario: &str,
        seed: Option<u64>,
        agent: &str,
        tick: u64,
        behavior: &str,
    ) -> Result<Why, QuestionError> {
        let mut simulation = self.start(scenario, seed)?;
        let (mut id, mut answer) = (None, None);
        while simulation.tick() <= tick {
            let is_near = tick - simulation.tick() < LONGEST_GAP_TICKS;
            // One who arrives in this very tick can be watched only by doing the tick again.
            let before = (is_near && id.is_none()).then(|| simulation.clone());
            simulation.step();
            if let Some((found, mut again)) =
                before.and_then(|before| Some((simulation.find(agent)?.id(), before)))
            {
                id = Some(found);
                again.watch(id);
                again.step();
                simulation = again;
            }
            if let Some(id) =
                id.filter(|id| answer.is_none() || simulation.world.has_just_thought(*id))
            {
                answer = Some((simulation.tick() - 1, simulation.why_named(id, behavior)));
            }
        }
        match answer.filter(|_| id.is_some_and(|id| simulation.world.contains(id))) {
            Some((thought, why)) if thought == tick => why,
            Some((thought, why)) => {
                Ok(why?.after(format_args!("at its last think, in tick {thought}: ")))
            }
            None => Err(unknown(
                format!("there is no `{agent}` after tick {tick}"),
                agent,
                simulation.bodies().map(|body| body.name()),
            )),
        }
    }
}

impl Simulation {
    /// Explains every place of the [watched](Self::watch) agent's tree that has this name or alias.
    pub fn why_named(&self, agent: ObjectId, behavior: &str) -> Result<Why, QuestionError> {
        let program = self.world.program();
        let actor = self.world.actor_of(agent).unwrap_or(program.marker());
        let nodes = program.nodes(actor).filter(|node| program.node(*node).goes_by(behavior));
        let removals = program.removals(actor).iter().filter(|removal| removal.goes_by(behavior));
        let mut places: Vec<(String, Why)> =
            nodes.map(|node| (program.node(node).path(), self.world.why(node))).collect();
        places.extend(
            removals.map(|removal| (removal.written_at().0.to_owned(), removal.why().into())),
        );
        match &places[..] {
            [] => {
                let known = program
                    .nodes(actor)
                    .flat_map(|node| [program.node(node).name(), program.node(node).alias()]);
                Err(unknown(
                    format!(
                        "the tree of the actor `{}` has no `{behavior}`",
                        program.actor_name(actor)
                    ),
                    behavior,
                    known.flatten(),
                ))
            }
            [(_, only)] => Ok(only.clone()),
            _ => {
                let text = format!("it stands in {} places", places.len());
                Ok(Why::with_parts(
                    text,
                    places.into_iter().map(|(place, why)| why.after(format_args!("{place}: "))),
                ))
            }
        }
    }
}
