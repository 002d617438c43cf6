use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plydepth::internal::book::{BookBuilder, OpeningBook};
use plydepth::internal::input::Date;
use plydepth::internal::knowledge::write_atomically;
use plydepth::internal::{Audit, probe_table};
use plydepth::{Book, BookError, Item, Position};
use serde_json::json;

use crate::console::{self, Progress};
use crate::input::{InputArgs, say_counts};
use crate::options::{self, FenArgs, SearchArgs, TextOrJson, ThreadArgs};
use crate::output::{self, OutputArgs};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Mine games into an extended book
    Build(Build),
    /// Show each move's statistics, its bonus, and what each factor added
    Probe(Probe),
    /// Join books; a game that is in several counts once
    Merge(Merge),
    /// Write a Polyglot opening book
    Export(Export),
    /// List popular moves that the search refutes
    Audit(AuditArgs),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Build(args) => build(args),
        Command::Probe(args) => probe(args),
        Command::Merge(args) => merge(args),
        Command::Export(args) => export(args),
        Command::Audit(args) => audit(args),
    }
}

#[derive(clap::Args)]
struct AsOf {
    /// Count ages from this date, and ignore later games [default: the latest games]
    #[arg(long, value_name = "DATE")]
    as_of: Option<Date>,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth book build masters.pgn.zst -o masters.book
  plydepth book build twic/ --min-rating 2400 --time-control classical --moves 20 -o elite.book")]
pub struct Build {
    #[arg(short, long, value_name = "BOOK")]
    output: PathBuf,
    /// The last move number that is kept
    #[arg(long, value_name = "N", default_value_t = BookBuilder::DEFAULT_MOVES, value_parser = clap::value_parser!(u32).range(1..))]
    moves: u32,
    /// Only the moves of the side that meets --player and the rating limits
    #[arg(long)]
    own_moves: bool,
    #[command(flatten)]
    as_of: AsOf,
    #[command(flatten)]
    input: InputArgs,
}

fn build(args: &Build) -> Result<()> {
    let (files, filter) = (args.input.expanded()?, args.input.filter());
    output::check_target(&args.output, &files)?;
    let (mut builder, mut reader) = (BookBuilder::new(args.moves), args.input.reader(&files));
    let progress = Progress::new("games");
    for item in &mut reader {
        match item? {
            Item::Game(game) => {
                builder.add(&game, |side| !args.own_moves || filter.admits_side(game.tags(), side));
                progress.advance(1);
            }
            Item::Warning(warning) => progress.warn(&warning),
            _ => {}
        }
    }
    let book = builder.finish(args.as_of.as_of);
    progress.finish();
    say_counts(reader.counts());
    ensure!(
        book.knowledge().decisions() > 0,
        "{}: no game has a move for a book",
        files[0].display()
    );
    save(&book, &args.output)
}

fn save(book: &Book, path: &PathBuf) -> Result<()> {
    book.knowledge().save(path)?;
    let (games, moves) = (book.games(), book.knowledge().decisions());
    console::tell(&format!("{}: {moves} moves of {games} different games", path.display()));
    Ok(())
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth book probe masters.book startpos --moves e4 c5 Nf3
  plydepth book probe masters.book '1. d4 Nf6 2. c4' --as-of 1997 --format json")]
pub struct Probe {
    /// An extended book or a Polyglot one
    book: PathBuf,
    #[command(flatten)]
    position: FenArgs,
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    as_of: AsOf,
    #[command(flatten)]
    output: OutputArgs,
}

fn probe(args: &Probe) -> Result<()> {
    let position = args.position.position()?;
    let (moves, text) = match Book::open(&args.book) {
        Err(BookError::NotABook { .. }) => {
            probe_polyglot(&OpeningBook::open(&args.book)?, &position)
        }
        book => {
            let moves = args.as_of.as_of.into_iter().fold(book?, Book::as_of).probe(&position);
            (json!(moves), probe_table(&moves))
        }
    };
    let report = json!({ "fen": position.fen(), "moves": moves });
    args.output.write_whole(std::slice::from_ref(&args.book), &args.format.either(&text, &report)?)
}

fn probe_polyglot(book: &OpeningBook, position: &Position) -> (serde_json::Value, String) {
    let (mut moves, mut lines) = (Vec::new(), vec!["move     weight\n".to_owned()]);
    for (chess_move, weight) in book.moves(position.chess()) {
        let san = position.san(chess_move);
        lines.push(format!("{san:<7}{weight:>8}\n"));
        moves.push(json!({ "uci": position.uci(chess_move), "san": san, "weight": weight }));
    }
    let text = if moves.is_empty() { probe_table(&[]) } else { lines.concat() };
    (moves.into(), text)
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  plydepth book merge masters.book this-week.book -o updated.book"
)]
pub struct Merge {
    #[arg(required = true, value_name = "BOOK")]
    books: Vec<PathBuf>,
    #[arg(short, long, value_name = "BOOK")]
    output: PathBuf,
    #[command(flatten)]
    as_of: AsOf,
}

fn merge(args: &Merge) -> Result<()> {
    output::check_target(&args.output, &args.books)?;
    let mut builder = None;
    for path in &args.books {
        let book = Book::open(path)?;
        let builder = builder.get_or_insert_with(|| BookBuilder::new(book.moves()));
        builder.merge(&book).with_context(|| path.display().to_string())?;
    }
    save(&builder.context("no book to merge")?.finish(args.as_of.as_of), &args.output)
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  plydepth book export masters.book --min-games 5 -o masters.bin"
)]
pub struct Export {
    book: PathBuf,
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out moves with fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
}

