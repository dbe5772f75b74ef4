// Names and text that are harmless in C++ and awkward in Rust.
include "values.td"

def Quoted : TypeConstraint<CPred<"true">, "a \"wide\" {brace} | bar ≥ 8 \\ type">;

def Lab_KeywordsOp : Lab_Op<"impl"> {
  let arguments = (ins I32:$fn, I32:$self, I32:$crate, I32:$super, I32:$gen, I32Attr:$while,
      UnitAttr:$async, I32:$class);
  let results = (outs I32:$mut);
  let regions = (region AnyRegion:$match);
}

def Lab_ReservedOp : Lab_Op<"reserved"> {
  let arguments = (ins StrAttr:$name, StrAttr:$name_attr, I32:$builder, I32:$cx, I32:$verify,
      UnitAttr:$build, UnitAttr:$new);
}

def Lab_value : Lab_Op<"lowercase"> { let arguments = (ins I32:$value); }
def Lab_Option : Lab_Op<"option"> { let arguments = (ins Optional<I32>:$some); }

def Lab_ProseOp : Lab_Op<"prose"> {
  let summary = "mêle \"texte\" → <b>balise</b>";
  let description = [{
    Mentions vector<8xi1>, [brackets], */, a lone ` and https://example.com/a_b.

    ```mlir
    lab.prose %v
    ```

    ```
    not Rust either
    ```

        indented, and not Rust

    - an item

          indented within it
    >     quoted
    ~~~
    never closed
  }];
  let arguments = (ins Arg<Quoted, "holds a | bar and [link]">:$text);
}
