//! Stands in for animations, sounds and effects, which the sandbox shows as words.

use std::collections::BTreeMap;

use greenroom_engine::project::AssetKind;
use greenroom_engine::{Change, ObjectId, Symbol, World};

use crate::Stage;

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
pub(crate) struct Captions(BTreeMap<ObjectId, Vec<Caption>>);

impl Captions {
    pub(crate) fn follow(&mut self, world: &World<Stage>, now: f64) {
        self.0.retain(|_, captions| {
            captions.retain(|caption| now - caption.since < Caption::SECONDS);
            !captions.is_empty()
        });
        for happening in world.report().happenings() {
            let (Change::Play(kind, asset) | Change::Stop(kind, asset)) = happening.change else {
                continue;
            };
            let captions = self.0.entry(happening.agent).or_default();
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
        self.0.get(&agent).map_or(&[], Vec::as_slice)
    }
}
