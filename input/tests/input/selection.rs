use plydepth_input::{Date, Filter, Sides};

use crate::{describe, reader};

const GAMES: &str = r#"
[White "Tal, Mikhail"][WhiteElo "2700"][BlackElo "2300"][Date "1960.03.15"][Event "World Blitz"] 1. a3 *
[Black "Talbot"][WhiteElo "2650"][BlackElo "2610"][Date "1999.??.??"][TimeControl "900+10"] 1. b3 *
[whiteelo "?"][BlackElo "-"][Date "????.??.??"] 1. c3 *
"#;

fn files_of_first_moves(change: impl FnOnce(&mut Filter)) -> String {
    let mut filter = Filter::default();
    change(&mut filter);
    describe(reader(GAMES).select(filter)).iter().map(|item| &item[..1]).collect()
}

#[test]
fn each_condition_picks_its_games() {
    let only = |text: &str| vec![text.to_owned()];
    assert_eq!(files_of_first_moves(|filter| filter.players = only("mikhail tal")), "a");
    assert_eq!(files_of_first_moves(|filter| filter.players = only("Tal")), "a");
    assert_eq!(files_of_first_moves(|filter| filter.least_rating = Some(2600)), "b");
    assert_eq!(
        files_of_first_moves(
            |filter| (filter.least_rating, filter.rated) = (Some(2600), Sides::Either)
        ),
        "ab"
    );
    assert_eq!(files_of_first_moves(|filter| filter.until = Date::read("1999-06")), "a");
    assert_eq!(files_of_first_moves(|filter| filter.since = Date::read("1961")), "b");
    assert_eq!(files_of_first_moves(|filter| filter.events = only("blitz")), "a");
    for (time_control, expected) in
        [("blitz", "a"), ("rapid", "b"), ("900+10", "b"), ("classical", "c"), ("bullet", "!")]
    {
        assert_eq!(
            files_of_first_moves(|filter| filter.time_controls = only(time_control)),
            expected
        );
    }
}

#[test]
fn a_sample_has_its_share_follows_its_seed_and_lies_within_larger_ones() {
    let drawn = |share, seed| {
        let filter = Filter { share: Some(share), seed, ..Filter::default() };
        (1..=4000)
            .filter(|&game| filter.admits(game, &plydepth_input::Tags::default()))
            .collect::<Vec<u64>>()
    };
    let (small, large) = (drawn(0.1, 1), drawn(0.5, 1));
    assert!((340..460).contains(&small.len()) && small.iter().all(|game| large.contains(game)));
    assert_ne!(small, drawn(0.1, 2));
}
