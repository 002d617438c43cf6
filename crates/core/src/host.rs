//! What the core asks of the program that runs it.

use std::sync::Arc;

use plydepth_engine::search::Signals;

use crate::Error;

/// Lets the host stop a stage, and tells the host why a result deserves less trust.
#[derive(Clone)]
pub struct Observer {
    pub signals: Arc<Signals>,
    pub on_caveat: Arc<dyn Fn(String) + Send + Sync>,
}

impl Observer {
    /// Fails once the host has asked for a stop.
    pub fn check(&self) -> Result<(), Error> {
        if self.signals.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }
}

/// Spreads independent pieces of work over whatever threads the host has.
pub trait Parallel {
    /// Returns the results in the order of the items.
    fn map<T: Send, U: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Result<Vec<U>, Error>;
}
