#include "vm/report/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "vm/report/printable.h"

namespace tazza::report {

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)),
      error_(descriptor_ < 0 ? errno : 0) {}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

std::string OutputFile::failure() const {
  return error_ == 0
             ? ""
             : fmt::format("could not write {}: {}", printable(path_), std::strerror(error_));
}

void OutputFile::write(std::string_view bytes) {
  if (error_ == 0 && !writeFully(descriptor_, bytes)) {
    error_ = errno;
  }
  if (error_ != 0 && !std::exchange(hasWarned_, true)) {
    warn(failure());
  }
}

bool writeFully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

void warn(std::string_view message) {
  writeFully(STDERR_FILENO, fmt::format("tazza warning: {}\n", message));
}

}  // namespace tazza::report
