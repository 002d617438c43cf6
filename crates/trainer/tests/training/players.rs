//! The fit of one model to several pools.

use plydepth::{Analyzer, Depth, PlayerModel, Pool, Position, Record, Settings, Speed};
use plydepth_input::prelude::*;
use plydepth_trainer::players::{Sample, tables};
use shakmaty::fen::Fen;
use shakmaty::{EnPassantMode, Position as _};

use crate::random_games;

fn shallow() -> Settings {
    Settings::default().depth(Depth::new(1).unwrap()).threads(1)
}

/// A player of a strength from 0 to 1 plays the best move that often, and otherwise one of the first eight.
fn played(
    record: &Record,
    site: &str,
    rating: f64,
    strength: f64,
    rng: &mut fastrand::Rng,
) -> Record {
    let mut record = record.clone();
    let place = if rng.f64() < strength { 0 } else { rng.usize(..record.moves.len().min(8)) };
    record.context.played = Some(record.moves[place].chess_move);
    record.context.tags.set("Site", site);
    record.context.tags.set("TimeControl", "300");
    for side in ["WhiteElo", "BlackElo"] {
        record.context.tags.set(side, &format!("{rating:.0}"));
    }
    record
}

#[test]
fn a_pool_whose_ratings_are_lower_gets_a_higher_scale() {
    const LOWER_BY: f64 = 500.0;
    let mut analyzer = Analyzer::new(shallow()).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut records = Vec::new();
    for chess in random_games::positions(2, 1).iter().filter(|chess| !chess.is_game_over()) {
        let fen = Fen::from_position(chess, EnPassantMode::Legal).to_string();
        let record = analyzer.position(&Position::from_fen(&fen).unwrap()).unwrap();
        for (site, lower_by) in [("lichess.org", 0.0), ("Chess.com", LOWER_BY)].repeat(8) {
            let strength = rng.f64();
            let rating = 1000.0 + 1500.0 * strength - lower_by;
            records.push(played(&record, site, rating, strength, &mut rng));
        }
    }
    let mut sample = Sample::default();
    sample.add(&records);
    let models = sample.fit().unwrap();
    assert!(models.iter().map(PlayerModel::pool).eq([Pool::Online, Pool::ChessCom]));
    let [lichess, chess_com] = [0, 1].map(|pool| models[pool].formula().thought().unwrap());
    assert_eq!(lichess.choice, chess_com.choice);
    let shared = chess_com.scale(Speed::Blitz, false).apply(1250.0);
    let found = lichess.scale(Speed::Blitz, false).undo(shared) - 1250.0;
    assert!((found - LOWER_BY).abs() < 150.0, "{found}");
    assert_eq!(PlayerModel::parse(&models[1].to_json()).unwrap(), models[1]);
}

#[test]
fn a_search_of_tables_goes_on_from_the_files_that_are_there() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.pgn");
    let game = |number| {
        let tags =
            format!("[White \"{number}\"][Black \"B\"][WhiteElo \"800\"][BlackElo \"1500\"]");
        tags + " 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 *\n"
    };
    std::fs::write(&games, (0..1000).map(game).collect::<String>()).unwrap();
    let search = || tables::search(&games, 20, &shallow(), folder.path()).unwrap();
    let files = search();
    let names = files.iter().map(|file| file.file_name().unwrap());
    assert!(names.eq(["games-from-700.jsonl.zst", "games-from-1400.jsonl.zst"]));

    let written = std::fs::metadata(&files[0]).unwrap().modified().unwrap();
    let second = std::fs::read(&files[1]).unwrap();
    std::fs::remove_file(&files[1]).unwrap();
    assert_eq!(search(), files);
    assert_eq!(std::fs::metadata(&files[0]).unwrap().modified().unwrap(), written);
    assert_eq!(std::fs::read(&files[1]).unwrap(), second);
}
