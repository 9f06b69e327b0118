// From the text of a configuration file to entries. It reads every form that GraalVM has had.
#pragma once

#include <string>
#include <vector>

#include "reflect/closed_world/entry.h"

namespace tazza::closed_world {

struct Source {
  File file;
  std::string path;  // For a file in a jar, "app.jar!/META-INF/...".
  std::string text;
};

struct StatedEntry {
  Entry entry;
  std::string place;          // "path:line:column"
  std::string conditionType;  // Empty if it has no condition.
};

struct Reading {
  std::vector<StatedEntry> entries;
  // Each begins with its place.
  std::vector<std::string> warnings;
  std::string error;  // If not empty, the entries are incomplete.
};

Reading readConfiguration(const Source& source);

}  // namespace tazza::closed_world
