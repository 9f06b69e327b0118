// Collecting the nursery, at a cost that depends only on what survives.
#pragma once

#include "vm/core/heap/references.h"

namespace tazza {

// Empties eden and swaps the survivor spaces. Only while the world is stopped.
void collectYoung(ReferenceProcessor& references);

}  // namespace tazza
