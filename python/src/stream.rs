//! A search on threads of its own, so that Python stays free to run others and to hear Ctrl-C.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use plydepth::internal::engine::search::Signals;
use plydepth::{Analyzer, Error, Event, Item, Reader, Settings, Tags};
use pyo3::prelude::*;

use crate::options::{Options, Place};
use crate::{raised, refusal};

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(30);
const RECORDS_AHEAD: usize = 16;

/// "record" and its JSON, or "warning" and its text.
type Message = (&'static str, String);

#[pyclass(frozen)]
pub struct Stream {
    /// None once closed.
    messages: Mutex<Option<Receiver<Result<Message, Error>>>>,
    signals: Arc<Signals>,
}

impl Stream {
    fn start<Items>(settings: Settings, input: impl FnOnce() -> Items + Send + 'static) -> Self
    where
        Items: IntoIterator<Item = Result<Item, plydepth::InputError>>,
    {
        let ((sender, messages), signals) =
            (mpsc::sync_channel(RECORDS_AHEAD), Arc::new(Signals::default()));
        let settings = settings.signals(Arc::clone(&signals));
        std::thread::spawn(move || {
            let send = |kind, text| sender.send(Ok((kind, text))).map_err(|_| Error::Stopped);
            let outcome = Analyzer::new(settings).and_then(|mut analyzer| {
                analyzer.caveats()?.into_iter().try_for_each(|caveat| send("warning", caveat))?;
                analyzer.run(input(), |event| match event {
                    Event::Record(record) => send(
                        "record",
                        serde_json::to_string(&record).map_err(std::io::Error::from)?,
                    ),
                    Event::Warning(warning) => send("warning", warning.to_string()),
                    Event::Restarted(fault) => send("warning", format!("{fault}; restarting it")),
                    Event::Failed(fault) => Err(fault),
                    _ => Ok(()),
                })
            });
            let _ = outcome.map_err(|error| sender.send(Err(error)));
        });
        Self { messages: Mutex::new(Some(messages)), signals }
    }
}

#[pymethods]
impl Stream {
    #[staticmethod]
    fn of_position(place: Place, options: Options) -> PyResult<Self> {
        let item = Item::Position(place.position()?, Tags::default());
        Ok(Self::start(options.settings()?.threads(1), || [Ok(item)]))
    }

    #[staticmethod]
    fn of_files(
        files: Vec<PathBuf>,
        language: &str,
        strict: bool,
        options: Options,
    ) -> PyResult<Self> {
        files.iter().try_for_each(|file| crate::errors::require_file(file))?;
        let language = language.parse().map_err(refusal)?;
        Ok(Self::start(options.settings()?, move || {
            Reader::open(files).language(language).strict(strict)
        }))
    }

    fn next_message(&self, python: Python<'_>) -> PyResult<Option<Message>> {
        let wait = || match &*self.messages.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(messages) => messages.recv_timeout(BETWEEN_SIGNAL_CHECKS),
            None => Err(RecvTimeoutError::Disconnected),
        };
        loop {
            match python.detach(wait) {
                Ok(message) => return message.map(Some).map_err(raised),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => python.check_signals()?,
            }
        }
    }

    fn close(&self) {
        self.signals.stop();
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
