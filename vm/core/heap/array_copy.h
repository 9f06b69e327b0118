// System.arraycopy for compiled code, which reads the whole of the result's register.
#pragma once

#include "vm/core/heap/object.h"

namespace tazza {

// Where copyArray would throw, these give false. Repeating the copy is then harmless.
Value tryCopyArray(Object* source, int32_t sourceIndex, Object* target, int32_t targetIndex,
                   int32_t length);
// For processors with AVX-512.
Value tryCopyArrayWithMasks(Object* source, int32_t sourceIndex, Object* target,
                            int32_t targetIndex, int32_t length);

}  // namespace tazza
