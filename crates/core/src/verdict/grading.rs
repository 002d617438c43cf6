//! The one verdict on a move, which every output shows.

use super::cause::Cause;
use super::contender::Contender;
use super::contest::Contest;
use super::explanation::explanation;
use super::fault::{Fault, depth_of_the_point, spoils_a_win};
use super::grade::{Grade, Verdict};
use super::reason::Reason;
use super::values::points_between;
use crate::record::Record;

impl Verdict {
    /// Gives the verdict on the move played, if there is one.
    pub fn of(record: &Record) -> Option<Self> {
        Contest::of(record).as_ref().map(Self::of_contest)
    }

    pub(crate) fn of_contest(contest: &Contest) -> Self {
        let Contest { record, played, rival, .. } = contest;
        let mut verdict = Self {
            grade: Grade::Forced,
            points_lost: 0.0,
            is_confirmed: record.confirmation.is_some(),
            fault: None,
            reason: None,
            themes: Vec::new(),
            spoils_a_win: false,
            depth: None,
            chance: None,
            explanation: String::new(),
        };
        let mut cause = None;
        if let Some(rival) = rival {
            verdict.points_lost = points_between(rival.value, played.value).max(0.0);
            verdict.grade = if played.value >= rival.value { Grade::Best } else { Grade::Sound };
            let shown = |better: &Contender, worse: &Contender| {
                let is_in_table = Grade::of_error(better.row.value(), worse.row.value()).is_some()
                    || points_between(better.row.value(), worse.row.value())
                        >= points_between(better.value, worse.value) / 2.0;
                depth_of_the_point(better.row, worse.row).filter(|_| is_in_table)
            };
            if let Some(grade) = Grade::of_error(rival.value, played.value) {
                let fault = Fault::of(record, played, rival);
                cause = Cause::of_error(&record.position, played, rival);
                verdict.fault = Some(fault);
                verdict.spoils_a_win = spoils_a_win(rival.value, played.value);
                verdict.grade = grade;
                verdict.depth = fault.depth().or_else(|| shown(rival, played));
                verdict.chance = contest.chance();
            } else if let Some(grade) = contest.praise(rival) {
                cause = Cause::of_merit(&record.position, played, rival);
                let is_in_front = record.played_index() == Some(0);
                verdict.depth = is_in_front.then(|| record.leads_from());
                verdict.grade = grade;
                verdict.chance = contest.chance();
            }
        }
        verdict.explanation = explanation(contest, &verdict, cause.as_ref());
        if verdict.grade.is_error() || verdict.grade <= Grade::OnlyMove {
            verdict.reason = Some(cause.as_ref().map_or(Reason::Other, |cause| cause.reason));
            verdict.themes = cause.map(|cause| cause.themes).unwrap_or_default();
        }
        verdict
    }
}
