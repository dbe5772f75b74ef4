//! The canonicalizations of arith, math, index, cf and scf keep what programs compute. The
//! programs are made of the shapes that those patterns look for, and of near misses.

use std::collections::BTreeSet;

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{Edit, GreedyOptions, Listener};
use odsgen_runtime::text;

use super::programs::{Template, program};
use super::properties::{Transform, check, passes};

/// A template of several ops, of which the last gives the result and is named by `$last`.
macro_rules! chain {
    ($ty:literal, $last:literal, $ops:literal) => {
        (
            $ty,
            concat!(
                "scf.execute_region -> ",
                $ty,
                " {",
                $ops,
                " scf.yield ",
                $last,
                " : ",
                $ty,
                "}"
            ),
        )
    };
}

const SUMS: &[Template] = &[
    chain!(
        "i8",
        "$3",
        "«$v» = arith.constant «3|100|-100|-1» : i8
        «$v» = arith.constant «5|100|-128» : i8
        «$v» = arith.«addi|subi|muli» «i8», $0 «|overflow<nsw>|overflow<nuw>» : i8
        «$v» = arith.«addi|subi|muli» $2, $1 «|overflow<nsw>|overflow<nuw>» : i8"
    ),
    chain!(
        "i8",
        "$3",
        "«$v» = arith.constant «3|100|-100» : i8
        «$v» = arith.constant «5|100|-128» : i8
        «$v» = arith.subi $0, «i8» «|overflow<nsw>|overflow<nuw>» : i8
        «$v» = arith.«addi|subi» $2, $1 «|overflow<nsw>|overflow<nuw>» : i8"
    ),
    chain!(
        "$I",
        "$5",
        "«$v» = arith.constant «number:$I» : $I
        «$v» = arith.constant «number:$I» : $I
        «$v» = arith.«addi|subi» «$I», $0 «|overflow<nsw>» : $I
        «$v» = arith.subi $1, $2 «|overflow<nsw>» : $I
        «$v» = arith.subi $0, $3 : $I
        «$v» = arith.subi $1, $4 : $I"
    ),
    chain!(
        "$I",
        "$4",
        "«$v» = arith.constant -1 : $I
        «$v» = arith.muli «$I», $0 «|overflow<nuw>» : $I
        «$v» = arith.addi $1, «$I» «|overflow<nuw>» : $I
        «$v» = arith.muli $2, $0 : $I
        «$v» = arith.addi «$I», $3 : $I"
    ),
    chain!(
        "i8",
        "$1",
        "«$v» = arith.subi %i8, «i8» «|overflow<nsw>|overflow<nuw>» : i8
        «$v» = arith.subi $0, %i8 «|overflow<nsw>|overflow<nuw>» : i8"
    ),
    chain!(
        "i8",
        "$1",
        "«$v» = arith.muli «i8», %far «|overflow<nsw>|overflow<nuw>» : i8
        «$v» = arith.«divsi|divui» $0, %far : i8"
    ),
    chain!(
        "$I",
        "$3",
        "«$v» = arith.constant «0|1|1|-1» : $I
        «$v», «$v» = arith.«mulsi_extended|mului_extended» «$I», $0 : $I
        «$v» = arith.xori $1, $2 : $I"
    ),
    chain!("$I", "$0", "«$v», «$v» = arith.«mulsi_extended|mului_extended» «$I», «$I» : $I"),
    chain!("$I", "$0", "«$v», «$v» = arith.addui_extended «$I», «$I» : $I, i1"),
    chain!(
        "i1",
        "$2",
        "«$v» = arith.constant «0|-1|-2» : i8
        «$v», «$v» = arith.addui_extended «%step|%i8», $0 : i8, i1"
    ),
    chain!(
        "index",
        "$1",
        "«$v» = index.«add|mul|and» «index», %c7
        «$v» = index.«add|mul|and» $0, «%c0|%c3»"
    ),
    chain!("index", "$1", "«$v» = index.«or|xor» «index», %c7 «$v» = index.«or|xor» $0, %c3"),
    chain!("index", "$1", "«$v» = index.«maxs|maxu» «index», %c7 «$v» = index.«maxs|maxu» $0, %c3"),
    chain!("index", "$1", "«$v» = index.«mins|minu» «index», %c7 «$v» = index.«mins|minu» $0, %c3"),
    chain!(
        "i1",
        "$1",
        "«$v» = index.«maxs|maxu|mins|minu» «index», %c3
        «$v» = index.cmp «eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge»($0, «%c0|%c3|%c7»)"
    ),
    chain!(
        "i1",
        "$3",
        "«$v» = index.sub «index», %small
        «$v» = index.cmp «eq|ne|slt|ugt»($0, %c0)
        «$v» = index.cmp «eq|ne|sgt|ule»(%c0, $0)
        «$v» = arith.andi $1, $2 : i1"
    ),
    chain!(
        "index",
        "$1",
        "«$v» = arith.constant «number:i32» : i32
        «$v» = index.«casts|castu» $0 : i32 to index"
    ),
];

