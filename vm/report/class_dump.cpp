#include "vm/report/class_dump.h"

#include <fmt/core.h>

#include <map>

#include "vm/core/classes/class.h"
#include "vm/report/output_file.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

// With dots, so that no name leads out of the folder; and without a hidden class's address, so
// that each run writes the same files.
std::string stemOf(const Class& klass) {
  const std::string_view name = klass.name->text();
  return printable(withDots(klass.isHidden ? name.substr(0, name.rfind('+')) : name));
}

}  // namespace

void dumpGeneratedClasses(std::string folder) {
  events::subscribe([folder = std::move(folder),
                     uses = std::map<std::string, int>()](const events::Event& event) mutable {
    const auto* load = std::get_if<events::ClassLoaded>(&event);
    if (load == nullptr || load->bytes.empty() || !isGenerated(*load->klass)) {
      return;
    }
    const std::string stem = stemOf(*load->klass);
    const int use = ++uses[stem];
    OutputFile file(
        fmt::format("{}/{}{}.class", folder, stem, use > 1 ? fmt::format("-{}", use) : ""));
    file.write({reinterpret_cast<const char*>(load->bytes.data()), load->bytes.size()});
  });
}

}  // namespace tazza::report
