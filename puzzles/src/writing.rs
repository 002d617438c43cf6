//! A puzzle as PGN, EPD or CSV.

use plydepth::internal::input::{Annotation, Glyph, Line};
use plydepth::internal::{csv_row, spreadsheet_text};
use plydepth::{Game, MoveRecord, Tags};
use shakmaty::Position as _;

use crate::Puzzle;
use crate::confirmation::placement;

const KEPT_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Pgn,
    Epd,
    Csv,
}

impl Format {
    const COLUMNS: [&str; 15] = [
        "fen",
        "kind",
        "best",
        "best_san",
        "solution",
        "avoid",
        "played",
        "value",
        "second_value",
        "steady_difficulty",
        "rating",
        "game",
        "ply",
        "white",
        "black",
    ];

    /// What stands before the first puzzle.
    pub fn header(self) -> String {
        if matches!(self, Self::Csv) { csv_row(Self::COLUMNS) } else { String::new() }
    }
}

impl Puzzle {
    pub fn written(&self, format: Format) -> String {
        match format {
            Format::Pgn => self.pgn(),
            Format::Epd => self.epd(),
            Format::Csv => self.csv(),
        }
    }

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
        tags.set("PuzzleKind", self.candidate.kind.name());
        tags.set("PuzzleDifficulty", &format!("{:.2}", self.difficulty));
        self.rating.inspect(|rating| tags.set("PuzzleRating", &format!("{rating:.0}")));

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
        Game::new(tags, position.clone(), Line { moves: self.solution.clone(), annotations }).pgn()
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
            "c0 \"{}, difficulty {:.2}{rating}\"",
            self.candidate.kind.name(),
            self.difficulty
        ));
        operations.join("; ") + ";\n"
    }

    fn csv(&self) -> String {
        let (position, record) = (&self.candidate.task.position, &self.record);
        let solution: Vec<String> = self.solution.iter().map(|&step| position.uci(step)).collect();
        let cells: [Option<String>; Format::COLUMNS.len()] = [
            Some(record.fen.clone()),
            Some(self.candidate.kind.name().to_owned()),
            record.best.clone(),
            Some(record.moves[0].san.clone()),
            Some(solution.join(" ")),
            self.candidate.avoid.clone(),
            record.played.clone(),
            Some(record.moves[0].value().0.to_string()),
            Some(record.moves[1].value().0.to_string()),
            Some(format!("{:.3}", self.difficulty)),
            self.rating.map(|rating| format!("{rating:.0}")),
            record.game.map(|game| game.to_string()),
            record.ply.map(|ply| ply.to_string()),
            record.tags.get("White").map(spreadsheet_text),
            record.tags.get("Black").map(spreadsheet_text),
        ];
        csv_row(cells.map(Option::unwrap_or_default))
    }
}
