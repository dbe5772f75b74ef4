//! The ops whose syntax no format describes.

use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::*;
use crate::dialects::shaped::{parse_indices, quoted};

/// An error at the name of the op.
fn refuse<T>(parser: &Parser, message: impl std::fmt::Display) -> Parsed<T> {
    Err(parser.error_at(parser.name_location(), message))
}

fn parse_vector_type(parser: &mut Parser) -> Parsed<Type> {
    let (location, ty) = (parser.location(), parser.ty()?);
    if ty.is_vector(parser) {
        return Ok(ty);
    }
    let found = quoted(parser, ty);
    let message =
        format!("invalid kind of type specified: expected builtin.vector, but found {found}");
    Err(parser.error_at(location, message))
}

/// The attributes of a contraction that come before its operands.
const TRAITS: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

impl CustomSyntax for ContractionOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (location, traits) = (parser.location(), parser.attr()?);
        let Some(traits) = traits.as_dictionary(parser).map(<[_]>::to_vec) else {
            return Err(parser.error_at(location, "invalid kind of attribute specified"));
        };
        let operands = parser.operands()?;
        state.attrs(parser, &traits);
        parser.attr_dict_into(state)?;
        let mut types = parser.colon_types()?;
        parser.expect("into")?;
        let result = parser.ty()?;
        // The type of the accumulator may be listed too, but is always that of the result.
        types.truncate(2);
        types.push(result);
        state.operands(&parser.resolve_all(&operands, &types, location)?).results(&[result]);

        let names = state.get_attr(parser, TRAITS[1]).and_then(|names| names.as_array(parser));
        let Some(names) = names else {
            return Err(parser.error_at(location, "expected iterator_types array attribute"));
        };
        let mut loops = Vec::new();
        for name in names {
            let name = name.as_str(parser).unwrap_or_default();
            let Ok(kind) = name.parse() else {
                return Err(parser.error_at(location, format!("unexpected iterator_type ({name})")));
            };
            loops.push(*IteratorTypeAttr::get(parser, kind));
        }
        state.attr(parser, TRAITS[1], parser.array_attr(loops));
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let names = self.iterator_types(cx).into_iter().map(|kind| kind.to_string());
        let names = cx.array_attr(names.map(|name| cx.string_attr(&name)));
        let kind = *CombiningKindAttr::get(cx, self.kind(cx));
        let traits = TRAITS.iter().zip([self.indexing_maps_attr(cx), names, kind]);
        let traits = cx.dictionary_attr(traits.map(|(name, value)| cx.named_attr(name, value)));
        let operands = self.operands(cx);
        printer.text(" ").attr(traits).text(" ").values(operands).op_attr_dict(self, &TRAITS);
        printer.text(" : ").types_of_values(&operands[..2]);
        printer.text(" into ").ty(self.result(cx).ty(cx));
    }
}

impl CustomSyntax for OuterProductOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (location, operands) = (parser.location(), parser.operands()?);
        parser.attr_dict_into(state)?;
        let lhs = parser.colon_type()?;
        parser.expect(",")?;
        let rhs = parser.ty()?;
        if operands.len() < 2 {
            return refuse(parser, "expected at least 2 operands");
        }
        if !lhs.is_vector(parser) {
            return refuse(parser, "expected vector type for operand #1");
        }
        let leading = [lhs, rhs].into_iter().filter_map(|ty| dims_of(parser, ty).first().copied());
        let result =
            vector_type(parser, &Vec::from_iter(leading), lhs.element_type_or_self(parser));
        let types = &[lhs, rhs, result][..operands.len().min(3)];
        state.operands(&parser.resolve_all(&operands, types, location)?).results(&[result]);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer.text(" ").values(self.operands(cx));
        // Without an accumulator the kind means nothing.
        printer.op_attr_dict(self, if self.acc(cx).is_some() { &[] } else { &["kind"] });
        printer.text(" : ").types_of_values(&self.operands(cx)[..2]);
    }
}

