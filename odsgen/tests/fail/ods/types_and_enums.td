include "lab.inc"

def Tube : TypeDef<Lab, "Tube"> {
  let mnemonic = "tube";
  let parameters = (ins "int":$width, "int":$height);
  let assemblyFormat = "`<` $width `>`";
}

def Cork : AttrDef<Lab, "Cork"> {
  let mnemonic = "cork";
  let parameters = (ins "int":$size);
}

def Tone : I32EnumAttr<"Tone", "", [I32EnumAttrCase<"dark", 0>, I32EnumAttrCase<"dark", 1>]>;
