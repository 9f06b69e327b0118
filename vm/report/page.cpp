#include "vm/report/page.h"

namespace tazza::report {

// Only `<` can end a script element or open a comment in it. In JSON it occurs within strings
// alone, where an escape means the same.
std::string withinScript(std::string_view json) {
  std::string text;
  for (size_t angle = 0; (angle = json.find('<')) != std::string_view::npos;) {
    text.append(json.substr(0, angle)).append("\\u003c");
    json.remove_prefix(angle + 1);
  }
  text.append(json);
  return text;
}

}  // namespace tazza::report
