// The report as one self-contained page.
#pragma once

#include <string>
#include <string_view>

namespace tazza::report {

// A piece of JSON, made safe to stand in a script element.
std::string withinScript(std::string_view json);

// page/report.html with its style and scripts in place, before and after the data. The build
// defines them.
extern const std::string_view kPageHead;
extern const std::string_view kPageTail;

}  // namespace tazza::report
