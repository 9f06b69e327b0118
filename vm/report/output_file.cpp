#include "vm/report/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "vm/report/printable.h"
#include "vm/report/text_log.h"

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

void warn(std::string_view message) {
  writeFully(STDERR_FILENO, fmt::format("tazza warning: {}\n", message));
}

}  // namespace tazza::report
