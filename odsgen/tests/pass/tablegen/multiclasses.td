// Multiclasses, loops, conditionals, sets and variables.
deftype Sizes = list<int>;
class Cup<int ml> { int volume = ml; bit isHot = false; }
class Lidded { bit hasLid = true; }

multiclass Pair<int ml> {
  def _cold : Cup<ml>;
  let isHot = true in def hot_#NAME : Cup<!sub(ml, 10)>;
}
multiclass Service<Sizes sizes> : Pair<!head(sizes)> {
  foreach size = !tail(sizes) in {
    defvar double = !mul(size, 2);
    if !gt(size, 250) then defm _big#size : Pair<double>;
    else def _small#size : Cup<size>;
  }
  assert !not(!empty(sizes)), "a service needs a size";
}

defset list<Cup> Everything = {
  defm tea : Service<[100, 200, 300]>, Lidded;
  foreach n = {1...2, 9} in def : Cup<n>;
}
def Summary {
  Sizes volumes = !foreach(cup, Everything, cup.volume);
  list<Cup> hot = !instances<Cup>("^hot_[[:lower:]]+$");
  bit known = !exists<Lidded>("tea_cold");
  bit unknown = !exists<Cup>("coffee");
}
