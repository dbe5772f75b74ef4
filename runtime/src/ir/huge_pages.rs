//! Asks Linux to back a large buffer with huge pages.
//!
//! A fault for each 4 KiB of new ops was the largest single cost of a run.
//! `docs/figures.md` has what this `unsafe` call saves.

/// Only a hint: nothing changes if it is refused.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(super) fn ask_for<T>(buffer: &Vec<T>) {
    const PAGE: usize = 4 << 10;
    const WORTH_IT: usize = 8 << 20;
    let (start, length) = (buffer.as_ptr().cast::<u8>(), buffer.capacity() * size_of::<T>());
    if length >= WORTH_IT {
        // The advice takes in the first page too, or the allocator could not grow the mapping
        // without copying it.
        let before = start.addr() % PAGE;
        // SAFETY: this advice changes neither the contents of any memory nor the right to use it.
        unsafe {
            libc::madvise(
                start.wrapping_sub(before).cast_mut().cast(),
                before + length,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn ask_for<T>(_: &Vec<T>) {}
