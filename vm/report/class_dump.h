// -XX:DumpGeneratedClasses: saves the classes that have no file, so that javap can show them.
#pragma once

#include <string>

namespace tazza::report {

// From now on each accessor, proxy, lambda and other hidden class goes into the folder, as a file
// named after it.
void dumpGeneratedClasses(std::string folder);

}  // namespace tazza::report
