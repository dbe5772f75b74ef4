// Dag operators and string helpers.

#ifndef UTILS_TD
#define UTILS_TD

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }
class StrFunc<string r> { string result = r; }
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}
class snakeCaseToCamelCase<string str> {
  defvar letters = !foreach(i, !range(!size(str)),
      !if(!eq(!substr("_" # str, i, 1), "_"), !toupper(!substr(str, i, 1)), !substr(str, i, 1)));
  string ret = !subst("_", "", !interleave(letters, ""));
}

#endif
