// The native methods of reflection and java.lang.invoke that the VM implements itself.
#pragma once

#include <span>

#include "vm/core/engine.h"

namespace tazza::reflect {

std::span<const BuiltinNative> builtinNatives();

}  // namespace tazza::reflect
