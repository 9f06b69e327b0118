// Each event is copied into the document as it comes. What is costly and bulky, the listings of
// machine code, waits for the end, when the counts of calls show which compiles deserve one.
#include "vm/report/run_report.h"

#include <algorithm>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/serializer.hpp>
#include <boost/json/value.hpp>
#include <map>

#include "vm/core/flags.h"
#include "vm/report/bytecode_text.h"
#include "vm/report/machine_code.h"
#include "vm/report/page.h"
#include "vm/report/printable.h"
#include "vm/report/report_tables.h"
#include "vm/report/text_log.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

constexpr int kFormatVersion = 1;
// Each KiB that is listed takes 0.3 ms at exit, and about 15 KiB of JSON.
constexpr size_t kListedCodeBytes = 48 * kKiB;
// Of one type, so that a long run's report stays one that a browser can open.
constexpr int kMostEvents = 20'000;
constexpr size_t kChunkBytes = 128 * kKiB;

// With small pages, faults were a sixth of the report's cost for javac.
json::monotonic_resource newArena() {
  constexpr size_t kFirstBlock = 32 * kMiB;
  auto* block = static_cast<unsigned char*>(reserveAnywhere(kFirstBlock));
  if (block == nullptr) {
    return json::monotonic_resource();
  }
  preferHugePages(block, kFirstBlock);
  return json::monotonic_resource(block, kFirstBlock);
}

class Recorder {
 public:
  explicit Recorder(ReportOptions options) : options_(std::move(options)) {}

  void hear(const events::Event& event) {
    if (!isFinished_) {
      std::visit([this](const auto& each) { record(each); }, event);
    }
  }

 private:
  // What is still to be added to a compile's event.
  struct PendingCompile {
    size_t event;
    MachineCode code;
    bool isProgram;
    bool isWanted;                  // By a `log` command, or by there being none.
    std::vector<int> methods = {};  // Those compiled into it.
    std::vector<std::pair<size_t, const uint64_t*>> counters = {};  // With their decisions.
    uint64_t heat = 0;
  };

  // Null if there are too many.
  json::object* newEvent(std::string_view type) {
    if (++counts_[type] > kMostEvents) {
      return nullptr;
    }
    json::object& event = events_.emplace_back(json::object_kind).as_object();
    event.reserve(type == "load" ? 5 : 12);
    event["type"] = type;
    event["microseconds"] = uptime().count();
    return &event;
  }

  json::object placeOf(BytecodePlace place) {
    return {{{"method", tables_.idOf(*place.method)},
             {"bci", place.bci},
             {"line", place.method->lineNumber(place.bci)}},
            memory_};
  }

  static void setText(json::object& object, std::string_view key, std::string_view text) {
    if (!text.empty()) {
      object[key] = text;
    }
  }

  void identify(json::object& event, const CompileIdentity& compile) {
    event["compile"] = compile.id;
    event["method"] = tables_.idOf(*compile.method);
  }

  void record(const auto& /*other*/) {}

  void record(const events::ClassLoaded& load) {
    tables_.forget(*load.klass);
    if (json::object* event = newEvent("load")) {
      (*event)["class"] = tables_.add(*load.klass);
      (*event)["source"] = validText(load.source);
      setText(*event, "cause", causeOf(load));
      if (const std::string target = targetOfAccessor(*load.klass); !target.empty()) {
        (*event)["accessorFor"] = target;
        if (load.cause.place.method != nullptr) {
          (*event)["site"] = placeOf(load.cause.place);
        }
      }
    }
  }

  void record(const events::Compiled& compiled) {
    json::object* event = newEvent("compile");
    if (event == nullptr) {
      return;
    }
    const Method& method = *compiled.compile.method;
    identify(*event, compiled.compile);
    if (compiled.compile.osrBci >= 0) {
      (*event)["osrBci"] = compiled.compile.osrBci;
    }
    if (compiled.replaces != 0) {
      (*event)["replaces"] = compiled.replaces;
    }
    setText(*event, "failure", compiled.failure);
    (*event)["duration"] = compiled.nanoseconds / 1000;
    (*event)["codeBytes"] = compiled.codeSize;
    (*event)["constantCallSites"] = compiled.constantCallSites;
    json::object& guards = (*event)["guards"].emplace_object();
    for (const CodeNote& note : compiled.notes) {
      if (note.purpose == CodeNote::Exit) {
        json::value& count = guards[factsOf(note.reason).name];
        count = count.is_null() ? 1 : count.as_int64() + 1;
      }
    }
    compiles_.push_back({events_.size() - 1, MachineCode(compiled),
                         belongsToProgram(*method.holder), isLogged(method)});
    recordTree((*event)["calls"].emplace_array(), compiled, compiles_.back());
  }

