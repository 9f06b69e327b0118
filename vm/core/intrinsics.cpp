#include "vm/core/intrinsics.h"

namespace tazza {

void markIntrinsics(Class* /*klass*/) {}

}  // namespace tazza
