// A lambda expression or a method reference, resolved and found valid.
#pragma once

#include "reflect/sites/site.h"

namespace tazza::reflect {

// The method or constructor that the lambda calls.
struct Implementation {
  classfile::ReferenceKind kind;
  Class* owner;  // As the reference names it.
  Method* method;
  // That of its method handle: a receiver is a parameter, and a constructor has a result.
  MethodShape shape;
};

struct Lambda {
  std::vector<Class*> interfaces;    // The functional one, and then the markers.
  std::vector<MethodShape> methods;  // The interface method, erased, and then its bridges.
  MethodShape instantiated;          // What the call site says that their types really are.
  Implementation implementation;
  bool isSerializable = false;
};

// Makes the class that InnerClassLambdaMetafactory would, and a factory for its instances.
[[nodiscard]] LinkedCall* assembleLambda(const Site& site, const Lambda& lambda);

}  // namespace tazza::reflect
