// Found through `include_dir`, and read with `define`. Both must reach the crates above.
#ifdef BASE_HAS_SIDES
def Base_Side : I32EnumAttr<"Side", "a side",
    [I32EnumAttrCase<"Left", 0, "left">, I32EnumAttrCase<"Right", 1, "right">]>;
#endif
