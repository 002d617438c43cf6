use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use plydepth_engine::Tablebases;
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::{AllMoves, Precision, REVISION};
use plydepth_metrics::Parameters;

use super::method::Method;
use crate::players::forecast::Forecasting;
use crate::{
    Book, BookMark, Conditions, Depth, Error, ExternalEngine, Model, Monitor, Position, Record,
};

/// How positions are analysed. On saved analysis, a setting that is left alone stays as it was saved.
///
/// ```
/// use plydepth::{Depth, Settings};
///
/// let settings = Settings::default().depth(Depth::new(19)?).exact(true).threads(4);
/// # Ok::<(), plydepth::DepthError>(())
/// ```
#[derive(Clone, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Settings {
    pub(crate) depth: Option<Depth>,
    pub(crate) precision: Precision,
    pub(crate) blind: bool,
    pub(crate) review: bool,
    /// Whether the tables of decided positions may end early, as those of a profile do.
    pub(crate) spares_decided: bool,
    pub(crate) practical: bool,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) tablebases: Option<Arc<Tablebases>>,
    pub(crate) threads: usize,
    pub(crate) parameters: Option<Parameters>,
    pub(crate) engine: Option<ExternalEngine>,
    /// With its nodes.
    pub(crate) judge: Option<(ExternalEngine, u64)>,
    /// With its file.
    pub(crate) network: Option<(Arc<Network>, PathBuf)>,
    pub(crate) instructions: InstructionSet,
    /// How many, and their seed.
    pub(crate) repeats: Option<(u32, u64)>,
    pub(crate) forecasting: Option<Forecasting>,
    pub(crate) conditions: Conditions,
    pub(crate) book: Option<Arc<Book>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            depth: None,
            precision: Precision::Coarse,
            blind: false,
            review: true,
            spares_decided: false,
            practical: false,
            max_nodes: None,
            tablebases: None,
            threads: 0,
            parameters: None,
            engine: None,
            judge: None,
            network: None,
            instructions: InstructionSet::best(),
            repeats: None,
            forecasting: None,
            conditions: Conditions::default(),
            book: None,
        }
    }
}

impl Settings {
    /// The depth unless another is set.
    pub const DEFAULT_DEPTH: Depth = Depth::clamped(11);
    /// Enough for Stockfish to see further than a table of the default depth.
    pub const DEFAULT_JUDGE_NODES: u64 = 100_000;

    /// The table's last column.
    pub fn depth(self, depth: Depth) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Whether moves that trail are searched as deeply as the others, which is slower. Otherwise
    /// their deeper values are estimates, listed in [`MoveRecord::coarse`](crate::MoveRecord::coarse).
    pub fn exact(self, exact: bool) -> Self {
        Self { precision: if exact { Precision::Exact } else { Precision::Coarse }, ..self }
    }

    /// Whether the move played gets no search of its own after the table, and so no review. The table
    /// itself never depends on that move.
    pub fn blind(self, blind: bool) -> Self {
        Self { blind, ..self }
    }

    /// Whether a move that may earn a mark is searched deeper first, and each move gets its replies. It is
    /// on by default, but never with [`Self::blind`] or another engine. It changes no value and no measure.
    pub fn review(self, review: bool) -> Self {
        Self { review, ..self }
    }

    /// Whether a forecast comes with the [most practical move](crate::review::Practical). That takes a
    /// few shallow searches, of saved analysis too.
    pub fn practical(self, practical: bool) -> Self {
        Self { practical, ..self }
    }

    /// Ends a position's table at the last depth that is finished within so many nodes. The default
    /// is far above what real games need, and grows with the depth.
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Takes the values of endings from the Syzygy tables in a folder, or in several that are joined
    /// as in `PATH`.
    ///
    /// # Errors
    /// If a folder cannot be read or has no table, or a table is cut short.
    pub fn syzygy(self, folders: impl AsRef<Path>) -> Result<Self, Error> {
        let tablebases = Tablebases::open(folders.as_ref()).map_err(Error::Tablebase)?;
        Ok(Self { tablebases: Some(Arc::new(tablebases)), ..self })
    }

    /// How many positions are searched at once. 0, the default, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The constants of the measures; the paper's by default.
    pub fn parameters(self, parameters: Parameters) -> Self {
        Self { parameters: Some(parameters), ..self }
    }

