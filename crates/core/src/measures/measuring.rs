use plydepth_input::prelude::*;
use plydepth_metrics::{Accumulator, Parameters};

use crate::record::{GameContext, Method, MoveRecord, Provenance, Record};
use crate::table::{Table, TableRow, TableSource};
use crate::task::Task;
use crate::{Depth, Error, Position};

/// Turns a table into a record with its measures.
pub fn measure(
    table: Table,
    context: GameContext,
    parameters: &Parameters,
) -> Result<Record, Error> {
    let position = Position::from_fen_as(&table.position.fen(), table.position.is_chess960())?;
    let unmeasured = |TableRow { chess_move, values, coarse, replies }| MoveRecord {
        chess_move,
        uci: position.uci(chess_move),
        san: position.san(chess_move),
        values,
        swing: 0.0,
        loss: 0.0,
        points_lost: 0.0,
        replies,
        coarse,
        chance: None,
        book: None,
    };
    let mut record = Record {
        provenance: Provenance { engine: table.engine.name, net: table.engine.net, method: None },
        moves: table.rows.into_iter().map(unmeasured).collect(),
        position,
        context,
        depth: Depth::clamped(table.depths),
        depth_asked: table.depth_asked,
        nodes: table.nodes,
        best_line: table.best_line,
        measures: None,
        hazard: None,
        steady_difficulty: None,
        repeats: None,
        forecast: None,
        confirmation: None,
        practical: None,
    };
    set_measures(&mut record, parameters)?;
    Ok(record)
}

/// Gets a task's table from a source, and measures it with the paper's parameters.
pub fn search_and_measure(source: &mut impl TableSource, task: &Task) -> Result<Record, Error> {
    measure(source.table(task, None, None)?, task.context(), &Parameters::default())
}

/// Works a record's measures out anew, as a search with these parameters would have. With a `depth`, the
/// table is first cut to it, since a shallow table is the start of a deep one.
pub fn measure_again(
    record: &mut Record,
    parameters: &Parameters,
    depth: Option<Depth>,
) -> Result<(), Error> {
    if let Some(depth) = depth.filter(|&depth| depth < record.depth) {
        cut_to(record, depth);
    }
    set_measures(record, parameters)?;
    record.add_up_forecast();
    if let Some(method) = &mut record.provenance.method {
        let again = method.clone().with_parameters(parameters);
        if again != *method {
            // Repeated searches leave no tables to measure again.
            *method = Method { repeats: None, ..again };
            record.repeats = None;
        }
    }
    Ok(())
}

fn set_measures(record: &mut Record, parameters: &Parameters) -> Result<(), Error> {
    let table = Accumulator::from_rows(&record.table(), parameters)?;
    let losses = table.scaled_losses(record.depth.get() as usize).unwrap_or_default();
    for ((row, swing), &loss) in record.moves.iter_mut().zip(table.swings()).zip(losses) {
        row.swing = swing;
        row.loss = loss;
    }
    record.measures = table.measures();
    record.steady_difficulty = table.steady_difficulty();
    record.weigh_mistakes(&table);
    Ok(())
}

/// Drops the later depths, and all that was found with their help.
fn cut_to(record: &mut Record, depth: Depth) {
    for row in &mut record.moves {
        row.values.truncate(depth.get() as usize);
        row.coarse.retain(|&coarse| coarse <= depth);
        row.replies.clear();
    }
    record.moves.sort_by(|one, other| other.values.iter().rev().cmp(one.values.iter().rev()));
    record.depth = depth;
    record.depth_asked = None;
    record.best_line.clear();
    record.repeats = None;
    record.confirmation = None;
    record.practical = None;
}
