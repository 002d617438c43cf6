//! The figures of the docs, other than those of books and of quality against time.

mod advice;
mod calibration;
mod coarse;
mod forecasts;
mod marks;
mod praise;
mod reliability;
mod sparring;
mod streaming;
mod tactics;
mod themes;
mod throughput;

use anyhow::Result;

#[derive(clap::Parser)]
enum Check {
    /// Threads, memory, nodes a second beside the peer, and the time of measures and forecasts
    Throughput(throughput::Arguments),
    /// Whether coarse values move the measures more than a change of move order does
    Coarse(coarse::Arguments),
    /// How many positions of an EPD suite the table's best move solves
    Tactics(tactics::Arguments),
    /// What a pawn is worth, and the curve from value to expected score
    Calibration(calibration::Arguments),
    /// Reading beside `pgn-extract`, and memory at ten times the games
    Streaming(streaming::Arguments),
    /// Forecasts of moves, mistakes, times and results beside what people did
    Forecasts(forecasts::Arguments),
    /// The sparring partner's errors beside those of people, in the same positions
    Sparring(sparring::Arguments),
    /// Our ? and ?? beside what the peer finds
    Marks(marks::Arguments),
    /// Our ! and !! beside those of annotated games
    Praise(praise::Arguments),
    /// Our verdicts on the solutions of hard puzzles with a sacrifice
    Sacrifices(praise::Arguments),
    /// Our themes beside those of lichess, on held-out puzzles
    Themes(themes::Arguments),
    /// Whether a profile's advice from half of a player's games holds in the other half
    Advice(advice::Arguments),
    /// Prints the sample as FENs, for `plydepth crosscheck`
    Sample {
        #[command(flatten)]
        sample: plydepth_benches::sample::Sample,
        #[arg(long, default_value_t = 500)]
        positions: usize,
    },
}

fn main() -> Result<()> {
    match plydepth_benches::arguments() {
        Some(Check::Throughput(arguments)) => throughput::run(&arguments)?,
        Some(Check::Coarse(arguments)) => coarse::run(&arguments)?,
        Some(Check::Tactics(arguments)) => tactics::run(&arguments)?,
        Some(Check::Calibration(arguments)) => calibration::run(&arguments)?,
        Some(Check::Streaming(arguments)) => streaming::run(&arguments)?,
        Some(Check::Forecasts(arguments)) => forecasts::run(&arguments)?,
        Some(Check::Sparring(arguments)) => sparring::run(&arguments)?,
        Some(Check::Marks(arguments)) => marks::run(&arguments)?,
        Some(Check::Praise(arguments)) => praise::agreement(&arguments)?,
        Some(Check::Sacrifices(arguments)) => praise::sacrifices(&arguments)?,
        Some(Check::Themes(arguments)) => themes::run(&arguments)?,
        Some(Check::Advice(arguments)) => advice::run(&arguments)?,
        Some(Check::Sample { sample, positions }) => {
            sample
                .draw(positions)?
                .iter()
                .for_each(|decision| println!("{}", decision.position.fen()));
        }
        None => {}
    }
    Ok(())
}
