//! `linalg.generic`.

use odsgen_runtime::AffineMap;
use odsgen_runtime::hooks::NameBlockArguments;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::RegionStyle;

use super::structured::{maps_in, structured_ops};
use super::{GenericOp, IteratorType, IteratorTypeAttr, LinalgOpImpl, syntax};

/// The attributes that come first, in a dictionary of their own.
const TRAITS: [&str; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];

structured_ops!(GenericOp);

impl LinalgOpImpl for GenericOp {
    fn indexing_maps(self, cx: &Context) -> Vec<AffineMap> {
        maps_in(cx, self.indexing_maps_attr(cx))
    }

    fn iterator_types(self, cx: &Context) -> Vec<IteratorType> {
        let entries = self.iterator_types_attr(cx).as_array(cx).into_iter().flatten();
        entries.filter_map(|entry| Some(entry.cast::<IteratorTypeAttr>(cx)?.value(cx))).collect()
    }
}

impl NameBlockArguments for GenericOp {
    fn name_block_arguments(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        syntax::name_arguments(cx, *self, "out", name);
    }
}

/// The attribute for an iterator type, which the custom form has as a string.
fn parse_iterator(parser: &Parser, entry: Attr) -> Parsed<Attr> {
    let Some(word) = entry.as_str(parser) else { return Ok(entry) };
    let kind =
        word.parse().map_err(|_| parser.error(format!("unexpected iterator_type ({word})")))?;
    Ok(*IteratorTypeAttr::get(parser, kind))
}

impl CustomSyntax for GenericOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (location, traits) = (parser.location(), parser.attr()?);
        let entries = traits.as_dictionary(parser);
        state.attrs(
            parser,
            entries
                .ok_or_else(|| parser.error_at(location, "invalid kind of attribute specified"))?,
        );
        let words = traits.entry(parser, "iterator_types").and_then(|words| words.as_array(parser));
        let words = words.ok_or_else(|| {
            parser.error_at(location, "expected \"iterator_types\" array attribute")
        })?;
        let iterators =
            words.iter().map(|&word| parse_iterator(parser, word)).collect::<Parsed<Vec<_>>>()?;
        state.attr(parser, "iterator_types", parser.array_attr(iterators));
        syntax::parse_operands(parser, state)?;
        if parser.eat("attrs") {
            parser.expect("=")?;
            parser.attr_dict_into(state)?;
        }
        state.region(parser.region(&[])?).results(&parser.optional_arrow_types()?);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let words = LinalgOpImpl::iterator_types(self, cx)
            .into_iter()
            .map(|kind| cx.string_attr(&kind.to_string()));
        let words = cx.array_attr(words);
        let value = |name| if name == "iterator_types" { Some(words) } else { self.attr(cx, name) };
        let traits: Vec<_> =
            TRAITS.into_iter().filter_map(|name| Some(cx.named_attr(name, value(name)?))).collect();
        syntax::print_operands(printer.attr_dict(&traits, &[]), *self);
        if !self.discardable_attrs(cx).is_empty() {
            printer.text(" attrs = ").attr_dict(self.discardable_attrs(cx), &[]);
        }
        printer.text(" ").region(self.region(cx), RegionStyle::FULL);
        printer.optional_arrow_types(&cx.types_of(self.results(cx)));
    }
}
