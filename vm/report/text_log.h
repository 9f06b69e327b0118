// The VM's logs as text: on standard output, between the lines of the program, or in a file.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "vm/core/events.h"
#include "vm/report/output_file.h"

namespace tazza::report {

struct LogOptions {
  bool classes = false;
  bool loadCauses = false;
  bool inflations = false;
  bool tables = false;
  bool collections = false;
  bool compiles = false;
  bool inlining = false;
  bool assembly = false;
  bool listings = false;
  bool exclusions = false;
  bool deoptimizations = false;
  bool caches = false;
  bool callSites = false;
  bool profiles = false;
  std::string prefix;  // Goes before every line.
  OutputFile* file = nullptr;
};

// Whether the `log` commands name the method, or there are none.
bool isLogged(const Method& method);

class TextLog {
 public:
  explicit TextLog(LogOptions options) : options_(std::move(options)) {}

  // Writes the events that the options ask for from now on. If they ask for none, it does not
  // listen, so that none is built. The log must last as long as the process.
  void listen();

  // The lines for an event that came so long after the start; empty if the options leave it out.
  std::string render(const events::Event& event, std::chrono::milliseconds uptime);

  // Whole lines, in one unbuffered write: they stay together, and in order with what the program
  // has printed.
  void write(std::string_view lines) const;

 private:
  std::string renderLoad(const events::ClassLoaded& load, std::chrono::milliseconds uptime) const;
  std::string renderCompile(const events::Compiled& compiled,
                            std::chrono::milliseconds uptime) const;
  bool showsTreeOf(const Method& method) const;

  LogOptions options_;
  int collections_ = 0;
};

}  // namespace tazza::report
