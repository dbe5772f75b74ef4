// It has the name of a dependency's file, which must not take its place here, nor it theirs there.
def Top_Dialect : Dialect { let name = "top"; }
