// Each bang operator, slices, and paste.
class Tool;
def saw : Tool;
def axe : Tool;
defvar primes = [2, 3, 5, 7, 11];
defvar job = (saw:$how 1:$first, "two", $third);

def Numbers {
  list<int> arithmetic = [!add(1, 2, 3), !sub(1, 2), !mul(2, 3, 4), !div(-7, 2), !logtwo(9)];
  list<int> logic = [!and(12, 10), !or(12, 10), !xor(12, 10), !not(5), !shl(1, 4), !sra(-8, 1), !srl(-1, 60)];
  list<bit> order = [!eq(saw, axe), !ne("a", "b"), !lt("a", "b"), !le(2, 2), !gt(0b11, 2), !ge(1, 2)];
  int chosen = !cond(!eq(1, 2): 10, true: !if(0, 20, 30));
  bits<8> byte = 0xA5;
  let byte{3...2} = 0b10;
  bits<4> mixed = {byte{7-6}, ?, 1};
}
def Lists {
  list<int> sliced = primes[4...3, 0] # primes[1,] # [primes[2]];
  list<int> built = !listconcat(!range(2), !range(9, 3, -3), !listsplat(4, 2), !listflatten([[5], [6, 7]]));
  list<int> kept = !filter(p, !listremove(primes, [5]), !gt(p, 2));
  int total = !foldl(!size(primes), !tail(primes), sum, p, !add(sum, p, !head(primes)));
}
def Strings {
  string joined = !interleave(primes, "+") # "=" # 28 # !strconcat(" ", "in" " all");
  string edited = !toupper(!substr("workbench", 4)) # !tolower("ED") # !subst("o", "0", "tool\tbox");
  list<int> found = [!find("banana", "an", 2), !find("banana", "x"), !size("four"), !empty("")];
  bit matches = !match("a.b", "^a[.]b$");
  string shown = !repr(job) # !cast<string>(axe);
}
def Dags {
  dag longer = !con(job, !dag(saw, [4], ["fourth"]));
  dag changed = !setdagname(!setdagarg(!setdagop(job, axe), "third", 3), 1, "second");
  dag renamed = !foreach(part, !setdagopname((saw saw, (saw axe)), "with"), !subst(saw, axe, part));
  Tool head = !getdagop<Tool>(job);
  list<string> parts = [!getdagopname(job), !getdagname(job, 0), !getdagarg<string>(job, 1)];
  list<bit> tests = [!isa<Tool>(!cast<Tool>("saw")), !isa<string>(1), !initialized(!getdagarg<int>(job, 1))];
}
