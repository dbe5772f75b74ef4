//! The flags that a tool was given, which any layer may ask about.

use super::schema::Registry;

/// A flag as it was given.
struct Setting {
    name: &'static str,
    value: Option<String>,
}

impl Registry {
    /// The value that a [`Flag`](crate::driver::Flag) was last given: empty if it was given without
    /// one, and `None` if not at all.
    pub fn flag(&self, name: &str) -> Option<&str> {
        self.items::<Setting>().filter(|setting| setting.name == name).last()?.value.as_deref()
    }

    /// Sets or clears a [`Flag`](crate::driver::Flag), as the command line does.
    pub fn set_flag(&mut self, name: &'static str, value: Option<&str>) {
        self.add_item(Setting { name, value: value.map(Into::into) });
    }
}
