def A {
  int x = 1
  int y = 2;
}
#define ONE
def B : C<1,>;
#define TWO
def D { size = 1; }
#define THREE
def E {};
#define FOUR
def F { int in; }
#define FIVE
def G;
muticlass M {}
#define SIX
def H { list<int> l = [1, 2;
