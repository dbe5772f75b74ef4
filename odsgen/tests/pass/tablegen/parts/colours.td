#ifndef COLOURS
#define COLOURS
class Colour<string n> { string name = n; int shade = 0; }
#endif
