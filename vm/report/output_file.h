// Where logs and reports go. A file that cannot be written is no reason to stop the program, but
// the user hears of it, once.
#pragma once

#include <string>
#include <string_view>

namespace tazza::report {

class OutputFile {
 public:
  // Creates the file, or empties it.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Empty if the file is open, and otherwise why it is not.
  std::string failure() const;
  // Unbuffered, so that a crash loses nothing.
  void write(std::string_view bytes);

 private:
  std::string path_;
  int descriptor_;
  int error_;
  bool hasWarned_ = false;
};

// All of `bytes`, unless the descriptor fails.
bool writeFully(int descriptor, std::string_view bytes);

// One line on standard error.
void warn(std::string_view message);

}  // namespace tazza::report
