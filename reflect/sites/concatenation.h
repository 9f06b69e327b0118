// Code that joins text and values into a new string, as StringConcatFactory's handles would: it
// measures every piece, allocates once, and fills the array from its end. The steps are the methods
// of java.lang.StringConcatHelper.
#pragma once

#include <variant>

#include "reflect/sites/site_class.h"

namespace tazza::reflect {

// Text is in modified UTF-8, and not empty.
using Piece = std::variant<std::string, Local>;

// Leaves the string on the stack.
void concatenate(SiteCode& code, std::vector<Piece> pieces);

}  // namespace tazza::reflect
