use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use plydepth::internal::Task;
use plydepth::metrics::{Accumulator, Parameters};
use plydepth::{Depth, Record, Settings};
use plydepth_benches::Peer;
use plydepth_benches::sample::Sample;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_uci::client::Engine;

use crate::analyse;

/// Thread counts take turns on so many positions, so that both meet the same noise.
const TURN: usize = 250;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sample: Sample,
    #[command(flatten)]
    peer: Peer,
    #[arg(long, default_value_t = 1000)]
    positions: usize,
    /// How many of them the kernels and the peer are timed on
    #[arg(long, default_value_t = 30)]
    speed_positions: usize,
    #[arg(long, default_value = "10")]
    depth: Depth,
    /// Networks to time besides the embedded one
    #[arg(long, value_parser = plydepth_benches::from_root)]
    net: Vec<std::path::PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let tasks = arguments.sample.draw(arguments.positions)?;
    let settings = Settings::default().depth(arguments.depth);
    threads_and_measures(&settings, &tasks)?;
    nodes_a_second(
        arguments,
        &settings.threads(1),
        &tasks[..arguments.speed_positions.min(tasks.len())],
    )
}

fn timed(settings: &Settings, tasks: &[Task], total: &mut Duration) -> Result<Vec<Record>> {
    let started = Instant::now();
    let records = analyse(settings, tasks)?;
    *total += started.elapsed();
    Ok(records)
}

fn threads_and_measures(settings: &Settings, tasks: &[Task]) -> Result<()> {
    let (mut one, mut two, mut measuring) = (Duration::ZERO, Duration::ZERO, Duration::ZERO);
    for turn in tasks.chunks(TURN) {
        let records = timed(&settings.clone().threads(1), turn, &mut one)?;
        ensure!(
            records == timed(&settings.clone().threads(2), turn, &mut two)?,
            "thread counts disagree"
        );
        let started = Instant::now();
        for record in &records {
            let rows: Vec<Vec<f64>> = record
                .moves
                .iter()
                .map(|row| row.values.iter().map(|value| value.0.into()).collect())
                .collect();
            let table = Accumulator::from_rows(&rows, &Parameters::default())?;
            ensure!(
                table.measures().is_some() && table.measures() == record.measures,
                "{} failed",
                record.fen
            );
            black_box(table.swings());
        }
        measuring += started.elapsed();
    }
    println!(
        "{} positions with no failure: {one:.1?} on one thread, {two:.1?} on two",
        tasks.len()
    );
    println!("two threads: {:.2} times one", one.div_duration_f64(two));
    println!("measures: {:.2}% of the time", 100.0 * measuring.div_duration_f64(one));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("peak memory of the process: {}", peak.map_or("unknown on this system", str::trim));
    Ok(())
}

fn nodes_a_second(arguments: &Arguments, settings: &Settings, tasks: &[Task]) -> Result<()> {
    let kernel = |set: InstructionSet| (set.name().to_owned(), settings.clone().instructions(set));
    let mut variants: Vec<_> = InstructionSet::available().into_iter().map(kernel).collect();
    for net in &arguments.net {
        let settings = settings.clone().network(net)?;
        variants.push((format!("net of width {}", settings.loaded_network().width()), settings));
    }
    let mut sources = variants
        .iter()
        .map(|(_, settings)| plydepth::internal::Source::new(settings))
        .collect::<Result<Vec<_>, _>>()?;
    let mut peer = Engine::start(&arguments.peer.engine())?;
    let (mut totals, mut peer_total) =
        (vec![(Duration::ZERO, 0); variants.len()], (Duration::ZERO, 0));
    for task in tasks {
        for (source, (time, nodes)) in sources.iter_mut().zip(&mut totals) {
            let started = Instant::now();
            *nodes += source.analyse(task)?.nodes;
            *time += started.elapsed();
        }
        let (time, nodes) =
            peer.table(&task.position, arguments.depth)?.costs.pop().unwrap_or_default();
        peer_total = (peer_total.0 + time, peer_total.1 + nodes);
    }
    let millions = |(time, nodes): (Duration, u64)| nodes as f64 / time.as_secs_f64() / 1e6;
    println!("{}: {:.2} million nodes a second", peer.name(), millions(peer_total));
    for ((name, _), total) in variants.iter().zip(totals) {
        println!(
            "{name}: {:.2} million, {:.1} times the peer",
            millions(total),
            millions(total) / millions(peer_total)
        );
    }
    Ok(())
}
