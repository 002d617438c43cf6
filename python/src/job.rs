//! A job on a thread of its own, so that Python stays free to run others and to hear Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use plydepth::{Error, Monitor, Progress};
use pyo3::prelude::*;

use crate::arguments::Arguments;
use crate::errors::raised;
use crate::jobs;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(30);
/// How long a cancelled job is given to tidy its files.
const GRACE: Duration = Duration::from_secs(2);
const MESSAGES_AHEAD: usize = 16;

/// "item" or "result" with its JSON, "warning" with its text, or "tick" while there is none.
type Message = (&'static str, String);

/// The unit, the steps done and their total.
type Stage = (&'static str, u64, Option<u64>);

#[pyclass(frozen)]
pub struct Job {
    /// A result or an error comes last. None after that.
    messages: Mutex<Option<Receiver<Result<Message, Error>>>>,
    /// As it is, and as Python last heard it.
    stage: Arc<Mutex<[Stage; 2]>>,
    monitor: Monitor,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        python: Python<'_>,
        name: &str,
        arguments: Arguments,
        counts_ahead: bool,
    ) -> PyResult<Self> {
        let work = python.detach(|| jobs::prepare(name, &arguments))?;
        let (sender, messages) = mpsc::sync_channel(MESSAGES_AHEAD);
        let stage = Arc::<Mutex<[Stage; 2]>>::default();
        let warnings = sender.clone();
        let current = Arc::clone(&stage);
        let listener = move |progress| match progress {
            Progress::Stage(unit) => locked(&current)[0] = (unit, 0, None),
            Progress::Total(total) => locked(&current)[0].2 = Some(total),
            Progress::Step => locked(&current)[0].1 += 1,
            Progress::Notice(notice) => _ = warnings.send(Ok(("warning", notice.to_string()))),
            _ => {}
        };
        let monitor = Monitor::new(listener).count_ahead(counts_ahead);
        let of_job = monitor.clone();
        std::thread::Builder::new().spawn(move || {
            let mut send = |item| sender.send(Ok(("item", item))).map_err(|_| Error::Stopped);
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&of_job, &mut send)));
            let _ = sender
                .send(outcome.unwrap_or(Err(Error::Stopped)).map(|result| ("result", result)));
        })?;
        Ok(Self { messages: Mutex::new(Some(messages)), stage, monitor })
    }

    fn next_message(&self, python: Python<'_>) -> PyResult<Option<Message>> {
        match python.detach(|| self.receive()) {
            Ok(message) => message.map(Some).map_err(raised),
            Err(RecvTimeoutError::Disconnected) => Ok(None),
            Err(RecvTimeoutError::Timeout) => Ok(Some(("tick", String::new()))),
        }
    }

    /// Returns the stage, if it has changed since the last call.
    fn progress(&self) -> Option<Stage> {
        let [now, heard] = &mut *locked(&self.stage);
        (std::mem::replace(heard, *now) != *now).then_some(*now)
    }

    fn close(&self, python: Python<'_>) {
        self.monitor.cancel();
        let deadline = Instant::now() + GRACE;
        python.detach(|| {
            while !matches!(self.receive(), Err(RecvTimeoutError::Disconnected))
                && Instant::now() < deadline
            {}
            locked(&self.messages).take();
        });
    }
}

impl Job {
    fn receive(&self) -> Result<Result<Message, Error>, RecvTimeoutError> {
        let mut messages = locked(&self.messages);
        let message = messages
            .as_ref()
            .ok_or(RecvTimeoutError::Disconnected)?
            .recv_timeout(BETWEEN_SIGNAL_CHECKS)?;
        messages.take_if(|_| matches!(message, Ok(("result", _)) | Err(_)));
        Ok(message)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
