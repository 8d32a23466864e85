//! Saving, reloading and recovering never lose work.

use std::sync::mpsc;
use std::time::Duration;

use super::*;
use crate::document::files::Model;
use crate::document::recovery::Drafts;
use crate::platform::Watch;

const A: &str = "a.behavior";
const BY_HAND: &str = "// Why we wait.\nBehavior(\n  run:   Wait(1), // not longer\n)\n";

fn two_files() -> (Document, TempDir) {
    on_disk(document(&[(A, BY_HAND), ("b.behavior", "Behavior( )")]))
}

fn wait(document: &mut Document, seconds: &str) {
    document
        .change(A, TreeEdit::Set { item: ItemId(1), node: Node::Wait(seconds.into()) })
        .unwrap();
}

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

#[test]
fn a_save_changes_one_value_of_one_file() {
    let (mut document, folder) = two_files();
    let mut expected = bytes_in(folder.path());
    let untouched = || fs::metadata(folder.path().join("b.behavior")).unwrap().modified().unwrap();
    let modified = untouched();
    wait(&mut document, "2");
    document.save().unwrap();
    expected.insert(A.to_owned(), BY_HAND.replace('1', "2").into());
    assert_eq!((bytes_in(folder.path()), untouched()), (expected, modified));
}

#[test]
fn comments_survive_a_change_of_shape() {
    let (mut document, _folder) = two_files();
    document.change(A, TreeEdit::Wrap(ItemId(1))).unwrap();
    let text = document.compact(A);
    assert!(text.contains("// Why we wait.") && text.contains("// not longer"), "{text}");
}

#[test]
fn a_read_only_file_keeps_its_text_and_the_edit_stays() {
    let (mut document, folder) = two_files();
    let mut permissions = fs::metadata(folder.path().join(A)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join(A), permissions).unwrap();
    wait(&mut document, "2");
    document.apply(Edit::Delete { path: "b.behavior".into() }, None).unwrap();
    let refusal = document.save().unwrap_err();
    assert!(refusal.0.contains("a.behavior was not saved: it is read-only"), "{refusal}");
    assert_eq!(read(&folder, A), BY_HAND);
    assert_eq!(Vec::from_iter(document.unsaved()), [A, "b.behavior"]);
}

#[test]
fn a_project_with_errors_saves_and_an_unreadable_file_is_left_alone() {
    let (mut document, folder) =
        on_disk(document(&[(A, BY_HAND), ("b.behavior", "Behavior(run: ")]));
    wait(&mut document, "no such thing");
    assert!(
        document.apply(Edit::replace("b.behavior", Model::Behavior(Box::default())), None).is_err()
    );
    document.save().unwrap();
    assert!(read(&folder, A).contains("no such thing"));
    assert_eq!(read(&folder, "b.behavior"), "Behavior(run: ");
}

#[test]
fn files_changed_added_and_removed_outside_are_reloaded() {
    let (mut document, folder) = two_files();
    fs::write(folder.path().join(A), "Behavior(run: Wait(7))").unwrap();
    fs::rename(folder.path().join("b.behavior"), folder.path().join("c.behavior")).unwrap();
    assert_eq!(document.reload().unwrap(), 3);
    assert_eq!(document.compact(A), "Behavior(run: Wait(7))");
    assert!(
        document.project().file("b.behavior").is_none() && document.graph("c.behavior").is_some()
    );
    assert!(document.unsaved().is_empty());
}

#[test]
fn a_clash_with_unsaved_edits_waits_for_the_designer() {
    let (mut document, folder) = two_files();
    wait(&mut document, "2");
    fs::write(folder.path().join(A), "Behavior(run: Wait(7))").unwrap();
    assert!(document.save().is_err(), "even before the watcher has reported");
    assert_eq!(Vec::from_iter(document.conflicts()), [A]);
    document.take_theirs(A);
    assert!(document.compact(A).contains("Wait(7)"));
    document.undo();
    document.save().unwrap();
    assert!(read(&folder, A).contains("Wait(2)"));
}

#[test]
fn keeping_mine_sets_unreadable_text_aside() {
    let (mut document, folder) = two_files();
    wait(&mut document, "2");
    fs::write(folder.path().join(A), "<<<<<<< theirs").unwrap();
    document.reload().unwrap();
    document.keep_mine(A);
    document.save().unwrap();
    assert_eq!(read(&folder, "a.behavior.unreadable"), "<<<<<<< theirs");
    assert!(read(&folder, A).contains("Wait(2)"));
}

#[test]
fn save_as_leaves_a_folder_that_is_in_use_alone() {
    let (_, folder) = two_files();
    assert!(document(&[(A, "Behavior()")]).save_as(folder.path()).is_err());
    assert_eq!(read(&folder, A), BY_HAND);
}

#[test]
fn a_draft_brings_back_edits_and_deletions_and_goes_once_they_are_saved() {
    let ((mut document, folder), data) = (two_files(), TempDir::new().unwrap());
    let mut drafts = Drafts::new(data.path().to_owned());
    wait(&mut document, "2");
    document.apply(Edit::Delete { path: "b.behavior".into() }, None).unwrap();
    drafts.keep(&document).unwrap();

    let mut reopened = Document::open(folder.path()).unwrap();
    drop(drafts);
    let mut drafts = Drafts::new(data.path().to_owned());
    reopened.restore(&drafts.claim(reopened.home()).unwrap());
    assert_eq!(
        (reopened.compact(A), reopened.unsaved()),
        (document.compact(A), document.unsaved())
    );
    reopened.save().unwrap();
    drafts.keep(&reopened).unwrap();
    drop(drafts);
    assert_eq!(Drafts::new(data.path().to_owned()).interrupted(), []);
}

