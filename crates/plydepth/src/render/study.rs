//! The files of a study: CSV tables, SVG figures, and one page with all of them.

use std::fmt;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figure::figure;
use super::text::printable;
use crate::Error;
use crate::study::job::{BINNED_TABLES, OTHER_TABLES, Study};

pub const REPORT: &str = "report.html";
const NONE: &str = "These games give none.";
/// The name of a measure's first figure has the first ending, and that of any second has the other.
const FIGURE_ENDINGS: [&str; 2] = [".svg", "-quantiles.svg"];

/// Each binned table has the name of its figure here, and a note on what they show.
const FIGURES: [(&str, &str); 6] = [
    (
        "figure-1-swing",
        "The paper's table 1 and figure 1. A best move with a high swing shows its merit late.",
    ),
    ("figure-2-complexity", "The paper's table 3 and figure 2."),
    ("figure-3-difficulty", "The paper's table 4 and figure 3."),
    (
        "figure-4-discrimination",
        "The paper's figure 4. It gives no counts, and the measure has a heavy tail, so the bins are quantiles.",
    ),
    ("figure-5-steady-difficulty", "plydepth's own measure, which search noise moves less."),
    (
        "figure-6-hazard",
        "Most missed best moves cost nothing. A mistake loses 10 points of winning chances or more, by another engine or the game's own [%eval]; moves that neither has judged are left out.",
    ),
];

/// The name, title and note of each table that follows the figures.
const SECTIONS: [(&str, &str, &str); 8] = [
    (
        "table-2-ties",
        "Moves tied for best",
        "The paper's table 2. Tied moves are listed by their values at earlier depths. \"First chosen\" is among the times that one of them was played. The paper's figures are for all its games.",
    ),
    (
        "blitz",
        "Fast games against classical",
        "The classical rating that does as well on an equally hard mix of positions, from a straight line through two mileposts or more. The paper's blitz players, rated 2611, played like 1800 to 2100.",
    ),
    (
        "auc",
        "Each measure alone",
        "The AUC for \"best move missed\"; 0.5 is no better than chance. The paper's comes from its five bins. The baselines are the number of legal moves and the narrowness of the gap between the two best.",
    ),
    (
        "added",
        "What each measure adds",
        "The AUC of a logistic regression on the two baselines, then on those and the rest of the paper's four measures, each with the gain from adding this measure. Every game is scored by a fit to other games. It needs 200 positions.",
    ),
    (
        "auc-mistakes",
        "Each measure alone, for mistakes",
        "The AUC for a mistake. It needs --judge, or games with [%eval].",
    ),
    (
        "added-mistakes",
        "What each measure adds, for mistakes",
        "The same regressions, for a mistake.",
    ),
    (
        "retest",
        "Search noise",
        "Each measure against itself under two independent disturbances of the search. It needs --repeats.",
    ),
    (
        "thinking-time",
        "Thinking time",
        "Each measure against the time spent on the move. It needs games with clock comments.",
    ),
];

/// All that [`study_files`] may give.
pub fn file_names() -> impl Iterator<Item = String> {
    let tables =
        BINNED_TABLES.into_iter().chain(OTHER_TABLES.map(|(name, _)| name)).chain(["exclusions"]);
    let figures = FIGURES
        .into_iter()
        .flat_map(|(name, _)| FIGURE_ENDINGS.map(|ending| format!("{name}{ending}")));
    tables.map(|name| format!("{name}.csv")).chain(figures)
}

/// Each table's and figure's name and text; and the page.
pub fn study_files(study: &Study) -> Result<(Vec<(String, String)>, String), Error> {
    let mut files: Vec<_> =
        study.tables.iter().map(|(name, table)| (format!("{name}.csv"), table.csv())).collect();
    let mut by_bin = Vec::new();
    for (all, (name, note)) in study.binned.iter().zip(FIGURES) {
        by_bin.push(html! { h2 { (all[0].binning.title()) } p { (note) } });
        for (binned, ending) in all.iter().zip(FIGURE_ENDINGS) {
            let svg = figure(binned).map_err(std::io::Error::other)?;
            by_bin.push(if binned.curves.is_empty() {
                html! { p { (NONE) } }
            } else {
                html! { (PreEscaped(&svg)) (binned.wide_table().html()) }
            });
            files.push((format!("{name}{ending}"), svg));
        }
    }
    Ok((files, page(study, &by_bin).into_string()))
}

fn page(study: &Study, by_bin: &[Markup]) -> Markup {
    let section = |name, title, note: &str| {
        html! {
            h2 { (title) }
            p { (note) }
            @match study.table(name).filter(|table| !table.rows.is_empty()) {
                Some(table) => (table.html()),
                None => p { (NONE) },
            }
        }
    };
    let groups = format!(
        "A milepost holds the games whose players are both within {} points of it. In other games each move counts in the band of its player's rating. Loss is the scaled loss of the move played.",
        study.tolerance
    );
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                link rel="icon" href="data:,";
                title { "plydepth study" }
                style { (PreEscaped(plydepth_web::STUDY_STYLE)) }
            }
            body {
                h1 { "How people cope with hard decisions" }
                p {
                    "After Biswas and Regan, \"Quantifying Depth and Complexity of Thinking and Knowledge\" (ICAART 2015), "
                    "who used Stockfish 2.3.1 and 3 at depth 19. These tables are from " (printable(&study.method)) ". "
                    "Any move tied for best counts as the best. Intervals are 95%, by bootstrap over games, "
                    "or over positions where there are under eight games. A share has at least Wilson's interval; "
                    "another figure has none if it rests on too few positions or games."
                }
                (section("groups", "Groups", &groups))
                (section("exclusions", "What was left out", "A position counts under the first reason that applies."))
                @for part in by_bin { (part) }
                @for (name, title, note) in SECTIONS { (section(name, title, note)) }
            }
        }
    }
}

impl fmt::Display for Study {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table("groups").map_or(Ok(()), |groups| writeln!(out, "{groups}"))?;
        writeln!(out, "{}", self.positions)
    }
}
