#include "jit/compiler.h"

namespace tazza::jit {

void initialize() {}

void shutDown(Thread& /*thread*/) {}

}  // namespace tazza::jit