impl CustomSyntax for ToElementsOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        /// More results than this are only made if each has a name.
        const MOST_UNNAMED: usize = 1 << 16;
        let source = parser.operand()?;
        parser.attr_dict_into(state)?;
        parser.expect(":")?;
        let ty = parse_vector_type(parser)?;
        let most = parser.named_result_count().max(MOST_UNNAMED);
        let Some(length) = count(&dims_of(parser, ty)).filter(|&length| length as usize <= most)
        else {
            return refuse(parser, "has more elements than results");
        };
        let types = vec![ty.element_type_or_self(parser); length as usize];
        state.operands(&[parser.resolve(source, ty)?]).results(&types);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let source = self.operands(printer.context());
        printer.text(" ").values(source).op_attr_dict(self, &[]);
        printer.text(" : ").types_of_values(source);
    }
}

impl CustomSyntax for FromElementsOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let elements = parser.operands()?;
        parser.attr_dict_into(state)?;
        parser.expect(":")?;
        let ty = parse_vector_type(parser)?;
        let (found, wanted) = (elements.len(), count(&dims_of(parser, ty)).unwrap_or(i64::MAX));
        if found as i64 != wanted {
            let counts = format!("got {found} operands and {wanted} types");
            return refuse(parser, format!("number of operands and types do not match: {counts}"));
        }
        let elements = parser.resolve_each(&elements, ty.element_type_or_self(parser))?;
        state.operands(&elements).results(&[ty]);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer.text(" ").values(self.elements(cx)).op_attr_dict(self, &[]);
        printer.text(" : ").ty(self.dest(cx).ty(cx));
    }
}

/// The map of a transfer that names none.
fn default_map(cx: &Context, base: Type, vector: Type) -> Option<AffineMap> {
    let count = base.rank(cx)? as u32;
    let within = dims_of(cx, base.element_type_or_self(cx)).len();
    let rank = vector.rank(cx)?.saturating_sub(within) as u32;
    Some(AffineMap::of_dims(count, count.checked_sub(rank)?..count))
}

/// Reads what follows the other operands of a transfer. Gives the type of the base, that of the
/// vector, and the mask.
fn parse_transfer_end(
    parser: &mut Parser,
    state: &mut OpState,
    is_read: bool,
) -> Parsed<(Type, Type, Option<Value>)> {
    let mask: Option<Operand> = if parser.eat(",") { Some(parser.operand()?) } else { None };
    parser.attr_dict_into(state)?;
    let location = parser.location();
    let (base, vector) = match parser.colon_types()?[..] {
        [base, vector] if is_read => (base, vector),
        [vector, base] => (base, vector),
        _ => return Err(parser.error_at(location, "requires two types")),
    };
    let check =
        |holds, message| if holds { Ok(()) } else { Err(parser.error_at(location, message)) };
    check(vector.is_vector(parser) || is_read, "requires vector type")?;
    let is_ranked = base.rank(parser).is_some() && !base.is_vector(parser);
    check(is_ranked, "requires memref or ranked tensor type")?;
    check(vector.is_vector(parser), "requires vector type")?;
    let map = match state.get_attr(parser, "permutation_map") {
        Some(given) => given.as_affine_map(parser).cloned(),
        None => default_map(parser, base, vector),
    };
    let Some(map) = map else {
        let message = "expected a custom permutation_map when rank(source) != rank(destination)";
        return Err(parser.error_at(location, message));
    };
    if mask.is_some() {
        let has_scalars = !base.element_type_or_self(parser).is_vector(parser);
        check(has_scalars, "does not support masks with vector element type")?;
        check(
            vector.rank(parser) == Some(map.results.len()),
            "expected the same rank for the vector and the results of the permutation map",
        )?;
    }
    if state.get_attr(parser, "in_bounds").is_none() {
        let none = parser.array_attr(vec![parser.bool_attr(false); map.results.len()]);
        state.attr(parser, "in_bounds", none);
    }
    let mask_type = transfer::mask_type(parser, &map, vector);
    state.attr(parser, "permutation_map", parser.affine_map_attr(map));
    Ok((base, vector, mask.map(|mask| parser.resolve(mask, mask_type)).transpose()?))
}

