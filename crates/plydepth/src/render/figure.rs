//! The share of best moves or mistakes by bin, a line for each group. Colour is never the only difference.

use plotters::prelude::*;

use super::text::printable;
use crate::study::bins::{BINS, Binned, Curve};
use crate::study::groups::Name;
use crate::study::observation::{MEASURES, StudiedEvent};

/// These colours are from Okabe and Ito's palette.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    BLACK,
];
/// The length of a dash and of a gap, in pixels.
const DASHES: [(u32, u32); 5] = [(1000, 0), (8, 3), (2, 3), (14, 4), (4, 4)];
const MOST_LINES: usize = 12;
const LONGEST_LABEL: usize = 30;
const FONT: (&str, u32) = ("sans-serif", 15);

pub fn figure(binned: &Binned) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let measure = MEASURES[binned.binning.measure].replace('_', " ");
    let labels = binned.binning.labels();
    let (drawn, left_out) = largest_groups(binned);

    // Mistakes are rare, so their axis ends at the next tenth.
    let highest = drawn.iter().flat_map(|curve| &curve.shares).flatten().map(|share| share.high);
    let top = match binned.binning.outcome() {
        StudiedEvent::Mistake => (10.0 * highest.fold(0.1, f64::max)).ceil() / 10.0,
        StudiedEvent::BestMissed => 1.0,
    };

    let mut svg = String::new();
    {
        let root = SVGBackend::with_string(&mut svg, (780, 370)).into_drawing_area();
        root.fill(&WHITE)?;
        let (plot, legend) = root.split_horizontally(530);
        let mut chart = ChartBuilder::on(&plot)
            .caption(format!("{} ({} bins)", binned.binning.title(), binned.binning.name()), FONT)
            .margin(10)
            .x_label_area_size(44)
            .y_label_area_size(46)
            .build_cartesian_2d(-0.5..BINS as f64 - 0.5, 0.0..top)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .label_style(FONT)
            .x_labels(BINS)
            .y_labels(6)
            .x_label_formatter(&|bin| labels.get(bin.round() as usize).cloned().unwrap_or_default())
            .y_label_formatter(&|share| format!("{:.0}%", 100.0 * share))
            .x_desc(&measure)
            .draw()?;
        for (place, curve) in drawn.iter().enumerate() {
            let colour = COLOURS[place % COLOURS.len()];
            let (dash, gap) = DASHES[place % DASHES.len()];
            // Side by side, so that the intervals do not hide each other.
            let shift = 0.033 * (place as f64 - (drawn.len() - 1) as f64 / 2.0);
            let shares = curve
                .shares
                .iter()
                .enumerate()
                .filter_map(|(bin, share)| Some((bin as f64 + shift, (*share)?)));
            let line = shares.clone().map(|(x, share)| (x, share.value));
            chart.draw_series(DashedLineSeries::new(line, dash, gap, colour.stroke_width(2)))?;
            chart.draw_series(shares.map(|(x, share)| {
                ErrorBar::new_vertical(x, share.low, share.value, share.high, colour.filled(), 5)
            }))?;

            let level = 40 + 22 * place as i32;
            let label = printable(&curve.group.label());
            legend.draw(&plotters::element::DashedPathElement::new(
                [(0, level), (36, level)],
                dash,
                gap,
                colour.stroke_width(2),
            ))?;
            legend.draw(&Text::new(
                label.chars().take(LONGEST_LABEL).collect::<String>(),
                (42, level - 6),
                FONT,
            ))?;
        }
        if left_out > 0 {
            let note = format!("and {left_out} more, in the table");
            let level = 22 * drawn.len();
            legend.draw(&Text::new(note, (0, 34 + level as i32), FONT))?;
        }
        root.present()?;
    }
    Ok(svg)
}

/// Returns as many groups as can be told apart, in their own order, and how many others there are.
fn largest_groups(binned: &Binned) -> (Vec<&Curve>, usize) {
    let mut curves: Vec<&Curve> =
        binned.curves.iter().filter(|curve| curve.group.name != Name::All).collect();
    let left_out = curves.len().saturating_sub(MOST_LINES);
    curves.sort_by(|one, other| other.positions().total_cmp(&one.positions()));
    curves.truncate(MOST_LINES);
    curves.sort_by_key(|curve| &curve.group);
    (curves, left_out)
}
