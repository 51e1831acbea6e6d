//! One plot of a chart, before it is drawn.

use serde::Serialize;

/// Figures nearer than this look the same.
pub(super) const NEAR: f64 = 1e-9;

/// How a panel is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PlotKind {
    /// Upright bars.
    Bars,
    /// A line for each series.
    Lines,
    /// Bars on their sides, for long labels.
    Rows,
}

pub(in crate::report) struct Series {
    pub name: String,
    /// One for each category.
    pub points: Vec<Option<f64>>,
}

pub(in crate::report) struct Panel {
    pub kind: PlotKind,
    /// What the categories are, and what is measured.
    pub across: String,
    pub up: String,
    pub is_chance: bool,
    pub categories: Vec<String>,
    pub series: Vec<Series>,
    /// The names of the fields or figures that it has.
    pub shows: Vec<String>,
    /// What a reader must know, to go under it.
    pub notes: Vec<String>,
}

impl Panel {
    /// It has no categories yet.
    pub fn of_chances(kind: PlotKind, across: &str, up: &str, series: Vec<Series>) -> Self {
        let (categories, shows, notes) = Default::default();
        let (across, up) = (across.to_owned(), up.to_owned());
        Self { kind, across, up, is_chance: true, categories, series, shows, notes }
    }

    pub fn points(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|series| series.points.iter().flatten().copied())
    }

    fn is_flat(&self) -> bool {
        let mut points = self.points();
        points.next().is_none_or(|first| points.all(|point| (point - first).abs() < NEAR))
    }

    fn is_empty(&self) -> bool {
        self.points().all(|point| point.abs() < NEAR)
    }

    fn repeats(&self, other: &Self) -> bool {
        self.categories == other.categories
            && self.points().count() == other.points().count()
            && self.points().zip(other.points()).all(|(one, two)| (one - two).abs() < NEAR)
    }
}

/// The first few that repeat no earlier one, since a field often just mirrors a result.
pub(super) fn distinct(panels: impl IntoIterator<Item = Panel>, most: usize) -> Vec<Panel> {
    let mut kept = Vec::<Panel>::new();
    for panel in panels {
        if kept.len() < most && !kept.iter().any(|earlier| earlier.repeats(&panel)) {
            kept.push(panel);
        }
    }
    kept
}

/// Those that the sweep moves. If it moves none, one flat line says so.
pub(super) fn worth_drawing(panels: impl Iterator<Item = Panel>, most: usize) -> Vec<Panel> {
    let (flat, moving): (Vec<_>, Vec<_>) =
        panels.filter(|it| !it.is_empty()).partition(Panel::is_flat);
    if moving.is_empty() { distinct(flat, 1) } else { distinct(moving, most) }
}