const BITS: &[Template] = &[
    chain!(
        "i32",
        "$2",
        "«$v» = arith.extsi «i8» : i8 to i32
        «$v» = arith.«extsi|extsi|extui» «i8» : i8 to i32
        «$v» = arith.«andi|ori|xori» $0, $1 : i32"
    ),
    chain!(
        "i32",
        "$2",
        "«$v» = arith.extui «i8» : i8 to i32
        «$v» = arith.extui «i8» : i8 to i32
        «$v» = arith.«andi|ori|xori» $0, $1 : i32"
    ),
    chain!(
        "i1",
        "$2",
        "«$v» = arith.«extsi|extui» «i8» : i8 to i32
        «$v» = arith.«extsi|extui» «i8» : i8 to i32
        «$v» = arith.cmpi «eq|ne|slt», $0, $1 : i32"
    ),
    chain!(
        "i1",
        "$2",
        "«$v» = arith.«extsi|extui» «i1» : i1 to i8
        «$v» = arith.constant «0|1» : i8
        «$v» = arith.cmpi «eq|ne», $0, $1 : i8"
    ),
    chain!(
        "i8",
        "$2",
        "«$v» = arith.constant «-1|-1|7» : i8
        «$v» = arith.«xori|andi» %i8, $0 : i8
        «$v» = arith.«andi|ori» $1, %i8 : i8"
    ),
    chain!(
        "i1",
        "$2",
        "«$v» = arith.constant true
        «$v» = arith.cmpi «eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge», «i8», %far : i8
        «$v» = arith.xori $1, $0 : i1"
    ),
    chain!(
        "$I",
        "$2",
        "«$v» = arith.constant true
        «$v» = arith.xori «i1», $0 : i1
        «$v» = arith.select $1, «$I», «$I» : $I"
    ),
    chain!(
        "i8",
        "$2",
        "«$v» = arith.select %i1, «i8», %far : i8
        «$v» = arith.select %i1, %step, «i8» : i8
        «$v» = arith.select %i1, $0, $1 : i8"
    ),
    chain!(
        "$I",
        "$2",
        "«$v» = arith.constant «0|1» : $I
        «$v» = arith.constant «0|1» : $I
        «$v» = arith.select «i1», $0, $1 : $I"
    ),
    chain!(
        "i64",
        "$1",
        "«$v» = arith.«extsi|extui» «i8» : i8 to i32
        «$v» = arith.«extsi|extui» $0 : i32 to i64"
    ),
    chain!(
        "index",
        "$1",
        "«$v» = arith.«extsi|extui» «i8» : i8 to i32
        «$v» = arith.«index_cast|index_castui» $0 : i32 to index"
    ),
    chain!(
        "i32",
        "$1",
        "«$v» = arith.«extsi|extui» «i8» : i8 to i64
        «$v» = arith.trunci $0 «|overflow<nsw>|overflow<nuw>» : i64 to i32"
    ),
    chain!(
        "i8",
        "$2",
        "«$v» = arith.«extsi|extui» «i64» : i64 to i100
        «$v» = arith.trunci $0 «||overflow<nsw>» : i100 to i32
        «$v» = arith.trunci $1 «|overflow<nsw>|overflow<nuw>» : i32 to i8"
    ),
    chain!(
        "i8",
        "$2",
        "«$v» = arith.constant «24|24|23|25» : i32
        «$v» = arith.shrsi «i32», $0 : i32
        «$v» = arith.trunci $1 «|overflow<nsw>|overflow<nuw>» : i32 to i8"
    ),
    chain!(
        "$I",
        "$1",
        "«$v» = arith.constant «number:$I» : $I
        «$v» = math.«absi|ctlz|cttz|ctpop» $0 : $I"
    ),
    chain!(
        "i8",
        "$2",
        "«$v» = arith.constant «1|-1|2|-3» : i8
        «$v» = arith.constant «number:i8» : i8
        «$v» = math.ipowi $0, $1 : i8"
    ),
];

