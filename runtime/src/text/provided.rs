//! The custom directives that LLVM's headers provide, so that a format may use them without
//! defining them.

use super::{Directive, Operand, Parsed, Parser, Piece, Printer};
use crate::ir::schema::Hook;
use crate::ir::{Attr, DYNAMIC, Op, Type, Value};

macro_rules! directives {
    ($($(#[$doc:meta])* $constant:ident = $name:literal, $parse:expr, $print:expr;)*) => {$(
        $(#[$doc])*
        pub const $constant: Hook =
            Hook { name: $name, table: Some(&Directive { parse: $parse, print: $print }) };
    )*};
}

directives! {
    /// `[%a, 4, [8]]`. After the operands and the integers it may be given the flags of the
    /// bracketed (scalable) entries, the types of the operands, and the text of a `Delimiter`.
    DYNAMIC_INDEX_LIST = "DynamicIndexList", parse_index_list, print_index_list;
    /// `*(%packed)`, or a dynamic index list; both with or without types.
    PACKED_OR_DYNAMIC_INDEX_LIST = "PackedOrDynamicIndexList", parse_packed_list, print_packed_list;
    /// `type`, or `(type) -> results`.
    SEMI_FUNCTION_TYPE = "SemiFunctionType", parse_semi_function, print_semi_function;
    /// `0, -1`, `except(0)` or `all`.
    TRANSFORM_MATCH_DIMS = "TransformMatchDims", parse_positions, print_positions;
    /// `4x?x8`, or `[]`.
    DIMENSION_LIST = "DimensionList", parse_dimensions, print_dimensions;
}

fn delimiters<V>(pieces: &[Piece<V>]) -> (&'static str, &'static str) {
    let names = |name| pieces.iter().any(|piece| piece.get::<&str>().ends_with(name));
    let known = [("::Paren", ("(", ")")), ("::Braces", ("{", "}")), ("::LessGreater", ("<", ">"))];
    known.into_iter().find(|(name, _)| names(*name)).map_or(("[", "]"), |(_, pair)| pair)
}

fn parse_index_list(p: &mut Parser, pieces: &mut [Piece<Operand>]) -> Parsed<()> {
    let (open, close) = delimiters(pieces);
    let is_typed = pieces.iter().any(|piece| matches!(piece, Piece::Types(_)));
    let (mut operands, mut types, mut scalable) = (Vec::new(), Vec::new(), Vec::new());
    let takes_scalable =
        pieces.iter().filter(|piece| matches!(piece, Piece::Absent | Piece::Attr(_))).count() > 1;
    let integers = p.list(open, close, |p| {
        let is_scalable = takes_scalable && p.eat("[");
        scalable.push(is_scalable);
        let integer = match p.optional_operand()? {
            Some(operand) => {
                operands.push(operand);
                types.extend(is_typed.then(|| p.colon_type()).transpose()?);
                DYNAMIC
            }
            None => p
                .optional_integer()?
                .ok_or_else(|| p.error("expected a valid list of SSA values or integers"))?,
        };
        if is_scalable { p.expect("]").map(|()| integer) } else { Ok(integer) }
    })?;
    let mut attrs = [p.i64_array_attr(&integers), p.bool_array_attr(&scalable)].into_iter();
    for piece in pieces {
        match piece {
            Piece::Values(all) => all.append(&mut operands),
            Piece::Types(all) => all.append(&mut types),
            Piece::Absent | Piece::Attr(_) => *piece = attrs.next().into(),
            _ => {}
        }
    }
    Ok(())
}

fn print_index_list(p: &mut Printer, _: Option<Op>, pieces: &[Piece<Value>]) {
    let (cx, (open, close)) = (p.context(), delimiters(pieces));
    let attrs = || pieces.iter().filter_map(Piece::get::<Option<Attr>>);
    let integers = attrs().find_map(|attr| attr.as_i64_array(cx)).unwrap_or_default();
    let scalable = attrs().find_map(|attr| attr.as_bool_array(cx)).unwrap_or_default();
    let is_typed = pieces.iter().any(|piece| matches!(piece, Piece::Types(_)));
    let mut operands = pieces.iter().flat_map(Piece::get::<Vec<Value>>);
    p.text(open).separated(integers.iter().enumerate(), |p, (index, &integer)| {
        let is_scalable = scalable.get(index) == Some(&true);
        p.text(if is_scalable { "[" } else { "" });
        match (integer == DYNAMIC).then(|| operands.next()).flatten() {
            Some(operand) if is_typed => p.value(operand).text(" : ").ty(operand.ty(cx)),
            Some(operand) => p.value(operand),
            None => p.integer(integer),
        }
        .text(if is_scalable { "]" } else { "" })
    });
    p.text(close);
}

/// How many of the pieces are about the packed operand.
fn packed_count<V>(pieces: &[Piece<V>]) -> usize {
    if matches!(pieces.get(1), Some(Piece::Types(_))) { 2 } else { 1 }
}

fn parse_packed_list(p: &mut Parser, pieces: &mut [Piece<Operand>]) -> Parsed<()> {
    let (packed, list) = pieces.split_at_mut(packed_count(pieces));
    if !p.eat("*") {
        return parse_index_list(p, list);
    }
    p.expect("(")?;
    packed[0] = p.operand()?.into();
    if let Some(ty) = packed.get_mut(1) {
        *ty = p.colon_type()?.into();
    }
    list.last_mut().into_iter().for_each(|integers| *integers = p.i64_array_attr(&[]).into());
    p.expect(")")
}

fn print_packed_list(p: &mut Printer, op: Option<Op>, pieces: &[Piece<Value>]) {
    let (packed, list) = pieces.split_at(packed_count(pieces));
    let Some(operand) = packed[0].get::<Option<Value>>() else {
        return print_index_list(p, op, list);
    };
    p.text("*(").value(operand);
    packed[1..].iter().for_each(|ty| _ = p.text(" : ").ty(ty.get()));
    p.text(")");
}

fn parse_semi_function(p: &mut Parser, pieces: &mut [Piece<Operand>]) -> Parsed<()> {
    let [input, results, flags @ ..] = pieces else { return Ok(()) };
    let needs_results = flags.iter().any(|flag| flag.get::<&str>() == "false");
    if !p.peek("(") && !needs_results {
        *input = p.ty()?.into();
        return Ok(());
    }
    p.expect("(")?;
    *input = p.ty()?.into();
    p.expect(")")?;
    *results = p.arrow_types()?.into();
    Ok(())
}

fn print_semi_function(p: &mut Printer, _: Option<Op>, pieces: &[Piece<Value>]) {
    let [input, results, ..] = pieces else { return };
    match &results.get::<Vec<Type>>()[..] {
        [] => p.ty(input.get()),
        results => p.functional_type(&[input.get()], results),
    };
}

fn parse_positions(p: &mut Parser, pieces: &mut [Piece<Operand>]) -> Parsed<()> {
    let [listed, is_inverted, is_all] = pieces else { return Ok(()) };
    let mut positions = Vec::new();
    if p.eat("all") {
        *is_all = p.unit_attr().into();
    } else if p.eat("except") {
        *is_inverted = p.unit_attr().into();
        positions = p.list("(", ")", |p| p.integer())?;
    } else {
        positions = p.separated(|p| p.integer())?;
    }
    *listed = p.i64_array_attr(&positions).into();
    Ok(())
}

fn print_positions(p: &mut Printer, _: Option<Op>, pieces: &[Piece<Value>]) {
    let [listed, is_inverted, is_all] = pieces else { return };
    let positions = listed
        .get::<Option<Attr>>()
        .and_then(|listed| listed.as_i64_array(p.context()))
        .unwrap_or_default();
    let (open, close) = match (is_all, is_inverted) {
        (Piece::Attr(_), _) => ("all", ""),
        (_, Piece::Attr(_)) => ("except(", ")"),
        _ => ("", ""),
    };
    p.text(open).separated(positions, |p, &position| p.integer(position)).text(close);
}

fn parse_dimensions(p: &mut Parser, pieces: &mut [Piece<Operand>]) -> Parsed<()> {
    let sizes = if p.eat("[") { p.expect("]").map(|()| Vec::new())? } else { p.dimensions(false)? };
    pieces.iter_mut().take(1).for_each(|piece| *piece = p.i64_array_attr(&sizes).into());
    Ok(())
}

fn print_dimensions(p: &mut Printer, _: Option<Op>, pieces: &[Piece<Value>]) {
    let cx = p.context();
    match pieces.iter().find_map(|piece| piece.get::<Option<Attr>>()?.as_i64_array(cx)) {
        None | Some([]) => p.text("[]"),
        Some(sizes) => p.dimensions(sizes),
    };
}
