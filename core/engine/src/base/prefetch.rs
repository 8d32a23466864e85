//! Asks the processor for memory before it is needed, which changes no result.
//!
//! A crowd does not fit in the cache. Fetched one after another, an agent's parts take longer to
//! arrive than its think takes to run.

use branches::prefetch_read_data;
use thin_vec::ThinVec;

const LINE_BYTES: usize = 64;
/// Of anything longer, a think reads only a part.
const MOST_BYTES: usize = 16 * LINE_BYTES;
/// The processor follows a sweep by itself, but loses it at the end of each page.
const SWEEP_LEAD_BYTES: usize = 3072;

#[inline(always)]
fn fetch_lines(start: *const u8, bytes: usize) {
    for line in 0..bytes.div_ceil(LINE_BYTES) {
        prefetch_read_data::<u8, 0>(start.wrapping_add(line * LINE_BYTES));
    }
}

#[inline(always)]
fn fetch(start: *const u8, bytes: usize) {
    // Its ends, since it need not begin where a line does. For most, they and its middle are all.
    let last = bytes.saturating_sub(1);
    fetch_lines(start, 1);
    fetch_lines(start.wrapping_add(last), 1);
    if bytes > 2 * LINE_BYTES {
        fetch_lines(start.wrapping_add(LINE_BYTES), bytes.min(MOST_BYTES) - LINE_BYTES);
    } else if bytes > LINE_BYTES {
        fetch_lines(start.wrapping_add(LINE_BYTES), 1);
    }
}

/// For a value or a slice.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let (start, bytes) = (std::ptr::from_ref(value).cast(), size_of_val(value));
    if bytes <= align_of_val(value) { fetch_lines(start, 1) } else { fetch(start, bytes) }
}

/// For so many items of a list that keeps its length before them, where asking for it would wait.
#[inline(always)]
pub(crate) fn prefetch_thin<T>(list: &ThinVec<T>, count: usize) {
    const HEADER_BYTES: usize = 2 * size_of::<usize>();
    let header = list.as_ptr().cast::<u8>().wrapping_sub(HEADER_BYTES);
    fetch(header, HEADER_BYTES + count * size_of::<T>());
}

/// For a sweep through a list that has come to `value`, which is an item or a run of them.
#[inline(always)]
pub(crate) fn prefetch_past<T: ?Sized>(value: &T) {
    let ahead = std::ptr::from_ref(value).cast::<u8>().wrapping_add(SWEEP_LEAD_BYTES);
    fetch_lines(ahead, size_of_val(value).min(SWEEP_LEAD_BYTES));
}
