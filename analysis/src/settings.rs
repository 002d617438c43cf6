use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use plydepth_book::Book;
use plydepth_engine::Depth;
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::{Precision, Signals};
use plydepth_metrics::Parameters;
use plydepth_uci::client::ExternalEngine;

use crate::method::{Method, weights_text};
use crate::players::Forecasting;
use crate::task::Planner;
use crate::{Error, Model};

/// How positions are analysed.
///
/// ```
/// use plydepth::{Depth, Settings};
///
/// let settings = Settings::default().depth(Depth::new(19)?).exact(true).threads(4);
/// # Ok::<(), plydepth::DepthError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) depth: Depth,
    pub(crate) precision: Precision,
    pub(crate) blind: bool,
    pub(crate) threads: usize,
    pub(crate) parameters: Parameters,
    pub(crate) engine: Option<ExternalEngine>,
    pub(crate) network: Arc<Network>,
    pub(crate) instructions: InstructionSet,
    pub(crate) order_seed: Option<u64>,
    /// How many, and their seed.
    pub(crate) repeats: Option<(u32, u64)>,
    pub(crate) forecasting: Option<Forecasting>,
    pub(crate) signals: Option<Arc<Signals>>,
    pub(crate) book: Option<Arc<Book>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            depth: Self::DEFAULT_DEPTH,
            precision: Precision::Coarse,
            blind: false,
            threads: 0,
            parameters: Parameters::default(),
            engine: None,
            network: Network::embedded(),
            instructions: InstructionSet::best(),
            order_seed: None,
            repeats: None,
            forecasting: None,
            signals: None,
            book: None,
        }
    }
}

impl Settings {
    /// The depth unless another is set.
    pub const DEFAULT_DEPTH: Depth = Depth::clamped(12);

    /// The table's last column.
    pub fn depth(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }

    /// Whether hopeless moves are searched as exactly as the others, which is slower. Otherwise
    /// their deeper values are estimates, listed in [`MoveRecord::coarse`](crate::MoveRecord::coarse).
    pub fn exact(self, exact: bool) -> Self {
        Self { precision: if exact { Precision::Exact } else { Precision::Coarse }, ..self }
    }

    /// Whether the search is kept from knowing the move played, which otherwise is never an
    /// estimate. Tables that are to predict that move must be blind, or exact.
    pub fn blind(self, blind: bool) -> Self {
        Self { blind, ..self }
    }

    /// How many positions are searched at once. 0, the default, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The constants of the measures; the paper's by default.
    pub fn parameters(self, parameters: Parameters) -> Self {
        Self { parameters, ..self }
    }

    /// Takes the table from another engine, one process for each thread.
    pub fn engine(self, engine: ExternalEngine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// Evaluates with the network in a file instead of the embedded one.
    ///
    /// # Errors
    /// If the file cannot be read or is not a whole network.
    pub fn network(self, file: impl AsRef<Path>) -> Result<Self, Error> {
        let refusal =
            |cause: String| Error::Network { file: file.as_ref().display().to_string(), cause };
        let network = Network::from_file(file.as_ref()).map_err(refusal)?;
        Ok(Self { network: Arc::new(network), ..self })
    }

    /// Marks the book's moves and each game's novelty in the records. No value or measure changes.
    pub fn book(self, book: impl Into<Arc<Book>>) -> Self {
        Self { book: Some(book.into()), ..self }
    }

    /// Searches each position `count` more times, each with the order of moves disturbed in another
    /// way, for [`Record::repeats`](crate::Record::repeats). It takes two or more, and our own engine.
    pub fn repeats(self, count: u32, seed: u64) -> Self {
        Self { repeats: Some((count, seed)), ..self }
    }

    /// Adds to each record what the model expects of players of this rating.
    pub fn forecast(self, model: Model, rating: u16) -> Self {
        self.forecasting(Forecasting { model: Some(model), rating: Some(rating) })
    }

    #[doc(hidden)]
    pub fn forecasting(self, forecasting: Forecasting) -> Self {
        Self { forecasting: Some(forecasting), ..self }
    }

    /// A stop from these ends our own searches at once, with [`Error::Stopped`].
    #[doc(hidden)]
    pub fn signals(self, signals: Arc<Signals>) -> Self {
        Self { signals: Some(signals), ..self }
    }

    #[doc(hidden)]
    pub fn planner(&self) -> Planner {
        Planner { book: self.book.clone(), ..Planner::default() }
    }

    #[doc(hidden)]
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    #[doc(hidden)]
    pub fn order_seed(self, seed: u64) -> Self {
        Self { order_seed: Some(seed), ..self }
    }

    pub(crate) fn method(&self) -> Method {
        let (scale, damping, weights) = self.parameters.parts();
        Method {
            exact: self.precision == Precision::Exact,
            blind: self.blind,
            scale,
            damping,
            weights: weights_text(weights),
            book: self
                .book
                .as_ref()
                .and_then(|book| book.knowledge().checksum())
                .map(|sum| format!("{sum:08x}")),
            repeats: self.repeats,
            rating: self
                .forecasting
                .as_ref()
                .map(|own| own.rating.map_or("own".to_owned(), |rating| rating.to_string())),
            model: self
                .forecasting
                .as_ref()
                .and_then(|own| own.model.as_ref())
                .map(Model::checksum),
            engine_options: self.engine.iter().flat_map(ExternalEngine::options).collect(),
        }
    }

    #[doc(hidden)]
    pub fn loaded_network(&self) -> Arc<Network> {
        Arc::clone(&self.network)
    }

    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        NonZeroUsize::new(self.threads).or_else(cores).map_or(1, NonZeroUsize::get)
    }
}
