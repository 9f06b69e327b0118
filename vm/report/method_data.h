// -XX:+PrintMethodData: the counts of calls, receivers and branches that the compiler goes by.
#pragma once

#include <string>

#include "vm/core/classes/method.h"

namespace tazza::report {

// The profile of each method that has run and that `isWanted`. Below a call come the profiles that
// its callee keeps for that caller alone. The calling thread is running.
std::string methodData(bool (*isWanted)(const Method& method));

}  // namespace tazza::report
