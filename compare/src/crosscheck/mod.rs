//! Our tables against an external engine's, with that engine's own noise as the yardstick.

mod agreement;
mod report;

use std::time::{Duration, Instant};

pub use agreement::{Agreement, Disagreement};
use plydepth::internal::{Source, Task, map_in_order};
use plydepth::{Error, Record, Settings};
pub use report::Report;

/// One position, analysed three times.
struct Triple {
    ours: Record,
    theirs: Record,
    /// The external engine on the colour-flipped position, with its moves flipped back.
    twin: Record,
    times: [Duration; 2],
}

/// What a cross-check reports on its way.
pub enum Step {
    Compared,
    /// The external engine failed and will be restarted; the position is left out.
    Failed(Error),
}

/// None if no position could be compared.
///
/// # Errors
/// If an engine does not start.
pub fn run(
    ours: &Settings,
    theirs: &Settings,
    tasks: Vec<Task>,
    mut on_step: impl FnMut(Step),
) -> Result<Option<Report>, Error> {
    let pair = |_| Ok([Source::new(ours)?, Source::new(theirs)?]);
    let mut sources = (0..ours.thread_count()).map(pair).collect::<Result<Vec<_>, Error>>()?;
    let mut triples = Vec::new();
    map_in_order(
        &mut sources,
        tasks.into_iter(),
        |sources, task| analyse(sources, &task),
        |triple| {
            on_step(
                triple
                    .map(|triple| triples.push(triple))
                    .map_or_else(Step::Failed, |()| Step::Compared),
            );
            Ok::<(), Error>(())
        },
    )?;
    Ok(Report::new(&triples))
}

fn analyse([own, external]: &mut [Source; 2], task: &Task) -> Result<Triple, Error> {
    let started = Instant::now();
    let ours = own.analyse(task)?;
    let own_time = started.elapsed();
    let theirs = external.analyse(task)?;
    let times = [own_time, started.elapsed().saturating_sub(own_time)];

    let mut twin =
        external.analyse(&Task { position: task.position.flipped(), ..Task::default() })?;
    let flip_rank = |letter: u8| {
        char::from(if letter.is_ascii_digit() { b'1' + b'8' - letter } else { letter })
    };
    for row in &mut twin.moves {
        row.uci = row.uci.bytes().map(flip_rank).collect();
    }
    Ok(Triple { ours, theirs, twin, times })
}
