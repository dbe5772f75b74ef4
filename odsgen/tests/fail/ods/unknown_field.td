include "lab.inc"

def RinseOp : Lab_Op<"rinse"> {
  let sumary = "Rinses the flask";
}
