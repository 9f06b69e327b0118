// -XX:+PrintVMStatistics: where a run's processor time and memory have gone.
#pragma once

#include <cstdint>
#include <string>

namespace tazza::report {

// Before the VM starts. The function tells the interpreter's addresses from others.
void startSampling(bool (*isInterpreterCode)(uintptr_t));

// Two tables. The caller is running.
std::string vmStatistics();

}  // namespace tazza::report
