// Runs a VM as a child process and records what it does, for --compare.
#pragma once

#include <chrono>
#include <string>

#include "vm/launcher/command.h"

namespace tazza::launcher {

// This process's standard input, for several children in turn. It is read only as fast as a child
// takes it, so input that is endless, or a pipe that nobody writes to or closes, does no harm.
class SharedInput {
 public:
  // Writes the input from its start to the pipe, until it ends or the reader has gone.
  void replayTo(int pipe);

 private:
  std::string recorded_;
  bool ended_ = false;
};

struct Outcome {
  int status;  // The exit code, or 128 plus the number of a signal.
  std::string output;
  std::string errors;
  std::chrono::duration<double> time;
};

constexpr const char* kThisExecutable = "/proc/self/exe";

Outcome runChild(const std::string& executable, Words arguments, SharedInput& input);

}  // namespace tazza::launcher
