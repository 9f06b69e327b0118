#include "vm/report/xml_log.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "vm/core/classes/class.h"
#include "vm/core/clock.h"
#include "vm/core/code/code.h"
#include "vm/report/printable.h"
#include "vm/report/text_log.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : printable(text)) {
    switch (letter) {
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '&': result += "&amp;"; break;
      case '\'': result += "&apos;"; break;
      case '"': result += "&quot;"; break;
      default: result += letter;
    }
  }
  return result;
}

// As HotSpot writes it: a hidden class's address follows a slash.
std::string xmlNameOf(const Class& klass) { return escaped(klass.javaName()); }

std::string signatureOf(const Method& method) {
  return fmt::format("{} {} {}", xmlNameOf(*method.holder), escaped(method.name->text()),
                     escaped(method.descriptor->text()));
}

std::string stampAt(std::chrono::microseconds time) {
  return fmt::format("stamp='{:.3f}'", std::chrono::duration<double>(time).count());
}

uint32_t callsOf(const Method& method) {
  const Code* code = method.code;
  return code != nullptr ? code->calls : 0;
}

// JITWatch loads the class of each `method` from its file, and reports an error if there is none.
std::string attributesOf(const CompileIdentity& compile) {
  const Method& method = *compile.method;
  const std::string osr =
      compile.osrBci >= 0 ? fmt::format(" compile_kind='osr' osr_bci='{}'", compile.osrBci) : "";
  return fmt::format("compile_id='{0}'{1} {2}='{3}' bytes='{4}' count='{5}' iicount='{5}'",
                     compile.id, osr, isGenerated(*method.holder) ? "generated" : "method",
                     signatureOf(method), bytecodeSizeOf(method), callsOf(method));
}

// The body of one <task>. It defines each type and method before its first use, under a number.
class TreeWriter {
 public:
  explicit TreeWriter(std::string& out) : out_(out) {}

  void write(const events::Compiled& compiled) {
    open(*compiled.compile.method);
    for (const InlineDecision& decision : compiled.decisions) {
      closeDownTo(decision.depth + 1);
      writeCall(decision);
    }
    closeDownTo(0);
  }

 private:
  void open(const Method& method) {
    const int id = idOf(method);
    out_ += fmt::format("<parse method='{}'>\n", id);
    open_.push_back(&method);
  }

  void closeDownTo(size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) {
      out_ += "</parse>\n";
    }
  }

  void writeCall(const InlineDecision& decision) {
    const InlineReasonFacts& reason = factsOf(decision.reason);
    out_ += fmt::format("<bc code='{}' bci='{}'/>\n",
                        open_.back()->codeAttribute()->bytecode[decision.bci], decision.bci);
    const int callee = idOf(*decision.callee);
    std::string receivers;
    for (size_t index = 0; index < decision.receivers.size(); ++index) {
      const auto& [klass, count] = decision.receivers[index];
      receivers += fmt::format(" receiver{0}='{1}' receiver{0}_count='{2}'",
                               index > 0 ? std::to_string(index + 1) : "", idOf(*klass), count);
    }
    const bool isVirtual = decision.reason == InlineReason::VirtualCall;
    out_ += fmt::format("<call method='{}' count='{}'{}{}/>\n", callee,
                        decision.siteCount > 0 ? decision.siteCount : callsOf(*decision.callee),
                        isVirtual ? " virtual='1'" : "", receivers);
    if (decision.reason == InlineReason::Intrinsic) {
      out_ += fmt::format("<intrinsic id='_{}'/>\n", escaped(decision.callee->name->text()));
    } else if (isVirtual) {
      out_ += fmt::format("<virtual_call bci='{}'/>\n", decision.bci);
    } else if (reason.isInlined) {
      out_ += fmt::format("<inline_success reason='{}'/>\n", escaped(reason.words));
      open(*decision.callee);
    } else {
      out_ += fmt::format("<inline_fail reason='{}'/>\n<direct_call bci='{}'/>\n",
                          escaped(reason.words), decision.bci);
    }
  }

  int idOfType(std::string_view tag, const std::string& name) {
    const auto [entry, isNew] = types_.try_emplace(name, lastId_ + 1);
    if (isNew) {
      out_ += fmt::format("<{} id='{}' name='{}'/>\n", tag, ++lastId_, name);
    }
    return entry->second;
  }

  int idOf(const Class& klass) { return idOfType("klass", xmlNameOf(klass)); }

  int idOfDescriptor(std::string_view descriptor) {
    return descriptor.starts_with('[') ? idOfType("klass", escaped(withDots(descriptor)))
                                       : idOfType(descriptor.size() == 1 ? "type" : "klass",
                                                  escaped(classfile::sourceTypeName(descriptor)));
  }

  int idOf(const Method& method) {
    if (const auto known = methods_.find(&method); known != methods_.end()) {
      return known->second;
    }
    const auto types = classfile::splitMethodDescriptor(method.descriptor->text());
    const int holder = idOf(*method.holder);
    const int result = idOfDescriptor(types.result);
    std::string arguments;
    for (const std::string_view parameter : types.parameters) {
      arguments +=
          (arguments.empty() ? " arguments='" : " ") + std::to_string(idOfDescriptor(parameter));
    }
    out_ += fmt::format(
        "<method id='{}' holder='{}' name='{}' return='{}'{}{} flags='{}' bytes='{}' "
        "iicount='{}'/>\n",
        ++lastId_, holder, escaped(method.name->text()), result, arguments,
        arguments.empty() ? "" : "'", method.access, bytecodeSizeOf(method), callsOf(method));
    return methods_[&method] = lastId_;
  }

  std::string& out_;
  std::vector<const Method*> open_;
  std::map<std::string, int> types_;
  std::map<const Method*, int> methods_;
  int lastId_ = 0;
};

