use anyhow::{Context, Result};
use plydepth::metrics::{Accumulator, Parameters, SwingKind};
use plydepth::{Depth, Settings};
use plydepth_benches::bootstrap;
use plydepth_benches::sample::{Decision, Sample};
use plydepth_engine::Root;
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::{AllMoves, Cell, Precision, Request};
use plydepth_input::prelude::*;
use plydepth_metrics::scoring::rank_correlation;
use rayon::prelude::*;

/// A late find is kept in another table if it ends with no more loss than this.
const KEPT: f64 = 0.1;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sample: Sample,
    #[arg(long, default_value_t = 500)]
    positions: usize,
    #[arg(long, default_value_t = Settings::DEFAULT_DEPTH)]
    depth: Depth,
}

struct Searched {
    difficulty: f64,
    nodes: f64,
    /// Each legal move's scaled loss by depth.
    losses: Vec<Vec<f64>>,
    last_column: Vec<Cell>,
}

fn search(decision: &Decision, request: Request) -> Result<Searched> {
    let root = Root::after(decision.position.history());
    let moves = root.board().legal_moves();
    let mut last_column = Vec::new();
    let mut rows = vec![Vec::new(); moves.len()];
    let nodes = AllMoves::new(&Network::embedded(), InstructionSet::best())?.search(
        &root,
        request,
        |column, _| {
            for (row, &legal) in rows.iter_mut().zip(&moves) {
                row.extend(
                    column
                        .iter()
                        .find(|cell| cell.chess_move == legal)
                        .map(|cell| f64::from(cell.value.0)),
                );
            }
            column.clone_into(&mut last_column);
        },
    );
    let table = Accumulator::from_rows(&rows, &Parameters::default())?;
    let of_move =
        |row: usize| (1..).map_while(|depth| Some(table.scaled_losses(depth)?[row])).collect();
    let difficulty = table.measures().map_or(0.0, |measures| measures.difficulty);
    Ok(Searched {
        difficulty,
        nodes: nodes as f64,
        losses: (0..moves.len()).map(of_move).collect(),
        last_column,
    })
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let decisions = arguments.sample.draw(arguments.positions)?;
    let all = |request| {
        decisions.par_iter().map(|decision| search(decision, request)).collect::<Result<Vec<_>>>()
    };
    let request = Request::exact(arguments.depth);
    let exact = all(request)?;
    let reordered = all(Request { order_seed: Some(arguments.sample.seed), ..request })?;
    let coarse = all(Request { precision: Precision::Coarse, ..request })?;

    let agreement = |other: &[Searched], positions: &[usize]| {
        rank_correlation(
            &positions
                .iter()
                .map(|&at| (exact[at].difficulty, other[at].difficulty))
                .collect::<Vec<_>>(),
        )
    };
    let positions: Vec<usize> = (0..decisions.len()).collect();
    let nodes = |tables: &[Searched]| tables.iter().map(|table| table.nodes).sum::<f64>();
    for (name, other) in [("exact in another order", &reordered), ("coarse", &coarse)] {
        let rows = exact
            .iter()
            .zip(other)
            .flat_map(|(exact, other)| exact.losses.iter().zip(&other.losses));
        let late: Vec<_> =
            rows.filter(|(exact, _)| SwingKind::of(exact) == Some(SwingKind::LateFind)).collect();
        println!(
            "{name}: difficulty's rank correlation with exact {:.3}, {:.2} of its nodes, {} of its {} late finds",
            agreement(other, &positions).context("difficulty never varies")?,
            nodes(other) / nodes(&exact),
            late.iter().filter(|(_, other)| other.last().is_some_and(|&loss| loss <= KEPT)).count(),
            late.len(),
        );
    }
    let lead = bootstrap(&positions, |draw| {
        Some(agreement(&coarse, draw)? - agreement(&reordered, draw)?)
    });
    println!("coarse less reordered: {:.3}", lead.context("difficulty never varies")?);
    let cells = || coarse.iter().flat_map(|table| &table.last_column);
    let share = cells().filter(|cell| cell.is_coarse).count() as f64 / cells().count() as f64;
    println!("coarse cells in the last column: {:.0}%", 100.0 * share);
    Ok(())
}
