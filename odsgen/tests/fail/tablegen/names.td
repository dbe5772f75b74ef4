// Each misspelling gets a suggestion, and a definition that failed causes no more errors where it is used.
class Crate<int weight> { int payload = weight; }
multiclass Stack { def _top : Crate<1>; }
def Apples : Crate<3> { let payloud = 4; let payload = Aples.payload; }
def Pears : Crat<3>;
def Plums : Crate<wieght = 3>;
def Figs : Crate<2>;
def Dates : Crate<Fig.payload> { int more = Figs.paylod; }
def Limes : Crate<Figs.paylod>;
def Kiwis : Crate<Pears.payload>;
def Figs : Crate<5>;
def Tower : Stack;
