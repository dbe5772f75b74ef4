include "lab.inc"

def SilentOp : Step<"lab.silent"> {
  let arguments = (ins Handle:$target);
}

def TornOp : Step<"lab.torn", [NavigationTransformOpTrait]> {
  let arguments = (ins Consumes<Handle>:$target);
}

def AimlessOp : Step<"lab.aimless", [TransformEachOpTrait, ReadsPayload]>;
