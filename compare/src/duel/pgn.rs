use plydepth::internal::input::{Annotation, Line};
use plydepth::{Game, Tags};
use shakmaty::KnownOutcome;

use super::{Control, Ending, Played};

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
        tags.extend([("TimeControl", &*time_control), ("Termination", termination)]);

        let mut pairs = Tags::default();
        for (name, value) in tags {
            pairs.set(name, value);
        }
        let mut line = Line { moves: self.moves.clone(), ..Line::default() };
        line.annotate(Annotation::Comment(reason.to_owned()));
        Game::new(pairs, self.opening.clone(), line).pgn()
    }
}
