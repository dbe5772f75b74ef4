// RUN: --mlir-print-op-generic --mlir-print-local-scope
// The bodies that named ops imply, for each kind of element.
func.func @bodies(%bit: memref<2x2xi1>, %byte: memref<2x2xi8>, %word: memref<2x2xi32>, %half: memref<2x2xf16>,
                  %float: memref<2x2xf32>, %complex: memref<2x2xcomplex<f32>>) {
  linalg.matmul ins(%bit, %byte : memref<2x2xi1>, memref<2x2xi8>) outs(%bit : memref<2x2xi1>)
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%byte, %half : memref<2x2xi8>, memref<2x2xf16>)
      outs(%word : memref<2x2xi32>)
  linalg.matmul ins(%complex, %complex : memref<2x2xcomplex<f32>>, memref<2x2xcomplex<f32>>)
      outs(%complex : memref<2x2xcomplex<f32>>)
  linalg.copy ins(%half : memref<2x2xf16>) outs(%complex : memref<2x2xcomplex<f32>>)
  linalg.copy ins(%word : memref<2x2xi32>) outs(%half : memref<2x2xf16>)
  linalg.reciprocal ins(%float : memref<2x2xf32>) outs(%float : memref<2x2xf32>)
  linalg.max ins(%word, %word : memref<2x2xi32>, memref<2x2xi32>) outs(%word : memref<2x2xi32>)
  linalg.select ins(%bit, %half, %half : memref<2x2xi1>, memref<2x2xf16>, memref<2x2xf16>) outs(%half : memref<2x2xf16>)
  return
}
