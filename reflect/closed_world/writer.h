// From entries to JSON, in the forms that every release of GraalVM since 22 reads.
#pragma once

#include <string>

#include "reflect/closed_world/entry.h"

namespace tazza::closed_world {

// One of the five files, with those of the entries that belong in it.
std::string writeConfiguration(File file, const Entries& entries);

// Where the entry goes and what to write there, on one line:
// `{"name": "p.A"} to jni-config.json`.
std::string describeAddition(const Entry& entry);

}  // namespace tazza::closed_world
