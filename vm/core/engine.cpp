#include "vm/core/engine.h"

namespace tazza {

Engine engine;

}  // namespace tazza
