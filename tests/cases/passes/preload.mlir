// RUN: --transform-preload-library=transform-library-paths=%S/include --transform-interpreter

func.func private @marked()
