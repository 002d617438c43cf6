//! Fits a model of thought to the moves of games, and then their times and results.

use plydepth_metrics::choice::{Evidence, RatingScale, ThoughtModel};

use super::choices::Choice;
use super::fitting::{Fit, FitOptions, FitSample};
use super::judgement::{BASELINE, WITHOUT_DEPTH, judge};
use super::prior::Prior;
use super::sampling::Purpose;
use crate::parallel::both;
use crate::{Error, Monitor, Record, Settings, Source, Speed};
use plydepth_core::forecast::{ModelKind, MoveMade, Scales, Thought, usual_terms};

const EVIDENCE: [Evidence; 4] =
    [Evidence::Everything, Evidence::LastColumn, Evidence::Intuition, Evidence::Table];

pub fn fit(options: &FitOptions, job: (&Source, &Settings, &Monitor)) -> Result<Fit, Error> {
    let prior = options.prior.as_deref().map(Prior::open).transpose()?;
    let read = |record: &Record| {
        let mut made = MoveMade::of(record)?;
        if let Some(prior) = &prior {
            prior.thought.rescale(&mut made.moment);
        }
        Some(made)
    };
    let choices = options.sampling.moves(Purpose::Fitting, job, read)?;
    let monitor = job.2;
    let sample = FitSample::new(&choices, options.hold_out, prior.as_ref(), monitor)?;
    let responses: Vec<_> = sample
        .training
        .iter()
        .map(|one| (&one.item.moment.decision, one.rating, one.taken))
        .collect();
    monitor.stage("models", Some(EVIDENCE.len()));
    let fit = |evidence: usize| {
        // A rival that is judged on nothing needs no more than its start.
        let shown =
            if evidence == 0 || !sample.judged.is_empty() { &responses } else { &responses[..1] };
        ThoughtModel::fit(shown, EVIDENCE[evidence], &|| monitor.is_cancelled())
            .inspect(|_| monitor.step())
    };
    let whole = || match &prior {
        Some(prior) => {
            let updated = prior.updated(sample.earlier, &responses, monitor)?;
            monitor.step();
            let suits = prior.suits(&choices.origin);
            Some(if suits { updated } else { on_new_tables(updated, &sample.training, monitor) })
        }
        None => fit(0).map(|choice| with_the_rest(choice, None, &sample.training, monitor)),
    };
    let flattened = |made: &MoveMade| made.moment.decision.flattened();
    let fitted = both(
        || whole().zip(fit(1)),
        || fit(2).zip(fit(3)).zip(sample.baseline(flattened, monitor)),
    )?;
    monitor.check()?;
    let ((thought, last_column), ((intuition, table), baseline)) =
        fitted.0.zip(fitted.1).ok_or(Error::Stopped)?;
    let model = thought.choice.clone();
    let judgement = judge(
        &sample.judged,
        flattened,
        &|made, rating| made.chances(&model, rating),
        &[
            (WITHOUT_DEPTH, &|made, rating| made.chances(&last_column, rating)),
            (BASELINE, &|made, rating| baseline.chances(&flattened(made), rating)),
            (["intuition alone", "intuition alone"], &|made, rating| {
                made.chances(&intuition, rating)
            }),
            (["the table alone", "the table alone"], &|made, rating| made.chances(&table, rating)),
        ],
    );
    let speeds: Vec<Speed> = thought.ratings_by_speed.keys().copied().collect();
    let faster: Vec<String> = speeds[1..].iter().map(|speed| format!("depth_in_{speed}")).collect();
    let lines: Vec<_> = speeds.iter().map(|&speed| (speed, thought.scale(speed, false))).collect();
    let pool = choices.origin.pool.unwrap_or_default();
    let depths = |rating| {
        let depth = |&(speed, scale): &(_, RatingScale)| {
            model.depth_of_thinking(scale.apply(rating), &usual_terms(pool, speed))
        };
        lines.iter().map(depth).collect()
    };
    Ok(sample.finish((ModelKind::Thought(thought.into()), &baseline), &faster, depths, judgement))
}

/// Fits thinking time and outcome anew, where there are enough choices, since they read values too.
fn on_new_tables(earlier: Thought, training: &[&Choice<MoveMade>], monitor: &Monitor) -> Thought {
    let new = with_the_rest(earlier.choice, earlier.scales, training, monitor);
    Thought {
        ratings_by_speed: earlier.ratings_by_speed,
        thinking_time: new.thinking_time.or(earlier.thinking_time),
        outcome: new.outcome.or(earlier.outcome),
        ..new
    }
}

fn with_the_rest(
    choice: ThoughtModel,
    scales: Option<Scales>,
    training: &[&Choice<MoveMade>],
    monitor: &Monitor,
) -> Thought {
    let moves: Vec<_> = training.iter().map(|one| (&one.item, one.rating, one.game)).collect();
    Thought::around(choice, scales, &moves, &|| monitor.is_cancelled())
}
