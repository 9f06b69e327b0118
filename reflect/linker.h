// Links call sites and constants through java.lang.invoke. These are the functions of `Engine`.
#pragma once

#include <string_view>

#include "vm/core/engine.h"

namespace tazza::reflect {

LinkedCall* linkCallSite(Thread& thread, Class* caller, uint16_t index);
LinkedCall* linkHandleCall(Thread& thread, Class* caller, uint16_t index);
Object* linkConstant(Thread& thread, Class* caller, uint16_t index);

// A field descriptor or "V", as resolving a method type in `caller` would (JVMS 5.4.3.5).
[[nodiscard]] Class* resolveDescriptor(Thread& thread, Class* caller, std::string_view descriptor);

}  // namespace tazza::reflect
