//! Analyses the games that are waiting, a few positions at a time.
//!
//! Each part of a game is stored as soon as it is done, so a kill loses a few positions at most. A worker
//! claims a part before it searches, so any number of workers can share a game.

use std::collections::HashSet;

use plydepth_core::Item;
use plydepth_core::analysis::{Found, Planner};
use plydepth_core::record::{Entry, Record};

use crate::host::CLAIM_TO_FETCH;
use crate::library::{self, Document, Id, Index, Listing, PARTS, Settings};
use crate::pipelines::Pipelines;
use crate::training::outline;
use crate::{Error, Host};

const PLIES_IN_A_PART: usize = 6;

/// The stored parts that are of the present search.
pub struct Parts {
    search: Id,
    files: HashSet<String>,
}

impl Parts {
    pub async fn stored(
        host: &impl Host,
        pipelines: &Pipelines,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let search = pipelines.search_at(pipelines.depth(settings));
        Ok(Self { search, files: host.list(PARTS).await?.into_iter().collect() })
    }

    /// Names the file of each part of a game, whether it is stored or not.
    fn files_of(&self, listing: &Listing) -> impl Iterator<Item = String> {
        let parts = 0..listing.positions().div_ceil(PLIES_IN_A_PART);
        parts.map(|part| format!("{PARTS}/{}-{}-{part}.jsonl.gz", listing.id, self.search))
    }

    pub fn share_done(&self, listing: &Listing) -> f64 {
        let done = self.files_of(listing).filter(|file| self.files.contains(file)).count();
        done as f64 / self.files_of(listing).count() as f64
    }

    /// Names the files of a game's parts, up to the first that is missing.
    pub fn leading(&self, listing: &Listing) -> Vec<String> {
        self.files_of(listing).take_while(|file| self.files.contains(file)).collect()
    }
}

/// Does one piece of work, for the open game if it has any. Returns whether there was one to do.
pub async fn work(host: &impl Host, pipelines: &Pipelines) -> Result<bool, Error> {
    let index = Index::load(host).await?;
    let settings = Settings::load(host).await?;
    let parts = Parts::stored(host, pipelines, &settings).await?;
    let opened = index.opened.and_then(|game| index.listing(game).ok());
    let others = index.listings.iter().filter(|_| !settings.paused);
    let worker = Analyst { host, pipelines, index: &index, settings: &settings, parts: &parts };
    for listing in opened.into_iter().chain(others).filter(|listing| listing.is_waiting()) {
        match worker.advance(listing).await {
            Ok(false) => {}
            Ok(true) => return Ok(true),
            // The disk may be full for now, which is no fault of this game's.
            Err(error @ Error::Storage(_)) => return Err(error),
            Err(error) => {
                let fail = |index: &mut Index| {
                    index
                        .listing_mut(listing.id)
                        .map(|listing| listing.failure = Some(error.to_string()))
                };
                return Index::update(host, fail).await.map(|_| true);
            }
        }
    }
    Ok(false)
}

/// One piece of work, with the library as it was when that began.
struct Analyst<'a, H> {
    host: &'a H,
    pipelines: &'a Pipelines,
    index: &'a Index,
    settings: &'a Settings,
    parts: &'a Parts,
}

impl<H: Host> Analyst<'_, H> {
    /// Searches one part of a game, or joins its parts. Returns false if others are doing all that is left.
    async fn advance(&self, listing: &Listing) -> Result<bool, Error> {
        let files = self.parts.files_of(listing).enumerate();
        let missing: Vec<_> = files.filter(|(_, file)| !self.parts.files.contains(file)).collect();
        if missing.is_empty() {
            return self.join(listing).await.map(|()| true);
        }
        for (part, file) in missing {
            let claim = listing.id.0.wrapping_add(part as u64) % u64::from(CLAIM_TO_FETCH);
            let Some(_claim) = self.host.try_claim(claim as u8).await? else { continue };
            // Another worker may have stored this part meanwhile, or even the whole game. It stores the
            // whole before it removes the parts, so they are looked for in the opposite order.
            if self.host.stamp(&file).await?.is_some() {
                return Ok(true);
            }
            if self.host.stamp(&library::analysis_file(listing.id)).await?.is_some() {
                return self.join(listing).await.map(|()| true);
            }
            let entries = self.analyse(listing, part).await?;
            self.host.write(vec![(file, library::pack(&entries)?)]).await?;
            return Ok(true);
        }
        Ok(false)
    }

    async fn analyse(&self, listing: &Listing, part: usize) -> Result<Vec<Entry>, Error> {
        let first = part * PLIES_IN_A_PART;
        let item = Item::Game(library::game(self.host, listing.id).await?);
        let records = self.known_records(listing, first).await?;
        let tasks =
            Planner::default().tasks(Found { item, records }).skip(first).take(PLIES_IN_A_PART);
        self.pipelines.with(self.pipelines.depth(self.settings), |pipeline, _| {
            let entry = |task: plydepth_core::task::Task| {
                let record = pipeline.analyse(&task, None)?;
                Ok(Entry { game_text: task.game_text, ..record.into() })
            };
            tasks.map(entry).collect()
        })
    }

    /// Returns the records that spare a search, from the ply after `first` on: those that came with the
    /// game, and those of another game that began with the same moves.
    async fn known_records(&self, listing: &Listing, first: usize) -> Result<Vec<Record>, Error> {
        let imported =
            library::entries(self.host, &library::incomplete_analysis_file(listing.id)).await?;
        let mut records: Vec<Record> = imported.into_iter().map(|entry| entry.record).collect();
        let moves: Vec<&str> = listing.first_moves.split_whitespace().collect();
        if let Some((other, shared)) = self.index.nearest(&moves, self.parts.search)
            && shared > first
        {
            let count = shared.min(first + PLIES_IN_A_PART);
            records.extend(library::first_records(self.host, other, count).await?);
        }
        Ok(records)
    }

    /// Makes a game's parts its whole analysis, and enters that in the index.
    async fn join(&self, listing: &Listing) -> Result<(), Error> {
        let host = self.host;
        let file = library::analysis_file(listing.id);
        let _lock = host.lock().await?;
        let mut index = Index::load(host).await?;
        if let Some(listed) = index.listing_mut(listing.id).filter(|listed| listed.is_waiting()) {
            // The whole is there already if an earlier run was killed before it wrote the index.
            let mut whole = host.read(&file).await?.unwrap_or_default();
            if whole.is_empty() {
                for part in self.parts.files_of(listing) {
                    let Some(bytes) = host.read(&part).await? else { return Ok(()) };
                    whole.extend(bytes);
                }
            }
            let entries: Vec<Entry> =
                library::entries_of(&file, whole.clone())?.collect::<Result<_, _>>()?;
            if entries.len() != listing.positions() {
                return Err(Error::unreadable(&file, "it does not have each position of its game"));
            }
            listed.outline = Some(outline(&entries));
            host.write(vec![(file, whole), index.file()]).await?;
        }
        library::remove_parts(host, listing.id).await
    }
}

/// Discards a game's analysis, so that it is searched again with the present settings.
pub async fn analyse_again(host: &impl Host, game: Id) -> Result<(), Error> {
    let _lock = host.lock().await?;
    let mut index = Index::load(host).await?;
    let listing = index.listing_mut(game).ok_or(Error::NoSuchGame)?;
    listing.outline = None;
    listing.failure = None;
    library::remove_parts(host, game).await?;
    host.remove(vec![library::analysis_file(game)]).await?;
    Ok(host.write(vec![index.file()]).await?)
}
