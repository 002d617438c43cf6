use plydepth_input::prelude::*;
use plydepth_input::{Date, Selection, Sides};

use crate::{describe, reader};

const GAMES: &str = r#"
[White "Tal, Mikhail"][WhiteElo "2700"][BlackElo "2300"][Date "1960.03.15"][Event "World Blitz"] 1. a3 *
[Black "Talbot"][WhiteElo "2650"][BlackElo "2610"][Date "1999.??.??"][TimeControl "900+10"] 1. b3 *
[whiteelo "?"][BlackElo "-"][Date "????.??.??"] 1. c3 *
"#;

fn files_of_first_moves(change: impl FnOnce(&mut Selection)) -> String {
    let mut selection = Selection::default();
    change(&mut selection);
    describe(reader(GAMES).select(selection)).iter().map(|item| &item[..1]).collect()
}

#[test]
fn each_condition_picks_its_games() {
    let only = |text: &str| vec![text.to_owned()];
    assert_eq!(files_of_first_moves(|selection| selection.players = only("Tal, Mikhail")), "a");
    assert_eq!(files_of_first_moves(|selection| selection.players = only("Talbot")), "b");
    assert_eq!(files_of_first_moves(|selection| selection.min_rating = Some(2600)), "b");
    assert_eq!(
        files_of_first_moves(
            |selection| (selection.min_rating, selection.rated) = (Some(2600), Sides::Either)
        ),
        "ab"
    );
    assert_eq!(files_of_first_moves(|selection| selection.until = Date::read("1999-06")), "a");
    assert_eq!(files_of_first_moves(|selection| selection.since = Date::read("1961")), "b");
    assert_eq!(files_of_first_moves(|selection| selection.events = only("blitz")), "a");
    for (time_control, expected) in
        [("blitz", "a"), ("rapid", "b"), ("900+10", "b"), ("classical", "c"), ("bullet", "!")]
    {
        assert_eq!(
            files_of_first_moves(
                |selection| selection.time_controls = vec![time_control.parse().unwrap()]
            ),
            expected
        );
    }
}

#[test]
fn a_sample_has_its_share_follows_its_seed_and_lies_within_larger_ones() {
    let drawn = |share, seed| {
        let mut selection = Selection::default();
        selection.sample = Some(share);
        selection.seed = seed;
        (1..=4000)
            .filter(|&game| selection.admits_game(game, &plydepth_input::Tags::default()))
            .collect::<Vec<u64>>()
    };
    let small = drawn(0.1, 1);
    let large = drawn(0.5, 1);
    assert!((340..460).contains(&small.len()) && small.iter().all(|game| large.contains(game)));
    assert_ne!(small, drawn(0.1, 2));
}
