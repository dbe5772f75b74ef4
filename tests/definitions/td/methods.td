// Interfaces with each kind of method. It is generated once for each edition.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "odsgen/Rust.td"

def Shop_Dialect : Dialect { let name = "shop"; }

def : RustType<"::shop::Receipt", "crate::methods::Receipt">;

def Priced : OpInterface<"Priced"> {
  let methods = [InterfaceMethod<"", "int64_t", "getPrice">];
}

def Sold : OpInterface<"Sold", [Priced]> {
  let methods = [
    InterfaceMethod<"", "bool", "isCheap", (ins "int64_t":$limit), "", [{
      return $_op.getPrice() < limit;
    }]>,
    InterfaceMethod<"", "unsigned", "countOperands", (ins), [{ return $_op->getNumOperands(); }]>,
    StaticInterfaceMethod<"", "unsigned", "getAisle">,
    InterfaceMethod<"", "void", "setPrice", (ins "int64_t":$price)>,
    InterfaceMethod<"", "::llvm::LogicalResult", "collect",
                    (ins "::llvm::SmallVectorImpl<::mlir::Value> &":$out)>,
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::Operation *>", "restock",
                    (ins "::mlir::RewriterBase &":$rewriter), "", "return failure();">,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::OpFoldResult>", "getAmounts">,
    InterfaceMethod<"", "::mlir::OpOperand &", "getGoodsMutable">,
    InterfaceMethod<"", "::mlir::Value", "getGoods">,
    InterfaceMethod<"", "::shop::Receipt", "getReceipt">,
    InterfaceMethod<"", "void", "eachLabel",
                    (ins "::llvm::function_ref<void(::llvm::StringRef label)>":$visit)>,
    InterfaceMethod<"", "bool", "accepts", (ins "const ::shop::Coupon &":$coupon)>
  ];
  let verify = [{
    if ($_op.getPrice() < 0)
      return $_op->emitOpError("costs ") << $_op.getPrice() << " for " << $_op.getGoods().getType();
    return success();
  }];
}

def Shop_SaleOp : Op<Shop_Dialect, "sale", [Sold]> {
  let arguments = (ins AnyType:$goods, I64Attr:$price);
}

// Accessors answer all that it needs.
def Shop_TagOp : Op<Shop_Dialect, "tag", [Priced]> {
  let arguments = (ins I32Attr:$price);
}

def Sized : TypeInterface<"Sized"> {
  let methods = [
    InterfaceMethod<"", "unsigned", "getBits">,
    InterfaceMethod<"", "unsigned", "getBytes", (ins), "", "return ($_type.getBits() + 7) / 8;">
  ];
}

def Shop_Word : TypeDef<Shop_Dialect, "Word", [Sized]> {
  let mnemonic = "word";
  let parameters = (ins "unsigned":$bits);
  let assemblyFormat = "`<` $bits `>`";
}

def Stacked : OpInterface<"Stacked">, RustVerifier {
  let methods = [
    RustMethod<"", "fn height(self, cx: &Context) -> u8">,
    RustMethod<"", "fn limit(cx: &Context) -> u8", [{ 3 }]>,
    RustMethod<"", "fn top<'a>(self, cx: &'a Context, among: &[usize]) -> Option<&'a Value>",
               [{ self.into().operands(cx).get(*among.last()?) }]>
  ];
}

def Toppled : OpInterface<"Toppled", [Stacked]> {
  let methods = [RustMethod<"", "fn topple(self, cx: &mut Rewriter) -> Receipt">];
}
