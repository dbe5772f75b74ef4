// A branch that is not taken may be one that would fail.
class Third<list<int> all> {
  int value = !cond(!gt(!size(all), 2): all[2], !empty(all): 0, true: !div(1, !size(all)));
}
def none : Third<[]>;
def three : Third<[5, 6, 7]>;

defvar one = [1];
def literal { int value = !cond(false: one[2], true: !if(true, 4, one[3])); }