fn export(args: &Export) -> Result<()> {
    output::check_target(&args.output, std::slice::from_ref(&args.book))?;
    let book = Book::open(&args.book)?;
    Ok(write_atomically(&args.output, |file| {
        match OpeningBook::export(&book, args.min_games, file)? {
            0 => Err(std::io::Error::other(format!("no move has {} games", args.min_games))),
            _ => Ok(()),
        }
    })?)
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth book audit masters.book
  plydepth book audit masters.book --from '1. e4 e5 2. f4' --min-games 3 --margin 60")]
pub struct AuditArgs {
    book: PathBuf,
    /// Start from this FEN, or after these moves
    #[arg(long, value_name = "FEN", default_value = "startpos")]
    from: String,
    /// Check and follow moves with so many games
    #[arg(long, value_name = "N", default_value_t = 10)]
    min_games: u32,
    /// How many positions to search, the most played first
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,
    /// A move is refuted if it trails the best by so many centipawns
    #[arg(long, value_name = "CP", default_value_t = 100, value_parser = clap::value_parser!(i32).range(1..))]
    margin: i32,
    /// A line for each refuted move
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn audit(args: &AuditArgs) -> Result<()> {
    let (book, start) = (Book::open(&args.book)?, options::position(&args.from)?);
    let settings = args.threads.apply(args.search.settings()?).blind(false);
    let audit =
        Audit { least_games: args.min_games, positions: args.positions, margin: args.margin };
    let mut output = args.output.open(std::slice::from_ref(&args.book))?;
    let (progress, mut positions, mut refuted) = (Progress::new("positions"), 0, 0);
    audit.run(&book, start, &settings, |found| {
        for one in &found {
            let line = args.format.either(&format!("{one}\n"), one)?;
            progress.around(|| output.write_all(line.as_bytes()).and_then(|()| output.flush()))?;
        }
        (positions, refuted) = (positions + 1, refuted + found.len());
        progress.advance(1);
        anyhow::Ok(())
    })?;
    progress.finish();
    if positions == 0 {
        console::warn(&format_args!("no move there has {} games; see --min-games", args.min_games));
    }
    console::tell(&format!("{refuted} moves refuted in {positions} positions"));
    Ok(output.flush()?)
}
