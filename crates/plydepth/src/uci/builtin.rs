//! plydepth's own playing engine in the place of an external one.

use std::io::BufReader;
use std::sync::Arc;

use plydepth_engine::nnue::Network;

use super::server::serve_with;
use crate::ExternalEngine;

impl ExternalEngine {
    /// Returns plydepth's own playing engine, on a thread of this process. It takes no arguments; the
    /// option `EvalFile` gives it another network.
    pub fn builtin() -> Self {
        with_network(Network::embedded())
    }
}

pub fn with_network(network: Arc<Network>) -> ExternalEngine {
    ExternalEngine::on_thread("plydepth", move |commands, answers| {
        // To the client, a failure to read its commands looks like an engine that has exited.
        let _ = serve_with(Arc::clone(&network), None, BufReader::new(commands), answers);
    })
}
