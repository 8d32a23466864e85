//! Lets another thread cut a step short.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Whatever can make a step long asks this now and then. The default is never set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Option<Arc<Flags>>);

#[derive(Debug)]
struct Flags {
    asked: Arc<AtomicBool>,
    /// Work has been left out, which clearing `asked` again cannot undo.
    heeded: AtomicBool,
}

impl Cancel {
    pub(crate) fn by(flag: &Arc<AtomicBool>) -> Self {
        Self(Some(Arc::new(Flags { asked: flag.clone(), heeded: AtomicBool::new(false) })))
    }

    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        self.0.as_deref().is_some_and(|Flags { asked, heeded }| {
            if asked.load(Ordering::Relaxed) {
                heeded.store(true, Ordering::Relaxed);
            }
            heeded.load(Ordering::Relaxed)
        })
    }

    /// `None` if it is set, for `?`.
    #[inline]
    pub(crate) fn go_on(&self) -> Option<()> {
        (!self.is_set()).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn once_heeded_it_stays_set() {
        let flag = Arc::new(AtomicBool::new(false));
        let cancel = Cancel::by(&flag);
        let seen = [false, true, false].map(|value| {
            flag.store(value, Ordering::Relaxed);
            cancel.is_set()
        });
        assert_eq!(seen, [false, true, true]);
    }
}
