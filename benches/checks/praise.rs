//! Our verdicts on moves that others hold to be good.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plydepth::review::{Grade, Verdict};
use plydepth::{Item, Reader, Record, Settings};
use plydepth_benches::sample::{Decision, review};
use plydepth_benches::{from_root, share_by_game};
use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Glyph, is_held_out};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_parser = from_root)]
    file: PathBuf,
    /// Take the games or puzzles that are not held out, as tuning must
    #[arg(long)]
    tuning: bool,
}

fn grades(decisions: &[Decision]) -> Result<Vec<(Record, Grade)>> {
    let graded = |record: Record| Verdict::of(&record).map(|verdict| (record, verdict.grade));
    Ok(review(&Settings::default(), decisions)?.into_iter().filter_map(graded).collect())
}

/// Checks the sacrifices in a CSV file with the columns Id, FEN, Solution, Rating and Themes.
pub fn sacrifices(Arguments { file, tuning }: &Arguments) -> Result<()> {
    const LEAST_RATING: u16 = 2600;
    let mut first_moves = Vec::new();
    let mut solutions = Vec::new();
    for item in Reader::open([file]) {
        let Item::Position(mut position, tags) = item? else { continue };
        let field = |name| tags.get(name).unwrap_or_default();
        if is_held_out(field("Id")) == *tuning
            || !field("Themes").split(' ').any(|theme| theme == "sacrifice")
            || field("Rating").parse::<u16>()? < LEAST_RATING
        {
            continue;
        }
        let mut decisions = Vec::new();
        for (ply, text) in field("Solution").split(' ').enumerate() {
            let played = position.read_move(text)?;
            if ply % 2 == 0 {
                let position = position.clone();
                decisions.push(Decision { position, played: Some(played), ..Decision::default() });
            }
            position.play_legal(played);
        }
        let graded = grades(&decisions)?;
        let id = field("Id").to_owned();
        for (record, grade) in graded.iter().filter(|(_, grade)| grade.is_error()) {
            println!("{}: {:?} is our {grade}", record.fen(), record.context.played);
        }
        first_moves.push((id.clone(), graded[0].1));
        solutions.push((id, graded.iter().any(|&(_, grade)| grade >= Grade::Mistake)));
    }
    ensure!(!solutions.is_empty(), "there is no such puzzle");
    let first = |fits: fn(Grade) -> bool| {
        share_by_game(first_moves.iter().map(|(id, grade)| (id, fits(*grade))))
    };
    println!("first moves that get ? or ??: {}", first(|grade| grade >= Grade::Mistake));
    println!("that get ! or !!: {}", first(|grade| grade <= Grade::Excellent));
    println!("solutions in which some move gets ? or ??: {}", share_by_game(solutions));
    Ok(())
}

/// Each move of the games that have a mark of praise, with its game and whether it has one.
fn annotated(file: &Path, tuning: bool) -> Result<Vec<(Decision, (u64, bool))>> {
    let mut moves = Vec::new();
    for item in Reader::open([file]) {
        let Item::Game(game) = item? else { continue };
        let is_praise = |annotation: &Annotation| {
            matches!(annotation, Annotation::Glyph(Glyph::GOOD | Glyph::BRILLIANT))
        };
        let is_praised = |ply: usize| game.line().after(ply + 1).any(is_praise);
        if game.tags().is_held_out() != tuning && (0..game.moves().len()).any(is_praised) {
            moves.extend(game.decisions().enumerate().map(|(ply, (position, played))| {
                let played = Some(played);
                let tags = game.tags().clone();
                (Decision { position, played, tags }, (game.number(), is_praised(ply)))
            }));
        }
    }
    Ok(moves)
}

pub fn agreement(Arguments { file, tuning }: &Arguments) -> Result<()> {
    let (decisions, theirs): (Vec<_>, Vec<_>) = annotated(file, *tuning)?.into_iter().unzip();
    ensure!(!decisions.is_empty(), "no move has ! or !!");
    let ours = grades(&decisions)?.into_iter().map(|(_, grade)| grade);
    let cases: Vec<_> = ours.zip(theirs).collect();
    let praised_by_them = |fits: fn(Grade) -> bool| {
        share_by_game(cases.iter().filter(|(grade, _)| fits(*grade)).map(|&(_, theirs)| theirs))
    };
    let by_us = |fits: fn(Grade) -> bool| {
        let praised = cases.iter().filter(|(_, (_, is_praised))| *is_praised);
        share_by_game(praised.map(|&(grade, (game, _))| (game, fits(grade))))
    };
    println!("the annotators praise, of all moves: {}", praised_by_them(|_| true));
    println!("of our ! and !!: {}", praised_by_them(|grade| grade <= Grade::Excellent));
    println!("of our other only moves: {}", praised_by_them(|grade| grade == Grade::OnlyMove));
    println!("of their ! and !!, we praise: {}", by_us(|grade| grade <= Grade::Excellent));
    println!("we name an only move: {}", by_us(|grade| grade == Grade::OnlyMove));
    println!("we give ? or ??: {}", by_us(|grade| grade >= Grade::Mistake));
    Ok(())
}
