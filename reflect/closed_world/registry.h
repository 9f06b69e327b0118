// What the configuration registers. Once it is loaded, any thread may use it.
#pragma once

#include "reflect/closed_world/entry.h"
#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza::closed_world {

// Reads and merges every file, and warns of entries that name nothing. A file that cannot be
// understood ends the process. It may throw.
void loadRegistry(Thread& thread);

bool isRegistered(const Entry& entry);
void addToRegistry(const Entry& entry);

// The flags for public members cover inherited ones too. This marks the class's supertypes so.
void passOnPublicFlags(File file, const Class* klass);

// `name` is in the VM's form. It runs the library's regular expressions, and so may throw.
bool isRegisteredResource(Thread& thread, const std::string& name);

}  // namespace tazza::closed_world
