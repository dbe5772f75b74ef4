// RUN: --allow-unregistered-dialect

module attributes {gpu.container_module} {
  gpu.module @kernels [#my.target] attributes {note} {
    gpu.func @scale(%factor: f32 {my.uniform}, %data: memref<?xf32>)
        workgroup(%shared: memref<4xf32, #gpu.address_space<workgroup>> {my.align = 4})
        private(%own: memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
      %thread = gpu.thread_id x upper_bound 4
      %lane = gpu.lane_id
      %group = gpu.subgroup_id : index
      %blocks = gpu.cluster_dim_blocks y
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      // An op of the dialect that is not defined here is an unknown one.
      %sum = "gpu.subgroup_reduce"(%factor) {op = #gpu<all_reduce_op add>} : (f32) -> f32
      gpu.printf "thread %d", %thread : index
      gpu.barrier
      gpu.return
    }
    gpu.func @same(%x: f32) -> f32 {
      gpu.return %x : f32
    }
  }
  func.func @host(%n: index, %x: f32, %host: memref<?xf32>, %bytes: i32, %wide: i64) {
    gpu.set_default_device %bytes
    %start = gpu.wait async
    %device, %made = gpu.alloc async [%start] host_shared (%n) : memref<?xf32>
    %copied = gpu.memcpy async [%made] %device, %host : memref<?xf32>, memref<?xf32>
    %ran = gpu.launch_func async [%copied] @kernels::@scale clusters in (%wide, %wide, %wide)
        blocks in (%wide, %wide, %wide) threads in (%wide, %wide, %wide) : i64
        dynamic_shared_memory_size %bytes args(%x : f32, %device : memref<?xf32>)
    gpu.wait [%ran]
    gpu.memset %device, %x : memref<?xf32>, f32
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n)
        args(%x : f32, %device : memref<?xf32>)
    gpu.dealloc %device : memref<?xf32>
    %last = gpu.launch async [%start] clusters(%cx, %cy, %cz) in (%ca = %n, %cb = %n, %cc = %n)
        blocks(%bx, %by, %bz) in (%ba = %n, %bb = %n, %bc = %n)
        threads(%tx, %ty, %tz) in (%ta = %n, %tb = %n, %tc = %n)
        dynamic_shared_memory_size %bytes module(@outlined) function(@body)
        workgroup(%shared : memref<4xindex, 3>) private(%own : memref<4xindex, 5>) {
      memref.store %cx, %shared[%tx] : memref<4xindex, 3>
      memref.store %ba, %own[%tc] : memref<4xindex, 5>
      gpu.terminator
    } {note}
    scf.forall (%i, %j) in (2, 2) {
    } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>, #gpu.mask<0x0f>]}
    return
  }
}
