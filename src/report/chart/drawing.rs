//! Draws panels as SVG, through plotters.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::combinators::{BindKeyPoints, WithKeyPoints};
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::panel::{Panel, PlotKind, Series};
use crate::problem::Problem;
use crate::report::words::safe;

const FONT: &str = "sans-serif";
/// Plotters shrinks text by a fifth, so this comes out near 13 pixels.
const TEXT: u32 = 16;
const TITLE: u32 = 24;
const LETTER_WIDTH: u32 = 7;
const DIGIT_WIDTH: u32 = 8;
const LINE_HEIGHT: u32 = 20;
const LONGEST_LABEL: usize = 48;
const LONGEST_TEXT: usize = 300;
const INK: RGBColor = RGBColor(40, 40, 40);
const GRID: RGBColor = RGBColor(226, 226, 226);
pub(super) const MOST_SERIES: usize = 12;
/// The first six stay apart for colour-blind readers, after Okabe and Ito.
const COLOURS: [RGBColor; MOST_SERIES] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(20, 20, 20),
    RGBColor(123, 50, 180),
    RGBColor(150, 200, 30),
    RGBColor(136, 20, 50),
    RGBColor(150, 150, 150),
    RGBColor(125, 90, 20),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type DrawResult = Result<(), Box<dyn Error>>;

/// Text that XML can hold. Plotters escapes the markup.
fn label(text: &str, letters: usize) -> String {
    let more = if text.chars().count() > letters { "…" } else { "" };
    format!("{:.letters$}{more}", safe(text).replace(['\u{fffe}', '\u{ffff}'], ""))
}

fn category(name: Option<&String>) -> String {
    name.map(|name| label(name, LONGEST_LABEL)).unwrap_or_default()
}

fn font(size: u32) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK)
}

pub(in crate::report) struct ChartTitle<'a> {
    pub title: &'a str,
    /// Smaller words, to go under it.
    pub note: &'a str,
}

impl ChartTitle<'_> {
    /// Each line, with its size.
    fn lines(&self, width: u32) -> Vec<(String, u32)> {
        let sized = |(text, size)| wrapped(text, size, width).into_iter().map(move |it| (it, size));
        [(self.title, TITLE), (self.note, TEXT)].into_iter().flat_map(sized).collect()
    }
}

fn wrapped(text: &str, size: u32, width: u32) -> Vec<String> {
    let letters = ((width - 28) * TEXT / (LETTER_WIDTH * size)) as usize;
    textwrap::wrap(&label(text, LONGEST_TEXT), letters).iter().map(ToString::to_string).collect()
}

pub(in crate::report) fn draw(
    heading: Option<ChartTitle<'_>>,
    panels: &[Panel],
    width: u32,
) -> Result<String, Problem> {
    let lines = heading.map(|heading| heading.lines(width)).unwrap_or_default();
    let top =
        lines.iter().map(|(_, size)| size + 4).sum::<u32>() + 16 * u32::from(!lines.is_empty());
    let height = top + panels.iter().map(|panel| panel.height(width)).sum::<u32>();
    let mut svg = String::new();
    let drawn = (|| -> DrawResult {
        let whole = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        whole.fill(&WHITE)?;
        let mut down = 14;
        for (line, size) in &lines {
            whole.draw_text(line, &font(*size), (14, down as i32))?;
            down += size + 4;
        }
        let mut rest = whole.split_vertically(top).1;
        for panel in panels {
            let (area, below) = rest.split_vertically(panel.height(width));
            panel.draw(&area)?;
            rest = below;
        }
        Ok(whole.present()?)
    })();
    drawn.map_err(|error| Problem::new(format!("cannot draw the chart: {error}")))?;
    Ok(svg)
}

/// An axis with a tick at chosen categories, which sit at 0, 1, 2 and so on.
struct Categories(WithKeyPoints<RangedCoordf64>);

impl Ranged for Categories {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        self.0.map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.0.key_points(hint)
    }

    fn range(&self) -> Range<f64> {
        self.0.range()
    }
}

impl Panel {
    /// Where each series' entry in the key goes. One series needs no key.
    fn key(&self, width: u32) -> Vec<(u32, u32)> {
        let (mut left, mut top) = (16, 6);
        let place = |series: &Series| {
            let length =
                36 + LETTER_WIDTH * label(&series.name, LONGEST_LABEL).chars().count() as u32;
            if left > 16 && left + length > width {
                (left, top) = (16, top + LINE_HEIGHT);
            }
            left += length;
            (left - length, top)
        };
        self.series.iter().filter(|_| self.series.len() > 1).map(place).collect()
    }

    fn key_height(&self, width: u32) -> u32 {
        self.key(width).last().map_or(0, |(_, top)| top + LINE_HEIGHT)
    }

    fn height(&self, width: u32) -> u32 {
        let plot = match self.kind {
            PlotKind::Rows => 70 + (self.categories.len() * (10 + 14 * self.series.len())) as u32,
            PlotKind::Bars | PlotKind::Lines => 150 + width / 5,
        };
        self.key_height(width) + plot + LINE_HEIGHT * self.note_lines(width).len() as u32
    }

    fn note_lines(&self, width: u32) -> Vec<String> {
        self.notes.iter().flat_map(|note| wrapped(note, TEXT, width)).collect()
    }

    fn categories(&self, step: usize) -> Categories {
        let ticks = (0..self.categories.len()).step_by(step.max(1)).map(|index| index as f64);
        Categories((-0.6..self.categories.len() as f64 - 0.4).with_key_points(ticks.collect()))
    }

