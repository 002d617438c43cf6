//! plydepth as an engine for chess GUIs. One thread reads commands while another searches.

mod commands;
mod options;
mod output;
mod search;

use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex};

use crate::book::advice::Advice;
use plydepth_engine::Board;
use plydepth_engine::nnue::Network;
use plydepth_engine::search::Player;
use plydepth_input::Position;
use plydepth_input::prelude::*;

use commands::Go;
use options::Options;
use output::Output;
use search::Search;

use crate::Settings;

/// Far more than the longest game needs. The rest of a longer line is read as further lines.
const LONGEST_COMMAND: u64 = 1 << 20;

struct Server {
    /// The one that it was started with, and the one in use.
    own_network: Arc<Network>,
    network: Arc<Network>,
    output: Output,
    options: Options,
    /// None after a `position` that was refused, so that no move is given for the wrong one.
    position: Option<Position>,
    /// None while it searches, and when the options have changed.
    player: Option<Player>,
    search: Option<Search>,
}

/// Plays with the network of `settings`, and answers commands until `quit`, or until the input
/// has ended and a limited search is done.
///
/// # Errors
/// If the input cannot be read.
pub fn serve(
    settings: &Settings,
    input: impl BufRead,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    serve_with(settings.loaded_network(), input, output)
}

pub fn serve_with(
    network: Arc<Network>,
    mut input: impl BufRead,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let mut server = Server::new(network, Output(Arc::new(Mutex::new(output))));
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_COMMAND).read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(&line);
        let words: Vec<&str> = text.trim_start_matches('\u{FEFF}').split_whitespace().collect();
        // The protocol says to pass over unknown words before a command.
        let start = words.iter().position(|word| commands::NAMES.contains(word));
        match words[start.unwrap_or(0)..] {
            [] => {}
            ["quit", ..] => {
                server.search.as_ref().map(Search::stop);
                break;
            }
            [command, ref arguments @ ..] => {
                let outcome = match text.split_once(command) {
                    Some((_, rest)) if command == "setoption" => server.set_option(rest),
                    _ => server.obey(command, arguments),
                };
                if let Err(message) = outcome {
                    server.output.complain(&message);
                }
            }
        }
        line.clear();
    }
    server.finish_search();
    Ok(())
}

impl Server {
    fn new(network: Arc<Network>, output: Output) -> Self {
        let (options, position) = (Options::default(), Some(Position::default()));
        let own_network = Arc::clone(&network);
        Self { own_network, network, output, options, position, player: None, search: None }
    }

    fn obey(&mut self, command: &str, arguments: &[&str]) -> Result<(), String> {
        match command {
            "uci" => self.introduce(),
            "isready" => {
                let prepared = if self.search.is_none() {
                    self.take_player().map(|player| self.player = Some(player))
                } else {
                    Ok(())
                };
                self.output.say("readyok");
                prepared?;
            }
            "ucinewgame" => {
                self.finish_search();
                self.player.as_mut().map(Player::new_game);
            }
            "position" => {
                self.position = None;
                self.position = Some(commands::position(arguments, self.options.chess960())?);
            }
            "go" => {
                if let Err(message) = self.go(arguments) {
                    self.output.complain(&message);
                    self.output.say("bestmove 0000");
                }
            }
            "stop" => self.search.iter().for_each(Search::stop),
            "ponderhit" => self.search.iter().for_each(Search::ponder_hit),
            "debug" | "register" => {}
            _ => {
                return Err(format!(
                    "unknown command {:?}",
                    command.chars().take(40).collect::<String>()
                ));
            }
        }
        Ok(())
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let (needs, file) = (self.options.memory_and_threads(), self.options.network.clone());
        self.options.set(text)?;
        if needs != self.options.memory_and_threads() || file != self.options.network {
            self.finish_search();
            self.player = None;
        }
        if file != self.options.network {
            self.network = Arc::clone(&self.own_network);
            if let Some(file) = self.options.network.take() {
                let refusal = |cause| format!("{}: {cause}", file.display());
                self.network = Arc::new(Network::from_file(&file).map_err(refusal)?);
                self.options.network = Some(file);
            }
        }
        Ok(())
    }

