// What is printed when the VM, or native code in it, faults or aborts.
#pragma once

namespace tazza::report {

// Takes the signals of faults, unless a host program or a sanitizer already has. After its report
// the process dies of the same signal.
void reportCrashes();

}  // namespace tazza::report
