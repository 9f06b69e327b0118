// -XX:+PrintVMStatistics: where a run's processor time and memory have gone.
#pragma once

#include <string>

namespace tazza::report {

// Two tables. The caller is running.
std::string vmStatistics();

}  // namespace tazza::report
