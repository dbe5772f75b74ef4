//! Where a format prints spaces. MLIR decides this from the format's text alone, whatever is
//! present.

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wanted: bool,
    after_punctuation: bool,
}

impl Spacing {
    pub fn new() -> Self {
        Spacing { wanted: true, after_punctuation: false }
    }

    /// Whether a space goes before this literal.
    pub fn literal(&mut self, text: &str) -> bool {
        let hugging = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_mark = |marks: &str| text.len() == 1 && marks.contains(text);
        let space = self.wanted && !is_mark(hugging);
        self.wanted = !is_mark("<({[");
        self.after_punctuation = !super::is_keyword(text);
        space
    }

    /// Whether a space goes before a variable or a directive.
    pub fn value(&mut self) -> bool {
        let space = self.wanted || !self.after_punctuation;
        *self = Spacing::new();
        space
    }

    /// After a dictionary, which prints its own space.
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }

    /// After explicit whitespace. `glued` says whether a variable after it also goes without a
    /// space.
    pub fn explicit(&mut self, glued: Option<bool>) {
        self.wanted = false;
        self.after_punctuation = glued.unwrap_or(self.after_punctuation);
    }
}
