// Transforms for Intel's GPUs.

include "extensions/transform/extension.td"

// The three lists of a layout, whose names start with `prefix`.
class XeGPU_Layout<string prefix = ""> {
  defvar lists = !foreach(name, ["sg_layout", "sg_data", "inst_data"], prefix # name);
  defvar clauses = !foreach(name, lists,
      "`" # name # "` `=` custom<DynamicIndexList>($" # name # ", $static_" # name # ")");
  dag operands = !dag(ins, !listsplat(DynamicSizes, 3), lists);
  dag attributes = !dag(ins, !listsplat(StaticSizes, 3), !foreach(name, lists, "static_" # name));
  string format = !interleave(["", clauses[0], clauses[1], "(" # clauses[2] # "^)?", ""], " ");
}

def GetDescOp : UpstreamOp<"xegpu.get_desc_op",
    "Finds the op that made the tensor descriptor behind a value", [ReadsPayload]> {
  let arguments = (ins Reads<ValueHandle>:$target);
  let results = (outs OpHandle:$descHandle);
}

def SetDescLayoutOp : UpstreamOp<"xegpu.set_desc_layout", "Gives a tensor descriptor a layout",
    [AttrSizedOperandSegments]> {
  defvar layout = XeGPU_Layout<>;
  let arguments = !con((ins Consumes<OpHandle>:$target), layout.operands, layout.attributes,
      (ins StaticSizes:$slice_dims));
  let assemblyFormat = !strconcat("$target", layout.format,
      "(`slice_dims` `=` $slice_dims^)? attr-dict `:` functional-type(operands, results)");
}

def SetOpLayoutAttrOp : UpstreamInPlaceOp<"xegpu.set_op_layout_attr",
    "Notes the layout of an operand or a result on its op",
    [ModifiesPayload, AttrSizedOperandSegments]> {
  defvar layout = XeGPU_Layout<>;
  let arguments = !con((ins Reads<OpHandle>:$target,
                            DefaultValuedOptionalAttr<I64Attr, "0">:$index), layout.operands,
      layout.attributes, (ins StaticSizes:$slice_dims, UnitAttr:$result));
  let assemblyFormat = !strconcat("$target (`result` $result^)? (`index` `=` $index^)?",
      layout.format, "(`slice_dims` `=` $slice_dims^)? attr-dict `:` qualified(type(operands))");
}

def ConvertLayoutOp : UpstreamOp<"xegpu.convert_layout",
    "Converts a value from one layout to another before its first use",
    [ModifiesPayload, AttrSizedOperandSegments]> {
  defvar from = XeGPU_Layout<"input_">;
  defvar to = XeGPU_Layout<"target_">;
  let arguments = !con((ins Reads<ValueHandle>:$target), from.operands, to.operands,
      from.attributes, to.attributes);
  let results = (outs OpHandle:$newConvertOp);
  let assemblyFormat = !strconcat("$target", from.format, to.format,
      "attr-dict `:` functional-type(operands, results)");
}

def SetGPULaunchThreadsOp
    : UpstreamInPlaceOp<"xegpu.set_gpu_launch_threads", "Sets the numbers of threads of a launch"> {
  let arguments = (ins Reads<OpHandle>:$target, DynamicSizes:$threads, StaticSizes:$static_threads);
  let assemblyFormat = [{
    $target `threads` `=` custom<DynamicIndexList>($threads, $static_threads)
    attr-dict `:` qualified(type(operands))
  }];
}

def InsertPrefetchOp : UpstreamOp<"xegpu.insert_prefetch",
    "Fetches a value that a loop loads some iterations early"> {
  let arguments = (ins Reads<ValueHandle>:$target, Reads<Optional<Size>>:$dynamic_nb_prefetch,
                       DefaultValuedOptionalAttr<I64Attr, "1">:$static_nb_prefetch);
  let results = (outs OpHandle:$desc_op);
  let assemblyFormat = [{
    $target `nb_prefetch` `=` ($dynamic_nb_prefetch^):($static_nb_prefetch)?
    attr-dict `:` functional-type(operands, results)
  }];
}
