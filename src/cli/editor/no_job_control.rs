//! Windows does not stop and continue programs, so there is nothing to keep right.

#[derive(Clone)]
pub struct JobControl;

impl JobControl {
    pub fn start() -> Self {
        Self
    }

    pub fn stop_on_this_thread(&self) {}

    pub fn editing<T>(&self, read_line: impl FnOnce() -> T) -> T {
        read_line()
    }

    pub fn note_editing_mode(&self) {}
}

pub fn allow_stopping() {}
