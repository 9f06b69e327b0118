// The messages of the -XX:+Trace... flags. Each is one line, or one with indented lines below it.
#pragma once

#include <string>

#include "vm/core/events.h"

namespace tazza::report {

std::string deoptimizationMessage(const events::Deoptimized& deoptimized);
// For code that a class or a call site has invalidated, rather than a guard of its own.
std::string invalidationMessage(const events::Invalidated& invalidated);
std::string cacheMessage(const events::CacheChanged& changed);
std::string linkMessage(const events::CallSiteLinked& linked);
std::string inflationMessage(const events::Inflated& inflated);

}  // namespace tazza::report
