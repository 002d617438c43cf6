use plydepth_engine::search::{Precision, REVISION};
use plydepth_metrics::Parameters;

use crate::book::ExtendedBook;
use crate::forecast::{Conditions, Forecasting, PlayerModel};
use crate::record::Method;
use crate::table::SearchOptions;

/// What each stage is to do. On saved analysis, an option that is none stays as it was saved.
#[derive(Clone, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct AnalysisOptions {
    pub search: SearchOptions,
    /// If the tables come from another engine, these are its options, each as `NAME=VALUE`.
    pub engine_options: Option<Vec<String>>,
    /// Whether the host has another engine judge the moves played.
    pub has_judge: bool,
    /// Whether the move played gets no search of its own, and so no review.
    pub blind: bool,
    pub review: bool,
    pub practical: bool,
    pub parameters: Option<Parameters>,
    /// The number of disturbed searches, and their seed.
    pub repeats: Option<(u32, u64)>,
    pub forecasting: Option<Forecasting>,
    pub conditions: Conditions,
    pub book: Option<ExtendedBook>,
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self {
            search: SearchOptions::default(),
            engine_options: None,
            has_judge: false,
            blind: false,
            review: true,
            practical: false,
            parameters: None,
            repeats: None,
            forecasting: None,
            conditions: Conditions::default(),
            book: None,
        }
    }
}

impl AnalysisOptions {
    /// Returns the options as a record names them.
    pub fn method(&self) -> Method {
        let forecasting = self.forecasting.as_ref();
        let model = forecasting.and_then(|forecasting| forecasting.model.as_ref());
        let checksum = self.book.as_ref().and_then(|book| book.knowledge().checksum());
        let method = Method {
            exact: self.search.precision == Precision::Exact,
            blind: self.blind,
            book: checksum.map(|sum| format!("{sum:08x}")),
            reviewed: self.reviews(),
            practical: self.practical && forecasting.is_some(),
            repeats: self.repeats,
            max_nodes: self.search.max_nodes,
            syzygy: self.search.tablebases.as_ref().map(|tablebases| {
                let names = tablebases.files().iter().filter_map(|file| file.file_name()?.to_str());
                format!("{:08x}", crc32fast::hash(names.collect::<String>().as_bytes()))
            }),
            rating: forecasting.map(|forecasting| {
                forecasting.rating.map_or("own".to_owned(), |rating| rating.to_string())
            }),
            model: model.map(PlayerModel::checksum),
            pool: model.and_then(PlayerModel::embedded_pool),
            conditions: forecasting.and(self.conditions.described()),
            engine_options: self.engine_options.clone().unwrap_or_default(),
            search_revision: self.engine_options.is_none().then_some(REVISION),
            ..Method::default()
        };
        method.with_parameters(&self.measure_parameters())
    }

    /// Whether moves get their replies, and marks a deeper search.
    pub fn reviews(&self) -> bool {
        self.review && !self.blind && self.engine_options.is_none()
    }

    pub fn measure_parameters(&self) -> Parameters {
        self.parameters.clone().unwrap_or_default()
    }
}
