//! A behavior that a game provides.

use super::call::{Ask, Call};
use crate::base::ObjectId;
use crate::program::NodeId;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Ending, Status};

/// A behavior written in code. One value serves every agent; what an activation must remember
/// goes in [`Call::memory`].
///
/// ```
/// use greenroom_engine::project::{CodeSpec, Input, QuerySpec};
/// use greenroom_engine::{Call, CodeBehavior, Host, Place, Project, Registry};
/// use greenroom_engine::{Settings, Status, Type, World};
///
/// struct Game {
///     is_night: bool,
/// }
///
/// impl Host for Game {
///     type Command = &'static str;
///     fn distance(&self, _: Place, _: Place) -> Option<f64> {
///         None
///     }
/// }
///
/// struct Howl;
///
/// impl CodeBehavior<Game> for Howl {
///     fn update(&self, call: &mut Call<'_, '_, Game>) -> Status {
///         let done = call.memory()[0].number().unwrap_or(0.0) + 1.0;
///         call.memory()[0] = done.into();
///         call.command("awoo");
///         if Some(done) < call.input(0).number() { Status::Running } else { Status::Success }
///     }
/// }
///
/// let mut registry = Registry::<Game>::new();
/// let times = Input::optional("times", Type::Number, "2", "");
/// registry.behavior(CodeSpec::new("howl", "Howls at the moon.", [times]), Howl);
/// registry.query(QuerySpec::new("night", "", [], Type::Bool), |ask| ask.host().is_night.into());
/// let wolf = registry.require_actor("wolf");
///
/// let tree = r#"Behavior(when: ["night()"], cooldown: 60, run: Code(name: "howl"))"#;
/// let project = Project::from_iter([
///     ("greenroom.ron", "Project(format: 1)"),
///     ("wolf.actor", r#"Actor(run: Use(alias: "call"))"#),
///     ("call.behavior", tree),
/// ]);
/// let mut world = World::load(&project, &registry, Settings::new(60))?;
/// world.spawn(wolf);
/// let nights = [false, true, true, true];
/// let howls = nights.map(|is_night| world.tick(&Game { is_night }).commands().count());
/// assert_eq!(howls, [0, 1, 1, 0]);
/// # Ok::<(), greenroom_engine::LoadError>(())
/// ```
pub trait CodeBehavior<H: AnyHost>: Send + Sync + 'static {
    /// Whether it could start. This may be asked any number of times, and must change nothing.
    fn can_start(&self, ask: &Ask<'_, H>) -> bool {
        let _ = ask;
        true
    }

    /// Called once, before the first update.
    fn start(&self, call: &mut Call<'_, '_, H>) {
        let _ = call;
    }

    /// Called in each think while it is active, the first too.
    fn update(&self, call: &mut Call<'_, '_, H>) -> Status;

    /// Called once for each start.
    fn end(&self, call: &mut Call<'_, '_, H>, ending: Ending) {
        let _ = (call, ending);
    }

    /// Called by [`World::save`](crate::World::save) for each activation. It gives whatever that
    /// keeps outside [`Call::memory`].
    fn save(&self, host: &H::Lent<'_>, agent: ObjectId, node: NodeId) -> Vec<u8> {
        let _ = (host, agent, node);
        Vec::new()
    }

    /// Called by [`World::restore`](crate::World::restore) for each activation, instead of `start`.
    /// `node` is what [`Call::node`] will be.
    fn restore(&self, host: &H::Lent<'_>, agent: ObjectId, node: NodeId, saved: &[u8]) {
        let _ = (host, agent, node, saved);
    }
}
