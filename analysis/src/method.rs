use plydepth_metrics::{Accumulator, DepthWeights, Parameters};
use serde::{Deserialize, Serialize};

use crate::{Depth, Error, Record};

/// The settings that shaped a record, besides its engine, network and depth.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub exact: bool,
    pub blind: bool,
    pub scale: f64,
    pub damping: f64,
    pub weights: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub engine_options: Vec<String>,
    /// Its checksum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
    /// How many, and their seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<(u32, u64)>,
    /// Of the forecasts: a number, or "own".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<String>,
    /// Its checksum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

/// As `--weights` takes them.
pub fn weights_text(weights: &DepthWeights) -> String {
    match weights {
        DepthWeights::Uniform => "uniform".to_owned(),
        DepthWeights::Listed(listed) => {
            listed.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
        }
        _ => "linear".to_owned(),
    }
}

#[doc(hidden)]
impl Record {
    /// The engine, the network and every setting, in a few words.
    pub fn method(&self) -> String {
        self.described(self.settings.iter().flat_map(Method::departures))
    }

    /// The same, with only those settings that change what a table is like.
    pub fn search_method(&self) -> String {
        let exact = self.settings.iter().filter(|method| method.exact).map(|_| "exact".to_owned());
        self.described(
            exact.chain(self.settings.iter().flat_map(|method| method.engine_options.clone())),
        )
    }

    fn described(&self, settings: impl Iterator<Item = String>) -> String {
        let mut parts = vec![self.engine.clone()];
        parts.extend(self.net.as_ref().map(|net| format!("net {net}")));
        parts.push(format!("depth {}", self.depth));
        parts.extend(settings);
        parts.join(", ")
    }

    /// Works the measures out anew, as a search with these parameters would have; and to no more
    /// than `depth`, since a shallow table is the start of a deep one.
    #[allow(clippy::missing_errors_doc, reason = "too few listed weights")]
    pub fn measure_again(
        &mut self,
        parameters: &Parameters,
        depth: Option<Depth>,
    ) -> Result<(), Error> {
        if let Some(depth) = depth.filter(|&depth| depth < self.depth) {
            self.cut_to(depth);
        }
        let table = Accumulator::from_rows(&self.table(), parameters)?;
        let losses = table.scaled_losses(self.depth.get() as usize).unwrap_or_default();
        for ((row, swing), &loss) in self.moves.iter_mut().zip(table.swings()).zip(losses) {
            (row.swing, row.loss) = (swing, loss);
        }
        (self.measures, self.steady_difficulty) = (table.measures(), table.steady_difficulty());
        let (scale, damping, weights) = parameters.parts();
        if let Some(method) = &mut self.settings {
            let again = Method { scale, damping, weights: weights_text(weights), ..method.clone() };
            // Repeated searches leave no tables to measure again.
            self.repeats.take_if(|_| again != *method);
            *method = again;
        }
        Ok(())
    }

    fn cut_to(&mut self, depth: Depth) {
        for row in &mut self.moves {
            row.values.truncate(depth.get() as usize);
            row.coarse.retain(|&coarse| coarse <= depth);
        }
        self.moves.sort_by(|one, other| other.values.iter().rev().cmp(one.values.iter().rev()));
        self.best = self.moves.first().map(|row| row.uci.clone());
        (self.depth, self.repeats, self.best_line) = (depth, None, Vec::new());
    }
}

impl Method {
    /// Each setting that is not the default.
    pub fn departures(&self) -> Vec<String> {
        let is_one = |constant: f64| constant.total_cmp(&1.0).is_eq();
        let own = [
            self.exact.then(|| "exact".to_owned()),
            self.blind.then(|| "blind".to_owned()),
            (!is_one(self.scale)).then(|| format!("scale {}", self.scale)),
            (!is_one(self.damping)).then(|| format!("damping {}", self.damping)),
            (self.weights != "linear").then(|| format!("weights {}", self.weights)),
            self.book.as_ref().map(|book| format!("book {book}")),
            self.repeats.map(|(count, seed)| format!("{count} repeats with seed {seed}")),
            self.rating.as_ref().map(|rating| format!("rating {rating}")),
            self.model.as_ref().map(|model| format!("model {model}")),
        ];
        own.into_iter().flatten().chain(self.engine_options.iter().cloned()).collect()
    }
}
