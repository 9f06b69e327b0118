#include "reflect/closed_world/writer.h"

#include <map>

#include "reflect/closed_world/json.h"

namespace tazza::closed_world {
namespace {

using Texts = std::vector<std::string>;
using enum EntryKind;

// Files have one item a line, which keeps their differences small.
constexpr int kOneLine = -1;

std::string array(const Texts& items, int depth) {
  const auto lineAt = [&](int level) {
    return depth == kOneLine ? "" : "\n" + std::string(2 * static_cast<size_t>(level), ' ');
  };
  std::string text;
  for (const std::string& item : items) {
    text += (text.empty() ? "" : depth == kOneLine ? ", " : ",") + lineAt(depth + 1) + item;
  }
  return "[" + text + (items.empty() ? "" : lineAt(depth)) + "]";
}

std::string namesOf(const Entry& entry) {
  Texts names;
  for (const std::string& name : *entry.list) names.push_back(quoteJson(name));
  return array(names, kOneLine);
}

std::string memberObject(const Entry& entry) {
  const std::string parameters = entry.list ? ", \"parameterTypes\": " + namesOf(entry) : "";
  return "{\"name\": " + quoteJson(entry.name) + parameters + entry.otherMembers + "}";
}

// The entries are about one class, under one condition.
std::string classObject(const std::vector<const Entry*>& entries, int depth) {
  std::string key = "name";
  std::string otherMembers;
  std::string flags;
  std::map<std::string, Texts> lists;
  for (const Entry* entry : entries) {
    switch (entry->kind) {
      case Flag: flags += ", " + quoteJson(entry->name) + ": true"; break;
      case Field: lists["fields"].push_back(memberObject(*entry)); break;
      case Method: lists["methods"].push_back(memberObject(*entry)); break;
      case QueriedMethod: lists["queriedMethods"].push_back(memberObject(*entry)); break;
      default:
        if (entry->kind == WholeType) key = "type";
        if (otherMembers.empty()) otherMembers = entry->otherMembers;
    }
  }
  std::string text = "{" + quoteJson(key) + ": " + quoteJson(entries.front()->type) +
                     entries.front()->condition + otherMembers + flags;
  for (const auto& [name, items] : lists) {
    text += ", " + quoteJson(name) + ": " + array(items, depth);
  }
  return text + "}";
}

std::string objectOf(const Entry& entry) {
  const auto object = [&](const char* key, const std::string& value) {
    return "{" + quoteJson(key) + ": " + value + entry.condition + entry.otherMembers + "}";
  };
  switch (entry.kind) {
    case Proxy:
      // In serialization-config.json, GraalVM's own agent writes the bare list.
      return entry.file != File::Proxy && entry.condition.empty()
                 ? namesOf(entry)
                 : object("interfaces", namesOf(entry));
    case Serializable:
    case CapturingType: return object("name", quoteJson(entry.type));
    case Pattern:
    case ExcludedPattern: return object("pattern", quoteJson(entry.name));
    case Glob: return object("glob", quoteJson(entry.name));
    case Bundle: return object("name", quoteJson(entry.name));
    case Verbatim: return entry.name;
    default: return classObject({&entry}, kOneLine);
  }
}

std::string classFile(File file, const Entries& entries) {
  std::map<std::pair<std::string, std::string>, std::vector<const Entry*>> classes;
  Texts objects;
  for (const Entry& entry : entries) {
    if (entry.file != file) continue;
    if (entry.kind == Verbatim) {
      objects.push_back(objectOf(entry));
    } else {
      classes[{entry.type, entry.condition}].push_back(&entry);
    }
  }
  for (const auto& [key, group] : classes) objects.push_back(classObject(group, 1));
  return array(objects, 0);
}

// The key of the list that holds such entries; null if the whole file is one list.
const char* listKey(EntryKind kind) {
  switch (kind) {
    case Serializable: return "types";
    case CapturingType: return "lambdaCapturingTypes";
    case Pattern: return "includes";
    case ExcludedPattern: return "excludes";
    case Glob: return "globs";
    case Bundle: return "bundles";
    default: return nullptr;
  }
}

}  // namespace

std::string writeConfiguration(File file, const Entries& entries) {
  const auto objectsOf = [&](EntryKind kind) {
    Texts objects;
    for (const Entry& entry : entries) {
      if (entry.file == file && entry.kind == kind) objects.push_back(objectOf(entry));
    }
    return objects;
  };
  const auto list = [&](EntryKind kind) {
    return quoteJson(listKey(kind)) + ": " + array(objectsOf(kind), 1);
  };
  // Older releases know no "globs".
  const auto listIfAny = [&](const char* separator, EntryKind kind) {
    return objectsOf(kind).empty() ? "" : separator + list(kind);
  };
  switch (file) {
    case File::Proxy: return array(objectsOf(Proxy), 0) + "\n";
    case File::Resource:
      return "{\n  \"resources\": {" + list(Pattern) + listIfAny(", ", ExcludedPattern) + "}" +
             listIfAny(",\n  ", Glob) + ",\n  " + list(Bundle) + "\n}\n";
    case File::Serialization:
      return "{\n  " + list(Serializable) + ",\n  " + list(CapturingType) +
             ",\n  \"proxies\": " + array(objectsOf(Proxy), 1) + "\n}\n";
    default: return classFile(file, entries) + "\n";
  }
}

std::string describeAddition(const Entry& entry) {
  const char* key = listKey(entry.kind);
  return objectOf(entry) + " to " + (key != nullptr ? quoteJson(key) + " in " : "") +
         std::string(fileName(entry.file));
}

}  // namespace tazza::closed_world
