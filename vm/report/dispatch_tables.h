// What a class's vtable and itable hold, for -XX:+PrintVtables and the report.
#pragma once

#include <string>
#include <vector>

#include "vm/core/classes/class.h"

namespace tazza::report {

// What the superclass has in the slot, if the class has put another method there; else null.
const Method* overriddenIn(const Class& klass, uint32_t slot);
const Method& methodIn(const Class& klass, uint32_t slot);

// The real itable fills as calls miss. This is the entry that a call would make.
struct ItableRow {
  const Method* declared;
  // One method, which may be abstract; or none; or default methods that conflict.
  std::vector<const Method*> selected;
};
std::vector<ItableRow> itableOf(const Class& klass);

// Both tables as text. Empty for an interface, which has none.
std::string tableLines(const Class& klass);

}  // namespace tazza::report
