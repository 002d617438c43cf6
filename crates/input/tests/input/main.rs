//! The reader, on files as people save them.

mod clocks;
mod containers;
mod games;
mod kinds;
mod selection;

use std::io::Cursor;

use plydepth_input::{Item, Reader};

/// A game as its moves, a position as its FEN, and a fault as `!` and its message.
fn describe(reader: Reader) -> Vec<String> {
    let one = |item| match item {
        Ok(Item::Game(game)) => game.uci_moves().join(" "),
        Ok(Item::Position(position, _)) => position.fen(),
        Ok(Item::Warning(warning)) => format!("!{warning}"),
        Ok(other) => panic!("{other:?}"),
        Err(error) => format!("!{error}"),
    };
    reader.map(one).collect()
}

fn reader(bytes: impl Into<Vec<u8>>) -> Reader {
    Reader::from_bytes("f", Cursor::new(bytes.into())).unwrap()
}

fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    Reader::from_bytes("f", Cursor::new(bytes.into()))
        .map_or_else(|error| vec![format!("!{error}")], describe)
}

fn first_game(bytes: impl Into<Vec<u8>>) -> plydepth_input::Game {
    let mut games = reader(bytes)
        .filter_map(|item| if let Ok(Item::Game(game)) = item { Some(game) } else { None });
    games.next().unwrap()
}
