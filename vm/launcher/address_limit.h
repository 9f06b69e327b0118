// `ulimit -v` counts addresses that are reserved and never touched, and the VM reserves far more
// than it uses. Left alone, a low limit would fail whichever mapping came last, perhaps deep in the
// library. So the whole need is compared with the limit before anything is reserved.
#pragma once

namespace tazza::launcher {

// Lowers the default heap limit in `flags` until the VM fits. Throws LaunchError if it cannot.
void fitAddressLimit();

}  // namespace tazza::launcher
