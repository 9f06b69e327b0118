// Splits text into words where no shell has done it: in an @argument file, and in a variable such
// as JDK_JAVA_OPTIONS. White space separates words, and either kind of quote keeps one together.
#pragma once

#include <optional>
#include <string_view>

#include "vm/launcher/command.h"

namespace tazza::launcher {

// `#` starts a comment. Within quotes a backslash escapes a character or continues the line, and
// the end of a line closes a quote that was left open.
Words splitArgumentFile(std::string_view text);

// There are no comments or escapes. Null if a quote is left open.
std::optional<Words> splitVariable(std::string_view text);

}  // namespace tazza::launcher
