//! Finding a project on disk, and writing a file safely.

use std::ffi::OsStr;
use std::path::Path;
use std::{fs, io};

use greenroom_engine::project::{MANIFEST, staged};

/// People name a project by its folder, or by the manifest in it.
pub fn project_folder(path: &Path) -> &Path {
    let folder = path.parent().filter(|_| path.is_file() && path.ends_with(MANIFEST));
    Some(folder.unwrap_or(path)).filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Replaces a file in one step, so that a failure or a crash leaves the old text whole.
pub fn write_atomically(target: &Path, text: impl AsRef<[u8]>) -> io::Result<()> {
    // Through a link to the file that it points at.
    let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
    let permissions = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
    // Renaming over a read-only file would succeed, and defeat a version control lock.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let staged = staged(&target, text.as_ref())?;
    if let Some(permissions) = permissions {
        fs::set_permissions(&staged, permissions)?;
    }
    staged.persist(&target).map_err(|error| error.error)
}
