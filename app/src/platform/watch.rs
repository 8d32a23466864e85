//! Notices that something in a project's folder has changed.
//!
//! The system reports changes within a folder, wherever that goes, and not those of a link's target.
//! So the manifest and the links are also looked at by their paths, now and then.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use greenroom_engine::project::MANIFEST;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::WalkDir;

use super::files::is_hidden;

const POLL_EVERY: Duration = Duration::from_millis(400);
/// A link may lead to a large tree. Looking at it takes one part in so many of a core, at most.
const REST_PER_WORK: u32 = 50;

/// Watches a folder as it is now, until dropped. After a change, it takes a new one to follow a
/// folder that has been replaced, or a new link.
pub(crate) struct Watch {
    has_changed: Arc<AtomicBool>,
    watcher: notify::Result<RecommendedWatcher>,
    _ends_polling: mpsc::Sender<()>,
}

impl Watch {
    /// `wake` is called on another thread after each change.
    pub(crate) fn new(folder: &Path, wake: impl Fn() + Clone + Send + 'static) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_changed);
        let report = move || {
            flag.store(true, Ordering::Relaxed);
            wake();
        };
        let watcher = listen(folder, report.clone());
        Self { has_changed, watcher, _ends_polling: poll(folder, report) }
    }

    /// Why the system will report nothing, if it has refused.
    pub(crate) fn refusal(&self) -> Option<&notify::Error> {
        self.watcher.as_ref().err()
    }

    /// Whether anything has changed since the last call.
    pub(crate) fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

fn listen(folder: &Path, report: impl Fn() + Send + 'static) -> notify::Result<RecommendedWatcher> {
    let root = folder.to_owned();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // After an error, changes may have been missed.
        if event.ok().is_none_or(|event| matters(&event, &root)) {
            report();
        }
    })?;
    watcher.watch(folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}

/// Plain reads are reported too, as is all that goes on in `.git`.
fn matters(event: &Event, root: &Path) -> bool {
    let is_in_hiding = |path: &Path| path.strip_prefix(root).into_iter().flatten().any(is_hidden);
    event.need_rescan()
        || !event.kind.is_access() && event.paths.iter().any(|path| !is_in_hiding(path))
}

/// Goes on until what it returns is dropped.
fn poll(folder: &Path, report: impl Fn() + Send + 'static) -> mpsc::Sender<()> {
    let links = visible(WalkDir::new(folder).min_depth(1)).filter(|entry| entry.path_is_symlink());
    let paths: Vec<_> = links.map(|link| link.into_path()).chain([folder.join(MANIFEST)]).collect();
    let (mut known, mut rest) = (stamps(&paths), POLL_EVERY);
    let (sender, receiver) = mpsc::channel();
    // If no thread can be had, the system's own reports are still there.
    let _ = std::thread::Builder::new().spawn(move || {
        while receiver.recv_timeout(rest) == Err(mpsc::RecvTimeoutError::Timeout) {
            let (began, now) = (Instant::now(), stamps(&paths));
            rest = POLL_EVERY.max(began.elapsed() * REST_PER_WORK);
            if now != known {
                known = now;
                report();
            }
        }
    });
    sender
}

/// The time of creation tells a file from a copy that has kept its other times.
fn stamps(paths: &[PathBuf]) -> Vec<(PathBuf, u64, [Option<SystemTime>; 2])> {
    let entries = paths.iter().flat_map(|path| visible(WalkDir::new(path).follow_links(true)));
    let stamp = |entry: walkdir::DirEntry| {
        let file = entry.path().metadata().ok().filter(|it| it.is_file())?;
        Some((entry.into_path(), file.len(), [file.modified().ok(), file.created().ok()]))
    };
    entries.filter_map(stamp).collect()
}

fn visible(walk: WalkDir) -> impl Iterator<Item = walkdir::DirEntry> {
    walk.sort_by_file_name().into_iter().filter_entry(|it| !is_hidden(it.file_name())).flatten()
}