  void recordTree(json::array& rows, const events::Compiled& compiled, PendingCompile& pending) {
    std::vector<const Method*> callers;
    const auto enter = [&](const Method* method) {
      callers.push_back(method);
      tables_.keepBytecode(*method);
      pending.methods.push_back(tables_.idOf(*method));
    };
    enter(compiled.compile.method);
    rows.reserve(compiled.decisions.size());
    for (size_t index = 0; index < compiled.decisions.size(); ++index) {
      const InlineDecision& decision = compiled.decisions[index];
      const InlineReasonFacts& reason = factsOf(decision.reason);
      callers.resize(decision.depth + 1);
      json::object& row = rows.emplace_back(json::object_kind).as_object();
      row.reserve(reason.isInlined && decision.siteCount == 0 ? 7 : 12);
      row["depth"] = decision.depth;
      row["bci"] = decision.bci;
      row["line"] = callers.back()->lineNumber(decision.bci);
      row["callee"] = tables_.idOf(*decision.callee);
      row["reason"] = reason.name;
      row["binding"] = bindingOf(decision);
      if (decision.context != nullptr) {
        row["context"] = tables_.idOf(*decision.context);
      }
      recordReceivers(row, decision);
      if (reason.isInlined) {
        enter(decision.callee);
        continue;
      }
      setText(row, "obstacle", obstacleOf(compiled.decisions, index));
      if (decision.measured != 0) {
        row["measured"] = decision.measured;
        row["limit"] = decision.limit;
      }
      if (decision.calls != nullptr) {
        pending.counters.emplace_back(index, decision.calls);
      }
    }
  }

  void recordReceivers(json::object& row, const InlineDecision& decision) {
    if (decision.siteCount > 0) {
      row["profiled"] = decision.siteCount;
      json::array& receivers = row["receivers"].emplace_array();
      for (const auto& [klass, count] : decision.receivers) {
        receivers.push_back({tables_.idOf(*klass), count});
      }
    }
  }

  // If a guard failed, the deoptimisation that follows has the details.
  void record(const events::Invalidated& invalidated) {
    if (json::object* event = newEvent("invalidation")) {
      identify(*event, invalidated.compile);
      (*event)["reason"] = factsOf(invalidated.reason).name;
      (*event)["byGuard"] = invalidated.bci >= 0;
      if (invalidated.culprit != nullptr) {
        (*event)["found"] = nameOf(invalidated.culprit);
      }
      if (invalidated.reason == DeoptReason::ClassLoaded) {
        (*event)["target"] = tables_.idOf(*invalidated.method);
      }
    }
  }

  void record(const events::Deoptimized& deoptimized) {
    if (json::object* event = newEvent("deoptimization")) {
      identify(*event, deoptimized.compile);
      (*event)["wasInvalidated"] = deoptimized.wasInvalidated;
      if (!deoptimized.wasInvalidated) {
        (*event)["reason"] = factsOf(deoptimized.reason).name;
        setText(*event, "found", culpritOf(deoptimized));
      }
      const BytecodePlace& innermost = deoptimized.frames.front();
      (*event)["instruction"] = instructionText(*innermost.method, innermost.bci);
      (*event)["objectsMade"] = deoptimized.objectsMade;
      (*event)["codeIsKept"] = deoptimized.codeIsKept;
      json::array& frames = (*event)["frames"].emplace_array();
      for (const BytecodePlace& frame : deoptimized.frames) {
        frames.push_back(placeOf(frame));
      }
    }
  }

  void record(const events::CallSiteLinked& linked) {
    if (json::object* event = newEvent("link")) {
      (*event)["site"] = placeOf(linked.site);
      (*event)["bootstrap"] = bootstrapOf(linked);
      (*event)["arguments"] = bootstrapArgumentsOf(linked);
      (*event)["target"] = targetOf(linked);
      (*event)["byVm"] = linked.byVm;
    }
  }

  void record(const events::Collected& collection) {
    if (json::object* event = newEvent("collection")) {
      (*event)["isFull"] = collection.full;
      (*event)["duration"] = collection.nanoseconds / 1000;
      (*event)["usedBefore"] = collection.usedBefore;
      (*event)["usedAfter"] = collection.usedAfter;
      (*event)["committed"] = collection.committed;
    }
  }

  void record(const events::Exiting& /*exiting*/) {
    isFinished_ = true;
    json::object document(memory_);
    describeRun(document);
    addCounts();
    if (const std::string failure = openDisassembler(); failure.empty()) {
      addListings();
    } else {
      document["noDisassembler"] = validText(failure);
    }
    tables_.finish(document, options_.sourceFolders);
    document["events"] = std::move(events_);
    write(document);
  }

