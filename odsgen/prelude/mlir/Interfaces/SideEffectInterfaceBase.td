// What every family of side effects is built from.

#ifndef MLIR_INTERFACES_SIDEEFFECTS_BASE
#define MLIR_INTERFACES_SIDEEFFECTS_BASE

include "mlir/IR/OpBase.td"

class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<"::mlir::SideEffects::" # resourceName>;
foreach id = ["DefaultResource", "AutomaticAllocationScopeResource"] in
  def "" # id : IntrinsicResource<id>;

class EffectRange<bits<1> val> { bits<1> Value = val; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;

class EffectOpInterfaceBase<string name, string baseEffect>
    : OpInterface<name> { string baseEffectName = baseEffect; }

// One effect, on an operand or result, or in the list of a trait.
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference,
                 int effectStage, EffectRange range> : OpVariableDecorator {
  string effect = effectName; string resource = resourceReference.name;
  int stage = effectStage; bit effectOnFullRegion = range.Value;
  string interfaceTrait = interface.trait; string cppNamespace = interface.cppNamespace;
  string baseEffectName = interface.baseEffectName;
}
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : OpInterfaceTrait<""> {
  list<SideEffect> effects = staticEffects;
  let trait = parentInterface.trait; let cppNamespace = parentInterface.cppNamespace;
  string baseEffectName = parentInterface.baseEffectName;
}

#endif
