// The builtin locations, for use as constraints. The runtime has their parameters and syntax.

#ifndef BUILTIN_LOCATION_ATTRIBUTES_TD
#define BUILTIN_LOCATION_ATTRIBUTES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []>
    : LocationAttrDef<Builtin_Dialect, name, traits> { let cppClassName = name; }

foreach row = [["CallSiteLoc", "call_site_loc", "A callsite source location"],
               ["FileLineColRange", "file_line_range", "A file:line:column source location range"],
               ["FusedLoc", "fused_loc", "A tuple of other source locations"],
               ["NameLoc", "name_loc", "A named source location"],
               ["OpaqueLoc", "opaque_loc", "An opaque source location"],
               ["UnknownLoc", "unknown_loc", "An unspecified source location"]] in
  def "" # row[0] : Builtin_LocationAttr<row[0]> {
    let attrName = "builtin." # row[1]; let summary = row[2];
  }

#endif
