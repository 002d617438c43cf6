//! Room on the stack for the longest line of a search, on any thread and in any build profile.

use std::thread::Builder;

/// A ply takes about 5 KB when optimised, and hundreds without, since all its parts are inlined.
/// Pages cost nothing until they are used.
const BYTES: usize = if cfg!(unoptimised) { 512 << 20 } else { 8 << 20 };
/// An optimised search up to this depth fits the smallest usual stack, which is 1 MB.
const DEPTH_THAT_FITS: u32 = 16;

/// Makes a thread that has room for any search.
pub fn thread() -> Builder {
    Builder::new().stack_size(BYTES)
}

/// Calls `work`, which searches to `depth`, on a thread of its own unless any stack would do. Where
/// there are no threads, it takes the stack that there is.
pub fn with_room<R: Send>(depth: u32, mut work: impl FnMut() -> R + Send) -> R {
    let elsewhere = (cfg!(unoptimised) || depth > DEPTH_THAT_FITS).then(|| {
        std::thread::scope(|scope| {
            let finished = thread().spawn_scoped(scope, &mut work).ok()?.join();
            Some(finished.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    });
    elsewhere.flatten().unwrap_or_else(work)
}
