//! Text for standard error that should not wait for the end of the run.

use std::cell::RefCell;
use std::io::Write;

/// Writes to the standard error of the process, unless it has been told to keep the text.
#[derive(Default)]
pub(crate) struct Log(RefCell<Option<String>>);

impl Log {
    pub fn keep(&self) {
        self.0.replace(Some(String::new()));
    }

    pub fn take(&self) -> String {
        self.0.take().unwrap_or_default()
    }

    /// Nobody can be told if standard error is closed.
    pub fn write(&self, text: &str) {
        match &mut *self.0.borrow_mut() {
            Some(kept) => kept.push_str(text),
            None => drop(std::io::stderr().write_all(text.as_bytes())),
        }
    }
}

impl crate::Context {
    /// Writes `text` as it is to standard error, or to where
    /// [`driver::run`](crate::driver::run) keeps that.
    pub fn write_log(&self, text: &str) {
        self.shared::<Log>().write(text);
    }

    /// Keeps the log from now on, and gives what was kept so far.
    pub fn take_log(&self) -> String {
        self.shared::<Log>().0.replace(Some(String::new())).unwrap_or_default()
    }
}
