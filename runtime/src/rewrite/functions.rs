//! Changes to functions.

use super::Rewriter;
use crate::interfaces::FunctionOpInterface;
use crate::ir::Attr;

impl FunctionOpInterface {
    /// Sets or removes the attribute `name` of an argument.
    pub fn set_argument_attr(
        self,
        cx: &mut Rewriter,
        index: usize,
        name: &str,
        value: Option<Attr>,
    ) {
        let empty = cx.dictionary_attr([]);
        let stored = self.attr(cx, "arg_attrs").and_then(|all| all.as_array(cx));
        let mut all = stored.unwrap_or_default().to_vec();
        all.resize(self.signature(cx).0.len(), empty);

        let mut entries = all[index].as_dictionary(cx).unwrap_or_default().to_vec();
        entries.retain(|entry| entry.name.as_str(cx) != name);
        entries.extend(value.map(|value| cx.named_attr(name, value)));
        all[index] = cx.dictionary_attr(entries);

        if all.iter().all(|&entries| entries == empty) {
            cx.remove_attr(self, "arg_attrs");
        } else {
            cx.set_attr(self, "arg_attrs", cx.array_attr(all));
        }
    }
}
