// RUN: --canonicalize --cse --loop-invariant-code-motion

func.func @host(%n: index, %a: memref<4xf32>, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %ready = gpu.wait async
  gpu.wait [%ready]
  %unread = gpu.alloc (%n) : memref<?xf32>
  %vague = memref.cast %a : memref<4xf32> to memref<?xf32>
  gpu.memcpy %unread, %vague : memref<?xf32>, memref<?xf32>
  gpu.memset %vague, %x : memref<?xf32>, f32
  %size = memref.dim %unread, %c0 : memref<?xf32>
  gpu.dealloc %unread : memref<?xf32>
  return %size : index
}

func.func @device(%n: index, %a: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%ba = %c1, %bb = %c1, %bc = %c1)
             threads(%tx, %ty, %tz) in (%ta = %n, %tb = %c1, %tc = %c1) {
    scf.for %i = %c0 to %n step %c1 {
      %first = gpu.thread_id x
      %again = gpu.thread_id x
      memref.store %first, %a[%again] : memref<?xindex>
      gpu.barrier
      gpu.barrier
    }
    memref.store %bx, %a[%tx] : memref<?xindex>
    gpu.terminator
  }
  return
}
