//! Misorder against time, a point for each depth.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use plydepth_benches::quality::Mark;

use crate::report::{Curve, FIRST_DEPTH};

/// Told apart without colour vision too.
const COLORS: [RGBColor; 5] = [
    RGBColor(0, 90, 180),
    RGBColor(130, 190, 235),
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 130, 95),
];

pub fn draw(curves: &[Curve], path: &Path) -> Result<()> {
    let points_of = |curve: &Curve| {
        let point = |(marks, depth): (&Vec<Mark>, usize)| {
            let all = Mark::sum(marks, &vec![1.0; marks.len()]);
            (depth, (1000.0 * all.seconds / all.positions, all.misorder()))
        };
        curve.marks.iter().zip(1..).skip(FIRST_DEPTH - 1).map(point).collect::<Vec<_>>()
    };
    let points: Vec<_> = curves.iter().map(points_of).collect();
    let all = || points.iter().flatten().map(|&(_, point)| point);
    let quickest = all().map(|(time, _)| time).fold(f64::MAX, f64::min);
    let (slowest, worst) =
        all().fold((0.0, 0.0), |most, point| (point.0.max(most.0), point.1.max(most.1)));

    let area = SVGBackend::new(path, (720, 420)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d((0.7 * quickest..1.5 * slowest).log_scale(), 0.0..1.1 * worst)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|time| format!("{time:.0}"))
        .x_desc("milliseconds a position, one thread (points are depths)")
        .y_desc("misorder, %")
        .draw()?;
    for ((curve, points), color) in curves.iter().zip(&points).zip(COLORS) {
        let stroke = color.stroke_width(2);
        chart
            .draw_series(LineSeries::new(points.iter().map(|&(_, point)| point), stroke))?
            .label(curve.name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], stroke));
        chart.draw_series(points.iter().map(|&(depth, point)| {
            let label = Text::new(
                depth.to_string(),
                (4, -15),
                ("sans-serif", 14).into_font().color(&color),
            );
            EmptyElement::at(point) + Circle::new((0, 0), 3, color.filled()) + label
        }))?;
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerLeft)
        .label_font(("sans-serif", 16))
        .draw()?;
    Ok(area.present()?)
}
