// Conditionals and includes, which may come in the middle of a statement. /* Not a comment's start.
include "parts/colours.td"
include "parts/colours.td"

/* Comments /* nest */ here. */
def Paint : Colour<
#ifdef COLOURS // defined by the include
  "known"
#else
  "never ends
#ifndef ALSO_SKIPPED
#endif
#endif
>;

let shade = 2 in {
include "parts/dark.td"
}
