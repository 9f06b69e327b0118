#include "vm/report/page.h"

namespace tazza::report {

// Only `<` can end a script element or open a comment in it. In JSON it occurs within strings
// alone, where an escape means the same.
std::string pageShowing(std::string_view json) {
  std::string page(kPageHead);
  page.reserve(kPageHead.size() + json.size() + json.size() / 16 + kPageTail.size());
  for (size_t angle = 0; (angle = json.find('<')) != std::string_view::npos;) {
    page.append(json.substr(0, angle)).append("\\u003c");
    json.remove_prefix(angle + 1);
  }
  page.append(json).append(kPageTail);
  return page;
}

}  // namespace tazza::report