class XmlLog {
 public:
  explicit XmlLog(OutputFile& file) : file_(&file) {}

  void operator()(const events::Event& event) {
    if (file_ != nullptr) {
      std::visit([this](const auto& each) { write(each); }, event);
    }
  }

 private:
  void write(const auto& /*other*/) {}

  void write(const events::Compiled& compiled) {
    if (!isLogged(*compiled.compile.method)) {
      return;
    }
    const std::chrono::microseconds end = uptime();
    const std::string started =
        stampAt(end - std::chrono::microseconds(compiled.nanoseconds / 1000));
    const std::string attributes = attributesOf(compiled.compile);
    const bool succeeded = compiled.failure.empty();
    std::string lines = fmt::format("<task_queued {} {}/>\n", attributes, started);
    if (succeeded) {
      lines += fmt::format(
          "<nmethod {0} compiler='c2' level='4' address='{1:#x}' entry='{1:#x}' size='{2}' {3}/>\n",
          attributes, compiled.codeStart, compiled.codeSize, stampAt(end));
    }
    file_->write(lines);

    tasks_ += fmt::format("<task {} {}>\n", attributes, started);
    TreeWriter(tasks_).write(compiled);
    if (!succeeded) {
      tasks_ += fmt::format("<failure reason='{}'/>\n", escaped(compiled.failure));
    }
    tasks_ += fmt::format("<task_done success='{:d}' nmsize='{}' {}/>\n</task>\n", succeeded,
                          compiled.codeSize, stampAt(end));
  }

  void write(const events::Invalidated& invalidated) {
    if (!isLogged(*invalidated.compile.method)) {
      return;
    }
    std::string lines;
    if (invalidated.reason == DeoptReason::ClassLoaded) {
      lines = fmt::format(
          "<dependency_failed type='unique_concrete_method' x='{}' witness='{}' {}/>\n",
          signatureOf(*invalidated.method), xmlNameOf(*invalidated.culprit), stampAt(uptime()));
    }
    file_->write(
        lines +
        fmt::format("<make_not_entrant compile_id='{}' compiler='c2' level='4' reason='{}' {}/>\n",
                    invalidated.compile.id, factsOf(invalidated.reason).words, stampAt(uptime())));
  }

  void write(const events::Deoptimized& deoptimized) {
    if (!isLogged(*deoptimized.compile.method)) {
      return;
    }
    const std::string_view tag = deoptimized.wasInvalidated ? "deoptimized" : "uncommon_trap";
    std::string lines = fmt::format(
        "<{} reason='{}' action='{}' compile_id='{}' compiler='c2' level='4' {}>\n", tag,
        deoptimized.wasInvalidated ? "constraint" : factsOf(deoptimized.reason).words,
        deoptimized.codeIsKept ? "none" : "reinterpret", deoptimized.compile.id, stampAt(uptime()));
    for (const auto& [method, bci] : deoptimized.frames) {
      lines += fmt::format("<jvms bci='{}' method='{}'/>\n", bci, signatureOf(*method));
    }
    file_->write(lines + fmt::format("</{}>\n", tag));
  }

  void write(const events::Exiting& /*exiting*/) {
    file_->write(
        "</tty>\n<compilation_log thread='1'>\n"
        "<start_compile_thread name='C2 CompilerThread0' thread='1' stamp='0.000'/>\n");
    file_->write(tasks_);
    file_->write(fmt::format("</compilation_log>\n<hotspot_log_done {}/>\n</hotspot_log>\n",
                             stampAt(uptime())));
    file_ = nullptr;
  }

  OutputFile* file_;  // Null once the log is complete.
  std::string tasks_;
};

}  // namespace

void logCompilationTo(OutputFile& file) {
  file.write(
      fmt::format("<?xml version='1.0' encoding='UTF-8'?>\n"
                  "<hotspot_log version='160 1' process='{0}' time_ms='{1}'>\n"
                  "<vm_version>\n<name>\ntazza\n</name>\n<release>\n17\n</release>\n"
                  "<info>\ntazza for linux-amd64 JRE (17)\n</info>\n</vm_version>\n<tty>\n",
                  getpid(), wallNanos() / kNanosPerMilli));
  events::subscribe(XmlLog(file));
}

}  // namespace tazza::report
