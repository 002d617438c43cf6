//! The user's game with our notes added. Ours carry a tag, so that annotating again replaces them.

use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Glyph, Line};
use shakmaty::{Color, Position as _};

use crate::analysis::entry::{self, Entry};
use crate::analysis::record::{MEASURE_NAMES, measure_values};
use crate::review::Verdict;
use crate::review::verdict::Contest;
use crate::{Centipawns, Error, Game, Position, Record};

const SIGNATURE: &str = "[%plydepth";
/// Ends our words, which follow our command.
const END: &str = "[%plydepth end]";
const BEST_LINE: &str = "[%plydepth best]";
const BEST_LINE_PLIES: usize = 8;

/// `entries` are of one game, or the one of a listed position.
pub fn annotated(entries: &[Entry]) -> Result<String, Error> {
    entry::fragments(entries).map(annotated_fragment).collect()
}

fn annotated_fragment(entries: &[Entry]) -> Result<String, Error> {
    let (first, (mut game, missing)) = (&entries[0].record, entry::game_of(entries)?);
    if first.game.is_some() && entries[0].game_text.is_none() {
        // The tags then stand as in a game that came with its text.
        game = entry::read_game(&game.pgn_as_read())?;
    }
    let mut line = game.line().clone();
    remove_our_notes(&mut line);
    let mut notes = Vec::new();
    for Entry { record, .. } in entries {
        let position = record.position()?;
        let ply = record.ply.filter(|_| record.played.is_some());
        let place = ply.map_or(0, |ply| (ply.0 as usize).saturating_sub(missing));
        notes.extend(
            notes_on(record, &position, line.after(place)).into_iter().map(|note| (place, note)),
        );
    }
    // Ours come first, so that a user's `[%eval]` is never taken for the start of them.
    let (mut annotations, variations): (Vec<_>, Vec<_>) =
        notes.into_iter().partition(|(_, note)| !matches!(note, Annotation::Variation(_)));
    annotations.extend(line.annotations.into_iter().chain(variations));
    annotations.sort_by_key(|&(place, _)| place);
    let mut tags = game.tags().clone();
    tags.set("Result", game.outcome().map_or("*", shakmaty::KnownOutcome::as_str));
    let pool = entries.iter().find_map(|entry| entry.record.forecast.as_ref()?.pool);
    let pool = pool.map(|pool| format!(", {pool} ratings")).unwrap_or_default();
    tags.set("Plydepth", &(first.method() + &pool));
    Ok(Game::new(1, tags, game.start().clone(), Line { annotations, ..line }).pgn())
}

fn notes_on<'a>(
    record: &Record,
    position: &Position,
    mut users: impl Iterator<Item = &'a Annotation> + Clone,
) -> Vec<Annotation> {
    let judges =
        |note: &Annotation| matches!(note, Annotation::Glyph(glyph) if glyph.suffix().is_some());
    let has_eval =
        |note: &Annotation| matches!(note, Annotation::Comment(text) if text.contains("[%eval"));
    let verdict = Verdict::of(record);
    let glyph =
        verdict.as_ref().and_then(|own| own.grade.glyph()).filter(|_| !users.clone().any(judges));
    let rival =
        Contest::of(record).and_then(|own| own.rival).filter(|_| record.confirmation.is_some());
    let moves = rival.map_or_else(|| record.expected_moves(position), |rival| rival.line);
    let mut best = Line { moves, ..Line::default() };
    best.moves.truncate(BEST_LINE_PLIES);
    let mut facts = facts(record);
    facts.extend(glyph.map(|glyph| format!("mark={}", glyph.0)));
    if record.played.is_none() && !best.moves.is_empty() {
        facts.push(format!("line={}", position.sans(&best.moves).join(",")));
    }
    let (theirs, eval) = (users.clone().any(has_eval), eval(record, position));
    facts.extend(eval.as_ref().filter(|_| theirs).map(|eval| format!("eval={eval}")));
    let eval = eval.filter(|_| !theirs).map_or(String::new(), |eval| format!("[%eval {eval}] "));
    let reason = verdict.filter(|own| own.grade.mark().is_some()).map(|own| own.explanation);
    let practical = record.practical.as_ref().filter(|own| Some(&own.uci) != record.best.as_ref());
    let words: Vec<String> =
        reason.into_iter().chain(practical.and_then(|own| own.sentence(record))).collect();
    let words =
        if words.is_empty() { String::new() } else { format!(" {} {END}", words.join(" ")) };
    let comment = format!("{eval}{SIGNATURE} {}]{words}", facts.join(" "));

    let mut notes: Vec<_> = glyph.map(Annotation::Glyph).into_iter().collect();
    notes.push(Annotation::Comment(comment));
    // One of ours that the user has written in was not removed.
    let is_there =
        users.any(|note| matches!(note, Annotation::Variation(line) if line.moves == best.moves));
    let has_better = match &record.confirmation {
        Some(deeper) => deeper.rival.value > deeper.played.value,
        None => record.played.is_some() && record.played != record.best,
    };
    if has_better && !is_there {
        best.annotate(Annotation::Comment(BEST_LINE.to_owned()));
        notes.push(Annotation::Variation(best));
    }
    notes
}

