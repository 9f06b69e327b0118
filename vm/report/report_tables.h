// The classes and methods that the report's events refer to by number. An entry is a copy, made at
// the first mention, so it outlives a class that is unloaded.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "vm/core/classes/class.h"

namespace tazza::report {

namespace json = boost::json;

// JSON must be UTF-8, and a file's or an argument's bytes need not be. This drops what is not.
std::string validText(std::string_view bytes);

class ReportTables {
 public:
  explicit ReportTables(json::storage_ptr memory) : classes_(memory), methods_(memory) {}

  // A class that has just loaded may lie at the address of one that is gone.
  void forget(const Class& klass) { known_.erase(lowAddress(&klass)); }
  // With its vtable and itable, if it is the program's.
  int add(const Class& klass);
  int idOf(const Class& klass);
  int idOf(const Method& method);

  // Bytecode is copied for each method that is compiled, and shown for the few that get a listing.
  void keepBytecode(const Method& method);
  void showBytecode(int method);

  // Moves the tables into the document, with the source files of the program's compiled methods.
  void finish(json::object& document, const std::vector<std::string>& sourceFolders);

 private:
  struct KnownClass {
    int id = -1;
    const Symbol* name = nullptr;  // Only compared: it may have been freed.
    bool hasVtable = false;
    std::unordered_map<uint32_t, int> methods;  // By address.
  };
  struct Instruction {
    int bci;
    int line;
    std::string text;
  };

  KnownClass& entryOf(const Class& klass);
  // For a method that only a table names: it leaves the cold parts of the class file unread.
  int briefIdOf(const Method& method);
  void addVtable(const Class& klass);
  void addItable(const Class& klass);
  json::object& classAt(int id) { return classes_[id].as_object(); }

  json::array classes_;
  json::array methods_;
  std::unordered_map<uint32_t, KnownClass> known_;  // By address.
  std::unordered_map<int, std::vector<Instruction>> bytecode_;
  // Of the program's classes that have compiled methods: where the source is below a root.
  std::unordered_map<int, std::string> sourcePaths_;
};

}  // namespace tazza::report
