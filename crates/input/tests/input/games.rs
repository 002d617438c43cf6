//! Faults and dialects beyond the sample files, and random games written in each notation.

use std::io::Read;

use plydepth_input::prelude::*;
use plydepth_input::{Position, Reader};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Position as _};

use crate::{first_game, read};

const NEXT: &str = "\n\n[Event \"next\"]\n\n1. d4 {fine} d5 *\n";

#[test]
fn a_stray_line_among_the_tags_does_not_part_the_moves_from_their_position() {
    let text =
        "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w – –\"]\nsee the diagram\n[White \"A\"]\n\n1. e4 Kd7 *";
    assert_eq!(
        read(text),
        ["!f, line 2: stray text among the tags: \"see the diagram\"", "e2e4 e8d7"]
    );
}

#[test]
fn a_faulty_game_is_skipped_whole_and_the_next_is_read() {
    for (game, cause) in [
        ("1. e4 e5 2. Ke3 Nc6 3. Nf3 *", "illegal move \"Ke3\""),
        ("1. Nf3 a6 2. d4 a5 3. Nd2 *", "ambiguous move \"Nd2\""),
        ("1. e4 d5 2. d5 *", "illegal move \"d5\""),
        ("1. e4 e5 2. Pf3 *", "another language"),
        ("1. e4 e5 2. Nf9 *", "cannot read \"Nf9\""),
        ("1. e4 e5 2. Ke4 Nc6 3. Nf3 1-0", "illegal move \"Ke4\""),
        ("1. e4 e5 2. Ke4 *", "illegal move \"Ke4\""),
        ("1. e4 (1. d4 e5 *", "variation is never closed"),
        ("1. e4 {oops e5 *", "comment is never closed"),
        ("[FEN \"8/8/8/8/8/8/8/8 w - -\"] 1. e4 *", "board is empty"),
    ] {
        let items = read(format!("{game}{NEXT}"));
        assert!(items[0].starts_with("!f, line ") && items[0].contains(cause), "{items:?}");
        assert_eq!(items[1..], ["d2d4 d7d5"], "{game}");
    }
}

#[test]
fn doubtful_games_are_kept_with_a_warning() {
    assert_eq!(
        read("[Result \"1-0\"]\n1. e4 0-1"),
        ["!f, line 2, game 1: the result 0-1 disagrees with the tag's 1-0", "e2e4"]
    );
    assert_eq!(
        read("1. e4 e5 3. Nf3 *"),
        ["!f, line 1, game 1: move number 3 stands where 2 is due", "e2e4 e7e5 g1f3"]
    );
}

#[test]
fn dialects_read_silently() {
    for text in [
        "1.e4 e6 2.e5 d5 3.exd6 e.p. ½-½",
        "e2e4 e7e6 e4e5 d7d5 e5d6",
        "1. e4 e6 2. e5 d5 3. exd6 1-0\0\0\r\n",
        "1. e4 {a\n[Event \"x\"]\n; b} 1… e6 2.\u{A0}e5!? $14 (2. Ke3 (2. x) 1-0) d5 ; } (\r%(\r3. e5:d6ep ± *\u{1A}",
        "  [event \"a ] b\"] [White \"O\"Neil\"] 1 e4 e6 2 e5 d5 3 ed6",
    ] {
        assert_eq!(read(text), ["e2e4 e7e6 e4e5 d7d5 e5d6"], "{text}");
    }
    assert_eq!(read("1. e4 e5\n1. d4 d5"), ["e2e4 e7e5", "d2d4 d7d5"]);
}

#[test]
fn results_are_read_as_arbiters_write_them() {
    for result in ["0-0", "+/-", "-/+", "-/-", "1-0 ff", "0-1F", "½-0", "1:0", "1 - 0", "0.5-0.5"]
    {
        let items = read(format!("[Result \"{result}\"]\n1. e4 e5 {result}{NEXT}"));
        assert_eq!(items, ["e2e4 e7e5", "d2d4 d7d5"], "{result}");
    }
    for result in ["1-0", "0-1", "1/2-1/2", "*"] {
        assert_eq!(read(format!("1. e4 e5{result}{NEXT}")), ["e2e4 e7e5", "d2d4 d7d5"], "{result}");
    }
    // Where castling is legal, only the tag tells it from a double forfeit.
    let moves = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 0-0\n";
    let plies = |tag| first_game(format!("[Result \"{tag}\"]\n{moves}")).uci_moves().len();
    assert_eq!([plies("0-0"), plies("*")], [6, 7]);
}

#[test]
fn kings_that_are_put_in_the_centre_to_signal_the_result_are_no_moves() {
    for ending in ["Ke4 1-0", "Ke4 Kd5 1-0", "Kd4 Ke5 0-1"] {
        let items = read(format!("1. a3 a6 2. {ending}{NEXT}"));
        assert!(items[0].contains("signal of the result"), "{items:?}");
        assert_eq!(items[1..], ["a2a3 a7a6", "d2d4 d7d5"]);
    }
    let first_is_legal = read("[FEN \"7k/p7/8/8/8/4K3/P7/8 w - -\"] 1. a3 a6 2. Ke4 Kd5 1-0");
    assert_eq!(first_is_legal[1], "a2a3 a7a6");
}

