//! Folders and zip archives.

use std::fs;
use std::io::{Cursor, Write};

use plydepth_input::Reader;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{describe, read};

const FILES: [(&str, &str); 5] = [
    ("b/no ending", "[Event \"x\"]\n1. d4 *"),
    ("a.PGN", "1. e4 *"),
    ("README.txt", "These are my games."),
    ("__MACOSX/._a.pgn", "\0\u{5}"),
    ("c.epd", "4k3/8/8/8/8/8/8/R3K3 w Q - 7 30"),
];
const READ: [&str; 3] = ["e2e4", "d2d4", FILES[4].1];

#[test]
fn a_folder_gives_its_chess_files_in_the_order_of_their_names() {
    let folder = tempfile::tempdir().unwrap();
    assert!(describe(Reader::open([&folder]))[0].contains("no game"));
    for (name, text) in FILES {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    assert_eq!(describe(Reader::open([&folder])), READ);
}

#[test]
fn so_does_an_archive_and_damage_to_it_is_an_error() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in FILES {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let mut bytes = archive.finish().unwrap().into_inner();
    assert_eq!(read(bytes.clone()), READ);
    assert!(read(&bytes[..bytes.len() - 30])[0].starts_with("!f"));
    let place = bytes.windows(5).position(|window| window == b"1. e4").unwrap();
    bytes[place + 3] = b'c';
    assert!(read(bytes)[0].starts_with("!f/a.PGN"));
}
