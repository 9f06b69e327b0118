// Links call sites and constants through java.lang.invoke. These are the functions of `Engine`.
#pragma once

#include "vm/core/engine.h"

namespace tazza::reflect {

LinkedCall* linkCallSite(Thread& thread, Class* caller, uint16_t index);
LinkedCall* linkHandleCall(Thread& thread, Class* caller, uint16_t index);
Object* linkConstant(Thread& thread, Class* caller, uint16_t index);

}  // namespace tazza::reflect
