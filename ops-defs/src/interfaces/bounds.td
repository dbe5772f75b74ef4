// What is known about indices and sizes.

include "interfaces/base.td"

def ValueBounds : ShippedOpInterface<"ValueBoundsOpInterface", [{
    An op that can say how its results, and the arguments of its blocks, relate to other values.
  }]> {
  let methods = [
    RustMethod<"Adds what it knows about `value`, which has the type `index`.",
               "fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds)", [{ () }]>,
    RustMethod<"Adds what it knows about a dynamic dimension of `value`.", [{
      fn bound_dimension(self, cx: &Context, value: Value, dimension: usize, bounds: &mut Bounds)
    }], [{ () }]>
  ];
}
