// Links an instruction on its first run, and replaces it with a quick form.
#pragma once

#include "vm/core/threads/frame.h"

namespace tazza::interpreter {

// Links the frame's instruction. False if that throws; it then stays as it is.
[[nodiscard]] bool quicken(Thread& thread, const Frame& frame);

}  // namespace tazza::interpreter
