//! The reliability diagram: mistakes made against mistakes foreseen.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use plydepth_benches::share;
use plydepth_metrics::mistakes::MISTAKE;
use plydepth_metrics::statistics::{Estimate, mean};

use crate::forecasts::Case;

/// Where each bin of the forecast's chance ends.
const EDGES: [f64; 8] = [0.01, 0.03, 0.06, 0.1, 0.2, 0.35, 0.55, 1.0];
const FEWEST_IN_BIN: usize = 50;
/// Told apart without colour vision too.
const COLORS: [RGBColor; 5] = [
    BLACK,
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
];

/// Named lines of the share foreseen, and the share made.
pub type Panel = Vec<(String, Vec<(f64, Estimate)>)>;

pub fn points(cases: &[&Case]) -> Vec<(f64, Estimate)> {
    let bin = |case: &Case| EDGES.partition_point(|&edge| edge < case.forecast.chance_of_mistake);
    let point = |wanted: usize| {
        let in_bin: Vec<&Case> = cases
            .iter()
            .copied()
            .filter(|case| case.lost.is_some() && bin(case) == wanted)
            .collect();
        let made: Vec<_> =
            in_bin.iter().map(|case| (&case.game, case.lost >= Some(MISTAKE))).collect();
        let made = share(&made).filter(|_| in_bin.len() >= FEWEST_IN_BIN)?;
        let foreseen: Vec<f64> =
            in_bin.iter().map(|case| case.forecast.chance_of_mistake).collect();
        Some((mean(&foreseen), made))
    };
    (0..EDGES.len()).filter_map(point).collect()
}

pub fn draw(panels: &BTreeMap<String, Panel>, path: &Path) -> Result<()> {
    const FONT: (&str, u32) = ("sans-serif", 15);
    let area = SVGBackend::new(path, (400 * panels.len() as u32, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    for ((pool, lines), area) in panels.iter().zip(area.split_evenly((1, panels.len()))) {
        let mut chart = ChartBuilder::on(&area)
            .caption(pool, FONT)
            .margin(14)
            .x_label_area_size(42)
            .y_label_area_size(52)
            .build_cartesian_2d(0.0..0.8, 0.0..0.8)?;
        let percent = |share: &f64| format!("{:.0}%", 100.0 * share);
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .label_style(FONT)
            .x_label_formatter(&percent)
            .y_label_formatter(&percent);
        mesh.x_desc("mistakes foreseen").y_desc("mistakes made").draw()?;
        chart.draw_series(DashedLineSeries::new(
            [(0.0, 0.0), (0.8, 0.8)],
            4,
            4,
            BLACK.mix(0.5).into(),
        ))?;
        for ((name, points), color) in lines.iter().filter(|line| !line.1.is_empty()).zip(COLORS) {
            let stroke = color.stroke_width(2);
            chart
                .draw_series(LineSeries::new(
                    points.iter().map(|(x, made)| (*x, made.value)),
                    stroke,
                ))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], stroke));
            chart.draw_series(points.iter().map(|&(x, made)| {
                ErrorBar::new_vertical(x, made.low, made.value, made.high, color.filled(), 5)
            }))?;
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperLeft)
            .label_font(FONT)
            .draw()?;
    }
    Ok(area.present()?)
}
