//! Our marks of errors before a deep peer.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plydepth::review::{Grade, Verdict};
use plydepth::{Monitor, Position, Record, Settings, Source, analysis};
use plydepth_benches::judge::Judge;
use plydepth_benches::{from_root, share_by_game};
use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::{INACCURACY, MISTAKE};

/// No review should pass over a loss of so many points.
const GROSS: f64 = 20.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// Held-out games with [%eval], or their saved analysis
    #[arg(required = true, value_parser = from_root)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    judge: Judge,
}

struct Case {
    game: Option<u64>,
    grade: Grade,
    /// Whether the game's own values cast doubt on the move.
    is_doubted: bool,
    /// The points that the move lost, according to the peer.
    lost: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut moves = 0;
    let mut suspects = Vec::new();
    let source = Source::open(&arguments.files)?;
    analysis::analyze(&source, &Settings::default(), &Monitor::default(), |entry| {
        let record = entry.record;
        if let Some((verdict, judged)) = Verdict::of(&record).zip(record.context.judged.as_ref())
            && record.context.tags.is_held_out()
        {
            moves += 1;
            // The peer is slow, so the game's own values choose where it looks for gross errors.
            let is_doubted = judged.points_lost >= INACCURACY;
            if is_doubted || verdict.grade == Grade::Blunder {
                suspects.push((verdict.grade, is_doubted, record));
            }
        }
        Ok(())
    })?;
    ensure!(moves > 0, "no move of a held-out game has an [%eval]");
    let played = |record: &Record| -> Result<_> {
        let position = Position::from_fen(&record.fen())?;
        let played = record.context.played.context("no move was played")?;
        Ok((position, played))
    };
    let played: Vec<_> =
        suspects.iter().map(|(.., record)| played(record)).collect::<Result<_>>()?;
    let lost = arguments.judge.points_lost(&played)?;
    let mut cases = Vec::new();
    for (((grade, is_doubted, record), lost), (position, played)) in
        suspects.into_iter().zip(lost).zip(played)
    {
        if lost >= GROSS && grade < Grade::Mistake || lost < MISTAKE && grade == Grade::Blunder {
            println!(
                "{}: {} is our {grade}, and loses {lost:.0}",
                record.fen(),
                position.san(played)
            );
        }
        cases.push(Case { game: record.context.game, grade, is_doubted, lost });
    }
    println!("{moves} moves, of which the peer judged {}", cases.len());
    let gross = cases.iter().filter(|case| case.is_doubted && case.lost >= GROSS);
    let marked = share_by_game(gross.map(|case| (case.game, case.grade >= Grade::Mistake)));
    println!("errors of {GROSS} points or more that get ? or ??: {marked}");
    let blunders = cases.iter().filter(|case| case.grade == Grade::Blunder);
    let upheld = share_by_game(blunders.map(|case| (case.game, case.lost >= MISTAKE)));
    println!("our ?? that lose {MISTAKE} points or more: {upheld}");
    Ok(())
}
