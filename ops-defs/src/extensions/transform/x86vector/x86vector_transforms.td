// Patterns for x86's vector instructions.

include "extensions/transform/extension.td"

def ContractToFMAPatternsOp : UpstreamPatternsOp<"x86vector.vector_contract_to_fma",
    "Spells f32 contractions as fused multiply-adds">;
def ContractBF16ToFMAPatternsOp : UpstreamPatternsOp<"x86vector.vector_contract_bf16_to_fma",
    "Spells bf16 contractions as widening loads and fused multiply-adds">;
def ContractToPackedTypeDotProductPatternsOp
    : UpstreamPatternsOp<"x86vector.vector_contract_to_packed_type_dot_product",
    "Spells bf16 and i8 contractions as dot product instructions">;
def SinkVectorProducerOpsPatternsOp : UpstreamPatternsOp<"x86vector.sink_vector_producer_ops",
    "Moves vector loads down to their first use">;
