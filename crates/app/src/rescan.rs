//! Brings the index into step with the files, which the command line, the user or a kill may have changed.

use std::collections::{BTreeMap, HashSet};

use plydepth_core::InputError;
use plydepth_input::is_passed_over;

use crate::import::{Imported, Importer};
use crate::library::{self, ANALYSIS, Document, GAMES, History, Index, PARTS, Settings};
use crate::reply::Reply;
use crate::{Error, Host};

/// Imports every file that the index does not know, and forgets the games whose files are gone. It removes
/// none of the user's files: a game whose analysis is still there comes back from that.
pub async fn rescan(host: &impl Host, reply: &mut Reply<'_>) -> Result<Imported, Error> {
    let (foreign, adopted) = tidy(host).await?;
    let mut importer = Importer::new(host, reply);
    let mut stamps = BTreeMap::new();
    for file in foreign {
        let Some(stamp) = host.stamp(&file).await? else { continue };
        // A file is read again only once it has changed, so a game that the user removed stays away.
        if adopted.get(&file) != Some(&stamp) {
            let outcome = match host.read(&file).await {
                Ok(bytes) => importer.file(&file, bytes.unwrap_or_default()).await,
                Err(cause) => Err(Error::unreadable(&file, cause)),
            };
            match outcome {
                Err(error @ Error::Storage(_)) => return Err(error),
                // The reader has warned of a file that holds no game.
                Ok(()) | Err(Error::Input(InputError::NothingUsable { .. })) => {}
                Err(error) => importer.warn(&error),
            }
        }
        stamps.insert(file, stamp);
    }
    let report = importer.finish(Ok(())).await;
    if stamps != adopted && report.failure.is_none() {
        Index::update(host, |index| {
            let ours = files_of(index);
            stamps.retain(|file, _| !ours.contains(file));
            index.adopted = stamps;
        })
        .await?;
    }
    Ok(report)
}

/// Drops from the index what has no file. Returns the files that are not the app's own, games before
/// analysis, and the stamps that such files had when they were last read.
async fn tidy(host: &impl Host) -> Result<(Vec<String>, BTreeMap<String, u64>), Error> {
    let _lock = host.lock().await?;
    let mut index = Index::load(host).await?;
    let mut files = Vec::new();
    for folder in [GAMES, ANALYSIS, ""] {
        files.extend(host.list(folder).await?);
    }
    let present: HashSet<&String> = files.iter().collect();
    let ours_before = files_of(&index);
    index.listings.retain(|listing| present.contains(&library::game_file(listing.id)));
    for listing in &mut index.listings {
        listing.outline.take_if(|_| !present.contains(&library::analysis_file(listing.id)));
    }
    let ours = files_of(&index);
    if ours != ours_before {
        host.write(vec![index.file()]).await?;
    }

    let waiting = index.listings.iter().filter(|listing| listing.is_waiting());
    let waiting: HashSet<String> =
        waiting.map(|listing| format!("{PARTS}/{}", listing.id)).collect();
    let mut parts = host.list(PARTS).await?;
    parts.retain(|part| !part.split_once('-').is_some_and(|(game, _)| waiting.contains(game)));
    if !index.listings.is_empty() {
        host.remove(parts).await?;
    }

    let documents = [Settings::FILE, History::FILE, library::BOOK];
    files.retain(|file| {
        !ours.contains(file) && !documents.contains(&file.as_str()) && !is_passed_over(file)
    });
    Ok((files, index.adopted))
}

fn files_of(index: &Index) -> HashSet<String> {
    let games = index.listings.iter().map(|listing| library::game_file(listing.id));
    let analysed = index.listings.iter().filter(|listing| listing.outline.is_some());
    games.chain(analysed.map(|listing| library::analysis_file(listing.id))).collect()
}