/// The value for White after the move played; none after mate.
fn eval(record: &Record, position: &Position) -> Option<String> {
    let confirmed = record.confirmation.as_ref().map(|own| own.played.value);
    let value = confirmed
        .or(record.played_move().or(record.moves.first()).map(crate::MoveRecord::value))?;
    let for_white = if position.chess().turn() == Color::White { value.0 } else { -value.0 };
    let plies_left = Centipawns::MATE.0 - value.0.abs() - i32::from(record.played.is_some());
    Some(match value.mate_in_moves() {
        Some(_) if plies_left == 0 => return None,
        Some(_) => format!("#{}", (plies_left + 1) / 2 * for_white.signum()),
        None => format!("{:.2}", f64::from(for_white) / 100.0),
    })
}

fn facts(record: &Record) -> Vec<String> {
    let (played, forecast) = (record.played_move(), record.forecast.as_ref());
    let own = [
        ("hazard", record.hazard),
        ("loss", played.map(|row| row.loss)),
        ("swing", played.map(|row| row.swing)),
        ("steady_difficulty", record.steady_difficulty),
    ];
    let measures = MEASURE_NAMES.into_iter().zip(measure_values(record.measures)).take(4);
    let chances = [
        ("chance_of_best", forecast.map(|forecast| forecast.chance_of_best)),
        ("chance_of_mistake", forecast.map(|forecast| forecast.chance_of_mistake)),
    ];
    let numbers = own.into_iter().chain(measures).chain(chances);
    let mut facts: Vec<_> =
        numbers.filter_map(|(name, value)| Some(format!("{name}={:.2}", value?))).collect();
    facts.extend(played.map(|row| format!("points_lost={:.1}", row.points_lost)));
    facts.extend(played.and_then(|row| row.book).map(|mark| format!("book={:+}", mark.bonus)));
    facts.extend(forecast.filter(|own| own.extrapolated).map(|_| "extrapolated".to_owned()));
    facts.extend(record.novelty.then(|| "novelty".to_owned()));
    facts
}

pub fn remove_our_notes(line: &mut Line) {
    let mut our_glyphs = Vec::new();
    line.annotations.retain_mut(|(place, annotation)| match annotation {
        Annotation::Comment(text) if text.contains(SIGNATURE) => {
            our_glyphs.extend(remove_our_commands(text).map(|glyph| (*place, Annotation::Glyph(glyph))));
            !text.trim().is_empty()
        }
        Annotation::Variation(variation) => {
            !matches!(&variation.annotations[..], [(_, Annotation::Comment(text))] if text == BEST_LINE)
        }
        _ => true,
    });
    line.annotations.retain(|note| {
        let here = &our_glyphs[our_glyphs.partition_point(|(place, _)| *place < note.0)..];
        !here.iter().take_while(|(place, _)| *place == note.0).any(|ours| ours == note)
    });
}

/// Other programs join neighbouring comments, so the user's text may stand around ours. Gives the
/// mark that we added.
fn remove_our_commands(text: &mut String) -> Option<Glyph> {
    let start = text.find(SIGNATURE)?;
    let end = start + text[start..].find(']')?;
    let number = text[start..end]
        .split_whitespace()
        .find_map(|fact| fact.strip_prefix("mark=")?.parse().ok());
    let has_own_eval = !text[start..end].contains("eval=");
    let is_just_before = |&eval: &usize| {
        has_own_eval
            && text[eval..start].split_once(']').is_some_and(|(_, rest)| rest.trim().is_empty())
    };
    let start = text[..start].rfind("[%eval ").filter(is_just_before).unwrap_or(start);
    let end = text[end..].find(END).map_or(end, |words| end + words + END.len() - 1);
    text.replace_range(start..=end, "");
    number.map(Glyph)
}
