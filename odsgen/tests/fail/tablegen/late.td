// Errors that show only once values are known point at the expression, and at how it was reached.
class Ratio<int over, int under> { int value = !div(over, under); }
class Even<int n> { assert !eq(!and(n, 1), 0), "the number " # n # " is odd"; }
class Pick<list<int> items> { int third = items[2]; }
multiclass Inner<int n> { def _even : Even<n>; }
multiclass Outer<int n> { defm _inner : Inner<!add(n, 1)>; }

def Half { int value = Ratio<1, 0>.value; }
defm two : Outer<2>;
def Short : Pick<[1, 2]>;
def Lost { Pick other = !cast<Pick>("Missing"); }
