// Who is calling? Reflection and method handles must not change the answer, so their frames do not
// count.
#pragma once

#include <string>
#include <string_view>

#include "vm/core/classes/class.h"
#include "vm/core/threads/stack_walker.h"

namespace tazza::reflect {

bool isBootClass(const Class* klass, std::string_view name);
bool extendsBootClass(const Class* klass, std::string_view name);

// Moves the walker to the next frame that counts.
bool nextCaller(StackWalker& walker);

// Empty if the class file does not say.
std::string_view sourceFileOf(const Class* klass);
// As in a stack trace, "java.lang.Object.wait(Native Method)", but without running Java code.
std::string spellFrame(const Method* method, int bci);

}  // namespace tazza::reflect
