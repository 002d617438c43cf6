//! Encodings, languages, lists, limits, and writing games back.

use std::io::Read;

use plydepth_input::prelude::*;
use plydepth_input::{Item, Reader};

use crate::{describe, first_game, read, reader};

#[test]
fn every_encoding_gives_the_same_names() {
    let text = "[White \"Réti – Š\"]\n1. e4 ½-½\n";
    let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{text}").encode_utf16().flat_map(order).collect()
    };
    let windows = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let marked = format!("\u{FEFF}{text}").into_bytes();
    let mixed = [&marked[..], &windows, &marked].concat();
    let wide: [Vec<u8>; 2] =
        [utf16(u16::to_le_bytes, "\u{FEFF}"), utf16(u16::to_be_bytes, "\u{FEFF}")];
    for bytes in wide.into_iter().chain([windows, mixed]) {
        for item in reader(bytes) {
            let Ok(Item::Game(game)) = item else { panic!("{item:?}") };
            assert_eq!(
                (game.tags().get("white"), game.uci_moves().join(" ").as_str()),
                (Some("Réti – Š"), "e2e4")
            );
        }
    }
}

#[test]
fn other_languages_are_read_when_named_and_never_as_pawn_moves() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Qe7 4. Rg1 Kd8 *";
    for (code, letters) in
        [("de", "KDTLS"), ("es", "RDTAC"), ("fr", "RDTFC"), ("it", "RDTAC"), ("nl", "KDTLP")]
    {
        let translated =
            |letter| "KQRBN".find(letter).map_or(letter, |place| letters.as_bytes()[place].into());
        let text: String = english.chars().map(translated).collect();
        assert_eq!(
            describe(reader(text.clone()).language(code.parse().unwrap())),
            read(english),
            "{code}"
        );
        let refused = read(text);
        assert!(refused[0].contains("language") && refused[1].contains("no game"), "{refused:?}");
    }
    // Each of these is also a pawn's move, if its first letter is dropped or taken for a file.
    for text in ["1. Cc3 *", "1. Sf3 *", "1. e4 d5 2. Dxd5 *", "1. c4 d5 2. Cxd5 *", "1. Pf3 *"] {
        assert!(read(text)[0].starts_with('!'), "{text}");
    }
}

#[test]
fn chess960_has_several_names_and_other_variants_are_skipped() {
    let game = |name| {
        read(format!("[Variant \"{name}\"][FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"] 1. O-O *")).remove(0)
    };
    for name in ["Chess960", "chess 960", "Fischerandom", "Fischer Random", "FRC", "wild/fr"] {
        assert_eq!(game(name), "e1h1", "{name}");
    }
    assert_eq!([game("Standard"), game("From Position")], ["e1g1"; 2]);
    assert!(game("Atomic").contains("skipped"));
}

#[test]
fn a_spreadsheet_gives_its_fen_column_and_keeps_the_others() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w Q - 7 30";
    for separator in [",", ";", "\t", "|"] {
        let text =
            format!("My positions\r\n\r\nid,FEN,note\r\n7,{fen},\"a,b\r\nc\"\r\n,,\r\n8,junk,\r\n")
                .replace(',', separator);
        let Some(Ok(Item::Position(position, tags))) = reader(text.clone()).next() else {
            panic!("{text}")
        };
        assert_eq!((position.fen().as_str(), tags.get("id")), (fen, Some("7")));
        assert_eq!(tags.get("note"), Some(&*format!("a{separator}b\nc")));
        assert!(read(text)[1].starts_with("!f, line 7: cannot read the FEN"));
    }
}

