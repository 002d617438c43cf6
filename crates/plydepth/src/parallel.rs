//! Parallel work whose results come out in the order of its input.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};

use crate::{Error, Monitor};
use plydepth_core::host::Parallel;

/// How far each thread may run ahead of the oldest unfinished job. It bounds memory, and is enough
/// to keep the threads busy behind one slow position.
const JOBS_AHEAD: usize = 128;

/// Runs `work` on each job, on a thread for each of `states`, and gives the results to `sink` in
/// the jobs' order, on the calling thread. `jobs` gives `None` while it has no job yet, which lets
/// results go out while the input is slow.
///
/// After an error of `sink`, jobs that have not begun are dropped.
pub fn map_in_order<State: Send, Job: Send, Done: Send, E: From<Error>>(
    states: &mut [State],
    jobs: impl Iterator<Item = Option<Job>>,
    monitor: &Monitor,
    work: impl Fn(&mut State, Job) -> Done + Sync,
    mut sink: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(states.len()).build();
    let pool = pool.map_err(|cause| Error::Resources(std::io::Error::other(cause)))?;
    let states: Vec<Mutex<&mut State>> = states.iter_mut().map(Mutex::new).collect();
    let states = &states;
    let work = &work;
    let abandoned = &AtomicBool::new(false);
    // A job that panics sends nothing; the scope then passes its panic on.
    let mut deliver = |done: Option<Done>| {
        monitor.check()?;
        sink(done.ok_or(Error::Stopped)?)
    };

    pool.in_place_scope_fifo(|scope| {
        let feed = || {
            let mut pending = VecDeque::new();
            for job in jobs {
                monitor.check()?;
                if let Some(job) = job {
                    let (sender, result) = mpsc::sync_channel(1);
                    pending.push_back(result);
                    scope.spawn_fifo(move |_| {
                        if !abandoned.load(Relaxed) {
                            let state = &states[rayon::current_thread_index().unwrap_or(0)];
                            let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
                            let _ = sender.send(work(&mut state, job));
                        }
                    });
                }
                while let Some(oldest) = pending.front() {
                    let done = match oldest.try_recv() {
                        Err(_) if pending.len() < states.len() * JOBS_AHEAD => break,
                        done => done.ok().or_else(|| oldest.recv().ok()),
                    };
                    pending.pop_front();
                    deliver(done)?;
                }
            }
            pending.into_iter().try_for_each(|result| deliver(result.recv().ok()))
        };
        feed().inspect_err(|_| abandoned.store(true, Relaxed))
    })
}

/// Lends the core so many threads.
pub struct Threads<'a> {
    pub count: usize,
    pub monitor: &'a Monitor,
}

impl Parallel for Threads<'_> {
    fn map<T: Send, U: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Result<Vec<U>, plydepth_core::Error> {
        let mut results = Vec::new();
        let keep = |result| {
            results.push(result);
            Ok::<(), Error>(())
        };
        map_in_order(
            &mut vec![(); self.count],
            items.into_iter().map(Some),
            self.monitor,
            |(), item| work(item),
            keep,
        )?;
        Ok(results)
    }
}

/// Runs the second on a thread of its own.
pub fn both<A, B: Send>(
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> Result<(A, B), Error> {
    std::thread::scope(|scope| {
        let second =
            std::thread::Builder::new().spawn_scoped(scope, second).map_err(Error::Resources)?;
        Ok((first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    })
}

/// Lets `work` finish with the items before the first error, and only then gives that error.
pub fn until_error<T, E: From<Error>>(
    items: impl IntoIterator<Item = Result<T, Error>>,
    work: impl FnOnce(&mut dyn Iterator<Item = T>) -> Result<(), E>,
) -> Result<(), E> {
    let mut first_error = None;
    let keep_error = |item: Result<_, _>| item.map_err(|error| first_error = Some(error)).ok();
    work(&mut items.into_iter().map_while(keep_error).fuse())?;
    first_error.map_or(Ok(()), |error| Err(error.into()))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn results_keep_their_order_and_jobs_are_taken_only_so_far_ahead() {
        let taken = Cell::new(0);
        let mut results = Vec::new();
        let jobs = (0..2000).map(Some).inspect(|_| taken.update(|count| count + 1));
        let work = |(): &mut (), job: usize| {
            std::thread::sleep(std::time::Duration::from_millis(if job.is_multiple_of(500) {
                30
            } else {
                0
            }));
            job
        };
        let outcome = map_in_order(&mut [(); 3], jobs, &Monitor::default(), work, |job| {
            assert!(taken.get() <= job + 3 * JOBS_AHEAD);
            results.push(job);
            Ok::<(), Error>(())
        });
        assert!(outcome.is_ok() && results.into_iter().eq(0..2000));
    }

    #[test]
    fn a_result_goes_out_while_the_input_has_no_job_and_cancelling_ends_the_wait() {
        let monitor = Monitor::default();
        let jobs = [Some(())].into_iter().chain(std::iter::repeat(None));
        let outcome = map_in_order(
            &mut [()],
            jobs,
            &monitor,
            |(), ()| (),
            |()| {
                monitor.cancel();
                Ok(())
            },
        );
        assert!(matches!(outcome, Err(Error::Stopped)));
    }
}
