// The JDK's lib/modules, mapped whole at a fixed address. Boot classes are used where they lie, so
// the parts of them that never run are never read.
#pragma once

#include <string_view>

#include "classfile/constant_pool.h"

namespace tazza {

// Ends the process with a message if the file is missing or is no image.
void openModulesImage(std::string_view javaHome);

// The class file of `className` (with slashes) in `module`; empty if there is none.
classfile::Bytes findInModulesImage(std::string_view module, std::string_view className);

}  // namespace tazza
