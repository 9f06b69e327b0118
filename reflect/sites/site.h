// Call sites that the VM links without their bootstrap methods. The first use of java.lang.invoke
// costs 10 to 70 ms, and leaves chains of method handles to interpret. For lambdas, concatenation
// and a record's methods the VM instead assembles the plain bytecode that the chain would amount
// to.
//
// Each linker takes only sites that it knows the bootstrap method would accept. For any other it
// returns null with no exception, and Java links the site or says what is wrong with it.
#pragma once

#include <optional>
#include <vector>

#include "classfile/attributes.h"
#include "vm/core/classes/class.h"
#include "vm/core/engine.h"

namespace tazza::reflect {

// What a java.lang.invoke.MethodType would hold.
struct MethodShape {
  std::string_view descriptor;
  std::vector<Class*> parameters;
  Class* result = nullptr;
};

// One InvokeDynamic entry. Whatever resolves something may also throw as it gives an empty result.
struct Site {
  std::optional<MethodShape> resolveShape(std::string_view descriptor) const;

  // The pool index of a static argument if there is one with this tag, else 0.
  uint16_t argument(size_t position, classfile::Tag tag) const;
  std::optional<int32_t> intArgument(size_t position) const;
  std::optional<std::string_view> stringArgument(size_t position) const;
  std::optional<MethodShape> shapeArgument(size_t position) const;
  Class* classArgument(size_t position) const;

  Thread& thread;
  Class* caller;
  std::string_view name;
  MethodShape type;
  classfile::IndexList arguments;
};

LinkedCall* linkWithoutBootstrap(Thread& thread, Class* caller, uint16_t index);

// By bootstrap method.
LinkedCall* linkLambda(const Site& site);
LinkedCall* linkAlternativeLambda(const Site& site);
LinkedCall* linkConcatenation(const Site& site);
LinkedCall* linkRecordMethod(const Site& site);

}  // namespace tazza::reflect