    /// Takes the table from another engine, one process for each thread.
    pub fn engine(self, engine: ExternalEngine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// Has another engine say what each move played lost, for [`Record::judged`]. It searches so many
    /// nodes before the move, and as many after it unless that is its own choice.
    pub fn judge(self, engine: ExternalEngine, nodes: u64) -> Self {
        Self { judge: Some((engine, nodes.max(1))), ..self }
    }

    /// Evaluates with the network in a file instead of the embedded one.
    ///
    /// # Errors
    /// If the file cannot be read or is not a whole network.
    pub fn network(self, file: impl AsRef<Path>) -> Result<Self, Error> {
        let refusal =
            |cause: String| Error::Network { file: file.as_ref().display().to_string(), cause };
        let network = Network::from_file(file.as_ref()).map_err(refusal)?;
        Ok(Self { network: Some((Arc::new(network), file.as_ref().to_owned())), ..self })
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
        Self { forecasting: Some(Forecasting { model: Some(model), rating: Some(rating) }), ..self }
    }

    /// As [`Self::forecast`]. Without a model, each game gets the embedded one of its pool.
    pub fn forecast_rating(self, model: Option<Model>, rating: u16) -> Self {
        Self { forecasting: Some(Forecasting { model, rating: Some(rating) }), ..self }
    }

    /// As [`Self::forecast`], at the rating that the game's tags give the player to move. Without a
    /// model, each game gets the embedded one of its pool.
    pub fn forecast_own_rating(self, model: Option<Model>) -> Self {
        Self { forecasting: Some(Forecasting { model, rating: None }), ..self }
    }

    /// What forecasts take for given, in place of what a game says.
    pub fn conditions(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Searches with one of [`kernels`](crate::analysis::kernels) instead of the fastest.
    ///
    /// # Errors
    /// If this CPU has none of that name.
    pub fn kernel(self, name: &str) -> Result<Self, Error> {
        let found = InstructionSet::available().into_iter().find(|set| set.name() == name);
        let refusal = Error::Setting { name: "the kernel", allowed: "one that this CPU has" };
        Ok(Self { instructions: found.ok_or(refusal)?, ..self })
    }

    /// The files that these settings read, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        let model = self.forecasting.as_ref().and_then(|own| own.model.as_ref()?.file());
        let book = self.book.as_ref().and_then(|book| book.file());
        let network = self.network.as_ref().map(|(_, file)| file.as_path());
        let tables = self.tablebases.iter().flat_map(|own| own.files()).cloned();
        let own = [network, model, book].into_iter().flatten().map(Path::to_owned).chain(tables);
        let engines = self.engine.iter().chain(self.judge.iter().map(|(engine, _)| engine));
        own.chain(engines.flat_map(ExternalEngine::files)).collect()
    }

    pub(crate) fn method(&self) -> Method {
        let forecasting = self.forecasting.as_ref();
        let checksum = self.book.as_ref().and_then(|book| book.knowledge().checksum());
        let method = Method {
            exact: self.precision == Precision::Exact,
            blind: self.blind,
            book: checksum.map(|sum| format!("{sum:08x}")),
            reviewed: self.reviews(),
            practical: self.practical && forecasting.is_some(),
            repeats: self.repeats,
            max_nodes: self.max_nodes,
            syzygy: self.tablebases.as_ref().map(|own| {
                let names = own.files().iter().filter_map(|file| file.file_name()?.to_str());
                format!("{:08x}", crc32fast::hash(names.collect::<String>().as_bytes()))
            }),
            rating: forecasting
                .map(|own| own.rating.map_or("own".to_owned(), |rating| rating.to_string())),
            model: forecasting.and_then(|own| own.model.as_ref()).map(Model::checksum),
            pool: forecasting.and_then(|forecasting| forecasting.model.as_ref()?.embedded_pool()),
            conditions: forecasting.and(self.conditions.described()),
            engine_options: self.engine.iter().flat_map(ExternalEngine::options).collect(),
            search_revision: Some(REVISION)
                .filter(|&revision| revision > 1 && self.engine.is_none()),
            ..Method::default()
        };
        method.with_parameters(&self.measure_parameters())
    }

    /// Adds what takes no search: the book's marks and the forecast.
    pub(crate) fn annotate(&self, record: &mut Record, position: &Position) {
        if let Some(book) = &self.book {
            let known = book.probe(position);
            for row in &mut record.moves {
                let own = known.iter().find(|known| known.uci == row.uci);
                row.book = own.map(|known| BookMark { games: known.games, bonus: known.bonus });
            }
        }
        self.forecasting.iter().for_each(|forecasting| forecasting.apply(record, &self.conditions));
    }

    pub(crate) fn reviews(&self) -> bool {
        self.review && !self.blind && self.engine.is_none()
    }

    pub(crate) fn last_depth(&self) -> Depth {
        self.depth.unwrap_or(Self::DEFAULT_DEPTH)
    }

    /// Tells of any table that a search has found missing or damaged.
    pub(crate) fn check_tablebases(&self, monitor: &Monitor) -> Result<(), Error> {
        let Some(tablebases) = &self.tablebases else { return Ok(()) };
        monitor.caveats(tablebases.missing().map(str::to_owned));
        tablebases.damaged().map_or(Ok(()), |cause| Err(Error::Tablebase(cause.to_owned())))
    }

    pub(crate) fn most_nodes(&self) -> u64 {
        const UP_TO_DEPTH_12: u64 = 6_000_000;
        let further = self.last_depth().get().saturating_sub(12);
        let doublings = further + 2 * u32::from(self.precision == Precision::Exact);
        self.max_nodes.unwrap_or(UP_TO_DEPTH_12.saturating_mul(1 << doublings))
    }

    pub(crate) fn measure_parameters(&self) -> Parameters {
        self.parameters.clone().unwrap_or_default()
    }

    /// Makes a search that has these settings' kernel and tablebases, and that `monitor` can stop.
    pub(crate) fn own_search(
        &self,
        network: &Arc<Network>,
        monitor: &Monitor,
    ) -> Result<AllMoves, Error> {
        let mut search = AllMoves::new(network, self.instructions).map_err(Error::Resources)?;
        search.set_signals(&monitor.signals);
        search.set_tablebases(self.tablebases.as_ref());
        Ok(search)
    }

    pub(crate) fn loaded_network(&self) -> Arc<Network> {
        self.network.as_ref().map_or_else(Network::embedded, |(network, _)| Arc::clone(network))
    }

    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        NonZeroUsize::new(self.threads).or_else(cores).map_or(1, NonZeroUsize::get)
    }
}
