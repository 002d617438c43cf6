//! The share of best moves by bin, a line for each group. Colour is never the only difference.

use std::fmt::Display;

use super::bins::{BINS, Binned, Curve};
use super::groups::Name;
use super::observation::MEASURES;
use crate::markup::Markup;

/// After Okabe and Ito.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES: [&str; 5] = ["none", "8 3", "2 3", "10 3 2 3", "4 4"];
const MOST_LINES: usize = 12;
const LONGEST_LABEL: usize = 30;
const LEFT: f64 = 56.0;
const RIGHT: f64 = 520.0;
const TOP: f64 = 36.0;
const BOTTOM: f64 = 316.0;

fn x(bin: usize) -> f64 {
    LEFT + (RIGHT - LEFT) * (bin as f64 + 0.5) / BINS as f64
}

fn y(share: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * share
}

fn text((x, y): (f64, f64), anchor: &str, words: &str) -> Markup {
    Markup::element(
        "text",
        &[("x", &x.round()), ("y", &y.round()), ("text-anchor", &anchor)],
        words,
    )
}

fn line(
    points: impl IntoIterator<Item = (f64, f64)>,
    style: &[(&'static str, &dyn Display)],
) -> Markup {
    let points: Vec<String> = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    Markup::element(
        "polyline",
        &[&[("points", &points.join(" ") as &dyn Display), ("fill", &"none")], style].concat(),
        "",
    )
}

pub fn figure(binned: &Binned) -> Markup {
    let measure = MEASURES[binned.binning.measure].replace('_', " ");
    let title = format!("Best move played, by {measure} ({} bins)", binned.binning.name());
    let mut parts = vec![
        Markup::plain("title", &title),
        Markup::literal(r#"<rect width="100%" height="100%" fill="white"/>"#),
        text((LEFT, 20.0), "start", &title),
        text((x(BINS / 2), BOTTOM + 42.0), "middle", &measure),
    ];
    for share in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0] {
        parts.push(line([(LEFT, y(share)), (RIGHT, y(share))], &[("stroke", &"#ddd")]));
        parts.push(text((LEFT - 8.0, y(share) + 4.0), "end", &format!("{:.0}%", 100.0 * share)));
    }
    for (bin, label) in binned.binning.labels().iter().enumerate() {
        parts.push(text((x(bin), BOTTOM + 20.0), "middle", label));
    }
    // With very many groups, only their totals can be told apart.
    let has_room =
        binned.curves.iter().filter(|curve| curve.group.name != Name::All).count() <= MOST_LINES;
    let drawn: Vec<_> =
        binned.curves.iter().filter(|curve| (curve.group.name != Name::All) == has_room).collect();
    parts.extend(
        drawn.iter().enumerate().flat_map(|(place, curve)| series(curve, place, drawn.len())),
    );
    let attributes: [(&str, &dyn Display); 5] = [
        ("xmlns", &"http://www.w3.org/2000/svg"),
        ("viewBox", &"0 0 780 370"),
        ("role", &"img"),
        ("font-family", &"sans-serif"),
        ("font-size", &13),
    ];
    Markup::element("svg", &attributes, parts.into_iter().collect::<Markup>())
}

/// The line, its intervals and its entry in the legend.
fn series(curve: &Curve, place: usize, all: usize) -> Vec<Markup> {
    let (colour, dashes) = (COLOURS[place % COLOURS.len()], DASHES[place % DASHES.len()]);
    let style: [(&str, &dyn Display); 3] =
        [("stroke", &colour), ("stroke-width", &2), ("stroke-dasharray", &dashes)];
    let shift = 3.0 * (place as f64 - (all - 1) as f64 / 2.0);
    let points = || {
        curve.shares.iter().enumerate().filter_map(|(bin, share)| Some((x(bin) + shift, (*share)?)))
    };
    let (level, label) = (TOP + 22.0 * place as f64, curve.group.label());
    let mut parts = vec![
        line(points().map(|(x, share)| (x, y(share.value))), &style),
        line([(RIGHT + 12.0, level), (RIGHT + 48.0, level)], &style),
        text(
            (RIGHT + 54.0, level + 4.0),
            "start",
            &label.chars().take(LONGEST_LABEL).collect::<String>(),
        ),
    ];
    for (x, share) in points() {
        parts.push(line([(x, y(share.low)), (x, y(share.high))], &[("stroke", &colour)]));
        let dot: [(&str, &dyn Display); 4] =
            [("cx", &x.round()), ("cy", &y(share.value).round()), ("r", &2.5), ("fill", &colour)];
        parts.push(Markup::element("circle", &dot, ""));
    }
    parts
}
