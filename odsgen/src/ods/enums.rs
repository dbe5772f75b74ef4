//! Int and bit enums.

use rustc_hash::FxHashMap;

use super::classes::Class;
use super::model::{Case, Enum};
use super::{Reader, names};
use crate::tablegen::Record;

pub(super) fn width(record: Record) -> u32 {
    record
        .int("bitwidth")
        .and_then(|width| u32::try_from(width).ok())
        .filter(|width| (1..=64).contains(width))
        .unwrap_or(64)
}

/// The value of the case with this C++ name.
pub(super) fn case_value(record: Record, symbol: &str) -> Option<i64> {
    // C++ puts an underscore before a name that starts with a digit.
    let is_named = |case: &Record| {
        case.string("symbol")
            .is_some_and(|own| own == symbol || Some(own) == symbol.strip_prefix('_'))
    };
    record.defs("enumerants").find(is_named)?.int("value")
}

impl<'r> Reader<'r> {
    pub(super) fn read_enum(&mut self, class: Class<'r>) {
        let record = class.record;
        self.start(record, record.string("cppType").unwrap_or(class.name).to_owned());
        let width = width(record);
        let is_bit_enum = record.is_a("BitEnumBase");
        let mut cases: Vec<Case> = Vec::new();
        let python_cases = self.python_cases(record);
        let mut symbols = FxHashMap::default();
        let mut rust_names = FxHashMap::default();
        for (index, case) in record.defs("enumerants").enumerate() {
            let symbol = case.string("symbol").unwrap_or("");
            if let Some(first) = symbols.insert(symbol, case) {
                let error = record.error_at(
                    case.span(),
                    format!("the enum `{}` has two cases named `{symbol}`", class.name),
                );
                self.error(
                    error
                        .secondary(first.span(), "the first one")
                        .secondary(record.span(), "in this enum"),
                );
                continue;
            }
            // A negative value means "the next one" in C++.
            let next = cases.last().map_or(0, |last| last.value.wrapping_add(1));
            let value = case
                .int("value")
                .filter(|value| *value >= 0 || is_bit_enum)
                .map_or(next, |value| value as u64);
            if width < 64 && value >> width != 0 {
                self.error(record.error_at(
                    case.span(),
                    format!("the case `{symbol}` does not fit in {width} bits"),
                ));
            }
            let mut rust =
                if is_bit_enum { names::constant(symbol) } else { names::variant(symbol) };
            while rust_names.insert(rust.clone(), ()).is_some() {
                rust = format!("{}_{index}", rust.trim_start_matches("r#"));
            }
            cases.push(Case {
                symbol: python_cases.get(index).copied().unwrap_or(symbol).to_owned(),
                rust,
                spelling: case.string("str").unwrap_or(symbol).to_owned(),
                value,
            });
        }
        let separator = is_bit_enum.then(|| record.string("separator").unwrap_or("|").to_owned());
        let prints_groups = record.bit("printBitEnumPrimaryGroups") == Some(true);
        let header = self.finish();
        let class = self.python_class(record, class.name);
        self.model.enums.push(Enum { header, class, width, cases, separator, prints_groups });
    }
}
