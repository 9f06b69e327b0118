#include "vm/report/report_tables.h"

#include <boost/json/value.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <filesystem>
#include <sstream>

#include "classfile/bytecodes.h"
#include "vm/core/files.h"
#include "vm/report/bytecode_text.h"
#include "vm/report/dispatch_tables.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

namespace fs = std::filesystem;

// A class file can name any file as its source. Only a plain name is followed, below the package.
std::string sourcePathOf(const Class& klass) {
  const std::string_view file = sourceFileOf(klass);
  const bool isPlain = !file.starts_with('.') && file.contains('.') && !file.contains('/');
  return isPlain ? (fs::path(klass.packageName()).relative_path() / file).string() : "";
}

json::array linesOf(const std::string& path, const std::vector<std::string>& folders) {
  json::array lines;
  for (const std::string& folder : folders) {
    for (const fs::path& file : {fs::path(folder) / path, folder / fs::path(path).filename()}) {
      std::error_code unreachable;
      if (fs::is_regular_file(file, unreachable)) {
        std::istringstream text(readFile(file).value_or(""));
        for (std::string line; std::getline(text, line);) {
          lines.emplace_back(validText(line.substr(0, line.find_last_not_of('\r') + 1)));
        }
        return lines;
      }
    }
  }
  return lines;
}

}  // namespace

std::string validText(std::string_view bytes) {
  return boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size());
}

int ReportTables::add(const Class& klass) {
  const int id = idOf(klass);
  if (belongsToProgram(klass) && !klass.isInterface()) {
    addVtable(klass);
    addItable(klass);
  }
  return id;
}

// An array class has no load event, so its address may be stale. Its name tells.
ReportTables::KnownClass& ReportTables::entryOf(const Class& klass) {
  KnownClass& known = known_[lowAddress(&klass)];
  if (known.name == klass.name) {
    return known;
  }
  json::object row(classes_.storage());
  row.reserve(6);
  row["name"] = nameOf(&klass);
  row["kind"] = klass.isInterface()   ? "interface"
                : klass.is(kAbstract) ? "abstract class"
                                      : "class";
  row["isProgram"] = belongsToProgram(klass);
  if (klass.super != nullptr && !klass.isInterface()) {
    row["super"] = idOf(*klass.super);
  }
  for (const Class* interface : klass.interfaces) {
    json::value& list = row["interfaces"];
    (list.is_null() ? list.emplace_array() : list.as_array()).emplace_back(idOf(*interface));
  }
  known = {static_cast<int>(classes_.size()), klass.name, false, {}};
  classes_.push_back(std::move(row));
  return known;
}

int ReportTables::idOf(const Class& klass) { return entryOf(klass).id; }

int ReportTables::idOf(const Method& method) {
  const int id = briefIdOf(method);
  if (json::value& size = methods_[id].as_object()["bytes"]; size.is_null()) {
    size = bytecodeSizeOf(method);
    if (const std::string_view file = sourceFileOf(*method.holder); !file.empty()) {
      classAt(idOf(*method.holder))["file"] = printable(file);
    }
  }
  return id;
}

int ReportTables::briefIdOf(const Method& method) {
  KnownClass& holder = entryOf(*method.holder);
  const auto [entry, isNew] =
      holder.methods.try_emplace(lowAddress(&method), static_cast<int>(methods_.size()));
  if (isNew) {
    json::object& row = methods_.emplace_back(json::object_kind).as_object();
    row.reserve(5);
    row["class"] = holder.id;
    row["name"] = printable(method.name->text());
    row["descriptor"] = printable(method.descriptor->text());
    if (method.is(kAbstract)) {
      row["isAbstract"] = true;
    }
  }
  return entry->second;
}

// Only the slots that the class fills itself: the rest are its superclass's.
void ReportTables::addVtable(const Class& klass) {
  if (std::exchange(entryOf(klass).hasVtable, true)) {
    return;
  }
  if (klass.super != nullptr) {
    addVtable(*klass.super);
  }
  json::array slots(classes_.storage());
  for (uint32_t slot = 0; slot < klass.vtableLength; ++slot) {
    if (const Method& method = methodIn(klass, slot); method.holder == &klass) {
      slots.push_back({slot, briefIdOf(method)});
    }
  }
  classAt(idOf(klass))["vtable"] = std::move(slots);
}

void ReportTables::addItable(const Class& klass) {
  json::array rows(classes_.storage());
  for (const ItableRow& row : itableOf(klass)) {
    json::array& methods = rows.emplace_back(json::array_kind).as_array();
    methods.emplace_back(briefIdOf(*row.declared));
    for (const Method* selected : row.selected) {
      methods.emplace_back(briefIdOf(*selected));
    }
  }
  classAt(idOf(klass))["itable"] = std::move(rows);
}

void ReportTables::keepBytecode(const Method& method) {
  const auto [entry, isNew] = bytecode_.try_emplace(idOf(method));
  const auto code = isNew ? method.codeAttribute() : std::nullopt;
  if (!code) {
    return;
  }
  for (int bci = 0, length = 0; (length = classfile::instructionLength(code->bytecode, bci)) > 0;
       bci += length) {
    entry->second.push_back(
        {bci, code->lineNumber(method.holder->pool, bci), instructionText(method, bci)});
  }
  if (belongsToProgram(*method.holder)) {
    sourcePaths_[idOf(*method.holder)] = sourcePathOf(*method.holder);
  }
}

void ReportTables::showBytecode(int method) {
  json::value& listing = methods_[method].as_object()["bytecode"];
  if (listing.is_null()) {
    json::array& rows = listing.emplace_array();
    for (const auto& [bci, line, text] : bytecode_[method]) {
      rows.push_back({bci, line, text});
    }
  }
}

void ReportTables::finish(json::object& document, const std::vector<std::string>& sourceFolders) {
  json::object sources(classes_.storage());
  for (const auto& [klass, path] : sourcePaths_) {
    const std::string name = printable(path);
    if (!sources.contains(name)) {
      if (json::array lines = linesOf(path, sourceFolders); !lines.empty()) {
        sources[name] = std::move(lines);
      }
    }
    if (sources.contains(name)) {
      classAt(klass)["source"] = name;
    }
  }
  document["classes"] = std::move(classes_);
  document["methods"] = std::move(methods_);
  document["sources"] = std::move(sources);
}

}  // namespace tazza::report
