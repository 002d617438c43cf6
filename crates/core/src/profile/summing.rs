use std::collections::BTreeMap;

use plydepth_input::prelude::*;
use plydepth_metrics::statistics::Estimate;
use serde::Serialize;
use shakmaty::Color;

use super::findings;
use super::findings::{Finding, Period, Tally, TimeUse};
use super::played::PlayedGame;
use super::repertoire::{Opening, opening};
use super::tally::{MoveTally, PlayerError};
use super::topic::Topic;
use crate::Error;
use crate::forecast::{Conditions, PlayerModel};
use crate::host::{Observer, Parallel};
use crate::record::{Pool, Record};
use crate::table::SearchOptions;

const FEWEST_MOVES_FOR_STRENGTH: usize = 100;
/// Stands in for the rating of an unrated player whose strength cannot be told.
const USUAL_RATING: u16 = 1500;

/// One player across many games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// Each spelling of the name in the games, the fullest first.
    pub names: Vec<String>,
    /// The engine and its settings, in a few words.
    pub method: String,
    /// The number of games that were used.
    pub games: usize,
    /// The player's wins, draws and losses.
    pub results: [usize; 3],
    /// The mean of those that the player is measured against, in the games of [`Self::pool`].
    pub rating: u16,
    /// The pool of most of the games.
    pub pool: Pool,
    /// The rating under which the moves in that pool are likeliest; none if they are too few.
    pub strength: Option<Estimate>,
    /// Whether there are enough games for findings.
    pub has_enough_games: bool,
    /// Why the figures deserve less trust.
    pub caveats: Vec<String>,
    /// The few things that the games bear out.
    pub findings: Vec<Finding>,
    /// First all mistakes, and then by phase, clock, depth and kind.
    pub mistakes: Vec<Tally>,
    /// The time spent in easy positions and in hard ones. It is empty without clocks.
    pub time: Vec<TimeUse>,
    /// The mistakes period by period. It is empty if there are few games.
    pub trend: Vec<Period>,
    /// The openings with White, and those with Black.
    pub repertoire: Vec<Opening>,
    /// Every inaccuracy, mistake and blunder, in the order of time.
    pub errors: Vec<PlayerError>,
}

/// Whom a player is measured against.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison<'a> {
    /// Without a rating, each game's own is used, or else the player's strength.
    pub rating: Option<u16>,
    /// Without a model, the embedded one of each game's pool is used.
    pub model: Option<&'a PlayerModel>,
}

