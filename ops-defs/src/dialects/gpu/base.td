// The gpu dialect, its token and its attributes.

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def GPU_Dialect : Dialect {
  let name = "gpu";
  let summary = "Kernels, their launches, and the memories of a device";
  let cppNamespace = "::mlir::gpu";
  let hasOperationAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def GPU_AsyncToken : TypeDef<GPU_Dialect, "AsyncToken"> {
  let mnemonic = "async.token";
  let summary = "async token type";
}

let genSpecializedAttr = 0, cppNamespace = "::mlir::gpu" in {
  def GPU_Dimension : I32EnumAttr<"Dimension", "a dimension, either 'x', 'y', or 'z'",
      [I32EnumAttrCase<"x", 0>, I32EnumAttrCase<"y", 1>, I32EnumAttrCase<"z", 2>]>;

  def GPU_AddressSpace : I32EnumAttr<"AddressSpace", "GPU address space",
      [I32EnumAttrCase<"Global", 1, "global">, I32EnumAttrCase<"Workgroup", 2, "workgroup">,
       I32EnumAttrCase<"Private", 3, "private">]>;

  def GPU_MappingId : I64EnumAttr<"MappingId", "an axis of a grid, or a digit of a linear id",
      [I64EnumAttrCase<"DimX", 0, "x">, I64EnumAttrCase<"DimY", 1, "y">,
       I64EnumAttrCase<"DimZ", 2, "z">]
      # !foreach(digit, !range(10),
                 I64EnumAttrCase<"LinearDim" # digit, !add(digit, 3), "linear_dim_" # digit>)>;
}

def GPU_DimensionAttr : EnumAttr<GPU_Dialect, GPU_Dimension, "dim">;

def GPU_AddressSpaceAttr : EnumAttr<GPU_Dialect, GPU_AddressSpace, "address_space"> {
  let assemblyFormat = "`<` $value `>`";
}

class GPU_MappingAttr<string stem, string word, string what,
    list<Trait> traits = [DeclareAttrInterfaceMethods<DeviceMappingAttrInterface>]>
    : AttrDef<GPU_Dialect, stem, traits> {
  let mnemonic = word;
  let summary = what;
  let assemblyFormat = "`<` params `>`";
}

class GPU_UnitMappingAttr<string unit, string word>
    : GPU_MappingAttr<"GPU" # unit # "Mapping", word,
                      "Gives each iteration of a loop to another " # word> {
  let parameters = (ins EnumParameter<GPU_MappingId>:$id);
}

def GPU_BlockMappingAttr : GPU_UnitMappingAttr<"Block", "block">;
def GPU_WarpgroupMappingAttr : GPU_UnitMappingAttr<"Warpgroup", "warpgroup">;
def GPU_WarpMappingAttr : GPU_UnitMappingAttr<"Warp", "warp">;
def GPU_ThreadMappingAttr : GPU_UnitMappingAttr<"Thread", "thread">;
def GPU_LaneMappingAttr : GPU_UnitMappingAttr<"Lane", "lane">;

def GPU_MemorySpaceMappingAttr
    : GPU_MappingAttr<"GPUMemorySpaceMapping", "memory_space", "Puts a buffer in one memory"> {
  let parameters = (ins EnumParameter<GPU_AddressSpace>:$address_space);
}

def GPU_MappingMaskAttr : GPU_MappingAttr<"GPUMappingMask", "mask",
    "Has a bit for each unit that takes part in a loop", [DeviceMaskingAttrInterface]> {
  let parameters = (ins "uint64_t":$mask);
}