const FLOATS: &[Template] = &[
    chain!(
        "$F",
        "$2",
        "«$v» = arith.negf «$F» : $F
        «$v» = arith.negf «$F» : $F
        «$v» = arith.«mulf|divf» $0, $1 : $F"
    ),
    chain!(
        "f16",
        "$2",
        "«$v» = arith.bitcast «f16» : f16 to i16
        «$v» = arith.bitcast $0 : i16 to bf16
        «$v» = arith.bitcast $1 : bf16 to f16"
    ),
    chain!(
        "f16",
        "$1",
        "«$v» = arith.extf «f32» : f32 to f64
        «$v» = arith.truncf $0 «|downward» : f64 to f16"
    ),
    chain!(
        "f32",
        "$1",
        "«$v» = arith.«sitofp|uitofp» «i32» : i32 to f64
        «$v» = arith.truncf $0 «||upward» : f64 to f32"
    ),
    chain!(
        "i1",
        "$2",
        "«$v» = arith.«sitofp|uitofp» «i8» : i8 to $F
        «$v» = arith.constant «0.0|-0.5|0.5|1.0|-1.5|127.0|127.5|-128.0|-128.5|255.0|300.0» : $F
        «$v» = arith.cmpf «oeq|olt|ole|ogt|oge|one|ord|ueq|ult|uge|une|uno», $0, $1 : $F"
    ),
    chain!(
        "i1",
        "$2",
        "«$v» = arith.«sitofp|uitofp» «i32» : i32 to f16
        «$v» = arith.constant «2047.0|2048.0|-2048.0|6.0e4|0x7C00|0xFC00» : f16
        «$v» = arith.cmpf «oeq|olt|ole|ogt|oge|one», $0, $1 : f16"
    ),
    chain!(
        "$F",
        "$1",
        "«$v» = arith.constant «0.0|-0.0|0.5|-1.5|2.5|100.0» : $F
        «$v» = math.«sin|cos|tanh|exp|log|log1p|sqrt|erf|ceil|floor|round|roundeven|absf» $0 : $F"
    ),
    chain!(
        "$F",
        "$2",
        "«$v» = arith.constant «0.0|-0.0|0.5|-2.0» : $F
        «$v» = arith.constant «0.0|-0.0|0.5|-2.0» : $F
        «$v» = math.«atan2|powf|copysign» $0, $1 : $F"
    ),
];

const CHOICES: &[Template] = &[
    ("i8", "arith.«addi|xori|muli» «i8», «i8» : i8"),
    ("i1", "arith.cmpi «slt|ugt», «i8», «i8» : i8"),
    ("", "memref.store «i8», «memref<4xi8>»[«%c0|%c1»] : memref<4xi8>"),
    ("", "scf.if «i1» { «body» } «|else { }»"),
    ("i8", "scf.if «i1» -> i8 { «body» scf.yield «i8» : i8 } else { «body» scf.yield «i8» : i8 }"),
    chain!(
        "i8",
        "$4",
        "«$v» = arith.constant true
        «$v» = arith.xori %i1, $0 : i1
        «$v» = scf.if %i1 -> i8 { «$v» = arith.muli «i8», %far : i8 scf.yield $3 : i8 }
          else { scf.yield «i8» : i8 }
        «$v» = scf.if $1 -> i8 { scf.yield $2 : i8 }
          else { «$v» = arith.addi $2, %far : i8 scf.yield $5 : i8 }"
    ),
    chain!(
        "i8",
        "$2",
        "«$v» = arith.shli %step, %i8 : i8
        «$v» = arith.cmpi slt, $0, %far : i8
        «$v» = scf.if «i1» -> i8 {
          «$v» = scf.if $1 -> i8 { «$v» = arith.muli «i8», %far : i8 scf.yield $4 : i8 }
            else { scf.yield %i8 : i8 }
          scf.yield $3 : i8
        } else { scf.yield «%i8|%i8|%far» : i8 }"
    ),
    ("", "scf.if «i1» { scf.if «i1» { memref.store «i8», «memref<4xi8>»[%c0] : memref<4xi8> } }"),
    (
        "i1",
        "scf.if %i1 -> i1 { «$v» = arith.constant «true|false» scf.yield $0 : i1 }
         else { «$v» = arith.constant «true|false» scf.yield $1 : i1 }",
    ),
    (
        "i8",
        "scf.index_switch «%c1|%small» -> i8 case 1 { «body» scf.yield «i8» : i8 }
         default { «body» scf.yield «i8» : i8 }",
    ),
    chain!(
        "i8",
        "$3",
        "«$v» = arith.constant «true|false»
        «$v», «$v» = scf.if $0 -> (i8, i8) { scf.yield «i8», «i8» : i8, i8 }
          else { scf.yield «i8», «i8» : i8, i8 }
        «$v» = arith.subi $1, $2 : i8"
    ),
];

