// The vocabulary of bytecode descriptions. They can be read, but odsgen writes no bytecode.

#ifndef BYTECODE_BASE
#define BYTECODE_BASE

def attr;
def type;
def none;

class Bytecode<string parse = "", string build = "", string print = "", string get = "",
    string t = ""> {
  string cParser = parse; string cBuilder = build; string cPrinter = print;
  string cGetter = get; string cType = t; string printerPredicate = "";
}
class Ods_Like<Bytecode t> : Bytecode<t.cParser, t.cBuilder, t.cPrinter, t.cGetter, t.cType>;
class WithParser<string p = "", Bytecode t = Bytecode<>> : Ods_Like<t> { let cParser = p; }
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : Ods_Like<t> { let cBuilder = b; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : Ods_Like<t> { let cPrinter = p; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : Ods_Like<t> { let cGetter = g; }
class WithType<string ty = "", Bytecode t = Bytecode<>> : Ods_Like<t> { let cType = ty; }

class AttributeKind : WithParser;
class TypeKind : WithParser;
def Attribute : AttributeKind;
def Type : TypeKind;

class Ods_Encoded<string cpp> : WithParser<"", WithType<cpp>>;
def Blob : Ods_Encoded<"ArrayRef<char>">;
def Bool : Ods_Encoded<"bool">;
def SignedVarInt : Ods_Encoded<"int64_t">;
def VarInt : Ods_Encoded<"uint64_t">;
class KnownWidthAPInt<string s> : Ods_Encoded<"FailureOr<APInt>"> { string source = s; }
class KnownSemanticsAPFloat<string s> : Ods_Encoded<"FailureOr<APFloat>"> { string source = s; }
class LocalVar<string t, string d> : Ods_Encoded<t> { string source = d; }
class ResourceHandle<string s> : Ods_Encoded<"FailureOr<" # s # ">">;

class CompositeBytecode<string t = ""> : WithType<t>;
class Array<Bytecode t> { Bytecode elemT = t; string cBuilder = "$_args"; }
class List<Bytecode t> : WithGetter<"$_member", t>;
def BoolList : List<Bool>;
def SignedVarIntList : List<SignedVarInt>;

class DialectAttrOrType<dag d> { dag members = d; string cType = ""; code postProcess = ""; }
class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind;
class DialectType<dag d> : DialectAttrOrType<d>, TypeKind;
def ReservedOrDead : DialectAttrOrType<(none)>;
class DialectAttributes<string d> { string dialect = d; list<DialectAttrOrType> elems; }
class DialectTypes<string d> { string dialect = d; list<DialectAttrOrType> elems; }

#endif
