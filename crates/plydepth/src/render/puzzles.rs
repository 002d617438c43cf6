//! A puzzle as PGN, EPD or CSV.

use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Glyph, Line};
use shakmaty::{Move, Position as _};

use super::csv::{Cell, Row, csv_line, number, text, whole};
use super::text::{json_line, printable};
use crate::puzzles::RatedPuzzle;
use crate::puzzles::confirmation::{Puzzle, placement};
use crate::review::verdict::is_sound;
use crate::{Game, MoveRecord};

const MOST_VARIATIONS: usize = 8;

type Column = fn(&Puzzle) -> Option<Cell>;

const COLUMNS: [(&str, Column); 18] = [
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
    ("answers", |own| text(Some(own.answers().join(" ")))),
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
    /// A page to solve them on.
    Html,
    /// A page of diagrams to print, with the answers at its end.
    Sheet,
}

impl PuzzleFormat {
    /// What stands before the first puzzle.
    pub fn header(self) -> String {
        if self == Self::Csv { csv_line(COLUMNS.map(|(name, _)| name)) } else { String::new() }
    }

    /// Whether it is written by [`Self::page`], all at once.
    pub fn is_page(self) -> bool {
        matches!(self, Self::Html | Self::Sheet)
    }

    /// One page that loads nothing from the network.
    pub fn page(self, puzzles: &[Puzzle]) -> String {
        super::homework::page(puzzles, self == Self::Sheet)
    }

    /// One puzzle; nothing for a page.
    pub fn text(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Pgn => puzzle.pgn(),
            Self::Epd => puzzle.epd(),
            Self::Csv => Row::of_puzzle(puzzle).csv(false),
            Self::Jsonl => json_line(&Row::of_puzzle(puzzle)),
            Self::Html | Self::Sheet => String::new(),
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

    pub(super) fn side(&self) -> &'static str {
        self.record.mover().fold_wb("White", "Black")
    }

    pub(super) fn task(&self) -> String {
        let played = self.record.played_move().filter(|_| self.candidate.verdict.is_some());
        match (&self.candidate.punished, played) {
            (Some(bait), _) => format!("What is wrong with {bait}?"),
            (None, Some(row)) => format!(
                "The game went {}. Find better.",
                self.candidate.task.position.numbered(&row.san, true)
            ),
            (None, None) => "Find the best move.".to_owned(),
        }
    }

    pub(super) fn also_sound(&self) -> String {
        let others: Vec<&str> = self.steps[0].answers().skip(1).map(|row| &*row.san).collect();
        if others.is_empty() {
            String::new()
        } else {
            format!("Also sound: {}. ", others.join(", "))
        }
    }

    /// From the deeper table alone, so that it agrees with the solution.
    pub(super) fn why(&self) -> String {
        let (record, position) = (&self.record, &self.candidate.task.position);
        let best = &record.moves[0];
        let wrong = self.trap().or(record.moves.iter().find(|row| !is_sound(record, row)));
        let beside = wrong.map(|row| {
            let reply = row
                .line(position)
                .get(..2)
                .map(|line| format!(" after {}", position.after(&line[..1]).san(line[1])));
            format!(", and {} {}{}", row.san, row.value(), reply.unwrap_or_default())
        });
        let game =
            ["White", "Black"].map(|side| record.tags.known(side).unwrap_or(side)).join(" – ");
        printable(&format!(
            "{} is worth {}{}. From {game}; rated {:.0}.",
            best.san,
            best.value(),
            beside.unwrap_or_default(),
            self.puzzle_rating
        ))
    }

    fn pgn(&self) -> String {
        let (position, record) = (&self.candidate.task.position, &self.record);
        let mut tags = record.tags.roster();
        tags.set("Result", position.after(&self.solution).chess().outcome().as_str());
        tags.set("PuzzleKind", &self.kind().to_string());
        tags.set("PuzzleHazard", &format!("{:.2}", self.hazard));
        tags.set("PuzzleDifficulty", &format!("{:.2}", self.difficulty));
        self.rating.inspect(|rating| tags.set("PuzzleRating", &format!("{rating:.0}")));
        tags.set("PuzzleSiteRating", &format!("{:.0}", self.puzzle_rating));

        tags.set(
            "ChapterName",
            &format!("{} to move, rated {:.0}", self.side(), self.puzzle_rating),
        );
        tags.set("ChapterMode", "gamebook");
        tags.set("Orientation", &self.side().to_lowercase());

        let task = format!("{} to move. {}", self.side(), self.task());
        let mut annotations = vec![
            (0, Annotation::Comment(task)),
            (1, Annotation::Glyph(Glyph::GOOD)),
            (1, Annotation::Comment(self.why())),
        ];
        let variation = |mut moves: Vec<Move>, plies, comment: String| {
            moves.truncate(plies);
            Annotation::Variation(Line {
                moves,
                annotations: vec![(1, Annotation::Comment(comment))],
            })
        };
        for (step, ply) in self.steps.iter().zip((1..).step_by(2)) {
            let other = |row: &MoveRecord| {
                (
                    ply,
                    variation(row.line(&step.position), 1, format!("Also sound: {}.", row.value())),
                )
            };
            annotations.extend(step.answers().skip(1).take(MOST_VARIATIONS).map(other));
        }
        annotations.extend(self.trap().map(|row| {
            (1, variation(row.line(position), 4, format!("An error: it is worth {}.", row.value())))
        }));
        annotations.sort_by_key(|&(ply, _)| ply);
        Game::new(1, tags, position.clone(), Line { moves: self.solution.clone(), annotations })
            .pgn()
    }

    fn epd(&self) -> String {
        let (record, mut position) = (&self.record, self.candidate.task.position.clone());
        let answers: Vec<&str> = self.steps[0].answers().map(|row| &*row.san).collect();
        let mut operations = vec![format!("{} bm {}", placement(&position), answers.join(" "))];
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