    fn introduce(&self) {
        self.output.say(concat!("id name plydepth ", env!("CARGO_PKG_VERSION")));
        self.output.say("id author the plydepth authors");
        Options::declarations().for_each(|declaration| self.output.say(&declaration));
        self.output.say("uciok");
    }

    fn go(&mut self, arguments: &[&str]) -> Result<(), String> {
        self.finish_search();
        let position = self.position.clone().ok_or("there is no position to search")?;
        let (mut go, ignored) = commands::go(arguments, &position, &self.options);
        if !ignored.is_empty() {
            self.output.complain(&format!("go: ignored {}", ignored.join(" ")));
        }
        if !go.infinite {
            self.consult_books(&position, &mut go);
        }
        let search = Search::start(self.take_player()?, position, go, self.output.clone());
        self.search = Some(search.map_err(|cause| format!("cannot start a thread: {cause}"))?);
        Ok(())
    }

    fn consult_books(&self, position: &Position, go: &mut Go) {
        let (board, wanted) = (Board::from(position.chess()), &go.limits.moves);
        let is_allowed = |chess_move| {
            wanted.is_empty() || board.import(chess_move).is_some_and(|own| wanted.contains(&own))
        };
        let seed = self.options.book_seed().unwrap_or_else(|| fastrand::u64(..));
        let (chess_move, reason) = match self.options.books().advise(position, seed, is_allowed) {
            Advice::Opening(drawn, _) => (drawn, "opening book".to_owned()),
            Advice::Automatic(first, bonus) => (first, format!("automatic, bonus {bonus:+}")),
            Advice::Search(bonuses) => {
                let written = |&(known, bonus)| format!(" {} {bonus:+}", position.uci(known));
                if !bonuses.is_empty() {
                    let list: String = bonuses.iter().map(written).collect();
                    self.output.say(&format!("info string bonuses{list}"));
                }
                return go.limits.bonuses = board.import_all(&bonuses);
            }
        };
        self.output.say(&format!("info string {}: {reason}", position.uci(chess_move)));
        go.book_move = board.import(chess_move);
    }

    fn take_player(&mut self) -> Result<Player, String> {
        let (megabytes, threads) = self.options.memory_and_threads();
        let fresh = || {
            let mut player =
                Player::new(&self.network, megabytes << 20, threads).map_err(|cause| {
                    format!("no memory for a hash table of {megabytes} MB: {cause}")
                })?;
            // Touches the pages now, not on the clock.
            player.new_game();
            Ok(player)
        };
        self.player.take().map_or_else(fresh, Ok)
    }

    fn finish_search(&mut self) {
        if let Some(search) = self.search.take() {
            self.player = search.finish();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const WORD: &str = "(position|startpos|fen|moves|e2e4|8/8|go|depth|wtime|winc|movestogo|mate|searchmoves|ponder|\
        stop|ponderhit|ucinewgame|setoption|name|MultiPV|BookFile|OwnBook|value|-?[0-9]{1,40}|\\PC{1,3})";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_line_keeps_the_server_from_searching(lines in prop::collection::vec(prop::collection::vec(WORD, 0..8), 0..6)) {
            let heard = Arc::new(Mutex::new(Vec::new()));
            let mut server = Server::new(Network::embedded(), Output(heard.clone()));
            for line in lines {
                let words: Vec<&str> = line.iter().map(String::as_str).collect();
                let _ = server.set_option(&line.join(" "));
                let _ = words.split_first().map(|(command, arguments)| server.obey(command, arguments));
                server.obey("stop", &[]).unwrap();
            }
            server.obey("position", &["startpos", "moves", "f2f3", "e7e5", "g2g4"]).unwrap();
            server.obey("go", &["depth", "2"]).unwrap();
            server.finish_search();
            prop_assert!(heard.lock().unwrap().ends_with(b"bestmove d8h4\n"));
        }
    }
}
