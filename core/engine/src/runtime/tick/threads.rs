//! Shares work among the calling thread and any others.

use std::sync::Arc;

#[cfg(feature = "threads")]
use super::pool::Pool;

/// Fewer agents than this are not worth handing to another thread.
const SMALLEST_BATCH: usize = 64;

/// More batches than threads, since some agents take longer than others.
const BATCHES_PER_THREAD: usize = 16;

/// The default is the calling thread alone. Clones share the others.
#[derive(Clone, Default)]
pub(crate) struct Threads(Option<Arc<Pool>>);

impl Threads {
    /// So many in all, or `None` if they cannot be had.
    pub(crate) fn new(count: usize) -> Option<Self> {
        Some(Self(if count > 1 { Some(Arc::new(Pool::new(count - 1)?)) } else { None }))
    }

    pub(crate) fn most_batches(&self) -> usize {
        self.0.as_ref().map_or(1, |pool| (pool.count() + 1) * BATCHES_PER_THREAD)
    }

    /// The size of a batch of so many items, and the threads that they are worth.
    pub(crate) fn batching(&self, items: usize) -> (usize, &Self) {
        let batch = items.div_ceil(self.most_batches()).max(SMALLEST_BATCH);
        (batch, if items > batch { self } else { &Self(None) })
    }

    pub(crate) fn for_each<T: Send>(
        &self,
        batches: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Send + Sync,
    ) {
        match &self.0 {
            Some(pool) => pool.for_each(batches, work),
            None => batches.for_each(work),
        }
    }
}

/// Without the feature, there never is one.
#[cfg(not(feature = "threads"))]
enum Pool {}

#[cfg(not(feature = "threads"))]
impl Pool {
    fn new(_: usize) -> Option<Self> {
        None
    }

    fn count(&self) -> usize {
        match *self {}
    }

    fn for_each<T>(&self, _: impl Iterator<Item = T>, _: impl Fn(T)) {
        match *self {}
    }
}