/// Makes the profile of the player who has these spellings of their name. Only the traps need a search.
pub fn sum_up(
    names: Vec<String>,
    mut games: Vec<PlayedGame>,
    against: Comparison,
    search: &SearchOptions,
    threads: &impl Parallel,
    observer: &Observer,
) -> Result<Profile, Error> {
    sort_by_time(&mut games);
    let model_of =
        |game: &PlayedGame| against.model.unwrap_or(PlayerModel::built_in(Pool::of(&game.tags)));
    let usual = commonest(games.iter().map(|game| (model_of(game).pool(), game.tags.speed())));
    let Some((pool, speed)) = usual.filter(|_| {
        games.iter().flat_map(|game| &game.records).any(|record| record.moves.len() > 1)
    }) else {
        return Err(Error::TooLittle(format!("{} has no move among the selected ones", names[0])));
    };
    let model = against.model.unwrap_or(PlayerModel::built_in(pool));
    let known = |game: &PlayedGame| against.rating.or(game.tags.rating(game.side));
    let first_guess =
        |game: &PlayedGame| Some((model_of(game), known(game).unwrap_or(USUAL_RATING)));

    let mut all = steps(&games, first_guess, threads)?;
    let by_rating: Vec<_> = all
        .iter()
        .filter(|step| step.pool == pool)
        .filter_map(|step| Some((step.game, step.by_rating?)))
        .collect();
    let strength = model
        .coverage()
        .likeliest_rating(&by_rating)
        .filter(|_| by_rating.len() >= FEWEST_MOVES_FOR_STRENGTH);
    let unrated = games.iter().filter(|game| known(game).is_none()).count();
    let records = || games.iter().flat_map(|game| &game.records);
    let first = records().next();
    let depth = first.map_or(0, |record| record.requested_depth().get() as usize);
    let model_depth = model.coverage().depths;
    let fallback = strength
        .filter(|_| depth >= model_depth)
        .map_or(USUAL_RATING, |strength| strength.value as u16);
    if unrated > 0 && fallback != USUAL_RATING {
        let at_strength =
            |game: &PlayedGame| known(game).is_none().then(|| (model_of(game), fallback));
        all.retain(|step| known(&games[step.game]).is_some());
        all.extend(steps(&games, at_strength, threads)?);
        all.sort_by_key(|step| step.game);
    }
    let in_pool = || games.iter().filter(|game| model_of(game).pool() == pool);
    let ratings = in_pool().map(|game| usize::from(known(game).unwrap_or(fallback)));
    let rating = (ratings.sum::<usize>() / in_pool().count()) as u16;
    let elsewhere = games.len() - in_pool().count();

    let mistakes = findings::tallies(&all);
    let errors = all.iter().filter_map(|step| step.player_error.clone()).collect::<Vec<_>>();
    let has_enough_games = findings::is_enough(games.len(), &mistakes[0]);
    let trend = findings::trend(&games, &all, &mistakes[0]);
    let is_unreviewed =
        |record: &Record| !record.provenance.method.as_ref().is_some_and(|method| method.reviewed);
    let caveats = [
        (!has_enough_games).then(|| {
            "These are too few games to tell a weakness from chance. Some 30 would do.".to_owned()
        }),
        (unrated > 0).then(|| {
            format!("{unrated} of the games give no rating, and are measured against {fallback}.")
        }),
        (elsewhere > 0).then(|| {
            format!("{elsewhere} of the games are of another pool. They are measured against its ratings, and are no part of the rating or the strength.")
        }),
        model
            .caveat_at(rating, Some(speed))
            .map(|caveat| format!("The expected figures are extrapolated: {caveat}.")),
        records()
            .any(is_unreviewed)
            .then(|| "No deeper search has confirmed these errors.".to_owned()),
    ];
    let player = (model, rating, Conditions { speed: Some(speed), ..Conditions::default() });
    let of_side = |side| opening(&games, side, &errors, player, search, threads, observer);
    let repertoire = vec![of_side(Color::White)?, of_side(Color::Black)?];
    let profile = Profile {
        names,
        method: first.map(Record::method).unwrap_or_default(),
        games: games.len(),
        results: results(&games),
        rating,
        pool,
        strength,
        has_enough_games,
        caveats: caveats.into_iter().flatten().collect(),
        findings: if has_enough_games {
            findings::findings(&all, &mistakes, &trend, &errors)
        } else {
            Vec::new()
        },
        time: findings::time_uses(&all),
        mistakes,
        trend,
        repertoire,
        errors,
    };
    Ok(if depth < model_depth {
        profile.without_expectations(depth, model_depth)
    } else {
        profile.with_caveat(first.and_then(|record| model.caveat(record)))
    })
}

impl Profile {
    /// Shallower tables than the model's hide mistakes, so the player would seem to make far more than expected.
    fn without_expectations(mut self, depth: usize, model_depth: usize) -> Self {
        self.mistakes.retain(|tally| tally.group != Topic::Deep.group());
        for tally in &mut self.mistakes {
            tally.expected = f64::NAN;
            tally.ratio = None;
        }
        self.caveats.push(format!(
            "Tables of depth {depth} cannot tell what is to be expected of a rating, so there is no strength and no finding. That takes depth {model_depth}."
        ));
        Self { strength: None, findings: Vec::new(), time: Vec::new(), trend: Vec::new(), ..self }
    }

    fn with_caveat(mut self, caveat: Option<String>) -> Self {
        self.caveats
            .extend(caveat.map(|caveat| format!("The expected figures are less sure: {caveat}.")));
        self
    }
}

/// Unless a game has no date.
fn sort_by_time(games: &mut [PlayedGame]) {
    let time = |PlayedGame { tags, .. }: &PlayedGame| {
        tags.date().map(|date| (date.earliest(), tags.get("UTCTime").map(str::to_owned)))
    };
    if games.iter().all(|game| time(game).is_some()) {
        games.sort_by_cached_key(time);
    }
}

/// Wins, draws and losses.
fn results(games: &[PlayedGame]) -> [usize; 3] {
    let mut counts = [0; 3];
    for game in games {
        match game.tags.result().map(shakmaty::KnownOutcome::winner) {
            Some(Some(winner)) => counts[if winner == game.side { 0 } else { 2 }] += 1,
            Some(None) => counts[1] += 1,
            None => {}
        }
    }
    counts
}

fn commonest<T: Ord + Copy>(all: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::<T, usize>::new();
    all.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// `player` gives the model and the rating for a game, or none to leave it out.
fn steps<'a>(
    games: &[PlayedGame],
    player: impl Fn(&PlayedGame) -> Option<(&'a PlayerModel, u16)> + Sync,
    threads: &impl Parallel,
) -> Result<Vec<MoveTally>, Error> {
    let of_game = |place: usize| {
        let Some((model, rating)) = player(&games[place]) else { return Vec::new() };
        games[place]
            .records
            .iter()
            .filter_map(|record| MoveTally::of(place, record, model, rating))
            .collect::<Vec<_>>()
    };
    Ok(threads.map((0..games.len()).collect(), of_game)?.into_iter().flatten().collect())
}
