#include "vm/core/intrinsics.h"

#include <algorithm>
#include <string_view>

#include "vm/core/classes/class.h"

namespace tazza {
namespace {

struct Row {
  Intrinsic intrinsic;
  std::string_view className;
  int parameters;
  std::string_view names;
};

constexpr Row kRows[] = {
#define TAZZA_ROW(name, className, parameters, names) \
  {Intrinsic::name, className, parameters, names},
    TAZZA_INTRINSICS(TAZZA_ROW)
#undef TAZZA_ROW
};

constexpr std::string_view kTypeWords[] = {"Boolean", "Byte",  "Char",   "Short",    "Int",
                                           "Long",    "Float", "Double", "Reference"};

bool matches(std::string_view name, std::string_view pattern) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return name == pattern;
  }
  return name.size() > pattern.size() && name.starts_with(pattern.substr(0, star)) &&
         name.ends_with(pattern.substr(star + 1)) &&
         std::count(std::begin(kTypeWords), std::end(kTypeWords),
                    name.substr(star, name.size() - pattern.size() + 1)) != 0;
}

bool matchesAny(std::string_view name, std::string_view patterns) {
  const size_t space = patterns.find(' ');
  return matches(name, patterns.substr(0, space)) ||
         (space != std::string_view::npos && matchesAny(name, patterns.substr(space + 1)));
}

}  // namespace

void markIntrinsics(Class* klass) {
  for (const Row& row : kRows) {
    if (row.className != klass->name->text()) {
      continue;
    }
    for (Method& method : klass->methods) {
      if (method.argumentCount - (method.is(kStatic) ? 0 : 1) == row.parameters &&
          matchesAny(method.name->text(), row.names)) {
        method.intrinsic = row.intrinsic;
      }
    }
  }
}

}  // namespace tazza
