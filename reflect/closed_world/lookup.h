// The one place where a lookup is recorded, allowed, warned of or refused.
#pragma once

#include <string>
#include <vector>

#include "reflect/closed_world/caller.h"
#include "reflect/closed_world/entry.h"

namespace tazza::closed_world {

// A lookup that has found something. One that finds nothing fails by itself, and needs no entry.
struct Lookup {
  Entry entry;  // The least that allows it.
  std::vector<Entry> widerEntries = {};
  // The class that the entry names, if it names one.
  const Class* subject = nullptr;
  // For messages: "invoke method", and "p.A.f(int)".
  std::string action = {};
  std::string element = {};
  // For a resource: any pattern that matches `element` allows it.
  bool isResource = false;
};

// How the API says that there is no such element.
struct Absence {
  const char* exception = nullptr;  // Null if it says so by its result.
  std::string message = {};         // What it would say; by default the element.
};

inline constexpr char kMissingRegistrationError[] =
    "org/graalvm/nativeimage/MissingReflectionRegistrationError";
inline constexpr char kUnsupportedFeatureError[] =
    "com/oracle/svm/core/jdk/UnsupportedFeatureError";

// The errors that GraalVM has, under its names. It may throw.
void defineErrors(Thread& thread);

// Whether the program may go on with what it has found. If not, an exception is pending, unless
// `absence` has none and no error was asked for.
bool admit(Thread& thread, const Lookup& lookup, const Caller& caller, const Absence& absence);

// Whether the configuration has one of its entries.
bool isCovered(Thread& thread, const Lookup& lookup);
// The same, or else the lookup is about a class that was made at run time.
bool needsNoMore(Thread& thread, const Lookup& lookup);

}  // namespace tazza::closed_world
