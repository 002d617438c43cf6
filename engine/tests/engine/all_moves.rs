use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::{AllMoves, Cell, Precision, Request};
use plydepth_engine::{Depth, Root};
use proptest::prelude::*;
use shakmaty::CastlingMode;

use crate::common::{cases, chess, games};

type Table = Vec<Vec<Cell>>;

pub fn searcher() -> AllMoves {
    AllMoves::new(&Network::embedded(), InstructionSet::best()).unwrap()
}

fn table_with(search: &mut AllMoves, root: &Root, request: Request) -> Table {
    let mut columns = Vec::new();
    search.search(root, request, |column, _| columns.push(column.to_vec()));
    columns
}

fn request(depth: u32, precision: Precision) -> Request {
    Request { precision, ..Request::exact(Depth::clamped(depth)) }
}

pub fn table(root: &Root, depth: u32, precision: Precision) -> Table {
    table_with(&mut searcher(), root, request(depth, precision))
}

pub fn root(fen: &str, moves: &str) -> Root {
    let mut root = Root::new((&chess(fen)).into());
    moves.split_whitespace().for_each(|uci| root.play(legal(&root, uci)));
    root
}

fn legal(root: &Root, uci: &str) -> plydepth_engine::Move {
    let text = |&legal: &_| root.board().export(legal).to_uci(CastlingMode::Standard).to_string();
    root.board().legal_moves().into_iter().find(|legal| text(legal) == uci).unwrap()
}

fn row(root: &Root, uci: &str, depth: u32) -> Vec<i32> {
    let value = |column: &Vec<Cell>| {
        column.iter().find(|cell| cell.chess_move == legal(root, uci)).unwrap().value.0
    };
    table(root, depth, Precision::Exact).iter().map(value).collect()
}

fn precisions() -> impl Strategy<Value = Precision> {
    prop_oneof![Just(Precision::Exact), Just(Precision::Coarse)]
}

const BEFORE_NA4: &str = "r2q1rk1/pp2ppbp/1np2np1/2Q3B1/3PP1b1/2N2N2/PP3PPP/3RKB1R b K - 6 11";

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_position_and_its_twin_have_one_table((start, moves) in games(30), precision in precisions()) {
        let twin_start = shakmaty::Position::to_setup(&start, shakmaty::EnPassantMode::Legal).into_mirrored();
        let twin_moves: Vec<_> = moves.iter().map(|chess_move| chess_move.to_mirrored()).collect();
        let twin = Root::after((&twin_start.position(CastlingMode::Chess960).unwrap(), &twin_moves));
        let mut expected = table(&twin, 7, precision);
        expected.iter_mut().flatten().for_each(|cell| cell.chess_move = cell.chess_move.flipped());
        prop_assert_eq!(table(&Root::after((&start, &moves)), 7, precision), expected);
    }

    #[test]
    fn every_instruction_set_gives_one_table((start, moves) in games(30), precision in precisions()) {
        let root = Root::after((&start, &moves));
        let expected = table(&root, 7, precision);
        for set in InstructionSet::available() {
            let mut search = AllMoves::new(&Network::embedded(), set).unwrap();
            prop_assert_eq!(&table_with(&mut search, &root, request(7, precision)), &expected);
        }
    }

    #[test]
    fn columns_hold_every_move_and_ties_keep_their_order((start, moves) in games(60), precision in precisions()) {
        let root = Root::after((&start, &moves));
        let mut earlier = root.board().legal_moves().to_vec();
        for (depth, column) in (1..).zip(table(&root, 7, precision)) {
            let cell_of = |chess_move: &_| *column.iter().find(|cell| cell.chess_move == *chess_move).unwrap();
            let mut expected: Vec<Cell> = earlier.iter().map(cell_of).collect();
            expected.sort_by_key(|cell| std::cmp::Reverse(cell.value));
            prop_assert_eq!(expected.len(), column.len());
            prop_assert!(depth == 1 || expected == column);
            prop_assert!(column.first().is_none_or(|best| !best.is_coarse));
            prop_assert!(precision == Precision::Coarse || column.iter().all(|cell| !cell.is_coarse));
            earlier = column.iter().map(|cell| cell.chess_move).collect();
        }
    }
}

#[test]
fn a_shallow_table_is_a_prefix_of_a_deep_one_whatever_came_before() {
    let root = root(BEFORE_NA4, "");
    for precision in [Precision::Exact, Precision::Coarse] {
        let request = |depth| request(depth, precision);
        let mut used = searcher();
        let deep = table_with(&mut used, &root, request(12));
        assert_eq!(table_with(&mut searcher(), &root, request(8)), deep[..8]);
        used.value_in_full(&root, legal(&root, "d8d4"));
        assert_eq!(table_with(&mut used, &root, request(8)), deep[..8]);
    }
}

