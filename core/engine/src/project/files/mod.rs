//! Files with their text, and a project as a set of them.

mod encoding;
mod file;
mod findings;
mod lineage;
mod portable;
mod set;
mod stored;

pub use encoding::{ConvertError, Encoding};
pub use file::{Content, File, Kind, MANIFEST, name_of};
pub use findings::Findings;
pub use lineage::Lineage;
pub use portable::{clash_key, why_not_portable};
pub use set::Project;

pub(crate) use file::within_limit;