const LOOPS: &[Template] = &[
    ("i8", "arith.«addi|xori|muli» «i8», «i8» : i8"),
    chain!(
        "i8",
        "$6",
        "«$v», «$v» = scf.for «$v» = «%c0|%c1» to «%c1|%c3|%small» step %c1
          iter_args(«$v:i8» = «%i8|%far», «$v:i8» = %i8) -> (i8, i8) {
          «$v:i8» = arith.addi $3, $4 : i8
          «body» scf.yield «i8», «i8» : i8, i8
        }
        «$v» = arith.subi $0, $1 : i8"
    ),
    chain!(
        "i8",
        "$1",
        "«$v» = arith.addi %i8, %step «|overflow<nsw>|overflow<nuw>» : i8
        «$v» = scf.for «|unsigned» «$v» = %i8 to $0 step %step iter_args(«$v» = «i8») -> i8 : i8 {
          «$v» = arith.addi $2, $3 : i8
          scf.yield $4 : i8
        }"
    ),
    chain!(
        "tensor<?xi8>",
        "$1",
        "«$v» = tensor.cast «tensor<4xi8>» : tensor<4xi8> to tensor<?xi8>
        «$v» = scf.for «$v» = %c0 to %c3 step %c1 iter_args(«$v» = $0) -> tensor<?xi8> {
          «$v» = tensor.insert «i8» into $3[$2] : tensor<?xi8>
          scf.yield $4 : tensor<?xi8>
        }"
    ),
    chain!(
        "tensor<?xi8>",
        "$1",
        "«$v» = tensor.cast «tensor<4xi8>» : tensor<4xi8> to tensor<?xi8>
        «$v» = scf.for «$v» = %c0 to %c3 step %c1 iter_args(«$v» = $0) -> tensor<?xi8> {
          «$v» = tensor.extract_slice $3[0] [%c3] [1] : tensor<?xi8> to tensor<?xi8>
          scf.yield $4 : tensor<?xi8>
        }"
    ),
    chain!(
        "tensor<?xi8>",
        "$1",
        "«$v» = tensor.cast «tensor<4xi8>» : tensor<4xi8> to tensor<?xi8>
        «$v», «$v» = scf.forall («$v», «$v») in («%c0|%c1|3», 1)
          shared_outs(«$v» = $0, «$v» = $0) -> (tensor<?xi8>, tensor<?xi8>) {
          «$v» = tensor.splat «i8» : tensor<1xi8>
          «$v» = arith.addi $3, $4 : index
          scf.forall.in_parallel {
            tensor.parallel_insert_slice $7 into $5[$8] [1] [1] : tensor<1xi8> into tensor<?xi8>
          }
        }"
    ),
    chain!(
        "i8",
        "$0",
        "«$v» = scf.parallel («$v», «$v») = (%c0, %c1) to («%c0|%c1|%c3», %c3)
          step (%c1, «%c1|%c3») init(«i8») -> i8 {
          «$v» = arith.addi $1, $2 : index
          «$v» = arith.index_cast $3 : index to i8
          scf.reduce($4 : i8) {
          ^bb0(«$v»: i8, «$v»: i8): «$v» = arith.addi $5, $6 : i8 scf.reduce.return $7 : i8
          }
        }"
    ),
    (
        "",
        "scf.parallel («$v») = (%c0) to (%c3) step (%c1) {
           scf.parallel («$v») = (%c0) to (%small) step (%c7) {
             memref.store «i8», «memref<4xi8>»[$0] : memref<4xi8>
           }
         }",
    ),
    chain!(
        "i8",
        "$0",
        "«$v», «$v» = scf.while («$v» = «i8») : (i8) -> (i8, i1) {
          «$v» = arith.cmpi slt, $2, %step : i8
          scf.condition($3) $2, $3 : i8, i1
        } do {
        ^bb0(«$v»: i8, «$v»: i1):
          «$v» = arith.cmpi «slt|sge|ult», $4, %step : i8
          «$v» = arith.«xori|andi» $5, $6 : i1
          «$v» = arith.select $7, %far, %step : i8
          «$v» = arith.addi $4, $8 : i8
          scf.yield $9 : i8
        }"
    ),
    chain!(
        "i8",
        "$0",
        "«$v», «$v» = scf.while («$v» = «i8», «$v» = %far) : (i8, i8) -> (i8, i8) {
          «$v» = arith.cmpi slt, $2, %step : i8
          scf.condition($4) $3, $2 : i8, i8
        } do {
        ^bb0(«$v»: i8, «$v»: i8):
          «$v» = arith.addi $6, %step : i8
          «$v» = arith.xori $5, $6 : i8
          scf.yield $7, $8 : i8, i8
        }"
    ),
    chain!(
        "i8",
        "$0",
        "«$v» = scf.while («$v» = «i8») : (i8) -> i8 {
          «$v» = arith.cmpi slt, $1, %step : i8
          «$v» = scf.if $2 -> i8 { «$v» = arith.addi $1, %step : i8 scf.yield $4 : i8 }
            else { scf.yield «i8» : i8 }
          scf.condition($2) $3 : i8
        } do {
        ^bb0(«$v»: i8): scf.yield $5 : i8
        }"
    ),
];

