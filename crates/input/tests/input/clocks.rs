//! Speeds and thinking times.

use std::fmt::Write as _;

use plydepth_input::Speed::{Blitz, Bullet, Classical, Correspondence, Rapid};
use plydepth_input::prelude::*;

use crate::{first_game, read};

const ONLINE: &str = "[Site \"https://lichess.org/abcd1234\"]";
const BOARD: &str = "[Site \"Wijk aan Zee NED\"]";
const BROADCAST: &str = "[Site \"https://lichess.org/study/a/b\"][BroadcastName \"Open\"]";

/// Both sides show these clocks, move after move.
fn game(site: &str, control: &str, clocks: &[u32]) -> String {
    let mut text = format!("{site}[TimeControl \"{control}\"]\n");
    for (pair, clock) in [["Nf3", "Nf6"], ["Ng1", "Ng8"]].iter().cycle().zip(clocks) {
        let hours = clock / 3600;
        let minutes = clock / 60 % 60;
        let seconds = clock % 60;
        for san in pair {
            write!(text, "{san} {{[%clk {hours}:{minutes:02}:{seconds:02}]}} ").unwrap();
        }
    }
    text + "*"
}

/// White's, from the second move on; -1 is unknown.
fn times(site: &str, control: &str, clocks: &[u32]) -> Vec<i32> {
    let times = first_game(game(site, control, clocks)).thinking_times();
    times.iter().skip(2).step_by(2).map(|time| time.map_or(-1, |time| time as i32)).collect()
}

#[test]
fn online_speeds_follow_lichess_and_others_fide() {
    for (site, control, speed) in [
        (ONLINE, "120+1", Bullet),
        (ONLINE, "180+0", Blitz),
        (ONLINE, "300+4", Blitz),
        (ONLINE, "480+0", Rapid),
        (ONLINE, "600+0", Rapid),
        (ONLINE, "900+10", Rapid),
        (ONLINE, "900+15", Classical),
        (ONLINE, "1/259200", Correspondence),
        (BOARD, "600+0", Blitz),
        (BOARD, "300+6", Rapid),
        (BOARD, "2700+10", Rapid),
        (BOARD, "1800+30", Classical),
        (BOARD, "G/55;d5", Classical),
        (BOARD, "90+30", Classical),
        (BROADCAST, "1500+10", Rapid),
        ("[Event \"Cedar Rapids Open\"]", "?", Classical),
        ("[Event \"Cedar Rapids Blitz\"]", "?", Blitz),
        ("[Event \"World Rapid\"]", "?", Rapid),
    ] {
        let game = first_game(game(site, control, &[]).replace('*', "e4 *"));
        assert_eq!(game.tags().speed(), speed, "{site} {control}");
        assert_eq!(game.tags().is_online(), site == ONLINE, "{site}");
    }
}

#[test]
fn thinking_time_comes_from_the_clocks_and_the_increment() {
    let game = first_game(
        "[TimeControl \"60+2\"] 1. e4 {[%clk 0:01:00]} e5 {[%emt 0:00:04]} 2. d4 {[%clk 0:00:52.5]} *",
    );
    assert_eq!(game.thinking_times(), [None, Some(4.0), Some(9.5)]);
}

#[test]
fn berserk_gives_up_the_increment() {
    assert_eq!(times(ONLINE, "180+2", &[180, 175, 176]), [7, 1]);
    assert_eq!(times(ONLINE, "180+2", &[90, 85, 84]), [5, 1]);
}

#[test]
fn a_move_within_the_delay_has_no_known_time() {
    assert_eq!(times(BOARD, "G/30;d5", &[1800, 1800, 1790]), [-1, 15]);
}

#[test]
fn a_new_period_is_no_gain() {
    assert_eq!(times(BOARD, "3/5400+30:1800+30", &[5400, 5000, 6800, 6700]), [430, 30, 130]);
    // This clock adds the period only when the first runs out.
    assert_eq!(times(BOARD, "3/5400+30:1800+30", &[5400, 5000, 4900, 4800]), [430, -1, 130]);
}

#[test]
fn an_increment_on_the_last_period_counts_from_the_start_if_the_clocks_show_it() {
    assert_eq!(times(BOARD, "40/5400:1800+30", &[5430, 5450, 5360]), [10, 120]);
    let falling: Vec<u32> = (0..20).map(|moves| 5400 - 60 * moves).collect();
    assert_eq!(times(BOARD, "40/5400:1800+30", &falling), [60; 19]);
}

#[test]
fn clocks_that_belie_the_tag_give_no_times() {
    assert_eq!(times(BOARD, "5400+0", &[5400, 5420, 5440, 5300]), [-1; 3]);
    assert_eq!(times(BOARD, "900+10", &[5400, 5300, 5200]), [-1; 2]);
    let falling: Vec<u32> = (0..20).map(|moves| 600 - moves).collect();
    assert_eq!(times(ONLINE, "600+10", &falling), [-1; 19]);
}

#[test]
fn a_tag_in_minutes_that_reads_as_seconds_is_named() {
    let items = read(game("", "60+0", &[3600, 3500]));
    assert!(items[0].contains("write \"60 min\""), "{items:?}");
}

fn game_with(tags: &[(&str, &str)], moves: &str) -> plydepth_input::Game {
    let tags: String =
        tags.iter().flat_map(|(name, value)| ["[", name, " \"", value, "\"]\n"]).collect();
    first_game(format!("{tags}\n{moves} *"))
}

#[test]
fn each_site_has_its_own_speeds() {
    for (site, control, speed, is_online) in [
        ("Chess.com", "300+5", Blitz, true),
        ("https://lichess.org/abcdefgh", "300+5", Rapid, true),
        ("https://www.chess.com/live", "2700+45", Rapid, true),
        ("ICC", "60", Bullet, true),
        ("ChessKid.com", "60", Bullet, true),
        ("ICCF", "10/50", Correspondence, false),
        ("Riccione", "60", Classical, false),
    ] {
        let game = game_with(&[("Site", site), ("TimeControl", control)], "1. e4");
        assert_eq!((game.tags().speed(), game.tags().is_online()), (speed, is_online), "{site}");
    }
}

#[test]
fn a_daily_game_has_no_clock_and_a_berserk_player_no_increment() {
    let moves = "1. e4 {[%clk 0:01:00]} e5 {[%clk 0:01:00]} 2. Nf3 {[%clk 0:00:59]} Nc6 {[%clk 0:01:01]} \
        3. Bb5 {[%clk 0:00:56]} a6 {[%clk 0:01:00]}";
    let on_lichess =
        |control| game_with(&[("Site", "lichess.org"), ("TimeControl", control)], moves);
    assert_eq!(on_lichess("60+2").thinking_times()[2..], [1.0, 1.0, 3.0, 3.0].map(Some));
    assert_eq!(on_lichess("60+2").clock_before(4), Some(59.0));
    assert_eq!(on_lichess("1/259200").clock_before(4), None);
}
