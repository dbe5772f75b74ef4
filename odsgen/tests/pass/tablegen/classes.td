// Inheritance, template arguments, and fields that are bound late.
class Shelf;
class Book<string title, int pages = 100, int sheets = !div(pages, 2)> {
  string label = NAME # ": " # title;
  int length = pages;
  int paper = sheets;
  int ink = !mul(length, 3);
  Shelf home = ?;
}
class Shelf { int capacity = 10; }
class Lent { bit isLent = true; code note = [{ back "soon" }]; }

def Atlas : Book<"maps", 40>, Lent { let length = 44; let home = Shelf<>; }
def Diary : Book<sheets = 7, title = "days"> { int room = Shelf<>.capacity; }
let length = 1 in def Leaflet : Book<"ad">;

class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
class Ring { Ring next = ?; }
def Loop : Ring { let next = Loop; int steps = Factorial<4>.value; int missing; field int open = !add(missing, 1); }
