// Declaring interfaces, and declaring that one is implemented.

#ifndef INTERFACES_TD
#define INTERFACES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Constraints.td"
include "mlir/IR/Traits.td"

class InterfaceTrait<string name> : NativeTrait<"", ""> {
  let trait = name # "::Trait"; let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []>
    : InterfaceTrait<name> {
  code verify = verifyBody; bit verifyWithRegions = 0;
  list<Trait> dependentTraits = traits;
}

class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                      code methodBody = "", code defaultImplementation = ""> {
  string name = methodName; string description = desc;
  dag arguments = args; string returnType = retTy;
  code body = methodBody; code defaultBody = defaultImplementation;
}
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                            code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string cppInterfaceName = name; string cppNamespace = ""; string description = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];
  code extraClassDeclaration = ""; code extraSharedClassDeclaration = ""; code extraClassOf = "";
}

class Ods_Qualified<string scope, string name>
    : StrFunc<!if(!empty(scope), name, scope # "::" # name)>;

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class DialectInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>,
      Attr<CPred<"::llvm::isa<" # Ods_Qualified<cppNamespace, name>.result # ">($_self)">,
           name # " instance"> {
  let storageType = Ods_Qualified<cppNamespace, name>.result;
  let returnType = storageType; let convertFromStorage = "$_self";
}
class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>,
      Type<CPred<"::llvm::isa<" # Ods_Qualified<cppNamespace, name>.result # ">($_self)">,
           name # " instance", Ods_Qualified<cppNamespace, name>.result>;

class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}
class Ods_StandsFor<Interface interface> {
  string cppNamespace = interface.cppNamespace;
  string description = interface.description;
  list<InterfaceMethod> methods = interface.methods;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      OpInterface<interface.cppInterfaceName, interface.baseInterfaces>, Ods_StandsFor<interface>;
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      AttrInterface<interface.cppInterfaceName, interface.baseInterfaces>, Ods_StandsFor<interface>;
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      TypeInterface<interface.cppInterfaceName, interface.baseInterfaces>, Ods_StandsFor<interface>;

// The prelude's interfaces list no methods: the runtime has them by hand. These
// mixins set the namespace, and say whether and when the interface is verified.
class Ods_Core { string cppNamespace = "::mlir"; }
class Ods_Verified<bit afterRegions = 0> : Ods_Core {
  code verify = "return verifiedByTheRuntime($_op);";
  bit verifyWithRegions = afterRegions;
}

#endif
