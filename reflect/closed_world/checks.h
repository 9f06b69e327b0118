// The library's methods that are intercepted in this mode. Most run first, so that their own errors
// come first, and then have their result judged.
#pragma once

#include <span>

#include "vm/core/classes/class.h"
#include "vm/core/engine.h"

namespace tazza::closed_world {

// Classes and their members.
std::span<const BuiltinNative> reflectionChecks();
// Resources, bundles, proxies and serialization.
std::span<const BuiltinNative> serviceChecks();

// Class.forName is judged between loading and initialising. If false, an exception is pending.
bool admitForName(Thread& thread, const Class* klass);

}  // namespace tazza::closed_world
