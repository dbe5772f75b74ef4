include "lab.inc"
include "odsgen/Rust.td"

def Broken : OpInterface<"Broken"> {
  let methods = [
    RustMethod<"", "fn borrowed(&self, cx: &Context)">,
    RustMethod<"", "fn blind(self, size: i64)">,
    RustMethod<"", "fn open(self, cx: &Context) -> impl Copy">,
    RustMethod<"", "fn generic<T>(self, cx: &Context, value: T)">,
    RustMethod<"", "fn twice(self, cx: &Context)">,
    RustMethod<"", "fn twice(self, cx: &Context) -> u8", [{ 1 + }]>
  ];
}
