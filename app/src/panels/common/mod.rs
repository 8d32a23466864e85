//! Pieces that several panels show.

mod actors;
mod breakpoint_fields;
mod browse;
mod dragged_file;
mod live_values;
mod matches;
pub(crate) mod messages;
pub(crate) mod picks;
mod reasons;
mod usage_row;
pub(crate) mod varied;

pub(crate) use actors::{icon_names, look_of};
pub(crate) use breakpoint_fields::{scope_field, selected_trigger};
pub(crate) use browse::{Browse, Wanted};
pub(crate) use dragged_file::DraggedFile;
pub(crate) use live_values::{live_expression, live_value};
pub(crate) use matches::{answer_to, go_to, moment, past_hits};
pub(crate) use messages::{look_of_severity, note, plain, reveal};
pub(crate) use reasons::{
    ending_color, sentence, sentence_job, unfolded, unfolding, unfolding_with,
};
pub(crate) use usage_row::row_for;
