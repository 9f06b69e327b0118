// --report: the run's events as one JSON document (docs/report.md), for scripts as it is, and for
// people inside a page that shows it (page/).
#pragma once

#include <string>
#include <vector>

#include "vm/report/output_file.h"

namespace tazza::report {

struct ReportOptions {
  std::vector<std::string> options;  // Of the command line.
  std::vector<std::string> program;  // Its name and arguments.
  std::vector<std::string> sourceFolders;
  // They must last as long as the process.
  std::vector<OutputFile*> pages = {};
  std::vector<OutputFile*> data = {};
};

// Records from now on, and writes the files when the VM exits.
void reportRun(ReportOptions options);

}  // namespace tazza::report
