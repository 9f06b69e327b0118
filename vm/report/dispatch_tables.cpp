#include "vm/report/dispatch_tables.h"

#include <fmt/core.h>

#include "vm/core/classes/lookup.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

std::string fullNameOf(const Method& method) {
  return nameOf(method) + printable(method.descriptor->text());
}

std::string slotLine(const Class& klass, uint32_t slot) {
  const Method& method = methodIn(klass, slot);
  const Method* overridden = overriddenIn(klass, slot);
  return fmt::format("  {:4}  {}   {}{}\n", slot, fullNameOf(method),
                     method.is(kAbstract) ? "abstract, " : "",
                     method.holder != &klass ? "inherited"
                     : overridden != nullptr ? "overrides " + nameOf(*overridden)
                                             : "new");
}

std::string selectionOf(const ItableRow& row) {
  if (row.selected.size() == 1) {
    const Method& method = *row.selected.front();
    const bool isDefault = method.holder->isInterface();
    return nameOf(method) + (method.is(kAbstract) ? "   abstract" : isDefault ? "   default" : "");
  }
  std::string text = row.selected.empty() ? "no implementation" : "conflicting default methods";
  for (const Method* rival : row.selected) {
    text += " " + nameOf(*rival);
  }
  return text;
}

}  // namespace

const Method& methodIn(const Class& klass, uint32_t slot) {
  return *const_cast<Class&>(klass).vtable()[slot];
}

const Method* overriddenIn(const Class& klass, uint32_t slot) {
  const bool isInherited = klass.super != nullptr && slot < klass.super->vtableLength;
  return isInherited && methodIn(klass, slot).holder == &klass ? &methodIn(*klass.super, slot)
                                                               : nullptr;
}

std::vector<ItableRow> itableOf(const Class& klass) {
  std::vector<ItableRow> rows;
  for (const Class* interface : klass.allInterfaces) {
    for (const Method& declared : interface->methods) {
      if (!declared.isVirtual()) {
        continue;
      }
      if (const Method* selected = findImplementation(&klass, &declared)) {
        rows.push_back({&declared, {selected}});
      } else {
        const InterfaceMethods inherited(&klass, declared.name, declared.descriptor);
        rows.push_back({&declared, {inherited.defaults.begin(), inherited.defaults.end()}});
      }
    }
  }
  return rows;
}

std::string tableLines(const Class& klass) {
  if (klass.isInterface()) {
    return {};
  }
  std::string lines =
      fmt::format("vtable of {}, {}\n", nameOf(&klass), counted(klass.vtableLength, "slot"));
  for (uint32_t slot = 0; slot < klass.vtableLength; ++slot) {
    lines += slotLine(klass, slot);
  }
  const std::vector<ItableRow> rows = itableOf(klass);
  if (!rows.empty()) {
    lines += fmt::format("itable of {}, {}\n", nameOf(&klass), counted(std::ssize(rows), "method"));
  }
  for (const ItableRow& row : rows) {
    lines += fmt::format("        {} -> {}\n", fullNameOf(*row.declared), selectionOf(row));
  }
  return lines;
}

}  // namespace tazza::report