#[test]
fn the_watcher_reports_a_write() {
    let ((_, folder), (wake, woken)) = (two_files(), mpsc::channel());
    let watch = Watch::new(folder.path(), move || _ = wake.send(()));
    fs::write(folder.path().join(A), "Behavior()").unwrap();
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(watch.take_change());
}

#[test]
fn a_draft_does_not_silently_replace_a_newer_file() {
    let ((mut document, folder), data) = (two_files(), TempDir::new().unwrap());
    let mut drafts = Drafts::new(data.path().to_owned());
    wait(&mut document, "2");
    drafts.keep(&document).unwrap();
    fs::write(folder.path().join(A), "Behavior(run: Wait(7))").unwrap();
    let mut reopened = Document::open(folder.path()).unwrap();
    drop(drafts);
    let mut drafts = Drafts::new(data.path().to_owned());
    reopened.restore(&drafts.claim(reopened.home()).unwrap());
    assert_eq!(Vec::from_iter(reopened.conflicts()), [A]);
}

#[test]
fn two_windows_on_one_project_leave_each_others_drafts_alone() {
    let data = TempDir::new().unwrap();
    let [mut first, mut second, mut third] = [(); 3].map(|()| Drafts::new(data.path().to_owned()));
    let (mut mine, mut theirs) = (document(&[(A, BY_HAND)]), document(&[(A, BY_HAND)]));
    wait(&mut mine, "2");
    first.keep(&mine).unwrap();
    assert_eq!(second.claim(theirs.home()), None);
    wait(&mut theirs, "3");
    second.keep(&theirs).unwrap();
    second.discard();

    drop(first);
    let mut reopened = document(&[(A, BY_HAND)]);
    reopened.restore(&third.claim(reopened.home()).unwrap());
    assert!(reopened.compact(A).contains("Wait(2)"));
}

/// The link stands in for a disk that ignores case.
#[cfg(unix)]
#[test]
fn a_change_of_case_alone_does_not_delete_the_file() {
    let (mut document, folder) = on_disk(document(&[("trees/a.behavior", BY_HAND)]));
    std::os::unix::fs::symlink("trees", folder.path().join("Trees")).unwrap();
    let (path, to) = ("trees/a.behavior".to_owned(), "Trees".to_owned());
    document.apply(Edit::MoveToFolder { path, folder: to }, None).unwrap();
    document.save().unwrap();
    assert_eq!(read(&folder, "Trees/a.behavior"), BY_HAND);
    assert!(document.unsaved().is_empty());
}

#[test]
fn a_file_too_large_to_load_is_never_replaced_by_an_empty_one() {
    let ((_, folder), elsewhere) = (two_files(), TempDir::new().unwrap());
    let size = greenroom_engine::limits::FILE_BYTES + 1;
    fs::File::create(folder.path().join(A)).unwrap().set_len(size).unwrap();
    let mut document = Document::open(folder.path()).unwrap();
    for edit in [
        Edit::MoveToFolder { path: A.into(), folder: "trees".into() },
        Edit::Duplicate { path: A.into() },
        Edit::Delete { path: A.into() },
        Edit::Rename {
            symbol: crate::document::names::Symbol::of_file(A).unwrap(),
            to: "z".into(),
        },
    ] {
        assert!(document.apply(edit, None).unwrap_err().0.contains("cannot be read"));
    }
    document.save_as(elsewhere.path()).unwrap();
    assert_eq!(fs::metadata(elsewhere.path().join(A)).unwrap().len(), size);

    drop(elsewhere);
    assert_eq!(document.save_as(&folder.path().join("rescued")).unwrap(), [A]);
}

#[test]
fn a_save_as_that_fails_midway_leaves_the_folder_empty() {
    let too_long = format!("z/{}.behavior", "n".repeat(300));
    let mut document = document(&[("trees/a.behavior", BY_HAND), (&too_long, BY_HAND)]);
    let folder = TempDir::new().unwrap();
    assert!(document.save_as(folder.path()).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_file_with_a_bad_byte_in_a_comment_is_never_rewritten_unasked() {
    const BYTES: &[u8] = b"// 20\xb0 uphill\nBehavior(run: Wait(1))";
    let ((_, folder), elsewhere) = (two_files(), TempDir::new().unwrap());
    fs::write(folder.path().join(A), BYTES).unwrap();
    let mut document = Document::open(folder.path()).unwrap();
    for edit in [
        Edit::tree(A, TreeEdit::Wrap(ItemId(1))),
        Edit::MoveToFolder { path: A.into(), folder: "trees".into() },
        Edit::Duplicate { path: A.into() },
    ] {
        assert!(document.apply(edit, None).unwrap_err().0.contains("Convert to UTF-8"));
    }
    document.save_as(elsewhere.path()).unwrap();
    assert_eq!(bytes_in(elsewhere.path())[A], BYTES);

    let encoding = "windows-1252".parse().unwrap();
    document.apply(Edit::Convert { paths: vec![A.into()], encoding }, None).unwrap();
    document.save().unwrap();
    assert!(read(&elsewhere, A).starts_with("// 20° uphill"));
    document.undo();
    document.save().unwrap();
    assert_eq!(bytes_in(elsewhere.path())[A], BYTES);
}

#[test]
fn no_file_is_moved_into_an_export() {
    let (mut document, folder) = two_files();
    document.build().export(&folder.path().join("out")).unwrap();
    let moving = Edit::MoveToFolder { path: A.into(), folder: "out/trees".into() };
    assert!(document.apply(moving, None).unwrap_err().0.contains("out holds an export"));
}
