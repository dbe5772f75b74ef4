def Navy : Colour<"navy">;