const BRANCHES: &[Template] = &[
    ("i8", "arith.«addi|xori|muli» «i8», «i8» : i8"),
    ("i1", "arith.cmpi «slt|ugt», «i8», «i8» : i8"),
    chain!(
        "i8",
        "$2",
        "«$v» = arith.constant «true|false»
          «$v» = arith.ori $0, «i1» : i1
          cf.cond_br $1, ^a, ^b
        ^a: «body» cf.br ^pass(«i8» : i8)
        ^b: «body» cf.cond_br «i1», ^join(«i8» : i8), ^pass(«i8» : i8)
        ^join(«$v»: i8): cf.br ^end
        ^pass(«$v»: i8): cf.br ^join($3 : i8)
        ^end:"
    ),
    chain!(
        "i8",
        "$2",
        "cf.cond_br %i1, ^a, ^b
        ^a: «$v» = arith.«subi|xori» «i8», «i8» : i8 cf.br ^join($0 : i8)
        ^b: «$v» = arith.«subi|xori» «i8», «i8» : i8 cf.br ^join($1 : i8)
        ^join(«$v»: i8):"
    ),
    chain!(
        "i8",
        "$0",
        "cf.cond_br %i1, ^a, ^join(«i8» : i8)
        ^a: cf.cond_br %i1, ^join(«i8» : i8), ^join(«i8» : i8)
        ^join(«$v»: i8):"
    ),
    chain!(
        "i8",
        "$1",
        "cf.cond_br %i1, ^join(«i8» : i8), ^b
        ^b: «$v» = arith.extui %i1 : i1 to i8 cf.br ^join($0 : i8)
        ^join(«$v»: i8):"
    ),
    chain!(
        "i8",
        "$2",
        "cf.switch «%step|%far|%far|%far» : i8,
          [default: ^a, 3: ^b, 4: ^a, 5: ^c, 6: ^d]
        ^a: cf.switch %far : i8, [default: ^join(«i8» : i8), 3: ^c, 7: ^d]
        ^b: cf.switch %far : i8, [default: ^join(«i8» : i8), 3: ^join(«i8» : i8)]
        ^c: «$v» = arith.subi «i8», «i8» : i8 cf.switch %i8 : i8, [default: ^join($0 : i8)]
        ^d: «$v» = arith.subi «i8», «i8» : i8 cf.br ^join($1 : i8)
        ^join(«$v»: i8):"
    ),
    chain!(
        "i8",
        "$1",
        "cf.switch %far : i8, [default: ^a, 3: ^b]
        ^a: cf.switch %far : i8, [default: ^join(«i8» : i8), 3: ^b, 7: ^pass]
        ^b: «$v» = arith.constant true cf.assert $0, \"holds\" cf.br ^pass
        ^pass: cf.br ^join(«i8» : i8)
        ^join(«$v»: i8):"
    ),
    chain!(
        "i8",
        "$0",
        "cf.br ^head(«i8», «i8», %far : i8, i8, i8)
        ^head(«$v»: i8, «$v»: i8, «$v»: i8):
          «$v» = arith.addi $0, %step : i8
          «$v» = arith.muli $1, $0 : i8
          «$v» = arith.cmpi slt, $0, %step : i8
          cf.cond_br $5, ^head($3, $4, $2 : i8, i8, i8), ^end
        ^end:"
    ),
];