#[test]
fn a_slip_in_the_text_costs_a_warning_and_no_move() {
    for (game, cause) in [
        ("[Result \"1-0\"]\n1. e4 e5 2. Nf3", "without the result"),
        ("[Round 3]\n[White \"A\"]\n1. e4 e5 2. Nf3 *", "no quotation marks"),
        ("1. e4 ) e5 2. Nf3 *", "stray text"),
        ("1. e4 e5 } 2. Nf3 *", "stray text"),
        ("1. e4 e5\nWhite to play\n2. Nf3 *", "stray text"),
        ("1. e4 e5 2. Nf3 resigns 1-0", "stray text"),
    ] {
        let items = read(format!("{game}{NEXT}"));
        assert!(items[0].starts_with("!f, line ") && items[0].contains(cause), "{items:?}");
        assert_eq!(items[1..], ["e2e4 e7e5 g1f3", "d2d4 d7d5"], "{game}");
    }
}

#[test]
fn a_stray_word_that_may_have_been_a_move_never_shifts_the_others() {
    for game in ["1. e4 oops 2. e5 *", "e4 oops e5 *", "1. e4 e5 2. oops Nc6 3. Nf3 *"] {
        let items = read(format!("{game}{NEXT}"));
        let games: Vec<_> = items.iter().filter(|item| !item.starts_with('!')).collect();
        assert_eq!(games, ["d2d4 d7d5"], "{game}");
    }
}

#[test]
fn a_plain_file_that_ends_within_a_game_gives_no_part_of_it() {
    let items = read("1. d4 *\n[Result \"1-0\"]\n1. e4 e5 2.");
    assert!(items.len() == 2 && items[0] == "d2d4" && items[1].contains("cut off"), "{items:?}");
}

#[test]
fn what_a_board_cannot_have_is_dropped_from_its_fen_with_a_warning() {
    for (saved, clean) in [
        ("4k3/8/8/8/8/8/8/R3K3 w KQkq -", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"),
        ("4k3/8/8/8/8/8/8/1R2K3 w KQ -", "4k3/8/8/8/8/8/8/1R2K3 w - - 0 1"),
        ("4k3/8/8/8/8/8/8/R3K3 w - e6", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"),
    ] {
        let items = read(saved);
        assert!(items[0].contains("is dropped") && items[1] == clean, "{items:?}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Reader::from_bytes("f", b"1. e4 ".chain(std::io::repeat(b'a'))).err().unwrap();
    assert!(error.to_string().starts_with("f, line 1: the line is longer"), "{error}");
}

#[test]
fn lists_keep_their_counters() {
    let board = "4k3/8/8/8/8/8/8/R3K3 w Q -";
    let items = read(format!(
        "# list\n{board} 7 30\n{board} bm Ra8+; hmvc 7; fmvn 30;\n{board} 7 30; D1 16\n"
    ));
    assert_eq!(items, vec![format!("{board} 7 30"); 3]);
}

#[test]
fn a_twin_has_the_flipped_history() {
    let mut position = Position::default();
    "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O".split(' ').for_each(|text| position.play(text).unwrap());
    let twin = position.flipped();
    assert_eq!(twin.fen(), "rnbq1rk1/pppp1ppp/5n2/2b1p3/2B1P3/2N5/PPPP1PPP/R1BQK1NR w KQ - 5 4");
    let (start, moves) = twin.history();
    let end = moves
        .iter()
        .fold(start.clone(), |position, &chess_move| position.play(chess_move).unwrap());
    assert_eq!(end.board(), twin.chess().board());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_games_read_back_in_san_and_uci(seed: u64) {
let mut rng = fastrand::Rng::with_seed(seed);
let mut position = Chess::default();
let mut san = Vec::new();
let mut uci = Vec::new();
        while let Some(chess_move) = rng.choice(position.legal_moves()).filter(|_| uci.len() < 300) {
            uci.push(chess_move.to_uci(CastlingMode::Standard).to_string());
            san.push(SanPlus::from_move_and_play_unchecked(&mut position, chess_move).to_string());
        }
        let expected = [uci.join(" ")];
        prop_assert_eq!(read(san.join(" ")), &expected[..]);
        prop_assert_eq!(read(san.join("\r\n").replace('=', "").replace('O', "0")), &expected[..]);
        prop_assert_eq!(read(uci.join("\t")), &expected[..]);
    }

    #[test]
    fn any_text_gives_something_to_read_or_an_error(
        text in r#"(\[|\]|"|\{|\}|\(|\)|\\|\n| |;|%|\$|1\.|e4|FEN|Event|8/|k7/|1-0|--|é|½|…|.){0,60}"#
    ) {
        prop_assert!(!read(text).is_empty());
    }
}
