//! Stands in for animations, sounds and effects, which the sandbox shows as words.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use greenroom_engine::project::AssetKind;
use greenroom_engine::{Change, ObjectId, Symbol, World};
use rustc_hash::FxHashMap;

use super::sandbox_host::SandboxHost;

const MOST_PER_AGENT: usize = 3;

/// An asset that was played a moment ago and has not been stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Caption {
    /// Animation, sound or effect.
    pub kind: AssetKind,
    /// Its name, which [`World::text`] spells out.
    pub asset: Symbol,
    /// The time at which it was played, in seconds.
    pub since: f64,
}

impl Caption {
    /// How long a caption lasts.
    pub const SECONDS: f64 = 1.5;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Captions {
    by_agent: FxHashMap<ObjectId, Vec<Caption>>,
    /// When whose captions changed, oldest first, so that only those agents need a look.
    changes: VecDeque<(f64, ObjectId)>,
}

impl Captions {
    pub(crate) fn follow(&mut self, world: &World<SandboxHost>, now: f64) {
        let is_over = |since: f64| now - since >= Caption::SECONDS;
        while let Some((_, agent)) = self.changes.pop_front_if(|(since, _)| is_over(*since)) {
            if let Entry::Occupied(mut captions) = self.by_agent.entry(agent) {
                captions.get_mut().retain(|caption| !is_over(caption.since));
                if captions.get().is_empty() {
                    captions.remove();
                }
            }
        }
        for happening in world.report().happenings() {
            let (Change::Play(kind, asset) | Change::Stop(kind, asset)) = happening.change else {
                continue;
            };
            // Not always at the end: a reload that raises the tick rate sets the time back.
            let place = self.changes.partition_point(|(since, _)| *since <= now);
            self.changes.insert(place, (now, happening.agent));
            let captions = self.by_agent.entry(happening.agent).or_default();
            captions.retain(|caption| (caption.kind, caption.asset) != (kind, asset));
            if matches!(happening.change, Change::Play(..)) {
                // A body plays one animation at a time.
                captions.retain(|caption| kind != AssetKind::Animation || caption.kind != kind);
                captions.push(Caption { kind, asset, since: now });
                captions.drain(..captions.len().saturating_sub(MOST_PER_AGENT));
            }
        }
    }

    pub(crate) fn of(&self, agent: ObjectId) -> &[Caption] {
        self.by_agent.get(&agent).map_or(&[], Vec::as_slice)
    }
}
