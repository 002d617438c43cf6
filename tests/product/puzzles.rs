use crate::command::{OPERA, csv_rows, run, run_on};

const BOTH: [&str; 2] = [OPERA, "examples/byrne-fischer.pgn"];

fn solutions(files: &[&str], flags: &[&str]) -> Vec<String> {
    let csv =
        run(&[&["puzzles", "-fcsv", "-d10", "--confirm-depth=12"], files, flags].concat()).out;
    csv_rows(&csv).iter().map(|row| row["best_san"].clone()).collect()
}

#[test]
fn famous_finds_come_out_once_and_can_be_filtered() {
    let all = solutions(&BOTH, &[]);
    assert!(all.contains(&"Be6".to_owned()) && all.len() < 15, "{all:?}");
    assert_eq!(solutions(&[BOTH, BOTH].concat(), &[]), all);
    let fischers = solutions(&BOTH, &["--player=Fischer"]);
    assert!(fischers.contains(&"Be6".to_owned()) && fischers.len() < all.len(), "{fischers:?}");
    let [easy, hard] = ["--max-difficulty=0.25", "--min-difficulty=0.25"]
        .map(|flag| solutions(&BOTH, &[flag]).len());
    assert!(easy > 0 && hard > 0 && easy + hard == all.len(), "{easy} {hard}");
    assert_eq!(solutions(&[OPERA], &["--min-puzzle-rating=9000"]), [""; 0]);
}

#[test]
fn a_trap_that_was_fallen_into_is_to_be_punished() {
    let game = "[White \"=A\"][Black \"B\"] 1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 *";
    let puzzles = |format| {
        run_on(game, &["puzzles", "-", "-d8", "--confirm-depth=10", "--plies=11", "-f", format])
            .clean()
    };
    let rows = csv_rows(&puzzles("csv"));
    assert!(
        rows.len() == 1 && rows[0]["kind"] == "trap fallen into" && rows[0]["white"] == "'=A",
        "{rows:?}"
    );
    let pgn = puzzles("pgn");
    let read = run_on(&pgn, &["games", "-"]).json().remove(0);
    assert!(read["tags"]["FEN"] == rows[0]["fen"] && read["moves"][0] == rows[0]["best"], "{pgn}");
    let again = run_on(&puzzles("epd"), &["analyze", "-", "-d8", "-fjsonl"]).json().remove(0);
    assert_eq!(again["tags"]["bm"], again["moves"][0]["san"]);
}
