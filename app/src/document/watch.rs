//! Notices that something in a project's folder has changed.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// Watches a folder until dropped.
pub(crate) struct Watch {
    stirred: Arc<AtomicBool>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// `wake` is called on another thread after each change.
    pub(crate) fn new(folder: &Path, wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let stirred = Arc::new(AtomicBool::new(false));
        let (flag, root) = (Arc::clone(&stirred), folder.to_owned());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // After an error, changes may have been missed.
            if event.ok().is_none_or(|event| matters(&event, &root)) {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        })?;
        watcher.watch(folder, RecursiveMode::Recursive)?;
        Ok(Self { stirred, _watcher: watcher })
    }

    /// Whether anything has changed since the last call.
    pub(crate) fn take_change(&self) -> bool {
        self.stirred.swap(false, Ordering::Relaxed)
    }
}

/// Plain reads are reported too, as is all that goes on in `.git`.
fn matters(event: &Event, root: &Path) -> bool {
    let is_hidden = |path: &Path| {
        let mut parts = path.strip_prefix(root).into_iter().flatten();
        parts.any(|part| part.as_encoded_bytes().starts_with(b"."))
    };
    event.need_rescan()
        || !event.kind.is_access() && event.paths.iter().any(|path| !is_hidden(path))
}
