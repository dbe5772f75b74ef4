//! The indexing maps that may be written on a contraction.

use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;

use super::LinalgOp;
use crate::dialects::shaped::require;

fn is_within(map: &AffineMap, default: &AffineMap) -> bool {
    map.results.iter().all(|result| default.results.contains(result))
}

/// Checks maps that replace the `defaults` of a matrix product, with or without a batch.
pub(super) fn verify_rearranged(cx: &Context, op: LinalgOp, defaults: &[AffineMap]) -> Verified {
    let maps = op.indexing_maps(cx);
    if maps == defaults {
        return Ok(());
    }
    if defaults[0].dims == 4 {
        return verify_batched(cx, op, &maps, defaults);
    }
    for (map, default) in maps.iter().zip(defaults).take(2) {
        ensure!(cx, op, is_within(map, default), "Unexpected dim expression in map result.");
        let keeps_reduction = map.results.len() >= 2 || map.result_dims() == Some(vec![2]);
        ensure!(cx, op, keeps_reduction, "Invalid broadcast requested, should be (d2).");
    }
    Ok(())
}

fn verify_batched(
    cx: &Context,
    op: LinalgOp,
    maps: &[AffineMap],
    defaults: &[AffineMap],
) -> Verified {
    ensure!(cx, op, maps.len() == 3, "Indexing_map attribute must have 3 affine maps.");
    for (map, default) in maps.iter().zip(defaults).take(2) {
        let is_known = is_within(map, default);
        ensure!(
            cx,
            op,
            is_known,
            "Unexpected result dim expression (outside the set of default result dims)."
        );
        ensure!(cx, op, map.results.len() <= 3, "no. of result dim expressions exceeds 3.");
        // The loops are the batch, the rows, the columns and the reduction.
        let positions = map.result_dims().unwrap_or_default();
        if let [first, _, _] = positions[..] {
            ensure!(cx, op, first == 0, "Invalid batch dimension expression.");
        } else {
            ensure!(
                cx,
                op,
                matches!(positions[..], [3] | [0 | 1, 3] | [3, 2]),
                "Invalid broadcast requested."
            );
        }
    }
    let (found, wanted) = (&maps[2].results, &defaults[2].results);
    ensure!(
        cx,
        op,
        found.len() == wanted.len(),
        "expects {} dims, but got ({}).",
        wanted.len(),
        found.len()
    );
    ensure!(cx, op, found == wanted, "Invalid output map result dimension.");
    Ok(())
}

pub(super) fn verify_contract(cx: &Context, op: LinalgOp) -> Verified {
    let maps = op.indexing_maps(cx);
    let loops = maps.first().map_or(0, |map| map.dims);
    for (map, operand) in maps.iter().zip(op.operands(cx)) {
        let (rank, results) = (operand.ty(cx).rank(cx), map.results.len());
        require!(
            cx,
            op,
            map.is_projected_permutation(false),
            "provided affine_map is not a projected permutation"
        );
        let has_rank = rank.is_none_or(|rank| rank == results);
        require!(
            cx,
            op,
            has_rank,
            "ranks of shaped operand and results of corresponding affine_map differ"
        );
        let is_indexable = rank.is_some() || results == 0;
        require!(
            cx,
            op,
            is_indexable,
            "affine_map specifies shaped access while operand has non-shaped type"
        );
        require!(cx, op, map.dims == loops, "iteration spaces of provided affine_maps differ");
    }
    let Ok(maps) = <&[AffineMap; 3]>::try_from(&maps[..]) else {
        return super::verify::map_count(cx, *op, &maps);
    };
    let mut contracts = false;
    for position in 0..loops {
        let problem = match maps
            .each_ref()
            .map(|map| map.results.iter().any(|result| result.uses_dim(position)))
        {
            [false, false, false] => "not used to access any operand",
            [true, false, false] | [false, true, false] => {
                "is neither a contracting dim nor of parallel iteration type"
            }
            [.., in_init] => {
                contracts |= !in_init;
                continue;
            }
        };
        return Err(Diagnostic::error(
            op.location(cx),
            format!("iteration space dim at index {position} {problem}"),
        ));
    }
    require!(cx, op, contracts, "'indexing_maps' do not specify a contracting dimension");
    Ok(())
}