#[test]
fn strict_reading_ends_at_the_first_fault_and_counts_tell_what_happened() {
    let text = "1. e4 *\n1. e5 *\n1. d4 *\n";
    let strict = describe(reader(text).strict(true));
    assert!(
        strict.len() == 2 && strict[1].starts_with("!f, line 2, game 2: illegal"),
        "{strict:?}"
    );
    let mut lenient = reader(text);
    lenient.by_ref().for_each(drop);
    assert_eq!(lenient.counts().to_string(), "2 games read, 1 skipped");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let deep = format!(
        "1. e4 {}{} *\n[Event \"x\"] 1. d4 *",
        "(1. d4 ".repeat(100_000),
        ")".repeat(100_000)
    );
    let long = format!("{}*\n[Event \"x\"] 1. d4 *", "Nf3 Nf6 Ng1 Ng8\n".repeat(5001));
    for (text, limit) in [(deep, "200"), (long, "20000")] {
        let items = read(text);
        assert!(items[0].contains(limit) && items.last().unwrap() == "d2d4", "{items:?}");
    }
    let lines = std::io::Cursor::new([[b'a'; 999].as_slice(), b"\n"].concat().repeat(20_000));
    let comment = describe(Reader::from_bytes("f", b"1. e4 {".chain(lines)).unwrap());
    assert!(comment[0].contains("longer than the limit"), "{comment:?}");
}

#[test]
fn a_written_game_keeps_its_notes_and_reads_back_the_same() {
    let text = "[White \"a \\\"b\\\" \\\\\"] {start} 1. e4!? {[%clk 0:01:00] x} (1. d4 $14 d5 (1... Nf6 ; y } z\n)) 1... e5 1-0";
    let written = first_game(text).pgn();
    for part in ["a \\\"b\\\" \\\\", "start", "$5", "[%clk 0:01:00] x", "$14", "Nf6", " z", "1-0"] {
        assert!(written.contains(part), "{part} in {written}");
    }
    assert_eq!(read(written.clone()), ["e2e4 e7e5"]);
    assert_eq!(first_game(written.clone()).pgn(), written);
}

#[test]
fn tags_past_their_limits_are_left_out_with_a_warning() {
    let many: String = (0..1100)
        .flat_map(|number| ["[T", &number.to_string(), " \"x\"]\n"].map(String::from))
        .collect();
    let long = format!("[Note \"{}\"]\n", "x".repeat(5000));
    for (tags, limit) in [(many, "limit of 1000"), (long, "limit of 4096")] {
        let items = read(format!("[Event \"x\"]\n{tags}1. e4 *"));
        assert!(items[0].contains(limit) && items[1..] == ["e2e4"], "{items:?}");
    }
}

#[test]
fn an_epd_string_may_hold_quotes_and_semicolons() {
    let line = r#"4k3/8/8/8/8/8/8/R3K3 w Q - c0 "the \"a; b\" rule"; id "C:\\";"#;
    for (line, id) in [(line.to_owned(), "C:\\"), (line.replace("C:\\\\", "7"), "7")] {
        let Some(Ok(Item::Position(_, tags))) = reader(line).next() else { panic!() };
        assert_eq!([tags.get("c0"), tags.get("id")], [Some("the \"a; b\" rule"), Some(id)]);
    }
}

#[test]
fn a_lichess_puzzle_starts_after_the_move_of_the_opponent() {
    let before = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1";
    let after = "5k2/8/8/8/8/8/8/R3K3 w - - 1 2";
    let row = format!("0a1B2,{before},e8f8 a1a8,1500,75");
    assert_eq!(read(format!("PuzzleId,FEN,Moves,Rating,RatingDeviation\n{row}")), [after]);
    assert_eq!(read(row.clone()), [after]);
    assert_eq!(read(format!("id,FEN,Moves,Rating,Tries\n{row}")), [after]);
    assert_eq!(read(format!("id,FEN,Moves,Score,Tries\n{row}")), [before]);
}

#[test]
fn a_rating_may_have_a_thousands_mark() {
    for text in ["1075", "1.075", "1,075", "1 075", "1075?", "1075 (est.)"] {
        let game = first_game(format!("[WhiteElo \"{text}\"] 1. e4 *"));
        assert_eq!(game.tags().rating(shakmaty::Color::White), Some(1075), "{text}");
    }
}
