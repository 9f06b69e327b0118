// The hidden class that the VM assembles for one call site, beside the site's own class.
//
// Its pool is resolved from birth: an entry is made from the Class, Method or Field that it stands
// for. So its code asks no class loader for anything, and may use what the linker has chosen for
// it, be that the caller's private field or the library's internal helper.
//
// Assembling may throw. Later steps then do no harm, and `define` gives null.
#pragma once

#include <string>

#include "classfile/assembler.h"
#include "reflect/sites/site.h"

namespace tazza::reflect {

class SiteClass : public classfile::ClassAssembler {
 public:
  // It is named after the caller, with "$$" and `suffix`.
  SiteClass(const Site& site, std::string_view suffix);

  uint16_t entryFor(const Class* klass);
  uint16_t entryFor(const Class* owner, const Method* method);
  uint16_t entryFor(const Field* field);

  // Adds the static method that the site calls. Reflection does not list it.
  void addTarget(std::string_view descriptor, const classfile::CodeAssembler& code);
  // Defines and initialises the class.
  [[nodiscard]] LinkedCall* define();

  Thread& thread;

 private:
  struct Binding {
    const void* resolved;
    uint16_t index;
  };

  template <typename MakeEntry>
  uint16_t bind(const void* resolved, MakeEntry makeEntry);

  Class* caller_;
  std::vector<Binding> bindings_;
};

// A local variable.
struct Local {
  Class* klass;
  int slot;
};

// The code of a method of a SiteClass.
class SiteCode : public classfile::CodeAssembler {
 public:
  explicit SiteCode(SiteClass& holder) : holder(holder) {}

  Local declare(Class* klass) { return {klass, newLocal(klass->type)}; }
  std::vector<Local> declare(const std::vector<Class*>& parameters);
  using CodeAssembler::load;
  void load(Local local) { load(local.klass->type, local.slot); }
  // Pops into a new variable.
  Local save(Class* klass);

  void pushLiteral(std::string_view text);
  void getField(const Field* field);
  // Leaves two references to the uninitialised object.
  void allocate(uint16_t classEntry);
  void cast(const Class* from, const Class* to);
  void call(const Class* owner, const Method* method);
  void callLibrary(std::string_view owner, std::string_view name, std::string_view descriptor);

  SiteClass& holder;
};

}  // namespace tazza::reflect
