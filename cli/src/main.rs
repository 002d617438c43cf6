//! The `plydepth` command: arguments, progress and exit codes.

mod commands;
mod console;
mod corpus;
mod input;
mod options;
mod output;
mod players;
mod signals;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use commands::{
    analyze, bench, bestmove, book, completions, crosscheck, duel, fit, games, measure, merge,
    perft, position, puzzles, study, tune, uci,
};

/// Measures how hard a chess decision is
#[derive(Parser)]
#[command(name = "plydepth", version)]
#[command(after_help = "Examples:
  plydepth analyze game.pgn
  plydepth analyze game.pgn --format html -o game.html
  plydepth help puzzles")]
enum Command {
    /// Measure every move of games, or every position of a list
    #[command(visible_alias = "analyse")]
    Analyze(analyze::Args),
    /// Show one position's table of moves by depths, and its measures
    Position(position::Args),
    /// Take hard finds and traps out of games, as exercises
    Puzzles(puzzles::Args),
    /// Show how each rating copes with hard decisions: the paper's tables and figures
    Study(study::Args),
    /// Estimate each player's intrinsic rating, depth of thinking and liability to traps
    Players(commands::players::Args),
    /// Fit a model of how players of each rating choose
    Fit(fit::Args),
    /// Show the games that were read, without searching
    Games(games::Args),
    /// Measure tables of options by depths from anywhere
    Measure(measure::Args),
    /// Join the shards of a run into what one run would have written
    Merge(merge::Args),
    /// Mine games into an extended book, and use it
    #[command(subcommand)]
    Book(book::Command),
    /// Choose a move as in play, and say why
    Bestmove(bestmove::Args),
    /// Tune the evaluation to predict the moves of games
    Tune(tune::Args),
    /// Play and analyse in a chess GUI
    Uci(uci::Args),
    /// Compare our tables and measures with an external engine's
    Crosscheck(crosscheck::Args),
    /// Play two UCI engines against each other
    Match(duel::Args),
    /// Print the search's speed and signature
    Bench(bench::Args),
    /// Count the lines of legal moves of a given length
    Perft(perft::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Analyze(args) => analyze::run(&args),
        Command::Position(args) => position::run(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Study(args) => study::run(&args),
        Command::Players(args) => commands::players::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Completions(args) => completions::run(&args),
        Command::Games(args) => games::run(&args),
        Command::Measure(args) => measure::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Book(command) => book::run(&command),
        Command::Bestmove(args) => bestmove::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Uci(args) => uci::run(&args),
        Command::Crosscheck(args) => crosscheck::run(&args),
        Command::Match(args) => duel::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Perft(args) => perft::run(&args),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            console::say(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<std::io::Error>())
        .any(|io| io.kind() == ErrorKind::BrokenPipe)
}
