//! Writes values and records as TableGen text, as `--print-records` and `!repr` show them.

use std::fmt::Write;

use super::operator::Operator;
use super::store::{Field, Kind, RecordId, Store, ValueId};
use super::types::TypeId;

impl Store {
    pub fn show(&self, value: ValueId) -> String {
        let mut out = String::new();
        self.write(&mut out, value);
        out
    }

    /// As `show`, but a string has no quotes.
    pub fn show_unquoted(&self, value: ValueId) -> String {
        self.as_str(value).map_or_else(|| self.show(value), str::to_owned)
    }

    /// As `show`, cut to a length that suits a message.
    pub fn show_briefly(&self, value: ValueId) -> String {
        if self.node(value).weight > 10_000 {
            return "...".into();
        }
        let text = self.show(value);
        let cut =
            text.char_indices().enumerate().find(|&(count, (_, c))| count == 120 || c == '\n');
        cut.map_or(text.clone(), |(_, (at, _))| format!("{}...", &text[..at]))
    }

    pub fn record_name(&self, record: RecordId) -> String {
        self.show_unquoted(self.record(record).name)
    }

    fn write_all(
        &self,
        out: &mut String,
        open: &str,
        values: impl Iterator<Item = ValueId>,
        close: &str,
    ) {
        out.push_str(open);
        for (index, value) in values.enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            self.write(out, value);
        }
        out.push_str(close);
    }

    fn write(&self, out: &mut String, value: ValueId) {
        let operands = self.operands(value);
        let all = operands.iter().copied();
        match self.kind(value) {
            Kind::Unset | Kind::Omitted => out.push('?'),
            Kind::Bit(bit) => out.push(if bit { '1' } else { '0' }),
            Kind::Int(int) => out.push_str(&int.to_string()),
            Kind::String(text) => out.extend(["\"", self.symbols.text(text), "\""]),
            Kind::Code(text) => out.extend(["[{", self.symbols.text(text), "}]"]),
            Kind::Def(record) => out.push_str(&self.record_name(record)),
            Kind::Variable(name) | Kind::AnonymousName(name) => {
                out.push_str(self.symbols.text(name))
            }
            Kind::Bits => self.write_all(out, "{ ", all.rev(), " }"),
            Kind::List => self.write_all(out, "[", all, "]"),
            Kind::Dag => {
                for (index, pair) in operands.chunks_exact(2).enumerate() {
                    out.push_str(["(", " ", ", "][index.min(2)]);
                    self.write(out, pair[0]);
                    out.extend(self.as_str(pair[1]).into_iter().flat_map(|name| [":$", name]));
                }
                out.push(')');
            }
            Kind::BitOf(bit) => self.write_all(out, "", all, &format!("{{{bit}}}")),
            Kind::FieldOf(name) => {
                self.write_all(out, "", all, &format!(".{}", self.symbols.text(name)))
            }
            Kind::Element | Kind::Slice => {
                self.write(out, operands[0]);
                self.write_all(out, "[", all.skip(1), "]");
            }
            Kind::Interval => {
                self.write(out, operands[0]);
                self.write_all(out, "...", all.skip(1), "");
            }
            Kind::Instance(class) => {
                out.extend([self.record_name(class).as_str(), "<"]);
                let given = all.enumerate().filter(|&(_, argument)| argument != ValueId::OMITTED);
                for (count, (index, argument)) in given.enumerate() {
                    let _ = write!(out, "{}{index}: ", if count > 0 { ", " } else { "" });
                    self.write(out, argument);
                }
                out.push('>');
            }
            Kind::Operation(Operator::StrConcat, _) => {
                for (index, piece) in all.enumerate() {
                    let is_last = index == operands.len() - 1;
                    out.push_str(if is_last { "" } else { "!strconcat(" });
                    self.write(out, piece);
                    out.push_str(if is_last { "" } else { ", " });
                }
                out.push_str(&")".repeat(operands.len() - 1));
            }
            Kind::Operation(Operator::Cond, _) => {
                for (index, operand) in all.enumerate() {
                    out.push_str(if index == 0 { "!cond(" } else { [", ", ": "][index % 2] });
                    self.write(out, operand);
                }
                out.push(')');
            }
            Kind::Operation(operator, ty) => {
                out.extend(["!", operator.name()]);
                if ty != TypeId::NONE && operator != Operator::GetDagOp {
                    out.extend(["<", &self.type_name(ty), ">"]);
                }
                for (index, operand) in all.enumerate() {
                    out.push_str(if index == 0 { "(" } else { ", " });
                    match self
                        .as_str(operand)
                        .filter(|_| operator.variable_operands().contains(&index))
                    {
                        Some(name) => out.push_str(name),
                        None => self.write(out, operand),
                    }
                }
                out.push(')');
            }
        }
    }

    fn write_field(&self, out: &mut String, field: &Field) {
        let is_code = field.ty == TypeId::STRING && matches!(self.kind(field.value), Kind::Code(_));
        let ty = if is_code { "code".into() } else { self.type_name(field.ty) };
        out.extend([
            if field.is_loose { "field " } else { "" },
            &ty,
            " ",
            self.symbols.text(field.name),
            " = ",
        ]);
        self.write(out, field.value);
    }

    /// A record's name, template arguments, superclasses and fields.
    pub fn show_record(&self, id: RecordId) -> String {
        let record = self.record(id);
        let mut out = self.record_name(id);
        for (index, parameter) in record.parameters.iter().enumerate() {
            out.push_str(if index == 0 { "<" } else { ", " });
            self.write_field(&mut out, parameter);
        }
        out.push_str(if record.parameters.is_empty() { " {" } else { "> {" });
        for (index, &class) in record.ancestors.iter().enumerate() {
            out.extend([if index == 0 { "\t// " } else { " " }, &self.record_name(class)]);
        }
        out.push('\n');
        for is_loose in [true, false] {
            for field in record.fields.iter().filter(|field| field.is_loose == is_loose) {
                out.push_str("  ");
                self.write_field(&mut out, field);
                out.push_str(";\n");
            }
        }
        out + "}\n"
    }
}

/// Orders names so that runs of digits compare as numbers, as LLVM lists the defs of a class.
pub(super) fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let digits =
        |text: &[u8]| text[common..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_in_number =
        (common > 0 && a[common - 1].is_ascii_digit()) || (digits(a) > 0 && digits(b) > 0);
    if is_in_number { digits(a).cmp(&digits(b)).then(a.cmp(b)) } else { a.cmp(b) }
}
