//! Files that are not UTF-8: converting them when asked, and leaving them alone until then.

use greenroom_engine::project::{Encoding, File, Project};

use super::Document;
use crate::document::files::{Model, Refusal};

impl Document {
    pub(crate) fn unconverted(&self) -> impl Iterator<Item = &File> {
        self.project.files().map(|file| &**file).filter(|file| file.has_bad_bytes())
    }
}

/// The file's text if it was saved in that encoding, or why it was not.
pub(crate) fn converted(file: &File, encoding: Encoding) -> Result<String, String> {
    let text = encoding.convert(bytes_of(file)).map_err(|error| error.to_string())?;
    match Model::read(&File::new(file.path(), file.kind(), &text))
        .err()
        .into_iter()
        .flatten()
        .next()
    {
        Some(problem) => {
            Err(format!("line {} would have an error: {}", problem.line, problem.message))
        }
        None => Ok(text),
    }
}

pub(crate) fn convert(
    project: &mut Project,
    paths: &[String],
    encoding: Encoding,
) -> Result<(), Refusal> {
    for path in paths {
        let Some(file) = project.file(path) else { continue };
        let text =
            converted(file, encoding).map_err(|cause| Refusal(format!("{path}: {cause}.")))?;
        project.insert(path, &text);
    }
    Ok(())
}

/// What a save writes.
pub(super) fn bytes_of(file: &File) -> &[u8] {
    file.unconverted_bytes().unwrap_or(file.text().as_bytes())
}