  void write(const json::object& document) const {
    const auto writeToPages = [&](std::string_view text) {
      for (OutputFile* file : options_.pages) {
        file->write(text);
      }
    };
    writeToPages(kPageHead);
    json::serializer serializer;
    serializer.reset(&document);
    for (std::vector<char> buffer(kChunkBytes); !serializer.done();) {
      const std::string_view chunk = serializer.read(buffer.data(), buffer.size());
      writeToPages(withinScript(chunk));
      for (OutputFile* file : options_.data) {
        file->write(chunk);
      }
    }
    writeToPages(kPageTail);
  }

  void describeRun(json::object& document) const {
    document["version"] = kFormatVersion;
    document["microseconds"] = uptime().count();
    for (const auto& [key, words] :
         {std::pair("options", &options_.options), {"program", &options_.program}}) {
      json::array& list = document[key].emplace_array();
      for (const std::string& word : *words) {
        list.emplace_back(validText(word));
      }
    }
    json::object& values = document["flags"].emplace_object();
#define TAZZA_VALUE(name, ...) values[#name] = flags.name;
    TAZZA_FLAGS(TAZZA_VALUE, TAZZA_VALUE)
#undef TAZZA_VALUE
    json::object& reasons = document["inlineReasons"].emplace_object();
#define TAZZA_REASON(name, inlined, words, flag) \
  reasons[#name] = {{"isInlined", inlined}, {"words", words}, {"flag", flag}};
    TAZZA_INLINE_REASONS(TAZZA_REASON)
#undef TAZZA_REASON
    json::object& failures = document["deoptReasons"].emplace_object();
#define TAZZA_REASON(name, words, assumed) \
  failures[#name] = {{"words", words}, {"assumed", assumed}};
    TAZZA_DEOPT_REASONS(TAZZA_REASON)
#undef TAZZA_REASON
    json::object& counts = document["eventCounts"].emplace_object();
    for (const auto& [type, count] : counts_) {
      counts[type] = count;
    }
  }

  void addCounts() {
    std::unordered_map<int64_t, uint64_t> callsInto;
    for (PendingCompile& compile : compiles_) {
      json::array& rows = events_[compile.event].at("calls").as_array();
      for (const auto& [index, counter] : compile.counters) {
        rows[index].as_object()["count"] = *counter;
        callsInto[rows[index].at("callee").as_int64()] += *counter;
        compile.heat += *counter;
      }
    }
    for (PendingCompile& compile : compiles_) {
      compile.heat += callsInto[compile.methods.front()];
    }
  }

  // The program's own methods first, then loops, then those that make or get the most calls.
  void addListings() {
    std::ranges::stable_sort(compiles_, std::greater(), [&](const PendingCompile& compile) {
      return std::tuple(compile.isWanted, compile.isProgram,
                        events_[compile.event].as_object().contains("osrBci"), compile.heat);
    });
    size_t listed = 0;
    for (const PendingCompile& compile : compiles_) {
      if (listed >= kListedCodeBytes) {
        break;
      }
      listed += compile.code.bytes.size();
      for (const int method : compile.methods) {
        tables_.showBytecode(method);
      }
      addListing(events_[compile.event].as_object()["code"].emplace_array(), compile.code);
    }
  }

  static void addListing(json::array& stretches, const MachineCode& code) {
    stretches.reserve(code.stretches.size());
    for (size_t index = 0; index < code.stretches.size(); ++index) {
      const MachineCode::Stretch& stretch = code.stretches[index];
      json::array& row = stretches.emplace_back(json::array_kind).as_array();
      const std::vector<MachineCode::Line> lines = code.disassemble(index);
      row.reserve(2 + lines.size());
      row.insert(row.end(), {stretch.within, stretch.bci});
      for (const auto& [address, text, remark] : lines) {
        row.push_back({address, text, remark});
      }
    }
  }

  ReportOptions options_;
  json::monotonic_resource arena_ = newArena();
  json::storage_ptr memory_ = &arena_;
  ReportTables tables_{memory_};
  json::array events_ = json::array(memory_);
  std::map<std::string_view, int64_t> counts_;
  std::vector<PendingCompile> compiles_;
  bool isFinished_ = false;
};

}  // namespace

void reportRun(ReportOptions options) {
  using enum events::Detail;
  for (const events::Detail detail : {LoadCauses, CodeNotes, CallCounts}) {
    events::askFor(detail);
  }
  uptime();
  events::subscribe([recorder = new Recorder(std::move(options))](const events::Event& event) {
    recorder->hear(event);
  });
}

}  // namespace tazza::report
