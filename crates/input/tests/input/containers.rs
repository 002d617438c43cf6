//! Folders, compression and zip archives.

use std::fs;
use std::io::{Cursor, Write};

use plydepth_input::Reader;
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{describe, read};

const FILES: [(&str, &str); 6] = [
    ("b/no ending", "[Event \"x\"]\n1. d4 *"),
    ("a.PGN", "1. e4 *"),
    ("README.txt", "These are my games."),
    ("__MACOSX/._a.pgn", "\0\u{5}"),
    ("c.epd", "4k3/8/8/8/8/8/8/R3K3 w Q - 7 30"),
    ("d.pgn.unfinished", "1. h4 *"),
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

fn zipped<T: AsRef<[u8]>>(files: impl IntoIterator<Item = (&'static str, T)>) -> Vec<u8> {
    zipped_by(CompressionMethod::Stored, files)
}

fn zipped_by<T: AsRef<[u8]>>(
    method: CompressionMethod,
    files: impl IntoIterator<Item = (&'static str, T)>,
) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn so_does_an_archive_and_damage_to_it_is_an_error() {
    let mut bytes = zipped(FILES);
    assert_eq!(read(bytes.clone()), READ);
    let place = bytes.windows(5).position(|window| window == b"1. e4").unwrap();
    bytes[place + 3] = b'c';
    assert!(read(bytes)[0].starts_with("!f/a.PGN"));
}

#[test]
fn an_archive_within_an_archive_is_read_up_to_a_limit() {
    let mut bytes = zipped([("a.pgn", "1. a3 *".into()), ("more.zip", zipped(FILES))]);
    for _ in 0..3 {
        assert_eq!(read(bytes.clone()), [&["a2a3"], &READ[..]].concat());
        bytes = zipped([("inner", bytes)]);
    }
    assert!(read(bytes).last().unwrap().contains("limit of 4"));
}

#[test]
fn a_download_cut_anywhere_gives_its_whole_games_and_a_warning() {
    const GAMES: usize = 3000;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = |_| {
        let event: String = std::iter::repeat_with(|| rng.alphanumeric()).take(100).collect();
        format!("[Event \"{event}\"]\n\n1. e4 e5\n2. Nf3 *\n\n")
    };
    let text = (0..GAMES).map(&mut game).collect::<String>().into_bytes();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    gzip.write_all(&text).and_then(|()| bzip2.write_all(&text)).unwrap();
    let zstd = zstd::encode_all(&text[..], 1).unwrap();
    let [stored, deflated] = [CompressionMethod::Stored, CompressionMethod::Deflated]
        .map(|method| zipped_by(method, [("a", &text)]));
    for bytes in [gzip.finish().unwrap(), bzip2.finish().unwrap(), zstd, stored, deflated] {
        assert_eq!(read(bytes.clone()), vec!["e2e4 e7e5 g1f3"; GAMES]);
        let lengths = std::iter::repeat_with(|| rng.usize(bytes.len() / 2..bytes.len()));
        for length in lengths.take(5).chain([bytes.len() - 3]) {
            let (faults, games): (Vec<_>, Vec<_>) =
                read(&bytes[..length]).into_iter().partition(|item| item.starts_with('!'));
            assert!(games.len() > GAMES / 5 && games.iter().all(|game| game == "e2e4 e7e5 g1f3"));
            assert!(faults.last().unwrap().contains("cut short"), "{faults:?}");
        }
    }
}

#[test]
fn zstd_with_a_long_window_is_read() {
    // The flush keeps the length from the encoder, so the frame's sixth byte gives its window. That is then
    // set as `zstd --long=31` writes it for a pipe.
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(b"1. e4 *").and_then(|()| encoder.flush()).unwrap();
    let mut bytes = encoder.finish().unwrap();
    bytes[5] = (31 - 10) << 3;
    assert!(zstd::decode_all(&bytes[..]).is_err());
    assert_eq!(read(bytes), ["e2e4"]);
}

#[test]
fn a_cut_archive_whose_headers_lack_their_lengths_is_refused_with_the_cause() {
    let mut archive = ZipWriter::new_stream(Vec::new());
    archive.start_file("a.pgn", SimpleFileOptions::default()).unwrap();
    archive.write_all(b"1. e4 *").unwrap();
    let bytes = archive.finish().unwrap().into_inner();
    assert_eq!(read(bytes.clone()), ["e2e4"]);
    let items = read(&bytes[..bytes.len() - 30]);
    assert!(
        items.len() == 1 && items[0].contains("cut short, and cannot be read in part"),
        "{items:?}"
    );
}
