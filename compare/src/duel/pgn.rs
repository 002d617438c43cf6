use std::fmt::Write;

use shakmaty::{KnownOutcome, Position as _};

use super::{Control, Ending, Played};

const LINE_WIDTH: usize = 79;

impl Played {
    pub fn pgn(&self, round: usize) -> String {
        let result = KnownOutcome::from_winner(self.winner).as_str();
        let (termination, reason) = match &self.ending {
            Ending::Rules(rule) => ("normal", *rule),
            Ending::Adjudication => ("adjudication", "both engines agree"),
            Ending::Time => ("time forfeit", "out of time"),
            Ending::Fault(_) => ("rules infraction", "an engine failed"),
        };
        let time_control = match self.control {
            Control::Clock { base, increment } => {
                format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
            _ => "-".to_owned(),
        };
        let (round, fen) = (round.to_string(), self.opening.fen());
        let [white, black] = self.names.each_ref().map(String::as_str);
        let mut tags = vec![
            ("Event", "plydepth match"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", &round),
        ];
        tags.extend([
            ("White", white),
            ("Black", black),
            ("Result", result),
            ("SetUp", "1"),
            ("FEN", &fen),
        ]);
        tags.extend(self.opening.is_chess960().then_some(("Variant", "Chess960")));
        tags.extend([("TimeControl", &*time_control), ("Termination", termination)]);

        let mut text = String::new();
        for (name, value) in tags {
            let escaped =
                value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            let _ = writeln!(text, "[{name} \"{escaped}\"]");
        }
        let mut width = LINE_WIDTH;
        for word in self.numbered_moves().chain([format!("{{{reason}}}"), result.to_owned()]) {
            let fits = width + 1 + word.len() <= LINE_WIDTH;
            width = if fits { width + 1 } else { 0 } + word.len();
            text.extend([if fits { " " } else { "\n" }, &word]);
        }
        text + "\n\n"
    }

    fn numbered_moves(&self) -> impl Iterator<Item = String> {
        let mut position = self.opening.clone();
        self.moves.iter().enumerate().map(move |(index, &chess_move)| {
            let (number, san) = (position.chess().fullmoves(), position.san(chess_move));
            position.play_legal(chess_move);
            match position.chess().turn() {
                shakmaty::Color::Black => format!("{number}. {san}"),
                shakmaty::Color::White if index == 0 => format!("{number}... {san}"),
                shakmaty::Color::White => san,
            }
        })
    }
}