fn set_groups(cx: &Context, state: &mut OpState, groups: [&[Value]; 4]) {
    let sizes = cx.i32_array_attr(&groups.map(|group| group.len() as i32));
    state.operands(&groups.concat()).attr(cx, "operandSegmentSizes", sizes);
}

fn print_transfer_end(printer: &mut Printer, op: Op, access: &Transfer, typed: [Value; 2]) {
    if let Some(mask) = access.mask {
        printer.text(", ").value(mask);
    }
    let mut elided = vec!["operandSegmentSizes"];
    elided.extend(access.map.is_minor_identity().then_some("permutation_map"));
    elided.extend((!access.in_bounds.contains(&true)).then_some("in_bounds"));
    printer.op_attr_dict(op, &elided).text(" : ").types_of_values(&typed);
}

impl CustomSyntax for TransferReadOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (base, indices) = (parser.operand()?, parse_indices(parser)?);
        parser.expect(",")?;
        let padding = parser.operand()?;
        let (shaped, vector, mask) = parse_transfer_end(parser, state, true)?;
        let base = parser.resolve(base, shaped)?;
        let padding = parser.resolve(padding, shaped.element_type_or_self(parser))?;
        set_groups(parser, state, [&[base], &indices, &[padding], mask.as_slice()]);
        state.results(&[vector]);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let access = self.transfer(cx);
        printer.text(" ").value(access.base).text("[").values(&access.indices).text("], ");
        printer.value(self.padding(cx));
        print_transfer_end(printer, *self, &access, [access.base, self.vector(cx)]);
    }
}

impl CustomSyntax for TransferWriteOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let written = parser.operand()?;
        parser.expect(",")?;
        let (base, indices) = (parser.operand()?, parse_indices(parser)?);
        let (shaped, vector, mask) = parse_transfer_end(parser, state, false)?;
        let (written, base) = (parser.resolve(written, vector)?, parser.resolve(base, shaped)?);
        set_groups(parser, state, [&[written], &[base], &indices, mask.as_slice()]);
        state.results(shaped.is_tensor(parser).then_some(shaped).as_slice());
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let (access, typed) = (self.transfer(cx), [self.value_to_store(cx), self.base(cx)]);
        printer.text(" ").values(&typed).text("[").values(&access.indices).text("]");
        print_transfer_end(printer, *self, &access, typed);
    }
}

impl CustomSyntax for MaskOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let mask = parser.operand()?;
        let passthru = if parser.eat(",") { Some(parser.operand()?) } else { None };
        let region = parser.region(&[])?;
        let block = parser.ensure_block(region);
        let only = block.first_op(parser).filter(|only| only.next(parser).is_none());
        parser.ensure_terminator(region, "vector.yield");
        if let Some((only, end)) = only.and_then(|only| Some((only, only.next(parser)?))) {
            let results = only.results(parser).to_vec();
            parser.rewriter().set_operands(end, &results);
        }
        parser.attr_dict_into(state)?;
        let (mask_type, types) = (parser.colon_type()?, parser.optional_arrow_types()?);
        state.operands(&[parser.resolve(mask, mask_type)?]).results(&types).region(region);
        match (passthru, types.first()) {
            (Some(passthru), Some(&ty)) => _ = state.operands(&[parser.resolve(passthru, ty)?]),
            (Some(_), None) => {
                return refuse(parser, "expects a result if passthru operand is provided");
            }
            _ => {}
        }
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        printer.text(" ").values(self.operands(cx)).text(" { ");
        if let Some(first) = self.mask_region(cx).ops(cx).next() {
            printer.op_without_results(first);
        }
        printer.text(" }").op_attr_dict(self, &[]).text(" : ").ty(self.mask(cx).ty(cx));
        let types = cx.types_of(self.results(cx));
        match types.len() {
            0 => {}
            1 => _ = printer.text(" -> ").types(&types),
            _ => _ = printer.text(" -> (").types(&types).text(")"),
        }
    }
}
