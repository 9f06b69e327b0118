// Turns the options that ask for explanations into listeners to the VM's events.
#pragma once

#include <memory>
#include <vector>

#include "vm/launcher/command.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {

class Logs {
 public:
  // Opens the files now, so that a bad path stops the launch rather than waste the run. Throws
  // LaunchError.
  explicit Logs(Command& command);

  // Once the flags and compile commands are set, and the compiler has said what it does at exit.
  void start();

 private:
  using File = std::unique_ptr<report::OutputFile>;

  Command& command_;
  File text_;
  File xml_;
  std::vector<File> reports_;
};

}  // namespace tazza::launcher
