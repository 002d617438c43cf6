//! Parallel work whose results come out in the order of its input.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};

use crate::Error;

/// How far each thread may run ahead of the oldest unfinished job. It bounds memory, and is enough
/// to keep the threads busy behind one slow position.
const JOBS_AHEAD: usize = 128;

/// Runs `work` on each job, on a thread for each of `states`, and gives the results to `sink` in
/// the jobs' order, on the calling thread.
///
/// # Errors
/// The first error of `sink`; jobs that have not begun are then dropped.
pub fn map_in_order<State: Send, Job: Send, Done: Send, E: From<Error>>(
    states: &mut [State],
    mut jobs: impl Iterator<Item = Job>,
    work: impl Fn(&mut State, Job) -> Done + Sync,
    mut sink: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(states.len()).build();
    let pool = pool.map_err(|cause| Error::Resources(std::io::Error::other(cause)))?;
    let states: Vec<Mutex<&mut State>> = states.iter_mut().map(Mutex::new).collect();
    let (states, work, abandoned) = (&states, &work, &AtomicBool::new(false));

    pool.in_place_scope_fifo(|scope| {
        let mut pending = VecDeque::new();
        let mut jobs = jobs.by_ref().fuse();
        loop {
            for job in jobs.by_ref().take(states.len() * JOBS_AHEAD - pending.len()) {
                let (sender, result) = mpsc::sync_channel(1);
                pending.push_back(result);
                scope.spawn_fifo(move |_| {
                    if !abandoned.load(Relaxed) {
                        let state = &states[rayon::current_thread_index().unwrap_or(0)];
                        let _ = sender.send(work(
                            &mut state.lock().unwrap_or_else(PoisonError::into_inner),
                            job,
                        ));
                    }
                });
            }
            // A job that panics sends nothing; the scope then passes its panic on.
            let done = pending.pop_front().and_then(|result| result.recv().ok());
            let outcome = done.map(&mut sink);
            if !matches!(outcome, Some(Ok(()))) {
                abandoned.store(true, Relaxed);
                return outcome.unwrap_or(Ok(()));
            }
        }
    })
}
