//! The profile of one player, from their analysed games.

use plydepth_core::Game;
use plydepth_core::host::Parallel;
use plydepth_core::profile::{Comparison, GameTally, PlayedGame, Profile};
use plydepth_input::prelude::*;
use plydepth_render::profile::{framed_profile_page, profile_page};
use serde::{Deserialize, Serialize};

use crate::library::{self, Document, Id, Index, Listing, PROFILES, Settings};
use crate::pipelines::{Pipelines, unheard};
use crate::reply::Reply;
use crate::{Error, Host};

/// A profile is of a player's latest games, since older ones tell little of what to work on now.
const MOST_GAMES: usize = 200;
const MOST_CACHED: usize = 20;
/// A cached profile serves for a day at most, so that a new release soon replaces it.
const CACHE_SECONDS: i64 = 24 * 60 * 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FramedProfile {
    /// The page for a frame of the app, whose scripts and styles it links to.
    page: String,
    games: usize,
    /// The number of games that are left out, since they were analysed with another search or depth.
    of_other_search: usize,
}

/// The games that a profile is made of.
struct Chosen<'a> {
    names: &'a [String],
    listings: Vec<&'a Listing>,
    of_other_search: usize,
}

/// Returns the profile of the player who has these names. It is cached until their games change.
pub async fn view(
    host: &impl Host,
    pipelines: &Pipelines,
    reply: &mut Reply<'_>,
    names: &[String],
) -> Result<FramedProfile, Error> {
    let index = Index::load(host).await?;
    let chosen = Chosen::among(&index, names)?;
    let file = format!("{PROFILES}/{}.json", chosen.key(host.now() / CACHE_SECONDS));
    if let Some(cached) =
        host.read(&file).await?.and_then(|bytes| serde_json::from_slice(&bytes).ok())
    {
        return Ok(cached);
    }
    let view = FramedProfile {
        page: framed_profile_page(&chosen.sum_up(host, pipelines, reply).await?),
        games: chosen.listings.len(),
        of_other_search: chosen.of_other_search,
    };
    let bytes = plydepth_render::json::json_line(&view).into_bytes();
    library::cache(host, PROFILES, MOST_CACHED, (file, bytes)).await?;
    Ok(view)
}

/// Returns the profile as the offline page.
pub async fn page(
    host: &impl Host,
    pipelines: &Pipelines,
    reply: &mut Reply<'_>,
    names: &[String],
) -> Result<String, Error> {
    let index = Index::load(host).await?;
    Ok(profile_page(&Chosen::among(&index, names)?.sum_up(host, pipelines, reply).await?))
}

impl<'a> Chosen<'a> {
    fn among(index: &'a Index, names: &'a [String]) -> Result<Self, Error> {
        let search = |listing: &Listing| listing.outline.as_ref().map(|outline| outline.search);
        let is_wanted = |listing: &&Listing| {
            listing.plies > 0 && search(listing).is_some() && listing.side_of(names).is_some()
        };
        let mut listings: Vec<&Listing> =
            index.listings.iter().filter(is_wanted).take(MOST_GAMES).collect();
        // Tables of different searches find different numbers of mistakes, so only the commonest is used.
        let count =
            |one: &&&Listing| listings.iter().filter(|other| search(other) == search(one)).count();
        let Some(commonest) = listings.iter().max_by_key(count).map(|listing| search(listing))
        else {
            return Err(Error::TooLittle(format!(
                "no game of {} has been analysed yet",
                names.join(" or ")
            )));
        };
        let all = listings.len();
        listings.retain(|listing| search(listing) == commonest);
        Ok(Self { names, of_other_search: all - listings.len(), listings })
    }

    /// Names all that the page depends on, including the scripts that it links to.
    fn key(&self, period: i64) -> Id {
        let games: Vec<_> = self.listings.iter().map(|listing| listing.id).collect();
        let search = self.listings[0].outline.as_ref().map(|outline| outline.search);
        let scripts = plydepth_web::app::checksum();
        Id::of(&format!(
            "{period} {scripts} {search:?} {:?} {games:?} {}",
            self.names, self.of_other_search
        ))
    }

    /// The progress is the share of the games that have been read.
    async fn sum_up(
        &self,
        host: &impl Host,
        pipelines: &Pipelines,
        reply: &mut Reply<'_>,
    ) -> Result<Profile, Error> {
        let against = Comparison::default();
        let mut games = Vec::new();
        for (listing, number) in self.listings.iter().rev().zip(1..) {
            let Some(side) = listing.side_of(self.names) else { continue };
            if !reply.progress(number as f64 / self.listings.len() as f64) {
                return Err(plydepth_core::Error::Stopped.into());
            }
            let game = library::game(host, listing.id).await?;
            let entries = library::entries(host, &library::analysis_file(listing.id)).await?;
            let records = entries.into_iter().map(|entry| entry.record).collect();
            let tags = game.tags().clone();
            let game =
                Some(Game::new(number, tags.clone(), game.start().clone(), game.line().clone()));
            games.push(GameTally::of(&PlayedGame { tags, side, game, records }, against));
        }
        let options = pipelines.options(pipelines.depth(&Settings::load(host).await?));
        let mut profile = Profile::of(self.names.to_vec(), games, against)?;
        profile.add_traps(against, &options.search, &OneThread, &unheard())?;
        Ok(profile)
    }
}

/// The other cores are busy with the analysis of games, and a browser's worker has no threads.
struct OneThread;

impl Parallel for OneThread {
    fn map<T: Send, U: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Result<Vec<U>, plydepth_core::Error> {
        Ok(items.into_iter().map(work).collect())
    }
}
