// The lookups of classes and members: which entry each needs, and which wider ones would do. JNI
// has the same ones as reflection, in a file of its own.
#pragma once

#include "reflect/closed_world/lookup.h"

namespace tazza::closed_world {

// Finding a member takes less than calling, reading or writing it.
enum class Need : uint8_t { Query, Use };

Lookup classLookup(File file, const Class* klass);
Lookup memberLookup(File file, const Method* method, Need need);
Lookup memberLookup(File file, const Field* field, Need need);

// A question about the whole class, such as getDeclaredMethods, by the flag that allows it.
Lookup bulkLookup(const Class* klass, std::string_view flag, std::string_view question);
// Making an instance with no constructor.
Lookup allocationLookup(File file, const Class* klass);

}  // namespace tazza::closed_world
