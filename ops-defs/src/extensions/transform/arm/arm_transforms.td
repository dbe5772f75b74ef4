// Patterns for Arm's matrix instructions, in Neon and in SVE.

include "extensions/transform/extension.td"

foreach unit = [["Neon", "neon"], ["SVE", "sve"]] in {
  defvar prefix = "arm_" # unit[1] # ".vector_contract_to_";
  def !strconcat(unit[0],
      "ContractToI8MMPatternsOp")
      : UpstreamPatternsOp<!strconcat(prefix, "i8mm"),
      "Spells i8 contractions as " # unit[0] # " matrix instructions">;
  def !strconcat(unit[0],
      "ContractToBFMMLAPatternsOp")
      : UpstreamPatternsOp<!strconcat(prefix, "bfmmla"),
      "Spells bf16 contractions as " # unit[0] # " matrix instructions">;
}
