// -XX:+LogCompilation: compiles and their trees in HotSpot's XML, as far as JITWatch reads it.
//
// JITWatch reads lines rather than XML, so each tag has a line of its own and its values are in
// single quotes. It wants every compile announced in <tty> before the trees begin, so the trees
// wait in memory until the VM exits.
#pragma once

#include "vm/report/output_file.h"

namespace tazza::report {

// The file must last as long as the process.
void logCompilationTo(OutputFile& file);

}  // namespace tazza::report
