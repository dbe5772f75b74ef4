
def PanicOp : TransformDialectOp<"tuning.panic", [TransformOpInterface, ReadsPayload]>,
    RustApply<[{ panic!("on purpose, in {}", self.name(cx)) }]>;

def StopOp : TransformDialectOp<"tuning.stop", [TransformOpInterface, ReadsPayload]>,
    RustApply<[{ odsgen_runtime::driver::stop(cx, self.error(cx, "is not written")) }]>;
