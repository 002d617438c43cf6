//! The files of a study: CSV tables, SVG figures, and one page with all of them.

use super::bins::{Binned, Binning};
use super::figure::figure;
use super::observation::MEASURES;
use super::{Study, blitz, correlations, power, ties};
use crate::markup::Markup;
use crate::{Error, Table};

/// For the first of [`MEASURES`]: the names of its table and figure, and what they show.
const BINNED: [(&str, &str, &str); 5] = [
    (
        "table-1-swing",
        "figure-1-swing",
        "The paper's table 1 and figure 1. A best move with a high swing shows its merit late.",
    ),
    ("table-3-complexity", "figure-2-complexity", "The paper's table 3 and figure 2."),
    ("table-4-difficulty", "figure-3-difficulty", "The paper's table 4 and figure 3."),
    (
        "discrimination",
        "figure-4-discrimination",
        "The paper's figure 4. It gives no counts, and the measure has a heavy tail, so the bins are quantiles.",
    ),
    (
        "steady-difficulty",
        "figure-5-steady-difficulty",
        "plydepth's own measure, which search noise moves less.",
    ),
];

#[derive(Default)]
struct Folder {
    files: Vec<(String, String)>,
    page: Vec<Markup>,
}

impl Folder {
    fn section(&mut self, title: &str, note: &str) {
        self.page.extend([Markup::plain("h2", title), Markup::plain("p", note)]);
    }

    fn table(&mut self, name: &str, title: &str, note: &str, table: &Table) {
        self.files.push((format!("{name}.csv"), table.csv()));
        self.section(title, note);
        self.page.push(if table.is_empty() {
            Markup::plain("p", "These games give none.")
        } else {
            table.html()
        });
    }

    fn binned(&mut self, study: &Study, measure: usize) {
        let (table_name, figure_name, note) = BINNED[measure];
        let binnings = Binning::papers(measure)
            .into_iter()
            .chain([Binning::quantiles(measure, &study.sample)]);
        let all: Vec<Binned> =
            binnings.map(|binning| Binned::new(&study.sample, binning)).collect();
        self.files.push((format!("{table_name}.csv"), Binned::long_table(&all).csv()));
        self.section(
            &format!("Best move played, by {}", MEASURES[measure].replace('_', " ")),
            note,
        );
        for (binned, ending) in all.iter().zip(["", "-quantiles"]) {
            let figure = figure(binned);
            self.files.push((format!("{figure_name}{ending}.svg"), format!("{figure}\n")));
            self.page.extend([figure, binned.wide_table().html()]);
        }
    }
}

impl Study<'_> {
    /// Each file's name and text.
    pub fn files(&self) -> Result<Vec<(String, String)>, Error> {
        self.screen.require_any()?;
        let (mut folder, sample) = (Folder::default(), &self.sample);
        let about = format!(
            "After Biswas and Regan, \"Quantifying Depth and Complexity of Thinking and Knowledge\" (ICAART 2015), \
             who used Stockfish 2.3.1 and 3 at depth 19. These tables are from {}. Any move tied for best counts as \
             the best. Intervals are 95%, by bootstrap over games, or over positions where there are under eight games.",
            self.method.as_deref().unwrap_or_default()
        );
        folder.page.extend([
            Markup::plain("h1", "How people cope with hard decisions"),
            Markup::plain("p", about),
        ]);
        let note = format!(
            "A milepost holds the games whose players are both within {} points of it. Loss is the scaled loss of the move played.",
            self.grouping.tolerance
        );
        folder.table("groups", "Groups", &note, &self.overview());
        folder.table(
            "exclusions",
            "What was left out",
            "A position counts under the first reason that applies.",
            &self.screen.table(),
        );
        (0..BINNED.len()).for_each(|measure| folder.binned(self, measure));
        let others = [
            (
                "table-2-ties",
                "Moves tied for best",
                "The paper's table 2. Tied moves are listed by their values at earlier depths. \"First chosen\" is among the times that one of them was played. The paper's figures are for all its games.",
                ties::table(sample),
            ),
            (
                "blitz",
                "Fast games against classical",
                "The classical rating that does as well on an equally hard mix of positions, from a straight line through two mileposts or more. The paper's blitz players, rated 2611, played like 1800 to 2100.",
                blitz::table(sample),
            ),
            (
                "auc",
                "Each measure alone",
                "The AUC for \"best move missed\"; 0.5 is no better than chance. The paper's comes from its five bins. The baselines are the number of legal moves and the narrowness of the gap between the two best.",
                power::alone(sample),
            ),
            (
                "added",
                "What each measure adds",
                "The AUC of a logistic regression on the two baselines, then on those and the rest of the paper's four measures, each with the gain from adding this measure. Every game is scored by a fit to other games. It needs 200 positions.",
                power::added(sample),
            ),
            (
                "retest",
                "Search noise",
                "Each measure against itself under two independent disturbances of the search. It needs --repeats.",
                correlations::retest(sample),
            ),
            (
                "thinking-time",
                "Thinking time",
                "Each measure against the time spent on the move. It needs games with clock comments.",
                correlations::thinking_time(sample),
            ),
        ];
        for (name, title, note, table) in others {
            folder.table(name, title, note, &table);
        }
        let body = Markup::plain("body", folder.page.into_iter().collect::<Markup>());
        folder.files.push((
            "report.html".to_owned(),
            format!("{}{body}\n</html>\n", include_str!("head.html")),
        ));
        Ok(folder.files)
    }
}
