use std::iter::Peekable;
use std::path::PathBuf;

use crate::analysis::analyzer::Work;
use crate::saved::SearchIdentity;
use crate::{Error, GameContext};
use plydepth_core::record::Entry;
use plydepth_core::task::Task;

/// Matches the entries of an earlier run with the tasks of this one.
pub struct Replay<Entries: Iterator<Item = Entry>> {
    saved: Peekable<Entries>,
    /// Whether the manifest shows that they are of this input.
    is_sure: bool,
    search: SearchIdentity,
    name: PathBuf,
    position: u64,
}

impl<Entries: Iterator<Item = Entry>> Replay<Entries> {
    pub fn new(saved: Entries, is_sure: bool, search: SearchIdentity, name: PathBuf) -> Self {
        Self { saved: saved.peekable(), is_sure, search, name, position: 0 }
    }

    pub fn work(&mut self, task: Box<Task>) -> Result<Work, Error> {
        let written_with = |next: &Entry| SearchIdentity::of(&next.record).difference(&self.search);
        if let Some(difference) = self.saved.peek().and_then(written_with) {
            return Err(self.refusal(format!("it was written with {difference}")));
        }
        let known = self.saved.next_if(|next| task.is_done_by(next));
        // Only an external engine loses positions, and those are tried again.
        if known.is_none() && !(self.is_sure && self.search.is_external()) {
            self.require_end()?;
        }
        self.position += 1;
        let Some(mut entry) = known else { return Ok(Work::Search(task)) };
        // The game says more than an earlier release may have saved of it. Only a judge's opinion is not in it.
        entry.record.context =
            GameContext { judged: entry.record.context.judged.take(), ..task.context() };
        Ok(Work::Known(entry.into()))
    }

    pub fn require_end(&mut self) -> Result<(), Error> {
        let reason =
            |position| format!("the input or its selection has changed, at position {position}");
        if self.saved.peek().is_some() {
            Err(self.refusal(reason(self.position + 1)))
        } else {
            Ok(())
        }
    }

    fn refusal(&self, reason: String) -> Error {
        Error::CannotResume { file: self.name.clone(), reason }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Analyzer, Depth, Position, Record, Settings};

    const OPENINGS: [&str; 3] = ["e4", "d4", "c4"];

    /// Returns whether each opening is known from the saved ones, or else the refusal.
    fn replayed(
        saved: &[&str],
        change: fn(&mut Record),
        edit_saved: fn(&mut Record),
    ) -> Result<Vec<bool>, String> {
        let mut analyzer = Analyzer::new(Settings::default().depth(Depth::clamped(1))).unwrap();
        let mut record = |moves: &str| {
            let mut record = analyzer.position(&moves.parse().unwrap()).unwrap();
            change(&mut record);
            record
        };
        let search = SearchIdentity::of(&record("startpos"));
        let mut saved: Vec<Record> = saved.iter().map(|moves| record(moves)).collect();
        saved.iter_mut().for_each(edit_saved);
        let mut replay =
            Replay::new(saved.into_iter().map(Entry::from), true, search, PathBuf::new());
        let is_known = |moves: &str| {
            Ok(matches!(replay.work(Task::of(moves.parse::<Position>()?).into())?, Work::Known(_)))
        };
        let known: Result<Vec<bool>, Error> = OPENINGS.into_iter().map(is_known).collect();
        known
            .and_then(|known| replay.require_end().map(|()| known))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn only_a_start_of_the_same_run_is_taken_up() {
        let unchanged = |saved| replayed(saved, |_| {}, |_| {});
        assert_eq!(unchanged(&["e4", "d4"]), Ok(vec![true, true, false]));
        assert!(unchanged(&["e4", "c4"]).unwrap_err().ends_with("at position 2"));
        assert!(unchanged(&["e4", "d4", "c4", "b4"]).unwrap_err().ends_with("at position 4"));
        let later = |record: &mut Record| {
            record
                .provenance
                .method
                .iter_mut()
                .for_each(|method| method.search_revision = Some(99));
        };
        assert!(replayed(&["e4"], |_| {}, later).unwrap_err().contains("search_revision 99"));
    }

    #[test]
    fn a_gap_in_an_external_engines_run_is_searched() {
        assert_eq!(
            replayed(&["e4", "c4"], |record| record.provenance.net = None, |_| {}),
            Ok(vec![true, false, true])
        );
    }
}
