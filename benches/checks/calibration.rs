use anyhow::Result;
use plydepth::{Centipawns, Depth, Position, Settings};
use plydepth_benches::sample::{Decision, Sample, analyse};
use plydepth_input::prelude::*;
use plydepth_metrics::statistics::mean;
use plydepth_optimise::minimise_value;
use shakmaty::fen::Fen;
use shakmaty::{EnPassantMode, Position as _};

/// A pawn is weighed in positions that are within this of level.
const LEVEL: i32 = 50;
const BIN_EDGES: [i32; 7] = [0, 25, 50, 100, 200, 400, 32_000];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sample: Sample,
    /// How many positions to fit to; as many held-out ones are checked
    #[arg(long, default_value_t = 3000)]
    positions: usize,
    #[arg(long, default_value = "8")]
    depth: Depth,
}

/// The best move's value, and the points that the side to move went on to score.
type ValueAndPoints = (Centipawns, f64);

pub fn run(arguments: &Arguments) -> Result<()> {
    let settings = Settings::default().depth(arguments.depth);
    let draw = |tuning| Sample { tuning, ..arguments.sample.clone() }.draw(arguments.positions);
    let training = draw(true)?;
    let held_out = draw(false)?;
    let held_out_values = values(&settings, &held_out)?;
    weigh_a_pawn(&settings, &held_out, &held_out_values)?;

    let training_values = values(&settings, &training)?;
    let fitting = outcomes(&training, &training_values);
    let error = |scale: f64| {
        fitting
            .iter()
            .map(|&(value, points)| {
                (1.0 / (1.0 + (-f64::from(value.0) / scale).exp()) - points).powi(2)
            })
            .sum::<f64>()
    };
    let fitted = (30..400)
        .map(f64::from)
        .min_by(|&one, &other| error(one).total_cmp(&error(other)))
        .unwrap_or_default();
    println!("least-squares scale on training games: {fitted}");

    fit_result_chances(&training, &training_values);

    println!("| lead | held-out positions | embedded curve | scored |\n|---|---|---|---|");
    let for_leader = |(value, points): ValueAndPoints| {
        if value.0 < 0 { (Centipawns(-value.0), 1.0 - points) } else { (value, points) }
    };
    let checking: Vec<ValueAndPoints> =
        outcomes(&held_out, &held_out_values).into_iter().map(for_leader).collect();
    for &[low, high] in BIN_EDGES.array_windows() {
        let bin = checking.iter().filter(|(value, _)| (low..high).contains(&value.0));
        let (expected, scored): (Vec<f64>, Vec<f64>) =
            bin.map(|&(value, points)| (plydepth::expected_score(value), points)).unzip();
        println!(
            "| from {low} | {} | {:.2} | {:.2} |",
            scored.len(),
            mean(&expected),
            mean(&scored)
        );
    }
    Ok(())
}

/// The constants of the ordered logit behind `UCI_ShowWDL`, by maximum likelihood.
fn fit_result_chances(decisions: &[Decision], values: &[Centipawns]) {
    let example = |(decision, value): (&Decision, &Centipawns)| {
        let (value, points) = *outcomes(std::slice::from_ref(decision), &[*value]).first()?;
        let pieces = decision.position.chess().board().occupied().count();
        Some(((pieces - 2) as f64 / 30.0, f64::from(value.0.clamp(-1000, 1000)), points))
    };
    let examples: Vec<_> = decisions.iter().zip(values).filter_map(example).collect();
    // The constants are in pawns here, which makes them about 1.
    let log_loss = |constants: &[f64]| {
        let of_game = |&(fullness, value, points): &(f64, f64, f64)| {
            let [margin, scale] = [0, 2]
                .map(|at| 100.0 * (constants[at] + (constants[at + 1] - constants[at]) * fullness));
            let [win, loss] =
                [value, -value].map(|lead| 1.0 / (1.0 + ((margin - lead) / scale).exp()));
            -[loss, 1.0 - win - loss, win][(2.0 * points) as usize].max(1e-9).ln()
        };
        mean(&examples.iter().map(of_game).collect::<Vec<_>>())
    };
    let fitted = minimise_value(vec![1.0; 4], log_loss);
    let shown: Vec<f64> = fitted.iter().map(|pawns| (100.0 * pawns).round()).collect();
    println!(
        "margins {:?} and scales {:?}, from bare kings to a full board",
        &shown[..2],
        &shown[2..]
    );
}

fn values(settings: &Settings, decisions: &[Decision]) -> Result<Vec<Centipawns>> {
    Ok(analyse(settings, decisions)?.iter().map(|record| record.moves[0].value()).collect())
}

fn outcomes(decisions: &[Decision], values: &[Centipawns]) -> Vec<ValueAndPoints> {
    let outcome = |(decision, &value): (&Decision, &Centipawns)| {
        let result: shakmaty::KnownOutcome = decision.tags.get("Result")?.parse().ok()?;
        Some((
            value,
            result
                .winner()
                .map_or(0.5, |winner| f64::from(winner == decision.position.chess().turn())),
        ))
    };
    decisions.iter().zip(values).filter_map(outcome).collect()
}

/// Takes a random pawn from either side of each level position, and searches again.
fn weigh_a_pawn(settings: &Settings, decisions: &[Decision], before: &[Centipawns]) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let without_a_pawn = |(decision, before): (&Decision, &Centipawns)| {
        let mut setup = decision.position.chess().to_setup(EnPassantMode::Legal);
        let pawn = setup.board.remove_piece_at(rng.choice(setup.board.pawns())?)?;
        let sign = if pawn.color == setup.turn { -1 } else { 1 };
        let position = Position::from_fen(&Fen::try_from_setup(setup).ok()?.to_string()).ok()?;
        Some((Decision { position, ..Decision::default() }, (before.0, sign)))
            .filter(|(decision, _)| decision.has_choice())
    };
    let level = decisions.iter().zip(before).filter(|(_, value)| value.0.abs() <= LEVEL);
    let (changed, facts): (Vec<Decision>, Vec<(i32, i32)>) =
        level.filter_map(without_a_pawn).unzip();
    let mut worths: Vec<i32> = values(settings, &changed)?
        .iter()
        .zip(facts)
        .map(|(after, (before, sign))| sign * (after.0 - before))
        .collect();
    worths.sort_unstable();
    let quartiles = [1, 2, 3]
        .map(|quarter| worths.get(worths.len() * quarter / 4).copied().unwrap_or_default());
    println!("a pawn in {} level positions: quartiles {quartiles:?}", worths.len());
    Ok(())
}
