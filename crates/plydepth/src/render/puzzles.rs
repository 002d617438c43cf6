//! A puzzle as PGN, EPD or CSV.

use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Glyph, Line};
use shakmaty::Position as _;

use super::csv::{Cell, Row, csv_line, number, text, whole};
use super::text::json_line;
use crate::puzzles::RatedPuzzle;
use crate::puzzles::confirmation::{Puzzle, placement};
use crate::{Game, MoveRecord, Tags};

const KEPT_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

type Column = fn(&Puzzle) -> Option<Cell>;

const COLUMNS: [(&str, Column); 17] = [
    ("fen", |own| text(Some(&own.record.fen))),
    ("kind", |own| text(Some(own.kind().to_string()))),
    ("best", |own| text(own.record.best.as_ref())),
    ("best_san", |own| text(Some(&own.record.moves[0].san))),
    ("solution", |own| text(Some(own.solution().join(" ")))),
    ("avoid", |own| text(own.candidate.avoid.as_ref())),
    ("played", |own| text(own.record.played.as_ref())),
    ("value", |own| whole(Some(own.record.moves[0].value().0))),
    ("second_value", |own| whole(Some(own.record.moves[1].value().0))),
    ("steady_difficulty", |own| number(Some((own.difficulty * 1000.0).round() / 1000.0))),
    ("rating", |own| whole(own.rating.map(|rating| rating.round_ties_even() as i64))),
    ("game", |own| whole(own.record.game)),
    ("ply", |own| whole(own.record.ply.map(|ply| ply.0))),
    ("white", |own| text(own.record.tags.get("White"))),
    ("black", |own| text(own.record.tags.get("Black"))),
    ("hazard", |own| number(Some((own.hazard * 1000.0).round() / 1000.0))),
    ("puzzle_rating", |own| whole(Some(own.puzzle_rating.round() as i64))),
];

/// How puzzles are written. It parses from its name in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum PuzzleFormat {
    /// With the solutions as moves.
    #[default]
    Pgn,
    /// With `bm`, `am` and `pv`.
    Epd,
    /// A row for each.
    Csv,
    /// The same, as an object on each line.
    Jsonl,
}

impl PuzzleFormat {
    /// What stands before the first puzzle.
    pub fn header(self) -> String {
        if self == Self::Csv { csv_line(COLUMNS.map(|(name, _)| name)) } else { String::new() }
    }

    /// One puzzle.
    pub fn text(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Pgn => puzzle.pgn(),
            Self::Epd => puzzle.epd(),
            Self::Csv => Row::of_puzzle(puzzle).csv(false),
            Self::Jsonl => json_line(&Row::of_puzzle(puzzle)),
        }
    }

    /// One puzzle that was rated: as CSV, with a header if it `is_first`, or else as a line of JSON.
    pub fn rated_text(self, puzzle: &RatedPuzzle, is_first: bool) -> String {
        let row = Row::of_rated_puzzle(puzzle);
        if self == Self::Csv { row.csv(is_first) } else { json_line(&row) }
    }
}

impl Row {
    /// The columns of [`PuzzleFormat::Csv`].
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self::new(COLUMNS.map(|(name, cell)| (name, cell(puzzle))))
    }

    /// Its `fen`, `solution`, `puzzle_rating` and `id`.
    pub fn of_rated_puzzle(puzzle: &RatedPuzzle) -> Self {
        let id = ["PuzzleId", "Id", "column1"].into_iter().find_map(|name| puzzle.tags.get(name));
        Self::new([
            ("fen", text(Some(puzzle.position.fen()))),
            ("solution", text(Some(puzzle.solution.join(" ")))),
            ("puzzle_rating", whole(puzzle.puzzle_rating.map(|rating| rating.round() as i64))),
            ("id", text(id)),
        ])
    }
}

impl Puzzle {
    fn trap(&self) -> Option<&MoveRecord> {
        self.record.moves.iter().find(|row| Some(&row.uci) == self.candidate.avoid.as_ref())
    }

    fn pgn(&self) -> String {
        let (position, record) = (&self.candidate.task.position, &self.record);
        let mut tags = Tags::default();
        for name in KEPT_TAGS {
            tags.set(
                name,
                record.tags.get(name).unwrap_or(if name == "Date" { "????.??.??" } else { "?" }),
            );
        }
        tags.set("Result", position.after(&self.solution).chess().outcome().as_str());
        tags.set("PuzzleKind", &self.kind().to_string());
        tags.set("PuzzleHazard", &format!("{:.2}", self.hazard));
        tags.set("PuzzleDifficulty", &format!("{:.2}", self.difficulty));
        self.rating.inspect(|rating| tags.set("PuzzleRating", &format!("{rating:.0}")));
        tags.set("PuzzleSiteRating", &format!("{:.0}", self.puzzle_rating));

        let side = position.chess().turn().fold_wb("White", "Black");
        let task = match &self.candidate.punished {
            Some(bait) => format!("{side} to move. What is wrong with {bait}?"),
            None => format!("{side} to move."),
        };
        let (best, second) = (&record.moves[0], &record.moves[1]);
        let played = record
            .played_move()
            .map_or(String::new(), |row| format!(" The game went {}.", row.san));
        let verdict = format!(
            "It is worth {}, and the next best, {}, {}.{played}",
            best.value(),
            second.san,
            second.value()
        );
        let mut annotations = vec![
            (0, Annotation::Comment(task)),
            (1, Annotation::Glyph(Glyph::GOOD)),
            (1, Annotation::Comment(verdict)),
        ];
        if let Some(trap) = self.trap() {
            let mut line = Line {
                moves: position.read_move(&trap.uci).into_iter().collect(),
                ..Line::default()
            };
            line.annotate(Annotation::Glyph(Glyph::MISTAKE));
            line.annotate(Annotation::Comment(format!(
                "The trap: it looks good at first, and is worth {}.",
                trap.value()
            )));
            annotations.push((1, Annotation::Variation(line)));
        }
        Game::new(1, tags, position.clone(), Line { moves: self.solution.clone(), annotations })
            .pgn()
    }

    fn epd(&self) -> String {
        let (record, mut position) = (&self.record, self.candidate.task.position.clone());
        let mut operations = vec![placement(&position) + " bm " + &record.moves[0].san];
        operations.extend(self.trap().map(|trap| format!("am {}", trap.san)));
        operations.push(format!(
            "hmvc {}; fmvn {}",
            position.chess().halfmoves(),
            position.chess().fullmoves()
        ));
        let step = |&step: &shakmaty::Move| {
            let san = position.san(step);
            position.play_legal(step);
            san
        };
        operations
            .push(format!("pv {}", self.solution.iter().map(step).collect::<Vec<_>>().join(" ")));
        operations.extend(
            record.game.zip(record.ply).map(|(game, ply)| format!("id \"game {game}, ply {ply}\"")),
        );
        let rating = self.rating.map_or(String::new(), |rating| format!(", rating {rating:.0}"));
        operations.push(format!(
            "c0 \"{}, difficulty {:.2}{rating}, hazard {:.2}, puzzle rating {:.0}\"",
            self.kind(),
            self.difficulty,
            self.hazard,
            self.puzzle_rating
        ));
        operations.join("; ") + ";\n"
    }
}
