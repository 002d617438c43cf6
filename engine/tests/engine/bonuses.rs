//! Bonuses at the root of the playing search.

use std::sync::Arc;

use plydepth_engine::nnue::Network;
use plydepth_engine::search::{Limits, Player};
use plydepth_engine::{Board, Depth, Move, Root};
use proptest::prelude::*;

use crate::common::{cases, chess, games};

fn player() -> Player {
    Player::new(&Network::embedded(), 1 << 20, 1).unwrap()
}

/// The first move of each of the last depth's lines, with the value that is reported for it.
fn think(player: &mut Player, root: &Root, depth: u32, limits: Limits) -> Vec<(Move, i32)> {
    let limits = Limits { depth: Some(Depth::clamped(depth)), ..limits };
    let mut lines = Vec::new();
    player.think(root, &limits, &Arc::default(), &mut |report| {
        lines.truncate(report.rank - 1);
        lines.push((report.line[0], report.value.0));
    });
    lines
}

fn with(bonuses: &[(Move, i32)]) -> Limits {
    Limits { bonuses: bonuses.to_vec(), ..Limits::default() }
}

fn root(fen: &str) -> Root {
    Root::new(Board::from(&chess(fen)))
}

fn legal(root: &Root, uci: &str) -> Move {
    let written = |&chess_move: &Move| {
        root.board().export(chess_move).to_uci(shakmaty::CastlingMode::Standard).to_string()
    };
    root.board().legal_moves().into_iter().find(|legal| written(legal) == uci).unwrap()
}

const ITALIAN: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";

#[test]
fn a_bonus_decides_between_near_equal_moves_but_saves_no_blunder() {
    let root = root(ITALIAN);
    for uci in ["f1b5", "f1c4", "d2d4", "b1c3"] {
        let favourite = legal(&root, uci);
        assert_eq!(think(&mut player(), &root, 9, with(&[(favourite, 50)]))[0].0, favourite);
    }
    let blunder = legal(&root, "f1a6");
    assert_ne!(think(&mut player(), &root, 9, with(&[(blunder, 50)]))[0].0, blunder);
}

#[test]
fn mates_take_no_bonus() {
    let root = root("7k/8/5K2/8/8/8/8/R5R1 w - - 0 1");
    let plain = think(&mut player(), &root, 8, Limits { lines: 40, ..Limits::default() });
    let quickest = plain[0];
    let slower = plain.iter().find(|line| line.1 < plain[0].1).unwrap();
    assert!(slower.1 > 31_900);
    let biased = think(&mut player(), &root, 8, with(&[(quickest.0, -50), (slower.0, 50)]));
    assert_eq!(biased[0].1, quickest.1);
}

#[test]
fn no_bonus_stays_in_the_hash_table() {
    let root = root(ITALIAN);
    let everything: Vec<_> = root.board().legal_moves().iter().map(|&one| (one, 900)).collect();
    let true_value = think(&mut player(), &root, 10, Limits::default())[0].1;
    let mut reused = player();
    let during = think(&mut reused, &root, 10, with(&everything))[0].1;
    let afterwards = think(&mut reused, &root, 6, Limits::default())[0].1;
    assert!([during, afterwards].iter().all(|value| (value - true_value).abs() < 40));
}

proptest! {
    #![proptest_config(cases(60))]

    /// Every window is shifted, and none may hide the move whose value plus bonus is greatest.
    #[test]
    fn the_choice_maximises_value_plus_bonus(
        (start, moves) in games(6),
        sizes in prop::collection::vec(-50..=50, 256),
    ) {
        let root = Root::after((&start, &moves));
        // Where quiescence has moves to prune, a value depends a little on its window.
        let ends_quietly = |&chess_move: &Move| {
            let after = root.board().after(chess_move);
            let is_quiet = |&reply: &Move| {
                let reply = after.export(reply);
                !reply.is_capture() && !reply.is_promotion()
            };
            !after.in_check() && after.legal_moves().iter().all(is_quiet)
        };
        let moves: Vec<_> = root.board().legal_moves().into_iter().filter(ends_quietly).collect();
        prop_assume!(moves.len() > 1);
        let among = Limits { moves, ..Limits::default() };
        let all = think(&mut player(), &root, 1, Limits { lines: 256, ..among.clone() });
        let bonuses: Vec<_> = all.iter().map(|line| line.0).zip(sizes).collect();
        let merit = |place: usize| all[place].1 + bonuses[place].1;
        let chosen = think(&mut player(), &root, 1, Limits { bonuses: bonuses.clone(), ..among })[0].0;
        let place = all.iter().position(|line| line.0 == chosen).unwrap();
        prop_assert_eq!(Some(merit(place)), (0..all.len()).map(merit).max());
    }
}

/// Deeper searches of one position differ a little from each other, but far less than these bonuses.
#[test]
fn a_deep_search_weighs_a_bonus_against_a_real_loss() {
    const NOISE: i32 = 130;
    let root = root(ITALIAN);
    let all = think(&mut player(), &root, 7, Limits { lines: 256, ..Limits::default() });
    let losing: Vec<_> = all
        .iter()
        .map(|&(one, value)| (one, value, all[0].1 - value))
        .filter(|row| row.2 > 2 * NOISE)
        .collect();
    assert!(losing.len() >= 4, "{all:?}");
    for (chess_move, value, shortfall) in losing {
        let chosen = |bonus| think(&mut player(), &root, 7, with(&[(chess_move, bonus)]))[0];
        let enough = chosen(shortfall + NOISE);
        let too_little = chosen(shortfall - NOISE);
        assert!(enough.0 == chess_move && (enough.1 - value).abs() < NOISE, "{enough:?} {value}");
        assert_ne!(too_little.0, chess_move);
    }
}
