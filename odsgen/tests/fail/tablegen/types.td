class Box<int size, string tag = "">;
def A { int count = "three"; list<int> mixed = [1, "two"]; bits<2> small = 0b101; }
def B : Box<"big">;
def C : Box;
def D : Box<1, "a", 2>;
def E { int sum = !add(1, "2"); int part = !div(1); string choice = !if(1, "a", 2); }
def F { bits<2> narrow = 9; }
def G { int unset; int copy = !add(unset, 1); }
defvar nothing = [];
