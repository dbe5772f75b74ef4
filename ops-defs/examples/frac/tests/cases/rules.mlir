// RUN: --apply-rules

func.func @f(%x: !frac.ratio, %y: !frac.ratio) -> (!frac.ratio, !frac.ratio) {
  %a = frac.inv %x
  %b = frac.inv %y
  %0 = frac.mul %a, %b
  %1 = frac.inv %0
  %2 = frac.pow %x, 2
  %3 = frac.pow %2, 3
  return %1, %3 : !frac.ratio, !frac.ratio
}
