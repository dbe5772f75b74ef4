// RUN: --canonicalize=test-convergence

// Branches that only lead to each other are not followed for ever.
func.func @ring(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}
