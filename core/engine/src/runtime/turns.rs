//! Gives the agents of one batch their turns, and fetches each one's memory before it thinks.

use std::cell::RefCell;

use super::Profiler;
use super::mind::{Frame, Mind};
use super::think::Surroundings;
use super::worker::Worker;
use crate::Host;
use crate::prefetch::{prefetch, prefetch_past, prefetch_thin};
use crate::program::Lull;

/// So many agents are fetched together, which leaves the memory time to arrive.
const GROUP: usize = 16;

#[derive(Clone, Copy, Default)]
struct Turn<'a> {
    /// Into the batch.
    index: usize,
    lull: Option<&'a Lull>,
}

impl<'a, H: Host> Surroundings<'a, H> {
    /// Lets those agents think whose turn it is. `minds` begins at the position `first`.
    pub(super) fn think(&self, first: usize, minds: &mut [Mind], worker: &mut Worker<H::Command>) {
        let profiler = worker.profiler.take().map(RefCell::new);
        let objects = &self.shared.objects[first..];
        let (mut turns, mut next) = ([Turn::default(); GROUP], 0);
        while next < minds.len() {
            let mut count = 0;
            for mind in &minds[next..] {
                prefetch_past(mind);
                turns[count].index = next;
                count += usize::from(mind.thinks_in(self.shared.tick));
                next += 1;
                if count == GROUP {
                    break;
                }
            }
            if next - turns[0].index > GROUP {
                turns[..count].iter().for_each(|turn| prefetch(&objects[turn.index]));
            }
            for Turn { index, lull } in &mut turns[..count] {
                let (me, mind) = (&objects[*index], &minds[*index]);
                let actor = me.actor_in(self.program);
                let words = self.shared.words_of(me);
                if mind.think_every == 1 {
                    prefetch_past(me);
                    prefetch_past(&words[..actor.layout.words]);
                }
                *lull = if actor.has_lulls && profiler.is_none() {
                    self.lull_of(me, mind)
                } else {
                    None
                };
                if lull.is_none() {
                    prefetch(&words[..actor.layout.words]);
                    prefetch(&*mind.frames);
                    prefetch(me.belongings());
                    prefetch_thin(&mind.locals, actor.room.local as usize);
                    prefetch_thin(&mind.timers, 1);
                    prefetch_thin(&me.inbox, 1);
                    self.senses.host.prepare_for(me.id);
                }
            }
            for (place, turn) in turns[..count].iter().enumerate() {
                if let Some(Turn { index, lull: None }) = turns[..count].get(place + 1) {
                    objects[*index].belongings().prefetch_contents();
                }
                let mind = &mut minds[turn.index];
                self.take_turn(first + turn.index, mind, turn.lull, worker, profiler.as_ref());
            }
        }
        worker.profiler = profiler.map(RefCell::into_inner);
    }

    #[inline(always)]
    fn take_turn(
        &self,
        position: usize,
        mind: &mut Mind,
        lull: Option<&Lull>,
        worker: &mut Worker<H::Command>,
        profiler: Option<&RefCell<Profiler>>,
    ) {
        let has_changed = self.as_agent(position, mind, worker, profiler, |think, root| {
            think.report_events(root);
            match lull {
                Some(lull) => think.think_in(lull),
                None => think.run_alone(root, &think.eval.outermost(0)),
            }
        });
        if has_changed || !self.shared.objects[position].inbox.is_empty() {
            worker.stir(position, mind.frames.iter().filter_map(Frame::occupant));
        }
    }
}
