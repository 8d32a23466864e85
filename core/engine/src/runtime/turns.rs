//! Gives the agents of one batch their turns, and fetches each one's memory before it thinks.

use std::cell::RefCell;

use super::mind::{Frame, Mind};
use super::think::Surroundings;
use super::worker::Worker;
use super::{Object, Profiler};
use crate::Host;
use crate::prefetch::{prefetch, prefetch_past, prefetch_thin};
use crate::program::Lull;

/// So many agents are fetched together, which leaves the memory time to arrive.
const GROUP: usize = 16;

/// A think that is still to be done.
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
        let objects = &self.shared.objects[first..][..minds.len()];
        let (mut due, mut turns, mut next) = ([0; GROUP], [Turn::default(); 2 * GROUP], 0);
        let mut count = 0;
        while next < minds.len() && !self.senses.host.is_tick_cancelled() {
            for &index in self.next_due(minds, objects, &mut next, &mut due) {
                let (me, mind) = (&objects[index], &mut minds[index]);
                let actor = me.actor_in(self.program);
                if mind.think_every == 1 {
                    prefetch_past(me);
                    prefetch_past(&self.shared.words_of(me)[..actor.layout.words]);
                }
                let may_rest = actor.has_lulls && profiler.is_none();
                let lull = may_rest.then(|| self.lull_of(me, mind)).flatten();
                if !lull.is_some_and(|lull| self.tally(lull, me, mind, &mut worker.own_writes)) {
                    self.prefetch_agent(me, mind);
                    turns[count] = Turn { index, lull };
                    count += 1;
                }
            }
            if count >= GROUP || next == minds.len() {
                self.take_turns(
                    &turns[..std::mem::take(&mut count)],
                    first,
                    minds,
                    worker,
                    profiler.as_ref(),
                );
            }
        }
        worker.profiler = profiler.map(RefCell::into_inner);
    }

    /// The next group of those who think in this tick, from the index `next` on.
    #[inline]
    fn next_due<'b>(
        &self,
        minds: &[Mind],
        objects: &[Object],
        next: &mut usize,
        buffer: &'b mut [usize; GROUP],
    ) -> &'b [usize] {
        let (start, mut count) = (*next, 0);
        while let Some(mind) = minds.get(*next).filter(|_| count < GROUP) {
            prefetch_past(mind);
            // Without a branch, which the processor would often guess wrong.
            buffer[count] = *next;
            count += usize::from(mind.thinks_in(self.shared.tick));
            *next += 1;
        }
        let has_gaps = *next - start > count;
        if has_gaps {
            buffer[..count].iter().for_each(|index| prefetch(&objects[*index]));
        }
        &buffer[..count]
    }

    #[inline(never)]
    fn prefetch_agent(&self, me: &Object, mind: &Mind) {
        let actor = me.actor_in(self.program);
        prefetch(&self.shared.words_of(me)[..actor.layout.words]);
        prefetch(&*mind.frames);
        prefetch(me.belongings());
        prefetch_thin(&mind.locals, actor.room.local as usize);
        prefetch_thin(&mind.timers, 1);
        prefetch_thin(&me.inbox, 1);
        self.senses.host.prepare_for(me.id);
    }

    #[inline(never)]
    fn take_turns(
        &self,
        turns: &[Turn<'_>],
        first: usize,
        minds: &mut [Mind],
        worker: &mut Worker<H::Command>,
        profiler: Option<&RefCell<Profiler>>,
    ) {
        let objects = &self.shared.objects[first..];
        for (place, &Turn { index, lull }) in turns.iter().enumerate() {
            if self.senses.host.is_tick_cancelled() {
                return;
            }
            if let Some(next) = turns.get(place + 1) {
                objects[next.index].belongings().prefetch_contents();
            }
            let mind = &mut minds[index];
            let has_changed =
                self.as_agent(first + index, mind, worker, profiler, |think, root| {
                    think.report_events(root);
                    match lull {
                        Some(lull) => think.think_in(lull),
                        None => think.run_alone(root, &think.eval.outermost(0)),
                    }
                });
            if has_changed || !objects[index].inbox.is_empty() {
                worker.stir(first + index, mind.frames.iter().filter_map(Frame::occupant));
            }
        }
    }
}