const TABLES: [&[Template]; 6] = [SUMS, BITS, FLOATS, CHOICES, LOOPS, BRANCHES];

/// This pattern leaves nothing for another to do, so half of the runs go without it.
const SHADOWING: &str = "ConvertTrivialIfToSelect";

const LEVELS: &[Transform] = &[
    ("canonicalize", |cx, root| passes(cx, root, "canonicalize{test-convergence}")),
    ("canonicalize upwards, merging blocks", |cx, root| {
        let options = "top-down=false region-simplify=aggressive test-convergence";
        passes(cx, root, &format!("canonicalize{{{options} disable-patterns={SHADOWING}}}"))
    }),
];

#[test]
fn arithmetic_keeps_its_results() {
    TABLES[..3].iter().for_each(|table| check(&[table], LEVELS));
}

#[test]
fn control_flow_keeps_its_results() {
    TABLES[3..].iter().for_each(|table| check(&[table], LEVELS));
}

/// Takes the name of each pattern that fires out of a set.
struct Unfired(BTreeSet<String>);

impl Listener for Unfired {
    fn notify(&mut self, _: &Context, edit: Edit) {
        if let Edit::PatternApplied { name, .. } = edit {
            self.0.remove(name);
        }
    }
}

#[test]
fn each_pattern_fires_on_those_programs() {
    let mut cx = Context::new(odsgen_ops::registry());
    let texts = TABLES.iter().flat_map(|table| (0..60).map(|seed| program(seed, &[table])));
    let modules: Vec<_> = texts.map(|input| text::parse(&mut cx, "in", &input).unwrap()).collect();
    let mut patterns = Patterns::new();
    patterns.add_canonicalization();
    let mut without_shadow = Patterns::new();
    without_shadow.add_canonicalization().disable(SHADOWING);

    let mut roots: Vec<_> = modules.iter().flat_map(|module| module.walk(&cx)).collect();
    roots.retain(|op| matches!(op.dialect_name(&cx), "arith" | "cf" | "index" | "scf"));
    roots.sort_by_key(|op| op.name(&cx));
    roots.dedup_by_key(|op| op.name(&cx));
    let all = patterns.iter(cx.registry());
    let ours = all.filter(|pattern| roots.iter().any(|&op| pattern.has_root(&cx, op)));
    let mut unfired = Unfired(ours.map(|pattern| pattern.name().to_owned()).collect());
    assert!(unfired.0.len() > 90);

    Rewriter::new(&mut cx).with_listener(&mut unfired, |cx| {
        for (number, module) in modules.into_iter().enumerate() {
            let mut options = GreedyOptions::default();
            options.top_down = number % 2 == 0;
            let set = if options.top_down { &patterns } else { &without_shadow };
            cx.converge(module, set, options).unwrap();
        }
    });
    // These need a device mapping or an op that cannot be evaluated, or belong to other dialects.
    let excused = [
        "CanonicalizeContractAdd",
        "DropUnreachableCondBranch",
        "FoldTensorCastProducerOp",
        "ForallOpReplaceConstantInductionVar",
        "StepCompareFolder",
    ];
    unfired.0.retain(|name| !excused.contains(&name.as_str()));
    assert!(unfired.0.is_empty(), "no program shows {:?}", unfired.0);
}
