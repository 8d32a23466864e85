//! What an agent holds besides its variables, in words.

use serde::{Deserialize, Serialize};

use crate::base::{ObjectId, Value, rounded};
use crate::program::Kind;
use crate::runtime::{AnyHost, Note};
use crate::world::World;

/// Rows of a name and a value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AgentData {
    /// The locals and items of its active nodes, from the root down.
    pub locals: Vec<(String, String)>,
    /// Where each `Resume` goes on, and how much of each `limit` is used.
    pub remembered: Vec<(String, String)>,
    /// Those that wait to be taken, oldest first, with their fields.
    pub messages: Vec<(String, String)>,
    /// The places that it holds, and how many are held in all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<(String, String)>,
    /// The children and candidates that rest after a failure, and for how long.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rests: Vec<(String, String)>,
}

impl<H: AnyHost> World<H> {
    /// What an agent holds besides its variables.
    pub fn agent_data(&self, host: &H::Lent<'_>, agent: ObjectId) -> AgentData {
        AgentData {
            locals: self.locals(host, agent),
            remembered: self.remembered(host, agent),
            messages: self.messages(host, agent),
            claims: self.claims(host, agent),
            rests: self.rests(host, agent),
        }
    }

    fn claims(&self, host: &H::Lent<'_>, agent: ObjectId) -> Vec<(String, String)> {
        let claims = &self.world_state.claims;
        let rows = self.active_nodes(agent).iter().filter_map(|node| {
            let (resource, (_, places)) =
                (claims.held_by((agent, *node))?, self.arguments(agent, *node).pop()?);
            let of = resource.of.map(|of| format!(" of {}", self.describe_lent(host, of.into())));
            let name = format!("{}{}", self.text(resource.name)?, of.unwrap_or_default());
            Some((
                name,
                format!("{} of {} held", claims.count(resource), self.describe_lent(host, places)),
            ))
        });
        rows.collect()
    }

    fn rests(&self, host: &H::Lent<'_>, agent: ObjectId) -> Vec<(String, String)> {
        const MOST_SHOWN: usize = 50;
        let memories = self.agent_state(agent).into_iter().flat_map(|it| &it.memories);
        let rests = memories.filter(|it| matches!(it.note, Note::Rest | Note::ItemRest(_)));
        let rows = rests.take(MOST_SHOWN).map(|rest| {
            let is_choice = matches!(self.program.node_at(rest.node).kind, Kind::Choice(_));
            let named = if is_choice { self.program.node(rest.node).namesake() } else { rest.node };
            let item = rest.note.list().map(|list| {
                format!(
                    "({})",
                    self.describe_lent(host, self.list_items(list.into()).next().into())
                )
            });
            let left = match rest.until {
                i64::MAX => "barred".to_owned(),
                until => format!("{} s", rounded(-self.world_state.clock.seconds_since(until))),
            };
            (format!("{}{}", self.program.node(named).label(), item.unwrap_or_default()), left)
        });
        rows.collect()
    }

    fn locals(&self, host: &H::Lent<'_>, agent: ObjectId) -> Vec<(String, String)> {
        let of_node = |id: &crate::program::NodeId| {
            let (node, names) = (self.program.node_at(*id), self.shown(agent, *id)?.local_names);
            let values = &self.agent_state(agent)?.values
                [node.room.value as usize + node.kind.value_count() - names.len()..];
            Some(
                names
                    .into_iter()
                    .zip(values)
                    .map(|(name, value)| (name.to_owned(), self.describe_lent(host, *value))),
            )
        };
        self.active_nodes(agent).iter().filter_map(of_node).flatten().collect()
    }

    /// What the agent remembers of its tree, in words: where each `Resume` goes on, and how much of
    /// each `limit` is used.
    fn remembered(&self, host: &H::Lent<'_>, agent: ObjectId) -> Vec<(String, String)> {
        let label = |node| self.program.node(node).label().to_owned();
        let memories = self.agent_state(agent).into_iter().flat_map(|it| &it.memories);
        let rows = memories.filter_map(|memory| {
            match (memory.note, &self.program.node_at(memory.node).kind) {
                (Note::Place(place), _) if !self.active_nodes(agent).contains(&memory.node) => {
                    let path = self.program.node(memory.node).path();
                    let owner =
                        path.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or("Resume");
                    let item = self.agent_state(agent)?.item(memory.node).map(|(_, list)| {
                        self.describe_lent(host, self.list_items(list.into()).next().into())
                    });
                    Some((owner.to_owned(), format!("goes on at {}", item.unwrap_or(label(place)))))
                }
                (Note::Starts(count), Kind::Behavior(behavior)) => Some((
                    label(memory.node),
                    format!("{count} of {} starts", behavior.rules.limit?),
                )),
                _ => None,
            }
        });
        rows.collect()
    }

    fn messages(&self, host: &H::Lent<'_>, agent: ObjectId) -> Vec<(String, String)> {
        const MOST_SHOWN: usize = 50;
        let (lists, text) =
            (&self.world_state.lists.kept, |symbol| self.text(symbol).unwrap_or("?"));
        let waiting = self
            .inbox(agent)
            .filter(|heard| !heard.is_taken() && self.program.taken_events.contains(&heard.event));
        let rows = waiting.take(MOST_SHOWN).map(|heard| {
            let fields =
                lists.get(lists.by_number(heard.fields)).unwrap_or_default().chunks_exact(2);
            let fields = fields.filter_map(|pair| {
                Some(format!("{}: {}", text(pair[0].text()?), self.describe_lent(host, pair[1])))
            });
            let from = format!("from {}", self.describe_lent(host, Value::Object(heard.sender)));
            (text(heard.event).to_owned(), Vec::from_iter(fields.chain([from])).join(", "))
        });
        rows.collect()
    }
}