    fn measured(&self) -> Range<f64> {
        let (low, high) = self
            .points()
            .fold((0.0_f64, 0.0_f64), |(low, high), point| (low.min(point), high.max(point)));
        match high > low {
            true if self.is_chance => 0.0..if high > 0.6 { 1.0 } else { high * 1.08 },
            true => low * 1.08..high * 1.08,
            false => 0.0..1.0,
        }
    }

    fn figure(&self, value: f64) -> String {
        let (scale, unit) = if self.is_chance { (100.0, "%") } else { (1.0, "") };
        let Range { start, end } = self.measured();
        // No tick needs a thousandth of the axis, and adding zero turns -0 into 0.
        let fineness = 10_f64.powi((3 - ((end - start) * scale).log10().floor() as i32).max(0));
        format!("{}{unit}", (value * scale * fineness).round() / fineness + 0.0)
    }

    /// The two edges of one series' bar, at a category.
    fn bar(&self, series: usize, at: f64) -> (f64, f64) {
        let thickness = 0.8 / self.series.len() as f64;
        let start = at - 0.4 + thickness * series as f64;
        (start, start + thickness)
    }

    fn draw(&self, area: &Area<'_>) -> DrawResult {
        let width = area.dim_in_pixel().0;
        for (index, (series, (left, top))) in self.series.iter().zip(self.key(width)).enumerate() {
            let (left, top) = (left as i32, top as i32);
            area.draw(&Rectangle::new([(left, top), (left + 12, top + 12)], style(index)))?;
            area.draw_text(&label(&series.name, LONGEST_LABEL), &font(TEXT), (left + 18, top))?;
        }
        let notes = self.note_lines(width);
        let (area, foot) =
            area.split_vertically(self.height(width) - LINE_HEIGHT * notes.len() as u32);
        for (down, line) in (0..).step_by(LINE_HEIGHT as usize).zip(&notes) {
            foot.draw_text(line, &font(TEXT), (14, down))?;
        }
        let area = area.split_vertically(self.key_height(width)).1;
        let widths =
            self.categories.iter().map(|name| label(name, LONGEST_LABEL).chars().count() as u32);
        let widest = DIGIT_WIDTH * widths.max().unwrap_or(1) + 12;
        match self.kind {
            PlotKind::Rows => self.draw_rows(&area, widest),
            PlotKind::Bars | PlotKind::Lines => self.draw_upright(&area, widest),
        }
    }

    fn draw_upright(&self, area: &Area<'_>, label_width: u32) -> DrawResult {
        let ticks = RangedCoordf64::from(self.measured()).key_points(7);
        let longest =
            ticks.into_iter().map(|tick| self.figure(tick).len() as u32).fold(4, u32::max);
        let (left, count) = (28 + DIGIT_WIDTH * longest, self.categories.len().max(1));
        let room = area.dim_in_pixel().0.saturating_sub(left + 24);
        // The last label may overhang its category.
        let overhang = label_width.saturating_sub(room / count as u32 + 24) / 2;
        let label_step =
            count.div_ceil((room.saturating_sub(overhang) / label_width).max(1) as usize);
        let mut frame = frame(area, left, 12 + overhang);
        let mut chart = frame.build_cartesian_2d(self.categories(label_step), self.measured())?;
        let name = |at: &f64| category(self.categories.get(*at as usize));
        let figure = |value: &f64| self.figure(*value);
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GRID).label_style(font(TEXT));
        mesh.x_desc(label(&self.across, LONGEST_LABEL)).y_desc(label(&self.up, 30));
        mesh.y_labels(7).x_label_formatter(&name).y_label_formatter(&figure).draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let placed = |(at, point): (i32, &Option<f64>)| Some((f64::from(at), (*point)?));
            let points: Vec<_> = (0..).zip(&series.points).map(placed).collect();
            if self.kind == PlotKind::Lines {
                for unbroken in points.split(Option::is_none).filter(|run| !run.is_empty()) {
                    let line = unbroken.iter().flatten().copied();
                    chart.draw_series(
                        LineSeries::new(line, style(index).stroke_width(2)).point_size(3),
                    )?;
                }
            } else {
                chart.draw_series(points.into_iter().flatten().map(|(at, point)| {
                    let (left, right) = self.bar(index, at);
                    Rectangle::new([(left, 0.0), (right, point)], style(index))
                }))?;
            }
        }
        Ok(())
    }

    fn draw_rows(&self, area: &Area<'_>, label_width: u32) -> DrawResult {
        let mut frame = frame(area, label_width + 26, 24);
        let mut chart = frame.build_cartesian_2d(self.measured(), self.categories(1))?;
        // The first category goes at the top.
        let name = |at: &f64| category(self.categories.iter().nth_back(*at as usize));
        let figure = |value: &f64| self.figure(*value);
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh().max_light_lines(0).bold_line_style(GRID).label_style(font(TEXT));
        mesh.x_desc(label(&self.up, 60)).y_desc(label(&self.across, LONGEST_LABEL));
        mesh.x_labels(7).y_label_formatter(&name).x_label_formatter(&figure).draw()?;
        for (index, series) in self.series.iter().enumerate() {
            chart.draw_series((0..).zip(series.points.iter().rev()).map(|(at, point)| {
                let (bottom, top) = self.bar(self.series.len() - 1 - index, f64::from(at));
                Rectangle::new([(0.0, bottom), (point.unwrap_or(0.0), top)], style(index))
            }))?;
        }
        Ok(())
    }
}

/// With this much room on each side of the plot.
fn frame<'a, 'b>(
    area: &'a Area<'b>,
    left: u32,
    right: u32,
) -> ChartBuilder<'a, 'b, SVGBackend<'b>> {
    let mut frame = ChartBuilder::on(area);
    frame.margin(12).margin_right(right).x_label_area_size(42).y_label_area_size(left);
    frame
}

fn style(series: usize) -> ShapeStyle {
    COLOURS[series].filled()
}
