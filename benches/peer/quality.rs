//! How far each column is from the judge's verdict, in scaled loss.

use anyhow::{Context, Result};
use plydepth::Centipawns;
use plydepth::internal::Task;
use plydepth::metrics::Parameters;
use plydepth_benches::judge::Judge;
use plydepth_metrics::statistics::mean;

use crate::trial::{Column, Trial};

/// Shallower columns are too quick to time and too poor to matter.
pub const FIRST_DEPTH: usize = 6;

/// One contestant on one position at one depth.
#[derive(Clone, Copy)]
pub struct Mark {
    pub seconds: f64,
    pub nodes: f64,
    /// The judge's loss for the column's best move.
    pub regret: f64,
    /// The mean difference between the column's loss and the judge's, over the judge's top moves.
    pub top_error: f64,
    /// The same for the move played.
    pub played_error: f64,
}

/// One contestant's marks: by depth from [`FIRST_DEPTH`], then by position.
#[derive(Default)]
pub struct Curve(pub Vec<Vec<Mark>>);

impl Curve {
    pub fn at(&self, depth: usize) -> Option<&[Mark]> {
        self.0.get(depth - FIRST_DEPTH).map(Vec::as_slice)
    }

    pub fn depths(&self) -> impl Iterator<Item = (usize, &[Mark])> {
        (FIRST_DEPTH..).zip(self.0.iter().map(Vec::as_slice))
    }
}

pub fn average(marks: &[Mark]) -> Mark {
    let of = |field: fn(&Mark) -> f64| mean(&marks.iter().map(field).collect::<Vec<_>>());
    Mark {
        seconds: of(|mark| mark.seconds),
        nodes: of(|mark| mark.nodes),
        regret: of(|mark| mark.regret),
        top_error: of(|mark| mark.top_error),
        played_error: of(|mark| mark.played_error),
    }
}

pub fn curves(judge: &mut Judge, tasks: &[Task], trials: &[Trial]) -> Result<[Curve; 3]> {
    let mut curves: [Curve; 3] = Default::default();
    for (index, (task, trial)) in tasks.iter().zip(trials).enumerate() {
        eprint!("judging {} of {}  \r", index + 1, tasks.len());
        for (curve, columns) in curves.iter_mut().zip(trial) {
            let judged = columns.get(FIRST_DEPTH - 1..).unwrap_or_default();
            curve.0.resize(judged.len(), Vec::new());
            for (marks, column) in curve.0.iter_mut().zip(judged) {
                marks.push(mark(judge, task, column)?);
            }
        }
    }
    Ok(curves)
}

fn mark(judge: &mut Judge, task: &Task, column: &Column) -> Result<Mark> {
    let position = &task.position;
    let loss = |best: Centipawns, value: Centipawns| {
        Parameters::default().scaled_loss(best.0.into(), value.0.into())
    };
    let top = judge.top_moves(position)?;
    let regret = loss(top[0].1, judge.value(position, &column.moves[0].0)?);
    let mut error = |uci: &str| -> Result<f64> {
        let (_, value) =
            column.moves.iter().find(|(own, _)| own == uci).context("a column lacks a move")?;
        Ok((loss(column.moves[0].1, *value) - loss(top[0].1, judge.value(position, uci)?)).abs())
    };
    Ok(Mark {
        seconds: column.seconds,
        nodes: column.nodes as f64,
        regret,
        top_error: mean(&top.iter().map(|(uci, _)| error(uci)).collect::<Result<Vec<_>>>()?),
        played_error: error(&position.uci(task.played.context("a position lacks its move")?))?,
    })
}
