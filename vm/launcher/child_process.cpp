#include "vm/launcher/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "vm/core/files.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {
namespace {

int checked(int result) {
  if (result < 0) {
    throw LaunchError(std::string("Error: could not start a VM: ") + std::strerror(errno));
  }
  return result;
}

// A file in memory. Unlike a pipe it never makes the child wait, which would spoil its time.
class Capture {
 public:
  Capture() : descriptor_(checked(memfd_create("output", MFD_CLOEXEC))) {}
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string contents() const {
    return readFile("/proc/self/fd/" + std::to_string(descriptor_)).value_or("");
  }

 private:
  int descriptor_;
};

[[noreturn]] void becomeChild(std::string executable, Words& arguments, int input, int output,
                              int errors) {
  // Nobody would read the output of a child that outlived the comparison.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  std::vector<char*> pointers = {executable == kThisExecutable ? program_invocation_name
                                                               : executable.data()};
  for (std::string& argument : arguments) {
    pointers.push_back(argument.data());
  }
  pointers.push_back(nullptr);
  execv(executable.c_str(), pointers.data());
  std::perror("Error: could not start a VM");
  _exit(127);
}

}  // namespace

void SharedInput::replayTo(int pipe) {
  // Nobody could answer a prompt that is shown only when the run is over.
  ended_ = ended_ || isatty(STDIN_FILENO) != 0;
  for (size_t sent = 0; report::writeFully(pipe, std::string_view(recorded_).substr(sent));) {
    sent = recorded_.size();
    pollfd watched[] = {{STDIN_FILENO, POLLIN, 0}, {pipe, 0, 0}};
    if (ended_ || (poll(watched, std::size(watched), -1) > 0 && watched[1].revents != 0)) {
      return;
    }
    char block[65536];
    const ssize_t count = watched[0].revents != 0 ? read(STDIN_FILENO, block, sizeof block) : 0;
    ended_ = watched[0].revents != 0 && count <= 0;
    recorded_.append(block, std::max<ssize_t>(count, 0));
  }
}

Outcome runChild(const std::string& executable, Words arguments, SharedInput& input) {
  std::signal(SIGPIPE, SIG_IGN);  // A child need not read all of its input.
  const Capture output;
  const Capture errors;
  int pipe[2];
  checked(pipe2(pipe, O_CLOEXEC));

  const auto start = std::chrono::steady_clock::now();
  const pid_t child = checked(fork());
  if (child == 0) {
    becomeChild(executable, arguments, pipe[0], output.descriptor(), errors.descriptor());
  }
  close(pipe[0]);
  input.replayTo(pipe[1]);
  close(pipe[1]);
  int status = 0;
  checked(waitpid(child, &status, 0));
  const auto time = std::chrono::steady_clock::now() - start;

  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), output.contents(),
          errors.contents(), time};
}

}  // namespace tazza::launcher