#[test]
fn threads_change_neither_values_nor_nodes_nor_where_a_limit_falls() {
    let root = root(BEFORE_NA4, "");
    let columns = |threads, depth, most_nodes| {
        let mut search = searcher();
        let mut columns = Vec::new();
        search.set_threads(threads);
        let request = Request { most_nodes, ..request(depth, Precision::Coarse) };
        search.search(&root, request, |column, nodes| columns.push((column.to_vec(), nodes)));
        columns
    };
    let alone = columns(1, 30, 1_500_000);
    let last = alone.len() - 1;
    assert!(alone[last - 2].1 > 300_000, "the last two depths are not shared out");
    assert_eq!(columns(4, 30, alone[last].1), alone);
    assert_eq!(columns(2, last as u32, u64::MAX), alone[..last]);
    assert_eq!(columns(3, 30, alone[last].1 - 1), alone[..last]);
}

#[test]
fn a_coarse_move_can_be_searched_in_full_afterwards() {
    let root = root(BEFORE_NA4, "");
    let mut search = searcher();
    let last = table_with(&mut search, &root, request(9, Precision::Coarse)).pop().unwrap();
    let exact = table(&root, 9, Precision::Exact).pop().unwrap();
    let mut errors = [0; 2];
    for cell in last {
        let value = search.value_in_full(&root, cell.chess_move).unwrap();
        let truth = exact.iter().find(|other| other.chess_move == cell.chess_move).unwrap().value;
        assert!(cell.is_coarse || value == cell.value, "{cell:?} {value:?}");
        errors[0] += value.0.abs_diff(truth.0);
        errors[1] += cell.value.0.abs_diff(truth.0);
    }
    assert!(errors[0] < errors[1], "{errors:?}");
}

#[test]
fn a_search_that_spares_decided_positions_gives_the_first_columns() {
    let a_queen_up = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for (fen, columns) in [(a_queen_up, 6), (BEFORE_NA4, 8)] {
        let whole = request(8, Precision::Coarse);
        let [spared, whole] = [Request { spares_decided: true, ..whole }, whole]
            .map(|request| table_with(&mut searcher(), &root(fen, ""), request));
        assert_eq!(spared, whole[..columns]);
    }
}

#[test]
fn a_sacrifice_that_starts_out_hopeless_still_surfaces() {
    let root = root("r2q1rk1/pp2ppbp/1np2np1/2Q3B1/3PP1b1/2N2N2/PP3PPP/3RKB1R b K - 6 11", "");
    let table = table(&root, 14, Precision::Coarse);
    let sacrifice = legal(&root, "b6a4");
    assert!(table[0].iter().position(|cell| cell.chess_move == sacrifice).unwrap() > 10);
    assert_eq!(table[13][0].chess_move, sacrifice);
}

#[test]
fn mates_count_plies_from_the_root() {
    let root = root("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16", "");
    let sacrifice = row(&root, "b3b8", 6);
    assert!(sacrifice[0] < -300, "one ply and captures only show a lost queen");
    assert_eq!(sacrifice[5], 32_000 - 3);
    let root = self::root("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2", "");
    assert_eq!(row(&root, "g2g4", 4)[1..], [2 - 32_000; 3]);
}

#[test]
fn a_stalemate_is_a_draw_from_the_first_depth() {
    assert_eq!(row(&root("7k/8/p5K1/P7/8/8/8/5Q2 w - - 0 1", ""), "f1f7", 3), [0; 3]);
}

#[test]
fn a_third_occurrence_in_the_game_is_a_draw() {
    let fen = "1n2k3/pppp4/8/8/8/8/PPPP4/3QK1N1 w - - 0 1";
    let once = "g1f3 b8c6 f3g1";
    assert_eq!(row(&root(fen, &format!("{once} c6b8 {once}")), "c6b8", 4), [0; 4]);
    assert!(row(&root(fen, once), "c6b8", 4).iter().all(|&value| value < -300));
}

#[test]
fn the_hundredth_quiet_ply_draws_unless_it_mates() {
    let root = root("6k1/5ppp/8/8/8/8/1P6/R3K3 w - - 99 80", "");
    assert_eq!(row(&root, "a1a2", 3), [0; 3]);
    assert_eq!(row(&root, "a1a8", 3), [31_999; 3]);
    assert!(row(&root, "b2b4", 3)[2] > 100);
}
