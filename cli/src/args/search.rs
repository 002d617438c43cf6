//! The arguments that say how to search and measure.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use plydepth::analysis::MeasureOptions;
use plydepth::metrics::{DepthWeights, Parameters};
use plydepth::request::{EngineRequest, Request};
use plydepth::{Depth, Settings};

use super::Fill;

#[derive(clap::Args)]
pub struct NetArgs {
    /// Evaluate with this network instead of the embedded one: one of plydepth's, or Stockfish 19's
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Take the values of endings from the Syzygy tables in this folder
    #[arg(long, value_name = "DIR")]
    syzygy: Option<PathBuf>,
}

impl Fill for NetArgs {
    fn fill(&self, request: &mut Request) {
        request.net.clone_from(&self.net);
        request.syzygy.clone_from(&self.syzygy);
    }
}

#[derive(clap::Args)]
pub struct SearchArgs {
    /// The table's last column, in plies [default: 10]
    #[arg(short, long, value_name = "D")]
    depth: Option<Depth>,
    /// Give each search's own value: no move is searched less deeply, and no change is averaged; slower
    #[arg(long)]
    exact: bool,
    /// Give the move played no search of its own after the table, and so no review
    #[arg(long)]
    blind: bool,
    /// End a table at the last depth that takes no more nodes [default: 6 million, and twice that for each ply past 12]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    #[command(flatten)]
    net: NetArgs,
    #[command(flatten)]
    measures: MeasureArgs,
}

impl Fill for SearchArgs {
    fn fill(&self, request: &mut Request) {
        request.depth = self.depth;
        request.exact = self.exact;
        request.blind = self.blind;
        request.max_nodes = self.max_nodes;
        self.net.fill(request);
        self.measures.fill(request);
    }
}

/// For the commands that search many positions.
#[derive(clap::Args)]
#[command(next_help_heading = "Searching, unless the input is saved analysis")]
pub struct BatchArgs {
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Fill for BatchArgs {
    fn fill(&self, request: &mut Request) {
        self.threads.fill(request);
        self.search.fill(request);
        self.engine.fill(request);
    }
}

#[derive(clap::Args)]
pub struct RepeatArgs {
    /// Search N more times with the order of moves disturbed, for each measure's mean and standard error
    #[arg(long, value_name = "N", conflicts_with = "engine", value_parser = clap::value_parser!(u32).range(2..=1000))]
    repeats: Option<u32>,
    /// Decides those disturbances
    #[arg(long, value_name = "N", default_value_t = 1, requires = "repeats")]
    repeat_seed: u64,
}

impl Fill for RepeatArgs {
    fn fill(&self, request: &mut Request) {
        request.repeats = self.repeats.unwrap_or(0);
        request.repeat_seed = self.repeat_seed;
    }
}

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// Have this UCI engine say what each move played lost [default: the games' own [%eval], if any]
    #[arg(long, value_name = "PATH")]
    judge: Option<PathBuf>,
    /// How far it searches, before the move and after it
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT_JUDGE_NODES, requires = "judge")]
    judge_nodes: u64,
}

impl Fill for JudgeArgs {
    fn fill(&self, request: &mut Request) {
        request.judge.clone_from(&self.judge);
        request.judge_nodes = Some(self.judge_nodes);
    }
}

#[derive(clap::Args)]
pub struct UnitArgs {
    /// The value in the tables that counts as one unit, as a pawn does in chess
    #[arg(long, value_name = "VALUE", default_value_t = MeasureOptions::default().unit, value_parser = unit)]
    pub unit: f64,
}

fn unit(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|unit| (1e-12..=1e12).contains(unit))
        .ok_or("a unit is a number above 0")
}

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// How many threads to search with; the result is the same [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Fill for ThreadArgs {
    fn fill(&self, request: &mut Request) {
        request.threads = self.threads.unwrap_or(0);
    }
}

#[derive(clap::Args)]
pub struct MeasureArgs {
    /// The measures' a: how much less a difference counts far from 0 [default: 1]
    #[arg(long, value_name = "A", value_parser = scale)]
    scale: Option<f64>,
    /// The measures' c: the smaller, the less the swings of bad options count [default: 1]
    #[arg(long, value_name = "C", value_parser = damping)]
    damping: Option<f64>,
    /// The weight of each step in depth: linear, uniform, or a list such as 1,2,4 [default: linear]
    #[arg(long, value_name = "WEIGHTS", value_parser = weights)]
    weights: Option<DepthWeights>,
}

impl Fill for MeasureArgs {
    fn fill(&self, request: &mut Request) {
        request.scale = self.scale;
        request.damping = self.damping;
        request.weights = self.weights.as_ref().map(DepthWeights::to_string);
    }
}

fn scale(text: &str) -> Result<f64> {
    let a = text.parse()?;
    Ok(Parameters::new(a, 1.0, DepthWeights::Linear).map(|_| a)?)
}

fn damping(text: &str) -> Result<f64> {
    let c = text.parse()?;
    Ok(Parameters::new(1.0, c, DepthWeights::Linear).map(|_| c)?)
}

fn weights(text: &str) -> Result<DepthWeights> {
    let weights: DepthWeights = text.parse()?;
    Ok(Parameters::new(1.0, 1.0, weights.clone()).map(|_| weights)?)
}

#[derive(clap::Args)]
pub struct EngineArgs {
    /// Take the table from this UCI engine
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// Set one of that engine's options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "engine", value_parser = name_and_value)]
    engine_option: Vec<(String, String)>,
    /// How long it may go without a new value before it is restarted [default: 60]
    #[arg(long, value_name = "SECONDS", requires = "engine", value_parser = seconds)]
    engine_timeout: Option<f64>,
}

impl Fill for EngineArgs {
    fn fill(&self, request: &mut Request) {
        request.engine = self.engine.as_ref().map(|program| EngineRequest {
            program: Some(program.clone()),
            arguments: Vec::new(),
            options: self.engine_option.clone(),
            timeout: self.engine_timeout,
        });
    }
}

pub fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let is_a_time =
        |&seconds: &f64| Duration::try_from_secs_f64(seconds).is_ok_and(|time| !time.is_zero());
    text.parse().ok().filter(is_a_time).ok_or("a time is a number of seconds above 0")
}
