// Finds the configuration files: under META-INF/native-image on the class path, and by the options.
#pragma once

#include <vector>

#include "reflect/closed_world/reader.h"
#include "vm/core/threads/thread.h"

namespace tazza::closed_world {

// Ends the process if a file or folder that an option names cannot be read. It may throw.
std::vector<Source> findSources(Thread& thread, Handle<Object> applicationLoader);

}  // namespace tazza::closed_world
