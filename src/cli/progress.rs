//! A progress bar that appears only once work has turned out to be long.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Bar(Mutex<Option<(Instant, Option<ProgressBar>)>>);

impl Bar {
    pub fn advance(&self, done: usize, total: usize) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (start, bar) = state.get_or_insert_with(|| (Instant::now(), None));
        if start.elapsed() > PATIENCE {
            let style = || ProgressStyle::with_template("  {bar:30} {percent}%  Ctrl-C cancels");
            let bar = bar.get_or_insert_with(|| {
                ProgressBar::no_length().with_style(style().expect("the template is valid"))
            });
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    }

    pub fn clear(&self) {
        if let Some((_, Some(bar))) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }
}
