// The VM's copy of the module graph: which module owns a package, and who may link to it. The
// arguments are java.lang.Module objects, and packages have slashes.
#pragma once

#include <span>
#include <string>

#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza {

// Defining java.base also gives every class loaded so far its module.
[[nodiscard]] bool defineModule(Thread& thread, Handle<Object> module, bool open,
                                std::string_view version, std::string_view location,
                                std::span<const std::string> packages);
void setBootUnnamedModule(Object* module);

// A null `to` stands for all unnamed modules.
void addModuleReads(Object* from, Object* to);
enum class ExportScope : uint8_t { OneModule, AllUnnamed, All };
[[nodiscard]] bool addModuleExports(Thread& thread, Handle<Object> from, std::string_view package,
                                    ExportScope scope, Handle<Object> to);

// The version of the class's module; empty if it has none.
std::string_view moduleVersionOf(const Class* klass);
// Where the boot loader found a package that it has loaded a class from; empty if it has not.
std::string bootPackageLocation(std::string_view package);
std::vector<std::string> bootPackages();

// "A is in unnamed module of loader 'app'", or the joint form for two classes, as in HotSpot's
// messages about casts and access.
std::string describeModules(const Class* first, const Class* second);

}  // namespace tazza
