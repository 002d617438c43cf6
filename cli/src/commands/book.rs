use std::path::PathBuf;
use std::slice::from_ref;

use anyhow::Result;
use plydepth::book::{self, AuditOptions, BuildOptions, OpeningBook};
use plydepth::render::{opening_book_table, probe_table};
use plydepth::run::merge_books_to;
use plydepth::{Book, BookError, Date};
use serde_json::json;

use crate::args::output::ReportArgs;
use crate::args::position::FenArgs;
use crate::args::request;
use crate::args::search::{SearchArgs, ThreadArgs};
use crate::args::source::InputArgs;
use crate::console::Console;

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

pub fn run(command: &Command, console: &Console) -> Result<()> {
    match command {
        Command::Build(args) => build(args, console),
        Command::Probe(args) => probe(args, console),
        Command::Merge(args) => merge(args, console),
        Command::Export(args) => export(args, console),
        Command::Audit(args) => audit(args, console),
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
  plydepth book build twic/ --min-rating 2400 --time-control classical --moves 20 -o elite.book
  plydepth book build twic/ --player Carlsen --color black -o carlsen.book")]
pub struct Build {
    #[arg(short, long, value_name = "BOOK")]
    output: PathBuf,
    /// The last move number that is kept
    #[arg(long, value_name = "N", default_value_t = BuildOptions::default().moves, value_parser = clap::value_parser!(u32).range(1..))]
    moves: u32,
    /// Only the moves of the side that meets --player and the rating limits
    #[arg(long)]
    own_moves: bool,
    #[command(flatten)]
    as_of: AsOf,
    #[command(flatten)]
    input: InputArgs,
}

fn build(args: &Build, console: &Console) -> Result<()> {
    let mut request = request(&[&args.input]);
    request.selection.own_moves = args.own_moves;
    let mut options = BuildOptions::default();
    options.moves = args.moves;
    options.as_of = args.as_of.as_of;
    describe(&request.open()?.build_book(&options, &args.output, &console.monitor)?, console);
    Ok(())
}

fn describe(book: &Book, console: &Console) {
    console.tell(format_args!(
        "{} moves of {} different games",
        book.knowledge().decisions(),
        book.games()
    ));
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
    #[command(flatten)]
    as_of: AsOf,
    #[command(flatten)]
    report: ReportArgs,
}

fn probe(args: &Probe, console: &Console) -> Result<()> {
    let position = args.position.position()?;
    let output = args.report.create(from_ref(&args.book), console)?;
    let (moves, text) = match Book::open(&args.book) {
        Err(BookError::NotABook { .. }) => {
            let moves = OpeningBook::open(&args.book)?.probe(&position);
            (json!(moves), opening_book_table(&moves))
        }
        book => {
            let moves = match args.as_of.as_of {
                Some(date) => book?.as_of(date).probe(&position),
                None => book?.probe(&position),
            };
            (json!(moves), probe_table(&moves))
        }
    };
    Ok(output
        .finish_with(args.report.either(text, &json!({ "fen": position.fen(), "moves": moves })))?)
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

fn merge(args: &Merge, console: &Console) -> Result<()> {
    describe(
        &merge_books_to(&args.books, args.as_of.as_of, &args.output, &console.monitor)?,
        console,
    );
    Ok(())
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

fn export(args: &Export, console: &Console) -> Result<()> {
    let mut request = request(&[]);
    request.book = Some(args.book.clone());
    Ok(request.open()?.export_book(args.min_games, &args.output, &console.monitor)?)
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
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn audit(args: &AuditArgs, console: &Console) -> Result<()> {
    let mut request = request(&[&args.threads, &args.search]);
    request.book = Some(args.book.clone());
    let job = request.open()?;
    let mut options = AuditOptions::default();
    options.from = args.from.parse()?;
    options.min_games = args.min_games;
    options.positions = args.positions;
    options.margin = args.margin;

    let mut output = args.report.create(&job.inputs(), console)?.keep_if_unfinished();
    let mut refuted = 0;
    let positions =
        book::audit(job.book()?, job.settings(), &options, &console.monitor, |found| {
            refuted += 1;
            output.write(args.report.either(format_args!("{found}\n"), &found))
        })?;
    if positions == 0 {
        console.say(format_args!(
            "warning: no move there has {} games; see --min-games",
            args.min_games
        ));
    }
    console.tell(format_args!("{refuted} moves refuted in {positions} positions"));
    Ok(output.finish()?)
}
