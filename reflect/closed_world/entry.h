// The model of a configuration: a set of entries, each of which says one thing. An object in a file
// gives several, such as a class, a flag of it and each of its methods. Their order is the order in
// which they are written. Text is in standard UTF-8, and types are spelt as in source code, but
// with binary names: "p.A$B[]".
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tazza {
struct Class;
struct Field;
struct Method;
}  // namespace tazza

namespace tazza::closed_world {

enum class File : uint8_t { Reflection, Jni, Proxy, Resource, Serialization, Deny, Metadata };

// By File.
constexpr std::string_view kFileNames[] = {
    "reflect-config.json",       "jni-config.json",           "proxy-config.json",
    "resource-config.json",      "serialization-config.json", "serialization-deny-config.json",
    "reachability-metadata.json"};

constexpr std::string_view fileName(File file) { return kFileNames[static_cast<size_t>(file)]; }

enum class EntryKind : uint8_t {
  // These have a `type`.
  Type,
  WholeType,  // Named by "type": all of its members may be looked up too.
  Flag,       // `name` is the key, such as "allDeclaredMethods".
  Field,
  Method,  // With no `list` of parameter types, every overload.
  QueriedMethod,
  Serializable,
  CapturingType,

  Proxy,  // `list` has the interfaces.

  // These have a `name`.
  Pattern,
  ExcludedPattern,
  Glob,
  Bundle,

  // These are in no file.
  InheritedFlag,  // A subtype has this flag for public members, and they include this type's.
  Folded,         // A member that was found by constants, and so may be used.

  Verbatim  // An object about a proxy or lambda class, which needs no entry. `name` has its JSON.
};

struct Entry {
  File file;
  EntryKind kind;
  std::string type = {};
  std::string name = {};
  std::optional<std::vector<std::string>> list = {};

  // For merging: the JSON of the "condition" member, and of the members that change nothing here.
  // Each member has ", " before it.
  std::string condition = {};
  std::string otherMembers = {};

  // NOLINTNEXTLINE(modernize-use-nullptr): the check mistakes the 0 of a defaulted comparison.
  auto operator<=>(const Entry&) const = default;

  Entry with(EntryKind otherKind) const { return {file, otherKind, type, name, list}; }
  // Without what is kept for merging.
  Entry plain() const { return with(kind); }
};

using Entries = std::set<Entry>;

// "[I" and "[Lp.A;" become "int[]" and "p.A[]".
std::string normalTypeName(std::string_view name);

// From the modified UTF-8 of class files and of the VM's strings.
std::string standardUtf8(std::string_view modified);

// The pattern that matches only `name`.
std::string literalPattern(const std::string& name);

// A loaded class and its members, as entries spell them.
std::string typeNameOf(const Class* klass);
Entry entryOf(File file, const Method* method);
Entry entryOf(File file, const Field* field);

}  // namespace tazza::closed_world
