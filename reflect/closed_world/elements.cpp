#include "reflect/closed_world/elements.h"

#include "vm/core/classes/class.h"

namespace tazza::closed_world {
namespace {

// `members` is "Methods", "Constructors" or "Fields".
void addFlags(Lookup& lookup, const std::string& members, bool isPublic, Need need) {
  const File file = lookup.entry.file;
  const std::string type = lookup.entry.type;
  const auto add = [&](const std::string& prefix) {
    lookup.widerEntries.push_back({file, EntryKind::Flag, type, prefix + "Declared" + members});
    if (!isPublic) return;
    for (const EntryKind kind : {EntryKind::Flag, EntryKind::InheritedFlag}) {
      lookup.widerEntries.push_back({file, kind, type, prefix + "Public" + members});
    }
  };
  add("all");
  if (need == Need::Query) {
    add("queryAll");
    lookup.widerEntries.push_back({file, EntryKind::WholeType, type});
  } else {
    lookup.widerEntries.push_back(lookup.entry.with(EntryKind::Folded));
  }
}

}  // namespace

Lookup classLookup(File file, const Class* klass) {
  Lookup lookup{
      {file, EntryKind::Type, typeNameOf(klass)}, {}, klass, "access class", klass->javaName()};
  std::vector<Entry>& wider = lookup.widerEntries;
  const std::string element = typeNameOf(klass->elementClass());
  wider = {lookup.entry.with(EntryKind::WholeType),
           {file, EntryKind::Type, element},
           {file, EntryKind::WholeType, element}};
  if (file == File::Jni) return lookup;
  // A stream's own resolveClass finds by name what it reads.
  wider.push_back({File::Serialization, EntryKind::Serializable, element});
  if (const size_t dollar = element.rfind('$'); dollar != std::string::npos) {
    const std::string outer = element.substr(0, dollar);
    wider.push_back({file, EntryKind::Flag, outer, "allDeclaredClasses"});
    if (klass->is(kPublic)) wider.push_back({file, EntryKind::Flag, outer, "allPublicClasses"});
  }
  return lookup;
}

Lookup memberLookup(File file, const Method* method, Need need) {
  const Entry exact = entryOf(file, method);
  const Entry overloads{file, EntryKind::Method, exact.type, exact.name};
  std::string parameters;
  for (const std::string& type : *exact.list) parameters += (parameters.empty() ? "" : ",") + type;
  Lookup lookup{exact,
                {overloads},
                method->holder,
                "invoke method",
                exact.type + "." + exact.name + "(" + parameters + ")"};
  if (need == Need::Query) {
    lookup.entry.kind = EntryKind::QueriedMethod;
    lookup.widerEntries = {exact, overloads, overloads.with(EntryKind::QueriedMethod)};
    lookup.action = "access method";
  }
  addFlags(lookup, method->isConstructor() ? "Constructors" : "Methods", method->is(kPublic), need);
  return lookup;
}

Lookup memberLookup(File file, const Field* field, Need need) {
  const Entry exact = entryOf(file, field);
  Lookup lookup{exact, {}, field->holder, "access field", exact.type + "." + exact.name};
  addFlags(lookup, "Fields", field->is(kPublic), need);
  return lookup;
}

Lookup bulkLookup(const Class* klass, std::string_view flag, std::string_view question) {
  const Entry entry{File::Reflection, EntryKind::Flag, typeNameOf(klass), std::string(flag)};
  Lookup lookup{entry,
                {{entry.file, EntryKind::WholeType, entry.type}},
                klass,
                "call",
                entry.type + ".class." + std::string(question) + "()"};
  if (constexpr std::string_view kQuery = "queryAll"; flag.starts_with(kQuery)) {
    lookup.widerEntries.push_back(
        {entry.file, EntryKind::Flag, entry.type, "all" + entry.name.substr(kQuery.size())});
  }
  return lookup;
}

Lookup allocationLookup(File file, const Class* klass) {
  return {{file, EntryKind::Flag, typeNameOf(klass), "unsafeAllocated"},
          {},
          klass,
          "allocate an instance of",
          klass->javaName()};
}

}  // namespace tazza::closed_world
